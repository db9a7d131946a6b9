"""The K best fills: a good first one, improved until the time is up or nothing better exists."""

import contextlib
import math
import time
from collections import deque
from typing import TYPE_CHECKING

from xword_cp.control import Status, Stopped
from xword_cp.engine.problem import Positions
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.results import Ranking
from xword_cp.tasks.best.stages import Stages
from xword_cp.tasks.job import Job
from xword_cp.tasks.side_effects import mention_side_effects

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output

# Improvements are saved together for this long, and saving gets at most a share of the time.
SAVE_SECONDS, SAVE_SHARE = 0.1, 0.1


def best(
    job: Job,
    limit: int | None,
    output: "Output | None" = None,
    min_difference: int | None = None,
    best_floor: bool = False,
) -> Ranking:
    """The folder has the best so far at any time."""
    search = Stages(job, limit, min_difference, best_floor)
    fills: dict[Positions, Fill] = {}  # Best first.
    seen, due = None, 0.0

    def total(fill: Fill) -> float:
        return math.fsum(fill.scores.values())

    def keep_up(at_once: bool = False) -> None:
        nonlocal fills, seen, due
        if seen == (version := search.version) or not (at_once or time.monotonic() >= due):
            return
        started, before = time.monotonic(), list(fills.values())
        ranked = [(x, fills.get(x) or job.fill(search.solution(x))) for x in search.ranking()]
        fills = dict(sorted(ranked, key=lambda pair: -total(pair[1])))
        if output and folder:
            output.update(job, folder, before, list(fills.values()))
        job.statistics.fills, job.leader = len(fills), next(iter(fills.values()), None)
        job.statistics.bound = search.bound
        seen, due = version, started + max(SAVE_SECONDS, (time.monotonic() - started) / SAVE_SHARE)

    with job.running(), output.folder(job) if output else contextlib.nullcontext() as folder:
        try:
            deque(job.stream(lambda put: search.work(), keep_up))
        except Stopped:
            keep_up(at_once=True)
            raise
        keep_up(at_once=True)
    mention_side_effects(fills.values())
    scores = tuple(map(total, fills.values()))
    optimal = job.result.status == Status.COMPLETE and search.is_exact and bool(fills)
    bound = scores[0] if optimal else search.bound
    return Ranking(
        status=job.result.status,
        fills=tuple(fills.values()),
        scores=scores,
        optimal=optimal,
        bound=max(bound, scores[0]) if scores and bound is not None else None,
        floor=search.floors.known if search.floors else None,
        reason=job.result.reason,
    )
