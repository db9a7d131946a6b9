"""An *attempt* is one try at a grid for one placement.

It has CP-SAT lay out the blocks, and then looks for a *fault*: a place where the pattern looks
wrong, or where the kernel got stuck in filling it. It has the blocks around that place laid out
anew, and goes on like this until the pattern fills, or for a few rounds.

The easier a pattern is to fill, the more wanted words it takes. So for those a pattern is first
*eased*: the blocks around its costly slots are laid out anew, wherever that lowers its cost.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator

from xword_cp.control import Deadline
from xword_cp.engine.problem import Positions
from xword_cp.puzzle.cells import BLOCK, Place
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.pattern import Measures, Style, chokes, groups, measures, white_cells
from xword_cp.puzzle.rules import Rules
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.costs import Costs
from xword_cp.tasks.design.filler import Filler, Unfilled
from xword_cp.tasks.design.layout import Blocks, Cut, KnownCells, PatternModel, island_cuts
from xword_cp.tasks.design.norms import STANDARD_CELLS
from xword_cp.tasks.design.spans import Placement, Span, letters_by_place, span_of

# CP-SAT's deterministic time for a whole 15x15. It grows with the square of the cells.
WHOLE_WORK = 0.08
# Its time for the part around a fault, which is as large in any grid.
PART_WORK = 0.03
# The kernel's steps for each slot. Another pattern is a better bet than a long search in this one.
FILL_STEPS = 0.35
# An attempt lays out blocks this many times, and then leaves its turn to another placement.
ROUNDS = 8
# The blocks within this many cells of a fault may move.
FAULT_RADIUS = 4
# The blocks within this many cells of a choke are taken for its cause.
CHOKE_RADIUS = 2.5
# A pattern that does not fill adds this to the costs of its slots, shared out by their dead ends.
FAILURE_COST = 14.0
# Each cost gets noise of this deviation, so that attempts differ.
COST_NOISE = 0.35
# Easing follows the costs, so then they get less noise.
EASING_NOISE = 0.2
# It lays out this many parts anew, each around the costliest of this many slots drawn at random.
EASING_ROUNDS = 8
EASING_DRAWS = 8
# A lattice fills whatever its lengths are, so it can have a wide mix of them.
LATTICE_NOISE = 1.2
# The cost of a slot that takes the eye away from the theme.
RIVAL_COST = 4.0


class Attempt:
    """One attempt, for a `placement` that settles the `known` cells.

    Its patterns keep within `limits`. CP-SAT and the kernel get `effort` times their usual work.
    If it `eases`, it does so with each pattern before trying to fill it.
    """

    def __init__(
        self,
        brief: Brief,
        filler: Filler,
        costs: Costs,
        placement: Placement,
        known: KnownCells,
        limits: Measures,
        *,
        effort: float,
        eases: bool,
        chance: random.Random,
        deadline: Deadline,
    ) -> None:
        self._brief = brief
        self._filler = filler
        self._placement = placement
        self._known = known
        self._limits = limits
        self._effort = effort
        self._eases = eases
        self._chance = chance
        self._deadline = deadline
        self._placed_spans = [span for _, span in placement]
        self._costs = self._noisy_costs(costs)  # Only these spans may become slots.
        self._cuts: list[Cut] = []  # For the patterns that looked wrong.
        # Whether CP-SAT has proven that the placement has no further pattern within the limits.
        self.has_no_pattern = False
        # Its last pattern that was neither filled nor refuted.
        self.undecided: tuple[Grid, Blocks] | None = None

    def run(
        self, rules: Rules, tried: list[Cut], is_worth_filling: Callable[[Measures], bool]
    ) -> tuple[Unfilled, Positions] | None:
        """Return a grid and a fill of it, if one is found.

        `tried` rules out the patterns that the kernel has had before, and gains those of this run.
        """
        blocks: Blocks | None = None
        faults: Collection[Place] = ()
        for _ in range(ROUNDS):
            if blocks is not None:
                blocks = self._lay_out_around(faults, blocks, tried)
            if blocks is None:  # This is the first round, or no small change would do.
                blocks = self._lay_out_whole(tried)
            if blocks is None:
                return None
            grid = self._filler.grid(blocks, self._placement)
            if cuts := list(self._cuts_for_looks(grid)):
                self._cuts += cuts
                faults = cuts[0].blocks
                continue
            if self._eases:
                grid, blocks = self._eased(grid, blocks, tried)
            if not is_worth_filling(measures(grid)):
                return None
            unfilled = self._filler.unfilled(grid, blocks, rules)
            fill, is_refuted = unfilled.try_filling(FILL_STEPS * self._effort)
            tried.append(Cut(blocks, white_cells(grid)))
            if fill:
                return unfilled, fill
            if not is_refuted:
                self.undecided = grid, blocks
            faults = self._blame_slots(unfilled)
        return None

    def _eased(self, grid: Grid, blocks: Blocks, tried: list[Cut]) -> tuple[Grid, Blocks]:
        def cost(slot: Slot) -> float:
            return self._costs[span_of(slot)]

        for _ in range(EASING_ROUNDS):
            slot = max(self._chance.choices(grid.slots, k=EASING_DRAWS), key=cost)
            new_blocks = self._lay_out_around([self._chance.choice(slot.cells)], blocks, tried)
            if new_blocks is None:
                continue
            new_grid = self._filler.grid(new_blocks, self._placement)
            # Only the slots say how easy it is. The model keeps its looks within the limits.
            is_cheaper = sum(map(cost, new_grid.slots)) < sum(map(cost, grid.slots))
            if is_cheaper and not list(self._cuts_for_looks(new_grid)):
                grid, blocks = new_grid, new_blocks
        return grid, blocks

    def _noisy_costs(self, costs: Costs) -> dict[Span, float]:
        brief = self._brief
        longest = brief.longest_across
        noisy = {}
        noise = EASING_NOISE if self._eases else COST_NOISE
        if brief.style == Style.BRITISH:
            noise = LATTICE_NOISE
        for span, cost in costs.of_spans(letters_by_place(self._placement)).items():
            outshines_theme = span.across and span.length > longest
            # The twin of a long included word has to be a slot all the same.
            if not outshines_theme or brief.twins[span] in self._placed_spans:
                rivalry = RIVAL_COST * brief.rivalry(span, self._placed_spans)
                noisy[span] = cost + rivalry + self._chance.gauss(0, noise)
        return noisy | dict.fromkeys(self._placed_spans, 0.0)

    def _lay_out_whole(self, tried: list[Cut]) -> Blocks | None:
        size = self._brief.start.height * self._brief.start.width / STANDARD_CELLS
        blocks, has_ended = self._lay_out(self._known, WHOLE_WORK * size**2, tried)
        # The cuts for looks may have ruled out sound patterns, so with them nothing is proven.
        self.has_no_pattern = has_ended and blocks is None and not self._cuts
        return blocks

    def _lay_out_around(
        self, faults: Collection[Place], blocks: Blocks, tried: list[Cut]
    ) -> Blocks | None:
        """Lay out the cells near some faults anew, and their twins. All others stay as they are."""
        places = list(self._brief.start.places())
        near = {
            place
            for place in places
            if any(math.dist(place, fault) <= FAULT_RADIUS for fault in faults)
        }
        near |= set(map(self._brief.twin, near))
        staying = {place: place in blocks for place in places if place not in near}
        return self._lay_out(staying | self._known, PART_WORK, tried)[0]

    def _lay_out(
        self, known: KnownCells, work: float, tried: list[Cut]
    ) -> tuple[Blocks | None, bool]:
        """The cheapest pattern that CP-SAT finds, and whether its search came to its end."""
        model = PatternModel(self._brief, self._costs, known)
        model.require_slots(self._placed_spans)
        model.minimise_cost(self._limits, self._costs)
        for cut in (*self._cuts, *tried):
            model.cut(cut)
        self._filler.may_prepare.set()
        seed = self._chance.randrange(2**31)
        patterns, has_ended = model.solve(self._effort * work, seed, self._deadline)
        return patterns[-1].blocks if patterns else None, has_ended

    def _cuts_for_looks(self, grid: Grid) -> Iterator[Cut]:
        """Rule out a pattern's islands, and its clumps and chokes if they are past the limits."""
        limits = self._limits
        yield from island_cuts(grid)
        blocks = {place for place in grid.places() if grid[place] == BLOCK}
        for clump in groups(blocks):
            if len(clump) > limits.clump:
                yield Cut(clump[: limits.clump + 1])
        all_chokes = sorted(chokes(white_cells(grid)))
        if len(all_chokes) > limits.chokes:
            for choke in all_chokes:
                around = [block for block in blocks if math.dist(block, choke) < CHOKE_RADIUS]
                yield Cut(around, [choke])

    def _blame_slots(self, unfilled: Unfilled) -> list[Place]:
        """Raise the costs of the slots that kept a grid from filling, and return the faults.

        The faults are the cell whose slots are most to blame, and the middle of the worst slot.
        """
        slots = unfilled.grid.slots
        blames = _blames(unfilled)
        total = sum(blames) or 1
        by_cell: Counter[Place] = Counter()
        for slot, blame in zip(slots, blames, strict=True):
            self._costs[span_of(slot)] += FAILURE_COST * blame / total
            by_cell.update(dict.fromkeys(slot.cells, blame))
        worst_cell, _ = by_cell.most_common(1)[0]
        worst_slot = slots[blames.index(max(blames))]
        return [worst_cell, worst_slot.cells[len(worst_slot.cells) // 2]]


def _blames(unfilled: Unfilled) -> list[float]:
    """For each slot, how much it had to do with a failure to fill the grid."""
    dead_ends: list[float] = unfilled.solver.dead_ends().tolist()
    if any(dead_ends):
        return dead_ends
    # The grid was refuted without a search, most likely by the slots with the fewest words.
    problem = unfilled.solver.base.problem
    return [
        0 if slot.given else 1 / (1 + len(candidates))
        for slot, candidates in zip(problem.slots, problem.whole, strict=True)
    ]
