"""The K best fills: a good first one, improved until the time is up or nothing better exists."""

from typing import TYPE_CHECKING

from xword_cp.control import Status
from xword_cp.puzzle.results import Ranking
from xword_cp.tasks.best.stages import Stages
from xword_cp.tasks.job import Job
from xword_cp.tasks.missing_clues import mention_missing_clues
from xword_cp.tasks.runner import run, total_score

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output


def best(
    job: Job,
    limit: int | None,
    output: "Output | None" = None,
    min_difference: int | None = None,
    best_floor: bool = False,
) -> Ranking:
    """Find the `limit` best fills, or rank all for None. The folder has the best so far."""
    search = Stages(job, limit, min_difference, best_floor)
    if not job.repairs:
        # This comes before the deadline is looked at, however near that is.
        search.start_from_hint()
    fills = run(job, search, output)
    if fills:
        mention_missing_clues(fills[0], output)
    scores = tuple(map(total_score, fills))
    optimal = job.result.status == Status.COMPLETE and search.is_exact and bool(fills)
    if optimal and not job.wanted:
        bound = scores[0]
    elif fills and search.bound is not None:
        bound = max(search.bound, scores[0])  # Rounding must not leave it below a real total.
    else:
        bound = None
    return Ranking(
        status=job.result.status,
        fills=tuple(fills),
        scores=scores,
        optimal=optimal,
        bound=bound,
        floor=search.floors.known if search.floors else None,
        reason=job.result.reason,
        placed=tuple(map(job.wanted.placed, fills)) if job.wanted else (),
        left_out=tuple(map(job.wanted.left_out, fills)) if job.wanted else (),
    )
