"""The one drawing of a grid, in SVG: for sheets, the report and notebooks."""

import re
from collections.abc import Container, Iterator, Mapping, Set
from html import escape
from typing import Protocol

from xword_cp.puzzle.cells import BLANK, BLOCK, OUTSIDE, SOLID, Bar, Place, Rows, beside

# The side of a cell, in pixels.
CELL = 32
# The room around the grid, which its outer lines and bars reach into.
MARGIN = 2
# A larger grid is scaled down to this many pixels.
WIDEST = 800
# The shade of the cells that a drawing picks out, such as those of a theme.
MARKED = "#fff3c4"
# Black letters are hard to read on paper whose brightness, out of 255, is below this.
DARKEST = 140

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

    @property
    def shades(self) -> Mapping[Place, str]: ...

    @property
    def starters(self) -> Set[Place]: ...

    @property
    def right_to_left(self) -> bool: ...

    def capitals(self, text: str) -> str: ...


def picture(
    grid: Drawable, marked: Container[Place] = (), weak: Container[Place] = (), letters: bool = True
) -> str:
    """The letters of `weak` cells are red. Without `letters` it is the grid that a solver gets."""
    parts = [_opening(len(grid.rows), len(grid.rows[0]))]
    lettered = given_cells(grid) if letters else grid.starters
    for place in gaps(grid):
        parts.append(f'<rect class="gap" {_square(grid, place)} fill="#999"/>')
    for place in sorted(_inside(grid)):
        paper = MARKED if place in marked else "#fff"
        if place in grid.shades:
            paper = legible(grid.shades[place])
        drawn = "".join(_cell(grid, place, paper, place in weak, place in lettered))
        parts.append(f'<g class="cell">{drawn}</g>')
    for place, across in sorted(grid.bars):
        x, y = _corner(grid, place)
        if across and grid.right_to_left:
            x += CELL
        line = f"M{x} {y}{'v' if across else 'h'}{CELL}"
        parts.append(f'<path d="{line}" stroke="#000" stroke-width="4" stroke-linecap="square"/>')
    return "\n".join([*parts, "</svg>"])


def blank_picture(rows: int, columns: int) -> str:
    """Squared paper, which is all that the solver of a diagramless gets."""
    lines = [f"M0 {CELL * row}h{CELL * columns}" for row in range(rows + 1)]
    lines += [f"M{CELL * column} 0v{CELL * rows}" for column in range(columns + 1)]
    return f'{_opening(rows, columns)}\n<path d="{"".join(lines)}" stroke="#000"/>\n</svg>'


def gaps(grid: Drawable) -> list[Place]:
    """The places outside the grid that lie between four cells, and so look like one to fill in."""
    inside = _inside(grid)
    return [at for at in _cells(grid) if at not in inside and inside.issuperset(beside(at))]


def legible(shade: str) -> str:
    """A shade such as `#000080`, made paler if a letter could not be read on it."""
    red, green, blue = bytes.fromhex(shade[1:])
    if 0.3 * red + 0.59 * green + 0.11 * blue >= DARKEST:
        return shade
    return "#" + bytes((part + 2 * 255) // 3 for part in (red, green, blue)).hex()


def given_cells(grid: Drawable) -> set[Place]:
    return {place for place, cell in _cells(grid).items() if cell not in SOLID + BLANK}


def as_xml(text: str) -> str:
    return escape(_NOT_XML.sub("", text))


def _opening(rows: int, columns: int) -> str:
    width = CELL * columns + 2 * MARGIN
    height = CELL * rows + 2 * MARGIN
    scale = min(1, WIDEST / max(width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{scale * width:.0f}" '
        f'height="{scale * height:.0f}" viewBox="{-MARGIN} {-MARGIN} {width} {height}" '
        'font-family="sans-serif">'
    )


def _cells(grid: Drawable) -> dict[Place, str]:
    return {(r, c): cell for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}


def _inside(grid: Drawable) -> set[Place]:
    return {place for place, cell in _cells(grid).items() if cell != OUTSIDE}


def _corner(grid: Drawable, place: Place) -> tuple[int, int]:
    """The x and the y of a cell's top left corner."""
    row, column = place
    if grid.right_to_left:
        column = len(grid.rows[0]) - 1 - column
    return CELL * column, CELL * row


def _square(grid: Drawable, place: Place) -> str:
    x, y = _corner(grid, place)
    return f'x="{x}" y="{y}" width="{CELL}" height="{CELL}"'


def _cell(grid: Drawable, place: Place, paper: str, weak: bool, lettered: bool) -> Iterator[str]:
    row, column = place
    text = grid.rows[row][column]
    x, y = _corner(grid, place)
    half = CELL // 2
    colour = "#000" if text == BLOCK else paper
    yield f'<rect {_square(grid, place)} fill="{colour}" stroke="#000"/>'
    if place in grid.circles:
        yield f'<circle cx="{x + half}" cy="{y + half}" r="{half}" fill="none" stroke="#777"/>'
    if place in grid.numbers:
        side = f'x="{x + CELL - 2}" text-anchor="end"' if grid.right_to_left else f'x="{x + 2}"'
        number = as_xml(grid.numbers[place])
        yield f'<text class="label" {side} y="{y + 9.5}" font-size="10">{number}</text>'
    if lettered:
        style = f'font-size="{min(19, 42 / len(text)):.1f}" text-anchor="middle"'
        if weak:
            style += ' fill="#b3261e" font-weight="bold"'
        style += f' x="{x + half}" y="{y + 27}"'
        yield f'<text class="letter" {style}>{as_xml(grid.capitals(text))}</text>'
