"""Changing a grid."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from xword_cp.api.arguments import Puzzle, as_grid, as_text, require_text
from xword_cp.errors import XwordError
from xword_cp.messages import quoted
from xword_cp.puzzle.cells import GREY, SOLID, Bar, Place
from xword_cp.puzzle.clues import with_clue_texts
from xword_cp.puzzle.editing import edited, require_inside, with_cell_texts, with_pattern
from xword_cp.puzzle.grid import Grid


def edit(
    grid: Puzzle,
    *,
    cells: Mapping[Place, str] | None = None,
    bars: Iterable[tuple[Place, bool]] | None = None,
    circles: Iterable[Place] | None = None,
    shades: Mapping[Place, str] | Iterable[Place] | None = None,
    starters: Iterable[Place] | None = None,
    entries: Mapping[str, str] | Iterable[tuple[str, str]] | None = None,
    refill: str | Iterable[str] = (),
    rework: str | Iterable[str] = (),
    reopen: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    clues: Mapping[str, str] | None = None,
    title: str | None = None,
    author: str | None = None,
    copyright: str | None = None,
    notes: str | None = None,
    instructions: str | None = None,
    fold_accents: bool = False,
) -> Grid:
    """A changed copy of a grid, as in `edit(grid, entries={"17A": "ice cream"}, refill="all")`.

    `cells` and `bars` are changed first, so the names of slots are those of the new pattern. Then
    `refill`, `rework` and `reopen` clear what `keep` does not name, and `entries` are written in.
    `clues` come last, and belong to the entries that their slots have by then.
    """
    grid = as_grid(grid)
    if cells:
        _check_cells(cells)
        grid = with_cell_texts(grid, cells, fold_accents)
    if bars is not None:
        grid = _with_bars(grid, bars)
    if circles is not None:
        grid = replace(grid, about=replace(grid.about, circles=_white_cells(grid, circles)))
    if starters is not None:
        grid = replace(grid, about=replace(grid.about, starters=_white_cells(grid, starters)))
    if shades is not None:
        grid = _with_shades(grid, shades)
    if entries or refill or rework or reopen or keep:
        grid = edited(
            grid,
            entries=_entries(entries or ()),
            refill=_names(refill),
            rework=_names(rework),
            reopen=_names(reopen),
            held=_names(keep),
            fold_accents=fold_accents,
        )
    if clues:
        grid = with_clue_texts(grid, {name: as_text("clues", text) for name, text in clues.items()})
    texts = {
        "title": title,
        "author": author,
        "copyright": copyright,
        "notes": notes,
        "instructions": instructions,
    }
    # A text that is given as it was keeps its italics.
    changed: dict[str, Any] = {
        name: as_text(name, text)
        for name, text in texts.items()
        if text is not None and text != getattr(grid.about, name)
    }
    return replace(grid, about=replace(grid.about, **changed)) if changed else grid


def _check_cells(cells: Mapping[Place, str]) -> None:
    if not isinstance(cells, Mapping) or not all(isinstance(place, tuple) for place in cells):
        raise TypeError('cells must map a row and a column to a text, as in {(0, 0): "a"}')
    for text in cells.values():
        require_text("a cell", text)


def _entries(given: Mapping[str, str] | Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    pairs = list(given.items() if isinstance(given, Mapping) else given)
    for _, entry in pairs:
        require_text("an entry", entry)
    return pairs


def _names(given: str | Iterable[str]) -> list[str]:
    names = given.split(",") if isinstance(given, str) else list(given)
    for name in names:
        require_text("the name of a slot or of cells", name)
    return names


def _with_bars(grid: Grid, given: Iterable[tuple[Place, bool]]) -> Grid:
    bars = set()
    for (row, column), across in given:
        require_inside(grid, (row, column))
        if (column if across else row) > 0:  # A bar on the grid's edge parts nothing.
            bars.add(Bar((row, column), bool(across)))
    return grid if bars == grid.bars else with_pattern(grid, {}, frozenset(bars))


def _white_cells(grid: Grid, given: Iterable[Place]) -> frozenset[Place]:
    places = set()
    for row, column in given:
        require_inside(grid, (row, column))
        if grid[row, column] not in SOLID:
            places.add((row, column))
    return frozenset(places)


def _with_shades(grid: Grid, given: Mapping[Place, str] | Iterable[Place]) -> Grid:
    colours = given if isinstance(given, Mapping) else dict.fromkeys(given, GREY)
    shades = {place: str(colours[place]).lower() for place in _white_cells(grid, colours)}
    for shade in shades.values():
        if not re.fullmatch("#[0-9a-f]{6}", shade):
            raise XwordError(f"a shade is a colour such as {GREY}, not {quoted(shade)}")
    return replace(grid, about=replace(grid.about, shades=shades))
