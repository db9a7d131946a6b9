"""Grids drawn for a terminal."""

import shutil
from collections.abc import Mapping, Sequence
from itertools import cycle

from rich.cells import cell_len
from rich.text import Text

from xword_cp.grid import BLOCK, OPEN, Fill, Grid, Place
from xword_cp.letters import Hit, Letters

_BLOCK = "grey15 on grey15"
# Two shades, as on a chessboard, show the cells without lines between them.
_PAPER = ("grey0 on grey100", "grey0 on grey89")
_GIVEN = "bold grey0 on light_goldenrod1"
_MARKERS = ("light_coral", "sky_blue1", "pale_green1", "plum2", "orange1", "cyan2", "khaki1", "tan")
_MOST_LISTED = 30


def draw_fill(grid: Grid, fill: Fill) -> Text:
    """The fill as on paper, with the author's own letters marked."""
    styles = {
        place: _PAPER[sum(place) % 2] if grid[place] == OPEN else _GIVEN
        for place in grid.places()
        if grid[place] != BLOCK
    }
    return draw_cells(fill.rows, styles)


def draw_hits(letters: Letters, hits: Sequence[Hit]) -> Text:
    """The grid with each word in a colour, and the words in those colours."""
    if 2 * len(letters.rows[0]) > shutil.get_terminal_size().columns or len(letters.rows) > 200:
        return Text("The grid is too large to show here; --svg draws it.", "dim")
    colours = dict(zip(dict.fromkeys(hit.word for hit in hits), cycle(_MARKERS)))
    styles = {(r, c): "dim" for r, row in enumerate(letters.rows) for c in range(len(row))}
    styles |= {cell: f"bold grey0 on {colours[h.word]}" for h in reversed(hits) for cell in h.cells}
    drawing = draw_cells(letters.rows, styles)
    drawing.append("\n" if hits else "")
    for hit in hits[:_MOST_LISTED]:
        drawing.append("\n").append("  ", f"on {colours[hit.word]}").append(f" {hit}")
    if len(hits) > _MOST_LISTED:
        drawing.append(f"\n   and {len(hits) - _MOST_LISTED:,} more", "dim")
    return drawing


def draw_cells(rows: Sequence[Sequence[str]], styles: Mapping[Place, str]) -> Text:
    width = 3 if 3 * len(rows[0]) <= shutil.get_terminal_size().columns else 2
    drawing = Text(no_wrap=True, overflow="ellipsis")
    for r, row in enumerate(rows):
        drawing.append("\n" if r else "")
        for c, cell in enumerate(row):
            if cell == BLOCK and (r, c) not in styles:
                drawing.append("█" * width, _BLOCK)
            else:
                letter = cell.upper() if len(cell.upper()) == len(cell) else cell
                spare = width - cell_len(letter)
                drawing.append(
                    " " * (spare // 2) + letter + " " * -(-spare // 2), styles.get((r, c))
                )
    return drawing
