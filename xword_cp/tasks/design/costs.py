"""How hard a slot would make a pattern to fill, by the words that fit it."""

import functools
import math
import operator
from collections.abc import Mapping

import numpy as np

from xword_cp.engine.candidates import problem_of
from xword_cp.engine.lexicon import Overlay
from xword_cp.puzzle.cells import OPEN, Place
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.pattern import Style
from xword_cp.puzzle.rules import Rules, refusal
from xword_cp.tasks.design.brief import Brief, Span

# The logarithm of the odds against two words agreeing in a cell, halved, since both slots pay it.
CROSSING = 1.35
# A slot with few words costs this much more, over the root of their number.
SCARCITY = 9.0
# A slot that leaves the rest a deficit beyond the first costs the second times its square too.
BEARABLE, STEEPNESS = 1.0, 0.08
# A lattice fills easily, so its slots go by their distance from this length.
LATTICE_LENGTH = 7.5


class Costs:
    """A pattern has about e to the minus its slots' costs fills."""

    def __init__(self, brief: Brief, overlay: Overlay, rules: Rules) -> None:
        self._brief, self._overlay = brief, overlay
        blanks = [Slot("", "", True, (), OPEN * length) for length in overlay.shelves]
        allowed = problem_of(overlay.lexicon, blanks, rules, overlay).allowed
        self._letters = {
            length: np.asfortranarray(shelf.letters[some])
            for (length, shelf), some in zip(overlay.shelves.items(), allowed, strict=True)
        }
        # These slots of the start need no listed word: they are given, or may keep their entry.
        self._authors_patterns = {
            slot.pattern
            for slot in brief.start.slots
            if slot.given
            or (slot.keep and not refusal(overlay.lexicon.scores, rules, slot, slot.keep))
        }
        self._having, self.cost = functools.cache(self._words_with), functools.cache(self._cost)

    def of(self, letters: Mapping[Place, str]) -> dict[Span, float]:
        """The cost of each span that some word fits, with these letters in the grid."""
        grid, costs = self._brief.start, {}
        lines = {
            True: [list(row) for row in grid.rows],
            False: list(map(list, zip(*grid.rows, strict=True))),
        }
        for (row, column), letter in letters.items():
            lines[True][row][column] = lines[False][column][row] = letter
        for span in self._brief.twins:
            across, line, start, length = span
            pattern = "".join(lines[across][line][start : start + length])
            if (cost := self.cost(pattern)) < math.inf:
                costs[span] = cost
        return costs

    def _cost(self, pattern: str) -> float:
        if (letters := self._letters.get(len(pattern))) is None:
            return math.inf
        given = [self._having(len(pattern), at, x) for at, x in enumerate(pattern) if x != OPEN]
        words = functools.reduce(operator.and_, given).bit_count() if given else len(letters)
        if not words:
            return 0 if pattern in self._authors_patterns else math.inf
        if self._brief.style == Style.BRITISH:
            return 0.05 * (len(pattern) - LATTICE_LENGTH) ** 2 + SCARCITY / math.sqrt(words)
        deficit = CROSSING * pattern.count(OPEN) - math.log(words)
        return deficit + STEEPNESS * max(0, deficit - BEARABLE) ** 2 + SCARCITY / math.sqrt(words)

    def _words_with(self, length: int, position: int, letter: str) -> int:
        """As the bits of a number."""
        return int.from_bytes(np.packbits(self._letters[length][:, position] == ord(letter)), "big")
