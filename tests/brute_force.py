"""Grids, edits and the rules of a fill once more, written from the manual.

Nothing here comes from the package, so a fault of the solver's cannot hide in both. A *sketch* is
a grid as this module sees it. Its edits take the arguments of `xword_cp.edit`, and it works out
what they mean by itself. Of `Rules` it reads only the values that the user gave.
"""

import itertools
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

OPEN = "?"
WILD = "~"
BLOCK = "*"
OUTSIDE = "_"

# What an entry counts for if the list lacks it.
UNLISTED_SCORE = 50

# English words in the letters A, E, S and T, by the word that each is a form of or contains.
FAMILIES = {
    "eat": ["eat", "ate", "eats"],
    "sea": ["sea", "seas"],
    "see": ["see", "sees"],
    "set": ["set", "sets", "aset"],
    "tea": ["tea", "teas", "atea"],
    "tee": ["tee", "tees"],
    "tat": ["tat", "tats"],
    "seat": ["seat", "seats"],
    "test": ["test", "tests"],
    "east": ["east"],
    "sat": ["sat"],
}
ROOTS = {word: root for root, family in FAMILIES.items() for word in family}


class Refused(Exception):
    """The manual gives an edit no meaning."""


@dataclass(frozen=True)
class Sketch:
    """A grid's cells by their places, and what edits have asked of its slots.

    A slot is known here by its cells, since its name changes when blocks do.
    """

    cells: dict
    bars: frozenset = frozenset()
    subsets: dict = field(default_factory=dict)
    may_stay: dict = field(default_factory=dict)  # Cleared entries that need not be in the list.
    must_go: dict = field(default_factory=dict)  # Refilled entries.
    reworked: dict = field(default_factory=dict)  # At least one of these entries must change.

    @classmethod
    def of(cls, grid):
        """What a file of a `Grid` would show, which leaves out what its edits asked for."""
        cells = {(r, c): cell for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}
        return cls(cells, frozenset(map(tuple, grid.bars)), dict(grid.subsets))

    @cached_property
    def slots(self):
        """The cells of each slot by its name: across, down, then the open cells that are alone."""
        across, down = self._runs(across=True), self._runs(across=False)
        starts = sorted({run[0] for run in across + down})
        slots = {f"{starts.index(run[0]) + 1}A": run for run in across}
        slots |= {f"{starts.index(run[0]) + 1}D": run for run in down}
        in_runs = set().union(*across, *down)
        for (row, column), cell in sorted(self.cells.items()):
            if cell == OPEN and (row, column) not in in_runs:
                slots[f"R{row + 1}C{column + 1}"] = ((row, column),)
        return slots

    @cached_property
    def patterns(self):
        return {name: "".join(map(self.cells.get, run)) for name, run in self.slots.items()}

    @cached_property
    def wild(self):
        return [name for name, pattern in self.patterns.items() if WILD in pattern]

    @cached_property
    def given(self):
        """The entries that are written in full, by slot."""
        return {name: pattern for name, pattern in self.patterns.items() if pattern.isalpha()}

    def rows(self, letters):
        """The rows of a solution file, with these letters in the open cells."""
        shown = {WILD: "0", OUTSIDE: BLOCK}
        cells = sorted((self.cells | letters).items())
        rows = itertools.groupby(cells, key=lambda pair: pair[0][0])
        return tuple(tuple(shown.get(cell, cell) for _, cell in row) for _, row in rows)

    def expression(self, name):
        """What the words that fit a slot match. Each open cell is a group."""
        parts = []
        for place in self.slots[name]:
            if place in self.subsets:
                parts.append(f"([{self.subsets[place]}])")
            else:
                parts.append({OPEN: "(.)", WILD: "."}.get(self.cells[place], self.cells[place]))
        return re.compile("".join(parts))

    def has_room_for(self, word):
        ruled = (name for name in self.slots if name not in self.wild)
        return any(self.expression(name).fullmatch(word) for name in ruled)

    def edited(self, cells=None, bars=None, entries=None, refill=(), rework=(), reopen=(), keep=()):
        """First come cells and bars, then the clearing, and last the entries."""
        sketch = self
        if cells:
            sketch = sketch._with_cells(cells)
        if bars is not None:
            sketch = replace(sketch, bars=frozenset(bars))
        sketch = sketch._without_lost_slots()
        entries = entries or {}
        named = [*entries, *keep, *(name for name in refill if name != "all")]
        if not sketch.slots or not sketch.slots.keys() >= set(named):
            raise Refused("there is no such slot")
        if not sketch.given.keys() >= set(keep) or set(refill) & {*keep, *entries}:
            raise Refused("only a whole entry can be kept, and a refilled one not kept or set")
        letters = sketch._letters_of(entries)
        written = [sketch.slots[name] for name in entries]
        sketch = sketch._cleared(refill, rework, reopen, keep)
        sketch = replace(
            sketch,
            cells=sketch.cells | letters,
            subsets=_without(sketch.subsets, letters),
            must_go=_without(sketch.must_go, written),
        )
        if not sketch.slots:
            raise Refused("no slot is left")
        return sketch._without_lost_slots()

    def _runs(self, across):
        def goes_on_to(place):
            is_white = self.cells.get(place, BLOCK) not in (BLOCK, OUTSIDE)
            return is_white and (place, across) not in self.bars

        runs, seen = [], set()
        for (row, column), cell in sorted(self.cells.items()):
            if cell in (BLOCK, OUTSIDE) or (row, column) in seen:
                continue
            if across:
                onward = ((row, later) for later in itertools.count(column + 1))
            else:
                onward = ((later, column) for later in itertools.count(row + 1))
            run = ((row, column), *itertools.takewhile(goes_on_to, onward))
            seen.update(run)
            if len(run) > 1:
                runs.append(run)
        return runs

    def _with_cells(self, texts):
        subsets = {place: text[1:-1] for place, text in texts.items() if text.startswith("[")}
        sketch = replace(
            self,
            cells=self.cells | texts | dict.fromkeys(subsets, OPEN),
            subsets=_without(self.subsets, texts) | subsets,
        )
        # Whoever writes an entry out in full wants it.
        whole = [sketch.slots[name] for name in sketch.given]
        return replace(sketch, must_go=_without(self.must_go, whole))

    def _without_lost_slots(self):
        """An entry is forgotten if its slot has other cells, another length or a wild cell now.

        If it was reworked, then it has changed, which is all that the rework asked for.
        """
        lengths = {
            run: len(self.patterns[name])
            for name, run in self.slots.items()
            if name not in self.wild
        }

        def left(entries):
            return {run: entry for run, entry in entries.items() if lengths.get(run) == len(entry)}

        return replace(
            self,
            may_stay=left(self.may_stay),
            must_go=left(self.must_go),
            reworked=self.reworked if left(self.reworked) == self.reworked else {},
        )

    def _cleared(self, refill, rework, reopen, keep):
        lettered = {place for place, cell in self.cells.items() if cell.isalpha()}
        lettered -= self._places(keep)
        if "all" in refill:
            return Sketch(self.cells | dict.fromkeys(lettered, OPEN), self.bars, self.subsets)
        region = self._places(rework)
        named = self._places([*refill, *rework, *reopen])
        opened = {place for place in named & lettered if len(self.cells[place]) == 1}
        cells = self.cells | dict.fromkeys(opened, OPEN)
        if region and OPEN not in map(cells.get, region):
            raise Refused("nothing in the region can change")
        may_stay, must_go, reworked = dict(self.may_stay), dict(self.must_go), dict(self.reworked)
        for name, entry in self.given.items():
            run = self.slots[name]
            if name in refill:
                must_go[run] = entry
            elif opened.intersection(run):
                may_stay[run] = entry
            if opened.intersection(run, region):
                reworked[run] = entry
        return Sketch(cells, self.bars, self.subsets, may_stay, must_go, reworked)

    def _places(self, names):
        """The cells of some slots, and of ranges such as R1C1:R2C3."""
        places = set()
        for name in names:
            if name == "all":
                places.update(self.cells)
            elif name in self.slots:
                places.update(self.slots[name])
            elif name.startswith("R"):
                numbers = [int(number) - 1 for number in re.findall(r"\d+", name)]
                rows, columns = numbers[::2], numbers[1::2]
                places.update(
                    (row, column)
                    for row, column in self.cells
                    if min(rows) <= row <= max(rows) and min(columns) <= column <= max(columns)
                )
            else:
                raise Refused("there is no such slot")
        return places

    def _letters_of(self, entries):
        """A word has a letter for each cell, or else runs through the slot's rebus cells."""
        letters = {}
        for name, word in entries.items():
            run = self.slots[name]
            if len(word) == len(run):
                parts = word
            else:
                groups = (cell if len(cell) > 1 else "." for cell in map(self.cells.get, run))
                match = re.fullmatch("".join(f"({group})" for group in groups), word)
                if not match:
                    raise Refused("the word does not fit")
                parts = match.groups()
            for place, part in zip(run, parts, strict=True):
                if letters.setdefault(place, part) != part:
                    raise Refused("two entries disagree where they cross")
        return letters


