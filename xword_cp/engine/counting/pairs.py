"""Two regions whose fills are listed: how many pairs of fills have no word in common.

This is inclusion and exclusion over sets of words. Each set adds the pairs in which both fills have
all its words, or subtracts them if its size is odd. That is far less work than matching the slots
of one region with those of the other in every way.
"""

import math
from itertools import combinations

import numpy as np

from xword_cp.control import Deadline
from xword_cp.engine.counting.tables import MOST_ROWS, TooLarge
from xword_cp.engine.ranks import Column, ranks

# The time for one set of words of one fill.
SET_SECONDS = 1.5e-7
# One fill with more entries has over a billion sets of words, so there is nothing to estimate.
MOST_ENTRIES = 30


def pairs_seconds(sizes: list[tuple[float, int]]) -> float:
    """Estimate the time from each region's fills and entries. It is infinite if memory is short."""
    if max(entries for _, entries in sizes) > MOST_ENTRIES:
        return math.inf
    if sum(fills * math.comb(entries, entries // 2) for fills, entries in sizes) > MOST_ROWS:
        return math.inf
    return SET_SECONDS * sum(fills * 2**entries for fills, entries in sizes)


def disjoint_pairs(first: Column, second: Column, deadline: Deadline) -> int:
    """Count the pairs of a row of `first` and a row of `second` that have no word in common.

    A row has the indices of one fill's words. Raise `TooLarge` if memory would run out.
    """
    # The plan went by an estimate of the fills, so the true numbers may be twice its limit.
    if pairs_seconds([(len(fills) / 2, fills.shape[1]) for fills in (first, second)]) == math.inf:
        raise TooLarge
    first, second = np.sort(first, axis=1), np.sort(second, axis=1)
    total = len(first) * len(second)
    for size in range(1, 1 + min(first.shape[1], second.shape[1])):
        deadline.check()
        ours, theirs = _sets_of_words(first, size), _sets_of_words(second, size)
        rank, examples = ranks(np.concatenate((ours, theirs)).T, len(ours) + len(theirs))
        our_times = np.bincount(rank[: len(ours)], minlength=len(examples))
        their_times = np.bincount(rank[len(ours) :], minlength=len(examples))
        total += (-1) ** size * int(our_times @ their_times)
    return total


def _sets_of_words(fills: Column, size: int) -> Column:
    """Make a row for each set of `size` words of each fill."""
    return fills[:, list(combinations(range(fills.shape[1]), size))].reshape(-1, size)
