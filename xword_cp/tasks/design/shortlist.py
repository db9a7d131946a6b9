"""The *shortlist* has the best filled grids so far, each with another pattern.

They are ranked by their *merit*: the mean score of the entries as a share of the list's top score,
less a little for a pattern that looks odd. Of two with equal merit, the one with higher ties wins.
With wanted words the merit is their value, and else in the dense style it is the total score.
"""

import statistics
from typing import NamedTuple

from xword_cp.engine.lexicon import MOST_TIE, Overlay
from xword_cp.engine.problem import Positions
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.pattern import Measures, Style, measures
from xword_cp.puzzle.rules import Rules, admits
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.filler import Unfilled
from xword_cp.tasks.design.layout import Blocks
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import Leaderboard
from xword_cp.tasks.variety import are_too_alike, rules_beside
from xword_cp.tasks.verify import verified

# One unit of a pattern's oddness weighs as much as this share of the top score in every entry.
ODDNESS_WEIGHT = 0.015
# Where all words have one score, ties stand in for scores. The lowest loses this share of the top.
TIES_WEIGHT = 0.3


class Design(NamedTuple):
    merit: float
    mean_tie: float
    fill: Fill
    unfilled: Unfilled
    lineage: Blocks  # The pattern that it began with. Two stages of one grid are too alike.


class Shortlist(Leaderboard[Design]):
    """The best `limit` designs. Each fill passes through CP-SAT's model on its way in."""

    def __init__(self, job: Job, brief: Brief, limit: int, overlay: Overlay) -> None:
        super().__init__(
            limit, key=lambda design: (design.merit, design.mean_tie), clash=self._are_too_alike
        )
        self._job = job
        self._brief = brief
        self._room_beside_one = limit - 1
        self._top_score = float(overlay.scores.max(initial=0)) or 1
        self._lexicon = overlay.lexicon
        scores = {score for score in set(job.words.values()) if admits(job.rules, score)}
        self._goes_by_ties = bool(overlay.lexicon.ties) and len(scores) == 1

    def offer_first_fill(self, unfilled: Unfilled, fill: Positions) -> Design:
        """Offer a fill that was found with no regard for scores, and then try for a good one."""
        design = self.offer_fill(unfilled, fill)
        if unfilled.solver.base.scoring.matters:
            for good_fill in unfilled.solver.some_fills(1, steps=len(unfilled.grid.slots)):
                design = self.offer_fill(unfilled, good_fill)
        return design

    def offer_fill(
        self, unfilled: Unfilled, positions: Positions, earlier: Design | None = None
    ) -> Design:
        """Offer a fill, which may be a later stage of an `earlier` design."""
        query = unfilled.solver.base
        entries = query.problem.entries(verified(self._job, query, positions))
        fill = self._job.fill_of(entries, unfilled.grid)
        mean_tie = statistics.fmean(self._lexicon.tie_by_word.get(word, 0) for word in entries)
        value, total = self._job.worth(fill)
        if self._job.wanted:
            merit = value
        elif self._brief.style == Style.DENSE:
            merit = total
        else:
            share_of_top = total / len(fill.entries) / self._top_score
            if self._goes_by_ties:
                share_of_top = 1 - TIES_WEIGHT * (1 - mean_tie / MOST_TIE)
            merit = self._merit(share_of_top, measures(unfilled.grid))
            merit -= ODDNESS_WEIGHT * self._brief.crowding(unfilled.grid)
        design = Design(
            merit, mean_tie, fill, unfilled, earlier.lineage if earlier else unfilled.blocks
        )
        self.offer(design)
        return design

    def could_take(self, pattern: Measures) -> bool:
        """Whether a pattern with these measures would get in if every word had the top score."""
        if self.to_beat is None or self._job.wanted:
            return True
        return self._merit(1, pattern) > self.to_beat.merit

    def rules_for_another(self, replacing: Design | None = None) -> Rules:
        """The rules for a grid that is to stand beside the best of those that are here."""
        others = [design for design in self.best_first() if design is not replacing]
        return rules_beside(
            self._job.rules, map(self._chosen_words, others[: self._room_beside_one])
        )

    def _merit(self, share_of_top: float, pattern: Measures) -> float:
        return share_of_top - ODDNESS_WEIGHT * self._brief.oddness(pattern)

    def _are_too_alike(self, one: Design, other: Design) -> bool:
        if one.unfilled.blocks == other.unfilled.blocks or one.lineage == other.lineage:
            return True
        return are_too_alike(self._job.rules, self._chosen_words(one), self._chosen_words(other))

    def _chosen_words(self, design: Design) -> set[str]:
        entries = set(design.fill.entries.values())
        return entries.difference(self._brief.given_entries, self._job.rules.include)
