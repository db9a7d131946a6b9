"""How the lines of a list divide into entries. Crosswords and word searches share this.

A *separator* splits a line into *fields*, and each field has a *role*, such as "word" or "clue".
An *entry* is a word with the other fields of its line. The *preamble* is the lines above the first
entry, such as a title and headings.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from xword_cp.formats.text import Text
from xword_cp.puzzle.words import MAX_WORDS

# A score: `40`, `-2.5`, `42,5`, `23,135` or `1e3`.
NUMBER = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d+([.,]\d*)?|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII)
# The start of a numbered line: `1. `, `1) `, `1 - `, `1,`, or a spreadsheet's `"1.0",`.
NUMBERING = re.compile(
    r'\s*"?(\d+(?:\.0+(?=["\s,;]))?)"?(?:[.):]\s*|\s*[,;–—-]\s*|\s+)(?=\S)', re.ASCII
)

# Most separators are a mark such as ";". These name a pattern that splits a line in two instead.
BEFORE_NUMBER = "number"  # `ice cream 40`
FIRST_SPACE = "first"  # `owl It hoots`
LAST_SPACE = "last"  # `It hoots owl`
HUNSPELL = "hunspell"  # `owl/SM`
FIRST_MARK = "mark"  # `owl: It hoots` and `elk - A deer`, in one list
# A hyphen before a space, as in `owl- It hoots`. With a number after it, it ends a word.
HYPHEN = r"(?<=\S)- (?=\D)"
PATTERNS = {
    BEFORE_NUMBER: re.compile(rf"(.*\S) +({NUMBER.pattern})", re.ASCII),
    FIRST_SPACE: re.compile(r"(\S+) +(.*)"),
    LAST_SPACE: re.compile(r"(.*\S) +(\S+)"),
    HUNSPELL: re.compile(r"(.*?)(/.*|\t.*| \w\w:.*)"),
    FIRST_MARK: re.compile(rf"((?:\([^()]*\)|[^(])*?)(?:[\t,;:=—]| - | ?– |{HYPHEN})(.*)"),
}

# Every line is given an empty last field, which stands in for each role that the list lacks.
_ABSENT = -1


class Entry(NamedTuple):
    """The fields of a line as they are written. A field that the line lacks is empty."""

    line: int
    word: str
    score: str
    clue: str
    id: str


@dataclass(frozen=True)
class Columns:
    """The layout of one list."""

    roles: tuple[str, ...] = ("word",)  # One for each field in turn.
    separator: str | None = None  # Without one, a line is a single field.
    numbered: bool = False  # Whether the first field is a number such as `1.`.
    preamble: int = 0  # How many lines that is, not counting comments and blank lines.
    width: int | None = None  # A line with more fields than this has separators in its clue.
    thousands: bool = False  # Whether a comma in a score groups digits, or else marks decimals.
    turkish: bool = False  # Whether the words' I is the capital of ı.
    notices: tuple[str, ...] = ()

    def entries(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        """The entries of some numbered lines: one for each column of words."""
        word_columns = [column for column, role in enumerate(self.roles) if role == "word"]
        score_column = self._column_of("score")
        clue_column = self._column_of("clue")
        id_column = self._column_of("id")
        role_count = len(self.roles)
        for number, line in lines:
            fields = self.fields(line)
            if self.width and clue_column != _ABSENT and len(fields) > self.width:
                fields = self._with_whole_clue(fields, clue_column, self.width)
            fields += [""] * (max(0, role_count - len(fields)) + 1)
            score = fields[score_column]
            if self.thousands:
                score = score.replace(",", "")
            clue = fields[clue_column].strip()
            for column in word_columns:
                # Further columns of words may be shorter than the first.
                if column == word_columns[0] or fields[column].strip():
                    yield Entry(number, fields[column], score, clue, fields[id_column])

    def fields(self, line: str) -> list[str]:
        if not self.numbered:
            return self._split(line)
        if numbering := NUMBERING.match(line):
            return [numbering[1], *self._split(line[numbering.end() :])]
        return ["", *self._split(line)]

    def with_digits_in_words(self) -> "Columns":
        """The layout for a word search, in which the word of `1 APOLLO 11` has its number."""
        is_misread = self.numbered and self.separator == BEFORE_NUMBER
        return replace(self, separator=None) if is_misread else self

    def _column_of(self, role: str) -> int:
        return self.roles.index(role) if role in self.roles else _ABSENT

    def _split(self, line: str) -> list[str]:
        separator = self.separator
        if separator in PATTERNS:
            found = PATTERNS[separator].fullmatch(line)
            return [found[1], found[2]] if found else [line]
        if '"' in line and (fields := _csv_fields(line, separator or "\t")):
            return fields
        if separator is None:
            return [line]
        if separator.isspace() and not self.preamble:  # Columns may be lined up with several.
            return [field for field in line.split(separator) if field.strip()]
        return line.split(separator)

    def _with_whole_clue(self, fields: list[str], clue_column: int, width: int) -> list[str]:
        """Join the fields that a line has too many into its clue again."""
        while len(fields) > width and not fields[-1]:
            fields.pop()
        end = clue_column + 1 + len(fields) - width
        clue = str(self.separator).join(fields[clue_column:end])
        return [*fields[:clue_column], clue, *fields[end:]]


def _csv_fields(line: str, separator: str) -> list[str] | None:
    """The fields of a line, if its quotation marks are those of CSV and not a clue's own."""
    if len(separator) != 1:
        return None
    try:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # A clue may just start with a quotation mark.
        return None
    # With commas they always are. Otherwise `owl;50;"Whoo!"` is a clue in quotation marks.
    if separator == ",":
        return fields
    need_quotes = any(separator in field or '"' in field for field in fields)
    first_is_quoted = line.lstrip(separator).startswith('"')
    return fields if need_quotes or first_is_quoted else None


def as_line(fields: Iterable[str]) -> str:
    """Write a row so that it is read as these very fields, whatever marks they have."""
    escaped = (" ".join(field.split()).replace('"', '""') for field in fields)
    return ";".join(f'"{field}"' for field in escaped)


def entry_lines(text: Text) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank, a comment, nor an empty row of a spreadsheet."""
    for number, line in text.lines():
        if line[0].isalpha():
            yield number, line
            continue
        content = line.lstrip(' \t,;"')
        if content and not content.startswith("#"):
            yield number, line.lstrip()


def first_entries(
    text: Text, columns: Columns, first: int | None, notices: list[str]
) -> Iterator[Entry]:
    """The entries of a list's `first` lines, or of all. A cut is added to `notices` at the end."""
    lines = islice(entry_lines(text), columns.preamble, None)
    if first is None:
        yield from columns.entries(lines)
        return
    yield from columns.entries(islice(lines, min(first, MAX_WORDS + 1)))
    if left_out := sum(1 for _ in lines):
        notices.append(f"{text.name}: using the first {first:,} of {first + left_out:,} entries")
