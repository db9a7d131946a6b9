"""The English words in an entry, each by its *root*: ATEDINNER has those of EAT and DINNER.

Entries that share a root are *dupes*. An entry that no dictionary has is taken for a phrase, and
split into its likeliest words. A whole shelf is split at once, since a list has 300,000 entries.
"""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

# The table has the known `words` in alphabetical order, the `costs` of using each in a split, and
# each word's `roots`, as distances in that order. `singles` stands for the bundled list's other
# words, which are not to be split: it has the gaps between their sorted `marks`.
TABLE_PATH = Path(__file__).parents[1] / "data" / "roots.npz"

# A word costs ten times the natural logarithm of its rarity. A letter in no word costs this.
_STRAY = 95
# A split that costs more than this for each letter has found its words by chance.
_MOST_PER_LETTER = 43
# In a doubtful split, as of a name, only words of this length are believed. In an entry of more
# than `_LONG_ENTRY` letters they may be one shorter.
_SURE_LENGTH = 5
_LONG_ENTRY = 8
# The letters a to z, and one symbol for all others.
_SYMBOLS = 27
# In the table, this fills the row of a word that has fewer roots than others.
NO_ROOT = 2**30

Numbers = NDArray[np.signedinteger[Any]]


class _Table:
    """Words are numbered from 1. `children` is their trie, in which node 0 leads nowhere."""

    def __init__(self) -> None:
        with np.load(TABLE_PATH) as table:
            self.words, self.costs = table["words"], table["costs"]
            self.singles = np.cumsum(table["singles"], dtype=np.int64)
            own = np.arange(len(self.costs))
            self.roots = np.where(table["roots"] == NO_ROOT, 0, table["roots"] + own[:, None])
        self.lengths = np.maximum(np.strings.str_len(self.words), 1)
        letters = self.words.view(np.uint8).reshape(len(own), -1)
        self.hashes = _hashes(letters)
        # The trie is built a level at a time. Words that share a node are next to each other.

        nodes, size, edges = np.ones(len(own), np.int32), 2, []
        rows, symbols = own[1:], _symbols(letters)
        for depth in range(letters.shape[1]):
            rows = rows[letters[rows, depth] > 0]
            keys = nodes[rows] * _SYMBOLS + symbols[rows, depth]
            new = np.diff(keys, prepend=-1) != 0
            nodes[rows], size = size - 1 + np.cumsum(new), size + int(new.sum())
            edges.append(keys[new])
        self.children = np.zeros(size * _SYMBOLS, np.int32)
        self.children[np.concatenate(edges)] = np.arange(2, size)
        self.word_at = np.zeros(size, np.int32)
        self.word_at[nodes[1:]] = own[1:]


_table = functools.cache(_Table)


def roots_of(letters: NDArray[Any]) -> tuple[Numbers, Numbers]:
    """Pairs of a word's number and a key for one of its roots. `letters` has a row a word."""
    table, symbols = _table(), _symbols(letters)
    whole = _whole_words(table, symbols)
    unknown = np.flatnonzero(whole == 0)
    rare = letters[unknown]
    single = _are_singles(table, rare)
    rows, parts, _ = _split(table, symbols[unknown[~single]])
    owners = np.concatenate([np.flatnonzero(whole), unknown[~single][rows]])
    roots = table.roots[np.concatenate([whole[whole > 0], parts])]
    at, which = np.nonzero(roots)

    # An unknown word is its own root, and if it looks like a plural, so is its singular.
    plural = np.zeros(len(rare), np.bool_)
    if letters.shape[1] > 3:
        plural = (rare[:, -1] == ord("s")) & ~np.isin(rare[:, -2], list(b"siu"))
    keys = [table.hashes[roots[at, which]], _hashes(rare), _hashes(rare[plural, :-1])]
    return np.concatenate([owners[at], unknown, unknown[plural]]), np.concatenate(keys)


def are_phrases(letters: NDArray[Any]) -> NDArray[np.bool_]:
    """For each row of letters, whether it is no word, but surely several."""
    table, symbols = _table(), _symbols(letters)
    phrases: NDArray[np.bool_] = (_whole_words(table, symbols) == 0) & ~_are_singles(table, letters)
    phrases[phrases] = _split(table, symbols[phrases])[2]
    return phrases


