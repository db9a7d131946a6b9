"""The search for grids: attempts on all cores, and then better words for the best of them."""

import functools
import math
import random
import statistics
import threading
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from xword_cp.engine.keys import keys_of
from xword_cp.engine.lexicon import Lexicon, Overlay
from xword_cp.engine.problem import Positions
from xword_cp.puzzle.cells import OPEN
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.pattern import Measures, measures, white_cells
from xword_cp.puzzle.rules import Rules, admits, pair_rules
from xword_cp.tasks.best.pool import Pool, Scored
from xword_cp.tasks.design.attempt import Attempt, Filled, Workshop, island_cuts, try_filling
from xword_cp.tasks.design.brief import SHORTEST, Brief, Placement
from xword_cp.tasks.design.costs import Costs
from xword_cp.tasks.design.layout import Cut, Layout
from xword_cp.tasks.design.placements import Placements
from xword_cp.tasks.job import Job, commonness
from xword_cp.tasks.runner import AnytimeSearch, Leaderboard, Workers
from xword_cp.tasks.variety import are_too_alike, rules_beside
from xword_cp.tasks.verify import verified

# So many placements are drawn for each attempt, which judges the likeliest third of them.
FIRST_DRAWS, DRAWS = 12, 30
# A placement that has been tried counts as this much more costly.
WEAR = 12.0
# After so many placements in a row without a pattern, the looks get twice the room, and then all.
MOST_MISFITS = 40
# One unit of a pattern's oddness weighs as much as this share of the top score, in each entry.
ODDNESS_SHARE = 0.015
# If words differ in score, they get the last of the time.
WORDS_SHARE, WORDS_SECONDS = 0.3, 30.0


class Design(NamedTuple):
    merit: float
    fill: Fill
    filled: Filled


def _overlay_for(job: Job, brief: Brief) -> Overlay:
    """Shelve every word that any pattern could use, so that all patterns share their tables."""
    start, listed = brief.start, job.words.scores
    # A rebus makes an entry longer than its row or column.
    lines = (*start.rows, *zip(*start.rows, strict=True))
    longest = max(len("".join(line)) for line in lines)
    blanks = [Slot("", "", True, (), OPEN * length) for length in range(SHORTEST, longest + 1)]
    cleared = [*start.cleared.keep.values(), *start.cleared.former.values()]
    own = [*brief.given_entries, *job.rules.include, *cleared]
    # A floor may leave a third of the list, whose tables are made that much sooner.
    high_enough = {score for score in set(listed.values()) if admits(job.rules, score)}
    usable = {word: score for word, score in listed.items() if score in high_enough}
    # The author's words keep their scores. Without one, a cleared entry would escape the floor.
    usable |= {word: listed[word] for word in own if word in listed}
    return Lexicon(usable, commonness() if job.prefer_common else None).overlay(blanks, own)


def _clash_of_included_words(brief: Brief, rules: Rules) -> str | None:
    """Say so if an included word breaks a rule with another, or with a given entry.

    A pattern has its included words as given letters, and the solver lets any two given entries
    stand together. But only the author's own entries have that right.
    """
    included = [word for word in rules.include if word not in brief.given_entries]
    if not included:
        return None
    entries = [*sorted(brief.given_entries), *included]
    for rule in pair_rules(rules):
        for clash in rule.clashes(entries):
            first, second = entries[clash.first], entries[clash.second]
            if second in included:
                return f"the included word `{second}` shares {clash.what} with `{first}`"
    return None


