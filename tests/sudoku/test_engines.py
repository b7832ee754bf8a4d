"""The Sudoku engines, driven directly and held to a plain counter and to the checker."""

from itertools import islice

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
import shared_data
from matrixpuzzles.search.contract import Options
from matrixpuzzles.search.registry import refusal
from matrixpuzzles.solvers.sudoku import METHODS, exact
from matrixpuzzles.solvers.sudoku.houses import enumeration, learning_state
from sudoku_cases import (
    all_solutions,
    digits,
    orientations,
    part_of_a_solution,
    pinned,
    public_lines,
)

BAND, HOUSE, _, BACKTRACKING = METHODS
each_engine = pytest.mark.parametrize("method", [BAND, HOUSE], ids=["band", "house"])
each_method = pytest.mark.parametrize(
    "method", [BAND, HOUSE, BACKTRACKING], ids=["band", "house", "backtracking"]
)


def steps(method, puzzle, most=2000, **options):
    working = (each for each in method.run(puzzle, Options(**options)) if not each.preparing)
    return list(islice(working, most))


def solutions(method, puzzle, limit=None):
    tallies = list(method.enumerate(puzzle, Options(), limit, True))
    boards = [tuple(b.ravel().tolist()) for t in tallies if t.boards is not None for b in t.boards]
    assert len(boards) == len(set(boards)) == sum(tally.found for tally in tallies)
    return set(boards)


def count(method, puzzle, limit=None):
    return sum(tally.found for tally in method.enumerate(puzzle, Options(), limit, False))


def spoiled(size, share, seed):
    """Part of a solution, in every other case with one more given at random."""
    grid, rng = part_of_a_solution(size, share, seed), np.random.default_rng(seed)
    for _ in range(20 * (seed % 2)):
        changed = grid.copy()
        changed[tuple(rng.integers(size, size=2))] = rng.integers(size) + 1
        if (changed != grid).any() and not pinned(changed).broken():
            return changed
    return grid


@each_engine
def test_public_solution_counts(method):
    for line in shared_data.path("sudoku/solution-counts.txt").read_text().split():
        givens, expected, *_ = line.split(":")
        assert count(method, pinned(givens)) == int(expected)


@each_engine
def test_the_hardest_public_puzzles_have_one_correct_solution(method):
    for line in public_lines("forum-hardest-1106.txt")[::25]:
        (solution,) = solutions(method, pinned(line))
        assert checker.solves(pinned(line), np.reshape(solution, (9, 9)))


@pytest.mark.parametrize(("size", "share"), [(4, 0.2), (5, 0.3), (6, 0.35), (9, 0.45)])
def test_every_method_agrees_with_a_plain_counter(size, share):
    for seed in range(30):
        grid = spoiled(size, share, seed)
        puzzle = pinned(grid)
        expected = all_solutions(grid, puzzle.definition()["box"])
        for method in (method for method in METHODS if not refusal(method, puzzle)):
            last = steps(method, puzzle, seed=seed)[-1]
            assert (last.clash is None) == bool(expected)
            assert last.clash or tuple(last.board.ravel().tolist()) in expected
            assert not method.counts or solutions(method, puzzle) == expected


def test_counts_with_diagonals_and_short_houses_agree_with_a_plain_counter():
    extra = [range(0, 36, 7), range(5, 31, 5), (1, 9, 22)]
    rules = ("diagonals", "different r1c2 r2c4 r4c5")
    base = steps(BACKTRACKING, pinned(np.zeros((6, 6)), *rules))[-1].board
    for seed in range(12):
        grid = base * (np.random.default_rng(seed).random((6, 6)) < 0.25)
        puzzle = pinned(grid, *rules)
        assert solutions(HOUSE, puzzle) == all_solutions(grid, (2, 3), extra)


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [(mp.Sudoku(4), 288), (mp.Sudoku(4, diagonals=True), 48), (mp.Sudoku(5), 161_280)],
)
def test_known_counts(puzzle, expected):
    assert count(HOUSE, puzzle) == expected


def test_counting_survives_restarts_and_forgetting(monkeypatch):
    """The bit boards share no code with clause learning, and this count takes many conflicts."""
    monkeypatch.setattr(learning_state, "_CLAUSE_WORDS_PER_OPTION", 8)
    grid = digits(public_lines("forum-hardest-1106.txt")[0])
    grid.flat[np.flatnonzero(grid)[:1]] = 0
    assert count(HOUSE, pinned(grid)) == count(BAND, pinned(grid)) > 1000


def test_both_engines_count_alike_with_diagonals():
    for seed in range(60):
        solution = steps(HOUSE, mp.Sudoku(9, diagonals=True), seed=seed)[-1].board
        grid = solution * (np.random.default_rng(seed).random((9, 9)) < 0.3)
        grid[4, 4] = seed % 10
        puzzle = pinned(grid, "diagonals")
        assert count(BAND, puzzle, 2000) == count(HOUSE, puzzle, 2000)
        assert all(
            checker.solves(puzzle, np.reshape(s, (9, 9))) for s in solutions(BAND, puzzle, 2)
        )


def test_a_count_that_starts_afresh_finds_each_solution_once(monkeypatch):
    grid = digits(public_lines("forum-hardest-1106.txt")[0])
    grid.flat[np.flatnonzero(grid)[0]] = 0
    monkeypatch.setattr(enumeration, "SLICE_WORK", 3000)
    monkeypatch.setattr(enumeration, "_FIRST_STALL_LIMIT", 1)
    assert solutions(HOUSE, pinned(grid)) == solutions(BAND, pinned(grid))


