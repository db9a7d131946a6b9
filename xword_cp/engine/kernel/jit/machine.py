"""From LLVM's language to machine code that stands alone, and from that to a function's address."""

import re
from typing import Any

import llvmlite.binding as llvm

_SYMBOL = "xword_cp_step"
# Every function is inlined into one. On macOS, LLVM would also turn a loop that fills an array
# into a call of `memset_pattern16`, and code that calls the C library does not stand alone.
_ATTRIBUTES = 'alwaysinline "no-builtin-memset_pattern16"'


def stand_alone(source: str, name: str) -> bytes:
    """Compile the function `name` into one piece. Raise `RuntimeError` if it needs other code.

    Inlining removes the paths for exceptions, which would call Numba's runtime.
    """
    # In older llvmlite, `add_function_attribute` marks the return value, and LLVM aborts.
    marked = re.sub(r"(?m)^(define .*\)(?: \w+_addr)?)", rf"\1 {_ATTRIBUTES}", source)
    module = llvm.parse_assembly(marked)
    module.get_function(name).name = _SYMBOL
    for function in module.functions:
        if function.name != _SYMBOL and not function.is_declaration:
            function.linkage = "internal"
    module.verify()
    passes = llvm.create_pass_builder(_target(), llvm.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(module, passes)
    module.verify()
    for symbol in (*module.functions, *module.global_variables):
        if symbol.is_declaration and not symbol.name.startswith("llvm."):
            raise RuntimeError(f"with these Numba settings it needs {symbol.name}")
    return bytes(_target().emit_object(module))


def load(code: bytes) -> tuple[int, Any]:
    """Load machine code. Return the function's address, and the engine that owns its memory."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    address = engine.get_function_address(_SYMBOL)
    if not address:
        raise RuntimeError("LLVM cannot load it")
    return address, engine


def processor() -> tuple[str, str, str]:
    """Give this machine's target triple, and its processor's name and features."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list the features on every system.
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _target() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features = processor()
    target = llvm.Target.from_triple(triple)
    return target.create_target_machine(name, features, opt=3, codemodel="jitdefault", jit=True)
