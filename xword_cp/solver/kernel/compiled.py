"""Compiling the kernel once, and keeping the machine code for later runs."""

import functools
import hashlib
import threading
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import event

from xword_cp.solver.kernel import search
from xword_cp.solver.kernel.state import State
from xword_cp.watch import Watch

Step = Callable[[State, int], int]

_loading = threading.Lock()


def load_step(state: State, watch: Watch) -> Step:
    """`search.step` as machine code. Compiling it is announced, and stops the watch."""
    if numba.config.DISABLE_JIT:
        return search.step
    with _loading:
        dispatcher = _dispatcher()
        if not dispatcher.signatures:
            try:
                with event.install_listener("numba:compile", _Announcer(dispatcher, watch)):
                    _compile(dispatcher, state)
            finally:
                watch.resume()
    return cast(Step, dispatcher)


def _compile(dispatcher: Any, state: State) -> None:
    try:
        dispatcher(state, 0)
    except Exception:
        if dispatcher.signatures:  # Only saving it failed, as on a full disk.
            return
        dispatcher.recompile()  # This drops a cache that a crash has damaged.
        dispatcher(state, 0)


@functools.cache
def _dispatcher() -> Any:
    # Numba watches only the file of the cached function, but names the cache after the function.
    # With all the kernel's source in that name, a change to any part of it is noticed.
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    step = types.FunctionType(search.step.__code__, vars(search))
    step.__qualname__ = f"step_{hashlib.sha256(sources).hexdigest()[:16]}"
    jit = functools.partial(numba.njit, step, nogil=True, _nrt=False, error_model="numpy")
    try:
        # Beside the source or, if that is read-only, in the user's cache folder.
        return jit(cache=True)
    except RuntimeError:  # Neither can be written.
        return jit()


class _Announcer(event.Listener):  # type: ignore[misc]
    def __init__(self, dispatcher: Any, watch: Watch) -> None:
        self._dispatcher, self._watch = dispatcher, watch

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self._dispatcher:
            self._watch.pause()
            if self._dispatcher.stats.cache_path:
                remark = "this takes some seconds, once"
            else:
                remark = "to keep it for later runs, set NUMBA_CACHE_DIR to a writable folder"
            self._watch.notify(f"compiling the search kernel; {remark}")

    def on_end(self, ended: Any) -> None:
        """The watch runs on only when the code has been saved too."""
