"""Where the work is: in its file, in its draft, or in neither.

The *target* is the file that the puzzle is saved in. It is the one that the command named, until
the user saves in another. The *account* says what the target and the draft hold. It is taken
from the disk each time, so that the page and the terminal never say what was true only once.

The page numbers each state of its puzzle with a *revision*, and an account is of one revision.
"""

import contextlib
import os
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from xword_cp import Grid, XwordError
from xword_cp.editor.cells import blank_grid, key_of
from xword_cp.editor.document import Document
from xword_cp.editor.drafts import Extras, digest_of, draft_path, extras_of, write_draft
from xword_cp.editor.exporting import Work, format_of, work_in
from xword_cp.editor.lock import Locks
from xword_cp.editor.reading import Reading, content_of
from xword_cp.editor.replies import worded
from xword_cp.editor.workspace import Workspace

Disk = Literal["known", "changed", "missing"]  # The target, since it was last read or written.


class Account(Struct):
    revision: int
    file: str
    draft: str
    moved_to: str | None  # The file to start the editor on, if the same command will not do.
    saved: bool  # Whether the target has the work.
    drafted: bool  # Whether the draft has it.
    disk: Disk
    alarm: str | None  # Why the draft cannot be written, if it cannot.


class Stored(NamedTuple):
    """What the target held when it was last read or written."""

    origin: int | None
    digest: str
    work: Work | None  # None if that was not all of some puzzle's work.


