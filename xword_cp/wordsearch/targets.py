"""The word list of a word search: a word a line, perhaps with a priority id before or after it."""

import re
from collections.abc import Iterable
from itertools import islice

from xword_cp.errors import InputError, quoted
from xword_cp.formats.text import Text
from xword_cp.formats.words.columns import NUMBERING, Columns
from xword_cp.formats.words.wordlist import POSSESSIVE, entry_lines, first_entries, layout_of
from xword_cp.puzzle.words import fold, squeeze
from xword_cp.wordsearch.values import Target, Targets

_ID = re.compile(r"[-+]?\d{1,30}", re.ASCII)
_ONE_WORD = re.compile(r"(\d+\W+)?\w+")
_TWO_NUMBERS = re.compile(r"(\d+)[\s,;]+(\d+)", re.ASCII)

_Line = tuple[int, str, str]  # Its number, the word, and the id or nothing.


def parse_targets(
    text: Text, first: int | None = None, fold_accents: bool = False, discover: bool = False
) -> Targets:
    """With `discover` the list is a dictionary, which may have scores and possessives."""
    columns = _number_pairs(text) or layout_of(text)
    if columns.numbered and columns.separator == " ":  # In `1 APOLLO 11` the word has a number.
        columns = Columns(numbered=True)
    notices = [*text.notices, *([] if discover else _other_columns(text, columns))]
    lines = [
        _line(number, line, columns)
        for number, line in first_entries(text, columns, first, notices)
    ]
    numbers = [written for _, _, written in lines if written]
    are_scores = discover and not columns.numbered and len(set(numbers)) < len(numbers)
    has_ids = 2 * len(numbers) > len(lines) and not are_scores
    entries = [
        (line, word, _id(text.name, line, id_) if has_ids else None) for line, word, id_ in lines
    ]
    if has_ids:
        entries.sort(key=lambda entry: entry[2] or 0)
    by_letters = _by_letters(text.name, entries, fold_accents, discover)
    if not by_letters:
        raise InputError(text.name, "there is no word in it; write one word a line")
    return Targets(by_letters, tuple(notices))


def targets_from(words: Iterable[str], fold_accents: bool = False) -> Targets:
    """Words that a program holds, in the order of the report."""
    entries = [(number, word, None) for number, word in enumerate(words, 1)]
    return Targets(_by_letters("the words", entries, fold_accents, discover=False))


def _number_pairs(text: Text) -> Columns | None:
    """Of `4711 1`, the id comes last only if that column alone counts from 1 to the end."""
    pairs = []
    for _, line in islice(entry_lines(text), 100_000):
        if not (pair := _TWO_NUMBERS.fullmatch(line)):
            return None
        pairs.append(pair)
    counting = {str(number) for number in range(1, len(pairs) + 1)}
    if pairs and {pair[2] for pair in pairs} == counting != {pair[1] for pair in pairs}:
        return Columns(pairs[0][0].strip("0123456789").strip(" ") or " ", score=1)
    return None


def _other_columns(text: Text, columns: Columns) -> list[str]:
    """Text beside the words may be clues, which get a notice, or more words, which are refused."""
    if columns.clue is None or columns.preamble:
        return []
    beside = [
        (number, field.strip())
        for number, line in islice(entry_lines(text), 1000)
        for field in columns.fields(line)[columns.clue :]
        if field.strip()
    ]
    if beside and all(_ONE_WORD.fullmatch(field) for _, field in beside):
        raise InputError(
            text.name, "this line has several words; write one word a line", beside[0][0]
        )
    return [
        f"{text.name}: what follows a word, such as {quoted(x)}, is not searched"
        for _, x in beside[:1]
    ]


def _line(number: int, line: str, columns: Columns) -> _Line:
    fields = [*columns.fields(line), *[""] * columns.width]
    if columns.numbered:
        written = numbering[1] if (numbering := NUMBERING.match(line)) else ""
    else:
        at = columns.score if columns.id is None else columns.id
        written = "" if at is None else fields[at].strip()
    return number, fields[columns.word], written


def _id(name: str, line: int, written: str) -> int:
    if not written:
        raise InputError(name, "this line has no id, unlike the others; give it one", line)
    if not _ID.fullmatch(written):
        raise InputError(name, f"the id {quoted(written)} is not a whole number", line)
    return int(written)


def _by_letters(
    name: str, entries: Iterable[tuple[int, str, int | None]], fold_accents: bool, discover: bool
) -> dict[str, Target]:
    """A word that is listed twice keeps its earlier rank."""
    by_letters: dict[str, Target] = {}
    for line, word, number in entries:
        if word.isascii() and word.isalnum():
            key = word.lower()
        else:
            word = " ".join(word.split())
            key = squeeze(fold(word, fold_accents))
            if not key or not word.isprintable():
                raise InputError(name, f"{quoted(word)} is not a word", line)
            if discover and word.lower().endswith(POSSESSIVE):
                continue
        if key not in by_letters:
            by_letters[key] = Target(word, number)
    return by_letters
