"""`search.step` as a C function in LLVM's language. Only a run with a cold cache imports this."""

from typing import Any

import numba
from numba import types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array
from numba.np.numpy_support import as_dtype

from xword_cp.solver.kernel.search import step
from xword_cp.solver.kernel.state import State


def translate(example: State) -> tuple[str, str]:
    """The name and the LLVM source of `int64 step(int64 *arrays, int64 budget)`.

    `arrays` holds the address and the length of each array of a state, in order.
    """
    state_type = numba.typeof(example)

    def emit_state(context: Any, llvm: Any, _signature: Any, arguments: Any) -> Any:
        def number(index: int) -> Any:
            return llvm.load(llvm.gep(arguments[0], [context.get_constant(types.intp, index)]))

        arrays = []
        for index, array_type in enumerate(state_type):
            array = context.make_array(array_type)(context, llvm)
            address = llvm.inttoptr(number(2 * index), array.data.type)
            size = context.get_constant(types.intp, as_dtype(array_type.dtype).itemsize)
            populate_array(array, address, [number(2 * index + 1)], [size], size, meminfo=None)
            arrays.append(array._getvalue())
        return context.make_tuple(llvm, state_type, arrays)

    as_state = intrinsic(lambda _typing, arrays: (state_type(arrays), emit_state))
    signature = types.int64(types.CPointer(types.int64), types.int64)
    function = numba.cfunc(signature, _nrt=False, error_model="numpy")(
        lambda arrays, budget: step(as_state(arrays), budget).value
    )
    return function.native_name, function.inspect_llvm()
