"""Crossword Compiler's `.xml` and `.jpz`, and CrossFire's `.cfp`.

In Crossword Compiler's files a *word* is an element that lists some cells, and a clue names its
word. A `.jpz` is such a file, perhaps zipped.
"""

import html
import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from xword_cp.errors import InputError
from xword_cp.formats.grids import markup
from xword_cp.formats.grids.cells import CellReader, bars_inside, check_lines, check_size
from xword_cp.formats.grids.clues import FileClue, clued_slots, with_clues
from xword_cp.formats.text import MEGABYTE, Text
from xword_cp.messages import counted, quoted
from xword_cp.puzzle.cells import BLOCK, MAX_SIDE, OUTSIDE, Place
from xword_cp.puzzle.grid import About, Grid, Slot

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
    reader = CellReader(fold_accents)
    read_puzzle = _crossfire_puzzle if root.tag == "crossfire" else _compiler_puzzle
    grid, clues = read_puzzle(text.name, root, reader)
    return with_clues(grid, clues, text.name, [*text.notices, *reader.notices(text.name)])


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
        title=_text(root.find("title")),
        author=_text(root.find("author")),
        copyright=_text(root.find("copyright")),
        notes=_text(root.find("notes")),
        circles=frozenset(divmod(index, width) for index in circled if index < width * len(rows)),
    )
    grid = Grid(rows, about=about)

    slots = {slot.name: slot for slot in clued_slots(grid)}
    clues = []
    for word in root.iter("word"):
        slot = slots.get(word.get("num", "") + word.get("dir", "")[:1].upper())
        clues.append(FileClue([slot] if slot else [], _text(word)))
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
    squares = {}
    for square in table.iter("cell"):
        if places := _places(name, square):
            squares[places[0]] = square
    if squares.keys() != {(row, column) for row in range(height) for column in range(width)}:
        raise InputError(name, f"the cells do not make up a grid of {height}x{width}")

    rows = tuple(
        tuple(_compiler_cell(squares[row, column], reader) for column in range(width))
        for row in range(height)
    )
    sides: list[tuple[Place, str]] = []
    labels = {}
    circles = set()
    for place, square in squares.items():
        sides += [(place, side) for bar, side in _BARS.items() if square.get(bar) == "true"]
        if square.get("number", "").isalnum():
            labels[place] = square.attrib["number"]
        if square.get("background-shape") == "circle":
            circles.add(place)
    about = About(
        title=_text(root.find(".//metadata/title")),
        author=_text(root.find(".//metadata/creator")),
        copyright=_text(root.find(".//metadata/copyright")),
        notes=_text(root.find(".//metadata/description")) or _text(root.find(".//instructions")),
        circles=frozenset(circles),
    )
    grid = Grid(rows, bars=bars_inside(sides, rows), labels=labels, about=about)
    return grid, _compiler_clues(name, puzzle, grid)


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


def _text(element: Element | None) -> str:
    return "" if element is None else markup.plain("".join(element.itertext())).strip()
