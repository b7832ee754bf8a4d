"""The types that newspapers print, beside plain CP-SAT."""

from collections.abc import Iterator, Mapping
from functools import partial
from statistics import fmean, median

import matrixpuzzles as mp

from .harness import DATA, Table, TimedCount, timed
from .plain_cpsat import count_solutions
from .public import puzzles_in
from .race import LIMIT, race, reloaded, require_agreement

_SECONDS = 10.0
_EMPTY = {"latin-square": 100, "futoshiki": 30, "hidoku": 15, "binary": 40, "samurai": 21}


def run(quick: bool) -> Iterator[Table]:
    yield _samples(repeats=1 if quick else 5)
    yield _empty_boards(seeds=2 if quick else 10)


def _samples(repeats: int) -> Table:
    columns = ["type", "unique", "ours, ms", "slowest", "CP-SAT, ms", "our time over CP-SAT's"]
    method = (
        "`count --limit 2` on one core, warm, from a freshly loaded puzzle; CP-SAT with one worker "
        "builds its model too. Means of the published samples; the Latin squares are generated. "
        "The targets are 1 s for the slowest, and a third of CP-SAT's time."
    )
    table = Table("Newspaper types", columns, method=method)
    by_type: dict[str, dict[str, mp.MatrixPuzzle]] = {}
    latin = {str(side): mp.generate("latin-square", side, "hard", seed=1) for side in range(5, 13)}
    for name, puzzle in (latin | puzzles_in(DATA / "types")).items():
        by_type.setdefault(puzzle.type_name, {})[name] = puzzle
    for type_name, puzzles in by_type.items():
        ours = {name: lap.ours for name, lap in race(puzzles, None, _SECONDS, repeats).items()}
        theirs = fmean(_by_cp_sat(puzzles, ours, repeats))
        times = [each.seconds for each in ours.values()]
        unique = f"{sum(each.found == 1 for each in ours.values())} of {len(ours)}"
        figures = (f"{1000 * each:.1f}" for each in (fmean(times), max(times), theirs))
        table.add(type_name, unique, *figures, f"{fmean(times) / theirs:.2f}")
    return table


def _by_cp_sat(
    puzzles: Mapping[str, mp.MatrixPuzzle], ours: Mapping[str, TimedCount], repeats: int
) -> Iterator[float]:
    for name, puzzle in puzzles.items():
        runs = [
            timed(partial(count_solutions, reloaded(puzzle), LIMIT, _SECONDS))
            for _ in range(repeats)
        ]
        require_agreement(name, [ours[name], *(TimedCount(found, taken) for taken, found in runs)])
        yield median(taken for taken, _ in runs)


def _empty_boards(seeds: int) -> Table:
    method = f"`solve` of an empty board, warm, with {seeds} seeds and {_SECONDS:.0f} s at most."
    columns = ["type", "side", "solved", "mean, s", "slowest"]
    table = Table("Large empty boards", columns, method=method)
    for type_name, side in _EMPTY.items():
        solve = partial(mp.solve, mp.new(type_name, side), time_limit=_SECONDS)
        runs = [timed(partial(solve, seed=seed)) for seed in range(seeds)]
        solved = sum(result.status == "solved" for _, result in runs)
        times = (f"{of([taken for taken, _ in runs]):.2f}" for of in (fmean, max))
        table.add(type_name, side, f"{solved} of {seeds}", *times)
    return table
