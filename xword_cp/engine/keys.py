"""What entries may not share, as *keys*: a key has one entry at most.

A word's keys are its runs of letters that are too long to share, and its roots.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from xword_cp.engine.lexicon import Overlay, Shelf
from xword_cp.engine.ranks import Column, ranks
from xword_cp.puzzle.rules import Rules


class Keys(NamedTuple):
    """Each word's keys and each key's words, as lists laid end to end, with where each starts."""

    word_starts: NDArray[np.int64]
    of_word: NDArray[np.int64]
    key_starts: NDArray[np.int64]
    of_key: NDArray[np.int64]

    def keys(self, word: int) -> NDArray[np.int64]:
        return self.of_word[self.word_starts[word] : self.word_starts[word + 1]]

    def words(self, key: int) -> NDArray[np.int64]:
        return self.of_key[self.key_starts[key] : self.key_starts[key + 1]]


def keys_of(overlay: Overlay, rules: Rules) -> Keys:
    def index() -> Keys:
        words, keys = np.zeros(0, np.int64), np.zeros(0, np.int64)
        for owners, columns in (*_runs(overlay, rules.max_shared), *_roots(overlay, rules)):
            own = ranks(columns, len(owners))[0] + keys.max(initial=-1) + 1
            words, keys = np.concatenate([words, owners]), np.concatenate([keys, own])
        return Keys(
            word_starts=np.bincount(words + 1, minlength=overlay.size + 1).cumsum(),
            of_word=keys[np.argsort(words, kind="stable")],
            key_starts=np.bincount(keys + 1, minlength=1).cumsum(),
            of_key=words[np.argsort(keys)],
        )

    return overlay.memo.get((Keys, rules.max_shared, rules.no_dupes), index)


def _runs(overlay: Overlay, most: int | None) -> list[tuple[Column, NDArray[Any]]]:
    """The index of each run's word, and the runs, a column for each letter."""
    if not most or most >= max(overlay.shelves, default=0):
        return []
    runs, owners = [], []
    for length, shelf in overlay.shelves.items():
        if length > most:
            windows = sliding_window_view(shelf.letters, most + 1, axis=1)
            runs.append(windows.reshape(-1, most + 1))
            owners.append(
                np.repeat(overlay.offsets[length] + np.arange(len(windows)), length - most)
            )
    return [(np.concatenate(owners), np.concatenate(runs).T)]


def _roots(overlay: Overlay, rules: Rules) -> list[tuple[Column, NDArray[Any]]]:
    """Likewise, but only the roots that several words have."""
    if not (rules.no_dupes and overlay.shelves):
        return []
    owners, roots = [], []
    for length, shelf in overlay.shelves.items():
        listed = overlay.lexicon.shelf(length)
        for first, (own, its) in (
            (0, _shelf_roots(listed, 0)),
            (shelf.listed, _shelf_roots(shelf, shelf.listed)),
        ):
            owners.append(overlay.offsets[length] + first + own)
            roots.append(its)
    _, numbers, times = np.unique(np.concatenate(roots), return_inverse=True, return_counts=True)
    shared = times[numbers] > 1
    return [(np.concatenate(owners)[shared], numbers[None, shared])]


def _shelf_roots(shelf: Shelf, first: int) -> tuple[Column, Column]:
    from xword_cp.puzzle.roots import roots_of

    return shelf.memo.get((roots_of, first), lambda: roots_of(shelf.letters[first:]))
