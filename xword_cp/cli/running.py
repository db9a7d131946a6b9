"""What the commands do alike: start the watch, and report on a job."""

from typing import Any

from xword_cp.cli import exits, signals
from xword_cp.cli.screen import Screen
from xword_cp.errors import counted
from xword_cp.result import Result, Status
from xword_cp.watch import Stopped, Watch


def start_watch(screen: Screen, time_limit: float | None) -> Watch:
    return signals.guard(Watch(time_limit, screen.notice))


def stopped_early(stop: Stopped, watch: Watch) -> Result:
    """The result of a job that was stopped before its search began."""
    return Result(status=stop.status, fills=0, seconds=watch.seconds)


def progress_line(watch: Watch, time_only: bool = False) -> str:
    parts = [counted(watch.fills, "fill")] if watch.fills else []
    parts += [f"{watch.nodes:,} letters tried"] if watch.nodes else []
    return ", ".join([*([] if time_only else parts or ["working"]), f"{watch.seconds:.0f} s"])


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
