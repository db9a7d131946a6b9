"""Numbering the different rows of some columns, far quicker than `numpy.unique` along an axis."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.integer[Any]]


def ranks(columns: Iterable[Column], rows: int) -> tuple[Column, Column]:
    """Give each row's rank among the different rows, and for each rank one row that has it."""
    # Each row becomes one number, its code, with a digit for each column.
    codes = np.zeros(rows, np.int64)
    possible_codes = 1
    for column in columns:
        base = 1 + int(column.max(initial=0))
        if possible_codes * base >= 2**62:  # Another digit would overflow, so number them anew.
            codes = np.unique(codes, return_inverse=True)[1]
            possible_codes = rows
        codes = codes * base + column
        possible_codes *= base
    if possible_codes > 8 * rows + 1000:
        _, examples, rank = np.unique(codes, return_index=True, return_inverse=True)
        return rank, examples
    # With so few possible codes, an array that has a place for each is quicker than sorting.
    by_code = np.full(possible_codes, -1, np.int32)
    by_code[codes] = np.arange(rows)
    present = np.flatnonzero(by_code >= 0)
    example_rows = by_code[present]
    by_code[present] = np.arange(len(present))
    return by_code[codes].astype(np.intp), example_rows
