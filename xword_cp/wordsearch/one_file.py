"""Telling the grid of a word search from its words, where one file holds both.

A line is *spaced* if it has a separator between each two of its letters, as `C A T` has.
"""

from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from xword_cp.errors import InputError
from xword_cp.formats.rows import Row, split_rows
from xword_cp.formats.text import Text
from xword_cp.wordsearch.values import MAX_SIDE

# On the side of the grid that does not have the words, there may be this many lines of title.
_MOST_TITLE_LINES = 2


class Parts(NamedTuple):
    grid: Text
    words: Text


class _Shape(NamedTuple):
    """What all the rows of a grid have in common."""

    width: int  # Zero for a line of several words, which is no row.
    spaced: bool


def split_grid_and_words(text: Text) -> Parts | None:
    """Split a file whose words stand above or below its grid. None if it is not such a file."""
    try:
        lines = split_rows(text, MAX_SIDE)
    except InputError:
        return None
    grid = _largest_block(lines)
    if len(grid) < 2:
        return None
    shape = _shape(grid[0])
    if shape.width < 2:
        return None

    # A count, a size or a caption such as `Words:` is no word.
    others = [line for line in lines if not (line.size or line.text.endswith(":"))]
    above = [line for line in others if line.line < grid[0].line]
    below = [line for line in others if line.line > grid[-1].line]
    words, title = (below, above) if len(below) >= len(above) else (above, below)
    if not words or len(title) > _MOST_TITLE_LINES or _has_more_rows(shape, words, title):
        return None

    notices = [f"{text.name}: line {line.line} is taken for a title" for line in title]
    if not shape.spaced:
        span = f"lines {grid[0].line} to {grid[-1].line}"
        notices.append(f"{text.name}: {span} are taken for the grid")
    return Parts(_only(text, grid), replace(_only(text, words), notices=(*text.notices, *notices)))


def is_spaced(line: str, width: int) -> bool:
    """Whether a line with `width` letters is long enough to have a separator between each two."""
    return len(line) >= 2 * width - 1


def _shape(line: Row) -> _Shape:
    width = len(line.symbols) if isinstance(line.symbols, str) else 0
    return _Shape(width, is_spaced(line.text.strip(), width))


def _largest_block(lines: list[Row]) -> list[Row]:
    """The run of lines of one shape that has the most cells."""

    def weight(block: list[Row]) -> int:
        shape = _shape(block[0])
        cells = len(block) * shape.width
        return 2 * cells if shape.spaced else cells  # Words of one length are not spaced.

    blocks = [block for _, run in groupby(lines, _shape) for block in _paragraphs(list(run))]
    return max(blocks, key=weight, default=[])


def _paragraphs(lines: list[Row]) -> list[list[Row]]:
    """Split lines wherever more blank ones stand between them than elsewhere."""
    gaps = [below.line - above.line for above, below in pairwise(lines)]
    least = min(gaps, default=0)
    cuts = [index for index, gap in enumerate(gaps, 1) if gap > least]
    return [lines[start:end] for start, end in pairwise([0, *cuts, len(lines)])]


def _has_more_rows(shape: _Shape, words: list[Row], title: list[Row]) -> bool:
    """Whether lines beside a grid look like its rows. Then the file is one faulty grid."""
    if shape.spaced:
        return any(other.spaced and other.width > 2 for other in map(_shape, words))
    return any(other.width == shape.width for other in map(_shape, title))


def _only(text: Text, kept: list[Row]) -> Text:
    """A text with some of its lines. The others are blank, so that each keeps its number."""
    by_number = {line.line: line.text for line in kept}
    numbers = range(1, kept[-1].line + 1)
    return Text(text.name, "\n".join(by_number.get(number, "") for number in numbers))
