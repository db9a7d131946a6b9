"""The subfolders to which a run moves the files that it must not delete.

Somebody else's file is *set aside* in a dated subfolder, which xword-cp never touches again. The
results of a search that went by the clock cannot be made again, so they are *kept* in `kept-last`
until the next such results take their place.
"""

import itertools
import os
import shutil
import time
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from xword_cp.control import notice
from xword_cp.messages import counted
from xword_cp.store.files import identities, replace_file
from xword_cp.store.record import SOLUTION, Record, file_digest, is_result

KEPT_LAST = "kept-last"

# The record's line for a run whose results are to be kept. It has the form of a file's line, under
# a name that no solution has, so a release that does not know it passes over it.
_MARK = ("results", "keep")
# What the record puts before the name of a file in `kept-last`, on every system.
_KEPT_PREFIX = f"{KEPT_LAST}/"


class DatedFolder:
    """One run's dated subfolder of `parent`, which is made when the first file needs it."""

    def __init__(self, parent: Path) -> None:
        self._parent = parent
        self._path: Path | None = None

    def place_for(self, name: str) -> Path:
        """A path at which a file of this name replaces nothing."""
        if self._path is None or os.path.lexists(self._path / name):
            stem = time.strftime("kept-%Y-%m-%d-%H%M%S")
            numbered = (self._parent / f"{stem}-{number}" for number in itertools.count(2))
            paths = itertools.chain([self._parent / stem], numbered)
            self._path = next(path for path in paths if not os.path.lexists(path))
            self._path.mkdir()
        return self._path / name

    def set_aside(self, file: Path) -> Path:
        """Move a file, and return the subfolder that has it now."""
        place = self.place_for(file.name)
        os.rename(file, place)
        return place.parent

    def set_aside_all(self, files: Iterable[Path]) -> None:
        """Move files that are not ours, with one notice for them all."""
        moved = 0
        for file in files:
            self.set_aside(file)
            moved += 1
        if moved:
            others = f"{counted(moved, 'file')} that someone else wrote or changed"
            notice(f"moved {others} to {self._path}")


def mark_for_keeping(record: Record) -> None:
    """Tell the next run to keep the results of this one."""
    record.add_digest(*_MARK)


class KeptLast:
    """The `kept-last` subfolder of `parent`, during one clearing.

    The parent's record says which of its files are ours, so the parent's lock guards it too.
    """

    def __init__(self, parent: Path, record: Record, dated: DatedFolder) -> None:
        self._parent = parent
        self._path = parent / KEPT_LAST
        self._record = record
        self._dated = dated
        self.is_wanted = False  # Whether the run before asked for its results to be kept.
        self._digests: dict[str, str] = {}  # Those of the files that were moved here, by name.
        for name, recorded in record.entries():
            if (name, recorded) == _MARK:
                self.is_wanted = True
            elif name.startswith(_KEPT_PREFIX):
                self._digests[name.removeprefix(_KEPT_PREFIX)] = recorded

    def keep_results(self, staying: Collection[str], inputs: Iterable[str | Path]) -> None:
        """Move the parent's unchanged solutions here. Those that are `staying` there are copied.

        This does not heed the deadline, so that a stop never leaves the results in two places.
        """
        written = {entry for entry in self._record.entries() if is_result(entry[0])}
        now = {name: file_digest(self._parent / name) for name in dict(written)}
        results = {name: recorded for name, recorded in sorted(written) if now[name] == recorded}
        if not results:
            return
        if self._is_free(inputs):
            self._make_room(written)
            self._note(results)
            places = [self._path / name for name in results]
        else:
            places = [self._dated.place_for(name) for name in results]
        for place in places:
            if place.name in staying:
                shutil.copy2(self._parent / place.name, place)
            else:
                replace_file(self._parent / place.name, place)
        solutions = len([name for name in results if SOLUTION.fullmatch(name)])
        cleared = f"cleared {counted(solutions, 'earlier solution')} from {self._parent}"
        notice(f"{cleared}, and kept {'it' if len(places) == 1 else 'them'} in {places[0].parent}")

    def record_again(self) -> None:
        """Put this subfolder's lines back into a record that has been reset."""
        digests = self._digests.items()
        self._note({name: its for name, its in digests if os.path.lexists(self._path / name)})

    def _note(self, digests: Mapping[str, str]) -> None:
        for name, its_digest in digests.items():
            self._record.add_digest(_KEPT_PREFIX + name, its_digest)
        self._digests.update(digests)

    def _solutions(self) -> list[Path]:
        return [file for file in self._path.iterdir() if is_result(file.name)]

    def _is_free(self, inputs: Iterable[str | Path]) -> bool:
        """Whether the subfolder can be used without moving an input, or a user's link or file."""
        if not os.path.lexists(self._path):
            return True
        if self._path.is_symlink() or not self._path.is_dir():
            return False
        return identities(self._solutions()).isdisjoint(identities(inputs))

    def _make_room(self, written: Collection[tuple[str, str]]) -> None:
        """Take out the solutions of older runs. `written` has the last run's names and digests."""
        self._path.mkdir(exist_ok=True)
        not_ours = []
        for file in self._solutions():
            found = file_digest(file)
            if found is None or found != self._digests.get(file.name):
                not_ours.append(file)
            # One of the last run's own is here already if a run was killed while it moved them.
            elif (file.name, found) not in written:
                file.unlink()
        self._dated.set_aside_all(not_ours)
