"""Grids drawn for a terminal."""

import shutil
from collections.abc import Container, Mapping, Sequence
from itertools import cycle

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from xword_cp.puzzle.cells import BLANK, BLOCK, OUTSIDE, SOLID, Place
from xword_cp.puzzle.fill import Fill, filled_grid
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import capital
from xword_cp.wordsearch.values import Hit, Letters

_BLOCK = "grey15 on grey15"
# Two shades, as on a chessboard, show the cells without lines between them.
_PAPER = ("grey100", "grey89")
_GIVEN = "light_goldenrod1"
_MARKERS = ("light_coral", "sky_blue1", "pale_green1", "plum2", "orange1", "cyan2", "khaki1", "tan")
_MOST_LISTED = 30


def draw_fill(fill: Fill) -> Text:
    return draw_grid(filled_grid(fill), given_marks(fill.unfilled))


def given_marks(grid: Grid) -> dict[Place, str]:
    return {place: _GIVEN for place in grid.places() if grid[place] not in SOLID + BLANK}


def draw_grid(grid: Grid, marks: Mapping[Place, str]) -> Text:
    """A grid as on paper, with the cells of `marks` in those colours.

    A row takes two lines, the upper for its numbers, unless the grid is too wide for those.
    """
    white = (place for place in grid.places() if grid[place] not in SOLID)
    papers = {place: f"on {marks.get(place) or _PAPER[sum(place) % 2]}" for place in white}
    styles = {
        (r, c): f"bold grey0 {paper}" + " underline" * (((r + 1, c), False) in grid.bars)
        for (r, c), paper in papers.items()
    }
    barred = {place for place, across in grid.bars if across}
    rows = [[" " if x in (*BLANK, OUTSIDE) else x for x in row] for row in grid.rows]
    width = min(4, shutil.get_terminal_size().columns // grid.width)
    letters = draw_cells(rows, styles, barred, max(width, 2))
    if width < 3:
        return letters
    drawing = Text(no_wrap=True, overflow="ellipsis")
    for r, line in enumerate(letters.split("\n")):
        drawing.append("\n" if r else "")
        for c, cell in enumerate(rows[r]):
            number = "▏" * ((r, c) in barred) + grid.numbers.get((r, c), "")
            style = f"grey42 {papers[r, c]}" if (r, c) in papers else _BLOCK * (cell == BLOCK)
            drawing.append("█" * width if cell == BLOCK else set_cell_size(number, width), style)
        drawing.append("\n").append(line)
    return drawing


def plain_grid(grid: Grid) -> str:
    """For a pipe: each cell's number, then its letters, `.` if it is open, or `#`."""
    cells = {
        at: "#"
        if (x := grid[at]) in SOLID
        else grid.numbers.get(at, "") + ("." if x in BLANK else capital(x))
        for at in grid.places()
    }
    width = max(map(len, cells.values()))
    rows = ([f"{cells[r, c]:>{width}}" for c in range(grid.width)] for r in range(grid.height))
    return "".join(" ".join(row) + "\n" for row in rows)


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
    rows: Sequence[Sequence[str]],
    styles: Mapping[Place, str],
    barred: Container[Place] = (),
    width: int = 0,
) -> Text:
    """`barred` cells get a bar on their left. A rebus is cut to the width of its cell."""
    width = width or (3 if 3 * len(rows[0]) <= shutil.get_terminal_size().columns else 2)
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
