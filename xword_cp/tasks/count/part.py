"""The quickest way to count one part of a grid, by an estimate of what each way costs.

| way | it suits |
|---|---|
| a search, which meets every fill | a part with few fills |
| a sum of terms | a sparse part, with any number of fills |
| the same, with the fills of dense regions listed by a search first | a part with dense corners |
| pairs of listed fills that share no word | a part of just two dense regions |

`engine.counting` defines parts, regions and terms.
"""

import contextlib
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xword_cp.engine.counting.estimate import log_fills
from xword_cp.engine.counting.pairs import disjoint_pairs, pairs_seconds
from xword_cp.engine.counting.parts import Region, regions
from xword_cp.engine.counting.tables import TooLarge
from xword_cp.engine.counting.terms import Terms
from xword_cp.engine.paths import Frontier
from xword_cp.engine.problem import Positions, Problem
from xword_cp.engine.query import Goal
from xword_cp.engine.ranks import Column
from xword_cp.tasks.job import Job

# The seconds that the kernel takes to start.
START_SECONDS = 0.1
# The seconds that it takes to count one fill.
COUNT_SECONDS = 2e-7
# The seconds that it takes to hand one fill over.
LIST_SECONDS = 3e-5
# A region with more fills than this is not listed, since they must all be held in memory.
MOST_LISTED = 2_000_000
# A region is listed once but summed in many terms, so listing may take this many times as long.
LISTING_ODDS = 30
# A float holds no number with a much larger logarithm.
LARGEST_LOGARITHM = 700

OnProgress = Callable[[int, float], object]
"""A function of the fills that are certain so far, and of the share of the work that is done."""


class Sums(NamedTuple):
    """A way to count without a search of the whole part, and an estimate of its `seconds`."""

    seconds: float
    count: Callable[[OnProgress], int]


class Part:
    """The count of one part's problem. Without `may_sum`, it is a search whatever that costs."""

    def __init__(self, job: Job, problem: Problem, may_sum: bool) -> None:
        self._job = job
        self._may_sum = may_sum
        self.problem = problem
        self.fills: int | None = None  # The count, once it is known.

    @cached_property
    def sums(self) -> Sums | None:
        """The quickest of the ways by sums, or None if the search is quicker."""
        if not self._may_sum:
            return None
        quickest = min(self._all_sums(self._without_given_entries()), key=lambda way: way.seconds)
        if quickest.seconds < math.inf and quickest.seconds <= self._search_seconds:
            return quickest
        return None

    @property
    def seconds(self) -> float:
        return self.sums.seconds if self.sums else self._search_seconds

    def count(self, progress: OnProgress, steps: float) -> int | None:
        """Count the fills, or return None if a search needs more than `steps`."""
        if self.sums:
            with contextlib.suppress(TooLarge):  # The estimate was wrong, so search after all.
                self.fills = self.sums.count(progress)
                return self.fills

        def report(_fills: object, frontier: Frontier) -> None:
            progress(frontier.fills, frontier.covered)

        job = self._job
        solver = job.solver if self.problem is job.problem else job.solver_of(self.problem)
        end = solver.run(replace(solver.base, goal=Goal.COUNT), report, job.executor, steps=steps)
        self.fills = None if end.paths else end.fills
        return self.fills

    def _without_given_entries(self) -> Problem:
        """The problem of the open slots alone, whose candidates already lack the given words."""
        problem = self.problem
        numbers = {number for number, slot in enumerate(problem.slots) if not slot.given}
        required = [
            word for word in problem.required if numbers.intersection(problem.holders(word))
        ]
        return problem.part(numbers, required, problem.whole)

    @cached_property
    def _search_seconds(self) -> float:
        return START_SECONDS + COUNT_SECONDS * self._estimated_fills(self.problem)

    def _estimated_fills(self, problem: Problem) -> float:
        return math.exp(min(log_fills(problem, self._job.deadline, rounds=1), LARGEST_LOGARITHM))

    def _all_sums(self, problem: Problem) -> list[Sums]:
        """The sum of terms, and the ways with listed regions if those could be quicker."""
        ways = [self._by_terms(problem, {})]
        all_regions = regions(problem)
        if len(all_regions) < 2 or ways[0].seconds <= START_SECONDS:
            return ways
        alone = {region: problem.part(region, ()) for region in all_regions}
        estimates = {region: self._estimated_fills(alone[region]) for region in all_regions}
        listable = {region: fills for region, fills in estimates.items() if fills <= MOST_LISTED}
        if len(listable) == len(all_regions) == 2 and not problem.required:
            ways.append(self._by_pairs(problem, listable))
        worth_listing = {
            region: fills
            for region, fills in listable.items()
            if LIST_SECONDS * fills < LISTING_ODDS * self._by_terms(alone[region], {}).seconds
        }
        if worth_listing:
            ways.append(self._by_terms(problem, worth_listing))
        return ways

    def _by_terms(self, problem: Problem, listed: dict[Region, float]) -> Sums:
        """The sum of terms. `listed` has the regions to list, with estimates of their fills."""
        terms = Terms(problem, listed, self._job.deadline)

        def count(progress: OnProgress) -> int:
            fills = {region: self._list(problem, region) for region in listed}
            return terms.count(fills, lambda share: progress(0, share))

        return Sums(terms.seconds() + _listing_seconds(listed), count)

    def _by_pairs(self, problem: Problem, listed: dict[Region, float]) -> Sums:
        def words_of_fills(region: Region) -> Column:
            slots = [problem.slots[number] for number in region]
            indices = self._list(problem, region) + list(map(problem.offset, slots))
            return indices[:, [not slot.wild for slot in slots]].astype(np.int32)

        def count(_progress: OnProgress) -> int:
            first, second = map(words_of_fills, listed)
            return disjoint_pairs(first, second, self._job.deadline)

        seconds = pairs_seconds([(fills, len(region)) for region, fills in listed.items()])
        return Sums(seconds + _listing_seconds(listed), count)

    def _list(self, problem: Problem, region: Region) -> Column:
        """List the fills of a region, a row each. Raises `TooLarge` if they are too many."""
        batches = [np.zeros((0, len(region)), np.int32)]

        def keep(fills: list[Positions], frontier: Frontier) -> None:
            batches.append(np.array(fills, np.int32).reshape(-1, len(region)))
            if frontier.fills > MOST_LISTED:
                raise TooLarge

        solver = self._job.solver_of(problem.part(region, ()))
        solver.run(replace(solver.base, goal=Goal.DECIDE), keep)
        return np.concatenate(batches)


def _listing_seconds(listed: dict[Region, float]) -> float:
    return START_SECONDS + LIST_SECONDS * sum(listed.values()) if listed else 0
