"""A kernel at run time: machine code from the cache, or until there is some, its own source."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba import njit, typeof
from numba.core import event
from numba.extending import typeof_impl

from .interpreter import interpret
from .sources import sources_of

try:
    from .numba_internals import INNER_TUNING, TUNING, enable_cache
except (ImportError, AttributeError):  # another numba: slower, but just as right
    TUNING, INNER_TUNING = {}, {}

    def enable_cache(dispatcher: Any) -> None:
        dispatcher.enable_caching()  # what `cache=True` does


OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, **TUNING}
INNER_OPTIONS = {**OPTIONS, "no_cpython_wrapper": True, **INNER_TUNING}

_defined: list["Kernel"] = []


class Kernel:
    def __init__(
        self,
        function: Callable[..., Any],
        signature: Any,
        options: dict[str, Any],
        interpretable: bool,
    ) -> None:
        self.py_func, self.interpretable = function, interpretable
        self.is_compiled = False
        self._uncached = njit(**options)
        self.dispatcher = self._uncached(function)
        self.folder: Path | None = None  # of the cache, if there is anywhere to write one
        with suppress(RuntimeError, OSError):
            enable_cache(self.dispatcher)
            self.folder = Path(self.dispatcher.stats.cache_path)
        _defined.append(self)
        if signature is not None:
            self.declare(signature)

    @property
    def is_cached(self) -> bool:
        """Whether its code came from the cache."""
        return bool(self.dispatcher.stats.cache_hits)

    def declare(self, signature: Any) -> None:
        self._signature = signature
        self.load()

    def __call__(self, *arguments: Any) -> Any:
        if not self.is_compiled:
            if self.interpretable:
                return interpret(self.py_func, arguments)
            self.compile()
        return self.dispatcher(*arguments)

    def load(self) -> None:
        """Take the machine code from the cache, if it is there and can be read."""
        refusal = event.install_listener("numba:compile", _RefuseToCompile())
        with suppress(_NotCachedError, Exception), refusal:
            self._finish()

    def compile(self) -> None:
        """Compile in this process, for seconds on end, unless the cache has the code by now."""
        try:
            self._finish()
        except Exception:  # numba's own cache cannot get past a damaged file, or a full disk
            self.dispatcher = self._uncached(self.py_func)
            self._finish()

    def _finish(self) -> None:
        if not self.is_compiled:
            self.dispatcher.compile(self._signature)
            self.dispatcher.disable_compile()
            self.is_compiled = True


@typeof_impl.register(Kernel)
def _type_for_other_kernels(kernel: Kernel, _context: Any) -> Any:
    return typeof(kernel.dispatcher)


def kernels_of(module: Path) -> list[Kernel]:
    """Those of an imported module and of what it imports, each after the ones that it calls."""
    files = sources_of(module)
    return [each for each in _defined if Path(each.py_func.__code__.co_filename) in files]


class _NotCachedError(BaseException):
    """No Exception, which numba would catch and reword on its way out."""


class _RefuseToCompile(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self._thread = threading.get_ident()

    def on_start(self, _: Any) -> None:
        if threading.get_ident() == self._thread:
            raise _NotCachedError

    def on_end(self, _: Any) -> None:
        pass
