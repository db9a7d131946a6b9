"""The one drawing of a grid, in SVG: for sheets, the report and notebooks."""

import re
from collections.abc import Container, Iterator, Mapping, Set
from html import escape
from typing import Protocol

from xword_cp.puzzle.cells import BLANK, BLOCK, OUTSIDE, SOLID, Bar, Place, Rows, beside
from xword_cp.puzzle.words import capital

# The side of a cell, in pixels.
CELL = 32
# The room around the grid, which its outer lines and bars reach into.
MARGIN = 2
# A larger grid is scaled down to this many pixels.
WIDEST = 800

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Drawable(Protocol):
    """What is drawn of a `Grid`. A grid can draw itself, so this module does not import it."""

    @property
    def rows(self) -> Rows: ...

    @property
    def numbers(self) -> Mapping[Place, str]: ...

    @property
    def bars(self) -> Set[Bar]: ...

    @property
    def circles(self) -> Set[Place]: ...


def picture(
    grid: Drawable, shaded: Container[Place] = (), weak: Container[Place] = (), letters: bool = True
) -> str:
    """The letters of `weak` cells are red. Without `letters` it is the grid that a solver gets."""
    width = CELL * len(grid.rows[0]) + 2 * MARGIN
    height = CELL * len(grid.rows) + 2 * MARGIN
    scale = min(1, WIDEST / max(width, height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scale * width:.0f}" '
        f'height="{scale * height:.0f}" viewBox="{-MARGIN} {-MARGIN} {width} {height}" '
        'font-family="sans-serif">'
    ]
    cells = _cells(grid)
    inside = {place for place, cell in cells.items() if cell != OUTSIDE}
    for place in cells:
        # Between four cells, a gap would look like one more to fill in.
        if place not in inside and inside.issuperset(beside(place)):
            parts.append(f'<rect class="gap" {_square(place)} fill="#999"/>')
    for place in sorted(inside):
        drawn = "".join(_cell(grid, place, place in shaded, place in weak, letters))
        parts.append(f'<g class="cell">{drawn}</g>')
    for (row, column), across in sorted(grid.bars):
        line = f"M{CELL * column} {CELL * row}{'v' if across else 'h'}{CELL}"
        parts.append(f'<path d="{line}" stroke="#000" stroke-width="4" stroke-linecap="square"/>')
    return "\n".join([*parts, "</svg>"])


def given_cells(grid: Drawable) -> set[Place]:
    return {place for place, cell in _cells(grid).items() if cell not in SOLID + BLANK}


def as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def _cells(grid: Drawable) -> dict[Place, str]:
    return {(r, c): cell for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}


def _square(place: Place) -> str:
    return f'x="{CELL * place[1]}" y="{CELL * place[0]}" width="{CELL}" height="{CELL}"'


def _cell(grid: Drawable, place: Place, shaded: bool, weak: bool, letters: bool) -> Iterator[str]:
    row, column = place
    text = grid.rows[row][column]
    x, y = CELL * column, CELL * row
    half = CELL // 2
    paper = "#fff3c4" if shaded else "#fff"
    yield f'<rect {_square(place)} fill="{"#000" if text == BLOCK else paper}" stroke="#000"/>'
    if place in grid.circles:
        yield f'<circle cx="{x + half}" cy="{y + half}" r="{half}" fill="none" stroke="#777"/>'
    if place in grid.numbers:
        number = as_xml(grid.numbers[place])
        yield f'<text class="label" x="{x + 2}" y="{y + 9.5}" font-size="10">{number}</text>'
    if letters and text not in (*BLANK, BLOCK):
        style = f'font-size="{min(19, 42 / len(text)):.1f}" text-anchor="middle"'
        if weak:
            style += ' fill="#b3261e" font-weight="bold"'
        style += f' x="{x + half}" y="{y + 27}"'
        yield f'<text class="letter" {style}>{as_xml(capital(text))}</text>'
