"""Grids drawn for a terminal."""

import shutil
from collections.abc import Mapping, Sequence

from rich.cells import cell_len
from rich.text import Text

from xword_cp.grid import BLOCK, OPEN, Fill, Grid, Place

_BLOCK = "grey15 on grey15"
# Two shades, as on a chessboard, show the cells without lines between them.
_PAPER = ("grey0 on grey100", "grey0 on grey89")
_GIVEN = "bold grey0 on light_goldenrod1"


def draw_fill(grid: Grid, fill: Fill) -> Text:
    """The fill as on paper, with the author's own letters marked."""
    styles = {
        place: _PAPER[sum(place) % 2] if grid[place] == OPEN else _GIVEN for place in grid.places()
    }
    return draw_cells(fill.rows, styles)


def draw_cells(rows: Sequence[Sequence[str]], styles: Mapping[Place, str]) -> Text:
    width = 3 if 3 * len(rows[0]) <= shutil.get_terminal_size().columns else 2
    drawing = Text(no_wrap=True, overflow="ellipsis")
    for r, row in enumerate(rows):
        drawing.append("\n" if r else "")
        for c, cell in enumerate(row):
            if cell == BLOCK:
                drawing.append("█" * width, _BLOCK)
            else:
                letter = cell.upper() if len(cell.upper()) == len(cell) else cell
                spare = width - cell_len(letter)
                drawing.append(
                    " " * (spare // 2) + letter + " " * -(-spare // 2), styles.get((r, c))
                )
    return drawing
