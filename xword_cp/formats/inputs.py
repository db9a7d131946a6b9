"""The two inputs of a job, which a user may have given in the wrong order."""

import os
from dataclasses import replace

from xword_cp.errors import InputError, XwordError
from xword_cp.formats.grids.crossword import grid_from_text, load_grid
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import Source, Text, paths_of
from xword_cp.formats.words.wordlist import is_bundled, list_text, parse_words
from xword_cp.puzzle.cells import OPEN
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import WordList
from xword_cp.store.files import STDIN


def load_both(words_source: str, grid_source: str, reading: Reading) -> tuple[WordList, Grid]:
    text = list_before_grid(words_source, grid_source, reading)
    try:
        grid, words = load_grid(grid_source, reading), parse_words(text, reading)
    except InputError:
        _refuse_a_grid(text)
        raise
    if all(slot.given for slot in grid.slots):  # As a list of words of one length would be.
        _refuse_a_grid(text)
    return replace(words, sources=paths_of(words_source)), grid


def list_before_grid(words_source: Source, grid_source: Source, reading: Reading) -> Text:
    if words_source == grid_source == STDIN:
        raise XwordError("only one of WORDS and GRID can come from standard input")
    text = list_text(words_source, reading)
    if is_bundled(grid_source) and not os.path.exists(str(grid_source)):
        raise swapped(text)
    return text


def swapped(text: Text) -> InputError:
    return InputError(text.name, "this is a grid; give the word list first, then the grid")


def _refuse_a_grid(text: Text) -> None:
    try:
        grid = grid_from_text(text)
    except InputError:
        return
    if grid.about.clues or grid.about.native or any(OPEN in row for row in grid.rows):
        raise swapped(text) from None
