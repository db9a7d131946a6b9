"""A word list in numbers, sorted onto *shelves*, one for each length.

The *lexicon* has the shelves of the list alone, and is kept with the list. An *overlay* adds one
grid's *own* words, which are those that the grid or its rules name and the list lacks. A word's
*position* is its place on its shelf, and its *index* is its place among all of an overlay's words.
A word's *tie* is a small number that ranks it among the words with the same score.

Nothing here changes once it is made, so all calls and threads share it.
"""

import functools
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.words import DEFAULT_SCORE, WordList

T = TypeVar("T")

# A shelf starts at a multiple of this, so that a word's index is also a bit of the kernel's.
BLOCK_WORDS = 64
# A memo keeps this many values. They can be as large as the list, and an editor asks for ever more.
KEPT = 4
# The highest tie. One point of score must outweigh the ties of a whole fill, so they are small.
MOST_TIE = 15

Ties = Callable[[list[str], NDArray[np.unsignedinteger]], Sequence[int] | NDArray[np.int64]]
"""Gives the ties of some words of one length, which come as texts and as rows of code points."""


class Memo:
    """The last few values that took long to derive.

    A memo has no lock, since a cancelled call could be left holding it. Two threads may therefore
    both derive a value, which does no harm.
    """

    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}

    def get(self, key: Hashable, derive: Callable[[], T]) -> T:
        values = self._values
        if key not in values:
            # The dictionary is replaced, not changed, since another thread may be reading it.
            values = self._values = dict([*values.items(), (key, derive())][-KEPT:])
        return cast(T, values[key])


@dataclass(frozen=True, eq=False)
class Shelf:
    """The words of one length: first the `listed` ones, best first, and then a grid's own."""

    words: list[str]
    scores: NDArray[np.float64]
    ties: NDArray[np.int64]
    letters: NDArray[np.unsignedinteger]  # A row of code points for each word.
    listed: int
    memo: Memo = field(default_factory=Memo)

    @cached_property
    def alphabet(self) -> set[str]:
        return set(map(chr, np.flatnonzero(np.bincount(self.letters.ravel())).tolist()))

    def with_own(self, words: list[str]) -> "Shelf":
        if not words:
            return self
        scores = np.append(self.scores, [DEFAULT_SCORE] * len(words))
        letters = np.concatenate([self.letters, _code_points(words, self.letters.shape[1])])
        ties = np.pad(self.ties, (0, len(words)))
        return Shelf(self.words + words, scores, ties, letters, self.listed)


class Lexicon:
    """The shelves of a word list, each of which is built when it is first asked for.

    If it `has_prizes`, its few highest scores are what a search is for, and are no outliers.
    """

    def __init__(
        self,
        scores: Mapping[str, float],
        clues: Mapping[str, str],
        ties: Ties | None = None,
        has_prizes: bool = False,
    ) -> None:
        self.scores = scores
        self.clues = clues
        self.ties = ties
        self.has_prizes = has_prizes
        self.tie_by_word: dict[str, int] = {}  # For the shelves that have been built.
        self.memo = Memo()
        # The whole list as arrays, from which a shelf is picked without a loop over its words.
        self._words = np.fromiter(scores, object, len(scores))
        self._scores = np.fromiter(scores.values(), np.float64, len(scores))
        self._lengths = np.fromiter(map(len, scores), np.int32, len(scores))
        self._shelves: dict[int, Shelf] = {}
        self._overlays = Memo()

    def shelf(self, length: int) -> Shelf:
        if length not in self._shelves:
            # If two threads get here at once, both must end up with the same shelf.
            self._shelves.setdefault(length, self._new_shelf(length))
        return self._shelves[length]

    def overlay(self, slots: Iterable[Slot], include: Iterable[str]) -> "Overlay":
        """Get the shelves that some slots need, with the own words of those slots and `include`."""
        lengths = set()
        named = set(include)
        for slot in slots:
            lengths.add(len(slot.pattern))
            named.update(filter(None, (slot.keep, slot.former)))
            if slot.given:  # With its entry on a shelf, it can be a variable like any other slot.
                named.add(slot.pattern)
        own = sorted(word for word in named if word not in self.scores)
        key = tuple(sorted(lengths)), tuple(own)
        return self._overlays.get(key, functools.partial(Overlay, self, *key))

    def _new_shelf(self, length: int) -> Shelf:
        members = np.flatnonzero(self._lengths == length)
        words = self._words[members]
        scores = self._scores[members]
        letters = _code_points(words.tolist(), length)
        ties = np.zeros(len(words), np.int64)
        if self.ties:
            ties[:] = self.ties(words.tolist(), letters)
            self.tie_by_word.update(zip(words.tolist(), ties.tolist(), strict=True))
        # Among equal words, those that start alike stay together, which keeps bitsets dense.
        order = _alphabetical_order(letters)
        order = order[np.lexsort((-ties[order], -scores[order]))]
        letters = letters.take(order, axis=0)
        return Shelf(words[order].tolist(), scores[order], ties[order], letters, len(words))


