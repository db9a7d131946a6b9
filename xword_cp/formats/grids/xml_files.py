"""Crossword Compiler's `.xml` and `.jpz`, and CrossFire's `.cfp`.

In Crossword Compiler's files a *word* is an element that lists some cells, and a clue names its
word. A `.jpz` is such a file, perhaps zipped.
"""

import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from xword_cp.errors import InputError
from xword_cp.formats.grids import markup
from xword_cp.formats.grids.cells import CellReader, bars_inside, check_lines, check_size, shade_of
from xword_cp.formats.grids.clues import FileClue, clued_slots, with_clues
from xword_cp.formats.text import MEGABYTE, Text
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import BLOCK, MAX_SIDE, OUTSIDE, SOLID, Place
from xword_cp.puzzle.grid import About, Grid, Slot
from xword_cp.puzzle.styled import Run, run_in, stripped, text_of

# The largest grid has fewer tags and attributes than this, and they fit in well under 200 MB.
MAX_TAGS = 600_000

# The start of each file's entry in a zip's index.
_ZIP_ENTRY = b"PK\x01\x02"
# A puzzle's zip has a file or two, and a huge index would take much memory to read.
_MOST_ZIP_ENTRIES = 100
# What `zipfile` may raise on a damaged file.
_ZIP_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)
# Programs write entities such as `&eacute;`, which HTML has and XML lacks.
_HTML_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)[A-Za-z]{2,8};")
_BARS = {"left-bar": "L", "right-bar": "R", "top-bar": "T", "bottom-bar": "B"}
# A file may name each cell this many times.
_MOST_LAYERS = 4
# Elements that are nested deeper than this within a text have no styles of their own.
_DEEPEST_STYLE = 20
# Tags and attributes that are not read, each with its name in a notice.
_UNREAD = {
    "background-picture": "pictures",
    "img": "pictures",
    "arrow": "arrows",
    "top-right-number": "marks in cells",
    "citation": "explanations",
    "hint-url": "hints",
}
# A row or a column from 1, or a run of them such as `1-5`.
_SPAN = re.compile("(?P<first>[0-9]{1,3})(?:-(?P<last>[0-9]{1,3}))?")


def unzipped(name: str, data: bytes, megabytes: int) -> bytes:
    """The puzzle in a `.jpz`, if it is no larger than `megabytes`."""
    no_puzzle = InputError(name, "this zip file is no .jpz puzzle; export it as .puz or .ipuz")
    if data.count(_ZIP_ENTRY) > _MOST_ZIP_ENTRIES:
        raise no_puzzle
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            puzzles = _likely_puzzles(archive)
            # Other methods than these two expand without a bound, whatever size is asked for.
            bounded = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if len(puzzles) != 1 or puzzles[0].compress_type not in bounded:
                raise no_puzzle
            with archive.open(puzzles[0]) as file:
                content = file.read(megabytes * MEGABYTE + 1)
    except _ZIP_DAMAGE:
        raise InputError(name, "this zip file is damaged; save it again from your editor") from None
    if len(content) > megabytes * MEGABYTE:
        raise InputError(name, f"the file expands past the limit of {megabytes} MB")
    return content


