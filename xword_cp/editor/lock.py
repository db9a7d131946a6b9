"""The lock that keeps a second editor from the same file. The system lifts it if ours dies."""

import contextlib
import os
from collections.abc import Collection, Iterator
from pathlib import Path

import portalocker

from xword_cp import XwordError
from xword_cp.editor.drafts import draft_path


class Locks:
    """The locks of one editor, whose files change with Save as."""

    def __init__(self) -> None:
        self._held: dict[Path, contextlib.ExitStack] = {}

    def hold_just(self, files: Collection[Path]) -> None:
        for file in sorted(set(files) - self._held.keys()):
            held = contextlib.ExitStack()
            held.enter_context(locked(file))
            self._held[file] = held
        for file in self._held.keys() - files:
            self._held.pop(file).close()

    def close(self) -> None:
        self.hold_just(())


@contextlib.contextmanager
def locked(file: Path) -> Iterator[None]:
    """The lock is on a hidden file of its own, since saving replaces the puzzle's file."""
    path = file.with_name(f".{draft_path(file).name}.lock")
    if path.is_symlink():
        raise XwordError(f"{path} is a link, which xword-cp did not make; remove it")
    in_use = XwordError(f"{file} is in use by another editor; end that, or choose another file")
    with contextlib.ExitStack() as cleanup:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            held = cleanup.enter_context(portalocker.Lock(path, timeout=0, fail_when_locked=True))
        except portalocker.AlreadyLocked:
            raise in_use from None
        except portalocker.LockException as error:
            raise XwordError(f"{file} cannot be locked: {error}") from None
        except OSError as error:
            raise XwordError(f"{file} cannot be locked: {error.strerror}") from None
        # An editor that was just ending may have removed the file since it was opened here.
        if not (path.exists() and os.path.samestat(os.fstat(held.fileno()), path.stat())):
            raise in_use
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # Windows does not remove an open file.
                path.unlink()
