"""How the lines of a list divide into *entries*. Crosswords and word searches share this."""

import contextlib
import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from xword_cp.formats.text import Text
from xword_cp.puzzle.words import MAX_WORDS

NUMBER = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d+([.,]\d*)?|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII)
NUMBERING = re.compile(
    r'\s*"?(\d+(?:\.0+(?=["\s,;]))?)"?(?:[.):]\s*|\s*[,;–—-]\s*|\s+)(?=\S)', re.ASCII
)

# Separators that are no plain mark. A line that does not match is one field.
BEFORE_NUMBER, FIRST_SPACE, LAST_SPACE, HUNSPELL = "number", "first", "last", "hunspell"
PATTERNS = {
    BEFORE_NUMBER: re.compile(rf"(.*\S) +({NUMBER.pattern})", re.ASCII),
    FIRST_SPACE: re.compile(r"(\S+) +(.*)"),
    LAST_SPACE: re.compile(r"(.*\S) +(\S+)"),
    HUNSPELL: re.compile(r"(.*?)(/.*|\t.*| \w\w:.*)"),
}


class Entry(NamedTuple):
    """The fields of a line as they are written; empty if it lacks them."""

    line: int
    word: str
    score: str
    clue: str
    id: str


@dataclass(frozen=True)
class Columns:
    """`roles` names each field in turn, and in a `numbered` list the first is the line's number.

    The first `preamble` lines hold no entry. Past a `width`, separators are part of the clue.
    """

    roles: tuple[str, ...] = ("word",)
    separator: str | None = None
    numbered: bool = False
    preamble: int = 0
    width: int | None = None
    thousands: bool = False  # Whether a comma in a score groups digits, or else marks decimals.
    notices: tuple[str, ...] = ()

    def entries(self, lines: Iterator[tuple[int, str]]) -> Iterator[Entry]:
        roles, last = self.roles, len(self.roles)
        words = [at for at, role in enumerate(roles) if role == "word"]
        score, clue, id_ = (roles.index(x) if x in roles else -1 for x in ("score", "clue", "id"))
        for number, line in lines:
            fields = self.fields(line)
            if self.width and clue >= 0 and len(fields) > self.width:
                fields = self._with_whole_clue(fields, clue, self.width)
            fields += [""] * (max(0, last - len(fields)) + 1)
            points = fields[score].replace(",", "") if self.thousands else fields[score]
            for at in words:
                if at == words[0] or fields[at].strip():
                    yield Entry(number, fields[at], points, fields[clue].strip(), fields[id_])

    def fields(self, line: str) -> list[str]:
        if not self.numbered:
            return self._split(line)
        found = NUMBERING.match(line)
        return [found[1], *self._split(line[found.end() :])] if found else ["", *self._split(line)]

    def _split(self, line: str) -> list[str]:
        separator = self.separator or "\n"
        if separator in PATTERNS:
            found = PATTERNS[separator].fullmatch(line)
            return [found[1], found[2]] if found else [line]
        if '"' in line and len(separator) == 1:
            with contextlib.suppress(csv.Error):  # A clue may just start with a quotation mark.
                mark = self.separator or "\t"
                fields = next(
                    csv.reader([line], delimiter=mark, skipinitialspace=True, strict=True)
                )
                # Without commas, quoting is CSV's if a field needs it, or if the word has it.
                needed = any(mark in field or '"' in field for field in fields)
                if mark == "," or needed or line.lstrip(mark).startswith('"'):
                    return fields
        if separator.isspace() and not self.preamble:  # Columns may be lined up with several.
            return [field for field in line.split(separator) if field.strip()]
        return line.split(separator)

    def _with_whole_clue(self, fields: list[str], clue: int, width: int) -> list[str]:
        while len(fields) > width and not fields[-1]:
            fields.pop()
        end = clue + 1 + len(fields) - width
        return [*fields[:clue], str(self.separator).join(fields[clue:end]), *fields[end:]]


def entry_lines(text: Text) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank, a comment, nor an empty row of a spreadsheet."""
    for number, line in text.lines():
        if line[0].isalpha():
            yield number, line
        elif (rest := line.lstrip(' \t,;"')) and not rest.startswith("#"):
            yield number, line.lstrip()


def first_entries(
    text: Text, columns: Columns, first: int | None, notices: list[str]
) -> Iterator[Entry]:
    """If there are more than the `first`, a notice is added at the end."""
    lines = islice(entry_lines(text), columns.preamble, None)
    yield from columns.entries(islice(lines, first and min(first, MAX_WORDS + 1)))
    if first and (rest := sum(1 for _ in lines)):
        notices.append(f"{text.name}: using the first {first:,} of {first + rest:,} entries")
