"""Crosswords as text, in the dialects of the lab, Ingrid, Orca and CS50."""

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from xword_cp.errors import InputError
from xword_cp.formats.reading import PLAIN, Reading
from xword_cp.formats.rows import Row, behind_title, check_rectangle, split_rows, too_large
from xword_cp.formats.text import Text
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.cells import BLOCK, MAX_SIDE, OPEN, WILD, Rows
from xword_cp.puzzle.grid import About, Grid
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
_OVERRULE = Message(Option("symbols"), " names the open cell and the block")


def parse_text_grid(text: Text, reading: Reading = PLAIN) -> Grid:
    """Unless a dialect or the symbols are named, the symbols that it has decide."""
    if reading.symbols:
        dialect, symbols, above, rows = "own", *_by_own_symbols(text, reading.symbols)
        advice = f"{reading.symbols[0]!r} for an open cell, {reading.symbols[1]!r} for a block"
    else:
        above, rows = _behind_size_line(split_rows(text, MAX_SIDE))
        rows = list(map(_with_subsets, rows))
    size_line, notices = above.pop() if above else None, list(text.notices)
    if not size_line:
        above, rows, said = behind_title(text.name, rows)
        notices += said
    if not reading.symbols:
        dialect = reading.grid_format or _recognise(text.name, size_line, rows)
        symbols, advice = DIALECTS[dialect]
        if reading.grid_format == "lab":  # This is the way to say that `*` among dots is a block.
            symbols = {**symbols, ".": OPEN}
        if dialect == "cs50":
            rows = _in_cs50(text, rows)
        notices += () if reading.grid_format else _doubts(text.name, rows)

    cells, subsets = [], {}
    for r, row in enumerate(rows):
        cells.append([symbols.get(x) or fold(x, reading.fold_accents) for x in row.symbols])
        for c, (symbol, cell) in enumerate(zip(row.symbols, cells[r], strict=True)):
            if dialect == "orca" and cell[0] + cell[-1] == "[]" and cell[1:-1].isalpha():
                cells[r][c], subsets[r, c] = OPEN, "".join(sorted(set(cell[1:-1])))
            elif symbol not in symbols and not cell.isalpha():
                fact = f"{quoted(symbol)} is not a cell; write {advice}, or a letter"
                cause = Message(fact, advice=[_OVERRULE])
                raise InputError(text.name, cause, row.line, row.column(c))
    spaced = {" " in row.text.strip() for row in rows}
    hint = ("if a space is a cell, ", _OVERRULE) if len(spaced) > 1 else ()
    check_rectangle(text.name, rows, MAX_SIDE, size_line, hint)
    title = " ".join(x.text.strip(' \t,;"') for x in above if not x.text.lstrip().startswith("#"))
    about = About(title)
    return Grid(
        tuple(map(tuple, cells)), tuple(notices), subsets=subsets, about=about, dialect=dialect
    )


def parse_solution(text: Text, grid: Grid, fold_accents: bool) -> Rows:
    """The cells of a solution file, whatever they hold."""
    size_line, rows = None, split_rows(text, MAX_SIDE)
    if len(rows) > grid.height:  # Otherwise a given digit could pass for a size line.
        above, rows = _behind_size_line(rows)
        size_line = above[-1] if above else None
    if grid.width == 1:  # A rebus alone on its line is still one cell.
        rows = [replace(row, symbols=["".join(row.symbols)]) for row in rows]
    check_rectangle(text.name, rows, MAX_SIDE, size_line)
    return tuple(tuple(fold(symbol, fold_accents) for symbol in row.symbols) for row in rows)


