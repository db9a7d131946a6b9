"""Trying every pattern and placement that the rules allow, however it looks.

This is in reach only for a small grid. It is the one way to prove that there is no grid.
"""

import math
from collections.abc import Iterator

from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.pattern import white_cells
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.filler import Filler, Unfilled
from xword_cp.tasks.design.layout import Blocks, Cut, PatternModel, island_cuts
from xword_cp.tasks.design.placements import Placements
from xword_cp.tasks.design.shortlist import Shortlist
from xword_cp.tasks.job import Job

# Each pattern first gets this many of the kernel's steps for each slot, so that no hard one holds
# up the easy ones.
FIRST_STEPS = 1
# Patterns that stay undecided are tried again and again, with their steps multiplied by this.
STEPS_GROWTH = 4


def try_every_pattern(
    job: Job, brief: Brief, placements: Placements, filler: Filler, shortlist: Shortlist
) -> bool:
    """Go on until the shortlist is full or no pattern is left. Say whether there was any."""

    def is_decided(unfilled: Unfilled, steps_per_slot: int) -> bool:
        fill, is_refuted = unfilled.try_filling(steps_per_slot)
        if fill:
            shortlist.offer_first_fill(unfilled, fill)
        return bool(fill) or is_refuted

    has_patterns = False
    undecided = []
    for grid, blocks in _every_pattern(job, brief, placements, filler):
        has_patterns = True
        unfilled = filler.unfilled(grid, blocks, shortlist.rules_for_another())
        if not is_decided(unfilled, FIRST_STEPS):
            undecided.append(unfilled)
        if shortlist.is_full:
            break
    steps = FIRST_STEPS
    while undecided and not shortlist.is_full:
        steps *= STEPS_GROWTH
        undecided = [unfilled for unfilled in undecided if not is_decided(unfilled, steps)]
    return has_patterns


def _every_pattern(
    job: Job, brief: Brief, placements: Placements, filler: Filler
) -> Iterator[tuple[Grid, Blocks]]:
    """Have CP-SAT lay out the blocks and place the theme, and rule out each answer in turn."""
    if not brief.blocks.isdisjoint(brief.lettered):
        return
    known = dict.fromkeys(brief.lettered, False) | dict.fromkeys(brief.blocks, True)
    model = PatternModel(brief, brief.twins, known)
    model.place_theme(placements.theme_spans)
    while found := model.solve(math.inf, job.seed % 2**31, job.deadline).patterns:
        blocks, placement = found[0]
        grid = filler.grid(blocks, placement)
        if cuts := island_cuts(grid):
            for cut in cuts:
                model.cut(cut)
        else:
            model.cut(Cut(blocks, white_cells(grid)), placement)
            yield grid, blocks
