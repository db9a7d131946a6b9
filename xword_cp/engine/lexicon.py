"""The words that a grid could use, in numbers: sorted onto *shelves*, one for each length."""

import random
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import chain, islice, repeat
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from xword_cp.puzzle.grid import BLANK, WILD, Grid, Slot
from xword_cp.puzzle.words import DEFAULT_SCORE, WordList

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Shelf:
    """Words of one length, best first. A word's index is `offset` plus its position here."""

    offset: int
    scores: NDArray[np.float64]
    letters: NDArray[np.unsignedinteger]  # A row per word, of positions in the alphabet.
    listed: NDArray[np.bool_]  # False for the author's own entries that the list lacks.


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`words` are by index. A slot with a wild cell has a shelf to itself, under its name."""

    alphabet: str
    words: list[str]
    shelves: dict[int | str, Shelf]
    _derived: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, name: Hashable, derive: Callable[[], T]) -> T:
        """Something that follows from the words alone, which all sub-problems can then share."""
        if name not in self._derived:
            self._derived[name] = derive()
        return cast(T, self._derived[name])

    def shelf(self, slot: Slot) -> Shelf:
        return self.shelves[slot.name if slot.wild else len(slot.pattern)]

    def fitting(self, shelf: Shelf, pattern: str) -> NDArray[np.bool_]:
        """Which words of a shelf have a pattern's given letters."""
        fits = np.ones(len(shelf.letters), np.bool_)
        for position, letter in enumerate(pattern):
            if letter not in BLANK:
                fits &= shelf.letters[:, position] == self.alphabet.find(letter)
        return fits

    def position(self, word: str) -> NDArray[np.intp]:
        """Where a word is on the shelf of its length: one position, or none."""
        return self.once(word, lambda: np.flatnonzero(self.fitting(self.shelves[len(word)], word)))

    def index(self, word: str) -> int:
        return self.shelves[len(word)].offset + int(self.position(word)[0])

    def add_shelf(self, name: int | str, words: list[str], *columns: NDArray[Any]) -> None:
        """Each shelf starts at a multiple of 64, so that an index is also a bit of the kernel's."""
        self.shelves[name] = Shelf(len(self.words), *columns)
        self.words.extend(words + [""] * (-len(words) % 64))


def shelve(words: WordList, grid: Grid, include: Iterable[str] = (), seed: int = 0) -> Lexicon:
    """`seed` shuffles the alphabet, and with it the order of words that have the same score."""
    # Given entries are shelved too, so that every slot can be a variable like any other.
    own = {slot.pattern for slot in grid.slots if slot.given} | {*grid.keep.values(), *include}
    spellings, scores, lengths, text = _as_arrays(words, sorted(w for w in own if w not in words))
    starts = np.cumsum(lengths) - lengths
    members = {
        length: np.flatnonzero(lengths == length)
        for length in sorted({len(slot.pattern) for slot in grid.slots})
    }
    points = {n: text[starts[some, None] + np.arange(n)] for n, some in members.items()}
    alphabet = _alphabet(points.values(), seed)
    numbering = np.zeros(ord(max(alphabet)) + 1, np.min_scalar_type(len(alphabet)))
    numbering[[ord(letter) for letter in alphabet]] = range(len(alphabet))

    lexicon = Lexicon(alphabet, [], {})
    for length, some in members.items():
        letters = numbering[points[length]]
        # Words that start alike stay together, which keeps the kernel's bitsets dense.
        order = np.lexsort((*letters.T[::-1], -scores[some]))
        chosen = some[order]
        listed = chosen < len(words)
        lexicon.add_shelf(
            length, spellings[chosen].tolist(), scores[chosen], letters[order], listed
        )
    for slot in grid.slots:
        if slot.wild:
            _shelve_projections(lexicon, slot)
    return lexicon


def _shelve_projections(lexicon: Lexicon, slot: Slot) -> None:
    """Words that differ only in a slot's wild cells become one, so they never multiply fills."""
    source = lexicon.shelves[len(slot.pattern)]
    tame = np.array([symbol != WILD for symbol in slot.pattern])
    letters = source.letters[source.listed] * tame
    # Sorted as whole rows of bytes, which is far quicker than `unique` along an axis.
    as_bytes = letters.view(f"V{letters.itemsize * len(tame)}").ravel()
    letters = letters[np.unique(as_bytes, return_index=True)[1]]
    scores, listed = np.full(len(letters), DEFAULT_SCORE), np.ones(len(letters), np.bool_)
    symbols = np.where(tame, np.array(list(lexicon.alphabet))[letters], WILD)
    spellings = symbols.view(f"U{len(tame)}").ravel().tolist()
    lexicon.add_shelf(slot.name, spellings, scores, letters, listed)


def _as_arrays(words: WordList, unlisted: list[str]) -> list[NDArray[Any]]:
    """The words, their scores, their lengths, and all their code points in a row."""
    all_words = chain(words.scores, unlisted)
    all_scores = chain(words.scores.values(), repeat(DEFAULT_SCORE))
    parts: list[tuple[NDArray[Any], ...]] = []
    while not parts or len(parts[-1][0]):  # In pieces, since each step holds up other threads.
        some = list(islice(all_words, 100_000))
        scores = np.fromiter(all_scores, np.float64, len(some))
        lengths = np.fromiter(map(len, some), np.intp, len(some))
        text = np.frombuffer("".join(some).encode("utf-32-le"), "<u4")
        parts.append((np.array(some, object), scores, lengths, text))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _alphabet(points: Iterable[NDArray[np.uint32]], seed: int) -> str:
    used = {int(point) for some in points for point in np.flatnonzero(np.bincount(some.ravel()))}
    letters = [chr(point) for point in sorted(used)] or ["a"]
    if seed:
        random.Random(seed).shuffle(letters)
    return "".join(letters)
