"""Up to K fills of a grid, perhaps written to a folder, perhaps from a checkpoint."""

import contextlib
from collections.abc import Callable, Generator
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from xword_cp.control import Status, Stopped
from xword_cp.engine.paths import Frontier
from xword_cp.engine.problem import Positions
from xword_cp.puzzle.fill import Fill
from xword_cp.tasks.job import Job
from xword_cp.tasks.many_files import ManyFilesWarning
from xword_cp.tasks.missing_clues import mention_missing_clues
from xword_cp.tasks.side_effects import mention_side_effects
from xword_cp.tasks.variety import Variety

if TYPE_CHECKING:
    from xword_cp.tasks.output import Output

# At the time limit, a caller gets this much longer to take the fills that have been found.
GRACE_SECONDS = 0.2

Put = Callable[[list[Positions]], None]


def fills(
    job: Job,
    limit: int | None,
    min_difference: int | None = None,
    output: "Output | None" = None,
    checkpoint: str | None = None,
) -> Generator[Fill, None, None]:
    """The fills as they are found and written. Any two differ in `min_difference` entries."""
    last, warning = [], ManyFilesWarning(job)
    with job.running(limit):
        job.connect()
        if job.repairs:
            from xword_cp.tasks.repair import repairable_grid

            job.turn_to(job.wait_for(lambda: repairable_grid(job)))
        if output and checkpoint:
            from xword_cp.tasks.resuming import resumed_fills

            found = resumed_fills(job, limit, output, checkpoint)
        else:
            found = _fresh_fills(job, limit, min_difference, output)
        with contextlib.closing(found):
            for fill in found:
                job.statistics.fills += 1
                if job.statistics.fills == 1:
                    mention_missing_clues(fill, output)
                if job.grid.cleared.avoid:
                    mention_side_effects([fill], job.statistics.fills)
                if job.statistics.fills == limit:
                    last = [fill]
                    break
                yield fill
                if output and not (limit or min_difference or job.rules.no_reuse):
                    warning.after_file(job.statistics.fills)
    # The last fill comes after the job has ended, so that a caller who stops at it has the result,
    # and finds the folder unlocked.
    yield from last


def _fresh_fills(
    job: Job, limit: int | None, min_difference: int | None, output: "Output | None"
) -> Generator[Fill, None, None]:
    def work(put: Put) -> None:
        if min_difference or job.rules.no_reuse:
            _vary(job, limit, Variety(job.problem, min_difference), put)
        else:
            list_fills(job, limit, put)

    with (
        output.folder(job) if output else contextlib.nullcontext() as folder,
        contextlib.closing(job.stream(work)) as batches,
    ):
        stopped_at = None
        for number, positions in enumerate(chain.from_iterable(batches), 1):
            try:
                job.poll()
            except Stopped as stop:
                stopped_at = stopped_at or job.deadline.elapsed
                grace_is_over = job.deadline.elapsed > stopped_at + GRACE_SECONDS
                if stop.status != Status.TIMEOUT or grace_is_over:
                    raise
            fill = job.fill(positions)
            if output and folder:
                folder.save(number, output.content(fill), output.kind)
            yield fill


def list_fills(job: Job, limit: int | None, put: Put) -> None:
    def accept(batch: list[Positions], frontier: Frontier) -> None:
        job.statistics.covered = frontier.covered
        if batch:
            put(batch)

    job.solver.run(replace(job.solver.base, limit=limit), accept, job.executor)


def _vary(job: Job, limit: int | None, variety: Variety, put: Put) -> None:
    """A fresh search for each fill, with the rule that it be unlike each earlier one."""
    solver, earlier = job.solver, []
    while found := solver.some_fills(1):
        put(found)
        earlier += found
        if len(earlier) == limit or not (unlike := variety.unlike(job.problem, earlier)):
            return
        solver = job.solver_of(unlike, len(earlier), hinted=False)
