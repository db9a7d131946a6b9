"""Word searches."""

import io
import os
import threading
from collections.abc import Iterable

from xword_cp.api.arguments import FilePath, as_deadline
from xword_cp.control import Stopped
from xword_cp.formats.text import read_text
from xword_cp.formats.words.wordlist import BUNDLED, list_text
from xword_cp.wordsearch.letter_grid import MAX_MEGABYTES, parse_letters
from xword_cp.wordsearch.targets import parse_targets, targets_from
from xword_cp.wordsearch.values import Findings, Letters, Targets


def search(
    words: FilePath | Iterable[str] | Targets,
    grid: FilePath | Iterable[str] | Letters,
    *,
    every_place: bool = False,
    min_length: int = 1,
    discover: bool = False,
    fold_accents: bool = False,
    time_limit: float | None = None,
    cancel: threading.Event | None = None,
) -> Findings:
    """Find words in a word-search grid. Each argument is a path, or its words or rows themselves.

    With `discover`, or the list `"english"`, absent words do not count as missing.
    """
    from xword_cp.wordsearch.finding import find

    deadline = as_deadline(time_limit, cancel)
    discover = discover or (isinstance(words, str) and words == BUNDLED)

    def work() -> Findings:
        targets, letters = _targets(words, fold_accents, discover), _letters(grid, fold_accents)
        return find(targets, letters, deadline, every_place, min_length, discover)

    try:
        return work() if time_limit is None and cancel is None else deadline.wait_for(work)
    except Stopped as stop:
        return Findings(status=stop.status)


def _targets(words: FilePath | Iterable[str] | Targets, fold: bool, discover: bool) -> Targets:
    if isinstance(words, str | os.PathLike):
        return parse_targets(list_text(words), None, fold, discover)
    return words if isinstance(words, Targets) else targets_from(words, fold)


def _letters(grid: FilePath | Iterable[str] | Letters, fold: bool) -> Letters:
    if isinstance(grid, Letters):
        return grid
    if isinstance(grid, str | os.PathLike):
        return parse_letters(read_text(grid, MAX_MEGABYTES), fold)
    rows = io.StringIO("\n".join("".join(row) for row in grid))
    return parse_letters(read_text(rows, MAX_MEGABYTES), fold)
