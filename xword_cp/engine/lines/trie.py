"""The words as a trie. A *branch* stands for the beginning of some words.

Branches are numbered level by level, so the children of each lie side by side.
"""

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.lines.state import BRANCH, NONE, Records


def both_tries(
    spellings: NDArray[np.int64],
    starts: NDArray[np.int64],
    weights: NDArray[np.float32],
    is_prized: NDArray[np.bool_],
) -> tuple[Records, int]:
    """The trie of the words, and behind it that of the reversed words, with the latter's root."""
    forward = _trie(spellings, starts[:-1], 1, np.diff(starts), weights, is_prized)
    backward = _trie(spellings, starts[1:] - 1, -1, np.diff(starts), weights, is_prized)
    backward["first"] += len(forward)
    return np.concatenate([forward, backward]).view(np.recarray), len(forward)


def _trie(
    spellings: NDArray[np.int64],
    firsts: NDArray[np.int64],
    direction: int,
    lengths: NDArray[np.int64],
    weights: NDArray[np.float32],
    is_prized: NDArray[np.bool_],
) -> NDArray[np.void]:
    """Word `w` is read from `spellings[firsts[w]]` on, in a direction of 1 or -1."""
    words = np.flatnonzero(weights > 0)  # Those that go on below the level in hand,
    at = np.zeros(len(words), np.int64)  # and the branch of that level that each is at.
    levels = []
    size, end = 1, 1  # The number of branches of the level, and of all up to the next.
    for depth in range(lengths.max(initial=0) + 1):
        level = np.zeros(size, BRANCH)
        left = lengths[words] - depth
        level["word"] = NONE
        level["word"][at[left == 0]] = words[left == 0]
        level["lengths"] = _reduced(np.bitwise_or, 1 << left, at, size)
        level["boost"] = _reduced(np.maximum, weights[words], at, size)

        words, at = words[left > 0], at[left > 0]
        edges = at * 64 + spellings[firsts[words] + direction * depth]
        order = np.argsort(edges)
        words, edges = words[order], edges[order]
        is_new = np.diff(edges, prepend=-1) != 0
        parents, letters = np.divmod(edges[is_new], 64)
        level["letters"] = _reduced(np.bitwise_or, 1 << letters, parents, size)
        prized = edges[is_prized[words]]
        level["prized"] = _reduced(np.bitwise_or, 1 << prized % 64, prized // 64, size)
        level["first"] = end + np.searchsorted(parents, np.arange(size))
        levels.append(level)
        at, size = np.cumsum(is_new) - 1, len(parents)
        end += size
    return np.concatenate(levels)


def _reduced(
    operation: np.ufunc, values: NDArray[np.generic], owners: NDArray[np.int64], size: int
) -> NDArray[np.generic]:
    """Combine the values of each owner. The owners are in order, and one without values gets 0."""
    result = np.zeros(size, values.dtype)
    if len(values):
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        result[owners[firsts]] = operation.reduceat(values, firsts)
    return result
