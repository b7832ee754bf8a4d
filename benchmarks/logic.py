"""Hints: sound, in rank with Sudoku Explainer, and quick."""

from collections.abc import Iterator
from itertools import chain
from statistics import mean
from typing import TypeVar

from scipy.stats import spearmanr

import matrixpuzzles as mp
from matrixpuzzles.logic import play
from matrixpuzzles.logic.hints import Hint, Walkthrough
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.search.job import Job
from matrixpuzzles.session.session import Session

from .harness import DATA, Table, timed
from .public import puzzles_in, rated_sudokus, variant_sudokus

J = TypeVar("J", bound=Job)

_PROMPT = 0.2  # seconds


def run(quick: bool) -> Iterator[Table]:
    if rated := rated_sudokus():
        yield _ratings(rated[:: 15 if quick else 1])
        yield _single_hints(rated[:: 100 if quick else 20])
    if samples := list(puzzles_in(DATA / "types").values()):
        yield _samples(samples[:: 4 if quick else 1])
    if variants := variant_sudokus():
        further = puzzles_in(DATA / "more-variants")
        sets = {"public variants": [*variants.values()], "with further rules": [*further.values()]}
        yield _variants({name: each[:: 8 if quick else 1] for name, each in sets.items()})


def ran(job: J) -> J:
    job.run()
    return job


def walked(puzzle: mp.MatrixPuzzle) -> tuple[Walkthrough, int]:
    """With the number of steps that contradict the solvers' solution."""
    walk, solution = ran(Walkthrough(puzzle)), mp.solve(puzzle, seed=1).puzzle.board
    return walk, sum(
        any(solution[cell] != value for cell, value in step.place)
        or any(solution[cell] == value for cell, value in step.remove)
        for step in walk.steps
    )


def _ratings(rated: list[tuple[mp.Sudoku, float]]) -> Table:
    walks, wrong = zip(*(walked(puzzle) for puzzle, _ in rated), strict=True)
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
    earlier, blank = None, None
    while not session.puzzle.is_solved:
        hint = Hint(session.puzzle, session.notes, earlier=earlier, blank=blank)
        taken, _ = timed(hint.run)
        earlier, blank = hint.judgement, hint.blank
        seconds.append(taken)
        if hint.found.kind is not Kind.DEDUCTION:
            return False, seconds
        play.apply(session, hint.found)
    return True, seconds


def _in_milliseconds(seconds: list[float]) -> tuple[str, str, str]:
    return f"{len(seconds):,}", f"{mean(seconds) * 1e3:.0f} ms", f"{max(seconds) * 1e3:.0f} ms"


def _single_hints(rated: list[tuple[mp.Sudoku, float]]) -> Table:
    method = "Puzzles of the rated sample, solved hint by hint as in the window."
    table = Table("One hint", ["rated", "hints", "mean", "slowest"], method=method)
    for low, high in ((1, 5), (5, 8), (8, 10)):
        puzzles = [puzzle for puzzle, rating in rated if low <= rating < high]
        finished, seconds = zip(*map(_hint_by_hint, puzzles), strict=True)
        assert all(finished) or low >= 5  # on harder ones a hint may run out of time
        table.add(f"{low} to below {high}", *_in_milliseconds([*chain(*seconds)]))
    return table


def _variants(sets: dict[str, list[mp.MatrixPuzzle]]) -> Table:
    columns = ["set", "which", "hints", "mean", "slowest", f"over {_PROMPT} s"]
    method = (
        "Public variant Sudokus, solved hint by hint until no deduction is found in time. "
        "The first hint of a puzzle also finds its solution."
    )
    table = Table("Hints on variant Sudokus", columns, method=method)
    for name, puzzles in sets.items():
        times = [_hint_by_hint(puzzle)[1] for puzzle in puzzles]
        for which, part in (("first", slice(1)), ("later", slice(1, None))):
            seconds = [each for own in times for each in own[part]]
            slow = mean(each > _PROMPT for each in seconds)
            table.add(name, which, *_in_milliseconds(seconds), f"{slow:.1%}")
    return table


def _samples(puzzles: list[mp.MatrixPuzzle]) -> Table:
    columns = ["type", "finished without revealing", "wrong steps", "hints", "mean", "slowest"]
    method = "Published puzzles, solved hint by hint as in the window."
    table = Table("Hints on newspaper types", columns, method=method)
    for name in dict.fromkeys(puzzle.type_name for puzzle in puzzles):
        own = [puzzle for puzzle in puzzles if puzzle.type_name == name]
        finished, seconds = zip(*map(_hint_by_hint, own), strict=True)
        wrong = sum(walked(puzzle)[1] for puzzle in own)
        table.add(
            name, f"{sum(finished)} of {len(own)}", wrong, *_in_milliseconds([*chain(*seconds)])
        )
    return table