def _behind_size_line(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The lines up to it, and the rest. Whatever is above it and plainly no row is a title."""
    for index, row in enumerate(rows):
        if row.size:
            return rows[: index + 1], rows[index + 1 :]
        marks = "".join(symbol for symbol in row.symbols if not symbol.isalpha())
        if _PLAIN_ROW.fullmatch(marks) and 2 * len(marks) > len("".join(row.symbols)):
            break
    return [], list(dropwhile(lambda row: _COMMENT.match(row.text), rows))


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
        advice = (
            "add ",
            Option("grid_format", "lab"),
            " if * is a block here, or ",
            Option("grid_format", "orca"),
            " if it is wild; or else ",
            _OVERRULE,
        )
        raise InputError(
            name,
            Message("the format is unclear", advice=advice),
            row.line,
            row.column(row.symbols.index("*")),
        )
    if not orcas_own:
        return "lab"
    return "orca" if two_sizes or seen["["] else "ingrid"


def _doubts(name: str, rows: list[Row]) -> list[str]:
    """Notices of letters that look like blocks, and of open cells that do."""
    seen = Counter(symbol for row in rows for symbol in row.symbols)
    letters = {symbol: times for symbol, times in seen.items() if symbol.isalpha()}
    if seen.total() > 2 and set(seen) <= set("XOxo"):
        advice = (_OVERRULE, ", as in ", Option("symbols", "OX"))
        raise InputError(name, Message("a grid of X and O is unclear", advice=advice))
    if seen.keys() & {"*", "#"} or not all(map(str.isupper, letters)):
        return []
    if set(letters) == {"X"} and len(seen) == 2:
        (blank,) = set(seen) - {"X"}
        return [_perhaps_a_block(f"{name}: X is read as a given letter", f"{blank}X")]
    if seen["."] and sum(letters.values()) >= 2 * seen["."]:
        return [_perhaps_a_block(f"{name}: . is read as an open cell", "?.")]
    return []


def _perhaps_a_block(fact: str, symbols: str) -> Message:
    return Message(fact, advice=["if it is a block, add ", Option("symbols", symbols)])


def _by_own_symbols(text: Text, pair: str) -> tuple[dict[str, str], list[Row], list[Row]]:
    """The symbols, the lines up to a size line, and the rows."""
    rows = _raw_rows(text, 1, None) if " " in pair else split_rows(text, MAX_SIDE)
    # A row of 0 and 1 looks like a size, so a size must be borne out.
    sized = (at for at, row in enumerate(rows[:5], 1) if row.size and row.size[0] == len(rows) - at)
    start = next(sized, 0)
    above, rows = rows[:start], rows[start:]
    used = {symbol for row in rows for symbol in row.symbols}
    symbols = {}
    for symbol, cell in zip(pair, (OPEN, BLOCK), strict=True):
        symbols[symbol if symbol in used else symbol.swapcase()] = cell
    return symbols, above, _padded(rows, " ") if " " in pair else rows


def _in_cs50(text: Text, rows: list[Row]) -> list[Row]:
    """CS50 takes a missing cell for a block, and a space too, unless spaces part all the cells."""
    if rows and any(re.search(r"[\w#]{2}", row.text) for row in rows):
        every = _raw_rows(text, rows[0].line, rows[-1].line)
        rows = [replace(x, symbols=x.text.rstrip().replace(" ", "#")) for x in every if x.text]
    return _padded(rows, "#")


def _raw_rows(text: Text, first: int, last: int | None) -> list[Row]:
    """Lines in which every character is a cell, less the empty ones at either end."""
    lines = text.content.rstrip("\n").split("\n", 4 * MAX_SIDE)[first - 1 : last]
    if max(map(len, lines)) > 2 * MAX_SIDE or len(lines) > 3 * MAX_SIDE:
        raise too_large(text.name, MAX_SIDE)
    rows = (Row(number, line, line) for number, line in enumerate(lines, first))
    return list(dropwhile(lambda row: not row.text, rows))


def _padded(rows: list[Row], filler: str) -> list[Row]:
    width = max((len(row.symbols) for row in rows), default=0)
    return [replace(x, symbols=[*x.symbols, *filler * (width - len(x.symbols))]) for x in rows]
