"""How far a job has come, and how it ended."""

from dataclasses import dataclass, field
from pathlib import Path

from xword_cp.control import Status
from xword_cp.messages import Message
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Progress:
    """How far a job has come."""

    seconds: float = 0.0
    nodes: int = 0  # The letters that the kernel has tried.
    cubes: int = 0  # The models that CP-SAT has been given.
    fills: int = 0
    covered: float = 0.0  # An estimate of the share of the space that has been searched.
    best: Fill | None = None  # The best fill so far, in a task that improves its fills.
    bound: float | None = None  # No fill has a higher total score.


@dataclass(frozen=True, kw_only=True)
class Result:
    """`fills` were found in `seconds`. `reason` says why there is none, where that is plain.

    A count that ran out of time may have an `estimate` of the total.
    """

    status: Status
    fills: int
    seconds: float
    reason: str | None = None
    estimate: int | None = None


@dataclass(frozen=True, kw_only=True)
class Fault:
    """What is wrong with a `file` of a folder, or with the folder as a whole if that is None."""

    file: str | None
    cause: str


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """A folder has so many solution `files`, of which so many are valid, distinct `fills`."""

    status: Status = Status.COMPLETE
    files: int
    fills: int
    faults: tuple[Fault, ...]

    @property
    def ok(self) -> bool:
        return self.status == Status.COMPLETE and not self.faults


@dataclass(frozen=True, kw_only=True)
class Floor:
    """The highest floor that was filled, the `next` one above it, and whether that has no fill."""

    score: float
    next: float | None
    next_refuted: bool


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """The best `fills` found, best first, and their total `scores`. `optimal` takes a proof.

    No fill has a total above `bound`. If words were wanted, each fill has those that it has
    `placed`, and those that it has `left_out`.
    """

    status: Status
    fills: tuple[Fill, ...]
    scores: tuple[float, ...]
    optimal: bool
    bound: float | None = None
    floor: Floor | None = None
    reason: str | None = None
    placed: tuple[tuple[str, ...], ...] = ()
    left_out: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How one grid of a batch fared. It has a `result` or an `error`, or neither if the batch was
    cancelled before its turn. A search for the best fills gives their `ranking` too.
    """

    name: str
    path: Path
    grid: Grid | None = None  # None if it was not read.
    result: Result | None = None
    ranking: Ranking | None = None
    error: Exception | None = None
    seconds: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Layouts:
    """Free-form `fills`, best first, and the number of `crossings` in each."""

    status: Status
    fills: tuple[Fill, ...]
    crossings: tuple[int, ...]
    left_out: dict[str, str]  # The words that the best one lacks, each with the reason.


class Change(Message):
    """The advice to change a puzzle, and the grid and rules that it leads to.

    An explanation's fields are the keys of its JSON, so the remedy travels inside the text.
    """

    remedy: tuple[Grid, Rules] | None = None

    @classmethod
    def to(cls, grid: Grid, rules: Rules, advice: str) -> "Change":
        change = cls(advice)
        change.remedy = grid, rules
        return change

    def __deepcopy__(self, memo: object) -> "Change":
        return self  # Nothing in it can change, and `dataclasses.asdict` would copy the grid.


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """Why a grid has no fill, or else where it is tightest."""

    status: Status = Status.COMPLETE
    fillable: bool | None = None  # None if the search was stopped before it could tell.
    conflict: tuple[str, ...] = ()  # Slots that cannot be filled together.
    minimal: bool = False  # Whether they could be, without any one of them.
    reason: str | None = None
    change: str | None = None  # It was checked to resolve the conflict.
    change_fills_grid: bool = False
    tightest: dict[str, int] = field(default_factory=dict)  # Slots, with their number of words.

    @property
    def remedy(self) -> tuple[Grid, Rules] | None:
        """The grid and the rules after the `change`, unless that is a change to the list."""
        return self.change.remedy if isinstance(self.change, Change) else None


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A word for a slot: `proven` to lead to a full fill, or else undecided.

    The fill that proved it has the `mean_score` and the `lowest_score`.
    """

    word: str
    score: float
    proven: bool
    mean_score: float | None = None
    lowest_score: float | None = None


@dataclass(frozen=True, kw_only=True)
class Suggestions:
    """A slot's `candidates`, best first, without the proven dead ends."""

    status: Status
    candidates: tuple[Suggestion, ...]


@dataclass(frozen=True, kw_only=True)
class Advice:
    """What is known so far about a grid that is being made, and about one of its slots."""

    status: Status | None = None  # None while the search goes on.
    letters: dict[Place, str] = field(default_factory=dict)  # What each open cell can still take.
    fill: Fill | None = None
    explanation: Explanation = field(default_factory=Explanation)
    remedy: tuple[Grid, Rules] | None = None  # The explanation's.
    total: int = 0  # How many of the slot's words are not known to be dead ends.
    candidates: tuple[Suggestion, ...] = ()  # The best of those words.
    refuted: tuple[Suggestion, ...] = ()  # Former candidates, which proved to be dead ends.
