from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np
import pytest

import matrixpuzzles as mp
from matrixpuzzles.model.cells import Origin
from matrixpuzzles.search import run
from matrixpuzzles.search.best_board import BestBoard
from matrixpuzzles.search.registry import willing
from random_puzzles import MAKERS, random_puzzle

STOPPED_WITH_AN_ENTRY = Path(__file__).parent / "data" / "best-board-with-an-entry.json"


@pytest.fixture(autouse=True)
def short_phases(monkeypatch):
    monkeypatch.setattr(run, "_ON_ENTRIES", 5)


def watch(search, slices):
    """Step, holding each board against the one before. Gives the activities that were seen."""
    before, seen = search.puzzle, set()
    with closing(search):
        while slices and not search.done:
            search.step()
            slices -= not search.preparing
            result, best = search.result(), search.best()
            assert result.puzzle == best
            assert (best.pinned == search.puzzle.pinned).all()
            assert result.cost == best.cost <= before.cost
            assert search.cost in (None, result.cost)
            assert best == before or best.cost < before.cost or best.is_solved
            before = best
            seen.add(search.activity)
    return seen


def test_a_good_board_outlasts_the_search_with_its_entry_and_the_one_without():
    square = mp.load(STOPPED_WITH_AN_ENTRY)
    search = mp.Search(square, seed=1)
    watch(search, 25)
    assert search.cost <= square.cost == 43


@pytest.mark.parametrize("maker", MAKERS)
def test_no_method_or_phase_makes_the_best_board_worse(maker, boards=12):
    seen = set()
    for seed in range(boards):
        rng = Random(seed)
        puzzle, _ = random_puzzle(maker, rng)
        for cell in np.ndindex(puzzle.shape):
            if not puzzle.pinned[cell] and rng.random() < seed % 3 / 2:
                value = rng.choice(puzzle.domain.sorted().tolist())
                puzzle.set(*cell, value, rng.choice([Origin.ENTERED, Origin.PLACED]))
        for method in willing(puzzle):
            options = {"nearest": seed % 4 < 2, "watched": True}
            seen |= watch(mp.Search(puzzle, method.name, seed=seed, **options), 25)
    assert {run.Activity.NEAREST, run.Activity.EXPLAINING, run.Activity.KEEPING_ENTRIES} <= seen


@pytest.mark.parametrize("blank", [mp.MagicSquare(12), mp.Sudoku(16)], ids=repr)
def test_a_board_one_swap_from_solved_is_not_given_up_for_a_worse_one(blank):
    puzzle = mp.solve(blank, seed=1).puzzle
    puzzle.swap((0, 0), (5, 7))
    for method in willing(puzzle):
        watch(mp.Search(puzzle, method.name, seed=1, watched=True), 20)


def test_the_model_and_not_a_methods_estimate_decides():
    square = mp.MagicSquare(3)
    near, far = np.array([[1, 8, 6], [3, 5, 7], [4, 9, 2]]), np.arange(1, 10).reshape(3, 3)
    best = BestBoard(square)
    best.offer(0, "modest", near, 1_000)
    best.offer(0, "boastful", far, 1)
    assert (best.cost, best.judged().method) == (21, "modest")


def test_carrying_on_counts_on_and_tries_something_new():
    square = mp.MagicSquare(9)
    search = mp.Search(square, seed=4)
    search.carry_on(100.0, 10**9)
    search.run(time_limit=60)
    result = search.result()
    assert (result.status, result.seed) == ("solved", 4)
    assert result.seconds > 100
    assert result.tested > 10**9
    assert result.puzzle != mp.solve(square, seed=4).puzzle
