"""What `solve` says about its fills."""

import os
import statistics
from dataclasses import asdict, dataclass, field
from typing import Any

from xword_cp.api import Progress, Ranking, WordList
from xword_cp.cli import running
from xword_cp.cli.terminal.progress import duration
from xword_cp.control import Status
from xword_cp.formats.grids.crossword import FillFormat
from xword_cp.messages import counted
from xword_cp.puzzle.fill import Fill, entry_scores
from xword_cp.puzzle.results import Result
from xword_cp.puzzle.words import capital
from xword_cp.store.files import STDOUT


@dataclass
class Seen:
    """What is remembered of the fills: the first `room` of them, and with --best the ranking."""

    room: int = 1
    fills: list[Fill] = field(default_factory=list)
    words: WordList = field(default_factory=lambda: WordList({}))
    ranking: Ranking | None = None

    def scores(self, fill: Fill) -> list[float]:
        return entry_scores(fill, self.words.scores)

    def score_line(self, fill: Fill | None) -> str:
        if not (scores := self.scores(fill) if fill else []):
            return ""
        mean = statistics.fmean(scores)
        return f"total score {sum(scores):,.12g}, mean {mean:.1f}, lowest {min(scores):g}; "

    def progress_line(self, now: Progress) -> str:
        gap = ""
        if now.best and now.bound is not None:
            gap = f"at most {max(0, now.bound - sum(self.scores(now.best))):,g} more; "
        return self.score_line(now.best) + gap + duration(now.seconds)


def also_changed(fill: Fill) -> str:
    """The entries that a refill has changed, though they were not named."""
    if not fill.unfilled.avoid:
        return ""
    entries, slots = fill.entries, fill.unfilled.slots
    changed = (
        x for x in slots if x.keep and not x.former and entries.get(x.name, x.keep) != x.keep
    )
    return ", ".join(
        f"{x.name} {capital(x.keep or '')} to {capital(entries[x.name])}" for x in changed
    )


def score_fields(seen: Seen, with_floor: bool) -> dict[str, Any]:
    ranking = seen.ranking
    each = [seen.scores(fill) for fill in ranking.fills] if ranking else []
    fields = {
        "optimal": bool(ranking and ranking.optimal),
        "bound": _rounded(ranking.bound) if ranking and ranking.bound is not None else None,
        "scores": list(map(_rounded, ranking.scores if ranking else ())),
        "mean_scores": [round(statistics.fmean(scores or [0]), 3) for scores in each],
        "lowest_scores": [min(scores, default=0) for scores in each],
    }
    floor = asdict(ranking.floor) if ranking and ranking.floor else None
    return fields | {"floor": floor} if with_floor else fields


def _rounded(total: float) -> float:
    """Without the noise of adding floats, at any scale."""
    return float(f"{total:.15g}")


def verdict(fields: dict[str, Any]) -> str:
    """What `score_fields` say of how good the best fill is."""
    text = "proven the best" if fields["optimal"] else "the best found"
    if not fields["optimal"] and fields["bound"] is not None:
        text += f", and none is above {fields['bound']:,.15g}"
    if floor := fields.get("floor"):
        text = f"at the floor {floor['score']:g}, {text}"
        if floor["next"] is not None:
            text += (
                f"; {floor['next']:g} {'has no fill' if floor['next_refuted'] else 'is undecided'}"
            )
    return text


def written(result: Result, noun: str, out: str, kind: FillFormat) -> str:
    where = os.path.join(out, f"sol1.{kind}" if result.fills == 1 else "")
    return counted(result.fills, noun) + f" written to {where}" * (out != STDOUT)


def closing_line(result: Result, seen: Seen, out: str, kind: FillFormat) -> str:
    took = f"({result.seconds:.1f} s)"
    if not result.fills:
        if result.status == Status.COMPLETE:
            return f"No fill: {result.reason or 'every possibility was ruled out'} {took}"
        return f"{running.stop_cause(result.status)} before a fill was found {took}"
    fills = written(result, "fill", out, kind)
    if seen.ranking:
        proof = verdict(score_fields(seen, with_floor=True))
        return f"{fills}: {seen.score_line(seen.ranking.fills[0])}{proof} {took}"
    if result.status == Status.COMPLETE:
        return f"{fills}; there are no more {took}"
    if result.status == Status.LIMIT:
        return f"{fills} {took}"
    return f"{running.stop_cause(result.status)} with {fills} {took}"
