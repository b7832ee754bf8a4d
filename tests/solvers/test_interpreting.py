"""Interpreted kernels do exactly what compiled ones do, so that a seed repeats cold and warm."""

from contextlib import closing
from copy import deepcopy
from itertools import islice
from random import Random

import numpy as np
import pytest

import matrixpuzzles as mp
from magic_cases import block, square, top_row
from matrixpuzzles.search.batch import solve_many
from matrixpuzzles.search.contract import Options
from matrixpuzzles.search.counting import Count
from matrixpuzzles.search.preparation import Preparation
from matrixpuzzles.search.registry import all_methods, find_method
from matrixpuzzles.solvers.general.propagation import engine
from matrixpuzzles.solvers.jit import dispatch
from matrixpuzzles.solvers.jit.interpreter import interpret
from matrixpuzzles.solvers.sudoku import backtracking
from matrixpuzzles.solvers.sudoku.houses import learning_state, portfolio
from random_puzzles import MAKERS, random_puzzle
from sudoku_cases import part_of_a_solution, pinned


def are_equal(first, second):
    if isinstance(first, tuple):
        return all(are_equal(*pair) for pair in zip(first, second, strict=True))
    return np.array_equal(first, second)


@pytest.fixture
def compared(monkeypatch):
    """Each call of an interpretable kernel is made both ways. It gives the kernels' names."""
    Preparation(all_methods()).run()
    names = set()

    def call(kernel, *arguments):
        if not kernel.interpretable:
            return kernel.dispatcher(*arguments)
        copies = deepcopy(arguments)
        returned = kernel.dispatcher(*arguments)
        assert interpret(kernel.py_func, copies) == returned
        assert are_equal(copies, arguments)
        names.add(kernel.py_func.__name__)
        return returned

    monkeypatch.setattr(dispatch.Kernel, "__call__", call)
    monkeypatch.setattr(engine, "_WORK_PER_SLICE", 100_000)
    monkeypatch.setattr(backtracking, "_SLICE_TRIES", 5_000)
    return names


def run(puzzle, method, slices=3, seed=1):
    with closing(find_method(method, puzzle).run(puzzle, Options(seed))) as search:
        list(islice((each for each in search if each.is_work), slices))


@pytest.mark.parametrize("maker", MAKERS)
def test_small_puzzles_with_any_rules(compared, maker):
    for seed in range(12):
        Count(random_puzzle(maker, Random(seed))[0], limit=3).run()
    assert "advance" in compared


@pytest.mark.parametrize(
    "puzzle",
    [
        square(8),  # its values fill a word, to the sign bit
        square(9, "increasing r1c1:r1c5"),
        square(5, "values " + ",".join(str(1 + n // 2) for n in range(1, 26)), "semi-magic"),
        square(4, "values from " + ",".join(str(n**5) for n in range(40))),
        pinned(np.zeros((9, 9), int), "anti-knight", "non-consecutive", "cage 20 r9c6:r9c9"),
        mp.load("killer-expert"),
        mp.load("sudoku-arrows"),
        mp.load("sudoku-renban"),
        mp.load("star-battle"),
        mp.load("kakurasu"),
        mp.from_rows([[64, *[None] * 7], *[[None] * 8] * 8], "hidoku"),  # a path over two words
        square(9, "formula r1c1 * r1c2 = r2c1 + 3"),  # a diagram over two words of ranks
        pinned(np.eye(9, dtype=int) * np.arange(9), "formula a * b != c + 1 for each 1x3"),
    ],
)
def test_propagation(compared, puzzle):
    run(puzzle, "exact")
    assert compared == {"advance", "post"}


def test_bands(compared):
    for name in ("sudoku-expert", "sudoku-diagonal"):
        run(mp.load(name), "exact")
    solve_many(np.zeros((2, 9, 9), int), limit=3, workers=1)
    assert compared == {"start", "explore", "explore_each"}


def test_houses(compared, monkeypatch):
    monkeypatch.setattr(portfolio, "SLICE_WORK", 60_000)
    monkeypatch.setattr(portfolio, "_WALK_SLICE_WORK", 5_000)
    monkeypatch.setattr(learning_state, "_CLAUSE_WORDS_PER_OPTION", 0)  # so that it must forget
    run(pinned(part_of_a_solution(25, 0.45, seed=2)), "exact", slices=25)
    assert compared == {"_link", "advance", "_can_match", "_walk"}


def test_magic_squares(compared):
    for puzzle in (square(6), block(10), block(21)):
        run(puzzle, "auto")
    assert compared >= {"claim", "drop_claimed", "deal", "_swap_until", "balance_diagonal"}
    assert "balance_lines" in compared


@pytest.mark.parametrize(
    "puzzle",
    [
        top_row([14, 3, 19, 1987], "values from 1-3000"),
        square(5, "associative"),
        square(6, "odd r1c1", "double r2c1 r2c2", "increasing r3c1:r3c3", "whisper r4c1:r4c2"),
    ],
)
def test_annealing(compared, puzzle):
    run(puzzle, "anneal", slices=1)
    assert "anneal" in compared


def test_backtracking_and_number_grids(compared):
    numbers = np.random.default_rng(0).integers(-99, 99, (60, 60))
    run(mp.load("sudoku-hard"), "backtracking")
    run(mp.NumberGrid(numbers.tolist()), "exact")
    run(mp.NumberGrid(numbers[:7, :7].tolist()), "rotation")
    run(mp.NumberGrid(np.outer(range(100), range(110))), "exact", slices=6)
    assert compared == {"advance", "augment", "bid", "rotate"}
