"""About how many fills there are, by Bethe's approximation. It is exact if crossings make a tree.

Each slot sends a *message* to each slot that crosses it: how its words divide among the letters
there, given the messages that it hears at its other cells. A word's *weight* is the product of the
messages about its letters. The estimate multiplies the slots' total weights, and divides by what
each crossing has thus been counted for twice.
"""

import math

import numpy as np
from numpy.typing import NDArray

from xword_cp.control import Deadline
from xword_cp.engine.problem import Candidates, Problem, SlotLetter

# In a larger grid each slot goes by a sample of its words, with about this many letters in all.
MOST_LETTERS = 2_000_000
# No slot's sample has much fewer words than this, or it would miss even common letters.
LEAST_SAMPLE = 100
# Each slot sends its messages this often. Further rounds hardly change the estimate.
ROUNDS = 3
# No letter is ruled out altogether, since a sample may have missed it.
LEAST_WEIGHT = 1e-12

Weights = NDArray[np.float64]


def log_fills(problem: Problem, deadline: Deadline, rounds: int = ROUNDS) -> float:
    """Estimate the natural logarithm of the number of fills.

    Required words, keys and earlier fills play no part.
    """
    if not all(map(len, problem.whole)):
        return -math.inf
    facing = problem.facing
    samples = _samples(problem)
    # By slot, and by its crossed letter: the code point that each word of the sample has there.
    columns: list[dict[SlotLetter, NDArray[np.intp]]] = [{} for _ in problem.slots]
    width = 1
    for number, at in facing:
        column = problem.shelf(problem.slots[number]).letters[samples[number], at]
        columns[number][number, at] = column.astype(np.intp)
        width = max(width, 1 + int(column.max()))
    messages = dict.fromkeys(facing, np.ones(width))

    def weights_of(number: int) -> Weights:
        deadline.check()
        sampled = len(samples[number])
        weights = np.full(sampled, len(problem.whole[number]) / sampled)
        for letter, column in columns[number].items():
            weights *= messages[facing[letter]][column]
        return weights

    for _ in range(rounds):
        for number in range(len(problem.slots)):
            weights = weights_of(number)
            for letter, code_points in columns[number].items():
                sums = np.bincount(code_points, weights, width) / messages[facing[letter]]
                messages[letter] = sums / (sums.max() or 1) + LEAST_WEIGHT

    total = -sum(
        math.log(messages[one] @ messages[other]) for one, other in facing.items() if one < other
    )
    taken = np.zeros(problem.overlay.size)  # By word: the odds that an earlier slot has it.
    for number, slot in enumerate(problem.slots):
        weights = weights_of(number)
        if not slot.wild:
            indices = problem.offset(slot) + samples[number]
            weights *= np.maximum(1 - taken[indices], LEAST_WEIGHT)
            share = len(samples[number]) / len(problem.whole[number])
            taken[indices] += share * weights / (weights.sum() or 1)
        total += math.log(weights.sum() or math.ulp(0))
    return total


def _samples(problem: Problem) -> list[Candidates]:
    """Take each slot's candidates at even intervals, or all of them if the grid is small."""
    sizes = zip(problem.slots, map(len, problem.whole), strict=True)
    stride = 1 + sum(len(slot.pattern) * size for slot, size in sizes) // MOST_LETTERS
    return [words[:: min(stride, 1 + len(words) // LEAST_SAMPLE)] for words in problem.whole]
