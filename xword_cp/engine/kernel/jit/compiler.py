"""`step` as a C function. Only a run with a cold cache imports this."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any
from unittest import mock

import numba
from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_getattr_generic, models, register_model
from numba.np.arrayobj import populate_array
from numba.np.numpy_support import as_dtype


def compile_step(step: Callable[..., Any], example: Any, optimise: bool) -> Any:
    """Have Numba compile `int64 step(int64 *arrays, int64 budget)`.

    `arrays` holds the address and the length of each array of a state, in order.
    """
    state_type = _state_type(step.__module__, example._fields, tuple(map(numba.typeof, example)))
    signature = types.int64(state_type, types.int64)
    # Numba would optimise the whole kernel again at each level of calls, for a quarter of the time.
    # Should this private method go, compiling only gets slower.
    unoptimised = mock.patch.object(JITCodeLibrary, "_optimize_final_module", create=True)
    with global_compiler_lock, contextlib.nullcontext() if optimise else unoptimised:
        return numba.cfunc(signature, _nrt=False, error_model="numpy")(
            lambda state, budget: step(state, budget).value
        )


@functools.cache
def _state_type(owner: str, fields: tuple[str, ...], kinds: tuple[Any, ...]) -> Any:
    """Teach Numba a type that is the pointer `arrays`, and has the attributes of a state.

    Numba would pass a tuple as hundreds of arguments, and take far longer to compile it.
    """
    array_types = dict(zip(fields, kinds, strict=True))
    kind = type("State", (types.Type,), {})
    pointer = ir.IntType(64).as_pointer()
    register_model(kind)(lambda manager, state: models.PrimitiveModel(manager, state, pointer))

    def emit_array(context: Any, llvm: Any, _type: Any, arrays: Any, name: str) -> Any:
        def number(index: int) -> Any:
            loaded = llvm.load(llvm.gep(arrays, [context.get_constant(types.intp, index)]))
            loaded.set_metadata("invariant.load", llvm.module.add_metadata([]))
            return loaded

        array_type = array_types[name]
        at = 2 * fields.index(name)
        array = context.make_array(array_type)(context, llvm)
        address = llvm.inttoptr(number(at), array.data.type)
        size = context.get_constant(types.intp, as_dtype(array_type.dtype).itemsize)
        populate_array(array, address, [number(at + 1)], [size], size, meminfo=None)
        return array._getvalue()

    members = {"key": kind, "generic_resolve": lambda _self, _type, name: array_types.get(name)}
    infer_getattr(type("StateAttributes", (AttributeTemplate,), members))
    lower_getattr_generic(kind)(emit_array)
    return kind(f"state of {owner}")
