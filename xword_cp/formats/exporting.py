"""A puzzle as the bytes of any file that `export` writes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xword_cp.control import notice
from xword_cp.errors import OutputError
from xword_cp.formats.fill_files import HANDED_OUT, FillFormat, as_printed, grid_bytes
from xword_cp.formats.grids.ipuz_writing import ipuz_bytes
from xword_cp.formats.grids.losses import losses
from xword_cp.formats.grids.shown_clues import shown_clues
from xword_cp.formats.sheets.clue_table import table_bytes
from xword_cp.formats.sheets.pages import Sheet, crossword_pages
from xword_cp.formats.sheets.svg import svg_bytes
from xword_cp.messages import Message, Option, counted, quoted
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import Printing

FORMATS = ("pdf", "svg", "html", "puz", "ipuz", "txt", "csv")


def format_of(path: str | None, named: str | None) -> str:
    """The format that was named, or else that of the path's ending."""
    if named is not None or path is None:
        if named not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {named!r}")
        return str(named)
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending == "htm":
        return "html"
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
    if sheet and kind not in ("pdf", "svg"):
        raise OutputError(Message(Option("sheet"), f" is for .pdf and .svg, not .{kind}"))
    if printing.marked and kind in ("txt", "csv"):
        raise OutputError(Message(Option("mark"), f" shades cells, which a .{kind} cannot"))
    if extensions and kind != "ipuz":
        raise ValueError(f"extensions are for ipuz, not {kind}")
    grid = as_printed(grid, printing)
    for loss in losses(grid, kind):
        notice(loss)
    is_for_a_solver = kind in HANDED_OUT and sheet != Sheet.KEY
    if is_for_a_solver and not printing.word_bank:
        _mention_missing_clues(grid)

    if kind == "csv":
        return table_bytes(grid)
    if kind == "ipuz":
        return ipuz_bytes(grid, extensions)
    if kind not in ("pdf", "svg"):
        return grid_bytes(grid, FillFormat(kind), printing)
    pages = crossword_pages(grid, Sheet(sheet) if sheet else None, printing)
    if kind == "svg":
        return svg_bytes(pages)
    from xword_cp.formats.sheets.pdf import pdf_bytes

    return pdf_bytes(pages, printing)


def _mention_missing_clues(grid: Grid) -> None:
    if unclued := [clue for clue in shown_clues(grid).values() if not clue.text]:
        fact = f"there is no clue for {counted(len(unclued), 'entry', 'entries')}"
        notice(Message(fact, advice=["export a .csv, fill it in, and add ", Option("clues")]))
