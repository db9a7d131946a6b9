"""A live search under a bound, which meets only the fills that have a target's points."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xword_cp.control import Deadline, Statistics
from xword_cp.engine.kernel.modes import Strategy
from xword_cp.engine.kernel.state import Outcome
from xword_cp.engine.parallel.units import enumerate_cube
from xword_cp.engine.paths import Path
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Query
from xword_cp.engine.search import Search

# A target that every fill reaches.
ANY = 0
# The bisection for a ceiling ends within one part in this many of the ceiling's lead over the best
# fill. The last rounds would each cost a propagation, and change nothing that a user would see.
CEILING_PRECISION = 64

Cells = NDArray[np.bool_]
"""Some of a problem's `open_places`, with a flag for each."""


class Optimiser:
    """A search that is turned to some fills, and then yields those of them that are on target.

    Since it was last turned, it has taken `steps` and `covered` a share of those fills. It has
    `ended` if none is left. `slots` has two rows, with the two slots of each open cell.
    """

    def __init__(
        self,
        query: Query,
        strategy: Strategy,
        variant: int,
        deadline: Deadline,
        statistics: Statistics,
    ) -> None:
        self._query = query
        self._deadline = deadline
        self._statistics = statistics
        self._search = Search(query, strategy, variant, deadline, has_target=True)
        self.slots = self._search.slots_by_cell()
        self.ended = False
        self.covered = 0.0
        self.steps = 0.0

    def aim_at(self, target: int) -> None:
        self._search.target = target

    def weigh(self, weights: ArrayLike) -> None:
        """Give a search with beliefs a weight for each word, by its index."""
        self._search.weigh(weights)

    def turn_to_all(self) -> None:
        """Search all fills, without restarts, so that the end is a proof."""
        self._search.start(self._query, Path())
        self._reset_progress()

    def turn_to(self, fill: Positions, free: Cells, least: ArrayLike = ANY) -> None:
        """Search the fills that differ from `fill` only in the `free` cells.

        `least` gives the fewest points that each slot's word may have.
        """
        self._search.start_near(self._query, fill, free, least)
        self._reset_progress()

    def fills(self, steps: float) -> Iterator[Positions]:
        """Search on for some more steps. The target may be raised at any fill."""
        until = self.steps + steps
        while not self.ended and self.steps < until:
            tally = self._search.step(most=until - self.steps)
            self._statistics.nodes += tally.nodes
            self.steps += tally.steps
            self.covered += tally.covered
            self.ended = tally.outcome == Outcome.DONE
            if tally.outcome == Outcome.CUBE:
                yield from self._fills_of_cube()

    def ceiling(self, reached: int) -> int:
        """Find by bisection the most points that propagation alone leaves possible.

        Some fill must have `reached` points.
        """
        self.aim_at(reached)
        self._search.narrowed(self._query)
        low, high = reached, self._search.upper_bound
        while high - low > (high - reached) // CEILING_PRECISION:
            middle = (low + high + 1) // 2
            self.aim_at(middle)
            if self._search.narrowed(self._query):
                low = middle
            else:
                high = middle - 1
        return high

    def _fills_of_cube(self) -> Iterator[Positions]:
        if self._query.problem.is_exact:
            yield self._search.fill()
            return
        # The kernel could not tell some letters apart, so CP-SAT has to find the true fills.
        found: list[Positions] = []
        enumerate_cube(self._query, self._search.cube(), found.append, self._deadline)
        for fill in found:
            if self._query.scoring.points_of(fill) >= self._search.target:
                yield fill

    def _reset_progress(self) -> None:
        self.ended = False
        self.covered = 0.0
        self.steps = 0.0
