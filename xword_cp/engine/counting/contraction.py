"""A sum over letters of a product of tables, worked out two tables at a time.

The order is our own, since libraries such as opt_einsum take every table to be dense. A table of
words is nearly empty from four letters on.
"""

import functools
import math
import random
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import combinations
from typing import NamedTuple

from xword_cp.control import Deadline
from xword_cp.engine.counting.tables import DENSE_PACE, MOST_ROWS, Table, product

# What a product costs: in any case, for each row that goes in or out, and for each pair of rows.
STEP_SECONDS, ROW_SECONDS, PAIR_SECONDS = 1e-4, 6e-8, 6e-8
# An order that takes long is drawn anew, once for each this many seconds, up to so many times.
SECONDS_A_TRY, MOST_TRIES = 0.005, 30
# Most products come up again in a later term. They are kept, up to this many rows in all.
KEPT_ROWS = 4_000_000


class Factor(NamedTuple):
    """A table, and the *variable* of each column. Columns with one variable have one letter."""

    table: Table
    variables: tuple[int, ...]


class Order(NamedTuple):
    """Each step multiplies two factors, by their numbers, and keeps a set of variables."""

    seconds: float
    steps: list[tuple[int, int, int]]


class Contraction:
    """`chance` is that of two letters of words being the same."""

    def __init__(self, chance: float, deadline: Deadline) -> None:
        self._chance, self._deadline = chance, deadline
        self._kept: dict[Hashable, Table] = {}
        self._kept_rows = 0

    def value(self, factors: Sequence[Factor]) -> int:
        self._deadline.check()
        left = self._reduced(factors)
        if not all(len(factor.table) for factor in left):
            return 0
        known = dict(enumerate(left))
        for number, (i, j, keep) in enumerate(self._best_order(left).steps, len(left)):
            known[number] = self._product(known.pop(i), known.pop(j), keep)
            if not len(known[number].table):
                return 0
        return math.prod(sum(map(int, factor.table.counts)) for factor in known.values())

    def seconds(self, factors: Sequence[Factor], sizes: Sequence[float | None]) -> float:
        """An estimate; infinite if memory would run out. A size stands for an unknown table's."""
        uses = Counter(v for factor in factors for v in set(factor.variables))
        shapes = []
        for (table, variables), size in zip(factors, sizes, strict=True):
            rows = len(table) if size is None else size
            rows *= self._chance ** (len(variables) - len(set(variables)))
            letters = _as_set([v for v in variables if uses[v] > 1])
            shapes.append((letters, min(rows, self._room(letters))))
        return self._search_orders(shapes).seconds + ROW_SECONDS * sum(filter(None, sizes))

    def _reduced(self, factors: Sequence[Factor]) -> list[Factor]:
        """With each variable once, and only if another factor has it too."""
        uses, reduced = Counter(v for factor in factors for v in set(factor.variables)), []
        for table, variables in factors:
            firsts = list(map(variables.index, variables))
            equal = tuple((first, i) for i, first in enumerate(firsts) if first != i)
            kept = tuple(i for i in dict.fromkeys(firsts) if uses[variables[i]] > 1)
            summed = self._remembered(_summed, table, equal, kept)
            reduced.append(Factor(summed, tuple(variables[i] for i in kept)))
        return reduced

    def _product(self, one: Factor, other: Factor, keep: int) -> Factor:
        ours, theirs = one.variables, other.variables
        shared = tuple((i, theirs.index(v)) for i, v in enumerate(ours) if v in theirs)
        left = tuple(i for i, v in enumerate(ours) if keep >> v & 1)
        right = tuple(j for j, v in enumerate(theirs) if keep >> v & 1 and v not in ours)
        table = self._remembered(
            product, one.table, other.table, shared, (left, right), self._deadline
        )
        return Factor(table, (*(ours[i] for i in left), *(theirs[j] for j in right)))

    def _remembered(self, make: Callable[..., Table], *arguments: Hashable) -> Table:
        if (table := self._kept.get(arguments)) is None:
            table = make(*arguments)
            if (total := self._kept_rows + len(table) + 100) > KEPT_ROWS:
                self._kept, self._kept_rows = {}, 0
            else:
                self._kept[arguments], self._kept_rows = table, total
        return table

    def _best_order(self, factors: Sequence[Factor]) -> Order:
        return self._search_orders([(_as_set(x.variables), len(x.table)) for x in factors])

    def _search_orders(self, shapes: Sequence[tuple[int, float]]) -> Order:
        best, lots = self._greedy_order(shapes, lambda: 1), None
        for tries in range(1, MOST_TRIES):
            if best.seconds < tries * SECONDS_A_TRY or (best.seconds == math.inf and tries > 3):
                break
            lots = lots or random.Random(0)
            best = min(
                best, self._greedy_order(shapes, functools.partial(lots.lognormvariate, 0, 2))
            )
        return best

    def _greedy_order(
        self, shapes: Sequence[tuple[int, float]], noise: Callable[[], float]
    ) -> Order:
        """Always the product that comes out smallest. A shape is a set of variables, and rows."""
        self._deadline.check()
        left, seconds, steps = dict(enumerate(shapes)), 0.0, list[tuple[int, int, int]]()
        while True:
            once = twice = thrice = 0
            for variables, _ in left.values():
                thrice |= twice & variables
                twice |= once & variables
                once |= variables
            best = None
            for (i, (ours, rows)), (j, (theirs, others)) in combinations(left.items(), 2):
                if shared := ours & theirs:
                    keep = ours ^ theirs | shared & thrice
                    pairs = rows * others * self._chance ** shared.bit_count()
                    size = min(pairs, self._room(keep))
                    option = (size + pairs / 20) * noise() - rows - others, i, j, keep, pairs, size
                    best = option if best is None or option < best else best
            if best is None:
                return Order(seconds, steps)
            _, i, j, keep, pairs, size = best
            (ours, rows), (theirs, others) = left.pop(i), left.pop(j)
            if max(map(self._room, (ours, theirs, keep))) < 2 * MOST_ROWS:
                pairs = min(pairs, self._room(keep) * self._room(ours & theirs) / DENSE_PACE)
            seconds += STEP_SECONDS + ROW_SECONDS * (rows + others + size) + PAIR_SECONDS * pairs
            seconds = math.inf if size > MOST_ROWS else seconds
            left[len(shapes) + len(steps)] = keep, size
            steps.append((i, j, keep))

    def _room(self, variables: int) -> float:
        """About how many rows of letters some variables can have, rare letters aside."""
        return math.pow(1.4 / self._chance, min(variables.bit_count(), 50))


def _summed(table: Table, equal: Sequence[tuple[int, int]], kept: Sequence[int]) -> Table:
    return table.where_equal(equal).summed(kept)


def _as_set(variables: Sequence[int]) -> int:
    return sum(1 << variable for variable in set(variables))
