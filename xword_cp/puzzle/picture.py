"""The one drawing of a grid, in SVG: for sheets, the report and notebooks."""

import re
from collections.abc import Container, Iterator
from html import escape

from xword_cp.puzzle.cells import BLANK, BLOCK, OUTSIDE, SOLID, Place, beside
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import capital

CELL, MARGIN = 32, 2
# A larger grid is scaled down to this many pixels.
WIDEST = 800

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def picture(
    grid: Grid, shaded: Container[Place] = (), weak: Container[Place] = (), letters: bool = True
) -> str:
    width, height = CELL * grid.width + 2 * MARGIN, CELL * grid.height + 2 * MARGIN
    scale = min(1, WIDEST / max(width, height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scale * width:.0f}" '
        f'height="{scale * height:.0f}" viewBox="{-MARGIN} {-MARGIN} {width} {height}" '
        'font-family="sans-serif">'
    ]
    inside = {place for place in grid.places() if grid[place] != OUTSIDE}
    for at in grid.places():
        # Between four cells, a gap would look like one more to fill in.
        if at not in inside and inside.issuperset(beside(at)):
            square = f'x="{CELL * at[1]}" y="{CELL * at[0]}" width="{CELL}" height="{CELL}"'
            parts.append(f'<rect class="gap" {square} fill="#999"/>')
    for at in sorted(inside):
        parts.append(
            f'<g class="cell">{"".join(_cell(grid, at, at in shaded, at in weak, letters))}</g>'
        )
    for (row, column), across in sorted(grid.bars):
        line = f"M{CELL * column} {CELL * row}{'v' if across else 'h'}{CELL}"
        parts.append(f'<path d="{line}" stroke="#000" stroke-width="4" stroke-linecap="square"/>')
    return "\n".join([*parts, "</svg>"])


def given_cells(grid: Grid) -> set[Place]:
    return {place for place in grid.places() if grid[place] not in SOLID + BLANK}


def as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def _cell(grid: Grid, place: Place, shaded: bool, weak: bool, letters: bool) -> Iterator[str]:
    x, y, half, text = CELL * place[1], CELL * place[0], CELL // 2, grid[place]
    shade = "#000" if text == BLOCK else "#fff3c4" if shaded else "#fff"
    yield f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{shade}" stroke="#000"/>'
    if place in grid.about.circles:
        yield f'<circle cx="{x + half}" cy="{y + half}" r="{half}" fill="none" stroke="#777"/>'
    if place in grid.numbers:
        number = as_xml(grid.numbers[place])
        yield f'<text class="label" x="{x + 2}" y="{y + 9.5}" font-size="10">{number}</text>'
    if letters and text not in (*BLANK, BLOCK):
        style = f'font-size="{min(19, 42 / len(text)):.1f}" text-anchor="middle"'
        style += ' fill="#b3261e" font-weight="bold"' * weak
        style += f' x="{x + half}" y="{y + 27}"'
        yield f'<text class="letter" {style}>{as_xml(capital(text))}</text>'
