"""`.ipuz` crosswords, versions 1 and 2.

The `ipuz` library writes them and vets what is carried over. It does not read them, since it
refuses a whole file for one key that it does not know, such as a clue's `cells`.
"""

import html
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import ipuz
from ipuz.structures.stylespec import validate_stylespec_value

from xword_cp.errors import InputError, counted, quoted
from xword_cp.formats.grids.cells import CellReader, check_size, clue_text, with_clues
from xword_cp.formats.text import Text
from xword_cp.puzzle.grid import BLANK, BLOCK, OPEN, OUTSIDE, SOLID, Bar, Grid, Paper, Place
from xword_cp.puzzle.words import capital

_WRAPPER = re.compile(r"\s*(?:[\w.$]+\s*\()?")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_MARKUP = re.compile(r"<[a-zA-Z/!]|&#?\w+;")
_ENTITY = re.compile(r"&#?\w{1,10};")
_HEADINGS = ("title", "author", "copyright", "notes")
_CARRIED = ("publisher", "publication", "url", "editor", "intro", "difficulty", "annotation")
# For each side of a cell: the cell that has it on its left or top, and which of the two.
_SIDES = {"L": (0, 0, True), "R": (0, 1, True), "T": (0, 0, False), "B": (1, 0, False)}


@dataclass
class _Native:
    """What only `.ipuz` can hold."""

    fields: dict[str, str] = field(default_factory=dict)
    styles: dict[Place, dict[str, Any]] = field(default_factory=dict)
    # The file's HTML, by the heading or slot that has it and by its plain text.
    markup: dict[tuple[str, str], str] = field(default_factory=dict)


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


class _Reader:
    def __init__(self, text: Text, document: dict[str, Any], fold_accents: bool) -> None:
        self._name, self._document = text.name, document
        self._notices = list(text.notices)
        self._cells, self._native = CellReader(fold_accents), _Native()
        self._block, self._empty = str(document.get("block", "#")), str(document.get("empty", 0))

    def grid(self) -> Grid:
        self._check_kind()
        puzzle = self._table("puzzle")
        solution = self._table("solution") if self._document.get("solution") else {}
        cells, labels, circles = {}, {}, set()
        for place, square in puzzle.items():
            label = square.get("cell", self._empty) if isinstance(square, dict) else square
            cells[place] = self._cell(label, square, solution.get(place))
            if isinstance(label, str | int) and str(label) not in (self._block, self._empty, "0"):
                labels[place] = _sound(str(label))
            if style := self._style(solution.get(place)) | self._style(square):
                self._native.styles[place] = style
                circles |= {place} if style.get("shapebg") == "circle" else set()
        height, width = (last + 1 for last in max(cells))
        rows = tuple(tuple(cells[r, c] for c in range(width)) for r in range(height))
        self._native.fields = {
            key: _sound(value)
            for key in _CARRIED
            if isinstance(value := self._document.get(key), str)
        }
        title, author, rights, notes = (
            self._plain(key, self._document.get(key)) for key in _HEADINGS
        )
        paper = Paper(title, author, rights, notes, frozenset(circles), native=self._native)
        bars = frozenset(
            bar for bar in self._bars() if bar.place in cells and bar.place[bar.across]
        )
        usable = {place: label for place, label in labels.items() if label.isalnum()}
        grid = Grid(rows, bars=bars, labels=usable, paper=paper)
        clues = self._clues(grid, labels)
        return with_clues(grid, clues, self._notices + self._cells.notices(self._name))

    def _check_kind(self) -> None:
        kinds = self._document.get("kind")
        kinds = [kinds] if isinstance(kinds, str) else kinds
        if not (isinstance(kinds, list) and kinds):
            raise InputError(self._name, 'this is JSON, but without the "kind" of an .ipuz file')
        if not any("ipuz.org/crossword" in str(kind) for kind in kinds):
            kind = str(kinds[0]).rpartition("/")[2].partition("#")[0]
            raise InputError(
                self._name, f"this .ipuz is of the kind {quoted(kind)}, not a crossword"
            )

    def _table(self, key: str) -> dict[Place, Any]:
        rows, size = self._document.get(key), self._document.get("dimensions")
        if not (isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows)):
            raise InputError(self._name, f'"{key}" should be a list of rows')
        sides = [
            str(size.get(side)) if isinstance(size, dict) else "" for side in ("height", "width")
        ]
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

    def _style(self, square: Any) -> dict[str, Any]:
        style = square.get("style") if isinstance(square, dict) else None
        if isinstance(style, str) and isinstance(named := self._document.get("styles"), dict):
            style = named.get(style)
        return style if isinstance(style, dict) else {}

    def _bars(self) -> Iterator[Bar]:
        for (row, column), style in self._native.styles.items():
            sides = style.get("barred")
            for side in set(sides.upper()) & _SIDES.keys() if isinstance(sides, str) else ():
                down, right, across = _SIDES[side]
                yield Bar((row + down, column + right), across)

    def _clues(self, grid: Grid, labels: dict[Place, str]) -> dict[str, str]:
        sections, clues, lost = self._document.get("clues"), {}, 0
        for heading, section in sections.items() if isinstance(sections, dict) else ():
            across = {"across": True, "down": False}.get(heading.partition(":")[0].lower())
            slots = [slot for slot in grid.slots if slot.across == across and len(slot.cells) > 1]
            names = {(labels or grid.numbers).get(slot.places[0]): slot.name for slot in slots}
            for index, clue in enumerate(section if isinstance(section, list) else ()):
                if isinstance(clue, dict):
                    clue = [clue.get("number"), clue.get("clue")]
                if isinstance(clue, str) and len(section) == len(slots):  # They go by order.
                    clues[slots[index].name] = self._plain(slots[index].name, clue)
                elif isinstance(clue, list) and len(clue) > 1 and str(clue[0]) in names:
                    name = names[str(clue[0])]
                    clues[name] = self._plain(name, clue[1])
                else:
                    lost += 1
        if lost:
            self._notices.append(f"{self._name}: left out {counted(lost, 'clue')} without a slot")
        return clues

    def _plain(self, owner: str, text: Any) -> str:
        """Text in `.ipuz` is HTML."""
        marked_up = _sound(str(text)) if type(text) in (str, int) else ""
        plain = _TAG.sub(lambda tag: "\n" * tag[0].lower().startswith("<br"), marked_up)
        plain = _ENTITY.sub(lambda entity: html.unescape(entity[0]), plain)
        if plain != marked_up:
            self._native.markup[owner, plain] = marked_up
        return plain


