"""The quickest way to count each part of a job's grid, by an estimate of what each way costs."""

import contextlib
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from xword_cp.engine.candidates import problem_of
from xword_cp.engine.counting.estimate import log_fills
from xword_cp.engine.counting.pairs import disjoint_pairs, pairs_seconds
from xword_cp.engine.counting.parts import Region, parts, regions
from xword_cp.engine.counting.tables import TooLarge
from xword_cp.engine.counting.terms import Terms
from xword_cp.engine.paths import Frontier
from xword_cp.engine.problem import Positions, Problem
from xword_cp.engine.query import Goal
from xword_cp.engine.ranks import Column
from xword_cp.tasks.job import Job

# What the kernel takes to start, to count a fill, and to hand one over.
START_SECONDS, COUNT_SECONDS, LIST_SECONDS = 0.1, 2e-7, 3e-5
MOST_LISTED = 2_000_000
# A region is listed once but summed in many terms, so listing may take this many times as long.
LISTING_ODDS = 30

OnProgress = Callable[[int, float], object]
"""It gets the fills that are certain so far, and the share of the work that is done."""


class Way(NamedTuple):
    seconds: float
    count: Callable[[OnProgress], int]


class Plan:
    def __init__(self, job: Job) -> None:
        self._job, self._factor = job, 1

    @cached_property
    def _parts(self) -> list["_Part"]:
        """Their counts multiply with `_factor`."""
        job, problem = self._job, self._job.problem
        whole = _Part(job, problem, sums=False)
        must = (
            job.solver.reason
            or job.tuning.whole_model
            or problem.earlier
            or len(problem.keys.of_word)
        )
        if must or (job.tuning.search_seconds and whole.seconds <= job.tuning.search_seconds):
            return [whole]
        self._factor, found = parts(problem)
        return [_Part(job, self._problem_of(part), sums=True) for part in found]

    @property
    def has_begun(self) -> bool:
        return "_parts" in vars(self)

    @property
    def is_one_search(self) -> bool:
        return [part.way for part in self._parts] == [None] and self._factor == 1

    @property
    def seconds(self) -> float:
        return sum(part.seconds for part in self._parts)

    def count(self, progress: OnProgress, steps: float = math.inf) -> int | None:
        """None if a search needs more than `steps`."""
        ordered, total = self._parts, self._factor
        if len(ordered) > 1:  # A quick part without a fill spares the others.
            ordered = sorted(ordered, key=lambda part: part.seconds)

        def note(fills: int, covered: float) -> None:
            progress(total * fills * (done == len(ordered) - 1), (done + covered) / len(ordered))

        for done in range(len(ordered)):
            if (found := ordered[done].count(note, steps) if total else 0) is None:
                return None
            total *= found
        return total

    def log_estimate(self, estimate: Callable[[Problem], float]) -> float:
        """The logarithm of the count, with `estimate` for the parts that are not done."""
        logs = (estimate(x.problem) if x.found is None else _log(x.found) for x in self._parts)
        return _log(self._factor) + sum(logs)

    def _problem_of(self, part: Region) -> Problem:
        """As a cluster's worker would derive it. Given entries come along, to bar their words."""
        problem = self._job.problem
        numbers = sorted({*part, *(n for n, slot in enumerate(problem.slots) if slot.given)})
        if len(numbers) == len(problem.slots):
            return problem
        include = [word for word in problem.required if set(problem.holders(word)) & set(part)]
        slots, rules = [problem.slots[n] for n in numbers], replace(problem.rules, include=include)
        return problem_of(problem.overlay.lexicon, slots, rules)


class _Part:
    def __init__(self, job: Job, problem: Problem, sums: bool) -> None:
        self._job, self.problem, self._sums = job, problem, sums
        self.found: int | None = None

    @cached_property
    def way(self) -> Way | None:
        """None if the search is quickest."""
        if not self._sums:
            return None
        numbers = [number for number, slot in enumerate(self.problem.slots) if not slot.given]
        required = [x for x in self.problem.required if set(self.problem.holders(x)) & set(numbers)]
        problem = self.problem.part(numbers, required, self.problem.whole)
        way = min(self._ways(problem), key=lambda way: way.seconds)
        return way if way.seconds < math.inf and way.seconds <= self._search_seconds else None

    @property
    def seconds(self) -> float:
        return self.way.seconds if self.way else self._search_seconds

    def count(self, progress: OnProgress, steps: float) -> int | None:
        if self.way:
            with contextlib.suppress(TooLarge):
                self.found = self.way.count(progress)
                return self.found

        def note(_fills: object, frontier: Frontier) -> None:
            progress(frontier.fills, frontier.covered)

        job = self._job
        solver = job.solver if self.problem is job.problem else job.solver_of(self.problem)
        end = solver.run(replace(solver.base, goal=Goal.COUNT), note, job.executor, steps=steps)
        self.found = None if end.paths else end.fills
        return self.found

    @cached_property
    def _search_seconds(self) -> float:
        return START_SECONDS + COUNT_SECONDS * self._fills(self.problem)

    def _fills(self, problem: Problem) -> float:
        return math.exp(min(log_fills(problem, self._job.deadline, rounds=1), 700))

    def _ways(self, problem: Problem) -> list[Way]:
        """By terms alone; and with those regions listed that are quicker to list than to sum."""
        ways, found = [self._by_terms(problem, {})], regions(problem)
        if len(found) > 1 and ways[0].seconds > START_SECONDS:
            alone = {region: problem.part(region, ()) for region in found}
            few = {x: n for x in found if (n := self._fills(alone[x])) <= MOST_LISTED}
            if len(few) == len(found) == 2 and not problem.required:
                ways.append(self._by_pairs(problem, few))
            listed = {
                region: fills
                for region, fills in few.items()
                if LIST_SECONDS * fills < LISTING_ODDS * self._by_terms(alone[region], {}).seconds
            }
            ways += [self._by_terms(problem, listed)] if listed else []
        return ways

    def _by_terms(self, problem: Problem, listed: dict[Region, float]) -> Way:
        terms = Terms(problem, listed, self._job.deadline)

        def count(progress: OnProgress) -> int:
            fills = {region: self._list(problem, region) for region in listed}
            return terms.count(fills, lambda share: progress(0, share))

        return Way(terms.seconds() + _listing_seconds(listed), count)

    def _by_pairs(self, problem: Problem, listed: dict[Region, float]) -> Way:
        def words(region: Region) -> Column:
            slots = [problem.slots[number] for number in region]
            indices = self._list(problem, region) + list(map(problem.offset, slots))
            return indices[:, [not slot.wild for slot in slots]].astype(np.int32)

        def count(_progress: OnProgress) -> int:
            first, second = map(words, listed)
            return disjoint_pairs(first, second, self._job.deadline)

        seconds = pairs_seconds([(fills, len(region)) for region, fills in listed.items()])
        return Way(seconds + _listing_seconds(listed), count)

    def _list(self, problem: Problem, region: Region) -> Column:
        solver, batches = self._job.solver_of(problem.part(region, ())), []

        def keep(fills: list[Positions], frontier: Frontier) -> None:
            batches.append(np.array(fills, np.int32).reshape(-1, len(region)))
            if frontier.fills > MOST_LISTED:
                raise TooLarge

        keep([], Frontier(()))
        solver.run(replace(solver.base, goal=Goal.DECIDE), keep)
        return np.concatenate(batches)


def _listing_seconds(listed: dict[Region, float]) -> float:
    return START_SECONDS * bool(listed) + LIST_SECONDS * sum(listed.values())


def _log(number: int) -> float:
    return math.log(number) if number else -math.inf
