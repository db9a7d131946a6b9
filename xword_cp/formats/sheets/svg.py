"""Pages as one SVG: each one's title, its grid, and its lists side by side."""

import re
import textwrap
from collections.abc import Sequence

from xword_cp.formats.sheets.pages import Page, PageList
from xword_cp.puzzle.picture import CELL, MARGIN, as_xml

# All lengths are in pixels. This one is the white around the whole drawing.
PADDING = 16
# From one line of text to the next.
LINE = 18
# The same for a title, which is larger.
TITLE_LINE = 24
# Under a small grid, the clues still need this much room.
LEAST_WIDTH = 560
# From a row's number to its clue.
INDENT = 28
# The white to the right of a list.
GUTTER = 12
# SVG does not wrap text, so its width is estimated: this for each letter, with some to spare.
LETTER_WIDTH = 7.5
# A capital is this much wider.
CAPITAL_EXTRA = 2.5

_BOLD = ' font-weight="bold"'


def svg_bytes(pages: Sequence[Page]) -> bytes:
    drawing = _Drawing(max(LEAST_WIDTH, *(_grid_length(page.columns) for page in pages)))
    for page in pages:
        drawing.add_page(page)
    return drawing.svg().encode()


class _Drawing:
    """A drawing that grows downwards. `_y` is how far it has got."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._y = 0
        self._parts: list[str] = []

    def add_page(self, page: Page) -> None:
        # A title's letters are nearly twice as wide as others.
        self._add_lines(
            _wrapped(page.title, self._width / 2), ' font-size="22"' + _BOLD, TITLE_LINE
        )
        self._add_lines(_wrapped(page.author, self._width))
        self._add_lines(_wrapped(page.notes, self._width))
        self._add_grid(page)
        top = self._y
        for index, page_list in enumerate(page.lists):
            left = index * self._width / len(page.lists)
            bottom = self._add_list(page_list, left, top, self._width / len(page.lists))
            self._y = max(self._y, bottom)
        self._add_lines(_wrapped(page.copyright, self._width), ' font-size="10"')
        self._y += LINE

    def svg(self) -> str:
        size = f'width="{self._width + 2 * PADDING}" height="{self._y + 2 * PADDING}"'
        font = 'font-family="sans-serif" font-size="13"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>'
        frame = f'<rect {size} fill="#fff"/><g transform="translate({PADDING} {PADDING})">'
        return "\n".join([opening, frame, *self._parts, "</g></svg>\n"])

    def _add_lines(self, lines: list[str], style: str = "", line_height: int = LINE) -> None:
        for line in lines:
            self._y += line_height
            self._add_text(line, 0, self._y, style)

    def _add_grid(self, page: Page) -> None:
        width = _grid_length(page.columns)
        height = _grid_length(page.rows)
        box = (
            f'x="{(self._width - width) // 2}" y="{self._y + 10}" width="{width}" height="{height}"'
        )
        self._parts.append(re.sub(r'width="\d+" height="\d+"', box, page.picture, count=1))
        self._y += height + LINE

    def _add_list(self, page_list: PageList, left: float, top: int, width: float) -> int:
        """Draw a list, and return where it ends."""
        y = top + LINE
        self._add_text(page_list.heading.upper(), left, y, _BOLD)
        for number, clue, answer in page_list.rows:
            self._add_text(number, left, y + LINE, _BOLD)
            text = " – ".join(part for part in (clue, answer) if part)
            for line in _wrapped(text, width - (INDENT + GUTTER)) or [""]:
                y += LINE
                self._add_text(line, left + INDENT if number else left, y)
        return y

    def _add_text(self, text: str, x: float, y: int, style: str = "") -> None:
        self._parts.append(f'<text x="{x:.0f}" y="{y}"{style}>{as_xml(text)}</text>')


def _grid_length(cells: int) -> int:
    return CELL * cells + 2 * MARGIN


def _wrapped(text: str, width: float) -> list[str]:
    if not text:
        return []
    capitals = [letter for letter in text if letter.isupper()]
    letter_width = LETTER_WIDTH + CAPITAL_EXTRA * len(capitals) / len(text)
    letters_a_line = int(width / letter_width)
    return [part for line in text.splitlines() for part in textwrap.wrap(line, letters_a_line)]
