"""A live search under a bound: it meets only fills that have a target's points."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xword_cp.control import Deadline, Statistics
from xword_cp.engine.kernel.state import LANES, NONE, Outcome, Strategy
from xword_cp.engine.parallel.units import enumerate_cube
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Query
from xword_cp.engine.search import Search

# Every fill has this many points.
ANY = 0

Cells = NDArray[np.bool_]
"""Some of a problem's `open_places`."""


class Optimiser:
    """Since it last turned to some fills it has taken `steps`, and perhaps `ended`."""

    def __init__(
        self, query: Query, strategy: Strategy, variant: int, deadline: Deadline, count: Statistics
    ) -> None:
        self._query, self._deadline, self._statistics = query, deadline, count
        self._search = Search(query, strategy, variant, deadline, bounded=True)
        state = self._search.state
        self.weights = state.weights
        arcs = state.cells["arc"], np.maximum(state.cells["arc"], state.cells["other_arc"])
        self.slots = np.asarray(state.arcs["slot"])[np.array(arcs)]  # Across and down, by cell.
        self._columns = np.asarray(state.arcs["column"])[arcs[0]]
        self.ended, self.covered, self.steps = False, 0.0, 0.0

    def aim_at(self, target: int) -> None:
        self._search.run["target"] = target

    def turn_to_all(self) -> None:
        self._start(Path())

    def turn_to(self, fill: Positions, free: Cells, least: ArrayLike = ANY) -> None:
        """Those with the letters of `fill` but in the `free` cells, and `least` points by slot."""
        self._start(None)
        state, slots = self._search.state, np.asarray(self._search.state.slots)
        (
            slots["assumed"],
            slots["least_points"],
            slots["crossing_dead_ends"],
            slots["claim_dead_ends"],
        ) = fill, least, 0, 0
        letters = state.letters[self._columns + LANES * slots["assumed"][self.slots[0]]]
        state.cells["assumed"] = np.where(free, -1, np.left_shift(1, letters.astype(np.int64)))
        slots["assumed"][self.slots[:, free]] = NONE

    def fills(self, steps: float) -> Iterator[Positions]:
        """Search on for some more steps. The target may be raised at any fill."""
        until, search = self.steps + steps, self._search
        while not self.ended and self.steps < until:
            tally = search.step(most=until - self.steps)
            self._statistics.nodes += tally.nodes
            self.steps += tally.steps
            self.covered += tally.covered
            self.ended = tally.outcome == Outcome.DONE
            if tally.outcome == Outcome.CUBE and self._query.problem.is_exact:
                yield search.fill()
            elif tally.outcome == Outcome.CUBE:
                found: list[Positions] = []
                enumerate_cube(self._query, search.cube(), found.append, self._deadline)
                points_of = self._query.scoring.points_of
                yield from (fill for fill in found if points_of(fill) >= search.run["target"])

    def ceiling(self, reached: int) -> int:
        """The most points that propagation alone leaves possible, found by bisection."""
        self.aim_at(reached)
        self._search.narrowed(self._query)
        low, high = reached, int(self._search.run["upper_bound"])
        while high - low > (high - reached) // 64:
            self.aim_at(middle := (low + high + 1) // 2)
            low, high = (middle, high) if self._search.narrowed(self._query) else (low, middle - 1)
        return high

    def _start(self, path: Path | None) -> None:
        self._search.start(self._query, path)
        self.ended, self.covered, self.steps = False, 0.0, 0.0
