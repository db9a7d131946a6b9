"""Beginning a puzzle: from a size, a file, a theme, wanted words or a list."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from threading import Event
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

import xword_cp
from xword_cp import Fill, Grid, Message, Status, WordList, XwordError
from xword_cp.editor.cells import BLOCK, Place, blank_grid, by_place, capital
from xword_cp.editor.choices import (
    CHOICES,
    floor_above_all,
    following_the_leader,
    score_fields,
    why_none,
)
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
# A preview shows this many of a list's entries.
MOST_PREVIEWED = 200

Side = Annotated[int, Meta(ge=2, le=MAX_SIDE)]
MakeDocument = Callable[[Grid, Iterable[Place]], Document]  # From a grid and its pencilled cells.


class StartRequest(Struct):
    size: tuple[Side, Side] | None = None
    symmetry: Symmetry = "rotational"
    style: Literal["american", "british", "dense"] = "american"
    theme: list[str] = []
    content: bytes | None = None  # An uploaded puzzle or list.
    name: str = "the list"  # The upload's name. It is for messages, and is never used as a path.
    wants: bool = False  # Whether the list has wanted words, and is not one to lay out.
    fold_accents: bool = False  # For this list, if not for all that the editor reads.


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


def preview(workspace: Workspace, asked: StartRequest) -> Reply:
    """What is read of a list, whether it was typed or uploaded."""
    words = _list(workspace, asked)
    entries = [
        (_spelt(words, word), words.clues.get(word, "")) for word in islice(words, MOST_PREVIEWED)
    ]
    # The page shows the entries themselves, and so has no use for the notice of the first.
    notices = [x for x in words.notices if set(Message(x).options) != {"columns", "header"}]
    return {
        "total": len(words),
        "entries": entries,
        "left_out": {line: worded(why) for line, why in words.left_out.items()},
        "notices": list(map(worded, notices)),
    }


def design(workspace: Workspace, asked: StartRequest, send: Send, cancel: Event) -> None:
    """Offer filled grids around a theme or wanted words, which alone are in ink."""
    theme = [xword_cp.fold(entry, workspace.reading.fold_accents) for entry in asked.theme]
    wanted = _list(workspace, asked) if asked.wants else None
    options = workspace.search_options(workspace.settings, cancel)
    if too_high := floor_above_all(workspace.words, options["rules"]):
        raise XwordError(too_high)

    def choice(found: Fill, make_document: MakeDocument) -> Reply:
        grid = found.grid
        marked = {x.word for x in xword_cp.inspect([], grid).entries if x.theme}
        own = [
            slot for slot in grid.slots if slot.pattern in marked or slot.pattern in (wanted or ())
        ]
        in_ink = {place for slot in own for place in slot.cells}
        document = make_document(grid, set(by_place(grid)) - in_ink)
        # A design has no dupes, and nor should what Improve makes of it.
        document.settings = structs.replace(
            document.settings, no_dupes=True, style=asked.style, symmetry=asked.symmetry
        )
        document.theme = [slot.pattern for slot in own]
        for clue in document.clues.values():
            clue.unread = not (wanted and clue.entry in wanted.clues)
        blocks = list(by_place(grid).values()).count(BLOCK)
        summary = f"{counted(len(found.entries), 'word')}, {counted(blocks, 'block')}"
        if wanted:
            document.left_out = _left_out(wanted, document.theme, {})
            placed = len(wanted.keys() & document.theme)
            summary = f"{_share(wanted, placed)} of yours, among {summary}"
        others = [entry for entry in found.entries.values() if entry not in document.theme]
        return {"document": document, "summary": summary, **score_fields(workspace.words, others)}

    found = xword_cp.design(
        workspace.words,
        CHOICES,
        theme=theme,
        want=wanted,
        size=asked.size,
        symmetry=asked.symmetry,
        style=asked.style,
        progress=following_the_leader(lambda leader: send({"leader": choice(leader, _to_show)})),
        **options,
    )
    choices = [choice(each, workspace.begin) for each in found.fills]
    notice = None if choices else why_none(found, "grid", workspace.words, options["rules"])
    send({"choices": choices, "notice": notice})


def crisscross(workspace: Workspace, asked: StartRequest, send: Send, cancel: Event) -> None:
    """Offer free-form layouts of an uploaded list, or else of the editor's own."""
    words = workspace.words if asked.content is None else _list(workspace, asked)
    if len(words) > MOST_WORDS:
        cause = f"the list has {len(words):,} words, and a layout takes {MOST_WORDS:,} at most"
        raise XwordError(f"{cause}; type the words to lay out, or choose a file of them")
    if asked.content is None and workspace.my_words:
        words = workspace.my_words.read_list_to_lay_out()

    def choice(found: Fill, make_document: MakeDocument, reasons: Mapping[str, str]) -> Reply:
        grid = found.grid
        document = make_document(grid, ())
        document.settings = structs.replace(document.settings, style="free", symmetry="none")
        document.left_out = _left_out(words, found.entries.values(), reasons)
        summary = f"{_share(words, len(grid.slots))} in {grid.height}x{grid.width}"
        return {"document": document, "summary": summary}

    size = asked.size
    if size is None and sum(map(len, words)) > MOST_LETTERS_UNBOUNDED:
        size = (MAX_SIDE, MAX_SIDE)
    found = xword_cp.crisscross(
        words,
        CHOICES,
        size=size,
        cancel=cancel,
        progress=following_the_leader(lambda best: send({"leader": choice(best, _to_show, {})})),
    )
    choices = [choice(each, workspace.begin, found.left_out) for each in found.fills]
    notice = None
    if not choices:
        reasons = "; ".join(
            f"{word}: {why}" for word, why in _left_out(words, (), found.left_out).items()
        )
        is_stopped = found.status != Status.COMPLETE
        notice = "It was stopped too soon." if is_stopped else f"There is no layout. {reasons}"
    send({"choices": choices, "notice": notice})


def _list(workspace: Workspace, asked: StartRequest) -> WordList:
    if asked.content is None:
        raise XwordError("type your words, or choose a file of them")
    reading = workspace.reading
    if asked.fold_accents:
        reading = dataclasses.replace(reading, fold_accents=True)
    return reading.vocabulary(asked.content, asked.name, scored=asked.wants)


def _spelt(words: WordList, word: str) -> str:
    return capital(words.spellings.get(word, word))


def _share(words: WordList, placed: int) -> str:
    return f"{placed:,} of {counted(len(words) + len(words.left_out), 'word')}"


def _left_out(words: WordList, placed: Iterable[str], reasons: Mapping[str, str]) -> dict[str, str]:
    """Every line of a list that is not in a puzzle, with the reason."""
    entries = set(placed)
    left_out = {line: worded(why) for line, why in words.left_out.items()}
    for word in words:
        if word not in entries:
            left_out[_spelt(words, word)] = worded(reasons.get(word, "no room was found for it"))
    return left_out


def _to_show(grid: Grid, pencil: Iterable[Place]) -> Document:
    """A leader is only shown and cannot be accepted, so the workspace need not keep its origin."""
    return document_of(grid, origin=-1, settings=Settings(), pencil=pencil)
