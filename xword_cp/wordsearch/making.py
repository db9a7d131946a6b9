"""Making a word search: hide the words, and draw the other letters at random.

A *step* is a direction, as the rows down and the columns right from one letter to the next. The
cells that neither a word nor the message takes are *filler*. A *stray* is a place where the grid
spells by accident one of its words, or one that is *screened* as offensive. A finished grid has
no strays. A large grid of random letters would have thousands, so each word and each letter of
filler is put where it makes none. A search of the whole grid finds the few that slip through.
"""

import functools
import gzip
import itertools
import math
import random
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from xword_cp.control import Deadline, notice
from xword_cp.errors import XwordError
from xword_cp.formats.words.wordlist import DATA
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.cells import MAX_SIDE, Place
from xword_cp.puzzle.words import capital
from xword_cp.wordsearch.canvas import Canvas, Step
from xword_cp.wordsearch.finding import find
from xword_cp.wordsearch.values import Hit, Letters, Target, Targets, WordSearch

_COMPASS = {
    "e": (0, 1), "s": (1, 0), "se": (1, 1), "ne": (-1, 1),
    "w": (0, -1), "n": (-1, 0), "nw": (-1, -1), "sw": (1, -1),
}  # fmt: skip
# The other names that a user may give, each with its points of the compass.
_GROUPS = {
    "right": "e", "down": "s", "left": "w", "up": "n",
    "horizontal": "e w", "vertical": "s n", "diagonal": "se ne nw sw",
    "8": " ".join(_COMPASS), "all": " ".join(_COMPASS),
}  # fmt: skip
# These names go by the direction of reading, and so are mirrored for Hebrew or Arabic.
_AS_READ = {"across": "e", "2": "e s", "4": "e s se ne"}

# These are fair in a crossword, and so are not screened, but a class would make much of them. Words
# and filler avoid them. They are no strays, since a message such as "well done, class" has one.
_UNFIT_FOR_A_CLASS = (
    "anal",
    "anus",
    "ass",
    "boob",
    "butt",
    "gay",
    "nazi",
    "pee",
    "poo",
    "sex",
    "tit",
)

# Without a size, the grid has this many cells for each letter, so that the words fit with ease.
CELLS_PER_LETTER = 1.7
# Such a grid is no smaller than this, or its words would hardly be hidden.
LEAST_SIDE = 4
# Such a grid grows by a row and a column after this many tries have failed.
TRIES_A_SIZE = 20
# It grows this many times at most. If that is not enough, room is not what is lacking.
MOST_GROWTH = 5
# This many first tries spread the words over all directions. Later ones pack them tightly.
SPREAD_TRIES = 3
# A word is tried in this many random places. If none will do, the whole grid is searched.
PLACES_TRIED = 400
# A word that is not packed takes the best of this many places that fit. It then crosses some
# others, and yet the words do not all bunch up.
PLACES_COMPARED = 8
# A cell of filler is drawn this many times. If each draw makes a stray, every letter is tried.
DRAWS = 3
# The filler is changed this many times to be rid of strays, before words are moved instead.
REDRAWS = 20
# After this many of those, a cell that no letter of the list suits may take another letter.
REDRAWS_BEFORE_SPARE = 8
# Words are moved this many times to be rid of strays, before a new try starts from an empty grid.
MOVES = 10
# Two versions of a class set have no larger share of their words in the same place than this.
MOST_SHARED = 0.2
# A version is made this many times at most, to differ that much from the others.
TRIES_A_VERSION = 20


def steps_of(directions: str, right_to_left: bool = False) -> list[Step]:
    """The steps for a user's directions, such as `right,down`.

    A grid that is read from the right is shown mirrored, so there a step to the right is one back.
    """
    steps = []
    for written in str(directions).split(","):
        name = written.strip().lower()
        for point in (_AS_READ | _GROUPS).get(name, name).split() or [name]:
            if point not in _COMPASS:
                raise _unknown_directions(directions)
            down, right = _COMPASS[point]
            steps.append((down, -right if right_to_left and name not in _AS_READ else right))
    return list(dict.fromkeys(steps))


