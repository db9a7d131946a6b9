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
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.pattern import Measures, Style
from xword_cp.tasks.design.brief import Brief, Placement, Span

# What a block, a cheater and a three cost beside their slots, so that patterns look as usual.
BLOCK_COST, CHEATER_COST, THREE_COST = 0.9, 1.8, 0.6
# CP-SAT takes whole numbers.
SCALE = 20

Blocks = frozenset[Place]
Literal = Any


class Cut(NamedTuple):
    """No pattern has all of these blocks and all of these white cells."""

    blocks: Collection[Place]
    white: Collection[Place] = ()


class Layout:
    """The patterns of some `spans` that have the `known` cells: True for a block."""

    def __init__(self, brief: Brief, spans: Iterable[Span], known: Mapping[Place, bool]) -> None:
        self._brief, self.cp = brief, cp_model.CpModel()
        self._cells = [at for at in brief.start.places() if at <= brief.twin(at)]
        self._block: dict[Place, Literal] = defaultdict(lambda: True)  # Beyond the edge too.
        for place in self._cells:
            literal = known[place] if place in known else self.cp.new_bool_var("")
            self._block[place] = self._block[brief.twin(place)] = literal
        self.slots: dict[Span, Literal] = {}
        self._holders: list[tuple[str, Span, Literal]] = []
        self._add_slots(spans, known)
        self.cp.add(sum(self.slots.values()) <= brief.limits.words)
        self.cp.add_bool_or(self.slots.values())

    def _add_slots(self, spans: Iterable[Span], known: Mapping[Place, bool]) -> None:
        brief, covering = self._brief, defaultdict(list)
        blocks, white = ({at for at, x in known.items() if x == kind} for kind in (True, False))
        able = {x for x in spans if white.isdisjoint(x.ends) and blocks.isdisjoint(x.places)}
        for span in sorted(able):
            if (twin := brief.twins[span]) in able:
                if twin not in self.slots:
                    self.slots[twin] = self.cp.new_bool_var("")
                    ends = [self._block[at] for at in span.ends]
                    self.cp.add_bool_and(ends).only_enforce_if(self.slots[twin])
                self.slots[span] = self.slots[twin]
                for place in span.places:
                    covering[place, span.across].append(self.slots[span])
        for place, across in product(self._cells, (True, False)):
            # In a lattice, only every second line has slots.
            if brief.style == Style.AMERICAN or place[not across] % 2 == 0:
                self.cp.add_exactly_one(self._block[place], *covering[place, across])

    def hold(self, spans: Iterable[Span]) -> None:
        self.cp.add_bool_and(self.slots.get(span, False) for span in spans)

    def place_theme(self, options: Mapping[str, Sequence[Span]]) -> None:
        """Each entry takes one of its spans, and the twin of a theme entry is one too."""
        held: dict[Span, list[Literal]] = defaultdict(list)
        for word, spans in options.items():
            own = [(word, span, self.cp.new_bool_var("")) for span in spans if span in self.slots]
            self.cp.add_exactly_one(literal for *_, literal in own)
            self._holders += own
            for _, span, literal in own:
                held[span].append(literal)
        for span, slot in self.slots.items():
            if span.across:
                self.cp.add(sum(held[span]) <= slot)
                self.cp.add(sum(held[span]) == sum(held[self._brief.twins[span]]))
                if span.length > self._brief.longest_across:
                    self.cp.add(slot <= sum(held[span]))

    def cut(self, cut: Cut, placement: Placement = ()) -> None:
        """With a `placement`, only where the model chooses that one."""
        elsewhere = [~literal for *pair, literal in self._holders if tuple(pair) in placement]
        kept = (self._block[at] for at in cut.white)
        self.cp.add_bool_or(*(_not(self._block[at]) for at in cut.blocks), *kept, *elsewhere)

    def look_usual(self, limits: Measures, costs: Mapping[Span, float]) -> None:
        """Keep within the limits, at the least cost."""
        brief, block = self._brief, self._block
        blocks = sum(block[place] for place in brief.start.places())
        threes = sum(slot for span, slot in self.slots.items() if span.length == 3)
        cheaters = sum(self._cheater(at) * len({at, brief.twin(at)}) for at in self._cells)
        self.cp.add(blocks <= limits.blocks)
        self.cp.add(threes <= limits.threes)
        self.cp.add(cheaters <= limits.cheaters)
        inside = set(brief.start.places())
        for (row, column), (down, right) in product(inside, ((0, 1), (1, 0))):
            wall = [(row + i * down, column + i * right) for i in range(limits.wall + 1)]
            if wall[-1] in inside and all(block[at] is not False for at in wall):
                self.cut(Cut(wall))
        weights = [round(SCALE * costs[span]) for span in self.slots]
        total = cp_model.LinearExpr.weighted_sum(list(self.slots.values()), weights)
        looks = ((blocks, BLOCK_COST), (cheaters, CHEATER_COST), (threes, THREE_COST))
        self.cp.minimize(total + sum(round(SCALE * cost) * number for number, cost in looks))

    def _cheater(self, place: Place) -> Literal:
        """It has a block or an edge both above or below it, and to a side."""
        (row, column), block = place, self._block
        if block[place] is False or self._brief.style == Style.BRITISH:
            return 0
        cheater = self.cp.new_bool_var("")
        for down, right in product((-1, 1), repeat=2):
            near = block[place], block[row + down, column], block[row, column + right]
            self.cp.add_bool_or(*map(_not, near), cheater)
        return cheater

    def solve(
        self, work: float, seed: int, deadline: Deadline
    ) -> tuple[list[tuple[Blocks, Placement]], bool]:
        """Ever better patterns, and whether CP-SAT ended within the deterministic `work`."""
        found = []

        class Collector(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(collector) -> None:
                value = collector.boolean_value
                blocks = frozenset(
                    at for at in self._brief.start.places() if value(self._block[at])
                )
                found.append(
                    (blocks, tuple((x, y) for x, y, literal in self._holders if value(literal)))
                )

        solver = cp_model.CpSolver()
        parameters = solver.parameters
        parameters.num_workers, parameters.catch_sigint_signal = 1, False
        parameters.max_deterministic_time, parameters.random_seed = work, seed
        # The linear relaxation is nearly exact here, and the rest costs more than it saves.
        parameters.linearization_level, parameters.cp_model_presolve = 2, False
        parameters.cp_model_probing_level = parameters.symmetry_level = 0
        return found, solved(solver, self.cp, Collector(), deadline)


def _not(literal: Literal) -> Literal:
    return not literal if isinstance(literal, bool) else ~literal
