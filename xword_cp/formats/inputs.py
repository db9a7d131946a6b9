"""The two inputs of a job, and the mistakes that only show when both are seen."""

import os
from itertools import islice

from xword_cp.errors import InputError, XwordError
from xword_cp.formats import letter_grid
from xword_cp.formats.columns import NUMBERING
from xword_cp.formats.crossword import GridFormat, grid_from_text, load_grid
from xword_cp.formats.targets import parse_targets
from xword_cp.formats.text import STDIN, Source, Text, read_text
from xword_cp.formats.wordlist import BUNDLED, list_text, parse_words
from xword_cp.grid import OPEN, Grid
from xword_cp.letters import Letters, Targets
from xword_cp.words import WordList


def load_both(
    words_source: str,
    grid_source: str,
    first: int | None,
    fold_accents: bool,
    kind: GridFormat | None,
) -> tuple[WordList, Grid]:
    text, swapped = _list_first(words_source, grid_source)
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
    return words, grid


def load_word_search(
    words_source: Source, grid_source: Source, first: int | None, fold_accents: bool, discover: bool
) -> tuple[Targets, Letters]:
    text, swapped = _list_first(words_source, grid_source)
    grid_text = read_text(grid_source, letter_grid.MAX_MEGABYTES)
    try:
        letters = letter_grid.parse_letters(grid_text, fold_accents)
    except InputError:
        if _is_letters(text, spaced=False) and _is_ragged(grid_text):
            raise swapped from None
        raise
    if _is_letters(text, spaced=True) and not _is_letters(grid_text, spaced=True):
        raise swapped
    return parse_targets(text, first, fold_accents, discover), letters


def _list_first(words_source: Source, grid_source: Source) -> tuple[Text, InputError]:
    """The text of the word list, and the error to raise if that turns out to be the grid."""
    if words_source == grid_source == STDIN:
        raise XwordError("only one of WORDS and GRID can come from standard input")
    text = list_text(words_source)
    swapped = InputError(text.name, "this is a grid; give the word list first, then the grid")
    if grid_source == BUNDLED and not os.path.exists(BUNDLED):
        raise swapped
    return text, swapped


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


def _is_grid(text: Text) -> bool:
    try:
        grid = grid_from_text(text)
        return grid.paper.native is not None or any(OPEN in row for row in grid.cells)
    except InputError:
        return False
