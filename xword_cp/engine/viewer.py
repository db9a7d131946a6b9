"""Showing a user the first few models that CP-SAT is given. `description` has their text."""

import itertools
from collections.abc import Callable

# A run may give CP-SAT millions of cubes. A few are enough to see how they differ.
MODELS_SHOWN = 3


class ModelViewer:
    """Hands `show` the descriptions of the first MODELS_SHOWN models, from any thread.

    All queries that have the same viewer share that number, so a job makes one for all of them.
    """

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show = show
        self._numbers = itertools.count(1)

    def __call__(self, description: str) -> object:
        return self._show(description)

    def next_number(self) -> int | None:
        """Number one more model, from 1. Return None if that model is not to be shown."""
        number = next(self._numbers)
        return number if number <= MODELS_SHOWN else None
