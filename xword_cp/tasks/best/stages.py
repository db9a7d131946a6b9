"""The stages of a search for the best fills: a first fill, perhaps a floor, and then improvement.

Usually one pool collects all K fills. Fills that must differ from each other are found in *rounds*
instead. A round takes the best fill, then the best that differs enough from it, and so on, each
with a pool of its own. Rounds are repeated with more time until every fill of one is proven.
"""

import math
from enum import Enum, auto
from functools import cached_property

from xword_cp.engine.problem import Positions, Problem
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.fill import Fill
from xword_cp.tasks.best.floors import Floors
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.job import Job
from xword_cp.tasks.repair import repairable_grid
from xword_cp.tasks.runner import AnytimeSearch
from xword_cp.tasks.variety import Variety, asks_for_variety
from xword_cp.tasks.verify import hinted_fill, verified

# CP-SAT lists this many fills of a small problem. If that is all, the kernel need not be loaded.
FEW_FILLS = 200
# The search for the highest floor gets this share of the time.
FLOOR_SHARE = 0.6
# Without a time limit, a stage that may never end gets this long before the next has a turn.
STAGE_SECONDS = 30
# Up to this many fills are verified when they are saved. More would hold a save up for too long, so
# they are verified as they enter the pool, which keeps the search to the pace of CP-SAT.
MOST_VERIFIED_LATE = 10


class _Outcome(Enum):
    """How the search for the fills of one pool has ended."""

    NO_FILL = auto()
    UNPROVEN = auto()
    PROVEN = auto()