class Designer(AnytimeSearch):
    """`ranking` holds at any time. `work` ends by itself only if all patterns have been tried."""

    def __init__(self, job: Job, brief: Brief, limit: int) -> None:
        self._job, self._brief, self._limit = job, brief, limit
        self._board = Leaderboard[Design](limit, lambda design: design.merit, self._clash)
        self._workers = Workers(job)
        self.reason: str | None = None
        self._lock = threading.Lock()
        self._queue: dict[Placement, float] = {}
        self._tried: dict[Placement, list[Cut]] = defaultdict(list)
        self._slack, self._misfits, self._attempts = 1, 0.0, 0

    @property
    def version(self) -> int:
        return self._board.changes

    def best_fills(self) -> list[Fill]:
        return [design.fill for design in self.ranking]

    @property
    def ranking(self) -> list[Design]:
        return self._board.best_first()

    def work(self) -> None:
        job, brief = self._job, self._brief
        self.reason = _clash_of_included_words(brief, job.rules)
        if self.reason:
            return
        overlay = _overlay_for(job, brief)
        self._shop = Workshop(job, brief, overlay, Costs(brief, overlay, job.rules))
        self._placements = Placements(brief, list(job.rules.include), self._shop.costs)
        self._top = float(overlay.scores.max(initial=0)) or 1
        self._seconds = job.deadline.left
        turns = (functools.partial(self._attempt_in_turn, n) for n in range(self._workers.count))
        self._workers.run([*turns, self._prepare])
        if len(self.ranking) < self._limit:
            self._try_all()
        self._improve_words()

    def _prepare(self) -> None:
        """Make what filling needs, while CP-SAT lays out the first pattern."""
        try:
            self._shop.laying_out.wait(1)
            keys_of(self._shop.overlay, self._job.rules)
        finally:
            self._shop.prepared.set()

    @property
    def _is_time_for_words(self) -> bool:
        if (
            len(self.ranking) < self._limit
            or not self.ranking[0].filled.solver.base.scoring.matters
        ):
            return False
        return self._job.deadline.left < WORDS_SHARE * self._seconds

    def _attempt_in_turn(self, number: int) -> None:
        chance = random.Random(f"{self._job.seed} {number}")
        if number > 0:  # Any more threads would only slow the preparation down.
            self._shop.prepared.wait()
        try:
            while self._slack <= 2 and not self._is_time_for_words:
                self._workers.check()
                self._attempt(chance)
        finally:
            self._shop.laying_out.set()  # It may have laid out no pattern at all.

    def _attempt(self, chance: random.Random) -> None:
        slack, limits = self._slack, self._limits()
        draws = FIRST_DRAWS if len(self._queue) < FIRST_DRAWS else DRAWS
        drawn = {x for _ in range(draws) if (x := self._placements.draw(chance)) is not None}
        rough = sorted(
            (self._placements.rough_cost(x, limits), x) for x in drawn if x not in self._queue
        )
        costs = {
            placement: cost if cost == math.inf else cost + self._placements.down_cost(placement)
            for cost, placement in rough[: draws // 3]
        }
        with self._lock:
            self._queue = costs | self._queue
            placement = min(self._queue, key=self._queue.__getitem__, default=())
            if fits := self._queue.get(placement, math.inf) < math.inf:
                self._queue[placement] += WEAR
            self._attempts += not self.ranking
        filled = None
        if fits and (known := self._placements.known(placement)) is not None:
            ease = min(4, 1 + self._attempts / 20)
            attempt = Attempt(self._shop, placement, known, limits, chance, ease)
            filled = attempt.run(self._rules(), self._tried[placement], self._is_hopeful)
            if attempt.has_no_pattern:
                self._queue[placement], fits = math.inf, False
        if filled:
            self._offer(filled)
        with self._lock:
            if slack == self._slack:
                self._misfits = 0 if fits else self._misfits + (1 if costs else MOST_MISFITS / 4)
                if self._misfits >= MOST_MISFITS:
                    # With enough grids that look right, others are of no use.
                    enough = len(self.ranking) >= self._limit
                    self._slack, self._misfits, self._queue = slack + 1 + enough, 0, {}

    def _limits(self) -> Measures:
        """What the start has already is never too much."""
        limits, own = self._brief.limits, vars(self._brief.own)
        looks = {name: max(most * self._slack, own[name]) for name, most in vars(limits).items()}
        return replace(Measures(**looks), words=limits.words)

    def _is_hopeful(self, found: Measures) -> bool:
        """Whether a pattern could make the ranking, with the best of words."""
        return len(self.ranking) < self._limit or (
            1 - ODDNESS_SHARE * self._brief.oddness(found) > self.ranking[-1].merit
        )

    def _rules(self, but: Design | None = None) -> Rules:
        """The rules for a grid that is to stand beside the best of the others."""
        others = [x for x in self.ranking if x is not but][: self._limit - 1]
        return rules_beside(self._job.rules, (self._chosen(other.fill) for other in others))

    def _chosen(self, fill: Fill) -> set[str]:
        return set(fill.entries.values()) - self._brief.given_entries - set(self._job.rules.include)

    def _try_all(self) -> None:
        """Every pattern and placement that the rules allow, however it looks."""
        job, brief, patterns = self._job, self._brief, 0
        layout = Layout(
            brief,
            brief.twins,
            dict.fromkeys(brief.lettered, False) | dict.fromkeys(brief.blocks, True),
        )
        layout.place_theme(self._placements.options)
        undecided: list[Filled] = []
        while len(self.ranking) < self._limit and brief.blocks.isdisjoint(brief.lettered):
            if not (found := layout.solve(math.inf, job.seed % 2**31, job.deadline)[0]):
                break
            blocks, placement = found[0]
            grid = self._shop.grid(blocks, placement)
            for cut in (cuts := island_cuts(grid)):
                layout.cut(cut)
            if not cuts:
                patterns += 1
                layout.cut(Cut(blocks, white_cells(grid)), placement)
                undecided += self._unless_decided(
                    Filled(grid, blocks, self._shop.solver(grid, self._rules()), ()), 1
                )
        ease = 1
        while undecided and len(self.ranking) < self._limit:
            ease *= 4
            undecided = [x for each in undecided for x in self._unless_decided(each, ease)]
        if not self.ranking:
            self.reason = "no pattern can be filled" if patterns else "no pattern meets the rules"

    def _unless_decided(self, filled: Filled, ease: float) -> list[Filled]:
        fill, refuted = try_filling(filled.solver, ease * len(filled.grid.slots))
        if fill:
            self._offer(filled._replace(fill=fill))
        return [] if fill or refuted else [filled]

    def _offer(self, filled: Filled) -> None:
        """The fill that showed the way, and then a good one."""
        self._rank(filled, filled.fill)
        if filled.solver.base.scoring.matters:
            for fill in filled.solver.some_fills(1, steps=len(filled.grid.slots)):
                self._rank(filled, fill)

    def _rank(self, filled: Filled, positions: Positions) -> None:
        query = filled.solver.base
        entries = query.problem.entries(verified(self._job, query, positions))
        fill = self._job.fill_of(entries, filled.grid)
        mean = statistics.fmean(fill.scores.values())
        oddness = self._brief.oddness(measures(filled.grid))
        self._board.offer(Design(mean / self._top - ODDNESS_SHARE * oddness, fill, filled))

    def _rank_scored(self, filled: Filled, scored: Scored) -> None:
        self._rank(filled, scored.fill)

    def _clash(self, one: Design, other: Design) -> bool:
        if one.filled.blocks == other.filled.blocks:
            return True
        return are_too_alike(self._job.rules, self._chosen(one.fill), self._chosen(other.fill))

    def _improve_words(self) -> None:
        from xword_cp.tasks.best.improve import Improver

        job, waiting = self._job, [design.filled.blocks for design in self.ranking]
        while waiting:
            design = next(x for x in self.ranking if x.filled.blocks == waiting[0])
            solver = self._shop.solver(design.filled.grid, self._rules(but=design))
            proven = not solver.base.scoring.matters
            if not proven:
                start = tuple(
                    map(solver.base.problem.overlay.position, design.fill.entries.values())
                )
                filled = design.filled._replace(solver=solver)
                pool = Pool(1, functools.partial(self._rank_scored, filled))
                pool.offer(Scored(solver.base.scoring.points_of(start), start))
                improver = Improver(job, solver.base, pool, start)
                improver.run(min(job.deadline.left / len(waiting), WORDS_SECONDS))
                proven = improver.proven
            waiting = waiting[1:] + waiting[:1] * (not proven)
