"""Numbering the different rows of some columns, far quicker than `numpy.unique` along an axis."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.integer[Any]]


def ranks(columns: Iterable[Column], rows: int) -> tuple[Column, Column]:
    """Each row's rank among the different ones, and for each rank a row that has it."""
    keys, space = np.zeros(rows, np.int64), 1
    for column in columns:
        base = 1 + int(column.max(initial=0))
        if space * base >= 2**62:
            keys, space = np.unique(keys, return_inverse=True)[1], rows
        keys, space = keys * base + column, space * base
    if space > 8 * rows + 1000:
        _, examples, rank = np.unique(keys, return_index=True, return_inverse=True)
        return rank, examples
    by_key = np.full(space, -1, np.int32)
    by_key[keys] = np.arange(rows)
    present = np.flatnonzero(by_key >= 0)
    holders, by_key[present] = by_key[present], np.arange(len(present))
    return by_key[keys].astype(np.intp), holders
