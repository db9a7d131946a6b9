"""The two files of a word search, which a user may have given in the wrong order."""

from itertools import islice

from xword_cp.errors import InputError
from xword_cp.formats.inputs import list_first
from xword_cp.formats.text import Source, Text, read_text
from xword_cp.formats.words.columns import NUMBERING
from xword_cp.wordsearch import letter_grid
from xword_cp.wordsearch.targets import parse_targets
from xword_cp.wordsearch.values import Letters, Targets


def load_word_search(
    words_source: Source, grid_source: Source, first: int | None, fold_accents: bool, discover: bool
) -> tuple[Targets, Letters]:
    text, swapped = list_first(words_source, grid_source)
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
