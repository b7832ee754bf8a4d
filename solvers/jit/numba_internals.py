"""All that leans on numba's private names. Importing it fails where one of them is gone."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.cpu import CPUTargetOptions
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from matrixpuzzles.search.background import UNINTERRUPTED

from .sources import fingerprint

attrgetter("_load_overload")(FunctionCache)
attrgetter("_load_index")(IndexDataCacheFile)
attrgetter("_optimize_final_module", "_finalize_final_module", "_finalize_dynamic_globals")(
    JITCodeLibrary
)
attrgetter("_nrt")(CPUTargetOptions)
attrgetter("initialize")(rtsys)


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    """The code of a function that only kernels call.

    numba would optimise it and turn it into machine code, and again with each of its callers.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0


class _InnerCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _LinkedOnly(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


TUNING: dict[str, Any] = {"_nrt": False}
INNER_TUNING: dict[str, Any] = {"pipeline_class": _InnerCompiler}


def enable_cache(dispatcher: Any) -> None:
    """Raises RuntimeError where no folder can be written."""
    try:
        dispatcher._cache = _KernelCache(dispatcher.py_func)
    except (AttributeError, TypeError):
        dispatcher.enable_caching()


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's disk cache, but quicker to load, aware of helpers, and never a cause of failure."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches the kernel's own file alone, and would keep an outdated helper's code.
        stamp = fingerprint(Path(function.__code__.co_filename))
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first set up its whole compiler, which is a third of a command's time."""
        rtsys.initialize(context)  # all that finished code can need
        with suppress(Exception):  # unpickling garbage raises anything
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError), UNINTERRUPTED:
            super().save_overload(signature, compiled)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Machine code is stored with a digest: one wrong byte would crash, or answer wrongly."""

    def __init__(self, folder: str, name: str, stamp: bytes) -> None:
        super().__init__(folder, name, stamp)
        self._stamp = stamp

    def save(self, key: Any, data: Any) -> None:
        pickled = dumps((key, data))
        super().save(key, (self._digest(pickled), pickled))

    def load(self, key: Any) -> Any:
        digest, pickled = super().load(key) or (None, b"")
        if digest != self._digest(pickled):
            return None
        saved_for, data = pickle.loads(pickled)
        return data if saved_for == key else None

    def _digest(self, pickled: bytes) -> bytes:
        return sha256(self._stamp + pickled).digest()

    def _load_index(self) -> Any:
        with suppress(Exception):
            return dict(super()._load_index())
        return {}
