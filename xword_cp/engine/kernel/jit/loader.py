"""The kernel's machine code: compiled once, kept in a file, and loaded without Numba.

Numba's own cache needs Numba imported and set up, which took a third of a whole `solve`.
llvmlite, the library that Numba itself loads code with, needs a tenth of that time.
"""

import contextlib
import ctypes
import functools
import importlib.util
import os
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import llvmlite

from xword_cp.control import Deadline, compiling, notice
from xword_cp.engine import cache
from xword_cp.engine.kernel.jit import machine
from xword_cp.engine.kernel.state import State

# About how long compiling takes on one core of a modest machine, as the user is told.
COMPILE_SECONDS = 25

_KERNEL = Path(__file__).parent.parent
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.POINTER(ctypes.c_int64), ctypes.c_int64)

_loading = threading.Lock()
_loaded: list[Any] = []  # The function, and the owner of the memory that its code is in.


def bind_step(state: State, deadline: Deadline) -> Callable[[int], int]:
    """Make `step` a function of the budget alone, which releases the interpreter lock.

    The function holds only the addresses of the state's arrays, so the caller must keep them alive.
    """
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        from xword_cp.engine.kernel.step import step

        return functools.partial(step, state)
    if not _loaded:
        with deadline.paused(), _loading:
            if not _loaded:
                address, owner = _from_cache() or _compile(state)
                _loaded.extend([_SIGNATURE(address), owner])
    numbers = [number for array in state for number in (array.ctypes.data, len(array))]
    return functools.partial(_loaded[0], (ctypes.c_int64 * len(numbers))(*numbers))


def _from_cache() -> tuple[int, Any] | None:
    """Load saved code, if there is any."""
    key = _key()
    code = cache.read(_cache_paths(key), key)
    with contextlib.suppress(RuntimeError):
        return machine.load(code) if code else None
    return None


@compiling("the search kernel", COMPILE_SECONDS)
def _compile(example: State) -> tuple[int, Any]:
    """Compile the kernel, and save it if it can stand alone. Return its address and its owner."""
    from xword_cp.engine.kernel.jit.compiler import compile_step

    function = compile_step(example, optimise=False)
    try:
        code = machine.stand_alone(function.inspect_llvm(), function.native_name)
        loaded = machine.load(code)
    except RuntimeError as error:
        notice(f"the kernel cannot be kept for later runs: {error}")
        function = compile_step(example, optimise=True)
        return function.address, function
    key = _key()
    if not cache.write(_cache_paths(key), key, code):
        notice("the kernel could not be saved; set NUMBA_CACHE_DIR to a writable folder")
    return loaded


def _cache_paths(key: str) -> Iterator[Path]:
    """The key is in the name, so that machines which share a folder each keep their own code."""
    return cache.paths(_KERNEL, f"kernel-{key}.bin")


def _key() -> str:
    """Digest all that shapes the code: source, compilers, their settings and the processor."""
    settings = [pair for pair in sorted(os.environ.items()) if pair[0].startswith("NUMBA_")]
    settings = [pair for pair in settings if pair[0] != "NUMBA_CACHE_DIR"]
    tools = sys.implementation.cache_tag, llvmlite.__version__, machine.processor(), settings
    numba = importlib.util.find_spec("numba")  # Importing it for its version would be slow.
    files = [*sorted(_KERNEL.rglob("*.py")), Path(".numba_config.yaml")]
    if numba and numba.origin:
        files.append(Path(numba.origin).with_name("_version.py"))
    return cache.key_of(tools, files)


def _unlock_in_child() -> None:
    global _loading
    _loading = threading.Lock()


if hasattr(os, "register_at_fork"):  # The thread that holds the lock is not forked.
    os.register_at_fork(after_in_child=_unlock_in_child)
