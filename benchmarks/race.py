"""Our count of a puzzle's solutions, and Interactive Sudoku Solver's, timed in turns."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from itertools import cycle, islice
from statistics import geometric_mean, median
from typing import NamedTuple

import matrixpuzzles as mp
from matrixpuzzles.formats.writers.text import as_text
from matrixpuzzles.search.counting import Count

from .harness import TimedCount
from .iss import Iss, UnstatableError, statement_of

LIMIT = 2
METHOD = (
    "`count --limit 2`, warm, on one core. Set-up is included on both sides: from a freshly loaded "
    "puzzle, and for Interactive Sudoku Solver (ISS) from its parsed constraints."
)
_WARMING_RUNS = 800  # the peer's set-up gets faster for about 500
_REPEATED_BELOW = 1.0  # seconds, beyond which one run is steady enough


class Lap(NamedTuple):
    ours: TimedCount
    theirs: TimedCount | None  # None without the peer, or where it cannot take the puzzle

    @property
    def ratio(self) -> float | None:
        """Our time over the peer's, if it finished. Where we did not, a lower bound."""
        if self.theirs is None or self.theirs.found is None:
            return None
        return self.ours.seconds / self.theirs.seconds


def our_count(
    puzzle: mp.MatrixPuzzle, limit: int | None, seconds: float, workers: int = 1
) -> TimedCount:
    fresh = reloaded(puzzle)
    start = time.perf_counter()
    with closing(Count(fresh, limit=limit, workers=workers)) as count:
        count.run(seconds)
    return TimedCount(count.count if count.done else None, time.perf_counter() - start)


def reloaded(puzzle: mp.MatrixPuzzle) -> mp.MatrixPuzzle:
    """A copy would share what the puzzle has worked out about its rules."""
    return mp.loads(as_text(puzzle, state_type=True))


def race(
    puzzles: Mapping[str, mp.MatrixPuzzle], peer: Iss | None, seconds: float, repeats: int
) -> dict[str, Lap]:
    """The median of the repeats, after short runs that load our kernels and let node compile."""
    statements: dict[str, str] = {}
    for name, puzzle in puzzles.items():
        our_count(puzzle, LIMIT, seconds=0.1)
        with suppress(UnstatableError):
            statements |= {name: statement_of(puzzle)} if peer else {}
    if peer:
        for statement in islice(cycle(statements.values()), _WARMING_RUNS):
            peer.count(statement, LIMIT, seconds=0.005)

    def lap(name: str) -> Lap:
        ours, theirs = list[TimedCount](), list[TimedCount]()
        for _ in range(repeats):
            if _is_worth_another(ours):
                ours.append(our_count(puzzles[name], LIMIT, seconds))
            if peer and name in statements and _is_worth_another(theirs):
                theirs.append(peer.count(statements[name], LIMIT, seconds))
        require_agreement(name, ours + theirs)
        return Lap(_median(ours), _median(theirs) if theirs else None)

    return {name: lap(name) for name in puzzles}


def _is_worth_another(runs: Sequence[TimedCount]) -> bool:
    return not runs or runs[0].seconds < _REPEATED_BELOW


def require_agreement(name: str, runs: Sequence[TimedCount]) -> None:
    if len({run.found for run in runs} - {None}) > 1:
        raise RuntimeError(f"the counts of {name} disagree: {[run.found for run in runs]}")


def _median(runs: Sequence[TimedCount]) -> TimedCount:
    return TimedCount(runs[0].found, median(run.seconds for run in runs))


def mean_and_worst_ratio(laps: Sequence[Lap]) -> list[str]:
    """On the puzzles that the peer finished."""
    ratios = [lap.ratio for lap in laps if lap.ratio]
    over = "over " * any(lap.ratio and lap.ours.found is None for lap in laps)
    return [f"{over}{of(ratios):.2f}" if ratios else "–" for of in (geometric_mean, max)]
