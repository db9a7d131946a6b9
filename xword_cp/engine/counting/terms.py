"""The count as a sum of *terms*, by inclusion and exclusion.

If words could repeat, the count would be one contraction of the slots' tables. To take the repeats
out, the slots of each length are partitioned into *groups* in every way. The slots of a group all
hold one word. Each partition gives a term, in which a group of n slots weighs (-1)^(n-1) (n-1)!.

A dense region can take part as one table of its fills, which a search has *listed*.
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

# The cost is judged by this many terms, drawn by lot. It need only tell hours from seconds.
SAMPLES = 24
# Python's time on a term, for each of its slots.
SLOT_SECONDS = 5e-5
# With more slots than this, even the estimate would be slow, and the count out of reach.
MOST_SLOTS = 60
# An estimate that has passed this many seconds is not worth finishing.
MOST_SECONDS = 1e7


class _Group(NamedTuple):
    """Slots that hold one word, and the number of the set of words that fit them all."""

    slots: tuple[int, ...]
    words: int


class Terms:
    """The terms of one problem's count.

    `listed` has the regions that take part by their fills, and about how many fills each has.
    """

    def __init__(
        self, problem: Problem, listed: Mapping[Region, float], deadline: Deadline
    ) -> None:
        self._problem = problem
        self._listed = listed
        self._deadline = deadline
        self._region_of = {number: region for region in listed for number in region}
        # The letters of all slots are numbered in one row, in which each slot has a start.
        self._starts = list(accumulate((len(slot.pattern) for slot in problem.slots), initial=0))
        self._crossings = [
            (self._starts[one] + i, self._starts[other] + j)
            for (one, i), (other, j) in problem.crossings
        ]
        letters = set().union(*(problem.shelf(slot).alphabet for slot in problem.slots))
        self._alphabet = np.array(sorted(map(ord, letters)))
        # The same sets of words come up in many terms, so each is numbered and worked on once.
        self._sets: list[tuple[int, Candidates]] = []  # A slot, and some words on its shelf.
        self._set_numbers: dict[tuple[int, bytes], int] = {}
        self._intersections: dict[tuple[int, int], int] = {}
        self._tables: dict[int, Table] = {}
        self._number_of_terms = 1.0

    def seconds(self) -> float:
        """Estimate the time for `count` by random walks to a term, after Knuth (1975)."""
        if len(self._problem.slots) > MOST_SLOTS:
            return math.inf
        slot_sets = self._slot_sets(())
        not_made_yet = {region: Table((), np.zeros(0)) for region in self._listed}
        sizes = [*self._listed.values(), *[None] * len(slot_sets)]

        def cost(groups: Sequence[_Group]) -> float:
            factors = self._factors(groups, not_made_yet)
            work = self._contraction.seconds(factors, sizes[: len(factors)])
            return work + SLOT_SECONDS * len(slot_sets)

        if cost([_Group((number,), words) for number, words in enumerate(slot_sets)]) == math.inf:
            return math.inf
        chance = random.Random(0)
        total = terms = 0.0
        for _ in range(SAMPLES):
            groups: list[_Group] = []
            # The terms that this walk stands for. Each required word doubles them.
            ways = 2.0 ** min(len(self._problem.required), 99) / SAMPLES
            for number, words in enumerate(slot_sets):
                options = list(self._with_slot(groups, number, words))
                groups, _ = chance.choice(options)
                ways *= len(options)
            terms += ways
            total += ways * cost(groups)
            if total > MOST_SECONDS:
                return math.inf
        self._number_of_terms = terms
        return total

    def count(self, fills: Mapping[Region, Column], progress: Callable[[float], object]) -> int:
        """Add up the terms, and tell `progress` the share that is done. May raise `TooLarge`.

        For each listed region, `fills` has a row of positions for each of its fills.
        """
        total = done = 0
        required = self._problem.required
        # The fills with all required words are all fills, less those that lack one, and so on.
        for size in range(len(required) + 1):
            for absent in combinations(required, size):
                tables = {
                    region: self._region_table(region, rows, absent)
                    for region, rows in fills.items()
                }
                for groups, weight in self._partitions([], self._slot_sets(absent)):
                    value = self._contraction.value(self._factors(groups, tables))
                    total += (-1) ** size * weight * value
                    done += 1
                    # The number of terms is only an estimate, and the share must stay below 1.
                    progress(done / max(self._number_of_terms, 1.1 * done))
        return total

    def _partitions(
        self, groups: list[_Group], slot_sets: list[int]
    ) -> Iterator[tuple[list[_Group], int]]:
        """Yield each way to add the remaining slots to some groups, with its weight."""
        number = sum(len(group.slots) for group in groups)
        if number == len(slot_sets):
            yield groups, 1
            return
        for grown, weight in self._with_slot(groups, number, slot_sets[number]):
            for partition, other_weights in self._partitions(grown, slot_sets):
                yield partition, weight * other_weights

    def _with_slot(
        self, groups: list[_Group], number: int, words: int
    ) -> Iterator[tuple[list[_Group], int]]:
        """Yield each way to add one slot, alone or to a group, with the factor for the weight.

        Two slots of one listed region never share a group, since its fills have no repeats.
        """
        yield [*groups, _Group((number,), words)], 1
        slot = self._problem.slots[number]
        region = self._region_of.get(number, ())
        for at, group in enumerate(groups):
            other = self._problem.slots[group.slots[0]]
            if len(slot.pattern) != len(other.pattern) or slot.wild or other.wild:
                continue
            common = self._intersection(group.words, words)
            if len(self._sets[common][1]) and set(region).isdisjoint(group.slots):
                grown = _Group((*group.slots, number), common)
                yield [*groups[:at], grown, *groups[at + 1 :]], -len(group.slots)

    def _factors(self, groups: Sequence[_Group], tables: Mapping[Region, Table]) -> list[Factor]:
        """Make one term's factors: first those of the listed regions, then those of the groups.

        Each letter of each slot has a variable. A crossing or a group makes letters share one.
        """
        same_letters = [
            pair
            for first, *others in (group.slots for group in groups)
            for other in others
            for pair in zip(self._letters(first), self._letters(other), strict=True)
        ]
        variable_of = linked(self._starts[-1], self._crossings + same_letters)

        def variables(*numbers: int) -> tuple[int, ...]:
            return tuple(variable_of[at] for number in numbers for at in self._letters(number))

        factors = [Factor(table, variables(*region)) for region, table in tables.items()]
        for group in groups:
            if not all(map(self._region_of.__contains__, group.slots)):
                factors.append(Factor(self._table(group.words), variables(group.slots[0])))
        return factors

    def _letters(self, number: int) -> range:
        return range(self._starts[number], self._starts[number + 1])

    def _slot_sets(self, absent: Sequence[str]) -> list[int]:
        """Number each slot's set of candidates, without the `absent` words."""
        return [
            self._set_number(number, candidates[self._rows_without(number, candidates, absent)])
            for number, candidates in enumerate(self._problem.whole)
        ]

    def _rows_without(self, number: int, positions: Column, absent: Sequence[str]) -> Column:
        """Find where in a column of one slot's words there is none of the `absent` words."""
        slot = self._problem.slots[number]
        fitting = [word for word in absent if len(word) == len(slot.pattern) and not slot.wild]
        unwanted = list(map(self._problem.overlay.position, fitting))
        return np.flatnonzero(np.isin(positions, unwanted, invert=True))

    def _set_number(self, slot: int, words: Candidates) -> int:
        key = len(self._letters(slot)), words.tobytes()
        if key not in self._set_numbers:
            self._set_numbers[key] = len(self._sets)
            self._sets.append((slot, words))
        return self._set_numbers[key]

    def _intersection(self, one: int, other: int) -> int:
        if (one, other) not in self._intersections:
            slot, ours = self._sets[one]
            _, theirs = self._sets[other]
            common = np.intersect1d(ours, theirs, assume_unique=True)
            self._intersections[one, other] = self._set_number(slot, common)
        return self._intersections[one, other]

    def _table(self, words: int) -> Table:
        if words not in self._tables:
            slot, positions = self._sets[words]
            self._tables[words] = Table(self._spelt(slot, positions), np.ones(len(positions)))
        return self._tables[words]

    def _region_table(self, region: Region, fills: Column, absent: Sequence[str]) -> Table:
        for at, number in enumerate(region):
            fills = fills[self._rows_without(number, fills[:, at], absent)]
        columns: list[Column] = []
        for at, number in enumerate(region):
            columns += self._spelt(number, fills[:, at])
        return Table(tuple(columns), np.ones(len(fills)))

    def _spelt(self, number: int, positions: Column) -> tuple[Column, ...]:
        """Spell some words of a slot as columns of letters, numbered within the alphabet."""
        code_points = self._problem.shelf(self._problem.slots[number]).letters[positions]
        letters = np.searchsorted(self._alphabet, code_points.T)
        return tuple(letters.astype(np.min_scalar_type(len(self._alphabet))))

    @cached_property
    def _contraction(self) -> Contraction:
        # One word in seven is enough to tell how often each letter occurs.
        samples = [self._problem.shelf(slot).letters[::7].ravel() for slot in self._problem.slots]
        times = np.bincount(np.concatenate(samples))
        return Contraction(float(np.square(times / times.sum()).sum()), self._deadline)
