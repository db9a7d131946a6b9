"""Making a word search: hide the words, and fill the rest by lot until it spells no other."""

import functools
import gzip
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from xword_cp.control import Deadline, notice
from xword_cp.errors import XwordError
from xword_cp.formats.words.wordlist import DATA
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.cells import MAX_SIDE, Place
from xword_cp.puzzle.words import capital
from xword_cp.wordsearch.finding import find
from xword_cp.wordsearch.values import Hit, Letters, Target, Targets, WordSearch

_COMPASS = {
    "e": (0, 1), "s": (1, 0), "se": (1, 1), "ne": (-1, 1),
    "w": (0, -1), "n": (-1, 0), "nw": (-1, -1), "sw": (1, -1),
}  # fmt: skip
_GROUPS = {
    "right": "e", "across": "e", "down": "s", "left": "w", "up": "n",
    "horizontal": "e w", "vertical": "s n", "diagonal": "se ne nw sw",
    "2": "e s", "4": "e s se ne",
    "8": " ".join(_COMPASS), "all": " ".join(_COMPASS),
}  # fmt: skip

# Without a size, the grid has this many cells for each letter, and grows after so many tries.
CELLS_PER_LETTER, TRIES_A_SIZE = 1.7, 20
# A word is tried in this many places, and takes one of those that share the most letters.
PLACES_TRIED = 400
REDRAWS = 200
# Words that together spell what they must not are moved this many times, before all start anew.
MOVES = 10


def steps_of(directions: str) -> list[Place]:
    names = [name.strip().lower() for name in str(directions).split(",")]
    points = [point for name in names for point in _GROUPS.get(name, name or "?").split()]
    if not set(points) <= _COMPASS.keys():
        known = "2, 4 or 8; right, down, left, up or diagonal; or compass points such as E,S,SE"
        raise XwordError(Message(Option("directions"), f" takes {known}, not {quoted(directions)}"))
    return [_COMPASS[point] for point in dict.fromkeys(points)]


def make(
    targets: Targets,
    size: tuple[int, int] | None,
    steps: Sequence[Place],
    message: str,
    chance: random.Random,
    deadline: Deadline,
) -> WordSearch:
    words = list(targets.by_letters)
    for text in (*words, message or "a"):
        if not text.isalnum():
            raise XwordError(f"{quoted(text)} cannot be hidden: write letters and digits alone")
    letters, longest = sum(map(len, words)), max(words, key=len, default="")
    side = max(len(longest), math.ceil(math.sqrt(CELLS_PER_LETTER * letters + len(message))), 4)
    height, width = size or (side, side)
    if not words or side > MAX_SIDE:
        raise XwordError(f"a word search takes a list that fits in {MAX_SIDE} x {MAX_SIDE} cells")
    if not any(all(_starts(len(longest), step, height, width)) for step in steps):
        raise XwordError(f"{quoted(longest)} is too long for {height}x{width} in those directions")
    if len(longest) + len(message) > height * width:
        raise XwordError(f"the words and the message do not fit in {height}x{width}")
    tries = 0
    while True:
        tries += 1
        maker = _Maker(targets, height, width, chance, deadline)
        for _ in range(MOVES):
            if not maker.hide(steps, packed=tries > 3):
                break
            if made := maker.finish(message):
                _mention_reversed(made, steps)
                return made
        if not size and not tries % TRIES_A_SIZE and height < side + 5:
            height, width = height + 1, width + 1


def _mention_reversed(made: WordSearch, steps: Sequence[Place]) -> None:
    for hit in made.hidden:
        way = tuple(b - a for a, b in zip(hit.start, hit.cells[:2][-1], strict=True))
        if any(way) and way not in steps:
            fact = f"{quoted(hit.word)} is another word backwards, and so runs against "
            notice(Message(fact, Option("directions")))


def _starts(length: int, step: Place, height: int, width: int) -> tuple[range, range]:
    rows, columns = (
        range(max(0, (1 - length) * way), size - max(0, (length - 1) * way))
        for way, size in zip(step, (height, width), strict=True)
    )
    return rows, columns


@functools.cache
def _screened() -> Targets:
    words = gzip.decompress((DATA / "screened.txt.gz").read_bytes()).decode().split()
    return Targets({word: Target(word, None) for word in words})


