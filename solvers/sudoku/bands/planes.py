"""A numba value that holds a whole 9x9 board in vector registers.

`Planes` is forty 32-bit lanes: lane `4 * digit + band`, with a spare fourth band and a spare tenth
digit that fill up five 256-bit vectors. Operators work on every lane at once, and an integer on
their right stands for itself in every lane. Only generic LLVM vector instructions are emitted, so
the same source becomes AVX2, SSE or NEON. Everything here is for kernels only; where they are
interpreted, the value is a numpy array of its lanes.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ...jit.decorators import interpreted_as

LANES = 40
LANES_PER_DIGIT = 4

Planes: TypeAlias = Any
"""How kernels annotate the value."""

_WIDTH = 8
_LANE = ir.IntType(32)
_VECTOR = ir.VectorType(_LANE, _WIDTH)
_VECTORS = ir.ArrayType(_VECTOR, LANES // _WIDTH)
_NEXT_BAND = (1, 2, 0, 3, 5, 6, 4, 7)
_NEXT_BAND_LANES = np.arange(LANES).reshape(-1, _WIDTH)[:, _NEXT_BAND].ravel()
_BAND_OF_LANE = np.arange(LANES) % LANES_PER_DIGIT
_OTHER_DIGIT = (4, 5, 6, 7, 0, 1, 2, 3)
_OPERATORS = {
    operator.and_: "and_",
    operator.or_: "or_",
    operator.xor: "xor",
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.lshift: "shl",
    operator.rshift: "lshr",
}


class _PlanesType(types.Type):  # type: ignore[misc]
    """What numba's type inference calls the value."""


_PLANES = _PlanesType("sudoku_planes")


@register_model(_PlanesType)
class _PlanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: types.Type) -> None:
        super().__init__(manager, numba_type, _VECTORS)


def _split(builder: ir.IRBuilder, value: ir.Value) -> list[ir.Value]:
    return [builder.extract_value(value, index) for index in range(_VECTORS.count)]


def _join(builder: ir.IRBuilder, vectors: Iterable[ir.Value]) -> ir.Value:
    value = _VECTORS(ir.Undefined)
    for index, vector in enumerate(vectors):
        value = builder.insert_value(value, vector, index)
    return value


def _shuffle(builder: ir.IRBuilder, vector: ir.Value, order: Sequence[int]) -> ir.Value:
    return builder.shuffle_vector(vector, vector, _VECTOR(list(order)))


def _define_operator(symbol: Callable[..., Any], instruction: str) -> None:
    @type_callable(symbol)
    def infer(_context: Any) -> Any:
        return lambda left, right: _PLANES if left == _PLANES else None

    @lower_builtin(symbol, _PlanesType, _PlanesType)
    @lower_builtin(symbol, _PlanesType, types.Integer)
    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        left, right = arguments
        if signature.args[1] != _PLANES:
            lane = context.cast(builder, right, signature.args[1], types.uint32)
            first = builder.insert_element(_VECTOR(ir.Undefined), lane, _LANE(0))
            right = _join(builder, [_shuffle(builder, first, [0] * _WIDTH)] * _VECTORS.count)
        emit = getattr(builder, instruction)
        return _join(builder, map(emit, _split(builder, left), _split(builder, right)))


for _symbol, _instruction in _OPERATORS.items():
    _define_operator(_symbol, _instruction)


