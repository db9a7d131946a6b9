"""The words that could go in one slot, each put to the test of a full fill."""

import fnmatch
import re
import statistics
from collections import deque
from dataclasses import replace

import numpy as np

from xword_cp.engine.problem import Cube, Positions
from xword_cp.errors import XwordError
from xword_cp.puzzle.cells import OPEN
from xword_cp.puzzle.editing import as_cleared, edited
from xword_cp.puzzle.grid import Grid, Slot
from xword_cp.puzzle.results import Suggestion, Suggestions
from xword_cp.puzzle.rules import pair_rules, refusal
from xword_cp.tasks.job import Job

# The kernel's steps for one word in the first round. Each later round allows three times as many.
FIRST_STEPS = 3
# Until some fill is known, each round first seeks one, with this many times the steps of a word.
ANY_FILL = 150


def suggest(job: Job, slot: Slot, top: int | None = None) -> Suggestions:
    """Test a slot's words, best first, until the `top` best are proven or all are decided."""
    if slot.wild:
        raise XwordError(f"{slot.title} runs through a wild cell, so it takes no word")
    number = job.grid.slots.index(slot)
    job.grid = reopened(job, slot)
    search = Suggester(job, number, top)

    def work() -> None:
        search.start()
        search.finish()

    status = job.run(work)
    found = search.candidates()
    ties = job.problem.shelf(slot).ties.tolist() if found else []

    def merit(position: int) -> tuple[float, int, bool, float]:
        word = found[position]
        return word.score, ties[position], word.proven, word.mean_score or 0

    ranked = sorted(found, key=merit, reverse=True)[:top]
    return Suggestions(status=status, candidates=tuple(found[position] for position in ranked))


def reopened(job: Job, slot: Slot) -> Grid:
    """The grid with a full slot cleared. The slot's present entry stays one of its candidates."""
    if not slot.given:
        return job.grid
    return edited(job.grid, reopen=[slot.name], held=_on_trust(job, slot))


def _on_trust(job: Job, slot: Slot) -> list[str]:
    """The other entries that pass only because they are written in full, and so must stay so."""
    given = [other for other in job.grid.slots if other.given and other != slot]
    trusted = {
        other.name
        for other in given
        if refusal(job.words, job.rules, as_cleared(other), other.pattern)
    }
    for rule in pair_rules(job.rules):
        for clash in rule.clashes([other.pattern for other in given]):
            trusted |= {given[clash.first].name, given[clash.second].name}
    return sorted(trusted)


class Suggester:
    """Tests the `top` best words that are left to a slot. Any thread may read its lists."""

    def __init__(self, job: Job, number: int, top: int | None) -> None:
        self._job, self._number, self._top, self._slot = job, number, top, job.grid.slots[number]
        self._waiting: deque[int] = deque()
        self._candidates: dict[int, Suggestion] = {}
        self._steps = FIRST_STEPS
        self._has_fill = False
        self.refuted: list[Suggestion] = []

    @property
    def total(self) -> int:
        return len(self._candidates) + len(self._waiting)

    def candidates(self) -> dict[int, Suggestion]:
        """The words under test, by their positions on the shelf, the most promising first."""
        return self._candidates.copy()

    def start(self, matching: str = "") -> Cube | None:
        """Line up the words by score, and equal ones by belief. Return the narrowed cube."""
        job, shelf = self._job, self._job.problem.shelf(self._slot)
        believed = job.solver.believed(self._number)
        cube = believed[0] if believed else None
        words = (cube or job.problem.whole)[self._number]
        beliefs = believed[1] if believed else np.zeros(len(words))
        order = np.lexsort((-beliefs, -shelf.ties[words], -shelf.scores[words]))
        self._waiting += words[order].tolist()
        if matching:
            fits = re.compile(fnmatch.translate(f"*{matching}*")).match
            self._waiting = deque(at for at in self._waiting if fits(shelf.words[at]))
        self._top_up()
        if not cube:
            self.refute_all()
        return cube

    def finish(self) -> None:
        while not all(each.proven for each in self._candidates.values()):
            # Any fill proves one word, and is the start from which the others are quick to reach.
            if self._has_fill or self._seek_fill() is not False:
                self.test_each()

    def _seek_fill(self) -> bool | None:
        steps = ANY_FILL * self._steps
        verdict = self._job.solver.has_fill(steps=steps, on_fill=self.learn, by_score=True)
        if verdict is False:
            self.refute_all()
        return verdict

    def refute_all(self) -> None:
        self._waiting.clear()
        self.refuted += self._candidates.values()
        self._candidates = {}

    def test_each(self) -> None:
        verdicts = [self._test(at) for at, each in self.candidates().items() if not each.proven]
        if None in verdicts:
            self._steps *= 3
        self._top_up()

    def learn(self, fill: Positions) -> None:
        """Note a full fill, which proves the word that it has in this slot."""
        self._has_fill = True
        position = fill[self._number]
        if (candidate := self._candidates.get(position)) and not candidate.proven:
            scores = self._job.fill(fill).scores.values()
            mean = round(statistics.fmean(scores), 3)
            proven = replace(candidate, proven=True, mean_score=mean, lowest_score=min(scores))
            self._candidates[position] = proven
            self._job.statistics.fills += 1

    def _top_up(self) -> None:
        shelf = self._job.problem.shelf(self._slot)
        while self._waiting and len(self._candidates) != self._top:
            at = self._waiting.popleft()
            word, score = shelf.words[at], float(shelf.scores[at])
            self._candidates[at] = Suggestion(word=word, score=score, proven=False)

    def _test(self, position: int) -> bool | None:
        word = self._candidates[position].word
        spelling = zip(self._slot.places, self._slot.pattern, word, strict=True)
        letters = {place: letter for place, symbol, letter in spelling if symbol == OPEN}
        verdict = self._job.solver.has_fill(letters, steps=self._steps, on_fill=self.learn)
        if verdict is False:
            self.refuted.append(self._candidates.pop(position))
        return verdict