class Keeper:
    """Keeps the page's puzzle on the disk. See also `opening` and `saving`."""

    def __init__(self, workspace: Workspace, file: Path, locks: Locks | None = None) -> None:
        self.workspace = workspace
        self.named_file = file  # The one that the command has named.
        self.file = file  # The one that a command would name now, to go on with this work.
        self.target = file
        self.file_digest: str | None = None  # That of `file` when the target became another.
        self.stored: Stored | None = None
        self.document: Document | None = None  # The page's latest. None until a puzzle is begun.
        self.revision = 0
        self.notices: list[str] = []  # Those that the page has not been sent yet.
        self.has_worked = False  # Whether anything has been edited or saved in this run.
        self._locks = locks
        self._alarm: str | None = None
        self._last_saved: Document | None = None  # The latest one whose work the target had.
        self._owes_copy = False  # Whether the draft on the disk is that of an earlier puzzle.
        self._copied_work: dict[int, Work] = {}  # By origin: what a copy of the draft has.
        # What was written to the draft last, and how the file looked then.
        self._drafted: tuple[Document, Extras] | None = None
        self._draft_stamp = _stamp(self.draft)

    @property
    def draft(self) -> Path:
        return draft_path(self.file)

    @property
    def is_saved(self) -> bool:
        return self._is_saved_on(self.disk)

    @property
    def disk(self) -> Disk:
        if self.stored is None or digest_on_disk(self.target) == self.stored.digest:
            return "known"
        return "changed" if os.path.lexists(self.target) else "missing"

    def reading_of(self, path: Path) -> Reading:
        """A format, symbols or an encoding describe the command's file, and no other."""
        reading = self.workspace.reading
        return reading if path == self.named_file else Reading(fold_accents=reading.fold_accents)

    def lock(self, *others: Path) -> None:
        """Keep other editors from the file, from the target and from `others`, and from no more."""
        if self._locks:
            self._locks.hold_just({self.file, self.target, *others})

    def take_notices(self) -> list[str]:
        notices, self.notices = self.notices, []
        return notices

    def account(self) -> Account:
        """Look at the disk, write the draft if the work would otherwise be lost, and say so."""
        disk = self.disk
        is_saved = self._is_saved_on(disk)
        self._keep(is_saved)
        if is_saved:
            self._last_saved = self.document
        is_drafted = self._drafted is not None and self._drafted[0] == self.document
        return Account(
            revision=self.revision,
            file=self.target.name,
            draft=self.draft.name,
            moved_to=None if self.file == self.named_file else self.file.name,
            saved=is_saved,
            drafted=is_drafted and _stamp(self.draft) == self._draft_stamp,
            disk=disk,
            alarm=self._alarm,
        )

    def receive(self, document: Document, revision: int) -> None:
        """Make a document the present one, unless a later revision has overtaken it."""
        self.workspace.grid(document)  # A malformed one is refused here.
        if revision < self.revision:
            return
        if self.document and (displaced := self._work_displaced_by(document)):
            self._keep(self.is_saved)
            self._owes_copy = True
            self._copied_work[self.document.origin] = displaced
        # From here on a reload gets this document, even if its draft cannot be written.
        self.has_worked = self.has_worked or document != self.document
        self.document = document
        self.revision = revision
        self.workspace.settings = document.settings

    def move_to(self, file: Path) -> None:
        """Go on in another file, which has the work now. The old one keeps its own marks."""
        present, self.document = self.document, self._last_saved or self.document
        if self.is_saved:
            self.close()
        elif _stamp(self.draft) == self._draft_stamp and not self._owes_copy:
            with contextlib.suppress(OSError):
                self.draft.unlink()
        self.document = present
        self.file = self.target = file
        self.file_digest = self._drafted = self._draft_stamp = self._last_saved = None
        self._owes_copy = False

    def close(self) -> Account:
        """Leave a draft only if it has something that the target lacks."""
        account = self.account()
        if self.document is None or _stamp(self.draft) is None or self._owes_copy:
            return account
        extras = structs.replace(self._extras(self.document, account.saved), in_use=False)
        if self._has_more_than_the_target(self.document, extras):
            self._write_draft(self.document, extras)
        else:
            with contextlib.suppress(OSError):  # A draft that stays is no loss.
                self.draft.unlink()
        return account

    def _is_saved_on(self, disk: Disk) -> bool:
        if self.document is None:
            return True
        if self.stored is None or disk != "known":
            return False
        return self.stored.work == work_in(self.workspace.grid(self.document))

    def _keep(self, is_saved: bool) -> None:
        """While the editor runs, the draft has saved work too, since anyone may replace a file."""
        if self.document is None or (not self.has_worked and is_saved):
            return
        extras = self._extras(self.document, is_saved)
        self._alarm = None
        if self._drafted != (self.document, extras) or _stamp(self.draft) != self._draft_stamp:
            self._write_draft(self.document, extras)

    def _write_draft(self, document: Document, extras: Extras) -> None:
        """Write the draft, or else set the alarm. One that has other work is copied first."""
        is_someone_elses = _stamp(self.draft) != self._draft_stamp
        grid = self.workspace.grid(document)
        try:
            copy = write_draft(self.draft, grid, extras, self._owes_copy or is_someone_elses)
        except XwordError as error:
            self._alarm = worded(error.message)
            return
        if copy:
            what = "The puzzle before" if self._owes_copy else f"What {self.draft.name} had"
            self.notices.append(f"{what} is kept in {copy.name}.")
        self._owes_copy = False
        self._drafted = document, extras
        self._draft_stamp = _stamp(self.draft)

    def _extras(self, document: Document, is_saved: bool) -> Extras:
        stored = self.stored
        return structs.replace(
            extras_of(document, self.workspace.grid(document)),
            command=self.workspace.command_settings,
            as_ipuz=self.target != self.file,
            file_digest=self.file_digest,
            digest=stored.digest if stored and stored.origin == document.origin else None,
            saved=is_saved,
            in_use=True,
        )

    def _has_more_than_the_target(self, document: Document, extras: Extras) -> bool:
        """Whether the same command would open something else, if there were only the target."""
        workspace = self.workspace
        grid = workspace.grid(document)
        settings, seeming = document.settings, workspace.settings_for(grid)
        entries = {key_of(slot): slot.pattern for slot in grid.slots}
        return bool(
            not extras.saved
            or extras.as_ipuz
            or extras.pencil
            or extras.unplaced
            or extras.unread
            or extras.theme
            or extras.left_out
            or any(x.text and x.entry != entries.get(key) for key, x in document.clues.items())
            or workspace.rules(settings) != workspace.command_rules
            or (settings.style, settings.symmetry) != (seeming.style, seeming.symmetry)
            # An .ipuz is saved without a question, though it cannot hold these.
            or ((extras.wild_cells or extras.subsets) and format_of(self.target) == "ipuz")
        )

    def _work_displaced_by(self, document: Document) -> Work | None:
        """The work of the present puzzle, if `document` is another, and only the draft has it."""
        present = self.document
        if present is None or present.origin == document.origin:
            return None
        grid = self.workspace.grid(present)
        if self.is_saved and not extras_of(present, grid).unplaced:
            return None
        work = work_in(grid)
        if work in (self._copied_work.get(present.origin), _blank_work(grid)):
            return None
        return work


def digest_on_disk(path: Path) -> str | None:
    try:
        return digest_of(content_of(path))
    except XwordError:
        return None


def _blank_work(grid: Grid) -> Work:
    return work_in(blank_grid(grid.height, grid.width))


def _stamp(path: Path) -> tuple[int, ...] | None:
    """What changes whenever a file does. None if there is no such file."""
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns
