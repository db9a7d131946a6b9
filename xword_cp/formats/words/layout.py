"""Which columns a list has, decided for the whole file from a sample of its lines.

The layout comes from the list's headings, from the roles that the user has named, or else from a
guess. A guess that could well be wrong gets a notice.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from xword_cp.errors import InputError
from xword_cp.formats.reading import PLAIN, Reading
from xword_cp.formats.rows import SEPARATOR_LINE
from xword_cp.formats.text import Text
from xword_cp.formats.words.columns import (
    FIRST_MARK,
    FIRST_SPACE,
    HUNSPELL,
    LAST_SPACE,
    NUMBER,
    NUMBERING,
    PATTERNS,
    Columns,
    entry_lines,
)
from xword_cp.formats.words.headings import (
    UNKNOWN,
    by_headings,
    heads_scores,
    heads_words,
    title_lines,
)
from xword_cp.formats.words.separators import has_several, most, separator_of
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.alphabets import are_turkish, has_turkish_i

# The sample of a long file is this many of its first lines, and as many again from all over it.
_SAMPLE_LINES = 500
# The start of a line shows its layout, and a line may be megabytes long.
_LINE_START = 200
# Three words with marks between them, or four with spaces.
_WORDS_IN_A_ROW = re.compile(r"([^\W\d]+ *[,;\t] *){2,}[^\W\d]+\W*$|([^\W\d]+ +){3,}[^\W\d]+$")
# A word and its clue with just a space between them, as opposed to a title or an idiom.
_WORD_AND_SENTENCE = re.compile(
    r"(?=\S+( +\S+){2})"  # It has three words or more, and is like one of these:
    r"(.*[.?!]"  # owl hoots at night.
    r"|[a-z]\S* +[A-Z].*"  # owl It hoots
    r"|[A-Z]{2}\S* +.?[a-z ].*"  # OWL night bird
    r"|\S+ +(an?|the|to)( +\S+){3,})"  # owl a bird that hoots
)
# Fewer rows like `owl, It hoots, at night` may have equally many commas by chance.
_LEAST_SPACED_ROWS = 4
_GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


def layout_of(text: Text, reading: Reading = PLAIN) -> Columns:
    if text.name.lower().endswith(".dict"):  # In this format a number is never a clue.
        reading = replace(reading, scored=True)
    lines = _sample(text)
    skipped = 1 if lines and SEPARATOR_LINE.fullmatch(lines[0]) else 0
    lines = lines[skipped:]
    if not lines:
        return Columns(preamble=skipped)
    if len(lines) == 1 and not reading.roles:
        _refuse_words_in_a_row(text, lines[0])

    headed = None if reading.header is False else by_headings(lines, reading.vocabulary)
    if headed and reading.roles:
        columns = _as_named(headed, lines, reading)
    elif headed:
        columns = _with_unknown_guessed(headed, lines, reading)
    else:
        columns = _without_known_headings(text, lines, reading)
    columns = _with_commas_decided(columns, lines[columns.preamble :])
    if not reading.fold_accents:
        columns = _with_alphabet_decided(columns, lines[columns.preamble :])
    notices = tuple(Message(f"{text.name}: ", notice) for notice in columns.notices)
    return replace(columns, preamble=columns.preamble + skipped, notices=notices)


def _sample(text: Text) -> list[str]:
    sample = [line for _, line in islice(entry_lines(text), _SAMPLE_LINES)]
    if len(sample) < _SAMPLE_LINES:
        return sample
    content = text.content
    spread = []
    for offset in range(0, len(content), len(content) // _SAMPLE_LINES):
        start = text.end_of_line(offset)
        if start > _LINE_START:  # Headings would spoil the sample.
            spread.append(content[start : start + _LINE_START].partition("\n")[0])
    return sample + [line for _, line in entry_lines(Text(text.name, "\n".join(spread)))]


def _refuse_words_in_a_row(text: Text, only_line: str) -> None:
    if _WORDS_IN_A_ROW.match(only_line[:_LINE_START].rstrip(" ,;")):
        number, _ = next(entry_lines(text))
        raise InputError(text.name, "all the words are on one line; write one word a line", number)


def _as_named(headed: Columns, lines: Sequence[str], reading: Reading) -> Columns:
    """The layout of a list whose columns the user has named. Its headings are still skipped."""
    roles = reading.roles
    # A lone "word" in a column that the user says has no words is an entry after all.
    is_doubtful = set(headed.roles) == {"word", UNKNOWN} and not reading.header
    if not is_doubtful or roles.index("word") == headed.roles.index("word"):
        return replace(headed, roles=roles, width=None)
    return _fitted_to_roles(lines, roles)


def _without_known_headings(text: Text, lines: Sequence[str], reading: Reading) -> Columns:
    """The layout of a list whose first line is an entry, or headings that say nothing of roles."""
    above = int(bool(reading.header))
    if reading.header is None and reading.vocabulary and len(lines) > 1:
        above = title_lines(lines) or int(heads_words(lines[0]))
    if above:
        lines = lines[above:]
        reading = replace(reading, header=False)
    if not lines:
        columns = Columns()
    elif reading.roles:
        columns = _fitted_to_roles(lines, reading.roles)
    else:
        columns = _as_found(text, lines, reading)
    return replace(columns, preamble=columns.preamble + above)


def _fitted_to_roles(lines: Sequence[str], roles: tuple[str, ...]) -> Columns:
    """Find how lines without headings split into fields with these roles."""
    separator = _separator_for_roles(lines, roles)
    split = Columns(roles, separator).fields
    ((width, _),) = Counter(len(split(line)) for line in lines).most_common(1)
    if _is_numbered(lines):
        if roles[0] in ("word", "clue"):
            # The user has not named the numbers. But in `4711 1`, the first is the word.
            if not lines[0][-1].isdigit():
                role = "-" if "id" in roles else "id"
                return _numbered(_fitted_to_roles(_without_numbers(lines), roles), role)
        elif width < len(roles):  # The numbers are the first column, with a mark of their own.
            return _numbered(_fitted_to_roles(_without_numbers(lines), roles[1:]), roles[0])

    if width < 2 and len(roles) > 2:  # No mark splits the lines, so spaces must.
        separator = " "
    elif width < 2 and len(roles) == 2:  # Here one space is enough, and a clue keeps its own.
        separator = LAST_SPACE if roles[0] == "clue" else FIRST_SPACE
    columns = Columns(roles, separator, width=max(width, len(roles)))
    if len(roles) > 1 and set(roles) == {"word"}:  # `word,word` is for any number of columns.
        widest = max(len(columns.fields(line)) for line in lines)
        return replace(columns, roles=("word",) * widest)
    return columns


def _separator_for_roles(lines: Sequence[str], roles: tuple[str, ...]) -> str | None:
    for mark in "\t;":
        if all(mark in line for line in lines):
            return mark
    # To name a single column is to ask for whole lines, unless they are plainly CSV.
    if len(roles) == 1 and not most(re.search(r",\S", line) for line in lines):
        return None
    return separator_of(lines)


def _as_found(text: Text, lines: Sequence[str], reading: Reading) -> Columns:
    """The layout of lines that have no headings, and whose columns the user has not named."""
    if lines[0].isdecimal() and any("/" in line for line in lines):
        notice = "this is a Hunspell dictionary, so it has the stems but not their inflections"
        return Columns(separator=HUNSPELL, preamble=1, notices=(notice,))
    if _is_numbered(lines):
        columns = _numbered(_guessed(_without_numbers(lines), reading), "id")
    else:
        columns = _guessed(lines, reading)
    if not columns.separator and re.search(r";\s*-?\d", text.content):
        # A long list may score only a few words, which the sample has missed.
        roles = (*columns.roles, "score", "clue")
        return replace(columns, separator=";", roles=roles, width=len(roles))
    return columns


def _with_unknown_guessed(headed: Columns, lines: Sequence[str], reading: Reading) -> Columns:
    """Guess at the columns whose headings are unknown, unless the known ones leave no doubt.

    Numbers just after the words are their scores. Text in the only other column is their clues.
    """
    roles = list(headed.roles)
    word_column = roles.index("word")
    heading = headed.fields(lines[headed.preamble - 1])[word_column].strip()
    if not reading.scored and roles in (["word", "id"], ["word", UNKNOWN]):
        return replace(headed, roles=("word", "clue"), width=2)
    if " " not in heading and len(set(roles) - {UNKNOWN}) > 1:
        return headed

    rows = list(map(headed.fields, lines[headed.preamble :]))
    if set(roles) == {"word", UNKNOWN}:
        next_column = word_column + 1
        is_unknown = next_column < len(roles) and roles[next_column] == UNKNOWN
        next_fields = _column(rows, next_column) if is_unknown else []
        if next_fields and _are_numbers(next_fields):
            roles[next_column] = "score"
        elif len(roles) == 2 and not _are_numbers(_column(rows, roles.index(UNKNOWN))):
            roles[roles.index(UNKNOWN)] = "clue"
    columns = replace(headed, roles=tuple(roles), width=2 if roles == ["word", "clue"] else None)
    if reading.vocabulary:  # What was read is shown in any case.
        return columns
    return _with_doubt(columns, rows, f"under the heading {quoted(heading)}")


def _guessed(lines: Sequence[str], reading: Reading) -> Columns:
    """Guess the layout of lines that have neither headings nor numbers. The word comes first."""
    separator = separator_of(lines)
    if reading.vocabulary and has_several(lines, separator):
        separator = FIRST_MARK
    if not _is_convincing(separator, lines) and most(map(_WORD_AND_SENTENCE.fullmatch, lines)):
        notice = Message(
            f"each line is read as a word, such as {quoted(lines[0].split()[0])}, and its clue",
            advice=[Option("columns", "word"), " reads whole lines"],
        )
        return Columns(("word", "clue"), FIRST_SPACE, notices=(notice,))

    rows = list(map(Columns(separator=separator).fields, lines))
    second_fields = _column(rows, 1)
    if not second_fields and not _column(rows, 2):
        return Columns(separator=separator)
    if not _are_numbers(second_fields) or (not reading.scored and _are_clues(rows)):
        return _with_clues_second(rows, separator, reading)
    columns = _with_width(Columns(("word", "score", "clue"), separator), rows)
    if len(rows) > 2 and reading.header is None and heads_scores(rows[0], rows[1]):
        notices = () if reading.vocabulary else (f"{quoted(lines[0])} is taken for a heading",)
        return replace(columns, preamble=1, notices=(*columns.notices, *notices))
    return columns


def _are_clues(rows: list[list[str]]) -> bool:
    """Whether numbers in the second column can be the clues. Scores repeat, and clues do not."""
    numbers = _column(rows, 1)
    if _column(rows, 2) or heads_scores(rows[0], rows[-1]):
        return False
    return 2 * len(set(numbers)) > len(numbers)


def _with_width(columns: Columns, rows: list[list[str]]) -> Columns:
    """Decide whether what follows the clue's field is more of the clue, or further columns."""
    width = len(columns.roles)
    further = [field for row in rows for field in row[width:] if field.strip()]
    is_table = len(rows) > 1 and len(set(map(len, rows))) == 1
    # In `owl,It hoots, at night` the second comma has a space after it, unlike the first.
    like_prose = all(field.startswith(" ") for field in further) and (
        len(rows) < _LEAST_SPACED_ROWS or not all(row[1].startswith(" ") for row in rows if row[1:])
    )
    if not further or (columns.separator != "\t" and (like_prose or not is_table)):
        return replace(columns, width=width)
    notice = Message(
        f"the clues are column {width} alone, without {quoted(further[0].strip())} and the like",
        advice=[Option("columns"), " names others"],
    )
    return replace(columns, notices=(notice,))


