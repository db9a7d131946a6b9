"""Regions of a fill, each small enough for CP-SAT to re-solve in a moment."""

import heapq
import random
from dataclasses import replace

import numpy as np

from xword_cp.engine.core import Core
from xword_cp.engine.problem import Candidates, Cube, Indices, Problem, open_places, table_rows
from xword_cp.puzzle.grid import OPEN, Place

REGION_ROWS = 1500
FIRST_CELLS = 16


class Regions:
    """Draws regions at random, and learns how many cells they can have."""

    def __init__(self, problem: Problem, core: Core, chance: random.Random) -> None:
        self._problem, self._core, self._chance = problem, core, chance
        self._cells = FIRST_CELLS
        self._cut = False
        self._open = set(open_places(problem))

    def around(self, fill: Indices) -> Cube:
        """A cube that holds `fill`, and its variants in a patch of cells near a weak entry."""
        problem, settled = self._problem, self._problem.cube_of(fill)
        scores = [
            problem.shelf(s).scores[c[0]] for s, c in zip(problem.slots, settled, strict=True)
        ]
        movable = [n for n, slot in enumerate(problem.slots) if OPEN in slot.pattern]
        weak = min(self._chance.choices(movable, k=3), key=scores.__getitem__)
        free = self._patch(
            self._chance.choice(sorted(self._open.intersection(problem.slots[weak].places)))
        )
        touched = [n for n in movable if not free.isdisjoint(problem.slots[n].places)]
        # Leaving out worse words buys more cells for the same rows.
        floor = min(scores[n] for n in self._chance.choices(touched, k=len(touched)))
        cube = list(settled)
        for number in touched:
            cube[number] = self._variants(
                number, settled[number][0], free, min(floor, scores[number])
            )
        return self._trimmed(tuple(cube), settled)

    def adapt(self, solved: bool) -> None:
        """Grow after a region that was solved whole; otherwise shrink."""
        change = -2 if not solved else -1 if self._cut else 1
        self._cells = max(1, min(self._cells + change, len(self._open)))

    def _patch(self, centre: Place) -> set[Place]:
        """Open cells near one, by a flood that favours one direction at random."""
        patch: set[Place] = set()
        stretch = self._chance.choice((0.4, 1, 1, 2.5))
        frontier = [(0.0, centre)]
        while frontier and len(patch) < self._cells:
            distance, (r, c) = heapq.heappop(frontier)
            if (r, c) in self._open and (r, c) not in patch:
                patch.add((r, c))
                for place in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                    cost = (stretch if place[0] == r else 1) * self._chance.uniform(0.7, 1.3)
                    heapq.heappush(frontier, (distance + cost, place))
        return patch

    def _variants(self, number: int, present: int, free: set[Place], floor: float) -> Candidates:
        slot, candidates = self._problem.slots[number], self._problem.whole[number]
        shelf = self._problem.shelf(slot)
        candidates = candidates[shelf.scores[candidates] >= floor]
        for position, place in enumerate(slot.places):
            if place not in free:
                letters = shelf.letters[:, position]
                candidates = candidates[letters[candidates] == letters[present]]
        return candidates

    def _trimmed(self, cube: Cube, settled: Cube) -> Cube:
        """Halve the longest lists of candidates, from their worse end, until the rows are few."""
        self._cut = False
        while True:
            cube = self._core.consistent(replace(self._problem, whole=cube)) or settled
            if table_rows(cube) <= REGION_ROWS or (most := max(map(len, cube)) // 2) < 2:
                return cube
            self._cut = True
            cube = tuple(np.union1d(c[:most], own) for c, own in zip(cube, settled, strict=True))
