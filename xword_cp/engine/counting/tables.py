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
# A product is worked out for this many pairs of rows at a time, which bounds its scratch space.
CHUNK_PAIRS = 500_000
# A dense matrix product does this many multiplications in the time that a pair of rows takes.
DENSE_PACE = 400

Counts = NDArray[Any]
"""Counts are floats, which are quick, as long as those are exact, and then Python's integers."""


class TooLarge(Exception):
    """A table would not fit in memory."""


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of letters, stored as columns, each with a count. The counts of equal rows add up."""

    columns: tuple[Column, ...]
    counts: Counts

    def __len__(self) -> int:
        return len(self.counts)

    def where_equal(self, pairs: Sequence[tuple[int, int]]) -> "Table":
        """Keep the rows in which each of some pairs of columns has the same letter."""
        if not pairs:
            return self
        rows = np.all([self.columns[i] == self.columns[j] for i, j in pairs], axis=0)
        return Table(tuple(column[rows] for column in self.columns), self.counts[rows])

    def summed(self, kept: Sequence[int]) -> "Table":
        """Drop all columns but those `kept`, and merge the rows that are then equal."""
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
    """Multiply the rows of two tables that agree in the `shared` pairs of columns.

    The result has the columns that are `kept` of each table, and is summed over all others. That is
    a product of two matrices, which is done densely or sparsely, whichever should be quicker.
    """
    both = [np.concatenate((first.columns[i], second.columns[j])) for i, j in shared]
    inner, examples = ranks(both, len(first) + len(second))
    one = _Matrix(first, kept[0], inner[: len(first)], len(examples))
    other = _Matrix(second, kept[1], inner[len(first) :], len(examples))
    are_floats = object not in (first.counts.dtype, second.counts.dtype)
    if are_floats and _dense_is_quicker(one, other):
        dense = one.dense() @ other.dense().T
        if _is_exact(dense):
            rows, columns = np.nonzero(dense)
            return Table((*one.letters(rows), *other.letters(columns)), dense[rows, columns])

    pieces = []
    size = 0
    for i, j in _pairs(one, other):
        deadline.check()
        counts = first.counts[i] * second.counts[j] if are_floats else None
        if counts is None or not _is_exact(counts):
            counts = _whole(first.counts[i]) * _whole(second.counts[j])
        pieces.append(Table((one.outer[i], other.outer[j]), counts).summed((0, 1)))
        size += len(pieces[-1])
        if size > MOST_ROWS:
            raise TooLarge
    ours = np.concatenate([piece.columns[0] for piece in pieces])
    theirs = np.concatenate([piece.columns[1] for piece in pieces])
    if any(piece.counts.dtype == object for piece in pieces):
        counts = np.concatenate([_whole(piece.counts) for piece in pieces])
    else:
        counts = np.concatenate([piece.counts for piece in pieces])
    result = Table((*one.letters(ours), *other.letters(theirs)), counts)
    if len(pieces) > 1 and one.height * other.height < size:  # Some rows must occur twice.
        return result.summed(range(len(result.columns)))
    return result


class _Matrix:
    """A table seen as a sparse matrix.

    `outer` numbers each of the table's rows by its kept letters, from 0 up to `height`. `inner`
    numbers it by its shared letters, and `sizes` counts the rows with each of those numbers.
    """

    def __init__(self, table: Table, kept: Sequence[int], inner: Column, depth: int) -> None:
        columns = [table.columns[i] for i in kept]
        self.outer, examples = ranks(columns, len(table))
        self.height = len(examples)
        self.inner = inner
        self.sizes = np.bincount(inner, minlength=depth)
        self._counts = table.counts
        self._letters = [column[examples] for column in columns]

    def dense(self) -> NDArray[Any]:
        depth = len(self.sizes)
        cells = np.bincount(self.outer * depth + self.inner, self._counts, self.height * depth)
        return cells.reshape(self.height, depth)

    def letters(self, outer: Column) -> list[Column]:
        return [column[outer] for column in self._letters]


def _dense_is_quicker(one: _Matrix, other: _Matrix) -> bool:
    height, depth, width = one.height, len(one.sizes), other.height
    if max(height * depth, depth * width, height * width) > 2 * MOST_ROWS:
        return False
    # Reading a cell of the result costs about a tenth of what a pair of rows does.
    return height * width * (depth + DENSE_PACE / 10) <= DENSE_PACE * int(one.sizes @ other.sizes)


def _pairs(one: _Matrix, other: _Matrix) -> Iterator[tuple[Column, Column]]:
    """Yield in chunks the pairs of rows that have the same shared letters.

    Rows with the same kept letters stay together, so that summing a chunk shrinks it.
    """
    by_inner = np.argsort(other.inner)
    starts = np.cumsum(other.sizes) - other.sizes
    rows = np.flatnonzero(other.sizes[one.inner])
    total = int(one.sizes @ other.sizes)
    if total > CHUNK_PAIRS:
        rows = rows[np.argsort(one.outer[rows])]
    partners = other.sizes[one.inner[rows]]
    cuts = np.searchsorted(np.cumsum(partners), range(CHUNK_PAIRS, total, CHUNK_PAIRS)).tolist()
    for start, end in pairwise([0, *cuts, len(rows)]):
        chunk, times = rows[start:end], partners[start:end]
        offsets = np.repeat(starts[one.inner[chunk]] - np.cumsum(times) + times, times)
        yield np.repeat(chunk, times), by_inner[offsets + np.arange(len(offsets))]


def _sums(rank: Column, counts: Counts, size: int) -> Counts:
    if counts.dtype != object:
        return np.bincount(rank, counts, size).astype(np.float64, copy=False)
    sums = np.zeros(size, object)
    np.add.at(sums, rank, counts)
    return sums


def _is_exact(counts: Counts) -> bool:
    """Whether no count was rounded. None is negative, so no sum on the way was any larger."""
    return bool(counts.dtype == object or counts.max(initial=0) < 2**53)


def _whole(counts: Counts) -> Counts:
    """Turn counts into Python's integers, which have no limit."""
    return counts if counts.dtype == object else counts.astype(np.int64).astype(object)
