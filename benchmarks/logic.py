"""Hints and the generator: sound, in rank with Sudoku Explainer, and quick."""

import os
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from shutil import which
from statistics import mean
from typing import TypeVar

from scipy.stats import spearmanr

import matrixpuzzles as mp
from matrixpuzzles.generator.generate import Generate, offer_for
from matrixpuzzles.logic import play
from matrixpuzzles.logic.deduction import LEVELS
from matrixpuzzles.logic.hints import Hint, Walkthrough
from matrixpuzzles.logic.lessons import lessons
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.search.counting import Count
from matrixpuzzles.search.job import Job
from matrixpuzzles.session.session import Session
from matrixpuzzles.types.calcudoku import OPERATIONS
from matrixpuzzles.types.catalog import puzzle_type

from .harness import DATA, Table, timed
from .public import puzzles_in, rated_sudokus

J = TypeVar("J", bound=Job)

# Type, size, variant, and how many to make of each level.
_GENERATED: list[tuple[str, int, str | None, int]] = [
    ("sudoku", 9, "classic", 60),
    ("sudoku", 9, "diagonal", 60),
    ("sudoku", 9, "jigsaw", 60),
    ("sudoku", 9, "killer", 20),
    *(("sudoku", 9, variant, 5) for variant in ("thermo", "arrow", "kropki", "sandwich")),
    ("sudoku", 16, "classic", 12),
    ("magic-square", 5, None, 10),
]
# The usual size of each type, and the largest that print uses.
_NEWSPAPER: list[tuple[str, int, str | None, int]] = [
    ("latin-square", 6, None, 20),
    ("calcudoku", 6, None, 20),
    ("futoshiki", 5, None, 20),
    ("skyscrapers", 5, None, 20),
    ("kakuro", 9, None, 20),
    ("suguru", 7, None, 20),
    ("hidoku", 8, None, 20),
    ("binary", 10, None, 20),
    ("binary", 10, "distinct-lines", 20),
    ("samurai", 21, None, 10),
    ("calcudoku", 9, None, 5),
    ("futoshiki", 9, None, 5),
    ("skyscrapers", 7, None, 5),
    ("kakuro", 20, None, 5),
    ("suguru", 12, None, 5),
    ("hidoku", 15, None, 5),
    ("binary", 14, None, 5),
]
# Type and size, Tatham's game, and its parameters for an easy and a hard puzzle.
_PEERS = [
    ("calcudoku", 6, "keen", "6de", "6dh"),
    ("futoshiki", 5, "unequal", "5de", "5dx"),
    ("skyscrapers", 5, "towers", "5de", "5dx"),
    ("binary", 10, "unruly", "10x10dt", "10x10dn"),
]


def run(quick: bool) -> Iterator[Table]:
    if rated := rated_sudokus():
        yield _ratings(rated[:: 15 if quick else 1])
        yield _single_hints(
            [puzzle for puzzle, rating in rated if rating < 5][:: 60 if quick else 10]
        )
    if samples := list(puzzles_in(DATA / "types").values()):
        yield _samples(samples[:: 4 if quick else 1])
    yield _generated("The generator", _GENERATED, quick)
    yield _generated("The generator on newspaper types", _NEWSPAPER, quick)
    yield _by_technique(1 if quick else 3, 5 if quick else 60)
    if (table := _beside_tatham(5 if quick else 20)).rows:
        yield table


def _ran(job: J) -> J:
    job.run()
    return job


def _walked(puzzle: mp.MatrixPuzzle) -> tuple[Walkthrough, int]:
    """With the number of steps that contradict the solvers' solution."""
    walk, solution = _ran(Walkthrough(puzzle)), mp.solve(puzzle, seed=1).puzzle.board
    return walk, sum(
        any(solution[cell] != value for cell, value in step.place)
        or any(solution[cell] == value for cell, value in step.remove)
        for step in walk.steps
    )


def _ratings(rated: list[tuple[mp.Sudoku, float]]) -> Table:
    walks, wrong = zip(*(_walked(puzzle) for puzzle, _ in rated), strict=True)
    ratings = [rating for _, rating in rated]
    below = [walk for walk, rating in zip(walks, ratings, strict=True) if rating < 9]
    columns = ["puzzles", "steps", "wrong steps", "finished below 9.0", "Spearman"]
    table = Table("Hints on the rated sample", columns, method="The peer is Sukaku Explainer.")
    table.add(
        f"{len(walks):,}",
        f"{sum(len(walk.steps) for walk in walks):,}",
        sum(wrong),
        f"{sum(walk.puzzle.is_solved for walk in below):,} of {len(below):,}",
        f"{spearmanr([walk.rating for walk in walks], ratings)[0]:.3f}",
    )
    return table


