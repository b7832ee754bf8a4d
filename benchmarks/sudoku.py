"""Files of 9×9 Sudokus, beside qqwing."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import matrixpuzzles as mp
from matrixpuzzles.search.job import checked_workers

from .harness import DATA, Table, run_for_memory, timed
from .public import lines_in, stack_of, sudokus_in

# Each set's file, and the multiple of qqwing's rate that it should reach.
SETS = {
    "17 clues": ("17-clue-first-3000.txt", 10),
    "top1465": ("top1465.txt", 15),
    "hardest": ("forum-hardest-1106.txt", 30),
}
COMMAND = [sys.executable, "-m", "matrixpuzzles"]


def run(quick: bool) -> Iterator[Table]:
    if not (DATA / "sudoku").is_dir():
        yield Table("9×9 Sudoku", ["skipped"], [["the public puzzle sets are missing"]])
        return
    mp.solve_many(np.zeros((1, 9, 9), int))
    yield one_core(quick)
    yield one_by_one(quick)
    yield cores(quick)
    with tempfile.TemporaryDirectory() as folder:
        yield file_to_json(Path(folder) / "puzzles.txt", quick)


def lines_of(name: str) -> list[str]:
    return lines_in(SETS[name][0])


def qqwing_rate(lines: list[str], counting: bool = False) -> float | None:
    program = shutil.which("qqwing")
    if program is None:
        return None
    words = [program, "--solve", "--one-line", *["--count-solutions"] * counting]
    text = "\n".join(lines).encode()
    seconds, _ = timed(lambda: subprocess.run(words, input=text, capture_output=True, check=True))
    return len(lines) / seconds


def our_rate(givens: NDArray[np.uint8], limit: int, workers: int) -> float:
    seconds, answers = timed(lambda: mp.solve_many(givens, limit=limit, workers=workers))
    if not (answers.counts == 1).all():
        raise RuntimeError("a puzzle with one solution was counted wrong")
    return len(givens) / seconds


def beside(rate: float, peer: float | None) -> list[str]:
    return [f"{rate:,.0f}", *([f"{peer:,.0f}", f"{rate / peer:.1f}×"] if peer else ["–", "–"])]


def one_core(quick: bool) -> Table:
    table = Table(
        "9×9 Sudoku on one core",
        ["set", "task", "puzzles a second", "qqwing", "ratio", "target"],
        method="`solve_many` on each set repeated, warm, with the check of every solution; "
        "qqwing as a process on the same set.",
    )
    for name, (_, target) in SETS.items():
        lines = lines_of(name)[:: 5 if quick else 1]
        for task, limit in (("solve", 1), ("prove unique", 2)):
            rate = our_rate(stack_of(lines * 20), limit, workers=1)
            table.add(name, task, *beside(rate, qqwing_rate(lines, limit > 1)), f"{target}×")
    return table


def one_by_one(quick: bool) -> Table:
    table = Table(
        "The hardest 9×9 Sudokus, one at a time",
        ["method", "mean", "slowest", "target"],
        method="The whole `solve` call, warm.",
    )
    puzzles = sudokus_in(SETS["hardest"][0])
    for method, target in (("auto", "5 ms"), ("backtracking", "–")):
        mp.solve(mp.Sudoku(9), method=method)
        solves = [partial(mp.solve, each, method=method, seed=1) for each in puzzles]
        times = [1000 * timed(solve)[0] for solve in solves[:: 10 if quick else 1]]
        table.add(method, f"{np.mean(times):.2f} ms", f"{max(times):.2f} ms", target)
    return table


def cores(quick: bool) -> Table:
    table = Table(
        "Scaling with cores",
        ["workers", "puzzles a second", "speed-up"],
        method="`solve_many` on top1465, repeated.",
    )
    givens, most = stack_of(lines_of("top1465") * (30 if quick else 300)), checked_workers(None)
    counts = sorted({most, *(2**power for power in range(most.bit_length()))})
    rates = [our_rate(givens, 1, workers) for workers in counts]
    for workers, rate in zip(counts, rates, strict=True):
        table.add(workers, f"{rate:,.0f}", f"{rate / rates[0]:.2f}×")
    return table


def file_to_json(path: Path, quick: bool) -> Table:
    table = Table(
        "From a file to `--json`",
        ["puzzles", "seconds", "puzzles a second", "qqwing", "ratio", "peak memory"],
        method="`solve --json --workers 1` as a whole process, on top1465 repeated; the target is "
        "10×. Starting Python and numba takes most of the first row's time.",
    )
    lines = lines_of("top1465")
    peer = qqwing_rate(lines)
    for repeats in (1, 70) if quick else (1, 20, 70, 683):
        path.write_text("\n".join(lines * repeats) + "\n", encoding="utf-8")
        words = [*COMMAND, "solve", str(path), "--json", "--workers", "1"]
        seconds, memory = timed(partial(run_for_memory, words))
        count = len(lines) * repeats
        table.add(f"{count:,}", f"{seconds:.2f}", *beside(count / seconds, peer), memory)
    return table
