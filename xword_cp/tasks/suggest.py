"""The words that could go in one slot, each put to the test of a full fill."""

from dataclasses import replace
from itertools import islice

import numpy as np

from xword_cp.errors import XwordError
from xword_cp.puzzle.grid import OPEN, Slot
from xword_cp.puzzle.results import Suggestion, Suggestions
from xword_cp.tasks.job import Job

# The kernel's steps for one word in the first round. Each later round allows four times as many.
FIRST_STEPS = 6


def suggest(job: Job, slot: Slot, top: int | None = None) -> Suggestions:
    """Best first, until the `top` best are proven, all are decided, or the job is stopped."""
    if slot.wild:
        raise XwordError(f"{slot.title} runs through a wild cell, so it takes no word")
    number = job.grid.slots.index(slot)
    alive: dict[str, Suggestion] = {}  # Always ready to return, so that a stop is prompt.

    def has_fill(word: str, steps: int) -> bool | None:
        spelling = zip(slot.places, slot.pattern, word, strict=True)
        return job.solver.has_fill({at: x for at, old, x in spelling if old == OPEN}, steps=steps)

    def work() -> None:
        if job.solver.reason or not (cube := job.solver.narrowed()):
            return
        shelf = job.problem.shelf(slot)
        order = cube[number][np.argsort(-shelf.scores[cube[number]], kind="stable")].tolist()
        ranked = (
            Suggestion(word=shelf.words[at], score=float(shelf.scores[at]), proven=False)
            for at in order
        )

        def undecided() -> list[Suggestion]:
            for candidate in islice(ranked, top and min(top - len(alive), len(order))):
                alive[candidate.word] = candidate
            return [candidate for candidate in alive.values() if not candidate.proven]

        steps = FIRST_STEPS
        if undecided() and job.solver.has_fill(steps=steps) is False:
            alive.clear()
            return
        while some := undecided():
            hard = False
            for candidate in some:
                if verdict := has_fill(candidate.word, steps):
                    alive[candidate.word] = replace(candidate, proven=True)
                    job.statistics.fills += 1
                elif verdict is None:
                    hard = True
                else:
                    del alive[candidate.word]
            steps *= 4 if hard else 1

    return Suggestions(status=job.run(work), candidates=tuple(alive.values()))
