"""The puzzle being edited, its draft, and the file that it is saved in.

The *target* is that file. It is the one that the command named, until the user agrees to save in an
.ipuz beside it.
"""

import contextlib
import os
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from threading import Event
from typing import Any

from msgspec import structs

import xword_cp
from xword_cp import Fill, Grid, Rules, WordList, XwordError
from xword_cp.editor.cells import SYMBOLS, WILD, Place, blank_grid, by_place, key_of
from xword_cp.editor.document import Document, check_size, clues_of, document_of, grid_of
from xword_cp.editor.drafts import Extras, digest_of, draft_path, read_draft, write_draft
from xword_cp.editor.exporting import Work, exported, is_as_exported, lost_in, work_in
from xword_cp.editor.reading import Reading, content_of
from xword_cp.editor.replies import Reply
from xword_cp.editor.settings import Settings


class Workspace:
    """All that the server remembers between requests."""

    def __init__(
        self,
        file: Path,
        words: WordList,
        command_rules: Rules,
        reading: Reading,
        prefer_common: bool | None = False,
    ) -> None:
        self.words = words
        self.command_rules = command_rules
        self.reading = reading
        self.target = file
        self.draft = draft_path(file)
        self.document: Document | None = None  # The page's latest. None until a puzzle is begun.
        self.settings = Settings().with_rules(command_rules, command_rules)  # For a new puzzle.
        self.notices: list[str] = []  # From opening, for the terminal and for the first page.
        self._file = file
        self._prefer_common = prefer_common
        # Undo can go back to any puzzle that was begun, so every origin is kept.
        self._origins: list[Grid] = []
        self._last_fills: dict[int, Fill] = {}  # By origin.
        self._copied_work: dict[int, Work] = {}  # By origin: what a copy of the draft has.
        # Each keystroke brings two requests about one document, so these two are remembered.
        self._latest_grid: tuple[Document, Grid] | None = None
        self._latest_rules: tuple[Settings, Rules] | None = None
        # What the target held when it was last read or written.
        self._target_origin: int | None = None
        self._target_digest: str | None = None
        self._saved_work: Work | None = None

    def open(self, edit: Callable[[Grid], Grid]) -> None:
        """Go on from the draft, or else from the target, which gets the command's `edit`."""
        if self.draft.exists():
            grid, extras = read_draft(self.draft)
            if extras.as_ipuz:
                self.target = self._file.with_suffix(".ipuz")
            self.settings = self.settings.over(extras.settings)
            # A draft without unsaved work gives way to a target that has changed since.
            if not extras.saved or self._digest_on_disk() in (extras.digest, None):
                self._go_on_from_draft(grid, extras)
                return
        if self.target.exists():
            self._go_on_from_target(edit)

    def begin(self, grid: Grid, pencil: Iterable[Place] = ()) -> Document:
        """Make the document of a new puzzle. The present one stays until the page sends this."""
        check_size(grid)
        found = xword_cp.inspect(self.words, grid)
        is_free_form = found.symmetry == "none" and found.style == "british"
        style = "free" if is_free_form or found.style == "dense" else found.style
        settings = structs.replace(self.settings, symmetry=found.symmetry, style=style)
        self._origins.append(grid)
        return document_of(grid, len(self._origins) - 1, settings, pencil)

    def grid(self, document: Document) -> Grid:
        if not 0 <= document.origin < len(self._origins):
            raise XwordError("this puzzle was not begun here")
        latest = self._latest_grid  # Read once, since another thread may replace it.
        if latest is None or latest[0] != document:
            origin = self._origins[document.origin]
            latest = document, self._spelt(grid_of(document, origin, self.reading.fold_accents))
            self._latest_grid = latest
        return latest[1]

    def _spelt(self, grid: Grid) -> Grid:
        """The page holds letters alone, so write included phrases in again for their spellings."""
        spellings = self.command_rules.spellings
        if not spellings:
            return grid
        included = [slot for slot in grid.slots if slot.pattern in spellings]
        entries = {slot.name: spellings[slot.pattern] for slot in included}
        return xword_cp.edit(grid, entries=entries)

    def rules(self, settings: Settings) -> Rules:
        latest = self._latest_rules  # Read once, since another thread may replace it.
        if latest is None or latest[0] != settings:
            latest = settings, settings.rules(self.command_rules)
            self._latest_rules = latest
        return latest[1]

    def search_options(self, settings: Settings, cancel: Event) -> dict[str, Any]:
        """The arguments that every search of the API gets."""
        rules = self.rules(settings)
        return {"rules": rules, "prefer_common": self._prefer_common, "cancel": cancel}

    def first_entries(self, document: Document) -> set[str]:
        """The entries that a puzzle began with."""
        return {slot.pattern for slot in self._origins[document.origin].slots}

    def last_fill(self, document: Document) -> Fill | None:
        """The live help's latest fill of a puzzle, from which the next search starts."""
        return self._last_fills.get(document.origin)

    def remember_fill(self, document: Document, fill: Fill) -> None:
        self._last_fills[document.origin] = fill

    @property
    def is_saved(self) -> bool:
        return self.document is None or work_in(self.grid(self.document)) == self._saved_work

    def update_draft(self, document: Document) -> str | None:
        """Make a document the present one, and write its draft, or remove one that is not needed.

        If it takes the place of another puzzle's unsaved work, return a notice of where that is.
        """
        grid = self.grid(document)
        extras = self._extras(document, grid)
        notice = None
        displaced = self._work_displaced_by(document)
        if self.document and displaced:
            copy = write_draft(self.draft, grid, extras, keep_copy=True)
            self._copied_work[self.document.origin] = displaced
            if copy:
                notice = f"The puzzle before is kept in {copy.name}."
        # From here on a reload gets this document, even if its draft cannot be written.
        self.document = document
        self.settings = document.settings
        if not self._needs_draft(grid, extras):
            with contextlib.suppress(OSError):
                self.draft.unlink()
        elif not displaced:
            write_draft(self.draft, grid, extras)
        return notice

    def save(self, document: Document, agreed: Collection[str]) -> Reply:
        """Save a document, or return a `question` with its possible `answers`.

        The page then calls again, with the user's answer added to `agreed`.
        """
        grid = self.grid(document)
        target = self._file.with_suffix(".ipuz") if "ipuz" in agreed else self.target
        format = _format_of(target)
        if format != "ipuz":
            lost = lost_in(grid, format, self.reading)
            if lost is None or (lost and "anyway" not in agreed):
                return _question_of_format(target, lost)
        risk = self._risk_in_replacing(target, document)
        if risk and "replace" not in agreed:
            question = f"{target.name} {risk}. If you replace it, a copy is kept beside it."
            return {"question": question, "answers": {"replace": "Replace it"}}

        keep_copy = risk is not None
        if os.path.exists(target) and not keep_copy:
            keep_copy = not is_as_exported(content_of(target), format, self._reading_of(target))
        copy = xword_cp.export(grid, target, words=self.words, keep_copy=keep_copy)
        self.target = target
        self._target_origin = document.origin
        # Reading the file back instead could take another program's newer content for ours.
        self._target_digest = digest_of(exported(grid, format, words=self.words))
        self._saved_work = None if "anyway" in agreed else work_in(grid)

        sentences = [f"Saved {target.name}."]
        if copy:
            sentences.append(f"What it had is in {copy.name}.")
        if notice := self.update_draft(document):
            sentences.append(notice)
        return {"notice": " ".join(sentences)}

    def _go_on_from_draft(self, grid: Grid, extras: Extras) -> None:
        document = self.begin(grid, extras.pencil)
        document.settings = self.settings
        for key, clue in document.clues.items():
            clue.entry = extras.written_for.get(key, clue.entry)
        document.clues |= extras.unplaced
        self.document = document
        if extras.digest:
            self._target_origin = document.origin
            self._target_digest = extras.digest
        if extras.saved and self.target.exists():
            self._saved_work = work_in(grid)
        else:
            self.notices.append(f"going on from {self.draft.name}")

    def _go_on_from_target(self, edit: Callable[[Grid], Grid]) -> None:
        content = content_of(self.target)
        grid = self._reading_of(self.target).grid(content, str(self.target))
        edited = edit(grid)
        if edited != grid:
            edited = _without_cleared_entries(edited)
        self.document = self.begin(edited)
        # The page also gets the clues of the entries that the edit has changed, and marks them.
        self.document.clues = clues_of(grid)
        self._target_origin = self.document.origin
        self._target_digest = digest_of(content)
        self._saved_work = work_in(grid)
        self.notices += grid.notices

    def _reading_of(self, target: Path) -> Reading:
        """A format, symbols or an encoding describe the command's file, not an .ipuz beside it."""
        if target == self._file:
            return self.reading
        return Reading(fold_accents=self.reading.fold_accents)

    def _extras(self, document: Document, grid: Grid) -> Extras:
        unplaced = {}
        if document.clues:
            keys = {key_of(slot) for slot in grid.slots}
            unplaced = {key: clue for key, clue in document.clues.items() if key not in keys}
        return Extras(
            settings=document.settings,
            pencil=document.pencil,
            written_for={key: clue.entry for key, clue in document.clues.items()},
            unplaced=unplaced,
            as_ipuz=self.target != self._file,
            digest=self._target_digest if document.origin == self._target_origin else None,
            saved=work_in(grid) == self._saved_work,
        )

    def _needs_draft(self, grid: Grid, extras: Extras) -> bool:
        """Whether the same command would open something else, if there were only the target."""
        if not extras.saved or extras.pencil or extras.as_ipuz:
            return True
        if self.rules(extras.settings) != self.command_rules:
            return True
        # An .ipuz is saved without a question, though it cannot hold wild cells or subsets.
        has_special_cells = bool(grid.subsets) or any(WILD in row for row in grid.rows)
        return has_special_cells and _format_of(self.target) == "ipuz"

    def _work_displaced_by(self, document: Document) -> Work | None:
        """The work of the present puzzle, if `document` is another, and only the draft has it."""
        present = self.document
        if present is None or present.origin == document.origin:
            return None
        grid = self.grid(present)
        work = work_in(grid)
        if work in (self._saved_work, self._copied_work.get(present.origin)):
            return None
        if work == work_in(blank_grid(grid.height, grid.width)):
            return None
        return work

    def _risk_in_replacing(self, target: Path, document: Document) -> str | None:
        """Say why a file may hold work that this puzzle lacks, if it may."""
        if not os.path.exists(target):
            return None
        if target != self.target or self._target_origin != document.origin:
            return "holds another puzzle"
        if self._target_digest != self._digest_on_disk():
            return "has changed on disk since it was opened"
        return None

    def _digest_on_disk(self) -> str | None:
        return digest_of(content_of(self.target)) if self.target.exists() else None


def _format_of(file: Path) -> str:
    return file.suffix.lower().removeprefix(".")


def _question_of_format(target: Path, lost: list[str] | None) -> Reply:
    """Ask what to do about a target that would lose some parts of the work; for None, all."""
    answers = {"ipuz": f"Save as {target.with_suffix('.ipuz').name}"}
    what = "this puzzle"
    if lost:
        answers["anyway"] = "Save without them"
        what = f"this puzzle's {', '.join(lost)}"
    return {"question": f"{target.name} cannot hold {what}.", "answers": answers}


def _without_cleared_entries(grid: Grid) -> Grid:
    """Make a grid forget the entries that a refill or a rework has cleared.

    Such a grid has rules of its own, such as that an entry must change. The page could neither show
    nor lift them. Only `refill="all"` drops them, so the letters are cleared and put back.
    """
    letters = {place: cell for place, cell in by_place(grid).items() if cell not in SYMBOLS}
    return xword_cp.edit(xword_cp.edit(grid, refill="all"), cells=letters)
