"""Where the theme could go.

A theme has far too many placements to lay out blocks for each. So they are drawn at random, and
judged by two estimates that need no CP-SAT. The quick one looks at the rows of the theme and the
blocks that they force. The slower one looks at the words that could run down through the theme.
Both are in the unit of `costs`, and are infinite for a placement that can have no pattern.
"""

import math
import random
from collections.abc import Sequence, Set
from itertools import pairwise

from xword_cp.puzzle.cells import OPEN, Place
from xword_cp.puzzle.pattern import Measures, Style, block_measures
from xword_cp.tasks.design.brief import SHORTEST, Brief
from xword_cp.tasks.design.costs import Costs
from xword_cp.tasks.design.layout import BLOCK_COST, CHEATER_COST, THREE_COST, KnownCells
from xword_cp.tasks.design.spans import Placement, Span, letters_by_place

# Placed words in nearby rows are hard to cross. This is their cost, by the distance of the rows.
CROWDING_COSTS = {1: 8.0, 2: 0.5}
# Theme rows with just one row between them also look crowded, which costs this much more.
CLOSE_THEME_COST = 4.0
# Constructors keep the theme out of the two rows at the top and at the bottom. This is its cost.
OUTER_ROW_COST = 8.0
# A grid of up to this many rows has too few others for that.
MOST_ROWS_WITHOUT_OUTER = 9
# Theme entries mostly touch an edge, so such a span is drawn this many times as often.
EDGE_ODDS = 4
# The odds of a span in an outer row, in a grid with a theme.
OUTER_ROW_ODDS = 0.1
# The same in a themeless, whose long entries are often there.
THEMELESS_OUTER_ROW_ODDS = 0.7
# An included word takes the free twin of another this often, since that forces no more blocks.
TWIN_SHARE = 0.7