def _is_convincing(separator: str | None, lines: Sequence[str]) -> bool:
    """Whether a separator is on too many lines to be just the punctuation of their clues."""
    if separator is None:
        return False
    if separator == FIRST_MARK:
        return all(map(PATTERNS[FIRST_MARK].fullmatch, lines))
    has_it = [separator in line for line in lines]
    return all(has_it) if separator == "," else most(has_it)


def _with_clues_second(rows: list[list[str]], separator: str | None, reading: Reading) -> Columns:
    """The layout of rows that have text in their second column, and perhaps scores in a third."""
    scores = [field for field in _column(rows, 2) if NUMBER.fullmatch(field)]
    if reading.scored and 2 * len(scores) > len(rows):
        columns = Columns(("word", "clue", "score"), separator)
    else:
        columns = _with_width(Columns(("word", "clue"), separator), rows)
    words = _column(rows, 0)
    clues = _column(rows, 1)
    only_first_lacks_a_clue = len(clues) == len(rows) - 1 and not _column(rows[:1], 1)
    if only_first_lacks_a_clue and len(clues) > 2:
        notice = f"{quoted(rows[0][0])} is read as a word; if it is a title, put # before it"
        columns = replace(columns, notices=(*columns.notices, notice))
    if reading.vocabulary:  # What was read is shown in any case.
        return columns
    # Clues are longer than their words. And words differ, where a column of topics repeats itself.
    if _mean_spaces(clues) > _mean_spaces(words) and 2 * len(set(words)) > len(words):
        return columns
    return _with_doubt(columns, rows, "with text beside it")


