"""Machine operations that Numba lacks, each with the plain Python that says what it means.

A set of letters, and a *block* of 64 words, is the bits of a signed 64-bit integer.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import types
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])

_ALL_BITS = 2**64 - 1
# The kernel allocates nothing, so it needs no reference counts. And no C code calls its parts.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True}


def inlined(function: F) -> F:
    """Make a function callable from the kernel, at no cost per call."""
    return cast(F, register_jitable(error_model="numpy", **_OPTIONS)(function))


def vectorised(function: F) -> F:
    """Do as `inlined`, and let LLVM reorder sums of floats so as to do several at once."""
    return cast(F, register_jitable(error_model="numpy", fastmath=True, **_OPTIONS)(function))


def shifted(bits: int, by: int) -> int:
    return cast(int, np.int64(bits) << np.int64(by))


def bit(number: int) -> int:
    """Make the set that has only `number`."""
    return shifted(1, number)


def count_bits(bits: int) -> int:
    return (int(bits) & _ALL_BITS).bit_count()


def lowest(bits: int) -> int:
    """Find the least member of a set that is not empty."""
    return (int(bits) & -int(bits)).bit_length() - 1


def highest(bits: int) -> int:
    """Find the greatest member of a set that is not empty."""
    return (int(bits) & _ALL_BITS).bit_length() - 1


def without_lowest(bits: int) -> int:
    return bits ^ bit(lowest(bits))


def square_root(number: float) -> float:
    """Take a square root with one instruction. Numba's `math.sqrt` would call the C library."""
    return math.sqrt(number)


def unsigned(index: int) -> int:
    """Mark an index as not negative. Compiled, that spares the test for one that is."""
    return index


def tail(array: NDArray[Any], start: int) -> NDArray[Any]:
    """Give `array[start:]`. Compiled, that is a bare pointer, with no test for negative indices."""
    return array[start:]


# The rest teaches Numba to compile the functions above as single instructions.


def _compile_as(function: Callable[..., Any], machine_version: Callable[..., Any]) -> None:
    overload(function, jit_options=_OPTIONS, strict=False)(lambda *argument_types: machine_version)


def _popcount(_typing: Any, _bits: Any) -> Any:
    return types.int64(types.int64), lambda _context, llvm, _signature, args: llvm.ctpop(args[0])


def _zeros(instruction: str) -> Any:
    def emit(context: Any, llvm: Any, _signature: Any, args: Any) -> Any:
        return getattr(llvm, instruction)(args[0], context.get_constant(types.boolean, True))

    return intrinsic(lambda _typing, _bits: (types.int64(types.int64), emit))


def _sqrt(_typing: Any, _number: Any) -> Any:
    def emit(_context: Any, llvm: Any, _signature: Any, args: Any) -> Any:
        return llvm.call(llvm.module.declare_intrinsic("llvm.sqrt", [args[0].type]), args)

    return types.float64(types.float64), emit


def _address(_typing: Any, array: Any, _start: Any) -> Any:
    def emit(context: Any, llvm: Any, _signature: Any, args: Any) -> Any:
        return llvm.gep(context.make_array(array)(context, llvm, args[0]).data, [args[1]])

    return types.CPointer(array.dtype)(array, types.int64), emit


_ctpop = intrinsic(_popcount)
_pointer = intrinsic(_address)
_root = intrinsic(_sqrt)
_cttz = _zeros("cttz")
_ctlz = _zeros("ctlz")
_compile_as(shifted, lambda bits, by: np.int64(bits) << np.int64(by))
_compile_as(bit, lambda number: np.int64(1) << np.int64(number))
_compile_as(count_bits, lambda bits: _ctpop(bits))
_compile_as(lowest, lambda bits: _cttz(bits))
_compile_as(highest, lambda bits: 63 - _ctlz(bits))
_compile_as(without_lowest, lambda bits: bits & (bits - 1))
_compile_as(square_root, lambda number: _root(number))
_compile_as(tail, lambda array, start: _pointer(array, start))
_compile_as(unsigned, lambda index: np.uint64(index))
