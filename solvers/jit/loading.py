"""Gets a method's kernels running, without compiling in the user's process.

A first compile takes seconds and holds the interpreter, which would freeze the window and delay
Stop. So kernels that are not cached yet are compiled by a child process, while the search yields
and stays stoppable. Those that can be interpreted need not wait for it, and since they give the
same results either way, they change over between any two slices.
"""

import importlib
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeVar

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search import background
from matrixpuzzles.search.contract import PREPARING, Method, Options, Progress, Tally
from matrixpuzzles.search.job import current_job

from .pausing import POLL_SECONDS, SliceThread

if TYPE_CHECKING:
    from .dispatch import Kernel

T = TypeVar("T")

_COMPILER = f"{__package__}.compiler_process"
_COMPILING = replace(PREPARING, compiling=True)
_INTERPRETING_SECONDS = 1.0  # in which a compiler would only take a core away

_kernels: dict[str, list["Kernel"]] = {}  # of each imported module
_compilers: dict[str, background.ChildProcess] = {}
_needed: dict[str, background.ChildProcess] = {}  # the compilers that somebody is waiting for
_compilers_lock = threading.Lock()
_import_lock = threading.RLock()
_seconds_interpreted = defaultdict[str, float](float)


class KernelMethod(Method):
    """A method that needs slow-loading modules. It imports them inside `search`, not at the top."""

    kernels: ClassVar[tuple[str, ...]] = ()  # absolute module names
    rarer_kernels: ClassVar[tuple[str, ...]] = ()  # those that it loads itself, for some boards

    @property
    def _modules(self) -> tuple[str, ...]:
        return *self.kernels, *self.rarer_kernels

    def is_interpreted(self) -> bool:
        return any(map(_missing, self.kernels))

    def prepare(self) -> Iterator[None]:
        for module in self.kernels:
            yield from (None for _ in load(module))

    def compile(self) -> Iterator[None]:
        for module in self._modules:
            yield from (None for _ in load(module, compiled=True))

    def stays_compiled(self) -> bool:
        return all(kernel.is_cached for module in self._modules for kernel in _kernels[module])

    def run(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        for module in self.kernels:
            yield from load(module)
        yield from _pausable(self._modules, self.search(puzzle, options), PREPARING)

    def enumerate(
        self, puzzle: MatrixPuzzle, options: Options, limit: int | None, keep: bool
    ) -> Iterator[Tally]:
        tallies = self.tallies(puzzle, options, limit, keep)
        return _pausable(self._modules, tallies, Tally(preparing=True))

    def tallies(
        self, puzzle: MatrixPuzzle, options: Options, limit: int | None, keep: bool
    ) -> Iterator[Tally]:
        """What `enumerate` yields."""
        raise NotImplementedError


def load(module: str, compiled: bool = False) -> Iterator[Progress]:
    """Import a module, and wait for the kernels that cannot be interpreted, or else for all."""
    if module not in _kernels:
        yield PREPARING
        yield from _under_import_lock(_import, module)
        yield PREPARING  # so that the caller books the import as preparation
    if missing := _missing(module):
        job = current_job.get()
        if (
            compiled
            or (job and job.needs_full_speed)
            or not all(each.interpretable for each in missing)
        ):
            yield _COMPILING  # `auto` may turn to another method before a compiler is started
            compiler = _compiler_for(module)
            while _missing(module) and not compiler.wait(POLL_SECONDS):
                yield _COMPILING
            yield from _take_over(module)


def done_before_compiling(module: str, attempt: Callable[[], bool]) -> bool:
    """For work that is not in slices: whether a brief attempt did it with interpreted kernels.

    If not, they are compiled by now.
    """
    if _missing(module) and _seconds_interpreted[module] < _INTERPRETING_SECONDS:
        start = time.perf_counter()
        is_done = attempt()
        _note_interpreted(module, time.perf_counter() - start)
        if is_done:
            return True
    for _ in load(module, compiled=True):
        pass
    return False


def _pausable(modules: Sequence[str], slices: Iterator[T], idle: T) -> Iterator[T]:
    """The slices, with `idle` in between for as long as their kernels are interpreted."""
    with closing(SliceThread(slices)) as thread:
        while True:
            lacking, start = [module for module in modules if _missing(module)], time.perf_counter()
            item = thread.advance(idle) if lacking or thread.is_in_slice else next(slices, None)
            seconds = time.perf_counter() - start
            for module in lacking:
                _note_interpreted(module, seconds)
            if item is idle and thread.is_in_slice and (job := current_job.get()):
                job.add_interpreted(seconds)
            if item is None:
                return
            yield item
            for module in lacking:
                if (compiler := _compiler_if_overdue(module)) and compiler.wait(0):
                    yield from (idle for _ in _take_over(module))


def _note_interpreted(module: str, seconds: float) -> None:
    background.leave_for_later(_COMPILER, module)
    _seconds_interpreted[module] += seconds
    _compiler_if_overdue(module)


def _compiler_if_overdue(module: str) -> background.ChildProcess | None:
    """What can be interpreted waits its turn: compilers side by side would all end late."""
    if _seconds_interpreted[module] <= _INTERPRETING_SECONDS:
        return None
    is_free = all(compiler.wait(0) for compiler in list(_needed.values()))
    return _compiler_for(module) if is_free or module in _compilers else None


def _missing(module: str) -> list["Kernel"]:
    return [kernel for kernel in _kernels.get(module, ()) if not kernel.is_compiled]


def _import(module: str) -> None:
    source = importlib.import_module(module).__file__
    from .dispatch import kernels_of

    _kernels[module] = kernels_of(Path(str(source)))


def _take_over(module: str) -> Iterator[Progress]:
    """Load what a compiler has left. This compiles here after all, if no cache could be written."""
    yield PREPARING  # Ctrl+C must be heard first
    for kernel in _missing(module):
        yield from _under_import_lock(type(kernel).load, kernel)
        if not ((job := current_job.get()) and job.is_unhurried):  # it would hold up all others
            yield from _under_import_lock(type(kernel).compile, kernel)
        yield PREPARING


def _under_import_lock(work: Callable[[T], None], subject: T) -> Iterator[Progress]:
    """One thread imports at a time: numba's circular imports fail or deadlock with two."""
    while not _import_lock.acquire(timeout=POLL_SECONDS):
        yield PREPARING
    try:
        work(subject)
    finally:
        _import_lock.release()


def _compiler_for(module: str) -> background.ChildProcess:
    with _compilers_lock:
        if module not in _compilers:
            _compilers[module] = background.ChildProcess(_COMPILER, [module])
        if not ((job := current_job.get()) and job.is_unhurried):
            _needed[module] = _compilers[module]
        return _compilers[module]
