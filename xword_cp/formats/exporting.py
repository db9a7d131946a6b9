"""A puzzle as the bytes of any file that `export` writes."""

from pathlib import Path

from xword_cp.control import notice
from xword_cp.errors import OutputError
from xword_cp.formats.grids.clues import clue_text, clued_slots
from xword_cp.formats.grids.crossword import FillFormat, grid_bytes, losses
from xword_cp.formats.sheets.clue_table import table_bytes
from xword_cp.formats.sheets.pages import Sheet, crossword_pages
from xword_cp.formats.sheets.svg import svg_bytes
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.grid import Grid

MAX_MEGABYTES = 16
ENDINGS = ("pdf", "svg", "puz", "ipuz", "txt", "csv")
# Nobody works on in these, so a file that is there may simply be replaced.
REMADE = ("pdf", "svg")


def ending_of(name: str) -> str:
    if (ending := Path(name).suffix.lower()[1:]) not in ENDINGS:
        raise OutputError(f"{quoted(name)} should end in one of .{', .'.join(ENDINGS)}")
    return ending


def exported(grid: Grid, ending: str, sheet: str | None = None) -> bytes:
    chosen = Sheet(sheet) if sheet else None
    if chosen and ending not in REMADE:
        raise OutputError(f"--sheet is for .pdf and .svg, not .{ending}")
    if ending == "csv":
        return table_bytes(grid)
    if ending == "txt" and (grid.about.clues or grid.about.title or grid.about.author):
        notice("a .txt has the grid alone; .ipuz and .puz keep the clues, title and author")
    if ending not in REMADE:
        for loss in losses(grid, FillFormat(ending), filling=False):
            notice(loss)
        return grid_bytes(grid, FillFormat(ending))
    bare = sum(not clue_text(grid, slot.name) for slot in clued_slots(grid))
    if bare and chosen != Sheet.KEY and not grid.about.word_bank:
        notice(
            f"there is no clue for {counted(bare, 'entry', 'entries')}; "
            "export a .csv, fill it in, and add --clues"
        )
    if ending == "svg":
        return svg_bytes(crossword_pages(grid, chosen))
    from xword_cp.formats.sheets.pdf import crossword_pdf

    return crossword_pdf(grid, chosen)
