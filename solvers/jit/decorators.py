"""How kernels are declared. They never allocate, and defining one never compiles it.

numba's reference counting is switched off for them: it would cost two atomic operations for each
array of a search's state at each call of a helper.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit, typeof

from .dispatch import INNER_OPTIONS, OPTIONS, Kernel
from .interpreter import interpreted_as

__all__ = ["declare_by_example", "helper", "interpreted_as", "kernel", "routine", "view"]

_Function = TypeVar("_Function", bound=Callable[..., Any])


def helper(function: _Function) -> _Function:
    """Compile a function that only kernels call, and that LLVM folds into them."""
    return cast(_Function, njit(forceinline=True, **INNER_OPTIONS)(function))


def routine(function: _Function) -> _Function:
    """Compile a longer function that only kernels call, once however many places call it."""
    return cast(_Function, njit(**INNER_OPTIONS)(function))


def view(function: _Function) -> _Function:
    """Compile a helper that returns part of an array, which without counting needs inlining."""
    return cast(_Function, njit(inline="always")(function))


def kernel(
    signature: Any, fastmath: bool = False, interpretable: bool = False
) -> Callable[[_Function], _Function]:
    """Declare a function that Python calls; it is cached on disk and releases the GIL.

    One that is `interpretable` keeps to the rules in `interpreter`, and so answers before it is
    compiled. With None for a signature, `declare_by_example` must follow.
    """
    options = {"nogil": True, "fastmath": fastmath, **OPTIONS}

    def declared(function: _Function) -> _Function:
        return cast(_Function, Kernel(function, signature, options, interpretable))

    return declared


def declare_by_example(function: Callable[..., Any], *arguments: Any) -> None:
    """Give a kernel the signature of these arguments."""
    cast(Kernel, function).declare(tuple(map(typeof, arguments)))
