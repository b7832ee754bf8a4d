"""Cryptosum, number grids, and the known counts."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.optimize import linear_sum_assignment

import matrixpuzzles as mp
from matrixpuzzles.search.counting import Count

from .harness import Table, timed
from .plain_cpsat import count_solutions

_PEER_SECONDS = 60.0


def run(quick: bool) -> Iterator[Table]:
    yield _exhaustive()
    yield _assignment([100, 1000] if quick else [100, 1000, 5000])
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


def _assignment(sides: list[int]) -> Table:
    table = Table("Number grids", ["side", "ours, s", "scipy, s"])
    table.method = (
        "The minimum and the maximum of random integers. Ours is exact, can be stopped, and "
        "includes the model's own proof that both are best; scipy works in floating point."
    )
    for side in sides:
        numbers = _random_numbers(side)
        ours = mp.solve(mp.NumberGrid(numbers)).seconds
        peer = sum(
            timed(partial(linear_sum_assignment, numbers, most))[0] for most in (False, True)
        )
        table.add(side, f"{ours:.3f}", f"{peer:.3f}")
    return table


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
        patience = _PEER_SECONDS / 20 if quick else _PEER_SECONDS
        seconds, found = timed(partial(count_solutions, puzzle, None, patience))
        peer = f"over {patience:g}" if found is None else f"{seconds:.3f}"
        table.add(name, f"{counts[0].count:,}", *(f"{each.seconds:.3f}" for each in counts), peer)
    return table
