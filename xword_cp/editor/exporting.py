"""A puzzle as the content of a file, and what such a file would lose.

A puzzle's *work* is all of it that a user would miss. Two puzzles with equal work count as the
same, and a puzzle is *saved* if its file has its work.
"""

import io
from pathlib import Path
from typing import Any

from xword_cp import Grid, XwordError, export
from xword_cp.editor.reading import Reading

# The formats that are both written and read, each by its file's ending.
SAVED_FORMATS = ("ipuz", "puz", "txt")

Work = dict[str, object]


def exported(grid: Grid, format: str, **options: Any) -> bytes:
    file = io.BytesIO()
    export(grid, file, format=format, **options)
    return file.getvalue()


def format_of(file: Path) -> str:
    return file.suffix.lower().removeprefix(".")


def work_in(grid: Grid) -> Work:
    """Each part of a puzzle's work, under the name that a question to the user has for it."""
    return {
        "cells": (grid.rows, dict(grid.subsets)),
        "numbers": grid.numbers,
        "bars": grid.bars,
        "circles": grid.circles,
        "shading": dict(grid.shades),
        "starter letters": grid.starters,
        "clues": {slot.name: slot.clue for slot in grid.slots if slot.clue},
        "title": grid.title,
        "author": grid.author,
        "copyright": grid.copyright,
        "notes": grid.notes,
        "instructions": grid.instructions,
    }


def lost_in(grid: Grid, format: str, reading: Reading) -> list[str] | None:
    """Name the parts of the work that would not come back from a file of some format.

    Return None if such a file cannot be written, or could not be read again.
    """
    if format not in SAVED_FORMATS:
        return None
    try:
        read_back = work_in(reading.grid(exported(grid, format), f"puzzle.{format}"))
    except XwordError:
        return None
    return [name for name, part in work_in(grid).items() if part != read_back[name]]


def is_as_exported(content: bytes, format: str, reading: Reading) -> bool:
    """Whether a file is just what `export` writes for its puzzle.

    Any other file may have something that is never read, and that saving would therefore lose:
    a timer, a scrambled solution, comments.
    """
    try:
        return exported(reading.grid(content, f"puzzle.{format}"), format) == content
    except XwordError:
        return False
