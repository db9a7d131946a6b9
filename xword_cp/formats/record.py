"""The hidden file in an output folder that says which solution files xword-cp wrote.

It is a header line, then `<file name> <digest of the content>` for each file. A line is added
before its file appears, so a run that is killed leaves none unrecorded. The running process holds
a lock on this file, which the system lifts when that process ends.
"""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

import portalocker

from xword_cp.errors import OutputError

NAME = ".xword-cp"
HEADER = b"xword-cp record 1\n"


def digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=16).hexdigest()


class Record:
    """The record of one folder, locked until it is closed."""

    def __init__(self, folder: Path) -> None:
        path = folder / NAME
        if path.is_symlink():
            raise OutputError(f"{path} is a link, which xword-cp did not make; remove it")
        self._file = path.open("a+b", buffering=0)
        try:
            portalocker.lock(self._file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.LockException as error:
            self._file.close()
            if isinstance(error, portalocker.AlreadyLocked):
                cause = "is in use by another run; wait for it, or choose another with --out"
                raise OutputError(f"{folder} {cause}") from None
            raise OutputError(f"{folder} cannot be locked: {error}") from None

    def entries(self) -> Iterator[tuple[str, str]]:
        """Each file's name and digest. What cannot be read vouches for no file."""
        with open(self._file.fileno(), "rb", closefd=False) as lines:
            lines.seek(0)
            if lines.readline() == HEADER:
                for line in lines:
                    name, _, recorded = line.decode("ascii", "replace").strip().partition(" ")
                    yield name, recorded

    def reset(self) -> None:
        os.ftruncate(self._file.fileno(), 0)
        self._file.write(HEADER)

    def add(self, name: str, content: bytes) -> None:
        self._file.write(f"{name} {digest(content)}\n".encode())

    def close(self) -> None:
        self._file.close()
