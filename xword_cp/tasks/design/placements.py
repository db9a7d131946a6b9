"""Where the theme could go. Placements are drawn by lot, and judged before CP-SAT sees one."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise

from xword_cp.puzzle.cells import OPEN, Place
from xword_cp.puzzle.pattern import Measures, Style, block_measures
from xword_cp.tasks.design.brief import SHORTEST, Brief, Placement, Span
from xword_cp.tasks.design.costs import Costs
from xword_cp.tasks.design.layout import BLOCK_COST, CHEATER_COST, THREE_COST

# What it costs to have theme entries in rows that are 1 or 2 apart, and in the outer rows.
CROWDING, OUTER_ROW = {1: 8.0, 2: 0.5}, 8.0


class Placements:
    """`seeds` are included words. They run across too, but need no partner."""

    def __init__(self, brief: Brief, seeds: Sequence[str], costs: Costs) -> None:
        self._brief, self._costs, self._inside = brief, costs, set(brief.start.places())
        self.options = {word: self._spans_for(word) for word in brief.theme}
        self._seeds = {x: self._spans_for(x) for x in seeds if x not in self.options}

    def draw(self, chance: random.Random) -> Placement | None:
        """None if the lots led nowhere."""
        brief, placed = self._brief, dict[Span, str]()
        words = chance.sample(brief.theme, len(brief.theme))
        taken: set[Place] = set()

        def put(word: str, span: Span) -> None:
            placed[span] = word
            taken.update(span.places, brief.twins[span].places)

        def pick(spans: Sequence[Span]) -> Span | None:
            free = [x for x in spans if taken.isdisjoint((*x.places, *x.ends))]
            return chance.choices(free, list(map(self._appeal, free)))[0] if free else None

        while words:
            word = words.pop()
            partners = [other for other in words if len(other) == len(word)]
            alone = [x for x in self.options[word] if brief.twins[x] == x]
            paired = [x for x in self.options[word] if brief.twins[x] != x]
            spans = alone if len(partners) % 2 == 0 or not paired else paired
            if not (span := pick(spans or paired)):
                return None
            if (twin := brief.twins[span]) != span:
                if not (able := [other for other in partners if twin in self.options[other]]):
                    return None
                words.remove(able[0])
                put(able[0], twin)
            put(word, span)
        for word, spans in self._seeds.items():
            twins = [x for x in spans if x not in placed and brief.twins[x] in placed]
            if span := twins[0] if twins and chance.random() < 0.7 else pick(spans):
                put(word, span)
        return tuple((word, span) for span, word in sorted(placed.items()))

    def known(self, placement: Placement) -> dict[Place, bool] | None:
        """The cells that it settles, True for a block. None if it contradicts itself."""
        brief = self._brief
        spans = [x for _, span in placement for x in (span, brief.twins[span])]
        white = brief.lettered.union(*(span.places for span in spans))
        blocks = self._inside & brief.blocks.union(*(span.ends for span in spans))
        while brief.style == Style.AMERICAN and (cramped := self._cramped(blocks) - blocks):
            blocks |= cramped
        return None if blocks & white else dict.fromkeys(white, False) | dict.fromkeys(blocks, True)

    def rough_cost(self, placement: Placement, limits: Measures) -> float:
        """That of its rows, and of the blocks that it forces."""
        brief, grid = self._brief, self._brief.start
        if (known := self.known(placement)) is None:
            return math.inf
        blocks = {place for place, is_block in known.items() if is_block}
        forced = block_measures(blocks, self._inside - blocks)
        if any(number > getattr(limits, name) for name, number in forced.items()):
            return math.inf
        rows = sorted({span.line for _, span in placement})
        total = sum(CROWDING.get(below - row, 0) for row, below in pairwise(rows))
        if brief.style == Style.BRITISH:
            return total
        themed = [span.line for word, span in placement if word in self.options]
        outer = sum(grid.height > 9 and not 1 < row < grid.height - 2 for row in themed)
        return total + OUTER_ROW * outer + CHEATER_COST * forced["cheaters"]

    def down_cost(self, placement: Placement) -> float:
        """That of each pair of columns at its best."""
        brief, grid, known = self._brief, self._brief.start, self.known(placement) or {}
        columns = list(map(list, zip(*grid.with_cells(letters_of(placement)), strict=True)))
        lines = range(0, grid.width, 1 + (brief.style == Style.BRITISH))
        return sum(
            self._column_cost(x, columns, known) for x in lines if x <= brief.twin((0, x))[1]
        )

    def _column_cost(self, line: int, columns: list[list[str]], known: dict[Place, bool]) -> float:
        """The cheapest way to divide a column, and its twin with it, into slots and blocks."""
        height, cost = self._brief.start.height, self._costs.cost
        flips, other = self._brief.twin((0, line))
        own, twin = columns[line], columns[other]
        is_block = [known.get((row, line)) for row in range(height)] + [True]
        least = [0.0] + [math.inf] * (height + 1)  # By the first row after a block.
        for row in range(height + 1):
            if is_block[row] is not False:
                least[row + 1] = min(least[row + 1], least[row] + 2 * (BLOCK_COST + CHEATER_COST))
            for end in range(row + 1, height + 1) if least[row] < math.inf else ():
                if is_block[end - 1]:
                    break
                if end - row >= SHORTEST and is_block[end] is not False:
                    mirrored = twin[height - end : height - row] if flips else twin[row:end]
                    slots = cost("".join(own[row:end])) + cost("".join(mirrored))
                    slots += 2 * (BLOCK_COST + THREE_COST * (end - row == 3))
                    least[end + 1] = min(least[end + 1], least[row] + slots)
        return least[-1] / (1 + (other == line))

    def _cramped(self, blocks: set[Place] | frozenset[Place]) -> set[Place]:
        """The cells in runs that are too short for a slot."""
        grid, cramped = self._brief.start, set[Place]()
        rows = [[(r, c) for c in range(grid.width)] for r in range(grid.height)]
        for line in (*rows, *zip(*rows, strict=True)):
            cuts = [-1, *(i for i, place in enumerate(line) if place in blocks), len(line)]
            for before, after in pairwise(cuts):
                cramped.update(line[before + 1 : after] if after - before <= SHORTEST else ())
        return cramped

    def _appeal(self, span: Span) -> float:
        """Entries mostly touch an edge, and stay out of the two outer rows."""
        grid = self._brief.start
        edge = span.start == 0 or span.start + span.length == grid.width
        inner = 1 < span.line < grid.height - 2 or self._brief.style == Style.BRITISH
        return (4 if edge else 1) * (1 if inner else 0.1 if self._brief.theme else 0.7)

    def _spans_for(self, word: str) -> list[Span]:
        """If the start has the entry already, only there."""
        grid = self._brief.start
        spans = [x for x in self._brief.twins if x.across and x.length == len(word)]
        cells = {span: [grid[place] for place in span.places] for span in spans}
        fitting = [span for span in spans if all(map(self._takes, span.places, word))]
        return [span for span in fitting if OPEN not in cells[span]] or fitting

    def _takes(self, place: Place, letter: str) -> bool:
        """Whether a cell of the start can have a letter."""
        grid = self._brief.start
        if grid[place] != OPEN:
            return grid[place] == letter
        return place not in grid.subsets or letter in grid.subsets[place]


def letters_of(placement: Placement) -> dict[Place, str]:
    return {at: x for word, span in placement for at, x in zip(span.places, word, strict=True)}
