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
    letters: NDArray[np.unsignedinteger]  # A row of code points for each word.
    listed: int
    memo: Memo = field(default_factory=Memo)

    @cached_property
    def alphabet(self) -> set[str]:
        return set(map(chr, np.flatnonzero(np.bincount(self.letters.ravel())).tolist()))

    def with_own(self, words: list[str]) -> "Shelf":
        scores = np.append(self.scores, [DEFAULT_SCORE] * len(words))
        letters = np.concatenate([self.letters, _spelt(words, self.letters.shape[1])])
        return Shelf(self.words + words, scores, letters, self.listed) if words else self


class Lexicon:
    """Each shelf is built when it is first asked for."""

    def __init__(self, scores: Mapping[str, float]) -> None:
        self.scores, self.memo = scores, Memo()
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in scores:
            self._by_length[len(word)].append(word)
        self._shelves: dict[int, Shelf] = {}
        self._overlays = Memo()

    def shelf(self, length: int) -> Shelf:
        if length not in self._shelves:
            words = self._by_length.get(length, [])
            scores = np.fromiter(map(self.scores.__getitem__, words), np.float64, len(words))
            letters = _spelt(words, length)
            # Words that start alike stay together, which keeps the kernel's bitsets dense.
            order = np.lexsort((*letters.T[::-1], -scores))
            words = np.array(words, object)[order].tolist()
            shelf = Shelf(words, scores[order], letters[order], len(words))
            self._shelves.setdefault(length, shelf)
        return self._shelves[length]

    def overlay(self, slots: Iterable[Slot], include: Iterable[str]) -> "Overlay":
        lengths, own = set(), set(include)
        for slot in slots:
            lengths.add(len(slot.pattern))
            # Given entries are shelved too, so that every slot can be a variable like any other.
            own.update(filter(None, (slot.keep, slot.pattern * slot.given)))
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
        scores = np.zeros(self.size)
        for length, shelf in self.shelves.items():
            scores[self.offsets[length] :][: len(shelf.words)] = shelf.scores
        return scores

    def __contains__(self, word: str) -> bool:
        return len(word) in self.shelves and (word in self.lexicon.scores or word in self._own)

    def position(self, word: str) -> int:
        """Where a word is on the shelf of its length. It must be there."""
        shelf, scores = self.shelves[len(word)], self.lexicon.scores
        if word not in scores:
            return shelf.words.index(word, shelf.listed)
        wanted = -scores[word], word
        return bisect_left(shelf.words, wanted, hi=shelf.listed, key=lambda x: (-scores[x], x))

    def index(self, word: str) -> int:
        return self.offsets[len(word)] + self.position(word)


def lexicon_of(words: WordList) -> Lexicon:
    if Lexicon not in words.prepared:
        words.prepared.setdefault(Lexicon, Lexicon(words.scores))
    return cast(Lexicon, words.prepared[Lexicon])


def _spelt(words: list[str], length: int) -> NDArray[np.unsignedinteger]:
    points = np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(-1, length)
    return points.astype(np.min_scalar_type(points.max(initial=0)))
