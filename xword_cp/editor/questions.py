"""A *question* is a request that takes a search. The solver has one at a time.

A question gives any number of replies, each as soon as it is known. A newer question cancels it.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import msgspec

from xword_cp.editor.replies import Reply, Send, failure

Question = Callable[[Send, Event], object]  # It sends replies until it is done or the event is set.


class Questions:
    """One thread, which runs the `preparation` and then each question in turn."""

    def __init__(self, preparation: Callable[[Event], object]) -> None:
        self._thread = ThreadPoolExecutor(1, "xword-cp")
        self._closed = Event()
        self._latest_number = (0, 0)
        self._cancel_latest = Event()
        self._thread.submit(preparation, self._closed)

    def stop(self) -> None:
        """Have the present question end, with a last reply of what it has found."""
        self._cancel_latest.set()

    def close(self) -> None:
        self._closed.set()
        self.stop()
        self._thread.shutdown()

    async def replies(self, number: tuple[int, int], question: Question) -> AsyncIterator[bytes]:
        """Yield each reply to a question as a line of JSON.

        Requests can overtake each other, so the page numbers them. A question that comes after one
        with a higher `number` is out of date, and gets no reply.
        """
        if number < self._latest_number or self._closed.is_set():
            return
        self.stop()
        cancel = Event()
        self._latest_number = number
        self._cancel_latest = cancel
        loop = asyncio.get_running_loop()
        lines = asyncio.Queue[bytes | None]()  # None follows the last line.

        def put(line: bytes | None) -> None:
            with contextlib.suppress(RuntimeError):  # The server has ended.
                loop.call_soon_threadsafe(lines.put_nowait, line)

        def send(reply: Reply) -> None:
            put(msgspec.json.encode(reply) + b"\n")

        def work() -> None:
            try:
                if not cancel.is_set():
                    question(send, cancel)
            except Exception as error:
                send(failure(error))
            finally:
                put(None)

        self._thread.submit(work)
        try:
            while line := await lines.get():
                yield line
        finally:
            cancel.set()  # The page may have given the question up.
