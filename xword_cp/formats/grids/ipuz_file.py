"""Reading `.ipuz` crosswords, versions 1 and 2."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from xword_cp.errors import InputError
from xword_cp.formats.grids import markup
from xword_cp.formats.grids.cells import SIDES, CellReader, bars_inside, check_size
from xword_cp.formats.grids.clues import Written, clued_slots, with_clues
from xword_cp.formats.text import Text
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE, Place
from xword_cp.puzzle.grid import About, Grid, Slot

HEADINGS = ("title", "author", "copyright", "notes")

_WRAPPER = re.compile(r"\s*(?:[\w.$]+\s*\()?")
_REFERENCE = re.compile(r"(\d+)[ -]?([adAD]?)")
_DIRECTIONS = {"a": True, "across": True, "d": False, "down": False}


@dataclass
class Original:
    """A file as it was read, so that writing can keep all that a fill has not changed."""

    document: dict[str, Any]
    grid: Grid
    # Each clue as the file has it, under its heading, with the names of its slots.
    clues: list[tuple[str, Any, list[str]]] = field(default_factory=list)


def parse_ipuz(text: Text, fold_accents: bool = False) -> Grid:
    wrapper = _WRAPPER.match(text.content)
    try:
        document, _ = json.JSONDecoder(strict=False).raw_decode(
            text.content, text.content.index("{", wrapper.end() if wrapper else 0)
        )
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg}"
        raise InputError(text.name, cause, error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        raise InputError(text.name, "this is not valid JSON") from None
    return _Reader(text, document, fold_accents).grid()


def style_of(square: Any, document: dict[str, Any]) -> dict[str, Any]:
    style = square.get("style") if isinstance(square, dict) else None
    if isinstance(style, str) and isinstance(named := document.get("styles"), dict):
        style = named.get(style)
    return style if isinstance(style, dict) else {}


def direction_of(heading: Any) -> bool | None:
    """Whether it is across; None if it is neither that nor down."""
    return _DIRECTIONS.get(str(heading).partition(":")[0].lower())


class _Reader:
    def __init__(self, text: Text, document: dict[str, Any], fold_accents: bool) -> None:
        self._text, self._name, self._document = text, text.name, document
        self._cells = CellReader(fold_accents)
        self._block, self._empty = str(document.get("block", "#")), str(document.get("empty", 0))

    def grid(self) -> Grid:
        # A diagramless puzzle hides its numbers, and may have others in their place.
        numbered, puzzle = "diagramless" not in self._kind(), self._table("puzzle")
        solution = self._table("solution") if self._document.get("solution") else {}
        cells, labels, circles, sides = {}, {}, set(), list[tuple[Place, str]]()
        for place, square in puzzle.items():
            label = square.get("cell", self._empty) if isinstance(square, dict) else square
            cells[place] = self._cell(label, square, solution.get(place))
            unnumbered = str(label) in (self._block, self._empty, "0")
            if numbered and isinstance(label, str | int) and not unnumbered:
                labels[place] = _sound(label)
            style = style_of(solution.get(place), self._document) | style_of(square, self._document)
            circles |= {place} if style.get("shapebg") == "circle" else set()
            if isinstance(barred := style.get("barred"), str):
                sides += [(place, side) for side in SIDES if side in barred.upper()]
        height, width = (last + 1 for last in max(cells))
        rows = tuple(tuple(cells[r, c] for c in range(width)) for r in range(height))
        title, author, rights, notes = (_plain(self._document.get(key)) for key in HEADINGS)
        about = About(title, author, rights, notes, frozenset(circles))
        usable = {place: label for place, label in labels.items() if label.isalnum()}
        grid = Grid(rows, bars=bars_inside(sides, rows), labels=usable, about=about)

        clues = list(self._clues(grid, labels or grid.numbers))
        notices = [*self._text.notices, *self._cells.notices(self._name)]
        grid = with_clues(grid, (written for *_, written in clues), self._name, notices)
        kept = [(heading, x, [slot.name for slot in each.slots]) for heading, x, each in clues]
        return replace(grid, about=replace(grid.about, native=Original(self._document, grid, kept)))

    def _kind(self) -> str:
        kinds = self._document.get("kind")
        kinds = [kinds] if isinstance(kinds, str) else kinds
        if not (isinstance(kinds, list) and kinds):
            cause = 'this is JSON, but without the "kind" of an .ipuz file'
            if {"size", "grid"} <= self._document.keys():
                cause = "this is the JSON of Phil or XWord Info; export it as .puz or .ipuz"
            raise InputError(self._name, cause)
        if not any("ipuz.org/crossword" in str(kind) for kind in kinds):
            kind = quoted(str(kinds[0]).rpartition("/")[2].partition("#")[0])
            raise InputError(self._name, f"this .ipuz is of the kind {kind}, not a crossword")
        return str(kinds)

    def _table(self, key: str) -> dict[Place, Any]:
        rows, size = self._document.get(key), self._document.get("dimensions")
        if not (isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows)):
            raise InputError(self._name, f'"{key}" should be a list of rows')
        sides = [str(size.get(x)) if isinstance(size, dict) else "" for x in ("height", "width")]
        if not all(re.fullmatch("[0-9]{1,9}", side) for side in sides):
            raise InputError(self._name, '"dimensions" should give a width and a height')
        height, width = map(int, sides)
        check_size(self._name, height, width)
        if len(rows) != height:
            cause = f'"{key}" has {counted(len(rows), "row")}, but the height is {height}'
            raise InputError(self._name, cause)
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                cause = f'row {number} of "{key}" has {counted(len(row), "cell")}, not {width}'
                raise InputError(self._name, cause)
        return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}

    def _cell(self, label: Any, square: Any, answer: Any) -> str:
        if label is None:
            return OUTSIDE
        given = square.get("value") if isinstance(square, dict) else None
        answer = answer.get("value", answer.get("Across")) if isinstance(answer, dict) else answer
        answer = answer[0] if isinstance(answer, list) and answer else answer  # One of several.
        if self._block in (str(label), answer):
            return BLOCK
        texts = [str(x) for x in (answer, given) if type(x) in (str, int) and x != 0]
        cells = [self._cells.cell(text) for text in texts if text != self._empty]
        return next((cell for cell in cells if cell != OPEN), OPEN)

    def _clues(self, grid: Grid, labels: dict[Place, str]) -> Iterator[tuple[str, Any, Written]]:
        slots = {(labels.get(x.places[0], ""), x.across): x for x in clued_slots(grid)}
        sections = self._document.get("clues")
        for heading, section in sections.items() if isinstance(sections, dict) else ():
            across = direction_of(heading)
            in_order = [slot for slot in clued_slots(grid) if slot.across == across]
            for index, clue in enumerate(section if isinstance(section, list) else ()):
                fields = clue if isinstance(clue, dict) else {"clue": clue}
                if isinstance(clue, list):
                    fields = dict(zip(("number", "clue"), clue, strict=False))
                found = [] if across is None else _linked(fields, across, slots)
                if isinstance(clue, str) and len(section) == len(in_order):
                    found = [in_order[index]]
                enumeration = _sound(fields.get("enumeration"))
                yield heading, clue, Written(found, _plain(fields.get("clue")), enumeration)


def _linked(
    fields: dict[str, Any], across: bool, slots: dict[tuple[str, bool], Slot]
) -> list[Slot]:
    """The slots of a clue, which programs list in `number`, `numbers`, `label` or `continued`."""
    number = fields.get("number", fields.get("numbers"))
    numbers = list(map(_sound, number if isinstance(number, list) else [number]))
    references = [(each, "") for each in numbers]
    if len(numbers) > 1 and len(labelled := _REFERENCE.findall(_sound(fields.get("label")))) == len(
        numbers
    ):
        references = labelled
    elif len(numbers) == 1 and (numbers[0], across) not in slots:
        references = _REFERENCE.findall(numbers[0] or _sound(fields.get("label")))
    if isinstance(continued := fields.get("continued"), list):
        parts = (part for part in continued if isinstance(part, dict))
        references += [(_sound(part.get("number")), part.get("direction", "")) for part in parts]
    found: list[Slot] = []
    for label, direction in references:
        way = across if not found or (said := direction_of(direction)) is None else said
        if slot := slots.get((label, way)) or (slots.get((label, not way)) if found else None):
            found.append(slot)
        elif not found:
            break
    return list(dict.fromkeys(found))


def _plain(value: Any) -> str:
    return _sound(markup.plain(_sound(value)))


def _sound(value: Any) -> str:
    """A text or a number as text. JSON can spell half a character, which no other file can hold."""
    return str(value).encode("utf-8", "replace").decode() if type(value) in (str, int) else ""
