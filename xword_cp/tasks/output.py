"""Where a job's fills are written."""

import contextlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from xword_cp.control import Stopped
from xword_cp.formats.grids.crossword import FillFormat, fill_bytes
from xword_cp.puzzle.fill import Fill
from xword_cp.store.folder import OutputFolder
from xword_cp.tasks.job import Job
from xword_cp.tasks.side_effects import mention_side_effects


def keep_best(
    job: Job, output: "Output | None", work: Callable[[], object], ranking: Callable[[], list[Fill]]
) -> list[Fill]:
    """The whole of a task that improves a ranking, which the folder has at any time."""
    fills: list[Fill] = []

    def keep_up() -> None:
        before, fills[:] = fills.copy(), ranking()
        if output and folder:
            output.update(job, folder, before, fills)
        job.statistics.fills, job.leader = len(fills), next(iter(fills), None)

    with job.running(), output.folder(job) if output else contextlib.nullcontext() as folder:
        try:
            deque(job.stream(lambda put: work(), keep_up))
        except Stopped:
            keep_up()
            raise
        keep_up()
    mention_side_effects(fills)
    return fills


@dataclass
class Output:
    path: Path
    kind: FillFormat

    def folder(self, job: Job, clear: bool = True) -> OutputFolder:
        return OutputFolder(self.path, job.sources, job.deadline, clear)

    def content(self, fill: Fill) -> bytes:
        return fill_bytes(fill, self.kind)

    def update(self, job: Job, folder: OutputFolder, before: list[Fill], now: list[Fill]) -> None:
        """Make a folder that has one ranking have another."""
        for number, fill in enumerate(now, 1):
            if number > len(before) or (
                fill is not before[number - 1] and fill != before[number - 1]
            ):
                folder.save(number, self.content(fill), self.kind)
        for number in range(len(before), len(now), -1):
            folder.withdraw(number, self.kind)
