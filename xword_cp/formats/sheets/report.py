"""One self-contained HTML page, to browse and compare fills."""

import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from xword_cp.formats.grids.clues import clue_text
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import blank_grid
from xword_cp.puzzle.inspection import inspection, style_of, weak_below
from xword_cp.puzzle.picture import given_cells, picture
from xword_cp.puzzle.rules import Rules
from xword_cp.puzzle.words import WordList

# Nobody compares more fills than this by eye.
MOST_FILLS = 100
# Each cell is drawn, so a page with more than this many in all would be slow to open.
MOST_CELLS = 40_000


def report_page(
    words: WordList,
    rules: Rules,
    fills: Sequence[Fill],
    title: str | None,
    summary: str,
    total: int,
) -> str:
    """A page of as many of the `fills` as it has room for. They are the first of `total`."""
    grid = fills[0].unfilled if fills else blank_grid(1, 1)
    room = max(1, MOST_CELLS // (grid.height * grid.width))
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(
        title=title or grid.title or "Fills",
        author=grid.about.author,
        summary=summary,
        total=total,
        width=grid.width,
        weak_below=weak_below(words, rules),
        fills=[_fields_of_fill(fill, words, rules) for fill in fills[:room]],
    )


def _fields_of_fill(fill: Fill, words: WordList, rules: Rules) -> dict[str, Any]:
    """What the template shows of one fill."""
    grid = fill.unfilled
    finished = fill.grid_clued_by(words)
    scores = list(fill.scores.values())
    found = inspection(words, finished, rules, style_of(grid), grid.about.theme)
    weak_names = {entry.slot for entry in found.entries if entry.weak}
    slots = [slot for slot in grid.slots if not slot.wild]
    entries = [
        {
            "slot": slot,
            "word": finished.capitals(word),
            "score": words.get(word),
            "weak": slot.name in weak_names,
            "clue": clue_text(finished, slot.name),
        }
        for slot, word in zip(slots, fill.entries.values(), strict=True)
    ]
    weak_slots = [slot for slot in slots if slot.name in weak_names]
    weak_cells = {place for slot in weak_slots for place in slot.cells}
    return {
        "found": found,
        "entries": entries,
        "picture": picture(finished, given_cells(grid), weak_cells),
        "mean": statistics.fmean(scores or [0]),
        "lowest": min(scores, default=0),
        "weak": len(weak_slots),
    }
