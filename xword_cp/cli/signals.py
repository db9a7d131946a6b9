"""Ctrl-C and SIGTERM ask the running job to stop, so that it can keep what it has found."""

import os
import signal
import threading
import weakref
from types import FrameType

from xword_cp.control import Watch

# A job that has not stopped by then is stuck, say on a pipe that nobody reads. Ending it there
# is safe, since a solution file appears whole or not at all.
GRACE_SECONDS = 0.9

_watches: weakref.WeakSet[Watch] = weakref.WeakSet()
_received: list[int] = []


def install() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _handle)


def guard(watch: Watch) -> Watch:
    """Let signals interrupt `watch`, also one that came before."""
    _watches.add(watch)
    if _received:
        watch.interrupted = True
    return watch


def exit_code() -> int:
    """The shell's code for the signal that interrupted the job."""
    return 128 + (_received[0] if _received else signal.SIGINT)


def _handle(number: int, _frame: FrameType | None) -> None:
    _received.append(number)
    for watch in list(_watches):
        watch.interrupted = True
    if len(_received) == 1:
        timer = threading.Timer(GRACE_SECONDS, os._exit, [exit_code()])
        timer.daemon = True
        timer.start()