def _unknown_directions(directions: str) -> XwordError:
    known = "2, 4 or 8; right, down, left, up or diagonal; or compass points such as E,S,SE"
    return XwordError(Message(Option("directions"), f" takes {known}, not {quoted(directions)}"))


def make_versions(
    targets: Targets,
    count: int,
    size: tuple[int, int] | None,
    steps: Sequence[Step],
    message: str,
    chance: random.Random,
    deadline: Deadline,
) -> list[WordSearch]:
    """Make grids of which no two have many words in the same place, if the list allows that."""
    versions: list[WordSearch] = []
    are_alike = False
    while len(versions) < count:
        for _ in range(TRIES_A_VERSION):
            made = make(targets, size, steps, message, chance, deadline)
            shared = max((len(set(made.hidden) & set(x.hidden)) for x in versions), default=0)
            if shared <= MOST_SHARED * len(made.hidden):
                break
        else:
            are_alike = True
        versions.append(made)
    if are_alike:
        fact = "some versions have many words in the same places"
        notice(Message(fact, advice=["a larger ", Option("size"), " has more"]))
    _mention_reversed(versions[0], steps)
    return versions


def make(
    targets: Targets,
    size: tuple[int, int] | None,
    steps: Sequence[Step],
    message: str,
    chance: random.Random,
    deadline: Deadline,
) -> WordSearch:
    """Try until there is a grid or the time is up. `message` goes in the first free cells."""
    height, width = _first_size(list(targets.by_letters), size, steps, message)
    most_height = height if size else min(height + MOST_GROWTH, MAX_SIDE)
    tries = 0
    while True:
        tries += 1
        maker = _Maker(targets, height, width, chance, deadline)
        if made := maker.make(steps, message, packed=tries > SPREAD_TRIES):
            return made
        if tries % TRIES_A_SIZE == 0 and height < most_height:
            height, width = height + 1, width + 1


def _first_size(
    words: list[str], size: tuple[int, int] | None, steps: Sequence[Step], message: str
) -> tuple[int, int]:
    """The size to start with, which is `size` if there is one. Refuse what plainly cannot fit."""
    for text in (*words, message):
        if text and not text.isalnum():
            raise XwordError(f"{quoted(text)} cannot be hidden: write letters and digits alone")
    longest = max(words, key=len, default="")
    cells = CELLS_PER_LETTER * sum(map(len, words)) + len(message)
    side = max(len(longest), math.ceil(math.sqrt(cells)), LEAST_SIDE)
    if not words or side > MAX_SIDE:
        raise XwordError(f"a word search takes a list that fits in {MAX_SIDE} x {MAX_SIDE} cells")
    height, width = size or (side, side)
    if not any(
        _starts(len(longest), down, height) and _starts(len(longest), right, width)
        for down, right in steps
    ):
        raise XwordError(f"{quoted(longest)} is too long for {height}x{width} in those directions")
    if len(longest) + len(message) > height * width:
        raise XwordError(f"the words and the message do not fit in {height}x{width}")
    return height, width


def _starts(length: int, move: int, side: int) -> range:
    """The rows, or the columns, in which a word can start if each letter is a `move` further."""
    reach = (length - 1) * move
    return range(max(0, -reach), side - max(0, reach))


def _mention_reversed(made: WordSearch, steps: Sequence[Step]) -> None:
    for hit in made.hidden:
        if hit.start == hit.end:
            continue
        (row, column), (next_row, next_column), *_ = hit.cells
        if (next_row - row, next_column - column) not in steps:
            fact = f"{quoted(hit.word)} is another word backwards, and so runs against "
            notice(Message(fact, Option("directions")))


@functools.cache
def _screened() -> Targets:
    words = gzip.decompress((DATA / "screened.txt.gz").read_bytes()).decode().split()
    return Targets({word: Target(word, None) for word in words})


