"""The order in which a dive follows a *hint*, the letters of an earlier fill.

A *gap* is a cell where the hint cannot be followed: it has no letter there, or its letters spell
none of the candidates of a slot through the cell. The dive decides the cells that are farthest from
any gap first. Backtracking undoes the latest decisions first, so it frees an ever wider area around
the gaps, and the rest of the grid stays as it was. A dive that began at a gap would change the
letters next to it without looking ahead, and the changes would spread through the whole grid.
"""

import math
from collections import defaultdict, deque
from collections.abc import Mapping
from itertools import pairwise

from xword_cp.engine.problem import Problem
from xword_cp.puzzle.cells import OPEN, Place


def farthest_first(problem: Problem, hint: Mapping[Place, str]) -> list[Place]:
    """List the open cells that are not gaps, in the order in which to decide them."""
    distances = _distances(problem, _gaps(problem, hint))
    places = [place for place in problem.open_places if distances.get(place) != 0]
    return sorted(places, key=lambda place: -distances.get(place, math.inf))


def _gaps(problem: Problem, hint: Mapping[Place, str]) -> list[Place]:
    gaps = [place for place in problem.open_places if place not in hint]
    for slot, candidates in zip(problem.slots, problem.whole, strict=True):
        cells = zip(slot.places, slot.pattern, strict=True)
        entry = "".join(hint.get(place, symbol) for place, symbol in cells)
        if slot.wild or OPEN in entry:
            continue
        if entry not in problem.overlay or problem.overlay.position(entry) not in candidates:
            gaps += slot.places
    return gaps


def _distances(problem: Problem, gaps: list[Place]) -> dict[Place, int]:
    """Count the steps along slots from each cell to its nearest gap, if it is linked to one."""
    neighbours: dict[Place, list[Place]] = defaultdict(list)
    for slot in problem.slots:
        for one, other in pairwise(slot.places):
            neighbours[one].append(other)
            neighbours[other].append(one)
    distances = dict.fromkeys(gaps, 0)
    waiting = deque(distances)
    while waiting:
        place = waiting.popleft()
        for neighbour in neighbours[place]:
            if neighbour not in distances:
                distances[neighbour] = distances[place] + 1
                waiting.append(neighbour)
    return distances
