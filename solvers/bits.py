"""Bit counting for numba kernels; each call is one processor instruction.

Any integer type goes in and an int64 comes out, so that the result mixes with indices without
turning into a float, as uint64 does. They can be called only from compiled code.
"""

from typing import Any

from numba import types
from numba.extending import intrinsic


def _counter(bits: types.Type, instruction: str) -> Any:
    """Give numba the signature and code of an LLVM bit count, or None for a non-integer."""
    if not isinstance(bits, types.Integer):
        return None

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zero_is_undefined = [] if instruction == "ctpop" else [context.get_constant(types.bool_, 0)]
        count = getattr(builder, instruction)(arguments[0], *zero_is_undefined)
        return context.cast(builder, count, bits, types.int64)

    return types.int64(bits), generate


@intrinsic
def popcount(_context: Any, bits: types.Type) -> Any:
    """Count the set bits."""
    return _counter(bits, "ctpop")


@intrinsic
def trailing_zeros(_context: Any, bits: types.Type) -> Any:
    """Give the index of the lowest set bit, or the type's width for zero."""
    return _counter(bits, "cttz")


@intrinsic
def leading_zeros(_context: Any, bits: types.Type) -> Any:
    """Count the zeros above the highest set bit, within the type's width."""
    return _counter(bits, "ctlz")
