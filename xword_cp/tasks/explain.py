"""Why a grid has no fill: a minimal *conflict*, and a change that resolves it.

The conflict is found by deletion: drop slots, many at a time at first, as long as the rest still
cannot be filled. CP-SAT's own assumption cores are not minimal, and would need the whole model.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from xword_cp.engine.lexicon import Lexicon, shelve
from xword_cp.engine.problem import Problem, narrow, plain_reason
from xword_cp.puzzle.grid import BLANK, OPEN, Grid, Slot
from xword_cp.puzzle.results import Explanation
from xword_cp.puzzle.rules import Rules, admits
from xword_cp.puzzle.words import DEFAULT_SCORE, WordList
from xword_cp.tasks.job import Job

# The kernel's steps for one question at first. One that stays open is asked again with more.
FIRST_STEPS = 10
CHANGE_STEPS = 50
# Of each kind, this many changes that resolve the conflict are tried on the whole grid.
CHANGES_TRIED = 4
TIGHTEST = 5


class Change(NamedTuple):
    text: str
    grid: Grid
    rules: Rules


def explain(job: Job) -> Explanation:
    explainer = _Explainer(job)
    status = job.run(explainer.work)
    return replace(explainer.known, status=status)


class _Explainer:
    """`known` is always true, so that the work can stop at any time."""

    def __init__(self, job: Job) -> None:
        self._job, self._core = job, job.core
        self.known = Explanation()

    def work(self, problem: Problem) -> None:
        if self._core.has_fill(problem):
            self.known = Explanation(fillable=True, tightest=self._tightest(problem))
            return
        tightness = dict(zip(problem.slots, map(len, problem.whole), strict=True))
        conflict = self._minimise(sorted(problem.slots, key=tightness.__getitem__))
        reason = plain_reason(self._part(conflict, self._job.grid, self._job.rules))
        self.known = replace(self.known, minimal=True, reason=reason)
        self._find_change(conflict)

    def _tightest(self, problem: Problem) -> dict[str, int]:
        cube = self._core.tightened(problem) or problem.whole
        sizes = [
            (s.name, len(c)) for s, c in zip(problem.slots, cube, strict=True) if OPEN in s.pattern
        ]
        return dict(sorted(sizes, key=lambda pair: pair[1])[:TIGHTEST])

    def _part(
        self, slots: Sequence[Slot], grid: Grid, rules: Rules, lexicon: Lexicon | None = None
    ) -> Problem:
        """The problem of some slots alone. Another slot of its length may hold an included word."""
        names = {slot.name for slot in slots}
        room = {len(s.pattern) for s in grid.slots if s.name not in names and not s.wild}
        include = [word for word in rules.include if len(word) not in room]
        inside = [slot for slot in grid.slots if slot.name in names]
        problem = narrow(lexicon or self._job.problem.lexicon, inside, rules)
        return replace(problem, required=tuple(w for w in problem.required if w in include))

    def _fills(self, slots: Sequence[Slot], grid: Grid, rules: Rules, steps: int) -> bool | None:
        return self._core.has_fill(self._part(slots, grid, rules), steps)

    def _minimise(self, conflict: list[Slot]) -> list[Slot]:
        """`conflict` has no fill, and its tightest slots first."""
        needed: set[Slot] = set()
        steps = FIRST_STEPS
        self._record(conflict)
        while unsure := [slot for slot in conflict if slot not in needed]:
            chunk = -(-len(unsure) // 2)
            while unsure:
                dropped = set(unsure[-chunk:])
                rest = [slot for slot in conflict if slot not in dropped]
                fills = self._fills(rest, self._job.grid, self._job.rules, steps)
                if fills is False:
                    conflict, unsure, chunk = rest, unsure[:-chunk], 2 * chunk
                    self._record(conflict)
                elif len(dropped) > 1:
                    chunk = len(dropped) // 2
                else:
                    needed |= dropped if fills else set()
                    unsure.pop()
            steps *= 4
        return conflict

    def _record(self, conflict: list[Slot]) -> None:
        members = set(conflict)
        names = tuple(slot.name for slot in self._job.grid.slots if slot in members)
        self.known = Explanation(fillable=False, conflict=names)

    def _find_change(self, conflict: list[Slot]) -> None:
        """The least painful change that lets the whole grid fill, or else the conflict at least."""
        for kind in (self._looser_rules, self._freed_cells, self._freed_entries):
            resolving = (
                x for x in kind(conflict) if self._fills(conflict, x.grid, x.rules, CHANGE_STEPS)
            )
            for text, grid, rules in islice(resolving, CHANGES_TRIED):
                self.known = replace(self.known, change=self.known.change or text)
                if self._fills(grid.slots, grid, rules, CHANGE_STEPS):
                    self.known = replace(self.known, change=text, change_fills_grid=True)
                    return
        self.known = replace(self.known, change=self.known.change or self._own_entry(conflict))

    def _looser_rules(self, conflict: list[Slot]) -> Iterator[Change]:
        grid, rules = self._job.grid, self._job.rules
        yield from self._lower_floor(conflict)
        for word in rules.include:
            others = [other for other in rules.include if other != word]
            yield Change(f"drop --include {word}", grid, replace(rules, include=others))
        if rules.max_shared:
            for most in range(rules.max_shared + 1, max(len(s.pattern) for s in grid.slots) + 1):
                yield Change(f"raise --max-shared to {most}", grid, replace(rules, max_shared=most))
        if rules.exclude:
            yield from self._readmit(conflict)
        for slot in conflict:
            if slot.avoid:
                avoid = {name: word for name, word in grid.avoid.items() if name != slot.name}
                yield Change(
                    f"let {slot.title} keep `{slot.avoid}`", replace(grid, avoid=avoid), rules
                )

    def _freed_cells(self, conflict: list[Slot]) -> Iterator[Change]:
        grid, rules = self._job.grid, self._job.rules
        for r, c in dict.fromkeys(place for slot in conflict for place in slot.cells):
            where = f"in row {r + 1}, column {c + 1}"
            if (r, c) in grid.subsets:
                subsets = {place: some for place, some in grid.subsets.items() if place != (r, c)}
                yield Change(f"allow any letter {where}", replace(grid, subsets=subsets), rules)
            elif grid[r, c] not in BLANK and len(grid[r, c]) == 1:
                freed = replace(grid, cells=grid.with_cells({(r, c): OPEN}))
                yield Change(f"free the {grid[r, c].upper()} {where}", freed, rules)

    def _freed_entries(self, conflict: list[Slot]) -> Iterator[Change]:
        """One freed letter of a theme entry seldom helps, since no other word fits around it."""
        grid, rules = self._job.grid, self._job.rules
        touched = {place for slot in conflict for place in slot.cells}
        holders = Counter(place for slot in grid.slots if slot.given for place in slot.cells)
        for slot in grid.slots:
            own = {at: OPEN for at in slot.cells if holders[at] == 1 and len(grid[at]) == 1}
            if slot.given and not touched.isdisjoint(own):
                freed = replace(grid, cells=grid.with_cells(own))
                yield Change(f"take `{slot.pattern}` out of {slot.title}", freed, rules)

    def _lower_floor(self, conflict: list[Slot]) -> Iterator[Change]:
        """The highest floor that resolves the conflict, by bisection."""
        grid, rules = self._job.grid, self._job.rules
        scores = np.unique(np.fromiter(self._job.words.scores.values(), np.float64))
        floors = scores[(scores > 0) & ~admits(rules, scores)][::-1].tolist()

        def resolves(floor: float) -> bool:
            return bool(self._fills(conflict, grid, replace(rules, min_score=floor), CHANGE_STEPS))

        for floor in floors[bisect_left(floors, True, key=resolves) :][:2]:
            yield Change(
                f"lower --min-score to {str(floor).removesuffix('.0')}",
                grid,
                replace(rules, min_score=floor),
            )

    def _readmit(self, conflict: list[Slot]) -> Iterator[Change]:
        """The excluded words that some fill of the conflict uses."""
        grid, rules = self._job.grid, self._job.rules
        entries = self._some_entries(self._part(conflict, grid, replace(rules, exclude=())))
        if words := sorted(set(entries.values()).intersection(rules.exclude)):
            rest = set(rules.exclude).difference(words)
            yield Change(f"stop excluding {', '.join(words)}", grid, replace(rules, exclude=rest))

    def _own_entry(self, conflict: list[Slot]) -> str | None:
        """Where the list is what falls short: the letters that a fill of the rest leaves a slot."""
        grid, rules = self._job.grid, self._job.rules
        for slot in (slot for slot in conflict if OPEN in slot.pattern and not slot.wild):
            others = [other for other in conflict if other != slot]
            if not (entries := self._some_entries(self._part(others, grid, rules))) and others:
                continue
            letters = {p: x for s in others for p, x in zip(s.places, entries[s.name], strict=True)}
            pairs = zip(slot.places, slot.pattern, strict=True)
            pattern = "".join(letters.get(p, x) if x == OPEN else x for p, x in pairs)
            # Checked with a made-up word that has those letters.
            word = "".join(
                grid.subsets.get(p, "q")[0] if x == OPEN else x
                for p, x in zip(slot.places, pattern, strict=True)
            )
            score = max(DEFAULT_SCORE, rules.min_score or 0)
            longer = WordList(self._job.words.scores | {word: score})
            lexicon = shelve(longer, grid, rules.include)
            if self._core.has_fill(self._part(conflict, grid, rules, lexicon), CHANGE_STEPS):
                return f"add a word like `{pattern}` to the list, for {slot.title}"
        return None

    def _some_entries(self, problem: Problem) -> dict[str, str]:
        """The entries of one fill, or none."""
        fill = self._core.first_fill(problem, 0, CHANGE_STEPS) if problem.slots else None
        words = [problem.lexicon.words[index] for index in fill or ()]
        return {slot.name: word for slot, word in zip(problem.slots, words, strict=False)}
