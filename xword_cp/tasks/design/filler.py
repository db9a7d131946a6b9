"""From a pattern and a placement to a solver for the words of that grid.

The solver lets any entry stand whose letters are all in the grid, and any two of them together. But
only the author's own entries have that right. This module holds all others to the rules.
"""

from collections.abc import Iterable
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from xword_cp.engine.candidates import problem_of
from xword_cp.engine.keys import keys_of
from xword_cp.engine.lexicon import Lexicon, Overlay
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Goal
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.cells import BLOCK, OPEN
from xword_cp.puzzle.editing import with_pattern
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.rules import Rules, admits, pair_rules
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.layout import Blocks
from xword_cp.tasks.design.spans import Placement, letters_by_place
from xword_cp.tasks.job import Job

# The preparation waits no longer than this for CP-SAT to start on a first pattern.
LATEST_PREPARATION_SECONDS = 1


class Unfilled(NamedTuple):
    """A grid with its blocks and its theme in place, and a solver for its other words."""

    grid: Grid
    blocks: Blocks
    solver: Solver

    def try_filling(self, steps_per_slot: float) -> tuple[Positions | None, bool]:
        """Look for any fill, and also say whether it is proven that there is none."""
        found: list[Positions] = []
        query = replace(self.solver.base, goal=Goal.DECIDE, limit=1, by_score=False)
        steps = steps_per_slot * len(self.grid.slots)
        frontier = self.solver.run(query, lambda fills, _: found.extend(fills), steps=steps)
        if found:
            return found[0], False
        return None, not frontier.paths


class Filler:
    """Makes the grids and solvers of all patterns, which share one `overlay` and so its tables.

    Some thread must call `prepare`, or no solver is ever made.
    """

    def __init__(self, job: Job, brief: Brief) -> None:
        self._job = job
        self._brief = brief
        self.overlay = _overlay_for(job, brief)
        self.may_prepare = Event()
        self.is_prepared = Event()

    def prepare(self) -> None:
        """Index the words for the rules about pairs, once `may_prepare` is set.

        That is slow. It can go on beside CP-SAT's work on the first pattern, since CP-SAT releases
        the interpreter lock. Any sooner, it would compete with the first attempt for that lock.
        """
        try:
            self.may_prepare.wait(LATEST_PREPARATION_SECONDS)
            keys_of(self.overlay, self._job.rules)
        finally:
            self.is_prepared.set()

    def grid(self, blocks: Blocks, placement: Placement) -> Grid:
        cells = dict.fromkeys(blocks, BLOCK) | letters_by_place(placement)
        return with_pattern(self._brief.start, cells)

    def unfilled(self, grid: Grid, blocks: Blocks, rules: Rules) -> Unfilled:
        self.is_prepared.wait()
        exempt = self._brief.given_entries.union(rules.include)
        slots = [
            _under_the_rules(slot) if slot.given and slot.pattern not in exempt else slot
            for slot in grid.slots
        ]
        given = {slot.pattern for slot in slots if slot.given}
        rules = replace(rules, include=[word for word in rules.include if word not in given])
        problem = problem_of(self.overlay.lexicon, slots, rules, self.overlay)
        return Unfilled(grid, blocks, self._job.solver_of(problem))


def clash_of_included_words(brief: Brief, rules: Rules) -> str | None:
    """Say so if an included word breaks a rule with another, or with a given entry.

    A placement writes included words into the grid, where the solver would let them stand together.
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


def blank_slots(lengths: Iterable[int]) -> list[Slot]:
    """An empty slot of each length, which is in no grid."""
    return [
        Slot(name="", title="", across=True, places=(), pattern=OPEN * length) for length in lengths
    ]


def _under_the_rules(slot: Slot) -> Slot:
    """Make the solver judge an entry that other entries happen to spell in full.

    For that its first cell is opened, with its own letter as the only choice.
    """
    first, rest = slot.pattern[0], slot.pattern[1:]
    return replace(slot, pattern=OPEN + rest, subsets=((0, first), *slot.subsets))


def _overlay_for(job: Job, brief: Brief) -> Overlay:
    """Shelve every word that any pattern could use."""
    start, listed = brief.start, job.words.scores
    cleared = [*start.cleared.keep.values(), *start.cleared.former.values()]
    own = [*brief.given_entries, *job.rules.include, *cleared]
    # A floor may leave a third of the list, whose tables are made that much sooner.
    high_enough = {score for score in set(listed.values()) if admits(job.rules, score)}
    usable = {word: score for word, score in listed.items() if score in high_enough}
    # The author's words keep their scores. Without one, a cleared entry would escape the floor.
    usable |= {word: listed[word] for word in own if word in listed}
    lexicon = Lexicon(usable, job.words.clues, job.ties, has_prizes=bool(job.wanted))
    return lexicon.overlay(blank_slots(range(brief.shortest, brief.longest + 1)), own)
