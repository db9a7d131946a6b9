"""Grids drawn for a terminal."""

import shutil
from collections.abc import Container, Mapping, Sequence
from itertools import cycle

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from xword_cp.puzzle.fill import Fill, filled_grid
from xword_cp.puzzle.grid import BLANK, BLOCK, OUTSIDE, SOLID, Grid, Place
from xword_cp.puzzle.words import capital
from xword_cp.wordsearch.values import Hit, Letters

_BLOCK = "grey15 on grey15"
# Two shades, as on a chessboard, show the cells without lines between them.
_PAPER = ("grey0 on grey100", "grey0 on grey89")
_GIVEN = "bold grey0 on light_goldenrod1"
_MARKERS = ("light_coral", "sky_blue1", "pale_green1", "plum2", "orange1", "cyan2", "khaki1", "tan")
_MOST_LISTED = 30


def draw_fill(fill: Fill) -> Text:
    return draw_grid(fill._grid, filled_grid(fill, {}), {})


def draw_grid(grid: Grid, filled: Grid, marks: Mapping[Place, str]) -> Text:
    """A grid as on paper, with the author's own letters marked, and `marks` in their styles."""
    styles = {
        place: _PAPER[sum(place) % 2] if grid[place] in BLANK else _GIVEN
        for place in grid.places()
        if grid[place] not in SOLID
    }
    styles |= marks
    for (row, column), across in grid.bars:
        if not across and (row - 1, column) in styles:
            styles[row - 1, column] += " underline"
    rows = [[" " if x in (*BLANK, OUTSIDE) else x for x in row] for row in filled.cells]
    return draw_cells(rows, styles, {place for place, across in grid.bars if across})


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


def draw_cells(
    rows: Sequence[Sequence[str]], styles: Mapping[Place, str], barred: Container[Place] = ()
) -> Text:
    """`barred` cells get a bar on their left. A rebus is cut to the width of its cell."""
    width = 3 if 3 * len(rows[0]) <= shutil.get_terminal_size().columns else 2
    drawing = Text(no_wrap=True, overflow="ellipsis")
    for r, row in enumerate(rows):
        drawing.append("\n" if r else "")
        for c, cell in enumerate(row):
            if cell == BLOCK and (r, c) not in styles:
                drawing.append("█" * width, _BLOCK)
                continue
            margin = "▏" if (r, c) in barred else " " * (cell_len(cell) == 1)
            drawing.append(set_cell_size(margin + capital(cell), width), styles.get((r, c)))
    return drawing
