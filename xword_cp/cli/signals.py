"""Ctrl-C and SIGTERM ask the running job to stop, so that it can keep what it has found."""

import os
import signal
import threading
import time

# After a first signal, two things end the process at once: a write that takes this long, since its
# reader has stalled, and another signal that comes this much later, since it is no echo of the
# first. That is safe, because a file appears whole or not at all.
STALL_SECONDS = 0.9
# A process that has not ended this long after a signal is stuck, as on a named pipe, and is ended.
LONGEST_SECONDS = 15

cancel = threading.Event()
writing: list[object] = []  # A mark for each write to stdout or stderr that is under way.
_received: list[tuple[int, float]] = []


def install() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _handle)


def exit_code() -> int:
    """The shell's code for the signal that interrupted the job."""
    return 128 + (_received[0][0] if _received else signal.SIGINT)


def _handle(number: int, _frame: object) -> None:
    _received.append((number, time.monotonic()))
    if len(_received) == 1:
        cancel.set()
        threading.Thread(target=_end_when_stuck, daemon=True).start()
    elif _received[-1][1] > _received[0][1] + STALL_SECONDS:
        os._exit(exit_code())


def _end_when_stuck() -> None:
    for _ in range(int(LONGEST_SECONDS / STALL_SECONDS)):
        before = writing[:1]
        time.sleep(STALL_SECONDS)
        if before and before == writing[:1]:
            break
    os._exit(exit_code())
