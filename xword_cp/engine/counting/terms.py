"""The count as a sum of *terms*, by inclusion and exclusion.

If words could repeat, it would be one contraction of the slots' tables. To take the repeats out,
the slots of each length are partitioned into *groups* in every way. A group holds one word, and
one of n slots weighs (-1)^(n-1) (n-1)!.

A dense region can take part as one table of its fills, which a search has listed.
"""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, combinations
from typing import NamedTuple

import numpy as np

from xword_cp.control import Deadline
from xword_cp.engine.counting.contraction import Contraction, Factor
from xword_cp.engine.counting.parts import Region
from xword_cp.engine.counting.tables import Table
from xword_cp.engine.problem import Candidates, Problem
from xword_cp.engine.ranks import Column
from xword_cp.puzzle.pattern import linked

# The cost is judged by this many terms, drawn by lot.
SAMPLES = 24
# Python's time on a term, for each of its slots.
SLOT_SECONDS = 5e-5
# Past these, the terms are too many to be worth an estimate.
MOST_SLOTS, MOST_SECONDS = 60, 1e7


class _Group(NamedTuple):
    """`words` are those that fit all its slots, by the number of that set."""

    slots: tuple[int, ...]
    words: int


class Terms:
    """`listed` has the regions that take part by their fills, and about how many those are."""

    def __init__(
        self, problem: Problem, listed: Mapping[Region, float], deadline: Deadline
    ) -> None:
        self._problem, self._listed, self._deadline = problem, listed, deadline
        self._region_of = {number: region for region in listed for number in region}
        self._starts = list(accumulate((len(slot.pattern) for slot in problem.slots), initial=0))
        self._crossings = [
            (self._starts[one] + i, self._starts[other] + j)
            for (one, i), (other, j) in problem.crossings
        ]
        letters = set().union(*(problem.shelf(slot).alphabet for slot in problem.slots))
        self._alphabet = np.array(sorted(map(ord, letters)))
        self._sets: list[tuple[int, Candidates]] = []  # A slot, and words on its shelf.
        self._numbers: dict[tuple[int, bytes], int] = {}
        self._meets: dict[tuple[int, int], int] = {}
        self._tables: dict[int, Table] = {}
        self._number_of_terms = 1.0

    def seconds(self) -> float:
        """An estimate of the time for `count`, after Knuth (1975): by random walks to a term."""
        if len(self._problem.slots) > MOST_SLOTS:
            return math.inf
        lots, own, total, terms = random.Random(0), self._own_words(()), 0.0, 0.0
        unknown = {region: Table((), np.zeros(0)) for region in self._listed}
        sizes = [*self._listed.values(), *[None] * len(own)]

        def cost(groups: Sequence[_Group]) -> float:
            factors = self._factors(groups, unknown)
            work = self._contraction.seconds(factors, sizes[: len(factors)])
            return work + SLOT_SECONDS * len(own)

        if cost([_Group((number,), words) for number, words in enumerate(own)]) == math.inf:
            return math.inf
        for _ in range(SAMPLES):
            groups, ways = list[_Group](), 2.0 ** min(len(self._problem.required), 99) / SAMPLES
            for number, words in enumerate(own):
                options = list(self._with_slot(groups, number, words))
                groups, ways = lots.choice(options)[0], ways * len(options)
            terms += ways
            if (total := total + ways * cost(groups)) > MOST_SECONDS:
                return math.inf
        self._number_of_terms = terms
        return total

    def count(self, fills: Mapping[Region, Column], progress: Callable[[float], object]) -> int:
        """`fills` has a row of positions for each fill. Raises `TooLarge`."""
        total, done, required = 0, 0, self._problem.required
        # Those with all required words are all, less those without one, and so on.
        for size in range(len(required) + 1):
            for absent in combinations(required, size):
                tables = {x: self._region_table(x, some, absent) for x, some in fills.items()}
                for groups, weight in self._partitions([], self._own_words(absent)):
                    value = self._contraction.value(self._factors(groups, tables))
                    total += (-1) ** size * weight * value
                    progress((done := done + 1) / max(self._number_of_terms, 1.1 * done))
        return total

    def _partitions(
        self, groups: list[_Group], own: list[int]
    ) -> Iterator[tuple[list[_Group], int]]:
        number = sum(len(group.slots) for group in groups)
        if number == len(own):
            yield groups, 1
            return
        for grown, weight in self._with_slot(groups, number, own[number]):
            for whole, rest in self._partitions(grown, own):
                yield whole, weight * rest

    def _with_slot(
        self, groups: list[_Group], number: int, words: int
    ) -> Iterator[tuple[list[_Group], int]]:
        """The slot alone, or in any group that can have a word with it, and what that weighs."""
        yield [*groups, _Group((number,), words)], 1
        slots, region = self._problem.slots, self._region_of.get(number, ())
        for at, group in enumerate(groups):
            one, other = slots[number], slots[group.slots[0]]
            if len(one.pattern) != len(other.pattern) or one.wild or other.wild:
                continue
            both = self._meet(group.words, words)
            if len(self._sets[both][1]) and set(region).isdisjoint(group.slots):
                grown = _Group((*group.slots, number), both)
                yield [*groups[:at], grown, *groups[at + 1 :]], -len(group.slots)

    def _factors(self, groups: Sequence[_Group], tables: Mapping[Region, Table]) -> list[Factor]:
        """Each position of each slot is a variable, unless a crossing or a group ties two."""
        ties = [
            pair
            for first, *others in (group.slots for group in groups)
            for other in others
            for pair in zip(self._positions(first), self._positions(other), strict=True)
        ]
        variable = linked(self._starts[-1], self._crossings + ties)

        def variables(*numbers: int) -> tuple[int, ...]:
            return tuple(variable[at] for number in numbers for at in self._positions(number))

        return [Factor(table, variables(*region)) for region, table in tables.items()] + [
            Factor(self._table(group.words), variables(group.slots[0]))
            for group in groups
            if not all(map(self._region_of.__contains__, group.slots))
        ]

    def _positions(self, number: int) -> range:
        return range(self._starts[number], self._starts[number + 1])

    def _own_words(self, absent: Sequence[str]) -> list[int]:
        pairs = enumerate(self._problem.whole)
        return [self._number(n, some[self._lacks(n, some, absent)]) for n, some in pairs]

    def _lacks(self, number: int, positions: Column, words: Sequence[str]) -> Column:
        slot, position = self._problem.slots[number], self._problem.overlay.position
        fitting = [position(x) for x in words if len(x) == len(slot.pattern) and not slot.wild]
        return np.flatnonzero(np.isin(positions, fitting, invert=True))

    def _number(self, slot: int, words: Candidates) -> int:
        key = len(self._positions(slot)), words.tobytes()
        if key not in self._numbers:
            self._numbers[key] = len(self._sets)
            self._sets.append((slot, words))
        return self._numbers[key]

    def _meet(self, one: int, other: int) -> int:
        if (one, other) not in self._meets:
            (slot, ours), (_, theirs) = self._sets[one], self._sets[other]
            self._meets[one, other] = self._number(slot, np.intersect1d(ours, theirs, True))
        return self._meets[one, other]

    def _table(self, words: int) -> Table:
        if words not in self._tables:
            slot, some = self._sets[words]
            self._tables[words] = Table(self._spelt(slot, some), np.ones(len(some)))
        return self._tables[words]

    def _region_table(self, region: Region, fills: Column, absent: Sequence[str]) -> Table:
        for at, number in enumerate(region):
            fills = fills[self._lacks(number, fills[:, at], absent)]
        columns = (x for at, number in enumerate(region) for x in self._spelt(number, fills[:, at]))
        return Table(tuple(columns), np.ones(len(fills)))

    def _spelt(self, number: int, positions: Column) -> tuple[Column, ...]:
        points = self._problem.shelf(self._problem.slots[number]).letters[positions]
        letters = np.searchsorted(self._alphabet, points.T)
        return tuple(letters.astype(np.min_scalar_type(len(self._alphabet))))

    @cached_property
    def _contraction(self) -> Contraction:
        shelves = map(self._problem.shelf, self._problem.slots)
        times = np.bincount(np.concatenate([x.letters[::7].ravel() for x in shelves]))
        return Contraction(float(np.square(times / times.sum()).sum()), self._deadline)
