"""Grids drawn for a terminal."""

import shutil
from collections.abc import Container, Mapping, Sequence
from itertools import cycle

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from xword_cp import Fill, Findings, Grid
from xword_cp.cli.cells import BLANK, BLOCK, OUTSIDE, SOLID, Place, by_place, capital

_BLOCK = "grey15 on grey15"
# Two shades, as on a chessboard, show the cells without lines between them.
_PAPER = ("grey100", "grey89")
_GIVEN = "light_goldenrod1"
_MARKERS = ("light_coral", "sky_blue1", "pale_green1", "plum2", "orange1", "cyan2", "khaki1", "tan")
_MOST_LISTED = 30


def draw_fill(fill: Fill) -> Text:
    return draw_grid(fill.grid, given_marks(fill.unfilled))


def given_marks(grid: Grid) -> dict[Place, str]:
    return {place: _GIVEN for place, cell in by_place(grid).items() if cell not in SOLID + BLANK}


def draw_grid(grid: Grid, marks: Mapping[Place, str]) -> Text:
    """A grid as on paper, with the cells of `marks` in those colours.

    A row takes two lines, the upper for its numbers, unless the grid is too wide for those.
    """
    backgrounds = {
        place: f"on {marks.get(place) or _PAPER[sum(place) % 2]}"
        for place, cell in by_place(grid).items()
        if cell not in SOLID
    }
    styles = {place: f"bold grey0 {background}" for place, background in backgrounds.items()}
    barred_on_left = set()
    for (row, column), across in grid.bars:
        if across:
            barred_on_left.add((row, column))
        elif (row - 1, column) in styles:
            styles[row - 1, column] += " underline"
    rows = [[" " if x in (*BLANK, OUTSIDE) else grid.capitals(x) for x in row] for row in grid.rows]
    width = min(4, shutil.get_terminal_size().columns // grid.width)
    letters = draw_cells(rows, styles, barred_on_left, max(width, 2))
    if width < 3:
        return letters
    drawing = Text(no_wrap=True, overflow="ellipsis")
    for r, line in enumerate(letters.split("\n")):
        drawing.append("\n" if r else "")
        for c, cell in enumerate(rows[r]):
            if cell == BLOCK:
                drawing.append("█" * width, _BLOCK)
                continue
            bar = "▏" if (r, c) in barred_on_left else ""
            style = f"grey42 {backgrounds[r, c]}" if (r, c) in backgrounds else ""
            drawing.append(set_cell_size(bar + grid.numbers.get((r, c), ""), width), style)
        drawing.append("\n").append(line)
    return drawing


def plain_grid(grid: Grid) -> str:
    """A grid for a pipe: each cell's number, then its letters, `.` if it is open, or `#`."""
    texts = {}
    for place, cell in by_place(grid).items():
        if cell in SOLID:
            texts[place] = "#"
        else:
            texts[place] = grid.numbers.get(place, "") + (
                "." if cell in BLANK else grid.capitals(cell)
            )
    width = max(map(len, texts.values()))
    rows = ([f"{texts[r, c]:>{width}}" for c in range(grid.width)] for r in range(grid.height))
    return "".join(" ".join(row) + "\n" for row in rows)


def draw_hits(findings: Findings) -> Text:
    """A word search's grid with each word in a colour, and the words in those colours."""
    rows, hits = findings.rows, findings.found
    if 2 * len(rows[0]) > shutil.get_terminal_size().columns or len(rows) > 200:
        return Text("The grid is too large to show here; --svg draws it.", "dim")
    colours = dict(zip(dict.fromkeys(hit.word for hit in hits), cycle(_MARKERS)))
    styles = {(r, c): "dim" for r, row in enumerate(rows) for c in range(len(row))}
    styles |= {cell: f"bold grey0 on {colours[h.word]}" for h in reversed(hits) for cell in h.cells}
    drawing = draw_cells(rows, styles)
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
            margin = " " if cell_len(cell) == 1 else ""
            if (r, c) in barred:
                margin = "▏"
            drawing.append(set_cell_size(margin + capital(cell), width), styles.get((r, c)))
    return drawing
