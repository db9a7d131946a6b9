"""K filled grids with different patterns, best first, saved as they come."""

import contextlib
import math
from collections import deque

from xword_cp.control import Stopped, notice
from xword_cp.puzzle.fill import Fill, entry_scores
from xword_cp.puzzle.pattern import measures
from xword_cp.puzzle.results import Ranking
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.designer import Designer
from xword_cp.tasks.job import Job
from xword_cp.tasks.output import Output


def design(job: Job, brief: Brief, limit: int, output: Output | None) -> Ranking:
    designer, fills = Designer(job, brief, limit), list[Fill]()

    def keep_up() -> None:
        nonlocal fills
        before, fills = fills, [each.fill for each in designer.ranking]
        if output and folder:
            output.update(job, folder, before, fills)
        job.statistics.fills, job.leader = len(fills), next(iter(fills), None)

    with job.running(), output.folder(job) if output else contextlib.nullcontext() as folder:
        try:
            deque(job.stream(lambda put: designer.work(), keep_up))
        except Stopped:
            keep_up()
            raise
        keep_up()
    for number, fill in enumerate(fills, 1):
        found, limits = vars(measures(fill._grid)), vars(brief.limits)
        if odd := [
            f"{name} {found[name]}, not {most}"
            for name, most in limits.items()
            if found[name] > most
        ]:
            notice(f"grid {number} is past what published grids have: {'; '.join(odd)}")
    scores = tuple(math.fsum(entry_scores(fill, job.words.scores)) for fill in fills)
    status = job.result.status
    return Ranking(
        status=status, fills=tuple(fills), scores=scores, optimal=False, reason=designer.reason
    )
