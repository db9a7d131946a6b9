"""Checks of what a caller passes, so that misuse is refused at the call."""

import os
import threading
from collections.abc import Iterable, Mapping

from xword_cp.control import Deadline
from xword_cp.errors import XwordError
from xword_cp.formats.words.wordlist import words_from
from xword_cp.puzzle.cells import MAX_SIDE
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import WordList

Words = WordList | Mapping[str, float] | Iterable[str]
FilePath = str | os.PathLike[str]


def as_word_list(words: Words) -> WordList:
    if isinstance(words, str | os.PathLike):
        raise TypeError("words must be a collection of words; to read a file, use read_words")
    return words if isinstance(words, WordList) else words_from(words)


def as_grid(grid: Grid) -> Grid:
    if not isinstance(grid, Grid):
        raise TypeError("grid must be a Grid, from read_grid or parse_grid")
    return grid


def as_deadline(time_limit: float | None, cancel: threading.Event | None) -> Deadline:
    if time_limit is not None and not time_limit >= 0:
        raise ValueError(f"time_limit must be a number of seconds, not {time_limit!r}")
    if cancel is not None and not hasattr(cancel, "is_set"):
        raise TypeError("cancel must be a threading.Event")
    return Deadline(time_limit, cancel)


def as_size(size: int | tuple[int, int]) -> tuple[int, int]:
    height, width = size if isinstance(size, tuple | list) else (size, size)
    for side in (height, width):
        require_count("size", side)
    if max(height, width) > MAX_SIDE:
        raise XwordError(f"a grid has at most {MAX_SIDE} cells a side")
    return height, width


def as_paper(paper: str) -> str:
    if paper not in ("a4", "letter"):
        raise ValueError(f"paper must be a4 or letter, not {paper!r}")
    return str(paper)


def require_count(name: str, number: int | None, least: int = 1) -> None:
    if number is not None and not (hasattr(number, "__index__") and number >= least):
        raise ValueError(f"{name} must be a whole number from {least}, or None, not {number!r}")


def refuse_with(name: str, given: object, **others: object) -> None:
    for other, value in others.items():
        if given and value:
            raise ValueError(f"{name} and {other} do not go together")
