"""Exit codes, and the one message that goes with a failure."""

import contextlib
import re
import sys
import traceback
from enum import IntEnum

from xword_cp import Result, Status, XwordError
from xword_cp.cli import signals
from xword_cp.cli.terminal.screen import printable
from xword_cp.cli.wording import worded

_NO_MEMORY = re.compile(
    "Cannot allocate memory|failed to map segment|cannot map zero-fill|can't start new thread"
    "|bad_alloc|paging file is too small"
)


class Exit(IntEnum):
    OK = 0
    NO = 1  # Proven: there is no fill, or a file is wrong.
    BAD_INPUT = 2
    TIMEOUT = 3
    INTERNAL = 70
    CLOSED_PIPE = 141


def for_stop(status: Status) -> int:
    """The code of a job that was stopped before it had an answer."""
    return signals.exit_code() if status == Status.INTERRUPTED else Exit.TIMEOUT


def for_fills(result: Result) -> int:
    if result.fills and result.status != Status.INTERRUPTED:
        return Exit.OK
    return Exit.NO if result.status == Status.COMPLETE else for_stop(result.status)


def describe(error: Exception) -> str:
    if isinstance(error, XwordError):
        return worded(error.message)
    if _is_out_of_memory(error):
        return "there is no memory left"
    return f"this is a bug in xword-cp: {error!r}"


def _is_out_of_memory(error: BaseException | None) -> bool:
    """Not every lack of memory is a `MemoryError`: libraries and threads have their own words."""
    if error is None:
        return False
    plain = isinstance(error, MemoryError) or _NO_MEMORY.search(str(error))
    return bool(plain) or _is_out_of_memory(error.__cause__ or error.__context__)


def report(error: Exception) -> int:
    """Say what went wrong, and return the exit code for it."""
    if isinstance(error, BrokenPipeError):
        return Exit.CLOSED_PIPE
    with contextlib.suppress(OSError, AttributeError):
        if not (isinstance(error, XwordError) or _is_out_of_memory(error)):
            traceback.print_exception(error)
        sys.stderr.write(f"error: {printable(describe(error))}\n")
    return Exit.BAD_INPUT if isinstance(error, XwordError) else Exit.INTERNAL
