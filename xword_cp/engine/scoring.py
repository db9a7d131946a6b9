"""Scores of any scale, turned into the two forms that the kernel works with.

*Points* are whole numbers from 0 that rank fills as their scores do, for the bound to add up.
*Weights* are positive numbers that grow exponentially with the score, for beliefs to multiply.
Their *sharpness* says how fast they grow. They come from *merits*, which are scores without scale.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.lexicon import MOST_TIE
from xword_cp.engine.problem import Candidates, Positions, Problem

# At sharpness 1, a slot's very best words weigh e to this power times as much as an average one.
CONTRAST = 6.0
# "Very best" leaves this share of outliers aside, or a few huge scores would flatten the rest.
OUTLIERS = 0.001
# A seed multiplies each weight by e to a normal variate with this deviation.
SEED_NOISE = 1.0
# The points of a whole fill stay below this, so that no sum of the kernel's overflows.
MOST_POINTS = 2**60
# Beyond this many digits, a float is no longer the decimal number that the user wrote.
FLOAT_DIGITS = 15


class Scoring:
    """The points and weights of one problem's words. Wild slots score nothing."""

    def __init__(self, problem: Problem) -> None:
        self._overlay = problem.overlay
        self._offsets = np.array([problem.offset(slot) for slot in problem.slots])
        self._firsts = np.array([words[0] if len(words) else 0 for words in problem.whole])
        self._is_scored = np.array([not slot.wild for slot in problem.slots])
        # The indices of each scored slot's candidates. Slots that share candidates share these too.
        self._indices: list[Candidates] = []
        self._is_candidate = np.zeros(problem.overlay.size, np.bool_)
        shared: dict[int, Candidates] = {}
        for slot, candidates in zip(problem.slots, problem.whole, strict=True):
            if slot.wild:
                continue
            if id(candidates) not in shared:
                shared[id(candidates)] = problem.offset(slot) + candidates
                self._is_candidate[shared[id(candidates)]] = True
            self._indices.append(shared[id(candidates)])
        self._entries = len(self._indices)

    @cached_property
    def levels(self) -> NDArray[np.float64]:
        """The different scores of the candidates, in rising order."""
        # Shelves are sorted by score, so dropping the repeats first leaves very little to sort.
        scores = _without_repeats(self._overlay.scores[self._is_candidate])
        return _without_repeats(np.sort(scores))

    @cached_property
    def _scale(self) -> tuple[float, bool]:
        """The score that one point stands for, and whether that leaves no score rounded.

        It is the largest decimal number that divides all differences between scores, if any does.
        """
        levels = self.levels
        if len(levels) < 2:
            return 1.0, True
        most_steps = MOST_POINTS // (self._entries + 1) // self._tie_points
        magnitude = math.floor(math.log10(float(np.abs(levels).max())))
        for digits in range(FLOAT_DIGITS):
            unit = 10.0 ** max(magnitude - digits, -300)
            whole = np.rint(levels / unit)
            if np.allclose(whole * unit, levels, 1e-15, 0) and np.all(np.diff(whole) > 0):
                steps = (whole - whole[0]).astype(np.int64)
                divisor = int(np.gcd.reduce(steps))
                if steps[-1] // divisor <= most_steps:
                    return unit * divisor, True
        half_range = levels[-1] / 2 - levels[0] / 2  # The whole range might overflow a float.
        return max(half_range / min(most_steps, 2**48) * 2, math.ulp(0)), False

    @property
    def _tie_points(self) -> int:
        """The points for one step of score, which must outweigh the ties of all entries."""
        return 1 + self._entries * MOST_TIE if self._overlay.lexicon.ties else 1

    @property
    def is_exact(self) -> bool:
        """Whether the points rank fills just as the scores do."""
        return self._scale[1]

    @cached_property
    def points(self) -> NDArray[np.int64]:
        """The points of each word, by index. Where they are not exact, they are rounded up."""
        levels = self.levels if len(self.levels) else [0]
        halves = np.clip(self._overlay.scores, levels[0], levels[-1]) / 2 - levels[0] / 2
        unrounded = halves / self._scale[0] * 2
        steps = np.rint(unrounded) if self.is_exact else np.floor(unrounded) + 2
        return steps.astype(np.int64) * self._tie_points + self._overlay.ties

    def points_of(self, fill: Positions) -> int:
        return int(self.by_slot(fill).sum())

    def by_slot(self, fill: Positions | None = None) -> NDArray[np.int64]:
        """Give the points of each entry of a fill, or else of each slot's first candidate."""
        indices = self._offsets + (fill or self._firsts)
        return np.where(self._is_scored, self.points[indices], 0)

    def total(self, points: int) -> float:
        """Give the highest total score that a fill with so many points can have."""
        lowest = float(self.levels[0]) if len(self.levels) else 0
        return self._entries * lowest + points // self._tie_points * self._scale[0]

    @cached_property
    def _merits(self) -> NDArray[np.float64]:
        """The merit of each word, by index: 0 for its shelf's very best, and -1 for an average one.

        The unit is the *lead*, which is how far a slot's very best words are ahead of its average
        word, taken as a mean over the slots.
        """
        merits = self._overlay.scores / 4  # No sum or difference of these overflows.
        if self._overlay.lexicon.ties:
            gap = np.diff(self.levels / 4).min() if len(self.levels) > 1 else 1
            merits = merits + gap * self._overlay.ties / (MOST_TIE + 1)
        outliers = 0 if self._overlay.lexicon.has_prizes else OUTLIERS
        lead = self._mean_lead(merits, outliers)
        if not lead:  # Only the outliers differ, so they are all that there is to go by.
            outliers = 0
            lead = self._mean_lead(merits, outliers)
        if not lead:
            return np.zeros(len(merits))
        for length, offset in self._overlay.offsets.items():
            span = slice(offset, offset + len(self._overlay.shelves[length].words))
            of_candidates = merits[span][self._is_candidate[span]]
            if len(of_candidates):
                merits[span] -= of_candidates[int(outliers * len(of_candidates))]
        return np.clip(merits, -8 * lead, 2 * lead) / lead

    def _mean_lead(self, merits: NDArray[np.float64], outliers: float) -> float:
        choices = [indices for indices in self._indices if len(indices) > 1]
        distinct = {id(indices): indices for indices in choices}
        leads = {key: _lead(merits[indices], outliers) for key, indices in distinct.items()}
        return sum(leads[id(indices)] / len(choices) for indices in choices)

    @property
    def matters(self) -> bool:
        """Whether some slot has candidates that differ in score."""
        return bool(self._merits.any())

    def weights(self, sharpness: float, seed: int = 0) -> NDArray[np.float32]:
        """Weigh each word, by index. Sharper weights give better fills, but more slowly."""
        logarithms = (CONTRAST * sharpness * self._merits).astype(np.float32)
        if seed:
            chance = np.random.default_rng(seed % 2**64)
            logarithms += SEED_NOISE * chance.standard_normal(len(logarithms), np.float32)
        return np.exp(np.clip(logarithms, -60, 60))


def scoring_of(problem: Problem) -> Scoring:
    return problem.memo.get(Scoring, lambda: Scoring(problem))


def _without_repeats(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Drop each score that equals the one before it."""
    is_new = np.ones(len(scores), np.bool_)
    is_new[1:] = scores[1:] != scores[:-1]
    return scores[is_new]


def _lead(merits: NDArray[np.float64], outliers: float) -> float:
    """Measure how far the very best of a slot's words are ahead of their average."""
    best = merits[int(outliers * len(merits))] if outliers else merits.max()
    return float((np.maximum(best - merits, 0) / len(merits)).sum())
