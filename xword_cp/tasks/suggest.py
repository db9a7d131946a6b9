"""The words that could go in one slot, each put to the test of a full fill."""

from xword_cp.errors import XwordError
from xword_cp.puzzle.grid import OPEN, Slot
from xword_cp.puzzle.results import Suggestion, Suggestions
from xword_cp.puzzle.words import DEFAULT_SCORE
from xword_cp.tasks.job import Job

# The kernel's steps for one word in the first round. Each later round allows four times as many.
FIRST_STEPS = 6


def suggest(job: Job, slot: Slot, top: int | None = None) -> Suggestions:
    """Best first, until the `top` best are proven, all are decided, or the job is stopped."""
    if slot.wild:
        raise XwordError(f"{slot.title} runs through a wild cell, so it takes no word")
    number = job.grid.slots.index(slot)
    verdicts: dict[str, bool | None] = {}

    def score(word: str) -> float:
        return float(job.words.get(word, DEFAULT_SCORE))

    def has_fill(word: str, steps: int) -> bool | None:
        spelling = zip(slot.places, slot.pattern, word, strict=True)
        return job.solver.has_fill({at: x for at, old, x in spelling if old == OPEN}, steps=steps)

    def work() -> None:
        words = job.problem.shelf(slot).words
        ranked = sorted((words[at] for at in job.problem.whole[number]), key=score, reverse=True)
        verdicts.update(dict.fromkeys(ranked))
        cube = None if job.solver.reason else job.solver.narrowed()
        if cube is None or job.solver.has_fill(steps=FIRST_STEPS) is False:
            verdicts.update(dict.fromkeys(ranked, False))
            return
        verdicts.update(dict.fromkeys(verdicts.keys() - {words[at] for at in cube[number]}, False))
        steps = FIRST_STEPS
        while undecided := [word for word in _alive(verdicts, top) if verdicts[word] is None]:
            for word in undecided:
                verdicts[word] = has_fill(word, steps)
                job.statistics.fills += bool(verdicts[word])
            if any(verdicts[word] is None for word in undecided):
                steps *= 4

    status, known = job.run(work), verdicts.copy()
    found = (Suggestion(word=x, score=score(x), proven=bool(known[x])) for x in _alive(known, top))
    return Suggestions(status=status, candidates=tuple(found))


def _alive(verdicts: dict[str, bool | None], top: int | None) -> list[str]:
    return [word for word, verdict in verdicts.items() if verdict is not False][:top]
