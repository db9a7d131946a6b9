"""Repair: replacing the fewest entries of a full grid, so that it meets the rules.

The API takes an entry that is not in the list on trust. Here such entries are what the user wants
to be rid of, since most are left over from typing across a fill.
"""

import dataclasses
from collections.abc import Iterator
from threading import Event

from msgspec import Struct, structs

import xword_cp
from xword_cp import Fill, Grid, Rules, Status
from xword_cp.editor.cells import Place, by_place
from xword_cp.editor.choices import CHOICES, following_the_leader, score_fields, why_none
from xword_cp.editor.document import Document
from xword_cp.editor.filling import FILL_SECONDS
from xword_cp.editor.replies import Reply, Send
from xword_cp.editor.workspace import Workspace


class RepairRequest(Struct):
    document: Document
    newest: list[Place] = []  # The cells of the letters that were written last, the newest first.


def repair(workspace: Workspace, asked: RepairRequest, send: Send, cancel: Event) -> None:
    document = asked.document
    grid = workspace.grid(document)
    before = by_place(grid)

    def choice(found: Fill) -> Reply:
        entries = found.entries
        changed = [
            slot for slot in grid.slots if entries.get(slot.name, slot.pattern) != slot.pattern
        ]
        new_cells = {at: cell for at, cell in by_place(found.grid).items() if cell != before[at]}
        cells = [list(row) for row in found.grid.rows]
        pencil = sorted({*document.pencil, *new_cells})
        changes = (f"{slot.name} {slot.pattern} → {entries[slot.name]}" for slot in changed)
        return {
            "document": structs.replace(document, cells=cells, pencil=pencil),
            "summary": grid.capitals(", ".join(changes)),
            **score_fields(workspace.words, [entries[slot.name] for slot in changed]),
        }

    options = workspace.search_options(document.settings, cancel)
    for rules in dict.fromkeys(_rules_to_try(workspace, asked, grid)):
        options["rules"] = rules
        found = xword_cp.best(
            workspace.words,
            grid,
            CHOICES,
            repair=True,
            time_limit=FILL_SECONDS,
            progress=following_the_leader(lambda leader: send({"leader": choice(leader)})),
            **options,
        )
        choices = [each for each in map(choice, found.fills) if each["summary"]]
        if choices or found.status != Status.COMPLETE:
            break
    notice = None
    if found.fills and not choices:
        notice = "No entry breaks the rules, so there is nothing to repair."
    elif not choices:
        notice = why_none(found, "repair", workspace.words, options["rules"])
    send({"choices": choices, "notice": notice, "compares": True})


def _rules_to_try(workspace: Workspace, asked: RepairRequest, grid: Grid) -> Iterator[Rules]:
    """Keep the word that was typed last if that can be done, and what the puzzle came with."""
    document = asked.document
    rules = workspace.rules(document.settings)
    found = xword_cp.inspect(workspace.words, grid, rules=rules, theme=document.theme)
    names = [name for flaw in found.flaws if flaw.kind == "unlisted" for name in flaw.slots]
    unlisted = {grid.slot(name).pattern for name in names}
    newly_unlisted = unlisted - workspace.first_entries(document)
    theme = {slot.pattern for slot in grid.slots if slot.pattern in document.theme}

    def rules_with(staying: set[str], going: set[str]) -> Rules:
        staying = {word for word in staying if word.isalpha() and word not in rules.exclude}
        going = {word for word in going - staying - set(rules.include) if word.isalnum()}
        return dataclasses.replace(
            rules, include=[*rules.include, *sorted(staying)], exclude={*rules.exclude, *going}
        )

    yield rules_with(theme | _typed_last(asked, grid), newly_unlisted)
    yield rules_with(theme, newly_unlisted)
    yield rules_with(theme, unlisted)


def _typed_last(asked: RepairRequest, grid: Grid) -> set[str]:
    """The entry that has the last two letters in ink, if one has."""
    typed = [place for place in asked.newest if place not in asked.document.pencil]
    last_two = set(list(dict.fromkeys(typed))[:2])
    return {slot.pattern for slot in grid.slots if len(last_two & set(slot.cells)) == 2}
