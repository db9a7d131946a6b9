"""A crossword as a page to solve."""

from dataclasses import replace
from typing import Any

from xword_cp.control import notice
from xword_cp.formats.grids.shown_clues import shown_clues
from xword_cp.formats.sheets.pages import Sheet, as_drawn, crossword_pages, word_bank
from xword_cp.formats.solving.page import solving_page
from xword_cp.formats.solving.secrets import PLAIN_FORMS, digest, plain
from xword_cp.messages import counted
from xword_cp.puzzle.cells import BLANK, BLOCK, OPEN, SOLID
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.picture import gaps, legible
from xword_cp.puzzle.printing import Printing


def crossword_page(grid: Grid, printing: Printing) -> bytes:
    grid = as_drawn(grid)
    cells = [cell for row in grid.rows for cell in row if cell not in SOLID]
    solution = None
    if unknown := len([cell for cell in cells if cell in BLANK]):
        fact = f"the grid has no answer for {counted(unknown, 'cell')}"
        notice(f"{fact}, so the page can neither check nor tell when it is solved")
        printing = replace(printing, reveal=False)
    else:
        solution = digest(" ".join(map(plain, cells)))

    clues = shown_clues(grid)
    position = {name: index for index, name in enumerate(clues)}
    letters = "".join(cell for cell in cells if cell not in BLANK)
    data = {
        "puzzle": _puzzle(grid),
        "groups": [[position[name] for name in clue.group] for clue in clues.values()],
        "bank": [plain(slot.pattern) for slot in word_bank(grid)] if printing.word_bank else [],
        "solution": solution,
        "hasRebus": any(len(cell) > 1 for cell in cells),
        "signs": "".join(sorted({sign for sign in letters if not sign.isalnum()})),
        "plainForms": PLAIN_FORMS,
    }
    secrets = {"answers": grid.rows} if printing.reveal else {}
    (sheet,) = crossword_pages(grid, Sheet.PUZZLE, printing)
    return solving_page("crossword", sheet, printing, data, secrets)


def _puzzle(grid: Grid) -> dict[str, Any]:
    """The empty grid, in the form that pages/shared/layout.js takes."""
    starters = grid.starters
    hidden = [at for at in grid.places() if grid[at] not in SOLID and at not in starters]
    pattern = "".join("#" if cell in SOLID else "." for row in grid.rows for cell in row)
    return {
        "cells": grid.with_cells(dict.fromkeys(hidden, OPEN) | dict.fromkeys(gaps(grid), BLOCK)),
        "numbers": {pattern: list(grid.numbers.items())},
        "bars": sorted(grid.bars),
        "circles": sorted(grid.circles),
        "shades": [(place, legible(shade)) for place, shade in sorted(grid.shades.items())],
        "rightToLeft": grid.right_to_left,
        "turkish": grid.is_turkish,
    }
