"""The sizes that steer the solver. They change its speed, never the set of fills."""

import math
from dataclasses import dataclass

from xword_cp.engine.problem import Cube, table_rows


@dataclass(frozen=True)
class Tuning:
    # CP-SAT's time per fill grows with the table rows, and its time per cube hardly does.
    cube_rows: int = 200
    # It also keeps a clause for every fill of a cube.
    cube_fills: int = 5000
    # Up to here CP-SAT is done with the whole problem at once, and the kernel need not be compiled.
    direct_rows: int = 1000
    direct_fills: int = 1000
    # Up to here a domain is a list of words, and above it a bitset.
    list_words: int = 300
    # Beliefs go by this many of a slot's words, and by a sample of the others.
    sample: int = 2000
    # Dead ends before the first restart.
    restart_dead_ends: int = 500
    # The kernel's work between two looks at the deadline: about 10 ms.
    step_work: int = 10_000_000
    # The steps of a unit of work for a thread.
    unit_steps: int = 4
    # A count searches the whole grid, even a sparse one, if that should take no more seconds.
    search_seconds: float = 0
    # Give CP-SAT the whole problem, however large.
    whole_model: bool = False

    def is_small(self, cube: Cube) -> bool:
        """Whether CP-SAT is quick on a cube as it stands, so that the kernel need not load."""
        return table_rows(cube) <= self.direct_rows

    def needs_no_split(self, cube: Cube, limit: int | None) -> bool:
        if not self.is_small(cube):
            return self.whole_model
        fills = min(math.prod(map(len, cube)), limit or math.inf)
        return self.whole_model or fills <= self.direct_fills
