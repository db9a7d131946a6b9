"""What puzzle files have in common: their size, the text in their cells, and bars."""

import re
from collections.abc import Iterable

from xword_cp.errors import InputError
from xword_cp.formats.rows import too_large
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import MAX_SIDE, OPEN, Bar, Place, Rows, can_be_given
from xword_cp.puzzle.words import fold

# For each side of a cell: the cell that has it on its left or top, and which of the two.
SIDES = {"L": (0, 0, True), "R": (0, 1, True), "T": (0, 0, False), "B": (1, 0, False)}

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


def rectangle(name: str, lines: list[str], width: int) -> list[str]:
    """The rows of a grid with a character for each cell, once they are checked."""
    check_size(name, len(lines), width)
    for number, line in enumerate(lines, 1):
        if len(line) != width:
            cause = f"row {number} of the grid has {counted(len(line), 'cell')}, not {width}"
            raise InputError(name, cause)
    return lines


def bars_inside(sides: Iterable[tuple[Place, str]], rows: Rows) -> frozenset[Bar]:
    """The bars on some sides of some cells, but for those on the grid's edge."""
    bars = (Bar((r + SIDES[x][0], c + SIDES[x][1]), SIDES[x][2]) for (r, c), x in sides)
    return frozenset(
        bar
        for bar in bars
        if bar.place[0] < len(rows) and bar.place[1] < len(rows[0]) and bar.place[bar.across]
    )
