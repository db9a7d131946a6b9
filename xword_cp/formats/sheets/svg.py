"""Pages as one SVG: each one's title, its grid, and its lists side by side."""

import re
import textwrap
from collections.abc import Sequence

from xword_cp.formats.sheets.pages import Page
from xword_cp.puzzle.picture import CELL, MARGIN, as_xml

PADDING, LINE, LEAST_WIDTH = 16, 18, 560
# The width of a letter of a clue, with some to spare, and what a capital adds to it.
LETTER, CAPITAL = 7.5, 2.5


def svg_bytes(pages: Sequence[Page]) -> bytes:
    width = max(LEAST_WIDTH, *(CELL * page.columns + 2 * MARGIN for page in pages))
    parts, y = [], 0

    def write(text: str, x: float, y: int, style: str = "") -> None:
        parts.append(f'<text x="{x:.0f}" y="{y}"{style}>{as_xml(text)}</text>')

    for page in pages:
        for text, style in (
            (page.title, ' font-size="22" font-weight="bold"'),
            (page.author, ""),
            (page.notes, ""),
        ):
            for line in _wrapped(text, width / (1 + bool(style))):
                write(line, 0, y := y + LINE + 6 * bool(style), style)
        wide, high = CELL * page.columns + 2 * MARGIN, CELL * page.rows + 2 * MARGIN
        place = f'x="{(width - wide) // 2}" y="{y + 10}" width="{wide}" height="{high}"'
        parts.append(re.sub(r'width="\d+" height="\d+"', place, page.picture, count=1))
        top = y = y + high + LINE
        for number, (heading, rows) in enumerate(page.lists):
            x, below = number * width / len(page.lists), top + LINE
            write(heading.upper(), x, below, ' font-weight="bold"')
            for label, clue, answer in rows:
                write(label, x, below + LINE, ' font-weight="bold"')
                room = width / len(page.lists) - 40
                for line in _wrapped(" – ".join(filter(None, (clue, answer))), room) or [""]:
                    write(line, x + 28 * bool(label), below := below + LINE)
            y = max(y, below)
        for line in _wrapped(page.copyright, width):
            write(line, 0, y := y + LINE, ' font-size="10"')
        y += LINE
    size = f'width="{width + 2 * PADDING}" height="{y + 2 * PADDING}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    frame = f'<rect {size} fill="#fff"/><g transform="translate({PADDING} {PADDING})">'
    return "\n".join([opening, frame, *parts, "</g></svg>\n"]).encode()


def _wrapped(text: str, width: float) -> list[str]:
    letter = LETTER + CAPITAL * sum(map(str.isupper, text)) / (len(text) or 1)
    return [x for line in text.splitlines() for x in textwrap.wrap(line, int(width / letter))]
