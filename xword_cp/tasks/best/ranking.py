"""The K best fills: a good first one, improved until the time is up or nothing better exists."""

import contextlib
import math
import time
from collections import deque
from dataclasses import replace
from typing import TYPE_CHECKING

from xword_cp.control import Deadline, Status, Stopped
from xword_cp.engine.parallel.units import enumerate_cube
from xword_cp.engine.problem import Positions, cube_of
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.fill import Fill, entry_scores
from xword_cp.puzzle.results import Ranking
from xword_cp.tasks.best.floors import Floors
from xword_cp.tasks.best.pool import Pool
from xword_cp.tasks.job import Job

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output

# A small problem with fewer fills than this is CP-SAT's alone: it lists them all.
FEW_FILLS = 200
# Improvements are saved together for this long, and saving gets at most a share of the time.
SAVE_SECONDS, SAVE_SHARE = 0.1, 0.1
# The search for the highest floor gets this share of the time.
FLOOR_SHARE = 0.6
# Without a time limit, a stage that may never end gets this long before the next has a turn.
STAGE_SECONDS = 30


def best(
    job: Job,
    limit: int | None,
    output: "Output | None" = None,
    min_difference: int | None = None,
    best_floor: bool = False,
) -> Ranking:
    """The folder has the best so far at any time."""
    search = _Search(job, limit, min_difference, best_floor)
    fills: dict[Positions, Fill] = {}  # Best first.
    seen, due = None, 0.0

    def total(fill: Fill) -> float:
        return math.fsum(entry_scores(fill, job.words.scores))

    def keep_up(at_once: bool = False) -> None:
        nonlocal fills, seen, due
        if seen == (version := search.version) or not (at_once or time.monotonic() >= due):
            return
        started, before = time.monotonic(), list(fills.values())
        ranked = [(x, fills.get(x) or _through_model(job, x)) for x in search.ranking()]
        fills = dict(sorted(ranked, key=lambda pair: -total(pair[1])))
        for number, fill in enumerate(fills.values(), 1):
            if save and [fill] != before[number - 1 : number]:
                save(number, fill)
        job.statistics.fills, job.leader = len(fills), next(iter(fills.values()), None)
        job.statistics.bound = search.bound
        seen, due = version, started + max(SAVE_SECONDS, (time.monotonic() - started) / SAVE_SHARE)

    with job.running(), output.saving(job) if output else contextlib.nullcontext() as save:
        try:
            deque(job.stream(lambda put: search.work(), keep_up))
        except Stopped:
            keep_up(at_once=True)
            raise
        keep_up(at_once=True)
    scores = tuple(map(total, fills.values()))
    optimal = job.result.status == Status.COMPLETE and search.is_exact and bool(fills)
    bound = scores[0] if optimal else search.bound
    return Ranking(
        status=job.result.status,
        fills=tuple(fills.values()),
        scores=scores,
        optimal=optimal,
        bound=max(bound, scores[0]) if scores and bound is not None else None,
        floor=search.floors.known if search.floors else None,
        reason=job.result.reason,
    )


def _through_model(job: Job, positions: Positions) -> Fill:
    """Like any other fill, one that the kernel has found leaves through CP-SAT."""
    found: list[Positions] = []
    enumerate_cube(job.solver.base, cube_of(positions), found.append, Deadline())
    job.statistics.cubes += 1
    (solution,) = found
    return job.fill(solution)


class _Search:
    """It runs in the background, and ends only with a proof. `ranking` holds at any time."""

    def __init__(
        self, job: Job, limit: int | None, min_difference: int | None, best_floor: bool
    ) -> None:
        self._job, self._limit, self._best_floor = job, limit, best_floor
        self._apart = min_difference if limit != 1 else None
        self._pool = Pool(limit)
        self._chosen: list[Positions] = []  # With `apart`: those that come before the pool's,
        self._spare: list[Positions] = []  # and those of the round before.
        self.bound: float | None = None
        self.floors: Floors | None = None
        self.is_exact = True

    @property
    def version(self) -> object:
        return self._pool, self._pool.changes, self.bound

    def ranking(self) -> list[Positions]:
        if not self._apart:
            return self._pool.ranking()
        ranked: list[Positions] = []
        for fill in (*self._chosen, *self._pool.ranking(), *self._spare):
            ranked += [fill] if self._differs(fill, ranked) else []
        return ranked[: self._limit]

    def work(self) -> None:
        job, problem = self._job, self._job.problem
        if not (fills := self._first_fills(job.solver)):
            return
        self._meet(job.solver, fills)
        if self._best_floor:
            self.floors = floors = Floors(job, fills[0])
            floors.climb(
                FLOOR_SHARE * job.deadline.left, lambda fill: self._meet(job.solver, [fill])
            )
            problem, self.bound = floors.problem, None
        solver = job.solver if problem is job.problem else job.solver_of(problem)
        first = self.floors.fill if self.floors else fills[0]
        self.is_exact = solver.base.scoring.is_exact
        if not self._apart:
            self._improve(solver, first, math.inf)
            return
        # A quick round gives K fills to fall back on. Then each gets an even share of the time.
        share = 0
        while not self._round(solver, first, share):
            first, share = self.ranking()[0], 1

    def _round(self, solver: Solver, start: Positions | None, share: float) -> bool:
        """Take the best fill, then the best that differs enough, and so on. Is each proven?"""
        job, problem, proven = self._job, solver.base.problem, True
        self._spare, self._chosen = self.ranking(), []
        most_alike = sum(not slot.wild for slot in problem.slots) - (self._apart or 0)
        for left in range(self._limit or 0, 0, -1):
            seconds = job.deadline.left / left if job.deadline.left < math.inf else STAGE_SECONDS
            if (ended := self._improve(solver, start, share * seconds)) is None:
                break
            proven &= ended
            self._chosen = [*self._chosen, *self._pool.ranking()]
            if most_alike < 0:
                break
            unlike = replace(problem, earlier=tuple(self._chosen), most_alike=most_alike)
            solver = job.solver_of(unlike, len(self._chosen))
            start = next((x for x in self._spare if self._differs(x, self._chosen)), None)
        return proven

    def _improve(self, solver: Solver, start: Positions | None, seconds: float) -> bool | None:
        """Fill a new pool. Is it proven? None if there is no fill."""
        small = solver.base.tuning.is_small(solver.base.problem.whole)
        fills = [start] if start and not small else self._first_fills(solver)
        if not fills:
            return None
        self._meet(solver, [*fills, start] if start else fills)
        scoring, leader = solver.base.scoring, self._pool.ranking()[0]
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

    def _first_fills(self, solver: Solver) -> list[Positions]:
        small = solver.base.tuning.is_small(solver.base.problem.whole)
        return solver.some_fills(FEW_FILLS if small else 1, executor=self._job.executor)

    def _meet(self, solver: Solver, fills: list[Positions]) -> None:
        pool = Pool(1 if self._apart else self._limit)
        for fill in fills:
            pool.offer(solver.base.scoring.points_of(fill), fill)
        self._pool = pool

    def _differs(self, fill: Positions, others: list[Positions]) -> bool:
        compared = [number for number, slot in enumerate(self._job.grid.slots) if not slot.wild]
        return all(sum(fill[n] != x[n] for n in compared) >= (self._apart or 0) for x in others)
