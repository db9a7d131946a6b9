"""Filling or improving the grid, or a region of it."""

from dataclasses import replace
from threading import Event

from msgspec import Struct, structs

from xword_cp import api
from xword_cp.editor.answers import Reply, Send
from xword_cp.editor.choices import CHOICES, leaders, score_fields, why_none
from xword_cp.editor.document import Document
from xword_cp.editor.workspace import Workspace
from xword_cp.errors import XwordError
from xword_cp.puzzle.cells import OPEN, WILD, Bar, Place
from xword_cp.puzzle.grid import Grid

FILL_SECONDS = 20
# Alternatives differ in this share of the entries that are filled.
DIFFERENCE = 0.3


class FillRequest(Struct):
    """To `improve` is to fill the pencilled cells anew, besides the open ones."""

    document: Document
    region: list[Place] | None = None
    improve: bool = False


def fill(workspace: Workspace, asked: FillRequest, send: Send, cancel: Event) -> None:
    document, grid = asked.document, workspace.grid(asked.document)
    region = set(grid.places()).intersection(asked.region or grid.places())
    empty = {place for place in region if grid[place] == OPEN}
    loose = region.intersection(document.pencil if asked.improve else ())
    puzzle = api.edit(grid, rework=[f"R{row + 1}C{column + 1}" for row, column in loose])
    puzzle = (
        replace(puzzle, cleared=replace(puzzle.cleared, former={})) if empty else puzzle
    )  # Else the fill has to be another.
    # An unlisted entry may stay if the puzzle came with it, but not if typing over a fill left it.
    own = workspace.first_entries(document)
    puzzle = replace(
        puzzle,
        cleared=replace(
            puzzle.cleared, keep={name: x for name, x in puzzle.cleared.keep.items() if x in own}
        ),
    )
    if not (changing := {place for place in region if puzzle[place] == OPEN}):
        raise XwordError("there is no empty or pencilled cell here to fill")
    unfilled = [slot for slot in puzzle.slots if not slot.given]
    names = {slot.name for slot in unfilled if not changing.isdisjoint(slot.cells)}

    def choice(found: api.Fill) -> Reply:
        rows = found.rows
        cells = grid.with_cells({(r, c): rows[r][c] for r, c in changing})
        changed = structs.replace(document, cells=cells, pencil=list({*document.pencil, *changing}))
        entries = [word for name, word in found.entries.items() if name in names]
        return {"document": changed, **score_fields(workspace.words, entries)}

    # The search is for the best whole grid, so its last fill need not have the best region.
    met: list[Reply] = []

    def send_if_better(message: Reply) -> None:
        if not met or _mean(message["leader"]) > _mean(met[0]):
            met[:] = [message["leader"]]
            send(message)

    def best(puzzle: Grid) -> api.Ranking:
        entries = sum(not (slot.given or slot.wild) for slot in puzzle.slots)
        return api.best(
            workspace.words,
            puzzle,
            CHOICES,
            min_difference=max(1, int(DIFFERENCE * entries)),
            time_limit=FILL_SECONDS,
            progress=leaders(send_if_better, choice),
            **workspace.options(document.settings, cancel),
        )

    found, notice = best(puzzle), None
    outside = {at: WILD for at in grid.places() if grid[at] == OPEN and at not in region}
    if not found.fills and found.status == api.Status.COMPLETE and outside:
        # Bars take the other slots apart, since even one with wild cells needs a word that fits.
        bars = {Bar(at, x.across) for x in unfilled if x.name not in names for at in x.cells}
        cells = puzzle.with_cells(outside)
        found = best(replace(puzzle, rows=cells, bars=puzzle.bars | bars, labels=puzzle.numbers))
        notice = "The grid as a whole has no fill, so these fill the selected cells alone."
    finals = list(map(choice, found.fills))
    finals += [x for x in met if _mean(x) > max(map(_mean, finals), default=0)]
    choices = {x["document"].cells: x for x in finals}
    present = [slot for slot in grid.slots if slot.name in names and not slot.wild]
    scores = score_fields(workspace.words, [slot.pattern for slot in present])
    send(
        {
            "choices": sorted(choices.values(), key=_mean, reverse=True)[:CHOICES],
            "present": scores if all(slot.given for slot in present) else None,
            "notice": notice if choices else why_none(found, "other " * (not empty) + "fill"),
        }
    )


def _mean(choice: Reply) -> float:
    return float(choice.get("mean", 0))
