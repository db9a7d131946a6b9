"""Two regions whose fills are listed: how many pairs of fills have no word in common.

Each set of words adds the pairs in which both fills have it, or subtracts them if its size is odd.
That is far less work than to match the slots of one region with those of the other in every way.
"""

import math
from itertools import combinations

import numpy as np

from xword_cp.control import Deadline
from xword_cp.engine.counting.tables import MOST_ROWS, TooLarge
from xword_cp.engine.ranks import Column, ranks

SET_SECONDS = 1.5e-7


def pairs_seconds(sizes: list[tuple[float, int]]) -> float:
    """An estimate, from each region's fills and its entries."""
    if max(entries for _, entries in sizes) > 30:
        return math.inf
    if sum(fills * math.comb(entries, entries // 2) for fills, entries in sizes) > MOST_ROWS:
        return math.inf
    return SET_SECONDS * sum(fills * (1 << entries) for fills, entries in sizes)


def disjoint_pairs(first: Column, second: Column, deadline: Deadline) -> int:
    """Each has a row for each fill, with the indices of its words. Raises `TooLarge`."""
    if pairs_seconds([(len(x) / 2, x.shape[1]) for x in (first, second)]) == math.inf:
        raise TooLarge
    total, both = len(first) * len(second), [np.sort(first, axis=1), np.sort(second, axis=1)]
    for size in range(1, 1 + min(first.shape[1], second.shape[1])):
        deadline.check()
        ours, theirs = (
            fills[:, list(combinations(range(fills.shape[1]), size))].reshape(-1, size)
            for fills in both
        )
        rank, examples = ranks(np.concatenate((ours, theirs)).T, len(ours) + len(theirs))
        times = [np.bincount(x, None, len(examples)) for x in np.split(rank, [len(ours)])]
        total += (-1) ** size * int(times[0] @ times[1])
    return total
