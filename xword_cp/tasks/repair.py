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

from xword_cp.control import Deadline, notice
from xword_cp.engine.candidates import problem_of
from xword_cp.engine.cp_sat import cp_model
from xword_cp.engine.lexicon import lexicon_of
from xword_cp.engine.model import solved
from xword_cp.engine.problem import Positions
from xword_cp.engine.query import Query
from xword_cp.engine.solver import Solver
from xword_cp.messages import counted
from xword_cp.puzzle.editing import edited
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.rules import broken_by, pair_rules
from xword_cp.puzzle.words import LONG_ENTRY, capital
from xword_cp.tasks.job import Job

# Once some repair is known, a smaller one is sought until this many sets have been tried in all,
MOST_TRIES = 2000
# or until this share of the time limit has passed.
TIME_SHARE = 0.5
# The kernel's steps for one try at first. They double whenever that is not enough to go on.
FIRST_STEPS = 0.5
# A proof that needs more for one try is not worth the wait.
MOST_STEPS = 100

Slots = frozenset[Slot]


def clear_for_repair(job: Job) -> None:
    """Give the job a grid in which the entries to change are cleared. Do so before it is solved."""
    whole = [slot for slot in job.grid.slots if slot.given]
    causes = {slot: why for slot in whole for _, why in broken_by(job.words, job.rules, slot)}
    held = [slot for slot in whole if slot not in causes and _is_the_authors(job, slot)]
    movable = [slot for slot in whole if slot not in held]
    opened = _cleared(job.grid, refill=list(causes), reopen=movable)
    for slot, why in causes.items():
        notice(f"{_named(slot)} {why}")
    for clash in _clashes(job, whole):
        notice(clash)
    if unlisted := [slot for slot in held if slot.pattern not in job.words]:
        notice(f"not in the list, but kept as given: {', '.join(map(_named, unlisted))}")

    search = _Search(job, opened, frozenset(movable), frozenset(causes))
    changing = search.fewest()
    if changing is None:
        job.grid = opened  # The job's own search says why this has no fill.
        return
    in_order = [slot for slot in whole if slot in changing]
    job.grid = _cleared(job.grid, refill=in_order, reopen=[])
    if not changing:
        notice("no entry has to change")
        return
    how_few = "no fewer will do" if search.is_proven else "the fewest found"
    names = ", ".join(map(_named, in_order))
    notice(f"replacing {counted(len(changing), 'entry', 'entries')} ({how_few}): {names}")


def _is_the_authors(job: Job, slot: Slot) -> bool:
    """Whether an entry is an included word, or looks like part of a theme."""
    is_long_and_unlisted = len(slot.pattern) >= LONG_ENTRY and slot.pattern not in job.words
    return is_long_and_unlisted or slot.pattern in job.rules.include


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

    def __init__(self, job: Job, opened: Grid, movable: Slots, broken: Slots) -> None:
        self._job = job
        self._slots = job.grid.slots
        self._movable = movable
        self._broken = broken
        self._problem = problem_of(lexicon_of(job.words, job.ties), opened.slots, job.rules)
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
        self._seconds = job.deadline.spent + TIME_SHARE * job.deadline.left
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
            fills = self._fills(fewest)
            if fills is False:
                core = self._core_outside(fewest)
                if not core:
                    return None
                cores.append(core)
            if fills is None or self._best is None:
                self._steps *= 2
        return self._best

    @property
    def _goes_on(self) -> bool:
        has_work_left = self._tries < MOST_TRIES and self._steps < MOST_STEPS
        return self._best is None or (has_work_left and self._job.deadline.spent < self._seconds)

    def _core_outside(self, hopeless: Slots) -> Slots:
        """Clear further entries, the nearest first, as long as there is still no fill.

        Those that cannot be cleared so are a core.
        """
        for slot in self._nearest_first(hopeless):
            if not self._goes_on:
                break
            if self._fills(hopeless | {slot}) is False:
                hopeless |= {slot}
        return self._movable - hopeless

    def _nearest_first(self, start: Slots) -> list[Slot]:
        cells = [place for slot in start for place in slot.cells]

        def distance(slot: Slot) -> float:
            gaps = (math.dist(own, other) for own in slot.cells for other in cells)
            return min(gaps, default=0) + self._chance.random()

        others = self._movable - start
        return sorted((slot for slot in self._slots if slot in others), key=distance)

    def _fills(self, cleared: Slots) -> bool | None:
        """Whether the grid fills with these entries cleared, or None if that is undecided."""
        found = self._try(cleared)
        if isinstance(found, frozenset):
            self._offer(found)
            return True
        return found

    def _try(self, cleared: Slots) -> Slots | bool | None:
        """Give the entries that some fill changes, or else False or None as `_fills` does."""
        self._tries += 1
        staying = self._movable - cleared
        letters = {
            place: letter for slot in staying for place, letter in self._letters[slot].items()
        }
        fills: list[Positions] = []
        verdict = self._solver.has_fill(letters, steps=self._steps, on_fill=fills.append)
        if not fills:
            return verdict
        entries = zip(self._slots, self._problem.entries(fills[0]), strict=True)
        return frozenset(slot for slot, entry in entries if slot.given and entry != slot.pattern)

    def _offer(self, changed: Slots) -> None:
        """Take the changes back one by one where that is possible, and keep the result if best."""
        if self._best is not None and len(changed) > 2 * len(self._best):
            return  # So many are not worth the tries.
        for slot in reversed(self._nearest_first(self._broken)):
            if slot in changed and isinstance(fewer := self._try(changed - {slot}), frozenset):
                changed = fewer
        if self._best is None or len(changed) < len(self._best):
            self._best = changed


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
