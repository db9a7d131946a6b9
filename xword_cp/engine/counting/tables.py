"""A *table* says in how many ways some cells can have each row of letters. All sums are exact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline
from xword_cp.engine.ranks import Column, ranks

# With its scratch space, a table of this many rows takes some 500 MB.
MOST_ROWS = 8_000_000
# A product is worked out for this many pairs of rows at a time.
CHUNK_PAIRS = 500_000
# A dense matrix product does this many multiplications in the time that a pair of rows takes.
DENSE_PACE = 400

Counts = NDArray[Any]
"""Floats, which are quick, while they hold the numbers exactly; then Python's integers."""


class TooLarge(Exception):
    """A table would not fit in memory."""


@dataclass(frozen=True, eq=False)
class Table:
    """A row may occur twice. Its counts then add up."""

    columns: tuple[Column, ...]
    counts: Counts

    def __len__(self) -> int:
        return len(self.counts)

    def where_equal(self, pairs: Sequence[tuple[int, int]]) -> "Table":
        if not pairs:
            return self
        rows = np.all([self.columns[i] == self.columns[j] for i, j in pairs], axis=0)
        return Table(tuple(column[rows] for column in self.columns), self.counts[rows])

    def summed(self, kept: Sequence[int]) -> "Table":
        """Over all columns but `kept`."""
        columns = [self.columns[i] for i in kept]
        rank, examples = ranks(columns, len(self))
        counts = _sums(rank, self.counts, len(examples))
        if not _is_exact(counts):
            counts = _sums(rank, _whole(self.counts), len(examples))
        return Table(tuple(column[examples] for column in columns), counts)


def product(
    first: Table,
    second: Table,
    shared: Sequence[tuple[int, int]],
    kept: tuple[Sequence[int], Sequence[int]],
    deadline: Deadline,
) -> Table:
    """Over the rows that agree in the `shared` columns, summed over all but those `kept` of each.

    That is a product of two matrices, which may be sparse.
    """
    both = [np.concatenate((first.columns[i], second.columns[j])) for i, j in shared]
    inner, examples = ranks(both, len(first) + len(second))
    one = _Matrix(first, kept[0], inner[: len(first)], len(examples))
    other = _Matrix(second, kept[1], inner[len(first) :], len(examples))
    pairs = int(one.sizes @ other.sizes)
    height, depth, width = one.height, len(examples), other.height
    fits = max(height * depth, depth * width, height * width) <= 2 * MOST_ROWS
    floats = object not in (first.counts.dtype, second.counts.dtype)
    if floats and fits and height * width * (depth + DENSE_PACE / 10) <= DENSE_PACE * pairs:
        dense = one.dense() @ other.dense().T
        if _is_exact(dense):
            rows, columns = np.nonzero(dense)
            return Table((*one.letters(rows), *other.letters(columns)), dense[rows, columns])

    pieces, size = [], 0
    for i, j in _pairs(one, other):
        deadline.check()
        counts = first.counts[i] * second.counts[j] if floats else None
        if counts is None or not _is_exact(counts):
            counts = _whole(first.counts[i]) * _whole(second.counts[j])
        pieces.append(Table((one.outer[i], other.outer[j]), counts).summed((0, 1)))
        if (size := size + len(pieces[-1])) > MOST_ROWS:
            raise TooLarge
    ours, theirs = (np.concatenate([x.columns[side] for x in pieces]) for side in (0, 1))
    whole = any(piece.counts.dtype == object for piece in pieces)
    counts = np.concatenate([_whole(x.counts) if whole else x.counts for x in pieces])
    result = Table((*one.letters(ours), *other.letters(theirs)), counts)
    merges = len(pieces) > 1 and height * width < size
    return result.summed(range(len(result.columns))) if merges else result


class _Matrix:
    """A table whose row is at `outer` by its kept letters, and at `inner` by its shared ones."""

    def __init__(self, table: Table, kept: Sequence[int], inner: Column, depth: int) -> None:
        columns = [table.columns[i] for i in kept]
        self.outer, examples = ranks(columns, len(table))
        self.inner, self.height, self.sizes = inner, len(examples), np.bincount(inner, None, depth)
        self._counts, self._letters = table.counts, [column[examples] for column in columns]

    def dense(self) -> NDArray[Any]:
        depth = len(self.sizes)
        cells = np.bincount(self.outer * depth + self.inner, self._counts, self.height * depth)
        return cells.reshape(self.height, depth)

    def letters(self, outer: Column) -> list[Column]:
        return [column[outer] for column in self._letters]


def _pairs(one: _Matrix, other: _Matrix) -> Iterator[tuple[Column, Column]]:
    """The rows that meet, in chunks. Those with the same kept letters stay together."""
    by_inner, starts = np.argsort(other.inner), np.cumsum(other.sizes) - other.sizes
    rows = np.flatnonzero(other.sizes[one.inner])
    if (total := int(one.sizes @ other.sizes)) > CHUNK_PAIRS:
        rows = rows[np.argsort(one.outer[rows])]
    met = other.sizes[one.inner[rows]]
    cuts = np.searchsorted(np.cumsum(met), range(CHUNK_PAIRS, total, CHUNK_PAIRS)).tolist()
    for start, end in pairwise([0, *cuts, len(rows)]):
        some, times = rows[start:end], met[start:end]
        offsets = np.repeat(starts[one.inner[some]] - np.cumsum(times) + times, times)
        yield np.repeat(some, times), by_inner[offsets + np.arange(len(offsets))]


def _sums(rank: Column, counts: Counts, size: int) -> Counts:
    if counts.dtype != object:
        return np.bincount(rank, counts, size).astype(np.float64, copy=False)
    sums = np.zeros(size, object)
    np.add.at(sums, rank, counts)
    return sums


def _is_exact(counts: Counts) -> bool:
    """No count is negative, so nothing on the way to these was larger than they are."""
    return bool(counts.dtype == object or counts.max(initial=0) < 2**53)


def _whole(counts: Counts) -> Counts:
    return counts if counts.dtype == object else counts.astype(np.int64).astype(object)
