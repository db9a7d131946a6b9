"""Word searches."""

import io
import os
import random
import threading
from collections.abc import Iterable
from pathlib import Path

from xword_cp.api.arguments import FilePath, as_deadline, as_paper, as_size
from xword_cp.control import Deadline, Stopped, notice
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import paths_of, read_text
from xword_cp.formats.words.wordlist import is_bundled, list_text
from xword_cp.messages import quoted
from xword_cp.puzzle.grid import About
from xword_cp.puzzle.words import fold, letters_of
from xword_cp.wordsearch.values import Findings, Letters, Targets, WordSearch


def search(
    words: FilePath | Iterable[str] | Targets,
    grid: FilePath | Iterable[str] | Letters | None = None,
    *,
    every_place: bool = False,
    min_length: int = 1,
    discover: bool = False,
    fold_accents: bool = False,
    columns: str | None = None,
    encoding: str | None = None,
    time_limit: float | None = None,
    cancel: threading.Event | None = None,
) -> Findings:
    """Find words in a word-search grid. Each argument is a path, or its words or rows themselves.

    Without a grid, `words` is a file that has both. With `discover`, or the list `"english"`,
    absent words do not count as missing.
    """
    from xword_cp.wordsearch.finding import find
    from xword_cp.wordsearch.reading import load_word_search

    deadline = as_deadline(time_limit, cancel)
    discover = discover or is_bundled(words)
    reading = Reading(fold_accents=fold_accents, columns=columns, encoding=encoding)

    def work() -> Findings:
        if grid is not None:
            targets, letters = _targets(words, reading, discover), _letters(grid, reading)
        elif isinstance(words, str | os.PathLike):
            targets, letters = load_word_search(words, words, reading, discover)
        else:
            raise TypeError("without a grid, words must be the path of a file that has both")
        findings = find(targets, letters, deadline, every_place, min_length, discover)
        if findings.missing and not fold_accents:
            _mention_accents(findings.missing, letters, deadline)
        return findings

    try:
        return work() if time_limit is None and cancel is None else deadline.wait_for(work)
    except Stopped as stop:
        return Findings(status=stop.status)


def make_search(
    words: FilePath | Iterable[str] | Targets,
    *,
    size: int | tuple[int, int] | None = None,
    directions: str = "all",
    message: str = "",
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    title: str = "",
    paper: str = "a4",
    time_limit: float | None = 10,
    cancel: threading.Event | None = None,
) -> WordSearch:
    """Hide each word once in a grid of letters, and write its files to the folder `out`."""
    from xword_cp.wordsearch.making import make, steps_of
    from xword_cp.wordsearch.writing import write_word_search

    if format not in ("txt", "pdf"):
        raise ValueError(f"format must be txt or pdf, not {format!r}")
    deadline, steps, shape = (
        as_deadline(time_limit, cancel),
        steps_of(directions),
        size and as_size(size),
    )
    targets, page = _targets(words, Reading(), discover=False), About(title, size=as_paper(paper))
    try:
        made = make(
            targets, shape or None, steps, letters_of(fold(message)), random.Random(seed), deadline
        )
    except Stopped as stop:
        return WordSearch(status=stop.status)
    if out is not None:
        sources = paths_of(words) if isinstance(words, str | os.PathLike) else targets.sources
        write_word_search(made, Path(out), page if format == "pdf" else None, message, sources)
    return made


def _targets(
    words: FilePath | Iterable[str] | Targets, reading: Reading, discover: bool
) -> Targets:
    from xword_cp.wordsearch.targets import parse_targets, targets_from

    if isinstance(words, str | os.PathLike):
        return parse_targets(list_text(words, reading), reading, discover)
    return words if isinstance(words, Targets) else targets_from(words, reading.fold_accents)


def _letters(grid: FilePath | Iterable[str] | Letters, reading: Reading) -> Letters:
    from xword_cp.wordsearch.letter_grid import MAX_MEGABYTES, parse_letters

    if isinstance(grid, Letters):
        return grid
    source = (
        grid if isinstance(grid, str | os.PathLike) else io.StringIO("\n".join(map("".join, grid)))
    )
    return parse_letters(read_text(source, MAX_MEGABYTES, reading.encoding), reading.fold_accents)


def _mention_accents(missing: tuple[str, ...], letters: Letters, deadline: Deadline) -> None:
    from xword_cp.wordsearch.finding import find
    from xword_cp.wordsearch.letter_grid import folded
    from xword_cp.wordsearch.targets import targets_from

    if not all(map(str.isascii, (*missing, *letters.rows))):
        for hit in find(targets_from(missing, True), folded(letters, True), deadline).found[:1]:
            notice(f"--fold-accents would find {quoted(hit.word)}")
