"""The live search on one problem, which every task is a client of.

It answers one query after another. Between them the kernel only retracts the assumptions of the
last, so it keeps its propagated root and what it has learnt.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline, Statistics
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
    """`base` has the problem, tuning and seed. Each method raises `Stopped` at the deadline.

    `steps` bound the kernel's work on a query.
    """

    def __init__(self, base: Query, deadline: Deadline, statistics: Statistics) -> None:
        self.base, self._deadline, self._statistics = base, deadline, statistics
        self._worker = Worker(deadline)
        self._inline = Local(self._worker, 1)
        self.reason = plain_reason(base.problem)

    def run(
        self,
        query: Query,
        accept: Accept = lambda fills, frontier: None,
        executor: Executor | None = None,
        start: Frontier | None = None,
        steps: float = math.inf,
    ) -> Frontier:
        """Hand `accept` each batch of fills and the frontier behind it. Return the last one."""
        self._deadline.check()
        executor = executor or self._inline
        if plain_reason(query.part) if query.part else self.reason:
            accept([], end := Frontier(()))
            return end
        direct = query.tuning.needs_no_split(query.problem.whole, query.limit)
        direct = direct and isinstance(executor, Local) and not query.resumable
        if (direct or not query.problem.is_exact) and (query.part or query.letters):
            # CP-SAT knows no assumptions, so they become a problem of their own.
            problem = (query.part or query.problem).with_letters(query.letters)
            plain = replace(query, problem=problem, part=None, letters={})
            return Solver(plain, self._deadline, self._statistics).run(plain, accept, steps=steps)
        if direct:
            return self._as_one_cube(query, accept)
        scheduler = Scheduler(query, executor, self._deadline, self._statistics, start)
        return scheduler.run(accept, steps)

    def has_fill(
        self,
        letters: Letters | None = None,
        part: Problem | None = None,
        steps: float = math.inf,
        on_fill: Callable[[Positions], object] = id,
        by_score: bool = False,
    ) -> bool | None:
        """None if `steps` were not enough to tell. `on_fill` gets the fill."""
        if not (part or self.base.problem).slots:
            return not (part or self.base.problem).required
        query = replace(
            self.base,
            goal=Goal.DECIDE,
            limit=1,
            by_score=by_score,
            letters=letters or {},
            part=part,
        )
        end = self.run(query, lambda fills, _: list(map(on_fill, fills)), steps=steps)
        return True if end.fills else None if end.paths else False

    def some_fills(
        self,
        limit: int = 1,
        steps: float = math.inf,
        executor: Executor | None = None,
    ) -> list[Positions]:
        found: list[Positions] = []
        query = replace(self.base, limit=limit)
        self.run(query, lambda fills, _: found.extend(fills), executor, steps=steps)
        return found[:limit]

    def narrowed(self) -> Cube | None:
        """The candidates less those that crossings rule out at once; None if a slot has none.

        A small problem is spared the kernel, and keeps all its candidates.
        """
        if self._narrows:
            return self._worker.narrowed(self.base)
        return None if self.reason else self.base.problem.whole

    def believed(self, number: int) -> tuple[Cube, NDArray[np.float64]] | None:
        """The `narrowed` cube, and how well each word of one slot is believed to suit the rest."""
        if self._narrows:
            return self._worker.believed(self.base, number)
        return (cube, np.zeros(len(cube[number]))) if (cube := self.narrowed()) else None

    @property
    def _narrows(self) -> bool:
        problem = self.base.problem
        return not (self.reason or self.base.tuning.is_small(problem.whole)) and problem.is_exact

    def dead_ends(self) -> NDArray[np.int64]:
        """By slot, the dead ends so far."""
        return np.zeros(len(self.base.problem.slots), np.int64) + self._worker.dead_ends().astype(
            np.int64
        )

    def _as_one_cube(self, query: Query, accept: Accept) -> Frontier:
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
        finally:
            for fill in held_back:
                hand_over(fill)
        return Frontier((), found)
