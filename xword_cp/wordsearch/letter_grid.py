"""The grid of a word search: rows of letters or digits, with or without separators."""

from dataclasses import replace
from itertools import pairwise

from xword_cp.errors import InputError
from xword_cp.formats.rows import Row, behind_title, check_rectangle, split_rows
from xword_cp.formats.text import Text
from xword_cp.messages import quoted
from xword_cp.puzzle.words import fold
from xword_cp.wordsearch.values import MAX_SIDE, Letters

MAX_MEGABYTES = 256


def parse_letters(text: Text, fold_accents: bool = False) -> Letters:
    size_line, rows = _behind_size_line(split_rows(text, MAX_SIDE))
    notices: list[str] = []
    if not size_line:
        _, rows, notices = behind_title(text.name, rows)
    for row in rows:
        if not (isinstance(row.symbols, str) and row.symbols.isprintable()):
            at = next(i for i, s in enumerate(row.symbols) if len(s) > 1 or not s.isprintable())
            cause = f"{quoted(row.symbols[at])} is not a cell; write one letter or digit for each"
            raise InputError(text.name, cause, row.line, row.column(at))
    check_rectangle(text.name, rows, MAX_SIDE, size_line)
    written = tuple(str(row.symbols) for row in rows)
    return folded(Letters(written, written, (*text.notices, *notices)), fold_accents)


def folded(letters: Letters, fold_accents: bool) -> Letters:
    return replace(letters, folded=tuple(_fold_cells(row, fold_accents) for row in letters.rows))


def _behind_size_line(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """A size line, perhaps under a title. In a grid that has digits, it may be a row instead."""
    for index, (row, below) in enumerate(pairwise(rows[:5])):
        rest = rows[index + 1 :]
        is_row = isinstance(row.symbols, str) and len(row.symbols) == len(below.symbols)
        fits = row.size == (len(rest), len(below.symbols))
        above_letters = index == 0 and not any(map(str.isdigit, below.text))
        if row.size and (fits and above_letters if is_row else fits or above_letters):
            return row, rest
    return None, rows


def _fold_cells(row: str, fold_accents: bool) -> str:
    if row.isascii():
        return row.lower()
    folded = {ord(cell): fold(cell, fold_accents) for cell in set(row)}
    # A letter that folds to two, as ß does, still has only one cell.
    return row.translate({point: text for point, text in folded.items() if len(text) == 1})
