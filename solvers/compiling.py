"""How kernels that never allocate are compiled.

numba's reference counting is switched off for them: it would cost two atomic operations for each
array of a search's state at each call of a helper.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

from .kernel_cache import KernelCache

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: _Function) -> _Function:
    """Compile a function that only kernels call, and that LLVM folds into them."""
    return cast(_Function, njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def routine(function: _Function) -> _Function:
    """Compile a longer function that only kernels call, once however many places call it."""
    return cast(_Function, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def view(function: _Function) -> _Function:
    """Compile a helper that returns part of an array, which without counting needs inlining."""
    return cast(_Function, njit(inline="always")(function))


def kernel(signature: Any, fastmath: bool = False) -> Callable[[_Function], _Function]:
    """Compile a function that Python calls; it is cached on disk and releases the GIL.

    With None for a signature, it is compiled for the arguments of its first call.
    """

    def compiled(function: _Function) -> _Function:
        dispatcher = njit(nogil=True, fastmath=fastmath, **_OPTIONS)(function)
        dispatcher._cache = KernelCache(function)
        if signature is not None:
            dispatcher.compile(signature)
            dispatcher.disable_compile()
        return cast(_Function, dispatcher)

    return compiled
