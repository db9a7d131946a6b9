"""Single changes that resolve a conflict, from the least painful on. Each is checked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from xword_cp.engine.candidates import problem_of
from xword_cp.engine.solver import Solver
from xword_cp.puzzle.cells import BLANK, OPEN, SOLID, Place
from xword_cp.puzzle.editing import with_cell_texts
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.results import Change
from xword_cp.puzzle.rules import Rules, rules_on
from xword_cp.tasks.blocks import block_changes
from xword_cp.tasks.job import Job

# The kernel gets this many steps to show that a change helps.
STEPS = 50
# Of each kind, this many changes that resolve the conflict are tried on the whole grid.
CHANGES_TRIED = 4
# A remedy looks at no more letters than this, one by one.
MOST_NEWEST = 30


class _Proposal(NamedTuple):
    advice: str
    grid: Grid
    rules: Rules


def required_in(slots: Sequence[Slot], grid: Grid, rules: Rules) -> tuple[str, ...]:
    """The included words that some slots must hold, since no other slot has their length."""
    names = {slot.name for slot in slots}
    others = [slot for slot in grid.slots if slot.name not in names and not slot.wild]
    other_lengths = {len(slot.pattern) for slot in others}
    return tuple(word for word in rules.include if len(word) not in other_lengths)


class Remedies:
    def __init__(
        self, job: Job, conflict: Sequence[Slot], newest: Sequence[Place] | None = None
    ) -> None:
        """`newest` has the cells that were typed last, if the grid is being typed in."""
        self.job, self.conflict = job, conflict
        self._newest = newest
        self._grid, self._rules = job.grid, job.rules
        self._tuning = job.tuning
        if not job.tuning.is_small(job.problem.whole):
            # The kernel is loaded and CP-SAT is not, so even small problems go to the kernel.
            self._tuning = replace(job.tuning, direct_rows=-1)

    def ever_better(self) -> Iterator[tuple[Change, bool]]:
        """The first change that resolves the conflict, then the first that fills the whole grid.

        Each comes with whether it is known to fill the whole grid.
        """
        kinds = [self._looser_rules, self._other_blocks, self._freed_cells, self._freed_entries]
        if self._newest is not None:
            kinds.append(self._freed_conflict)
        resolved = False
        for advice, grid, rules in filter(self._resolves, self._without_newest()):
            change = Change.to(grid, rules, advice)
            if not resolved:
                resolved = True
                yield change, False
            fills = self._solver(grid.slots, grid, rules).has_fill(steps=STEPS)
            # That a hard grid is still undecided is no reason to take out older letters instead.
            if fills is not False:
                yield change, bool(fills)
                return
        for kind in kinds:
            for advice, grid, rules in islice(filter(self._resolves, kind()), CHANGES_TRIED):
                change = Change.to(grid, rules, advice)
                if not resolved:
                    resolved = True
                    yield change, False
                if self.fills(grid.slots, grid, rules):
                    yield change, True
                    return
        if not resolved and (missing := self._missing_word()):
            yield Change(missing), False

    def fills(self, slots: Sequence[Slot], grid: Grid, rules: Rules) -> bool:
        return bool(self._solver(slots, grid, rules).has_fill(steps=STEPS))

    def some_entries(self, slots: Sequence[Slot], rules: Rules) -> tuple[str, ...]:
        """The entries of one fill of some slots, or none."""
        solver = self._solver(slots, self._grid, rules)
        found = solver.some_fills(1, STEPS) if slots else []
        return solver.base.problem.entries(found[0]) if found else ()

    def _resolves(self, proposal: _Proposal) -> bool:
        """Whether the conflict's slots fill; or where blocks have moved, the slots along them."""
        cells = {(place, slot.across) for slot in self.conflict for place in slot.cells}
        along = [
            slot
            for slot in proposal.grid.slots
            if any((place, slot.across) in cells for place in slot.cells)
        ]
        return self.fills(along, proposal.grid, proposal.rules)

    def _solver(self, slots: Sequence[Slot], grid: Grid, rules: Rules) -> Solver:
        """A solver for the slots that have these names in a changed puzzle."""
        names = {slot.name for slot in slots}
        inside = [slot for slot in grid.slots if slot.name in names]
        problem = problem_of(self.job.problem.overlay.lexicon, inside, rules)
        problem = replace(problem, required=required_in(slots, grid, rules))
        if any(slot.former and slot.name not in names for slot in grid.slots):
            problem = replace(problem, earlier=())  # A slot elsewhere can be the one to change.
        return self.job.solver_of(problem, tuning=self._tuning)

    def _without_newest(self) -> Iterator[_Proposal]:
        """Erase ever more of the newest letters: those in the conflict, and then any."""
        grid = self._grid
        lettered = [at for at in dict.fromkeys(self._newest or ()) if grid[at] not in SOLID + BLANK]
        in_conflict = {place for slot in self.conflict for place in slot.cells}
        tried = set()
        for places in ([place for place in lettered if place in in_conflict], lettered):
            for count in range(1, min(len(places), MOST_NEWEST) + 1):
                if (erased := frozenset(places[:count])) not in tried:
                    tried.add(erased)
                    yield self._erasing(places[:count][::-1], "that you typed last")

    def _freed_conflict(self) -> Iterator[_Proposal]:
        """The last resort: erase those letters of the conflict that it cannot be resolved with."""
        grid = self._grid
        cells = dict.fromkeys(place for slot in self.conflict for place in slot.cells)
        places = [place for place in cells if grid[place] not in BLANK]
        if not places or not self._resolves(self._erasing(places, "")):
            return
        for place in places[:MOST_NEWEST]:
            fewer = [other for other in places if other != place]
            if fewer and self._resolves(self._erasing(fewer, "")):
                places = fewer
        row, column = places[0]
        yield self._erasing(places, f"from row {row + 1}, column {column + 1} on")

    def _erasing(self, places: list[Place], which: str) -> _Proposal:
        grid = self._grid
        letters = grid.capitals("".join(grid[place] for place in places))
        erased = with_cell_texts(grid, dict.fromkeys(places, OPEN))
        return _Proposal(f"erase the {letters} {which}", erased, self._rules)

    def _looser_rules(self) -> Iterator[_Proposal]:
        grid, rules, cleared = self._grid, self._rules, self._grid.cleared
        for rule in sorted(rules_on(rules), key=lambda rule: rule.reluctance):
            trial = _RuleTrial(self, rule.name)
            for value, advice in rule.relaxations(trial):
                yield _Proposal(advice, grid, trial.rules_with(value))
        for slot in self.conflict:
            if slot.avoid:
                avoid = {name: word for name, word in cleared.avoid.items() if name != slot.name}
                looser = replace(grid, cleared=replace(cleared, avoid=avoid))
                yield _Proposal(f"let {slot.title} keep `{slot.avoid}`", looser, rules)
        if cleared.former:
            looser = replace(grid, cleared=replace(cleared, former={}))
            yield _Proposal("let the reworked entries stay as they were", looser, rules)

    def _other_blocks(self) -> Iterator[_Proposal]:
        for places, adds, grid in block_changes(self._grid, self.conflict):
            if len(places) == 1:
                what = "add a block" if adds else "remove the block"
            else:
                what = "add blocks" if adds else "remove the blocks"
            where = " and ".join(f"row {row + 1}, column {column + 1}" for row, column in places)
            yield _Proposal(f"{what} in {where}", grid, self._rules)

    def _freed_cells(self) -> Iterator[_Proposal]:
        grid, rules = self._grid, self._rules
        for place in dict.fromkeys(place for slot in self.conflict for place in slot.cells):
            where = f"in row {place[0] + 1}, column {place[1] + 1}"
            if place in grid.subsets:
                subsets = {other: some for other, some in grid.subsets.items() if other != place}
                yield _Proposal(f"allow any letter {where}", replace(grid, subsets=subsets), rules)
            elif grid[place] not in BLANK and len(grid[place]) == 1:
                freed = replace(grid, rows=grid.with_cells({place: OPEN}))
                yield _Proposal(f"free the {grid[place].upper()} {where}", freed, rules)

    def _freed_entries(self) -> Iterator[_Proposal]:
        """One freed letter of a theme entry seldom helps, since no other word fits around it."""
        grid = self._grid
        given = [slot for slot in grid.slots if slot.given]
        in_conflict = {place for slot in self.conflict for place in slot.cells}
        holders = Counter(place for slot in given for place in slot.cells)
        for slot in given:
            own = [place for place in slot.cells if holders[place] == 1 and len(grid[place]) == 1]
            if not in_conflict.isdisjoint(own):
                freed = replace(grid, rows=grid.with_cells(dict.fromkeys(own, OPEN)))
                yield _Proposal(f"take `{slot.pattern}` out of {slot.title}", freed, self._rules)

    def _missing_word(self) -> str | None:
        """Where the list is what falls short, advise a word that a fill of the rest would take."""
        grid = self._grid
        for slot in self.conflict:
            if slot.given or slot.wild or not (pattern := self._pattern_left_to(slot)):
                continue
            # The advice is checked with a made-up word that fits, and that this slot may keep.
            word = "".join(
                grid.subsets.get(place, "q")[0] if letter == OPEN else letter
                for place, letter in zip(slot.places, pattern, strict=True)
            )
            cleared = replace(grid.cleared, keep={**grid.cleared.keep, slot.name: word})
            if self.fills(self.conflict, replace(grid, cleared=cleared), self._rules):
                return f"add a word like `{pattern}` to the list, for {slot.title}"
        return None

    def _pattern_left_to(self, slot: Slot) -> str | None:
        """A slot's pattern once the conflict's other slots are filled; None if they are not."""
        others = [other for other in self.conflict if other != slot]
        entries = self.some_entries(others, self._rules)
        if others and not entries:
            return None
        places = (place for other in others for place in other.places)
        letters = dict(zip(places, "".join(entries), strict=True))
        return "".join(
            letters.get(place, OPEN) if letter == OPEN else letter
            for place, letter in zip(slot.places, slot.pattern, strict=True)
        )


@dataclass(frozen=True)
class _RuleTrial:
    """The conflict, as the `Trial` on which the rule of one `name` tries other values."""

    remedies: Remedies
    name: str

    @property
    def scores(self) -> set[float]:
        return set(self.remedies.job.words.values())

    @property
    def longest_slot(self) -> int:
        return max(len(slot.pattern) for slot in self.remedies.job.grid.slots)

    def rules_with(self, value: Any) -> Rules:
        return replace(self.remedies.job.rules, **{self.name: value})

    def fills_with(self, value: Any) -> bool:
        remedies = self.remedies
        return remedies.fills(remedies.conflict, remedies.job.grid, self.rules_with(value))

    def entries_with(self, value: Any) -> tuple[str, ...]:
        return self.remedies.some_entries(self.remedies.conflict, self.rules_with(value))