def _likely_puzzles(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The files that are named like puzzles, or else all. macOS adds some of its own to a zip."""
    files = [
        file for file in archive.infolist() if not (file.is_dir() or "MACOSX" in file.filename)
    ]
    return [file for file in files if file.filename.lower().endswith((".xml", ".jpz"))] or files


def parse_xml(text: Text, fold_accents: bool) -> Grid:
    root = _root(text)
    letters = [cell.get("solution") for cell in root.iter("cell")]
    reader = CellReader(fold_accents, [root.findtext("grid"), *letters])
    read_puzzle = _crossfire_puzzle if root.tag == "crossfire" else _compiler_puzzle
    grid, clues = read_puzzle(text.name, root, reader)
    grid = replace(grid, about=replace(grid.about, turkish=reader.turkish))
    notices = [*text.notices, *reader.notices(text.name), *_unread(text.name, root)]
    return with_clues(grid, clues, text.name, notices)


def _unread(name: str, root: Element) -> list[str]:
    """A notice of what a solver would see of a file, and what is not read."""
    parts = {
        part
        for element in root.iter()
        for key in (element.tag, *(key for key, value in element.items() if value))
        if (part := _UNREAD.get(key))
    }
    if {cell.get("background-shape") or "circle" for cell in root.iter("cell")} - {"circle"}:
        parts.add("shapes other than circles")
    return [f"{name}: left out its {', '.join(sorted(parts))}"] if parts else []


def _root(text: Text) -> Element:
    """Parse the XML. Its tags come back in lower case, and without their namespaces."""
    if text.content.count("<") + text.content.count("=") > MAX_TAGS:
        raise InputError(text.name, f"the XML has more than the limit of {MAX_TAGS:,} tags")
    content = _HTML_ENTITY.sub(lambda found: html.escape(html.unescape(found[0])), text.content)
    try:
        root: Element = ElementTree.fromstring(content.lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        cause = "XML with a DOCTYPE could expand without limit, or open other files; remove it"
        raise InputError(text.name, cause) from None
    except ParseError as error:
        blank_lines = content.count("\n", 0, len(content) - len(content.lstrip()))
        line, _ = error.position
        cause = f"this is not valid XML: {str(error).partition(':')[0]}"
        raise InputError(text.name, cause, blank_lines + line) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].lower()
    return root


def _crossfire_puzzle(name: str, root: Element, reader: CellReader) -> tuple[Grid, list[FileClue]]:
    table = root.find("grid")
    if table is None:
        raise InputError(name, "this CrossFire file has no GRID")
    width = _dimension(name, table, "width")
    # A space is an open cell in a line of the right length. In any other it is indentation.
    lines = [
        line if len(line) == width else line.strip() for line in (table.text or "").split("\n")
    ]
    lines = [line for line in lines if line]
    check_lines(name, lines, width)
    rebuses = {rebus.get("input"): rebus.get("letters", "") for rebus in root.iter("rebus")}

    def cell(symbol: str) -> str:
        return BLOCK if symbol == "." else reader.cell(rebuses.get(symbol, symbol))

    rows = tuple(tuple(map(cell, line)) for line in lines)
    circled = map(int, re.findall("(?<![-0-9])[0-9]{1,9}", root.findtext("circles", "")))
    about = About(
        title=_crossfire_text(root.find("title")),
        author=_crossfire_text(root.find("author")),
        copyright=_crossfire_text(root.find("copyright")),
        notes=_crossfire_text(root.find("notes")),
        circles=frozenset(divmod(index, width) for index in circled if index < width * len(rows)),
    )
    grid = Grid(rows, about=about)

    slots = {slot.name: slot for slot in clued_slots(grid)}
    clues = []
    for word in root.iter("word"):
        slot = slots.get(word.get("num", "") + word.get("dir", "")[:1].upper())
        clues.append(FileClue([slot] if slot else [], _crossfire_text(word)))
    return grid, clues


def _compiler_puzzle(name: str, root: Element, reader: CellReader) -> tuple[Grid, list[FileClue]]:
    puzzle = next(
        (element for element in root.iter() if element.tag in ("crossword", "coded")), None
    )
    table = None if puzzle is None else puzzle.find("grid")
    if puzzle is None or table is None:
        cause = "this XML is no crossword of Crossword Compiler or CrossFire"
        raise InputError(name, f"{cause}; export it as .puz or .ipuz")
    height = _dimension(name, table, "height")
    width = _dimension(name, table, "width")
    check_size(name, height, width)
    squares = _squares(name, table, height, width)
    cells = {place: _compiler_cell(square, reader) for place, square in squares.items()}
    rows = tuple(
        tuple(cells.get((row, column), OUTSIDE) for column in range(width)) for row in range(height)
    )
    sides: list[tuple[Place, str]] = []
    labels = {}
    circles = set()
    shades = {}
    starters = set()
    for place, square in squares.items():
        sides += [(place, side) for bar, side in _BARS.items() if square.get(bar) == "true"]
        if square.get("number", "").isalnum():
            labels[place] = square.attrib["number"]
        if square.get("background-shape") == "circle":
            circles.add(place)
        if cells[place] not in SOLID:
            if shade := shade_of(square.get("background-color")):
                shades[place] = shade
            if square.get("hint") == "true":
                starters.add(place)
    description = _text(root.find(".//metadata/description"))
    instructions = _text(root.find(".//instructions"))
    about = About(
        title=_text(root.find(".//metadata/title")),
        author=_text(root.find(".//metadata/creator")),
        copyright=_text(root.find(".//metadata/copyright")),
        notes=description or instructions,
        instructions=instructions if description else "",
        circles=frozenset(circles),
        shades=shades,
        starters=frozenset(starters),
        shows_enumerations=any(clue.get("format") for clue in puzzle.iter("clue")),
    )
    grid = Grid(rows, bars=bars_inside(sides, rows), labels=labels, about=about)
    return grid, _compiler_clues(name, puzzle, grid)


def _squares(name: str, table: Element, height: int, width: int) -> dict[Place, Element]:
    """The element of each cell. One may stand for a range of cells, and a cell may have none."""
    squares: dict[Place, Element] = {}
    named = 0
    for square in table.iter("cell"):
        rows = _span(name, square, "y", may_be_a_run=True)
        columns = _span(name, square, "x", may_be_a_run=True)
        named += len(rows) * len(columns)
        is_inside = min(rows.start, columns.start) >= 0 and rows.stop <= height
        # A range may lie under single cells, but many ranges would just take time.
        if not (is_inside and columns.stop <= width) or named > _MOST_LAYERS * height * width:
            raise InputError(name, f"the cells do not make up a grid of {height}x{width}")
        squares |= dict.fromkeys(product(rows, columns), square)
    return squares


def _compiler_cell(square: Element, reader: CellReader) -> str:
    kind = square.get("type", "letter")
    letters = square.get("solution", "")
    if kind == "void":
        return OUTSIDE
    if kind == "block" or (kind == "clue" and not letters.isalpha()):
        return BLOCK
    if not letters and square.get("hint") == "true":  # The solver is given this letter.
        letters = square.get("solve-state", "")
    return reader.cell(letters)


def _compiler_clues(name: str, puzzle: Element, grid: Grid) -> list[FileClue]:
    by_first_two_cells = {slot.cells[:2]: slot for slot in clued_slots(grid)}
    slots_by_word = {
        word.get("id"): _slots_of_word(name, word, by_first_two_cells)
        for word in puzzle.iter("word")
    }
    bent_words = [word for word, slots in slots_by_word.items() if not slots]
    if 2 * len(bent_words) > len(slots_by_word):
        raise InputError(
            name,
            f"{counted(len(bent_words), 'word')} of this puzzle run neither across nor down "
            "between blocks or bars, so it cannot be filled as a crossword",
        )
    clues = []
    for clue in puzzle.iter("clue"):
        slots = slots_by_word.get(clue.get("word"), [])
        if clue.get("is-link"):  # "See 1" names the whole word of 1, and has its own number.
            slots = [slot for slot in slots if slot.name[:-1] == clue.get("number")][-1:]
        clues.append(FileClue(slots, _text(clue), clue.get("format", "")))
    return clues


def _slots_of_word(
    name: str, word: Element, by_first_two_cells: dict[tuple[Place, ...], Slot]
) -> list[Slot]:
    """The slot of a word, or several if they are linked; none if its cells are not whole slots."""
    places = [place for part in word.iter() if "x" in part.attrib for place in _places(name, part)]
    slots = []
    start = 0
    while start < len(places):
        slot = by_first_two_cells.get(tuple(places[start : start + 2]))
        if slot is None or tuple(places[start : start + len(slot.cells)]) != slot.cells:
            return []
        slots.append(slot)
        start += len(slot.cells)
    return slots


def _places(name: str, element: Element) -> list[Place]:
    """The cell that an element's `x` and `y` name, or the cells if one of them is a run."""
    rows = _span(name, element, "y", may_be_a_run=True)
    columns = _span(name, element, "x", may_be_a_run=len(rows) <= 1)
    return [(row, column) for row in rows for column in columns]


def _span(name: str, element: Element, key: str, may_be_a_run: bool) -> range:
    written = element.get(key, "")
    found = _SPAN.fullmatch(written)
    if not found or (found["last"] and not may_be_a_run):
        raise InputError(name, f"a {element.tag} has {quoted(written)} for its {key}")
    last = int(found["last"] or found["first"])
    return range(int(found["first"]) - 1, min(last, MAX_SIDE + 1))


def _dimension(name: str, table: Element, key: str) -> int:
    written = table.get(key, "")
    if not re.fullmatch("[0-9]{1,9}", written):
        raise InputError(name, f"the grid's {key} should be a number, not {quoted(written)}")
    return int(written)


def _crossfire_text(element: Element | None) -> str:
    """CrossFire has no elements for styles, so constructors type HTML into its fields."""
    return "" if element is None else markup.from_html("".join(element.itertext()).strip())


def _text(element: Element | None) -> str:
    """An element's text, with the styles and the line breaks of the elements in it."""
    return "" if element is None else stripped(text_of(_runs(element, ())))


def _runs(element: Element, around: tuple[str, ...]) -> Iterator[Run]:
    """`around` are the names of the elements that this one is in."""
    names = (*around, markup.SAME_STYLE.get(element.tag, element.tag))
    if len(around) > _DEEPEST_STYLE:
        yield run_in(names, "".join(element.itertext()))
        return
    if element.tag in ("br", *markup.BLOCKS):
        yield Run("\n")
    yield run_in(names, _unindented(element.text))
    for child in element:
        yield from _runs(child, names)
        yield run_in(names, _unindented(child.tail))


def _unindented(text: str | None) -> str:
    """A line break with an indentation after it is only the layout of the file."""
    return re.sub(r"\n[ \t]+", " ", text or "")
