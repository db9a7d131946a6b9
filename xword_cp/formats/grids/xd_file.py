"""Reading `.xd`, a text file in *sections*: metadata, the grid, the clues and notes.

Puzzmo's dialect puts a heading above each section, and adds one of *design*, for circles and bars.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from xword_cp.errors import InputError
from xword_cp.formats.grids.cells import CellReader, bars_inside, check_lines
from xword_cp.formats.grids.clues import FileClue, clued_slots, with_clues
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import Text
from xword_cp.messages import Message, Option
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE, Place
from xword_cp.puzzle.grid import About, Grid
from xword_cp.puzzle.words import fold

_HEADING = re.compile(r"^ *## +(\w.*)$", re.MULTILINE)
_COMMENT = re.compile(r"^<!--[^<]*-->", re.MULTILINE)
_TWO_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){2,}+")
# As in `A1. A pet ~ CAT`: the direction, the number, the clue and perhaps the answer.
_CLUE = re.compile(r"([AD])(\w+)\.(.*?)(?:~([^~]*))?")
# As in `1=ONE`, in the metadata.
_REBUS = re.compile(r"(\S)=([^\s,/]+)")
# As in `{*bold*}`, or a link such as `{@text|address@}`.
_MARKUP = re.compile(r"\{([*/_~^=-])(?P<marked>[^{}]*)\1\}|\{@(?P<link>[^{}|]*)\|[^{}]*@\}")
_SYMBOLS = {"#": BLOCK, "■": BLOCK, "_": OUTSIDE, "＿": OUTSIDE}
_BARS = {"bar-left": "L", "bar-top": "T"}
# A rule is copied for each letter that it names, so a huge one is cut to this length.
_LONGEST_STYLE = 200


class _Attempt(NamedTuple):
    """The puzzle as it reads if a dot stands for one kind of cell."""

    dot: str
    grid: Grid
    clues: list[FileClue]

    @property
    def clues_that_fit(self) -> int:
        return len([clue for clue in self.clues if clue.slots])


def parse_xd(text: Text, reading: Reading) -> Grid:
    sections = _sections(text.content)
    metadata = _metadata(sections)
    lines = _lines(sections, "grid")
    if not lines:
        raise InputError(text.name, "this .xd file has no grid; two blank lines come before it")
    check_lines(text.name, lines, len(lines[0]))
    symbols = dict(_by_place(lines))
    used = dict.fromkeys(symbols.values())
    rebuses = dict(_REBUS.findall(metadata.get("rebus", "")))
    reader = CellReader(reading.fold_accents)
    letters = {
        symbol: reader.cell(rebuses.get(symbol, symbol))
        for symbol in used
        if symbol != "." and symbol not in _SYMBOLS
    }

    styles = _design(sections.get("design", ""))
    circles = {place for place in symbols if "circle" in styles.get(place, "")}
    # Lower case marks special cells, unless the whole grid is in it.
    if "special" in metadata or any(map(str.isupper, used)):
        special = {symbol for symbol in used if symbol.islower() and symbol not in rebuses}
        circles |= {place for place, symbol in symbols.items() if symbol in special}
    sides = [
        (place, side)
        for place, style in styles.items()
        for bar, side in _BARS.items()
        if bar in style
    ]
    about = _about(metadata, sections, circles)

    def attempt(dot: str) -> _Attempt:
        cells = _SYMBOLS | letters | {".": dot}
        rows = tuple(tuple(cells[symbol] for symbol in line) for line in lines)
        grid = Grid(rows, bars=bars_inside(sides, rows), about=about)
        return _Attempt(dot, grid, list(_clues(sections, grid)))

    # A dot is an open cell, but in Puzzmo's dialect a block. The clues' answers tell which.
    if reading.symbols and "." in reading.symbols:
        dots = [OPEN if reading.symbols[0] == "." else BLOCK]
    elif "." not in used or "#" in used:
        dots = [OPEN]
    elif letters and _HEADING.search(text.content):
        dots = [BLOCK, OPEN]
    else:
        dots = [OPEN, BLOCK]
    best, *others = sorted(map(attempt, dots), key=lambda attempt: -attempt.clues_that_fit)

    notices = [*text.notices, *reader.notices(text.name)]
    if letters and others and others[0].clues_that_fit == best.clues_that_fit:
        notices.append(_doubt(text.name, best.dot))
    if 2 * best.clues_that_fit < len(best.clues):
        raise InputError(text.name, "most answers do not fit the grid; are blocks or bars missing?")
    return with_clues(best.grid, best.clues, text.name, notices)


def _doubt(name: str, dot: str) -> Message:
    taken_for, other_symbols = ("a block", ".#") if dot == BLOCK else ("an open cell", "?.")
    advice = ("if not, add ", Option("symbols", other_symbols))
    return Message(f"{name}: . is read as {taken_for}", advice=advice)


def _sections(content: str) -> dict[str, str]:
    """Each section by its name. They have headings, or else two blank lines between them."""
    content = _COMMENT.sub("", content)
    before_headings, *headed = _HEADING.split(content)
    names = [name.strip().lower() for name in headed[::2]]
    if "grid" in names:
        return {"metadata": before_headings} | dict(zip(names, headed[1::2], strict=True))
    parts = _TWO_BLANK_LINES.split(content.strip(), maxsplit=3)
    if ":" not in parts[0]:  # There is no metadata.
        parts.insert(0, "")
    if len(parts) > 3 and _CLUE.match(parts[3].strip()):  # Down may stand apart from Across.
        parts[2:] = ["\n".join(parts[2:])]
    return dict(zip(("metadata", "grid", "clues", "notes"), parts, strict=False))


def _lines(sections: dict[str, str], name: str) -> list[str]:
    """The lines of a section that are not blank."""
    lines = map(str.strip, sections.get(name, "").split("\n"))
    return [line for line in lines if line]


def _metadata(sections: dict[str, str]) -> dict[str, str]:
    pairs = (line.partition(":") for line in _lines(sections, "metadata"))
    return {key.strip().lower(): value.strip() for key, _, value in pairs}


def _about(metadata: dict[str, str], sections: dict[str, str], circles: set[Place]) -> About:
    return About(
        title=_plain(metadata.get("title", "")),
        author=_plain(metadata.get("author", "")),
        copyright=_plain(metadata.get("copyright", "")),
        notes=metadata.get("notes") or "\n".join(_lines(sections, "notes")),
        circles=frozenset(circles),
    )


def _clues(sections: dict[str, str], grid: Grid) -> Iterator[FileClue]:
    """The file's clues. One whose answer is not as long as its slot gets no slot."""
    slots = {slot.name: slot for slot in clued_slots(grid)}
    for found in filter(None, map(_CLUE.fullmatch, _lines(sections, "clues"))):
        direction, number, clue, answer = found.groups("")
        text = _plain(clue.strip())
        slot = slots.get(number + direction)
        length = len(re.sub(r"[\s|/-]", "", fold(answer)))
        # An answer may be left out, and may give a rebus in full or as one symbol.
        if slot and length in (0, len(slot.pattern), len(slot.cells)):
            yield FileClue([slot], text)
        else:
            yield FileClue([], text)


def _design(section: str) -> dict[Place, str]:
    """The style of each cell, from rules like `O { background: circle }` and a grid of letters."""
    rules, _, drawing = section.rpartition("</style>")
    styles: dict[str, str] = {}
    for rule in rules.replace("<style>", "").split("}"):
        letters, _, style = rule.partition("{")
        for letter in map(str.strip, letters.split(",")):
            styles[letter] = styles.get(letter, "") + style[:_LONGEST_STYLE]
    return {
        place: styles[letter] for place, letter in _by_place(drawing.split()) if letter in styles
    }


def _by_place(lines: list[str]) -> Iterator[tuple[Place, str]]:
    for row, line in enumerate(lines):
        for column, symbol in enumerate(line):
            yield (row, column), symbol


def _plain(text: str) -> str:
    return _MARKUP.sub(lambda found: found["marked"] or found["link"] or "", text)
