"""Time one command as a process of its own, under a time limit. For Linux and macOS.

This file is also the *launcher*, a small process that starts the command. Without it the peak
memory would be wrong: a child's starts at its parent's, and the benchmark holds a word list.
"""

import json
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class Measurement(NamedTuple):
    code: int | None  # The exit code, or None if the time ran out.
    seconds: float
    megabytes: float
    stdout: str
    stderr: str


def measure(command: Sequence[str | Path], limit: float, folder: Path) -> Measurement:
    """Run `command` in `folder`, and kill it after `limit` seconds."""
    launcher = [sys.executable, "-I", __file__, str(limit), *map(str, command)]
    code, seconds, megabytes = json.loads(subprocess.check_output(launcher, cwd=folder))
    stdout = (folder / "stdout").read_text("utf-8", "replace")
    stderr = (folder / "stderr").read_text("utf-8", "replace")
    return Measurement(code, seconds, megabytes, stdout, stderr)


def _launch(limit: float, command: list[str]) -> None:
    with open("stdout", "wb") as stdout, open("stderr", "wb") as stderr:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
        # A timer, since `wait(timeout)` polls, and would round short runs up.
        timer = threading.Timer(limit, process.kill)
        timer.start()
        code = process.wait()
        seconds = time.perf_counter() - started
        timer.cancel()
    # macOS gives the peak in bytes, and Linux in kilobytes.
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / 2**20 if sys.platform == "darwin" else peak / 2**10
    print(json.dumps([code if seconds < limit else None, seconds, megabytes]))


if __name__ == "__main__":
    _launch(float(sys.argv[1]), sys.argv[2:])
