"""A *document* is a puzzle as the page holds it.

Its *origin* is the `Grid` that it began as. The origin stays on the server, and keeps all that the
page cannot edit, such as a file's linked clues and italics. To get a `Grid` from a document, the
server edits the origin.

A letter is in *ink* if the user wrote it, and in *pencil* if a fill did.
"""

from collections.abc import Iterable

from msgspec import Struct

from xword_cp import Grid, XwordError, edit, fold
from xword_cp.editor.cells import SOLID, SYMBOLS, Place, by_place, key_of
from xword_cp.editor.settings import Settings

# The page draws an element for each cell, and redraws them all at a keystroke.
MAX_SIDE = 60


class WrittenClue(Struct, omit_defaults=True):
    """A clue, and the entry that it was written for. Drafts store these fields by their names."""

    text: str
    entry: str
    unread: bool = False  # Whether it is the list's, and the user has not yet approved it.


class Document(Struct):
    origin: int  # The number under which the workspace has the origin.
    cells: list[list[str]]
    pencil: list[Place] = []
    circles: list[Place] = []
    shades: list[tuple[Place, str]] = []
    starters: list[Place] = []
    bars: list[tuple[Place, bool]] = []
    # The origin's clue numbers, under its pattern. With any other blocks the page counts anew.
    numbers: dict[str, list[tuple[Place, str]]] = {}
    title: str = ""
    author: str = ""
    copyright: str = ""
    notes: str = ""
    instructions: str = ""
    clues: dict[str, WrittenClue] = {}  # By the slot's key.
    settings: Settings = Settings()
    theme: list[str] = []  # The user's own entries, which need be in no list.
    left_out: dict[str, str] = {}  # The user's words that it began without, each with the reason.
    turkish: bool = False  # Whether the capital of i is İ.


def check_size(grid: Grid) -> None:
    if max(grid.height, grid.width) > MAX_SIDE:
        size = f"{grid.height}x{grid.width}"
        raise XwordError(f"the editor takes {MAX_SIDE} cells a side, and this is {size}")


def document_of(grid: Grid, origin: int, settings: Settings, pencil: Iterable[Place]) -> Document:
    lettered = {place for place, cell in by_place(grid).items() if cell not in SYMBOLS}
    return Document(
        origin=origin,
        cells=[list(row) for row in grid.rows],
        pencil=sorted(lettered.intersection(pencil)),
        circles=sorted(grid.circles),
        shades=sorted(grid.shades.items()),
        starters=sorted(grid.starters),
        bars=sorted(grid.bars),
        numbers={_pattern(grid): list(grid.numbers.items())},
        title=grid.title,
        author=grid.author,
        copyright=grid.copyright,
        notes=grid.notes,
        instructions=grid.instructions,
        clues=clues_of(grid),
        settings=settings,
        turkish=grid.capitals("i") != "I",
    )


def clues_of(grid: Grid) -> dict[str, WrittenClue]:
    return {key_of(slot): WrittenClue(slot.clue, slot.pattern) for slot in grid.slots if slot.clue}


def grid_of(document: Document, origin: Grid, fold_accents: bool) -> Grid:
    if [len(row) for row in document.cells] != [origin.width] * origin.height:
        raise XwordError("the grid has changed its size")
    grid = edit(
        origin,
        cells=_changed_cells(document, origin, fold_accents),
        bars=document.bars,
        circles=document.circles,
        shades=dict(document.shades),
        starters=document.starters,
        title=document.title,
        author=document.author,
        copyright=document.copyright,
        notes=document.notes,
        instructions=document.instructions,
    )
    return edit(grid, clues=_changed_clues(document, grid))


def _changed_cells(document: Document, origin: Grid, fold_accents: bool) -> dict[Place, str]:
    """Only changes are written, since writing an open cell would drop its subset of letters."""
    changed = {}
    for r, row in enumerate(document.cells):
        for c, cell in enumerate(row):
            if fold_accents:
                cell = _without_accents(cell)
            if cell != origin.rows[r][c]:
                changed[r, c] = cell
    return changed


def _without_accents(cell: str) -> str:
    """A cell keeps its length, since the page takes ß for one letter and would take SS for two."""
    plain = fold(cell, True)
    return plain if len(plain) == len(cell) else cell


def _changed_clues(document: Document, grid: Grid) -> dict[str, str]:
    """A clue stays with its slot even if the entry has changed. The page marks it meanwhile.

    An unread clue is nobody's work, and so just goes with its entry.
    """
    if not document.clues:
        return {}
    changed = {}
    for slot in grid.slots:
        written = document.clues.get(key_of(slot))
        if written is None or (written.unread and written.entry != slot.pattern):
            continue
        if written.text != slot.clue:
            changed[slot.name] = written.text
    return changed


def _pattern(grid: Grid) -> str:
    """Spell out where the blocks are, just as `layout.js` does."""
    return "".join("#" if cell in SOLID else "." for row in grid.rows for cell in row)
