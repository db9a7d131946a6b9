"""A *document* is a puzzle as the page holds it. What the page cannot edit stays in its *origin*,
the grid that it began as.

A letter is in *ink* if the user wrote it, and in *pencil* if a fill did. A slot goes by a *key*,
which outlasts changes to the numbers.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from xword_cp.errors import XwordError
from xword_cp.formats.grids.cells import CellReader
from xword_cp.puzzle.cells import BLANK, OPEN, SOLID, Bar, Place
from xword_cp.puzzle.grid import Clue, Grid, Slot
from xword_cp.puzzle.inspection import style_of
from xword_cp.puzzle.pattern import Style, Symmetry, symmetry_of
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import fold

MAX_SIDE = 60
HEADINGS = ("title", "author", "copyright", "notes")


class Settings(Struct, frozen=True):
    """The rules that the page can change. `unbanned` are words that the command excluded."""

    min_score: float | None = None
    no_dupes: bool = False
    max_shared: Annotated[int, Meta(ge=1)] | None = None
    include: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    unbanned: tuple[str, ...] = ()
    symmetry: Symmetry = Symmetry.ROTATIONAL
    style: Literal["american", "british", "free"] = "american"

    def rules(self, given: Rules) -> Rules:
        exclude = {*given.exclude, *filter(str.isalnum, self.banned)}.difference(self.unbanned)
        return replace(
            given,
            min_score=self.min_score,
            no_dupes=self.no_dupes,
            max_shared=self.max_shared,
            include=[word for word in self.include if word not in exclude],
            exclude=exclude,
        )

    def with_rules(self, rules: Rules, given: Rules) -> "Settings":
        return structs.replace(
            self,
            min_score=rules.min_score,
            no_dupes=rules.no_dupes,
            max_shared=rules.max_shared,
            include=tuple(rules.include),
            banned=tuple(word for word in self.banned if word in rules.exclude),
            unbanned=tuple(sorted(set(given.exclude).difference(rules.exclude))),
        )

    def for_grid(self, grid: Grid) -> "Settings":
        symmetry, style = symmetry_of(grid), style_of(grid)
        free = (symmetry, style) == (Symmetry.NONE, Style.BRITISH)
        return structs.replace(self, symmetry=symmetry, style="free" if free else style.value)


class WrittenClue(Struct):
    """A clue, and the entry that it was written for."""

    text: str
    entry: str


class Document(Struct):
    """`labels` has a file's own numbers, under the pattern that they hold for."""

    origin: int
    cells: list[list[str]]
    pencil: list[Place] = []
    circles: list[Place] = []
    bars: list[Bar] = []
    labels: dict[str, list[tuple[Place, str]]] = {}
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    clues: dict[str, WrittenClue] = {}
    settings: Settings = Settings()


def key_of(slot: Slot) -> str:
    row, column = slot.places[0]
    return f"{row},{column},{'A' if slot.across else 'D'},{len(slot.cells)}"


def check_size(height: int, width: int) -> None:
    if max(height, width) > MAX_SIDE:
        raise XwordError(f"the editor takes {MAX_SIDE} cells a side, and this is {height}x{width}")


def document_of(grid: Grid, origin: int, settings: Settings, pencil: Iterable[Place]) -> Document:
    clues = ((key_of(slot), grid.about.clues.get(slot.name)) for slot in grid.slots)
    return Document(
        origin=origin,
        cells=list(map(list, grid.rows)),
        pencil=[at for at in sorted(set(pencil) & set(grid.places())) if has_letter(grid, at)],
        circles=sorted(grid.about.circles),
        bars=sorted(grid.bars),
        labels={_pattern(grid): list(grid.numbers.items())},
        **{name: getattr(grid.about, name) for name in HEADINGS},
        clues={key: WrittenClue(clue.text, clue.entry) for key, clue in clues if clue},
        settings=settings,
    )


def grid_of(document: Document, origin: Grid, fold_accents: bool) -> Grid:
    if list(map(len, document.cells)) != [origin.width] * origin.height:
        raise XwordError("the grid has changed its size")

    def cell(text: str) -> str:
        folds = fold_accents and len(fold(text, True)) == len(text)  # To the page ß is one letter.
        return text if text in SOLID + BLANK else CellReader(folds).cell(text)

    grid = Grid(tuple(tuple(map(cell, row)) for row in document.cells), bars=origin.bars)
    grid = replace(
        grid,
        labels=origin.labels if _pattern(grid) == _pattern(origin) else {},
        subsets={at: letters for at, letters in origin.subsets.items() if grid[at] == OPEN},
    )
    white = (at for at in grid.places() if grid[at] not in SOLID)
    about = replace(
        origin.about,
        **{name: getattr(document, name) for name in HEADINGS},
        circles=frozenset(document.circles).intersection(white),
        clues=_clues(document, grid, origin) if document.clues else {},
    )
    return replace(grid, about=about)


def has_letter(grid: Grid, place: Place) -> bool:
    return grid[place] not in SOLID + BLANK


def _pattern(grid: Grid) -> str:
    return "".join("#" if cell in SOLID else "." for row in grid.rows for cell in row)


def _clues(document: Document, grid: Grid, origin: Grid) -> dict[str, Clue]:
    """A file's links and enumerations stay while their entries do."""
    slots, clues = {key_of(slot): slot for slot in grid.slots}, {}
    kept = {
        old.name: new.name
        for old in origin.slots
        if (new := slots.get(key_of(old))) and new.pattern == old.pattern
    }
    for name, clue in origin.about.clues.items():
        if name in kept and all(other in kept for other, _ in clue.linked):
            linked = tuple((kept[other], entry) for other, entry in clue.linked)
            clues[kept[name]] = clue._replace(linked=linked)
    for key, written in document.clues.items():
        if (slot := slots.get(key)) and (written.text or slot.name in clues):
            clue = clues.get(slot.name, Clue(slot.pattern, ""))
            clues[slot.name] = clue._replace(text=written.text)
    return clues
