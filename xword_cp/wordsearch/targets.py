"""The word list of a word search: a word a line, perhaps with a priority id before or after it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from xword_cp.errors import InputError
from xword_cp.formats.reading import PLAIN, Reading
from xword_cp.formats.text import Text
from xword_cp.formats.words.broken_rows import with_whole_rows
from xword_cp.formats.words.columns import BEFORE_NUMBER, Columns, Entry, entry_lines, first_entries
from xword_cp.formats.words.layout import layout_of
from xword_cp.formats.words.wordlist import POSSESSIVE
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.words import fold, letters_of
from xword_cp.wordsearch.values import Target, Targets

_ID = re.compile(r"([-+]?\d{1,30})(?:[.,]0*)?", re.ASCII)
_ONE_WORD = re.compile(r"(\d+\W+)?\w+")
_TWO_NUMBERS = re.compile(r"(\d+)[\s,;]+(\d+)", re.ASCII)


def parse_targets(
    text: Text, reading: Reading = PLAIN, discover: bool = False, clued: bool = False
) -> Targets:
    """With `discover` the list is a dictionary, which may have scores and possessives.

    With `clued` it may be that of a crossword too, whose clues and scores are of no use here.
    """
    text = with_whole_rows(text)
    columns = layout_of(text, reading.roles or _number_pairs(text))
    if columns.numbered and columns.separator == BEFORE_NUMBER:  # As in `1 APOLLO 11`.
        columns = replace(columns, separator=None)
    notices = [*text.notices, *columns.notices]
    entries = list(first_entries(text, columns, reading.first, notices))
    if not (discover or clued or reading.roles or columns.preamble):
        notices += _beside_the_words(text.name, entries, columns)
    ids = [(entry.id if "id" in columns.roles else entry.score).strip() for entry in entries]
    numbers = list(filter(None, ids))
    are_scores = discover and not columns.numbered and len(set(numbers)) < len(numbers)
    has_ids = 2 * len(numbers) > len(entries) and not (are_scores or clued)
    ranked = [
        (entry.line, entry.word, _id(text.name, entry.line, written) if has_ids else None)
        for entry, written in zip(entries, ids, strict=True)
    ]
    if has_ids:
        ranked.sort(key=lambda entry: entry[2] or 0)
    by_letters = _by_letters(text.name, ranked, reading.fold_accents, discover)
    if not by_letters:
        raise InputError(text.name, "there is no word in it; write one word a line")
    return Targets(by_letters, tuple(notices))


def targets_from(words: Iterable[str], fold_accents: bool = False) -> Targets:
    """Words that a program holds, in the order of the report."""
    entries = [(number, word, None) for number, word in enumerate(words, 1)]
    return Targets(_by_letters("the words", entries, fold_accents, discover=False))


def _number_pairs(text: Text) -> tuple[str, ...]:
    """Of `4711 1`, the id comes last only if that column alone counts from 1 to the end."""
    pairs = []
    for _, line in islice(entry_lines(text), 100_000):
        if not (pair := _TWO_NUMBERS.fullmatch(line)):
            return ()
        pairs.append(pair)
    counting = {str(number) for number in range(1, len(pairs) + 1)}
    return ("word", "id") * ({x[2] for x in pairs} == counting != {x[1] for x in pairs})


def _beside_the_words(name: str, entries: list[Entry], columns: Columns) -> list[str]:
    """That may be clues, which get a notice, or more words, which are refused."""
    if not (clued := [entry for entry in entries[:1000] if entry.clue]):
        return []
    fields = [
        x.strip() for entry in clued for x in entry.clue.split(columns.separator) if x.strip()
    ]
    single = sum(bool(_ONE_WORD.fullmatch(field)) for field in fields)
    lined_up = str(columns.separator).isspace()
    like_words = 2 * single >= len(fields) or all(map(str.isupper, fields))
    if single == len(fields) or (lined_up and like_words):
        advice = (
            "write one word a line, or name the ",
            Option("columns"),
            ", as in word,word or word,clue",
        )
        raise InputError(name, Message("this line has several words", advice=advice), clued[0].line)
    unsearched = f"what follows a word, such as {quoted(fields[0])}, is not searched"
    return [
        Message(f"{name}: {unsearched}", advice=["with ", Option("columns", "word,word"), " it is"])
    ]


def _id(name: str, line: int, written: str) -> int:
    if not written:
        raise InputError(name, "this line has no id, unlike the others; give it one", line)
    if not (found := _ID.fullmatch(written)):
        raise InputError(name, f"the id {quoted(written)} is not a whole number", line)
    return int(found[1])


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
            key = letters_of(fold(word, fold_accents))
            if not key or not word.isprintable():
                raise InputError(name, f"{quoted(word)} is not a word", line)
            if discover and word.lower().endswith(POSSESSIVE):
                continue
        if key not in by_letters:
            by_letters[key] = Target(word, number)
    return by_letters
