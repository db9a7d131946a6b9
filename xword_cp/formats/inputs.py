"""The two inputs of a job, and the mistakes that only show when both are seen."""

import os
from dataclasses import replace

from xword_cp.errors import InputError, XwordError
from xword_cp.formats.grids.crossword import GridFormat, grid_from_text, load_grid
from xword_cp.formats.text import Source, Text, paths_of
from xword_cp.formats.words.wordlist import BUNDLED, list_text, parse_words
from xword_cp.puzzle.grid import OPEN, Grid
from xword_cp.puzzle.words import WordList
from xword_cp.store.files import STDIN


def load_both(
    words_source: str,
    grid_source: str,
    first: int | None,
    fold_accents: bool,
    kind: GridFormat | None,
) -> tuple[WordList, Grid]:
    text, swapped = list_first(words_source, grid_source)
    try:
        grid = load_grid(grid_source, kind, fold_accents)
        words = parse_words(text, first, fold_accents)
    except InputError:
        if _is_grid(text):
            raise swapped from None
        raise
    # A list of words that are equally long passes for a finished grid.
    if all(slot.given for slot in grid.slots) and _is_grid(text):
        raise swapped
    return replace(words, sources=paths_of(words_source)), grid


def list_first(words_source: Source, grid_source: Source) -> tuple[Text, InputError]:
    """The text of the word list, and the error to raise if that turns out to be the grid."""
    if words_source == grid_source == STDIN:
        raise XwordError("only one of WORDS and GRID can come from standard input")
    text = list_text(words_source)
    swapped = InputError(text.name, "this is a grid; give the word list first, then the grid")
    if grid_source == BUNDLED and not os.path.exists(BUNDLED):
        raise swapped
    return text, swapped


def _is_grid(text: Text) -> bool:
    try:
        grid = grid_from_text(text)
        return grid.paper.native is not None or any(OPEN in row for row in grid.cells)
    except InputError:
        return False
