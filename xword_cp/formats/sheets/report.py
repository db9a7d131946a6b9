"""One self-contained HTML page, to browse and compare fills."""

import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2

from xword_cp.formats.grids.clues import clue_text
from xword_cp.puzzle.fill import Fill, entry_scores, filled_grid
from xword_cp.puzzle.grid import BLANK, BLOCK, OUTSIDE, Grid
from xword_cp.puzzle.inspection import inspection, style_of, weak_below
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList, capital

MOST_FILLS = 100
MOST_CELLS = 40_000


def room(grid: Grid) -> int:
    """How many fills of a grid a page holds."""
    return max(1, min(MOST_FILLS, MOST_CELLS // (grid.height * grid.width)))


def report_page(
    name: str,
    grid: Grid,
    words: WordList,
    rules: Rules,
    fills: Sequence[Fill],
    summary: str,
    total: int,
) -> str:
    """`fills` are the first of `total`."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        title=grid.paper.title or name,
        author=grid.paper.author,
        summary=summary,
        total=total,
        width=grid.width,
        weak_below=weak_below(words),
        fills=[_fill(fill._grid, words, fill, rules) for fill in fills],
    )


def _fill(grid: Grid, words: WordList, fill: Fill, rules: Rules) -> dict[str, Any]:
    finished, scores = filled_grid(fill, words.clues), entry_scores(fill, words.scores)
    found = inspection(words, finished, rules, style_of(grid))
    by_name = {entry.slot: entry for entry in found.entries}
    slots = [slot for slot in grid.slots if not slot.wild]
    entries = [
        {
            "slot": slot,
            "word": capital(word),
            "score": words.get(word),
            "weak": slot.name in by_name and by_name[slot.name].weak,
            "clue": clue_text(finished, slot.name),
        }
        for slot, word in zip(slots, fill.entries.values(), strict=True)
    ]
    weak = [slot for slot, entry in zip(slots, entries, strict=True) if entry["weak"]]
    return {
        "found": found,
        "entries": entries,
        "cells": list(_cells(grid, finished, {place for slot in weak for place in slot.cells})),
        "mean": statistics.fmean(scores or [0]),
        "lowest": min(scores, default=0),
        "weak": len(weak),
    }


def _cells(grid: Grid, finished: Grid, weak: set[Any]) -> Iterator[tuple[str, str, str]]:
    """Each cell's classes, number and text."""
    for place in grid.places():
        cell = finished[place]
        lettered = cell not in (*BLANK, BLOCK, OUTSIDE)
        classes = {
            "block": cell == BLOCK,
            "outside": cell == OUTSIDE,
            "given": lettered and grid[place] == cell,
            "weak": place in weak,
            "rebus": len(cell) > 1,
            "circle": place in grid.paper.circles,
            "bar-left": (place, True) in grid.bars,
            "bar-top": (place, False) in grid.bars,
        }
        names = " ".join(name for name, applies in classes.items() if applies)
        yield names, grid.numbers.get(place, ""), capital(cell) if lettered else ""
