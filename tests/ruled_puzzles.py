"""Seeded random puzzles under every rule and every edit, with their fills by brute force.

A puzzle starts as a plain grid. Edits give it a fancier shape, perhaps write a fill in, and then
change it as a constructor would. Its rules come last, so that they can be chosen to bite.
"""

import contextlib
import functools
import itertools
import random
from dataclasses import replace

import brute_force
import xword_cp
from brute_force import BLOCK, FAMILIES, OPEN, OUTSIDE, WILD, Refused, Sketch
from known_puzzle import MOST_FILLS, NO_RULES, Puzzle, letters_of
from support import grid, random_puzzle, sample, tuned
from xword_cp import Rules

SCORES = [0, 10, 50, 50, 50, 50, 50, 60, 60, 90]
# Few English words are made of four letters, so these have few crossings.
ENGLISH_GRIDS = [
    "000/***/000",
    "0000/****/000*",
    "0000/0***/0***",
    "000*/**0*/0000",
    "0000/0**0/0**0",
    "000*/0***/0000",
    "00000/0****/0****/0*000",
]


class _Drawing:
    """Draws the parts of one edit of a sketch, or the rules for it."""

    def __init__(self, chance, scores, sketch):
        self.chance, self.scores, self.sketch = chance, scores, sketch
        self.letters = letters_of(scores)

    def place(self):
        return self.chance.choice(sorted(self.sketch.cells))

    def slots(self, among=None):
        names = list(among or self.sketch.slots)
        return self.chance.sample(names, min(len(names), self.chance.choice([1, 1, 2])))

    def word(self, length):
        """Mostly a listed word."""
        words = [word for word in self.scores if len(word) == length]
        if words and self.chance.random() < 0.8:
            return self.chance.choice(words)
        return "".join(self.chance.choices(self.letters, k=length))

    def cell(self, text):
        return {"cells": {self.place(): text}}

    def open_cell(self):
        taken = [place for place, cell in sorted(self.sketch.cells.items()) if cell != OPEN]
        return {"cells": {self.chance.choice(taken or [self.place()]): OPEN}}

    def subset(self):
        letters = sorted(self.chance.sample([*self.letters, "z"], 2))
        return self.cell(f"[{''.join(letters)}]")

    def bars(self):
        row, column = self.place()
        bars = [((row, column), True)] if column else []
        if row and (not bars or self.chance.random() < 0.5):
            bars = [((row, column), False)]
        return {"bars": bars}

    def entries(self):
        patterns = self.sketch.patterns
        return {"entries": {name: self.word(len(patterns[name])) for name in self.slots()}}

    def range(self):
        corners = [self.place() for _ in range(self.chance.choice([1, 2, 2, 2]))]
        return [":".join(f"R{row + 1}C{column + 1}" for row, column in corners)]

    def excluded(self, fills):
        """Words that some fills have, if there are any, so that the rule bites."""
        words = sorted({word for entries in fills for word in entries.values()} or self.scores)
        return self.chance.sample(words, min(len(words), self.chance.choice([1, 1, 3])))

    def included(self, fills):
        """Words of one fill, or any words of the slots' lengths."""
        words = list(self.chance.choice(fills).values()) if fills else []
        if not words or self.chance.random() < 0.3:
            words = [self.word(len(pattern)) for pattern in self.sketch.patterns.values()]
        return self.chance.choices(words, k=self.chance.choice([1, 1, 2]))


# For each part of an edit, how to draw its arguments.
SHAPING = {
    "set a block": lambda draw: draw.cell(BLOCK),
    "set a cell outside": lambda draw: draw.cell(OUTSIDE),
    "set an open cell": _Drawing.open_cell,
    "set a letter": lambda draw: draw.cell(draw.chance.choice(draw.letters)),
    "set a rebus": lambda draw: draw.cell(draw.word(2)),
    "set a wild cell": lambda draw: draw.cell(WILD),
    "set a subset": _Drawing.subset,
    "set bars": _Drawing.bars,
}
CLEARING = {
    "refill slots": lambda draw: {"refill": draw.slots()},
    "rework slots": lambda draw: {"rework": draw.slots()},
    "rework a range": lambda draw: {"rework": draw.range()},
    "reopen": lambda draw: {"reopen": draw.chance.choice([draw.slots(), draw.range(), ["all"]])},
}
PARTS = {
    **SHAPING,
    **CLEARING,
    "refill all": lambda draw: {"refill": ["all"]},
    "keep": lambda draw: {"keep": draw.slots(draw.sketch.given)[:1]},
    "entries": _Drawing.entries,
}

# For each field of `Rules`, the share of puzzles that have it, and how to draw its value. The
# drawing is shown some fills that the puzzle has without any rule.
RULES = {
    "min_score": (0.4, lambda draw, fills: draw.chance.choice([0, 0, 50, 50, 55])),
    "exclude": (0.3, _Drawing.excluded),
    "include": (0.3, _Drawing.included),
    "max_shared": (0.45, lambda draw, fills: draw.chance.choice([1, 2, 2])),
    "no_dupes": (0.8, lambda draw, fills: True),
    "no_reuse": (0.25, lambda draw, fills: True),
    "clued": (0.2, lambda draw, fills: True),
}


def _drawn_rules(chance, scores, sketch):
    draw = _Drawing(chance, scores, sketch)
    some = itertools.islice(brute_force.solutions(scores, sketch, NO_RULES), 20)
    fills = [solution.entries for solution in some]
    values = {
        name: drawn(draw, fills)
        for name, (share, drawn) in RULES.items()
        if chance.random() < share
    }
    included = values.get("include", [])
    values["exclude"] = set(values.get("exclude", ())).difference(included)
    if not brute_force.knows_roots(
        [*scores, *included, *sketch.given.values(), *sketch.may_stay.values()]
    ):
        values.pop("no_dupes", None)
    return Rules(**values)


