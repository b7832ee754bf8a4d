"""The second engine: CP-SAT, which learns from its conflicts and takes any range of values.

A solve cannot be paused, so it works on a thread, in runs of growing length that each start anew.
A run is measured in the solver's deterministic time and paid for in advance with idle slices,
which `auto` gives to other methods. The same seed thus gives the same course of events.
"""

import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import count, repeat

import numpy as np

from matrixpuzzles.model.values import Values
from matrixpuzzles.search.contract import Options

from ..problem import Problem
from ..reports import EngineReport, Reports
from .library import cp_model
from .model import Translation

_FIRST_RUN = 0.5  # in deterministic time, of which a unit takes a second or two
_RUN_GROWTH = 4
_SLICES_PER_UNIT = 100
_CANDIDATES_PER_SLICE = 200  # loading a model takes time that the solver does not count
_SLICE_SECONDS = 0.01
_ABANDONED_SECONDS = 2.0  # without a look from the search, after which a run is called off
_BACKLOG = 1_000  # solutions that may wait to be fetched
_FEW_REPEATS = 100


def solve(problem: Problem, domain: Values, options: Options, limit: int | None) -> Reports:
    """Report solutions until there are no more. One solution may be reported several times."""
    translation = Translation(problem, domain)
    for _ in translation.build():
        yield EngineReport()
    alone = options.workers == 1
    loading = translation.candidates // _CANDIDATES_PER_SLICE
    for number in count():
        # With cores to spare it need not make way for others, and so need not start anew.
        length = _FIRST_RUN * _RUN_GROWTH**number if alone else float("inf")
        yield from repeat(
            EngineReport(), loading + (int(length * _SLICES_PER_UNIT) if alone else 0)
        )
        starts_anew = True
        while starts_anew:
            with closing(
                _SolverThread(translation, _solver(options, number, length, limit))
            ) as run:
                starts_anew = yield from run.follow(waiting=alone)
            if run.is_exhausted:
                yield EngineReport(exhausted=True)
                return
            if run.is_stuck:
                translation.model.add_forbidden_assignments(translation.numbers, run.repeats)
                yield from repeat(EngineReport(), loading + 1)
                starts_anew = True


def _solver(options: Options, run: int, length: float, limit: int | None) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.enumerate_all_solutions = limit != 1
    parameters.num_workers = max(1, options.workers - 1) if limit == 1 else 1
    parameters.random_seed = (options.seed + run) % (2**31 - 1)
    parameters.max_deterministic_time = length
    parameters.catch_sigint_signal = False
    return solver


class _SolverThread(cp_model.CpSolverSolutionCallback):
    """One solve on a thread. A second thread stops it when it is closed, or left alone for long."""

    def __init__(self, translation: Translation, solver: cp_model.CpSolver) -> None:
        super().__init__()
        self._translation, self._solver = translation, solver
        self._solutions: deque[list[int]] = deque()
        self._seen: set[int] = set()
        # CP-SAT adds variables of its own, and may list one solution with all that they can be.
        self.repeats: list[list[int]] = []
        self.is_stuck = False
        self._status = cp_model.UNKNOWN
        self._last_look = time.monotonic()
        self._called_off, self._ended = threading.Event(), threading.Event()
        for work in (self._solve, self._guard):
            threading.Thread(target=work, name="cp-sat").start()

    @property
    def is_exhausted(self) -> bool:
        lists_all = self._solver.parameters.enumerate_all_solutions
        listed_all = lists_all and self._status == cp_model.OPTIMAL and not self.is_stuck
        return bool(listed_all or self._status == cp_model.INFEASIBLE)

    def follow(self, waiting: bool) -> Generator[EngineReport, None, bool]:
        """Report on the solve until it ends, and tell whether it was cut short by a pause."""
        ended = False
        while not ended:
            self._last_look = time.monotonic()
            ended = self._ended.wait(_SLICE_SECONDS if waiting else _SLICE_SECONDS / 10)
            found = list(self._fetch())
            solutions = np.array(found, dtype=np.int64) if found else None
            yield EngineReport(len(found), solutions, waiting=waiting)
        if self._status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused its model: {self._translation.model.validate()}")
        if self._called_off.is_set():
            return True
        yield EngineReport(tested=self._solver.num_branches, waiting=True)
        return False

    def close(self) -> None:
        """It does not wait: the solver may take a moment to wind down."""
        self._called_off.set()

    def on_solution_callback(self) -> None:
        solution = [self.value(number) for number in self._translation.numbers]
        self._solutions.append(solution)
        if (key := hash(str(solution))) in self._seen:
            self.repeats.append(solution)
        self._seen.add(key)
        if len(self.repeats) > _FEW_REPEATS + len(self._seen):
            self.is_stuck = True
            self.stop_search()
        while len(self._solutions) > _BACKLOG and not self._called_off.wait(_SLICE_SECONDS):
            pass

    def _fetch(self) -> Iterator[list[int]]:
        return (self._solutions.popleft() for _ in range(len(self._solutions)))

    def _solve(self) -> None:
        try:
            self._status = self._solver.solve(self._translation.model, self)
        finally:
            self._ended.set()

    def _guard(self) -> None:
        while not self._ended.wait(_SLICE_SECONDS):
            is_abandoned = time.monotonic() - self._last_look > _ABANDONED_SECONDS
            if is_abandoned or not threading.main_thread().is_alive():
                self._called_off.set()
            if self._called_off.is_set():
                self._solver.stop_search()  # again and again: it is lost before the solve starts
