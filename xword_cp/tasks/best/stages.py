"""The stages of a search for the best: a first fill, perhaps a floor, then one pool or several."""

import math
from functools import cached_property

from xword_cp.engine.problem import Positions
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.fill import Fill
from xword_cp.tasks.best.floors import Floors
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import AnytimeSearch
from xword_cp.tasks.variety import Variety, asks_for_variety
from xword_cp.tasks.verify import hinted_fill, verified

# A small problem with fewer fills than this is CP-SAT's alone: it lists them all.
FEW_FILLS = 200
# The search for the highest floor gets this share of the time.
FLOOR_SHARE = 0.6
# Without a time limit, a stage that may never end gets this long before the next has a turn.
STAGE_SECONDS = 30
# A larger pool's fills go through the model as they come, which holds the search to that pace.
SMALL_POOL = 10


def total_score(fill: Fill) -> float:
    return math.fsum(fill.scores.values())


class Stages(AnytimeSearch):
    """It runs in the background, and ends only with a proof. `ranking` holds at any time."""

    def __init__(
        self, job: Job, limit: int | None, min_difference: int | None, best_floor: bool
    ) -> None:
        self._job, self._limit, self._best_floor = job, limit, best_floor
        self._min_difference = min_difference
        self._apart = limit != 1 and asks_for_variety(job.rules, min_difference)
        self._is_large = not self._apart and (limit or math.inf) > SMALL_POOL
        self._pool = Pool(limit)
        self._chosen: list[Positions] = []  # With `apart`: those that come before the pool's,
        self._spare: list[Positions] = []  # and those of the round before.
        self._shown: dict[Positions, Fill] = {}
        self.floors: Floors | None = None
        self.is_exact = True

    @property
    def version(self) -> object:
        return self._pool, self._pool.changes, self.bound, len(self._spare)

    def best_fills(self) -> list[Fill]:
        self._shown = {
            fill: self._shown.get(fill) or self._job.fill(self.solution(fill))
            for fill in self.ranking()
        }
        return sorted(self._shown.values(), key=total_score, reverse=True)

    def ranking(self) -> list[Positions]:
        if not self._apart:
            return self._pool.fills()
        ranked: list[Positions] = []
        for fill in (*self._chosen, *self._pool.fills(), *self._spare):
            ranked += [fill] if self._rule.holds(fill, ranked) else []
        # A round that is not over may not have made up for the fills that it has displaced.
        return max(ranked[: self._limit], self._spare, key=len)

    def solution(self, fill: Positions) -> Positions:
        """A fill of `ranking`, as the model gives it."""
        return fill if self._is_large else self._through_model(fill)

    def _through_model(self, fill: Positions) -> Positions:
        return verified(self._job, self._job.solver.base, fill)

    def start_from_hint(self) -> None:
        """Rank the fill that the hint spells, if there is one, so that no result is worse."""
        if fill := hinted_fill(self._job):
            self._meet(self._job.solver, [fill])

    def work(self) -> None:
        job, problem = self._job, self._job.problem
        if not (fills := self._pool.fills() or self._first_fills(job.solver)):
            return
        self._meet(job.solver, fills)
        if self._best_floor:
            self.floors = floors = Floors(job, fills[0])
            self._meet(job.solver, [floors.fill])
            floors.climb(self._seconds(FLOOR_SHARE), lambda fill: self._meet(job.solver, [fill]))
            problem, self.bound = floors.problem, None
        if problem is job.problem and not job.hint:
            solver = job.solver
        else:
            solver = job.solver_of(problem, hinted=False)
        first = self.floors.fill if self.floors else fills[0]
        self.is_exact = solver.base.scoring.is_exact
        if not self._apart:
            self._improve(solver, first, math.inf)
            return
        # A quick round gives K fills to fall back on. Then each gets an even share of the time.
        share = 0
        while not self._round(solver, first, share):
            first, share = self.ranking()[0], 2 * share or 1
        self._spare = []

    def _round(self, solver: Solver, start: Positions | None, share: float) -> bool:
        """Take the best fill, then the best that differs enough, and so on. Is each proven?"""
        job, problem, proven = self._job, solver.base.problem, True
        self._spare, self._chosen = self.ranking(), []
        for left in range(self._limit or 0, 0, -1):
            if (ended := self._improve(solver, start, share * self._seconds(1 / left))) is None:
                break
            proven &= ended
            self._chosen = [*self._chosen, *self._pool.fills()]
            if not (unlike := self._rule.unlike(problem, self._chosen)):
                break
            solver = job.solver_of(unlike, len(self._chosen), hinted=False)
            start = next((x for x in self._spare if self._rule.holds(x, self._chosen)), None)
        return proven

    def _improve(self, solver: Solver, start: Positions | None, seconds: float) -> bool | None:
        """Fill a new pool. Is it proven? None if there is no fill."""
        small = solver.base.tuning.is_small(solver.base.problem.whole)
        fills = [start] if start and not small else self._first_fills(solver)
        if not fills:
            return None
        self._meet(solver, [start, *fills] if start else fills)
        scoring, leader = solver.base.scoring, self._pool.fills()[0]
        improver = None
        if not (small and len(fills) < FEW_FILLS):
            from xword_cp.tasks.best.improve import Improver

            improver = Improver(self._job, solver.base, self._pool, leader)
        if not self._chosen:
            self.bound = scoring.total(improver.ceiling if improver else scoring.points_of(leader))
        if not improver:
            return True
        improver.run(seconds)
        return improver.proven

    def _seconds(self, share: float) -> float:
        left = self._job.deadline.left
        return share * left if left < math.inf else STAGE_SECONDS

    def _first_fills(self, solver: Solver) -> list[Positions]:
        small = solver.base.tuning.is_small(solver.base.problem.whole)
        return solver.some_fills(FEW_FILLS if small else 1, executor=self._job.executor)

    def _meet(self, solver: Solver, fills: list[Positions]) -> None:
        vet = (lambda scored: self._through_model(scored.fill)) if self._is_large else None
        pool = Pool(1 if self._apart else self._limit, vet)
        for fill in fills:
            pool.offer(Scored(solver.base.scoring.points_of(fill), fill))
        self._pool = pool

    @cached_property
    def _rule(self) -> Variety:
        return Variety(self._job.problem, self._min_difference)
