"""The output folder: `sol1.txt` and on, each whole or absent, and nobody's work lost.

A file is *ours* if the folder's record has it with the digest that it has now. Only ours are ever
deleted or replaced. Any other that is in the way is *set aside*, into a subfolder: see `aside`.
"""

import contextlib
import ctypes
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import TracebackType
from typing import Self

from xword_cp.control import Deadline, Stopped, notice
from xword_cp.errors import OutputError
from xword_cp.messages import Message, Option, counted
from xword_cp.store.aside import DatedFolder, KeptLast, mark_for_keeping
from xword_cp.store.files import identities, replace_file, sync_file, sync_names
from xword_cp.store.record import NAME, SOLUTION, Record, digest, file_digest, is_result

# Each file is written under this name, and then renamed.
_DRAFT = ".xword-cp.part"
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
# A run stops with this much of the disk free, so that other programs can go on.
_RESERVE_BYTES = 64 * 2**20
# A disk can run out of inodes long before it runs out of bytes, so this many are left too.
_RESERVE_FILES = 1000
# On a small disk, each reserve is no more than one part in this many.
_RESERVE_PARTS = 20
# What a file may take on the disk beyond its content: the rest of its block, and its name.
_OVERHEAD_BYTES = 8192
# Other programs fill the disk too, so its room is looked at again after this many files at most.
_MOST_FILES_UNCHECKED = 1000


def is_reserved(name: str) -> bool:
    """Whether a run may write or clear a file of this name."""
    return is_result(name) or name in (NAME, _DRAFT)


