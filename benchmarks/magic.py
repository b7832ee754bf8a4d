"""Magic squares with a few pins, from order 3 to 2600, and their variants."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean

import numpy as np

import matrixpuzzles as mp
from matrixpuzzles.model.cells import Origin

from .harness import Table, run_for_memory, timed
from .magic_instances import (
    in_words,
    irregular_pandiagonal,
    pinned_at_random,
    sampled_bordered,
    with_block,
    with_rules,
)

Maker = Callable[[int], mp.MatrixPuzzle]

_LIMIT = 10


def run(quick: bool) -> Iterator[Table]:
    runs = 5 if quick else 30
    yield _speed(runs, 1 if quick else runs)
    yield _variants(3 if quick else 10)


def _mean_seconds(make: Maker, runs: int) -> float:
    """Infinite if any run missed the limit. The first run only warms up."""
    times = []
    for seed in [0, *range(runs)]:
        seconds, result = timed(partial(mp.solve, make(seed), seed=seed, time_limit=_LIMIT))
        times.append(seconds if result.status == "solved" else np.inf)
    return fmean(times[1:])


def _speed(runs: int, biggest_runs: int) -> Table:
    method = (
        f"Wall time of `mp.solve` with its checks, warm, on one core; mean of {runs} seeds "
        f"({biggest_runs} at order 2600). The block is 1 to 9 in 3×3 cells at a random place."
    )
    table = Table("Magic squares", ["case", "measured", "target"], method=method)
    small = {n: _mean_seconds(partial(pinned_at_random, n, 1), runs) for n in range(3, 31)}
    slowest = max(small, key=small.__getitem__)
    table.add(f"slowest of orders 3-30, one pin ({slowest})", in_words(small[slowest]), "50 ms")
    table.add("order 20, block", in_words(_mean_seconds(partial(with_block, 20), runs)), "2 ms")
    seconds = _mean_seconds(partial(with_block, 200), runs)
    shuffle = partial(np.random.default_rng(0).shuffle, np.arange(40_000))
    shuffles = seconds / fmean(timed(shuffle)[0] for _ in range(100))
    table.add("order 200, block", in_words(seconds), "30 ms")
    table.add("the same, in numpy shuffles of 40,000", f"{shuffles:.1f}", "4")
    for name, scrambled in (("in order", False), ("scrambled", True)):
        seconds = _mean_seconds(partial(_full_board, 200, scrambled), runs)
        table.add(f"order 200, from a full board {name}", in_words(seconds), "")
    seconds = _mean_seconds(partial(with_block, 2600), biggest_runs)
    table.add("order 2600, block", in_words(seconds), "3 s")
    table.add("the same, peak memory of the process", _peak_memory(2600), "500 MB")
    table.add("`solve` as a whole process, order 20", in_words(_whole_process(runs)), "1.5 s")
    return table


def _full_board(order: int, scrambled: bool, seed: int) -> mp.MatrixPuzzle:
    square, cells = mp.MagicSquare(order), np.arange(order * order)
    values = np.random.default_rng(seed).permutation(cells) if scrambled else cells
    square.put(cells, values + 1, Origin.PLACED)
    return square


def _peak_memory(order: int) -> str:
    script = (
        "import matrixpuzzles as mp, benchmarks.magic_instances as made;"
        f"assert mp.solve(made.with_block({order}, 0), seed=0).status == 'solved'"
    )
    return run_for_memory([sys.executable, "-c", script])


def _whole_process(runs: int) -> float:
    command = [sys.executable, "-m", "matrixpuzzles", "solve", "--type=magic-square", "--size=20"]
    command += [f"--pin=r{5 + i // 3}c{9 + i % 3}={i + 1}" for i in range(9)]
    solve = partial(subprocess.run, command, check=True, capture_output=True)
    return fmean(timed(solve)[0] for _ in range(min(runs, 5)))


def _variants(runs: int) -> Table:
    def empty(order: int, *rules: str) -> Maker:
        return lambda _: with_rules(order, *rules)

    def pinned(order: int, pins: int, *rules: str) -> Maker:
        return lambda seed: pinned_at_random(order, pins, seed, *rules)

    sums = ("sum 10 r1c1 r2c3", "sum 80000 r2c1:r3c2", "cage 40000 r4c1:r4c3")
    mixed = ("increasing r1c1:r1c9", "odd r2c1:r5c5", "arrow r7c7 r8c8 r9c9", "renban r6c1:r6c4")
    cases: dict[str, Maker] = {
        "order 200, semi-magic": empty(200, "semi-magic"),
        "order 200, values -20000..19999": empty(200, "values -20000..19999"),
        "order 200, each value twice": empty(200, "values 1-20000,1-20000"),
        "order 200, three sum rules": empty(200, *sums),
        "order 200, four other rules": empty(200, *mixed),
        "order 201, pandiagonal and associative": empty(201, "pandiagonal", "associative"),
        "order 4, a birthday in the top row": _birthday,
        "order 7, pandiagonal, 5 pins": pinned(7, 5, "pandiagonal"),
        "the same, from a square with no pattern": partial(irregular_pandiagonal, 7, 5),
        "the same with 8 pins": partial(irregular_pandiagonal, 7, 8),
        "order 8, pandiagonal, 10 pins": pinned(8, 10, "pandiagonal"),
        "order 8, associative, 10 pins": pinned(8, 10, "associative"),
        "order 8, both, 10 pins": pinned(8, 10, "pandiagonal", "associative"),
        "order 200, most-perfect": empty(200, "most-perfect"),
        "order 199, bordered": empty(199, "bordered"),
        "order 200, bordered": empty(200, "bordered"),
        "order 8, most-perfect, 6 pins": pinned(8, 6, "most-perfect"),
        "order 7, bordered, 6 pins from a random square": partial(sampled_bordered, 7, 6),
        "order 8, the same": partial(sampled_bordered, 8, 6),
    }
    method = f"`mp.solve`, warm; mean of {runs} seeds. Pins come from a square that `auto` found."
    table = Table("Magic variants", ["case", "measured"], method=method)
    for name, make in cases.items():
        table.add(name, in_words(_mean_seconds(make, runs)))
    return table


def _birthday(seed: int) -> mp.MatrixPuzzle:
    square = with_rules(4, "values from 1-99")
    for column, value in enumerate((20 + seed % 9, 1 + seed % 12, 19, 60 + seed)):
        square.pin(0, column, value)
    return square
