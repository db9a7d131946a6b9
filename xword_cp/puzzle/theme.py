"""The *theme* of a puzzle is the entries that it was built around. They need be in no list.

A design knows its theme, and an .ipuz keeps it. For any other file it has to be guessed.
"""

from collections.abc import Container, Iterable
from dataclasses import replace

from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import LONG_ENTRY


def with_theme(grid: Grid, entries: Iterable[str]) -> Grid:
    return replace(grid, about=replace(grid.about, theme=grid.about.theme.union(entries)))


def guessed_theme(grid: Grid, words: Container[str]) -> list[str]:
    """The long, unlisted across entries whose every letter is in a listed down entry.

    A slip of the pen would spoil a down entry too, whereas a theme was put there on purpose.
    """
    down = [slot for slot in grid.slots if not slot.across and slot.pattern in words]
    vouched_for = {place for slot in down for place in slot.cells}
    return [
        slot.pattern
        for slot in grid.slots
        if slot.across and slot.given and len(slot.pattern) >= LONG_ENTRY
        if slot.pattern not in words and all(place in vouched_for for place in slot.cells)
    ]
