"""The puzzle being edited, its draft, and the file that it is saved in."""

import contextlib
import os
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from msgspec import structs

from xword_cp.editor.document import Document, Settings, check_size, document_of, grid_of, key_of
from xword_cp.editor.drafts import Extras, draft_path, read_draft, write_draft
from xword_cp.editor.exporting import exported, is_as_written, lost_in, work_in
from xword_cp.errors import XwordError
from xword_cp.formats.grids.crossword import MAX_MEGABYTES, load_grid
from xword_cp.formats.reading import Reading
from xword_cp.formats.text import read_bytes
from xword_cp.puzzle.cells import WILD, Place
from xword_cp.puzzle.clues import clued
from xword_cp.puzzle.grid import Grid, blank_grid
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList
from xword_cp.store import files
from xword_cp.store.record import digest


class Workspace:
    """`document` is the page's latest, or None before a puzzle is begun."""

    def __init__(
        self,
        file: Path,
        words: WordList,
        rules: Rules,
        reading: Reading,
        prefer_common: bool = False,
    ) -> None:
        self.words, self.rules, self.reading = words, rules, reading
        self.prefer_common = prefer_common
        self.target, self.draft, self._file = file, draft_path(file), file
        self.document: Document | None = None
        self.settings = Settings().with_rules(rules, rules)
        self.notices: list[str] = []
        self._origins: list[Grid] = []
        self._latest: tuple[Document, Grid] | None = None
        # Of the target when it was last read or written: its puzzle's origin, its digest, its work.
        self._target_origin: int | None = None
        self._target_digest: str | None = None
        self._saved_work: object = None
        self._set_aside: dict[int, object] = {}  # By origin, the work of a draft that was kept.

    def open(self, edit: Callable[[Grid], Grid]) -> None:
        """Go on from the draft, or else with the file, which gets the command's `edit`."""
        if self.draft.exists():
            grid, extras = read_draft(self.draft)
            self.target = self._file.with_suffix(".ipuz") if extras.as_ipuz else self._file
            # What the command asks for goes before what the draft remembers.
            given, usual = structs.asdict(self.settings), structs.asdict(Settings())
            asked = {name: value for name, value in given.items() if value != usual[name]}
            asked |= {name: given[name] for name in ("include", "max_shared")}  # No page has these.
            self.settings = structs.replace(extras.settings, **asked)
            if not extras.saved or self._digest_on_disk() in (extras.digest, None):
                self._restore(grid, extras)
                return
        if self.target.exists():
            beside = Reading(fold_accents=self.reading.fold_accents)  # The rest describes FILE.
            reading = self.reading if self.target == self._file else beside
            on_disk, grid = self._digest_on_disk(), load_grid(self.target, reading)
            self.document = self.begin(edit(grid))
            self._target_origin, self._target_digest, self._saved_work = 0, on_disk, work_in(grid)
            self.notices += grid.notices

    def begin(self, grid: Grid, pencil: Iterable[Place] = ()) -> Document:
        """The document of a new puzzle. It takes the present one's place when it is kept."""
        check_size(grid.height, grid.width)
        self._origins.append(replace(clued(grid), sources=()))
        return document_of(grid, len(self._origins) - 1, self.settings.for_grid(grid), pencil)

    def first_entries(self, document: Document) -> set[str]:
        """Those that the puzzle began with."""
        return {slot.pattern for slot in self._origins[document.origin].slots}

    def grid(self, document: Document) -> Grid:
        if not 0 <= document.origin < len(self._origins):
            raise XwordError("this puzzle was not begun here")
        if not (latest := self._latest) or latest[0] != document:
            origin = self._origins[document.origin]
            self._latest = latest = document, grid_of(document, origin, self.reading.fold_accents)
        return latest[1]

    def options(self, settings: Settings, cancel: Event) -> dict[str, Any]:
        """Those that every search of the API gets."""
        rules = settings.rules(self.rules)
        return {"rules": rules, "prefer_common": self.prefer_common, "cancel": cancel}

    @property
    def is_saved(self) -> bool:
        return not self.document or work_in(self.grid(self.document)) == self._saved_work

    def update_draft(self, document: Document) -> str | None:
        """Write its draft. If that takes the place of other work, say where that now is."""
        grid, kept = self.grid(document), None
        if self.document and document.origin != self.document.origin and not self.is_saved:
            origin, work = self.document.origin, work_in(old := self.grid(self.document))
            if work not in (
                self._set_aside.get(origin),
                work_in(blank_grid(old.height, old.width)),
            ):
                kept, self._set_aside[origin] = files.keep_aside(str(self.draft), b""), work
        self.document, self.settings = document, document.settings
        saved, as_ipuz = work_in(grid) == self._saved_work, self.target != self._file
        usual = document.settings.rules(self.rules) == self.rules
        # Of an .ipuz, only a draft has the wild cells and the choices of letters.
        more = self.target.suffix.lower() == ".ipuz" and (
            grid.subsets or any(WILD in row for row in grid.rows)
        )
        if saved and usual and not (document.pencil or as_ipuz or more):
            with contextlib.suppress(OSError):
                self.draft.unlink()
        else:
            keys = set(map(key_of, grid.slots))
            extras = Extras(
                settings=document.settings,
                pencil=document.pencil,
                written_for={key: clue.entry for key, clue in document.clues.items()},
                unplaced={k: x for k, x in document.clues.items() if k not in keys},
                as_ipuz=as_ipuz,
                digest=self._target_digest if document.origin == self._target_origin else None,
                saved=saved,
            )
            write_draft(self.draft, grid, extras)
        return f"The puzzle before is kept in {kept.name}." if kept else None

    def save(self, document: Document, agreed: Collection[str]) -> dict[str, Any]:
        """Save it, or return a `question` whose `answers` can be `agreed` to in another call."""
        grid = self.grid(document)
        target = self._file.with_suffix(".ipuz") if "ipuz" in agreed else self.target
        ending = target.suffix.lower()[1:]
        lost = lost_in(grid, ending, self.reading)
        if ending != "ipuz" and (lost is None or (lost and "anyway" not in agreed)):
            what = f"this puzzle's {', '.join(lost)}" if lost else "this puzzle"
            answers = {"ipuz": f"Save as {target.with_suffix('.ipuz').name}"}
            answers |= {"anyway": "Save without them"} if lost else {}
            return {"question": f"{target.name} cannot hold {what}.", "answers": answers}

        files.check_outputs([str(target)], self.words.sources)
        content, kept = exported(grid, ending, words=self.words), None
        if (doubt := self._risk_in_replacing(target, document)) and "replace" not in agreed:
            question = f"{target.name} {doubt}. If you replace it, a copy is kept beside it."
            return {"question": question, "answers": {"replace": "Replace it"}}
        if doubt or (target.exists() and not is_as_written(target, ending, self.reading)):
            kept = files.keep_aside(str(target), content)
        files.write_durably(str(target), content)
        self.target, self._target_origin, self._target_digest = (
            target,
            document.origin,
            digest(content),
        )
        self._saved_work = None if "anyway" in agreed else work_in(grid)
        said = [f"Saved {target.name}.", f"What it had is in {kept.name}." if kept else None]
        return {"notice": " ".join(filter(None, [*said, self.update_draft(document)]))}

    def _risk_in_replacing(self, target: Path, document: Document) -> str | None:
        """Why the file may hold work that this puzzle lacks."""
        if not os.path.exists(target):
            return None
        if target != self.target or self._target_origin != document.origin:
            return "holds another puzzle"
        if self._target_digest != self._digest_on_disk():
            return "has changed on disk since it was opened"
        return None

    def _digest_on_disk(self) -> str | None:
        return digest(read_bytes(self.target, MAX_MEGABYTES)[1]) if self.target.exists() else None

    def _restore(self, grid: Grid, extras: Extras) -> None:
        self.document = document = self.begin(grid, extras.pencil)
        document.settings = self.settings
        for key, clue in document.clues.items():
            clue.entry = extras.written_for.get(key, clue.entry)
        document.clues |= extras.unplaced
        self._target_origin, self._target_digest = 0 if extras.digest else None, extras.digest
        self._saved_work = work_in(grid) if extras.saved and self.target.exists() else None
        self.notices += [f"going on from {self.draft.name}"] * (not self._saved_work)