class OutputFolder:
    """One run's use of a folder. Entering locks it and, with `clear`, clears earlier solutions.

    With `keep_results`, the run that clears this run's solutions keeps them in a subfolder.
    `hints` are files that may be cleared, unlike `inputs`, but are safe in that subfolder.
    """

    def __init__(
        self,
        path: Path,
        inputs: Iterable[str | Path],
        deadline: Deadline,
        clear: bool = True,
        keep_results: bool = False,
        hints: Iterable[str] = (),
    ) -> None:
        self.path = path
        self.written = 0  # The highest number of a solution so far.
        self._inputs = list(inputs)
        self._hints = list(hints)
        self._deadline = deadline
        self._clear_first = clear
        self._keep_results = keep_results
        self._prefix = os.path.join(path, "")  # Joining strings is far cheaper than paths.
        self._dated = DatedFolder(path)
        # The record's digests by name. Only a run that replaces files has to hold them in memory.
        self._recorded: dict[str, str] | None = None
        self._check_room_at = 0

    def __enter__(self) -> Self:
        with self._explained(), contextlib.ExitStack() as undo:
            if self.path.exists() and not self.path.is_dir():
                advice = (Option("out"), " takes a folder")
                raise OutputError(Message(f"{self.path} is a file", advice=advice))
            self.path.mkdir(parents=True, exist_ok=True)
            self._refuse_inputs()
            self._record = undo.enter_context(contextlib.closing(Record(self.path)))
            self._discard_draft()
            self._write_draft(b"proof that the folder is writable")
            self._discard_draft()
            if self._clear_first:
                self.clear(but={})
            elif not any(self._record.entries()):
                self._record.reset()
            if self._keep_results:
                mark_for_keeping(self._record)
            undo.pop_all()
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._record.close()

    def save(self, number: int, content: bytes, suffix: str = "txt") -> None:
        """Write the next solution, or replace one of this run's."""
        self.save_as(f"sol{number}.{suffix}", content, "changed during the run")
        self.written = max(self.written, number)

    def save_as(
        self, name: str, content: bytes, cause: str = "someone else wrote or changed"
    ) -> None:
        """Write a file. If another is set aside for it, the notice gives `cause` as the reason."""
        try:  # This runs for every fill, and `_explained` would cost more.
            if self.written >= self._check_room_at:
                self._check_room(len(content))
            self._write_draft(content)
            if os.access(self._prefix + name, os.F_OK) and not self._is_ours(name):
                aside_folder = self._dated.set_aside(self.path / name)
                notice(f"moved {name}, which {cause}, to {aside_folder}")
            self._record.add(name, content)
            if self._recorded is not None:
                self._recorded[name] = digest(content)
            replace_file(self._prefix + _DRAFT, self._prefix + name)
        except OSError as error:
            raise self._failure(error) from None

    def withdraw(self, number: int, suffix: str) -> None:
        """Remove one of this run's solutions, unless somebody has changed it."""
        name = f"sol{number}.{suffix}"
        with self._explained():
            if self._is_ours(name):
                os.unlink(self._prefix + name)

    def recorded(self) -> dict[str, str]:
        """The digest that each file was last written with."""
        return dict(self._record.entries())

    def digest(self, name: str) -> str | None:
        """The digest of a file as it is now; None if there is no such plain file."""
        return file_digest(self._prefix + name)

    def clear(self, but: Mapping[str, str]) -> None:
        """Clear the solutions, except those in `but`, which gives each one's digest by its name."""
        with self._explained():
            kept_last = KeptLast(self.path, self._record, self._dated)
            if kept_last.is_wanted:
                kept_last.keep_results(but, [*self._inputs, *self._hints])
            else:
                self._remove_ours(but)
            others = (entry for entry in self._solutions() if entry.name not in but)
            self._dated.set_aside_all(map(Path, others))
            # A resumed run adds to its own record, but must not inherit another run's mark.
            recorded = self.recorded() if but and not kept_last.is_wanted else {}
            if not recorded:
                self._record.reset()
                kept_last.record_again()
            for name, its_digest in but.items():
                if recorded.get(name) != its_digest:
                    self._record.add_digest(name, its_digest)

    def sync(self, names: Iterable[str]) -> None:
        """Return when these files, and the record, would outlast a power cut."""
        # One call for the whole file system takes about as long as a few for single files.
        if sys.platform == "linux" and ctypes.CDLL(None).syncfs(self._record.fileno()) == 0:
            return
        with self._explained():
            for name in names:
                # A file that has been deleted is missed when the run is resumed.
                with contextlib.suppress(FileNotFoundError), open(self.path / name, "r+b") as file:
                    os.fsync(file.fileno())
            sync_file(self._record.fileno())  # On macOS this one empties the drive's cache.
        sync_names(self.path)

    def _is_ours(self, name: str) -> bool:
        if self._recorded is None:
            self._recorded = self.recorded()
        return name in self._recorded and self._recorded[name] == self.digest(name)

    def _write_draft(self, content: bytes) -> None:
        descriptor = os.open(self._prefix + _DRAFT, _NEW_FILE, 0o666)
        try:
            while content:
                length = os.write(descriptor, content)
                content = content[length:]
        except OSError:
            os.close(descriptor)
            self._discard_draft()
            raise
        os.close(descriptor)

    def _discard_draft(self) -> None:
        (self.path / _DRAFT).unlink(missing_ok=True)

    def _solutions(self) -> Iterator[os.DirEntry[str]]:
        with os.scandir(self.path) as entries:
            for entry in entries:
                if SOLUTION.fullmatch(entry.name):
                    self._check_deadline()
                    yield entry

    def _check_deadline(self) -> None:
        try:
            self._deadline.check()
        except Stopped:
            notice(f"stopped before {self.path} was cleared; its fills are of an earlier run")
            raise

    def _refuse_inputs(self) -> None:
        inputs = identities(self._inputs)
        device = self.path.stat().st_dev
        for entry in self._solutions():
            if (device, entry.inode()) in inputs:
                fact = f"{entry.path} is an input, and this run would replace it"
                advice = ("copy it elsewhere, or choose another folder with ", Option("out"))
                raise OutputError(Message(fact, advice=advice))

    def _remove_ours(self, but: Mapping[str, str]) -> None:
        removed = 0
        for name, recorded in self._record.entries():
            self._check_deadline()
            if name not in but and is_result(name) and self.digest(name) == recorded:
                os.unlink(self._prefix + name)
                removed += 1
        if removed:
            notice(f"cleared {counted(removed, 'earlier solution')} from {self.path}")

    def _check_room(self, size: int) -> None:
        """Stop short of a full disk. The nearer that is, the sooner we look again."""
        room = self._files_that_fit(size)
        if room < 1:
            raise OutputError(f"the disk of {self.path} is nearly full{self._so_far()}")
        self._check_room_at = self.written + min(room // 2, _MOST_FILES_UNCHECKED)

    def _files_that_fit(self, size: int) -> int:
        """How many more files of a size the disk can take before only its reserve is left."""
        total, _, free = shutil.disk_usage(self.path)
        if total:
            reserve = min(_RESERVE_BYTES, total // _RESERVE_PARTS)
            room = (free - reserve) // (size + _OVERHEAD_BYTES)
        else:  # Some file systems do not tell their size.
            room = _MOST_FILES_UNCHECKED
        if hasattr(os, "statvfs"):
            disk = os.statvfs(self.path)
            if disk.f_files:
                reserve = min(_RESERVE_FILES, disk.f_files // _RESERVE_PARTS)
                room = min(room, disk.f_favail - reserve)
        return room

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._failure(error) from None

    def _failure(self, error: OSError) -> OutputError:
        return OutputError(f"cannot write to {self.path}: {error.strerror}{self._so_far()}")

    def _so_far(self) -> str:
        return f"; stopped after {counted(self.written, 'fill')}" if self.written else ""
