"""A *contraction* is a sum over letters of a product of tables, worked out two tables at a time.

A *variable* stands for a letter, and a *factor* is a table with a variable for each column. The
order of the products decides the cost. We find it ourselves, since libraries such as opt_einsum
take every table to be dense, and a table of words is nearly empty from four letters on.

Sets of variables are the bits of an integer.
"""

import functools
import math
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from xword_cp.control import Deadline
from xword_cp.engine.counting.tables import DENSE_PACE, MOST_ROWS, Table, product

# What any product costs, however small.
STEP_SECONDS = 1e-4
# What it costs for each row that goes in or comes out.
ROW_SECONDS = 6e-8
# What it costs for each pair of rows that meet.
PAIR_SECONDS = 6e-8
# Another order is drawn for each this many seconds that the best so far would take, so that looking
# for an order never costs more than following it.
SECONDS_A_TRY = 0.005
# After this many orders, a better one is unlikely.
MOST_TRIES = 30
# If this many orders all run out of memory, so will the others.
MOST_HOPELESS_TRIES = 4
# Most products come up again in a later term. They are kept, up to this many rows in all.
KEPT_ROWS = 4_000_000
# Even an empty table takes about as much memory as this many rows.
TABLE_OVERHEAD_ROWS = 100


class Factor(NamedTuple):
    """A table, and the variable of each column. Columns with one variable have one letter."""

    table: Table
    variables: tuple[int, ...]


class _Shape(NamedTuple):
    """All that the cost of a product depends on: a factor's set of variables, and its rows."""

    variables: int
    rows: float


class Order(NamedTuple):
    """Each step multiplies two factors, by their numbers, and keeps a set of variables.

    The product is a new factor, which gets the next number.
    """

    seconds: float
    steps: list[tuple[int, int, int]]


