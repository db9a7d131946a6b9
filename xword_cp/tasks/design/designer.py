"""The search for grids: attempts on all cores, every pattern if need be, and then better words."""

import functools
import random
from collections import defaultdict, deque

from xword_cp.puzzle.fill import Fill
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.design.attempt import Attempt
from xword_cp.tasks.design.brief import Brief, Placement
from xword_cp.tasks.design.costs import Costs
from xword_cp.tasks.design.exhaustive import try_every_pattern
from xword_cp.tasks.design.filler import Filler, clash_of_included_words
from xword_cp.tasks.design.layout import Cut
from xword_cp.tasks.design.placement_queue import PlacementQueue
from xword_cp.tasks.design.placements import Placements
from xword_cp.tasks.design.shortlist import Design, Shortlist
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import AnytimeSearch, Workers

# Until a first grid has filled, an attempt gets its usual work once more for each this many tries.
TRIES_PER_EFFORT = 20
# An attempt gets no more than this many times its usual work, so that many are still made.
MOST_EFFORT = 4
# If words differ in score, improving them gets this last share of the time.
WORDS_SHARE = 0.3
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
        self.reason = clash_of_included_words(self._brief, self._job.rules)
        if self.reason:
            return
        # Setting the stages up takes long, so it is part of the work, which the deadline can stop.
        stages = self._stages = _Stages(self._job, self._brief, self._limit)
        stages.make_attempts()
        if not stages.shortlist.is_full:
            has_patterns = stages.try_every_pattern()
            if not stages.shortlist.best_first():
                self.reason = (
                    "no pattern can be filled" if has_patterns else "no pattern meets the rules"
                )
        stages.improve_words()


class _Stages:
    """The three stages of the search, and what they share."""

    def __init__(self, job: Job, brief: Brief, limit: int) -> None:
        self._job = job
        self._brief = brief
        self._filler = Filler(job, brief)
        self._costs = Costs(brief, self._filler.overlay, job.rules)
        self._placements = Placements(brief, list(job.rules.include), self._costs)
        self._queue = PlacementQueue(brief, self._placements)
        self._workers = Workers(job)
        self.shortlist = Shortlist(job, brief, limit, self._filler.overlay)
        self._seconds_for_words = WORDS_SHARE * job.deadline.left
        self._tries_without_grid = 0
        # For each placement, a cut for each pattern that the kernel has had its try at.
        self._tried: dict[Placement, list[Cut]] = defaultdict(list)

    def make_attempts(self) -> None:
        """Make attempts until no placement is left, or until it is time to improve the words."""
        numbers = range(self._workers.count)
        calls = [functools.partial(self._attempt_repeatedly, number) for number in numbers]
        self._workers.run([*calls, self._filler.prepare])

    def try_every_pattern(self) -> bool:
        return try_every_pattern(
            self._job, self._brief, self._placements, self._filler, self.shortlist
        )

    def improve_words(self) -> None:
        """Give the grids turns at better words, until each is proven to have the best."""
        waiting = deque(design.unfilled.blocks for design in self.shortlist.best_first())
        while waiting:
            seconds = min(self._job.deadline.left / len(waiting), WORDS_TURN_SECONDS)
            blocks = waiting.popleft()
            designs = {design.unfilled.blocks: design for design in self.shortlist.best_first()}
            is_proven = self._improve_words_of(designs[blocks], seconds)
            if not is_proven:
                waiting.append(blocks)

    def _attempt_repeatedly(self, worker: int) -> None:
        chance = random.Random(f"{self._job.seed} {worker}")
        if worker > 0:  # More threads would only slow the first attempt and the preparation down.
            self._filler.is_prepared.wait()
        try:
            while not (self._queue.is_exhausted or self._is_time_for_words):
                self._workers.check()
                self._attempt(chance)
        finally:
            self._filler.may_prepare.set()  # CP-SAT may never have been called.

    @property
    def _is_time_for_words(self) -> bool:
        if not self.shortlist.is_full:
            return False
        scores_matter = self.shortlist.best_first()[0].unfilled.solver.base.scoring.matters
        return scores_matter and self._job.deadline.left < self._seconds_for_words

    def _attempt(self, chance: random.Random) -> None:
        shortlist = self.shortlist
        turn = self._queue.next_turn(chance)
        if not shortlist.best_first():
            self._tries_without_grid += 1
        placement = turn.placement
        known = None if placement is None else self._placements.known_cells(placement)
        if placement is None or known is None:
            self._queue.end_turn(turn, has_no_pattern=True, has_enough_grids=shortlist.is_full)
            return
        attempt = Attempt(
            self._brief,
            self._filler,
            self._costs,
            placement,
            known,
            turn.limits,
            effort=min(MOST_EFFORT, 1 + self._tries_without_grid / TRIES_PER_EFFORT),
            chance=chance,
            deadline=self._job.deadline,
        )
        rules = shortlist.rules_for_another()
        if filled := attempt.run(rules, self._tried[placement], shortlist.could_take):
            shortlist.offer_first_fill(*filled)
        self._queue.end_turn(turn, attempt.has_no_pattern, has_enough_grids=shortlist.is_full)

    def _improve_words_of(self, design: Design, seconds: float) -> bool:
        """Improve one grid's words for some seconds, and say whether they are proven the best."""
        from xword_cp.tasks.best.improve import Improver  # This loads the kernel.

        rules = self.shortlist.rules_for_another(replacing=design)
        unfilled = self._filler.unfilled(design.unfilled.grid, design.unfilled.blocks, rules)
        query = unfilled.solver.base
        if not query.scoring.matters:
            return True
        start = tuple(map(query.problem.overlay.position, design.fill.slot_words))
        pool = Pool(1, on_entry=functools.partial(self.shortlist.offer_fill, unfilled))
        pool.offer(Scored(query.scoring.points_of(start), start))
        improver = Improver(self._job, query, pool, start)
        improver.run(seconds)
        return improver.proven
