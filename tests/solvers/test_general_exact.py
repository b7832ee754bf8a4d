import threading
from contextlib import closing
from itertools import islice

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
import shared_data
from magic_cases import filled, square, top_row
from matrixpuzzles.model.cells import Origin
from matrixpuzzles.search.contract import Options
from matrixpuzzles.search.counting import Count
from matrixpuzzles.solvers.general import METHODS, portfolio
from matrixpuzzles.solvers.general.problem_builder import state

EXACT = METHODS[0]


def listed(puzzle, limit=None, seed=0):
    tallies = EXACT.enumerate(puzzle, Options(seed), limit, keep=True)
    return [board for tally in tallies if tally.found for board in tally.boards]


def count(puzzle, **options):
    job = Count(puzzle, **options)
    job.run()
    return job.count, job.complete


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (square(1), 1),
        (filled(3, [8, 1, 6, 3, 5, 7, 4, 9, 2], Origin.PINNED), 1),
        (square(2), 0),
        (square(3), 8),
        (square(3, "semi-magic"), 72),
        (square(4), 7040),
        (square(4, "pandiagonal"), 384),
        (square(4, "associative"), 384),
        (square(5, "associative", "pandiagonal"), 128),
        (mp.Sudoku(4), 288),
        (mp.Sudoku(4, diagonals=True), 48),
    ],
)
def test_known_counts(puzzle, expected):
    assert count(puzzle) == (expected, True)
    if expected < 1000:
        assert len(listed(puzzle)) == expected


def test_several_workers_find_each_solution_once():
    stacks = []
    puzzle = square(4, "odd r1c1")
    assert count(puzzle, workers=2, on_solutions=stacks.append) == count(puzzle)
    boards = np.concatenate(stacks)
    assert len(np.unique(boards, axis=0)) == len(boards) > 3000


def test_a_limit_says_whether_it_cut_the_count_short():
    assert count(square(3), limit=8) == (8, True)
    assert count(square(3), limit=7) == (7, False)


@pytest.mark.parametrize("order", [25, 120])
def test_a_limited_count_answers_on_a_big_open_square(order):
    stacks = []
    assert count(square(order), limit=2, on_solutions=stacks.append) == (2, False)
    first, second = np.concatenate(stacks)
    assert (first != second).any() and checker.is_magic(second.tolist())


@pytest.mark.parametrize("order", [25, 50])
def test_a_count_that_cannot_end_still_finds_solutions(order):
    with closing(Count(square(order))) as job:
        job.run(stop=lambda: job.count >= 3)
    assert not job.complete


def test_what_is_too_large_is_refused_by_name():
    with pytest.raises(mp.PuzzleError, match="40,000 open cells are too many"):
        mp.solve(square(200), "exact")
    with pytest.raises(mp.PuzzleError, match="cannot be counted"):
        Count(mp.NumberGrid([[1]]), limit=1)


def test_public_variants_have_their_published_solution_alone():
    folder = shared_data.path("variants")
    lines = (folder / "solutions.txt").read_text().splitlines()
    for name, *digits in (line.split() for line in lines if line and line[0] != "#"):
        puzzle = mp.load(folder / f"{name}.txt", type="sudoku")
        for rule in (folder / f"{name}.rules").read_text().splitlines():
            puzzle.add_rule(rule)
        (board,) = listed(puzzle, limit=2)
        assert "".join(map(str, board.ravel())) == "".join(digits), name


def test_more_values_than_one_word_holds():
    solution = mp.solve(square(30), seed=1).puzzle
    puzzle = solution.with_pins(np.random.default_rng(1).random((30, 30)) > 0.09)
    assert np.count_nonzero(~puzzle.pinned) > 64
    assert checker.solves(puzzle, mp.solve(puzzle, "exact", seed=1).grid)


@pytest.mark.parametrize("values", ["1-99", "1-1000000000000"])
def test_a_birthday_square(values):
    puzzle = top_row([22, 12, 18, 87], f"values from {values}", "odd r2c2", "double r3c1 r3c2")
    grid = mp.solve(puzzle, "exact", seed=1).grid.tolist()
    assert checker.is_magic(grid, ["values from 1-139", "odd r2c2", "double r3c1 r3c2"])
    assert grid[0] == [22, 12, 18, 87]


@pytest.mark.parametrize("rule", ["values from 1-1000000", "values 1-25"])
def test_a_seed_repeats_its_board(rule):
    first, second = (mp.solve(square(5, rule), "exact", seed=5) for _ in range(2))
    assert first.status == "solved" and first.puzzle == second.puzzle


def test_a_clash_that_needs_no_search_has_a_place():
    puzzle = mp.Sudoku(9)
    puzzle.add_rule("cage 3 r1c1 r1c2")
    puzzle.pin(0, 8, 1)
    result = mp.solve(puzzle, "exact")
    assert result.clashing == ["r1c9=1", "cage 3 r1c1 r1c2"]
    assert "cage 3 r1c1 r1c2" in result.reason


def test_a_watched_search_shows_partial_boards():
    with closing(mp.Search(square(6), "exact", seed=1, watched=True)) as search:
        while search.tested < 3:
            search.step()
        assert 3 <= search.current().grid.count() < 36
        assert search.best().grid.count() > 0


def test_cp_sat_ends_when_its_search_is_closed():
    puzzle = square(14)
    with closing(portfolio._by_cpsat(state(puzzle), puzzle.domain, Options(), 1)) as steps:
        assert len(list(islice((step for step in steps if step.waiting), 2))) == 2
    for thread in threading.enumerate():
        if thread.name == "cp-sat":
            thread.join(60)
            assert not thread.is_alive()


def test_pairs_that_differ_fit_on_the_largest_board(monkeypatch):
    monkeypatch.setattr(portfolio, "_by_cpsat", lambda *_: (step for step in ()))  # no CP-SAT
    puzzle = mp.loads("# type: custom\n" + (". " * 100 + "\n") * 100 + "values any 1-4")
    puzzle.add_rule("different each touching")
    grid = mp.solve(puzzle, "exact", seed=1).grid
    corners = np.sort([grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]], axis=0)
    assert (corners.T == [1, 2, 3, 4]).all()
