"""The words that could go in one slot, each put to the test of a full fill."""

import statistics
from dataclasses import replace
from itertools import islice

import numpy as np

from xword_cp.engine.problem import Cube, Positions
from xword_cp.errors import XwordError
from xword_cp.puzzle.editing import edited
from xword_cp.puzzle.fill import entry_scores
from xword_cp.puzzle.grid import OPEN, Grid, Slot
from xword_cp.puzzle.results import Suggestion, Suggestions
from xword_cp.tasks.job import Job

# The kernel's steps for one word in the first round. Each later round allows three times as many.
FIRST_STEPS = 3
# Until there is some fill, each round starts with this many times as many steps to find one.
ANY_FILL = 150


def suggest(job: Job, slot: Slot, top: int | None = None) -> Suggestions:
    """Best first, until the `top` best are proven, all are decided, or the job is stopped."""
    if slot.wild:
        raise XwordError(f"{slot.title} runs through a wild cell, so it takes no word")
    number = job.grid.slots.index(slot)
    if slot.given:
        job.grid = _reopened(job.grid, slot)
    search = _Suggester(job, number, top)
    status = job.run(search.work)
    found = (search.undecided.copy() | search.proven.copy()).items()
    ties = job.problem.shelf(slot).ties.tolist() if found else []
    ranked = sorted(
        found, key=lambda x: (-x[1].score, -ties[x[0]], not x[1].proven, -(x[1].mean_score or 0))
    )
    return Suggestions(status=status, candidates=tuple(each for _, each in ranked[:top]))


def _reopened(grid: Grid, slot: Slot) -> Grid:
    """As for a refill, but the present entry is a candidate too."""
    cleared = edited(grid, refill=[slot.name])
    keep = {**cleared.keep, slot.name: slot.pattern}
    return replace(cleared, keep=keep, avoid=grid.avoid)


class _Suggester:
    """`proven` and `undecided` hold at any time, by position, so that a stop is prompt."""

    def __init__(self, job: Job, number: int, top: int | None) -> None:
        self._job, self._number, self._top, self._slot = job, number, top, job.grid.slots[number]
        self.proven: dict[int, Suggestion] = {}
        self.undecided: dict[int, Suggestion] = {}

    def work(self) -> None:
        job, steps = self._job, FIRST_STEPS
        if job.solver.reason or not (cube := job.solver.narrowed()):
            return
        self._waiting = iter(self._by_promise(cube))
        filled = False
        while self._top_up():
            # Any fill proves one word, and is the start from which the others are quick to reach.
            if not (filled or self.proven):
                verdict = job.solver.has_fill(
                    steps=ANY_FILL * steps, witness=self._prove, choosy=True
                )
                if verdict is False:
                    self.undecided.clear()
                    return
                filled = bool(verdict)
            verdicts = [self._test(position, steps) for position in list(self.undecided)]
            steps *= 3 if None in verdicts else 1

    def _by_promise(self, cube: Cube) -> list[int]:
        """By score, and equal ones by the belief that the rest then fills well."""
        some, shelf = cube[self._number], self._job.problem.shelf(self._slot)
        beliefs = self._job.solver.beliefs(self._number, some)
        return list(some[np.lexsort((-beliefs, -shelf.ties[some], -shelf.scores[some]))].tolist())

    def _top_up(self) -> bool:
        shelf = self._job.problem.shelf(self._slot)
        room = self._top and min(self._top, len(shelf.words)) - len(self.proven) - len(
            self.undecided
        )
        for at in islice(self._waiting, room):
            word, score = shelf.words[at], float(shelf.scores[at])
            self.undecided[at] = Suggestion(word=word, score=score, proven=False)
        return bool(self.undecided)

    def _test(self, position: int, steps: int) -> bool | None:
        spelling = zip(
            self._slot.places, self._slot.pattern, self.undecided[position].word, strict=True
        )
        letters = {place: letter for place, symbol, letter in spelling if symbol == OPEN}
        verdict = self._job.solver.has_fill(letters, steps=steps, witness=self._prove)
        if verdict is False:
            del self.undecided[position]
        return verdict

    def _prove(self, fill: Positions) -> None:
        if fill[self._number] not in self.undecided:
            return
        scores, position = (
            entry_scores(self._job.fill(fill), self._job.words.scores),
            fill[self._number],
        )
        self.proven[position] = replace(
            self.undecided[position],
            proven=True,
            mean_score=round(statistics.fmean(scores), 3),
            lowest_score=min(scores),
        )
        del self.undecided[position]
        self._job.statistics.fills += 1
