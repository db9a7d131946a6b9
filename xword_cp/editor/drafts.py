"""A *draft* is an .ipuz of the work so far, which any program can open.

Its *extras* are what only the editor needs, or what an .ipuz cannot hold. They are in one extension
field, which only ever gains keys, so that the draft of any release opens in every later one.
"""

import hashlib
import json
from pathlib import Path
from typing import Any

import msgspec

from xword_cp import Grid, InputError, XwordError, edit, export
from xword_cp.editor.cells import OPEN, OUTSIDE, WILD, Place, by_place, key_of
from xword_cp.editor.document import Document, WrittenClue
from xword_cp.editor.reading import Reading, content_of
from xword_cp.editor.settings import Settings

FIELD = "xword-cp:editor"


class Extras(msgspec.Struct, omit_defaults=True):
    settings: Settings = Settings()
    pencil: list[Place] = []
    wild_cells: list[Place] = msgspec.field(default_factory=list, name="wild")
    subsets: list[tuple[Place, str]] = []
    written_for: dict[str, str] = {}  # The entry that each clue was written for, by its slot's key.
    unplaced: dict[str, WrittenClue] = {}  # The clues of slots that a block has cut, for now.
    as_ipuz: bool = False  # Whether the puzzle is saved in an .ipuz beside the command's file.
    digest: str | None = None  # The digest of the saved file, when that last held this puzzle.
    saved: bool = False  # Whether the saved file had all the work that the draft has.
    unread: list[str] = []  # The keys of the slots whose clues are unread.
    theme: list[str] = []
    left_out: dict[str, str] = {}
    command: Settings | None = None  # The settings that the command's options stood for.
    file_digest: str | None = None  # That of the command's file, when `as_ipuz` began.
    in_use: bool = False  # Whether an editor was running. If none is now, it was killed.


def extras_of(document: Document, grid: Grid) -> Extras:
    """The extras that are a part of the puzzle, and not of its files."""
    keys = {key_of(slot) for slot in grid.slots}
    clues = document.clues
    return Extras(
        settings=document.settings,
        pencil=document.pencil,
        wild_cells=[place for place, cell in by_place(grid).items() if cell == WILD],
        subsets=list(grid.subsets.items()),
        written_for={key: clue.entry for key, clue in clues.items()},
        unplaced={key: clue for key, clue in clues.items() if key not in keys},
        unread=[key for key, clue in clues.items() if clue.unread],
        theme=document.theme,
        left_out=document.left_out,
    )


def with_extras(document: Document, extras: Extras) -> Document:
    clues = {key: marked(key, clue, extras) for key, clue in document.clues.items()}
    return msgspec.structs.replace(
        document, clues=clues | extras.unplaced, theme=extras.theme, left_out=extras.left_out
    )


def marked(key: str, clue: WrittenClue, extras: Extras) -> WrittenClue:
    """A clue with what a draft knows of it: which entry it was for, and whether it is unread."""
    return WrittenClue(clue.text, extras.written_for.get(key, clue.entry), key in extras.unread)


def draft_path(file: Path) -> Path:
    return file.with_name(f"{file.name}.draft.ipuz")


def digest_of(content: bytes) -> str:
    """Drafts store this digest of a file's content, so the function must never change."""
    return hashlib.blake2b(content, digest_size=16).hexdigest()


def write_draft(path: Path, grid: Grid, extras: Extras, keep_copy: bool = False) -> Path | None:
    """Write a draft. With `keep_copy`, copy the one before it, and return that copy's path."""
    return export(grid, path, extensions={FIELD: msgspec.to_builtins(extras)}, keep_copy=keep_copy)


def read_draft(path: Path) -> tuple[Grid, Extras]:
    try:
        ipuz = msgspec.convert(json.loads(content_of(path)), dict[str, Any])
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise XwordError(f"{path} is damaged ({error}); mend it or remove it") from None
    try:
        # A grid keeps the unknown fields of its file. This one must not get into a saved puzzle.
        extras = msgspec.convert(ipuz.pop(FIELD, {}), Extras)
    except msgspec.ValidationError as error:
        raise XwordError(f'{path}: "{FIELD}" is damaged ({error}); take it out') from None
    return _with_special_cells(_grid_of(ipuz, path), extras), extras


def _with_special_cells(grid: Grid, extras: Extras) -> Grid:
    """Bring back the wild cells and the subsets, which an .ipuz has as plain open cells."""
    special = {place: f"[{letters}]" for place, letters in extras.subsets}
    special |= dict.fromkeys(extras.wild_cells, WILD)
    # Another program may have filled a cell since, or changed the size.
    present = by_place(grid)
    cells = {place: cell for place, cell in special.items() if present.get(place) == OPEN}
    # A wild cell changes its slots' patterns, which would cost them their clues.
    clues = {slot.name: slot.clue for slot in grid.slots if slot.clue}
    return edit(grid, cells=cells, clues=clues)


def _grid_of(ipuz: dict[str, Any], path: Path) -> Grid:
    def read() -> Grid:
        return Reading(format="ipuz").grid(json.dumps(ipuz).encode(), str(path))

    try:
        return read()
    except InputError as error:
        # `read_grid` refuses a grid without a slot, yet a user can block every cell on the page.
        # An open cell counts as a slot, so the first cell is opened just for the reading.
        try:
            first_cell = ipuz["solution"][0][0]
            ipuz["puzzle"][0][0] = ipuz["solution"][0][0] = ipuz.get("empty", 0)
            return edit(read(), cells={(0, 0): first_cell or OUTSIDE})
        except (LookupError, TypeError, XwordError):
            raise error from None
