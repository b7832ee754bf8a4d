"""numba's disk cache, made quicker to load and aware of a kernel's helpers."""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

_RELATIVE_IMPORT = re.compile(rb"^from (\.+)(?:([\w.]+) import| import (\w+))", re.MULTILINE)


class KernelCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches the kernel's own file alone, and would keep an outdated helper's code.
        self._cache_file._source_stamp = _fingerprint(Path(function.__code__.co_filename))

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first set up its whole compiler, which is a third of a command's time."""
        rtsys.initialize(context)  # all that finished code can need
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


@cache
def _fingerprint(module: Path) -> bytes:
    """A digest of a source file, and of the files that it imports by relative name."""
    source = module.read_bytes()
    digest = sha256(source)
    for dots, *names in _RELATIVE_IMPORT.findall(source):
        name = b"".join(names).decode().replace(".", "/")
        if (imported := module.parents[len(dots) - 1] / f"{name}.py").is_file():
            digest.update(_fingerprint(imported))
    return digest.digest()
