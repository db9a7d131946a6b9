"""Saving, and the questions that come first where it could lose something."""

import os
import re
from collections.abc import Collection
from pathlib import Path

import xword_cp
from xword_cp import Grid, XwordError
from xword_cp.editor.document import Document
from xword_cp.editor.drafts import digest_of, draft_path
from xword_cp.editor.exporting import (
    SAVED_FORMATS,
    exported,
    format_of,
    is_as_exported,
    lost_in,
    work_in,
)
from xword_cp.editor.keeper import Keeper, Stored, digest_on_disk
from xword_cp.editor.notices import collected_notices
from xword_cp.editor.reading import content_of
from xword_cp.editor.replies import Reply, joined

# A name that is no path, no hidden file, and has no sign that some system refuses.
_PLAIN_NAME = re.compile(r'[^.\s\x00-\x1f\\/:*?"<>|][^\x00-\x1f\\/:*?"<>|]*')
# Most systems take 255, and the names of a draft, its copy and its lock are longer than this one.
_MOST_NAME_BYTES = 180


def save(
    keeper: Keeper, document: Document, agreed: Collection[str], name: str | None = None
) -> Reply:
    """Save a document, or return a `question` with its possible `answers`.

    The page then calls again, with the user's answer added to `agreed`. With a `name`, the editor
    goes on in the file of that name, beside the present one.
    """
    workspace = keeper.workspace
    grid = workspace.grid(document)
    target = keeper.target if name is None else _beside(keeper.file, name)
    if "ipuz" in agreed:
        target = target.with_suffix(".ipuz")
    format = format_of(target)
    lost = [] if format == "ipuz" else lost_in(grid, format, keeper.reading_of(target))
    if lost is None or (lost and "anyway" not in agreed):
        return _question_of_format(target, lost)
    risk = _risk_in_replacing(keeper, target, document)
    if "replace" not in agreed and (question := _question_of_risk(keeper, target, grid, risk)):
        return question

    keep_copy = risk is not None
    if os.path.exists(target) and not keep_copy:
        keep_copy = not is_as_exported(content_of(target), format, keeper.reading_of(target))
    spellings = workspace.words.without_clues()  # A clue is there only if the user has taken it.
    try:
        keeper.lock(target)
        copy = xword_cp.export(grid, target, words=spellings, keep_copy=keep_copy)
        _go_on_in(keeper, target)
    finally:
        keeper.lock()
    # Reading the file back instead could take another program's newer content for ours.
    digest = digest_of(exported(grid, format, words=spellings))
    keeper.stored = Stored(document.origin, digest, None if lost else work_in(grid))
    keeper.has_worked = True
    return {
        "notice": f"Saved {target.name}." + (f" What it had is in {copy.name}." if copy else "")
    }


def _go_on_in(keeper: Keeper, target: Path) -> None:
    """The same command goes on with an .ipuz beside its file. Any other name needs its own."""
    if target not in (keeper.file, keeper.file.with_suffix(".ipuz")):
        keeper.move_to(target)
    elif target != keeper.target:
        keeper.target = target
        keeper.file_digest = None if target == keeper.file else digest_on_disk(keeper.file)


def _beside(file: Path, name: str) -> Path:
    name = name.strip()
    if name and format_of(Path(name)) not in SAVED_FORMATS:
        name += ".ipuz"
    if not _PLAIN_NAME.fullmatch(name) or ".draft." in name.lower():
        raise XwordError("give a plain name such as sunday.ipuz, for a file in the same folder")
    if len(name.encode()) > _MOST_NAME_BYTES:
        raise XwordError("that name is too long")
    return file.with_name(name)


def _question_of_format(target: Path, lost: list[str] | None) -> Reply:
    """Ask what to do about a target that would lose some parts of the work; for None, all."""
    answers = {"ipuz": f"Save as {target.with_suffix('.ipuz').name}"}
    what = "this puzzle"
    if lost:
        answers["anyway"] = "Save without them"
        what = f"this puzzle's {', '.join(lost)}"
    return {"question": f"{target.name} cannot hold {what}.", "answers": answers}


def _risk_in_replacing(keeper: Keeper, target: Path, document: Document) -> str | None:
    """Say why a file may hold work that this puzzle lacks, if it may."""
    if not os.path.exists(target):
        is_anothers = target not in (keeper.file, keeper.target)
        return (
            "has unsaved work in its draft" if is_anothers and draft_path(target).exists() else None
        )
    stored = keeper.stored
    if target != keeper.target or stored is None or stored.origin != document.origin:
        return "holds another puzzle"
    if keeper.disk != "known":
        return "has changed on disk since it was opened"
    reading = keeper.reading_of(target)
    content = content_of(target)
    # An .ipuz keeps even what is not read of it.
    if format_of(target) == "puz" and (unread := reading.grid(content, target.name).notices):
        return f"has more than the editor has read ({joined(unread)})"
    return None


def _question_of_risk(keeper: Keeper, target: Path, grid: Grid, risk: str | None) -> Reply | None:
    if risk:
        answers = {"elsewhere": "Choose another name", "replace": "Replace it"}
        if target == keeper.target and keeper.disk == "changed":
            answers = {"load": "Open that version", **answers}
        question = f"{target.name} {risk}. If you replace it, a copy is kept beside it."
        return {"question": question, "answers": answers}
    if format_of(target) != "puz" or (target == keeper.target and keeper.stored):
        return None
    # The first save as .puz may drop what the page does not show, such as a clue's italics.
    with collected_notices() as notices:
        exported(grid, "puz")
    if not notices:
        return None
    answers = {
        "ipuz": f"Save as {target.with_suffix('.ipuz').name}",
        "replace": "Save all the same",
    }
    return {"question": f"{target.name} would differ: {joined(notices)}.", "answers": answers}
