"""Checking a fill against its grid, its list and the rules, by other means than the solver's."""

import re
from collections.abc import Iterator

from xword_cp.messages import quoted
from xword_cp.puzzle.cells import OPEN, WILD, Rows, shown
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.rules import Rules, pair_rules, refusal
from xword_cp.puzzle.words import WordList


def faults(words: WordList, grid: Grid, rows: Rows, rules: Rules | None = None) -> Iterator[str]:
    """Everything that keeps `rows` from being a fill of `grid`."""
    if (len(rows), len(rows[0])) != (grid.height, grid.width):
        yield f"it is {len(rows)}x{len(rows[0])}, but the grid is {grid.height}x{grid.width}"
    elif wrong_cells := list(_cell_faults(grid, rows)):
        yield from wrong_cells
    else:
        yield from _entry_faults(words, grid, rows, rules or Rules())


def _cell_faults(grid: Grid, rows: Rows) -> Iterator[str]:
    for row, column in grid.places():
        cell, wanted = rows[row][column], grid[row, column]
        where = f"row {row + 1}, column {column + 1}"
        subset = grid.subsets.get((row, column))
        if wanted != OPEN:
            if cell != shown(wanted):
                yield f"{where} should be {quoted(shown(wanted))}, as in the grid"
        elif len(cell) != 1 or not cell.isalpha():
            yield f"{where} needs a letter"
        elif subset and cell not in subset:
            yield f"{where} should be one of {quoted(subset)}"


def _entry_faults(words: WordList, grid: Grid, rows: Rows, rules: Rules) -> Iterator[str]:
    holders: dict[str, Slot] = {}  # The first slot that has each entry.
    for slot in grid.slots:
        entry = "".join([WILD if grid[r, c] == WILD else rows[r][c] for r, c in slot.cells])
        if slot.wild:
            if not _some_word_fits(words, entry):
                yield f"no word fits {slot.title}, {quoted(entry.replace(WILD, OPEN))}"
            continue
        if not slot.given and (cause := refusal(words, rules, slot, entry)):
            yield f"{slot.title}, {quoted(entry)}, {cause}"
        if holders.setdefault(entry, slot) is not slot:
            yield f"{slot.title} repeats {holders[entry].title}, {quoted(entry)}"
    for word in rules.include:
        if word not in holders:
            yield f"{quoted(word)} is not included"
    yield from _clashes(holders, rules)
    reworked = [slot for slot in grid.slots if slot.former]
    if reworked and all(holders.get(str(slot.former)) == slot for slot in reworked):
        yield "the part that was to be reworked is unchanged"


def _clashes(holders: dict[str, Slot], rules: Rules) -> Iterator[str]:
    # Given entries come first, so that of two that clash the second is the one to blame.
    entries = sorted(holders, key=lambda entry: not holders[entry].given)
    for rule in pair_rules(rules):
        for clash in rule.clashes(entries):
            first, second = holders[entries[clash.first]], holders[entries[clash.second]]
            if not second.given:
                yield f"{second.title} shares {clash.what} with {first.title}"


def _some_word_fits(words: WordList, pattern: str) -> bool:
    expression = ".".join(map(re.escape, pattern.split(WILD)))
    return bool(re.search(f"^{expression}$", words.lines_of_length(len(pattern)), re.MULTILINE))
