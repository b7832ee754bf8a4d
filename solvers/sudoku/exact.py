"""The `exact` engines for Sudoku."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import Mask
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import PREPARING, BatchAnswers, Options, Progress, Tally
from matrixpuzzles.search.registry import EXACT
from matrixpuzzles.types.latin_square import LatinSquare
from matrixpuzzles.types.sudoku import Sudoku

from ..jit.loading import KernelMethod, done_before_compiling, load
from .houses.problem import HOUSE_FORMS, HouseProblem
from .verdicts import NO_WAY

_BAND_KERNEL = f"{__package__}.bands.band_kernel"
_HOUSE_KERNELS = f"{__package__}.houses.enumeration"  # it imports the others

_LARGEST_GENERAL = 16
_GENERAL_IS_FASTER = "the general engine is faster"
_SLICE_BOARDS = 40_000
_FEWEST_CLUES = 17  # of a proper classic puzzle; a sparser board is done at once, or else is lost
_SPARSE_BOARDS = 2_000
_BATCH_BOARDS = 100 * _SLICE_BOARDS  # so that no batch keeps Ctrl+C waiting for long
_INTERPRETED_BOARDS = 1_000  # of a batch
_BOARDS_PER_TALLY = 4096


class _SudokuExact(KernelMethod):
    name = EXACT
    summary = "Complete search: finds a solution or proves that there is none."
    types: ClassVar[tuple[str, ...]] = (Sudoku.type_name,)
    supports = HOUSE_FORMS
    proves = True
    counts = True

    def share(self, puzzle: MatrixPuzzle) -> int:
        return 50


class HouseExact(_SudokuExact):
    """Any rules that only add houses or restrict digits, but on small boards none."""

    priority = 20
    counts = False
    kernels = (_HOUSE_KERNELS,)

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        return (
            _GENERAL_IS_FASTER if puzzle.size <= _LARGEST_GENERAL and puzzle.active_rules else None
        )

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        from ..randomness import new_rng
        from .houses.portfolio import solve

        return solve(HouseProblem.of(puzzle), new_rng(options.seed), options.watched)


class LargeHouseExact(HouseExact):
    """It also counts, on boards where the general engine would seldom get to a solution."""

    types = (Sudoku.type_name, LatinSquare.type_name)
    priority = 21
    counts = True

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        return _GENERAL_IS_FASTER if puzzle.size <= _LARGEST_GENERAL else None

    def tallies(
        self, puzzle: MatrixPuzzle, options: Options, limit: int | None, keep: bool
    ) -> Iterator[Tally]:
        from ..randomness import new_rng
        from .houses.enumeration import enumerate_solutions

        return enumerate_solutions(
            HouseProblem.of(puzzle), new_rng(options.seed), _most(limit), keep
        )


class BandExact(_SudokuExact):
    """9×9 with the usual boxes, and perhaps diagonals, on bit boards.

    Depth-first search can get lost under a bad guess on a sparse board. So after a whole slice
    without a solution, which no proper puzzle comes near, clause learning takes over.
    """

    priority = 30
    kernels = (_BAND_KERNEL,)
    rarer_kernels = (_HOUSE_KERNELS,)
    batches = True

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        rules = {rule.kind.name for rule in puzzle.active_rules}
        if puzzle.definition()["box"] == [3, 3] and rules <= {"diagonals"}:
            return None
        return "it takes only 9×9 boards with no rule but diagonals"

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        from .bands import band_kernel

        visited = 0
        if not options.watched:
            # Digits are tried in order; renaming them lets the seed choose among many solutions.
            names = _digit_names(options.seed)
            frames, solution = band_kernel.new_frames(), np.empty((1, 81), np.uint8)
            givens = names[_givens(puzzle)]
            band_kernel.start(frames, givens)
            budget = _SPARSE_BOARDS if np.count_nonzero(givens) < _FEWEST_CLUES else _SLICE_BOARDS
            depth, found, visited = band_kernel.explore(
                frames, _has_diagonals(puzzle), 1, budget, 1, solution
            )
            if found:
                yield Progress(np.argsort(names)[solution].reshape(9, 9), 0, visited)
                return
            if not depth:
                yield Progress(tested=visited, clash=NO_WAY)
                return
            yield Progress(tested=visited)
        for progress in HouseExact().run(puzzle, options):
            yield (
                progress
                if progress is PREPARING
                else replace(progress, tested=progress.tested + visited)
            )

    def tallies(
        self, puzzle: MatrixPuzzle, options: Options, limit: int | None, keep: bool
    ) -> Iterator[Tally]:
        from .bands import band_kernel

        frames, depth, left = band_kernel.new_frames(), 1, _most(limit)
        band_kernel.start(frames, _givens(puzzle))
        solutions = np.empty((min(left, _BOARDS_PER_TALLY) if keep else 0, 81), np.uint8)
        while depth and left:
            wanted = min(left, len(solutions) or left)
            depth, found, _ = band_kernel.explore(
                frames, _has_diagonals(puzzle), depth, _SLICE_BOARDS, wanted, solutions
            )
            left -= found
            yield Tally(
                found, solutions[:found].reshape(-1, 9, 9).astype(np.int64) if keep else None
            )
            if depth and not found:
                parts = [band_kernel.candidates(frame) for frame in frames[:depth]]
                yield from _enumerate_parts(HouseProblem.of(puzzle), parts, options, left, keep)
                return

    def solve_batch(
        self, template: MatrixPuzzle, givens: NDArray[np.uint8], limit: int
    ) -> BatchAnswers:
        from .bands import band_kernel

        puzzles = np.array(givens, np.uint8, order="C").reshape(-1, 81)
        if puzzles.max(initial=0) > 9:
            raise PuzzleError("a 9×9 Sudoku holds only the digits 1 to 9")
        solutions, outcomes = np.zeros_like(puzzles), np.empty((3, len(puzzles)), np.int64)
        frames, limit = band_kernel.new_frames(), _most(limit)
        diagonals = _has_diagonals(template)

        def explore(boards: int) -> int:
            band_kernel.explore_each(
                frames, diagonals, puzzles, _SLICE_BOARDS, boards, limit, solutions, outcomes
            )
            return int(outcomes[2].sum())

        def briefly() -> bool:
            most = _INTERPRETED_BOARDS
            return len(puzzles) < most and explore(most) < most

        if not done_before_compiling(_BAND_KERNEL, briefly):
            explore(_BATCH_BOARDS)
        depths, counts, visited = outcomes
        counts[(depths > 0) & (counts < limit)] = -1
        return BatchAnswers(counts, solutions.reshape(-1, 9, 9), visited)


def _most(limit: int | None) -> int:
    return sys.maxsize if limit is None else min(limit, sys.maxsize)


def _has_diagonals(puzzle: MatrixPuzzle) -> bool:
    return puzzle.rule("diagonals") is not None


def _givens(puzzle: MatrixPuzzle) -> NDArray[np.uint8]:
    return np.asarray((puzzle.board * puzzle.pinned).astype(np.uint8).ravel())


def _digit_names(seed: int) -> NDArray[np.uint8]:
    """Shuffle 1 to 9, and leave 0 for the empty cell."""
    return np.array([0, *Random(seed).sample(range(1, 10), 9)], np.uint8)


def _enumerate_parts(
    problem: HouseProblem, parts: list[Mask], options: Options, limit: int, keep: bool
) -> Iterator[Tally]:
    """Let clause learning count disjoint parts of a problem, each given by its candidates."""
    for _ in load(_HOUSE_KERNELS):
        yield Tally(preparing=True)
    from ..randomness import new_rng
    from .houses.enumeration import enumerate_solutions

    rng = new_rng(options.seed)
    for allowed in reversed(parts):
        for tally in enumerate_solutions(replace(problem, allowed=allowed), rng, limit, keep):
            limit -= tally.found
            yield tally