def dupes(entries: Sequence[str]) -> dict[tuple[int, int], str]:
    """For each two entries that share a root, by their numbers: that root."""
    holders: dict[int, set[int]] = {}
    for number, entry in enumerate(entries):
        for key in _keys(entry):
            holders.setdefault(key, set()).add(number)
    found: dict[tuple[int, int], str] = {}
    for key, numbers in holders.items():
        if len(numbers) < 2:
            continue
        known = _table().words[_table().hashes == key]
        root = (
            known[0].decode() if len(known) else min((entries[n] for n in sorted(numbers)), key=len)
        )
        found |= {(one, other): root for one in numbers for other in numbers if one < other}
    return dict(sorted(found.items()))


@functools.lru_cache(4096)  # An editor asks about the same entries at each keystroke.
def _keys(entry: str) -> list[int]:
    return list(roots_of(np.array([list(map(ord, entry))]))[1].tolist())


def _whole_words(table: _Table, symbols: Numbers) -> Numbers:
    """For each row, the number of the known word that it spells, or 0."""
    nodes = np.ones(len(symbols), np.int32)
    for column in symbols.T:
        nodes = table.children[nodes * _SYMBOLS + column]
    return table.word_at[nodes]


def _are_singles(table: _Table, letters: NDArray[Any]) -> NDArray[np.bool_]:
    own_marks = marks(letters)
    nearest = table.singles.take(np.searchsorted(table.singles, own_marks), mode="clip")
    singles: NDArray[np.bool_] = nearest == own_marks
    return singles


def _split(table: _Table, symbols: Numbers) -> tuple[Numbers, Numbers, NDArray[np.bool_]]:
    """Find each row's cheapest split, by dynamic programming.

    Return pairs of a row and one of its words, and for each row whether its split is a sure one.
    """
    size, length = symbols.shape
    columns, everyone = np.ascontiguousarray(symbols.T), np.arange(size)
    least = np.outer(_STRAY * np.arange(length + 1, dtype=np.int32), np.ones(size, np.int32))
    last = np.zeros((length + 1, size), np.int32)  # The word that ends there; 0 for a stray letter.
    for start in range(length + 1 if size else 0):
        if start:
            stray = least[start - 1] + _STRAY < least[start]
            least[start, stray], last[start, stray] = least[start - 1, stray] + _STRAY, 0
        rows, nodes = everyone, np.ones(size, np.int32)
        for end in range(start + 1, length + 1):
            nodes = table.children.take(nodes * _SYMBOLS + columns[end - 1].take(rows))
            alive = np.flatnonzero(nodes)
            rows, nodes = rows.take(alive), nodes.take(alive)
            found = table.word_at.take(nodes)
            total = least[start].take(rows) + table.costs.take(found)
            better = np.flatnonzero(total < least[end].take(rows))
            least[end][rows[better]], last[end][rows[better]] = total[better], found[better]

    rows, ends, pairs = everyone, np.full(size, length), [(everyone[:0], everyone[:0])]
    sure = least[length] <= _MOST_PER_LETTER * length
    while len(rows):
        found = last[ends, rows]
        pairs.append((rows, found))
        sure[rows[found == 0]] = False
        ends = ends - table.lengths[found]
        rows, ends = rows[ends > 0], ends[ends > 0]
    rows, found = map(np.concatenate, zip(*pairs, strict=True))
    sure_length = _SURE_LENGTH - 1 if length > _LONG_ENTRY else _SURE_LENGTH
    kept = sure[rows] | (table.lengths[found] >= sure_length)
    return rows[kept], found[kept], sure


def _symbols(letters: NDArray[Any]) -> Numbers:
    """Number the letters from 1 for a to 26 for z, with 0 for any other."""
    inside = (letters >= ord("a")) & (letters <= ord("z"))
    return np.where(inside, letters - (ord("a") - 1), 0).astype(np.int8)


def marks(letters: NDArray[Any]) -> NDArray[np.int64]:
    """A short hash of each row. One phrase in 25,000 has a word's mark, and so is not split."""
    return _hashes(letters) >> 32 & 0xFFFFFFFF


def _hashes(letters: NDArray[Any]) -> NDArray[np.int64]:
    """A hash of each row, which is the same however many zeros pad the row."""
    powers = np.cumprod(np.full(letters.shape[1], 0x1E3779B97F4A7C15, np.int64))
    hashes: NDArray[np.int64] = letters.astype(np.int64) @ powers
    return hashes
