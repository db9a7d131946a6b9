"""The rules about single words: a floor, words to exclude or include, and the need for a clue."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from xword_cp.errors import XwordError
from xword_cp.messages import Message, Option, quoted
from xword_cp.puzzle.rules.kinds import (
    Listed,
    Listing,
    Relaxation,
    Rule,
    Trial,
    WordRule,
    WordTable,
)
from xword_cp.puzzle.words import WordList, fold, squeeze

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Looking a word up among those of its length costs about as much as scanning this many.
LOOKUP_COST = 30


class MinScore(WordRule[float | None]):
    """No word scores less than the *floor*."""

    @classmethod
    def cleaned(cls, value: float | None) -> float | None:
        if value is not None and not math.isfinite(value):
            raise XwordError(f"the lowest score must be a number, not {value}")
        return value

    @property
    def is_on(self) -> bool:
        """Even without a floor, a score of 0 or less is how constructors say "never"."""
        return True

    def admits(self, score: Any) -> Any:
        """Whether a score is high enough. This takes an array of scores too."""
        return score > 0 if self.value is None else score >= self.value

    def refusal(self, listing: Listing) -> str | None:
        score = listing.score
        return None if score is None or self.admits(score) else f"has the score {score:g}"

    def allowed(self, table: WordTable) -> "NDArray[np.bool_]":
        allowed: NDArray[np.bool_] = self.admits(table.scores)
        return allowed

    def digest(self) -> list[Any]:
        return [None if self.value is None else float(self.value)]

    def relaxations(self, trial: Trial) -> Iterator[Relaxation]:
        """The highest floor that resolves the conflict, found by bisection, and the next below."""
        too_low = (score for score in trial.scores if score > 0 and not self.admits(score))
        floors = sorted(too_low, reverse=True)
        highest = bisect_left(floors, True, key=trial.fills_with)
        for floor in floors[highest : highest + 2]:
            advice = Message("lower ", Option(self.name), f" to {str(floor).removesuffix('.0')}")
            yield Relaxation(floor, advice)


class Excluded(frozenset[str]):
    """Words to exclude, and the files that they were read from, which no output may replace."""

    sources: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return repr(frozenset(self))


class Exclude(WordRule[Excluded]):
    """Some words are never used."""

    reluctance = 1  # Somebody has picked these out by hand.

    @classmethod
    def cleaned(cls, value: Iterable[str | WordList]) -> Excluded:
        """A whole `WordList` may stand among the words."""
        if isinstance(value, Excluded):
            return value
        words: set[str] = set()
        sources: list[str] = []
        for each in [value] if isinstance(value, WordList) else _collection(value):
            if isinstance(each, WordList):
                words.update(each)
                sources += each.sources
            else:
                words.add(squeeze(fold(each)))
        for word in words:
            if not word.isalnum():
                raise XwordError(f"{quoted(word)} cannot be excluded: write a whole word")
        excluded = Excluded(words)
        excluded.sources = tuple(sources)
        return excluded

    def refusal(self, listing: Listing) -> str | None:
        return "is excluded" if listing.word in self.value else None

    def allowed(self, table: WordTable) -> "NDArray[np.bool_]":
        import numpy as np

        size = len(table.words)
        if len(self.value) * LOOKUP_COST >= size:
            return ~np.fromiter(map(self.value.__contains__, table.words), np.bool_, size)
        allowed = np.ones(size, np.bool_)
        allowed[[at for at in map(table.position, self.value) if at is not None]] = False
        return allowed

    def digest(self) -> list[Any]:
        return [sorted(self.value)]

    def relaxations(self, trial: Trial) -> Iterator[Relaxation]:
        """Let in just the excluded words that one fill needs."""
        if needed := sorted(self.value.intersection(trial.entries_with(self.off))):
            advice = Message(f"stop excluding {', '.join(needed)}")
            yield Relaxation(self.value.difference(needed), advice)


class Included(tuple[str, ...]):
    """Words to include, and how each phrase among them was written, as in `ice cream`.

    Only enumerations need the `spellings`, so they count for neither equality nor a checkpoint.
    """

    spellings: Mapping[str, str] = MappingProxyType({})


class Include(Rule[Included]):
    """Some words must appear, listed or not. The solver has them as its `required` words."""

    @classmethod
    def cleaned(cls, value: Iterable[str]) -> Included:
        if isinstance(value, Included):
            return value
        phrases = [fold(phrase) for phrase in _collection(value)]
        words = Included(dict.fromkeys(map(squeeze, phrases)))
        words.spellings = {squeeze(phrase): phrase for phrase in phrases if not phrase.isalpha()}
        for word in words:
            if not word.isalpha():
                raise XwordError(f"{quoted(word)} cannot be included: write letters alone")
        return words

    def digest(self) -> list[Any]:
        return [sorted(self.value)]

    def relaxations(self, trial: Trial) -> Iterator[Relaxation]:
        spellings = self.value.spellings
        for word in self.value:
            others = [spellings.get(other, other) for other in self.value if other != word]
            yield Relaxation(others, Message("drop ", Option(self.name, word)))


class Clued(WordRule[bool]):
    """Only words that have a clue are used."""

    @classmethod
    def cleaned(cls, value: object) -> bool:
        return bool(value)

    def refusal(self, listing: Listing) -> str | None:
        return None if listing.clue else "has no clue"

    def allowed(self, table: WordTable) -> "NDArray[np.bool_]":
        import numpy as np

        return np.fromiter(map(table.clues.__contains__, table.words), np.bool_, len(table.words))

    def digest_of_list(self, listed: Listed) -> list[Any]:
        """The search depends on which words have a clue, but not on what the clues say."""
        return [sorted(listed.clues)]


def _collection(words: Iterable[Any]) -> Iterable[Any]:
    if isinstance(words, str):
        raise TypeError(f"give a collection of words, such as [{words!r}]")
    return words