def _hint_by_hint(puzzle: mp.MatrixPuzzle) -> tuple[bool, list[float]]:
    """Whether deductions alone finish it, and the seconds that each took."""
    session, seconds = Session(puzzle.copy()), []
    solution, blank = None, None
    while not session.puzzle.is_solved:
        hint = Hint(session.puzzle, session.notes, only_solution=solution, blank=blank)
        taken, _ = timed(hint.run)
        solution, blank = hint.judgement.solution if hint.judgement.unique else None, hint.blank
        seconds.append(taken)
        if hint.found.kind is not Kind.DEDUCTION:
            return False, seconds
        play.apply(session, hint.found)
    return True, seconds


def _in_milliseconds(seconds: list[float]) -> tuple[str, str, str]:
    return f"{len(seconds):,}", f"{mean(seconds) * 1e3:.0f} ms", f"{max(seconds) * 1e3:.0f} ms"


def _single_hints(puzzles: Iterable[mp.Sudoku]) -> Table:
    finished, seconds = zip(*map(_hint_by_hint, puzzles), strict=True)
    assert all(finished)
    method = "Puzzles rated below 5, solved hint by hint as in the window."
    table = Table("One hint", ["hints", "mean", "slowest"], method=method)
    table.add(*_in_milliseconds([*chain(*seconds)]))
    return table


def _samples(puzzles: list[mp.MatrixPuzzle]) -> Table:
    columns = ["type", "finished without revealing", "wrong steps", "hints", "mean", "slowest"]
    method = "Published puzzles, solved hint by hint as in the window."
    table = Table("Hints on newspaper types", columns, method=method)
    for name in dict.fromkeys(puzzle.type_name for puzzle in puzzles):
        own = [puzzle for puzzle in puzzles if puzzle.type_name == name]
        finished, seconds = zip(*map(_hint_by_hint, own), strict=True)
        wrong = sum(_walked(puzzle)[1] for puzzle in own)
        table.add(
            name, f"{sum(finished)} of {len(own)}", wrong, *_in_milliseconds([*chain(*seconds)])
        )
    return table


def _generated(title: str, orders: list[tuple[str, int, str | None, int]], quick: bool) -> Table:
    columns = ["puzzle", "level", "made", "mean", "slowest", "givens", "not unique"]
    method = "The solvers count each puzzle's solutions, and its hints are held to the solution."
    table = Table(title, [*columns, "mislabelled", "wrong steps"], method=method)
    for name, size, variant, count in orders:
        kind = puzzle_type(name)
        for level in LEVELS:
            seeds = range(count // 5 if quick else count)
            jobs = [_ran(Generate(kind, size, level, variant, seed=seed)) for seed in seeds]
            walks, wrong = zip(*(_walked(job.puzzle) for job in jobs), strict=True)
            table.add(
                f"{variant or name} {size}×{size}",
                level,
                len(jobs),
                f"{mean(job.seconds for job in jobs):.2f} s",
                f"{max(job.seconds for job in jobs):.2f} s",
                f"{mean(int(job.puzzle.pinned.sum()) for job in jobs):.1f}",
                sum(_ran(Count(job.puzzle, limit=2)).count != 1 for job in jobs),
                sum(walk.level != level for walk in walks) if kind.is_rated else "not rated",
                sum(wrong),
            )
    return table


def _by_technique(count: int, seconds: int) -> Table:
    method = f"At each type's usual size, with {seconds} s for each puzzle."
    columns = ["technique", "puzzle", "found", "mean", "slowest"]
    table = Table("Puzzles that need a technique", columns, method=method)
    for lesson in lessons().values():
        if not offer_for(kind := puzzle_type(lesson.home_type)):
            continue
        jobs = [Generate(kind, seed=seed, technique=lesson.name) for seed in range(count)]
        for job in jobs:
            with suppress(mp.PuzzleError):
                job.run(seconds)
        times = [job.seconds for job in jobs]
        found = f"{sum(hasattr(job, 'puzzle') for job in jobs)} of {count}"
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
