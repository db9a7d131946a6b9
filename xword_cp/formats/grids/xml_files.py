"""Crossword Compiler's `.xml` and `.jpz`, and CrossFire's `.cfp`."""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from xword_cp.errors import InputError
from xword_cp.formats.grids import markup
from xword_cp.formats.grids.cells import CellReader, bars_inside, check_size, rectangle
from xword_cp.formats.grids.clues import Written, clued_slots, with_clues
from xword_cp.formats.text import MEGABYTE, Text
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import BLOCK, MAX_SIDE, OUTSIDE, Place
from xword_cp.puzzle.grid import About, Grid, Slot

# The largest grid has fewer tags and attributes, and these fit in well under 200 MB.
MAX_MARKS = 600_000

_BARS = {"left-bar": "L", "right-bar": "R", "top-bar": "T", "bottom-bar": "B"}
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]{2,8};")
_UNZIPPING = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)


def unzipped(name: str, data: bytes, megabytes: int) -> bytes:
    """The puzzle in a `.jpz`."""
    not_one = InputError(name, "this zip file is no .jpz puzzle; export it as .puz or .ipuz")
    if data.count(b"PK\x01\x02") > 100:
        raise not_one
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [x for x in archive.infolist() if not (x.is_dir() or "MACOSX" in x.filename)]
            puzzles = [x for x in files if x.filename.lower().endswith((".xml", ".jpz"))] or files
            # Other methods expand without a bound, whatever size is asked for.
            if len(puzzles) != 1 or puzzles[0].compress_type > zipfile.ZIP_DEFLATED:
                raise not_one
            with archive.open(puzzles[0]) as file:
                content = file.read(megabytes * MEGABYTE + 1)
    except _UNZIPPING:
        raise InputError(name, "this zip file is damaged; save it again from your editor") from None
    if len(content) > megabytes * MEGABYTE:
        raise InputError(name, f"the file expands past the limit of {megabytes} MB")
    return content


