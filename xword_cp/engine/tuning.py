"""The sizes that steer the solver. They change its speed, never the set of fills."""

import math
from dataclasses import dataclass

from xword_cp.engine.problem import Cube, table_rows


@dataclass(frozen=True)
class Tuning:
    # The most table rows of a cube. CP-SAT's time per fill grows with the rows, while its time per
    # cube hardly does, so small cubes are quicker.
    cube_rows: int = 200
    # The most fills of a cube, since CP-SAT keeps a clause for every fill that it has found.
    cube_fills: int = 5000
    # A problem with at most this many table rows is small: CP-SAT can take it whole, which spares
    # loading the kernel and perhaps compiling it.
    direct_rows: int = 1000
    # Even a small problem goes to the kernel if more fills than this are possible and wanted.
    direct_fills: int = 1000
    # A domain of at most this many words is a list, since a bitset that sparse is slower to filter.
    list_words: int = 300
    # Beliefs go by this many of a slot's best words, and by a sample of the others.
    sample: int = 2000
    # A dive first restarts after this many dead ends without getting deeper.
    restart_dead_ends: int = 500
    # The kernel's work in one *step*, about 10 ms. The deadline is looked at between steps.
    step_work: int = 10_000_000
    # The steps of a thread's unit of work: enough to dwarf the cost of handing it out.
    unit_steps: int = 4
    # A count searches the whole grid, even a sparse one, if that should take no more seconds.
    search_seconds: float = 0
    # Whether CP-SAT gets the whole problem, however large.
    whole_model: bool = False

    def is_small(self, cube: Cube) -> bool:
        """Whether CP-SAT is quick on a cube as it stands, so that the kernel need not load."""
        return table_rows(cube) <= self.direct_rows

    def needs_no_split(self, cube: Cube, limit: int | None) -> bool:
        """Whether CP-SAT should look for up to `limit` fills of a cube without the kernel."""
        if self.whole_model:
            return True
        if not self.is_small(cube):
            return False
        return min(math.prod(map(len, cube)), limit or math.inf) <= self.direct_fills
