"""Kakuro: a pattern, digits for it, and changes of digits until the totals tell them all."""

from collections.abc import Sequence
from itertools import pairwise
from math import log
from random import Random
from typing import cast

import numpy as np

from ...logic.deduction import LEVELS
from ...model.cells import Cell, Indices, cells_in, indices_of
from ...model.puzzle import MatrixPuzzle
from ...model.recipe import Variant
from ...search.job import Work
from ...types.kakuro import DIGITS, Kakuro
from ..clues import with_clues
from .crossword import holes_for
from .runs import ANY, Runs

# The longest run, and the share of black cells inside the top row and the left column.
_PATTERNS = {"easy": (6, 0.28), "medium": (8, 0.24), "hard": (9, 0.22), "expert": (9, 0.2)}
_BELOW = {higher: lower for lower, higher in pairwise(LEVELS)}
_DOUBT = [log(max(1, candidates.bit_count())) for candidates in range(ANY + 1)]
_MIX = 0.3  # how often a cell that is known may join a patch
_PATCH = 12  # cells
_CHANGES_PER_PATCH = 80
_STALL_LIMIT = 120  # patches without progress, after which a new pattern is the quicker way
_SETBACK = 0.22  # the doubt that a change may add, on average
_HARDENINGS, _GUESSES = 300, 30


def fill(blank: MatrixPuzzle, level: str, rng: Random) -> Work[MatrixPuzzle]:
    holes = yield from holes_for(blank.shape, *_PATTERNS[level], rng)
    puzzle = cast(Kakuro, blank).with_holes(holes)
    runs = _runs_of(puzzle)
    # Diagonals of one digit repeat none in any run.
    runs.digits = [(row + column) % DIGITS + 1 for row, column in cells_in(~holes)]
    for _ in range(2 * DIGITS):
        for cell in range(len(runs.digits)):
            runs.change(cell, rng)
        yield False
    return _with_digits(puzzle, runs)


def mend(
    solution: MatrixPuzzle, stuck: Sequence[Cell], variant: Variant, level: str, rng: Random
) -> Work[MatrixPuzzle | None]:
    puzzle = cast(Kakuro, solution).copy()
    puzzle.set_rules([])
    runs = _runs_of(puzzle)
    if stuck:
        cell = _numbers(puzzle)[indices_of([rng.choice(stuck)], puzzle.shape)].item()
        for each in (cell, rng.choice(runs.peers(cell))):
            runs.change(each, rng)
        if not (yield from _ease(runs, level, rng)):
            return None
    else:
        yield from _harden(runs, _BELOW[level], rng)
    return (yield from with_clues(_with_digits(puzzle, runs), variant, level, rng))[0]


def _ease(runs: Runs, level: str, rng: Random) -> Work[bool]:
    """Hill climbing, a patch at a time: what the other runs tell is worked out once for it."""
    candidates = runs.deduced(level)
    least, idle = _doubt(candidates), 0
    while doubtful := _open(candidates):
        if (idle := idle + 1) > _STALL_LIMIT:
            return False
        patch = _patch(runs, rng.choice(doubtful), candidates, rng)
        due = runs.runs_through(patch)
        known, doubt = runs.deduced(level, unheeded=due), _doubt(candidates)
        yield False
        for _ in range(_CHANGES_PER_PATCH):
            old = runs.change(rng.choice(patch), rng)
            if old and old.keys() <= set(patch):
                left = runs.narrowed(known, due, level)
                if (after := _doubt(left)) <= doubt + rng.expovariate(1 / _SETBACK):
                    candidates, doubt, old = left, after, {}
            runs.write(old)
            if not doubt:
                break
        if doubt < least:
            least, idle = doubt, 0
        yield False
    return True


def _patch(runs: Runs, start: int, candidates: list[int], rng: Random) -> list[int]:
    """Cells that runs link to the first, most of them open."""
    patch = [start]
    while len(patch) < _PATCH:
        peers = [each for cell in patch for each in runs.peers(cell) if each not in patch]
        if not peers:
            break
        likely = [each for each in peers if candidates[each].bit_count() > 1 or rng.random() < _MIX]
        patch.append(rng.choice(likely or peers))
    return patch


def _harden(runs: Runs, level: str, rng: Random) -> Work[None]:
    """Wander among the puzzles with one solution, until the level does not finish one."""
    for _ in range(_HARDENINGS):
        if old := runs.change(rng.randrange(len(runs.digits)), rng):
            candidates = runs.deduced(level)
            if not runs.is_unique(candidates.copy(), _GUESSES):
                runs.write(old)
            elif _open(candidates):
                return
            yield False


def _open(candidates: list[int]) -> list[int]:
    return [cell for cell, each in enumerate(candidates) if each.bit_count() > 1]


def _doubt(candidates: list[int]) -> float:
    return sum(map(_DOUBT.__getitem__, candidates))


def _numbers(puzzle: Kakuro) -> Indices:
    """For each cell in reading order, its number among the white ones."""
    return np.cumsum(~puzzle.hole_mask) - 1


def _runs_of(puzzle: Kakuro) -> Runs:
    numbers = _numbers(puzzle)
    runs = [run for family in puzzle.runs for run in numbers[family.indices].tolist()]
    return Runs(runs, puzzle.board[~puzzle.hole_mask].tolist())


def _with_digits(puzzle: Kakuro, runs: Runs) -> Kakuro:
    board = puzzle.board.copy()
    board[~puzzle.hole_mask] = runs.digits
    return puzzle.with_board(board)
