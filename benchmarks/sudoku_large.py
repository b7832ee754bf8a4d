"""Large and sparse Sudokus, and hidden contradictions."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

import matrixpuzzles as mp
from matrixpuzzles.search.result import Result, duration_text

from .harness import DATA, Table
from .public import pinned

SHARES = (0.2, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7)


def run(quick: bool) -> Iterator[Table]:
    for size in (9, 16):
        mp.solve(mp.Sudoku(size))
    yield targets(quick)
    yield contradictions()
    yield frontier(quick)


def part_of_a_solution(size: int, share: float, seed: int) -> mp.Sudoku:
    solution = mp.solve(mp.Sudoku(size), seed=seed).puzzle.board
    ranks = np.random.default_rng(seed).permutation(size * size).reshape(size, size)
    return pinned(solution * (ranks < share * size * size))


def solve_each(puzzles: list[mp.Sudoku], time_limit: float) -> list[Result]:
    # Not the seed that made a puzzle, which would lead straight back to its solution.
    return [
        mp.solve(puzzle, seed=1000 + index, time_limit=time_limit)
        for index, puzzle in enumerate(puzzles)
    ]


def summary(results: list[Result], status: str) -> list[str]:
    seconds, done = [each.seconds for each in results], sum(r.status == status for r in results)
    return [f"{done} of {len(results)}", duration_text(fmean(seconds)), duration_text(max(seconds))]


def targets(quick: bool) -> Table:
    table = Table(
        "Large Sudokus",
        ["boards", "solved", "mean", "slowest", "target"],
        method="`auto`, warm, on one core. Givens are taken at random from a random solution.",
    )
    for size, target in ((16, "0.1 s"), (25, "0.3 s")):
        paths = sorted((DATA / "sudoku" / "large").glob(f"inst{size}x{size}_45_*.txt"))
        grids = [np.loadtxt(path, np.int64, skiprows=2) for path in paths]
        made = [part_of_a_solution(size, 0.45, seed) for seed in range(5 if quick else 30)]
        for kind, puzzles in (("public", list(map(pinned, grids))), ("random", made)):
            if puzzles:
                cells = summary(solve_each(puzzles, 10), "solved")
                table.add(f"{size}×{size}, 45% given, {kind}", *cells, target)
    for size, diagonals in ((36, False), (64, False), (97, False), (100, False), (100, True)):
        empty = [mp.Sudoku(size, diagonals=diagonals)] * (1 if quick else 3)
        name = f"{size}×{size}, empty{', diagonals' * diagonals}"
        table.add(name, *summary(solve_each(empty, 10), "solved"), "5 s")
    return table


def contradictions() -> Table:
    table = Table(
        "Hidden contradictions in a sparse 9×9",
        ["board", "refuted", "mean", "slowest", "target"],
        method="All eight orientations, including the search for a minimal set of clashing pins.",
    )
    corner, crowded = np.zeros((2, 9, 9), np.int64)
    corner[0, 8], corner[8, :8] = 9, range(1, 9)
    crowded[0, 3:7], crowded[3:7, 0], crowded[1, 1] = range(1, 5), range(1, 5), 5
    for name, grid in (("a cell with no digit", corner), ("four digits, three cells", crowded)):
        turned = [pinned(np.rot90(side, turns)) for side in (grid, grid.T) for turns in range(4)]
        table.add(name, *summary(solve_each(turned, 10), "impossible"), "100 ms")
    return table


def frontier(quick: bool) -> Table:
    runs, limit = (1, 1) if quick else (2, 5)
    table = Table(
        "Large Sudokus by the share given",
        ["size", *(f"{share:.0%}" for share in SHARES)],
        method=f"Boards solved within {limit} s, of {runs}, and their mean time. The misses lie "
        "where the givens leave few solutions but force few cells.",
    )
    for size in (36, 49) if quick else (36, 49, 64, 100):
        cells = []
        for share in SHARES:
            puzzles = [part_of_a_solution(size, share, seed) for seed in range(runs)]
            times = [each.seconds for each in solve_each(puzzles, limit) if each.status == "solved"]
            cells.append(f"{len(times)}, {duration_text(fmean(times))}" if times else "0")
        table.add(f"{size}×{size}", *cells)
    return table
