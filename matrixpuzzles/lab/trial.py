"""One timed run, in this process or in an executor's."""

import multiprocessing
import signal
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from multiprocessing.synchronize import Event

import msgspec
import numpy as np

from ..model.puzzle import MatrixPuzzle
from ..search.remote import checkpoint
from ..search.result import Status
from ..search.run import Search
from ..search.slices import Stepper
from .instances import Pins
from .plan import Plan
from .variants import split_variant

_WARM_UP_SECONDS = 0.1

_warm: set[tuple[str, str, int]] = set()
_halts: list[Event] = []  # in a process of `process_pool`, the pool's signal to give up


class Run(msgspec.Struct, frozen=True):
    method: str
    size: int
    number: int  # from 0, among the runs of this method and size
    seed: int
    completed: bool
    seconds: float
    tested: int
    cost: int | None = None  # of the best board, where that is known


@dataclass(frozen=True)
class Trial:
    """A run that is still to be made. It is plain data, which any executor can send anywhere."""

    plan: Plan
    method: str
    size: int
    number: int

    def __call__(self) -> Run | None:
        """Make the run. None means that its pool was told to give up."""
        with Stepper(self.slices()) as steps:
            while not any(halt.is_set() for halt in _halts):
                checkpoint()
                if next(steps, None) is None:
                    return steps.outcome
        return None

    def slices(self) -> Generator[bool, None, Run]:
        """Make the run, yielding after each slice whether it was loading or compiling."""
        plan = self.plan
        instance_seed, seed = plan.seeds(self.size, self.number)
        pins, random = plan.pins or Pins.NONE, np.random.default_rng(instance_seed)
        puzzle = yield from plan.family.make(self.size, pins, plan.share or 0, random)
        # Loading is off the clock anyway. This also spares the first run the cost of first calls.
        if (key := (plan.type, self.method, self.size)) not in _warm:
            yield from self._search(puzzle, seed + 1, min(_WARM_UP_SECONDS, plan.time_limit))
            _warm.add(key)
        search = yield from self._search(puzzle, seed, plan.time_limit)
        in_time = search.done and search.seconds <= plan.time_limit
        solved = in_time and search.result().status is Status.SOLVED
        outcome = (solved, search.seconds, search.tested, search.cost)
        return Run(self.method, self.size, self.number, seed, *outcome)

    def _search(
        self, puzzle: MatrixPuzzle, seed: int, limit: float
    ) -> Generator[bool, None, Search]:
        method, settings = split_variant(self.method)[0], self.plan.settings_of(self.method)
        with closing(Search(puzzle, method, seed=seed, settings=settings)) as search:
            search.needs_full_speed = True  # or the first runs would time interpreted kernels
            while not search.done and search.seconds < limit:
                search.step()
                yield search.preparing
        return search


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Processes whose trials end within a slice when the block is left."""
    context = multiprocessing.get_context("spawn")
    halt = context.Event()
    pool = ProcessPoolExecutor(workers, context, initializer=_join_pool, initargs=(halt,))
    try:
        yield pool
    finally:
        halt.set()
        pool.shutdown(cancel_futures=True)


def _join_pool(halt: Event) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    _halts.append(halt)
