"""What the commands do alike: start the watch, find the crew, and report on a job."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

from xword_cp.cli import exits, signals
from xword_cp.cli.terminal.screen import Screen
from xword_cp.control import Status, Stopped, Watch
from xword_cp.engine.parallel.crew import Crew
from xword_cp.errors import XwordError
from xword_cp.puzzle.results import Result


def start_watch(screen: Screen, time_limit: float | None) -> Watch:
    return signals.guard(Watch(time_limit, screen.notice))


def stopped_early(stop: Stopped, watch: Watch) -> Result:
    """The result of a job that was stopped before its search began."""
    return Result(status=stop.status, fills=0, seconds=watch.seconds)


@contextlib.contextmanager
def crew(jobs: int | None, repeatable: bool, scheduler: str | None, watch: Watch) -> Iterator[Crew]:
    """Who does the work, by --jobs, --seed and --scheduler."""
    if not scheduler:
        yield Crew.of(jobs or (1 if repeatable else None))
        return
    try:
        from xword_cp.engine.parallel.cluster import Cluster
    except ImportError as error:
        raise XwordError(
            f"--scheduler needs Dask ({error}); in xword-cp's folder, run pip install '.[cluster]'"
        ) from None
    with contextlib.closing(watch.wait_for(lambda: Cluster(scheduler))) as cluster:
        yield Crew(cluster=cluster.pool)


def say_how_to_go_on(screen: Screen, result: Result, checkpoint: str | None) -> None:
    stopped = result.status in (Status.TIMEOUT, Status.INTERRUPTED)
    if stopped and checkpoint and os.path.exists(checkpoint):
        screen.notice(f"the same command goes on from {checkpoint}")


def stop_cause(status: Status) -> str:
    return "Time ran out" if status == Status.TIMEOUT else "Interrupted"


def report_stop(screen: Screen, stop: Stopped, unfinished: str) -> int:
    """End a job that has nothing to show until it is done."""
    screen.json({"status": stop.status.value})
    screen.aside(f"{stop_cause(stop.status)} before {unfinished}")
    return exits.for_stop(stop.status)


def json_fields(result: Result, watch: Watch) -> dict[str, Any]:
    return {
        "status": result.status.value,
        "fills": result.fills,
        "seconds": round(result.seconds, 3),
        "reason": result.reason,
        "cubes": watch.cubes,
    }