class Placements:
    """Draws and judges the placements of a brief's theme, and of some `included` words.

    An included word runs across as a theme entry does, but it needs no other as its twin. If it
    finds no room, the placement goes without it, and the solver puts it wherever it can.
    """

    def __init__(self, brief: Brief, included: Sequence[str], costs: Costs) -> None:
        self._brief = brief
        self._costs = costs
        self._inside = set(brief.start.places())
        # For each word, the spans that it could take.
        self.theme_spans = {word: self._spans_for(word) for word in brief.theme}
        self._included_spans = {
            word: self._spans_for(word) for word in included if word not in brief.theme
        }

    def draw(self, chance: random.Random) -> Placement | None:
        """Draw a placement word by word, or return None if a theme entry is left without room."""
        words_by_span = self._draw_theme(chance)
        if words_by_span is None:
            return None
        for word, spans in self._included_spans.items():
            free_twins = [
                span
                for span in spans
                if span not in words_by_span and self._brief.twins[span] in words_by_span
            ]
            if free_twins and chance.random() < TWIN_SHARE:
                words_by_span[free_twins[0]] = word
            elif span := self._draw_span(spans, words_by_span.keys(), chance):
                words_by_span[span] = word
        return tuple((word, span) for span, word in sorted(words_by_span.items()))

    def known_cells(self, placement: Placement) -> KnownCells | None:
        """The cells that a placement settles, or None if it needs a block where it has a letter."""
        brief = self._brief
        spans = [each for _, span in placement for each in (span, brief.twins[span])]
        white = brief.lettered.union(*(span.places for span in spans))
        blocks = self._inside & brief.blocks.union(*(span.ends for span in spans))
        if brief.style == Style.AMERICAN:
            # Cells that cannot be in a slot become blocks, which may leave others without room.
            while cramped := self._cramped_cells(blocks):
                blocks |= cramped
        if blocks & white:
            return None
        return dict.fromkeys(white, False) | dict.fromkeys(blocks, True)

    def cost_of_rows(self, placement: Placement, limits: Measures) -> float:
        """The quick estimate: the cost of a placement's rows, and of the blocks that it forces."""
        known = self.known_cells(placement)
        if known is None:
            return math.inf
        blocks = {place for place, is_block in known.items() if is_block}
        forced = block_measures(blocks, self._inside - blocks)
        if any(number > getattr(limits, name) for name, number in forced.items()):
            return math.inf
        rows = sorted({span.line for _, span in placement})
        cost = sum(CROWDING_COSTS.get(below - row, 0) for row, below in pairwise(rows))
        if self._brief.style == Style.BRITISH:
            return cost
        theme_rows = sorted({span.line for word, span in placement if word in self.theme_spans})
        cost += CLOSE_THEME_COST * sum(below - row == 2 for row, below in pairwise(theme_rows))
        if self._brief.start.height > MOST_ROWS_WITHOUT_OUTER:
            lines = [span.line for word, span in placement if word in self.theme_spans]
            cost += OUTER_ROW_COST * sum(map(self._is_outer, lines))
        return cost + CHEATER_COST * forced["cheaters"]

    def cost_of_columns(self, placement: Placement) -> float:
        """The slower estimate: the cost of the down slots, if each column could suit itself."""
        brief = self._brief
        known = self.known_cells(placement) or {}
        columns = list(zip(*brief.start.with_cells(letters_by_place(placement)), strict=True))
        return sum(
            self._cost_of_column(line, columns, known)
            for line in brief.lines_with_slots(across=False)
            if line <= brief.twin((0, line))[1]
        )

    def _draw_theme(self, chance: random.Random) -> dict[Span, str] | None:
        twins = self._brief.twins
        words_by_span: dict[Span, str] = {}
        waiting = chance.sample(self._brief.theme, len(self._brief.theme))
        while waiting:
            word = waiting.pop()
            as_long = [other for other in waiting if len(other) == len(word)]
            centred = [span for span in self.theme_spans[word] if twins[span] == span]
            paired = [span for span in self.theme_spans[word] if twins[span] != span]
            # A word is centred, as its own twin, if the others as long can pair off without it.
            is_centred = not paired or (centred and len(as_long) % 2 == 0)
            span = self._draw_span(centred if is_centred else paired, words_by_span.keys(), chance)
            if not span:
                return None
            words_by_span[span] = word
            if twins[span] != span:
                partners = [other for other in as_long if twins[span] in self.theme_spans[other]]
                if not partners:
                    return None
                waiting.remove(partners[0])
                words_by_span[twins[span]] = partners[0]
        return words_by_span

    def _draw_span(
        self, spans: Sequence[Span], placed: Set[Span], chance: random.Random
    ) -> Span | None:
        """Draw one of some spans that keeps clear of the `placed` ones and of their twins."""
        taken: set[Place] = set()
        for span in placed:
            taken.update(span.places, self._brief.twins[span].places)
        free = [span for span in spans if taken.isdisjoint((*span.places, *span.ends))]
        if not free:
            return None
        return chance.choices(free, list(map(self._odds, free)))[0]

    def _odds(self, span: Span) -> float:
        touches_edge = span.start == 0 or span.start + span.length == self._brief.start.width
        odds = EDGE_ODDS if touches_edge else 1
        if self._brief.style == Style.BRITISH or not self._is_outer(span.line):
            return odds
        return odds * (OUTER_ROW_ODDS if self._brief.theme else THEMELESS_OUTER_ROW_ODDS)

    def _is_outer(self, row: int) -> bool:
        return row < 2 or row >= self._brief.start.height - 2

    def _cost_of_column(
        self, line: int, columns: Sequence[Sequence[str]], known: KnownCells
    ) -> float:
        """Find the cheapest way to divide a column, and its twin with it, into slots and blocks.

        This is dynamic programming from the top down. `cheapest[row]` is the least cost of the
        cells above `row`, if the last of them is a block. The edge below counts as one more block.
        """
        height, cost_of = self._brief.start.height, self._costs.of_slot
        twin_of_top, twin_line = self._brief.twin((0, line))
        is_upside_down = twin_of_top != 0
        cells, twin_cells = columns[line], columns[twin_line]
        is_block = [known.get((row, line)) for row in range(height)] + [True]  # None if unknown.
        cheapest = [0.0] + [math.inf] * (height + 1)
        for row in range(height + 1):
            if cheapest[row] == math.inf:
                continue
            if is_block[row] is not False:  # A block right below another is taken for a cheater.
                cost = 2 * (BLOCK_COST + CHEATER_COST)
                cheapest[row + 1] = min(cheapest[row + 1], cheapest[row] + cost)
            for end in range(row + 1, height + 1):  # A slot from `row`, with a block at `end`.
                if is_block[end - 1]:
                    break
                if end - row < SHORTEST or is_block[end] is False:
                    continue
                if is_upside_down:
                    twin = twin_cells[height - end : height - row]
                else:
                    twin = twin_cells[row:end]
                cost = cost_of("".join(cells[row:end])) + cost_of("".join(twin))
                cost += 2 * (BLOCK_COST + THREE_COST if end - row == 3 else BLOCK_COST)
                cheapest[end + 1] = min(cheapest[end + 1], cheapest[row] + cost)
        # A column that is its own twin has been counted twice.
        return cheapest[-1] / 2 if twin_line == line else cheapest[-1]

    def _cramped_cells(self, blocks: Set[Place]) -> set[Place]:
        """The white cells in runs that are too short for a slot."""
        grid = self._brief.start
        rows = [[(row, column) for column in range(grid.width)] for row in range(grid.height)]
        cramped: set[Place] = set()
        for line in (*rows, *zip(*rows, strict=True)):
            stops = [offset for offset, place in enumerate(line) if place in blocks]
            for before, after in pairwise([-1, *stops, len(line)]):
                if after - before - 1 < SHORTEST:
                    cramped.update(line[before + 1 : after])
        return cramped

    def _spans_for(self, word: str) -> list[Span]:
        """The across spans that a word fits. If the start has the word already, only that one."""
        grid = self._brief.start
        fitting = [
            span
            for span in self._brief.twins
            if span.across and span.length == len(word) and all(map(self._takes, span.places, word))
        ]
        written = [span for span in fitting if all(grid[place] != OPEN for place in span.places)]
        return written or fitting

    def _takes(self, place: Place, letter: str) -> bool:
        """Whether a cell of the start can have a letter."""
        grid = self._brief.start
        if grid[place] != OPEN:
            return grid[place] == letter
        return place not in grid.subsets or letter in grid.subsets[place]
