"""Where a job's fills are written."""

from dataclasses import dataclass
from pathlib import Path

from xword_cp.control import notice
from xword_cp.formats.grids.crossword import FillFormat, fill_bytes
from xword_cp.puzzle.fill import Fill
from xword_cp.store.folder import OutputFolder
from xword_cp.tasks.job import Job

MANY_FILES = 100_000


@dataclass(frozen=True)
class Output:
    path: Path
    kind: FillFormat

    def folder(self, job: Job, clear: bool = True) -> OutputFolder:
        return OutputFolder(self.path, job.sources, job.deadline, clear)

    def content(self, job: Job, fill: Fill) -> bytes:
        return fill_bytes(fill, self.kind, job.words.clues)

    def mention_many(self, files: int, limit: int | None) -> None:
        if files == MANY_FILES and limit is None:
            notice(
                f"{MANY_FILES:,} files so far; `xword-cp count` counts fills without "
                "writing them, and `--out -` streams them"
            )
