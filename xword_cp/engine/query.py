"""A *query* is what is asked of a problem."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from xword_cp.engine.problem import Problem
from xword_cp.engine.scoring import Scoring, scoring_of
from xword_cp.engine.tuning import Tuning
from xword_cp.engine.viewer import ModelViewer
from xword_cp.puzzle.cells import Place

# If more fills than this are wanted, the time to all of them matters more than that to the first.
MANY_FILLS = 1000


class Goal(Enum):
    LIST = auto()  # Fills to show or write, which must come out of the model.
    COUNT = auto()  # Only the number of fills.
    DECIDE = auto()  # Whether there are fills. The kernel's own are enough to show that.


@dataclass(frozen=True, eq=False)
class Query:
    """A search of a problem, which ends at `limit` fills.

    If it is `resumable`, it goes on from there to a point that paths can describe. It may assume
    `letters` in some cells, or that only a `part` of the problem has to be filled.

    A `hint` has the letters of an earlier fill, perhaps of a slightly different grid. The search
    tries them first, so a hint changes the order of the fills and never the set.

    `show_model` gets a description of each of the first few models that CP-SAT is given. Queries
    that are to count those together must be given one `ModelViewer`, or be copies of one query.
    """

    problem: Problem
    tuning: Tuning
    seed: int = 0
    goal: Goal = Goal.LIST
    limit: int | None = None
    resumable: bool = False
    by_score: bool = True  # Whether the first fill should be a good one.
    letters: Mapping[Place, str] = field(default_factory=dict)
    part: Problem | None = None
    hint: Mapping[Place, str] = field(default_factory=dict)
    show_model: Callable[[str], object] | None = None

    def __post_init__(self) -> None:
        if self.show_model and not self.viewer:
            object.__setattr__(self, "show_model", ModelViewer(self.show_model))

    @property
    def viewer(self) -> ModelViewer | None:
        """The same object as `show_model`, under the type that it has once the query is made."""
        return self.show_model if isinstance(self.show_model, ModelViewer) else None

    @cached_property
    def hinted_letters(self) -> dict[Place, str]:
        """The part of the hint that can steer a search: single letters in open cells."""
        if not self.hint or self.goal == Goal.COUNT:
            return {}
        places = (self.part or self.problem).open_places
        letters = {place: self.hint.get(place, "") for place in places}
        return {place: letter for place, letter in letters.items() if len(letter) == 1}

    @property
    def is_hinted(self) -> bool:
        """Whether there are any `hinted_letters`. This is quicker than listing them."""
        if not self.hint or self.goal == Goal.COUNT:
            return False
        places = (self.part or self.problem).open_places
        return any(len(self.hint.get(place, "")) == 1 for place in places)

    @property
    def scoring(self) -> Scoring:
        return scoring_of(self.problem)

    @property
    def exhaustive(self) -> bool:
        """Whether so many fills are wanted that the search may well have to cover the space."""
        return self.limit is None or self.limit > MANY_FILLS

    @property
    def needs_model(self) -> bool:
        """Whether cubes go to CP-SAT. Otherwise the kernel's word is enough."""
        return self.goal == Goal.LIST or not self.problem.is_exact
