"""Reading a crossword in any format, after telling which one its file is in."""

import re
from dataclasses import replace

from xword_cp.errors import InputError, XwordError
from xword_cp.formats.grids.text_grid import parse_text_grid
from xword_cp.formats.reading import PLAIN, GridFormat, Reading
from xword_cp.formats.text import PUZ_MARK, ZIP_MARK, Source, Text, decode, paths_of, read_bytes
from xword_cp.messages import Message, Option
from xword_cp.puzzle.grid import Grid

MAX_MEGABYTES = 16

# The start of a JSON object, perhaps wrapped in a call such as `ipuz(`.
_JSON = re.compile(r"\s*(?:[\w.$]+\s*\(\s*)?\{")
_XML = re.compile(r"\s*<[?!a-zA-Z]")
_WEB_PAGE = re.compile(r"\s*<!doctype html", re.IGNORECASE)
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,100}encoding=["']([\w.-]+)""")
_XD = re.compile(
    r"^ *## +[Gg]rid *$"  # A heading.
    r"|^ *[AD]\d+\. .* ~"  # A clue and its answer.
    r"|\A\s*\w+:.*(?:\n\w+:.*)*+\n\n\n\s*[A-Z#.]{2,}$",  # Metadata, two blank lines and a row.
    re.MULTILINE,
)
# The first clue of even the largest .xd grid is within this many characters.
_XD_WITHIN = 100_000
# An Exolve puzzle may be part of a web page, and begins within this many characters.
_UNREAD_WITHIN = 20_000
# Formats that are recognised only to say what to do with them.
_UNREAD = {
    "Across Lite's text format": re.compile(r"\s*<ACROSS PUZZLE"),
    "an Exolve puzzle": re.compile(r"(?s).*?exolve-begin"),
    "a Qxw file": re.compile(r"\s*#QXW"),
}


def load_grid(source: Source, reading: Reading = PLAIN) -> Grid:
    """Read a grid. Its content decides the format, unless `reading` names one.

    The module of a format is imported only when it is needed, which keeps a command's start quick.
    """
    name, data = read_bytes(source, MAX_MEGABYTES)
    kind = reading.grid_format
    if data.startswith(ZIP_MARK) and kind in (None, GridFormat.JPZ):
        from xword_cp.formats.grids.xml_files import unzipped

        data = unzipped(name, data, MAX_MEGABYTES)
        kind = GridFormat.JPZ
    if kind == GridFormat.PUZ or (kind is None and PUZ_MARK in data):
        from xword_cp.formats.grids.puz_file import parse_puz

        grid = parse_puz(name, data, reading.fold_accents)
    else:
        text = decode(name, data, reading.encoding or _declared_encoding(data))
        grid = grid_from_text(text, replace(reading, grid_format=kind))
    grid = replace(grid, sources=paths_of(source))
    if not grid.slots:
        advice = (Option("symbols"), " names its open cell and its block") if grid.dialect else ()
        raise InputError(name, Message("the grid has no slot to fill", advice=advice))
    return grid


def grid_from_text(text: Text, reading: Reading = PLAIN) -> Grid:
    kind = reading.grid_format or _recognise(text)
    if kind == GridFormat.IPUZ:
        from xword_cp.formats.grids.ipuz_file import parse_ipuz

        return parse_ipuz(text, reading.fold_accents)
    if kind in (GridFormat.JPZ, GridFormat.CFP):
        from xword_cp.formats.grids.xml_files import parse_xml

        return parse_xml(text, reading.fold_accents)
    if kind == GridFormat.XD:
        from xword_cp.formats.grids.xd_file import parse_xd

        return parse_xd(text, reading)
    return parse_text_grid(text, reading)


def _declared_encoding(data: bytes) -> str | None:
    """The code page that an XML file names for itself, if it is one that Python has."""
    found = _XML_ENCODING.match(data)
    if not found or found[1].lower().startswith(b"utf"):  # Unicode is known by its bytes.
        return None
    try:
        return Reading(encoding=found[1].decode()).encoding
    except XwordError:
        return None


def _recognise(text: Text) -> GridFormat | None:
    """The format of a text, or None if it is a plain grid in one of the dialects."""
    if _JSON.match(text.content):
        return GridFormat.IPUZ
    for name, mark in _UNREAD.items():
        if mark.match(text.content, 0, _UNREAD_WITHIN):
            raise InputError(text.name, f"this is {name}; export it as .puz or .ipuz")
    if _WEB_PAGE.match(text.content):
        cause = "this is a web page; keep a puzzle as an .ipuz, from which a page can be made again"
        raise InputError(text.name, cause)
    if text.name.lower().endswith(".xd") or _XD.search(text.content, 0, _XD_WITHIN):
        return GridFormat.XD
    return GridFormat.JPZ if _XML.match(text.content) else None
