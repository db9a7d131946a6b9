"""Locks that keep a second run away, and that the system lifts when their process ends."""

import contextlib
import errno
import os
import sys
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from xword_cp.errors import OutputError
from xword_cp.messages import Message, Option

# A lock file that seems to be replaced this often in a row is on a file system that does not tell
# which file is which. Its lock is then taken on trust.
_MOST_RETRIES = 5

_held: weakref.WeakSet[BinaryIO] = weakref.WeakSet()


def _let_go_in_child() -> None:
    """Close a forked child's copies, since a lock lasts while any process has its file open."""
    for file in list(_held):
        file.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go_in_child)


def _lock(file: BinaryIO) -> None:
    """Lock a file without waiting, or raise `OSError`.

    Importing portalocker takes a tenth of a small puzzle's time, so only Windows goes through it.
    """
    if sys.platform == "win32":
        import portalocker

        try:
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked as error:
            raise OSError(errno.EAGAIN, str(error)) from None
        except portalocker.LockException as error:
            raise OSError(str(error)) from None
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def open_locked(path: Path, guarded: str | Path, option: Option) -> BinaryIO:
    """Open or create `path`, and lock it.

    A refusal names `guarded`, which is what the lock protects, and the `option` that chose that.
    """
    if path.is_symlink():
        raise OutputError(f"{path} is a link, which xword-cp did not make; remove it")
    file = path.open("a+b", buffering=0)
    try:
        _lock(file)
    except OSError as error:
        file.close()
        if error.errno in (errno.EACCES, errno.EAGAIN):
            fact = f"{guarded} is in use by another run"
            advice = ("wait for it, or choose another with ", option)
            raise OutputError(Message(fact, advice=advice)) from None
        raise OutputError(f"{guarded} cannot be locked: {error}") from None
    _held.add(file)
    return file


@contextlib.contextmanager
def lock_file(path: Path, guarded: str, option: Option) -> Iterator[None]:
    """Hold a lock on a file that is there for nothing else, and remove it afterwards."""
    try:
        file = _open_locked_in_place(path, guarded, option)
    except OSError as error:
        raise OutputError(f"{guarded} cannot be locked: {error.strerror}") from None
    with file:
        try:
            yield
        finally:
            if not file.closed:  # A forked child leaves it to its parent.
                with contextlib.suppress(OSError):  # Windows does not remove an open file.
                    path.unlink()


def _open_locked_in_place(path: Path, guarded: str, option: Option) -> BinaryIO:
    """Lock the file that is at `path` now. The run before may remove one just as we open it."""
    for _ in range(_MOST_RETRIES):
        file = open_locked(path, guarded, option)
        with contextlib.suppress(OSError):
            if os.path.samestat(os.fstat(file.fileno()), os.stat(path)):
                return file
        file.close()
    return open_locked(path, guarded, option)