class Contraction:
    """Works contractions out. `match_odds` are the odds that two letters of words are the same."""

    def __init__(self, match_odds: float, deadline: Deadline) -> None:
        self._match_odds = match_odds
        self._deadline = deadline
        self._kept: dict[Hashable, Table] = {}
        self._kept_rows = 0

    def value(self, factors: Sequence[Factor]) -> int:
        """Sum the product of the factors over all letters of all variables."""
        self._deadline.check()
        reduced = self._reduced(factors)
        if not all(len(factor.table) for factor in reduced):
            return 0
        shapes = [_Shape(_as_set(variables), len(table)) for table, variables in reduced]
        left = dict(enumerate(reduced))
        for number, (i, j, keep) in enumerate(self._best_order(shapes).steps, len(reduced)):
            left[number] = self._product(left.pop(i), left.pop(j), keep)
            if not len(left[number].table):
                return 0
        return math.prod(sum(map(int, factor.table.counts)) for factor in left.values())

    def seconds(self, factors: Sequence[Factor], sizes: Sequence[float | None]) -> float:
        """Estimate the time for `value`, which is infinite if memory would run out.

        Where a factor's table has not been made yet, its size gives the rows that it will have.
        """
        uses = _uses(factors)
        shapes = []
        for (table, variables), size in zip(factors, sizes, strict=True):
            rows = len(table) if size is None else size
            rows *= self._match_odds ** (len(variables) - len(set(variables)))
            shared = _as_set(variable for variable in variables if uses[variable] > 1)
            shapes.append(_Shape(shared, min(rows, self._most_rows(shared))))
        return self._best_order(shapes).seconds + ROW_SECONDS * sum(filter(None, sizes))

    def _reduced(self, factors: Sequence[Factor]) -> list[Factor]:
        """Leave each factor each variable once, and only if another factor has it too."""
        uses = _uses(factors)
        reduced = []
        for table, variables in factors:
            firsts = list(map(variables.index, variables))
            equal = tuple((first, i) for i, first in enumerate(firsts) if first != i)
            kept = tuple(i for i in dict.fromkeys(firsts) if uses[variables[i]] > 1)
            summed = self._remembered(_summed, table, equal, kept)
            reduced.append(Factor(summed, tuple(variables[i] for i in kept)))
        return reduced

    def _product(self, one: Factor, other: Factor, keep: int) -> Factor:
        """Multiply two factors, and sum over all their variables but those to `keep`."""
        ours, theirs = one.variables, other.variables
        shared = tuple((i, theirs.index(each)) for i, each in enumerate(ours) if each in theirs)
        left = tuple(i for i, each in enumerate(ours) if keep >> each & 1)
        right = tuple(j for j, each in enumerate(theirs) if keep >> each & 1 and each not in ours)
        table = self._remembered(
            product, one.table, other.table, shared, (left, right), self._deadline
        )
        return Factor(table, (*(ours[i] for i in left), *(theirs[j] for j in right)))

    def _remembered(self, make: Callable[..., Table], *arguments: Hashable) -> Table:
        """Make a table, unless it has been kept. When too many rows are kept, all are dropped."""
        table = self._kept.get(arguments)
        if table is None:
            table = self._kept[arguments] = make(*arguments)
            self._kept_rows += len(table) + TABLE_OVERHEAD_ROWS
            if self._kept_rows > KEPT_ROWS:
                self._kept = {}
                self._kept_rows = 0
        return table

    def _best_order(self, shapes: Sequence[_Shape]) -> Order:
        """Take the greedy order or, if that is slow, the best of some that chance has a say in."""
        best = self._greedy_order(shapes, lambda: 1)
        chance = None  # Most terms need no second order, and a generator takes time to seed.
        for tries in range(1, MOST_TRIES):
            is_hopeless = best.seconds == math.inf and tries >= MOST_HOPELESS_TRIES
            if is_hopeless or best.seconds < tries * SECONDS_A_TRY:
                break
            chance = chance or random.Random(0)
            noise = functools.partial(chance.lognormvariate, 0, 2)
            best = min(best, self._greedy_order(shapes, noise))
        return best

    def _greedy_order(self, shapes: Sequence[_Shape], noise: Callable[[], float]) -> Order:
        """Always take the product that adds the fewest rows, by estimates that `noise` scales."""
        self._deadline.check()
        left = dict(enumerate(shapes))
        seconds = 0.0
        steps: list[tuple[int, int, int]] = []
        while True:
            in_three = _in_three(left.values())
            best = None
            for (i, (ours, rows)), (j, (theirs, others)) in combinations(left.items(), 2):
                shared = ours & theirs
                if not shared:
                    continue
                # A shared variable is summed over here, unless a third factor needs it.
                keep = (ours ^ theirs) | (shared & in_three)
                pairs = rows * others * self._match_odds ** shared.bit_count()
                size = min(pairs, self._most_rows(keep))
                growth = (size + pairs / 20) * noise() - rows - others
                option = growth, i, j, keep, pairs, size
                if best is None or option < best:
                    best = option
            if best is None:
                return Order(seconds, steps)
            _, i, j, keep, pairs, size = best
            result = _Shape(keep, size)
            seconds += self._product_seconds(left.pop(i), left.pop(j), result, pairs)
            left[len(shapes) + len(steps)] = result
            steps.append((i, j, keep))

    def _product_seconds(self, one: _Shape, other: _Shape, result: _Shape, pairs: float) -> float:
        if result.rows > MOST_ROWS:
            return math.inf
        sides = one.variables, other.variables, result.variables
        if max(map(self._most_rows, sides)) < 2 * MOST_ROWS:  # Then dense matrices would fit too.
            shared = one.variables & other.variables
            pairs = min(pairs, self._most_rows(sides[2]) * self._most_rows(shared) / DENSE_PACE)
        rows = one.rows + other.rows + result.rows
        return STEP_SECONDS + ROW_SECONDS * rows + PAIR_SECONDS * pairs

    def _most_rows(self, variables: int) -> float:
        """Estimate how many rows of letters some variables can have, rare letters aside."""
        return math.pow(1.4 / self._match_odds, min(variables.bit_count(), 50))


def _uses(factors: Sequence[Factor]) -> Counter[int]:
    """Count the factors that have each variable."""
    return Counter(variable for factor in factors for variable in set(factor.variables))


def _in_three(shapes: Iterable[_Shape]) -> int:
    """Find the set of the variables that three factors or more have."""
    once = twice = thrice = 0
    for variables, _ in shapes:
        thrice |= twice & variables
        twice |= once & variables
        once |= variables
    return thrice


def _summed(table: Table, equal: Sequence[tuple[int, int]], kept: Sequence[int]) -> Table:
    return table.where_equal(equal).summed(kept)


def _as_set(variables: Iterable[int]) -> int:
    return sum(1 << variable for variable in set(variables))
