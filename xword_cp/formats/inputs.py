"""The two inputs of a job, which a user may have given in the wrong order."""

import os

from xword_cp.errors import InputError, XwordError
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import Source, Text
from xword_cp.formats.words.wordlist import is_bundled, list_text
from xword_cp.store.files import STDIN


def list_before_grid(words_source: Source, grid_source: Source, reading: Reading) -> Text:
    """Read the text of a list that comes with a grid, and refuse a pair that cannot be right."""
    if words_source == grid_source == STDIN:
        raise XwordError("only one of the list and the grid can come from standard input")
    text = list_text(words_source, reading)
    if is_bundled(grid_source) and not os.path.exists(str(grid_source)):
        raise swapped(text)
    return text


def swapped(text: Text) -> InputError:
    """The error for a grid that was given in the place of the list."""
    return InputError(text.name, "this is a grid; give the word list first, then the grid")
