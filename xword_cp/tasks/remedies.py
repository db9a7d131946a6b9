"""Single changes that resolve a conflict, from the least painful on. Each is checked."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from xword_cp.engine.candidates import problem_of
from xword_cp.engine.lexicon import lexicon_of
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.cells import BLANK, OPEN
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.rules import Rules, admits
from xword_cp.tasks.blocks import block_changes
from xword_cp.tasks.job import Job

# The kernel's steps for one change.
STEPS = 50
# Of each kind, this many changes that resolve the conflict are tried on the whole grid.
CHANGES_TRIED = 4


class Change(NamedTuple):
    text: str
    grid: Grid
    rules: Rules


def required_in(slots: Sequence[Slot], grid: Grid, rules: Rules) -> tuple[str, ...]:
    """The included words that some slots must hold. Any other slot of its length may hold one."""
    names = {slot.name for slot in slots}
    room = {len(s.pattern) for s in grid.slots if s.name not in names and not s.wild}
    return tuple(word for word in rules.include if len(word) not in room)


class Remedies:
    def __init__(self, job: Job, conflict: Sequence[Slot]) -> None:
        self._job, self._conflict, self._grid, self._rules = job, conflict, job.grid, job.rules
        self._tuning = job.tuning
        if not job.tuning.is_small(job.problem.whole):  # The kernel is loaded, and CP-SAT is not.
            self._tuning = replace(job.tuning, direct_rows=-1)

    def ever_better(self) -> Iterator[tuple[Change, bool]]:
        """The first change that resolves the conflict, then the first that fills the whole grid."""
        resolved = False
        for kind in (
            self._looser_rules,
            self._other_blocks,
            self._freed_cells,
            self._freed_entries,
        ):
            resolving = (x for x in kind() if self._fills(self._within(x.grid), x.grid, x.rules))
            for change in islice(resolving, CHANGES_TRIED):
                if not resolved:
                    resolved = True
                    yield change, False
                if self._fills(change.grid.slots, change.grid, change.rules):
                    yield change, True
                    return
        if not resolved and (advice := self._own_entry()):
            yield Change(advice, self._grid, self._rules), False

    def _within(self, grid: Grid) -> list[Slot]:
        """The conflict's slots; where blocks have changed, those that lie along them."""
        cells = {(place, slot.across) for slot in self._conflict for place in slot.cells}
        return [x for x in grid.slots if any((place, x.across) in cells for place in x.cells)]

    def _solver(self, slots: Sequence[Slot], grid: Grid, rules: Rules) -> Solver:
        """That of the slots with these names in a changed puzzle."""
        names = {slot.name for slot in slots}
        inside = [slot for slot in grid.slots if slot.name in names]
        problem = problem_of(lexicon_of(self._job.words), inside, rules)
        earlier = problem.earlier * all(x.name in names for x in grid.slots if x.former)
        problem = replace(problem, required=required_in(slots, grid, rules), earlier=earlier)
        return self._job.solver_of(problem, tuning=self._tuning)

    def _fills(self, slots: Sequence[Slot], grid: Grid, rules: Rules) -> bool:
        return bool(self._solver(slots, grid, rules).has_fill(steps=STEPS))

    def _some_entries(self, slots: Sequence[Slot], rules: Rules) -> tuple[str, ...]:
        """The entries of one fill, or none."""
        solver = self._solver(slots, self._grid, rules)
        found = solver.some_fills(1, STEPS) if slots else []
        return solver.base.problem.entries(found[0]) if found else ()

    def _looser_rules(self) -> Iterator[Change]:
        grid, rules = self._grid, self._rules
        yield from self._lower_floor()
        for word in rules.include:
            others = [other for other in rules.include if other != word]
            yield Change(f"drop --include {word}", grid, replace(rules, include=others))
        if rules.max_shared:
            for most in range(rules.max_shared + 1, max(len(s.pattern) for s in grid.slots) + 1):
                yield Change(f"raise --max-shared to {most}", grid, replace(rules, max_shared=most))
        if rules.no_dupes:
            yield Change("drop --no-dupes", grid, replace(rules, no_dupes=False))
        if rules.exclude:
            entries = self._some_entries(self._conflict, replace(rules, exclude=()))
            if words := sorted(set(entries).intersection(rules.exclude)):
                looser = replace(rules, exclude=set(rules.exclude).difference(words))
                yield Change(f"stop excluding {', '.join(words)}", grid, looser)
        for slot in (slot for slot in self._conflict if slot.avoid):
            avoid = {name: word for name, word in grid.avoid.items() if name != slot.name}
            yield Change(f"let {slot.title} keep `{slot.avoid}`", replace(grid, avoid=avoid), rules)

    def _other_blocks(self) -> Iterator[Change]:
        for pair, adds, grid in block_changes(self._grid, self._conflict):
            where = " and ".join(f"row {r + 1}, column {c + 1}" for r, c in pair)
            what = (
                ("add a block", "add blocks") if adds else ("remove the block", "remove the blocks")
            )
            yield Change(f"{what[len(pair) - 1]} in {where}", grid, self._rules)

    def _freed_cells(self) -> Iterator[Change]:
        grid, rules = self._grid, self._rules
        for r, c in dict.fromkeys(place for slot in self._conflict for place in slot.cells):
            where = f"in row {r + 1}, column {c + 1}"
            if (r, c) in grid.subsets:
                subsets = {place: some for place, some in grid.subsets.items() if place != (r, c)}
                yield Change(f"allow any letter {where}", replace(grid, subsets=subsets), rules)
            elif grid[r, c] not in BLANK and len(grid[r, c]) == 1:
                freed = replace(grid, rows=grid.with_cells({(r, c): OPEN}))
                yield Change(f"free the {grid[r, c].upper()} {where}", freed, rules)

    def _freed_entries(self) -> Iterator[Change]:
        """One freed letter of a theme entry seldom helps, since no other word fits around it."""
        grid = self._grid
        touched = {place for slot in self._conflict for place in slot.cells}
        holders = Counter(place for slot in grid.slots if slot.given for place in slot.cells)
        for slot in grid.slots:
            own = {at: OPEN for at in slot.cells if holders[at] == 1 and len(grid[at]) == 1}
            if slot.given and not touched.isdisjoint(own):
                freed = replace(grid, rows=grid.with_cells(own))
                yield Change(f"take `{slot.pattern}` out of {slot.title}", freed, self._rules)

    def _lower_floor(self) -> Iterator[Change]:
        """The highest floor that resolves the conflict, by bisection."""
        grid, rules = self._grid, self._rules
        scores = set(self._job.words.scores.values())
        floors = sorted((x for x in scores if x > 0 and not admits(rules, x)), reverse=True)

        def resolves(floor: float) -> bool:
            return self._fills(self._conflict, grid, replace(rules, min_score=floor))

        for floor in floors[bisect_left(floors, True, key=resolves) :][:2]:
            text = f"lower --min-score to {str(floor).removesuffix('.0')}"
            yield Change(text, grid, replace(rules, min_score=floor))

    def _own_entry(self) -> str | None:
        """Where the list is what falls short: the letters that a fill of the rest leaves a slot."""
        grid, rules = self._grid, self._rules
        for slot in (slot for slot in self._conflict if OPEN in slot.pattern and not slot.wild):
            others = [other for other in self._conflict if other != slot]
            if not (entries := self._some_entries(others, rules)) and others:
                continue
            places = (place for other in others for place in other.places)
            letters = dict(zip(places, "".join(entries), strict=True))
            pairs = zip(slot.places, slot.pattern, strict=True)
            pattern = "".join(letters.get(p, x) if x == OPEN else x for p, x in pairs)
            # Checked with a made-up word that has those letters, and that this slot may keep.
            word = "".join(
                grid.subsets.get(p, "q")[0] if x == OPEN else x
                for p, x in zip(slot.places, pattern, strict=True)
            )
            if self._fills(
                self._conflict, replace(grid, keep={**grid.keep, slot.name: word}), rules
            ):
                return f"add a word like `{pattern}` to the list, for {slot.title}"
        return None
