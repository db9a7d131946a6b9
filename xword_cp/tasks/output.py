"""Where a job's fills are written."""

from dataclasses import dataclass
from pathlib import Path

from xword_cp.formats.fill_files import FillFormat, as_printed, fill_bytes
from xword_cp.puzzle.fill import Fill
from xword_cp.store.folder import OutputFolder
from xword_cp.store.record import ALL_KEYS, ALL_SHEETS
from xword_cp.tasks.job import Job


@dataclass
class Output:
    """The `path` of an output folder, and the `kind` of file that it gets for each fill."""

    path: Path
    kind: FillFormat
    hints: tuple[str, ...] = ()  # The files that the job's hint was read from.
    with_ipuz: bool = False  # Whether `update` writes an .ipuz beside each file.
    with_class_set: bool = False  # Whether `finish` writes all the sheets, and all the keys.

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

    def finish(self, folder: OutputFolder, fills: list[Fill]) -> None:
        """Write what is made of all the fills, once they are final."""
        if not (self.with_class_set and fills):
            return
        from xword_cp.formats.sheets.pages import Sheet, crossword_pages
        from xword_cp.formats.sheets.pdf import pdf_bytes

        printed = [(as_printed(fill.grid, fill.printing), fill.printing) for fill in fills]
        for name, sheet in ((ALL_SHEETS, Sheet.PUZZLE), (ALL_KEYS, Sheet.KEY)):
            pages = [crossword_pages(grid, sheet, printing)[0] for grid, printing in printed]
            folder.save_as(name, pdf_bytes(pages, fills[0].printing))
