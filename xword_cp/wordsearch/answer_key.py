"""The answer key of a word search, in SVG: the grid with each word looped, and a legend."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from xword_cp.puzzle.alphabets import is_right_to_left
from xword_cp.wordsearch.values import Hit, Letters

# All lengths are in pixels. This one is the side of a cell.
CELL = 36
# The white around the drawing.
MARGIN = 14
# From one line of the legend to the next.
LINE = 22
# Half the width of a word's loop, which leaves a gap between loops that run side by side.
LOOP_RADIUS = 13
# The room that the legend allows for each letter of its longest word.
LETTER_WIDTH = 11
# The white between the legend's columns.
GUTTER = 24
# A search with a whole dictionary can find thousands of words, which a legend should not list.
MOST_LISTED = 120
COLOURS = ("#d62728", "#1f77b4", "#2ca02c", "#9467bd", "#e8710a", "#0097a7", "#d81b9c", "#8c564b")


def answer_key(letters: Letters, hits: Sequence[Hit], with_legend: bool = True) -> str:
    middles = [_middle(column) for column in range(len(letters.rows[0]))]  # The x of each column.
    if is_right_to_left(letters.rows[0]):
        middles.reverse()
    words = list(dict.fromkeys(hit.word for hit in hits))
    colours = {word: COLOURS[index % len(COLOURS)] for index, word in enumerate(words)}
    legend = words if with_legend and len(words) <= MOST_LISTED else []
    grid_width = CELL * len(letters.rows[0])
    grid_height = CELL * len(letters.rows)
    column_width = GUTTER + LETTER_WIDTH * max(map(len, legend), default=0)
    columns = max(1, grid_width // column_width)
    width = 2 * MARGIN + max(grid_width, column_width)
    height = 2 * MARGIN + grid_height
    if legend:
        height += LINE * math.ceil(len(legend) / columns) + MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" font-family="sans-serif">',
        "<title>Answer key</title>",
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" fill="#fff"/>',
        f'<rect x="-4" y="-4" width="{grid_width + 8}" height="{grid_height + 8}" rx="6" '
        'fill="none" stroke="#444"/>',
        '<g fill-opacity="0.13" stroke-width="2">',
        *(_loop(hit, colours[hit.word], middles) for hit in hits),
        '</g><g font-size="19" text-anchor="middle" fill="#111">',
        *_letters(letters, middles),
        '</g><g font-size="14" font-weight="bold">',
    ]
    for index, word in enumerate(legend):
        row, column = divmod(index, columns)
        x = column * max(column_width, grid_width // columns)
        y = grid_height + 10 + LINE * (row + 1)
        parts.append(f'<text x="{x}" y="{y}" fill="{colours[word]}">{escape(word)}</text>')
    return "\n".join([*parts, "</g></svg>\n"])


def _loop(hit: Hit, colour: str, middles: list[int]) -> str:
    """Draw a rounded bar along the x axis, and turn it to lie over a word."""
    (row, column), (last_row, last_column) = hit.start, hit.end
    down = CELL * (last_row - row)
    right = middles[last_column] - middles[column]
    angle = math.degrees(math.atan2(down, right))
    length = math.hypot(down, right) + 2 * LOOP_RADIUS
    return (
        f'<rect transform="translate({middles[column]} {_middle(row)}) rotate({angle:.0f})" '
        f'x="{-LOOP_RADIUS}" y="{-LOOP_RADIUS}" '
        f'width="{length:.1f}" height="{2 * LOOP_RADIUS}" rx="{LOOP_RADIUS}" '
        f'fill="{colour}" stroke="{colour}"><title>{escape(str(hit))}</title></rect>'
    )


def _letters(letters: Letters, middles: list[int]) -> Iterator[str]:
    for row, cells in enumerate(letters.rows):
        baseline = _middle(row) + 7  # A capital is about twice that high.
        yield "".join(
            f'<text x="{x}" y="{baseline}">{escape(cell)}</text>'
            for x, cell in zip(middles, cells, strict=True)
        )


def _middle(row_or_column: int) -> int:
    return CELL * row_or_column + CELL // 2
