"""Evolution against its targets, and what each of its parts adds."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

import matrixpuzzles as mp
from matrixpuzzles.lab.findings import time_text
from matrixpuzzles.lab.instances import Pins, family_of
from matrixpuzzles.search.contract import SettingValue
from matrixpuzzles.search.registry import find_method

from .harness import Table
from .public import rated_sudokus, sudokus_in, variant_sudokus

_LIMIT = 0.3  # seconds for a run, where settings are compared

_PARTS: dict[str, dict[str, SettingValue]] = {
    "all of it": {},
    "no crossover": {"crossover": False},
    "no local search": {"local-search": False},
    "neither": {"crossover": False, "local-search": False},
    "no selection": {"tournament": 1},
    "a population of one": {"population": 1},
}
_OPERATORS: dict[str, dict[str, SettingValue]] = {
    f"{setting.name}={choice}": {setting.name: choice}
    for setting in find_method("evolution", mp.MagicSquare(3)).settings
    for choice in setting.choices
    if choice != setting.default
}


@dataclass(frozen=True)
class _Outcome:
    solved: bool
    seconds: float
    generations: int
    cost: int


def run(quick: bool) -> Iterator[Table]:
    with closing(mp.Search(mp.MagicSquare(5), "evolution")) as warm_up:
        warm_up.needs_full_speed = True
        warm_up.run()
    yield _targets(quick)
    runs = 3 if quick else 10
    small: dict[str, Sequence[mp.MatrixPuzzle]] = {
        "order 20 with the block": _made(mp.MagicSquare, 20, Pins.BLOCK, runs),
        "top1465": sudokus_in("top1465.txt")[:: 1465 // runs][:runs],
    }
    large = {
        "order 50 with the block": _made(mp.MagicSquare, 50, Pins.BLOCK, runs),
        "Sudoku 16×16, 45% given": _made(mp.Sudoku, 16, Pins.SHARE, runs),
    }
    yield _compared("What each part of evolution adds", _PARTS, small | large)
    yield _compared("Evolution's operators", {"the defaults": {}} | _OPERATORS, small)


def _targets(quick: bool) -> Table:
    table = Table(
        "Evolution",
        ["case", "solved", "mean", "95% within", "slowest", "target"],
        method="Default settings, one core, a new seed for each run, and 5 s at most.",
    )
    runs = 10 if quick else 30
    cases: dict[str, tuple[Sequence[mp.MatrixPuzzle], str]] = {
        "order 20 with the block": (_made(mp.MagicSquare, 20, Pins.BLOCK, runs), "mean under 1 s"),
        "Cryptosum 4×4": (_made(mp.Cryptosum, 4, Pins.NONE, runs), ""),
        "newspaper Sudoku (rated under 3)": (_newspaper(runs), "faster than order 20"),
        "top1465": (sudokus_in("top1465.txt")[:: 30 if quick else 3], "95% within 5 s"),
        "hardest Sudokus": (sudokus_in("forum-hardest-1106.txt")[:: 40 if quick else 5], ""),
        "variant Sudokus": ([*variant_sudokus().values()], ""),
    }
    for name, (puzzles, target) in cases.items():
        if outcomes := _race(puzzles, {}, 5):
            times = [each.seconds for each in outcomes]
            figures = (fmean(times), float(np.quantile(times, 0.95, method="higher")), max(times))
            table.add(name, _solved(outcomes), *map(time_text, figures), target)
    return table


def _compared(
    title: str,
    variants: Mapping[str, Mapping[str, SettingValue]],
    cases: Mapping[str, Sequence[mp.MatrixPuzzle]],
) -> Table:
    table = Table(
        title,
        ["case", "evolution with", "solved", "median time", "generations", "mean cost left"],
        method=f"The same instances and seeds in every row, and {_LIMIT} s at most.",
    )
    for name, puzzles in cases.items():
        for part, settings in variants.items():
            if outcomes := _race(puzzles, settings, _LIMIT):
                figures = ["–", "–"]
                if 2 * sum(each.solved for each in outcomes) > len(outcomes):
                    figures[0] = time_text(median(each.seconds for each in outcomes))
                    figures[1] = f"{median(each.generations for each in outcomes):,.0f}"
                left = fmean(each.cost for each in outcomes)
                table.add(name, part, _solved(outcomes), *figures, f"{left:,.1f}")
    return table


def _race(
    puzzles: Sequence[mp.MatrixPuzzle], settings: Mapping[str, SettingValue], limit: float
) -> list[_Outcome]:
    outcomes = []
    for seed, puzzle in enumerate(puzzles):
        with closing(mp.Search(puzzle, "evolution", seed=seed, settings=settings)) as search:
            search.run(limit)
            cost, generation = search.result().cost, search.latest.generation or 0
            outcomes.append(_Outcome(cost == 0, search.seconds, generation + 1, cost))
    return outcomes


def _solved(outcomes: Sequence[_Outcome]) -> str:
    return f"{sum(each.solved for each in outcomes):,} of {len(outcomes):,}"


def _made(kind: type[mp.MatrixPuzzle], size: int, pins: Pins, count: int) -> list[mp.MatrixPuzzle]:
    random = np.random.default_rng(size)
    return [family_of(kind).instance(size, pins, 0.45, random) for _ in range(count)]


def _newspaper(count: int) -> list[mp.Sudoku]:
    easy = [puzzle for puzzle, rating in rated_sudokus() if rating < 3]
    return easy[:: max(1, len(easy) // count)][:count]
