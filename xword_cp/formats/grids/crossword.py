"""A crossword in any format: telling which one a file is, and writing a fill in one."""

import re
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from xword_cp.errors import InputError, OutputError, counted
from xword_cp.formats.grids.text_grid import parse_text_grid
from xword_cp.formats.text import PUZ_MARK, Source, Text, decode, paths_of, read_bytes
from xword_cp.puzzle.fill import Fill, filled_grid
from xword_cp.puzzle.grid import OPEN, OUTSIDE, Grid

MAX_MEGABYTES = 16

_JSON = re.compile(r"\s*(?:[\w.$]+\s*\(\s*)?\{")


class GridFormat(StrEnum):
    LAB = "lab"
    INGRID = "ingrid"
    ORCA = "orca"
    CS50 = "cs50"
    PUZ = "puz"
    IPUZ = "ipuz"


class FillFormat(StrEnum):
    TXT = "txt"
    PUZ = "puz"
    IPUZ = "ipuz"


def load_grid(source: Source, kind: GridFormat | None = None, fold_accents: bool = False) -> Grid:
    """Without a `kind`, the content decides. A format's library is imported when it is needed."""
    name, data = read_bytes(source, MAX_MEGABYTES)
    if kind == GridFormat.PUZ or (kind is None and PUZ_MARK in data):
        from xword_cp.formats.grids.puz_file import parse_puz

        grid = parse_puz(name, data, fold_accents)
    else:
        grid = grid_from_text(decode(name, data), kind, fold_accents)
    grid = replace(grid, sources=paths_of(source))
    if not grid.slots:
        raise InputError(name, "the grid has no slot to fill")
    return grid


def grid_from_text(text: Text, kind: GridFormat | None = None, fold_accents: bool = False) -> Grid:
    if kind == GridFormat.IPUZ or (kind is None and _JSON.match(text.content)):
        from xword_cp.formats.grids.ipuz_file import parse_ipuz

        return parse_ipuz(text, fold_accents)
    return parse_text_grid(text, kind, fold_accents)


def losses(grid: Grid, kind: FillFormat) -> list[str]:
    """Notices of what a format will drop. Raises if that would change the puzzle unseen."""
    if grid.bars and kind == FillFormat.PUZ:
        raise OutputError("this grid has bars, which .puz cannot hold; use --format ipuz")
    if kind == FillFormat.TXT:
        return ["the bars are left out of .txt files; --format ipuz keeps them"] * bool(grid.bars)
    notices = []
    if kind == FillFormat.PUZ and any(OUTSIDE in row for row in grid.cells):
        notices.append("cells outside the grid become blocks in .puz; --format ipuz keeps them")
    if orphans := sum(OPEN in clue.entry for clue in grid.paper.clues.values()):
        notices.append(
            f"leaving out {counted(orphans, 'clue')} whose answer the file does not give"
        )
    return notices


def fill_bytes(fill: Fill, kind: FillFormat, clues: Mapping[str, str]) -> bytes:
    """A solution file. `clues` are those of the word list, by word."""
    if kind == FillFormat.TXT:
        return f"{fill}\n".encode()
    if kind == FillFormat.PUZ:
        from xword_cp.formats.grids.puz_file import puz_bytes

        return puz_bytes(filled_grid(fill, clues))
    from xword_cp.formats.grids.ipuz_file import ipuz_bytes

    return ipuz_bytes(filled_grid(fill, clues))
