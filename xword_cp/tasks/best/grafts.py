"""A *graft* puts a wanted word into a slot by force, for a refill to make room around it.

A refill by itself takes in the wanted words that come easily. Grafts reach the others, and can
trade one for another. This module only chooses them. A *prize* is a wanted word among a slot's
candidates, which scores above the default, as `tasks/wanted.py` arranges.
"""

import functools
import itertools
import random
import statistics
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.problem import Positions, Problem, SlotLetter
from xword_cp.puzzle.words import DEFAULT_SCORE

# Each choice is made among this many grafts, which are drawn by their *fit*: how well their letters
# suit the slots that cross them.
DRAWN = 100
# The fit counts to this power only, or a word with a rare letter would never have a turn.
FIT_POWER = 0.5
# Among them, a graft's odds are multiplied by this for each letter that is in its place already,
SAME_LETTER_ODDS = 3.0
# by this if it ousts a prize,
OUSTING_ODDS = 0.15
# and by this for each time that it has been chosen before.
REPEAT_ODDS = 0.3
# Further repeats count no more, so that the odds never fall to 0.
MOST_REPEATS = 20


class Graft(NamedTuple):
    slot: int
    word: int  # Its position on the slot's shelf.


class Grafts:
    """The grafts of one core."""

    def __init__(self, problem: Problem, chance: random.Random) -> None:
        self._problem = problem
        self._chance = chance
        self._letter_shares = functools.cache(self._find_letter_shares)
        # For each slot, its crossed letters, each with the one that faces it.
        self._crossings: list[dict[int, SlotLetter]] = [{} for _ in problem.slots]
        for (number, at), other in problem.facing.items():
            self._crossings[number][at] = other
        self._values: dict[Graft, float] = {}
        fits: list[float] = []
        for number, (slot, candidates) in enumerate(zip(problem.slots, problem.whole, strict=True)):
            if len(candidates) > 1 and not slot.wild:
                scores = problem.shelf(slot).scores
                prizes = candidates[scores[candidates] > DEFAULT_SCORE]
                for word in prizes.tolist():
                    self._values[Graft(number, word)] = float(scores[word]) - DEFAULT_SCORE
                fits += (self._fits(number, prizes) ** FIT_POWER).tolist()
        self._all = list(self._values)
        self._summed_fits = list(itertools.accumulate(fits))
        self._prizes = {self._entry(graft): value for graft, value in self._values.items()}
        self._repeats: Counter[Graft] = Counter()
        # What one prize adds to the total score. A mean would go by a single huge one.
        self.usual_value = statistics.median_low(self._prizes.values() or [0.0])

    def are_lacking_in(self, fill: Positions) -> bool:
        """Whether some prize is not in a fill."""
        return not self._prizes.keys() <= self._placed_prizes(fill).keys()

    def slots_with_prizes(self, fill: Positions) -> set[int]:
        return set(self._placed_prizes(fill).values())

    def choose(self, fill: Positions) -> tuple[Graft, set[int]] | None:
        """Choose a graft that ousts one prize at most, and give the slots that clash with it."""
        entries = self._problem.entries(fill)
        placed = self._placed_prizes(fill)
        odds: dict[Graft, float] = {}
        for graft in self._chance.choices(self._all, cum_weights=self._summed_fits, k=DRAWN):
            clashing, same_letters = self._compare(graft, entries, placed)
            ousted = len(clashing.intersection(placed.values()))
            ousts_required = any(entries[slot] in self._problem.required for slot in clashing)
            if graft.word != fill[graft.slot] and ousted <= 1 and not ousts_required:
                repeats = min(self._repeats[graft], MOST_REPEATS)
                odds[graft] = (
                    SAME_LETTER_ODDS**same_letters * OUSTING_ODDS**ousted * REPEAT_ODDS**repeats
                )
        if not odds:
            return None
        (chosen,) = self._chance.choices(list(odds), list(odds.values()))
        self._repeats[chosen] += 1
        return chosen, self._compare(chosen, entries, placed)[0]

    def _placed_prizes(self, fill: Positions) -> dict[str, int]:
        """The slot of each prize in a fill. The word that stands for a wild slot is none."""
        placed = map(Graft._make, enumerate(fill))
        return {self._entry(graft): graft.slot for graft in placed if graft in self._values}

    def _compare(
        self, graft: Graft, entries: tuple[str, ...], placed: dict[str, int]
    ) -> tuple[set[int], int]:
        """The slots whose entries cannot stay beside a graft, and how many crossings agree."""
        word = self._entry(graft)
        clashing = {graft.slot}
        if word in placed:
            clashing.add(placed[word])
        same_letters = 0
        for at, (other, its_letter) in self._crossings[graft.slot].items():
            if entries[other][its_letter] == word[at]:
                same_letters += 1
            else:
                clashing.add(other)
        return clashing, same_letters

    def _entry(self, graft: Graft) -> str:
        return self._problem.shelf(self._problem.slots[graft.slot]).words[graft.word]

    def _fits(self, slot: int, words: NDArray[np.intp]) -> NDArray[np.float64]:
        """For some words of a slot, how well their letters suit the slots that cross it."""
        slots = self._problem.slots
        letters = self._problem.shelf(slots[slot]).letters[words]
        fits = np.ones(len(words))
        for at, (other, its_letter) in self._crossings[slot].items():
            shares = self._letter_shares(len(slots[other].pattern), its_letter)
            # A letter that no word has there gets odds that are small, but can still be drawn.
            fits *= [shares.get(letter, 1e-6) for letter in letters[:, at].tolist()]
        return fits

    def _find_letter_shares(self, length: int, at: int) -> dict[int, float]:
        """How common each letter is at one place of the words of a length. The mean is 1."""
        counts = np.bincount(self._problem.overlay.shelves[length].letters[:, at])
        letters = np.flatnonzero(counts)
        shares = counts[letters] / counts[letters].mean()
        return dict(zip(letters.tolist(), shares.tolist(), strict=True))
