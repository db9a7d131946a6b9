"""What puzzle files have in common: their size, the text in their cells, shades and bars."""

import re
from collections.abc import Iterable

from xword_cp.errors import InputError
from xword_cp.formats.rows import too_large
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.alphabets import is_turkish_grid
from xword_cp.puzzle.cells import GREY, MAX_SIDE, OPEN, Bar, Place, Rows, can_be_given
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import capital, fold_written

# A file may put a bar on any side of a cell, but a `Bar` is on a cell's left or top. For each side:
# how far down and to the right that cell is, and whether the bar parts across slots.
SIDES = {"L": (0, 0, True), "R": (0, 1, True), "T": (0, 0, False), "B": (1, 0, False)}

# What programs write in a cell that has no letter yet.
_UNFILLED = re.compile(r"[\s\0?_-]*")


class CellReader:
    """Turns a file's text for a cell into the cell, and sums up what it could not keep."""

    def __init__(self, fold_accents: bool, texts: Iterable[object] = ()) -> None:
        """`texts` are those of all the cells."""
        self.turkish = is_turkish_grid(texts, fold_accents)
        self._fold_accents = fold_accents
        self._dropped: list[str] = []

    def cell(self, text: str) -> str:
        cell = self.letters(text)
        if cell == OPEN and not _UNFILLED.fullmatch(text):
            self._dropped.append(text)
        return cell

    def letters(self, text: str) -> str:
        """The cell for a text, which is an open one if the text cannot stand in a cell."""
        given = "".join(fold_written(text, self.turkish, self._fold_accents).split())
        return given if can_be_given(given) and not _UNFILLED.fullmatch(text) else OPEN

    def notices(self, name: str) -> list[str]:
        if not self._dropped:
            return []
        cells = counted(len(self._dropped), "cell")
        return [f"{name}: {cells} with symbols such as {quoted(self._dropped[0])} read as open"]


def stored_cells(grid: Grid) -> dict[Place, str]:
    """Each cell in upper case, in such a way that a `CellReader` gets it back."""
    cells = {place: grid[place] for place in grid.places()}
    # Without an İ in the file, nothing would tell that its I is no i.
    turkish = grid.is_turkish and any("i" in cell for cell in cells.values())
    return {place: capital(cell, turkish) for place, cell in cells.items()}


def shade_of(colour: object) -> str | None:
    """The shade for a file's colour: None for white, and grey for one that is only named."""
    written = str(colour).strip().lower().removeprefix("#")
    if re.fullmatch("[0-9a-f]{3}", written) and isinstance(colour, str):
        written = "".join(2 * digit for digit in written)
    if not colour or written in ("0", "ffffff", "white", "none", "transparent"):
        return None
    return f"#{written}" if re.fullmatch("[0-9a-f]{6}", written) else GREY


def check_size(name: str, height: int, width: int) -> None:
    if min(height, width) < 1:
        raise InputError(name, "the grid has no cells")
    if max(height, width) > MAX_SIDE:
        raise too_large(name, MAX_SIDE)


def check_lines(name: str, lines: list[str], width: int) -> None:
    """Check the lines of a grid that has one character for each cell."""
    check_size(name, len(lines), width)
    for number, line in enumerate(lines, 1):
        if len(line) != width:
            cause = f"row {number} of the grid has {counted(len(line), 'cell')}, not {width}"
            raise InputError(name, cause)


def bars_inside(sides: Iterable[tuple[Place, str]], rows: Rows) -> frozenset[Bar]:
    """The bars on some sides of some cells, less those on the grid's edge, which part nothing."""
    bars = set()
    for (row, column), side in sides:
        down, right, across = SIDES[side]
        row += down
        column += right
        on_first_edge = column == 0 if across else row == 0
        if row < len(rows) and column < len(rows[0]) and not on_first_edge:
            bars.add(Bar((row, column), across))
    return frozenset(bars)
