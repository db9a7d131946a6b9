"""The words as the kernel reads them: their letters, their supports and their appeal.

The *supports* of a letter at some position are the words that have it there, as a bitset. A word's
*appeal* says how much a plain dive likes to keep it, by its score and its letters' frequency.
"""

import random
from collections import Counter
from itertools import accumulate, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.kernel.state import LANES, LETTERS
from xword_cp.engine.lexicon import Lexicon, Overlay, Shelf
from xword_cp.engine.problem import Problem

# The list's best words have this many times the appeal of its worst.
SCORE_APPEAL = 1000.0
# A word of common letters is easier to cross, so its appeal has each one's frequency to this power.
LETTER_APPEAL = 0.7
# The frequencies come from this many words, from all over the list. More would only cost time.
SAMPLE = 5000


class Extent(NamedTuple):
    """How many blocks one shelf has, and where it starts in the two tables."""

    blocks: int
    supports: int
    letters: int


class Tables(NamedTuple):
    """The part of the state that never changes. A letter's place in `alphabet` gives its bit."""

    alphabet: str
    width: int  # The bits in use, rounded up to whole lanes.
    extents: dict[int, Extent]
    supports: NDArray[np.int64]
    letters: NDArray[np.uint8]
    appeal: NDArray[np.float32]


class _Rows(NamedTuple):
    """The tables of some words of one length."""

    supports: NDArray[np.int64]  # By position, block and letter.
    letters: NDArray[np.uint8]  # By group of LANES positions, word and position.
    appeal: NDArray[np.float32]


def word_tables(problem: Problem, seed: int) -> Tables:
    """Get the tables of a problem's shelves, which are made once and kept with its overlay."""
    letters = list(problem.alphabet)
    if seed and not problem.is_exact:  # Checkpoints depend on which letters then share a bit.
        random.Random(seed).shuffle(letters)
    alphabet = "".join(letters)
    return problem.overlay.memo.get(alphabet, lambda: _joined(problem.overlay, alphabet))


def _joined(overlay: Overlay, alphabet: str) -> Tables:
    rows = [_shelf_rows(overlay, length, alphabet) for length in overlay.shelves]
    *support_starts, size = accumulate((some.supports.size for some in rows), initial=0)
    letter_starts = accumulate((some.letters.size for some in rows), initial=0)
    extents = map(Extent, (some.supports.shape[1] for some in rows), support_starts, letter_starts)
    return Tables(
        alphabet,
        _width(alphabet),
        dict(zip(overlay.shelves, extents, strict=True)),
        np.concatenate([some.supports.ravel() for some in rows], out=aligned(size)),
        np.concatenate([some.letters.ravel() for some in rows]),
        np.concatenate([some.appeal for some in rows]),
    )


def _shelf_rows(overlay: Overlay, length: int, alphabet: str) -> _Rows:
    """Get one shelf's tables.

    The tables of the listed words are kept with the lexicon, for all grids. If this grid adds words
    of its own, only the blocks from the last listed one on are made anew.
    """
    lexicon = overlay.lexicon
    shelf = overlay.shelves[length]
    listed = lexicon.shelf(length)
    rows = listed.memo.get(alphabet, lambda: _tabulate(lexicon, listed, 0, alphabet))
    if shelf is listed:
        return rows
    blocks = shelf.listed // 64
    tail = _tabulate(lexicon, shelf, 64 * blocks, alphabet)
    return _Rows(
        np.concatenate([rows.supports[:, :blocks], tail.supports], axis=1),
        np.concatenate([rows.letters[:, : 64 * blocks], tail.letters], axis=1),
        np.concatenate([rows.appeal[: 64 * blocks], tail.appeal]),
    )


def _tabulate(lexicon: Lexicon, shelf: Shelf, first: int, alphabet: str) -> _Rows:
    """Make the tables of a shelf's words from the position `first` on."""
    code_points = shelf.letters[first:]
    width = _width(alphabet)
    # A letter that is not in the alphabet is in no open cell of any candidate, so any bit will do.
    bits = np.zeros(1 + max(int(code_points.max(initial=0)), ord(max(alphabet))), np.uint8)
    bits[list(map(ord, alphabet))] = np.arange(len(alphabet)) % LETTERS
    columns = _in_whole_blocks(bits[code_points.T])
    length, words = columns.shape
    each_bit = np.arange(width, dtype=np.uint8)[:, None]
    supports = np.array(
        [pack(column == each_bit).reshape(width, words // 64).T for column in columns]
    )
    groups = np.pad(columns, [(0, -length % LANES), (0, 0)])
    letters = groups.reshape(len(groups) // LANES, LANES, words).swapaxes(1, 2).copy()
    appeal = _appeal(lexicon, shelf.scores[first:], code_points, len(bits))
    return _Rows(supports, letters, _in_whole_blocks(appeal))


def _appeal(
    lexicon: Lexicon, scores: NDArray[np.float64], code_points: NDArray[Any], end: int
) -> NDArray[np.float32]:
    """Work out the appeal of some words, whose code points are all below `end`."""
    worst, best, frequency = lexicon.memo.get(_profile, lambda: _profile(lexicon))
    ease = np.zeros(end, np.float32)
    for letter, times in frequency.items():
        if ord(letter) < end:
            ease[ord(letter)] = LETTER_APPEAL * np.log(times)
    merit = np.clip((scores - best) / (best - worst or 1), -2, 1)
    logarithm = merit * np.log(SCORE_APPEAL) + sum(ease[column] for column in code_points.T)
    # A 32-bit float overflows soon, so the commonest letter counts as 1, and no word as 0.
    logarithm -= code_points.shape[1] * ease.max()
    appeal: NDArray[np.float32] = np.exp(np.maximum(logarithm, -80)).astype(np.float32)
    return appeal


def _profile(lexicon: Lexicon) -> tuple[float, float, Counter[str]]:
    """Find a list's low and high scores, and how often a sample of it has each letter."""
    scores = np.sort(np.fromiter(lexicon.scores.values() or [0], np.float64))
    # A few outlying scores should not flatten the differences among the rest.
    worst, best = scores[[len(scores) // 100, -1 - len(scores) // 100]]
    if worst == best:
        worst, best = scores[[0, -1]]
    sample = islice(lexicon.scores, 0, None, 1 + len(scores) // SAMPLE)
    return worst, best, Counter("".join(sample))


def _width(alphabet: str) -> int:
    return in_whole_lanes(min(len(alphabet), LETTERS))


def _in_whole_blocks(by_word: NDArray[Any]) -> NDArray[Any]:
    return np.pad(by_word, [(0, 0)] * (by_word.ndim - 1) + [(0, -by_word.shape[-1] % 64)])


def in_whole_lanes(number: int) -> int:
    return number + -number % LANES


def aligned(size: int) -> NDArray[np.int64]:
    """Make an empty array in which no group of lanes straddles two cache lines."""
    room = np.empty(size + LANES, np.int64)
    start = -room.ctypes.data // 8 % LANES
    return room[start : start + size]


def pack(members: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Pack each 64 flags into one of the kernel's sets."""
    return np.packbits(members, bitorder="little").view("<i8").astype(np.int64)
