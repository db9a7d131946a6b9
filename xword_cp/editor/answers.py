"""The live help: the API's findings and advice, with slots by their keys.

The *findings* are what `inspect` says of a grid. The *verdict* is whether the grid has a fill, with
one such fill, or else with the conflict and its remedy.
"""

from collections.abc import Collection, Iterable
from threading import Event

from msgspec import Struct

import xword_cp
from xword_cp import Advice, Grid, Rules, Suggestion
from xword_cp.editor.cells import capital, key_of
from xword_cp.editor.document import Document
from xword_cp.editor.replies import Reply, Send, worded
from xword_cp.editor.settings import Settings
from xword_cp.editor.workspace import Workspace

# A free-form crossword has flaws of all these kinds, and its words are seldom from our list.
_USUAL_IN_FREE_FORM = ("symmetry", "unchecked", "words", "short", "unlisted", "weak", "glue")
# The page's list of clues shows these already.
_SHOWN_ELSEWHERE = ("blank_clue",)


class AdviceRequest(Struct):
    document: Document
    slot: str | None = None  # The key of the slot whose words are wanted.
    matching: str = ""


def findings(workspace: Workspace, document: Document) -> Reply:
    grid = workspace.grid(document)
    settings = document.settings
    style = "british" if settings.style == "free" else settings.style
    found = xword_cp.inspect(workspace.words, grid, rules=workspace.rules(settings), style=style)
    keys = {slot.name: key_of(slot) for slot in grid.slots}
    intended = _intended_flaws(settings)

    flaws = []
    for flaw in found.flaws:
        if flaw.kind in intended or flaw.kind in _SHOWN_ELSEWHERE:
            continue
        if flaw.kind == "exclude":
            slot = grid.slot(flaw.slots[0])
            kind, message = "banned", f"{slot.name} {capital(slot.pattern)} is banned"
        else:
            kind, message = flaw.kind, worded(flaw.message)
        slots = [keys[name] for name in flaw.slots]
        flaws.append({"kind": kind, "message": message, "slots": slots, "cells": flaw.cells})
    entries = {
        keys[entry.slot]: {"score": entry.score, "clue": workspace.words.clues.get(entry.word)}
        for entry in found.entries
    }
    return {"cheaters": found.cheaters, "entries": entries, "flaws": flaws}


def advise(workspace: Workspace, asked: AdviceRequest, send: Send, cancel: Event) -> None:
    """Send the verdict and the slot's words at once, and again whenever more is known."""
    document = asked.document
    grid = workspace.grid(document)
    slot_name = next((slot.name for slot in grid.slots if key_of(slot) == asked.slot), None)

    def tell(advice: Advice) -> None:
        if advice.fill:
            workspace.remember_fill(document, advice.fill)
        verdict = _verdict(grid, advice) | _remedy(workspace, document.settings, grid, advice)
        send({"status": advice.status, "verdict": verdict, "words": _words(workspace, advice)})

    final = xword_cp.advise(
        workspace.words,
        grid,
        slot_name,
        matching=xword_cp.fold(asked.matching, workspace.reading.fold_accents),
        hint=workspace.last_fill(document),
        progress=tell,
        **workspace.search_options(document.settings, cancel),
    )
    tell(final)


def _intended_flaws(settings: Settings) -> Collection[str]:
    """The kinds of flaw that the user has chosen to have, and that are therefore not shown."""
    if settings.style == "free":
        return _USUAL_IN_FREE_FORM
    if settings.symmetry == "none":
        return ("symmetry",)
    return ()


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
