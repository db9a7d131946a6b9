"""The grid of a word search: rows of letters or digits, with or without separators."""

from dataclasses import replace
from itertools import pairwise

from xword_cp.errors import InputError
from xword_cp.formats.rows import Row, check_rectangle, split_rows, split_title
from xword_cp.formats.text import Text
from xword_cp.messages import quoted
from xword_cp.puzzle.words import fold
from xword_cp.wordsearch.values import MAX_SIDE, Letters

MAX_MEGABYTES = 256

# A size line is looked for among this many first lines, since a title may stand above it.
_SIZE_LINE_WITHIN = 4


def parse_letters(text: Text, fold_accents: bool = False) -> Letters:
    size_line, rows = _split_at_size_line(split_rows(text, MAX_SIDE))
    title_notices: list[str] = []
    if not size_line:
        _, rows, title_notices = split_title(text.name, rows)
    for row in rows:
        _check_cells(text.name, row)
    check_rectangle(text.name, rows, MAX_SIDE, size_line)
    written = tuple(str(row.symbols) for row in rows)
    return folded(Letters(written, written, (*text.notices, *title_notices)), fold_accents)


def folded(letters: Letters, fold_accents: bool) -> Letters:
    """The same grid, with its rows folded anew for comparing."""
    return replace(letters, folded=tuple(_fold_cells(row, fold_accents) for row in letters.rows))


def _check_cells(name: str, row: Row) -> None:
    if isinstance(row.symbols, str) and row.symbols.isprintable():
        return
    for index, symbol in enumerate(row.symbols):
        if len(symbol) > 1 or not symbol.isprintable():
            cause = f"{quoted(symbol)} is not a cell; write one letter or digit for each"
            raise InputError(name, cause, row.line, row.column(index))


def _split_at_size_line(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """Return the size line, if there is one, and the rows below it.

    A grid may have digits, so a line of numbers needs more to show that it is no row: that it gives
    the right size, or that it is the first line and the next has no digits. If it is as long as a
    row, it needs both.
    """
    for index, (line, next_line) in enumerate(pairwise(rows[: _SIZE_LINE_WITHIN + 1])):
        if not line.size:
            continue
        below = rows[index + 1 :]
        width = len(next_line.symbols)
        signs = (
            line.size == (len(below), width),
            index == 0 and not any(map(str.isdigit, next_line.text)),
        )
        could_be_a_row = isinstance(line.symbols, str) and len(line.symbols) == width
        if all(signs) or (any(signs) and not could_be_a_row):
            return line, below
    return None, rows


def _fold_cells(row: str, fold_accents: bool) -> str:
    if row.isascii():
        return row.lower()
    by_code = {ord(cell): fold(cell, fold_accents) for cell in set(row)}
    # A letter that folds to two, as ß does, still has only one cell.
    return row.translate({code: text for code, text in by_code.items() if len(text) == 1})
