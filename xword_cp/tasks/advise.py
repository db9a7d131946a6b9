"""All that someone who is making a grid wants to know of it, the quickest answers first."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from xword_cp.engine.problem import Cube, Positions
from xword_cp.puzzle.cells import OPEN, Place
from xword_cp.puzzle.grid import Slot
from xword_cp.puzzle.results import Advice, Explanation
from xword_cp.tasks.explain import explanations
from xword_cp.tasks.job import PROGRESS_SECONDS, Job
from xword_cp.tasks.suggest import Suggester, reopened

# The kernel's steps for the first try at a fill. Each later one has three times as many.
FIRST_STEPS = 100
# Beliefs look at only this many of a slot's words, since the first answer waits for them.
SAMPLE = 500


def advise(
    job: Job,
    slot: Slot | None,
    top: int,
    matching: str,
    progress: Callable[[Advice], object] | None,
    newest: Sequence[Place] | None = None,
) -> Advice:
    # Even a small grid goes to the kernel, since only that narrows the candidates.
    job.tuning = replace(job.tuning, direct_rows=-1, sample=SAMPLE)
    adviser = _Adviser(job, slot, top, newest)
    last_told: Advice | None = None
    next_due = 0.0

    def tell() -> None:
        nonlocal last_told, next_due
        if progress and job.deadline.elapsed >= next_due and (now := adviser.now()) != last_told:
            last_told = now
            progress(now)
            next_due = job.deadline.elapsed + PROGRESS_SECONDS / 2

    with job.running():
        job.wait_for(lambda: adviser.start(matching))
        tell()
        job.wait_for(adviser.finish, meanwhile=tell)
    return replace(adviser.now(), status=job.result.status)


class _Adviser:
    """Works in the background. `now` gives what is known at any time."""

    def __init__(
        self, job: Job, slot: Slot | None, top: int, newest: Sequence[Place] | None
    ) -> None:
        self._job = self._slot_job = job
        self._newest = newest
        self._top = top
        self._known = Advice()
        self._suggester: Suggester | None = None
        if slot and not slot.wild:
            if slot.given:  # Other words for it are a problem of their own.
                self._slot_job = replace(job, grid=reopened(job, slot))
            self._suggester = Suggester(self._slot_job, job.grid.slots.index(slot), top)

    def now(self) -> Advice:
        if not (suggester := self._suggester):
            return self._known
        candidates, refuted = suggester.candidates().values(), suggester.refuted[: self._top]
        return replace(
            self._known, total=suggester.total, candidates=tuple(candidates), refuted=tuple(refuted)
        )

    def start(self, matching: str) -> None:
        """Find out all that takes no search."""
        job = self._job
        cube = self._suggester.start(matching) if self._suggester else None
        if not self._suggester or self._slot_job is not job:
            cube = job.solver.narrowed()
        self._known = Advice(letters=_letters(job, cube) if cube else {})

    def finish(self) -> None:
        """Seek a fill with ever more work, and between the tries test the slot's words."""
        job, suggester, steps = self._job, self._suggester, FIRST_STEPS
        while (
            fills := job.solver.has_fill(steps=steps, on_fill=self._learn, by_score=True)
        ) is None:
            steps *= 3
            if suggester:
                suggester.test_each()
        if not fills:
            if suggester and self._slot_job is job:
                suggester.refute_all()
            for found in explanations(job, self._newest):
                self._known = replace(self._known, explanation=found, remedy=found.remedy)
        if suggester:
            suggester.finish()

    def _learn(self, fill: Positions) -> None:
        found = Explanation(fillable=True)
        self._known = replace(self._known, fill=self._job.fill(fill), explanation=found)
        if self._suggester and self._slot_job is self._job:
            self._suggester.learn(fill)


def _letters(job: Job, cube: Cube) -> dict[Place, str]:
    """The letters left to each open cell, by whichever of its two slots has fewer words."""
    letters: dict[Place, str] = {}
    slots_and_words = zip(job.grid.slots, cube, strict=True)
    for slot, words in sorted(slots_and_words, key=lambda pair: len(pair[1])):
        wanted = {
            position: place
            for position, place in enumerate(slot.places)
            if slot.pattern[position] == OPEN and place not in letters
        }
        if wanted:
            spelt = job.problem.shelf(slot).letters.take(words, axis=0)
            for position, place in wanted.items():
                (code_points,) = np.bincount(spelt[:, position]).nonzero()
                letters[place] = "".join(map(chr, code_points.tolist()))
    return letters
