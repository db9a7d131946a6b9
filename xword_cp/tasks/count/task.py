"""The number of fills of a grid."""

import contextlib
import decimal
import math
from dataclasses import replace

from xword_cp.control import Deadline, Status, Stopped
from xword_cp.engine.counting.estimate import log_fills
from xword_cp.puzzle.results import Result
from xword_cp.tasks.count.plan import Plan
from xword_cp.tasks.job import Job

# Only a search can be saved or sent to a cluster. So where either is asked for, a search of up to
# this many seconds is not replaced by sums.
SHARED_SECONDS = 2
# After the time limit, the estimate may take this much longer.
ESTIMATE_SECONDS = 0.5
# Bethe's estimate is low on dense grids. Once a search has covered this share of the space, its own
# fills say enough to raise it.
TELLING_SHARE = 0.1
# A search is hard to judge beforehand, so a quick count gives it up after about two seconds.
QUICK_STEPS = 200


def count(job: Job, checkpoint: str | None = None) -> Result:
    """Count a job's fills. If the time runs out, the result has an estimate of their number."""
    if checkpoint or job.cluster:
        seconds = max(SHARED_SECONDS, job.tuning.search_seconds)
        job.tuning = replace(job.tuning, search_seconds=seconds)
    plan = Plan(job)

    def report(fills: int, covered: float) -> None:
        job.statistics.fills = fills
        job.statistics.covered = covered

    with job.running():
        job.connect()
        if checkpoint:
            from xword_cp.tasks.resuming import resumed_count

            resumed_count(job, checkpoint, plan, report)
        else:
            fills = job.wait_for(lambda: plan.count(report))
            report(fills or 0, 1)
    if job.result.status != Status.TIMEOUT or not plan.has_begun:
        return job.result
    return replace(job.result, estimate=_estimate(job, plan))


def quick_count(job: Job, seconds: float) -> int | None:
    """Count the fills, or return None if that looks like taking over `seconds`, or proves slow."""
    plan = Plan(job)
    if plan.seconds > seconds:
        return None
    return plan.count(lambda fills, covered: None, QUICK_STEPS)


def _estimate(job: Job, plan: Plan) -> int | None:
    """Estimate an unfinished count to two digits, by the higher of two methods where both apply."""
    fills = job.result.fills
    covered = min(job.statistics.covered, 1)
    # Bethe's estimate knows nothing of the rules that tie slots together.
    bethe_applies = not (job.problem.required or len(job.problem.keys.of_word))
    logarithms = []
    if fills and covered > 0:
        search_is_telling = covered >= TELLING_SHARE and plan.is_one_search
        if search_is_telling or not bethe_applies:
            logarithms.append(math.log(fills) - math.log(covered))
    if bethe_applies:
        with contextlib.suppress(Stopped):
            deadline = Deadline(ESTIMATE_SECONDS)
            logarithms.append(plan.log_estimate(lambda problem: log_fills(problem, deadline)))
    if not logarithms:
        return None
    with decimal.localcontext(prec=2):  # A count may be too large for a float.
        return max(fills, round(decimal.Decimal(max(logarithms)).exp()))
