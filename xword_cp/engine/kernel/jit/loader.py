"""A kernel's machine code: compiled once, kept in a file, and loaded without Numba.

Numba's own cache needs Numba imported and set up, which took a third of a whole `solve`.
llvmlite, the library that Numba itself loads code with, needs a tenth of that time.

A *program* is a package with a function `step(state, budget)` in its module `step`. Its state is a
named tuple of flat arrays. Each program is compiled by itself, when it is first used.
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
from typing import Any, NamedTuple

import llvmlite

from xword_cp.control import Deadline, compiling, notice
from xword_cp.engine import cache
from xword_cp.engine.kernel.jit import machine

_HERE = Path(__file__).parent
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.POINTER(ctypes.c_int64), ctypes.c_int64)


class Program(NamedTuple):
    package: str
    folder: Path
    title: str  # What the user is told is being compiled,
    seconds: int  # and about how long that takes on one core of a modest machine.

    def step(self) -> Callable[..., Any]:
        """The function as plain Python. Importing it loads Numba."""
        function: Callable[..., Any] = importlib.import_module(f"{self.package}.step").step
        return function


SEARCH_KERNEL = Program("xword_cp.engine.kernel", _HERE.parent, "the search kernel", 25)

_loading = threading.Lock()
# For each program, its function and the owner of the memory that its code is in.
_loaded: dict[Program, tuple[Any, Any]] = {}


def bind_step(program: Program, state: Any, deadline: Deadline) -> Callable[[int], int]:
    """Make `step` a function of the budget alone, which releases the interpreter lock.

    The function holds only the addresses of the state's arrays, so the caller must keep them alive.
    """
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return functools.partial(program.step(), state)
    if program not in _loaded:
        with deadline.paused(), _loading:
            if program not in _loaded:
                address, owner = _from_cache(program) or _compile(program, state)
                _loaded[program] = _SIGNATURE(address), owner
    numbers = [number for array in state for number in (array.ctypes.data, len(array))]
    return functools.partial(_loaded[program][0], (ctypes.c_int64 * len(numbers))(*numbers))


def _from_cache(program: Program) -> tuple[int, Any] | None:
    """Load saved code, if there is any."""
    key = _key(program)
    code = cache.read(_cache_paths(program, key), key)
    with contextlib.suppress(RuntimeError):
        return machine.load(code) if code else None
    return None


def _compile(program: Program, example: Any) -> tuple[int, Any]:
    """Compile a program, and save it if it can stand alone. Return its address and its owner."""
    with compiling(program.title, program.seconds):
        from xword_cp.engine.kernel.jit.compiler import compile_step

        function = compile_step(program.step(), example, optimise=False)
        try:
            code = machine.stand_alone(function.inspect_llvm(), function.native_name)
            loaded = machine.load(code)
        except RuntimeError as error:
            notice(f"the kernel cannot be kept for later runs: {error}")
            function = compile_step(program.step(), example, optimise=True)
            return function.address, function
        key = _key(program)
        if not cache.write(_cache_paths(program, key), key, code):
            notice("the kernel could not be saved; set NUMBA_CACHE_DIR to a writable folder")
        return loaded


def _cache_paths(program: Program, key: str) -> Iterator[Path]:
    """The key is in the name, so that machines which share a folder each keep their own code."""
    return cache.paths(program.folder, f"kernel-{key}.bin")


def _key(program: Program) -> str:
    """Digest all that shapes the code: source, compilers, their settings and the processor."""
    settings = [pair for pair in sorted(os.environ.items()) if pair[0].startswith("NUMBA_")]
    settings = [pair for pair in settings if pair[0] != "NUMBA_CACHE_DIR"]
    tools = sys.implementation.cache_tag, llvmlite.__version__, machine.processor(), settings
    numba = importlib.util.find_spec("numba")  # Importing it for its version would be slow.
    files = [*sorted(program.folder.glob("*.py")), *sorted(_HERE.glob("*.py"))]
    files.append(Path(".numba_config.yaml"))
    if numba and numba.origin:
        files.append(Path(numba.origin).with_name("_version.py"))
    return cache.key_of(tools, files)


def _unlock_in_child() -> None:
    global _loading
    _loading = threading.Lock()


if hasattr(os, "register_at_fork"):  # The thread that holds the lock is not forked.
    os.register_at_fork(after_in_child=_unlock_in_child)
