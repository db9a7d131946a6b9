"""The live help: the API's findings and advice, with slots by their keys.

The *findings* are what `inspect` says of a grid. The *verdict* is whether the grid has a fill, with
one such fill, or else with the conflict and its remedy.
"""

from collections.abc import Iterable, Iterator
from threading import Event

from msgspec import Struct

import xword_cp
from xword_cp import Advice, Grid, Rules, Suggestion
from xword_cp.editor.cells import SOLID, Place, by_place, capital, key_of
from xword_cp.editor.document import Document
from xword_cp.editor.replies import Reply, Send, counted, worded
from xword_cp.editor.settings import Settings
from xword_cp.editor.workspace import Workspace

# A free-form crossword has flaws of all these kinds, and its words are seldom from our list.
_USUAL_IN_FREE_FORM = ("unchecked", "words", "short", "unlisted", "weak", "glue")
# The page's list of clues shows these already.
_SHOWN_ELSEWHERE = ("blank_clue",)
# The page has a chip for this many of the command's excluded words.
MOST_EXCLUDED_SHOWN = 100
# The search after the first reply takes every core, so it waits this long for the page to draw.
DRAWING_SECONDS = 0.05


class AdviceRequest(Struct):
    document: Document
    slot: str | None = None  # The key of the slot whose words are wanted.
    matching: str = ""
    newest: list[Place] = []  # The cells of the letters that were typed last, the newest first.


def about_the_list(workspace: Workspace) -> Reply:
    scores = workspace.words.values()
    excluded = sorted(workspace.command_rules.exclude)
    return {
        "words": len(scores),
        "scored": len(set(scores)) > 1,
        "plain": all(map(str.isascii, workspace.words)),  # Whether no word has an accent.
        "excluded": excluded[:MOST_EXCLUDED_SHOWN],
        "more_excluded": len(excluded[MOST_EXCLUDED_SHOWN:]),
        "my_words": str(workspace.my_words.path) if workspace.my_words else None,
    }


def findings(workspace: Workspace, document: Document) -> Reply:
    grid = workspace.grid(document)
    settings = document.settings
    style = "british" if settings.style == "free" else settings.style
    rules = workspace.rules(settings)
    found = xword_cp.inspect(workspace.words, grid, rules=rules, style=style, theme=document.theme)
    keys = {slot.name: key_of(slot) for slot in grid.slots}
    intended = _USUAL_IN_FREE_FORM if settings.style == "free" else ()

    flaws = list(_asymmetry(grid, settings))
    for entry in found.entries:
        if entry.weak and entry.score is not None and entry.score <= 0:
            message = f"{entry.slot} {grid.capitals(entry.word)} is banned"
            flaws.append(
                {"kind": "banned", "message": message, "slots": [keys[entry.slot]], "cells": []}
            )
    for flaw in found.flaws:
        # To `inspect` any symmetry will do, but here the user has chosen one.
        if flaw.kind in (*intended, *_SHOWN_ELSEWHERE, "symmetry"):
            continue
        if flaw.kind == "exclude":
            slot = grid.slot(flaw.slots[0])
            kind, message = "banned", f"{slot.name} {capital(slot.pattern)} is banned"
        else:
            kind, message = flaw.kind, worded(flaw.message)
        slots = [keys[name] for name in flaw.slots]
        flaws.append({"kind": kind, "message": message, "slots": slots, "cells": flaw.cells})
    entries = {
        keys[entry.slot]: {
            "score": entry.score,
            "clue": workspace.words.clues.get(entry.word),
            "theme": entry.theme,
        }
        for entry in found.entries
    }
    return {"cheaters": found.cheaters, "entries": entries, "flaws": flaws}