class Stages(AnytimeSearch):
    """The search for the `limit` best fills. Its work ends by itself only with a proof."""

    def __init__(
        self, job: Job, limit: int | None, min_difference: int | None, best_floor: bool
    ) -> None:
        self._job = job
        self._limit = limit
        self._min_difference = min_difference
        self._wants_floor = best_floor
        self._has_rounds = limit != 1 and asks_for_variety(job.rules, min_difference)
        self._verifies_early = not self._has_rounds and (limit or math.inf) > MOST_VERIFIED_LATE
        self._pool = Pool(limit)
        self._this_round: list[Positions] = []  # The fills that come before the pool's.
        self._last_round: list[Positions] = []
        self._shown: dict[Positions, Fill] = {}  # What `best_fills` returned last.
        self.floors: Floors | None = None
        self.is_exact = True  # Whether points rank fills just as scores do, so that a proof holds.

    @property
    def version(self) -> object:
        return self._pool, self._pool.changes, self.bound, len(self._last_round)

    def best_fills(self) -> list[Fill]:
        self._shown = {fill: self._shown.get(fill) or self._as_fill(fill) for fill in self._best()}
        return sorted(self._shown.values(), key=self._job.worth, reverse=True)

    def start_from_hint(self) -> None:
        """Rank the fill that the hint spells, if there is one, so that no result is worse."""
        if fill := hinted_fill(self._job):
            self._new_pool(self._job.solver, [fill])

    def work(self) -> None:
        job = self._job
        if job.repairs:
            job.turn_to(repairable_grid(job))
        fills = self._pool.fills() or self._first_fills(job.solver)
        if not fills:
            return
        self._new_pool(job.solver, fills)
        problem, start = job.problem, fills[0]
        if self._wants_floor:
            problem, start = self._raise_floor(start)
        if problem is job.problem and not job.hint:
            solver = job.solver
        else:
            solver = job.solver_of(problem, hinted=False)
        self.is_exact = solver.base.scoring.is_exact
        if self._has_rounds:
            self._run_rounds(solver, start)
        else:
            self._fill_pool(solver, start, math.inf)

    def _raise_floor(self, start: Positions) -> tuple[Problem, Positions]:
        """Return the problem at the highest floor that fills in time, and a fill of it."""

        def show(fill: Positions) -> None:
            self._new_pool(self._job.solver, [fill])

        self.floors = Floors(self._job, start)
        show(start)
        self.floors.climb(self._seconds(FLOOR_SHARE), show)
        return self.floors.problem, self.floors.fill

    def _run_rounds(self, solver: Solver, start: Positions) -> None:
        # The first round takes no time to improve its fills. It gives K fills to fall back on.
        time_factor = 0
        while not self._run_round(solver, start, time_factor):
            start = self._best()[0]
            time_factor = max(1, 2 * time_factor)
        self._last_round = []

    def _run_round(self, solver: Solver, first_start: Positions, time_factor: int) -> bool:
        """Give each fill `time_factor` times an even share of the time. Say if all are proven."""
        problem = solver.base.problem
        self._last_round = self._best()
        self._this_round = []
        start: Positions | None = first_start
        is_proven = True
        for fills_left in range(self._limit or 0, 0, -1):
            outcome = self._fill_pool(solver, start, time_factor * self._seconds(1 / fills_left))
            if outcome == _Outcome.NO_FILL:
                break
            if outcome == _Outcome.UNPROVEN:
                is_proven = False
            chosen = self._this_round = [*self._this_round, *self._pool.fills()]
            unlike = self._variety.unlike(problem, chosen)
            if not unlike:
                break
            solver = self._job.solver_of(unlike, len(chosen), hinted=False)
            still_fit = (fill for fill in self._last_round if self._variety.holds(fill, chosen))
            start = next(still_fit, None)
        return is_proven

    def _fill_pool(self, solver: Solver, start: Positions | None, seconds: float) -> _Outcome:
        """Collect the best fills of a solver's problem in a new pool, for up to some seconds."""
        is_small = _is_small(solver)
        fills = [start] if start and not is_small else self._first_fills(solver)
        if not fills:
            return _Outcome.NO_FILL
        self._new_pool(solver, [start, *fills] if start else fills)
        leader = self._pool.fills()[0]
        if is_small and len(fills) < FEW_FILLS:  # These are all the fills there are.
            self._note_bound(solver, solver.base.scoring.points_of(leader))
            return _Outcome.PROVEN

        from xword_cp.tasks.best.improve import Improver  # This loads the kernel.

        improver = Improver(self._job, solver.base, self._pool, leader)
        self._note_bound(solver, improver.ceiling)
        improver.run(seconds)
        return _Outcome.PROVEN if improver.proven else _Outcome.UNPROVEN

    def _note_bound(self, solver: Solver, most_points: int) -> None:
        """Only the first problem of a round has all the fills, and so gives a bound for them.

        With wanted words the points are no total score.
        """
        if not (self._this_round or self._job.wanted):
            self.bound = solver.base.scoring.total(most_points)

    def _seconds(self, share: float) -> float:
        """A share of the time that is left."""
        left = self._job.deadline.left
        return share * left if left < math.inf else STAGE_SECONDS

    def _first_fills(self, solver: Solver) -> list[Positions]:
        limit = FEW_FILLS if _is_small(solver) else 1
        return solver.some_fills(limit, executor=self._job.executor)

    def _new_pool(self, solver: Solver, fills: list[Positions]) -> None:
        """Replace the pool. The new one is filled first, since another thread may be reading."""
        limit = 1 if self._has_rounds else self._limit
        pool = Pool(limit, on_entry=self._verify if self._verifies_early else None)
        for fill in fills:
            pool.offer(Scored(solver.base.scoring.points_of(fill), fill))
        self._pool = pool

    def _best(self) -> list[Positions]:
        if not self._has_rounds:
            return self._pool.fills()
        varied: list[Positions] = []
        for fill in (*self._this_round, *self._pool.fills(), *self._last_round):
            if self._variety.holds(fill, varied):
                varied.append(fill)
        # A round that is not over may not have made up for the fills that it has displaced.
        return max(varied[: self._limit], self._last_round, key=len)

    def _as_fill(self, fill: Positions) -> Fill:
        return self._job.fill(fill if self._verifies_early else self._verify(fill))

    def _verify(self, fill: Positions) -> Positions:
        return verified(self._job, self._job.solver.base, fill)

    @cached_property
    def _variety(self) -> Variety:
        return Variety(self._job.problem, self._min_difference)


def _is_small(solver: Solver) -> bool:
    return solver.base.tuning.is_small(solver.base.problem.whole)
