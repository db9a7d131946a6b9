"""Narrow: find each slot's *candidates*, the words that agree with its given letters."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xword_cp.errors import counted
from xword_cp.grid import OPEN, Grid, Slot
from xword_cp.rules import usable
from xword_cp.words import DEFAULT_SCORE, WordList

Candidates = NDArray[np.intp]
"""Positions on the shelf of a slot's length, in rising order."""

Cube = tuple[Candidates, ...]
"""A sub-problem: the candidates that are left to each slot."""


@dataclass(frozen=True)
class Shelf:
    """The words of one length, best first. A word's index is `offset` plus its position here."""

    offset: int
    scores: NDArray[np.float64]
    letters: NDArray[np.unsignedinteger]  # A row per word, of positions in the alphabet.


@dataclass(frozen=True)
class Problem:
    """A grid and its words in numbers. `whole` is the cube that holds every fill."""

    slots: tuple[Slot, ...]
    alphabet: str
    words: list[str]
    shelves: dict[int, Shelf]
    whole: Cube

    def shelf(self, slot: Slot) -> Shelf:
        return self.shelves[len(slot.pattern)]


def narrow(words: WordList, grid: Grid, seed: int = 0) -> Problem:
    """`seed` shuffles the alphabet, and with it the order of words that have the same score."""
    given = {slot.pattern for slot in grid.slots if slot.given}
    spellings, scores, lengths, text = _as_arrays(words, given)
    starts = np.cumsum(lengths) - lengths

    members = {
        length: np.flatnonzero((lengths == length) & usable(scores))
        for length in sorted({len(slot.pattern) for slot in grid.slots})
    }
    points = {n: text[starts[some, None] + np.arange(n)] for n, some in members.items()}
    alphabet = _alphabet(points.values(), seed)
    numbering = np.zeros(ord(max(alphabet, default="a")) + 1, np.min_scalar_type(len(alphabet)))
    numbering[[ord(letter) for letter in alphabet]] = range(len(alphabet))

    indexed: list[str] = []
    shelves = {}
    for length, some in members.items():
        letters = numbering[points[length]]
        # Words that start alike stay together, which keeps the kernel's bitsets dense.
        order = np.lexsort((*letters.T[::-1], -scores[some]))
        shelves[length] = Shelf(len(indexed), scores[some[order]], letters[order])
        indexed += spellings[some[order]].tolist()

    taken = [word in given for word in indexed] if given else np.zeros(len(indexed), np.bool_)
    free = np.logical_not(taken)
    matches = {
        pattern: _matches(pattern, shelves[len(pattern)], alphabet, free)
        for pattern in {slot.pattern for slot in grid.slots}
    }
    whole = tuple(matches[slot.pattern] for slot in grid.slots)
    return Problem(grid.slots, alphabet, indexed, shelves, whole)


def _as_arrays(words: WordList, given: set[str]) -> list[NDArray[Any]]:
    """The words, their scores, their lengths, and all their code points in a row.

    Given entries are among them, so that every slot can be a variable like any other.
    """
    unlisted = sorted(word for word in given if word not in words.scores)
    all_words, all_scores = chain(words.scores, unlisted), chain(words.scores.values(), repeat(0))
    parts: list[tuple[NDArray[Any], ...]] = []
    while not parts or len(parts[-1][0]):  # In pieces, since each step holds up other threads.
        some = list(islice(all_words, 100_000))
        scores = np.fromiter(all_scores, np.float64, len(some))
        if given:
            scores[[word in given for word in some]] = DEFAULT_SCORE
        lengths = np.fromiter(map(len, some), np.intp, len(some))
        text = np.frombuffer("".join(some).encode("utf-32-le"), "<u4")
        parts.append((np.array(some, object), scores, lengths, text))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _alphabet(points: Iterable[NDArray[np.uint32]], seed: int) -> str:
    used = {int(point) for some in points for point in np.flatnonzero(np.bincount(some.ravel()))}
    letters = [chr(point) for point in sorted(used)]
    if seed:
        random.Random(seed).shuffle(letters)
    return "".join(letters)


def _matches(pattern: str, shelf: Shelf, alphabet: str, free: NDArray[np.bool_]) -> Candidates:
    fits = np.ones(len(shelf.letters), np.bool_)
    if OPEN in pattern:
        fits &= free[shelf.offset : shelf.offset + len(fits)]
    for position, letter in enumerate(pattern):
        if letter != OPEN:
            fits &= shelf.letters[:, position] == alphabet.find(letter)
    return np.flatnonzero(fits)


def plain_reason(problem: Problem) -> str | None:
    """Why there is no fill, in the user's terms, if the candidates alone prove that."""
    alike = defaultdict(list)
    for slot, candidates in zip(problem.slots, problem.whole, strict=True):
        alike[slot.pattern].append(slot)
        if slot.given and len(alike[slot.pattern]) > 1:
            return f"{alike[slot.pattern][0].title} and {slot.title} are both `{slot.pattern}`"
        if not len(candidates):
            return f"no word fits {slot.title}, `{slot.pattern}`"

    for length, needed in Counter(len(slot.pattern) for slot in problem.slots).items():
        if (found := len(problem.shelves[length].letters)) < needed:
            return f"{needed} slots of length {length}, but {counted(found, 'such word')}"

    for slot, candidates in zip(problem.slots, problem.whole, strict=True):
        if (found := len(candidates)) < (needed := len(alike[slot.pattern])):
            return f"{needed} slots like `{slot.pattern}`, but {counted(found, 'such word')}"
    return None
