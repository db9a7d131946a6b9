"""Lines of text as rows of symbols: what every grid in a text file has in common.

A *token* is a run of characters between separators. A *symbol* is what stands for one cell: each
token in `c a t`, and each character in `cat`. A *size line*, such as `15` or `5 x 7`, may stand
above the rows.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from xword_cp.errors import InputError
from xword_cp.formats.text import Text
from xword_cp.messages import Message, Part, counted, quoted

# A first line that tells Excel the separator of a CSV file.
SEPARATOR_LINE = re.compile(r'"?sep=.?"?')

_TOKEN = re.compile(r'[^\s,;|"]+')
# What a spreadsheet writes before a row's first symbol, and after its last.
_PADDING = ' ,;\t"'
_EMPTY_FIELD = re.compile(r'[,;\t][ "]*[,;\t]')
_SIZE = re.compile(r"([1-9]\d{0,8})(?: ?[ x×] ?([1-9]\d{0,8}))?", re.ASCII)
# A file is refused unread if it has this many lines more than the largest grid, for a title.
_SPARE_LINES = 100
# The same holds for a line with more than this many characters for each cell, for wide spacing.
_MOST_CHARACTERS_A_CELL = 40
_MOST_TITLE_LINES = 3


@dataclass(frozen=True)
class Row:
    """One line of a grid's file."""

    line: int  # Its number in the file.
    text: str
    symbols: Sequence[str]  # A string, if each symbol is one character.

    @property
    def size(self) -> tuple[int, int] | None:
        """The rows and columns that this line announces, if it is a size line."""
        found = _SIZE.fullmatch(" ".join(_TOKEN.findall(self.text[:80])))
        return (int(found[1]), int(found[2] or found[1])) if found else None

    def column(self, index: int) -> int:
        """Where a symbol stands in the line, from 1; for one past the last, where it would."""
        tokens = list(_TOKEN.finditer(self.text))
        if not tokens or len(self.symbols) >= len(self.text):
            return index + 1
        if len(tokens) == 1:
            return tokens[0].start() + len("".join(self.symbols[:index])) + 1
        return tokens[index].start() + 1 if index < len(tokens) else tokens[-1].end() + 1


def split_rows(text: Text, max_side: int) -> list[Row]:
    """Split lines whose symbols have spaces, tabs, commas, semicolons or nothing between them."""
    rows: list[Row] = []
    for number, line in text.lines():
        if len(rows) > max_side + _SPARE_LINES or len(line) > _MOST_CHARACTERS_A_CELL * max_side:
            raise too_large(text.name, max_side, number)
        tokens = _TOKEN.findall(line)
        if not tokens or (not rows and SEPARATOR_LINE.fullmatch(line)):
            continue
        characters = "".join(tokens)
        one_character_each = len(tokens) in (1, len(characters))
        rows.append(Row(number, line, characters if one_character_each else tokens))
    return rows


def split_title(name: str, rows: list[Row]) -> tuple[list[Row], list[Row], list[str]]:
    """Return the lines of a title, the rows below it, and a notice for each line of the title."""
    title = []
    for row in rows[:-2][:_MOST_TITLE_LINES]:  # At least two rows are left for the grid.
        if not _is_title(row, rows[-1]):
            break
        title.append(row)
    notices = [
        f"{name}: line {row.line}, {quoted(row.text)}, is taken for a title" for row in title
    ]
    return title, rows[len(title) :], notices


def _is_title(row: Row, last_row: Row) -> bool:
    """Whether a line is made of words, and is unlike the last row, which is surely the grid's."""
    tokens = _TOKEN.findall(row.text)
    if not tokens:  # Where a space is a cell, a row may have nothing else.
        return False
    words = [token for token in tokens if len(token) > 1 and token.isalpha()]
    grid_is_spaced = len(_TOKEN.findall(last_row.text)) > 1
    if not grid_is_spaced:
        if len(tokens) > 1:
            return bool(words) and len("".join(tokens)) != len(last_row.symbols)
        # One word looks just like a row, unless it alone is capitalised.
        if not tokens[0].istitle() or last_row.text.istitle():
            return False
    has_cells = not set("*#_0").isdisjoint(tokens)
    is_as_wide = len(row.symbols) == len(last_row.symbols)
    return 2 * len(words) >= len(tokens) and not (has_cells or is_as_wide)


def too_large(name: str, max_side: int, line: int | None = None) -> InputError:
    cause = f"the grid is larger than the limit of {max_side:,} x {max_side:,}"
    return InputError(name, cause, line)


def check_rectangle(
    name: str,
    rows: Sequence[Row],
    max_side: int,
    size_line: Row | None = None,
    advice: Sequence[Part] = (),
) -> None:
    """Refuse rows that leave a cell out, differ in length or disagree with the size line.

    `advice` goes with the error for a row of the wrong length.
    """
    if not rows:
        raise InputError(name, "the grid has no rows", size_line.line if size_line else None)
    size = size_line.size if size_line else None
    widths = [len(row.symbols) for row in rows]
    width = size[1] if size and size[1] in widths else _commonest(widths)
    indent = _commonest(map(_indent, rows))
    for row in rows:
        _check_no_cell_is_empty(name, row, indent)
        if len(row.symbols) != width:
            fact = f"this row has {counted(len(row.symbols), 'cell')}, but should have {width}"
            column = row.column(min(len(row.symbols), width))
            raise InputError(name, Message(fact, advice=advice), row.line, column)
    if size_line and size and size != (len(rows), width):
        found = f"{counted(len(rows), 'row')} of {counted(width, 'cell')}"
        cause = f"the size line says {size[0]}x{size[1]}, but the grid has {found}"
        raise InputError(name, f"{cause}; correct or remove it", size_line.line, 1)
    if max(len(rows), width) > max_side:
        raise too_large(name, max_side)


def _check_no_cell_is_empty(name: str, row: Row, indent: int) -> None:
    start = len(_margin(row))
    end = len(row.text.rstrip(_PADDING))
    empty_field = _EMPTY_FIELD.search(row.text, start, end)
    if empty_field or _indent(row) != indent:
        column = empty_field.end() if empty_field else 1
        raise InputError(name, "a cell is empty; give every cell a symbol", row.line, column)


def _indent(row: Row) -> int:
    """How many empty fields of a spreadsheet come before a row's first symbol."""
    margin = _margin(row)
    return margin.count(",") + margin.count(";")


def _margin(row: Row) -> str:
    return row.text[: len(row.text) - len(row.text.lstrip(_PADDING))]


def _commonest(numbers: Iterable[int]) -> int:
    ((number, _),) = Counter(numbers).most_common(1)
    return number
