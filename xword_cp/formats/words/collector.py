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
from xword_cp.puzzle.words import (
    DEFAULT_SCORE,
    WordList,
    capital,
    fold,
    fold_written,
    letters_of,
    without_remarks,
)

POSSESSIVE = ("'s", "’s")
# The reasons for which an entry is skipped.
WITH_DIGITS = "with digits"
WITH_SYMBOLS = "with symbols"
WITH_POINTS = "with vowel points or stress marks"
POSSESSIVES = "possessive of a listed word"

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


class _Clue(NamedTuple):
    line: int
    spelling: str
    text: str


class Collector:
    """Takes the entries of one list in turn, and at `finish` gives the `WordList`."""

    def __init__(
        self, name: str, fold_accents: bool, turkish: bool = False, digits: bool = False
    ) -> None:
        self.turkish = turkish
        self.clashes: dict[str, str] = {}  # For a word that has two clues, which one is kept.
        self.scores: dict[str, float] = {}  # By word. Plain words may be put here directly.
        self._name = name
        self._fold_accents = fold_accents
        self._is_word = str.isalnum if digits else str.isalpha
        self._clues: dict[str, list[_Clue]] = {}  # By word.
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

    def add(self, line: int, written: str, score: float, clue: str) -> str | None:
        """Return the entry's word, or None if it is skipped."""
        written = written.strip()
        spelling = fold_written(written, self.turkish)
        if spelling.isascii() and spelling.isalpha():
            word = spelling
        else:
            bare = without_remarks(spelling) if self._drops_remarks(clue) else spelling
            word = letters_of(fold(bare, accents=True) if self._fold_accents else bare)
        if not self._is_word(word):
            self._skip(self._reason_against(word), written, line)
            return None
        if self._may_be_possessive(spelling):
            self._possessives.append(_Possessive(line, written, spelling, word, score))
        elif spelling == word:
            self.scores[word] = score
        else:
            self._add_spelling(spelling, word, score)
        if clue:
            self._clues.setdefault(word, []).append(_Clue(line, spelling, clue))
        return word

    def finish(self) -> WordList:
        for line, written, spelling, word, score in self._possessives:
            if word[:-1] in self.scores:
                self._skip(POSSESSIVES, written, line)
            else:
                self._add_spelling(spelling, word, score)

        best_spellings = {}
        for spelling, (word, score) in self._spellings.items():
            if score > self.scores[word]:
                self.scores[word] = score
                best_spellings[word] = spelling
        clues = {
            word: found[0].text if len(found) == 1 else self._kept(word, best_spellings.get(word))
            for word, found in self._clues.items()
            if word in self.scores
        }
        spellings = {word: fold(each, self._fold_accents) for word, each in best_spellings.items()}

        notices = []
        if self._skipped:
            total = counted(self._skipped.total(), "entry", "entries")
            notices.append(self._with_advice(f"{self._name}: skipped {total}: {self._reasons}"))
        if self.clashes:
            first, *others = self.clashes.values()
            more = f"; so too for {counted(len(others), 'other word')}" if others else ""
            notices.append(f"{self._name}: {first}{more}")
        return WordList(
            self.scores, clues, tuple(notices), spellings=spellings, turkish=self.turkish
        )

    def no_word_error(self) -> InputError:
        fact = "there is no usable word in it" + (f" ({self._reasons})" if self._skipped else "")
        if WITH_POINTS in self._skipped:
            return InputError(self._name, self._with_advice(fact))
        advice = ("write one word a line, or name the ", Option("columns"))
        return InputError(self._name, Message(fact, advice=advice))

    def _with_advice(self, fact: str) -> str:
        if WITH_POINTS not in self._skipped:
            return fact
        return Message(fact, advice=[Option("fold_accents", True), " drops those marks"])

    def _drops_remarks(self, clue: str) -> bool:
        """In a dictionary, brackets are a sign of debris. With a clue, someone means the entry."""
        return bool(clue)

    def _may_be_possessive(self, spelling: str) -> bool:
        return spelling.endswith(POSSESSIVE)

    def _reason_against(self, word: str) -> str:
        if not word:
            return "without a word"
        if self._is_word(fold(word, accents=True)):
            return WITH_POINTS
        has_digits = any(map(str.isdigit, word))
        return WITH_DIGITS if has_digits and not self._is_word("1") else WITH_SYMBOLS

    def _kept(self, word: str, best_spelling: str | None) -> str:
        """The one of a word's clues that counts: the last of its best spelling, if that has one."""
        found = self._clues[word]
        own = [clue for clue in found if clue.spelling == (best_spelling or word)]
        kept = own[-1] if own else found[-1]
        if lines := [str(clue.line) for clue in found if clue.text != kept.text]:
            self.clashes[word] = (
                f"{capital(word, self.turkish)} has the clue of line {kept.line}, "
                f"{quoted(kept.text)}, and not that of line {' or '.join(lines[:3])}"
            )
        return kept.text

    @property
    def _reasons(self) -> str:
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
