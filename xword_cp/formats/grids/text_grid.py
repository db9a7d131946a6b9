"""Crosswords as text.

A *dialect* is one program's choice of symbols for an open cell and a block: the lab's, Ingrid's,
Orca's or CS50's. A user can also name two symbols of their own. A *subset*, such as Orca's `[aei]`,
is an open cell that takes only those letters. The other words are those of `rows`.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from xword_cp.errors import InputError
from xword_cp.formats.reading import PLAIN, GridFormat, Reading
from xword_cp.formats.rows import Row, check_rectangle, split_rows, split_title, too_large
from xword_cp.formats.text import Text
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.alphabets import is_turkish_grid
from xword_cp.puzzle.cells import BLOCK, MAX_SIDE, OPEN, WILD, Place, Rows
from xword_cp.puzzle.grid import About, Grid
from xword_cp.puzzle.words import fold_written


class Dialect(NamedTuple):
    name: str
    symbols: dict[str, str]  # The cell that each symbol stands for.
    legend: str  # The same, for a message.


DIALECTS = {
    dialect.name: dialect
    for dialect in (
        Dialect("lab", {"0": OPEN, "*": BLOCK}, "0 for an open cell, * for a block"),
        Dialect("ingrid", {".": OPEN, "#": BLOCK}, ". for an open cell, # for a block"),
        Dialect(
            "orca",
            {".": OPEN, "#": BLOCK, "*": WILD},
            ". for an open cell, # for a block, * for a wild cell, [abc] for a choice",
        ),
        Dialect("cs50", {"_": OPEN, "#": BLOCK}, "_ for an open cell, # for a block"),
    )
}

# Blocks and at least one open cell, in any dialect.
_OPEN_CELLS_AND_BLOCKS = re.compile(r"[0*#._]*[0._][0*#._]*")
# A row may start with the block `#` too, but has no word after it.
_COMMENT = re.compile(r"\s*#+\s[^_]*[^\W\d_]{2}")
_SUBSET_OR_CELL = re.compile(r"\[[^\[\]]*\]|.")
# With a user's own symbols, a size line is looked for among this many first lines.
_SIZE_LINE_WITHIN = 5
_NAME_THE_SYMBOLS = Message(Option("symbols"), " names the open cell and the block")


def parse_text_grid(text: Text, reading: Reading = PLAIN) -> Grid:
    """Read a grid. Unless `reading` names its dialect or its symbols, those that it has decide."""
    notices = list(text.notices)
    dialect = None
    if reading.symbols:
        dialect, above, rows = _split_by_own_symbols(text, reading.symbols)
    else:
        above, rows = _split_at_size_line(split_rows(text, MAX_SIDE))
        rows = list(map(_with_subsets_whole, rows))
    if above:
        *title_lines, size_line = above
    else:
        size_line = None
        title_lines, rows, title_notices = split_title(text.name, rows)
        notices += title_notices

    if dialect is None:
        dialect = _dialect(text.name, size_line, rows, reading.grid_format)
        if dialect.name == "cs50":
            rows = _as_cs50_reads(text, rows)
        if not reading.grid_format:
            notices += _doubts(text.name, rows)
    turkish = is_turkish_grid((row.text for row in rows), reading.fold_accents)
    cells, subsets = _cells(text.name, rows, dialect, reading.fold_accents, turkish)

    spaced_rows = [row for row in rows if " " in row.text.strip()]
    only_some_are_spaced = 0 < len(spaced_rows) < len(rows)
    advice = ("if a space is a cell, ", _NAME_THE_SYMBOLS) if only_some_are_spaced else ()
    check_rectangle(text.name, rows, MAX_SIDE, size_line, advice)
    about = About(_title(title_lines), turkish=turkish)
    return Grid(cells, tuple(notices), subsets=subsets, about=about, dialect=dialect.name)


def parse_solution(text: Text, grid: Grid, fold_accents: bool) -> Rows:
    """The cells of a solution file, whatever they hold."""
    rows = split_rows(text, MAX_SIDE)
    size_line = None
    if len(rows) > grid.height:  # Otherwise a given digit could pass for a size line.
        above, rows = _split_at_size_line(rows)
        size_line = above[-1] if above else None
    if grid.width == 1:  # A rebus alone on its line is still one cell.
        rows = [replace(row, symbols=["".join(row.symbols)]) for row in rows]
    check_rectangle(text.name, rows, MAX_SIDE, size_line)
    turkish = is_turkish_grid([text.content], fold_accents)
    return tuple(
        tuple(fold_written(symbol, turkish, fold_accents) for symbol in row.symbols) for row in rows
    )


def _cells(
    name: str, rows: list[Row], dialect: Dialect, fold_accents: bool, turkish: bool
) -> tuple[Rows, dict[Place, str]]:
    """The cells that some rows stand for, and the letters of those that are subsets."""
    grid_rows = []
    subsets = {}
    for row_index, row in enumerate(rows):
        cells = []
        for column, symbol in enumerate(row.symbols):
            cell = dialect.symbols.get(symbol) or fold_written(symbol, turkish, fold_accents)
            if dialect.name == "orca" and _is_subset(cell):
                subsets[row_index, column] = "".join(sorted(set(cell[1:-1])))
                cell = OPEN
            elif symbol not in dialect.symbols and not cell.isalpha():
                fact = f"{quoted(symbol)} is not a cell; write {dialect.legend}, or a letter"
                cause = Message(fact, advice=[_NAME_THE_SYMBOLS])
                raise InputError(name, cause, row.line, row.column(column))
            cells.append(cell)
        grid_rows.append(tuple(cells))
    return tuple(grid_rows), subsets


def _is_subset(symbol: str) -> bool:
    return symbol.startswith("[") and symbol.endswith("]") and symbol[1:-1].isalpha()


def _with_subsets_whole(row: Row) -> Row:
    """Make one symbol of each subset, in a row that was split into single characters."""
    if isinstance(row.symbols, str) and "[" in row.symbols:
        return replace(row, symbols=_SUBSET_OR_CELL.findall(row.symbols))
    return row


def _title(lines: list[Row]) -> str:
    texts = [line.text for line in lines if not line.text.lstrip().startswith("#")]
    return " ".join(text.strip(' \t,;"') for text in texts)


def _split_at_size_line(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Return the lines up to and with the size line, and the rows below it.

    If a row of the grid comes before any size line, return no lines, and all but the comments.
    """
    for index, row in enumerate(rows):
        if row.size:
            return rows[: index + 1], rows[index + 1 :]
        marks = "".join(symbol for symbol in row.symbols if not symbol.isalpha())
        if _OPEN_CELLS_AND_BLOCKS.fullmatch(marks) and 2 * len(marks) > len("".join(row.symbols)):
            break
    return [], list(dropwhile(lambda row: _COMMENT.match(row.text), rows))


