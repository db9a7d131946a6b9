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

# Only a search can be saved or sent to a cluster, so one this short is not replaced by sums there.
SHARED_SECONDS = 2
# After the time limit, the estimate may take this much longer.
ESTIMATE_SECONDS = 0.5
# Bethe's estimate is low on dense grids. From this share on, a search's own fills may raise it.
TELLING_SHARE = 0.1
# A search is hard to judge beforehand, so a quick count gives it up after about two seconds.
QUICK_STEPS = 200


def count(job: Job, checkpoint: str | None = None) -> Result:
    if checkpoint or job.cluster:
        seconds = max(SHARED_SECONDS, job.tuning.search_seconds)
        job.tuning = replace(job.tuning, search_seconds=seconds)
    plan = Plan(job)

    def note(fills: int, covered: float) -> None:
        job.statistics.fills, job.statistics.covered = fills, covered

    with job.running():
        job.connect()
        if checkpoint:
            from xword_cp.tasks.resuming import resumed_count

            resumed_count(job, checkpoint, plan, note)
        else:
            note(job.wait_for(lambda: plan.count(note)) or 0, 1)
    if job.result.status != Status.TIMEOUT or not plan.has_begun:
        return job.result
    return replace(job.result, estimate=_estimate(job, plan))


def quick_count(job: Job, seconds: float) -> int | None:
    """The number of fills, if that looks like taking no longer than `seconds`, and does not."""
    plan = Plan(job)
    if plan.seconds > seconds:
        return None
    return plan.count(lambda fills, covered: None, QUICK_STEPS)


def _estimate(job: Job, plan: Plan) -> int | None:
    """To two digits."""
    fills, covered, logs = job.result.fills, min(job.statistics.covered, 1), []
    # Bethe's estimate knows nothing of the rules that tie slots together.
    ruled = bool(job.problem.required or len(job.problem.keys.of_word))
    if fills and covered > 0 and (ruled or (covered >= TELLING_SHARE and plan.is_one_search)):
        logs.append(math.log(fills) - math.log(covered))
    if not ruled:
        with contextlib.suppress(Stopped):
            deadline = Deadline(ESTIMATE_SECONDS)
            logs.append(plan.log_estimate(lambda problem: log_fills(problem, deadline)))
    with decimal.localcontext(prec=2):
        return max(fills, round(decimal.Decimal(max(logs)).exp())) if logs else None
