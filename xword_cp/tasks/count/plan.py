"""A *plan* splits a job's grid into parts that can be counted each by itself."""

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from xword_cp.engine.candidates import problem_of
from xword_cp.engine.counting.parts import Region, parts
from xword_cp.engine.problem import Problem
from xword_cp.tasks.count.part import OnProgress, Part
from xword_cp.tasks.job import Job


class Plan:
    """The plan for one job. It is worked out when it is first needed, since that may take long."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._factor = 1  # The ways to fill the slots that are in no part. `_parts` sets it.

    @cached_property
    def _parts(self) -> list[Part]:
        """The parts, whose counts multiply with `_factor` to the number of fills."""
        job, problem = self._job, self._job.problem
        whole = Part(job, problem, may_sum=False)
        # Sums know nothing of earlier fills, or of the rules about pairs.
        has_rules_beyond_sums = problem.earlier or len(problem.keys.of_word)
        if job.solver.reason or job.tuning.whole_model or has_rules_beyond_sums:
            return [whole]
        if job.tuning.search_seconds and whole.seconds <= job.tuning.search_seconds:
            return [whole]
        self._factor, slots_by_part = parts(problem)
        return [Part(job, self._problem_of(slots), may_sum=True) for slots in slots_by_part]

    @property
    def has_begun(self) -> bool:
        """Whether the grid has been split into its parts yet."""
        return "_parts" in vars(self)

    @property
    def is_one_search(self) -> bool:
        """Whether the count is one search of the whole grid, which a checkpoint can describe."""
        return len(self._parts) == 1 and self._parts[0].sums is None and self._factor == 1

    @property
    def seconds(self) -> float:
        """An estimate of the time that the count will take."""
        return sum(part.seconds for part in self._parts)

    def count(self, progress: OnProgress, steps: float = math.inf) -> int | None:
        """Count the fills, or return None if a search needs more than `steps`."""
        ordered = self._parts
        if len(ordered) > 1:  # A quick part without a fill spares the others.
            ordered = sorted(ordered, key=lambda part: part.seconds)
        total = self._factor

        def report(parts_done: int, fills: int, covered: float) -> None:
            # No fill is certain before the last part, since a later one may have none.
            is_last = parts_done == len(ordered) - 1
            progress(total * fills if is_last else 0, (parts_done + covered) / len(ordered))

        for parts_done, part in enumerate(ordered):
            if total == 0:
                break
            fills = part.count(functools.partial(report, parts_done), steps)
            if fills is None:
                return None
            total *= fills
        return total

    def log_estimate(self, estimate: Callable[[Problem], float]) -> float:
        """The logarithm of the count, with `estimate` giving that of each part that is not done."""
        logarithms = (
            estimate(part.problem) if part.fills is None else _log(part.fills)
            for part in self._parts
        )
        return _log(self._factor) + sum(logarithms)

    def _problem_of(self, part: Region) -> Problem:
        """Derive a part's problem from its slots and rules, just as a cluster's worker would.

        The given entries come along, so that their words stay barred.
        """
        problem = self._job.problem
        given = (number for number, slot in enumerate(problem.slots) if slot.given)
        numbers = sorted({*part, *given})
        if len(numbers) == len(problem.slots):
            return problem
        slots = [problem.slots[number] for number in numbers]
        include = [word for word in problem.required if set(problem.holders(word)) & set(part)]
        return problem_of(problem.overlay.lexicon, slots, replace(problem.rules, include=include))


def _log(number: int) -> float:
    return math.log(number) if number else -math.inf