def _dialect(
    name: str, size_line: Row | None, rows: list[Row], named: GridFormat | None
) -> Dialect:
    dialect = DIALECTS[named or _recognise(name, size_line, rows)]
    if named == GridFormat.LAB:  # This is the way to say that `*` among dots is a block.
        return dialect._replace(symbols=dialect.symbols | {".": OPEN})
    return dialect


def _recognise(name: str, size_line: Row | None, rows: list[Row]) -> str:
    """The name of the dialect that a grid's symbols and its size line point to."""
    seen = Counter("[" if symbol[0] == "[" else symbol for row in rows for symbol in row.symbols)
    open_symbol = max("0._", key=lambda symbol: seen[symbol])
    if seen[open_symbol] and open_symbol != ".":
        return "lab" if open_symbol == "0" else "cs50"

    # The lab's size line has one number, and Orca's has two.
    has_orcas_size = False
    if size_line:
        has_orcas_size = not size_line.text.replace(",", "").strip("; \t").isdigit()
    has_orcas_symbols = any(symbol in seen for symbol in ".#[")
    if "*" in seen and has_orcas_symbols != has_orcas_size:
        raise _unclear_star(name, rows)
    if not has_orcas_symbols:
        return "lab"
    return "orca" if has_orcas_size or "[" in seen else "ingrid"


