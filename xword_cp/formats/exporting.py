"""A puzzle as the bytes of any file that `export` writes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xword_cp.control import notice
from xword_cp.errors import OutputError
from xword_cp.formats.grids.clues import clue_text, clued_slots
from xword_cp.formats.grids.crossword import FillFormat, cell_losses, grid_bytes
from xword_cp.formats.grids.ipuz_writing import ipuz_bytes
from xword_cp.formats.sheets.clue_table import table_bytes
from xword_cp.formats.sheets.pages import Sheet, crossword_pages
from xword_cp.formats.sheets.svg import svg_bytes
from xword_cp.messages import Message, Option, counted, quoted
from xword_cp.puzzle.clues import enumerated
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import Printing

# The limit on the size of a table of clues.
MAX_MEGABYTES = 16
FORMATS = ("pdf", "svg", "puz", "ipuz", "txt", "csv")
# The formats of sheets. Nobody edits one, and it can be made again, so no copy of it is kept.
REMADE = ("pdf", "svg")


def format_of(path: str | None, named: str | None) -> str:
    """The format that was named, or else that of the path's ending."""
    if named is not None or path is None:
        if named not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {named!r}")
        return str(named)
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in FORMATS:
        raise OutputError(f"{quoted(path)} should end in one of .{', .'.join(FORMATS)}")
    return ending


def exported(
    grid: Grid,
    kind: str,
    printing: Printing,
    sheet: str | None = None,
    extensions: Mapping[str, Any] | None = None,
) -> bytes:
    """The content of a file of the format `kind`. What it cannot hold gets a notice."""
    for name, given in (("sheet", sheet), ("mark", printing.marked)):
        if given and kind not in REMADE:
            raise OutputError(Message(Option(name), f" is for .pdf and .svg, not .{kind}"))
    if extensions and kind != "ipuz":
        raise ValueError(f"extensions are for ipuz, not {kind}")
    if printing.enumerations:
        grid = enumerated(grid)
    if kind in REMADE:
        return _sheets(grid, kind, printing, Sheet(sheet) if sheet else None)
    if kind == "csv":
        return table_bytes(grid)
    if kind == "ipuz":
        return ipuz_bytes(grid, extensions)
    if kind == "txt" and (grid.about.clues or grid.title or grid.author):
        notice("a .txt has the grid alone; .ipuz and .puz keep the clues, title and author")
    for loss in cell_losses(grid, FillFormat(kind)):
        notice(loss)
    return grid_bytes(grid, FillFormat(kind), printing)


def _sheets(grid: Grid, kind: str, printing: Printing, sheet: Sheet | None) -> bytes:
    unclued = [slot for slot in clued_slots(grid) if not clue_text(grid, slot.name)]
    if unclued and sheet != Sheet.KEY and not printing.word_bank:
        fact = f"there is no clue for {counted(len(unclued), 'entry', 'entries')}"
        notice(Message(fact, advice=["export a .csv, fill it in, and add ", Option("clues")]))
    if kind == "svg":
        return svg_bytes(crossword_pages(grid, sheet, printing))
    from xword_cp.formats.sheets.pdf import crossword_pdf

    return crossword_pdf(grid, printing, sheet)
