"""The grid and the words of a word search: in one file, or in two that may have been swapped."""

import os
from itertools import islice

from xword_cp.errors import InputError
from xword_cp.formats.inputs import list_before_grid, swapped
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import Source, Text, read_text
from xword_cp.formats.words.columns import NUMBERING
from xword_cp.formats.words.wordlist import list_text
from xword_cp.messages import Message, Option
from xword_cp.store.files import STDIN
from xword_cp.wordsearch.letter_grid import MAX_MEGABYTES, parse_letters
from xword_cp.wordsearch.one_file import is_spaced, split_grid_and_words
from xword_cp.wordsearch.targets import parse_targets
from xword_cp.wordsearch.values import Letters, Targets

# This many first lines are enough to tell a grid from a list.
_LINES_LOOKED_AT = 20


def load_word_search(
    words_source: Source,
    grid_source: Source | None,
    default_grid: str | os.PathLike[str] | None,
    reading: Reading,
    discover: bool,
) -> tuple[Targets, Letters]:
    """Read both. Without a `grid_source`, the grid is with the words, or else in `default_grid`."""
    is_named_twice = grid_source == words_source and grid_source != STDIN
    if grid_source is None or is_named_twice:
        words_text = list_text(words_source, reading)
        parts = split_grid_and_words(words_text)
        # Words of one length pass for rows. So if there is another grid, only spaced rows count.
        has_other_grid = not is_named_twice and _is_another_file(default_grid, words_text)
        if parts and (not has_other_grid or _is_spaced_grid(parts.grid)):
            letters = parse_letters(parts.grid, reading.fold_accents)
            return parse_targets(parts.words, reading, discover), letters
    else:
        words_text = list_before_grid(words_source, grid_source, reading)
    grid_text = read_text(
        grid_source or default_grid or words_source, MAX_MEGABYTES, reading.encoding
    )
    letters = _letters_beside(words_text, grid_text, reading)
    return parse_targets(words_text, reading, discover), letters


def _is_another_file(path: str | os.PathLike[str] | None, text: Text) -> bool:
    return path is not None and os.path.exists(path) and os.fspath(path) != text.name


def _letters_beside(words_text: Text, grid_text: Text, reading: Reading) -> Letters:
    """Read a grid that has its own file. If the user has mixed up the files, say that instead."""
    try:
        letters = parse_letters(grid_text, reading.fold_accents)
    except InputError:
        parts = split_grid_and_words(grid_text)
        if parts and _grid_width(parts.grid) and len(parts.words.content.split()) > 1:
            advice = ("give it alone, as ", Option("search"))
            cause = Message("this holds both a grid and its words", advice=advice)
            raise InputError(grid_text.name, cause) from None
        if _grid_width(words_text) and _is_like_a_list(grid_text):
            raise swapped(words_text) from None
        raise
    if _is_spaced_grid(words_text) and not _is_spaced_grid(grid_text):
        raise swapped(words_text)
    return letters


def _grid_width(text: Text) -> int | None:
    """The width of the grid that a text starts with, if it starts with one of 3x3 or more."""
    try:
        rows = parse_letters(Text(text.name, "\n".join(_first_lines(text)))).rows
    except InputError:
        return None
    return len(rows[0]) if min(len(rows), len(rows[0])) >= 3 else None


def _is_spaced_grid(text: Text) -> bool:
    """Whether a text starts with a grid that no list of words could be taken for."""
    width = _grid_width(text)
    return width is not None and is_spaced(_first_lines(text)[-1], width)


def _is_like_a_list(text: Text) -> bool:
    """Whether a text is numbered, or is further from a rectangle than a slip would make it."""
    lines = _first_lines(text)
    return len(set(map(len, lines))) > 2 or all(map(NUMBERING.match, lines))


def _first_lines(text: Text) -> list[str]:
    return [line for _, line in islice(text.lines(), _LINES_LOOKED_AT)]
