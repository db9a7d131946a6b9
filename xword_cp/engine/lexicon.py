"""A word list in numbers, sorted onto *shelves*, one for each length.

The *lexicon* is of the list alone, and is kept with it. An *overlay* adds one grid's own words.
Nothing here changes once it is made, so all calls and threads share it.
"""

import functools
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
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
# The overlays that a lexicon keeps, and the derived values that a shelf or an overlay keeps.
KEPT = 4
# Among words of one score, a number up to this one breaks the tie.
MOST_TIE = 15


class Memo:
    """Values that take long to derive. Without a lock, which a cancelled call could hold."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}

    def get(self, key: Hashable, derive: Callable[[], T]) -> T:
        values = self._values
        if key not in values:
            values = self._values = dict([*values.items(), (key, derive())][-KEPT:])
        return cast(T, values[key])


@dataclass(frozen=True, eq=False)
class Shelf:
    """Words of one length: the `listed` ones, best first, then any of a grid's own."""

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
        letters = np.concatenate([self.letters, _spelt(words, self.letters.shape[1])])
        ties = np.pad(self.ties, (0, len(words)))
        return Shelf(self.words + words, scores, ties, letters, self.listed)


class Lexicon:
    """Each shelf is built when it is first asked for."""

    def __init__(self, scores: Mapping[str, float], ties: Mapping[str, int] | None = None) -> None:
        self.scores, self.ties, self.memo = scores, ties or {}, Memo()
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in scores:
            self._by_length[len(word)].append(word)
        self._shelves: dict[int, Shelf] = {}
        self._overlays = Memo()

    def shelf(self, length: int) -> Shelf:
        if length not in self._shelves:
            words = self._by_length.get(length, [])
            scores = np.fromiter(map(self.scores.__getitem__, words), np.float64, len(words))
            letters, ties = _spelt(words, length), np.zeros(len(words), np.int64)
            if self.ties:
                ties[:] = [self.ties.get(word, 0) for word in words]
            # Words that start alike stay together, which keeps the kernel's bitsets dense.
            order = np.lexsort((*letters.T[::-1], -ties, -scores))
            words = np.array(words, object)[order].tolist()
            shelf = Shelf(words, scores[order], ties[order], letters[order], len(words))
            self._shelves.setdefault(length, shelf)
        return self._shelves[length]

    def overlay(self, slots: Iterable[Slot], include: Iterable[str]) -> "Overlay":
        lengths, own = set(), set(include)
        for slot in slots:
            lengths.add(len(slot.pattern))
            # Given entries are shelved too, so that every slot can be a variable like any other.
            own.update(filter(None, (slot.keep, slot.former, slot.pattern * slot.given)))
        key = tuple(sorted(lengths)), tuple(sorted(w for w in own if w not in self.scores))
        return self._overlays.get(key, functools.partial(Overlay, self, *key))


class Overlay:
    """The shelves of one grid. A word's *index* is its shelf's offset plus its position there."""

    def __init__(self, lexicon: Lexicon, lengths: Iterable[int], own: tuple[str, ...]) -> None:
        self.lexicon, self.memo, self._own = lexicon, Memo(), own
        self.shelves = {
            length: lexicon.shelf(length).with_own([word for word in own if len(word) == length])
            for length in lengths
        }
        sizes = (len(x.words) + -len(x.words) % BLOCK_WORDS for x in self.shelves.values())
        *offsets, self.size = accumulate(sizes, initial=0)
        self.offsets = dict(zip(self.shelves, offsets, strict=True))

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        """By index."""
        return self._by_index([shelf.scores for shelf in self.shelves.values()])

    @cached_property
    def ties(self) -> NDArray[np.int64]:
        return self._by_index([shelf.ties for shelf in self.shelves.values()])

    def _by_index(self, columns: list[NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([np.pad(some, (0, -len(some) % BLOCK_WORDS)) for some in columns])

    def __contains__(self, word: str) -> bool:
        return len(word) in self.shelves and (word in self.lexicon.scores or word in self._own)

    def position(self, word: str) -> int:
        """Where a word is on the shelf of its length. It must be there."""
        shelf, scores = self.shelves[len(word)], self.lexicon.scores
        if word not in scores:
            return shelf.words.index(word, shelf.listed)

        def rank(other: str) -> tuple[float, int, str]:
            return -scores[other], -self.lexicon.ties.get(other, 0), other

        return bisect_left(shelf.words, rank(word), hi=shelf.listed, key=rank)

    def index(self, word: str) -> int:
        return self.offsets[len(word)] + self.position(word)


def lexicon_of(words: WordList, ties: Callable[[], Mapping[str, int]] | None = None) -> Lexicon:
    """`ties` gives the numbers that break ties, the same each time."""
    if (Lexicon, ties) not in words.prepared:
        words.prepared.setdefault((Lexicon, ties), Lexicon(words.scores, ties and ties()))
    return cast(Lexicon, words.prepared[Lexicon, ties])


def _spelt(words: list[str], length: int) -> NDArray[np.unsignedinteger]:
    points = np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(-1, length)
    return points.astype(np.min_scalar_type(points.max(initial=0)))
