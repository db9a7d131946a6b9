"""One self-contained HTML page, to browse and compare fills."""

import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2

from xword_cp.puzzle.fill import Fill, entry_scores, filled_grid
from xword_cp.puzzle.grid import BLANK, BLOCK, OUTSIDE, Grid
from xword_cp.puzzle.words import WordList, capital

MOST_FILLS = 100
MOST_CELLS = 40_000
# An entry is weak if it scores below this share of the best word of the list.
WEAK_SHARE = 0.6


def room(grid: Grid) -> int:
    """How many fills of a grid a page holds."""
    return max(1, min(MOST_FILLS, MOST_CELLS // (grid.height * grid.width)))


def report_page(
    name: str, grid: Grid, words: WordList, fills: Sequence[Fill], summary: str, total: int
) -> str:
    """`fills` are the first of `total`."""
    weak_below = WEAK_SHARE * max(words.scores.values(), default=0)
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
        weak_below=weak_below,
        fills=[_fill(grid, words, fill, weak_below) for fill in fills],
    )


def _fill(grid: Grid, words: WordList, fill: Fill, weak_below: float) -> dict[str, Any]:
    finished, scores = filled_grid(fill, words.clues), entry_scores(fill, words.scores)
    slots = [slot for slot in grid.slots if not slot.wild]
    entries = [
        {
            "slot": slot,
            "word": capital(word),
            "score": score if word in words else None,
            "weak": word in words and score < weak_below and not slot.given,
            "clue": clue.text if (clue := finished.paper.clues.get(slot.name)) else "",
        }
        for slot, word, score in zip(slots, fill.entries.values(), scores, strict=True)
    ]
    weak = [slot for slot, entry in zip(slots, entries, strict=True) if entry["weak"]]
    return {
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
