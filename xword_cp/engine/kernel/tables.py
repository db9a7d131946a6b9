"""The words as the kernel reads them: their letters, their bitsets and their appeal."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel.state import LANES, LETTERS
from xword_cp.engine.lexicon import Lexicon, Shelf

# The list's best words count this many times as much as its worst when a letter is chosen.
SCORE_APPEAL = 1000.0
# A word of common letters is easier to cross. This is the power of their frequency that counts.
LETTER_APPEAL = 0.7


class Extent(NamedTuple):
    """Where one shelf lies in the word tables."""

    blocks: int
    having: int
    letters: int


class Tables(NamedTuple):
    """The part of the state that never changes, which searches of one problem share."""

    alphabet: int
    extents: dict[Shelf, Extent]
    having: NDArray[np.int64]
    letters: NDArray[np.uint8]
    appeal: NDArray[np.float32]


def word_tables(lexicon: Lexicon) -> Tables:
    alphabet = in_whole_lanes(min(len(lexicon.alphabet), LETTERS))
    extents = {}
    having: list[NDArray[np.int64]] = []
    letters: list[NDArray[np.uint8]] = []
    for shelf in lexicon.shelves.values():
        columns = _in_whole_blocks((shelf.letters.T % LETTERS).astype(np.uint8))
        length, words = columns.shape
        extents[shelf] = Extent(words // 64, sum(map(len, having)), sum(map(len, letters)))
        each = np.arange(alphabet, dtype=np.uint8)[:, None]
        having += [pack(column == each).reshape(alphabet, -1).T.ravel() for column in columns]
        groups = np.pad(columns, [(0, -length % LANES), (0, 0)])
        letters.append(groups.reshape(len(groups) // LANES, LANES, words).swapaxes(1, 2).ravel())
    return Tables(
        alphabet,
        extents,
        aligned(np.concatenate(having)),
        np.concatenate(letters),
        _appeal(list(lexicon.shelves.values())),
    )


def _appeal(shelves: list[Shelf]) -> NDArray[np.float32]:
    scores = np.concatenate([shelf.scores for shelf in shelves])
    # A few outlying scores should not flatten the differences among the rest.
    worst, best = np.quantile(scores, [0.01, 0.99])
    if worst == best:
        worst, best = scores.min(), scores.max()
    frequency = np.bincount(np.concatenate([shelf.letters.ravel() for shelf in shelves]))
    ease = LETTER_APPEAL * np.log1p(frequency)
    appeal = []
    for shelf in shelves:
        merit = np.clip((shelf.scores - best) / (best - worst or 1), -2, 1)
        logarithm = merit * np.log(SCORE_APPEAL) + ease[shelf.letters].sum(axis=1)
        appeal.append(_in_whole_blocks(np.exp(logarithm - logarithm.max(initial=-np.inf))))
    return np.concatenate(appeal).astype(np.float32)


def _in_whole_blocks(by_word: NDArray[Any]) -> NDArray[Any]:
    return np.pad(by_word, [(0, 0)] * (by_word.ndim - 1) + [(0, -by_word.shape[-1] % 64)])


def in_whole_lanes(number: int) -> int:
    return number + -number % LANES


def aligned(array: NDArray[np.int64]) -> NDArray[np.int64]:
    """A copy in which no group of lanes straddles two cache lines."""
    room = np.empty(len(array) + LANES, np.int64)
    start = -room.ctypes.data // 8 % LANES
    room[start : start + len(array)] = array
    return room[start : start + len(array)]


def pack(members: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.packbits(members, bitorder="little").view("<i8").astype(np.int64)
