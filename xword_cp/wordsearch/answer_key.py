"""The answer key of a word search, in SVG: the grid with each word looped, and the words below."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from xword_cp.wordsearch.values import Hit, Letters

CELL = 36
MARGIN = 14
LINE = 22
# A discovery can find thousands of words, which a legend should not list.
MOST_LISTED = 120
COLOURS = ("#d62728", "#1f77b4", "#2ca02c", "#9467bd", "#e8710a", "#0097a7", "#d81b9c", "#8c564b")


def answer_key(letters: Letters, hits: Sequence[Hit], listed: bool = True) -> str:
    words = list(dict.fromkeys(hit.word for hit in hits))
    colours = {word: COLOURS[index % len(COLOURS)] for index, word in enumerate(words)}
    legend = words if listed and len(words) <= MOST_LISTED else []
    grid_width, grid_height = CELL * len(letters.rows[0]), CELL * len(letters.rows)
    column_width = 24 + 11 * max(map(len, legend), default=0)
    columns = max(1, grid_width // column_width)
    width = 2 * MARGIN + max(grid_width, column_width)
    height = (
        2 * MARGIN + grid_height + (LINE * -(-len(legend) // columns) + MARGIN if legend else 0)
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-MARGIN} {-MARGIN} {width} {height}" font-family="sans-serif">',
        "<title>Answer key</title>",
        f'<rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" fill="#fff"/>',
        f'<rect x="-4" y="-4" width="{grid_width + 8}" height="{grid_height + 8}" rx="6" '
        'fill="none" stroke="#444"/>',
        '<g fill-opacity="0.13" stroke-width="2">',
        *(_loop(hit, colours[hit.word]) for hit in hits),
        '</g><g font-size="19" text-anchor="middle" fill="#111">',
        *_letters(letters),
        '</g><g font-size="14" font-weight="bold">',
    ]
    for index, word in enumerate(legend):
        row, column = divmod(index, columns)
        x, y = column * max(column_width, grid_width // columns), grid_height + 32 + LINE * row
        parts.append(f'<text x="{x}" y="{y}" fill="{colours[word]}">{escape(word)}</text>')
    return "\n".join([*parts, "</g></svg>\n"])


def _loop(hit: Hit, colour: str) -> str:
    """A rounded bar along the x axis, turned to lie over the word."""
    x, y = CELL * hit.start[1] + CELL // 2, CELL * hit.start[0] + CELL // 2
    down, right = CELL * (hit.end[0] - hit.start[0]), CELL * (hit.end[1] - hit.start[1])
    radius, angle = 13, math.degrees(math.atan2(down, right))
    return (
        f'<rect transform="translate({x} {y}) rotate({angle:.0f})" x="{-radius}" y="{-radius}" '
        f'width="{math.hypot(down, right) + 2 * radius:.1f}" height="{2 * radius}" rx="{radius}" '
        f'fill="{colour}" stroke="{colour}"><title>{escape(str(hit))}</title></rect>'
    )


def _letters(letters: Letters) -> Iterator[str]:
    for r, row in enumerate(letters.rows):
        y = CELL * r + CELL // 2 + 7
        yield "".join(
            f'<text x="{CELL * c + CELL // 2}" y="{y}">{escape(cell)}</text>'
            for c, cell in enumerate(row)
        )
