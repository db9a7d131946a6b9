"""The rules between the fills of a run."""

from collections.abc import Iterator
from typing import Any

from xword_cp.puzzle.rules.kinds import Relaxation, RunRule, Trial


class NoReuse(RunRule[bool]):
    """The fills of a run share no entry, but for given and included ones."""

    @classmethod
    def cleaned(cls, value: object) -> bool:
        return bool(value)

    def digest(self) -> list[Any]:
        """Only a count takes both this rule and a checkpoint, and it has no use for the rule."""
        return []

    def relaxations(self, trial: Trial) -> Iterator[Relaxation]:
        """The rule never stands in the way of a first fill."""
        return iter(())
