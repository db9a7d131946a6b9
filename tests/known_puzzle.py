"""A puzzle whose right answers are known.

Each of its edits is made twice from the same arguments: by the package to a `Grid`, and by the
brute force to a `Sketch`. A test gives the grid to a task, and holds the answer against the sketch.
"""

import contextlib
import functools
import itertools
import random
import re
from dataclasses import dataclass, fields, replace

import brute_force
import xword_cp
from brute_force import OPEN, Refused, Sketch
from support import grid, tiny
from xword_cp import Rules
from xword_cp.engine.tuning import Tuning
from xword_cp.puzzle.words import WordList
from xword_cp.tasks.job import Job

# The brute force stops after this many fills, and one more to show that it has.
MOST_FILLS = 200
NO_RULES = Rules()
# The fields in which a sketch has what its edits ask of a fill.
DEMANDS = ("may_stay", "must_go", "reworked")


@dataclass(frozen=True)
class Puzzle:
    """A list, the `rows` of a plain grid, the `edits` to make to it in turn, and the rules.

    An edit is a mapping from each of its *parts*, such as "rework a range", to the arguments of
    `xword_cp.edit` that this part gives.
    """

    seed: int
    scores: dict
    rows: str
    edits: tuple = ()
    rules: Rules = NO_RULES
    min_difference: int | None = None

    @functools.cached_property
    def words(self):
        return WordList(self.scores, brute_force.clues_of(self.scores) if self.rules.clued else {})

    @functools.cached_property
    def grid(self):
        edited = grid(self.rows)
        for edit in self.edits:
            edited = xword_cp.edit(edited, **arguments_of(edit))
        return edited

    @functools.cached_property
    def sketch(self):
        rows = enumerate(self.rows.replace("0", OPEN).split("/"))
        sketch = Sketch({(r, c): cell for r, row in rows for c, cell in enumerate(row)})
        for edit in self.edits:
            sketch = sketch.edited(**arguments_of(edit))
        return sketch

    @functools.cached_property
    def solutions(self):
        return self.solved()

    @property
    def fills(self):
        """The entries of each fill."""
        return [solution.entries for solution in self.solutions]

    @functools.cached_property
    def hint(self):
        """The grid with a right fill, or letters at random in a grid of any size, or None."""
        chance = random.Random(f"hint {self.seed}")
        if self.hinted_solution:
            return xword_cp.edit(self.grid, cells=self.hinted_solution.letters)
        if chance.random() < 0.5:
            return None
        symbols, width = [*letters_of(self.scores), "z", "0"], chance.randint(2, 5)
        rows = ["".join(chance.choices(symbols, k=width)) for _ in range(chance.randint(1, 5))]
        return xword_cp.parse_grid("\n".join(rows), format="lab")

    @functools.cached_property
    def hinted_solution(self):
        chance = random.Random(f"right hint {self.seed}")
        return chance.choice(self.solutions) if self.solutions and chance.random() < 0.4 else None

    @property
    def tuning(self):
        """Half of the puzzles go straight to CP-SAT, and half through the kernel."""
        return replace(tiny(self.seed), step_work=5000) if self.seed % 2 else Tuning()

    @property
    def options(self):
        """The arguments that most tasks take."""
        return {"rules": self.rules, "hint": self.hint, "time_limit": None}

    def job(self):
        """A job for all the fills, and so without the rules between them."""
        rules = replace(self.rules, no_reuse=False)
        return Job(self.words, self.grid, rules, seed=self.seed, tuning=self.tuning)

    def edited(self, part, **arguments):
        """The puzzle after a further edit, which has this one part."""
        return replace(self, edits=(*self.edits, {part: arguments}))

    def solved(self, sketch=None, rules=None, most=MOST_FILLS + 1):
        """The first solutions, perhaps of another sketch or under other rules."""
        every = brute_force.solutions(self.scores, sketch or self.sketch, rules or self.rules)
        return list(itertools.islice(every, most))

    def has_fill(self, names):
        """Whether the slots of some names can be filled together."""
        return any(brute_force.solutions(self.scores, self.sketch, self.rules, names))

    def may_follow(self, entries, earlier):
        return brute_force.may_follow(
            self.sketch, self.rules, self.min_difference, entries, earlier
        )

    def fills_to_suggest_from(self, name):
        opened = brute_force.opened_for_suggestions(self.scores, self.sketch, self.rules, name)
        return [solution.entries for solution in self.solved(opened, most=None)]

    @property
    def is_varied(self):
        """Whether there is a rule between the fills of a run."""
        return bool(self.rules.no_reuse or self.min_difference)

    def assert_explained_by(self, explanation):
        """Hold all that an explanation claims, even one that is not finished."""
        conflict = set(explanation.conflict)
        assert explanation.fillable in (None, bool(self.solutions))
        if explanation.fillable is not False:
            return
        assert not self.has_fill(conflict)
        if explanation.minimal:
            assert all(self.has_fill(conflict - {name}) for name in conflict)
        if not explanation.remedy:
            assert not explanation.change_fills_grid
            return
        sketch, rules = self.after_remedy(explanation)
        assert any(brute_force.solutions(self.scores, sketch, rules, self._along(conflict, sketch)))
        if explanation.change_fills_grid:
            assert self.solved(sketch, rules, most=1)

    def _along(self, names, other):
        """The slots of another sketch, whose blocks may differ, that run where these slots did."""

        def steps(sketch, name):
            return {(place, name.endswith("D")) for place in sketch.slots[name]}

        covered = {step for name in names for step in steps(self.sketch, name)}
        return [name for name in other.slots if covered & steps(other, name)]

    def after_remedy(self, explanation):
        """The sketch and the rules of a remedy. What it does to an edit is read from its words."""
        grid, rules = explanation.remedy
        shown, sketch = Sketch.of(grid), self.sketch
        sketch = replace(sketch, cells=shown.cells, bars=shown.bars, subsets=shown.subsets).edited()
        if "reworked entries stay" in explanation.change:
            sketch = replace(sketch, reworked={})
        if kept := re.fullmatch(r"let (.+) keep `\w+`", explanation.change):
            run = self.grid.slot(kept[1]).cells
            must_go = {other: entry for other, entry in sketch.must_go.items() if other != run}
            sketch = replace(sketch, must_go=must_go)
        return sketch, rules

    @functools.cached_property
    def what_matters(self):
        """The rules, the parts of edits and their demands without which the fills would differ."""
        if not self.solutions:
            return set()
        names = set()
        for name, simpler in self._simpler_puzzles():
            with contextlib.suppress(Refused):
                if simpler._outcome() != self._outcome():
                    names.add(name)
        for demand in DEMANDS:
            without = self.solved(replace(self.sketch, **{demand: {}}))
            if listed(each.entries for each in without) != listed(self.fills):
                names.add(demand)
        return names

    def _simpler_puzzles(self):
        """The name of each rule and of each part of an edit, and the puzzle without it."""
        for rule in fields(Rules):
            if getattr(self.rules, rule.name):
                rules = replace(self.rules, **{rule.name: rule.default})
                yield rule.name, replace(self, rules=rules)
        if self.min_difference:
            yield "min_difference", replace(self, min_difference=None)
        for number, edit in enumerate(self.edits):
            for part in edit:
                less = {other: arguments for other, arguments in edit.items() if other != part}
                edits = (*self.edits[:number], less, *self.edits[number + 1 :])
                yield part, replace(self, edits=edits)

    def _outcome(self):
        """The fills, and those of them that may follow the first in a run."""
        fills = sorted(self.fills, key=lambda entries: list(entries.values()))
        return fills, [entries for entries in fills if self.may_follow(entries, fills[:1])]


def arguments_of(edit):
    """The arguments of all the parts of an edit together."""
    arguments = {}
    for part in edit.values():
        for name, value in part.items():
            if isinstance(value, dict):
                arguments[name] = arguments.get(name, {}) | value
            else:
                arguments[name] = arguments.get(name, []) + value
    return arguments


def letters_of(scores):
    return sorted(set("".join(scores)))


def listed(fills):
    return sorted(tuple(fill.values()) for fill in fills)
