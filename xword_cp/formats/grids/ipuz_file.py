"""Reading `.ipuz` crosswords, versions 1 and 2.

The *document* is a file's JSON object. Its "puzzle" has a *square* for each cell: either a *label*,
which is a clue's number or the mark of a block or of an empty cell, or an object with a label and a
style. Its "solution" has an *answer* for each cell. Its clues are in *sections*, each under a
*heading* such as "Across".
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from xword_cp.errors import InputError
from xword_cp.formats.grids import markup
from xword_cp.formats.grids.cells import SIDES, CellReader, bars_inside, check_size, shade_of
from xword_cp.formats.grids.clues import FileClue, clued_slots, with_clues
from xword_cp.formats.text import Text
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import BLOCK, GREY, OPEN, OUTSIDE, SOLID, Place
from xword_cp.puzzle.grid import About, Grid, Slot
from xword_cp.puzzle.words import fold, letters_of, without_remarks

# The texts of `About`, each with its key in a document.
ABOUT_KEYS = {
    "title": "title",
    "author": "author",
    "copyright": "copyright",
    "notes": "notes",
    "instructions": "intro",
}
DIAGRAMLESS = "http://ipuz.org/crossword/diagramless#1"
# Our own extension, for the entries of the theme.
THEME_KEY = "xword-cp:theme"

# Version 1 wraps the document in a call, as in `ipuz({...})`.
_WRAPPER = re.compile(r"\s*(?:[\w.$]+\s*\()?")
# A slot as a clue's label names it: `12`, `12a` or `12-Down`.
_REFERENCE = re.compile(r"(\d+)[ -]?([adAD]?)")
_IS_ACROSS = {"a": True, "across": True, "d": False, "down": False}
# The keys of a style that `About` has no place for, and that a solver would see.
_OTHER_LOOKS = {
    "mark", "label", "image", "imagebg", "slice", "divided", "border", "dotted", "dashed",
    "colortext", "colorborder", "colorbar", "hidden",
}  # fmt: skip

# Slots by their label, and by whether they run across.
_SlotIndex = dict[tuple[str, bool], Slot]


class OriginalClue(NamedTuple):
    heading: str
    value: Any  # Its JSON, as the file has it.
    slot_names: list[str]


@dataclass
class Original:
    """A file as it was read, so that writing can keep all that a fill has not changed."""

    document: dict[str, Any]
    grid: Grid
    clues: list[OriginalClue] = field(default_factory=list)


def parse_ipuz(text: Text, fold_accents: bool = False) -> Grid:
    wrapper = _WRAPPER.match(text.content)
    try:
        start = text.content.index("{", wrapper.end() if wrapper else 0)
        document, _ = json.JSONDecoder(strict=False).raw_decode(text.content, start)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg}"
        raise InputError(text.name, cause, error.lineno, error.colno) from None
    except (ValueError, RecursionError):
        raise InputError(text.name, "this is not valid JSON") from None
    return _Reader(text, document, fold_accents).grid()


def style_of(square: Any, document: dict[str, Any]) -> dict[str, Any]:
    """The style of a square or an answer, which may just name one of the document's styles."""
    style = square.get("style") if isinstance(square, dict) else None
    named_styles = document.get("styles")
    if isinstance(style, str) and isinstance(named_styles, dict):
        style = named_styles.get(style)
    return style if isinstance(style, dict) else {}


def is_across(heading: Any) -> bool | None:
    """Whether a heading such as "Down:Vertical" means across; None if it is not down either."""
    direction, _, _ = str(heading).partition(":")
    return _IS_ACROSS.get(direction.lower())


