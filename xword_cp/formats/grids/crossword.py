"""A crossword in any format: telling which one a file is, and writing a fill in one."""

import re
from dataclasses import replace
from enum import StrEnum

from xword_cp.errors import InputError, OutputError
from xword_cp.formats.grids.text_grid import parse_text_grid
from xword_cp.formats.reading import PLAIN, GridFormat, Reading
from xword_cp.formats.text import PUZ_MARK, ZIP_MARK, Source, Text, decode, paths_of, read_bytes
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.cells import OPEN, OUTSIDE, shown
from xword_cp.puzzle.clues import enumerated
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.words import NO_WORDS, WordList

MAX_MEGABYTES = 16

# The start of a JSON object, perhaps wrapped in a call such as `ipuz(`.
_JSON = re.compile(r"\s*(?:[\w.$]+\s*\(\s*)?\{")
_XML = re.compile(r"\s*<[?!a-zA-Z]")
_XD = re.compile(
    r"^ *## +[Gg]rid *$"  # A heading.
    r"|^ *[AD]\d+\. .* ~"  # A clue and its answer.
    r"|\A\s*\w+:.*(?:\n\w+:.*)*+\n\n\n\s*[A-Z#.]{2,}$",  # Metadata, two blank lines and a row.
    re.MULTILINE,
)
# The first clue of even the largest .xd grid is within this many characters.
_XD_WITHIN = 100_000
# An Exolve puzzle may be part of a web page, and begins within this many characters.
_UNREAD_WITHIN = 20_000
# Formats that are recognised only to say what to do with them.
_UNREAD = {
    "Across Lite's text format": re.compile(r"\s*<ACROSS PUZZLE"),
    "an Exolve puzzle": re.compile(r"(?s).*?exolve-begin"),
    "a Qxw file": re.compile(r"\s*#QXW"),
}


class FillFormat(StrEnum):
    TXT = "txt"
    PUZ = "puz"
    IPUZ = "ipuz"
    PDF = "pdf"


def load_grid(source: Source, reading: Reading = PLAIN) -> Grid:
    """Read a grid. Its content decides the format, unless `reading` names one.

    The module of a format is imported only when it is needed, which keeps a command's start quick.
    """
    name, data = read_bytes(source, MAX_MEGABYTES)
    kind = reading.grid_format
    if data.startswith(ZIP_MARK) and kind in (None, GridFormat.JPZ):
        from xword_cp.formats.grids.xml_files import unzipped

        data = unzipped(name, data, MAX_MEGABYTES)
        kind = GridFormat.JPZ
    if kind == GridFormat.PUZ or (kind is None and PUZ_MARK in data):
        from xword_cp.formats.grids.puz_file import parse_puz

        grid = parse_puz(name, data, reading.fold_accents)
    else:
        text = decode(name, data, reading.encoding)
        grid = grid_from_text(text, replace(reading, grid_format=kind))
    grid = replace(grid, sources=paths_of(source))
    if not grid.slots:
        advice = (Option("symbols"), " names its open cell and its block") if grid.dialect else ()
        raise InputError(name, Message("the grid has no slot to fill", advice=advice))
    return grid


def grid_from_text(text: Text, reading: Reading = PLAIN) -> Grid:
    kind = reading.grid_format or _recognise(text)
    if kind == GridFormat.IPUZ:
        from xword_cp.formats.grids.ipuz_file import parse_ipuz

        return parse_ipuz(text, reading.fold_accents)
    if kind in (GridFormat.JPZ, GridFormat.CFP):
        from xword_cp.formats.grids.xml_files import parse_xml

        return parse_xml(text, reading.fold_accents)
    if kind == GridFormat.XD:
        from xword_cp.formats.grids.xd_file import parse_xd

        return parse_xd(text, reading)
    return parse_text_grid(text, reading)


def _recognise(text: Text) -> GridFormat | None:
    """The format of a text, or None if it is a plain grid in one of the dialects."""
    if _JSON.match(text.content):
        return GridFormat.IPUZ
    for name, mark in _UNREAD.items():
        if mark.match(text.content, 0, _UNREAD_WITHIN):
            raise InputError(text.name, f"this is {name}; export it as .puz or .ipuz")
    if text.name.lower().endswith(".xd") or _XD.search(text.content, 0, _XD_WITHIN):
        return GridFormat.XD
    return GridFormat.JPZ if _XML.match(text.content) else None


def losses(grid: Grid, kind: FillFormat) -> list[str]:
    """Notices of what the solution files of a grid will drop."""
    if kind == FillFormat.TXT:  # Nobody expects clues in these.
        return cell_losses(grid, kind)
    return cell_losses(grid, kind) + orphaned_clues(grid)


def cell_losses(grid: Grid, kind: FillFormat) -> list[str]:
    """Notices of what a format cannot hold. Raises if that would change the puzzle unseen."""
    ipuz = Option("format", "ipuz")
    if grid.bars and kind == FillFormat.PUZ:
        raise OutputError(
            Message("this grid has bars, which .puz cannot hold", advice=["use ", ipuz])
        )
    if grid.bars and kind == FillFormat.TXT:
        return [Message("the bars are left out of .txt files", advice=[ipuz, " keeps them"])]
    if kind == FillFormat.PUZ and any(OUTSIDE in row for row in grid.rows):
        return [
            Message("cells outside the grid become blocks in .puz", advice=[ipuz, " keeps them"])
        ]
    return []


def orphaned_clues(grid: Grid) -> list[str]:
    """A notice of the clues that no fill can keep, since their answers are not known."""
    orphans = [clue for clue in grid.about.clues.values() if clue.text and OPEN in clue.entry]
    if not orphans:
        return []
    return [f"leaving out {counted(len(orphans), 'clue')} whose answer the file does not give"]


def fill_bytes(fill: Fill, kind: FillFormat, words: WordList = NO_WORDS) -> bytes:
    """A solution file's content. The clues of `words` win over those of the fill's own list."""
    if kind == FillFormat.TXT:
        return f"{fill}\n".encode()
    grid = fill.grid_clued_by(words)
    if fill.printing.enumerations:
        grid = enumerated(grid)
    return grid_bytes(grid, kind, fill.printing)


def grid_bytes(grid: Grid, kind: FillFormat, printing: Printing) -> bytes:
    if kind == FillFormat.PUZ:
        from xword_cp.formats.grids.puz_file import puz_bytes

        return puz_bytes(grid)
    if kind == FillFormat.IPUZ:
        from xword_cp.formats.grids.ipuz_writing import ipuz_bytes

        return ipuz_bytes(grid)
    if kind == FillFormat.PDF:
        from xword_cp.formats.sheets.pdf import crossword_pdf

        return crossword_pdf(grid, printing)
    return "".join(" ".join(map(shown, row)) + "\n" for row in grid.rows).encode()
