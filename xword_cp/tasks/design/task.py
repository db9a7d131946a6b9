"""K filled grids with different patterns, best first, saved as they come."""

from xword_cp.control import Status, notice
from xword_cp.formats.fill_files import HANDED_OUT
from xword_cp.messages import Message, Option
from xword_cp.puzzle.fill import Fill
from xword_cp.puzzle.pattern import Style, measures
from xword_cp.puzzle.results import Ranking
from xword_cp.tasks.design.brief import Brief
from xword_cp.tasks.design.designer import Designer
from xword_cp.tasks.job import Job
from xword_cp.tasks.missing_clues import mention_missing_clues
from xword_cp.tasks.output import Output
from xword_cp.tasks.runner import run, total_score


def design(job: Job, brief: Brief, limit: int, output: Output | None) -> Ranking:
    if output and output.kind in HANDED_OUT:
        output.with_ipuz = True  # A design cannot be made again, and a sheet cannot be edited.
    designer = Designer(job, brief, limit)
    fills = run(job, designer, output)
    for number, fill in enumerate(fills, 1):
        _mention_if_unusual(number, fill, brief)
    if 0 < len(fills) < limit:
        _mention_too_few(job, brief, len(fills), limit)
    if fills:
        mention_missing_clues(fills[0], output)
    return Ranking(
        status=job.result.status,
        fills=tuple(fills),
        scores=tuple(map(total_score, fills)),
        optimal=False,
        reason=designer.reason,
        placed=tuple(map(job.wanted.placed, fills)) if job.wanted else (),
        left_out=tuple(map(job.wanted.left_out, fills)) if job.wanted else (),
    )


def _mention_too_few(job: Job, brief: Brief, found: int, limit: int) -> None:
    fact = f"only {found} of the {limit} grids could be made"
    if job.result.status == Status.COMPLETE:
        notice(f"{fact}: no other pattern has a fill")
    elif job.result.status == Status.TIMEOUT:
        more = Option("max_blocks" if brief.style == Style.DENSE else "max_words")
        advice = "a longer ", Option("time_limit"), " or more ", more, " may help"
        notice(Message(f"{fact} in the time", advice=advice))


def _mention_if_unusual(number: int, fill: Fill, brief: Brief) -> None:
    found = vars(measures(fill.unfilled))
    excesses = [
        f"{name} {found[name]}, not {most}"
        for name, most in vars(brief.limits).items()
        if found[name] > most
    ]
    if excesses:
        notice(f"grid {number} is past what published grids have: {'; '.join(excesses)}")
