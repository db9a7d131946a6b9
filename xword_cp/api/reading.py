"""Reading word lists and grids."""

import io
import os
from collections.abc import Iterable

from xword_cp.api.arguments import as_choice, require_count_or_none, require_text
from xword_cp.formats.grids.crossword import load_grid
from xword_cp.formats.reading import GridFormat, Reading
from xword_cp.formats.text import Source
from xword_cp.formats.words.wordlist import load_words, with_added
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import WordList


def read_words(
    source: Source,
    *,
    first: int | None = None,
    add: Iterable[Source] = (),
    my_words: Source | None = None,
    adds_my_words: bool = True,
    fold_accents: bool = False,
    columns: str | None = None,
    header: bool | None = None,
    vocabulary: bool = False,
    scored: bool = True,
    encoding: str | None = None,
) -> WordList:
    """Read a word list from a path or an open file, or a bundled one such as `"daily"`.

    `first` keeps that many entries. The lists in `add` join them, and their scores win. Over all
    that go the scores and clues of the file `my_words`; without `adds_my_words`, only for words
    that are listed. `fold_accents` reads `año` as `ano`. `columns` is as in `"clue,word"`, and
    `header` says whether the first line is headings.

    Of a `vocabulary` list, each line that gives no word is named in `left_out`. In a list that is
    not `scored`, a number after a word may be its clue. Raises `InputError`.
    """
    require_count_or_none("first", first)
    others = [add] if isinstance(add, str | os.PathLike) else add
    reading = Reading(
        first=first,
        columns=columns,
        header=header,
        vocabulary=vocabulary,
        scored=scored,
        fold_accents=fold_accents,
        encoding=encoding,
    )
    words = with_added(load_words(source, reading), others, reading)
    if my_words is None:
        return words
    from xword_cp.formats.words.my_words import with_my_words

    return with_my_words(words, my_words, reading.for_other_lists, adds_my_words)


def read_grid(
    source: Source,
    *,
    format: str | None = None,
    fold_accents: bool = False,
    symbols: str | None = None,
    encoding: str | None = None,
) -> Grid:
    """Read a crossword from a path or an open file. Raises `InputError`.

    The content decides the format, unless `format` names one. `symbols` names the signs for an
    open cell and a block, as in `"OX"`.
    """
    kind = as_choice("format", format, GridFormat) if format else None
    reading = Reading(
        grid_format=kind, fold_accents=fold_accents, symbols=symbols, encoding=encoding
    )
    return load_grid(source, reading)


def parse_grid(
    text: str, *, format: str | None = None, fold_accents: bool = False, symbols: str | None = None
) -> Grid:
    """Read a crossword from a string that holds what a grid file would."""
    require_text("the grid", text)
    return read_grid(io.StringIO(text), format=format, fold_accents=fold_accents, symbols=symbols)
