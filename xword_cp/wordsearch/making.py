"""Making a word search: hide the words, and draw the other letters at random.

A *step* is a direction, as the rows down and the columns right from one letter to the next. The
cells that neither a word nor the message takes are *filler*. A *stray* is a place where the grid
spells by accident one of its words, or one that is *screened* as offensive. A finished grid has
no strays.
"""

import functools
import gzip
import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from xword_cp.control import Deadline, notice
from xword_cp.errors import XwordError
from xword_cp.formats.words.wordlist import DATA
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.cells import MAX_SIDE, Place
from xword_cp.puzzle.words import capital
from xword_cp.wordsearch.finding import find
from xword_cp.wordsearch.values import Hit, Letters, Target, Targets, WordSearch

Step = tuple[int, int]

_COMPASS = {
    "e": (0, 1), "s": (1, 0), "se": (1, 1), "ne": (-1, 1),
    "w": (0, -1), "n": (-1, 0), "nw": (-1, -1), "sw": (1, -1),
}  # fmt: skip
# The other names that a user may give, each with its points of the compass.
_GROUPS = {
    "right": "e", "across": "e", "down": "s", "left": "w", "up": "n",
    "horizontal": "e w", "vertical": "s n", "diagonal": "se ne nw sw",
    "2": "e s", "4": "e s se ne",
    "8": " ".join(_COMPASS), "all": " ".join(_COMPASS),
}  # fmt: skip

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
# A word is tried in this many random places.
PLACES_TRIED = 400
# A word that is not packed takes the best of this many places that fit. It then crosses some
# others, and yet the words do not all bunch up.
PLACES_COMPARED = 8
# The filler is changed this many times to be rid of strays, before words are moved instead.
REDRAWS = 200
# Words are moved this many times to be rid of strays, before a new try starts from an empty grid.
MOVES = 10


def steps_of(directions: str) -> list[Step]:
    """The steps for a user's directions, such as `right,down`."""
    points = []
    for written in str(directions).split(","):
        name = written.strip().lower()
        points += _GROUPS.get(name, name).split() or [name]
    if not set(points) <= _COMPASS.keys():
        known = "2, 4 or 8; right, down, left, up or diagonal; or compass points such as E,S,SE"
        raise XwordError(Message(Option("directions"), f" takes {known}, not {quoted(directions)}"))
    return [_COMPASS[point] for point in dict.fromkeys(points)]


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
    most_height = height if size else height + MOST_GROWTH
    tries = 0
    while True:
        tries += 1
        maker = _Maker(targets, height, width, chance, deadline)
        if made := maker.make(steps, message, packed=tries > SPREAD_TRIES):
            _mention_reversed(made, steps)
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


class _Placement(NamedTuple):
    cells: list[Place]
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
        self._cells: dict[Place, str] = {}  # The letters of those words.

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
            if packed:
                placements = self._placements(word, steps)
            else:
                placements = self._placements(word, [step]) or self._placements(word, steps)
                placements = placements[:PLACES_COMPARED]
            if not placements:
                return False
            cells = max(placements, key=lambda placement: placement.shared).cells
            self._cells.update(zip(cells, word, strict=True))
            self._hidden[word] = Hit(word=spelling, id=None, start=cells[0], end=cells[-1])
        return True

    def _placements(self, word: str, steps: Sequence[Step]) -> list[_Placement]:
        """Try random places for a word, and return those that fit and add at least one letter."""
        placements = []
        for _ in range(PLACES_TRIED):
            down, right = self._chance.choice(steps)
            rows = _starts(len(word), down, self._height)
            columns = _starts(len(word), right, self._width)
            if not (rows and columns):
                continue
            row, column = self._chance.choice(rows), self._chance.choice(columns)
            cells = [(row + index * down, column + index * right) for index in range(len(word))]
            present = [self._cells.get(cell) for cell in cells]
            pairs = zip(present, word, strict=True)
            if None in present and all(there in (None, letter) for there, letter in pairs):
                placements.append(_Placement(cells, len(word) - present.count(None)))
        return placements

    def _finish(self, message: str) -> WordSearch | None:
        """Add the message and the filler. If that fails, take some words out and return None."""
        places = list(itertools.product(range(self._height), range(self._width)))
        free = [place for place in places if place not in self._cells]
        if len(free) < len(message):
            self._take_out([set(places)])
            return None
        cells = self._cells | dict(zip(free, message, strict=False))
        filler = set(free[len(message) :])
        # Filler is drawn from the words' own letters, so that the words do not stand out.
        alphabet = "".join(self._hidden)
        own_cells = [set(hit.cells) for hit in self._hidden.values()]
        to_draw = filler
        for _ in range(REDRAWS):
            cells |= {place: self._chance.choice(alphabet) for place in sorted(to_draw)}
            letters = self._as_letters(cells)
            strays = self._strays(letters, own_cells)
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

    def _as_letters(self, cells: dict[Place, str]) -> Letters:
        rows = tuple(
            "".join(cells[row, column] for column in range(self._width))
            for row in range(self._height)
        )
        return Letters(tuple(map(capital, rows)), rows)

    def _strays(self, letters: Letters, own_cells: list[set[Place]]) -> list[set[Place]]:
        """The cells of each stray. A word within a hidden one, as CAT in CATTLE, is no stray."""
        strays = []
        for targets in (self._targets, _screened()):
            for hit in find(targets, letters, self._deadline, every_place=True).found:
                cells = set(hit.cells)
                if not any(cells <= own for own in own_cells):
                    strays.append(cells)
        return strays

    def _take_out(self, strays: list[set[Place]]) -> None:
        """Take out a word that touches each stray. If none does, any word shifts the message."""
        unwanted = set()
        for stray in strays:
            touching = [
                word for word, hit in self._hidden.items() if not stray.isdisjoint(hit.cells)
            ]
            word = self._chance.choice(touching or list(self._hidden))
            unwanted |= {word, word[::-1]}
        self._hidden = {word: hit for word, hit in self._hidden.items() if word not in unwanted}
        self._cells = {}
        for word, hit in self._hidden.items():
            self._cells.update(zip(hit.cells, word, strict=True))
