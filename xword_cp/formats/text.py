"""Any text file, however it was saved, as plain lines. Every text format starts here."""

import codecs
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from xword_cp.errors import InputError
from xword_cp.store.files import STDIN

Source = str | os.PathLike[str] | IO[Any]
"""A path, `-` for standard input, or an open file."""

MEGABYTE = 2**20
PUZ_MARK = b"ACROSS&DOWN\0"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Text:
    """A decoded file: LF line ends, ordinary spaces, composed accents."""

    name: str
    content: str
    notices: tuple[str, ...] = ()
    first_line: int = 1

    def pieces(self) -> Iterator["Text"]:
        """Some thousands of whole lines at a time: work on a huge file at once holds up Ctrl-C."""
        start, line = 0, self.first_line
        while start < len(self.content):
            end = self.content.find("\n", start + 2**15) + 1 or len(self.content)
            yield Text(self.name, self.content[start:end], first_line=line)
            start, line = end, line + self.content.count("\n", start, end)

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, each with its number, less the spaces at its end."""
        for piece in self.pieces():
            for number, line in enumerate(piece.content.split("\n"), piece.first_line):
                if line := line.rstrip():
                    yield number, line


def read_bytes(source: Source, megabytes: int) -> tuple[str, bytes]:
    """A source's name for messages, and its content, if that is no more than `megabytes`."""
    name, most = _name(source), megabytes * MEGABYTE
    try:
        if source == STDIN:
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        elif isinstance(source, str | os.PathLike):
            if os.path.isdir(source):
                raise InputError(name, "this is a folder; name a file")
            with open(source, "rb") as file:
                data = file.read(most + 1)
        else:
            data = source.read(most + 1)
    except FileNotFoundError:
        raise InputError(name, "there is no such file") from None
    except OSError as error:
        raise InputError(name, f"cannot be read: {error.strerror or error}") from None
    if len(data) > most:
        raise InputError(name, f"the file is larger than the limit of {megabytes} MB")
    return name, data.encode() if isinstance(data, str) else data


def paths_of(source: Source) -> tuple[str, ...]:
    """A source as a path that still holds in another folder, if it has one."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(name, str | os.PathLike):
        return ()
    return (STDIN if source == STDIN else os.path.abspath(name),)


def list_folder(folder: os.PathLike[str]) -> list[str]:
    try:
        return os.listdir(folder)
    except FileNotFoundError:
        raise InputError(_name(folder), "there is no such folder") from None
    except OSError as error:
        raise InputError(_name(folder), f"cannot be read as a folder: {error.strerror}") from None


def read_text(source: Source, megabytes: int) -> Text:
    return decode(*read_bytes(source, megabytes))


def decode(name: str, data: bytes) -> Text:
    """Go by the byte order mark; without one, read UTF-8 or, failing that, Windows-1252."""
    marked = next((codec for mark, codec in _MARKS.items() if data.startswith(mark)), None)
    start = data[:8192].decode(marked or "latin-1", "replace")
    if PUZ_MARK in data[:8192]:
        raise InputError(name, "this is a .puz crossword, where a text file should be")
    if data.startswith(_NOT_TEXT) or _CONTROL.search(start):
        raise InputError(name, "this is not a plain text file; save it as text, in UTF-8")
    notices: tuple[str, ...] = ()
    try:
        content = data.decode(marked or "utf-8")
    except UnicodeDecodeError as error:
        if marked or _mostly_utf8(data):
            before = error.object[: error.start].decode(error.encoding, "replace")
            cause = "a character is broken; save the file as UTF-8"
            raise InputError(name, cause, _with_lf(before).count("\n") + 1) from None
        content = data.decode("cp1252", "replace")
        notices = (f"{name} is not UTF-8, so it was read as Windows-1252",)

    content = _with_lf(content).rstrip("\x1a")  # DOS ends a file with Ctrl-Z.
    if not content.isascii():
        content = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", content)))
    if not content or content.isspace():
        raise InputError(name, "the file is empty")
    return Text(name, content, notices)


def _name(source: Source) -> str:
    if source == STDIN:
        return "standard input"
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return str(getattr(source, "name", "the text"))


def _with_lf(content: str) -> str:
    return content.replace("\r\n", "\n").replace("\r", "\n")


def _mostly_utf8(data: bytes) -> bool:
    """Windows-1252 hardly ever spells valid UTF-8 by chance, so such a file is a damaged one."""
    content = data.decode("utf-8", "replace")
    beyond_ascii = len(content) - len(content.encode("ascii", "ignore"))
    return beyond_ascii >= 2 * content.count("\ufffd")
