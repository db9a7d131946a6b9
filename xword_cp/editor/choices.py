"""A search that the user waits for sends its `leader` as it goes, and then its `choices`."""

import gc
import statistics
from collections.abc import Callable

from xword_cp import api
from xword_cp.editor.answers import Reply, Send, in_page_terms
from xword_cp.puzzle.words import DEFAULT_SCORE, WordList

CHOICES = 3


def leaders(send: Send, choice: Callable[[api.Fill], Reply]) -> Callable[[api.Progress], None]:
    gc.collect()  # The last search on all cores has left its memory in cycles.
    leader = None

    def tell(now: api.Progress) -> None:
        nonlocal leader
        if now.best and now.best != leader:
            send({"leader": choice(leader := now.best)})

    return tell


def score_fields(words: WordList, entries: list[str]) -> Reply:
    scored = sorted((words.get(entry, DEFAULT_SCORE), entry) for entry in entries)
    return {"mean": statistics.fmean(x for x, _ in scored), "lowest": scored[:3]} if scored else {}


def why_none(found: api.Ranking, wanted: str) -> str:
    if found.status != api.Status.COMPLETE:
        return f"No {wanted} was found in the time. More blocks or looser rules would help."
    return f"There is no {wanted}" + (f": {in_page_terms(found.reason)}." if found.reason else ".")
