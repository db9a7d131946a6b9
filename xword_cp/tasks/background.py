"""Running a search in a thread, so that its caller stays in control.

CP-SAT pushes solutions to a callback, while callers pull them from an iterator. And neither
CP-SAT loading a large model nor Numba compiling can be stopped in time, but a thread can be left.
"""

import atexit
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from xword_cp.control import POLL_SECONDS, Stopped, Watch

T = TypeVar("T")

# Items are handed over in batches; one by one, the two threads fight over the interpreter lock.
BATCH = 256
# How far the producer may run ahead. This bounds the memory, whatever K is.
BACKLOG = 4 * BATCH
# How long a stopped search is waited for, and how long its last items are on offer.
PATIENCE_SECONDS = 0.2


class Background(Generic[T]):
    """A producer of items. It calls `put`; `abort` stops a call of its that may take long."""

    def __init__(self, watch: Watch, abort: Callable[[], None]) -> None:
        self._watch, self._abort = watch, abort
        self._items: deque[T] = deque()
        self._ready, self._drained = threading.Event(), threading.Event()
        self._ended = self._closed = False
        self._error: BaseException | None = None

    def put(self, item: T) -> bool:
        """Hand over an item. False if nobody waits for any more."""
        self._items.append(item)
        if len(self._items) == BATCH:
            self._ready.set()
        while len(self._items) >= BACKLOG and not self._closed:
            self._drained.clear()
            self._ready.set()
            self._drained.wait(POLL_SECONDS)
        return not self._closed

    def stream(self, produce: Callable[[], object]) -> Generator[T, None, None]:
        """What `produce` puts. If the watch stops it: what was found so far, then `Stopped`."""
        self._thread = threading.Thread(target=self._run, args=[produce], daemon=True)
        # Python must not shut down under a thread that is still inside CP-SAT.
        atexit.register(self._close)
        self._thread.start()
        try:
            while not self._ended or self._items:
                if not self._ended:
                    self._ready.wait(POLL_SECONDS)
                    self._ready.clear()
                for _ in range(len(self._items)):
                    self._watch.check()
                    yield self._items.popleft()
                self._drained.set()
                if not self._ended:
                    self._watch.check()
        except Stopped as stop:
            self._error = stop
        finally:
            self._close(PATIENCE_SECONDS)
        # A caller that is slow to take them loses the last items, or a stop would not be prompt.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._items and time.monotonic() < deadline:
            yield self._items.popleft()
        if self._error:
            raise self._error

    def _run(self, produce: Callable[[], object]) -> None:
        try:
            produce()
        except BaseException as error:
            if not self._closed:
                self._error = error
        self._ended = True
        self._ready.set()
        atexit.unregister(self._close)

    def _close(self, seconds: float = math.inf) -> None:
        self._closed = self._watch.interrupted = True
        self._drained.set()
        deadline = time.monotonic() + seconds
        while not self._ended and time.monotonic() < deadline:
            self._abort()  # Again and again, since it is lost on a call that is only just starting.
            if self._thread is threading.current_thread():  # The garbage collector closed it here.
                break
            self._thread.join(POLL_SECONDS)
