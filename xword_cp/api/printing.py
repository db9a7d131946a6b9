"""From a list or a grid to a sheet."""

import os
from dataclasses import replace
from threading import Event

from xword_cp.api.arguments import (
    FilePath,
    Words,
    as_grid,
    as_paper,
    as_size,
    as_word_list,
    require_count,
)
from xword_cp.api.solving import OnProgress, new_job, new_output
from xword_cp.control import notice
from xword_cp.formats.text import Source, paths_of, read_text
from xword_cp.puzzle.fill import Fill, clued, enumerated, filled_grid
from xword_cp.puzzle.grid import About, Grid, blank_grid
from xword_cp.puzzle.results import Layouts
from xword_cp.puzzle.words import WordList
from xword_cp.store import files


def export(
    puzzle: Grid | Fill,
    path: FilePath,
    *,
    sheet: str | None = None,
    clues: Source | None = None,
    words: WordList | None = None,
    title: str | None = None,
    author: str | None = None,
    enumerations: bool = False,
    word_bank: bool = False,
    paper: str = "a4",
    encoding: str | None = None,
) -> None:
    """Write a puzzle as .pdf, .svg, .puz, .ipuz or .txt, or its clues as .csv, by the ending.

    `clues` is such a .csv, and `words` has clues for the entries that are still without one.
    """
    from xword_cp.formats.exporting import MAX_MEGABYTES, REMADE, ending_of, exported
    from xword_cp.formats.sheets.clue_table import with_table

    name, grid = (
        os.fspath(path),
        filled_grid(puzzle) if isinstance(puzzle, Fill) else as_grid(puzzle),
    )
    ending, given = ending_of(name), puzzle.unfilled if isinstance(puzzle, Fill) else puzzle
    files.check_outputs(
        [name],
        [*given.sources, *(words.sources if words else ()), *(paths_of(clues) if clues else ())],
    )
    grid = clued(grid, words)
    if clues is not None:
        text = read_text(clues, MAX_MEGABYTES, encoding)
        grid = with_table(grid, text)
        for each in text.notices:
            notice(each)
    page = replace(grid.about, enumerated=enumerations, word_bank=word_bank, size=as_paper(paper))
    page = page if title is None else replace(page, title=title)
    page = page if author is None else replace(page, author=author)
    grid = enumerated(replace(grid, about=page))
    content = exported(grid, ending, sheet)
    if ending not in REMADE and (kept := files.keep_aside(name, content)):
        notice(f"kept the earlier {name} as {kept}")
    files.write_files({name: content})


def crisscross(
    words: Words,
    limit: int = 1,
    *,
    size: int | tuple[int, int] | None = None,
    seed: int = 0,
    out: FilePath | None = None,
    format: str = "txt",
    title: str = "",
    author: str = "",
    enumerations: bool = False,
    word_bank: bool = False,
    paper: str = "a4",
    jobs: int | None = None,
    time_limit: float | None = 10,
    cancel: Event | None = None,
    progress: OnProgress | None = None,
) -> Layouts:
    """Lay a list out as a free-form crossword, with as many of its words as `size` has room for."""
    require_count("limit", 0 if limit is None else limit)
    shape = None if size is None else as_size(size)
    page = About(title, author, enumerated=enumerations, word_bank=word_bank, size=as_paper(paper))
    listed = as_word_list(words)
    grid = replace(blank_grid(1, 1), about=replace(page, word_bank=word_bank or not listed.clues))
    job = new_job(listed, grid, None, time_limit, cancel, progress, seed, jobs)
    from xword_cp.tasks.crisscross.task import (
        crisscross,  # It takes long, and so counts as time spent.
    )

    return crisscross(job, shape, limit, new_output(grid, out, format))
