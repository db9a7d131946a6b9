"""What `solve` says about its fills."""

import os
import statistics
from dataclasses import dataclass, field
from typing import Any

from xword_cp.cli import running
from xword_cp.control import Status
from xword_cp.errors import counted
from xword_cp.formats.grids.crossword import FillFormat
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.results import Result
from xword_cp.store.files import STDOUT


@dataclass
class Seen:
    """What is remembered of the fills: the first `room` of them, and with --best their scores."""

    room: int = 1
    fills: list[Fill] = field(default_factory=list)
    scores: list[list[float]] = field(default_factory=list)
    optimal: bool = False


def score_line(seen: Seen) -> str:
    if not (scores := seen.scores[0] if seen.scores else []):
        return ""
    mean = statistics.fmean(scores)
    return f"total score {sum(scores):,g}, mean {mean:.1f}, lowest {min(scores):g}; "


def score_fields(seen: Seen) -> dict[str, Any]:
    return {
        "optimal": seen.optimal,
        "scores": [round(sum(scores), 6) for scores in seen.scores],
        "mean_scores": [round(statistics.fmean(scores or [0]), 3) for scores in seen.scores],
        "lowest_scores": [min(scores, default=0) for scores in seen.scores],
    }


def closing_line(result: Result, seen: Seen, out: str, kind: FillFormat) -> str:
    took = f"({result.seconds:.1f} s)"
    if not result.fills:
        if result.status == Status.COMPLETE:
            return f"No fill: {result.reason or 'every possibility was ruled out'} {took}"
        return f"{running.stop_cause(result.status)} before a fill was found {took}"
    fills = counted(result.fills, "fill")
    if out != STDOUT:
        fills += " written to " + os.path.join(out, f"sol1.{kind}" if result.fills == 1 else "")
    if seen.scores:
        proof = "proven the best" if seen.optimal else "the best found"
        return f"{fills}: {score_line(seen)}{proof} {took}"
    if result.status == Status.COMPLETE:
        return f"{fills}; there are no more {took}"
    if result.status == Status.LIMIT:
        return f"{fills} {took}"
    return f"{running.stop_cause(result.status)} with {fills} {took}"