def _unclear_star(name: str, rows: list[Row]) -> InputError:
    advice = (
        "add ",
        Option("grid_format", "lab"),
        " if * is a block here, or ",
        Option("grid_format", "orca"),
        " if it is wild; or else ",
        _NAME_THE_SYMBOLS,
    )
    cause = Message("the format is unclear", advice=advice)
    row = next(row for row in rows if "*" in row.symbols)
    return InputError(name, cause, row.line, row.column(row.symbols.index("*")))


def _doubts(name: str, rows: list[Row]) -> list[str]:
    """Give a notice if an X or a dot may be meant as a block. Refuse a grid of just X and O."""
    seen = Counter(symbol for row in rows for symbol in row.symbols)
    if seen.total() > 2 and set(seen) <= set("XOxo"):
        advice = (_NAME_THE_SYMBOLS, ", as in ", Option("symbols", "OX"))
        raise InputError(name, Message("a grid of X and O is unclear", advice=advice))
    letters = {symbol: times for symbol, times in seen.items() if symbol.isalpha()}
    if "*" in seen or "#" in seen or not all(map(str.isupper, letters)):
        return []
    if set(letters) == {"X"} and len(seen) == 2:
        (open_symbol,) = set(seen) - {"X"}
        return [_perhaps_a_block(f"{name}: X is read as a given letter", f"{open_symbol}X")]
    if "." in seen and sum(letters.values()) >= 2 * seen["."]:
        return [_perhaps_a_block(f"{name}: . is read as an open cell", "?.")]
    return []


def _perhaps_a_block(fact: str, symbols: str) -> Message:
    return Message(fact, advice=["if it is a block, add ", Option("symbols", symbols)])


def _split_by_own_symbols(text: Text, pair: str) -> tuple[Dialect, list[Row], list[Row]]:
    """Return the dialect of a user's two symbols, and what `_split_at_size_line` would."""
    space_is_a_cell = " " in pair
    rows = _unsplit_rows(text) if space_is_a_cell else split_rows(text, MAX_SIDE)
    above: list[Row] = []
    for count, row in enumerate(rows[:_SIZE_LINE_WITHIN], 1):
        # A row of 0 and 1 looks like a size too, so the number of rows must bear it out.
        if row.size and row.size[0] == len(rows) - count:
            above, rows = rows[:count], rows[count:]
            break

    used = {symbol for row in rows for symbol in row.symbols}
    open_symbol, block = (symbol if symbol in used else symbol.swapcase() for symbol in pair)
    legend = f"{pair[0]!r} for an open cell, {pair[1]!r} for a block"
    dialect = Dialect("own", {open_symbol: OPEN, block: BLOCK}, legend)
    return dialect, above, _padded(rows, " ") if space_is_a_cell else rows


def _as_cs50_reads(text: Text, rows: list[Row]) -> list[Row]:
    """CS50 takes a missing cell for a block, and a space too, unless spaces part all the cells."""
    if any(re.search(r"[\w#]{2}", row.text) for row in rows):
        rows = [
            replace(row, symbols=row.text.rstrip().replace(" ", "#"))
            for row in _unsplit_rows(text, rows[0].line, rows[-1].line)
            if row.text
        ]
    return _padded(rows, "#")


def _unsplit_rows(text: Text, first_line: int = 1, last_line: int | None = None) -> list[Row]:
    """Rows in which every character is a cell, spaces too, less the empty lines at either end."""
    # The bounds are loose. They only keep a huge file from being read, and the exact check follows.
    lines = text.content.rstrip("\n").split("\n", 4 * MAX_SIDE)[first_line - 1 : last_line]
    if max(map(len, lines)) > 2 * MAX_SIDE or len(lines) > 3 * MAX_SIDE:
        raise too_large(text.name, MAX_SIDE)
    rows = (Row(number, line, line) for number, line in enumerate(lines, first_line))
    return list(dropwhile(lambda row: not row.text, rows))


def _padded(rows: list[Row], filler: str) -> list[Row]:
    width = max((len(row.symbols) for row in rows), default=0)
    return [
        replace(row, symbols=[*row.symbols, *filler * (width - len(row.symbols))]) for row in rows
    ]
