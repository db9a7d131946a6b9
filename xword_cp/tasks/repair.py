"""Which entries of a finished grid must change, so that it meets the rules with the fewest changes.

A *core* is a set of entries that cannot all stay. Every repair changes an entry of each core, so
the smallest set that touches all known cores is a lower bound. If the grid fills with just that set
cleared, it is the answer. If not, the failure yields another core. This is the method of implicit
hitting sets (Davies and Bacchus, 2011). Each fill that turns up on the way is an upper bound, and
the best of those serves if the work runs out.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import replace

from xword_cp.control import Deadline, notice
from xword_cp.engine.candidates import problem_of
from xword_cp.engine.cp_sat import cp_model
from xword_cp.engine.lexicon import lexicon_of
from xword_cp.engine.model import solved
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Query
from xword_cp.engine.solver import Solver
from xword_cp.messages import counted
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.editing import edited
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.roots import dupes
from xword_cp.puzzle.rules import broken_by, pair_rules
from xword_cp.puzzle.rules.single_words import Exclude
from xword_cp.puzzle.words import LONG_ENTRY, capital
from xword_cp.tasks.job import Job

# Once some repair is known, a smaller one is sought until this many sets have been tried in all.
MOST_TRIES = 2000
# That search also ends when this share of the time limit has passed.
TIME_SHARE = 0.5
# The kernel's steps for one try at first. They double whenever that is not enough to go on.
FIRST_STEPS = 0.5
# A proof that needs more for one try is not worth the wait.
MOST_STEPS = 100
# While no repair is known, a fresh fill of all that may change gets this many times those steps.
FRESH_STEPS = 100
# An entry of this length may be of a theme that the grid does not know, so it stays if it can.
PRECIOUS_LENGTH = 9

Slots = frozenset[Slot]


def repairable_grid(job: Job) -> Grid:
    """The job's grid with the entries to change cleared. Notices say which those are, and why."""
    grid = job.grid
    whole = [slot for slot in grid.slots if slot.given]
    if grid.about.theme and not job.rules.no_dupes and not dupes([s.pattern for s in whole]):
        notice("this design has no dupes, so the repair brings none in")
        job.rules = replace(job.rules, no_dupes=True)
    theme = grid.about.theme or _long_and_unlisted(job, whole)
    causes = {
        slot: why
        for slot in whole
        for rule, why in broken_by(job.words, job.rules, slot)
        if slot.pattern not in theme or isinstance(rule, Exclude)
    }
    for slot, why in causes.items():
        notice(f"{_named(slot)} {why}")
    for clash in _clashes(job, whole):
        notice(clash)

    staying = {*theme, *job.rules.include}
    movable = [slot for slot in whole if slot in causes or slot.pattern not in staying]
    modest = [slot for slot in movable if slot in causes or len(slot.pattern) < PRECIOUS_LENGTH]
    search = _Search(job, modest, list(causes))
    changing = search.fewest()
    if changing is None and modest != movable:
        search, modest = _Search(job, movable, list(causes)), movable
        changing = search.fewest()
    if changing is None:
        return search.opened  # The job's own search says why this has no fill.

    in_order = [slot for slot in whole if slot in changing]
    if changing:
        how_few = "the fewest found"
        if search.is_proven:
            how_few = (
                "no fewer will do" if modest == movable else "the fewest that spare the long ones"
            )
        names = ", ".join(map(_named, in_order))
        notice(f"replacing {counted(len(changing), 'entry', 'entries')} ({how_few}): {names}")
    else:
        notice("no entry has to change")
    return _cleared(grid, refill=in_order, reopen=[])


def _long_and_unlisted(job: Job, whole: list[Slot]) -> set[str]:
    """What passes for the theme here. The guess is wide, as a wrong one only keeps an entry."""
    slots = [
        slot for slot in whole if len(slot.pattern) >= LONG_ENTRY and slot.pattern not in job.words
    ]
    if slots:
        notice(f"not in the list, and taken for the theme: {', '.join(map(_named, slots))}")
    return {slot.pattern for slot in slots}


def _cleared(grid: Grid, refill: list[Slot], reopen: list[Slot]) -> Grid:
    """Clear the cells that belong to no other whole entry than these."""
    others = [slot for slot in grid.slots if slot.given and slot not in (*refill, *reopen)]
    return edited(
        grid,
        refill=[slot.name for slot in refill],
        reopen=[slot.name for slot in reopen],
        held=[slot.name for slot in others],
    )


def _clashes(job: Job, whole: list[Slot]) -> Iterator[str]:
    firsts: dict[str, Slot] = {}
    for slot in whole:
        if firsts.setdefault(slot.pattern, slot) is not slot:
            yield f"{_named(slot)} repeats {firsts[slot.pattern].name}"
    distinct = list(firsts.values())
    for rule in pair_rules(job.rules):
        for first, second, what in rule.clashes(list(firsts)):
            yield f"{_named(distinct[second])} shares {what} with {_named(distinct[first])}"


def _named(slot: Slot) -> str:
    return f"{slot.name} {capital(slot.pattern)}"