def _sound(text: str) -> str:
    """JSON can spell half a character, which no other file can hold."""
    return text.encode("utf-8", "replace").decode()


def ipuz_bytes(grid: Grid) -> bytes:
    native = grid.paper.native if isinstance(grid.paper.native, _Native) else _Native()

    def marked_up(owner: str, text: str) -> str:
        safe = html.escape(text, quote=False) if _MARKUP.search(text) else text
        return native.markup.get((owner, text), safe)

    empty = "-" if any("0" in row for row in grid.cells) else 0  # A given 0 is no empty cell.
    blanks: dict[str, Any] = {BLOCK: "#", OUTSIDE: None, **dict.fromkeys(BLANK, empty)}
    clues: dict[str, list[Any]] = {"Across": [], "Down": []}
    for slot in (slot for slot in grid.slots if len(slot.cells) > 1):
        clue = [_label(grid, slot.places[0]), marked_up(slot.name, clue_text(grid, slot.name))]
        clues["Across" if slot.across else "Down"].append(clue)

    def square(place: Place) -> Any:
        label = blanks[grid[place]] if grid[place] in SOLID else _label(grid, place) or empty
        style = _written_style(grid, place, native)
        return {"cell": label, "style": style} if style else label

    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        **{key: marked_up(key, text) for key in _HEADINGS if (text := getattr(grid.paper, key))},
        **native.fields,
        **({"empty": empty} if empty else {}),
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": [[square((r, c)) for c in range(grid.width)] for r in range(grid.height)],
        "solution": [[blanks.get(cell, capital(cell)) for cell in row] for row in grid.cells],
        "clues": clues,
    }
    return f"{ipuz.write(document)}\n".encode()


def _label(grid: Grid, place: Place) -> str | int:
    number = grid.numbers.get(place, "")
    return int(number) if re.fullmatch("[1-9][0-9]{0,8}", number) else number


def _written_style(grid: Grid, place: Place, native: _Native) -> dict[str, Any]:
    carried = native.styles.get(place, {}).items()
    style = {key: value for key, value in carried if key != "barred" and _is_valid({key: value})}
    if place in grid.paper.circles:
        style["shapebg"] = "circle"
    if sides := "T" * ((place, False) in grid.bars) + "L" * ((place, True) in grid.bars):
        style["barred"] = sides
    return style


def _is_valid(style: dict[str, Any]) -> bool:
    try:
        return bool(validate_stylespec_value(style))
    except (TypeError, ValueError, AttributeError, ipuz.IPUZException):
        return False
