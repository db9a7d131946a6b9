"""The kernel's machine code: compiled once, kept in a file, and loaded without Numba.

Numba's own cache needs Numba imported and set up, which took a third of a whole `solve`.
llvmlite, the library that Numba itself loads code with, needs a tenth of that time.
"""

import contextlib
import ctypes
import functools
import hashlib
import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import platformdirs

from xword_cp.control import Watch
from xword_cp.engine.kernel.state import State

_HERE = Path(__file__).parent.parent
_SYMBOL = "xword_cp_step"
_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.POINTER(ctypes.c_int64), ctypes.c_int64)

_loading = threading.Lock()
_engines: list[Any] = []  # An engine owns the memory that its code is in.


def bind_step(state: State, watch: Watch) -> Callable[[int], int]:
    """`search.step` for one state, which the caller keeps alive. It releases the GIL."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        from xword_cp.engine.kernel.step import step

        return functools.partial(step, state)
    with _loading:
        if not _engines:
            _engines.append(_load(_read_cache() or _compile(state, watch)))
        function = _SIGNATURE(_engines[0].get_function_address(_SYMBOL))
    numbers = [number for array in state for number in (array.ctypes.data, len(array))]
    return functools.partial(function, (ctypes.c_int64 * len(numbers))(*numbers))


def _load(code: bytes) -> Any:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


def _compile(example: State, watch: Watch) -> bytes:
    watch.pause()
    try:
        watch.notify("compiling the search kernel; this takes some seconds, once")
        from xword_cp.engine.kernel.jit.compiler import translate

        name, source = translate(example)
        module = llvm.parse_assembly(source)
        module.get_function(name).name = _SYMBOL
        _flatten(module)
        code: bytes = _machine().emit_object(module)
        if not _write_cache(code):
            watch.notify("the kernel could not be saved; set NUMBA_CACHE_DIR to a writable folder")
        return code
    finally:
        watch.resume()


def _flatten(module: Any) -> None:
    """Make the kernel one optimised function.

    That also removes the paths for exceptions, which would call Numba's runtime, and it is absent.
    """
    for function in module.functions:
        if function.name != _SYMBOL and not function.is_declaration:
            function.linkage = "internal"
            function.add_function_attribute("alwaysinline")
    passes = llvm.create_pass_builder(_machine(), llvm.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(module, passes)


def _processor() -> tuple[str, str]:
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list the features on every system.
        return llvm.get_host_cpu_name(), ""


def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_processor(), opt=3, codemodel="jitdefault", jit=True)


def _cache_paths() -> list[Path]:
    """Beside the source or, where that is read-only, in the user's cache folder."""
    key = hashlib.sha256(
        repr((llvmlite.__version__, llvm.get_process_triple(), _processor())).encode()
    )
    for source in sorted(_HERE.rglob("*.py")):
        key.update(source.read_bytes())
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    folders: list[str | Path] = (
        [chosen] if chosen else [_HERE / "__pycache__", platformdirs.user_cache_dir("xword-cp")]
    )
    return [Path(folder, f"kernel-{key.hexdigest()[:24]}.bin") for folder in folders]


def _read_cache() -> bytes | None:
    """A cache file starts with the checksum of its code, so a damaged one is never run."""
    for path in _cache_paths():
        with contextlib.suppress(OSError):
            content = path.read_bytes()
            if content[:32] == hashlib.sha256(content[32:]).digest():
                return content[32:]
    return None


def _write_cache(code: bytes) -> bool:
    for path in _cache_paths():
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(hashlib.sha256(code).digest() + code)
            return True
    return False