def _addresses(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> list[Any]:
    """Point at the five vectors in a row of a C-ordered uint32 table, the first two arguments."""
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    row = builder.gep(table.data, [builder.mul(arguments[1], arguments[1].type(LANES))])
    first = builder.bitcast(row, _VECTOR.as_pointer())
    return [builder.gep(first, [_LANE(index)]) for index in range(_VECTORS.count)]


@interpreted_as(lambda table, row: table.array[row].copy())
@intrinsic
def load(_context: Any, table: types.Array, _row: types.Integer) -> Any:
    """Read a row of forty lanes."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, signature, arguments)
        return _join(builder, [builder.load(address, align=4) for address in addresses])

    return _PLANES(table, types.intp), generate


@interpreted_as(lambda table, row, lanes: np.copyto(table.array[row], lanes))
@intrinsic
def store(_context: Any, table: types.Array, _row: types.Integer, _value: Planes) -> Any:
    """Write a row of forty lanes."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> Any:
        addresses = _addresses(context, builder, signature, arguments)
        for vector, address in zip(_split(builder, arguments[2]), addresses, strict=True):
            builder.store(vector, address, align=4)
        return context.get_dummy_value()

    return types.none(table, types.intp, _PLANES), generate


@interpreted_as(lambda lanes: lanes[_NEXT_BAND_LANES])
@intrinsic
def next_band(_context: Any, _value: Planes) -> Any:
    """Give each lane what the same digit has in the band below, wrapping round."""

    def generate(_context: Any, builder: ir.IRBuilder, _signature: Any, arguments: Any) -> Any:
        vectors = _split(builder, arguments[0])
        return _join(builder, [_shuffle(builder, vector, _NEXT_BAND) for vector in vectors])

    return _PLANES(_PLANES), generate


def _in_digits(lanes: Planes, times: int) -> Planes:
    digits = lanes.reshape(-1, LANES_PER_DIGIT)
    for _ in range(times - 1):  # keep the bits that an earlier digit has too
        digits = digits[1:] & np.bitwise_or.accumulate(digits[:-1])
    return np.bitwise_or.reduce(digits)[_BAND_OF_LANE]


@interpreted_as(_in_digits)
@intrinsic
def in_digits(_context: Any, _value: Planes, times: types.IntegerLiteral) -> Any:
    """Give each lane the bits that at least `times` digits have in its band; `times` is literal."""
    if not isinstance(times, types.IntegerLiteral):
        return None
    needed = times.literal_value

    def generate(_context: Any, builder: ir.IRBuilder, _signature: Any, arguments: Any) -> Any:
        # at_least[k] has the bits seen k times or more, first in each half of the vectors.
        at_least = [_VECTOR(-1)] + [_VECTOR(0)] * needed
        for vector in _split(builder, arguments[0]):
            for k in range(needed, 0, -1):
                at_least[k] = builder.or_(at_least[k], builder.and_(at_least[k - 1], vector))
        other_half = [_shuffle(builder, vector, _OTHER_DIGIT) for vector in reversed(at_least)]
        total = reduce(builder.or_, map(builder.and_, at_least, other_half))
        return _join(builder, [total] * _VECTORS.count)

    return _PLANES(_PLANES, times), generate


@interpreted_as(np.count_nonzero)
@intrinsic
def any_bit(_context: Any, _value: Planes) -> Any:
    """Tell whether any lane is not zero."""

    def generate(_context: Any, builder: ir.IRBuilder, _signature: Any, arguments: Any) -> Any:
        union = reduce(builder.or_, _split(builder, arguments[0]))
        whole = ir.IntType(_LANE.width * _WIDTH)
        return builder.icmp_unsigned("!=", builder.bitcast(union, whole), whole(0))

    return types.boolean(_PLANES), generate


@interpreted_as(lambda lanes: lanes[:3].tolist())
@intrinsic
def first_digit(_context: Any, _value: Planes) -> Any:
    """Give the three bands of the first digit as a tuple of integers."""
    bands = types.UniTuple(types.int64, 3)

    def generate(context: Any, builder: ir.IRBuilder, _signature: Any, arguments: Any) -> Any:
        vector = builder.extract_value(arguments[0], 0)
        lanes = [builder.extract_element(vector, _LANE(band)) for band in range(bands.count)]
        wide = [builder.zext(lane, ir.IntType(64)) for lane in lanes]
        return context.make_tuple(builder, bands, wide)

    return bands(_PLANES), generate
