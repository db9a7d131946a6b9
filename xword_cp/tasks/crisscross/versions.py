"""Choosing layouts that really differ, as the *versions* of a class set must.

A pupil can copy from a neighbour whose words cross at the same letters, even if the grid is turned
over or a corner is elsewhere. So two layouts are *alike* by the share of such crossings.
"""

import functools
from collections.abc import Sequence

from xword_cp.puzzle.cells import Place, Rows
from xword_cp.puzzle.grid import Grid
from xword_cp.tasks.crisscross.completing import Layout

# Two layouts with a larger share of their crossings in common are too alike.
MOST_ALIKE = 0.5

Crossing = frozenset[tuple[str, int]]  # Two words, each with the position of the shared letter.


def chosen(layouts: Sequence[Layout], count: int) -> list[Layout]:
    """Some of the `layouts`, which come best first, in that order.

    All versions should have as many words as can be. Only then should they differ, and only then
    have many crossings.
    """
    if len(layouts) <= count or count == 1:
        return list(layouts[:count])
    picked: list[Layout] = []
    likeness = dict.fromkeys(layouts, 0.0)  # To the nearest of those that are picked.
    while len(picked) < count:
        best = max(likeness, key=lambda x: (x.words, -max(likeness[x], MOST_ALIKE), x))
        picked.append(best)
        del likeness[best]
        for layout in likeness:
            likeness[layout] = max(likeness[layout], shared(layout.rows, best.rows))
    return sorted(picked, reverse=True)


def shared(one: Rows, other: Rows) -> float:
    """The share of their crossings that two layouts have in common."""
    first, second = _crossings(one), _crossings(other)
    fewest = min(len(first), len(second))
    return len(first & second) / fewest if fewest else 1.0


@functools.lru_cache(maxsize=1024)
def _crossings(rows: Rows) -> frozenset[Crossing]:
    by_place: dict[Place, list[tuple[str, int]]] = {}
    for slot in Grid(rows).slots:
        for position, place in enumerate(slot.places):
            by_place.setdefault(place, []).append((slot.pattern, position))
    return frozenset(frozenset(words) for words in by_place.values() if len(words) > 1)
