"""Running a search in a thread, so that its caller stays in control.

CP-SAT pushes solutions to a callback, while callers pull them from an iterator. And neither
CP-SAT loading a large model nor Numba compiling can be stopped in time, but a thread can be left.
"""

import atexit
import math
import queue
import threading
import time
from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from xword_cp.control import POLL_SECONDS, Deadline, Status, Stopped

T = TypeVar("T")

# How many items the producer may run ahead. This bounds the memory, whatever K is.
BACKLOG = 4
# How long a stopped producer is waited for.
PATIENCE_SECONDS = 0.02


class _End(NamedTuple):
    error: BaseException | None = None
    stop: Status | None = None


def in_background(
    produce: Callable[[Callable[[T], None]], object], deadline: Deadline, poll: Callable[[], None]
) -> Generator[T, None, None]:
    """Yield what `produce` hands to its argument. `poll` is called often, and may raise."""
    items: queue.SimpleQueue[T | _End] = queue.SimpleQueue()
    room = threading.Semaphore(BACKLOG)

    def put(item: T) -> None:
        while not room.acquire(timeout=POLL_SECONDS):
            deadline.check()
        items.put(item)

    def run() -> None:
        try:
            produce(put)
            items.put(_End())
        except Stopped as stopped:
            # Its traceback would tie the search's memory into a cycle.
            items.put(_End(stop=stopped.status))
        except BaseException as error:
            items.put(_End(error))
        atexit.unregister(stop)

    def stop(seconds: float = math.inf) -> None:
        deadline.cancel()
        until = time.monotonic() + seconds
        # In a forked child the thread is not alive. The garbage collector may run in the thread.
        while thread.is_alive() and thread is not threading.current_thread():
            room.release()
            for abort in deadline.aborts.copy():  # Again, if it was lost on a call just starting.
                abort()
            if time.monotonic() >= until:
                return
            thread.join(PATIENCE_SECONDS / 3)

    poll()
    thread = threading.Thread(target=run, name="xword-cp", daemon=True)
    atexit.register(stop)  # Python must not shut down under a thread that is still inside CP-SAT.
    thread.start()
    try:
        while thread.is_alive() or not items.empty():
            try:
                item = items.get(timeout=POLL_SECONDS)
            except queue.Empty:
                pass
            else:
                if isinstance(item, _End):
                    if item.stop:
                        raise Stopped(item.stop)
                    if item.error:
                        raise item.error
                    return
                room.release()
                yield item
            if items.empty() or thread.is_alive():  # A search that has ended cannot time out.
                poll()
        raise Stopped(Status.INTERRUPTED)
    except BaseException:
        stop(PATIENCE_SECONDS)
        raise
