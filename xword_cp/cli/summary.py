"""What the commands say about their fills, in words and in JSON."""

import math
import os
from dataclasses import asdict
from typing import Any

from xword_cp import Fill, Progress, Ranking, Result, Status
from xword_cp.cli.options import STDOUT
from xword_cp.cli.terminal.progress import duration
from xword_cp.cli.wording import counted, stop_cause


def score_phrases(fill: Fill | None) -> list[str]:
    """A phrase about a fill's scores, or none if it has no entry."""
    scores = list(fill.scores.values()) if fill else []
    if not scores:
        return []
    mean = _mean(scores)
    return [f"total score {sum(scores):,.12g}, mean {mean:.1f}, lowest {min(scores):g}"]


def best_so_far(now: Progress) -> str:
    """The progress line of a search that improves its fills."""
    phrases = score_phrases(now.best)
    if now.best and now.bound is not None:
        phrases.append(f"at most {max(0, now.bound - sum(now.best.scores.values())):,g} more")
    return "; ".join([*phrases, duration(now.seconds)])


def score_fields(ranking: Ranking | None) -> dict[str, Any]:
    """For the JSON, the total, mean and lowest score of each fill."""
    each = [list(fill.scores.values()) for fill in ranking.fills] if ranking else []
    return {
        "scores": list(map(_rounded, ranking.scores if ranking else ())),
        "mean_scores": [round(_mean(scores or [0]), 3) for scores in each],
        "lowest_scores": [min(scores, default=0) for scores in each],
    }


def best_fields(ranking: Ranking | None, with_floor: bool) -> dict[str, Any]:
    """The keys that --best adds to the JSON. A run that was stopped early has no ranking."""
    fields = {
        "optimal": bool(ranking and ranking.optimal),
        "bound": _rounded(ranking.bound) if ranking and ranking.bound is not None else None,
        **score_fields(ranking),
    }
    if with_floor:
        fields["floor"] = asdict(ranking.floor) if ranking and ranking.floor else None
    return fields


def how_good(ranking: Ranking) -> str:
    """What is proven about the best fill."""
    text = "proven the best" if ranking.optimal else "the best found"
    if not ranking.optimal and ranking.bound is not None:
        text += f", and none is above {ranking.bound:,.15g}"
    if floor := ranking.floor:
        text = f"at the floor {floor.score:g}, {text}"
        if floor.next is not None:
            text += f"; {floor.next:g} {'has no fill' if floor.next_refuted else 'is undecided'}"
    return text


def written(result: Result, noun: str, out: str, kind: str) -> str:
    """How many fills there are and where, as in `3 fills written to Solutions/`."""
    number = counted(result.fills, noun)
    if out == STDOUT:
        return number
    return f"{number} written to {os.path.join(out, f'sol1.{kind}' if result.fills == 1 else '')}"


def closing_line(result: Result, ranking: Ranking | None, out: str, kind: str) -> str:
    took = f"({result.seconds:.1f} s)"
    if not result.fills:
        if result.status == Status.COMPLETE:
            return f"No fill: {result.reason or 'every possibility was ruled out'} {took}"
        return f"{stop_cause(result.status)} before a fill was found {took}"
    fills = written(result, "fill", out, kind)
    if ranking:
        return f"{fills}: {'; '.join([*score_phrases(ranking.fills[0]), how_good(ranking)])} {took}"
    if result.status == Status.COMPLETE:
        return f"{fills}; there are no more {took}"
    if result.status == Status.LIMIT:
        return f"{fills} {took}"
    return f"{stop_cause(result.status)} with {fills} {took}"


def _mean(scores: list[float]) -> float:
    """The same as `statistics.fmean`, whose module is slow to import."""
    return math.fsum(scores) / len(scores)


def _rounded(total: float) -> float:
    """A total without the noise of adding floats, at any scale."""
    return float(f"{total:.15g}")
