"""What puzzle files have in common: their size, the text in their cells, and bars."""

import re
from collections.abc import Iterable

from xword_cp.errors import InputError
from xword_cp.formats.rows import too_large
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import MAX_SIDE, OPEN, Bar, Place, Rows, can_be_given
from xword_cp.puzzle.words import fold

# A file may put a bar on any side of a cell, but a `Bar` is on a cell's left or top. For each side:
# how far down and to the right that cell is, and whether the bar parts across slots.
SIDES = {"L": (0, 0, True), "R": (0, 1, True), "T": (0, 0, False), "B": (1, 0, False)}

# What programs write in a cell that has no letter yet.
_UNFILLED = re.compile(r"[\s\0?_-]*")


class CellReader:
    """Turns a file's text for a cell into the cell, and sums up what it could not keep."""

    def __init__(self, fold_accents: bool) -> None:
        self._fold_accents = fold_accents
        self._dropped: list[str] = []

    def cell(self, text: str) -> str:
        if _UNFILLED.fullmatch(text):
            return OPEN
        given = "".join(fold(text, self._fold_accents).split())
        if not can_be_given(given):
            self._dropped.append(text)
            return OPEN
        return given

    def notices(self, name: str) -> list[str]:
        if not self._dropped:
            return []
        cells = counted(len(self._dropped), "cell")
        return [f"{name}: {cells} with symbols such as {quoted(self._dropped[0])} read as open"]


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
