"""The inner loops, compiled for 64-bit integers."""

from numba import bool_, int64
from numba.types import Array, NamedTuple, UniTuple

from ..jit.decorators import kernel
from . import plain_kernels

_LIST, _TABLE, _RESULT = int64[::1], int64[:, ::1], UniTuple(int64, 2)
_GRID = Array(int64, 2, "C", readonly=True), Array(bool_, 2, "C", readonly=True)

_SEARCH = NamedTuple([*[_LIST] * 8, *[int64] * 3], plain_kernels.PathSearch)
_MARKET = NamedTuple(
    [*[_LIST] * 3, _TABLE, _TABLE, *[_LIST] * 3, *[int64] * 4], plain_kernels.Market
)
_ROTATIONS = NamedTuple([*[_LIST] * 5, _TABLE], plain_kernels.Rotations)

_AUGMENT = UniTuple(int64, 3)(*_GRID, _SEARCH, *[int64] * 3)
_BID = _RESULT(*_GRID, _MARKET, *[int64] * 4)
_ROTATE = _RESULT(*_GRID, _ROTATIONS, int64, int64)

augment = kernel(_AUGMENT, interpretable=True)(plain_kernels.augment)
bid = kernel(_BID, interpretable=True)(plain_kernels.bid)
rotate = kernel(_ROTATE, interpretable=True)(plain_kernels.rotate)