def _with_doubt(columns: Columns, rows: list[list[str]], reason: str) -> Columns:
    """Add a notice of which column is taken for the words, and why."""
    word_column = columns.roles.index("word")
    words = _column(rows, word_column)
    example = quoted(words[0] if words else "")
    notice = Message(
        f"column {word_column + 1}, {reason}, is taken for the words, such as {example}",
        advice=[Option("columns"), ", as in ", Option("columns", "clue,word"), ", names another"],
    )
    return replace(columns, notices=(*columns.notices, notice))


def _with_commas_decided(columns: Columns, lines: Sequence[str]) -> Columns:
    """Decide whether a score such as `23,135` is 23135 or 23.135, if the list leaves that open.

    It is 23135 if some other score has no comma, or has two.
    """
    if "score" not in columns.roles:
        return columns
    scores = _column(map(columns.fields, lines), columns.roles.index("score"))
    with_commas = [score for score in scores if "," in score]
    if not with_commas or not all(map(_GROUPED_DIGITS.fullmatch, with_commas)):
        return columns
    thousands = any(score.count(",") != 1 for score in scores)
    example = with_commas[0]
    value = example.replace(",", "" if thousands else ".")
    notice = f"a score such as {example} is read as {value}; if not, drop the comma"
    return replace(columns, thousands=thousands, notices=(*columns.notices, notice))


