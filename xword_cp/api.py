"""The functions that `xword_cp` exports."""

import io
import logging
import math
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from xword_cp.control import Watch
from xword_cp.engine.parallel.crew import Crew
from xword_cp.formats.grids.crossword import FillFormat, GridFormat, fill_bytes, load_grid, losses
from xword_cp.formats.text import Source, read_text
from xword_cp.formats.words.wordlist import BUNDLED, list_text, load_words, with_added, words_from
from xword_cp.puzzle.editing import edited, find_slot
from xword_cp.puzzle.fill import Fill, entry_scores
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.results import Explanation, Ranking, Result, Suggestions, Verdict
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList
from xword_cp.store.files import write_files
from xword_cp.wordsearch.letter_grid import MAX_MEGABYTES, parse_letters
from xword_cp.wordsearch.targets import parse_targets, targets_from
from xword_cp.wordsearch.values import Findings

if TYPE_CHECKING:
    from xword_cp.tasks.job import Job

Words = WordList | Mapping[str, float] | Iterable[str]


def read_words(
    source: Source,
    *,
    first: int | None = None,
    add: Iterable[Source] = (),
    fold_accents: bool = False,
) -> WordList:
    """Read a word list from a path or an open file. `"english"` is the bundled list.

    `first` keeps that many entries. The lists in `add` join them, and their scores win.
    `fold_accents` reads `año` as `ano`. Raises `InputError`.
    """
    _require_count("first", first)
    others = [add] if isinstance(add, str | os.PathLike) else add
    return with_added(load_words(source, first, fold_accents), others, fold_accents)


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

    def __init__(self, job: "Job", fills: Generator[Fill, None, None]) -> None:
        self._job, self._fills = job, fills

    def __next__(self) -> Fill:
        return next(self._fills)

    @property
    def result(self) -> Result | None:
        """How the search ended; None until it has."""
        return self._job.result if self._job.status else None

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
    rules: Rules | None = None,
    min_difference: int | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    jobs: int | None = 1,
) -> Fills:
    """Up to `limit` fills of `grid`, or all of them for None. Better words are tried first.

    Any two differ in `min_difference` entries at least. `time_limit` is in seconds from this call.
    Another `seed` gives the fills in another order. With more `jobs` than one, or with None for all
    cores, the order differs from run to run.
    """
    _require_count("limit", limit)
    _require_count("min_difference", min_difference)
    job = _job(words, grid, rules, time_limit, seed, jobs)
    return Fills(job, job.fills(limit, min_difference or 0))


def best(
    words: Words,
    grid: Grid,
    limit: int = 1,
    *,
    rules: Rules | None = None,
    time_limit: float | None = 30,
    seed: int = 0,
) -> Ranking:
    """The `limit` fills of highest total score that can be found in the time, on all cores."""
    from xword_cp.tasks.best.search import Best

    _require_count("limit", limit)
    job = _job(words, grid, rules, time_limit, seed, jobs=None)
    search = Best(job, limit)
    fills = tuple(fill for last in deque(search.rankings(), maxlen=1) for fill in last)
    scores = tuple(sum(entry_scores(fill, job.words.scores)) for fill in fills)
    return Ranking(status=job.result.status, fills=fills, scores=scores, optimal=search.optimal)


def count(
    words: Words,
    grid: Grid,
    *,
    rules: Rules | None = None,
    time_limit: float | None = None,
    jobs: int | None = 1,
) -> Result:
    """Count the fills of `grid`, on `jobs` cores. It is exact if the status is `COMPLETE`."""
    return _job(words, grid, rules, time_limit, jobs=jobs).count()


def explain(
    words: Words, grid: Grid, *, rules: Rules | None = None, time_limit: float | None = None
) -> Explanation:
    """Why `grid` has no fill and what to change; or, if it has one, where it is tightest."""
    from xword_cp.tasks import explain as solver

    return solver.explain(_job(words, grid, rules, time_limit))


def suggest(
    words: Words,
    grid: Grid,
    slot: str,
    *,
    top: int | None = None,
    rules: Rules | None = None,
    time_limit: float | None = 10,
) -> Suggestions:
    """The words for a slot such as `"17A"`, or the `top` best, each tested for a full fill."""
    from xword_cp.tasks import suggest as solver

    _require_count("top", top)
    return solver.suggest(_job(words, grid, rules, time_limit), find_slot(grid, slot), top)


def check(
    words: Words,
    grid: Grid,
    folder: str | os.PathLike[str],
    *,
    rules: Rules | None = None,
    expect: int | Literal["all"] | None = None,
) -> Verdict:
    """Verify a folder's solution files, and that they are `expect` many, or all there are."""
    from xword_cp.tasks.check import check_folder

    if expect != "all":
        _require_count("expect", expect, least=0)
    wanted = math.inf if expect == "all" else expect
    return check_folder(_job(words, grid, rules, None), Path(folder), wanted, fold_accents=False)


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
    from xword_cp.wordsearch.finding import find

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


def _job(
    words: Words,
    grid: Grid,
    rules: Rules | None,
    time_limit: float | None,
    seed: int = 0,
    jobs: int | None = 1,
) -> "Job":
    from xword_cp.tasks.job import Job

    _require_count("jobs", jobs)
    watch, crew = _watch(time_limit), Crew.of(jobs)
    return Job(_word_list(words), _grid(grid), watch, seed, rules=rules or Rules(), crew=crew)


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
