"""Beginning a puzzle: from a size, a file, a theme or a list."""

from collections.abc import Callable, Iterable
from threading import Event
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

import xword_cp
from xword_cp import Fill, Grid, Layouts, WordList, XwordError
from xword_cp.editor.cells import BLOCK, OPEN, Place, blank_grid, by_place, capital
from xword_cp.editor.choices import CHOICES, following_the_leader, score_fields, why_none
from xword_cp.editor.document import MAX_SIDE, Document, document_of
from xword_cp.editor.replies import Reply, Send, counted, joined, worded
from xword_cp.editor.settings import Settings, Symmetry
from xword_cp.editor.workspace import Workspace

# The size of a daily newspaper's puzzle.
USUAL_SIZE = (15, 15)
# A list with more words than this is a dictionary, which nobody means to lay out.
MOST_WORDS = 1000
# A layout of more letters than this may outgrow the editor, unless it is given a size.
MOST_LETTERS_UNBOUNDED = MAX_SIDE**2 // 6
# A notice names this many of the words that a layout leaves out.
MOST_NAMED = 5

Side = Annotated[int, Meta(ge=2, le=MAX_SIDE)]
MakeDocument = Callable[[Grid, Iterable[Place]], Document]  # From a grid and its pencilled cells.


class StartRequest(Struct):
    size: tuple[Side, Side] | None = None
    symmetry: Symmetry = "rotational"
    style: Literal["american", "british"] = "american"
    theme: list[str] = []
    content: bytes | None = None  # An uploaded puzzle or list.
    name: str = "the list"  # The upload's name. It is for messages, and is never used as a path.


def begin(workspace: Workspace, asked: StartRequest) -> Reply:
    """Begin from an uploaded puzzle, or else from an empty grid. Neither takes a search."""
    if asked.content is not None:
        grid = workspace.reading.grid(asked.content, asked.name)
        return {"document": workspace.begin(grid), "notice": joined(grid.notices)}
    height, width = asked.size or USUAL_SIZE
    document = workspace.begin(blank_grid(height, width))
    document.settings = structs.replace(
        document.settings, symmetry=asked.symmetry, style=asked.style
    )
    return {"document": document}


def design(workspace: Workspace, asked: StartRequest, send: Send, cancel: Event) -> None:
    """Offer filled grids around a theme. The theme is in ink, and the rest in pencil."""

    def choice(found: Fill, make_document: MakeDocument) -> Reply:
        cells = by_place(found.unfilled)
        pencil = [place for place, cell in cells.items() if cell == OPEN]
        blocks = list(cells.values()).count(BLOCK)
        entries = found.entries
        non_theme = [entries[slot.name] for slot in found.unfilled.slots if not slot.given]
        return {
            "document": make_document(found.grid, pencil),
            "summary": f"{counted(len(entries), 'word')}, {counted(blocks, 'block')}",
            **score_fields(workspace.words, non_theme),
        }

    found = xword_cp.design(
        workspace.words,
        CHOICES,
        theme=[xword_cp.fold(entry, workspace.reading.fold_accents) for entry in asked.theme],
        size=asked.size,
        symmetry=asked.symmetry,
        style=asked.style,
        progress=following_the_leader(lambda leader: send({"leader": choice(leader, _preview)})),
        **workspace.search_options(workspace.settings, cancel),
    )
    choices = [choice(each, workspace.begin) for each in found.fills]
    send({"choices": choices, "notice": None if choices else why_none(found, "grid")})


def crisscross(workspace: Workspace, asked: StartRequest, send: Send, cancel: Event) -> None:
    """Offer free-form layouts of an uploaded list, or else of the editor's own."""
    words = workspace.words
    if asked.content is not None:
        words = workspace.reading.words(asked.content, asked.name)
    if len(words) > MOST_WORDS:
        cause = f"the list has {len(words):,} words, and a layout takes {MOST_WORDS:,} at most"
        raise XwordError(f"{cause}; type the words to lay out, or choose a file of them")

    def choice(found: Fill, make_document: MakeDocument) -> Reply:
        grid = found.grid
        placed = f"{len(grid.slots):,} of {counted(len(words), 'word')}"
        summary = f"{placed} in {grid.height}x{grid.width}"
        return {"document": make_document(grid, ()), "summary": summary}

    size = asked.size
    if size is None and sum(map(len, words)) > MOST_LETTERS_UNBOUNDED:
        size = (MAX_SIDE, MAX_SIDE)
    found = xword_cp.crisscross(
        words,
        CHOICES,
        size=size,
        cancel=cancel,
        progress=following_the_leader(lambda leader: send({"leader": choice(leader, _preview)})),
    )
    choices = [choice(each, workspace.begin) for each in found.fills]
    send({"choices": choices, "notice": _layout_notice(words, found)})


def _layout_notice(words: WordList, found: Layouts) -> str:
    notices = [worded(notice) for notice in words.notices]
    for word, why in list(found.left_out.items())[:MOST_NAMED]:
        notices.append(f"{capital(word)} is left out: {worded(why)}")
    if len(found.left_out) > MOST_NAMED:
        notices.append(f"{len(found.left_out):,} words in all are left out of the first")
    if not found.fills:
        notices.append("no layout was found")
    return "; ".join(notices)


def _preview(grid: Grid, pencil: Iterable[Place]) -> Document:
    """A leader is only shown and cannot be accepted, so the workspace need not keep its origin."""
    return document_of(grid, origin=-1, settings=Settings(), pencil=pencil)
