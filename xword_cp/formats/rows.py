"""Lines of text as rows of symbols: what every grid in a text file has in common."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from xword_cp.errors import InputError
from xword_cp.formats.text import Text
from xword_cp.messages import Message, Part, counted, quoted

SEPARATOR_LINE = re.compile(r'"?sep=.?"?')  # Written for Excel.

_SYMBOL = re.compile(r'[^\s,;|"]+')
_GAP = re.compile(r'[,;\t][ "]*[,;\t]')
_SIZE = re.compile(r"([1-9]\d{0,8})(?: ?[ x×] ?([1-9]\d{0,8}))?", re.ASCII)


@dataclass(frozen=True)
class Row:
    """A line's number and text, and its symbols, which are a string if each is one character."""

    line: int
    text: str
    symbols: Sequence[str]

    @property
    def size(self) -> tuple[int, int] | None:
        """The rows and columns that this line announces, if it is a size line."""
        found = _SIZE.fullmatch(" ".join(_SYMBOL.findall(self.text[:80])))
        return (int(found[1]), int(found[2] or found[1])) if found else None

    def column(self, index: int) -> int:
        """Where a symbol stands in the line, from 1; for one past the last, where it would."""
        tokens = list(_SYMBOL.finditer(self.text))
        if not tokens or len(self.symbols) >= len(self.text):
            return index + 1
        if len(tokens) == 1:
            return tokens[0].start() + len("".join(self.symbols[:index])) + 1
        return tokens[index].start() + 1 if index < len(tokens) else tokens[-1].end() + 1


def split_rows(text: Text, most: int) -> list[Row]:
    """Rows with spaces, tabs, commas or semicolons between their symbols, or nothing at all."""
    rows: list[Row] = []
    for number, line in text.lines():
        # Room for a title, and for wide spacing.
        if len(rows) > most + 100 or len(line) > 40 * most:
            raise too_large(text.name, most, number)
        if (tokens := _SYMBOL.findall(line)) and (rows or not SEPARATOR_LINE.fullmatch(line)):
            joined = "".join(tokens)
            rows.append(Row(number, line, joined if len(tokens) in (1, len(joined)) else tokens))
    return rows


def behind_title(name: str, rows: list[Row]) -> tuple[list[Row], list[Row], list[str]]:
    """Any lines of title, the rows, and a notice. A title is words, and unlike the last row."""

    def is_title(row: Row) -> bool:
        tokens, last = _SYMBOL.findall(row.text), rows[-1]
        long = sum(len(token) > 1 and token.isalpha() for token in tokens)
        spaced = len(_SYMBOL.findall(last.text)) > 1
        if len(tokens) > 1 and not spaced:
            return bool(long) and len("".join(tokens)) != len(last.symbols)
        worded = spaced or (tokens[0].istitle() and not last.text.istitle())
        unlike = len(row.symbols) != len(last.symbols)
        return 2 * long >= len(tokens) and worded and unlike and not set("*#_0") & set(tokens)

    title = list(takewhile(is_title, rows[: min(3, len(rows) - 2)])) if len(rows) > 2 else []
    notices = [f"{name}: line {x.line}, {quoted(x.text)}, is taken for a title" for x in title]
    return title, rows[len(title) :], notices


def too_large(name: str, most: int, line: int | None = None) -> InputError:
    return InputError(name, f"the grid is larger than the limit of {most:,} x {most:,}", line)


def check_rectangle(
    name: str,
    rows: Sequence[Row],
    most: int,
    size_line: Row | None = None,
    advice: Sequence[Part] = (),
) -> None:
    """Refuse rows that leave a cell out, differ in length or disagree with the size line."""
    if not rows:
        raise InputError(name, "the grid has no rows", size_line.line if size_line else None)
    width = Counter(len(row.symbols) for row in rows).most_common(1)[0][0]
    if size_line and size_line.size and any(len(r.symbols) == size_line.size[1] for r in rows):
        width = size_line.size[1]
    indent = Counter(map(_empty_fields, rows)).most_common(1)[0][0]
    for row in rows:
        inner = row.text.rstrip(' ,;\t"')
        gap = _GAP.search(inner, len(inner) - len(inner.lstrip(' ,;\t"')))
        if gap or _empty_fields(row) != indent:
            column = gap.end() if gap else 1
            raise InputError(name, "a cell is empty; give every cell a symbol", row.line, column)
        if len(row.symbols) != width:
            fact = f"this row has {counted(len(row.symbols), 'cell')}, but should have {width}"
            column = row.column(min(len(row.symbols), width))
            raise InputError(name, Message(fact, advice=advice), row.line, column)
    if size_line and (size := size_line.size) and size != (len(rows), width):
        found = f"{counted(len(rows), 'row')} of {counted(width, 'cell')}"
        cause = f"the size line says {size[0]}x{size[1]}, but the grid has {found}"
        raise InputError(name, f"{cause}; correct or remove it", size_line.line, 1)
    if max(len(rows), width) > most:
        raise too_large(name, most)


def _empty_fields(row: Row) -> int:
    """How many cells of a spreadsheet's row come before its first symbol."""
    margin = row.text[: len(row.text) - len(row.text.lstrip(' ,;\t"'))]
    return margin.count(",") + margin.count(";")
