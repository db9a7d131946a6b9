"""What is left of a search, in terms that mean the same to any heuristic, process and release."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from xword_cp.puzzle.cells import Place

# What a slot can do with a required word.
TAKE, LEAVE = "take", "leave"


class Decision(NamedTuple):
    """A cell and its letters, or a slot's name with a required word, and TAKE or LEAVE.

    A choice for a cell is a set of letters, as a string. Mostly it has one.
    """

    subject: Place | tuple[str, str]
    choice: str
    later: tuple[str, ...] = ()


@dataclass(frozen=True)
class Path:
    """A part of the space: the fills that agree with every decision's `choice`, and those that
    agree up to some decision and make one of its `later` choices. Each counts `weight` times.
    """

    decisions: tuple[Decision, ...] = ()
    weight: int = 1

    def split(self) -> tuple[Self, Self] | None:
        """Two paths with this one's fills. The second has half of the topmost later choices."""
        for depth, (subject, choice, later) in enumerate(self.decisions):
            if later:
                above, below = self.decisions[:depth], self.decisions[depth + 1 :]
                kept = (*above, Decision(subject, choice, later[1::2]), *below)
                given = (*above, Decision(subject, later[0], later[2::2]))
                return replace(self, decisions=kept), replace(self, decisions=given)
        return None


@dataclass(frozen=True)
class Frontier:
    """A search has found `fills`, and all others are in `paths`, which do not overlap.

    `covered` estimates the share that is done. `diving` says that a dive left the paths.
    """

    paths: tuple[Path, ...]
    fills: int = 0
    covered: float = 0.0
    diving: bool = False
