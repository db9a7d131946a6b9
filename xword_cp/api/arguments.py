"""Checks of what a caller passes, so that misuse is refused at the call."""

import os
import re
import threading
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import IO, TypeVar

from xword_cp.control import Deadline, notice
from xword_cp.errors import OptionsError, XwordError
from xword_cp.formats.fill_files import FillFormat
from xword_cp.formats.words.wordlist import words_from
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.cells import MAX_SIDE
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.printing import Printing
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList, fold, letters_of

Words = WordList | Mapping[str, float] | Mapping[str, str] | Iterable[str]
Puzzle = Grid | Fill
FilePath = str | os.PathLike[str]
Destination = FilePath | IO[bytes]
HeadingTexts = str | Mapping[str, str] | None
Choice = TypeVar("Choice", bound=StrEnum)

# Python reads a byte that is no character, on a command line or in a file's name, as one of these.
_SURROGATE = re.compile("[\ud800-\udfff]")


def as_word_list(words: Words) -> WordList:
    if isinstance(words, str | os.PathLike):
        raise TypeError("words must be a collection of words; to read a file, use read_words")
    if isinstance(words, Grid | Fill):
        raise TypeError("words must be a collection of words; give the words first, then the grid")
    return words if isinstance(words, WordList) else words_from(words)


def as_grid(puzzle: Puzzle) -> Grid:
    if isinstance(puzzle, Fill):
        return puzzle.grid
    if not isinstance(puzzle, Grid):
        raise TypeError("grid must be a Fill, or a Grid from read_grid or parse_grid")
    return puzzle


def as_phrases(name: str, phrases: Iterable[str]) -> list[str]:
    """Some entries in lower case, with their spaces."""
    if isinstance(phrases, str):
        raise TypeError(f"{name} must be a collection of entries, such as [{phrases!r}]")
    return [fold(phrase.strip()) for phrase in phrases]


def as_entries(name: str, phrases: Iterable[str]) -> tuple[str, ...]:
    """Some entries as a grid has them."""
    return tuple(map(letters_of, as_phrases(name, phrases)))


def as_rules(rules: Rules | None) -> Rules:
    if rules is None:
        return Rules()
    if not isinstance(rules, Rules):
        raise TypeError("rules must be a Rules, as in Rules(min_score=40)")
    return rules


def as_text(name: str, text: str) -> str:
    """A title, a clue or the like, as any file can hold it."""
    require_text(name, text)
    sound = _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)
    if sound != text:
        fact = f" has a broken character, so it is written as {quoted(sound)}"
        notice(Message(Option(name), fact, advice=["give it in UTF-8"]))
    return sound


def as_choice(name: str, value: str, choices: type[Choice]) -> Choice:
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return choices(value)


def as_fill_format(format: str) -> FillFormat:
    return as_choice("format", format, FillFormat)


def as_printing(
    enumerations: bool, word_bank: bool, paper: str, reveal: bool, headings: HeadingTexts
) -> Printing:
    own = {}
    if headings:
        from xword_cp.formats.headings import parse_headings

        if not isinstance(headings, str | Mapping):
            raise TypeError("headings must be a language such as 'de', or a mapping to texts")
        own = {name: as_text("headings", text) for name, text in parse_headings(headings).items()}
    return Printing(enumerations, word_bank, paper, reveal=reveal, headings=own)


def as_deadline(time_limit: float | None, cancel: threading.Event | None) -> Deadline:
    if time_limit is not None and not time_limit >= 0:
        raise ValueError(f"time_limit must be a number of seconds, not {time_limit!r}")
    if cancel is not None and not hasattr(cancel, "is_set"):
        raise TypeError("cancel must be a threading.Event")
    return Deadline(time_limit, cancel)


def as_size(size: int | tuple[int, int] | None) -> tuple[int, int] | None:
    """The rows and the columns. One number stands for both."""
    if size is None:
        return None
    sides = size if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2 or not all(_is_count(side, least=1) for side in sides):
        raise ValueError(f"size must be a whole number from 1, or a pair of them, not {size!r}")
    if max(sides) > MAX_SIDE:
        raise XwordError(f"a grid has at most {MAX_SIDE} cells a side")
    return sides[0], sides[1]


def require_text(name: str, text: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be text, not {text!r}")


def require_count(name: str, number: int) -> None:
    if not _is_count(number, least=1):
        raise ValueError(f"{name} must be a whole number from 1, not {number!r}")


def require_count_or_none(name: str, number: int | None, least: int = 1) -> None:
    if number is not None and not _is_count(number, least):
        raise ValueError(f"{name} must be a whole number from {least}, or None, not {number!r}")


def refuse_together(some: Mapping[str, object], others: Mapping[str, object]) -> None:
    """Refuse a call that gives one of `some` options, and also one of the `others`."""
    for name in filter(some.get, some):
        for other in filter(others.get, others):
            raise OptionsError(Message(Option(name), " and ", Option(other), " do not go together"))


def _is_count(number: int, least: int) -> bool:
    return hasattr(number, "__index__") and number >= least
