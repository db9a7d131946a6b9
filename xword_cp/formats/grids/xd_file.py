"""Reading `.xd`, a text file in *sections*: metadata, the grid, the clues and notes.

Puzzmo's dialect and version 4.0 put a heading above each section, and add one of *design*, for
circles, shades and bars. Puzzmo's has one more, *start*, for the starters.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from xword_cp.errors import InputError
from xword_cp.formats.grids.cells import CellReader, bars_inside, check_lines, shade_of
from xword_cp.formats.grids.clues import FileClue, clued_slots, with_clues
from xword_cp.formats.grids.xd_markup import from_xd
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import Text
from xword_cp.messages import Message, Option, counted
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE, Place
from xword_cp.puzzle.grid import About, Grid, Slot
from xword_cp.puzzle.words import fold

_HEADING = re.compile(r"^ *## +(\w.*)$", re.MULTILINE)
_COMMENT = re.compile(r"^<!--[^<]*-->", re.MULTILINE)
_TWO_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){2,}+")
# As in `A1. A pet ~ CAT`: the group, which is A or D for a slot; the number; and the rest.
_CLUE = re.compile(r"([AD](?=\w)|[A-Z]?(?=\d))(\w+)\.(.*)")
# As in `A1 ^Hint: It purrs`.
_ABOUT_A_CLUE = re.compile(r"\w+ \^\w")
# What stands before an answer. Old files may lack its spaces, and a tilde may end a span.
_BEFORE_ANSWER = re.compile(r" ~(?: |$)")
_LAST_TILDE = re.compile(r"~(?=[^~{}]*$)")
# A rule of the design, in whose quoted values a brace ends nothing.
_RULE = re.compile(r"""([^{}]*+)\{((?:[^{}'"]|'[^']*+'|"[^"]*+")*+)\}""")
_COLOUR = re.compile(r"background(?:-light|-color)?\s*:\s*(shaded|#\w+)")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
# As in `1=ONE`, in the metadata.
_REBUS = re.compile(r"(\S)=([^\s,/]+)")
_SYMBOLS = {"#": BLOCK, "■": BLOCK, "_": OUTSIDE, "＿": OUTSIDE}
_BARS = {"L": re.compile(r"bar-left\s*:\s*true"), "T": re.compile(r"bar-top\s*:\s*true")}
# A rule is copied for each letter that it names, so a huge one is cut to this length.
_LONGEST_STYLE = 200


class _ClueLine(NamedTuple):
    group: str
    number: str
    parts: list[str]  # What the tildes part: the text, then the answer, and perhaps remarks.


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
    # A cell that takes either of two values gets the first.
    rebuses = dict(reversed(_REBUS.findall(metadata.get("rebus", ""))))
    reader = CellReader(reading.fold_accents, used)
    letters = {
        symbol: reader.cell(rebuses.get(symbol, symbol))
        for symbol in used
        if symbol != "." and symbol not in _SYMBOLS
    }

    styles = _design(sections.get("design", ""))
    # Lower case marks special cells, unless the whole grid is in it.
    if "special" in metadata or any(map(str.isupper, used)):
        special = {symbol for symbol in used if symbol.islower() and symbol not in rebuses}
        look = "background: shaded" if "shaded" in metadata.get("special", "").lower() else "circle"
        for place, symbol in symbols.items():
            if symbol in special:
                styles[place] = f"{styles.get(place, '')};{look}"
    sides = [
        (place, side)
        for place, style in styles.items()
        for side, bar in _BARS.items()
        if bar.search(style)
    ]
    lettered = {place: letters[symbol] for place, symbol in symbols.items() if symbol in letters}
    about = replace(_about(metadata, sections, styles, lettered), turkish=reader.turkish)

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
    if unread := ", ".join(_unread(metadata, sections)):
        notices.append(f"{text.name}: left out its {unread}")
    if letters and others and others[0].clues_that_fit == best.clues_that_fit:
        notices.append(_doubt(text.name, best.dot))
    if 2 * best.clues_that_fit < len(best.clues):
        raise InputError(text.name, "most answers do not fit the grid; are blocks or bars missing?")
    if others_count := len([x for x in _clue_lines(sections) if x.group not in ("A", "D")]):
        clues = counted(others_count, "clue")
        notices.append(f"{text.name}: left out {clues} of other groups than across and down")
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


def _about(
    metadata: dict[str, str],
    sections: dict[str, str],
    styles: dict[Place, str],
    lettered: dict[Place, str],
) -> About:
    """`lettered` has the cells that are no blocks, which alone can have a shade or be starters."""
    colours = {at: found[1] for at in lettered if (found := _COLOUR.search(styles.get(at, "")))}
    start = _by_place(_lines(sections, "start"))
    return About(
        title=from_xd(metadata.get("title", "")),
        author=from_xd(metadata.get("author", "")),
        copyright=from_xd(metadata.get("copyright", "")),
        notes=from_xd(metadata.get("notes", "")) or "\n".join(_lines(sections, "notes")),
        instructions=from_xd(metadata.get("description", "")),
        circles=frozenset(place for place in lettered if "circle" in styles.get(place, "")),
        shades={at: shade for at, colour in colours.items() if (shade := shade_of(colour))},
        starters=frozenset(at for at, symbol in start if at in lettered and symbol.isalnum()),
    )


def _unread(metadata: dict[str, str], sections: dict[str, str]) -> Iterator[str]:
    if "background-image" in sections.get("design", "") or "{!" in sections.get("clues", ""):
        yield "pictures"
    if any(map(_ABOUT_A_CLUE.match, _lines(sections, "clues"))):
        yield "remarks on clues"
    symbols = [symbol for symbol, _ in _REBUS.findall(metadata.get("rebus", ""))]
    if len(set(symbols)) < len(symbols):
        yield "other right answers"


def _clue_lines(sections: dict[str, str]) -> Iterator[_ClueLine]:
    for found in filter(None, map(_CLUE.fullmatch, _lines(sections, "clues"))):
        group, number, rest = found.groups()
        separator = _BEFORE_ANSWER if _BEFORE_ANSWER.search(rest) else _LAST_TILDE
        yield _ClueLine(group, number, separator.split(rest))


def _clues(sections: dict[str, str], grid: Grid) -> Iterator[FileClue]:
    """The across and down clues. One whose answer is not as long as its slot gets no slot."""
    slots = {slot.name: slot for slot in clued_slots(grid)}
    for group, number, parts in _clue_lines(sections):
        if group not in ("A", "D"):
            continue
        slot = slots.get(number + group)
        # The answer follows the first tilde. Before version 4.0 a clue could have tildes too.
        if slot and len(parts) > 2 and _spells(parts[-1], slot) and not _spells(parts[1], slot):
            yield FileClue([slot], from_xd(" ~ ".join(parts[:-1])))
        elif slot and (len(parts) == 1 or _fits(parts[1], slot)):
            yield FileClue([slot], from_xd(parts[0]))
        else:
            yield FileClue([], parts[0])


def _spells(answer: str, slot: Slot) -> bool:
    return fold(answer).strip() == slot.pattern


def _fits(answer: str, slot: Slot) -> bool:
    # Version 4.0 may have a remark after an answer, and earlier ones spaces in it.
    readings = (answer, answer.strip().partition(" ")[0])
    lengths = {len(re.sub(r"[\s|/-]", "", fold(each))) for each in readings}
    # An answer may be left out, and may give a rebus in full or as one symbol.
    return bool(lengths & {0, len(slot.pattern), len(slot.cells)})


def _design(section: str) -> dict[Place, str]:
    """The style of each cell, from rules like `O { background: circle }` and a grid of letters."""
    section = section.replace("<style>", "").replace("</style>", "")
    styles: dict[str, str] = {}
    offset = 0
    while rule := _RULE.match(section, offset):
        offset = rule.end()
        style = _QUOTED.sub("", rule[2])[:_LONGEST_STYLE]
        for letter in map(str.strip, rule[1].split(",")):
            styles[letter] = f"{styles.get(letter, '')};{style}"
    drawing = _by_place(section[offset:].split())
    return {place: styles[letter] for place, letter in drawing if letter in styles}


def _by_place(lines: list[str]) -> Iterator[tuple[Place, str]]:
    for row, line in enumerate(lines):
        for column, symbol in enumerate(line):
            yield (row, column), symbol
