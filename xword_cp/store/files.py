"""Single output files: each appears whole or not at all, and none takes an input's place.

A file's new content first goes to a *draft*, a hidden file beside it, which is then renamed over
the file. A write is *durable* if it outlasts a power cut from the moment that it returns.
"""

import contextlib
import itertools
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from xword_cp.errors import OutputError

STDIN = "-"
STDOUT = "-"

# The pauses between tries to replace a file on Windows. A virus scanner or an indexer holds a new
# file open for a moment, and Windows does not rename it meanwhile.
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
    """Refuse, before any work is done, the outputs that could not or must not be written."""
    input_files = identities(inputs)
    seen = set()
    for name in outputs:
        with _explained(name):
            path = _real(name)
            if path.is_dir() or name.endswith(("/", os.sep)):
                raise OutputError(f"{name} is a folder; name a file")
            if path.is_file() and identities([path]) & input_files:
                raise OutputError(f"{name} is an input, and would be overwritten; choose another")
            if path in seen:
                raise OutputError(f"{name} is named for two outputs; choose another for one")
            seen.add(path)
            if not _is_stream(name):
                draft = _new_draft(path)
                draft.touch(exist_ok=False)
                draft.unlink()


def write_files(contents: Mapping[str, bytes]) -> None:
    """Write files that are easily made again, and so are not worth a wait for the disk."""
    _write_all(contents, _new_draft, durable=False)


def write_durably(name: str, content: bytes) -> None:
    """Replace a file that the caller has locked. Even a power cut leaves one version whole."""
    _write_all({name: content}, _only_draft, durable=True)


def save(name: str, content: bytes, keep_copy: bool) -> Path | None:
    """Write one file durably. If that fails, the folder is left as it was.

    With `keep_copy`, other content that the file holds is first copied, since it may be someone's
    work. Return the path of that copy, if one was made.
    """
    copy = _keep_copy(name, content) if keep_copy else None
    try:
        _write_all({name: content}, _new_draft, durable=True)
    except OutputError:
        if copy:  # The file itself still has what was copied.
            with contextlib.suppress(OSError):
                copy.unlink()
        raise
    return copy


def _keep_copy(name: str, content: bytes) -> Path | None:
    """Copy a file to a name such as `clues.kept-1.csv`, unless it is empty or has `content`."""
    path = Path(name)
    with _explained(name):
        if _is_stream(name) or not path.is_file():
            return None
        earlier = path.read_bytes()
    if earlier in (content, b""):
        return None
    copies = (path.with_stem(f"{path.stem}.kept-{number}") for number in itertools.count(1))
    copy = next(copy for copy in copies if not os.path.lexists(copy))
    with _explained(name), _drafted(_new_draft(copy), earlier, durable=True) as draft:
        shutil.copystat(path, draft)
        replace_file(draft, copy)
    sync_names(copy.parent)
    return copy


def _write_all(
    contents: Mapping[str, bytes], draft_of: Callable[[Path], Path], durable: bool
) -> None:
    """Write every draft in full, and only then let the drafts replace their files."""
    with contextlib.ExitStack() as cleanup:
        drafts = {}
        for name, content in contents.items():
            with _explained(name):
                if _is_stream(name):
                    with open(name, "ab") as stream:
                        stream.write(content)
                else:
                    drafting = _drafted(draft_of(_real(name)), content, durable)
                    drafts[name] = cleanup.enter_context(drafting)
        for name, draft in drafts.items():
            with _explained(name):
                if os.path.exists(name):
                    shutil.copymode(name, draft)
                replace_file(draft, _real(name))
            if durable:
                sync_names(draft.parent)


@contextlib.contextmanager
def _drafted(draft: Path, content: bytes, durable: bool) -> Iterator[Path]:
    """Write a draft. It is removed afterwards, unless it has been renamed by then."""
    try:
        with draft.open("xb") as file:
            file.write(content)
            if durable:
                file.flush()
                sync_file(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _new_draft(path: Path) -> Path:
    """A name for a draft that no other writer of the same file can be using."""
    with contextlib.suppress(FileExistsError):  # Writing then says that it is not a folder.
        path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".xword-cp-{os.urandom(4).hex()}.part")


def _only_draft(path: Path) -> Path:
    """The one name for the drafts of a locked file, so that killed runs leave no heap of them."""
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)
    return draft


def replace_file(draft: str | Path, target: str | Path) -> None:
    """Rename a draft over its file, waiting a little on Windows if either is held open."""
    if sys.platform == "win32":
        for seconds in _RETRY_SECONDS:
            with contextlib.suppress(PermissionError):
                os.replace(draft, target)
                return
            time.sleep(seconds)
    os.replace(draft, target)


def sync_file(descriptor: int) -> None:
    """Put an open file's content on the disk."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, `fsync` leaves the data in the drive's cache.
        import fcntl

        with contextlib.suppress(OSError):  # Not every file system can do more.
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
    """Whether a name is that of a pipe or a device, which is written to and never replaced."""
    redirected = name.startswith(("/dev/std", "/dev/fd/"))
    return redirected or (os.path.exists(name) and not os.path.isfile(name))


def _real(name: str) -> Path:
    return Path(os.path.realpath(name))  # Unlike `Path.resolve`, this survives a loop of links.


@contextlib.contextmanager
def _explained(name: str) -> Iterator[None]:
    """Turn the system's errors into ones for the user. A closed pipe is no fault of theirs."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {name}: {error.strerror}") from None
