"""Why a grid has no fill: a minimal *conflict*, and a change that resolves it.

The conflict is found by deletion: drop slots, many at a time at first, as long as the rest still
cannot be filled. CP-SAT's own assumption cores are not minimal, and would need the whole model.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from xword_cp.engine.problem import Problem
from xword_cp.engine.shortage import plain_reason
from xword_cp.puzzle.cells import OPEN, Place
from xword_cp.puzzle.results import Explanation
from xword_cp.tasks.job import Job
from xword_cp.tasks.remedies import Remedies, required_in

# The kernel's steps for one question at first. One that stays open is asked again with more.
FIRST_STEPS = 10
# A grid that has a fill is described by this many of its slots, those with the fewest words.
TIGHTEST = 5


def explain(job: Job) -> Explanation:
    latest = Explanation()

    def work() -> None:
        nonlocal latest
        if job.solver.has_fill():
            latest = Explanation(fillable=True, tightest=_tightest(job))
        else:
            for explanation in explanations(job):
                latest = explanation

    status = job.run(work)
    return replace(latest, status=status)


def explanations(job: Job, newest: Sequence[Place] | None = None) -> Iterator[Explanation]:
    """Ever better explanations of a grid without a fill. Each is true, so work can stop at any."""

    def naming(conflict: Collection[int]) -> Explanation:
        names = tuple(job.grid.slots[number].name for number in sorted(conflict))
        return Explanation(fillable=False, conflict=names)

    whole = job.problem.whole
    conflict = sorted(range(len(whole)), key=lambda number: len(whole[number]))
    yield naming(conflict)
    for smaller in _shrinking(job, conflict):
        conflict = smaller
        yield naming(conflict)
    part = _part(job, conflict)
    minimal = replace(naming(conflict), minimal=True, reason=plain_reason(part))
    yield minimal
    for change, fills_grid in Remedies(job, part.slots, newest).ever_better():
        yield replace(minimal, change=change, change_fills_grid=fills_grid)


def _tightest(job: Job) -> dict[str, int]:
    pairs = zip(job.grid.slots, job.solver.narrowed() or job.problem.whole, strict=True)
    sizes = [(slot.name, len(some)) for slot, some in pairs if OPEN in slot.pattern]
    return dict(sorted(sizes, key=lambda pair: pair[1])[:TIGHTEST])


def _part(job: Job, numbers: list[int]) -> Problem:
    slots = [job.grid.slots[number] for number in numbers]
    return job.problem.part(numbers, required_in(slots, job.grid, job.rules))


def _shrinking(job: Job, conflict: list[int]) -> Iterator[list[int]]:
    """Ever smaller sets of slots without a fill. `conflict` is one, with its tightest first."""
    needed: set[int] = set()
    steps = FIRST_STEPS
    while unsure := [number for number in conflict if number not in needed]:
        chunk = math.ceil(len(unsure) / 2)
        while unsure:
            dropped = set(unsure[-chunk:])
            rest = [number for number in conflict if number not in dropped]
            fills = job.solver.has_fill(part=_part(job, rest), steps=steps)
            if fills is False:
                conflict, unsure = rest, unsure[:-chunk]
                chunk *= 2
                yield conflict
            elif len(dropped) > 1:
                chunk = len(dropped) // 2
            else:
                if fills:  # Otherwise it is undecided, and is tried again with more steps.
                    needed |= dropped
                unsure.pop()
        steps *= 4
