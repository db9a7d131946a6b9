"""Attempts on all cores, for each variant of the brief, and what follows if they fail."""

import functools
import random
from collections import defaultdict, deque
from collections.abc import Callable

from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.pattern import Style
from xword_cp.tasks.design.attempt import Attempt
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.costs import Costs
from xword_cp.tasks.design.exhaustive import try_every_pattern
from xword_cp.tasks.design.filler import Filler
from xword_cp.tasks.design.layout import Blocks, Cut
from xword_cp.tasks.design.placement_queue import PlacementQueue
from xword_cp.tasks.design.placements import Placements
from xword_cp.tasks.design.shortlist import Design, Shortlist
from xword_cp.tasks.design.spans import Placement
from xword_cp.tasks.job import Job
from xword_cp.tasks.runner import Workers

# Until a first grid has filled, an attempt gets its usual work once more for each this many tries.
TRIES_PER_EFFORT = 20
# An attempt gets no more than this many times its usual work, so that many are still made.
MOST_EFFORT = 4
# Easing takes time, so after this many tries without a grid it waits until there is one.
MOST_EASED_TRIES = 6
# While grids are lacking, this share of the attempts is followed by a longer try at a pattern that
# stayed undecided. The latest so many are kept.
RETRY_SHARE = 0.4
MOST_UNDECIDED = 6
# The kernel's steps for each slot in the first such try, and their factor from one to the next.
FIRST_RETRY_STEPS = 1.5
RETRY_GROWTH = 3


class _Variant:
    """What the attempts at one variant of the brief share."""

    def __init__(self, job: Job, brief: Brief, filler: Filler) -> None:
        self.brief = brief
        self.costs = Costs(brief, filler.overlay, job.rules, job.want or ())
        self.placements = Placements(brief, list(job.rules.include), self.costs)
        self.queue = PlacementQueue(brief, self.placements)
        # For each placement, a cut for each pattern that the kernel has had its try at.
        self.tried: dict[Placement, list[Cut]] = defaultdict(list)


class Attempts:
    """Makes grids for the shortlist. With wanted words, `designs` has all that it has made."""

    def __init__(self, job: Job, brief: Brief, filler: Filler, shortlist: Shortlist) -> None:
        self._job = job
        self._filler = filler
        self._shortlist = shortlist
        self._workers = Workers(job)
        self._variants = [_Variant(job, variant, filler) for variant in brief.variants()]
        self._tries_without_grid = 0
        # The patterns that stayed undecided, each with the steps for each slot of its next try.
        self._undecided: deque[tuple[Grid, Blocks, float]] = deque(maxlen=MOST_UNDECIDED)
        self.designs: list[tuple[Brief, Design]] = []

    def run(self, until: Callable[[], bool]) -> None:
        """Make attempts until no placement is left, or until it is time for the next stage."""
        numbers = range(self._workers.count)
        calls = [functools.partial(self._attempt_repeatedly, number, until) for number in numbers]
        self._workers.run([*calls, self._filler.prepare])

    def try_every_pattern(self) -> bool:
        """Go on until the shortlist is full or no pattern is left. Say whether there was any."""
        has_patterns = False
        for variant in self._variants:
            if not self._shortlist.is_full:
                has_patterns |= try_every_pattern(
                    self._job, variant.brief, variant.placements, self._filler, self._shortlist
                )
        return has_patterns

    def _attempt_repeatedly(self, worker: int, until: Callable[[], bool]) -> None:
        chance = random.Random(f"{self._job.seed} {worker}")
        if worker > 0:  # More threads would only slow the first attempt and the preparation down.
            self._filler.is_prepared.wait()
        try:
            while not until():
                self._workers.check()
                left = [variant for variant in self._variants if not variant.queue.is_exhausted]
                if not left:
                    return
                self._attempt(left[0] if len(left) == 1 else chance.choice(left), chance)
                if not self._shortlist.is_full and chance.random() < RETRY_SHARE:
                    self._retry_undecided()
        finally:
            self._filler.may_prepare.set()  # CP-SAT may never have been called.

    def _attempt(self, variant: _Variant, chance: random.Random) -> None:
        shortlist, queue = self._shortlist, variant.queue
        turn = queue.next_turn(chance)
        if not shortlist.best_first():
            self._tries_without_grid += 1
        placement = turn.placement
        known = None if placement is None else variant.placements.known_cells(placement)
        if placement is None or known is None:
            queue.end_turn(turn, has_no_pattern=True, has_enough_grids=shortlist.is_full)
            return
        attempt = Attempt(
            variant.brief,
            self._filler,
            variant.costs,
            placement,
            known,
            turn.limits,
            effort=min(MOST_EFFORT, 1 + self._tries_without_grid / TRIES_PER_EFFORT),
            eases=self._is_worth_easing(variant.brief),
            chance=chance,
            deadline=self._job.deadline,
        )
        rules = shortlist.rules_for_another()
        if filled := attempt.run(rules, variant.tried[placement], shortlist.could_take):
            design = shortlist.offer_first_fill(*filled)
            if self._job.wanted:
                self.designs.append((variant.brief, design))
        elif attempt.undecided:
            self._undecided.append((*attempt.undecided, FIRST_RETRY_STEPS))
        queue.end_turn(turn, attempt.has_no_pattern, has_enough_grids=shortlist.is_full)

    def _is_worth_easing(self, brief: Brief) -> bool:
        if not self._job.wanted or brief.style != Style.AMERICAN:
            return False
        return bool(self.designs) or self._tries_without_grid <= MOST_EASED_TRIES

    def _retry_undecided(self) -> None:
        """An open pattern may well have a fill that an attempt has too little work for."""
        try:
            grid, blocks, steps = self._undecided.popleft()
        except IndexError:  # Another thread may take the last between a test and this call.
            return
        unfilled = self._filler.unfilled(grid, blocks, self._shortlist.rules_for_another())
        fill, is_refuted = unfilled.try_filling(steps)
        if fill:
            self._shortlist.offer_first_fill(unfilled, fill)
        elif not is_refuted:
            self._undecided.append((grid, blocks, RETRY_GROWTH * steps))
