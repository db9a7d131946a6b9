"""About how many fills there are: Bethe's approximation, which is exact if crossings make a tree.

Each slot tells each slot that crosses it how its words divide among the letters there, given what
it hears at its other cells. The words that all that leaves then stand for the fills.
"""

import math

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline
from xword_cp.engine.problem import Position, Problem

# In a larger grid each slot goes by a sample of its words, with about this many letters in all.
MOST_LETTERS = 2_000_000
ROUNDS = 3
# No letter is ruled out altogether, since a sample may have missed it.
FAINT = 1e-12

Weights = NDArray[np.float64]


def log_fills(problem: Problem, deadline: Deadline, rounds: int = ROUNDS) -> float:
    """The natural logarithm of the estimate. Required words and shared runs play no part."""
    if not all(map(len, problem.whole)):
        return -math.inf
    across = {a: b for pair in problem.crossings for a, b in (pair, pair[::-1])}
    sizes = zip(problem.slots, map(len, problem.whole), strict=True)
    stride = 1 + sum(len(slot.pattern) * size for slot, size in sizes) // MOST_LETTERS
    samples = [some[:: min(stride, 1 + len(some) // 100)] for some in problem.whole]
    letters: list[dict[Position, NDArray[np.intp]]] = [{} for _ in problem.slots]
    for number, at in across:
        column = problem.shelf(problem.slots[number]).letters[samples[number], at]
        letters[number][number, at] = column.astype(np.intp)
    width = 1 + max((int(x.max()) for some in letters for x in some.values()), default=0)
    messages = dict.fromkeys(across, np.ones(width))

    def weights(number: int) -> Weights:
        deadline.check()
        product = np.full(len(samples[number]), len(problem.whole[number]) / len(samples[number]))
        for position, column in letters[number].items():
            product *= messages[across[position]][column]
        return product

    for _ in range(rounds):
        for number, some in enumerate(letters):
            product = weights(number)
            for position, spelt in some.items():
                sums = np.bincount(spelt, product, width) / messages[across[position]]
                messages[position] = sums / (sums.max() or 1) + FAINT

    total = -sum(math.log(messages[a] @ messages[b]) for a, b in across.items() if a < b)
    taken = np.zeros(problem.overlay.size)
    for number, slot in enumerate(problem.slots):
        product = weights(number)
        if not slot.wild:  # Less the words that the slots before it have probably taken.
            indices = problem.offset(slot) + samples[number]
            product *= np.maximum(1 - taken[indices], FAINT)
            share = len(samples[number]) / len(problem.whole[number])
            taken[indices] += share * product / (product.sum() or 1)
        total += math.log(product.sum() or 5e-324)
    return total
