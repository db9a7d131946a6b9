"""The grid and the words of a word search: in one file, or in two that may have been swapped."""

import os
from dataclasses import replace
from itertools import groupby, islice, pairwise

from xword_cp.errors import InputError
from xword_cp.formats.inputs import list_before_grid, swapped
from xword_cp.formats.reading import Reading
from xword_cp.formats.rows import Row, split_rows
from xword_cp.formats.text import Source, Text, read_text
from xword_cp.formats.words.columns import NUMBERING
from xword_cp.formats.words.wordlist import list_text
from xword_cp.messages import Message, Option
from xword_cp.wordsearch import letter_grid
from xword_cp.wordsearch.targets import parse_targets
from xword_cp.wordsearch.values import MAX_SIDE, Letters, Targets


def load_word_search(
    words_source: Source,
    grid_source: Source | None,
    default_grid: str | os.PathLike[str] | None,
    reading: Reading,
    discover: bool,
) -> tuple[Targets, Letters]:
    """Without a grid, it is in the file of the words, or else in `default_grid`."""
    if grid_source is None or (grid_source == words_source != "-"):
        text = list_text(words_source, reading)
        # Words of one length pass for rows, so those must be spaced if there is another grid.
        has_default = (
            grid_source is None
            and default_grid is not None
            and os.path.exists(default_grid)
            and text.name != os.fspath(default_grid)
        )
        both = _grid_and_words(text)
        if both and (not has_default or _is_letters(both[0], spaced=True)):
            letters = letter_grid.parse_letters(both[0], reading.fold_accents)
            return parse_targets(both[1], reading, discover), letters
    else:
        text = list_before_grid(words_source, grid_source, reading)
    grid_text = read_text(
        grid_source or default_grid or words_source, letter_grid.MAX_MEGABYTES, reading.encoding
    )
    try:
        letters = letter_grid.parse_letters(grid_text, reading.fold_accents)
    except InputError:
        both = _grid_and_words(grid_text)
        if both and _is_letters(both[0], spaced=False) and both[1].content.split()[1:]:
            advice = ("give it alone, as ", Option("search"))
            cause = Message("this holds both a grid and its words", advice=advice)
            raise InputError(grid_text.name, cause) from None
        if _is_letters(text, spaced=False) and _is_ragged(grid_text):
            raise swapped(text) from None
        raise
    if _is_letters(text, spaced=True) and not _is_letters(grid_text, spaced=True):
        raise swapped(text)
    return parse_targets(text, reading, discover), letters


def _grid_and_words(text: Text) -> tuple[Text, Text] | None:
    """The grid is the largest run of rows that are alike, and the words are on one side of it."""

    def shape(row: Row) -> tuple[int, bool]:
        cells = len(row.symbols) * isinstance(row.symbols, str)
        return cells, len(row.text.strip()) >= 2 * cells - 1

    try:
        rows = split_rows(text, MAX_SIDE)
    except InputError:
        return None
    runs = [part for _, run in groupby(rows, shape) for part in _paragraphs(list(run))]
    grid = max(
        runs, key=lambda run: len(run) * shape(run[0])[0] * (1 + shape(run[0])[1]), default=[]
    )
    if len(grid) < 2 or shape(grid[0])[0] < 2:
        return None
    # A count, a size or a caption such as `Words:` is no word.
    others = [row for row in rows if not (row.size or row.text.endswith(":"))]
    above = [row for row in others if row.line < grid[0].line]
    below = [row for row in others if row.line > grid[-1].line]
    words, ignored = (below, above) if len(below) >= len(above) else (above, below)
    width, spaced = shape(grid[0])
    rows_too = spaced and any(shape(row)[1] and shape(row)[0] > 2 for row in words)
    if (
        not words
        or len(ignored) > 2
        or rows_too
        or (not spaced and any(shape(x)[0] == width for x in ignored))
    ):
        return None
    notices = [f"{text.name}: line {row.line} is taken for a title" for row in ignored]
    if not spaced:
        notices.append(
            f"{text.name}: lines {grid[0].line} to {grid[-1].line} are taken for the grid"
        )
    return _only(text, grid), replace(_only(text, words), notices=(*text.notices, *notices))


def _paragraphs(rows: list[Row]) -> list[list[Row]]:
    """Rows part at a wider gap than they have elsewhere."""
    gaps = [below.line - row.line for row, below in pairwise(rows)]
    least = min(gaps, default=0)
    cuts = [at for at, gap in enumerate(gaps, 1) if gap > least]
    return [rows[start:end] for start, end in pairwise([0, *cuts, len(rows)])]


def _only(text: Text, rows: list[Row]) -> Text:
    """Other lines are blank, so that each keeps its number."""
    lines = {row.line: row.text for row in rows}
    return Text(text.name, "\n".join(lines.get(at, "") for at in range(1, rows[-1].line + 1)))


def _is_letters(text: Text, spaced: bool) -> bool:
    """Whether a text starts like a grid of letters. If `spaced`, no word list would."""
    lines = [line for _, line in islice(text.lines(), 20)]
    try:
        rows = letter_grid.parse_letters(Text(text.name, "\n".join(lines))).rows
    except InputError:
        return False
    return min(len(rows), len(rows[0])) > 2 and (
        not spaced or len(lines[-1]) >= 2 * len(rows[0]) - 1
    )


def _is_ragged(text: Text) -> bool:
    """Whether a text is further from a rectangle than a slip of the hand would make it."""
    lines = [line for _, line in islice(text.lines(), 20)]
    return len(set(map(len, lines))) > 2 or all(map(NUMBERING.match, lines))
