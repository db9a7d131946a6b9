"""What entries may not share, as *keys*: a key has one entry at most.

Each rule about pairs says what a word's keys are, such as its roots. Here they are numbered and
indexed, for the kernel and the model.
"""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.lexicon import Overlay
from xword_cp.engine.ranks import Column, ranks
from xword_cp.puzzle.rules import Rules, pair_rules
from xword_cp.puzzle.rules.kinds import PairRule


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
    in_force = tuple(pair_rules(rules))
    return overlay.memo.get((Keys, in_force), lambda: _indexed(overlay, in_force))


def _indexed(overlay: Overlay, rules: Sequence[PairRule[Any]]) -> Keys:
    words, keys = np.zeros(0, np.int64), np.zeros(0, np.int64)
    for rule in rules:
        its_words, its_keys = _shared_keys(overlay, rule)
        first_free_key = keys.max(initial=-1) + 1
        words = np.concatenate([words, its_words])
        keys = np.concatenate([keys, its_keys + first_free_key])
    return Keys(
        word_starts=np.bincount(words + 1, minlength=overlay.size + 1).cumsum(),
        of_word=keys[np.argsort(words, kind="stable")],
        key_starts=np.bincount(keys + 1, minlength=1).cumsum(),
        of_key=words[np.argsort(keys)],
    )


def _shared_keys(overlay: Overlay, rule: PairRule[Any]) -> tuple[Column, Column]:
    """Pairs of a word's index and a key's number, for the keys of a rule that occur twice."""
    words, keys = [], []
    for length, shelf in overlay.shelves.items():
        listed = overlay.lexicon.shelf(length)
        # The keys of the listed words are kept with the list, for the next grid.
        parts = [(0, listed.memo.get(rule, functools.partial(rule.keys, listed.letters)))]
        if len(shelf.words) > shelf.listed:
            parts.append((shelf.listed, rule.keys(shelf.letters[shelf.listed :])))
        for first, found in parts:
            if len(found.words):
                words.append(overlay.offsets[length] + first + found.words)
                keys.append(found.keys)
    if not words:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    numbers = _numbered(np.concatenate(keys))
    is_shared = np.bincount(numbers) > 1
    pairs = is_shared[numbers]
    return np.concatenate(words)[pairs], (is_shared.cumsum() - 1)[numbers[pairs]]


def _numbered(keys: NDArray[Any]) -> Column:
    """Give equal rows one number, from 0 and without gaps."""
    if keys.shape[1] == 1:  # These may be hashes, which are too large for `ranks`.
        return np.unique(keys.ravel(), return_inverse=True)[1]
    return ranks(keys.T, len(keys))[0]
