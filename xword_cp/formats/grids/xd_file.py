"""`.xd`: sections of metadata, grid and clues, and in Puzzmo's dialect one of design."""

import re
from collections.abc import Iterator

from xword_cp.errors import InputError
from xword_cp.formats.grids.cells import CellReader, bars_inside, rectangle
from xword_cp.formats.grids.clues import Written, clued_slots, with_clues
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import Text
from xword_cp.messages import Message, Option
from xword_cp.puzzle.cells import BLOCK, OPEN, OUTSIDE, Place
from xword_cp.puzzle.grid import About, Grid
from xword_cp.puzzle.words import fold

_HEADING = re.compile(r"^ *## +(\w.*)$", re.MULTILINE)
_CLUE = re.compile(r"([AD])(\w+)\.(.*?)(?:~([^~]*))?")
_MARKUP = re.compile(r"\{([*/_~^=-])([^{}]*)\1\}|\{@([^{}|]*)\|[^{}]*@\}")
_SYMBOLS = {"#": BLOCK, "■": BLOCK, "_": OUTSIDE, "＿": OUTSIDE}
_BARS = {"bar-left": "L", "bar-top": "T"}


def parse_xd(text: Text, reading: Reading) -> Grid:
    sections, cells = _sections(text.content), CellReader(reading.fold_accents)
    pairs = (line.partition(":") for line in _lines(sections, "metadata"))
    metadata = {key.strip().lower(): value.strip() for key, _, value in pairs}
    if not (lines := _lines(sections, "grid")):
        raise InputError(text.name, "this .xd file has no grid; two blank lines come before it")
    lines = rectangle(text.name, lines, len(lines[0]))
    rebuses = dict(re.findall(r"(\S)=([^\s,/]+)", metadata.get("rebus", "")))
    places = {(r, c): x for r, line in enumerate(lines) for c, x in enumerate(line)}
    styles = dict(_design(sections.get("design", "")))
    # Lower case marks special cells, unless the whole grid is in it.
    special = "special" in metadata or any(map(str.isupper, places.values()))
    circles = {at for at, x in places.items() if special and x.islower() and x not in rebuses}
    circles |= {at for at in places if "circle" in styles.get(at, "")}
    sides = [(at, y) for at, style in styles.items() for x, y in _BARS.items() if x in style]
    notes = metadata.get("notes") or "\n".join(_lines(sections, "notes"))
    title, author, rights = (
        _plain(metadata.get(key, "")) for key in ("title", "author", "copyright")
    )
    about = About(title, author, rights, notes, frozenset(circles))
    clues = [found for line in _lines(sections, "clues") if (found := _CLUE.fullmatch(line))]

    letters = {x: cells.cell(rebuses.get(x, x)) for x in set(places.values()) - {".", *_SYMBOLS}}

    def read(dot: str) -> tuple[Grid, list[Written]]:
        symbols = _SYMBOLS | letters | {".": dot}
        rows = tuple(tuple(map(symbols.__getitem__, line)) for line in lines)
        grid = Grid(rows, bars=bars_inside(sides, rows), about=about)
        slots, written = {slot.name: slot for slot in clued_slots(grid)}, []
        for way, number, clue, answer in (found.groups("") for found in clues):
            slot, length = slots.get(number + way), len(re.sub(r"[\s|/-]", "", fold(answer)))
            fits = slot and length in (0, len(slot.pattern), len(slot.cells))
            written.append(Written([slot] if slot and fits else [], _plain(clue.strip())))
        return grid, written

    # A dot is an open cell, but in Puzzmo's dialect a block. The clues' answers tell which.
    dots, notices = [OPEN], [*text.notices, *cells.notices(text.name)]
    if "." in (reading.symbols or ""):
        dots = [(OPEN, BLOCK)[str(reading.symbols).index(".")]]
    elif "." in places.values() and "#" not in places.values():
        dots = [BLOCK, OPEN] if letters and _HEADING.search(text.content) else [OPEN, BLOCK]
    readings = list(map(read, dots))
    fitting = [sum(bool(clue.slots) for clue in written) for _, written in readings]
    grid, written = readings[fitting.index(max(fitting))]
    if len(set(fitting)) < len(fitting) and letters:
        taken, other = ("a block", ".#") if dots[0] == BLOCK else ("an open cell", "?.")
        advice = ("if not, add ", Option("symbols", other))
        notices.append(Message(f"{text.name}: . is read as {taken}", advice=advice))
    if 2 * sum(not clue.slots for clue in written) > len(written):
        raise InputError(text.name, "most answers do not fit the grid; are blocks or bars missing?")
    return with_clues(grid, written, text.name, notices)


def _sections(content: str) -> dict[str, str]:
    """They have headings, or else two blank lines between them."""
    content = re.sub(r"(?m)^<!--[^<]*-->", "", content)
    before, *headed = _HEADING.split(content)
    if any(name.strip().lower() == "grid" for name in headed[::2]):
        names = (name.strip().lower() for name in headed[::2])
        return {"metadata": before} | dict(zip(names, headed[1::2], strict=True))
    parts = re.split(r"\n(?:[ \t]*+\n){2,}+", content.strip(), maxsplit=3)
    parts = parts if ":" in parts[0] else ["", *parts]
    if len(parts) > 3 and _CLUE.match(parts[3].strip()):  # Down may stand apart from Across.
        parts[2:] = ["\n".join(parts[2:])]
    return dict(zip(("metadata", "grid", "clues", "notes"), parts, strict=False))


def _lines(sections: dict[str, str], name: str) -> list[str]:
    return list(filter(None, map(str.strip, sections.get(name, "").split("\n"))))


def _design(section: str) -> Iterator[tuple[Place, str]]:
    """Rules like `O { background: circle }`, then a grid of their letters."""
    rules, _, drawing = section.rpartition("</style>")
    styles: dict[str, str] = {}
    for rule in rules.replace("<style>", "").split("}"):
        letters, _, style = rule.partition("{")
        for letter in map(str.strip, letters.split(",")):
            styles[letter] = styles.get(letter, "") + style[:200]
    for r, line in enumerate(drawing.split()):
        yield from (((r, c), styles[x]) for c, x in enumerate(line) if x in styles)


def _plain(text: str) -> str:
    return _MARKUP.sub(lambda found: found[2] or found[3] or "", text)
