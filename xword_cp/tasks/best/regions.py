"""Regions of a fill, each small enough for CP-SAT to re-solve in a moment."""

import heapq
import random

import numpy as np

from xword_cp.engine.problem import Cube, Positions, table_rows
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.grid import OPEN, Place

REGION_ROWS = 1500
FIRST_CELLS = 16


class Regions:
    """Draws regions at random, and learns how many cells they can have."""

    def __init__(self, solver: Solver, chance: random.Random) -> None:
        self._solver, self._problem, self._chance = solver, solver.base.problem, chance
        self._cells = FIRST_CELLS
        self._cut = False
        self._open = set(self._problem.open_places)

    def around(self, fill: Positions) -> Cube:
        """A cube that holds `fill`, and its variants in a patch of cells near a weak entry."""
        problem, slots = self._problem, self._problem.slots
        scores = [problem.shelf(slot).scores[at] for slot, at in zip(slots, fill, strict=True)]
        movable = [n for n, slot in enumerate(slots) if OPEN in slot.pattern]
        weak = min(self._chance.choices(movable, k=3), key=scores.__getitem__)
        free = self._patch(self._chance.choice(sorted(self._open.intersection(slots[weak].places))))
        places = (place for slot in slots for place in slot.places)
        letters = dict(zip(places, "".join(problem.entries(fill)), strict=True))
        cube = self._solver.narrowed({place: letters[place] for place in self._open - free})
        assert cube, "the fill itself is in it"
        # Halve the longest lists of candidates, from their worse end, until the rows are few.
        self._cut = False
        while table_rows(cube) > REGION_ROWS and (most := max(map(len, cube)) // 2) > 1:
            self._cut = True
            cube = tuple(np.union1d(c[:most], [own]) for c, own in zip(cube, fill, strict=True))
        return cube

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
