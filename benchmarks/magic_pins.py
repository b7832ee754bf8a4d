"""Where magic squares with many pins can be completed, beside plain CP-SAT."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from statistics import median

import numpy as np

import matrixpuzzles as mp
from matrixpuzzles.search.job import checked_workers

from .harness import DATA, Table, timed
from .magic_instances import in_words, pinned_at_random, pinned_where, seconds_to_solve

_ORDERS, _SHARES = (6, 8, 10, 20, 30, 50, 100, 200), (10, 30, 40, 50, 60, 65, 70, 80, 85, 90)
_QUICK_ORDERS, _QUICK_SHARES = (6, 10, 20, 50, 200), (10, 50, 65, 70, 80, 85, 90)

_MOST_FREE_CELLS_FOR_THE_PEER = 250
"""CP-SAT completes nothing near this size; far beyond it, it overruns limits of time and memory."""


@dataclass
class _Score:
    """A solver's runs on one kind of board. They end early after enough misses, or enough time."""

    most_misses: int
    most_seconds: float = np.inf
    times: list[float | None] = field(default_factory=list)

    @property
    def goes_on(self) -> bool:
        spent = sum(filter(None, self.times))
        return self.times.count(None) < self.most_misses and spent < self.most_seconds

    def __str__(self) -> str:
        solved = [each for each in self.times if each is not None]
        typical = f", {in_words(median(solved))}" if solved else ""
        return f"{len(solved)}/{len(self.times)}{typical}" if self.times else "not run"


@dataclass
class _Contest:
    limit: float
    peer_limit: float
    most_misses: int
    workers: int = field(default_factory=lambda: checked_workers(None))
    pairs: list[tuple[float, float]] = field(default_factory=list)  # where the peer finished

    def compare(self, puzzles: Iterator[mp.MatrixPuzzle]) -> tuple[_Score, _Score]:
        ours, peer = _Score(self.most_misses), _Score(1, self.peer_limit / 2)
        for seed, puzzle in enumerate(puzzles):
            ours.times.append(seconds_to_solve(puzzle, seed, self.limit, self.workers))
            if peer.goes_on and np.count_nonzero(~puzzle.pinned) <= _MOST_FREE_CELLS_FOR_THE_PEER:
                peer.times.append(_plain_cp_sat(puzzle, self.peer_limit, self.workers))
                if theirs := peer.times[-1]:
                    self.pairs.append((ours.times[-1] or np.inf, theirs))
            if not ours.goes_on:
                break
        return ours, peer


def run(quick: bool) -> Iterator[Table]:
    contest, runs = (_Contest(3, 1, 1), 3) if quick else (_Contest(10, 10, 2), 10)
    orders, shares = (_QUICK_ORDERS, _QUICK_SHARES) if quick else (_ORDERS, _SHARES)
    contest.compare(pinned_at_random(8, 20, seed) for seed in range(2))  # loads both solvers
    contest.pairs.clear()
    yield from _maps(contest, orders, shares, runs)
    yield _other_boards(contest, runs)
    ratios = np.array([ours / theirs for ours, theirs in contest.pairs])
    table = Table("Where CP-SAT finished", ["boards", "median ratio", "worst ratio", "over 2"])
    table.method = "The time of `auto` over that of CP-SAT, on all the boards with many pins."
    table.add(ratios.size, f"{np.median(ratios):.2f}", f"{ratios.max():.1f}", (ratios > 2).sum())
    yield table


def _maps(
    contest: _Contest, orders: tuple[int, ...], shares: tuple[int, ...], runs: int
) -> Iterator[Table]:
    scores = {
        (order, share): contest.compare(
            pinned_at_random(order, round(order * order * share / 100), seed)
            for seed in range(runs)
        )
        for order, share in product(orders, shares)
    }
    methods = {
        "`auto`": f"Boards solved within {contest.limit:g} s on {contest.workers} cores, and their "
        f"median time. A random share of a random square is pinned. A cell's {runs} runs end early "
        f"after {contest.most_misses} missed.",
        "plain CP-SAT": f"The same boards and cores, within {contest.peer_limit:g} s, building the "
        f"model included. A cell's runs end at the first miss or once they have taken "
        f"{contest.peer_limit / 2:g} s, and boards with more than "
        f"{_MOST_FREE_CELLS_FOR_THE_PEER} free cells are not tried.",
    }
    for index, (name, method) in enumerate(methods.items()):
        table = Table(f"Many pins: {name}", ["order", *(f"{each}%" for each in shares)], [], method)
        for order in orders:
            table.add(order, *(scores[order, share][index] for share in shares))
        yield table


def _other_boards(contest: _Contest, runs: int) -> Table:
    table = Table("Public boards and whole lines", ["boards", "`auto`", "plain CP-SAT"])
    if public := sorted(DATA.glob("magic/*.txt")):
        puzzles = (mp.load(path, type="magic-square") for path in public)
        table.add("CSPLib, order 9", *contest.compare(puzzles))
    patterns: dict[str, Callable[[int, int, int], bool]] = {
        "the border": lambda row, column, n: row % (n - 1) == 0 or column % (n - 1) == 0,
        "both diagonals": lambda row, column, n: row in (column, n - 1 - column),
        "every other row": lambda row, column, n: row % 2 == 0,
        "all but four rows": lambda row, column, n: row >= 4,
    }
    for (name, is_pinned), order in product(patterns.items(), (8, 200)):
        mask = np.array([[is_pinned(r, c, order) for c in range(order)] for r in range(order)])
        scores = contest.compare(pinned_where(mask, seed) for seed in range(runs))
        table.add(f"{name}, order {order}", *scores)
    return table


def _plain_cp_sat(puzzle: mp.MatrixPuzzle, limit: float, workers: int) -> float | None:
    """The textbook model: a variable for each cell, all different, and a sum for each line."""
    from ortools.sat.python import cp_model

    def solve() -> bool:
        order, model = puzzle.size, cp_model.CpModel()
        cells = np.empty(puzzle.shape, object)
        for row, column in np.ndindex(puzzle.shape):
            pin = puzzle.get(row, column)
            cells[row, column] = model.new_int_var(pin or 1, pin or order * order, "")
        model.add_all_different(cells.ravel())
        for line in (*cells, *cells.T, cells.diagonal(), cells[::-1].diagonal()):
            model.add(sum(line) == order * (order * order + 1) // 2)
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds, solver.parameters.num_workers = limit, workers
        return solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)

    seconds, solved = timed(solve)
    return seconds if solved else None
