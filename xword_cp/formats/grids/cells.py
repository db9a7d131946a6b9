"""What `.puz` and `.ipuz` have in common: the text in their cells, and clues by slot."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from xword_cp.errors import InputError, counted, quoted
from xword_cp.formats.rows import too_large
from xword_cp.puzzle.grid import MAX_SIDE, OPEN, Clue, Grid
from xword_cp.puzzle.words import fold

MAX_REBUS = 40

_UNFILLED = re.compile(r"[\s\0?_-]*")
# These mean something else in a grid, or in a solution file.
_RESERVED = re.compile(r'[*?~_,;:"#.]')


class CellReader:
    """Turns a file's text for a cell into the cell, and sums up what it could not keep."""

    def __init__(self, fold_accents: bool) -> None:
        self._fold_accents = fold_accents
        self._dropped: list[str] = []

    def cell(self, text: str) -> str:
        if _UNFILLED.fullmatch(text):
            return OPEN
        given = "".join(fold(text, self._fold_accents).split())
        if _RESERVED.search(given) or not given.isprintable() or len(given) > MAX_REBUS:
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


def with_clues(grid: Grid, texts: Mapping[str, str], notices: Iterable[str]) -> Grid:
    """Tie each clue, given by its slot's name, to the entry that the slot has now."""
    clues = {s.name: Clue(s.pattern, texts[s.name]) for s in grid.slots if texts.get(s.name)}
    return replace(grid, paper=replace(grid.paper, clues=clues), notices=tuple(notices))


def clue_text(grid: Grid, name: str) -> str:
    return grid.paper.clues[name].text if name in grid.paper.clues else ""
