"""A grid as on paper, in SVG."""

from collections.abc import Iterator
from html import escape

from xword_cp.puzzle.grid import BLANK, BLOCK, OUTSIDE, Grid, Place
from xword_cp.puzzle.words import capital

CELL = 32
# A larger grid is scaled down to this many pixels.
WIDEST = 800


def picture(grid: Grid, filled: Grid) -> str:
    """The cells of `filled`, with those that `grid` gives shaded."""
    width, height = CELL * grid.width + 4, CELL * grid.height + 4
    scale = min(1, WIDEST / max(width, height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scale * width:.0f}" '
        f'height="{scale * height:.0f}" viewBox="-2 -2 {width} {height}" font-family="sans-serif">',
        *(part for at in grid.places() if grid[at] != OUTSIDE for part in _cell(grid, filled, at)),
    ]
    for (row, column), across in sorted(grid.bars):
        line = f"M{CELL * column} {CELL * row}{'v' if across else 'h'}{CELL}"
        parts.append(f'<path d="{line}" stroke="#000" stroke-width="4"/>')
    return "\n".join([*parts, "</svg>"])


def _cell(grid: Grid, filled: Grid, place: Place) -> Iterator[str]:
    x, y, half, text = CELL * place[1], CELL * place[0], CELL // 2, filled[place]
    shade = "#000" if text == BLOCK else "#fff" if grid[place] in BLANK else "#fff3c4"
    yield f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{shade}" stroke="#000"/>'
    if place in grid.paper.circles:
        yield f'<circle cx="{x + half}" cy="{y + half}" r="{half}" fill="none" stroke="#777"/>'
    if place in grid.numbers:
        yield f'<text x="{x + 2}" y="{y + 9}" font-size="9">{escape(grid.numbers[place])}</text>'
    if text not in (*BLANK, BLOCK):
        style = f'font-size="{min(18, 38 / len(text)):.1f}" text-anchor="middle"'
        yield f'<text x="{x + half}" y="{y + 26}" {style}>{escape(capital(text))}</text>'
