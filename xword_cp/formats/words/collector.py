"""Turning the entries of a list, as they are written, into its words.

A *spelling* is an entry in lower case, such as `ice cream`. Its *word* is the letters alone. Of
the scores that one spelling gets, the last counts. Of the spellings of one word, the one with the
highest score counts.
"""

import functools
import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from xword_cp.errors import InputError
from xword_cp.formats.words.columns import NUMBER, Entry
from xword_cp.messages import Message, Option, counted, quoted
from xword_cp.puzzle.words import DEFAULT_SCORE, WordList, fold, letters_of

POSSESSIVE = ("'s", "’s")

# Scores are capped, since no sum of them should reach infinity.
_MAX_SCORE = 1e12


@functools.lru_cache(maxsize=4096)  # A list has few distinct scores.
def score_of(written: str) -> float:
    """The value of a score's field: the default if it is empty, and NaN if it is no number."""
    written = written.strip()
    if not written:
        return DEFAULT_SCORE
    if not NUMBER.fullmatch(written) or written.count(",") > 1:
        return math.nan
    return max(-_MAX_SCORE, min(float(written.replace(",", ".")), _MAX_SCORE))


class _Possessive(NamedTuple):
    """An entry such as `cat's`, which waits until it is known whether `cat` is listed."""

    line: int
    written: str
    spelling: str
    word: str
    score: float


class Collector:
    """Takes the entries of one list in turn, and at `finish` gives the `WordList`."""

    def __init__(self, name: str, fold_accents: bool) -> None:
        self.scores: dict[str, float] = {}  # By word. Plain words may be put here directly.
        self._name = name
        self._fold_accents = fold_accents
        self._clues: dict[str, str] = {}  # By spelling.
        # The word and the score of each spelling that differs from its word.
        self._spellings: dict[str, tuple[str, float]] = {}
        self._possessives: list[_Possessive] = []
        self._skipped: Counter[str] = Counter()  # By reason.
        self._examples: dict[str, str] = {}  # The first entry that was skipped for each reason.

    def add_entries(self, entries: Iterable[Entry]) -> None:
        for line, word, written_score, clue, _ in entries:
            score = score_of(written_score)
            if math.isnan(score):
                raise self._not_a_score(written_score, line)
            self.add(line, word, score, clue)

    def add(self, line: int, written: str, score: float, clue: str) -> None:
        written = written.strip()
        spelling = fold(written)
        if spelling.isascii() and spelling.isalpha():
            word = spelling
        else:
            word = letters_of(fold(spelling, accents=True) if self._fold_accents else spelling)
        if not word.isalpha():
            has_digits = any(map(str.isdigit, word))
            self._skip("with digits" if has_digits else "with symbols", written, line)
            return
        if spelling.endswith(POSSESSIVE):
            self._possessives.append(_Possessive(line, written, spelling, word, score))
        elif spelling == word:
            self.scores[word] = score
        else:
            self._add_spelling(spelling, word, score)
        if clue:
            self._clues[spelling] = clue

    def finish(self) -> WordList:
        for line, written, spelling, word, score in self._possessives:
            if word[:-1] in self.scores:
                self._skip("possessive of a listed word", written, line)
            else:
                self._add_spelling(spelling, word, score)

        clues = {word: clue for word, clue in self._clues.items() if word in self.scores}
        best_spellings = {}
        for spelling, (word, score) in self._spellings.items():
            is_best = score > self.scores[word]
            if is_best:
                self.scores[word] = score
                best_spellings[word] = fold(spelling, self._fold_accents)
            if spelling in self._clues and (is_best or word not in clues):
                clues[word] = self._clues[spelling]

        notices = []
        if self._skipped:
            total = counted(self._skipped.total(), "entry", "entries")
            notices.append(f"{self._name}: skipped {total}: {self.reasons}")
        return WordList(self.scores, clues, tuple(notices), spellings=best_spellings)

    @property
    def reasons(self) -> str:
        """Why entries were skipped. It is empty if none was."""
        return "; ".join(
            f"{count:,} {reason}, such as {self._examples[reason]}"
            for reason, count in self._skipped.items()
        )

    def _add_spelling(self, spelling: str, word: str, score: float) -> None:
        self._spellings[spelling] = word, score
        self.scores.setdefault(word, -math.inf)  # This keeps its place in the list until `finish`.

    def _skip(self, reason: str, written: str, line: int) -> None:
        if reason not in self._skipped:
            self._examples[reason] = f"{quoted(written)} on line {line}"
        self._skipped[reason] += 1

    def _not_a_score(self, written: str, line: int) -> InputError:
        fact = f"the score {quoted(written.strip())} is not a number"
        if self.scores:  # Earlier lines were read well, so the layout is not at fault.
            return InputError(self._name, fact, line)
        advice = ("put # before a heading, or name the ", Option("columns"))
        return InputError(self._name, Message(fact, advice=advice), line)