class _Reader:
    """Reads one document, in which any value may be missing or of the wrong type."""

    def __init__(self, text: Text, document: dict[str, Any], fold_accents: bool) -> None:
        self._text = text
        self._name = text.name
        self._document = document
        self._cells = CellReader(fold_accents, map(document.get, ("solution", "puzzle")))
        self._block = str(document.get("block", "#"))
        self._empty = str(document.get("empty", 0))

    def grid(self) -> Grid:
        is_diagramless = "diagramless" in str(self._kinds())
        squares = self._table("puzzle")
        answers = self._table("solution") if self._document.get("solution") else {}
        # A diagramless puzzle hides its numbers, and may have others in their place.
        labels = {} if is_diagramless else self._numbers(squares)
        grid = self._unclued_grid(squares, answers, labels)

        file_clues = []
        original_clues = []
        for heading, value, clue in self._clues(grid, labels or grid.numbers):
            file_clues.append(clue)
            original_clues.append(OriginalClue(heading, value, [slot.name for slot in clue.slots]))
        notices = [*self._text.notices, *self._cells.notices(self._name)]
        grid = with_clues(grid, file_clues, self._name, notices)
        about = replace(
            grid.about,
            spellings=_spellings(grid, original_clues),
            diagramless=is_diagramless,
            native=Original(self._document, grid, original_clues),
            native_parts=tuple(self._native_parts(grid, squares, answers, original_clues)),
        )
        return replace(grid, about=about)

    def _native_parts(
        self,
        grid: Grid,
        squares: dict[Place, Any],
        answers: dict[Place, Any],
        clues: list[OriginalClue],
    ) -> Iterator[str]:
        fields = [fields_of_clue(clue.value) for clue in clues]
        styles = [style_of(square, self._document) for square in squares.values()]
        texts = [*map(self._document.get, ABOUT_KEYS.values()), *(x.get("clue") for x in fields)]
        if any(clue.get("hints") for clue in fields):
            yield "hints"
        if any(each.get("explanation") for each in (self._document, *fields)):
            yield "explanations"
        if any(re.search(r"[*†‡]", str(clue.get("label"))) for clue in fields):
            yield "stars on clues"
        if any(x.get("image") for x in fields) or markup.has_picture("".join(map(str, texts))):
            yield "pictures"
        if any(_OTHER_LOOKS & x.keys() or x.get("shapebg") not in (None, "circle") for x in styles):
            yield "marks in cells"
        if any(isinstance(answer, list) and len(answer) > 1 for answer in answers.values()):
            yield "other right answers"
        if any(self._given(square) not in (OPEN, grid[at]) for at, square in squares.items()):
            yield "letters shown that are not the answer's"

    def _unclued_grid(
        self, squares: dict[Place, Any], answers: dict[Place, Any], labels: dict[Place, str]
    ) -> Grid:
        cells = {}
        circles = set()
        shades = {}
        starters = set()
        sides: list[tuple[Place, str]] = []
        for place, square in squares.items():
            answer = answers.get(place)
            cells[place] = self._cell(square, answer)
            style = style_of(answer, self._document) | style_of(square, self._document)
            if style.get("shapebg") == "circle":
                circles.add(place)
            shade = shade_of(style.get("color")) or (GREY if style.get("highlight") else None)
            if shade and cells[place] not in SOLID:
                shades[place] = shade
            if cells[place] == self._given(square) != OPEN:
                starters.add(place)
            barred = style.get("barred")
            if isinstance(barred, str):
                sides += [(place, side) for side in SIDES if side in barred.upper()]
        last_row, last_column = max(cells)
        rows = tuple(
            tuple(cells[row, column] for column in range(last_column + 1))
            for row in range(last_row + 1)
        )
        about = About(
            circles=frozenset(circles),
            shades=shades,
            starters=frozenset(starters),
            theme=self._theme(),
            shows_enumerations=self._document.get("showenumerations") in (True, "true"),
            turkish=self._cells.turkish,
        )
        texts: dict[str, Any] = {
            name: _styled(self._document.get(key)) for name, key in ABOUT_KEYS.items()
        }
        return Grid(
            rows,
            bars=bars_inside(sides, rows),
            labels={place: label for place, label in labels.items() if label.isalnum()},
            about=replace(about, **texts),
        )

    def _theme(self) -> frozenset[str]:
        entries = self._document.get(THEME_KEY)
        return frozenset(map(str, entries)) if isinstance(entries, list) else frozenset()

    def _kinds(self) -> list[Any]:
        """The kinds of puzzle that the document claims to be. One must be a crossword."""
        kinds = self._document.get("kind")
        if isinstance(kinds, str):
            kinds = [kinds]
        if not (isinstance(kinds, list) and kinds):
            cause = 'this is JSON, but without the "kind" of an .ipuz file'
            if {"size", "grid"} <= self._document.keys():
                cause = "this is the JSON of Phil or XWord Info; export it as .puz or .ipuz"
            raise InputError(self._name, cause)
        if not any("ipuz.org/crossword" in str(kind) for kind in kinds):
            # A kind is written like `http://ipuz.org/sudoku#1`.
            kind = quoted(str(kinds[0]).rpartition("/")[2].partition("#")[0])
            raise InputError(self._name, f"this .ipuz is of the kind {kind}, not a crossword")
        return kinds

    def _table(self, key: str) -> dict[Place, Any]:
        """The values of "puzzle" or of "solution" by their places, checked against the size."""
        rows = self._document.get(key)
        if not (isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows)):
            raise InputError(self._name, f'"{key}" should be a list of rows')
        height = self._dimension("height")
        width = self._dimension("width")
        check_size(self._name, height, width)
        if len(rows) != height:
            cause = f'"{key}" has {counted(len(rows), "row")}, but the height is {height}'
            raise InputError(self._name, cause)
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                cause = f'row {number} of "{key}" has {counted(len(row), "cell")}, not {width}'
                raise InputError(self._name, cause)
        return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}

    def _dimension(self, key: str) -> int:
        dimensions = self._document.get("dimensions")
        written = str(dimensions.get(key)) if isinstance(dimensions, dict) else ""
        if not re.fullmatch("[0-9]{1,9}", written):
            raise InputError(self._name, '"dimensions" should give a width and a height')
        return int(written)

    def _label(self, square: Any) -> Any:
        return square.get("cell", self._empty) if isinstance(square, dict) else square

    def _numbers(self, squares: dict[Place, Any]) -> dict[Place, str]:
        """The labels that number their cells."""
        numbers = {}
        for place, square in squares.items():
            label = self._label(square)
            if isinstance(label, str | int) and str(label) not in (self._block, self._empty, "0"):
                numbers[place] = _as_text(label)
        return numbers

    def _cell(self, square: Any, answer: Any) -> str:
        """A cell holds its answer, or else the letter that its square gives to the solver."""
        label = self._label(square)
        if label is None:
            return OUTSIDE
        if isinstance(answer, dict):
            answer = answer.get("value", answer.get("Across"))
        if isinstance(answer, list) and answer:  # Any of several is right.
            answer = answer[0]
        if self._block in (str(label), answer):
            return BLOCK
        cell = self._cells.cell(str(answer)) if self._is_letters(answer) else OPEN
        return self._given(square) if cell == OPEN else cell

    def _given(self, square: Any) -> str:
        """What a square shows to the solver, as a cell."""
        value = square.get("value") if isinstance(square, dict) else None
        return self._cells.letters(str(value)) if self._is_letters(value) else OPEN

    def _is_letters(self, value: Any) -> bool:
        return type(value) in (str, int) and value != 0 and str(value) != self._empty

    def _clues(self, grid: Grid, labels: dict[Place, str]) -> Iterator[tuple[str, Any, FileClue]]:
        """Each clue's heading, its JSON, and what that says."""
        sections = self._document.get("clues")
        if not isinstance(sections, dict):
            return
        slots = clued_slots(grid)
        index = {(labels.get(slot.places[0], ""), slot.across): slot for slot in slots}
        for heading, section in sections.items():
            if not isinstance(section, list):
                continue
            across = is_across(heading)
            in_order = [slot for slot in slots if slot.across == across]
            for position, value in enumerate(section):
                fields = fields_of_clue(value)
                if across is None:
                    own_slots = []
                elif isinstance(value, str) and len(section) == len(in_order):
                    own_slots = [in_order[position]]  # Bare texts have only their order to go by.
                else:
                    own_slots = _slots_of_clue(fields, across, index)
                text = _styled(fields.get("clue"))
                yield heading, value, FileClue(own_slots, text, _as_text(fields.get("enumeration")))


