"""The stages of the search for grids, and each one's share of the time."""

import itertools
import math
from collections import deque

from xword_cp.engine.problem import Positions
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.pattern import Style
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.design.attempts import Attempts
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.filler import Filler, clash_of_included_words
from xword_cp.tasks.design.shortlist import Design, Shortlist
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import AnytimeSearch

# If words differ in score, improving them gets this last share of the time.
WORDS_SHARE = 0.3
# With wanted words, attempts leave this share of the time to the stages after them.
AFTER_ATTEMPTS_SHARE = 0.8
# Their best grids then race in this many rounds.
RACE_ROUNDS = 4
# Moving blocks gets this share. It gains little where every letter is checked.
BLOCKS_SHARES = {Style.AMERICAN: 0.12, Style.BRITISH: 0.4, Style.DENSE: 0.0}
# With wanted words, and in the dense style, improving the other words gets this last share.
POLISH_SHARE = 0.06
# Without a time limit, blocks and words are chosen together for this long.
UNLIMITED_SECONDS = 60.0
# However little time is left, a search for a dense grid plans for this long.
LEAST_SECONDS = 0.2
# The words of one grid are improved for no longer than this before the next grid has its turn.
WORDS_TURN_SECONDS = 30.0


class Designer(AnytimeSearch):
    """The search for `limit` grids. If it ends by itself without one, `reason` says why."""

    def __init__(self, job: Job, brief: Brief, limit: int) -> None:
        self._job = job
        self._brief = brief
        self._limit = limit
        self._stages: _Stages | None = None
        self.reason: str | None = None

    @property
    def version(self) -> int:
        return self._stages.shortlist.changes if self._stages else 0

    def best_fills(self) -> list[Fill]:
        if not self._stages:
            return []
        return [design.fill for design in self._stages.shortlist.best_first()]

    def work(self) -> None:
        self._job.connect()
        self.reason = clash_of_included_words(self._brief, self._job.rules)
        if self.reason:
            return
        # Setting the stages up takes long, so it is part of the work, which the deadline can stop.
        stages = self._stages = _Stages(self._job, self._brief, self._limit)
        if self._brief.style == Style.DENSE:
            self.reason = stages.choose_blocks_and_words()
        else:
            self.reason = stages.make_grids()
            if self._job.wanted:
                stages.race_patterns()
                stages.move_blocks()
        stages.improve_words()


