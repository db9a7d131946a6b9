"""The K best fills: a good first one, improved until the time is up or nothing better exists."""

from typing import TYPE_CHECKING

from xword_cp.control import Status
from xword_cp.puzzle.results import Ranking
from xword_cp.tasks.best.stages import Stages, total_score
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import run

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output


def best(
    job: Job,
    limit: int | None,
    output: "Output | None" = None,
    min_difference: int | None = None,
    best_floor: bool = False,
) -> Ranking:
    """The folder has the best so far at any time."""
    search = Stages(job, limit, min_difference, best_floor)
    search.start_from_hint()  # This comes before the deadline is looked at, however near that is.
    fills = run(job, search, output)
    scores = tuple(map(total_score, fills))
    optimal = job.result.status == Status.COMPLETE and search.is_exact and bool(fills)
    bound = scores[0] if optimal else search.bound
    return Ranking(
        status=job.result.status,
        fills=tuple(fills),
        scores=scores,
        optimal=optimal,
        bound=max(bound, scores[0]) if scores and bound is not None else None,
        floor=search.floors.known if search.floors else None,
        reason=job.result.reason,
    )
