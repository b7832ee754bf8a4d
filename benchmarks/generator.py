"""The generator: unique puzzles of the level or technique asked for, and how soon."""

import os
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from shutil import which
from statistics import mean

import matrixpuzzles as mp
from matrixpuzzles.generator.catalog import offer_for
from matrixpuzzles.generator.generate import Generate
from matrixpuzzles.generator.technique_need import offered_lessons
from matrixpuzzles.logic.deduction import LEVELS
from matrixpuzzles.search.counting import Count
from matrixpuzzles.types.calcudoku import OPERATIONS
from matrixpuzzles.types.catalog import puzzle_type

from .harness import Table
from .logic import ran, walked

# Type, size, variant, and the most to make of each level.
_GENERATED: list[tuple[str, int, str | None, int]] = [
    ("sudoku", 9, "classic", 20),
    ("sudoku", 9, "diagonal", 20),
    ("sudoku", 9, "jigsaw", 20),
    ("sudoku", 9, "killer", 8),
    *(("sudoku", 9, variant, 3) for variant in ("thermo", "arrow", "kropki", "sandwich")),
    ("sudoku", 16, "classic", 4),
    ("magic-square", 5, None, 4),
]
# The usual size of each type, and the largest that print uses.
_NEWSPAPER: list[tuple[str, int, str | None, int]] = [
    ("latin-square", 6, None, 8),
    ("calcudoku", 6, None, 8),
    ("futoshiki", 5, None, 8),
    ("skyscrapers", 5, None, 8),
    ("kakuro", 9, None, 8),
    ("suguru", 7, None, 8),
    ("hidoku", 8, None, 8),
    ("binary", 10, None, 8),
    ("binary", 10, "distinct-lines", 8),
    ("samurai", 21, None, 4),
    ("calcudoku", 9, None, 2),
    ("futoshiki", 9, None, 2),
    ("skyscrapers", 7, None, 2),
    ("kakuro", 20, None, 2),
    ("suguru", 12, None, 2),
    ("hidoku", 15, None, 2),
    ("binary", 14, None, 2),
]
# Type and size, Tatham's game, and its parameters for an easy and a hard puzzle.
_PEERS = [
    ("calcudoku", 6, "keen", "6de", "6dh"),
    ("futoshiki", 5, "unequal", "5de", "5dx"),
    ("skyscrapers", 5, "towers", "5de", "5dx"),
    ("binary", 10, "unruly", "10x10dt", "10x10dn"),
]
_SECONDS_PER_ROW, _SECONDS_PER_TECHNIQUE = 1.0, 0.5


def run(quick: bool) -> Iterator[Table]:
    yield _generated("The generator", _GENERATED, quick)
    yield _generated("The generator on newspaper types", _NEWSPAPER, quick)
    yield _by_technique(1 if quick else 3, 3 if quick else 10)
    if (table := _beside_tatham(5 if quick else 20)).rows:
        yield table


def _generated(title: str, orders: list[tuple[str, int, str | None, int]], quick: bool) -> Table:
    columns = ["puzzle", "level", "made", "mean", "slowest", "givens", "not unique"]
    method = (
        "The solvers count each puzzle's solutions, and its hints are held to the solution. "
        f"No further puzzle is begun once a row has taken {_SECONDS_PER_ROW:.0f} s."
    )
    table = Table(title, [*columns, "mislabelled", "wrong steps"], method=method)
    for name, size, variant, count in orders:
        kind = puzzle_type(name)
        for level in LEVELS:
            seeds = range(1 + count // 5 if quick else count)
            waiting = (Generate(kind, size, level, variant, seed=seed) for seed in seeds)
            jobs = _row(map(ran, waiting), _SECONDS_PER_ROW)
            walks, wrong = zip(*(walked(job.puzzle) for job in jobs), strict=True)
            table.add(
                f"{variant or name} {size}×{size}",
                level,
                len(jobs),
                f"{mean(job.seconds for job in jobs):.2f} s",
                f"{max(job.seconds for job in jobs):.2f} s",
                f"{mean(int(job.puzzle.pinned.sum()) for job in jobs):.1f}",
                sum(ran(Count(job.puzzle, limit=2)).count != 1 for job in jobs),
                sum(walk.level != level for walk in walks) if kind.is_rated else "not rated",
                sum(wrong),
            )
    return table


def _row(jobs: Iterator[Generate], seconds: float) -> list[Generate]:
    taken = [next(jobs)]
    while sum(job.seconds for job in taken) < seconds and (job := next(jobs, None)):
        taken.append(job)
    return taken


def _tried(job: Generate, seconds: int) -> Generate:
    with suppress(mp.PuzzleError):
        job.run(seconds)
    return job


def _by_technique(count: int, seconds: int) -> Table:
    method = (
        f"With {seconds} s for each puzzle. "
        f"No further puzzle is begun once a row has taken {_SECONDS_PER_TECHNIQUE} s."
    )
    columns = ["technique", "puzzle", "found", "mean", "slowest"]
    table = Table("Puzzles that need a technique", columns, method=method)
    for lesson in offered_lessons():
        if not offer_for(kind := puzzle_type(lesson.home_type)):
            continue
        orders = (Generate(kind, seed=seed, technique=lesson.name) for seed in range(count))
        jobs = _row((_tried(job, seconds) for job in orders), _SECONDS_PER_TECHNIQUE)
        times = [job.seconds for job in jobs]
        found = f"{sum(hasattr(job, 'puzzle') for job in jobs)} of {len(jobs)}"
        table.add(lesson.name, lesson.home, found, f"{mean(times):.1f} s", f"{max(times):.1f} s")
    return table


def _beside_tatham(count: int) -> Table:
    columns = ["puzzle", "maker", "givens", "other clues", "cages of 2, 3, 4, more", "+ − × ÷"]
    method = f"Means of {count} puzzles. Simon Tatham's games name their levels by their own rules."
    table = Table("New puzzles beside Tatham's", columns, method=method)
    for name, size, game, *settings in _PEERS:
        program = which(f"sgt-{game}", path=f"{os.getenv('PATH')}{os.pathsep}/usr/games")
        for level, setting in zip(("easy", "hard"), settings, strict=True) if program else ():
            words = [str(program), "--generate", str(count), f"{setting}#1"]
            ids = subprocess.check_output(words, text=True).split()
            theirs = [mp.loads(f"{game}:{each}") for each in ids]
            ours = [mp.generate(name, size, level, seed) for seed in range(count)]
            for maker, puzzles in ((f"{game} {setting}", theirs), (f"ours, {level}", ours)):
                table.add(f"{name} {size}×{size}", maker, *_make_up(puzzles))
    return table


def _make_up(puzzles: list[mp.MatrixPuzzle]) -> list[str]:
    rules = [rule for puzzle in puzzles for rule in puzzle.rules]
    cages = [rule for rule in rules if rule.kind.name in OPERATIONS]
    sizes = Counter(min(len(cage.cells), 5) for cage in cages)
    signs = Counter(OPERATIONS[cage.kind.name] for cage in cages)
    givens = sum(int(puzzle.pinned.sum()) for puzzle in puzzles)
    counts = [[givens], [len(rules)], [sizes[n] for n in (2, 3, 4, 5)], [signs[s] for s in "+−×÷"]]
    return [
        ", ".join(f"{count / len(puzzles):.1f}" for count in each) if any(each) else "–"
        for each in counts
    ]
