"""A slot's *cost* says how much harder it makes a pattern to fill.

Suppose that each slot drew one of its words at random. The number of fills is the number of ways to
draw, times the chance that all crossings agree. Take minus the logarithm of that, and it splits
into one term for each slot: a price for each of its open cells, less the logarithm of its number of
words. That term is the slot's *deficit*. So a pattern whose deficits add up to D has about e^-D
fills, and CP-SAT can look for an easy pattern by minimising a plain sum.

The cost is the deficit, with a surcharge where that estimate is too hopeful.
"""

import functools
import math
import operator
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from xword_cp.engine.candidates import problem_of
from xword_cp.engine.lexicon import Overlay
from xword_cp.puzzle.cells import OPEN, Place
from xword_cp.puzzle.pattern import Style
from xword_cp.puzzle.rules import Rules, refusal
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.filler import blank_slots
from xword_cp.tasks.design.spans import Span

# The logarithm of the odds against two words agreeing in a cell, halved, since both slots pay it.
OPEN_CELL_COST = 1.35
# With few words, one unlucky crossing leaves none. A slot pays this over the root of their number.
SCARCITY_COST = 9.0
# Nearby slots can make up for a deficit of this much, but an easy corner cannot help a hard one.
BEARABLE_DEFICIT = 1.0
# So a slot also pays this times the square of its deficit beyond that.
EXCESS_COST = 0.08
# A slot costs up to this much less if wanted words have its length.
WANTED_BONUS = 2.5
# With this many of them to choose from, it has the whole of that bonus.
PLENTY_WANTED = 6
# A lattice fills easily, so its slots are priced by their looks instead. This length looks best.
LATTICE_LENGTH = 7.5
# A slot of a lattice pays this times the square of its distance from that length.
LATTICE_LENGTH_COST = 0.05


class Costs:
    """The costs of slots, under some rules. A slot that no word fits costs infinity."""

    def __init__(
        self, brief: Brief, overlay: Overlay, rules: Rules, wanted: Iterable[str] = ()
    ) -> None:
        self._wanted_of_length = Counter(map(len, wanted))
        self._brief = brief
        allowed = problem_of(overlay.lexicon, blank_slots(overlay.shelves), rules, overlay).allowed
        # For each length, the letters of the allowed words. They are read a column at a time.
        self._letters = {
            length: np.asfortranarray(shelf.letters[positions])
            for (length, shelf), positions in zip(overlay.shelves.items(), allowed, strict=True)
        }
        # These slots of the start need no listed word: they are given, or may keep their entry.
        self._authors_slots = {
            slot.pattern
            for slot in brief.start.slots
            if slot.given or (slot.keep and not refusal(overlay.lexicon, rules, slot, slot.keep))
        }
        self._words_with = functools.cache(self._find_words_with)
        self.of_slot = functools.cache(self._find_cost)

    def of_spans(self, letters: Mapping[Place, str]) -> dict[Span, float]:
        """The cost of each span that some word fits, with these letters added to the start."""
        rows = self._brief.start.with_cells(letters)
        columns = tuple(zip(*rows, strict=True))
        costs = {}
        for span in self._brief.twins:
            across, line, start, length = span
            cells = rows[line] if across else columns[line]
            cost = self.of_slot("".join(cells[start : start + length]))
            if cost < math.inf:
                costs[span] = cost
        return costs

    def _find_cost(self, cells: str) -> float:
        """The cost of a slot with these letters and open cells, as in `q??z`."""
        words = self._count_words(cells)
        if not words:
            return 0 if cells in self._authors_slots else math.inf
        surcharge = SCARCITY_COST / math.sqrt(words)
        if cells.count(OPEN) == len(cells):
            surcharge -= WANTED_BONUS * min(1, self._wanted_of_length[len(cells)] / PLENTY_WANTED)
        if self._brief.style == Style.BRITISH:
            return LATTICE_LENGTH_COST * (len(cells) - LATTICE_LENGTH) ** 2 + surcharge
        deficit = OPEN_CELL_COST * cells.count(OPEN) - math.log(words)
        return deficit + EXCESS_COST * max(0, deficit - BEARABLE_DEFICIT) ** 2 + surcharge

    def _count_words(self, cells: str) -> int:
        if len(cells) not in self._letters:
            return 0
        sets = [
            self._words_with(len(cells), position, letter)
            for position, letter in enumerate(cells)
            if letter != OPEN
        ]
        if not sets:
            return len(self._letters[len(cells)])
        return functools.reduce(operator.and_, sets).bit_count()

    def _find_words_with(self, length: int, position: int, letter: str) -> int:
        """The set of the words of a length that have a letter there, as the bits of a number."""
        return int.from_bytes(np.packbits(self._letters[length][:, position] == ord(letter)), "big")
