"""A crossword's clues as CSV, for a spreadsheet, and back.

A text is *guarded* when it is written so that a spreadsheet leaves it as it is.
"""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from xword_cp.errors import InputError, XwordError
from xword_cp.formats.grids.clues import clue_text, clued_slots
from xword_cp.formats.grids.shown_clues import enumeration_shown
from xword_cp.formats.text import INVISIBLE, Text
from xword_cp.messages import quoted
from xword_cp.puzzle.clues import with_clue_texts
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.words import capital, fold, fold_written, squeeze

HEADINGS = ("slot", "answer", "clue")
MAX_MEGABYTES = 16

# A title may stand above the headings, which are looked for in this many lines.
_HEADINGS_WITHIN = 20
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FIGURE = r"[\d\s.,/:%$€£()-]"
# A spreadsheet takes these for more than text, unless an apostrophe stands before them.
_NEEDS_APOSTROPHE = re.compile(
    r"'*("  # A text that starts with its own apostrophe gets one more.
    r"\s*[=+@-].*"  # A formula.
    rf"|{_FIGURE}+"  # A number or a date.
    rf"|(?=.*\d){_FIGURE}*({_MONTH}|[ap]m?|e){_FIGURE}*"  # `4 July`, `5 PM` or `1e3`.
    r"|true|false)",
    re.IGNORECASE | re.DOTALL,
)
# Control characters and invisible marks would not survive a spreadsheet, nor the reading of a text
# file. They are spelt out as Excel's own files do it: `_x0007_` for the character of that number.
_NEEDS_SPELLING_OUT = re.compile(
    rf"[\x00-\x08\x0b-\x1f\x7f-\x9f]|{INVISIBLE.pattern}"
    r"|\A[\t\n]|[\t\n]\Z"  # Tabs and line breaks are safe, except at a field's ends.
    r"|_(?=x[0-9A-F]{4})"  # A clue's own `_x0007_` must not be taken for one of ours.
)
_SPELT_OUT = re.compile("_x([0-9A-F]{4})_")


class _Row(NamedTuple):
    line: int
    slot: str
    answer: str
    clue: str


def table_bytes(grid: Grid) -> bytes:
    table = io.StringIO()
    writer = csv.writer(table)
    # An enumeration has a column of its own, or it would come back as a part of its clue.
    with_lengths = grid.about.shows_enumerations
    writer.writerow([*HEADINGS, "enumeration"] if with_lengths else HEADINGS)
    for slot in clued_slots(grid):
        texts = [grid.capitals(slot.pattern), clue_text(grid, slot.name)]
        if with_lengths:
            texts.append(enumeration_shown(grid, slot))
        writer.writerow([slot.name, *map(_guarded, texts)])
    return table.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to know UTF-8.


def with_table(grid: Grid, text: Text) -> Grid:
    """Give a grid the clues of a table. A row without a clue leaves the one that the grid has."""
    rows: dict[str, _Row] = {}
    stale: list[tuple[Slot, _Row]] = []  # The rows that were written for another answer.
    for row in list(_rows_with_clues(text)):
        try:
            slot = grid.slot(row.slot)
        except XwordError as error:
            raise InputError(text.name, error.message, row.line) from None
        if slot.name in rows:
            cause = f"{slot.title} has a clue on line {rows[slot.name].line} too"
            raise InputError(text.name, cause, row.line)
        rows[slot.name] = row
        if row.answer and not _is_answer(row.answer, slot, grid):
            stale.append((slot, row))
    if stale:
        raise _stale_error(text.name, stale)
    return with_clue_texts(grid, {name: row.clue for name, row in rows.items()})


def _is_answer(written: str, slot: Slot, grid: Grid) -> bool:
    readings = [fold(written), fold_written(written, grid.is_turkish)]
    return slot.pattern in (*readings, *map(squeeze, readings))


def _stale_error(name: str, stale: list[tuple[Slot, _Row]]) -> InputError:
    (slot, row), *others = stale
    cause = (
        f"the clue of {slot.title} is for {quoted(row.answer)}, but the answer is "
        f"{capital(slot.pattern)}; correct the row, or remove it"
    )
    if others:
        cause += f"; so too for {', '.join(other.name for other, _ in others)}"
    return InputError(name, cause, row.line)


def _rows_with_clues(text: Text) -> Iterator[_Row]:
    heading_line, separator, names = _headings(text)
    columns = [names.index(heading) for heading in HEADINGS]
    below = io.StringIO(text.after(heading_line).content + "\n")
    reader = csv.reader(below, delimiter=separator, strict=True)
    try:
        for fields in reader:
            line = heading_line + reader.line_num
            if any(field.strip() for field in fields[len(names) :]):
                advice = f"quote a clue with {separator!r} in it"
                raise InputError(
                    text.name, f"this row has more fields than headings; {advice}", line
                )
            fields += [""] * len(names)
            row = _Row(line, *(_unguarded(fields[column].strip()) for column in columns))
            if row.clue:
                yield row
    except csv.Error as error:
        line = heading_line + reader.line_num
        raise InputError(text.name, f"this is not valid CSV: {error}", line) from None


def _headings(text: Text) -> tuple[int, str, list[str]]:
    """The number of the line that has the headings, its separator, and its names in lower case."""
    for number, line in enumerate(text.content.split("\n")[:_HEADINGS_WITHIN], 1):
        for separator in ",;\t":
            names = [name.strip(' "').lower() for name in line.split(separator)]
            if set(HEADINGS) <= set(names):
                return number, separator, names
    cause = f"the headings {', '.join(HEADINGS)} are missing; export a .csv for them"
    raise InputError(text.name, cause, 1)


def _guarded(text: str) -> str:
    text = _NEEDS_SPELLING_OUT.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return f"'{text}" if _NEEDS_APOSTROPHE.fullmatch(text) else text


def _unguarded(text: str) -> str:
    if _NEEDS_APOSTROPHE.fullmatch(text):
        text = text.removeprefix("'")
    return _SPELT_OUT.sub(_character, text)


def _character(spelt_out: re.Match[str]) -> str:
    """The character that is spelt out, if it is one that we would have spelt out."""
    character = chr(int(spelt_out[1], 16))
    return character if character == "_" or _NEEDS_SPELLING_OUT.match(character) else spelt_out[0]
