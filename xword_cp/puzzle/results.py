"""How far a job has come, and how it ended."""

from dataclasses import dataclass, field

from xword_cp.control import Status
from xword_cp.puzzle.cells import Place
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.grid import Grid
from xword_cp.puzzle.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Progress:
    """After `seconds`: the letters that were tried (`nodes`), the `cubes` given to CP-SAT, the
    `fills`, an estimate of the share of the space that is `covered`, and the `best` fill so far,
    with a `bound` on the total score of any.
    """

    seconds: float = 0.0
    nodes: int = 0
    cubes: int = 0
    fills: int = 0
    covered: float = 0.0
    best: Fill | None = None
    bound: float | None = None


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
    """Of a folder's solution `files`, `fills` are valid and distinct."""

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

    No fill has a total above `bound`.
    """

    status: Status
    fills: tuple[Fill, ...]
    scores: tuple[float, ...]
    optimal: bool
    bound: float | None = None
    floor: Floor | None = None
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class Layouts:
    """Free-form `fills`, best first, and their `crossings`. The best has `left_out` some words."""

    status: Status
    fills: tuple[Fill, ...]
    crossings: tuple[int, ...]
    left_out: dict[str, str]  # With the reason.


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """`fillable` is None if the search was stopped before it could tell.

    With a fill, `tightest` has the slots with the fewest candidates, and their number. Without,
    the slots of `conflict` cannot be filled together, and `change` was checked to resolve that.
    """

    status: Status = Status.COMPLETE
    fillable: bool | None = None
    conflict: tuple[str, ...] = ()
    minimal: bool = False
    reason: str | None = None
    change: str | None = None
    change_fills_grid: bool = False
    tightest: dict[str, int] = field(default_factory=dict)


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
    """What is known so far of a grid that is being made, and of one of its slots.

    Each open cell has some `letters` left. The grid has a `fill`, or else an `explanation`, whose
    change gives the `remedy`. The slot has a `total` of words that are not known to be dead ends.
    The `candidates` are the best of them, and the `refuted` were among those.
    """

    status: Status | None = None  # None while the search goes on.
    letters: dict[Place, str] = field(default_factory=dict)
    fill: Fill | None = None
    explanation: Explanation = field(default_factory=Explanation)
    remedy: tuple[Grid, Rules] | None = None
    total: int = 0
    candidates: tuple[Suggestion, ...] = ()
    refuted: tuple[Suggestion, ...] = ()
