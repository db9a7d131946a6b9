"""How a problem falls apart.

A *region* is slots that hang together by their open cells. A *part* is regions that compete for
words, and the counts of parts multiply.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from xword_cp.engine.problem import Problem
from xword_cp.puzzle.pattern import linked

Region = tuple[int, ...]
"""The numbers of its slots."""


def regions(problem: Problem) -> list[Region]:
    return _joined(range(len(problem.slots)), _crossing_slots(problem))


def parts(problem: Problem) -> tuple[int, list[Region]]:
    """A number, and parts whose counts multiply with it to the problem's."""
    links = _crossing_slots(problem)
    crossed = {number for link in links for number in link}
    left = {number for number, slot in enumerate(problem.slots) if not slot.given}
    by_length: dict[int, list[int]] = defaultdict(list)
    for number in sorted(left):
        if not problem.slots[number].wild:
            by_length[len(problem.slots[number].pattern)].append(number)
    factor = 1
    for length, numbers in by_length.items():
        if not any(len(word) == length for word in problem.required):
            for lone, ways in _lone_slots(problem, numbers, crossed):
                factor, left = factor * ways, left.difference(lone)
        links += _rivals(problem, [number for number in numbers if number in left])
    return factor, _joined(sorted(left), links)


def _crossing_slots(problem: Problem) -> list[tuple[int, int]]:
    return [(one, other) for (one, _), (other, _) in problem.crossings]


def _joined(numbers: Sequence[int], links: Iterable[tuple[int, int]]) -> list[Region]:
    lowest, joined = linked(1 + max(numbers, default=0), links), defaultdict(list)
    for number in numbers:
        joined[lowest[number]].append(number)
    return list(map(tuple, joined.values()))


def _lone_slots(
    problem: Problem, numbers: list[int], crossed: set[int]
) -> Iterator[tuple[list[int], int]]:
    """Slots of one length that cross none, and the ways to fill them once all others are filled.

    Those are always as many if each other slot's words are all among theirs, or none are.
    """
    if crossed.issuperset(numbers):
        return
    whole, bits = problem.whole, dict[int, int]()
    for some in {id(whole[number]): whole[number] for number in numbers}.values():
        bits[id(some)] = int.from_bytes(np.packbits(np.bincount(some), bitorder="little"), "little")
    slots_with = Counter(bits[id(whole[number])] for number in numbers)
    lone_with = defaultdict(list)
    for number in set(numbers) - crossed:
        lone_with[bits[id(whole[number])]].append(number)
    for words in sorted(lone_with, key=int.bit_count, reverse=True):
        if all(words & others in (0, others) for others in +slots_with):
            slots_with[words] -= len(lone := lone_with[words])
            taken = sum(times for others, times in slots_with.items() if words & others)
            yield lone, math.perm(max(0, words.bit_count() - taken), len(lone))


def _rivals(problem: Problem, numbers: list[int]) -> Iterator[tuple[int, int]]:
    """Enough pairs of slots of one length to link all that have a candidate in common."""
    if numbers:
        holders = np.full(len(problem.shelf(problem.slots[numbers[0]]).words), -1)
        for number in numbers:
            some = problem.whole[number]
            earlier = np.flatnonzero(np.bincount(holders[some] + 1)[1:]).tolist()
            yield from ((other, number) for other in earlier)
            holders[some] = number
