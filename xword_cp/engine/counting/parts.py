"""How a problem falls apart.

A *region* is slots that hang together by their open cells. Two slots are *rivals* if they have a
candidate in common. A *part* is regions that hang together by rivals. No part can take a word from
another, so the counts of parts multiply. A *lone* slot crosses no other in an open cell.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from xword_cp.engine.problem import Candidates, Problem
from xword_cp.puzzle.pattern import linked

Region = tuple[int, ...]
"""The numbers of a region's slots."""


def regions(problem: Problem) -> list[Region]:
    return _joined(range(len(problem.slots)), _crossing_slots(problem))


def parts(problem: Problem) -> tuple[int, list[Region]]:
    """Split a problem's count into a factor for its lone slots, and parts still to be counted.

    Raise `ValueError` if keys or earlier fills tie slots together in ways that this cannot see.
    """
    if problem.earlier or len(problem.keys.of_word):
        raise ValueError("a problem with keys or earlier fills can only be counted by a search")
    links = _crossing_slots(problem)
    crossed = {number for link in links for number in link}
    left = {number for number, slot in enumerate(problem.slots) if not slot.given}
    by_length: dict[int, list[int]] = defaultdict(list)
    for number in sorted(left):
        if not problem.slots[number].wild:
            by_length[len(problem.slots[number].pattern)].append(number)
    factor = 1
    for length, numbers in by_length.items():
        # A lone slot's ways would depend on whether another slot holds the required word.
        if not any(len(word) == length for word in problem.required):
            for lone, ways in _lone_slots(problem, numbers, crossed):
                factor *= ways
                left.difference_update(lone)
        links += _rivals(problem, [number for number in numbers if number in left])
    return factor, _joined(sorted(left), links)


def _crossing_slots(problem: Problem) -> list[tuple[int, int]]:
    return [(one, other) for (one, _), (other, _) in problem.crossings]


def _joined(numbers: Sequence[int], links: Iterable[tuple[int, int]]) -> list[Region]:
    """Group the slots that links connect."""
    lowest = linked(1 + max(numbers, default=0), links)
    joined = defaultdict(list)
    for number in numbers:
        joined[lowest[number]].append(number)
    return list(map(tuple, joined.values()))


def _lone_slots(
    problem: Problem, numbers: list[int], crossed: set[int]
) -> Iterator[tuple[list[int], int]]:
    """Among slots of one length, find lone ones with the same words, and the ways to fill them.

    They are filled last. The ways are the same for every fill of the others only if each other
    slot's words are all among theirs, or none are. Lone slots for which that fails are left out.
    """
    if crossed.issuperset(numbers):
        return
    distinct = {id(problem.whole[number]): problem.whole[number] for number in numbers}
    bitsets = {key: _as_bitset(candidates) for key, candidates in distinct.items()}
    words_of = {number: bitsets[id(problem.whole[number])] for number in numbers}
    slots_with = Counter(words_of.values())
    lone_with = defaultdict(list)
    for number in set(numbers) - crossed:
        lone_with[words_of[number]].append(number)
    for words in sorted(lone_with, key=int.bit_count, reverse=True):
        if all(words & others in (0, others) for others, slots in slots_with.items() if slots):
            lone = lone_with[words]
            slots_with[words] -= len(lone)
            taken = sum(slots for others, slots in slots_with.items() if words & others)
            yield lone, math.perm(max(0, words.bit_count() - taken), len(lone))


def _as_bitset(candidates: Candidates) -> int:
    return int.from_bytes(np.packbits(np.bincount(candidates), bitorder="little"), "little")


def _rivals(problem: Problem, numbers: list[int]) -> Iterator[tuple[int, int]]:
    """Give enough pairs of slots of one length to link all that have a candidate in common."""
    if not numbers:
        return
    last_holders = np.full(len(problem.shelf(problem.slots[numbers[0]]).words), -1)
    for number in numbers:
        candidates = problem.whole[number]
        for rival in np.flatnonzero(np.bincount(last_holders[candidates] + 1)[1:]).tolist():
            yield rival, number
        last_holders[candidates] = number
