"""A user's own *verdicts* on words, which are laid over any list.

A line has a word with a score, a clue, both or neither. Whatever it leaves out stays as the list
has it, so a clue for a poor word does not raise its score. A later line wins over an earlier one.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from xword_cp.errors import InputError
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import EmptyFileError, Source, Text, paths_of
from xword_cp.formats.words.broken_rows import with_whole_rows
from xword_cp.formats.words.collector import score_of
from xword_cp.formats.words.columns import (
    NUMBER,
    Columns,
    Entry,
    entry_lines,
    first_entries,
)
from xword_cp.formats.words.layout import layout_of
from xword_cp.formats.words.wordlist import list_text
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.words import (
    DEFAULT_SCORE,
    WordList,
    fold_written,
    letters_of,
    without_remarks,
)

USUAL_ROLES = ("word", "score", "clue")


class Verdict(NamedTuple):
    word: str
    spelling: str
    score: float | None
    clue: str


def with_my_words(words: WordList, source: Source, reading: Reading, adds: bool) -> WordList:
    """Lay a file of verdicts over a list. Unless it `adds` them, unlisted words are passed over."""
    try:
        text = with_whole_rows(list_text(source, reading))
    except EmptyFileError:  # The user has made the file, and has no verdict yet.
        return words.joined(WordList({}, sources=paths_of(source)))
    scores: dict[str, float] = {}
    clues: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for word, spelling, score, clue in verdicts_of(text, reading.fold_accents, words.turkish):
        if not (adds or word in words):
            continue
        scores.setdefault(word, words.get(word, DEFAULT_SCORE))
        if score is not None:
            scores[word] = score
        if clue:
            clues[word] = clue
        if spelling != word:
            spellings[word] = spelling
    mine = WordList(scores, clues, sources=paths_of(source), spellings=spellings)
    return words.joined(replace(mine, notices=(*text.notices, _summary(text.name, mine))))


def _summary(name: str, mine: WordList) -> str:
    bans = sum(score <= 0 for score in mine.values())
    details = f"{counted(bans, 'ban')}, {counted(len(mine.clues), 'clue')}"
    return f"{name}: {counted(len(mine), 'word')} of your own laid over the list ({details})"


def columns_of(text: Text) -> Columns:
    lines = [line for _, line in islice(entry_lines(text), 2)]
    if len(lines) == 1:  # One line shows no layout, and would be taken for words in a row.
        separator = next((mark for mark in ";\t," if mark in lines[0]), None)
        columns = Columns(separator=separator)
        names = tuple(field.strip().lower() for field in columns.fields(lines[0]))
        if set(names) >= {"word", "score"}:
            return Columns(names, separator, preamble=1)
    else:
        columns = layout_of(text)
    if columns.preamble:
        return columns
    # Without headings, each line has just the fields that it needs.
    has_semicolon = ";" in re.sub(r'(?<=,)"(?:[^"]|"")*+"', "", text.content)
    return Columns(USUAL_ROLES, ";" if has_semicolon else columns.separator, width=3)


def verdicts_of(text: Text, fold_accents: bool, turkish: bool) -> Iterator[Verdict]:
    columns = columns_of(text)
    for entry in first_entries(text, columns, None, []):
        written = entry.word.strip()
        spelling = fold_written(written, turkish, fold_accents)
        word = letters_of(without_remarks(spelling))
        if not word.isalpha():
            cause = f"{quoted(written)} is not a word; write word;score;clue"
            raise InputError(text.name, cause, entry.line)
        yield Verdict(word, spelling, *_score_and_clue(text.name, entry, columns))


def _score_and_clue(name: str, entry: Entry, columns: Columns) -> tuple[float | None, str]:
    """Read the fields after a word. The clue may come first, or alone."""
    first, rest = entry.score.strip(), entry.clue
    if not first:
        return None, rest
    if NUMBER.fullmatch(first):
        return score_of(first), rest
    if NUMBER.fullmatch(rest):
        return score_of(rest), first
    is_mistyped_score = first[0].isdigit() and (" " not in first or "#" in first)
    if is_mistyped_score or columns.preamble:
        raise InputError(name, f"the score {quoted(first)} is not a number", entry.line)
    return None, f"{first}{columns.separator} {rest}" if rest else first