def _spare_letter(alphabet: str) -> str:
    """A letter that is not in `alphabet`, and is as near to its letters as can be in Unicode."""
    return next(
        letter
        for distance in itertools.count(1)
        for known in alphabet
        for code in (ord(known) + distance, max(0, ord(known) - distance))
        if (letter := chr(code)).isalnum()
        and letter not in alphabet
        and letter == unicodedata.normalize("NFKC", letter).casefold()
    )


class _Placement(NamedTuple):
    start: Place
    step: Step
    shared: int  # How many of the cells other words have already.


class _Maker:
    """One try at a grid of one size."""

    def __init__(
        self, targets: Targets, height: int, width: int, chance: random.Random, deadline: Deadline
    ) -> None:
        self._targets = targets
        self._height = height
        self._width = width
        self._chance = chance
        self._deadline = deadline
        self._hidden: dict[str, Hit] = {}  # By the word's letters.
        unwanted = [*targets.by_letters, *_screened().by_letters, *_UNFIT_FOR_A_CLASS]
        self._canvas = Canvas(height, width, unwanted)

    def make(self, steps: Sequence[Step], message: str, packed: bool) -> WordSearch | None:
        """Return the word search, or None if this try has failed."""
        for _ in range(MOVES):
            if not self._hide_the_rest(steps, packed):
                return None
            if made := self._finish(message):
                return made
        return None

    def _hide_the_rest(self, steps: Sequence[Step], packed: bool) -> bool:
        """Hide the words that are not in the grid, the longest first. Return whether all fit.

        The directions take turns, unless the words are `packed`: then each takes the place where
        it shares the most letters.
        """
        words = [word for word in self._targets.by_letters if word not in self._hidden]
        words = sorted(self._chance.sample(words, len(words)), key=len, reverse=True)
        turns = self._chance.sample(steps, len(steps))
        for word, step in zip(words, itertools.cycle(turns)):
            self._deadline.check()
            spelling = self._targets.by_letters[word].spelling
            # A word that is another backwards is there already, and must not be there twice.
            if other := self._hidden.get(word[::-1]):
                self._hidden[word] = replace(other, word=spelling, start=other.end, end=other.start)
                continue
            if not any(self._hide(word, some) for some in self._choices(word, step, steps, packed)):
                return False
        return True

    def _choices(
        self, word: str, turn: Step, steps: Sequence[Step], packed: bool
    ) -> Iterator[list[_Placement]]:
        """Groups of placements for a word. Each is needed only if those before it were in vain."""
        if packed:
            yield list(self._random_placements(word, steps))
        else:
            for allowed in ([turn], steps):
                placements = self._random_placements(word, allowed)
                while some := list(itertools.islice(placements, PLACES_COMPARED)):
                    yield some
        everywhere = [
            placement
            for step in steps
            for start in self._canvas.free_starts(word, step)
            if (placement := self._placement(word, start, step))
        ]
        yield self._chance.sample(everywhere, len(everywhere))

    def _random_placements(self, word: str, steps: Sequence[Step]) -> Iterator[_Placement]:
        ranges = [
            (step, rows, columns)
            for step in steps
            if (rows := _starts(len(word), step[0], self._height))
            and (columns := _starts(len(word), step[1], self._width))
        ]
        for step, rows, columns in self._chance.choices(ranges, k=PLACES_TRIED) if ranges else ():
            start = self._chance.choice(rows), self._chance.choice(columns)
            if placement := self._placement(word, start, step):
                yield placement

    def _placement(self, word: str, start: Place, step: Step) -> _Placement | None:
        """The placement of a word, if it fits there and adds at least one letter."""
        shared = self._canvas.shared(word, start, step)
        return None if shared is None or shared == len(word) else _Placement(start, step, shared)

    def _hide(self, word: str, placements: list[_Placement]) -> bool:
        """Take the placement that shares the most letters and makes no stray, if there is one."""
        for (row, column), (down, right), _ in sorted(placements, key=lambda each: -each.shared):
            self._deadline.check()
            cells = [(row + index * down, column + index * right) for index in range(len(word))]
            if self._canvas.write_if_clean(cells, word, is_word=True):
                spelling = self._targets.by_letters[word].spelling
                self._hidden[word] = Hit(word=spelling, id=None, start=cells[0], end=cells[-1])
                return True
        return False

    def _finish(self, message: str) -> WordSearch | None:
        """Add the message and the filler. If that fails, take some words out and return None."""
        free = self._canvas.empty_places()
        if len(free) < len(message):
            self._take_out([set(itertools.product(range(self._height), range(self._width)))])
            return None
        self._canvas.write(free[: len(message)], message)
        filler = set(free[len(message) :])
        to_draw = filler
        for redraw in range(REDRAWS):
            self._draw(sorted(to_draw), may_use_spare=redraw >= REDRAWS_BEFORE_SPARE)
            rows = self._canvas.rows()
            letters = Letters(tuple(capital(row, self._targets.turkish) for row in rows), rows)
            strays = self._strays(letters)
            if not strays:
                hidden = tuple(self._hidden[word] for word in self._targets.by_letters)
                return WordSearch(rows=letters.rows, hidden=hidden)
            without_filler = [stray for stray in strays if filler.isdisjoint(stray)]
            if without_filler:  # No redraw can mend these.
                self._take_out(without_filler)
                return None
            to_draw = {self._chance.choice(sorted(stray & filler)) for stray in strays}
        self._take_out(strays)
        return None

    def _draw(self, places: list[Place], may_use_spare: bool) -> None:
        """Give each place a letter of filler, which makes no stray if that can be helped.

        Filler is drawn from the words' own letters, so that the words do not stand out. A list of
        short words in few letters may leave a cell none, at any size. Then a spare letter helps.
        """
        letters = "".join(self._hidden)
        alphabet = "".join(sorted(set(letters)))
        spare = _spare_letter(alphabet) if may_use_spare else ""
        self._canvas.erase(places)
        for place in places:
            self._deadline.check()
            for letter in self._draws(letters, alphabet):
                if self._canvas.write_if_clean([place], letter, is_word=False):
                    break
            else:
                self._canvas.write([place], spare or self._chance.choice(alphabet))

    def _draws(self, letters: str, alphabet: str) -> Iterator[str]:
        """A few random letters, each as likely as it is common, and then all in a random order."""
        for _ in range(DRAWS):
            yield self._chance.choice(letters)
        yield from self._chance.sample(alphabet, len(alphabet))

    def _words_by_place(self) -> dict[Place, set[str]]:
        words = defaultdict(set)
        for word, hit in self._hidden.items():
            for place in hit.cells:
                words[place].add(word)
        return words

    def _strays(self, letters: Letters) -> list[set[Place]]:
        """The cells of each stray. A word within a hidden one, as CAT in CATTLE, is no stray."""
        words_at = self._words_by_place()
        return [
            set(hit.cells)
            for targets in (self._targets, _screened())
            for hit in find(targets, letters, self._deadline, every_place=True).found
            # A straight word that has both ends of a hit has all of it.
            if words_at[hit.start].isdisjoint(words_at[hit.end])
        ]

    def _take_out(self, strays: list[set[Place]]) -> None:
        """Take out a word that touches each stray. If none does, any word shifts the message.

        The message and the filler are taken out too.
        """
        words_at = self._words_by_place()
        unwanted = set()
        for stray in strays:
            touching = sorted({word for place in stray for word in words_at[place]})
            word = self._chance.choice(touching or list(self._hidden))
            unwanted |= {word, word[::-1]}
        self._hidden = {word: hit for word, hit in self._hidden.items() if word not in unwanted}
        self._canvas.clear()
        for word, hit in self._hidden.items():
            self._canvas.write(hit.cells, word)