def fields_of_clue(value: Any) -> dict[str, Any]:
    """A clue as an object. A file may also give it as a number and a text, or as a text alone."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list):
        return dict(zip(("number", "clue"), value, strict=False))
    return {"clue": value}


def _slots_of_clue(fields: dict[str, Any], across: bool, index: _SlotIndex) -> list[Slot]:
    """The slots of a clue whose section is `across` or not. The first must run that way."""
    references = _references(fields, across, index)
    if not references:
        return []
    (first_label, _), *others = references
    first = index.get((first_label, across))
    if first is None:
        return []
    slots = [first]
    for label, direction in others:
        stated = is_across(direction)
        likely = across if stated is None else stated
        slot = index.get((label, likely)) or index.get((label, not likely))
        if slot and slot not in slots:
            slots.append(slot)
    return slots


def _references(fields: dict[str, Any], across: bool, index: _SlotIndex) -> list[tuple[str, Any]]:
    """The label of each slot of a clue, with its direction if that is stated.

    Programs differ in where they list linked slots: in `number`, `numbers`, `label` or `continued`.
    """
    number = fields.get("number", fields.get("numbers"))
    numbers = list(map(_as_text, number)) if isinstance(number, list) else [_as_text(number)]
    label = _as_text(fields.get("label"))
    references: list[tuple[str, Any]] = [(number, "") for number in numbers]
    in_label = _REFERENCE.findall(label)
    if len(numbers) > 1:
        if len(in_label) == len(numbers):  # The same slots, but with their directions.
            references = in_label
    elif numbers and (numbers[0], across) not in index:  # It may be a text such as `1, 5d`.
        references = _REFERENCE.findall(numbers[0] or label)
    elif len(in_label) > 1 and [in_label[0][0]] == numbers:
        references = in_label
    continued = fields.get("continued")
    if isinstance(continued, list):
        for part in continued:
            if isinstance(part, dict):
                references.append((_as_text(part.get("number")), part.get("direction", "")))
    return references


def _spellings(grid: Grid, clues: list[OriginalClue]) -> dict[str, str]:
    """How the clues spell their answers, as `(to) borrow`, where that agrees with the grid."""
    spellings = {}
    for clue in clues:
        spelling = fold(_as_text(fields_of_clue(clue.value).get("answer")))
        entry = letters_of(without_remarks(spelling))
        if clue.slot_names and spelling != entry == grid.slot(clue.slot_names[0]).pattern:
            spellings[entry] = spelling
    return spellings


def _styled(value: Any) -> str:
    return markup.from_html(_as_text(value))


def _as_text(value: Any) -> str:
    """A string or a number as text, and anything else as an empty one."""
    if type(value) not in (str, int):
        return ""
    # JSON can spell half of a surrogate pair, which no other file can hold.
    return str(value).encode("utf-8", "replace").decode()