def advise(workspace: Workspace, asked: AdviceRequest, send: Send, cancel: Event) -> None:
    """Send the verdict and the slot's words at once, and again whenever more is known."""
    document = asked.document
    grid = workspace.grid(document)
    slot_name = next((slot.name for slot in grid.slots if key_of(slot) == asked.slot), None)
    is_first = True

    def tell(advice: Advice) -> None:
        if advice.fill:
            workspace.remember_fill(document, advice.fill)
        verdict = _verdict(grid, advice) | _remedy(workspace, document.settings, grid, advice)
        send({"status": advice.status, "verdict": verdict, "words": _words(workspace, advice)})

    def tell_so_far(advice: Advice) -> None:
        nonlocal is_first
        tell(advice)
        if is_first:
            is_first = False
            cancel.wait(DRAWING_SECONDS)

    final = xword_cp.advise(
        workspace.words,
        grid,
        slot_name,
        matching=xword_cp.fold(asked.matching, workspace.reading.fold_accents),
        hint=workspace.last_fill(document),
        newest=asked.newest,
        progress=tell_so_far,
        **workspace.search_options(document.settings, cancel),
    )
    tell(final)


def _asymmetry(grid: Grid, settings: Settings) -> Iterator[Reply]:
    if settings.style == "free" or settings.symmetry == "none":
        return
    cells = by_place(grid)
    lonely = []
    for (row, column), cell in cells.items():
        twin_row = row if settings.symmetry == "mirror" else grid.height - 1 - row
        if cell in SOLID and cells[twin_row, grid.width - 1 - column] not in SOLID:
            lonely.append((row, column))
    if lonely:
        message = f"{counted(len(lonely), 'block')} without a twin in {settings.symmetry} symmetry"
        yield {"kind": "symmetry", "message": message, "slots": [], "cells": lonely}


def _words(workspace: Workspace, advice: Advice) -> Reply:
    return {
        "total": advice.total,
        "candidates": _suggestions(advice.candidates),
        "refuted": _suggestions(advice.refuted),
        "unlisted": [each.word for each in advice.candidates if each.word not in workspace.words],
    }


def _suggestions(suggestions: Iterable[Suggestion]) -> list[Reply]:
    return [
        {
            "word": each.word,
            "score": each.score,
            "proven": each.proven,
            "mean_score": each.mean_score,
            "lowest_score": each.lowest_score,
        }
        for each in suggestions
    ]


def _verdict(grid: Grid, advice: Advice) -> Reply:
    explanation = advice.explanation
    conflict = []
    # A conflict begins as all the slots, and shrinks. The page gets it once it has stopped.
    if explanation.minimal or advice.status is not None:
        conflict = [key_of(slot) for slot in grid.slots if slot.name in explanation.conflict]
    return {
        "letters": list(advice.letters.items()),
        "fillable": explanation.fillable,
        "fill": advice.fill.rows if advice.fill else None,
        "conflict": conflict,
        "reason": worded(explanation.reason) if explanation.reason else None,
        "fills_then": explanation.change_fills_grid,
    }


def _remedy(workspace: Workspace, settings: Settings, grid: Grid, advice: Advice) -> Reply:
    """The `change` that resolves a conflict in words, and as a `remedy` if the page can make it."""
    change = advice.explanation.change
    if change is None:
        return {"change": None, "remedy": None}
    if advice.remedy is None:
        return {"change": worded(change), "remedy": None}
    new_grid, new_rules = advice.remedy
    new_settings = settings.with_rules(new_rules, workspace.command_rules)
    remedy = None
    # A document has no place for subsets of letters, nor for a rule that is not among its settings.
    if new_grid.subsets == grid.subsets and workspace.rules(new_settings) == new_rules:
        remedy = {"cells": new_grid.rows, "settings": new_settings}
    text = _loosened_rule(workspace.rules(settings), new_rules) or worded(change)
    return {"change": text, "remedy": remedy}


def _loosened_rule(old: Rules, new: Rules) -> str | None:
    """Say how to get from some rules to looser ones, if they differ in one that the page has."""
    if new.min_score != old.min_score:
        return f"lower the floor to {str(new.min_score).removesuffix('.0')}"
    if new.no_dupes != old.no_dupes:
        return "allow dupes"
    if new.max_shared != old.max_shared:
        return f"raise the longest shared run to {new.max_shared}"
    if dropped := [word for word in old.include if word not in new.include]:
        return f"stop requiring {', '.join(dropped)}"
    if unbanned := sorted(set(old.exclude).difference(new.exclude)):
        return f"unban {', '.join(unbanned)}"
    return None
