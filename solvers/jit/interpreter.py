"""Runs a kernel's own source as plain Python, with the very results of its machine code.

That is some hundred times slower, and yet ends a millisecond's work long before a compiler would.
Arrays are seen through memory views, whose items are Python's numbers. These match numba's as long
as no integer leaves 64 bits, so a kernel that may be interpreted:

- takes bit 63 from `bits.bit_mask`, and lets nothing else overflow;
- does not use `fastmath` or whole-array operations;
- calls only helpers, routines, and what has a stand-in by `interpreted_as`.
"""

from collections.abc import Callable, Iterator
from dis import get_instructions
from functools import cache
from types import CodeType, FunctionType
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .pausing import pause_point

_Function = TypeVar("_Function", bound=Callable[..., Any])

_stand_ins: dict[int, Callable[..., Any]] = {}


def interpreted_as(stand_in: Callable[..., Any]) -> Callable[[_Function], _Function]:
    """Name the Python that does exactly what an intrinsic or a helper does."""

    def register(function: _Function) -> _Function:
        _stand_ins[id(function)] = stand_in
        return function

    return register


def interpret(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return _rebound(function)(*map(_plain, arguments))


@cache
def _rebound(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same code, among plain versions of the globals that it names."""
    code, known = function.__code__, function.__globals__
    namespace = {name: _plain(known[name]) for name in _globals_of(code) if name in known}
    return FunctionType(code, namespace | {"range": _range}, argdefs=function.__defaults__)


def _globals_of(code: CodeType) -> Iterator[str]:
    for instruction in get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_of(instruction.argval)


def _range(*bounds: int) -> range:
    """No kernel goes long without one, so this is where it can be paused or called off."""
    pause_point()
    return range(*bounds)


def _plain(value: Any) -> Any:
    if id(value) in _stand_ins:
        return _stand_ins[id(value)]
    if hasattr(value, "py_func"):
        return _rebound(value.py_func)
    if isinstance(value, np.void):
        return _record(value)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        return _Records(value) if value.dtype.names else _viewed(value)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return type(value)(*map(_plain, value))
    return value


def _viewed(array: NDArray[Any]) -> Any:
    return array.data if array.ndim == 1 else _NdArray(array)


class _NdArray:
    """An array of several dimensions, whose rows a memory view would not give."""

    def __init__(self, array: NDArray[Any]) -> None:
        self.array, self.shape, self._items = array, array.shape, array.data

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: Any) -> Any:
        return self._items[index] if type(index) is tuple else _viewed(self.array[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        self._items[index] = value

    @property
    def flat(self) -> Any:
        return self.array.ravel().data


def _field(items: Any) -> property:
    def write(record: Any, value: Any) -> None:
        items[record.index] = value

    return property(lambda record: items[record.index], write)


class _Record:
    __slots__ = ("index",)

    def __init__(self, index: int) -> None:
        self.index = index


class _Records:
    """An array of records, whose fields are attributes."""

    def __init__(self, array: NDArray[Any]) -> None:
        self._array = array
        fields = {name: _field(array[name].data) for name in array.dtype.names or ()}
        self._record = type("Record", (_Record,), {"__slots__": (), **fields})

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, index: int) -> Any:
        return self._record(index)

    def __setitem__(self, index: int, record: _Record) -> None:
        self._array[index] = self._array[record.index]


def _record(record: np.void) -> Any:
    """A lone record. Its fields may be arrays, which take all their indices at once."""
    array = np.asarray(record).reshape(1)  # a view
    fields = {
        name: array[name][0].data if array[name].ndim > 1 else _field(array[name].data)
        for name in record.dtype.names or ()
    }
    return type("Record", (_Record,), {"__slots__": (), **fields})(0)
