"""A puzzle as the content of a file, and what such a file would lose."""

import io
from pathlib import Path
from typing import Any

from xword_cp import api
from xword_cp.errors import XwordError
from xword_cp.formats.grids.crossword import load_grid
from xword_cp.formats.reading import Reading
from xword_cp.puzzle.grid import Grid


def exported(grid: Grid, ending: str, **options: Any) -> bytes:
    file = io.BytesIO()
    api.export(grid, file, format=ending, **options)
    return file.getvalue()


def work_in(grid: Grid) -> dict[str, object]:
    """All that a user would miss, under the names that a message has for it."""
    about = grid.about
    return {
        "cells": (grid.rows, dict(grid.subsets)),
        "numbers": grid.numbers,
        "bars": grid.bars,
        "circles": about.circles,
        "clues": {name: clue.text for name, clue in about.clues.items() if clue.text},
        "title": about.title,
        "author": about.author,
        "copyright": about.copyright,
        "notes": about.notes,
    }


def lost_in(grid: Grid, ending: str, reading: Reading) -> list[str] | None:
    """What does not come back from such a file. None if there can be no such file."""
    if ending not in ("ipuz", "puz", "txt"):
        return None
    try:
        back = work_in(load_grid(io.BytesIO(exported(grid, ending)), reading))
    except XwordError:
        return None
    return [name for name, part in work_in(grid).items() if part != back[name]]


def is_as_written(file: Path, ending: str, reading: Reading) -> bool:
    """If not, it may have what is never read: a timer, a scrambled solution, comments."""
    try:
        return exported(load_grid(file, reading), ending) == file.read_bytes()
    except XwordError:
        return False
