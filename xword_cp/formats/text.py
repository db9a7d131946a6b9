"""Any text file, however it was saved, as plain lines. Every text format starts here."""

import math
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

import charset_normalizer

from xword_cp.errors import InputError
from xword_cp.messages import Message, Option
from xword_cp.store.files import STDIN

Source = str | os.PathLike[str] | IO[Any]
"""A path, `-` for standard input, or an open file."""

MEGABYTE = 2**20
PUZ_MARK = b"ACROSS&DOWN\0"

# A file that is valid in several is read in the first.
_ENCODINGS = ["ascii", "utf_32", "utf_16", "utf_8", "cp1252"]
_NOT_TEXT = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")
_ADVICE = ("save it as text in UTF-8, or name its ", Option("encoding"))
_OVERRULE = (
    "if letters look wrong, name its own, as in ",
    Option("encoding", "cp1254"),
    "; utf-8 finds a damaged line",
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
# Soft hyphens, and marks of no width. They are dropped, since a user cannot see them to do so.
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Text:
    """A decoded file: LF line ends, ordinary spaces, composed accents."""

    name: str
    content: str
    notices: tuple[str, ...] = ()
    first_line: int = 1

    def after(self, line: int) -> "Text":
        rest = self.content.split("\n", line)[line:] if line else [self.content]
        return Text(self.name, "".join(rest), self.notices, line + 1)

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
    if source == STDIN:
        return (STDIN,)
    if isinstance(source, str | os.PathLike):
        return (os.path.abspath(source),)
    return (os.path.abspath(source.name),) if _is_open_on_its_name(source) else ()


def _is_open_on_its_name(file: IO[Any]) -> bool:
    """Whether a file object's `name` is its path. That of an upload, say, is just for messages."""
    name = getattr(file, "name", None)
    if not isinstance(name, str | os.PathLike):
        return False
    try:
        return os.path.samestat(os.stat(name), os.fstat(file.fileno()))
    except (OSError, ValueError, AttributeError):
        return False


def list_folder(folder: os.PathLike[str]) -> list[str]:
    try:
        return os.listdir(folder)
    except FileNotFoundError:
        raise InputError(_name(folder), "there is no such folder") from None
    except OSError as error:
        raise InputError(_name(folder), f"cannot be read as a folder: {error.strerror}") from None


def read_text(source: Source, megabytes: int, encoding: str | None = None) -> Text:
    return decode(*read_bytes(source, megabytes), encoding)


def decode(name: str, data: bytes, encoding: str | None = None) -> Text:
    """`encoding` is that of a file that is not in Unicode."""
    if PUZ_MARK in data[:8192]:
        raise InputError(name, "this is a .puz crossword, where a text file should be")
    # No threshold, since a grid or a list of names looks like noise beside prose.
    valid = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    found = min((match.encoding for match in valid), key=_ENCODINGS.index, default="")
    try:
        content = data.decode(found if "utf" in found else encoding or found or "utf-8")
    except UnicodeError as error:
        line = _with_lf(data[: getattr(error, "start", 0)].decode("latin-1")).count("\n") + 1
        if not data.startswith(_NOT_TEXT):
            raise InputError(name, Message("a character is broken", advice=_ADVICE), line) from None
    if data.startswith(_NOT_TEXT) or _CONTROL.search(content, 0, 8192):
        raise InputError(name, Message("this is not a plain text file", advice=_ADVICE))
    notice = Message(f"{name} is not UTF-8, so it was read as Windows-1252", advice=_OVERRULE)
    notices = (notice,) * (found == "cp1252" and not encoding)

    content = _with_lf(content).rstrip("\x1a")  # DOS ends a file with Ctrl-Z.
    if not content.isascii():
        content = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", INVISIBLE.sub("", content)))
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