@each_engine
@pytest.mark.parametrize("limit", [1, 2, 5000])
def test_enumeration_ends_at_the_limit(method, limit):
    assert (
        len(solutions(method, mp.Sudoku(9), limit)) == count(method, mp.Sudoku(9), limit) == limit
    )


@each_engine
def test_a_hidden_contradiction_is_refuted_at_once_in_every_orientation(method):
    corner, pigeonhole = np.zeros((2, 9, 9), int)
    corner[0, 8], corner[8, :8] = 9, range(1, 9)
    pigeonhole[0, 3:7], pigeonhole[3:7, 0] = (1, 2, 3, 4), (1, 2, 3, 4)
    pigeonhole[1, 1] = 5
    for grid in orientations(corner) + orientations(pigeonhole):
        assert steps(method, pinned(grid), most=10)[-1].clash
        assert count(method, pinned(grid)) == 0


def test_a_large_pigeonhole_is_refuted():
    """Seventeen digits are barred from a box's first row and column, which leaves sixteen cells."""
    grid = np.zeros((25, 25), int)
    grid[0, 5:22] = grid[5:22, 0] = range(1, 18)
    for turned in orientations(grid):
        assert steps(HOUSE, pinned(turned), most=20)[-1].clash
    assert count(HOUSE, pinned(grid)) == 0


def test_a_house_with_more_cells_than_digits_is_refuted():
    cells = " ".join(f"r{row}c{row}" for row in range(1, 17))
    assert steps(HOUSE, pinned(np.zeros((16, 16)), f"different {cells} r1c9"), most=30)[-1].clash


def test_clause_learning_takes_over_where_bit_boards_get_nowhere(monkeypatch):
    grid = digits(public_lines("top1465.txt")[0])
    grid.flat[np.flatnonzero(grid)[0]] = 0
    puzzle = pinned(grid)
    expected = solutions(BAND, puzzle)
    monkeypatch.setattr(exact, "_SLICE_BOARDS", 5)
    assert solutions(BAND, puzzle) == expected
    assert count(BAND, puzzle, 7) == 7
    assert checker.solves(puzzle, steps(BAND, puzzle)[-1].board)


@pytest.mark.parametrize(
    ("size", "share", "rules"),
    [
        (12, 0.4, ()),
        (16, 0.45, ()),
        (25, 0.45, ()),
        (31, 0.5, ()),
        (36, 0.4, ()),
        (36, 0, ("diagonals", "different r1c8 r9c20 r30c3", "odd r2c1:r2c9")),
        (100, 0, ()),
    ],
)
def test_large_boards(size, share, rules):
    puzzle = pinned(part_of_a_solution(size, share, 1), *rules)
    assert checker.solves(puzzle, steps(HOUSE, puzzle)[-1].board)


def test_a_large_sparse_board_is_counted_up_to_a_limit():
    puzzle = pinned(part_of_a_solution(49, 0.35, 1))
    boards = solutions(HOUSE, puzzle, 30)
    assert len(boards) == 30
    assert all(checker.solves(puzzle, np.reshape(board, (49, 49))) for board in boards)


@pytest.mark.parametrize("method", [HOUSE, BACKTRACKING])
def test_partial_boards_keep_the_pins_and_only_get_better(method):
    puzzle = pinned(part_of_a_solution(49, 0.53, 1))
    seen = steps(method, puzzle, most=30)
    costs = [each.cost for each in seen]
    assert costs == sorted(costs, reverse=True)
    assert seen[-1].tested > seen[0].tested
    for each in seen[::5]:
        assert puzzle.with_board(each.board).cost == each.cost
        assert (each.board == puzzle.board)[puzzle.pinned].all()


@each_method
def test_a_watcher_sees_single_steps(method):
    puzzle = mp.Sudoku(9)
    seen = steps(method, puzzle, watched=True)
    assert len(seen) > 20
    assert not any(puzzle.with_board(each.current).broken() for each in seen)
    assert checker.solves(puzzle, seen[-1].board)


@pytest.mark.parametrize(("method", "size"), [(BAND, 9), (HOUSE, 9), (HOUSE, 36)])
def test_the_seed_decides_the_board(method, size):
    first, again, other = (steps(method, mp.Sudoku(size), seed=s)[-1].board for s in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@each_method
def test_only_pins_bind(method):
    puzzle = mp.Sudoku(9)
    puzzle.pin(0, 0, 5)
    puzzle.set(0, 1, 5)
    assert checker.solves(puzzle, steps(method, puzzle)[-1].board)
    puzzle.pin(0, 1)
    assert steps(method, puzzle)[-1].clash


@each_method
def test_a_full_board_is_its_own_solution(method):
    grid = part_of_a_solution(9, 1, 0)
    assert (steps(method, pinned(grid))[-1].board == grid).all()


@pytest.mark.parametrize("method", [HOUSE, BACKTRACKING])
@pytest.mark.parametrize(
    "rule", ["diagonals", "regions 1112122233343444", "even r1c1 r2c3", "allow 4 r1c1"]
)
def test_house_rules_are_obeyed(method, rule):
    puzzle = pinned(np.zeros((4, 4)), rule)
    assert checker.solves(puzzle, steps(method, puzzle)[-1].board)


@each_method
@pytest.mark.parametrize("rule", ["cage 5 r1c1 r1c2", "anti-knight", "increasing r1c1 r1c2"])
def test_other_rules_are_refused(method, rule):
    assert refusal(method, pinned(np.zeros((9, 9)), rule))


def test_bit_boards_refuse_other_boxes():
    assert BAND.refusal(mp.Sudoku(9, box=(1, 9)))
