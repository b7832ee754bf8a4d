"""The child process that compiles the kernels of the modules that it is given, into the cache."""

import gc
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from matrixpuzzles.search.background import Parent

_POLL_SECONDS = 0.1


def main(modules: list[str]) -> None:
    parent = Parent()  # first, so that it is heeded during the slow imports too
    _leave_folder()
    gc.disable()  # numba makes millions of objects, and keeps most of them
    from numba.core import event

    from .dispatch import kernels_of
    from .sources import count_functions

    class CompileCounter(event.Listener):  # type: ignore[misc]
        done, total = 0, 1

        def on_start(self, _: Any) -> None:
            pass

        def on_end(self, _: Any) -> None:
            self.done += 1
            parent.report(self.done / max(self.total, self.done + 1))

    event.register("numba:compile", progress := CompileCounter())
    for module in modules:
        source = Path(str(import_module(module).__file__))
        progress.done, progress.total = 0, count_functions(source)
        for kernel in kernels_of(source):
            if kernel.folder and not kernel.is_compiled:
                function = kernel.py_func
                name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}.lock"
                with _claimed(kernel.folder / name, parent) as is_ours:
                    if is_ours:
                        kernel.compile()


def _leave_folder() -> None:
    """It may outlive its command, and a folder in use cannot be ejected, or on Windows moved."""
    if cache := os.environ.get("NUMBA_CACHE_DIR"):
        os.environ["NUMBA_CACHE_DIR"] = str(Path(cache).absolute())
    os.chdir(Path(sys.executable).anchor)


@contextmanager
def _claimed(path: Path, parent: Parent) -> Iterator[bool]:
    """Wait for any other process that is at the same kernel, or leave it to that if nobody asks."""
    with path.open("ab") as file:
        while not (is_ours := _lock(file)) and not parent.has_left:
            time.sleep(_POLL_SECONDS)
        yield is_ours


def _lock(file: IO[bytes]) -> bool:
    """The system lets go of it when the file is closed, or its process ends."""
    # A file system without locks fails in another way, and then each compiles for itself.
    with suppress(OSError):
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return False
    return True


if __name__ == "__main__":
    main(sys.argv[1:])
    os._exit(0)  # someone may be waiting, and there is nothing to tidy
