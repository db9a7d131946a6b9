"""Scores of any scale, as *points* for the bound to add up, and as *weights* for beliefs."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from xword_cp.engine.lexicon import MOST_TIE
from xword_cp.engine.problem import Candidates, Positions, Problem

# At sharpness 1, a slot's very best words weigh e to this power times as much as an average one.
CONTRAST = 6.0
# "Very best" leaves this share of outliers aside.
OUTLIERS = 0.001
# A seed multiplies each weight by e to a normal variate with this deviation.
SEED_NOISE = 1.0


class Scoring:
    def __init__(self, problem: Problem) -> None:
        self._overlay = problem.overlay
        ruled = [(s, x) for s, x in zip(problem.slots, problem.whole, strict=True) if not s.wild]
        self._entries = len(ruled)
        self._offsets = np.array([problem.offset(slot) for slot in problem.slots])
        self._firsts = np.array([some[0] if len(some) else 0 for some in problem.whole])
        self._scored = np.array([not slot.wild for slot in problem.slots])
        # The indices of the candidates, for each slot; slots that ask the same share an array.
        shared = {id(some): problem.offset(slot) + some for slot, some in ruled}
        self._indices: list[Candidates] = [shared[id(some)] for _, some in ruled]
        self._used = np.zeros(problem.overlay.size, np.bool_)
        for indices in shared.values():
            self._used[indices] = True

    @cached_property
    def levels(self) -> NDArray[np.float64]:
        """The different scores of the candidates, in rising order."""
        scores = self._overlay.scores[self._used]
        scores = np.sort(scores[_changes(scores)])
        return scores[_changes(scores)]

    @cached_property
    def _scale(self) -> tuple[float, bool]:
        """The score that one point stands for, and whether that leaves no score rounded."""
        levels, most = self.levels, 2**60 // (self._entries + 1) // self._tie_points
        if len(levels) < 2:
            return 1.0, True
        largest = float(np.abs(levels).max())
        for digits in range(15):  # Beyond those, a float is no longer the decimal that it was.
            unit = 10.0 ** max(math.floor(math.log10(largest)) - digits, -300)
            whole = np.rint(levels / unit)
            if np.allclose(whole * unit, levels, 1e-15, 0) and np.all(np.diff(whole) > 0):
                steps = (whole - whole[0]).astype(np.int64)
                if steps[-1] // (divisor := int(np.gcd.reduce(steps))) <= most:
                    return unit * divisor, True
        return max((levels[-1] / 2 - levels[0] / 2) / min(most, 2**48) * 2, 5e-324), False

    @property
    def _tie_points(self) -> int:
        """One point of score outweighs the ties of all entries."""
        return 1 + self._entries * MOST_TIE * bool(self._overlay.lexicon.ties)

    @property
    def is_exact(self) -> bool:
        """Whether the points rank fills just as the scores do."""
        return self._scale[1]

    @cached_property
    def points(self) -> NDArray[np.int64]:
        """By index, from 0. Where they are not exact, they are rounded up."""
        levels, unit = self.levels if len(self.levels) else [0], self._scale[0]
        halves = np.clip(self._overlay.scores, levels[0], levels[-1]) / 2 - levels[0] / 2
        steps = np.rint(halves / unit * 2) if self.is_exact else np.floor(halves / unit * 2) + 2
        return steps.astype(np.int64) * self._tie_points + self._overlay.ties

    def points_of(self, fill: Positions) -> int:
        return int(self.by_slot(fill).sum())

    def by_slot(self, fill: Positions | None = None) -> NDArray[np.int64]:
        """The points of each entry; without a fill, of each slot's first candidate."""
        indices = self._offsets + (fill or self._firsts)
        points: NDArray[np.int64] = self.points[indices] * self._scored
        return points

    def total(self, points: int) -> float:
        """The most that a fill with so many points can score."""
        lowest = float(self.levels[0]) if len(self.levels) else 0
        return self._entries * lowest + points // self._tie_points * self._scale[0]

    @cached_property
    def _merits(self) -> NDArray[np.float64]:
        """By index: the score less its shelf's very best, in units of the usual lead of those."""
        merits = self._overlay.scores / 4  # No sum or difference of these overflows.
        if self._overlay.lexicon.ties:
            gap = np.diff(self.levels / 4).min() if len(self.levels) > 1 else 1
            merits = merits + gap * self._overlay.ties / (MOST_TIE + 1)
        choices = [indices for indices in self._indices if len(indices) > 1]
        for outliers in (OUTLIERS, 0):
            leads = {
                id(x): _lead(merits[x], outliers) for x in {id(x): x for x in choices}.values()
            }
            if lead := sum(leads[id(x)] / len(choices) for x in choices):
                break
        else:
            return np.zeros(len(merits))
        for length, offset in self._overlay.offsets.items():
            span = slice(offset, offset + len(self._overlay.shelves[length].words))
            if len(some := merits[span][self._used[span]]):
                merits[span] -= some[int(outliers * len(some))]
        return np.clip(merits, -8 * lead, 2 * lead) / lead

    @property
    def matters(self) -> bool:
        """Whether some slot has candidates that differ in score."""
        return bool(self._merits.any())

    def weights(self, sharpness: float, seed: int = 0) -> NDArray[np.float32]:
        """By index. The sharper they are, the better the fills, and the harder to find."""
        logarithms = (CONTRAST * sharpness * self._merits).astype(np.float32)
        if seed:
            chance = np.random.default_rng(seed % 2**64)
            logarithms += SEED_NOISE * chance.standard_normal(len(logarithms), np.float32)
        return np.exp(np.clip(logarithms, -60, 60))


def scoring_of(problem: Problem) -> Scoring:
    return problem.memo.get(Scoring, lambda: Scoring(problem))


def _changes(scores: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.append(True, scores[1:] != scores[:-1])[: len(scores)]


def _lead(merits: NDArray[np.float64], outliers: float) -> float:
    """How far the very best of a slot's words are ahead of their average."""
    best = merits[int(outliers * len(merits))] if outliers else merits.max()
    return float((np.maximum(best - merits, 0) / len(merits)).sum())
