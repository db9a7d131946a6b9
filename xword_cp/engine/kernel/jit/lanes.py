"""Eight 64-bit integers side by side, each operation with the NumPy that says what it means.

Compiled, they are one of LLVM's vectors, which it maps to whatever the processor has. Numba would
not vectorise the loops over words by itself. `|`, `&`, `^` and `+` work lane by lane. Arrays
must come from `primitives.tail`.
"""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from xword_cp.engine.kernel.state import LANES

Lanes = NDArray[np.int64]


def spread(number: int) -> Lanes:
    """Put one number in every lane."""
    return np.full(LANES, number, np.int64)


def load(array: NDArray[np.int64], start: int) -> Lanes:
    return array[start : start + LANES].copy()


def store(array: NDArray[np.int64], start: int, lanes: Lanes) -> None:
    array[start : start + LANES] = lanes


def letter_sets(letters: NDArray[np.uint8], start: int) -> Lanes:
    """Load eight letters, each as the set that has only that letter."""
    return np.left_shift(1, letters[start : start + LANES].astype(np.int64))


def count_each(lanes: Lanes) -> Lanes:
    """Count the bits of each lane."""
    return np.bitwise_count(lanes.view(np.uint64)).astype(np.int64)


def nonzero(lanes: Lanes) -> int:
    """Make the set of the lanes that are not 0."""
    return int(np.packbits(lanes != 0, bitorder="little")[0])


# The rest teaches Numba to compile each function above as vector instructions.

_INTEGER = ir.IntType(64)
_VECTOR = ir.VectorType(_INTEGER, LANES)
_Type = type("Lanes", (types.Type,), {})
_LANES = _Type("lanes")
register_model(_Type)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _lower(function: Any, result: Any, arguments: list[Any], emit: Callable[..., Any]) -> None:
    """Have Numba compile calls of `function` to what `emit` makes of their arguments."""

    @functools.wraps(function)
    def typer(*given: Any) -> Any:
        fits = len(given) == len(arguments) and all(map(isinstance, given, arguments))
        return result if fits else None

    type_callable(function)(lambda _context: typer)
    lower_builtin(function, *arguments)(lambda _context, llvm, _types, values: emit(llvm, *values))


def _at(llvm: Any, pointer: Any, start: Any) -> Any:
    vector = ir.VectorType(pointer.type.pointee, LANES)
    return llvm.bitcast(llvm.gep(pointer, [start]), vector.as_pointer())


def _spread(llvm: Any, number: Any) -> Any:
    first = llvm.insert_element(_VECTOR(None), number, _INTEGER(0))
    return llvm.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _load(llvm: Any, pointer: Any, start: Any) -> Any:
    return llvm.load(_at(llvm, pointer, start), align=1)


def _store(llvm: Any, pointer: Any, start: Any, lanes: Any) -> None:
    llvm.store(lanes, _at(llvm, pointer, start), align=1)


def _letter_sets(llvm: Any, pointer: Any, start: Any) -> Any:
    return llvm.shl(_VECTOR([1] * LANES), llvm.zext(_load(llvm, pointer, start), _VECTOR))


def _count_each(llvm: Any, lanes: Any) -> Any:
    kind = ir.FunctionType(_VECTOR, [_VECTOR])
    name = f"llvm.ctpop.v{LANES}i64"
    return llvm.call(cgutils.get_or_insert_function(llvm.module, kind, name), [lanes])


def _nonzero(llvm: Any, lanes: Any) -> Any:
    flags = llvm.icmp_unsigned("!=", lanes, _VECTOR(None))
    return llvm.zext(llvm.bitcast(flags, ir.IntType(LANES)), _INTEGER)


_lower(spread, _LANES, [types.Integer], _spread)
_lower(load, _LANES, [types.CPointer, types.Integer], _load)
_lower(store, types.none, [types.CPointer, types.Integer, _Type], _store)
_lower(letter_sets, _LANES, [types.CPointer, types.Integer], _letter_sets)
_lower(count_each, _LANES, [_Type], _count_each)
_lower(nonzero, types.int64, [_Type], _nonzero)
for _name, _method in ("or", "or_"), ("and", "and_"), ("xor", "xor"), ("add", "add"):
    for _operator in (f"__{_name}__", f"__i{_name}__"):
        _lower(getattr(operator, _operator), _LANES, [_Type, _Type], getattr(ir.IRBuilder, _method))
