"""Bit counting for numba kernels; each call is one processor instruction.

Any integer type goes in and an int64 comes out, so that the result mixes with indices without
turning into a float, as uint64 does. They can be called only from kernels.
"""

from typing import Any

from numba import types
from numba.extending import intrinsic

from .jit.decorators import interpreted_as

_WORD, _SIGN = 2**64 - 1, -(2**63)


def _counter(bits: types.Type, instruction: str) -> Any:
    """Give numba the signature and code of an LLVM bit count, or None for a non-integer."""
    if not isinstance(bits, types.Integer):
        return None

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        zero_is_undefined = [] if instruction == "ctpop" else [context.get_constant(types.bool_, 0)]
        count = getattr(builder, instruction)(arguments[0], *zero_is_undefined)
        return context.cast(builder, count, bits, types.int64)

    return types.int64(bits), generate


@interpreted_as(lambda bits: (bits & _WORD).bit_count())
@intrinsic
def popcount(_context: Any, bits: types.Type) -> Any:
    """Count the set bits."""
    return _counter(bits, "ctpop")


@interpreted_as(lambda bits: (bits & -bits).bit_length() - 1)
@intrinsic
def trailing_zeros(_context: Any, bits: types.Type) -> Any:
    """Give the index of the lowest set bit; there must be one."""
    return _counter(bits, "cttz")


@interpreted_as(lambda bits: 64 - (bits & _WORD).bit_length())
@intrinsic
def leading_zeros(_context: Any, bits: types.Type) -> Any:
    """Count the zeros above the highest set bit of a 64-bit integer."""
    return _counter(bits, "ctlz")


@interpreted_as(lambda index: _SIGN if index == 63 else 1 << index)
@intrinsic
def bit_mask(_context: Any, _index: types.Type) -> Any:
    """Give `1 << index` as an int64, which is negative for bit 63."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.shl(arguments[0].type(1), arguments[0])

    return types.int64(types.int64), generate


@interpreted_as(lambda bits, width: int(f"{bits:0{width}b}"[::-1], 2))
@intrinsic
def mirrored(_context: Any, _bits: types.Type, _width: types.Type) -> Any:
    """Give the lowest `width` bits in reverse order; there must be no others."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        bits, width = arguments
        return builder.lshr(builder.bitreverse(bits), builder.sub(width.type(64), width))

    return types.int64(types.int64, types.int64), generate
