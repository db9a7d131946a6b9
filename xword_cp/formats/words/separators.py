"""Finding the mark that splits the lines of a list into fields."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from xword_cp.formats.words.columns import BEFORE_NUMBER, FIRST_MARK, HYPHEN, PATTERNS

# Titles and phrases have these marks too, so one line with them proves nothing.
_IN_PROSE = (",", " - ", " -- ", " -> ", " → ", " – ", " — ", "– ", "–", "—", ":", "|", "=", "  ")
_MARK = re.compile("|".join([*map(re.escape, (";", "\t", *_IN_PROSE)), HYPHEN]))
# A mark is no separator inside a quoted first field, nor in a remark such as `(n., pl.)`.
_HIDES_MARKS = re.compile(r'^"(?:[^"]|"")*+"(?=[,;\t]|$)|\([^();\t]{0,40}\)')
_COMMA_AND_SCORE = re.compile(r"[^\d,], *-?\d+(\.\d+)?$")


def separator_of(lines: Sequence[str]) -> str | None:
    """The mark that stands before a score on most lines, or else the one that most often is first.

    A semicolon or a tab is never part of an entry, so one line with it is enough, as is one with a
    comma before a score. A mark that prose has too must be on half of the lines.
    """
    lines = [_HIDES_MARKS.sub("field", line) for line in lines]
    if most(map(_has_only_a_space_before_its_score, lines)):
        return BEFORE_NUMBER
    for mark in ";\t":
        score_comes_second = re.compile(rf"[^;\t]*{mark} *-?\d[\d.,]* *({mark}|$)")
        if most(map(score_comes_second.match, lines)):
            return mark
        # A comma may stand between the forms of a word, as in `der Hund, -e;dog`.
        after_forms = re.compile(rf"[^,;\t:]*(, [^,;\t:]*)*{mark}\S")
        if lines and all(map(after_forms.match, lines)):
            return mark
    first_marks = Counter(found[0] for found in map(_MARK.search, lines) if found)
    for mark, times in first_marks.most_common():
        if mark in (";", "\t") or 2 * times >= len(lines):
            return mark
        if mark == "," and any(map(_COMMA_AND_SCORE.search, lines)):
            return mark
    return None


def has_several(lines: Sequence[str], separator: str | None) -> bool:
    """Whether a list that was typed parts its words from their clues now this way, now that."""
    if separator in PATTERNS or any(line.startswith('"') for line in lines):
        return False
    marked = [line for line in lines if PATTERNS[FIRST_MARK].fullmatch(line)]
    if 2 * len(marked) < len(lines):
        return False
    return separator is None or any(separator not in line for line in marked)


def most(outcomes: Iterable[object]) -> bool:
    """Whether more than half of some outcomes are true."""
    truths = list(map(bool, outcomes))
    return truths.count(True) > truths.count(False)


def _has_only_a_space_before_its_score(line: str) -> bool:
    found = PATTERNS[BEFORE_NUMBER].fullmatch(line)
    return found is not None and not _MARK.search(found[1] + " ")