class _Maker:
    def __init__(
        self, targets: Targets, height: int, width: int, chance: random.Random, deadline: Deadline
    ) -> None:
        self._targets, self._height, self._width = targets, height, width
        self._chance, self._deadline = chance, deadline
        self._cells: dict[Place, str] = {}
        self._hidden: dict[str, Hit] = {}

    def hide(self, steps: Sequence[Place], packed: bool) -> bool:
        """The longest first. The directions take turns, unless the words must be `packed`."""
        words = [word for word in self._targets.by_letters if word not in self._hidden]
        words = sorted(self._chance.sample(words, len(words)), key=len, reverse=True)
        turns = self._chance.sample(steps, len(steps))
        for number, word in enumerate(words):
            self._deadline.check()
            spelling = self._targets.by_letters[word].spelling
            if mirrored := self._hidden.get(word[::-1]):  # It would be there twice.
                self._hidden[word] = replace(
                    mirrored, word=spelling, start=mirrored.end, end=mirrored.start
                )
                continue
            options = [] if packed else list(self._options(word, [turns[number % len(turns)]]))
            if not (options := options or list(self._options(word, steps))):
                return False
            _, cells = max(options if packed else options[:8], key=lambda option: option[0])
            self._cells.update(zip(cells, word, strict=True))
            self._hidden[word] = Hit(word=spelling, id=None, start=cells[0], end=cells[-1])
        return True

    def _options(self, word: str, steps: Sequence[Place]) -> Iterator[tuple[int, list[Place]]]:
        """Places that fit, each with the number of letters that it shares."""
        for _ in range(PLACES_TRIED):
            down, right = step = self._chance.choice(steps)
            rows, columns = _starts(len(word), step, self._height, self._width)
            if rows and columns:
                row, column = self._chance.choice(rows), self._chance.choice(columns)
                cells = [(row + i * down, column + i * right) for i in range(len(word))]
                there = [self._cells.get(cell) for cell in cells]
                if None in there and all(x in (None, y) for x, y in zip(there, word, strict=True)):
                    yield len(word) - there.count(None), cells

    def finish(self, message: str) -> WordSearch | None:
        """None if the words or the message spell what they must not. Some are then taken out."""
        every = [(row, column) for row in range(self._height) for column in range(self._width)]
        free = [cell for cell in every if cell not in self._cells]
        if len(free) < len(message):
            self._take_out([set(every)])
            return None
        cells, alphabet = (
            self._cells | dict(zip(free, message, strict=False)),
            "".join(self._hidden),
        )
        filler = wrong = set(free[len(message) :])
        own = [set(hit.cells) for hit in self._hidden.values()]
        for _ in range(REDRAWS):
            cells |= {cell: self._chance.choice(alphabet) for cell in sorted(wrong)}
            rows = tuple(
                "".join(cells[r, c] for c in range(self._width)) for r in range(self._height)
            )
            letters = Letters(tuple(map(capital, rows)), rows)
            hits = (
                hit
                for x in (self._targets, _screened())
                for hit in find(x, letters, self._deadline, every_place=True).found
            )
            strays = [
                set(hit.cells) for hit in hits if not any(x.issuperset(hit.cells) for x in own)
            ]
            if not strays:
                return WordSearch(
                    rows=letters.rows,
                    hidden=tuple(map(self._hidden.__getitem__, self._targets.by_letters)),
                )
            if any(map(filler.isdisjoint, strays)):
                strays = list(filter(filler.isdisjoint, strays))
                break
            wrong = {self._chance.choice(sorted(stray & filler)) for stray in strays}
        self._take_out(strays)
        return None

    def _take_out(self, strays: list[set[Place]]) -> None:
        """One word that touches each; or any, which shifts the message."""
        hidden, out = self._hidden, set[str]()
        for stray in strays:
            touching = [word for word, hit in hidden.items() if not stray.isdisjoint(hit.cells)]
            word = self._chance.choice(touching or list(hidden))
            out |= {word, word[::-1]}
        self._hidden = {word: hit for word, hit in hidden.items() if word not in out}
        self._cells = {
            cell: letter
            for word, hit in self._hidden.items()
            for cell, letter in zip(hit.cells, word, strict=True)
        }
