"""K filled grids with different patterns, best first, saved as they come."""

import math

from xword_cp.control import notice
from xword_cp.puzzle.pattern import measures
from xword_cp.puzzle.results import Ranking
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.designer import Designer
from xword_cp.tasks.job import Job
from xword_cp.tasks.output import Output
from xword_cp.tasks.runner import run


def design(job: Job, brief: Brief, limit: int, output: Output | None) -> Ranking:
    designer = Designer(job, brief, limit)
    fills = run(job, designer, output)
    for number, fill in enumerate(fills, 1):
        found, limits = vars(measures(fill.unfilled)), vars(brief.limits)
        if odd := [
            f"{name} {found[name]}, not {most}"
            for name, most in limits.items()
            if found[name] > most
        ]:
            notice(f"grid {number} is past what published grids have: {'; '.join(odd)}")
    scores = tuple(math.fsum(fill.scores.values()) for fill in fills)
    status = job.result.status
    return Ranking(
        status=status, fills=tuple(fills), scores=scores, optimal=False, reason=designer.reason
    )
