"""Why a grid has no fill: a minimal *conflict*, and a change that resolves it.

The conflict is found by deletion: drop slots, many at a time at first, as long as the rest still
cannot be filled. CP-SAT's own assumption cores are not minimal, and would need the whole model.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from xword_cp.engine.problem import Problem
from xword_cp.engine.shortage import plain_reason
from xword_cp.puzzle.cells import OPEN
from xword_cp.puzzle.results import Explanation
from xword_cp.tasks.job import Job
from xword_cp.tasks.remedies import Change, Remedies, required_in

# The kernel's steps for one question at first. One that stays open is asked again with more.
FIRST_STEPS = 10
TIGHTEST = 5


def explain(job: Job) -> Explanation:
    known = [Explanation()]

    def work() -> None:
        if job.solver.has_fill():
            known.append(Explanation(fillable=True, tightest=_tightest(job)))
        else:
            known.extend(explanation for explanation, _ in explanations(job))

    status = job.run(work)
    return replace(known[-1], status=status)


def explanations(job: Job) -> Iterator[tuple[Explanation, Change | None]]:
    """Ever better ones, of a grid without a fill. Each is true, so work can stop at any time."""

    def naming(conflict: Collection[int]) -> Explanation:
        names = tuple(job.grid.slots[number].name for number in sorted(conflict))
        return Explanation(fillable=False, conflict=names)

    whole = job.problem.whole
    yield naming(conflict := sorted(range(len(whole)), key=lambda x: len(whole[x]))), None
    for smaller in _shrinking(job, conflict):
        yield naming(conflict := smaller), None
    part = _part(job, conflict)
    yield (minimal := replace(naming(conflict), minimal=True, reason=plain_reason(part))), None
    for change, fills_grid in Remedies(job, part.slots).ever_better():
        yield replace(minimal, change=change.text, change_fills_grid=fills_grid), change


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
        chunk = -(-len(unsure) // 2)
        while unsure:
            dropped = set(unsure[-chunk:])
            rest = [number for number in conflict if number not in dropped]
            fills = job.solver.has_fill(part=_part(job, rest), steps=steps)
            if fills is False:
                conflict, unsure, chunk = rest, unsure[:-chunk], 2 * chunk
                yield conflict
            elif len(dropped) > 1:
                chunk = len(dropped) // 2
            else:
                needed |= dropped if fills else set()
                unsure.pop()
        steps *= 4
