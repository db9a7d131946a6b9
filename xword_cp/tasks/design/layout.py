"""The CP-SAT model of a pattern.

Each cell has a Boolean for being a block, and each span one for being a slot; twins share theirs.
A cell is a block, or in exactly one slot of its row and one of its column. A slot has blocks or
edges at its ends. What no short formula says, such as that the grid hangs together, is checked
afterwards, and a *cut* then rules out what was wrong.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from xword_cp.control import Deadline
from xword_cp.engine.cp_sat import cp_model
from xword_cp.engine.model import solved
from xword_cp.puzzle.cells import Place, beside
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.pattern import Measures, groups, white_cells
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.spans import Placement, Span

# Blocks make a grid easier to fill. Without a cost of their own, a pattern would be full of them.
BLOCK_COST = 0.9
# Editors frown on a cheater, so it costs this much more.
CHEATER_COST = 1.8
# Entries of three letters are easy but dull, so each costs this much more than its words say.
THREE_COST = 0.6
# CP-SAT takes whole numbers, so costs are multiplied by this and rounded.
COST_SCALE = 20

Blocks = frozenset[Place]

KnownCells = dict[Place, bool]
"""The cells that are settled: True for a block, and False for a white cell."""

Literal = Any
"""A Boolean variable of CP-SAT, its negation, or a plain `bool` where the value is known."""


class Cut(NamedTuple):
    """No pattern has all of these blocks and all of these white cells."""

    blocks: Collection[Place]
    white: Collection[Place] = ()


def island_cuts(grid: Grid) -> list[Cut]:
    """A cut for each island of a grid. It rules out only patterns that fall apart just there."""
    white = white_cells(grid)
    mainland, *islands = groups(white)
    blocks = set(grid.places()) - white
    cuts = []
    for island in islands:
        shore = blocks & {near for place in island for near in beside(place)}
        cuts.append(Cut(shore, (island[0], mainland[0])))
    return cuts


class Solution(NamedTuple):
    blocks: Blocks
    placement: Placement  # Empty unless the model has placed the theme.


class Outcome(NamedTuple):
    patterns: list[Solution]  # Each is cheaper than the one before.
    has_ended: bool  # Whether CP-SAT came to the end of its search.


class PatternModel:
    """The model of the patterns that have the `known` cells, and whose slots are among `spans`."""

    def __init__(self, brief: Brief, spans: Iterable[Span], known: KnownCells) -> None:
        self._brief = brief
        self._cp = cp_model.CpModel()
        self._one_of_each_twin = [
            place for place in brief.start.places() if place <= brief.twin(place)
        ]
        # A cell beyond the edge counts as a block.
        self._is_block: dict[Place, Literal] = defaultdict(lambda: True)
        for place in self._one_of_each_twin:
            literal = known[place] if place in known else self._cp.new_bool_var("")
            self._is_block[place] = self._is_block[brief.twin(place)] = literal
        self._is_slot: dict[Span, Literal] = {}
        self._is_placed: dict[tuple[str, Span], Literal] = {}  # Whether a theme entry is there.
        self._add_slots(spans, known)
        self._cover_cells()
        self._cp.add(sum(self._is_slot.values()) <= brief.limits.words)
        if brief.max_blocks is not None:
            self._cp.add(self._blocks() <= brief.max_blocks)
        self._cp.add_bool_or(self._is_slot.values())  # A grid of nothing but blocks will not do.

    def _add_slots(self, spans: Iterable[Span], known: KnownCells) -> None:
        blocks = {place for place, is_block in known.items() if is_block}
        white = known.keys() - blocks
        possible = {
            span for span in spans if white.isdisjoint(span.ends) and blocks.isdisjoint(span.places)
        }
        for span in sorted(possible):
            twin = self._brief.twins[span]
            if twin not in possible:
                continue
            if twin not in self._is_slot:
                self._is_slot[twin] = self._cp.new_bool_var("")
                ends = [self._is_block[place] for place in span.ends]
                self._cp.add_bool_and(ends).only_enforce_if(self._is_slot[twin])
            self._is_slot[span] = self._is_slot[twin]

    def _cover_cells(self) -> None:
        """In each direction, a cell is either a block or in exactly one slot."""
        slots_through: dict[tuple[Place, bool], list[Literal]] = defaultdict(list)
        for span in sorted(self._is_slot):
            for place in span.places:
                slots_through[place, span.across].append(self._is_slot[span])
        rows = self._brief.lines_with_slots(across=True)
        columns = self._brief.lines_with_slots(across=False)
        for place in self._one_of_each_twin:
            row, column = place
            if row in rows:
                self._cp.add_exactly_one(self._is_block[place], *slots_through[place, True])
            if column in columns:
                self._cp.add_exactly_one(self._is_block[place], *slots_through[place, False])

    def require_slots(self, spans: Iterable[Span]) -> None:
        self._cp.add_bool_and(self._is_slot.get(span, False) for span in spans)

    def place_theme(self, theme_spans: Mapping[str, Sequence[Span]]) -> None:
        """Let the model put each theme entry in one of its spans, opposite another theme entry."""
        entries_in: dict[Span, list[Literal]] = defaultdict(list)
        for word, spans in theme_spans.items():
            choices = {span: self._cp.new_bool_var("") for span in spans if span in self._is_slot}
            self._cp.add_exactly_one(choices.values())
            for span, literal in choices.items():
                self._is_placed[word, span] = literal
                entries_in[span].append(literal)
        for span, is_slot in self._is_slot.items():
            if span.across:
                is_themed = sum(entries_in[span])
                self._cp.add(is_themed <= is_slot)
                self._cp.add(is_themed == sum(entries_in[self._brief.twins[span]]))
                if span.length > self._brief.longest_across:
                    self._cp.add(is_slot <= is_themed)

    def cut(self, cut: Cut, placement: Placement = ()) -> None:
        """Add a cut. With a `placement`, it holds only where the model places the theme so."""
        self._cp.add_bool_or(
            *(_negated(self._is_block[place]) for place in cut.blocks),
            *(self._is_block[place] for place in cut.white),
            *(~self._is_placed[word, span] for word, span in placement),
        )

    def minimise_cost(self, limits: Measures, costs: Mapping[Span, float]) -> None:
        """Ask for the cheapest pattern within the limits, but for those of clumps and chokes."""
        brief = self._brief
        blocks = self._blocks()
        threes = sum(is_slot for span, is_slot in self._is_slot.items() if span.length == 3)
        cheaters = sum(
            self._is_cheater(place) * (1 if place == brief.twin(place) else 2)
            for place in self._one_of_each_twin
        )
        self._cp.add(blocks <= limits.blocks)
        self._cp.add(threes <= limits.threes)
        self._cp.add(cheaters <= limits.cheaters)
        self._limit_walls(limits.wall)
        weights = [round(COST_SCALE * costs[span]) for span in self._is_slot]
        of_slots = cp_model.LinearExpr.weighted_sum(list(self._is_slot.values()), weights)
        of_looks = (
            round(COST_SCALE * BLOCK_COST) * blocks
            + round(COST_SCALE * CHEATER_COST) * cheaters
            + round(COST_SCALE * THREE_COST) * threes
        )
        self._cp.minimize(of_slots + of_looks)

    def _blocks(self) -> Any:
        return sum(self._is_block[place] for place in self._brief.start.places())

    def _limit_walls(self, longest: int) -> None:
        inside = set(self._brief.start.places())
        for (row, column), (down, right) in product(inside, ((0, 1), (1, 0))):
            wall = [(row + step * down, column + step * right) for step in range(longest + 1)]
            if wall[-1] in inside and all(self._is_block[place] is not False for place in wall):
                self.cut(Cut(wall))

    def _is_cheater(self, place: Place) -> Literal:
        """A cheater has a block or an edge above or below it, and another beside it."""
        is_block = self._is_block
        if is_block[place] is False:
            return 0
        row, column = place
        is_cheater = self._cp.new_bool_var("")
        for down, right in product((-1, 1), repeat=2):
            corner = is_block[place], is_block[row + down, column], is_block[row, column + right]
            self._cp.add_bool_or(*map(_negated, corner), is_cheater)
        return is_cheater

    def solve(self, work: float, seed: int, deadline: Deadline) -> Outcome:
        """Run CP-SAT for some `work`, which is in its deterministic time."""
        patterns = []
        read_solution = self._read_solution

        class Collector(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                patterns.append(read_solution(self))

        solver = cp_model.CpSolver()
        parameters = solver.parameters
        parameters.num_workers = 1  # The cores each have an attempt of their own.
        parameters.catch_sigint_signal = False  # Otherwise it swallows Ctrl-C.
        parameters.max_deterministic_time = work
        parameters.random_seed = seed
        parameters.linearization_level = 2  # The linear relaxation is nearly exact here.
        # Each of these costs more time than it saves.
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        has_ended = solved(solver, self._cp, Collector(), deadline)
        return Outcome(patterns, has_ended)

    def _read_solution(self, callback: cp_model.CpSolverSolutionCallback) -> Solution:
        is_true = callback.boolean_value
        places = self._brief.start.places()
        blocks = frozenset(place for place in places if is_true(self._is_block[place]))
        placement = tuple(pair for pair, literal in self._is_placed.items() if is_true(literal))
        return Solution(blocks, placement)


def _negated(literal: Literal) -> Literal:
    return not literal if isinstance(literal, bool) else ~literal
