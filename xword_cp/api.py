"""The functions that `xword_cp` exports."""

import io
import logging
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from xword_cp.editing import edited
from xword_cp.fill import Fill
from xword_cp.formats.crossword import FillFormat, GridFormat, fill_bytes, load_grid, losses
from xword_cp.formats.files import write_files
from xword_cp.formats.letter_grid import MAX_MEGABYTES, parse_letters
from xword_cp.formats.targets import parse_targets, targets_from
from xword_cp.formats.text import Source, read_text
from xword_cp.formats.wordlist import BUNDLED, list_text, parse_words, words_from
from xword_cp.grid import Grid
from xword_cp.letters import Findings
from xword_cp.result import Result, Verdict
from xword_cp.watch import Watch
from xword_cp.words import WordList

if TYPE_CHECKING:
    from xword_cp.solver.jobs import Job

Words = WordList | Mapping[str, float] | Iterable[str]


def read_words(source: Source, *, first: int | None = None, fold_accents: bool = False) -> WordList:
    """Read a word list from a path or an open file. `"english"` is the bundled list.

    `first` keeps that many entries. `fold_accents` reads `año` as `ano`. Raises `InputError`.
    """
    _require_count("first", first)
    return parse_words(list_text(source), first, fold_accents)


def read_grid(source: Source, *, format: str | None = None, fold_accents: bool = False) -> Grid:
    """Read a crossword from a path or an open file. Raises `InputError`.

    The content decides the format, unless `format` names one, as `--grid-format` does.
    """
    return load_grid(source, GridFormat(format) if format else None, fold_accents)


def parse_grid(text: str, *, format: str | None = None, fold_accents: bool = False) -> Grid:
    """Read a crossword from a string that holds what a grid file would."""
    return read_grid(io.StringIO(text), format=format, fold_accents=fold_accents)


def edit(
    grid: Grid, *, entries: Mapping[str, str] | None = None, refill: str | Iterable[str] = ()
) -> Grid:
    """A copy of `grid` with `entries` written in, and other words asked for in `refill`.

    As `--set` and `--refill`: `edit(grid, entries={"17A": "ice cream"}, refill="all")`.
    """
    names = refill.split(",") if isinstance(refill, str) else list(refill)
    return edited(_grid(grid), (entries or {}).items(), names, fold_accents=False)


def write_fill(fill: Fill, path: str | os.PathLike[str], *, words: WordList | None = None) -> None:
    """Save a fill as .txt, .puz or .ipuz, by the path's ending. `words` has the new clues."""
    kind = FillFormat(Path(path).suffix.lower().removeprefix("."))
    losses(fill._grid, kind)
    write_files({os.fspath(path): fill_bytes(fill, kind, words.clues if words else {})})


class Fills(Iterator[Fill]):
    """The fills of one search, as they are found. `close`, or leaving a `with`, stops it."""

    def __init__(self, job: "Job", limit: int | None) -> None:
        self._job, self._fills = job, job.fills(limit)

    def __next__(self) -> Fill:
        return next(self._fills)

    @property
    def result(self) -> Result | None:
        """How the search ended; None until it has."""
        return self._job.result

    def close(self) -> None:
        self._fills.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def solve(
    words: Words,
    grid: Grid,
    limit: int | None = 1,
    *,
    time_limit: float | None = None,
    seed: int = 0,
) -> Fills:
    """Up to `limit` fills of `grid`, or all of them for None. Better words are tried first.

    `time_limit` is in seconds from this call. Another `seed` gives the fills in another order.
    """
    from xword_cp.solver.jobs import Job

    _require_count("limit", limit)
    return Fills(Job(_word_list(words), _grid(grid), _watch(time_limit), seed), limit)


def count(words: Words, grid: Grid, *, time_limit: float | None = None) -> Result:
    """Count the fills of `grid`. The count is exact if the status is `COMPLETE`."""
    from xword_cp.solver.jobs import Job

    return Job(_word_list(words), _grid(grid), _watch(time_limit)).count()


def check(
    words: Words,
    grid: Grid,
    folder: str | os.PathLike[str],
    *,
    expect: int | Literal["all"] | None = None,
) -> Verdict:
    """Verify a folder's solution files, and that they are `expect` many, or all there are."""
    from xword_cp.checking import check_folder

    if expect != "all":
        _require_count("expect", expect, least=0)
    wanted = math.inf if expect == "all" else expect
    return check_folder(_word_list(words), _grid(grid), Path(folder), wanted, False, _watch(None))


def search(
    words: str | os.PathLike[str] | Iterable[str],
    grid: str | os.PathLike[str] | Iterable[str],
    *,
    every_place: bool = False,
    min_length: int = 1,
    discover: bool = False,
    fold_accents: bool = False,
) -> Findings:
    """Find words in a word-search grid. Each argument is a path, or its words or rows themselves.

    With `discover`, or the list `"english"`, absent words do not count as missing.
    """
    from xword_cp.wordsearch import find

    if isinstance(words, str | os.PathLike):
        discover = discover or words == BUNDLED
        targets = parse_targets(list_text(words), None, fold_accents, discover)
    else:
        targets = targets_from(words, fold_accents)
    if not isinstance(grid, str | os.PathLike):
        text = read_text(io.StringIO("\n".join("".join(row) for row in grid)), MAX_MEGABYTES)
    else:
        text = read_text(grid, MAX_MEGABYTES)
    letters = parse_letters(text, fold_accents)
    return find(targets, letters, Watch(), every_place, min_length, discover)


def _word_list(words: Words) -> WordList:
    if isinstance(words, str | os.PathLike):
        raise TypeError("words must be a collection of words; to read a file, use read_words")
    return words if isinstance(words, WordList) else words_from(words)


def _grid(grid: Grid) -> Grid:
    if not isinstance(grid, Grid):
        raise TypeError("grid must be a Grid, from read_grid or parse_grid")
    return grid


def _watch(time_limit: float | None) -> Watch:
    if time_limit is not None and not time_limit >= 0:
        raise ValueError(f"time_limit must be a number of seconds, not {time_limit!r}")
    return Watch(time_limit, logging.getLogger("xword_cp").info)


def _require_count(name: str, number: int | None, least: int = 1) -> None:
    if number is not None and not (hasattr(number, "__index__") and number >= least):
        raise ValueError(f"{name} must be a whole number from {least}, or None, not {number!r}")
