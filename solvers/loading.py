"""Loads compiled kernels without ever compiling in the user's process.

A first compile takes seconds and holds the interpreter, which would freeze the window and delay
Stop. So a module whose kernels are not cached yet is compiled by a child process, while the
search yields and stays stoppable.
"""

import atexit
import importlib
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

from matrixpuzzles.search.contract import Method

T = TypeVar("T")

_POLL_SECONDS = 0.02

_ready: set[str] = set()
_compilers: dict[str, subprocess.Popen[bytes]] = {}
_compilers_lock = threading.Lock()
_import_lock = threading.RLock()


class KernelMethod(Method):
    """A method that needs slow-loading modules. It imports them inside `search`, not at the top."""

    kernels: ClassVar[tuple[str, ...]] = ()  # absolute module names

    def prepare(self) -> Iterator[None]:
        for module in self.kernels:
            yield from load(module)


def load(module: str) -> Iterator[None]:
    """Import a module, yielding before the slow part and while its kernels are compiled."""
    if module in _ready:
        return
    yield
    if module in _compilers or not (yield from _in_turn(_import_if_cached, module)):
        compiler = _compiler_for(module)
        while compiler.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                compiler.wait(_POLL_SECONDS)
            yield  # also after the last wait: Ctrl+C ends the child too, and must be heard
        # This compiles here after all, if no cache could be written.
        yield from _in_turn(importlib.import_module, module)
    _ready.add(module)
    yield  # so that the caller books the import as preparation


def _in_turn(importer: Callable[[str], T], module: str) -> Generator[None, None, T]:
    """One thread imports at a time: numba's circular imports fail or deadlock with two."""
    while not _import_lock.acquire(timeout=_POLL_SECONDS):
        yield
    try:
        return importer(module)
    finally:
        _import_lock.release()


class _NotCachedError(BaseException):
    """No Exception, which numba would catch and reword on its way out."""


def _import_if_cached(module: str) -> bool:
    from numba.core import event

    importer = threading.get_ident()

    class RefuseToCompile(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            if threading.get_ident() == importer:
                raise _NotCachedError

        def on_end(self, _: Any) -> None:
            pass

    try:
        with event.install_listener("numba:compile", RefuseToCompile()):
            importlib.import_module(module)
    except _NotCachedError:
        return False
    return True


def _compiler_for(module: str) -> subprocess.Popen[bytes]:
    with _compilers_lock:
        if module not in _compilers:
            _compilers[module] = subprocess.Popen(
                # -P keeps the user's own files, in the current folder, off the import path.
                [sys.executable, "-P", "-c", f"import {module}"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        return _compilers[module]


@atexit.register
def _end_compilers() -> None:
    for compiler in _compilers.values():
        compiler.kill()  # numba writes its cache by renaming, so this leaves no half file
        compiler.wait()
