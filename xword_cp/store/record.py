"""The hidden file in an output folder that says which solution files xword-cp wrote.

It has a header line, then `<file name> <digest of the content>` for each file. A line is added
before its file appears, so a run that is killed leaves none unrecorded. The running process holds
a lock on the record, which the system lifts when that process ends.

The lines about results that are kept have the same form: see `aside`.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from xword_cp.messages import Option
from xword_cp.store.locks import open_locked

NAME = ".xword-cp"
HEADER = b"xword-cp record 1\n"
SOLUTION = re.compile(r"sol(\d+)\.(txt|puz|ipuz|pdf|html)", re.ASCII)
# The files of a class set that have all its sheets, and all its keys.
ALL_SHEETS = "all-sheets.pdf"
ALL_KEYS = "all-keys.pdf"


def is_result(name: str) -> bool:
    """Whether a file is one that the next run clears, if it is ours."""
    return bool(SOLUTION.fullmatch(name)) or name in (ALL_SHEETS, ALL_KEYS)


def digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=16).hexdigest()


def file_digest(path: str | Path) -> str | None:
    """The digest of a file as it is now; None if there is no such plain file."""
    if os.path.islink(path) or not os.path.isfile(path):
        return None
    try:
        with open(path, "rb", buffering=0) as file:
            return digest(file.read())
    except OSError:
        return None


class Record:
    """The record of one folder, locked until it is closed."""

    def __init__(self, folder: Path) -> None:
        self._file = open_locked(folder / NAME, folder, Option("out"))

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each file's name and digest. A record of an unknown version has none."""
        with open(self._file.fileno(), "rb", closefd=False) as lines:
            lines.seek(0)
            if lines.readline() == HEADER:
                for line in lines:
                    name, _, recorded = line.decode("ascii", "replace").strip().partition(" ")
                    yield name, recorded

    def reset(self) -> None:
        """Forget all files."""
        os.ftruncate(self._file.fileno(), 0)
        self._file.write(HEADER)

    def add(self, name: str, content: bytes) -> None:
        self.add_digest(name, digest(content))

    def add_digest(self, name: str, its_digest: str) -> None:
        self._file.write(f"{name} {its_digest}\n".encode())

    def fileno(self) -> int:
        return self._file.fileno()

    def close(self) -> None:
        self._file.close()
