"""How the lines of a word list divide into word, score and clue, decided for the whole file."""

import contextlib
import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)([eE][-+]?\d{1,2})?", re.ASCII)
NUMBERING = re.compile(r"\s*\"?(\d+)\"?(?:[.):]\s*|\s*[,;–—-]\s*|\s+)(?=\S)", re.ASCII)

_SPACE = " "
_AFTER_SPACE = re.compile(rf"(.*\S) +({NUMBER.pattern})", re.ASCII)
_IN_PROSE = (",", " - ", " – ", " — ", ":", "|", "=", "  ")
_MARK = re.compile("|".join(map(re.escape, (";", "\t", *_IN_PROSE))))
_ROLES = {
    "word": ("word", "words", "entry", "entries", "answer", "answers", "term"),
    "id": ("id", "no", "number", "priority"),
    "score": ("score", "scores", "points", "rating", "weight", "value", "frequency"),
    "clue": ("clue", "clues", "definition", "hint", "meaning", "description", "question", "notes"),
}


@dataclass(frozen=True)
class Columns:
    """Each role's field, counted from 0. The first `preamble` lines hold no entry."""

    separator: str | None = None
    numbered: bool = False
    preamble: int = 0
    word: int = 0
    id: int | None = None
    score: int | None = None
    clue: int | None = None

    @property
    def width(self) -> int:
        return 1 + max(self.word, self.id or 0, self.score or 0, self.clue or 0)

    def fields(self, line: str) -> list[str]:
        if self.numbered:
            line = _past_numbering(line)
        if self.separator == _SPACE:
            scored = _AFTER_SPACE.fullmatch(line)
            return [scored[1], scored[2]] if scored else [line]
        separator = self.separator or "\n"
        if '"' in line and len(separator) == 1:
            # Not every quotation mark is CSV's: a clue may start with one.
            with contextlib.suppress(csv.Error):
                delimiter = self.separator or "\t"
                return next(
                    csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True)
                )
        if separator.isspace() and not self.preamble:  # Columns may be lined up with several.
            return [field for field in line.split(separator) if field.strip()]
        return line.split(separator)


def find_columns(lines: Sequence[str]) -> Columns:
    """The layout that explains `lines`: a file's first lines, and a spread of the others."""
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):  # Written for Excel.
        columns = find_columns(lines[1:] or [declared[1]])
        return replace(columns, preamble=columns.preamble + 1)
    if headed := _by_header(lines):
        return headed

    numbered = _most(sum(bool(NUMBERING.match(line)) for line in lines), len(lines))
    bodies = [_past_numbering(line) if numbered else line for line in lines]
    columns = Columns(_separator(bodies), numbered)
    rows = [columns.fields(line) for line in lines]
    seconds = [row[1].strip() for row in rows if len(row) > 1 and row[1].strip()]
    if not seconds:
        return columns
    scores = [bool(NUMBER.fullmatch(field)) for field in seconds]
    if 2 * sum(scores) < len(scores):  # One clue that is a number does not make the rest scores.
        thirds = [row[2].strip() for row in rows if len(row) > 2 and row[2].strip()]
        scored = _most(sum(bool(NUMBER.fullmatch(field)) for field in thirds), len(rows))
        return replace(columns, clue=1, score=2 if scored else None)
    # A header in another language shows by having no number where the other lines have one.
    header = (
        len(scores) > 2 and len(rows[0]) > 1 and rows[0][1].strip().isalpha() and all(scores[1:])
    )
    return replace(columns, score=1, clue=2, preamble=int(header))


def _most(some: int, total: int) -> bool:
    return 2 * some > total


def _by_header(lines: Sequence[str]) -> Columns | None:
    """A header names its columns, in any order. A title may stand above it."""
    for position, line in enumerate(lines[:6]):
        for separator in ";\t,|":
            names = [name.strip().lower() for name in Columns(separator).fields(line)]
            found = {
                role: index
                for role, spellings in _ROLES.items()
                for index, name in reversed(list(enumerate(names)))
                if name in spellings
            }
            titled = not any(re.search(rf"[{separator}]\s*\w", above) for above in lines[:position])
            titled = titled and (not position or all(separator in x for x in lines[position:]))
            if "word" in found and len(found) > 1 and titled:
                return Columns(separator, False, position + 1, **found)
    return None


def _separator(lines: Sequence[str]) -> str | None:
    """The mark that comes first on the most lines.

    A semicolon or a tab is never part of an entry, so one is enough, as is a comma before a
    score. Marks that titles and phrases have too must be on half of the lines.
    """
    firsts = [found[0] for line in lines if (found := _MARK.search(line))]
    spaced = [found[1] for line in lines if (found := _AFTER_SPACE.fullmatch(line))]
    if _most(sum(not _MARK.search(word + " ") for word in spaced), len(lines)):
        return _SPACE
    for mark in sorted(dict.fromkeys(firsts), key=firsts.count, reverse=True):
        if mark not in _IN_PROSE or 2 * firsts.count(mark) >= len(lines):
            return mark
        if mark == "," and any(re.search(r"[^\d,], *-?\d+(\.\d+)?$", line) for line in lines):
            return mark
    return None


def _past_numbering(line: str) -> str:
    numbering = NUMBERING.match(line)
    return line[numbering.end() :] if numbering else line