def _without(mapping, keys):
    return {key: value for key, value in mapping.items() if key not in keys}


def clues_of(scores):
    """In the random puzzles, every listed word has a clue unless it ends in B."""
    return {word: "A clue" for word in scores if not word.endswith("b")}


def may_take(scores, sketch, rules, name, word):
    """Whether a slot that is not given may take a word, were it the only slot."""
    run = sketch.slots[name]
    if word == sketch.must_go.get(run) or word in rules.exclude:
        return False
    if word in rules.include:
        return True
    if rules.clued and not (word in scores and clues_of([word])):
        return False
    may_stay = word == sketch.may_stay.get(run)
    if word not in scores:
        return may_stay
    if rules.min_score is None:
        return may_stay or scores[word] > 0
    return scores[word] >= rules.min_score


def share_a_run(one, other, most):
    """Whether two entries share a run of more than `most` letters."""
    return any(one[start : start + most + 1] in other for start in range(len(one) - most))


def are_dupes(one, other):
    return ROOTS.get(one, one) == ROOTS.get(other, other)


def knows_roots(entries):
    """Whether `are_dupes` is right about some entries. A longer one may be taken for a phrase."""
    return all(
        entry in ROOTS or (len(entry) < 4 and set(entry) <= set("aest")) for entry in entries
    )


