"""The rules between the fills of one run: `min_difference`, and `no_reuse`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xword_cp.engine.problem import Earlier, Positions, Problem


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
