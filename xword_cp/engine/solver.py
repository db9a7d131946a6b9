"""The live search on one problem, which every task is a client of.

A solver answers one query after another. Between them the kernel only retracts the assumptions of
the last, so it keeps its propagated root and what it has learnt.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline, Statistics, Stopped
from xword_cp.engine.parallel.executors import Executor, Local
from xword_cp.engine.parallel.scheduler import Accept, Scheduler
from xword_cp.engine.parallel.units import Worker, enumerate_cube
from xword_cp.engine.paths import Frontier
from xword_cp.engine.problem import Cube, Positions, Problem
from xword_cp.engine.query import Goal, Query
from xword_cp.engine.shortage import plain_reason
from xword_cp.puzzle.cells import Place

Letters = Mapping[Place, str]


class Solver:
    """Answers queries that are variations of `base`, which has the problem, tuning and seed.

    `reason` says why there is no fill, if the candidates alone prove that. Each method raises
    `Stopped` at the deadline. Where a method takes `steps`, they bound the kernel's work.
    """

    def __init__(self, base: Query, deadline: Deadline, statistics: Statistics) -> None:
        self.base = base
        self.reason = plain_reason(base.problem)
        self._deadline = deadline
        self._statistics = statistics
        self._worker = Worker(deadline)
        self._inline = Local(self._worker, 1)

    def run(
        self,
        query: Query,
        accept: Accept = lambda fills, frontier: None,
        executor: Executor | None = None,
        start: Frontier | None = None,
        steps: float = math.inf,
    ) -> Frontier:
        """Hand `accept` each batch of fills and the frontier behind it. Return the last frontier.

        Without an `executor` the search runs in this thread. It goes on from `start`, if given.
        """
        self._deadline.check()
        executor = executor or self._inline
        reason = plain_reason(query.part) if query.part else self.reason
        if reason:
            accept([], Frontier(()))
            return Frontier(())
        # One run of CP-SAT can be neither sent to a cluster nor stopped and resumed.
        is_one_cube = (
            query.tuning.needs_no_split(query.problem.whole, query.limit)
            and isinstance(executor, Local)
            and not query.resumable
        )
        if (is_one_cube or not query.problem.is_exact) and (query.part or query.letters):
            # CP-SAT knows no assumptions, so they become a problem of their own.
            problem = (query.part or query.problem).with_letters(query.letters)
            plain = replace(query, problem=problem, part=None, letters={})
            return Solver(plain, self._deadline, self._statistics).run(plain, accept, steps=steps)
        if is_one_cube:
            return self._as_one_cube(query, accept)
        scheduler = Scheduler(query, executor, self._deadline, self._statistics, start)
        return scheduler.run(accept, steps)

    def has_fill(
        self,
        letters: Letters | None = None,
        part: Problem | None = None,
        steps: float = math.inf,
        on_fill: Callable[[Positions], object] | None = None,
        by_score: bool = False,
    ) -> bool | None:
        """Whether there is a fill, with `letters` in some cells or of only a `part` of the slots.

        Return None if `steps` were not enough to tell. `on_fill` gets the fill, which is a good one
        if `by_score`.
        """
        problem = part or self.base.problem
        if not problem.slots:
            return not problem.required
        query = replace(
            self.base,
            goal=Goal.DECIDE,
            limit=1,
            by_score=by_score,
            letters=letters or {},
            part=part,
        )

        def accept(fills: list[Positions], _frontier: Frontier) -> None:
            if on_fill:
                for fill in fills:
                    on_fill(fill)

        end = self.run(query, accept, steps=steps)
        if end.fills:
            return True
        return None if end.paths else False

    def some_fills(
        self,
        limit: int = 1,
        steps: float = math.inf,
        executor: Executor | None = None,
    ) -> list[Positions]:
        """List up to `limit` fills, each of which has come out of the model."""
        found: list[Positions] = []
        query = replace(self.base, limit=limit)
        self.run(query, lambda fills, _: found.extend(fills), executor, steps=steps)
        return found[:limit]

    def narrowed(self) -> Cube | None:
        """Drop the candidates that crossings rule out at once. Return None if a slot has none left.

        A small problem is spared the kernel, and keeps all its candidates.
        """
        if self._kernel_narrows:
            return self._worker.narrowed(self.base)
        return None if self.reason else self.base.problem.whole

    def believed(self, number: int) -> tuple[Cube, NDArray[np.float64]] | None:
        """Give the `narrowed` cube, and how well each word of one slot should suit the others."""
        if self._kernel_narrows:
            return self._worker.believed(self.base, number)
        cube = self.narrowed()
        return (cube, np.zeros(len(cube[number]))) if cube else None

    @property
    def _kernel_narrows(self) -> bool:
        problem = self.base.problem
        return not (self.reason or self.base.tuning.is_small(problem.whole)) and problem.is_exact

    def dead_ends(self) -> NDArray[np.int64]:
        """Count the dead ends that each slot has had a part in so far."""
        return sum(self._worker.dead_ends(), np.zeros(len(self.base.problem.slots), np.int64))

    def _as_one_cube(self, query: Query, accept: Accept) -> Frontier:
        """Have CP-SAT search the whole problem."""
        found = 0
        held_back: list[Positions] = []

        def hand_over(fill: Positions) -> None:
            accept([fill] if query.goal != Goal.COUNT else [], Frontier((), found))

        def take(fill: Positions) -> bool:
            nonlocal found
            found += 1
            # A caller that has its last fill may end the job, before the model has been shown.
            if found == query.limit and query.show_model:
                held_back.append(fill)
            else:
                hand_over(fill)
            return found != query.limit

        self._statistics.cubes += 1
        try:
            enumerate_cube(query, query.problem.whole, take, self._deadline)
        except Stopped:
            if not held_back:  # With its last fill, the search is complete whatever the time.
                raise
        for fill in held_back:
            hand_over(fill)
        return Frontier((), found)
