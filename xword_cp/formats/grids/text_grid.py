"""Crosswords as text, in the dialects of the lab, Ingrid, Orca and CS50."""

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from xword_cp.errors import InputError, quoted
from xword_cp.formats.rows import Row, check_rectangle, split_rows
from xword_cp.formats.text import Text
from xword_cp.puzzle.grid import BLOCK, MAX_SIDE, OPEN, WILD, Grid, Rows
from xword_cp.puzzle.words import fold


class Dialect(NamedTuple):
    symbols: dict[str, str]
    advice: str


DIALECTS = {
    "lab": Dialect({"0": OPEN, "*": BLOCK}, "0 for an open cell, * for a block"),
    "ingrid": Dialect({".": OPEN, "#": BLOCK}, ". for an open cell, # for a block"),
    "orca": Dialect(
        {".": OPEN, "#": BLOCK, "*": WILD},
        ". for an open cell, # for a block, * for a wild cell, [abc] for a choice",
    ),
    "cs50": Dialect({"_": OPEN, "#": BLOCK}, "_ for an open cell, # for a block"),
}

_PLAIN_ROW = re.compile(r"[0*#._]*[0._][0*#._]*")
_COMMENT = re.compile(r"\s*#+\s[^_]*[^\W\d_]{2}")
_SUBSET_OR_CELL = re.compile(r"\[[^\[\]]*\]|.")


def parse_text_grid(text: Text, dialect: str | None = None, fold_accents: bool = False) -> Grid:
    """Without a `dialect`, the symbols decide."""
    size_line, rows = _behind_size_line(split_rows(text, MAX_SIDE))
    rows = [_with_subsets(row) for row in rows]
    name = dialect or _recognise(text.name, size_line, rows)
    symbols, advice = DIALECTS[name]
    if dialect == "lab":  # This is the way to say that `*` among dots is a block.
        symbols = {**symbols, ".": OPEN}
    if name == "cs50":
        rows = _padded(rows)

    cells, subsets = [], {}
    for r, row in enumerate(rows):
        cells.append([symbols.get(symbol) or fold(symbol, fold_accents) for symbol in row.symbols])
        for c, (symbol, cell) in enumerate(zip(row.symbols, cells[r], strict=True)):
            if name == "orca" and cell[0] + cell[-1] == "[]" and cell[1:-1].isalpha():
                cells[r][c], subsets[r, c] = OPEN, "".join(sorted(set(cell[1:-1])))
            elif symbol not in symbols and not cell.isalpha():
                cause = f"{quoted(symbol)} is not a cell; write {advice}, or a letter"
                raise InputError(text.name, cause, row.line, row.column(c))
    check_rectangle(text.name, rows, MAX_SIDE, size_line)
    return Grid(tuple(map(tuple, cells)), text.notices, subsets=subsets)


def parse_solution(text: Text, grid: Grid, fold_accents: bool) -> Rows:
    """The cells of a solution file, whatever they hold."""
    size_line, rows = None, split_rows(text, MAX_SIDE)
    if len(rows) > grid.height:  # Otherwise a given digit could pass for a size line.
        size_line, rows = _behind_size_line(rows)
    if grid.width == 1:  # A rebus alone on its line is still one cell.
        rows = [replace(row, symbols=["".join(row.symbols)]) for row in rows]
    check_rectangle(text.name, rows, MAX_SIDE, size_line)
    return tuple(tuple(fold(symbol, fold_accents) for symbol in row.symbols) for row in rows)


def _behind_size_line(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """Whatever stands above the size line is a title, unless it is plainly part of the grid."""
    for index, row in enumerate(rows):
        if row.size:
            return row, rows[index + 1 :]
        marks = "".join(symbol for symbol in row.symbols if not symbol.isalpha())
        if _PLAIN_ROW.fullmatch(marks) and 2 * len(marks) > len("".join(row.symbols)):
            break
    return None, list(dropwhile(lambda row: _COMMENT.match(row.text), rows))


def _with_subsets(row: Row) -> Row:
    if isinstance(row.symbols, str) and "[" in row.symbols:
        return replace(row, symbols=_SUBSET_OR_CELL.findall(row.symbols))
    return row


def _recognise(name: str, size_line: Row | None, rows: list[Row]) -> str:
    seen = Counter("[" if symbol[0] == "[" else symbol for row in rows for symbol in row.symbols)
    two_sizes = (
        size_line is not None and not "".join(size_line.text.split(",")).strip("; \t").isdigit()
    )
    commonest = max("0._", key=seen.__getitem__)
    if seen[commonest] and commonest != ".":
        return "lab" if commonest == "0" else "cs50"
    orcas_own = seen["."] or seen["#"] or seen["["]
    if seen["*"] and bool(orcas_own) != two_sizes:
        row = next(row for row in rows if "*" in row.symbols)
        cause = "add --grid-format lab if * is a block here, or --grid-format orca if it is wild"
        raise InputError(
            name, f"the format is unclear; {cause}", row.line, row.column(row.symbols.index("*"))
        )
    if not orcas_own:
        return "lab"
    return "orca" if two_sizes or seen["["] else "ingrid"


def _padded(rows: list[Row]) -> list[Row]:
    """CS50 takes a missing cell for a block, and a space too, unless spaces part all the cells."""
    if any(re.search(r"[\w#]{2}", row.text) for row in rows):
        rows = [replace(row, symbols=row.text.replace(" ", "#")) for row in rows]
    width = max((len(row.symbols) for row in rows), default=0)
    return [replace(row, symbols=[*row.symbols, *"#" * (width - len(row.symbols))]) for row in rows]
