"""A fill, or any other grid, as the bytes of a solution file.

The module of a format is imported only when it is needed, which keeps a command's start quick.
"""

from dataclasses import replace
from enum import StrEnum

from xword_cp.puzzle.cells import shown
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.words import NO_WORDS, WordList


class FillFormat(StrEnum):
    TXT = "txt"
    PUZ = "puz"
    IPUZ = "ipuz"
    PDF = "pdf"
    HTML = "html"


# The formats that go to a solver. Nobody edits or reads back one, and it can be made again.
HANDED_OUT = ("pdf", "svg", "html")


def fill_bytes(fill: Fill, kind: FillFormat, words: WordList = NO_WORDS) -> bytes:
    """A solution file's content. The clues of `words` win over those of the fill's own list."""
    if kind == FillFormat.TXT:
        return f"{fill}\n".encode()
    return grid_bytes(as_printed(fill.grid_clued_by(words), fill.printing), kind, fill.printing)


def as_printed(grid: Grid, printing: Printing) -> Grid:
    """Make those choices a part of the puzzle that a puzzle's file can hold too."""
    if not (printing.enumerations or printing.marked):
        return grid
    from xword_cp.puzzle.picture import MARKED

    marked = [slot for slot in grid.slots if slot.pattern in printing.marked]
    about = replace(
        grid.about,
        shades={place: MARKED for slot in marked for place in slot.cells} | dict(grid.shades),
        shows_enumerations=printing.enumerations or grid.about.shows_enumerations,
    )
    return replace(grid, about=about)


def grid_bytes(grid: Grid, kind: FillFormat, printing: Printing) -> bytes:
    if kind == FillFormat.PUZ:
        from xword_cp.formats.grids.puz_file import puz_bytes
        from xword_cp.formats.headings import Headings

        return puz_bytes(grid, Headings(printing.headings))
    if kind == FillFormat.IPUZ:
        from xword_cp.formats.grids.ipuz_writing import ipuz_bytes

        return ipuz_bytes(grid)
    if kind == FillFormat.PDF:
        from xword_cp.formats.sheets.pdf import crossword_pdf

        return crossword_pdf(grid, printing)
    if kind == FillFormat.HTML:
        from xword_cp.formats.solving.crossword_page import crossword_page

        return crossword_page(grid, printing)
    return "".join(" ".join(map(shown, row)) + "\n" for row in grid.rows).encode()
