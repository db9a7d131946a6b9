"""Where a job's fills are written."""

from dataclasses import dataclass
from pathlib import Path

from xword_cp.formats.grids.crossword import FillFormat, fill_bytes
from xword_cp.puzzle.fill import Fill
from xword_cp.store.folder import OutputFolder
from xword_cp.tasks.job import Job


@dataclass
class Output:
    """The `path` of an output folder, and the `kind` of file that it gets for each fill."""

    path: Path
    kind: FillFormat
    hints: tuple[str, ...] = ()  # The files that the job's hint was read from.
    with_ipuz: bool = False  # Whether `update` writes an .ipuz beside each file.

    def folder(self, job: Job, clear: bool = True, keep_results: bool = False) -> OutputFolder:
        """The folder as a context manager. See `OutputFolder` for the options."""
        return OutputFolder(self.path, job.sources, job.deadline, clear, keep_results, self.hints)

    def content(self, fill: Fill) -> bytes:
        return fill_bytes(fill, self.kind)

    def update(self, folder: OutputFolder, before: list[Fill], now: list[Fill]) -> None:
        """Replace the fills `before` in a folder by the fills `now`, with the fewest writes."""
        for number, fill in enumerate(now, 1):
            saved = before[number - 1] if number <= len(before) else None
            # Most fills are the very ones that were saved, and comparing rows is slow.
            if fill is not saved and fill != saved:
                if self.with_ipuz:
                    folder.save(number, fill_bytes(fill, FillFormat.IPUZ), FillFormat.IPUZ)
                folder.save(number, self.content(fill), self.kind)
        for number in range(len(before), len(now), -1):
            folder.withdraw(number, self.kind)
            if self.with_ipuz:
                folder.withdraw(number, FillFormat.IPUZ)
