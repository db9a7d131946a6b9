"""The first sheet of an Excel workbook, as the text that a spreadsheet would save as CSV."""

import datetime
import io
import warnings
import zipfile
from itertools import islice
from typing import Any

import openpyxl

from xword_cp.errors import InputError
from xword_cp.formats.text import MEGABYTE, Text, decode
from xword_cp.formats.words.columns import as_line
from xword_cp.messages import quoted

# This is the size after unzipping. It has room for a list of 300,000 words with their scores.
MAX_MEGABYTES = 64
MAX_ROWS = 2**20  # Excel's own limit.
# Columns beyond this many are not read.
MAX_COLUMNS = 50


def workbook_text(name: str, data: bytes) -> Text:
    """Each row is a line, so that a message about a line names the row."""
    try:
        rows, sheet_names = _first_sheet(name, data)
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part makes its code raise.
        raise InputError(name, "this workbook is damaged; save it again, or as CSV UTF-8") from None
    used = [column for column in range(MAX_COLUMNS) if any(row[column] for row in rows if row)]
    lines = (as_line([row[column] for column in used]) if row else "" for row in rows)
    text = decode(name, "\n".join(lines).encode("utf-8", "replace"))
    if len(sheet_names) == 1:
        return text
    first = quoted(sheet_names[0])
    notice = f"{name}: only the first of its {len(sheet_names)} sheets, {first}, is read"
    return Text(name, text.content, (notice,))


def _first_sheet(name: str, data: bytes) -> tuple[list[list[str]], list[str]]:
    """The rows, of which an empty one has no cells, and the names of all the sheets."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(file.file_size for file in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
            raise InputError(name, f"the workbook expands past the limit of {MAX_MEGABYTES} MB")
    with warnings.catch_warnings(action="ignore"):  # They are about styles, which do not matter.
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        cells = sheets[0].iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS)
        rows = [
            list(map(_as_shown, row)) if any(cell.value is not None for cell in row) else []
            for row in islice(cells, MAX_ROWS)
        ]
    return rows, [sheet.title for sheet in sheets]


def _as_shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and cell.number_format.endswith("%"):
        return f"{100 * value:.13g}%"
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)
