"""The number of fills of a grid."""

from collections import deque
from dataclasses import replace

from xword_cp.engine.paths import Frontier
from xword_cp.engine.query import Goal
from xword_cp.puzzle.results import Result
from xword_cp.tasks.job import Job


def count(job: Job, checkpoint: str | None = None) -> Result:
    def note(_fills: object, frontier: Frontier) -> None:
        job.statistics.fills, job.statistics.covered = frontier.fills, frontier.covered

    def work(_put: object) -> None:
        job.solver.run(replace(job.solver.base, goal=Goal.COUNT), note, job.executor)

    with job.running():
        job.connect()
        if checkpoint:
            from xword_cp.tasks.resuming import resumed_count

            resumed_count(job, checkpoint)
        else:
            deque(job.stream(work))
    return job.result