def _english_puzzle(chance):
    """Real words, for the sake of their roots, and some pairs of their letters."""
    pairs = ["".join(pair) for pair in itertools.product("aest", repeat=2)]
    families = chance.sample(list(FAMILIES.values()), chance.randint(2, 8))
    words = [*itertools.chain(*families), *chance.sample(pairs, 8), "a"]
    return {word: chance.choice(SCORES) for word in words}, chance.choice(ENGLISH_GRIDS)


def _edited(puzzle, chance, parts):
    draw = _Drawing(chance, puzzle.scores, puzzle.sketch)
    return replace(puzzle, edits=(*puzzle.edits, {part: PARTS[part](draw) for part in parts}))


def _filled_in(puzzle, chance):
    """With a fill written in. The list then loses one of its words, or scores it badly."""
    if not (solutions := puzzle.solved(most=10)):
        raise Refused("there is no fill to write in")
    letters, entries = chance.choice(solutions)
    scores = dict(puzzle.scores)
    for word in entries.values():
        if chance.random() < 0.2:
            scores.pop(word, None)
        elif chance.random() < 0.1:
            scores[word] = 0
    return replace(puzzle, scores=scores).edited("fill in", cells=letters)


def _parts_of_a_change(chance, is_first):
    """The first change of a finished puzzle clears something. Later ones may be of any kind."""
    if chance.random() < 0.12:
        parts = ["refill all"]
    elif is_first or chance.random() < 0.5:
        parts = chance.sample(sorted(CLEARING), chance.choice([1, 1, 2]))
    else:
        return chance.sample([*SHAPING, "entries"], chance.choice([1, 2]))
    return parts + [part for part in ("keep", "entries") if chance.random() < 0.35]


def _drawn_puzzle(seed, chance, least_slots):
    if seed % 5 == 0:
        scores, rows = _english_puzzle(chance)
        least_slots = min(least_slots, 3)
    else:
        scores, rows = random_puzzle(chance.random(), "0" * 9 + "****")
    puzzle = Puzzle(seed, scores, rows)
    if chance.random() < 0.5:
        puzzle = _edited(puzzle, chance, chance.sample(sorted(SHAPING), chance.randint(1, 3)))
    if len(puzzle.sketch.slots) < least_slots:
        raise Refused("there are too few slots")
    if seed % 7 < 4:
        puzzle = _filled_in(puzzle, chance)
        for number in range(chance.choice([1, 1, 2, 3])):
            puzzle = _edited(puzzle, chance, _parts_of_a_change(chance, is_first=number == 0))
    elif chance.random() < 0.2:
        puzzle = _edited(puzzle, chance, ["entries"])
    rules = _drawn_rules(chance, puzzle.scores, puzzle.sketch)
    return replace(puzzle, rules=rules, min_difference=chance.choice([None, None, None, 1, 2, 3]))


@functools.cache
def ruled_puzzle(seed):
    """Chance favours few slots and no fill, so a seed picks a kind, and draws until it has one."""
    chance = random.Random(seed)
    least_slots = chance.choice([1, 2, 3, 3, 4, 4, 5])
    least_fills, most_fills = chance.choice([(0, 0), (1, 5), (2, MOST_FILLS), (6, MOST_FILLS)])
    while True:
        with contextlib.suppress(Refused):
            puzzle = _drawn_puzzle(seed, chance, least_slots)
            if least_fills <= len(puzzle.solutions) <= most_fills:
                return puzzle


# Every task meets the same puzzles, so one test can hold that each rule and edit matters in them.
SEEDS = range(sample(100, 1000))


def each_puzzle():
    """While a puzzle is at hand, calls of the API have its tuning. Use the fixture."""
    for puzzle in map(ruled_puzzle, SEEDS):
        try:
            with tuned(puzzle.tuning):
                yield puzzle
        except GeneratorExit:
            print("The test ended at", puzzle)
            raise


def cases(seeds):
    """For the tests of the engine: each seed, its puzzle's job, and the entries of its fills."""
    for puzzle in map(ruled_puzzle, seeds):
        yield puzzle.seed, puzzle.job(), puzzle.fills


def random_rules(scores, crossword, chance):
    """Rules between the entries of one fill, for a grid that was not edited."""
    return replace(_drawn_rules(chance, scores, Sketch.of(crossword)), no_reuse=False, clued=False)


def by_brute_force(scores, crossword, rules=NO_RULES):
    """The entries of each fill of a grid. If an edit has cleared entries, ask a `Puzzle`."""
    assert not any(slot.keep or slot.avoid for slot in crossword.slots)
    return (each.entries for each in brute_force.solutions(scores, Sketch.of(crossword), rules))


def fancy_puzzle(seed):
    """A list, and a grid with bars, subsets, rebus and wild cells, and cells outside it."""
    scores, rows = random_puzzle(seed)
    chance, plain = random.Random(seed), grid(rows)
    rare = [place for place in plain.places() if place[0] or place[1] > 1]
    rare = chance.sample(rare, min(len(rare), 4))
    cells = {place: chance.choice([WILD, WILD, OUTSIDE, "ab", "b"]) for place in rare[:2]}
    bars = [(place, chance.random() < 0.5) for place in rare[2:]]
    cells[0, 0] = chance.choice(["[ab]", "[bcz]"])
    return scores, xword_cp.edit(plain, cells=cells, bars=bars)