class _Search:
    """The search for the fewest of the `movable` entries to change. They include the `broken` ones.

    All the movable ones are cleared in the grid `opened`. To try a set is to assume the letters of
    all others, so that one live solver answers every try.
    """

    def __init__(self, job: Job, movable: list[Slot], broken: list[Slot]) -> None:
        self.opened = _cleared(job.grid, refill=broken, reopen=movable)
        self._job = job
        self._slots = job.grid.slots
        self._movable = frozenset(movable)
        self._broken = frozenset(broken)
        self._problem = problem_of(lexicon_of(job.words, job.ties), self.opened.slots, job.rules)
        open_places = set(self._problem.open_places)
        self._letters = {
            slot: {place: job.grid[place] for place in slot.cells if place in open_places}
            for slot in movable
        }
        old_letters = {place: job.grid[place] for slot in movable for place in self._letters[slot]}
        query = Query(self._problem, job.tuning, job.seed, hint=old_letters)
        self._solver = Solver(query, job.deadline, job.statistics)
        self._chance = random.Random(job.seed)
        self._steps = FIRST_STEPS
        self._tries = 0
        self._ends_at = job.deadline.spent + TIME_SHARE * job.deadline.left
        self._best: Slots | None = None
        self.is_proven = False

    def fewest(self) -> Slots | None:
        """The entries to change, or None if it is proven that no repair exists."""
        cores = [frozenset([slot]) for slot in self._broken]
        while self._goes_on:
            fewest = _smallest_touching(cores, self._slots, self._job.deadline)
            if self._best is not None and len(fewest) == len(self._best):
                self.is_proven = True
                break
            verdict = self._try(fewest)
            if verdict is False:
                if not (core := self._core_outside(fewest)):
                    return None
                cores.append(core)
            if self._best is None and self._try_afresh() is False:
                return None
            if verdict is None or self._best is None:
                self._steps *= 2
        return self._best

    @property
    def _goes_on(self) -> bool:
        has_work_left = self._tries < MOST_TRIES and self._steps < MOST_STEPS
        return self._best is None or (has_work_left and self._job.deadline.spent < self._ends_at)

    def _core_outside(self, hopeless: Slots) -> Slots:
        """Clear further entries, the nearest first, as long as there is still no fill.

        Those that cannot be cleared so are a core.
        """
        for slot in self._nearest_first(hopeless):
            if not self._goes_on:
                break
            if self._try(hopeless | {slot}) is False:
                hopeless |= {slot}
        return self._movable - hopeless

    def _nearest_first(self, start: Slots) -> list[Slot]:
        cells = [place for slot in start for place in slot.cells]

        def distance(slot: Slot) -> float:
            gaps = (math.dist(own, other) for own in slot.cells for other in cells)
            return min(gaps, default=0) + self._chance.random()

        others = self._movable - start
        return sorted((slot for slot in self._slots if slot in others), key=distance)

    def _try(self, cleared: Slots) -> bool | None:
        """Say whether a set gives a repair, or None if that is undecided. Keep the repair."""
        verdict, changed = self._ask(self._solver, cleared, self._steps)
        if verdict:
            self._offer(changed)
        return verdict

    def _try_afresh(self) -> bool | None:
        """Where much must change, a search that keeps to the old letters is the slower one."""
        solver = self._job.solver_of(self._problem, self._tries, hinted=False)
        verdict, changed = self._ask(solver, self._movable, FRESH_STEPS * self._steps)
        if verdict:
            self._offer(changed)
        return verdict

    def _ask(self, solver: Solver, cleared: Slots, steps: float) -> tuple[bool | None, Slots]:
        """Whether the grid fills with some entries cleared, and those that a fill changes."""
        self._tries += 1
        letters: dict[Place, str] = {}
        for slot in self._movable - cleared:
            letters |= self._letters[slot]
        fills: list[Positions] = []
        verdict = solver.has_fill(letters, steps=steps, on_fill=fills.append)
        entries = zip(self._slots, self._problem.entries(fills[0]), strict=True) if fills else ()
        return verdict, frozenset(s for s, entry in entries if s.given and entry != s.pattern)

    def _offer(self, changed: Slots) -> None:
        """Take the changes back one by one where that is possible, and keep the result if best."""
        if self._best is None:
            self._best = changed
        elif len(changed) > 2 * len(self._best):
            return  # So many are not worth the tries.
        for slot in reversed(self._nearest_first(self._broken)):
            if slot in changed and slot not in self._broken and self._goes_on:
                verdict, fewer = self._ask(self._solver, changed - {slot}, self._steps)
                changed = fewer if verdict else changed
        self._best = min(self._best, changed, key=len)


def _smallest_touching(cores: list[Slots], slots: tuple[Slot, ...], deadline: Deadline) -> Slots:
    """Have CP-SAT find a smallest set of slots that has a member of each core."""
    model = cp_model.CpModel()
    is_chosen = {slot: model.new_bool_var(slot.name) for slot in slots}
    for core in cores:
        model.add_bool_or([is_chosen[slot] for slot in slots if slot in core])
    model.minimize(sum(is_chosen.values()))
    solutions = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            solutions.append(frozenset(s for s in slots if self.boolean_value(is_chosen[s])))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False  # Otherwise it swallows Ctrl-C.
    solved(solver, model, Collector(), deadline)
    return solutions[-1]