def parse_xml(text: Text, fold_accents: bool) -> Grid:
    if text.content.count("<") + text.content.count("=") > MAX_MARKS:
        raise InputError(text.name, f"the XML has more than the limit of {MAX_MARKS:,} tags")
    content = _HTML_ENTITY.sub(lambda found: html.escape(html.unescape(found[0])), text.content)
    try:
        root = ElementTree.fromstring(content.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        cause = "XML with a DOCTYPE could expand without limit, or open other files; remove it"
        raise InputError(text.name, cause) from None
    except ParseError as error:
        line = error.position[0] + content[: len(content) - len(content.lstrip())].count("\n")
        cause = f"this is not valid XML: {str(error).partition(':')[0]}"
        raise InputError(text.name, cause, line) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    cells = CellReader(fold_accents)
    grid, clues = (_crossfire if root.tag == "crossfire" else _compiler)(text.name, root, cells)
    return with_clues(grid, clues, text.name, [*text.notices, *cells.notices(text.name)])


def _crossfire(name: str, root: Element, cells: CellReader) -> tuple[Grid, list[Written]]:
    if (table := root.find("grid")) is None:
        raise InputError(name, "this CrossFire file has no GRID")
    width, rebuses = _whole(name, table, "width"), {}
    for rebus in root.iter("rebus"):
        rebuses[rebus.get("input")] = rebus.get("letters", "")
    lines = [x if len(x) == width else x.strip() for x in (table.text or "").split("\n")]
    rows = tuple(
        tuple(BLOCK if x == "." else cells.cell(rebuses.get(x, x)) for x in line)
        for line in rectangle(name, list(filter(None, lines)), width)
    )
    circled = map(int, re.findall("(?<![-0-9])[0-9]{1,9}", root.findtext("circles", "")))
    circles = frozenset(divmod(at, width) for at in circled if at < width * len(rows))
    title, author, rights, notes = (
        _text(root.find(x)) for x in ("title", "author", "copyright", "notes")
    )
    grid = Grid(rows, about=About(title, author, rights, notes, circles))
    slots = {slot.name: [slot] for slot in clued_slots(grid)}
    clues = [
        Written(slots.get(word.get("num", "") + word.get("dir", "")[:1].upper(), []), _text(word))
        for word in root.iter("word")
    ]
    return grid, clues


def _compiler(name: str, root: Element, cells: CellReader) -> tuple[Grid, list[Written]]:
    puzzle = next((x for x in root.iter() if x.tag in ("crossword", "coded")), None)
    if puzzle is None or (table := puzzle.find("grid")) is None:
        cause = "this XML is no crossword of Crossword Compiler or CrossFire"
        raise InputError(name, f"{cause}; export it as .puz or .ipuz")
    height, width = _whole(name, table, "height"), _whole(name, table, "width")
    check_size(name, height, width)
    squares = {at: cell for cell in table.iter("cell") for at in _places(name, cell)[:1]}
    if squares.keys() != {(r, c) for r in range(height) for c in range(width)}:
        raise InputError(name, f"the cells do not make up a grid of {height}x{width}")

    def cell(square: Element) -> str:
        kind, letters = square.get("type", "letter"), square.get("solution", "")
        if kind in ("block", "void") or (kind == "clue" and not letters.isalpha()):
            return OUTSIDE if kind == "void" else BLOCK
        return cells.cell(letters or square.get("solve-state", "") * (square.get("hint") == "true"))

    rows = tuple(tuple(cell(squares[r, c]) for c in range(width)) for r in range(height))
    sides = [
        (at, y) for at, cell in squares.items() for x, y in _BARS.items() if cell.get(x) == "true"
    ]
    labels = {at: x for at, cell in squares.items() if (x := cell.get("number", "")).isalnum()}
    circles = frozenset(at for at, x in squares.items() if x.get("background-shape") == "circle")
    tags = ("title", "creator", "copyright", "description")
    title, author, rights, notes = (_text(root.find(f".//metadata/{x}")) for x in tags)
    about = About(title, author, rights, notes or _text(root.find(".//instructions")), circles)
    grid = Grid(rows, bars=bars_inside(sides, rows), labels=labels, about=about)
    return grid, list(_compilers_clues(name, puzzle, grid))


def _compilers_clues(name: str, puzzle: Element, grid: Grid) -> Iterator[Written]:
    """A clue names a word, which lists its cells: those of one slot, or of several if linked."""
    by_start = {slot.cells[:2]: slot for slot in clued_slots(grid)}

    def slots_of(word: Element) -> list[Slot]:
        places = [at for part in word.iter() if "x" in part.attrib for at in _places(name, part)]
        slots, at = [], 0
        while slot := by_start.get(tuple(places[at : at + 2])):
            if tuple(places[at : (at := at + len(slot.cells))]) != slot.cells:
                return []
            slots.append(slot)
        return slots if at == len(places) else []

    words = {word.get("id"): slots_of(word) for word in puzzle.iter("word")}
    if 2 * (bent := sum(not slots for slots in words.values())) > len(words):
        cause = f"{counted(bent, 'word')} of this puzzle run neither across nor down between blocks"
        raise InputError(name, f"{cause} or bars, so it cannot be filled as a crossword")
    for clue in puzzle.iter("clue"):
        slots = words.get(clue.get("word"), [])
        if clue.get("is-link"):  # "See 1", which names the word of 1.
            slots = [slot for slot in slots if slot.name[:-1] == clue.get("number")][-1:]
        yield Written(slots, _text(clue), clue.get("format", ""))


def _places(name: str, element: Element) -> list[Place]:
    """One cell, or a run such as x="1-5"."""
    spans: list[range] = []
    for key in "yx":
        found = re.fullmatch("([0-9]{1,3})(?:-([0-9]{1,3}))?", written := element.get(key, ""))
        if not found or (found[2] and spans and len(spans[0]) > 1):
            raise InputError(name, f"a {element.tag} has {quoted(written)} for its {key}")
        spans.append(range(int(found[1]) - 1, min(int(found[2] or found[1]), MAX_SIDE + 1)))
    return [(row, column) for row in spans[0] for column in spans[1]]


def _whole(name: str, element: Element, key: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", written := element.get(key, "")):
        raise InputError(name, f"the grid's {key} should be a number, not {quoted(written)}")
    return int(written)


def _text(element: Element | None) -> str:
    return "" if element is None else markup.plain("".join(element.itertext())).strip()
