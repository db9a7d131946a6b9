"""The words that could go in one slot, each put to the test of a full fill."""

from dataclasses import replace

import numpy as np

from xword_cp.engine.problem import Problem
from xword_cp.errors import XwordError
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.results import Suggestion, Suggestions
from xword_cp.tasks.job import Job

# The kernel's steps for one word in the first round. Each later round allows four times as many.
FIRST_STEPS = 6


def suggest(job: Job, slot: Slot, top: int | None = None) -> Suggestions:
    """Best first, until the `top` best are proven, all are decided, or the job is stopped."""
    if slot.wild:
        raise XwordError(f"{slot.title} runs through a wild cell, so it takes no word")
    number = job.grid.slots.index(slot)
    verdicts: dict[int, bool | None] = {}  # By position on the shelf, which is by score.

    def work(problem: Problem) -> None:
        verdicts.update(dict.fromkeys(problem.whole[number].tolist()))
        cube = None if job.reason else job.core.tightened(problem)
        if cube is None or job.core.has_fill(replace(problem, whole=cube), FIRST_STEPS) is False:
            verdicts.update(dict.fromkeys(verdicts, False))
            return
        verdicts.update(dict.fromkeys(verdicts.keys() - cube[number].tolist(), False))
        steps = FIRST_STEPS
        while undecided := [at for at in _alive(verdicts, top) if verdicts[at] is None]:
            for position in undecided:
                placed = (*cube[:number], np.array([position]), *cube[number + 1 :])
                verdicts[position] = job.core.has_fill(replace(problem, whole=placed), steps)
                job.watch.fills += bool(verdicts[position])
            if any(verdicts[position] is None for position in undecided):
                steps *= 4

    status, known = job.run(work), verdicts.copy()
    candidates = []
    for position in _alive(known, top):
        shelf = job.problem.shelf(slot)
        word, score = job.problem.lexicon.words[shelf.offset + position], shelf.scores[position]
        candidates.append(Suggestion(word=word, score=float(score), proven=bool(known[position])))
    return Suggestions(status=status, candidates=tuple(candidates))


def _alive(verdicts: dict[int, bool | None], top: int | None) -> list[int]:
    return [position for position, verdict in verdicts.items() if verdict is not False][:top]
