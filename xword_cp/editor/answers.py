"""What the page is told about a grid: the API's findings and advice, by place and key."""

import re
from collections.abc import Callable
from threading import Event
from typing import Any

from msgspec import Struct

from xword_cp import api
from xword_cp.editor.document import Document, key_of
from xword_cp.editor.workspace import Workspace
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.words import capital, fold

Reply = dict[str, Any]
Send = Callable[[Reply], object]

# A free-form crossword has all of these, and its words are seldom from the editor's list.
_FREE_OF = ("symmetry", "unchecked", "words", "short", "unlisted", "weak")
_PAGE_TERMS = {
    "--min-score": "the floor",
    "drop --no-dupes": "allow dupes",
    "drop --include": "stop requiring",
    "--max-shared": "the longest shared run",
    "stop excluding": "unban",
    "--symmetry": "the symmetry",
    "--style": "the style",
}


class AdviceRequest(Struct):
    document: Document
    slot: str | None = None
    matching: str = ""


def findings(workspace: Workspace, document: Document) -> Reply:
    grid, settings = workspace.grid(document), document.settings
    free, keys = settings.style == "free", {slot.name: key_of(slot) for slot in grid.slots}
    rules, style = settings.rules(workspace.rules), "british" if free else settings.style
    found = api.inspect(workspace.words, grid, rules=rules, style=style)
    unwanted = _FREE_OF if free else ("symmetry",) * (settings.symmetry == "none")
    flaws = [flaw for flaw in found.flaws if flaw.kind not in unwanted]
    return {
        "cheaters": found.cheaters,
        "entries": {
            keys[x.slot]: {"score": x.score, "clue": workspace.words.clues.get(x.word)}
            for x in found.entries
        },
        "flaws": [vars(flaw) | {"slots": [keys[name] for name in flaw.slots]} for flaw in flaws],
    }


def advise(workspace: Workspace, look: AdviceRequest, send: Send, cancel: Event) -> None:
    grid, settings = workspace.grid(look.document), look.document.settings
    slot = next((slot.name for slot in grid.slots if key_of(slot) == look.slot), None)

    def tell(advice: api.Advice) -> None:
        remedy = advice.remedy and {
            "cells": advice.remedy[0].rows,
            "settings": settings.with_rules(advice.remedy[1], workspace.rules),
        }
        if advice.remedy and advice.remedy[0].subsets != grid.subsets:
            remedy = None  # A document cannot say that.
        words = {name: getattr(advice, name) for name in ("total", "candidates", "refuted")}
        words["unlisted"] = [x.word for x in advice.candidates if x.word not in workspace.words]
        verdict = _verdict(grid, advice) | {"remedy": remedy}
        send({"status": advice.status, "verdict": verdict, "words": words})

    options = workspace.options(settings, cancel)
    matching = fold(look.matching, workspace.reading.fold_accents)
    tell(api.advise(workspace.words, grid, slot, matching=matching, progress=tell, **options))


def in_page_terms(text: str | None) -> str | None:
    if isinstance(text, api.Message):
        text = text.worded(lambda name, value: f"--{name.replace('_', '-')} {value or ''}".strip())
    for flag, term in _PAGE_TERMS.items():
        text = text and text.replace(flag, term)
    return text and re.sub("`([^`]*)`", lambda word: capital(word[1]), text)


def _verdict(grid: Grid, advice: api.Advice) -> Reply:
    found = advice.explanation
    settled = found.minimal or advice.status is not None  # At first all slots are in the conflict.
    return {
        "letters": list(advice.letters.items()),
        "fillable": found.fillable,
        "fill": advice.fill and advice.fill.rows,
        "conflict": [key_of(x) for x in grid.slots if settled and x.name in found.conflict],
        "reason": in_page_terms(found.reason),
        "change": in_page_terms(found.change),
        "fills_then": found.change_fills_grid,
    }
