"""Where a job's fills are written."""

from dataclasses import dataclass
from pathlib import Path

from xword_cp.formats.grids.crossword import FillFormat, fill_bytes
from xword_cp.puzzle.fill import Fill
from xword_cp.store.folder import OutputFolder
from xword_cp.tasks.job import Job


@dataclass
class Output:
    path: Path
    kind: FillFormat

    def folder(self, job: Job, clear: bool = True) -> OutputFolder:
        return OutputFolder(self.path, job.sources, job.deadline, clear)

    def content(self, fill: Fill) -> bytes:
        return fill_bytes(fill, self.kind)

    def update(self, folder: OutputFolder, before: list[Fill], now: list[Fill]) -> None:
        """Make a folder that has one ranking have another."""
        for number, fill in enumerate(now, 1):
            if number > len(before) or (
                fill is not before[number - 1] and fill != before[number - 1]
            ):
                folder.save(number, self.content(fill), self.kind)
        for number in range(len(before), len(now), -1):
            folder.withdraw(number, self.kind)
