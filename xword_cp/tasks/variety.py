"""The rules between the fills of one run: `min_difference`, and `no_reuse`."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

import numpy as np

from xword_cp.engine.problem import Earlier, Positions, Problem
from xword_cp.puzzle.rules import Rules, run_rules


def asks_for_variety(rules: Rules, min_difference: int | None) -> bool:
    """Whether any rule holds between the fills of a run."""
    return bool(min_difference or run_rules(rules))


def rules_beside(rules: Rules, others: Iterable[Set[str]]) -> Rules:
    """The rules for a fill that must stand beside those of other grids, given by their words."""
    if not rules.no_reuse:
        return rules
    return replace(rules, exclude=set(rules.exclude).union(*others))


def are_too_alike(rules: Rules, one: Set[str], other: Set[str]) -> bool:
    """Whether two fills of different grids, given by their chosen words, break a rule."""
    return rules.no_reuse and not one.isdisjoint(other)


class Variety:
    def __init__(self, problem: Problem, min_difference: int | None) -> None:
        self._slots, self._no_reuse = problem.slots, problem.rules.no_reuse
        self._ruled = [number for number, slot in enumerate(problem.slots) if not slot.wild]
        self._difference = min_difference or 1
        self._required = {
            (len(x), problem.overlay.position(x)) for x in problem.required if x in problem.overlay
        }

    def unlike(self, problem: Problem, fills: Sequence[Positions]) -> Problem | None:
        """The problem of the fills that are apart from all of these. None if plainly none is."""
        if (most_alike := len(self._ruled) - self._difference) < 0:
            return None
        problem = replace(
            problem, earlier=(*problem.earlier, *(Earlier(x, most_alike) for x in fills))
        )
        if not self._no_reuse:
            return problem
        used = [word for fill in fills for word in self._own_words(fill)]
        return problem.filtered(
            lambda slot, some: (
                slot.given
                or slot.wild
                or np.isin(
                    some, [at for length, at in used if length == len(slot.pattern)], invert=True
                )
            )
        )

    def holds(self, fill: Positions, others: Sequence[Positions]) -> bool:
        return all(
            sum(fill[number] != other[number] for number in self._ruled) >= self._difference
            and not (self._no_reuse and self._own_words(fill) & self._own_words(other))
            for other in others
        )

    def _own_words(self, fill: Positions) -> set[tuple[int, int]]:
        """By length and position. Given and included words are in every fill."""
        chosen = (number for number in self._ruled if not self._slots[number].given)
        return {(len(self._slots[n].pattern), fill[n]) for n in chosen} - self._required
