"""Reading word lists and grids, editing a grid, and saving a fill."""

import io
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from xword_cp.api.arguments import FilePath, as_grid, require_count
from xword_cp.formats.grids.crossword import FillFormat, fill_bytes, load_grid, losses
from xword_cp.formats.reading import GridFormat, Reading
from xword_cp.formats.text import Source
from xword_cp.formats.words.wordlist import load_words, with_added
from xword_cp.puzzle.editing import edited
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import WordList
from xword_cp.store.files import write_files


def read_words(
    source: Source,
    *,
    first: int | None = None,
    add: Iterable[Source] = (),
    fold_accents: bool = False,
    columns: str | None = None,
    encoding: str | None = None,
) -> WordList:
    """Read a word list from a path or an open file. `"english"` is the bundled list.

    `first` keeps that many entries. The lists in `add` join them, and their scores win.
    `fold_accents` reads `año` as `ano`. `columns` is as in `"clue,word"`. Raises `InputError`.
    """
    require_count("first", first)
    others = [add] if isinstance(add, str | os.PathLike) else add
    reading = Reading(first=first, fold_accents=fold_accents, columns=columns, encoding=encoding)
    return with_added(load_words(source, reading), others, reading)


def read_grid(
    source: Source,
    *,
    format: str | None = None,
    fold_accents: bool = False,
    symbols: str | None = None,
    encoding: str | None = None,
) -> Grid:
    """Read a crossword from a path or an open file. Raises `InputError`.

    The content decides the format, unless `format` names one, as `--grid-format` does, or
    `symbols` the open cell and the block.
    """
    kind = GridFormat(format) if format else None
    reading = Reading(
        grid_format=kind, fold_accents=fold_accents, symbols=symbols, encoding=encoding
    )
    return load_grid(source, reading)


def parse_grid(
    text: str, *, format: str | None = None, fold_accents: bool = False, symbols: str | None = None
) -> Grid:
    """Read a crossword from a string that holds what a grid file would."""
    return read_grid(io.StringIO(text), format=format, fold_accents=fold_accents, symbols=symbols)


def edit(
    grid: Grid,
    *,
    entries: Mapping[str, str] | Iterable[tuple[str, str]] | None = None,
    refill: str | Iterable[str] = (),
    rework: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    fold_accents: bool = False,
) -> Grid:
    """A copy of `grid`, changed as by `--set`, `--refill`, `--rework` and `--keep`.

    As in `edit(grid, entries={"17A": "ice cream"}, refill="all")`.
    """
    names = (x.split(",") if isinstance(x, str) else list(x) for x in (refill, rework, keep))
    refilled, reworked, held = names
    pairs = entries.items() if isinstance(entries, Mapping) else entries or ()
    return edited(as_grid(grid), pairs, refilled, reworked, held, fold_accents)


def write_fill(fill: Fill, path: FilePath, *, words: WordList | None = None) -> None:
    """Save a fill as .txt, .puz, .ipuz or .pdf, by the path's ending. `words` has the new clues."""
    kind = FillFormat(Path(path).suffix.lower().removeprefix("."))
    losses(fill.unfilled, kind)
    write_files({os.fspath(path): fill_bytes(fill, kind, words)})
