"""Writing `.ipuz`. If the puzzle came from such a file, all that has not changed is kept."""

import json
import re
from collections.abc import Mapping
from typing import Any

from xword_cp.formats.grids import markup
from xword_cp.formats.grids.clues import clue_text, clued_slots
from xword_cp.formats.grids.ipuz_file import HEADINGS, Original, direction_of, style_of
from xword_cp.puzzle.cells import BLANK, BLOCK, OUTSIDE, SOLID, Place
from xword_cp.puzzle.grid import Grid, Slot, is_pointer
from xword_cp.puzzle.words import capital

_NEW = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"]}
# These hold only for the letters that the file had.
_OF_THE_LETTERS = ("checksum", "saved", "answer", "answers", "misses")


def ipuz_bytes(grid: Grid, extensions: Mapping[str, Any] | None = None) -> bytes:
    original = grid.about.native if isinstance(grid.about.native, Original) else None
    document = _Writer(grid, original).document() | dict(extensions or {})
    return f"{json.dumps(document)}\n".encode()


class _Writer:
    def __init__(self, grid: Grid, original: Original | None) -> None:
        self._grid, self._original = grid, original or Original(_NEW, Grid(((),)))
        self._old, self._before = self._original.document, self._original.grid
        has_zero = any("0" in row for row in grid.rows)  # A given 0 is no empty cell.
        self._alike = _shape(grid) == _shape(self._before)
        self._alike &= not (has_zero and str(self._old.get("empty", 0)) == "0")
        self._marks = {"block": "#", "empty": "-" if has_zero else 0}
        if self._alike:
            self._marks = {key: self._old.get(key, mark) for key, mark in self._marks.items()}

    def document(self) -> dict[str, Any]:
        grid, document = self._grid, dict(self._old)
        for key in () if grid.rows == self._before.rows else _OF_THE_LETTERS:
            document.pop(key, None)
        for key in HEADINGS:
            if (text := getattr(grid.about, key)) != getattr(self._before.about, key):
                document[key] = markup.escaped(text)
        for key, usual in (("block", "#"), ("empty", 0)):
            if key in document or self._marks[key] != usual:
                document[key] = self._marks[key]
        rows = [[(r, c) for c in range(grid.width)] for r in range(grid.height)]
        return document | {
            "dimensions": {"width": grid.width, "height": grid.height},
            "puzzle": [list(map(self._square, row)) for row in rows],
            "solution": [list(map(self._answer, row)) for row in rows],
            "clues": self._clues(),
        }

    def _square(self, place: Place) -> Any:
        grid, old = self._grid, self._old_cell("puzzle", place)
        square = dict(old) if isinstance(old, dict) else {}
        if "value" in square and self._has_changed(place):
            del square["value"]
        if self._alike:
            return square if isinstance(old, dict) else old
        style = {
            k: v for k, v in style_of(old, self._old).items() if k != "barred" and v != "circle"
        }
        if place in grid.about.circles:
            style["shapebg"] = "circle"
        if sides := "T" * ((place, False) in grid.bars) + "L" * ((place, True) in grid.bars):
            style["barred"] = sides
        label = self._mark(place) if grid[place] in SOLID else self._label(place)
        square.pop("style", None)
        square |= {"cell": label} | ({"style": style} if style else {})
        return square if len(square) > 1 else label

    def _answer(self, place: Place) -> Any:
        old, cell = self._old_cell("solution", place), self._grid[place]
        new = self._mark(place) if cell in SOLID + BLANK else capital(cell)
        if self._alike and old and not self._has_changed(place):
            return old
        style = old.get("style") if self._alike and isinstance(old, dict) else None
        return {"value": new, "style": style} if style else new

    def _clues(self) -> dict[str, list[Any]]:
        grid, before = self._grid, self._before
        headings = {True: "Across", False: "Down"}
        sections: dict[str, list[Any]] = {}
        now, then = ({slot.name: slot for slot in x.slots} for x in (grid, before))
        kept, covered = {}, set()
        for heading, clue, names in self._original.clues:
            if (across := direction_of(heading)) is not None:
                headings[across] = heading
            same = self._alike and all(now[name].pattern == then[name].pattern for name in names)
            if not names and grid.rows == before.rows:
                sections.setdefault(heading, []).append(clue)
            elif names and same and not isinstance(clue, str) and self._keeps_clue(names[0]):
                kept[names[0]] = clue
                covered.update(names[1:])
        own: dict[str, list[Any]] = {heading: [] for heading in headings.values()}
        for slot in clued_slots(grid):
            if slot.name in kept or slot.name in grid.about.clues or slot.name not in covered:
                own[headings[slot.across]].append(kept.get(slot.name) or self._new_clue(slot, now))
        return {x: own.get(x, []) + sections.get(x, []) for x in (*own, *sections)}

    def _keeps_clue(self, name: str) -> bool:
        return self._grid.about.clues.get(name) == self._before.about.clues.get(name)

    def _new_clue(self, slot: Slot, slots: dict[str, Slot]) -> Any:
        clue, text = self._grid.about.clues.get(slot.name), clue_text(self._grid, slot.name)
        fields = {"number": self._label(slot.places[0]), "clue": markup.escaped(text)}
        if clue and clue.enumeration:
            fields["enumeration"] = clue.enumeration
        if clue and clue.linked and not is_pointer(text):
            fields["continued"] = [
                {"direction": "Across" if x.across else "Down", "number": self._label(x.places[0])}
                for x in (slots[name] for name, _ in clue.linked)
            ]
        return fields if len(fields) > 2 else list(fields.values())

    def _old_cell(self, key: str, place: Place) -> Any:
        fits = (self._grid.height, self._grid.width) == (self._before.height, self._before.width)
        return self._old[key][place[0]][place[1]] if fits and self._old.get(key) else None

    def _has_changed(self, place: Place) -> bool:
        return self._grid[place] != self._before[place]

    def _mark(self, place: Place) -> Any:
        cell = self._grid[place]
        return None if cell == OUTSIDE else self._marks["block" if cell == BLOCK else "empty"]

    def _label(self, place: Place) -> Any:
        number = self._grid.numbers.get(place, "")
        return (
            int(number)
            if re.fullmatch("[1-9][0-9]{0,8}", number)
            else number or self._marks["empty"]
        )


def _shape(grid: Grid) -> object:
    solid = [[cell * (cell in SOLID) for cell in row] for row in grid.rows]
    return solid, grid.bars, grid.about.circles
