"""How the Sudoku kernels are compiled.

They never allocate, so numba's reference counting is switched off: it would cost two atomic
operations for each array of a search's state at each call of a helper.

numba renews a kernel's cache only when the kernel's own file changes. After editing a helper in
another file, delete `__pycache__`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: _Function) -> _Function:
    """Compile a function that only kernels call, and that LLVM folds into them."""
    return cast(_Function, njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def view(function: _Function) -> _Function:
    """Compile a helper that returns part of an array, which without counting needs inlining."""
    return cast(_Function, njit(inline="always")(function))


def kernel(signature: Any) -> Callable[[_Function], _Function]:
    """Compile a function that Python calls; it is cached on disk and releases the GIL."""
    return cast(
        Callable[[_Function], _Function], njit(signature, cache=True, nogil=True, **_OPTIONS)
    )
