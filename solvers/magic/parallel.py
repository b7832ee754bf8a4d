"""Work on other threads: further searches of the same board, and calls too long for a slice."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from matrixpuzzles.search.contract import Progress

from ..incumbent import Incumbent
from .slicing import SLICE

_T = TypeVar("_T")
_HEAD_START = 3 * SLICE  # most boards are done by then, without the cost of threads


def with_helpers(
    steps: Iterator[int],
    incumbent: Incumbent,
    helpers: Sequence[Iterator[Progress]],
    is_interpreted: Callable[[], bool],
) -> Iterator[int]:
    """Take a search's steps, and gather into its incumbent what the helpers find.

    A helper gets a slice at a time, so it rests soon after the search is paused or closed.
    Interpreted kernels hold the interpreter, so until they are compiled the search works alone.
    """
    pool = ThreadPoolExecutor(len(helpers), thread_name_prefix="magic")
    slices: list[Future[Progress | None] | None] = [None] * len(helpers)
    work, tested = 0, [0] * len(helpers)
    try:
        for done in steps:
            work += 0 if work < _HEAD_START and is_interpreted() else done
            for index, (helper, last) in enumerate(zip(helpers, slices, strict=True)):
                if work < _HEAD_START or incumbent.cost == 0 or (last and not last.done()):
                    continue
                if last and (progress := last.result()):
                    incumbent.tested += progress.tested - tested[index]
                    tested[index] = progress.tested
                    incumbent.adopt(progress)
                if incumbent.cost != 0:
                    slices[index] = pool.submit(next, helper, None)
            yield done
    finally:
        pool.shutdown(cancel_futures=True)


def await_call(call: Callable[[], _T]) -> Generator[int, None, _T]:
    """Give the result of a long call, yielding a slice's work for each slice that it takes."""
    pool = ThreadPoolExecutor(1, thread_name_prefix="magic")
    future = pool.submit(call)
    pool.shutdown(wait=False)
    while not wait([future], timeout=SLICE / 1e9).done:
        yield SLICE
    return future.result()