def _with_alphabet_decided(columns: Columns, lines: Sequence[str]) -> Columns:
    """Decide whether the words are Turkish. Their clues say nothing of that."""
    if not any(map(has_turkish_i, lines)):
        return columns
    words = [entry.word for entry in columns.entries(enumerate(lines))]
    if not are_turkish(words):
        return columns
    notices = columns.notices
    if fact := _doubt_of_turkish(words):
        notices += (Message(fact, advice=[Option("fold_accents", True), " makes them all one"]),)
    return replace(columns, turkish=True, notices=notices)


def _doubt_of_turkish(words: Sequence[str]) -> str | None:
    """What comes out wrong if some words only look Turkish, as cities with İzmir among them do."""
    if with_capital := next((word for word in words if "I" in word), None):
        return f"the words have ı or İ, so the I of {quoted(with_capital)} is read as ı"
    turkish = list(filter(has_turkish_i, words))
    dotted = [word for word in words if "i" in word and word not in turkish[:1]]
    if len(turkish) == 1 and dotted:
        return f"{quoted(turkish[0])} has ı or İ, so the i of {quoted(dotted[0])} is printed as İ"
    return None


def _is_numbered(lines: Sequence[str]) -> bool:
    return most(map(NUMBERING.match, lines))


def _without_numbers(lines: Sequence[str]) -> list[str]:
    rests = []
    for line in lines:
        numbering = NUMBERING.match(line)
        rests.append(line[numbering.end() :] if numbering else line)
    return rests


def _numbered(columns: Columns, role: str) -> Columns:
    """Put a column of numbers, which has `role`, before the others."""
    width = columns.width + 1 if columns.width else None
    return replace(columns, roles=(role, *columns.roles), numbered=True, width=width)


def _column(rows: Iterable[list[str]], column: int) -> list[str]:
    """The fields of one column that are not empty."""
    fields = (row[column].strip() for row in rows if len(row) > column)
    return [field for field in fields if field]


def _are_numbers(fields: Sequence[str]) -> bool:
    """Whether half of some fields are numbers. One clue such as `7` does not make them scores."""
    numbers = [field for field in fields if NUMBER.fullmatch(field)]
    return 2 * len(numbers) >= len(fields)


def _mean_spaces(fields: Sequence[str]) -> float:
    return sum(field.count(" ") for field in fields) / max(1, len(fields))
