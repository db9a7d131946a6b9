"""Writing `.ipuz`. If the puzzle came from such a file, all that has not changed is kept.

The words are those of `ipuz_file`. A grid's *shape* is its blocks and bars, and the looks of its
cells.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from xword_cp.formats.grids import markup
from xword_cp.formats.grids.cells import stored_cells
from xword_cp.formats.grids.clues import clued_slots
from xword_cp.formats.grids.ipuz_file import (
    ABOUT_KEYS,
    DIAGRAMLESS,
    THEME_KEY,
    Original,
    OriginalClue,
    fields_of_clue,
    is_across,
    style_of,
)
from xword_cp.formats.grids.shown_clues import enumeration_shown
from xword_cp.puzzle.cells import BLANK, BLOCK, GREY, OUTSIDE, SOLID, Bar, Place
from xword_cp.puzzle.grid import Clue, Grid, Slot, is_pointer
from xword_cp.puzzle.words import without_remarks

# What a puzzle that came from no such file is written over.
_NO_ORIGINAL = Original(
    {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1"]}, Grid(((),))
)
# The marks that hold where a document names no others.
_DEFAULT_MARKS = {"block": "#", "empty": 0}
# These keys hold only for the letters that the file had.
_KEYS_OF_THE_LETTERS = ("checksum", "saved", "answer", "answers", "misses")
# These keys of a clue name slots or cells, and so hold only for the numbers that the file had.
_KEYS_OF_THE_NUMBERS = ("number", "numbers", "label", "continued", "references", "cells")


def ipuz_bytes(grid: Grid, extensions: Mapping[str, Any] | None = None) -> bytes:
    native = grid.about.native
    original = native if isinstance(native, Original) else _NO_ORIGINAL
    document = _Writer(grid, original).document() | dict(extensions or {})
    return f"{json.dumps(document)}\n".encode()


def _has_its_letters(grid: Grid, old: Grid) -> bool:
    """Whether no letter has been replaced since the file was read. A block may have covered one."""
    if (old.height, old.width) != (grid.height, grid.width):
        return False
    return all(grid[place] in (old[place], BLOCK) for place in grid.places())


class _Writer:
    def __init__(self, grid: Grid, original: Original) -> None:
        self._grid = grid
        self._slots = {slot.name: slot for slot in grid.slots}
        self._starters = grid.starters
        self._stored_cells = stored_cells(grid)
        self._old_document = original.document
        self._old_grid = original.grid
        self._old_clues = original.clues

        # A given 0 would be taken for an empty cell, which then needs another mark.
        has_zero = any("0" in row for row in grid.rows)
        mark_clashes = has_zero and str(original.document.get("empty", 0)) == "0"
        self._keeps_squares = _shape(grid) == _shape(original.grid) and not mark_clashes
        self._marks = dict(_DEFAULT_MARKS)
        if has_zero:
            self._marks["empty"] = "-"
        if self._keeps_squares:
            self._marks = {
                key: original.document.get(key, mark) for key, mark in self._marks.items()
            }

    def document(self) -> dict[str, Any]:
        grid = self._grid
        document = dict(self._old_document)
        if grid.rows != self._old_grid.rows:
            for key in _KEYS_OF_THE_LETTERS:
                document.pop(key, None)
        for name, key in ABOUT_KEYS.items():
            text = getattr(grid.about, name)
            if text != getattr(self._old_grid.about, name):
                document[key] = markup.as_html(text)
        if grid.about.shows_enumerations:
            document["showenumerations"] = True
        if grid.about.diagramless and "diagramless" not in str(document["kind"]):
            document["kind"] = [DIAGRAMLESS]
        for key, mark in self._marks.items():
            if key in document or mark != _DEFAULT_MARKS[key]:
                document[key] = mark
        if grid.about.theme:
            document[THEME_KEY] = sorted(grid.about.theme)
        places = [[(row, column) for column in range(grid.width)] for row in range(grid.height)]
        return document | {
            "dimensions": {"width": grid.width, "height": grid.height},
            "puzzle": [list(map(self._square, row)) for row in places],
            "solution": [list(map(self._answer, row)) for row in places],
            "clues": self._clues(),
        }

    def _square(self, place: Place) -> Any:
        old = self._old_value("puzzle", place)
        square = dict(old) if isinstance(old, dict) else {}
        was_starter = place in self._old_grid.about.starters
        if "value" in square and (was_starter or self._has_changed(place)):
            del square["value"]
        if place in self._starters:
            square["value"] = self._stored_cells[place]
        if self._keeps_squares:
            return square if isinstance(old, dict) else old
        square.pop("style", None)
        square["cell"] = self._mark(place) if self._grid[place] in SOLID else self._label(place)
        if style := self._style(place, old):
            square["style"] = style
        return square if len(square) > 1 else square["cell"]

    def _style(self, place: Place, old_square: Any) -> dict[str, Any]:
        """A square's old style, with the circle, the shade and the bars that its cell has now."""
        style = {
            key: value
            for key, value in style_of(old_square, self._old_document).items()
            if key != "barred" and value != "circle"
        }
        if place in self._grid.about.circles:
            style["shapebg"] = "circle"
        shade = self._grid.shades.get(place)
        if shade != self._old_grid.shades.get(place) or not {"color", "highlight"} & style.keys():
            style.pop("color", None)
            style.pop("highlight", None)
            if shade == GREY:  # The solver's program then chooses the colour.
                style["highlight"] = True
            elif shade:
                style["color"] = shade.removeprefix("#").upper()
        sides = ""
        if Bar(place, across=False) in self._grid.bars:
            sides += "T"
        if Bar(place, across=True) in self._grid.bars:
            sides += "L"
        if sides:
            style["barred"] = sides
        return style

    def _answer(self, place: Place) -> Any:
        old = self._old_value("solution", place) if self._keeps_squares else None
        is_same_alphabet = self._grid.is_turkish == self._old_grid.is_turkish
        if old and is_same_alphabet and not self._has_changed(place):
            return old
        cell = self._grid[place]
        answer = self._mark(place) if cell in SOLID + BLANK else self._stored_cells[place]
        style = old.get("style") if isinstance(old, dict) else None
        return {"value": answer, "style": style} if style else answer

    def _clues(self) -> dict[str, list[Any]]:
        """The sections: those for across and down under the file's headings, then any others."""
        headings = {True: "Across", False: "Down"}
        for heading, _, _ in self._old_clues:
            across = is_across(heading)
            if across is not None:
                headings[across] = heading
        sections: dict[str, list[Any]] = {heading: [] for heading in headings.values()}

        old_clues = self._old_clues_that_hold()
        clues = self._grid.about.clues
        continued = self._grid.continuations
        for slot in clued_slots(self._grid):
            if slot.name in old_clues or slot.name in clues or slot.name not in continued:
                sections[headings[slot.across]].append(self._clue(slot, old_clues.get(slot.name)))
        # Nothing tells which letters a clue without a slot is for, so none may have been replaced.
        if _has_its_letters(self._grid, self._old_grid):
            for heading, value, slot_names in self._old_clues:
                if not slot_names:
                    sections.setdefault(heading, []).append(value)
        return sections

    def _old_clues_that_hold(self) -> dict[str, OriginalClue]:
        """The file's clues whose entries are still there, by the present name of the first slot."""
        present = {(slot.cells, slot.pattern): slot.name for slot in self._grid.slots}
        held = {}
        for clue in self._old_clues:
            old_slots = map(self._old_grid.slot, clue.slot_names)
            names = [present.get((slot.cells, slot.pattern)) for slot in old_slots]
            if names and names[0] and all(names):
                held[names[0]] = clue
        return held

    def _clue(self, slot: Slot, old: OriginalClue | None) -> Any:
        """A clue's JSON: a number and a text, or an object if there is more to say."""
        blank = Clue(slot.pattern, "")
        clue = self._grid.about.clues.get(slot.name, blank)
        enumeration = enumeration_shown(self._grid, slot) or clue.enumeration
        fields = {"number": self._label(slot.places[0]), "clue": markup.as_html(clue.text)}
        if enumeration:
            fields["enumeration"] = enumeration
        if clue.linked and not is_pointer(clue.text):
            fields["continued"] = [self._reference(self._slots[name]) for name, _ in clue.linked]
        spelling = self._grid.about.spellings.get(slot.pattern, "")
        if spelling != without_remarks(spelling):  # An enumeration has all else of a spelling.
            fields["answer"] = spelling

        if old and not isinstance(old.value, str):  # A bare text is written anew, with its number.
            old_clue = self._old_grid.about.clues.get(old.slot_names[0], blank)
            same_numbers = self._grid.numbers == self._old_grid.numbers
            if same_numbers and clue == old_clue and enumeration == clue.enumeration:
                return old.value
            old_fields = fields_of_clue(old.value)
            if clue.text == old_clue.text and clue.text:
                fields["clue"] = old_fields["clue"]
            stale = ("clue", "enumeration", *_KEYS_OF_THE_NUMBERS)
            if mark := re.fullmatch(r"([*†‡]+)\d+", str(old_fields.get("label"))):
                fields["label"] = f"{mark[1]}{fields['number']}"  # A starred clue stays starred.
            fields |= {key: value for key, value in old_fields.items() if key not in stale}
        return fields if len(fields) > 2 else list(fields.values())

    def _reference(self, slot: Slot) -> dict[str, Any]:
        direction = "Across" if slot.across else "Down"
        return {"direction": direction, "number": self._label(slot.places[0])}

    def _old_value(self, key: str, place: Place) -> Any:
        """What the file's "puzzle" or "solution" had at a place; None if the size has changed."""
        grid, old_grid = self._grid, self._old_grid
        table = self._old_document.get(key)
        if not table or (grid.height, grid.width) != (old_grid.height, old_grid.width):
            return None
        row, column = place
        return table[row][column]

    def _has_changed(self, place: Place) -> bool:
        return self._grid[place] != self._old_grid[place]

    def _mark(self, place: Place) -> Any:
        """What stands for a cell without a letter."""
        cell = self._grid[place]
        if cell == OUTSIDE:
            return None
        return self._marks["block" if cell == BLOCK else "empty"]

    def _label(self, place: Place) -> Any:
        number = self._grid.numbers.get(place, "")
        if re.fullmatch("[1-9][0-9]{0,8}", number):
            return int(number)
        return number or self._marks["empty"]


def _shape(grid: Grid) -> object:
    solid = [[cell if cell in SOLID else None for cell in row] for row in grid.rows]
    return solid, grid.bars, grid.circles, grid.shades, grid.starters
