"""Which puzzle the editor starts with: that of the draft, or that of the file."""

import os
import shutil
from collections.abc import Callable
from itertools import count

import xword_cp
from xword_cp import Grid, XwordError
from xword_cp.editor.cells import SYMBOLS, by_place
from xword_cp.editor.document import Document, clues_of
from xword_cp.editor.drafts import Extras, digest_of, marked, read_draft, with_extras
from xword_cp.editor.exporting import work_in
from xword_cp.editor.keeper import Keeper, Stored, digest_on_disk
from xword_cp.editor.reading import content_of


def open_puzzle(keeper: Keeper, edit: Callable[[Grid], Grid]) -> None:
    """Go on from the draft, or else from the target, which gets the command's `edit`."""
    keeper.lock()
    extras = None
    if keeper.draft.exists() and not content_of(keeper.draft).strip():
        keeper.notices.append(f"{keeper.draft.name} is empty, so it is passed over")
    elif keeper.draft.exists():
        grid, extras = read_draft(keeper.draft)
        _take_settings(keeper, extras)
        if _has_been_replaced(keeper, extras):
            _leave_the_ipuz(keeper, extras)
            extras = None
        elif _goes_on_from_draft(keeper, grid, extras, _is_changed_by(edit, grid)):
            return
    if keeper.target.exists():
        keeper.document, notices = read_target(keeper, edit)
        keeper.notices += notices
        if extras:
            _take_marks(keeper, keeper.document, grid, extras)


def read_target(
    keeper: Keeper, edit: Callable[[Grid], Grid] = lambda grid: grid
) -> tuple[Document, tuple[str, ...]]:
    """The puzzle that the target holds now, and the notices of reading it."""
    content = content_of(keeper.target)
    grid = keeper.reading_of(keeper.target).grid(content, str(keeper.target))
    edited = edit(grid)
    if edited != grid:
        edited = _without_cleared_entries(edited)
    document = keeper.workspace.begin(edited)
    # The page also gets the clues of the entries that the edit has changed, and marks them.
    document.clues = clues_of(grid)
    keeper.stored = Stored(document.origin, digest_of(content), work_in(grid))
    return document, grid.notices


def _take_settings(keeper: Keeper, extras: Extras) -> None:
    workspace = keeper.workspace
    asked = workspace.command_settings
    workspace.settings = asked.over(extras.settings, extras.command)
    floor = workspace.settings.min_score
    if asked.min_score is not None and floor != asked.min_score:
        kept = "there is no floor" if floor is None else f"the floor is {floor:g}"
        keeper.notices.append(f"{kept}, as you set it on the page; a new value would replace that")
    elif extras.command is None and extras.settings.min_score not in (None, floor):
        keeper.notices.append(f"the floor is the command's {floor:g}, and not that of the draft")


def _has_been_replaced(keeper: Keeper, extras: Extras) -> bool:
    """Whether the command's file holds something new, since its puzzle went to an .ipuz."""
    return bool(extras.file_digest) and digest_on_disk(keeper.file) not in (
        extras.file_digest,
        None,
    )


def _leave_the_ipuz(keeper: Keeper, extras: Extras) -> None:
    ipuz = keeper.file.with_suffix(".ipuz")
    notice = f"{keeper.file.name} has changed since it was saved as {ipuz.name}, so it is read anew"
    if not extras.saved or digest_on_disk(ipuz) != extras.digest:
        names = (keeper.draft.with_stem(f"{keeper.draft.stem}.kept-{n}") for n in count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        try:
            shutil.copy2(keeper.draft, copy)
        except OSError as error:
            raise XwordError(f"cannot write {copy}: {error.strerror}") from None
        notice += f"; your unsaved work is in {copy.name}"
    keeper.notices.append(notice)


def _is_changed_by(edit: Callable[[Grid], Grid], grid: Grid) -> bool:
    try:
        return edit(grid) != grid
    except XwordError:  # It may name a slot that the draft no longer has.
        return True


def _goes_on_from_draft(keeper: Keeper, grid: Grid, extras: Extras, wants_edit: bool) -> bool:
    if extras.as_ipuz:
        keeper.target = keeper.file.with_suffix(".ipuz")
        keeper.file_digest = extras.file_digest or digest_on_disk(keeper.file)
        keeper.lock()
    on_disk = digest_on_disk(keeper.target)
    if wants_edit and extras.saved and on_disk == extras.digest and not extras.as_ipuz:
        return False
    # Saved work gives way to a later change, unless that may have come before the editor ended.
    if extras.saved and on_disk not in (extras.digest, None) and not extras.in_use:
        return False
    document = with_extras(keeper.workspace.begin(grid, extras.pencil), extras)
    document.settings = keeper.workspace.settings
    keeper.document = document
    if extras.digest:
        work = work_in(keeper.workspace.grid(document)) if extras.saved else None
        keeper.stored = Stored(document.origin, extras.digest, work)
    if not keeper.is_saved:
        keeper.notices.append(f"going on from {keeper.draft.name}")
    if wants_edit:
        keeper.notices.append("the draft opens as it is, without the command's edits of the grid")
    return True


def _take_marks(keeper: Keeper, document: Document, drafted: Grid, extras: Extras) -> None:
    """A target that has changed, or that the command edits, keeps the marks that still hold."""
    grid = keeper.workspace.grid(document)
    if (grid.height, grid.width) != (drafted.height, drafted.width):
        return
    now, before = by_place(grid), by_place(drafted)
    document.pencil = [at for at in extras.pencil if at in now and now[at] == before[at]]
    document.settings = keeper.workspace.settings
    document.clues = extras.unplaced | document.clues
    entries = {slot.pattern for slot in grid.slots}
    document.theme = [entry for entry in extras.theme if entry in entries]
    if now == before:
        document.left_out = extras.left_out
    for key, clue in clues_of(drafted).items():
        if document.clues.get(key) == clue:
            document.clues[key] = marked(key, clue, extras)


def _without_cleared_entries(grid: Grid) -> Grid:
    """Make a grid forget the entries that a refill or a rework has cleared.

    Such a grid has rules of its own, such as that an entry must change. The page could neither show
    nor lift them. Only `refill="all"` drops them, so the letters are cleared and put back.
    """
    letters = {place: cell for place, cell in by_place(grid).items() if cell not in SYMBOLS}
    return xword_cp.edit(xword_cp.edit(grid, refill="all"), cells=letters)
