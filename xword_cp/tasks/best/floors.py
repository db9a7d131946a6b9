"""The search for the highest floor at which a grid fills.

A *floor* is a score that no entry may be below. The only floors worth trying are the scores that
occur among the candidates, and a *level* is the number of one of them, from the lowest up. The
search bisects the levels with little work on each. Then it spends ever more on the one above the
highest that has filled.
"""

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

# The kernel's steps for a level at first. Most levels are plainly easy or plainly hopeless.
FIRST_STEPS = 20


class Floors:
    """The search from a first fill upwards. `fill` is the one with the highest floor so far."""

    def __init__(self, job: Job, fill: Positions) -> None:
        self._job = job
        self._problem = job.problem
        self._floors = self._scores_that_occur()
        self._lowest_refuted = len(self._floors)  # From this level up, there is no fill.
        self._last_solver: tuple[int, Solver] | None = None  # With its level.
        self._adopt(fill)

    @property
    def known(self) -> Floor | None:
        """The floor of `fill` and what is known of the next, or None if floors bind no entry."""
        if not self._floors:
            return None
        above = self._level + 1
        return Floor(
            score=self._floors[self._level],
            next=self._floors[above] if above < len(self._floors) else None,
            next_refuted=self._lowest_refuted <= above,
        )

    @property
    def problem(self) -> Problem:
        """The job's problem at the floor of `fill`."""
        return self._problem_at(self._level) if self._floors else self._problem

    def climb(self, seconds: float, on_fill: Callable[[Positions], object]) -> None:
        """Raise the floor for some seconds, or until the next one is refuted."""
        deadline = self._job.deadline
        until = deadline.spent + seconds
        steps = FIRST_STEPS
        too_hard = self._lowest_refuted  # The lowest level that did not fill with those steps.
        while self._level + 1 < self._lowest_refuted and deadline.spent < until:
            if too_hard <= self._level + 1:  # The bisection is over, so try the next level harder.
                steps *= 2
                too_hard = self._level + 2
            level = (self._level + too_hard) // 2
            fill, has_ended = self._try_level(level, steps, until)
            if fill:
                self._adopt(fill)
                on_fill(fill)
                if too_hard <= self._level + 1:  # Bisect what is left, with the steps that helped.
                    too_hard = self._lowest_refuted
            else:
                too_hard = level
                if has_ended:
                    self._lowest_refuted = level

    def _try_level(self, level: int, steps: int, until: float) -> tuple[Positions | None, bool]:
        """Look for any fill at a level, and also say whether the search came to its end."""
        job = self._job
        found: list[Positions] = []

        def accept(fills: list[Positions], _frontier: object) -> bool:
            found.extend(fills)
            return job.deadline.spent < until

        solver = self._solver_at(level)
        query = replace(solver.base, goal=Goal.DECIDE, limit=1, by_score=False)
        frontier = solver.run(query, accept, job.executor, steps=steps)
        return found[0] if found else None, not frontier.paths

    def _solver_at(self, level: int) -> Solver:
        """A level that is tried again keeps its solver, with all that it has learnt."""
        if self._last_solver is None or self._last_solver[0] != level:
            self._last_solver = level, self._job.solver_of(self._problem_at(level), hinted=False)
        return self._last_solver[1]

    def _adopt(self, fill: Positions) -> None:
        entries = zip(self._problem.slots, fill, strict=True)
        lowest = min(float(self._scores(slot, [position])[0]) for slot, position in entries)
        self.fill = fill
        self._level = min(bisect_left(self._floors, lowest), len(self._floors) - 1)

    def _problem_at(self, level: int) -> Problem:
        floor = self._floors[level]
        return self._problem.filtered(lambda slot, some: self._scores(slot, some) >= floor)

    def _scores_that_occur(self) -> list[float]:
        """The different scores of the candidates that a floor applies to, in rising order."""
        pairs = zip(self._problem.slots, self._problem.whole, strict=True)
        # Slots that ask the same share one array of candidates, which is looked at only once.
        distinct = {id(candidates): (slot, candidates) for slot, candidates in pairs}
        scores = np.unique(np.concatenate([self._scores(*pair) for pair in distinct.values()]))
        floors: list[float] = scores[np.isfinite(scores)].tolist()
        return floors

    def _scores(self, slot: Slot, candidates: ArrayLike) -> NDArray[np.float64]:
        """The scores of some words of a slot, with infinity for those that no floor applies to."""
        problem = self._problem
        positions = np.asarray(candidates)
        shelf = problem.shelf(slot)
        included = [
            problem.overlay.position(word)
            for word in problem.required
            if len(word) == len(slot.pattern)
        ]
        is_unlisted = positions >= shelf.listed
        is_exempt = is_unlisted | np.isin(positions, included) | slot.given | slot.wild
        return np.where(is_exempt, np.inf, shelf.scores[positions])
