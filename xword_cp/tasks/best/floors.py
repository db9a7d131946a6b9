"""The highest floor at which a grid fills: bisection, with ever more work on what stays open."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xword_cp.engine.problem import Positions, Problem
from xword_cp.engine.query import Goal
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.results import Floor
from xword_cp.tasks.job import Job

FIRST_STEPS = 20


class Floors:
    """`fill` has the highest floor so far, and `known` says what is known of the next."""

    def __init__(self, job: Job, fill: Positions) -> None:
        self._job, self._problem = job, job.problem
        shared = {id(pair[1]): pair for pair in zip(job.grid.slots, job.problem.whole, strict=True)}
        levels = np.unique(np.concatenate([self._scores(*each) for each in shared.values()]))
        self._levels: list[float] = levels[np.isfinite(levels)].tolist()
        self._refuted = len(self._levels)
        self._solvers: dict[int, Solver] = {}
        self._reach(fill)

    @property
    def known(self) -> Floor | None:
        """None if a floor would bind no entry."""
        if not self._levels:
            return None
        above = self._levels[self._level + 1 : self._level + 2]
        return Floor(
            score=self._levels[self._level],
            next=above[0] if above else None,
            next_refuted=self._refuted <= self._level + 1,
        )

    @property
    def problem(self) -> Problem:
        return self._at(self._level) if self._levels else self._problem

    def climb(self, seconds: float, found: Callable[[Positions], object]) -> None:
        until, steps, unsure = self._job.deadline.spent + seconds, FIRST_STEPS, self._refuted
        while self._level + 1 < self._refuted and self._job.deadline.spent < until:
            if self._level + 1 >= unsure:
                steps, unsure = 2 * steps, self._level + 2
            level = (self._level + unsure) // 2
            fills, ended = self._try(level, steps, until)
            if fills:
                self._reach(fills[0])
                found(self.fill)
                unsure = self._refuted if unsure <= self._level + 1 else unsure
            else:
                unsure, self._refuted = level, level if ended else self._refuted

    def _try(self, level: int, steps: int, until: float) -> tuple[list[Positions], bool]:
        job, found = self._job, list[Positions]()
        if level not in self._solvers:
            self._solvers = {level: job.solver_of(self._at(level), hinted=False)}
        solver = self._solvers[level]

        def accept(fills: list[Positions], _frontier: object) -> bool:
            found.extend(fills)
            return job.deadline.spent < until

        query = replace(solver.base, goal=Goal.DECIDE, limit=1, by_score=False)
        return found, not solver.run(query, accept, job.executor, steps=steps).paths

    def _reach(self, fill: Positions) -> None:
        lowest = min(
            float(self._scores(x, [at])[0]) for x, at in zip(self._problem.slots, fill, strict=True)
        )
        self.fill, self._level = fill, min(bisect_left(self._levels, lowest), len(self._levels) - 1)

    def _at(self, level: int) -> Problem:
        floor = self._levels[level]
        return self._problem.filtered(lambda slot, some: self._scores(slot, some) >= floor)

    def _scores(self, slot: Slot, positions: ArrayLike) -> NDArray[np.float64]:
        """Infinity for the words that no floor applies to."""
        problem, some = self._problem, np.asarray(positions)
        shelf = problem.shelf(slot)
        included = [
            problem.overlay.position(x) for x in problem.required if len(x) == len(slot.pattern)
        ]
        exempt = (some >= shelf.listed) | np.isin(some, included) | slot.given | slot.wild
        return np.where(exempt, np.inf, shelf.scores[some])
