"""The two inputs of a crossword job, and the mistakes that only show when both are seen."""

from xword_cp.errors import InputError, XwordError
from xword_cp.formats import lab
from xword_cp.formats.text import STDIN, Source, Text, read_text
from xword_cp.formats.wordlist import list_text, parse_words
from xword_cp.grid import OPEN, Grid
from xword_cp.words import WordList


def load_grid(source: Source, fold_accents: bool = False) -> Grid:
    text = read_text(source, lab.MAX_MEGABYTES)
    grid = lab.parse_lab(text, fold_accents)
    if not grid.slots:
        raise InputError(text.name, "the grid has no slot to fill; write 0 for an open cell")
    return grid


def load_both(
    words_source: str, grid_source: str, first: int | None, fold_accents: bool
) -> tuple[WordList, Grid]:
    if words_source == grid_source == STDIN:
        raise XwordError("only one of WORDS and GRID can come from standard input")
    text = list_text(words_source)
    swapped = InputError(text.name, "this is a grid; give the word list first, then the grid")
    try:
        grid = load_grid(grid_source, fold_accents)
        words = parse_words(text, first, fold_accents)
    except InputError:
        if _is_grid(text):
            raise swapped from None
        raise
    # A list of words that are equally long passes for a finished grid.
    if all(slot.given for slot in grid.slots) and _is_grid(text):
        raise swapped
    return words, grid


def _is_grid(text: Text) -> bool:
    try:
        return any(OPEN in row for row in lab.parse_lab(text).cells)
    except InputError:
        return False