class Overlay:
    """The shelves of one grid. A word's index is its shelf's offset plus its position there."""

    def __init__(self, lexicon: Lexicon, lengths: Iterable[int], own: tuple[str, ...]) -> None:
        self.lexicon = lexicon
        self.memo = Memo()
        self._own = own
        self._positions: dict[str, int] = {}  # The editor asks for the same entries at each key.
        self.shelves = {
            length: lexicon.shelf(length).with_own([word for word in own if len(word) == length])
            for length in lengths
        }
        sizes = [len(shelf.words) for shelf in self.shelves.values()]
        *offsets, self.size = accumulate((size + _padding(size) for size in sizes), initial=0)
        self.offsets = dict(zip(self.shelves, offsets, strict=True))

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        """The score of each word, by index."""
        return _by_index([shelf.scores for shelf in self.shelves.values()])

    @cached_property
    def ties(self) -> NDArray[np.int64]:
        """The tie of each word, by index."""
        return _by_index([shelf.ties for shelf in self.shelves.values()])

    def __contains__(self, word: str) -> bool:
        return len(word) in self.shelves and (word in self.lexicon.scores or word in self._own)

    def position(self, word: str) -> int:
        """Find a word on the shelf of its length. It must be there."""
        if word not in self._positions:
            self._positions[word] = self._find(word)
        return self._positions[word]

    def _find(self, word: str) -> int:
        shelf = self.shelves[len(word)]
        scores = self.lexicon.scores
        if word not in scores:
            return shelf.words.index(word, shelf.listed)

        def rank(other: str) -> tuple[float, int, str]:
            return -scores[other], -self.lexicon.tie_by_word.get(other, 0), other

        return bisect_left(shelf.words, rank(word), hi=shelf.listed, key=rank)

    def index(self, word: str) -> int:
        return self.offsets[len(word)] + self.position(word)


def lexicon_of(words: WordList, ties: Ties | None = None, has_prizes: bool = False) -> Lexicon:
    """Get the lexicon that is kept with a list. `ties` must give the same ties at every call."""
    if (Lexicon, ties) not in words.prepared:
        lexicon = Lexicon(words.scores, words.clues, ties, has_prizes)
        words.prepared.setdefault((Lexicon, ties), lexicon)
    return cast(Lexicon, words.prepared[Lexicon, ties])


def _padding(words: int) -> int:
    """Count the unused indices that follow a shelf of so many words."""
    return -words % BLOCK_WORDS


def _by_index(by_shelf: list[NDArray[Any]]) -> NDArray[Any]:
    return np.concatenate([np.pad(values, (0, _padding(len(values)))) for values in by_shelf])


def _alphabetical_order(letters: NDArray[np.unsignedinteger]) -> NDArray[np.intp]:
    """Sort rows of code points as strings of bytes. That takes one pass if they are in order."""
    high_byte_first = letters.astype(letters.dtype.newbyteorder(">"))
    strings = high_byte_first.view(f"S{letters.itemsize * letters.shape[1]}").ravel()
    return np.argsort(strings, kind="stable")


def _code_points(words: list[str], length: int) -> NDArray[np.unsignedinteger]:
    """Spell words of one length as rows of code points, in the smallest type that holds them."""
    text = "".join(words)
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8).reshape(-1, length)
    rows = np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(-1, length)
    return rows.astype(np.min_scalar_type(rows.max(initial=0)))
