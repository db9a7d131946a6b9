"""What all searches share that the user waits for: Fill, Improve, and the new puzzles.

A *choice* is a result that the user can accept: a document, with its scores or a summary. While
such a search runs it sends its *leader*, the best choice so far. At its end it sends a few choices.
"""

import gc
import statistics
from collections.abc import Callable

from xword_cp import Fill, Progress, Ranking, Rules, Status, WordList
from xword_cp.editor.replies import Reply, worded

# With the present grid beside them, this many choices still fit across a laptop's screen.
CHOICES = 3
# A choice names this many of its weakest entries.
LOWEST_NAMED = 3
# An entry that the list lacks has this score in `Fill.scores`, and so it has here.
UNLISTED_SCORE = 50.0


def following_the_leader(on_leader: Callable[[Fill], object]) -> Callable[[Progress], None]:
    """Make the `progress` function for a new search. It hands on each new best fill once."""
    gc.collect()  # The last search on all cores has left its memory in cycles.
    leader = None

    def progress(now: Progress) -> None:
        nonlocal leader
        if now.best and now.best != leader:
            leader = now.best
            on_leader(leader)

    return progress


def score_fields(words: WordList, entries: list[str]) -> Reply:
    """The `mean` score of some entries, the `lowest` and the `unlisted`, unless there are none."""
    if not entries:
        return {}
    scored = sorted((words.get(entry, UNLISTED_SCORE), entry) for entry in entries)
    return {
        "mean": statistics.fmean(score for score, _ in scored),
        "lowest": [each for each in scored if each[1] in words][:LOWEST_NAMED],
        "unlisted": [entry for entry in entries if entry not in words],
    }


def why_none(found: Ranking, wanted: str, words: WordList, rules: Rules) -> str:
    """Say why a search has found nothing. `wanted` is what it looked for, such as `grid`."""
    if too_high := floor_above_all(words, rules):
        return too_high
    if found.status == Status.INTERRUPTED:
        return f"It was stopped before it had found a {wanted.removeprefix('other ')}."
    if found.status != Status.COMPLETE:
        return f"No {wanted} was found in the time. More blocks or looser rules would help."
    if found.reason:
        return f"There is no {wanted}: {worded(found.reason)}."
    return f"There is no {wanted}."


def floor_above_all(words: WordList, rules: Rules) -> str | None:
    if rules.min_score is None:
        return None
    highest = max(words.values(), default=0)
    if rules.min_score <= highest:
        return None
    return f"The floor is {rules.min_score:g}, but no word scores more than {highest:g}. Lower it."
