"""One try at a grid: lay out the blocks, and move those around any fault, until it fills."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from threading import Event
from typing import NamedTuple

from xword_cp.engine.candidates import problem_of
from xword_cp.engine.lexicon import Overlay
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Goal
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.cells import BLOCK, OPEN, Place, beside
from xword_cp.puzzle.editing import with_pattern
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.pattern import Measures, chokes, groups, measures, white_cells
from xword_cp.puzzle.rules import Rules
from xword_cp.tasks.design.brief import Brief, Placement, Span
from xword_cp.tasks.design.costs import Costs
from xword_cp.tasks.design.layout import Blocks, Cut, Layout
from xword_cp.tasks.design.placements import letters_of
from xword_cp.tasks.job import Job

# CP-SAT's deterministic time for a whole 15x15, and for a part of it.
WHOLE_WORK, PART_WORK = 0.08, 0.03
# The kernel's steps for a fill, for each slot.
FILL_STEPS = 0.35
# An attempt lays out blocks this many times.
ROUNDS = 8
# The blocks within this many cells of a fault may move.
REACH = 4
# A pattern that does not fill adds this to the costs of its slots, by their dead ends.
BLAME = 14.0
# Each cost gets noise of this deviation, so that attempts differ.
NOISE = 0.35


class Filled(NamedTuple):
    grid: Grid
    blocks: Blocks
    solver: Solver
    fill: Positions


@dataclass(frozen=True)
class Workshop:
    """What all attempts share. `overlay` has every length."""

    job: Job
    brief: Brief
    overlay: Overlay
    costs: Costs
    laying_out: Event = field(default_factory=Event)
    prepared: Event = field(default_factory=Event)

    def grid(self, blocks: Blocks, placement: Placement) -> Grid:
        return with_pattern(self.brief.start, dict.fromkeys(blocks, BLOCK) | letters_of(placement))

    def solver(self, grid: Grid, rules: Rules) -> Solver:
        self.prepared.wait()
        exempt = self.brief.given_entries.union(rules.include)
        slots = [
            _under_the_rules(slot) if slot.given and slot.pattern not in exempt else slot
            for slot in grid.slots
        ]
        given = {slot.pattern for slot in slots if slot.given}
        rules = replace(rules, include=[word for word in rules.include if word not in given])
        return self.job.solver_of(problem_of(self.overlay.lexicon, slots, rules, self.overlay))


def _under_the_rules(slot: Slot) -> Slot:
    """Make the solver judge an entry that other entries happen to spell in full.

    The solver takes a slot without an open cell for the author's, and lets it stand. So the first
    cell is opened, with its own letter as the only choice.
    """
    first, rest = slot.pattern[0], slot.pattern[1:]
    return replace(slot, pattern=OPEN + rest, subsets=((0, first), *slot.subsets))


def try_filling(solver: Solver, steps: float) -> tuple[Positions | None, bool]:
    """Any fill, and whether it is proven that there is none."""
    found: list[Positions] = []
    query = replace(solver.base, goal=Goal.DECIDE, limit=1, by_score=False)
    end = solver.run(query, lambda fills, _: found.extend(fills), steps=steps)
    return (found[0], False) if found else (None, not end.paths)


def island_cuts(grid: Grid) -> list[Cut]:
    """Each rules out only patterns that fall apart in the same place."""
    main, *islands = groups(white := white_cells(grid))
    inside = set(grid.places())
    return [
        Cut(inside & {at for place in island for at in beside(place)} - white, (island[0], main[0]))
        for island in islands
    ]


class Attempt:
    """`tried` has the patterns of this placement that are done with. `ease` stretches the work."""

    def __init__(
        self,
        shop: Workshop,
        placement: Placement,
        known: dict[Place, bool],
        limits: Measures,
        chance: random.Random,
        ease: float,
    ) -> None:
        self._shop, self._placement, self._known = shop, placement, known
        self._limits, self._chance, self._ease = limits, chance, ease
        self._held = [span for _, span in placement]
        longest = shop.brief.longest_across
        costs = shop.costs.of(letters_of(placement))
        own = [span for span in self._held if span.length > longest]
        self._costs = {
            span: cost + chance.gauss(0, NOISE)
            for span, cost in costs.items()
            if not span.across or span.length <= longest or shop.brief.twins[span] in own
        } | dict.fromkeys(self._held, 0.0)
        self._cuts: list[Cut] = []
        self.has_no_pattern = False

    def run(
        self, rules: Rules, tried: list[Cut], hopeful: Callable[[Measures], bool]
    ) -> Filled | None:
        blocks, faults = None, list[Place]()
        for _ in range(ROUNDS):
            if not (
                laid := self._lay_out(blocks, faults, tried)
                or (blocks and self._lay_out(None, [], tried))
            ):
                return None
            blocks, grid = laid
            if cuts := list(self._cuts_of(grid)):
                self._cuts += cuts
                faults = list(cuts[0].blocks)
                continue
            if not hopeful(measures(grid)):
                return None
            solver = self._shop.solver(grid, rules)
            fill, _ = try_filling(solver, FILL_STEPS * self._ease * len(grid.slots))
            tried.append(Cut(blocks, white_cells(grid)))
            if fill:
                return Filled(grid, blocks, solver, fill)
            faults = self._blame(grid, solver)
        return None

    def _lay_out(
        self, blocks: Blocks | None, faults: list[Place], tried: list[Cut]
    ) -> tuple[Blocks, Grid] | None:
        """The whole pattern, or else the part of one that is near some faults."""
        brief, known = self._shop.brief, self._known
        share = brief.start.height * brief.start.width / 225
        if blocks is not None:
            near = {
                at for at in brief.start.places() if any(math.dist(at, x) <= REACH for x in faults)
            }
            near |= set(map(brief.twin, near))
            known = {at: at in blocks for at in brief.start.places() if at not in near} | known
        layout = Layout(brief, self._costs, known)
        layout.hold(self._held)
        layout.look_usual(self._limits, self._costs)
        for cut in (*self._cuts, *tried):
            layout.cut(cut)
        work = self._ease * (WHOLE_WORK * share**2 if blocks is None else PART_WORK)
        self._shop.laying_out.set()
        found, ended = layout.solve(work, self._chance.randrange(2**31), self._shop.job.deadline)
        self.has_no_pattern = ended and not found and blocks is None and not self._cuts
        if not found:
            return None
        return found[-1][0], self._shop.grid(found[-1][0], self._placement)

    def _cuts_of(self, grid: Grid) -> Iterator[Cut]:
        """For whatever makes a pattern look wrong. These may rule out sound ones too."""
        yield from island_cuts(grid)
        blocks, limits = {at for at in grid.places() if grid[at] == BLOCK}, self._limits
        for clump in (group for group in groups(blocks) if len(group) > limits.clump):
            yield Cut(clump[: limits.clump + 1])
        narrow_places = sorted(chokes(white_cells(grid)))
        for place in narrow_places if len(narrow_places) > limits.chokes else ():
            yield Cut([at for at in blocks if math.dist(at, place) < 2.5], [place])

    def _blame(self, grid: Grid, solver: Solver) -> list[Place]:
        """Raise the costs of the slots that met dead ends, and return the worst place."""
        troubles, by_place = solver.dead_ends().tolist(), Counter[Place]()
        if not any(troubles):
            problem = solver.base.problem
            troubles = [
                1 / (1 + len(some)) * (not slot.given)
                for slot, some in zip(problem.slots, problem.whole, strict=True)
            ]
        total = sum(troubles) or 1
        for slot, trouble in zip(grid.slots, troubles, strict=True):
            self._costs[_span(slot)] += BLAME * trouble / total
            by_place.update(dict.fromkeys(slot.cells, trouble))
        worst = max(zip(troubles, grid.slots, strict=True), key=lambda pair: pair[0])[1]
        return [by_place.most_common(1)[0][0], worst.cells[len(worst.cells) // 2]]


def _span(slot: Slot) -> Span:
    row, column = slot.cells[0]
    return Span(slot.across, *((row, column) if slot.across else (column, row)), len(slot.cells))
