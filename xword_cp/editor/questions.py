"""The solver has one question at a time. A newer one cancels it."""

import asyncio
import contextlib
import traceback
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import msgspec

from xword_cp.editor.answers import Reply, Send, in_page_terms
from xword_cp.errors import XwordError

Question = Callable[[Send, Event], object]


class Questions:
    def __init__(self, preparation: Callable[[Event], object]) -> None:
        self._thread, self._closed = ThreadPoolExecutor(1, "xword-cp"), Event()
        self._latest, self._cancel = (0, 0), Event()
        self._thread.submit(preparation, self._closed)

    def stop(self) -> None:
        """The present question then answers with what it has."""
        self._cancel.set()

    def close(self) -> None:
        self._closed.set()
        self.stop()
        self._thread.shutdown()

    async def answers(self, number: tuple[int, int], question: Question) -> AsyncIterator[bytes]:
        """A line of JSON for each. Requests can overtake each other, so the page numbers them."""
        if number < self._latest or self._closed.is_set():
            return
        self.stop()
        self._latest, self._cancel = number, (cancel := Event())
        loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

        def put(line: bytes) -> None:
            with contextlib.suppress(RuntimeError):  # The server has ended.
                loop.call_soon_threadsafe(lines.put_nowait, line)

        def work() -> None:
            try:
                if not cancel.is_set():
                    question(lambda message: put(msgspec.json.encode(message) + b"\n"), cancel)
            except Exception as error:
                put(msgspec.json.encode(failure(error)) + b"\n")
            put(b"")

        self._thread.submit(work)
        try:
            while line := await lines.get():
                yield line
        finally:
            cancel.set()


def failure(error: Exception) -> Reply:
    if isinstance(error, XwordError | msgspec.DecodeError):
        return {"error": in_page_terms(str(error))}
    traceback.print_exception(error)
    return {"error": f"this is a bug in xword-cp: {error!r}"}
