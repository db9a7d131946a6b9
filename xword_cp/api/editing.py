"""Changing a grid."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from xword_cp.api.arguments import Puzzle, as_grid, as_text, require_text
from xword_cp.puzzle.cells import SOLID, Bar, Place
from xword_cp.puzzle.clues import with_clue_texts
from xword_cp.puzzle.editing import edited, require_inside, with_cell_texts, with_pattern
from xword_cp.puzzle.grid import Grid


def edit(
    grid: Puzzle,
    *,
    cells: Mapping[Place, str] | None = None,
    bars: Iterable[tuple[Place, bool]] | None = None,
    circles: Iterable[Place] | None = None,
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
        grid = _with_circles(grid, circles)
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
    about = replace(
        grid.about,
        title=grid.title if title is None else as_text("title", title),
        author=grid.author if author is None else as_text("author", author),
        copyright=grid.copyright if copyright is None else as_text("copyright", copyright),
        notes=grid.notes if notes is None else as_text("notes", notes),
    )
    return grid if about == grid.about else replace(grid, about=about)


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


def _with_circles(grid: Grid, given: Iterable[Place]) -> Grid:
    circles = set()
    for row, column in given:
        require_inside(grid, (row, column))
        if grid[row, column] not in SOLID:
            circles.add((row, column))
    return replace(grid, about=replace(grid.about, circles=frozenset(circles)))
