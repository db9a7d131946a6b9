"""The lab format: an optional size line, then rows of `0` (open), `*` (block) and letters."""

from xword_cp.errors import InputError, quoted
from xword_cp.formats.rows import Row, check_rectangle, split_rows
from xword_cp.formats.text import Text
from xword_cp.grid import BLOCK, MAX_SIDE, OPEN, Grid
from xword_cp.words import fold

MAX_MEGABYTES = 16

_SYMBOLS = {"0": OPEN, "*": BLOCK}


def parse_lab(text: Text, fold_accents: bool = False) -> Grid:
    size_line, rows = _behind_size_line(split_rows(text, MAX_SIDE))
    cells = tuple(
        tuple(_cell(text.name, row, index, fold_accents) for index in range(len(row.symbols)))
        for row in rows
    )
    check_rectangle(text.name, rows, MAX_SIDE, size_line)
    return Grid(cells, text.notices)


def _behind_size_line(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """Whatever stands above the size line is a title, unless it is plainly part of the grid."""
    for index, row in enumerate(rows):
        if row.size:
            return row, rows[index + 1 :]
        if all(len(symbol) == 1 for symbol in row.symbols) and "0" in row.symbols:
            break
    return None, rows


def _cell(name: str, row: Row, index: int, fold_accents: bool) -> str:
    symbol = row.symbols[index]
    if symbol in _SYMBOLS:
        return _SYMBOLS[symbol]
    letter = fold(symbol, fold_accents)
    if len(letter) == 1 and letter.isalpha():
        return letter
    cause = (
        f"{quoted(symbol)} is not a cell; write 0 for an open cell, * for a block, or one letter"
    )
    raise InputError(name, cause, row.line, row.column(index))