class _Stages:
    """The stages of the search, and what they share."""

    def __init__(self, job: Job, brief: Brief, limit: int) -> None:
        self._job = job
        self._brief = brief
        self._limit = limit
        self._filler = Filler(job, brief)
        self.shortlist = Shortlist(job, brief, limit, self._filler.overlay)
        seconds = job.deadline.left
        self._seconds_for_words = (POLISH_SHARE if job.wanted else WORDS_SHARE) * seconds
        self._seconds_after_attempts = (
            AFTER_ATTEMPTS_SHARE * seconds if job.wanted else self._seconds_for_words
        )
        self._seconds_for_blocks = BLOCKS_SHARES[brief.style] * seconds
        # With wanted words, all the grids so far.
        self._candidates: list[tuple[Brief, Design]] = []

    def make_grids(self) -> str | None:
        """Make attempts, and if need be try every pattern. If there is no grid, say why."""
        attempts = Attempts(self._job, self._brief, self._filler, self.shortlist)
        attempts.run(until=self._is_time_to_go_on)
        self._candidates = attempts.designs
        if self.shortlist.is_full:
            return None
        has_patterns = attempts.try_every_pattern()
        if self.shortlist.best_first():
            return None
        return "no pattern can be filled" if has_patterns else "no pattern meets the rules"

    def choose_blocks_and_words(self) -> str | None:
        """Make dense grids one after another, so that they have little in common.

        This proves nothing, so while grids are lacking it goes on until the deadline. Only where no
        word may be used does it give a reason for having none.
        """
        from xword_cp.tasks.design.together import Together  # This loads the line search.

        self._filler.may_prepare.set()
        self._filler.prepare()
        kept_for_words = POLISH_SHARE * self._job.deadline.left if self._job.ties else 0
        for number in itertools.count():
            lacking = self._limit - len(self.shortlist.best_first())
            if not lacking:
                break
            together = Together(self._job, self._brief, self._filler, self.shortlist, number)
            if not together.has_words:
                return "the list has no word that fits and meets the rules"
            together.from_nothing(max(self._share_of_time(kept_for_words, lacking), LEAST_SECONDS))
        return None

    def race_patterns(self) -> None:
        """Improve the fills of the attempts' best grids in rounds, and drop half after each."""
        seconds_after = self._seconds_for_words + self._seconds_for_blocks
        for rounds_left in range(RACE_ROUNDS, 0, -1):
            self._candidates.sort(key=lambda pair: pair[1].merit, reverse=True)
            del self._candidates[self._limit * 2 ** (rounds_left - 1) :]
            seconds = self._share_of_time(
                seconds_after, rounds_left * max(1, len(self._candidates))
            )
            self._candidates = [
                (brief, self._with_better_words(design, seconds, may_hunt=True)[0])
                for brief, design in self._candidates
            ]

    def move_blocks(self) -> None:
        """Fit more wanted words into the grids of the attempts, by filling regions anew."""
        from xword_cp.tasks.design.together import Together  # This loads the line search.

        ranked = sorted(self._candidates, key=lambda pair: pair[1].merit, reverse=True)
        if not ranked or any(len(cell) > 1 for row in self._brief.start.rows for cell in row):
            return
        for number in range(self._limit):
            together = Together(self._job, self._brief, self._filler, self.shortlist, number)
            seconds = self._share_of_time(self._seconds_for_words, self._limit - number)
            together.from_designs(ranked[number :: self._limit], seconds)

    def _share_of_time(self, kept_back: float, shares: int) -> float:
        left = self._job.deadline.left
        return max(0, left - kept_back) / shares if left < math.inf else UNLIMITED_SECONDS / shares

    def improve_words(self) -> None:
        """Give the grids turns at better words, until each is proven to have the best."""
        waiting = deque(design.unfilled.blocks for design in self.shortlist.best_first())
        while waiting:
            seconds = min(self._job.deadline.left / len(waiting), WORDS_TURN_SECONDS)
            blocks = waiting.popleft()
            designs = {design.unfilled.blocks: design for design in self.shortlist.best_first()}
            _, is_proven = self._with_better_words(designs[blocks], seconds, may_hunt=False)
            if not is_proven:
                waiting.append(blocks)

    def _is_time_to_go_on(self) -> bool:
        if not self.shortlist.is_full:
            return False
        deadline = self._job.deadline
        if self._job.wanted and deadline.left == math.inf:
            return deadline.spent > (1 - AFTER_ATTEMPTS_SHARE) * UNLIMITED_SECONDS
        scores_matter = self.shortlist.best_first()[0].unfilled.solver.base.scoring.matters
        return scores_matter and deadline.left < self._seconds_after_attempts

    def _with_better_words(
        self, design: Design, seconds: float, may_hunt: bool
    ) -> tuple[Design, bool]:
        """Improve one grid's words for some seconds, and say whether they are proven the best."""
        from xword_cp.tasks.best.improve import Improver  # This loads the kernel.

        rules = self.shortlist.rules_for_another(replacing=design)
        unfilled = self._filler.unfilled(design.unfilled.grid, design.unfilled.blocks, rules)
        query = unfilled.solver.base
        if not query.scoring.matters:
            return design, True
        stages = [design]

        def offer(fill: Positions) -> None:
            stages.append(self.shortlist.offer_fill(unfilled, fill, design))

        start = tuple(map(query.problem.overlay.position, design.fill.slot_words))
        pool = Pool(1, on_entry=offer)
        pool.offer(Scored(query.scoring.points_of(start), start))
        improver = Improver(self._job, query, pool, start)
        improver.run(seconds, may_hunt)
        return stages[-1], improver.proven
