"""A crossword's clues as CSV, for a spreadsheet, and back."""

import csv
import io
import re

from xword_cp.errors import InputError, XwordError
from xword_cp.formats.grids.clues import clue_text, clued_slots
from xword_cp.formats.text import INVISIBLE, Text
from xword_cp.messages import quoted
from xword_cp.puzzle.clues import with_clue_texts
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.words import capital, fold, squeeze

HEADINGS = ("slot", "answer", "clue")

# A spreadsheet would run these as formulas, or turn them into numbers and dates, were it not for an
# apostrophe before them. A clue that has its own there gets one more.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FIGURES = r"[\d\s.,/:%$€£()-]"
_UNSAFE = re.compile(
    rf"'*(\s*[=+@-].*|{_FIGURES}+|(?=.*\d){_FIGURES}*({_MONTH}|[ap]m?|e){_FIGURES}*|true|false)",
    re.IGNORECASE | re.DOTALL,
)
# Control characters and invisible marks would not survive a spreadsheet, nor the reading of a text
# file. They are spelt out as Excel's own files do it: `_x0007_` for the character of that number.
_SPELT_OUT = re.compile("_x([0-9A-F]{4})_")
_FRAGILE = re.compile(
    rf"[\x00-\x08\x0b-\x1f\x7f-\x9f]|{INVISIBLE.pattern}"
    r"|\A[\t\n]|[\t\n]\Z"  # Tabs and line breaks are safe, except at a field's ends.
    r"|_(?=x[0-9A-F]{4})"  # A clue's own `_x0007_` must not be taken for one of ours.
)


def table_bytes(grid: Grid) -> bytes:
    rows = [(x.name, capital(x.pattern), clue_text(grid, x.name)) for x in clued_slots(grid)]
    writer = csv.writer(text := io.StringIO())
    writer.writerows(
        [HEADINGS, *([name, _guarded(answer), _guarded(clue)] for name, answer, clue in rows)]
    )
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to know UTF-8.


def with_table(grid: Grid, text: Text) -> Grid:
    """A row without a clue leaves the one that the grid has."""
    clues: dict[str, str] = {}
    lines: dict[str, int] = {}
    stale: list[tuple[Slot, str]] = []
    for line, name, answer, clue in _rows(text):
        try:
            slot = grid.slot(name)
        except XwordError as error:
            raise InputError(text.name, str(error), line) from None
        if lines.setdefault(slot.name, line) != line:
            raise InputError(
                text.name, f"{slot.title} has a clue on line {lines[slot.name]} too", line
            )
        if answer and slot.pattern not in (fold(answer), squeeze(fold(answer))):
            stale.append((slot, answer))
        clues[slot.name] = clue
    if stale:
        (slot, answer), others = stale[0], ", ".join(each.name for each, _ in stale[1:])
        now, also = capital(slot.pattern), f"; so too for {others}" * bool(others)
        cause = f"the clue of {slot.title} is for {quoted(answer)}, but the answer is {now}"
        raise InputError(
            text.name, f"{cause}; correct the row, or remove it{also}", lines[slot.name]
        )
    return with_clue_texts(grid, clues)


def _rows(text: Text) -> list[tuple[int, str, str, str]]:
    """Those with a clue, under the headings, which show the separator. A title may stand above."""
    lines = text.content.split("\n")
    for above, line in enumerate(lines[:20]):
        for separator in ",;\t":
            names = [name.strip(' "').lower() for name in line.split(separator)]
            if set(HEADINGS) <= set(names):
                return _under(text.name, lines[above + 1 :], above + 1, separator, names)
    raise InputError(
        text.name, f"the headings {', '.join(HEADINGS)} are missing; export a .csv for them", 1
    )


def _under(
    name: str, lines: list[str], above: int, separator: str, names: list[str]
) -> list[tuple[int, str, str, str]]:
    reader, rows = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True), []
    try:
        for fields in reader:
            if any(field.strip() for field in fields[len(names) :]):
                cause = (
                    f"this row has more fields than headings; quote a clue with {separator!r} in it"
                )
                raise InputError(name, cause, above + reader.line_num)
            fields += [""] * len(names)
            slot, answer, clue = (_unguarded(fields[names.index(x)].strip()) for x in HEADINGS)
            rows += [(above + reader.line_num, slot, answer, clue)] if clue else []
    except csv.Error as error:
        raise InputError(name, f"this is not valid CSV: {error}", above + reader.line_num) from None
    return rows


def _guarded(text: str) -> str:
    text = _FRAGILE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return f"'{text}" if _UNSAFE.fullmatch(text) else text


def _unguarded(text: str) -> str:
    if _UNSAFE.fullmatch(text):
        text = text.removeprefix("'")
    return _SPELT_OUT.sub(_character, text)


def _character(spelt_out: re.Match[str]) -> str:
    """The character that is spelt out, if it is one that we would have spelt out."""
    character = chr(int(spelt_out[1], 16))
    return character if character == "_" or _FRAGILE.match(character) else spelt_out[0]
