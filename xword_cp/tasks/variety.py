"""The rules between the fills of one run: `min_difference`, and `no_reuse`.

A fill's *chosen* words are its entries but for the given and the included ones. Those are in every
fill, so `no_reuse` is about the chosen words alone.
"""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.problem import Candidates, Earlier, Positions, Problem
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.rules import Rules, run_rules


def asks_for_variety(rules: Rules, min_difference: int | None) -> bool:
    """Whether any rule holds between the fills of a run."""
    return bool(min_difference or run_rules(rules))


def rules_beside(rules: Rules, others: Iterable[Set[str]]) -> Rules:
    """The rules for a fill beside the fills of other grids, which have those chosen words."""
    if not rules.no_reuse:
        return rules
    return replace(rules, exclude=set(rules.exclude).union(*others))


def are_too_alike(rules: Rules, one: Set[str], other: Set[str]) -> bool:
    """Whether two fills of different grids, with those chosen words, break a rule."""
    return rules.no_reuse and not one.isdisjoint(other)


class Variety:
    """The rules between the fills of one grid."""

    def __init__(self, problem: Problem, min_difference: int | None) -> None:
        self._slots = problem.slots
        self._no_reuse = problem.rules.no_reuse
        self._min_difference = min_difference or 1
        # The numbers of the slots that count. One through a wild cell is outside all rules.
        self._ruled = [number for number, slot in enumerate(problem.slots) if not slot.wild]
        self._included = {
            (len(word), problem.overlay.position(word))
            for word in problem.required
            if word in problem.overlay
        }

    def unlike(self, problem: Problem, fills: Sequence[Positions]) -> Problem | None:
        """The problem of the fills that may stand beside `fills`, or None if plainly none may."""
        most_alike = len(self._ruled) - self._min_difference
        if most_alike < 0:
            return None
        earlier = [Earlier(fill, most_alike) for fill in fills]
        problem = replace(problem, earlier=(*problem.earlier, *earlier))
        if not self._no_reuse:
            return problem
        used = [word for fill in fills for word in self._chosen_words(fill)]

        def is_unused(slot: Slot, candidates: Candidates) -> bool | NDArray[np.bool_]:
            if slot.given or slot.wild:
                return True
            positions = [position for length, position in used if length == len(slot.pattern)]
            return np.isin(candidates, positions, invert=True)

        return problem.filtered(is_unused)

    def holds(self, fill: Positions, others: Sequence[Positions]) -> bool:
        """Whether a fill may stand beside all of some others."""
        return all(self._differ_enough(fill, other) for other in others)

    def _differ_enough(self, one: Positions, other: Positions) -> bool:
        if sum(one[number] != other[number] for number in self._ruled) < self._min_difference:
            return False
        return not self._no_reuse or self._chosen_words(one).isdisjoint(self._chosen_words(other))

    def _chosen_words(self, fill: Positions) -> set[tuple[int, int]]:
        """A fill's chosen words, each as its length and its position on that length's shelf."""
        words = {
            (len(self._slots[number].pattern), fill[number])
            for number in self._ruled
            if not self._slots[number].given
        }
        return words - self._included
