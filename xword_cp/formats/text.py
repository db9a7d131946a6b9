"""Any text file, however it was saved, as plain lines. Every text format starts here."""

import codecs
import contextlib
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from xword_cp.errors import InputError
from xword_cp.messages import Message, Option
from xword_cp.store.files import STDIN

Source = str | os.PathLike[str] | IO[Any]
"""A path, `-` for standard input, or an open file."""

MEGABYTE = 2**20
# Every .puz file has this near its start.
PUZ_MARK = b"ACROSS&DOWN\0"
# Every zip file starts with this.
ZIP_MARK = b"PK\x03\x04"
# Soft hyphens, and marks of no width. They are dropped, since a user cannot see them to do so.
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")

# Work on a huge file all at once would hold up Ctrl-C, so it goes in pieces of about this length.
_PIECE_LENGTH = 2**15
# This much of a file's start is enough to tell whether it is text.
_START_LENGTH = 8192
# How zip files, those of old Office programs, and PDF, RTF, gzip, PNG and JPEG files begin.
_NOT_TEXT = (
    ZIP_MARK,
    b"\xd0\xcf\x11\xe0",
    b"%PDF-",
    b"{\\rtf",
    b"\x1f\x8b",
    b"\x89PNG",
    b"\xff\xd8\xff",
)
# Control characters that binary files are full of, and text files do not have.
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_SAVE_AS_UTF_8 = ("save it as text in UTF-8, or name its ", Option("encoding"))


class EmptyFileError(InputError):
    pass


@dataclass(frozen=True)
class Text:
    """A decoded file, or a part of one: LF line ends, ordinary spaces, composed accents."""

    name: str  # The file's, for messages.
    content: str
    notices: tuple[str, ...] = ()
    first_line: int = 1  # The number in the file of the content's first line.

    def after(self, line: int) -> "Text":
        """The text without its lines up to that number."""
        parts = self.content.split("\n", line)
        rest = parts[line] if line < len(parts) else ""
        return Text(self.name, rest, self.notices, line + 1)

    def pieces(self) -> Iterator["Text"]:
        """The text in pieces of some thousands of whole lines."""
        start = 0
        line = self.first_line
        while start < len(self.content):
            end = self.end_of_line(start + _PIECE_LENGTH)
            yield Text(self.name, self.content[start:end], first_line=line)
            line += self.content.count("\n", start, end)
            start = end

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, each with its number, less the spaces at its end."""
        for piece in self.pieces():
            for number, line in enumerate(piece.content.split("\n"), piece.first_line):
                if line := line.rstrip():
                    yield number, line

    def end_of_line(self, offset: int) -> int:
        """The offset just past the line that holds `offset`, and past its line break."""
        line_break = self.content.find("\n", offset)
        return len(self.content) if line_break < 0 else line_break + 1


def read_text(source: Source, megabytes: int, encoding: str | None = None) -> Text:
    name, data = read_bytes(source, megabytes)
    return decode(name, data, encoding)


def read_bytes(source: Source, megabytes: int) -> tuple[str, bytes]:
    """A source's name for messages, and its content, if that is no more than `megabytes`."""
    name = _name(source)
    most = megabytes * MEGABYTE
    try:
        if source == STDIN:
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        elif isinstance(source, str | os.PathLike):
            if os.path.isdir(source):
                raise InputError(name, "this is a folder; name a file")
            with open(source, "rb") as file:
                data = file.read(most + 1)
        elif hasattr(source, "read"):
            data = source.read(most + 1)
        else:
            raise TypeError(f"give a path or an open file, not a {type(source).__name__}")
    except FileNotFoundError:
        raise InputError(name, "there is no such file") from None
    except OSError as error:
        raise InputError(name, f"cannot be read: {error.strerror or error}") from None
    if len(data) > most:
        raise InputError(name, f"the file is larger than the limit of {megabytes} MB")
    return name, data.encode() if isinstance(data, str) else data


def paths_of(source: Source) -> tuple[str, ...]:
    """A source's absolute path, which no output may replace; nothing if it has no path."""
    if source == STDIN:
        return (STDIN,)
    if isinstance(source, str | os.PathLike):
        return (os.path.abspath(source),)
    return (os.path.abspath(source.name),) if _is_open_on_its_name(source) else ()


def list_folder(folder: os.PathLike[str]) -> list[str]:
    try:
        return os.listdir(folder)
    except FileNotFoundError:
        raise InputError(_name(folder), "there is no such folder") from None
    except OSError as error:
        raise InputError(_name(folder), f"cannot be read as a folder: {error.strerror}") from None


def decode(name: str, data: bytes, encoding: str | None = None) -> Text:
    """Turn a file's bytes into tidy text. `encoding` is used only if they are not in Unicode."""
    if PUZ_MARK in data[:_START_LENGTH]:
        raise InputError(name, "this is a .puz crossword, where a text file should be")
    if data.startswith(_NOT_TEXT):
        raise InputError(name, "this is not a plain text file; save it as text or CSV, in UTF-8")
    try:
        content, is_guess = _decoded(data, encoding)
    except UnicodeError as error:
        before = data[: getattr(error, "start", 0)].decode("latin-1")
        line = _with_lf(before).count("\n") + 1
        cause = Message("a character is broken", advice=_SAVE_AS_UTF_8)
        raise InputError(name, cause, line) from None
    if _CONTROL.search(content, 0, _START_LENGTH):
        raise InputError(name, Message("this is not a plain text file", advice=_SAVE_AS_UTF_8))

    content = _with_lf(content).rstrip("\x1a")  # DOS ends a file with Ctrl-Z.
    if not content.isascii():
        content = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", INVISIBLE.sub("", content)))
    if not content or content.isspace():
        raise EmptyFileError(name, "the file is empty")
    return Text(name, content, (_guessed_encoding(name),) if is_guess else ())


def _decoded(data: bytes, encoding: str | None) -> tuple[str, bool]:
    """The characters of a file, and whether their encoding is only a guess."""
    # Seven-bit bytes say nothing for UTF-8: they may be UTF-16 without its mark, or ISO 2022.
    if not (encoding and data.isascii()):
        with contextlib.suppress(UnicodeError):
            return data.decode(_unicode_encoding(data)), False
    if encoding:
        return data.decode(encoding), False
    try:
        return data.decode("cp1252"), True
    except UnicodeError:
        return data.decode("utf-8"), False  # This fails again, at the place that is worth naming.


def _unicode_encoding(data: bytes) -> str:
    """The encoding that a file's byte order mark names. Without a mark, it is UTF-8."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8"


def _guessed_encoding(name: str) -> Message:
    advice = (
        "if letters look wrong, name its own, as in ",
        Option("encoding", "cp1254"),
        "; utf-8 finds a damaged line",
    )
    return Message(f"{name} is not UTF-8, so it was read as Windows-1252", advice=advice)


def _with_lf(content: str) -> str:
    return content.replace("\r\n", "\n").replace("\r", "\n")


def _name(source: Source) -> str:
    if source == STDIN:
        return "standard input"
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return str(getattr(source, "name", "the text"))


def _is_open_on_its_name(file: IO[Any]) -> bool:
    """Whether a file object's `name` is its path. That of an upload, say, is just for messages."""
    name = getattr(file, "name", None)
    if not isinstance(name, str | os.PathLike):
        return False
    try:
        return os.path.samestat(os.stat(name), os.fstat(file.fileno()))
    except (OSError, ValueError, AttributeError):
        return False
