"""Which columns a list has, decided for the whole file. What is only a guess gets a notice."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from xword_cp.errors import InputError
from xword_cp.formats.rows import SEPARATOR_LINE
from xword_cp.formats.text import Text
from xword_cp.formats.words.columns import (
    BEFORE_NUMBER,
    FIRST_SPACE,
    HUNSPELL,
    LAST_SPACE,
    NUMBER,
    NUMBERING,
    PATTERNS,
    Columns,
    entry_lines,
)
from xword_cp.formats.words.headings import by_headings, heads_scores
from xword_cp.messages import Message, Option, quoted

# The layout is decided on a long file's first lines, and as many again from all over it.
_SAMPLE = 500
_IN_PROSE = (",", " - ", " – ", " — ", ":", "|", "=", "  ")
_MARK = re.compile("|".join(map(re.escape, (";", "\t", *_IN_PROSE))))
_WORDS_IN_A_ROW = re.compile(r"([^\W\d]+ *[,;\t] *){2,}[^\W\d]+\W*$|([^\W\d]+ +){3,}[^\W\d]+$")
# Unlike a title or an idiom, it ends in a stop, or starts anew after its first word.
_SENTENCE = re.compile(
    r"(?=\S+( +\S+){2})"
    r"(.*[.?!]|[a-z]\S* +[A-Z].*|[A-Z]{2}\S* +.?[a-z ].*|\S+ +(an?|the|to)( +\S+){3,})"
)
# A mark inside such a field is no separator.
_QUOTED_FIRST_FIELD = re.compile(r'^"(?:[^"]|"")*+"(?=[,;\t])')
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


def layout_of(text: Text, roles: tuple[str, ...] = ()) -> Columns:
    """`roles` are those that the user has named."""
    lines = _sample(text)
    declared = int(bool(lines and SEPARATOR_LINE.fullmatch(lines[0])))
    if not (lines := lines[declared:]):
        return Columns(preamble=declared)
    if len(lines) == 1 and not roles and _WORDS_IN_A_ROW.match(lines[0][:200].rstrip(" ,;")):
        number, _ = next(entry_lines(text))
        raise InputError(text.name, "all the words are on one line; write one word a line", number)

    headed = by_headings(lines)
    if headed and not (
        roles
        and set(headed.roles) == {"word", "?"}
        and roles.index("word") != headed.roles.index("word")
    ):
        columns = replace(headed, roles=roles, width=None) if roles else _completed(headed, lines)
    else:
        columns = _as_named(lines, roles) if roles else _guessed(lines)
    if not (columns.separator or roles) and re.search(r";\s*-?\d", text.content):
        # A long list may score only a few words, which the sample has missed.
        columns = replace(columns, separator=";", roles=(*columns.roles, "score", "clue"))
        columns = replace(columns, width=len(columns.roles))
    columns = _with_commas_read(columns, lines[columns.preamble :])
    notices = tuple(Message(f"{text.name}: ", notice) for notice in columns.notices)
    return replace(columns, preamble=columns.preamble + declared, notices=notices)


def _sample(text: Text) -> list[str]:
    sample, content = [line for _, line in islice(entry_lines(text), _SAMPLE)], text.content
    if len(sample) == _SAMPLE:
        step = len(content) // _SAMPLE
        starts = (content.find("\n", at) + 1 for at in range(0, len(content), step))
        spread = "\n".join(content[at : at + 200].partition("\n")[0] for at in starts if at > 200)
        sample += [line for _, line in entry_lines(Text(text.name, spread))]
    return sample


def _completed(headed: Columns, lines: Sequence[str]) -> Columns:
    """An unknown column beside the words has their scores, or if it is the only one, clues."""
    roles, rows = list(headed.roles), list(map(headed.fields, lines[headed.preamble :]))
    at = roles.index("word")
    beside = _column(rows, at + 1) if roles[at + 1 : at + 2] == ["?"] else []
    if beside and _are_numbers(beside) and set(roles) == {"word", "?"}:
        roles[at + 1] = "score"
    elif sorted(roles) == ["?", "word"] and not _are_numbers(_column(rows, 1 - at)):
        roles[1 - at] = "clue"
    heading = headed.fields(lines[headed.preamble - 1])[at].strip()
    if " " not in heading and len(set(headed.roles) - {"?"}) > 1:
        return headed
    headed = replace(headed, roles=tuple(roles), width=2 if roles == ["word", "clue"] else None)
    return _doubted(headed, rows, f"under the heading {quoted(heading)}")


def _as_named(lines: Sequence[str], roles: tuple[str, ...]) -> Columns:
    everywhere = [mark for mark in "\t;" if all(mark in line for line in lines)]
    separator = everywhere[0] if everywhere else _separator(lines)
    if len(roles) == 1 and not (everywhere or _most(re.search(r",\S", line) for line in lines)):
        separator = None
    columns = Columns(roles, separator)
    width = Counter(len(columns.fields(line)) for line in lines).most_common(1)[0][0]
    numbers_first = roles[0] not in ("word", "clue")
    if _is_numbered(lines) and (
        width < len(roles) if numbers_first else not lines[0][-1].isdigit()
    ):
        first = roles[0] if numbers_first else "-" if "id" in roles else "id"
        return _numbered(_as_named(_bodies(lines), roles[numbers_first:]), first)
    if width < 2 <= len(roles):
        spaces = " " if len(roles) > 2 else LAST_SPACE if roles[0] == "clue" else FIRST_SPACE
        columns = replace(columns, separator=spaces)
    if roles.count("word") == len(roles) > 1:  # However many columns of words there are.
        columns = replace(columns, roles=("word",) * max(len(columns.fields(x)) for x in lines))
    return replace(columns, width=max(width, len(roles)))


def _numbered(columns: Columns, role: str) -> Columns:
    width = columns.width and columns.width + 1
    return replace(columns, roles=(role, *columns.roles), numbered=True, width=width)


def _guessed(lines: Sequence[str]) -> Columns:
    if lines[0].isdecimal() and any("/" in line for line in lines):
        notice = "this is a Hunspell dictionary, so it has the stems but not their inflections"
        return Columns(separator=HUNSPELL, preamble=1, notices=(notice,))
    return (
        _numbered(_unnumbered(_bodies(lines)), "id") if _is_numbered(lines) else _unnumbered(lines)
    )


def _unnumbered(lines: Sequence[str]) -> Columns:
    separator = _separator(lines)
    loose = not separator or not all(separator in line for line in lines)
    loose = loose and (separator == "," or not _most(str(separator) in line for line in lines))
    if loose and _most(map(_SENTENCE.fullmatch, lines)):
        columns = Columns(("word", "clue"), FIRST_SPACE)
        notice: str = Message(
            f"each line is read as a word, such as {quoted(lines[0].split()[0])}, and its clue",
            advice=[Option("columns", "word"), " reads whole lines"],
        )
        return replace(columns, notices=(notice,))
    rows = list(map(Columns(separator=separator).fields, lines))
    if not (seconds := _column(rows, 1)):
        return Columns(separator=separator)
    if _are_numbers(seconds):  # One clue that is a number does not make the rest scores.
        headed = len(rows) > 2 and heads_scores(rows[0], rows[1])
        notices = (f"{quoted(lines[0])} is taken for a heading",) * headed
        return Columns(("word", "score", "clue"), separator, False, headed, 3, notices=notices)
    if 2 * sum(bool(NUMBER.fullmatch(field)) for field in _column(rows, 2)) > len(rows):
        columns = Columns(("word", "clue", "score"), separator)
    else:
        columns = Columns(("word", "clue"), separator, width=2)
    firsts = _column(rows, 0)
    plain = _spaces(seconds) > _spaces(firsts) and 2 * len(set(firsts)) > len(firsts)
    if len(seconds) == len(rows) - 1 > 2 and not _column(rows[:1], 1):
        notice = f"{quoted(rows[0][0])} is read as a word; if it is a title, put # before it"
        columns = replace(columns, notices=(notice,))
    return columns if plain else _doubted(columns, rows, "with text beside it")


def _doubted(columns: Columns, rows: list[list[str]], why: str) -> Columns:
    at = columns.roles.index("word")
    example = quoted("".join(_column(rows, at)[:1]))
    notice = Message(
        f"column {at + 1}, {why}, is taken for the words, such as {example}",
        advice=[Option("columns"), ", as in ", Option("columns", "clue,word"), ", names another"],
    )
    return replace(columns, notices=(*columns.notices, notice))


def _with_commas_read(columns: Columns, lines: Sequence[str]) -> Columns:
    """`23,135` may be either. Among whole numbers it is one too."""
    if "score" not in columns.roles:
        return columns
    scores = _column(map(columns.fields, lines), columns.roles.index("score"))
    commas = [score for score in scores if "," in score]
    if not commas or not all(map(_GROUPED.fullmatch, commas)):
        return columns
    thousands = any(score.count(",") != 1 for score in scores)
    reading = commas[0].replace(",", "" if thousands else ".")
    notice = f"a score such as {commas[0]} is read as {reading}; if not, drop the comma"
    return replace(columns, thousands=thousands, notices=(*columns.notices, notice))


def _separator(lines: Sequence[str]) -> str | None:
    """The mark that comes first on the most lines, unless most have one before a score.

    A semicolon or a tab is never part of an entry, so one is enough, as is a comma before a
    score. Marks that titles and phrases have too must be on half of the lines.
    """
    lines = [_QUOTED_FIRST_FIELD.sub("field", line) for line in lines]
    spaced = (PATTERNS[BEFORE_NUMBER].fullmatch(line) for line in lines)
    if _most(found and not _MARK.search(found[1] + " ") for found in spaced):
        return BEFORE_NUMBER
    for mark in ";\t":
        if _most(re.match(rf"[^;\t]*{mark} *-?\d[\d.,]* *({mark}|$)", line) for line in lines):
            return mark
    firsts = Counter(found[0] for line in lines if (found := _MARK.search(line)))
    for mark, times in firsts.most_common():
        if mark not in _IN_PROSE or 2 * times >= len(lines):
            return mark
        if mark == "," and any(re.search(r"[^\d,], *-?\d+(\.\d+)?$", line) for line in lines):
            return mark
    return None


def _is_numbered(lines: Sequence[str]) -> bool:
    return _most(map(NUMBERING.match, lines))


def _bodies(lines: Sequence[str]) -> list[str]:
    return [line[found.end() :] if (found := NUMBERING.match(line)) else line for line in lines]


def _column(rows: Iterable[list[str]], at: int) -> list[str]:
    return [field for row in rows if len(row) > at and (field := row[at].strip())]


def _are_numbers(fields: Sequence[str]) -> bool:
    return 2 * sum(bool(NUMBER.fullmatch(field)) for field in fields) >= len(fields)


def _spaces(fields: Sequence[str]) -> float:
    return sum(field.count(" ") for field in fields) / max(1, len(fields))


def _most(tests: Iterable[object]) -> bool:
    passed = list(map(bool, tests))
    return 2 * sum(passed) > len(passed)
