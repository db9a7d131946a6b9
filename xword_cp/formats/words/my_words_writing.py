"""Adding a verdict to the file of a user's own words, in that file's own layout and encoding."""

import contextlib
import csv
import io
from itertools import product

from xword_cp.errors import InputError, XwordError
from xword_cp.formats.text import EmptyFileError, decode
from xword_cp.formats.words.broken_rows import with_whole_rows
from xword_cp.formats.words.columns import PATTERNS, Columns
from xword_cp.formats.words.my_words import USUAL_ROLES, Verdict, columns_of, verdicts_of
from xword_cp.messages import quoted
from xword_cp.puzzle.words import fold, letters_of


def new_verdict(written: str, score: float, clue: str) -> Verdict:
    spelling = fold(" ".join(written.split()))
    if not letters_of(spelling).isalpha():
        raise XwordError(f"{quoted(written)} is not a word; write letters and spaces")
    return Verdict(letters_of(spelling), spelling, float(f"{score:g}"), " ".join(clue.split()))


def with_verdict(name: str, data: bytes, verdict: Verdict, encoding: str | None) -> bytes:
    """A file's content with one more line, which is read back to see that all is as it was."""

    def read(content: bytes) -> tuple[Columns, list[Verdict]]:
        try:
            text = with_whole_rows(decode(name, content, encoding))
        except EmptyFileError:
            return Columns(USUAL_ROLES), []
        return columns_of(text), list(verdicts_of(text, fold_accents=False, turkish=False))

    columns, before = read(data)
    ending = "\r\n" if b"\r" in data else "\n"
    line = _line(verdict, columns) + ending
    codecs = ("utf-8", "utf-16-le", "utf-16-be", encoding or "cp1252")
    for codec, added in product(codecs, (line, ending + line)):
        with contextlib.suppress(UnicodeError, InputError):
            content = data + added.encode(codec)
            if read(content)[1] == [*before, verdict]:
                return content
    raise InputError(name, "no score can be added in its layout; save it as word;score;clue")


def _line(verdict: Verdict, columns: Columns) -> str:
    fields = {"word": verdict.spelling, "score": f"{verdict.score:g}", "clue": verdict.clue}
    row = [fields.get(role, "") for role in columns.roles]
    if not (verdict.clue or columns.preamble):
        row = row[:2]
    separator = " " if columns.separator in PATTERNS else columns.separator or ";"
    if len(separator) > 1 or separator == " ":
        return separator.join(row)
    # A semicolon or a quotation mark of the clue's own would otherwise be misread.
    has_marks = bool(set(';"') & set(verdict.clue))
    line = io.StringIO()
    csv.writer(
        line,
        delimiter=separator,
        lineterminator="",
        quoting=csv.QUOTE_ALL if has_marks else csv.QUOTE_MINIMAL,
    ).writerow(row)
    return line.getvalue()
