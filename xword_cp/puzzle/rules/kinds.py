"""What a rule is, and the kinds of rule that the solver knows how to honour.

To add a rule, subclass one of the kinds here, give `Rules` a field for it, and give the command
line its option. Every task, `check`, `inspect`, checkpoints and remedies then heed it.

| kind | it judges | the solver gets |
|---|---|---|
| `WordRule` | each word by itself | fewer candidates |
| `PairRule` | any two entries | keys, of which each may be in one entry only |
| `RunRule` | the fills of a run against each other | a new problem for each fill |
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from xword_cp.messages import Message, Option

if TYPE_CHECKING:  # NumPy is slow to load, and a command that only reads rules does without it.
    import numpy as np
    from numpy.typing import NDArray

Value = TypeVar("Value")


class Relaxation(NamedTuple):
    """A looser `value` for a rule, and the `advice` to use it."""

    value: Any
    advice: Message


class Trial(Protocol):
    """Some slots that cannot be filled together, on which one rule can try other values."""

    @property
    def scores(self) -> Collection[float]:
        """The scores that occur in the list."""

    @property
    def longest_slot(self) -> int:
        """The length of the longest slot of the whole grid."""

    def fills_with(self, value: Any) -> bool:
        """Whether a fill of the slots is soon found, if the rule has that value."""

    def entries_with(self, value: Any) -> Sequence[str]:
        """The entries of such a fill, or none."""


@dataclass(frozen=True)
class Rule(ABC, Generic[Value]):
    """One rule: the `name` of its field in `Rules`, the user's `value`, and the value for `off`."""

    name: str
    value: Value
    off: Value

    # A remedy first loosens the rules that a user minds least.
    reluctance: ClassVar[int] = 0

    @classmethod
    def cleaned(cls, value: Any) -> Any:
        """A user's value in its usual form. Raises `XwordError` if it makes no sense."""
        return value

    @property
    def is_on(self) -> bool:
        return self.value != self.off

    def digest(self) -> list[Any]:
        """What a checkpoint remembers of the rule, as JSON.

        A rule that is off adds nothing, so checkpoints from before it existed still match.
        """
        return [[self.name, self.value]] if self.is_on else []

    def digest_of_list(self, listed: "Listed") -> list[Any]:
        """What a checkpoint must remember of the list for this rule, beyond words and scores."""
        return []

    def relaxations(self, trial: Trial) -> Iterator[Relaxation]:
        """Looser values that may resolve a conflict, the smallest change first."""
        yield Relaxation(self.off, Message("drop ", Option(self.name)))


class Listed(Protocol):
    """A word list, as far as rules look at it."""

    @property
    def scores(self) -> Mapping[str, float]: ...

    @property
    def clues(self) -> Mapping[str, str]: ...


class Listing(NamedTuple):
    """What is known of one word. An unlisted word has no score."""

    word: str
    score: float | None
    clue: str


class WordTable(NamedTuple):
    """The listed words of one length, their scores, and a quick way to find one among them."""

    words: Sequence[str]
    scores: "NDArray[np.float64]"
    clues: Mapping[str, str]
    position: Callable[[str], int | None]


class WordRule(Rule[Value]):
    """A rule that refuses some words. Included words and given entries are exempt."""

    @abstractmethod
    def refusal(self, listing: Listing) -> str | None:
        """Why a word may not be used, as in "is excluded"."""

    def allowed(self, table: WordTable) -> "NDArray[np.bool_]":
        """For each word, whether it may be used. A rule may have a quicker way than asking each."""
        import numpy as np

        pairs = zip(table.words, table.scores.tolist(), strict=True)
        listings = (Listing(word, score, table.clues.get(word, "")) for word, score in pairs)
        return np.array([self.refusal(listing) is None for listing in listings], np.bool_)


class Clash(NamedTuple):
    """Two entries by their numbers, and `what` they share, in words."""

    first: int
    second: int
    what: str


class WordKeys(NamedTuple):
    """Pairs of a word and one of its keys. A key is a row of whole numbers, all of one length."""

    words: "NDArray[Any]"
    keys: "NDArray[Any]"


class PairRule(Rule[Value]):
    """A rule that entries may not share something, its *keys*. Two given entries may."""

    @abstractmethod
    def keys(self, letters: "NDArray[Any]") -> WordKeys:
        """The keys of some words of one length, which come as rows of code points."""

    @abstractmethod
    def clashes(self, entries: Sequence[str]) -> Iterator[Clash]:
        """Check a fill: each entry that shares a key, at least with the first entry that has it."""


class RunRule(Rule[Value]):
    """A rule between the fills of a run, which `tasks.variety` applies.

    A task that looks at a single fill gives notice that the rule means nothing to it.
    """
