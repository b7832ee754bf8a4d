"""Lets a slice that takes seconds be paused and called off, as if it were many short ones."""

import threading
from collections.abc import Generator, Iterator
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import Any, Generic, TypeVar

T = TypeVar("T")

POLL_SECONDS = 0.02


class SliceThread(Generic[T]):
    """Takes each slice on a thread of its own, which runs only while `advance` waits for it."""

    def __init__(self, slices: Iterator[T]) -> None:
        self._slices = slices
        self._slice: Future[T | None] | None = None
        self._is_held = self._is_closed = False
        self._released = threading.Event()

    @property
    def is_in_slice(self) -> bool:
        return self._slice is not None

    def advance(self, idle: T) -> T | None:
        """What the slice yields, `idle` if it needs longer, or None if there are no more."""
        self._release()
        if self._slice is None:
            self._slice = Future()
            work = (self._work, self._slice)
            threading.Thread(None, copy_context().run, "interpreter", work, daemon=True).start()
        if not wait([self._slice], POLL_SECONDS).done:
            self._released.clear()
            self._is_held = True
            return idle
        finished, self._slice = self._slice, None
        return finished.result()

    def close(self) -> None:
        """It does not wait: a slice that is under way ends at its next pause point."""
        self._is_closed = self._is_held = True
        self._released.set()
        if isinstance(slices := self._slices, Generator):
            if self._slice:
                self._slice.add_done_callback(lambda _: slices.close())
            else:
                slices.close()

    def _release(self) -> None:
        self._is_held = False
        self._released.set()

    def _work(self, outcome: Future[T | None]) -> None:
        _here.thread = self
        try:
            outcome.set_result(next(self._slices, None))
        except BaseException as error:
            outcome.set_exception(error)


class _Here(threading.local):
    thread: SliceThread[Any] | None = None


_here = _Here()


class _CalledOffError(BaseException):
    """Unwinds a slice that nobody waits for any more."""


def pause_point() -> None:
    """Long work calls this often."""
    thread = _here.thread
    if thread and thread._is_held:
        thread._released.wait()
        if thread._is_closed:
            raise _CalledOffError
