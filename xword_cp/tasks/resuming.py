"""Running a job from where its checkpoint stands, and saving as it goes."""

import contextlib
import os
from collections.abc import Callable, Generator
from dataclasses import replace
from typing import TYPE_CHECKING

from xword_cp.control import Stopped, notice
from xword_cp.engine.paths import Frontier
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Goal
from xword_cp.errors import XwordError
from xword_cp.messages import counted
from xword_cp.puzzle.fill import Fill
from xword_cp.store import checkpoint
from xword_cp.store.checkpoint import Checkpoint, Saved
from xword_cp.store.folder import is_reserved
from xword_cp.store.ledger import Ledger
from xword_cp.tasks.job import Job
from xword_cp.tasks.output import Output

if TYPE_CHECKING:
    from xword_cp.tasks.count.plan import Plan

# A save is due after a tenth of the time so far, which is all that a crash then costs. But saves
# are at least this far apart. New fills wait no longer, since their files come after the save.
LEAST_SECONDS = 0.1
# And saves are at most this far apart.
MOST_SECONDS = 5.0
# So many new fills are saved at once, which bounds the memory.
MOST_UNSAVED = 1000
# Python refuses to read a whole number of more than 4,300 digits, so a larger count is not saved.
MOST_DIGITS = 4000

Stage = tuple[list[Positions], Frontier]
"""Some fills, and the frontier that holds once they are kept."""


def resumed_count(job: Job, name: str, plan: "Plan", note: Callable[[int, float], object]) -> None:
    """Only a search of the whole grid has paths to save. Any other count saves its result."""
    with _opened(name, job, "count") as file:
        if file.is_outdated and checkpoint.outdated_grid(job.grid).cleared.former:
            notice(f"{name} is from a release that miscounted a rework, so the count starts anew")
            file.start_anew()
        saved = file.saved.frontier if file.saved else None
        job.statistics.fills = saved.fills if saved else 0
        if (saved and not saved.paths) or job.wait_for(lambda: plan.is_one_search):
            with contextlib.closing(_due(job, file, Goal.COUNT, None)) as due:
                for _, frontier in due:
                    file.save(Saved(frontier))
                    job.statistics.fills = frontier.fills
            return
        notice(f"this count needs no search of the whole grid, so {name} gets only its result")
        note(job.wait_for(lambda: plan.count(note)) or 0, 1)
        if job.statistics.fills < 10**MOST_DIGITS:
            file.save(Saved(Frontier((), job.statistics.fills, 1.0)))


def resumed_fills(
    job: Job, limit: int | None, output: Output, name: str
) -> Generator[Fill, None, None]:
    """The fills that this run adds to the folder."""
    is_the_folder = os.path.realpath(name) == os.path.realpath(output.path)
    if is_the_folder or is_reserved(os.path.basename(name)):
        raise XwordError(f"{name} is named like the output folder or a file of it; choose another")
    with _opened(name, job, f"solve {output.kind}") as file, output.folder(job, False) as folder:
        if file.is_outdated:
            _go_on_as_begun(job, name)
        ledger = Ledger(file, folder, job.fill_of, output.kind, output.content)
        with job.deadline.paused():  # Or with many files, a short time limit would get nowhere.
            ledger.take_over(job.deadline)
        job.statistics.fills = ledger.written
        with contextlib.closing(_due(job, file, Goal.LIST, limit)) as due, ledger.noting_written():
            for batch, frontier in due:
                ledger.save(frontier, map(job.fill, batch))
                yield from ledger.write(limit)


def stages(
    job: Job, goal: Goal, limit: int | None, start: Frontier | None
) -> Generator[Stage, None, None]:
    """The outcome of each unit, from `start` or from the beginning."""

    def work(put: Callable[[Stage], None]) -> None:
        query = replace(job.solver.base, goal=goal, limit=limit, resumable=True)
        job.solver.run(query, lambda batch, frontier: put((batch, frontier)), job.executor, start)

    return job.stream(work)


def _go_on_as_begun(job: Job, name: str) -> None:
    """Give a job the rework of its outdated checkpoint, whose paths are of that search."""
    job.grid = checkpoint.outdated_grid(job.grid)
    if job.grid.cleared.former:
        notice(
            f"{name} is from a release in which a rework had to change an entry besides the "
            "refilled ones, and this run keeps to that"
        )


def _due(job: Job, file: Checkpoint, goal: Goal, limit: int | None) -> Generator[Stage, None, None]:
    """The stages, merged into those that are due to be saved."""
    start = file.saved.frontier if file.saved else None
    if start:
        share = f"about {min(start.covered, 0.99):.0%}" if start.paths else "all"
        so_far = f"{share} searched, {counted(job.statistics.fills, 'fill')} so far"
        notice(f"going on from {file.name}: {so_far}")
    fills: list[Positions] = []
    unsaved = stop = None
    saved_at = -MOST_SECONDS  # So that the first stage is saved at once.
    try:
        with contextlib.closing(stages(job, goal, limit, start)) as each:
            for batch, unsaved in each:
                fills += batch
                job.statistics.covered = unsaved.covered
                now = job.deadline.elapsed
                wait = LEAST_SECONDS if fills else min(max(LEAST_SECONDS, now / 10), MOST_SECONDS)
                if now >= saved_at + wait or len(fills) >= MOST_UNSAVED:
                    yield fills, unsaved
                    fills, unsaved, saved_at = [], None, job.deadline.elapsed
    except Stopped as stopped:
        stop = stopped
    if unsaved:
        yield fills, unsaved
    if stop:
        raise stop


def _opened(name: str, job: Job, kind: str) -> contextlib.AbstractContextManager[Checkpoint]:
    owner = job.deadline.wait_for(
        lambda: checkpoint.identity(kind, job.words, job.grid, job.rules, job.seed)
    )
    return checkpoint.opened(
        name, owner, checkpoint.outdated_identity(owner, job.grid), job.sources
    )