def clash(rules, one, other):
    """Whether two entries may stand in one grid only if both were given."""
    if rules.max_shared is not None and share_a_run(one, other, rules.max_shared):
        return True
    return rules.no_dupes and are_dupes(one, other)


class Solution(NamedTuple):
    """The `letters` of the open cells, and the `entries` of the slots that are not wild."""

    letters: dict
    entries: dict


def solutions(scores, sketch, rules, names=None):
    """Each fill of a sketch, or of the slots of some `names` as if they were a conflict.

    A slot outside those counts as able to hold an included word of its length, and as able to be
    the entry that a rework changes.
    """
    names = [name for name in sketch.slots if names is None or name in names]
    ruled = [name for name in names if name not in sketch.wild]
    outside = set(sketch.slots).difference(names, sketch.wild)
    outside_lengths = {len(sketch.patterns[name]) for name in outside}
    required = {word for word in rules.include if len(word) not in outside_lengths}

    def go_together(name, choice, other_name, other):
        if any(other.letters.get(at, letter) != letter for at, letter in choice.letters.items()):
            return False
        if choice.entry is None or other.entry is None:
            return True
        if choice.entry == other.entry:
            return False
        both_given = name in sketch.given and other_name in sketch.given
        return both_given or not clash(rules, choice.entry, other.entry)

    def extend(chosen, waiting):
        if not waiting:
            yield chosen
            return
        name = min(waiting, key=lambda name: len(waiting[name]))
        for choice in waiting[name]:
            rest = {
                other: [each for each in choices if go_together(name, choice, other, each)]
                for other, choices in waiting.items()
                if other != name
            }
            yield from extend(chosen | {name: choice}, rest)

    for chosen in extend({}, {name: _choices(scores, sketch, rules, name) for name in names}):
        entries = {name: chosen[name].entry for name in ruled}
        by_cells = {sketch.slots[name]: entry for name, entry in entries.items()}
        nothing_changed = sketch.reworked and sketch.reworked.items() <= by_cells.items()
        if required.issubset(entries.values()) and not nothing_changed:
            letters = {
                at: letter for each in chosen.values() for at, letter in each.letters.items()
            }
            yield Solution(letters, entries)


class _Choice(NamedTuple):
    """One way to fill one slot. A wild slot has no `entry`."""

    letters: dict
    entry: str | None


def _choices(scores, sketch, rules, name):
    run = sketch.slots[name]
    if name in sketch.given:
        entry = sketch.given[name]
        return [] if entry == sketch.must_go.get(run) else [_Choice({}, entry)]
    open_places = [place for place in run if sketch.cells[place] == OPEN]
    expression = sketch.expression(name)
    if name in sketch.wild:
        spellings = {match.groups() for match in map(expression.fullmatch, scores) if match}
        return [
            _Choice(dict(zip(open_places, each, strict=True)), None) for each in sorted(spellings)
        ]
    words = sorted({*scores, *rules.include, *sketch.may_stay.values()})
    return [
        _Choice(dict(zip(open_places, match.groups(), strict=True)), match.string)
        for match in map(expression.fullmatch, words)
        if match and may_take(scores, sketch, rules, name, match.string)
    ]


def opened_for_suggestions(scores, sketch, rules, name):
    """A filled slot is opened up, but an entry that breaks a rule keeps its letters."""
    if name not in sketch.given:
        return sketch
    others = _without(sketch.given, [name])
    as_if_cleared = replace(
        sketch, may_stay={sketch.slots[other]: others[other] for other in others}
    )
    keep = [
        other
        for other, entry in others.items()
        if not may_take(scores, as_if_cleared, rules, other, entry)
        or any(clash(rules, entry, third) for third in _without(others, [other]).values())
    ]
    return sketch.edited(reopen=[name], keep=keep)


def own_words(sketch, rules, entries):
    """The words of a fill that no other fill of a run may reuse."""
    return set(entries.values()).difference(sketch.given.values(), rules.include)


def may_follow(sketch, rules, min_difference, entries, earlier):
    """Whether a fill may come in one run after some `earlier` ones. Each is its entries."""
    own = own_words(sketch, rules, entries)
    return all(
        len(entries.items() - other.items()) >= (min_difference or 1)
        and not (rules.no_reuse and own.intersection(other.values()))
        for other in earlier
    )


def entry_scores(scores, entries):
    return [scores.get(word, UNLISTED_SCORE) for word in entries.values()]
