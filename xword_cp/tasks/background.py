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
# A stopped producer is waited for this long, and then left to end by itself.
STOP_SECONDS = 0.02


class _End(NamedTuple):
    """The last item of the queue. It has the producer's `error`, or why it stopped, if it did."""

    error: BaseException | None = None
    stop: Status | None = None

    def raise_any(self) -> None:
        if self.stop:
            raise Stopped(self.stop)
        if self.error:
            raise self.error


def in_background(
    produce: Callable[[Callable[[T], None]], object], deadline: Deadline, poll: Callable[[], None]
) -> Generator[T, None, None]:
    """Call `produce(put)` in a thread, and yield each item that it hands to `put`.

    Meanwhile `poll` is called often, in the caller's thread. If that raises an error, or if the
    generator is closed, the deadline is cancelled, which stops the producer.
    """
    # Not a `SimpleQueue`: if a signal's handler outlasts the timeout of its `get`, that waits on
    # without end, and the caller never sees that it was cancelled.
    items: queue.Queue[T | _End] = queue.Queue()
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
            # The exception itself is not passed on: its traceback would tie the search's memory
            # into a cycle.
            items.put(_End(stop=stopped.status))
        except BaseException as error:
            items.put(_End(error))
        atexit.unregister(stop)

    def stop(seconds: float = math.inf) -> None:
        """Stop the producer, and wait up to some seconds for it to end."""
        deadline.cancel()
        until = time.monotonic() + seconds
        # In a forked child the thread is not alive. And the garbage collector may close the
        # generator from within the thread, which cannot wait for itself.
        while thread.is_alive() and thread is not threading.current_thread():
            room.release()
            # An abort is lost on a call that is just starting, so each is repeated.
            for abort in deadline.aborts.copy():
                abort()
            if time.monotonic() >= until:
                return
            thread.join(STOP_SECONDS / 3)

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
                    item.raise_any()
                    return
                room.release()
                yield item
            if items.empty() or thread.is_alive():  # A search that has ended cannot time out.
                poll()
        # The thread has gone without a last item, as it has in a forked child.
        raise Stopped(Status.INTERRUPTED)
    except BaseException:
        stop(STOP_SECONDS)
        raise
