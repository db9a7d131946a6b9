"""Shared runs as *keys*: a word has its runs of N+1 letters, and a key has one entry at most."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from xword_cp.engine.lexicon import Overlay
from xword_cp.engine.ranks import ranks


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


def shared_runs(overlay: Overlay, max_shared: int | None) -> Keys:
    return overlay.memo.get((Keys, max_shared), lambda: _index(overlay, max_shared))


def _index(overlay: Overlay, max_shared: int | None) -> Keys:
    if not max_shared or max_shared >= max(overlay.shelves, default=0):
        return Keys(*(np.zeros(size, np.int64) for size in (overlay.size + 1, 0, 1, 0)))
    runs, owners = [], []
    for length, shelf in overlay.shelves.items():
        if length > max_shared:
            windows = sliding_window_view(shelf.letters, max_shared + 1, axis=1)
            runs.append(windows.reshape(-1, max_shared + 1))
            indices = overlay.offsets[length] + np.arange(len(windows))
            owners.append(np.repeat(indices, length - max_shared))
    words = np.concatenate(owners)
    keys = ranks(np.concatenate(runs).T, len(words))[0].astype(np.int64)
    return Keys(
        word_starts=np.bincount(words + 1, minlength=overlay.size + 1).cumsum(),
        of_word=keys,
        key_starts=np.bincount(keys + 1, minlength=1).cumsum(),
        of_key=words[np.argsort(keys, kind="stable")],
    )
