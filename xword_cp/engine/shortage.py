"""Reasons for no fill that the candidates alone prove, in the user's terms."""

from collections import defaultdict

import numpy as np

from xword_cp.engine.problem import Candidates, Problem
from xword_cp.errors import counted
from xword_cp.puzzle.grid import OPEN, Slot


def plain_reason(problem: Problem) -> str | None:
    by_length: dict[int, list[Candidates]] = defaultdict(list)
    by_pattern: dict[str, list[Candidates]] = defaultdict(list)
    holders: dict[str, Slot] = {}
    for slot, some in zip(problem.slots, problem.whole, strict=True):
        if slot.given and (first := holders.setdefault(slot.pattern, slot)) is not slot:
            return f"{first.title} and {slot.title} are both `{slot.pattern}`"
        if not len(some):
            return f"no {'other ' * bool(slot.avoid)}word fits {slot.title}, `{slot.shown}`"
        if not slot.wild:
            by_length[len(slot.pattern)].append(some)
            by_pattern[slot.shown].append(some)

    for word in problem.required:
        if not any(problem.overlay.position(word) in x for x in by_length.get(len(word), ())):
            return f"no slot can take the included word `{word}`"
    for pattern, group in by_pattern.items():
        if pattern.strip(OPEN) and (found := _supply(group)) < len(group):
            return f"{len(group)} slots like `{pattern}`, but {counted(found, 'such word')}"
    for length, group in by_length.items():
        if (found := _supply(group)) < len(group):
            left = " left for them" * (found < len(problem.overlay.shelves[length].words))
            return f"{len(group)} slots of length {length}, but {counted(found, 'such word')}{left}"
    return None


def _supply(group: list[Candidates]) -> int:
    """How many words some slots have between them; at least their number, if that is plain."""
    most = max(map(len, group))
    return most if most >= len(group) else len(np.unique(np.concatenate(group)))
