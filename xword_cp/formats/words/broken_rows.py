"""Rows of a list that run over several lines, since a spreadsheet quotes a cell's line breaks.

Each such *broken row* is put on one line before the list is read. Everything else can then go by
lines, and cut the list into pieces at any of them.
"""

import csv
import io
import re
from dataclasses import replace
from itertools import islice

from xword_cp.formats.text import Text

# No clue has this many lines. Without a bound, each stray quote could cost a pass over the file.
_MOST_LINES = 100
# A quotation mark that starts a field, and that its line does not close.
_OPEN_QUOTE = re.compile(r'"(?<![^,;\t\n]")(?:[^"\n]|"")*+\n')
_LINE = re.compile(r".*\n|.+")
_GROUPED_DIGITS = re.compile(r"(?<=\d),(?=\d{3}\b)")


def with_whole_rows(text: Text) -> Text:
    """Put each broken row on its first line. Its others go blank, so lines keep their numbers."""
    content = text.content
    parts = []
    copied = 0  # The offset up to which the content is in `parts`.
    tried = 0  # The offset up to which it has been searched.
    while quote := _OPEN_QUOTE.search(content, tried):
        start = content.rfind("\n", 0, quote.start()) + 1
        tried = quote.end()
        if row := _broken_row(content, start):
            line, line_count = row
            parts += [content[copied:start], line, "\n" * line_count]
            for _ in range(line_count - 1):
                tried = text.end_of_line(tried)
            copied = tried
    return replace(text, content="".join([*parts, content[copied:]]))


def _broken_row(content: str, start: int) -> tuple[str, int] | None:
    """The broken row at an offset, as one line, and how many lines it took. None if it is none."""
    for separator in "\t;,":
        lines = (line[0] for line in islice(_LINE.finditer(content, start), _MOST_LINES))
        reader = csv.reader(
            (f"{line.rstrip()}\n" for line in lines), delimiter=separator, strict=True
        )
        try:
            fields = next(reader)
        except csv.Error:
            continue
        if reader.line_num > 1 and _is_one_row(fields, separator):
            one_line = io.StringIO()
            writer = csv.writer(one_line, delimiter=separator, lineterminator="")
            writer.writerow(re.sub(r"\n\s*", " ", field) for field in fields)
            return one_line.getvalue(), reader.line_num
    return None


def _is_one_row(fields: list[str], separator: str) -> bool:
    """Whether a row that CSV allows is meant as one.

    In a list that is typed by hand, one clue may start with a quotation mark and a later one end
    with one, as `12"` does. Then the lines between them still look like rows of their own. A list
    with commas is most often a spreadsheet's, so there only such inches raise that doubt.
    """
    first, *others = fields
    if not others or first.lstrip().startswith("#"):
        return False
    if separator == "," and re.search("[;\t]", first):  # The comma is just part of a clue.
        return False
    broken = [field for field in others if "\n" in field]
    if separator == "," and broken and not any(field[-1].isdigit() for field in broken):
        return True
    inner_lines = first.split("\n") if "\n" in first else []
    for field in others:
        inner_lines += field.split("\n")[1:]
    like_a_row = re.compile(rf"{separator}\S")
    return not any(like_a_row.search(_GROUPED_DIGITS.sub("", line)) for line in inner_lines)
