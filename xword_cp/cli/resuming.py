"""`--checkpoint`: running a job from where its file stands, and saving as it goes."""

import contextlib
import time
from collections.abc import Generator
from typing import TYPE_CHECKING

from xword_cp.engine.paths import Progress
from xword_cp.errors import counted
from xword_cp.puzzle.fill import Fill
from xword_cp.store import checkpoint
from xword_cp.store.checkpoint import Checkpoint, Saved

if TYPE_CHECKING:
    from xword_cp.tasks.job import Job

# A crash costs a tenth of the time so far, within these bounds. New fills are saved at the lower.
LEAST_SECONDS, MOST_SECONDS = 0.1, 5.0
MOST_UNSAVED = 1000


def opened(
    name: str, job: "Job", kind: str, sources: list[str]
) -> contextlib.AbstractContextManager[Checkpoint]:
    owner = job.watch.wait_for(
        lambda: checkpoint.identity(kind, job.words, job.grid, job.rules, job.seed)
    )
    return checkpoint.opened(name, owner, sources)


def stages(
    job: "Job", file: Checkpoint, limit: int | None, counting: bool = False
) -> Generator[tuple[Progress, list[Fill]], None, None]:
    """Each state of the search that is due to be saved, and the fills since the one before."""
    start = file.saved.progress if file.saved else None
    if start:
        share = f"about {min(start.covered, 0.99):.0%}" if start.paths else "all"
        so_far = f"{share} searched, {counted(job.watch.fills, 'fill')} so far"
        job.watch.notify(f"going on from {file.name}: {so_far}")
    fills: list[Fill] = []
    progress, settled, saved_at = start, 0, 0.0
    with contextlib.closing(job.resume(start, limit, counting)) as items:
        for item in items:
            if isinstance(item, Fill):
                fills.append(item)
                continue
            progress, settled = item, len(fills)
            wait = LEAST_SECONDS if fills else job.watch.seconds / 10
            wait = min(max(LEAST_SECONDS, wait), MOST_SECONDS)
            if time.monotonic() >= saved_at + wait or settled >= MOST_UNSAVED:
                yield progress, fills
                fills, settled, saved_at = [], 0, time.monotonic()
    if progress:
        yield progress, fills[:settled]  # Any others are of a unit whose report was cut off.


def count(job: "Job", name: str, sources: list[str]) -> None:
    with opened(name, job, "count", sources) as file:
        job.watch.fills = file.saved.progress.fills if file.saved else 0
        with contextlib.closing(stages(job, file, None, counting=True)) as due:
            for progress, _ in due:
                file.save(Saved(progress))
