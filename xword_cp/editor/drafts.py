"""A *draft* is an .ipuz of the work so far. One extension field has what only the editor needs."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from xword_cp.editor.document import Settings, WrittenClue
from xword_cp.errors import InputError
from xword_cp.formats.grids.crossword import MAX_MEGABYTES
from xword_cp.formats.grids.ipuz_file import parse_ipuz
from xword_cp.formats.grids.ipuz_writing import ipuz_bytes
from xword_cp.formats.text import read_text
from xword_cp.puzzle.cells import WILD, Place
from xword_cp.puzzle.clues import clued
from xword_cp.puzzle.grid import Grid
from xword_cp.store.files import write_durably

FIELD = "xword-cp:editor"


class Extras(msgspec.Struct, omit_defaults=True):
    settings: Settings = Settings()
    pencil: list[Place] = []
    wild: list[Place] = []
    subsets: list[tuple[Place, str]] = []
    written_for: dict[str, str] = {}  # The entry of each clue, by its slot's key.
    unplaced: dict[str, WrittenClue] = {}  # Clues whose slot may come back.
    as_ipuz: bool = False  # Whether it is saved in an .ipuz beside the file.
    digest: str | None = None  # That of the saved file, when it last held this puzzle.
    saved: bool = False


def draft_path(file: Path) -> Path:
    return file.with_name(f"{file.name}.draft.ipuz")


def write_draft(path: Path, grid: Grid, extras: Extras) -> None:
    wild = [place for place in grid.places() if grid[place] == WILD]
    extras = msgspec.structs.replace(extras, wild=wild, subsets=list(grid.subsets.items()))
    grid = clued(grid) if grid.about.spellings else grid  # For their enumerations.
    content = json.loads(ipuz_bytes(grid)) | {FIELD: msgspec.to_builtins(extras)}
    write_durably(str(path), json.dumps(content).encode())


def read_draft(path: Path) -> tuple[Grid, Extras]:
    grid = parse_ipuz(read_text(path, MAX_MEGABYTES))
    content: dict[str, Any] = grid.about.native.document
    try:
        extras = msgspec.convert(content.pop(FIELD, {}), Extras)
    except msgspec.ValidationError as error:
        raise InputError(str(path), f'"{FIELD}" is damaged ({error}); take it out') from None
    inside = set(grid.places())
    subsets = {place: letters for place, letters in extras.subsets if place in inside}
    cells = grid.with_cells(dict.fromkeys(extras.wild, WILD))
    return replace(grid, rows=cells, subsets=subsets), extras
