"""Work on other threads: further searches of the same board, and calls too long for a slice."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

from .reporting import SLICE, Record

_T = TypeVar("_T")
Member = tuple[Iterator[int], Record]

_HEAD_START = 3 * SLICE  # most boards are done by then, without the cost of threads


def lead(
    leader: Member, helpers: Sequence[Member], is_interpreted: Callable[[], bool]
) -> Iterator[int]:
    """Take the leader's steps, and gather into its record what the helpers find.

    A helper gets a slice at a time, so it rests soon after the leader is paused or closed.
    Interpreted kernels hold the interpreter, so until they are compiled the leader works alone.
    """
    steps, record = leader
    pool = ThreadPoolExecutor(len(helpers), thread_name_prefix="magic")
    turns: list[Future[int] | None] = [None] * len(helpers)
    work = 0
    try:
        for done in steps:
            work += 0 if work < _HEAD_START and is_interpreted() else done
            for index, (helper, turn) in enumerate(zip(helpers, turns, strict=True)):
                if work < _HEAD_START or record.cost == 0 or (turn and not turn.done()):
                    continue
                record.tested += turn.result() if turn else 0
                record.adopt(helper[1])
                if record.cost != 0:
                    turns[index] = pool.submit(_take_turn, *helper)
            yield done
    finally:
        pool.shutdown(cancel_futures=True)


def _take_turn(steps: Iterator[int], record: Record) -> int:
    """Do a slice of work, and give the candidates tried in it."""
    tested, work = record.tested, 0
    for done in steps:
        work += done
        if work >= SLICE or record.cost == 0:
            break
    return record.tested - tested


def await_call(call: Callable[[], _T]) -> Generator[int, None, _T]:
    """Give the result of a long call, yielding a slice's work for each slice that it takes."""
    pool = ThreadPoolExecutor(1, thread_name_prefix="magic")
    future = pool.submit(call)
    pool.shutdown(wait=False)
    while not wait([future], timeout=SLICE / 1e9).done:
        yield SLICE
    return future.result()
