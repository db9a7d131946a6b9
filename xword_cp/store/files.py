"""Single output files: each appears whole or not at all, and none takes an input's place."""

import contextlib
import itertools
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from xword_cp.errors import OutputError

STDIN = STDOUT = "-"

_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.3, 1.0)


def identities(inputs: Iterable[str | Path]) -> set[tuple[int, int]]:
    """The device and inode of each input, which may go by a link, or come in on stdin."""
    found = set()
    for source in inputs:
        with contextlib.suppress(OSError):
            stats = [os.fstat(0)] if source == STDIN else [os.stat(source), os.lstat(source)]
            found |= {(stat.st_dev, stat.st_ino) for stat in stats}
    return found


def is_one_of(name: str, inputs: Iterable[str | Path]) -> bool:
    return not identities([name]).isdisjoint(identities(inputs))


def check_outputs(outputs: Iterable[str], inputs: Iterable[str | Path]) -> None:
    """Refuse, before any work is done, what `write_files` could not or must not write."""
    taken, seen = identities(inputs), set()
    for name in outputs:
        with _explained(name):
            path = _real(name)
            if path.is_dir() or name.endswith(("/", os.sep)):
                raise OutputError(f"{name} is a folder; name a file")
            if path.is_file() and identities([path]) & taken:
                raise OutputError(f"{name} is an input, and would be overwritten; choose another")
            if path in seen:
                raise OutputError(f"{name} is named for two outputs; choose another for one")
            seen.add(path)
            if not _is_stream(name):
                draft = _draft(path)
                draft.touch(exist_ok=False)
                draft.unlink()


def write_files(contents: Mapping[str, bytes]) -> None:
    """Nothing is replaced until every file has been written in full."""
    with contextlib.ExitStack() as cleanup:
        drafts = {}
        for name, content in contents.items():
            with _explained(name):
                target = Path(name)
                if not _is_stream(name):
                    target = drafts[name] = _draft(_real(name))
                    cleanup.callback(target.unlink, missing_ok=True)
                with target.open("ab") as file:
                    file.write(content)
        for name, draft in drafts.items():
            with _explained(name):
                if os.path.exists(name):
                    shutil.copymode(name, draft)
                replace_file(draft, _real(name))


def save(name: str, content: bytes, keep_copy: bool) -> Path | None:
    """Write one file. With `keep_copy`, return the copy of what it held, if that was different."""
    copy = keep_aside(name, content) if keep_copy else None
    write_files({name: content})
    return copy


def keep_aside(name: str, content: bytes) -> Path | None:
    """Copy a file that is about to get other content, since it may hold someone's work."""
    with _explained(name):
        if not (path := Path(name)).is_file() or path.read_bytes() in (content, b""):
            return None
        names = (path.with_stem(f"{path.stem}.kept-{number}") for number in itertools.count(1))
        return Path(shutil.copy2(path, next(x for x in names if not os.path.lexists(x))))


def write_durably(name: str, content: bytes) -> None:
    """Replace a file that the caller has locked. Even a power cut leaves one version whole."""
    with _explained(name):
        path = _real(name)
        draft = path.with_name(f".{path.name}.part")  # One name, so that crashes leave no heap.
        draft.unlink(missing_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                sync_file(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            replace_file(draft, path)
        finally:
            draft.unlink(missing_ok=True)
        sync_names(path.parent)


def replace_file(draft: str | Path, target: str | Path) -> None:
    """Windows refuses while a virus scanner or an indexer has either file open, which soon ends."""
    for seconds in _RETRY_SECONDS if sys.platform == "win32" else ():
        with contextlib.suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(seconds)
    return os.replace(draft, target)


def sync_file(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's cache. Not every file system can do more."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def sync_names(folder: Path) -> None:
    """Put a folder's entries on the disk. Windows and some file systems have no way to ask."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)


def _is_stream(name: str) -> bool:
    """A pipe or a device, such as /dev/null, is written to and never replaced."""
    redirected = name.startswith(("/dev/std", "/dev/fd/"))
    return redirected or (os.path.exists(name) and not os.path.isfile(name))


def _real(name: str) -> Path:
    return Path(os.path.realpath(name))  # Unlike `Path.resolve`, this survives a loop of links.


def _draft(path: Path) -> Path:
    with contextlib.suppress(FileExistsError):  # Writing then says that it is not a folder.
        path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".xword-cp-{os.urandom(4).hex()}.part")


@contextlib.contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {name}: {error.strerror}") from None
