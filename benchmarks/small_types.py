"""Cryptosum, number grids, and the known counts."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.optimize import linear_sum_assignment

import matrixpuzzles as mp
from matrixpuzzles.model.exact_numbers import ExactNumbers
from matrixpuzzles.search.counting import Count
from matrixpuzzles.types.number_grid import GOALS

from .harness import Table, timed
from .plain_cpsat import count_solutions

_PEER_SECONDS = 60.0


def run(quick: bool) -> Iterator[Table]:
    yield _exhaustive()
    yield _assignment([1000] if quick else [100, 1000, 5000])
    yield _counts(quick)


def _random_numbers(side: int) -> np.typing.NDArray[np.int64]:
    return np.random.default_rng(side).integers(0, 10**6, (side, side))


def _exhaustive() -> Table:
    table = Table("Trying every candidate", ["puzzle", "method", "tested", "ms"])
    symbols, column_sums = ["ABCD", "EFGH", "DIHF", "BCIA"], [18, 16, 22, 19]
    for name, puzzle, method in [
        ("Cryptosum", mp.Cryptosum(symbols, [10, 28, 22, 15], column_sums), "permutations"),
        ("with no solution", mp.Cryptosum(symbols, [11, 28, 22, 15], column_sums), "permutations"),
        ("10×10 number grid", mp.NumberGrid(_random_numbers(10)), "rotation"),
    ]:
        mp.solve(puzzle, method)
        result = mp.solve(puzzle, method)
        table.add(name, method, f"{result.tested:,}", f"{1000 * result.seconds:.0f}")
    return table


def _kinds(side: int) -> Iterator[tuple[str, ExactNumbers]]:
    random, shape = np.random.default_rng(side), (side, side)
    none = np.zeros(shape, dtype=bool)
    yield "0 to 1,000,000", ExactNumbers.of(_random_numbers(side))
    for most in (1000, 100, 10):
        yield f"1 to {most:,}", ExactNumbers.of(random.integers(1, most + 1, shape))
    yield "two decimals", ExactNumbers.of_units(random.integers(0, 10**5, shape), 2, none)
    barred = random.random(shape) < 0.3
    yield "30% barred", ExactNumbers.of_units(_random_numbers(side), 0, barred)
    starts, ends = random.random((2, side)) + 1j * random.random((2, side))
    distances = (10**5 * abs(starts[:, None] - ends)).astype(np.int64)
    yield "distances in a square", ExactNumbers.of_units(distances, 2, none)


def _assignment(sides: list[int]) -> Table:
    table = Table("Number grids", ["side", "numbers", "ours, s", "scipy, s", "ratio"])
    table.method = (
        "The minimum and the maximum of random numbers: the whole `solve` call, warm; the best of "
        "five where the two take under 2 s. Ours is exact, can be stopped, and includes the "
        "model's own proof that both are best; scipy is given floating point."
    )
    for side in sides:
        for kind, numbers in _kinds(side):
            races = [_race(numbers)]
            races += [_race(numbers) for _ in range(4 if sum(races[0]) < 2 else 0)]
            ours, peer = np.min(races, axis=0)
            table.add(f"{side:,}", kind, f"{ours:.3f}", f"{peer:.3f}", f"{ours / peer:.2f}")
    return table


def _race(numbers: ExactNumbers) -> tuple[float, float]:
    ours, result = timed(partial(mp.solve, grid := mp.NumberGrid(numbers)))
    solved, peer = grid.with_board(result.puzzle.board), 0.0
    for goal in GOALS:
        costs = np.where(numbers.barred, np.inf, goal.sign * numbers.units / 10**numbers.decimals)
        seconds, cells = timed(partial(linear_sum_assignment, costs))
        if numbers.number(int(numbers.units[cells].sum())) != solved.total(goal):
            raise RuntimeError("scipy has found another total")
        peer += seconds
    return ours, peer


def _counts(quick: bool) -> Table:
    table = Table("Known counts", ["puzzle", "solutions", "1 core, s", "all cores, s", "CP-SAT, s"])
    for name, puzzle in [
        ("magic squares of order 3", mp.MagicSquare(3)),
        ("Sudokus of 4×4", mp.Sudoku(4)),
        ("magic squares of order 4", mp.MagicSquare(4)),
    ]:
        counts = [Count(puzzle, workers=1), Count(puzzle, workers=None)]
        for count in counts:
            count.run()
        time_limit = _PEER_SECONDS / 20 if quick else _PEER_SECONDS
        seconds, found = timed(partial(count_solutions, puzzle, None, time_limit))
        peer = f"over {time_limit:g}" if found is None else f"{seconds:.3f}"
        table.add(name, f"{counts[0].count:,}", *(f"{each.seconds:.3f}" for each in counts), peer)
    return table
