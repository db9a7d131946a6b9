"""Pages as one SVG: each one's title, its grid, and its lists side by side."""

import re
import textwrap
from collections.abc import Sequence

from xword_cp.formats.sheets.pages import Page, PageList
from xword_cp.puzzle.alphabets import isolating_marks
from xword_cp.puzzle.picture import CELL, MARGIN, as_xml
from xword_cp.puzzle.styled import Run, Styled, joined, runs_of, text_of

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
_ATTRIBUTES = {
    "b": _BOLD,
    "i": ' font-style="italic"',
    "u": ' text-decoration="underline"',
    "s": ' text-decoration="line-through"',
}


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
        self._right_to_left = False  # That of the page being added.

    def add_page(self, page: Page) -> None:
        self._right_to_left = page.right_to_left
        self._add_lines(_wrapped(page.version, self._width), _BOLD)
        self._add_lines(_wrapped(page.name and f"{page.name}: {'_' * 40}", self._width))
        # A title's letters are nearly twice as wide as others.
        self._add_lines(
            _wrapped(page.title, self._width / 2), ' font-size="22"' + _BOLD, TITLE_LINE
        )
        for text in (page.author, *page.contact, page.notes):
            self._add_lines(_wrapped(text, self._width))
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
        self._add_text(page_list.heading, left, y, _BOLD)
        for number, clue, answer in page_list.rows:
            self._add_text(number, left, y + LINE, _BOLD)
            text = joined(clue, " – " if clue and answer else "", answer)
            indent = max(INDENT, LETTER_WIDTH * (len(number) + 1)) if number else 0
            for line in _wrapped(text, max(width - indent - GUTTER, INDENT)) or [""]:
                y += LINE
                self._add_text(line, left + indent, y)
        return y

    def _add_text(self, text: str, x: float, y: int, style: str = "") -> None:
        """`x` is measured from the side at which the page's lines start."""
        if self._right_to_left:
            x = self._width - x
            style += ' text-anchor="end"'
        before, after = isolating_marks(text, among_right_to_left=False)
        content = "".join(map(_tspans, runs_of(text)))
        self._parts.append(f'<text x="{x:.0f}" y="{y}"{style}>{before}{content}{after}</text>')


def _tspans(run: Run) -> str:
    content = as_xml(run.text)
    for style in run.styles:
        content = f"<tspan{_ATTRIBUTES[style]}>{content}</tspan>"
    return content


def _grid_length(cells: int) -> int:
    return CELL * cells + 2 * MARGIN


def _wrapped(text: str, width: float) -> list[str]:
    if not text:
        return []
    # Not every viewer raises and lowers letters, so those are written in their plain form.
    letters = [
        Run(letter, tuple(style for style in run.styles if style in _ATTRIBUTES))
        for run in runs_of(text)
        for letter in re.sub(r"[^\S\n]", " ", Styled([run]))
    ]
    plain = "".join(letter.text for letter in letters)
    capitals = [letter for letter in plain if letter.isupper()]
    letter_width = LETTER_WIDTH + CAPITAL_EXTRA * len(capitals) / len(plain)
    lines = []
    end = 0
    for paragraph in plain.split("\n"):
        for line in textwrap.wrap(paragraph, int(width / letter_width)):
            start = plain.index(line, end)
            end = start + len(line)
            lines.append(text_of(letters[start:end]))
    return lines
