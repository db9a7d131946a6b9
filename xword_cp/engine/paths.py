"""What is left of a search, in terms that mean the same to any heuristic, process and release.

A *decision* is one branching of the search, a *path* is a row of decisions that marks out a part of
the space, and the *frontier* is the paths that hold all fills that have not been found yet.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from xword_cp.puzzle.cells import Place

# The two things that a slot can do with a required word.
TAKE = "take"
LEAVE = "leave"


class Decision(NamedTuple):
    """The `choice` that is being searched for a `subject`, and the choices that come `later`.

    Mostly the subject is a cell, and a choice is a string of the letters that it may have, usually
    just one. Or the subject is a slot's name with a required word, and a choice is TAKE or LEAVE.
    """

    subject: Place | tuple[str, str]
    choice: str
    later: tuple[str, ...] = ()


@dataclass(frozen=True)
class Path:
    """A part of the space, in which each fill counts `weight` times.

    A path has the fills that agree with the `choice` of every decision. It also has those that
    agree with the choices up to some decision, and then make one of its `later` choices.
    """

    decisions: tuple[Decision, ...] = ()
    weight: int = 1

    def split(self) -> tuple[Self, Self] | None:
        """Share this path's fills between two paths. Return None if it has no later choices.

        The second path gets half of the later choices of the topmost decision that has any.
        """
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

    `covered` estimates the share of the search that is done. `diving` says that the paths were left
    by a dive, which should then go on with them, and not by a sweep.
    """

    paths: tuple[Path, ...]
    fills: int = 0
    covered: float = 0.0
    diving: bool = False
