"""Beginning a puzzle: from nothing, a file, a theme or a list."""

import io
from collections.abc import Callable, Iterable
from threading import Event
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from xword_cp import api
from xword_cp.editor.answers import Reply, Send
from xword_cp.editor.choices import CHOICES, leaders, score_fields, why_none
from xword_cp.editor.document import MAX_SIDE, Document, Settings, document_of, has_letter
from xword_cp.editor.workspace import Workspace
from xword_cp.errors import XwordError
from xword_cp.formats.grids.crossword import load_grid
from xword_cp.formats.words.wordlist import load_words
from xword_cp.messages import counted
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.grid import Grid, blank_grid
from xword_cp.puzzle.pattern import Style, Symmetry, measures
from xword_cp.puzzle.words import capital, fold

MOST_WORDS, MOST_NAMED = 1000, 5

Side = Annotated[int, Meta(ge=2, le=MAX_SIDE)]


class StartRequest(Struct):
    """`content` is that of a puzzle or a list, and `name` is only for messages."""

    size: tuple[Side, Side] | None = None
    symmetry: Symmetry = Symmetry.ROTATIONAL
    style: Style = Style.AMERICAN
    theme: list[str] = []
    name: str = "the list"
    content: bytes | None = None

    def upload(self) -> io.BytesIO:
        upload = io.BytesIO(self.content or b"")
        upload.name = self.name
        return upload


def begin(workspace: Workspace, asked: StartRequest) -> Reply:
    if asked.content is not None:
        grid = load_grid(asked.upload(), workspace.reading)
        return {"document": workspace.begin(grid), "notice": "; ".join(grid.notices)}
    document = workspace.begin(blank_grid(*asked.size or (15, 15)))
    chosen = {"symmetry": asked.symmetry, "style": asked.style.value}
    document.settings = structs.replace(document.settings, **chosen)
    return {"document": document}


def design(workspace: Workspace, asked: StartRequest, send: Send, cancel: Event) -> None:
    def choice(found: api.Fill, begin: Callable[..., Document] = _preview) -> Reply:
        grid, given = found.grid, found.unfilled
        sizes, pencil = measures(grid), [at for at in grid.places() if not has_letter(given, at)]
        return {
            "document": begin(grid, pencil),
            "summary": f"{counted(sizes.words, 'word')}, {counted(sizes.blocks, 'block')}",
            **score_fields(
                workspace.words, [found.entries[x.name] for x in given.slots if not x.given]
            ),
        }

    found = api.design(
        workspace.words,
        CHOICES,
        theme=[fold(entry, workspace.reading.fold_accents) for entry in asked.theme],
        size=asked.size,
        symmetry=asked.symmetry,
        style=asked.style,
        progress=leaders(send, choice),
        **workspace.options(workspace.settings, cancel),
    )
    choices = [choice(each, workspace.begin) for each in found.fills]
    send({"choices": choices, "notice": None if choices else why_none(found, "grid")})


def crisscross(workspace: Workspace, asked: StartRequest, send: Send, cancel: Event) -> None:
    reading = workspace.reading.for_other_lists
    words = workspace.words if asked.content is None else load_words(asked.upload(), reading)

    if len(words) > MOST_WORDS:
        cause = f"the list has {len(words):,} words, and a layout takes {MOST_WORDS:,} at most"
        raise XwordError(f"{cause}; type the words to lay out, or choose a file of them")

    def choice(found: api.Fill, begin: Callable[..., Document] = _preview) -> Reply:
        grid = found.grid
        placed = f"{len(grid.slots):,} of {counted(len(words), 'word')}"
        return {"document": begin(grid), "summary": f"{placed} in {grid.height}x{grid.width}"}

    # Without a size, a long list would outgrow the editor.
    room = (MAX_SIDE, MAX_SIDE) if sum(map(len, words)) > MAX_SIDE**2 / 6 else None
    options: dict[str, Any] = {"cancel": cancel, "progress": leaders(send, choice)}
    found = api.crisscross(words, CHOICES, size=asked.size or room, **options)
    left_out = [f"{capital(word)} is left out: {why}" for word, why in found.left_out.items()]
    if len(left_out) > MOST_NAMED:
        left_out[MOST_NAMED:] = [f"{len(left_out):,} words in all are left out of the first"]
    notices = [*words.notices, *left_out, *["no layout was found"] * (not found.fills)]
    choices = [choice(each, workspace.begin) for each in found.fills]
    send({"choices": choices, "notice": "; ".join(notices)})


def _preview(grid: Grid, pencil: Iterable[Place] = ()) -> Document:
    return document_of(grid, -1, Settings(), pencil)
