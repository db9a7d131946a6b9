"""The rules of a fill, stated on finished fills. The solver applies the same ones to candidates."""

import re
from collections.abc import Iterator
from typing import Any

from xword_cp.errors import quoted
from xword_cp.grid import OPEN, WILD, Grid, Rows, shown
from xword_cp.words import WordList


def usable(score: Any) -> Any:
    """Constructors score a word 0 to say "never". This takes an array of scores too."""
    return score > 0


def faults(words: WordList, grid: Grid, rows: Rows) -> Iterator[str]:
    """Everything that keeps `rows` from being a fill of `grid`."""
    if (len(rows), len(rows[0])) != (grid.height, grid.width):
        yield f"it is {len(rows)}x{len(rows[0])}, but the grid is {grid.height}x{grid.width}"
    elif wrong_cells := list(_cell_faults(grid, rows)):
        yield from wrong_cells
    else:
        yield from _entry_faults(words, grid, rows)


def _cell_faults(grid: Grid, rows: Rows) -> Iterator[str]:
    for r, (row, wanted_row) in enumerate(zip(rows, grid.cells, strict=True), 1):
        for c, (cell, wanted) in enumerate(zip(row, wanted_row, strict=True), 1):
            if wanted == OPEN:
                if len(cell) != 1 or not cell.isalpha():
                    yield f"row {r}, column {c} needs a letter"
                elif cell not in (subset := grid.subsets.get((r - 1, c - 1), cell)):
                    yield f"row {r}, column {c} should be one of {quoted(subset)}"
            elif cell != shown(wanted):
                yield f"row {r}, column {c} should be {quoted(shown(wanted))}, as in the grid"


def _entry_faults(words: WordList, grid: Grid, rows: Rows) -> Iterator[str]:
    holders: dict[str, str] = {}
    for slot in grid.slots:
        entry = "".join([WILD if grid[r, c] == WILD else rows[r][c] for r, c in slot.cells])
        if slot.wild:
            if not _some_word_fits(words, entry):
                yield f"no word fits {slot.title}, {quoted(entry.replace(WILD, OPEN))}"
            continue
        if entry == slot.avoid:
            yield f"{slot.title} is still {quoted(entry)}"
        if not slot.given and entry != slot.keep:
            if entry not in words.scores:
                yield f"{slot.title}, {quoted(entry)}, is not in the word list"
            elif not usable(words[entry]):
                yield f"{slot.title}, {quoted(entry)}, has the score {words[entry]:g}"
        if entry in holders:
            yield f"{slot.title} repeats {holders[entry]}, {quoted(entry)}"
        holders.setdefault(entry, slot.title)


def _some_word_fits(words: WordList, pattern: str) -> bool:
    expression = ".".join(map(re.escape, pattern.split(WILD)))
    return bool(re.search(f"^{expression}$", words.lines_of_length(len(pattern)), re.MULTILINE))
