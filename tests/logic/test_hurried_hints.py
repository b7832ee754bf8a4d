"""Hints for which the solvers have not answered in time, as when nothing is compiled yet."""

import itertools
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

import matrixpuzzles as mp
from matrixpuzzles.logic import deadline, hints, review
from matrixpuzzles.logic.hints import Hint, Walkthrough
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.search.contract import PREPARING
from matrixpuzzles.search.run import Search
from random_puzzles import MAKERS, brute_force, random_puzzle
from walking import ran


@pytest.fixture
def compiling(monkeypatch):
    """The solvers never get ready, and each look at the clock takes a millisecond."""
    ticks = itertools.count()
    monkeypatch.setattr(deadline, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 1000))
    monkeypatch.setattr(Search, "_plan", lambda _: (PREPARING for _ in itertools.count()))


@pytest.mark.parametrize("board", [mp.Sudoku(100), mp.MagicSquare(300)], ids=repr)
def test_an_open_board_gets_an_honest_answer(compiling, board):
    hint = ran(Hint(board))
    assert (hint.found.kind, hint.wants_more_time) == (Kind.REMARK, True)
    assert "no solution was found in time" in hint.found.text
    assert not hint.judgement.impossible


def test_a_step_needs_no_solution_and_says_when_it_rests_on_entries(compiling):
    sudoku = mp.Sudoku(36)
    for column in range(35):
        sudoku.pin(0, column, column + 1)
    step = ran(Hint(sudoku)).found
    assert (step.place, "entries" in step.text) == ((((0, 35), 36),), False)
    sudoku.unpin(0, 0)
    assert "rests on your entries" in ran(Hint(sudoku)).found.text


def test_of_two_entries_that_clash_neither_is_called_wrong(compiling):
    sudoku = mp.Sudoku(36)
    sudoku.set(0, 0, 1)
    sudoku.set(0, 9, 1)
    assert ran(Hint(sudoku)).found.text.startswith("r1c1 and r1c10 cannot all be right.")


def test_a_forced_value_that_is_used_already_is_a_dead_end(compiling):
    square = mp.MagicSquare(13)
    for column, value in enumerate([85, *range(79, 85), *range(86, 91)]):
        square.set(0, column, value)
    square.pin(5, 5, 91)
    step = ran(Hint(square)).found
    assert (step.technique, step.place) == ("Dead end", ())


@pytest.mark.parametrize("maker", MAKERS)
def test_without_a_solution_each_step_still_holds_in_all_of_them(maker, monkeypatch, boards=80):
    def unaided(puzzle, *_):
        yield False
        return review.Judgement(impossible=bool(puzzle.refutation()))

    monkeypatch.setattr(hints, "judge", unaided)
    seen = set()
    for seed in range(boards):
        rng = Random(seed)
        puzzle, candidates = random_puzzle(maker, rng)
        solutions = np.array(brute_force(puzzle, candidates)).reshape(-1, *puzzle.shape)
        is_possible = len(solutions) > 0
        if seed % 2 and puzzle.get(0, 0) is None:
            puzzle.set(0, 0, rng.choice(puzzle.domain.sorted().tolist()))
        solutions = solutions[((solutions == puzzle.board) | (puzzle.board == EMPTY)).all((1, 2))]
        walk = ran(Walkthrough(puzzle))
        assert not (walk.judgement.impossible and is_possible), seed
        assert walk.steps, seed
        for step in walk.steps:
            seen.add(step.kind)
            assert all((solutions[:, *cell] == value).all() for cell, value in step.place), seed
            assert all((solutions[:, *cell] != value).all() for cell, value in step.remove), seed
            assert not (step.technique == "Dead end" and len(solutions)), seed
    assert seen == {Kind.DEDUCTION, Kind.REMARK}


def test_an_empty_25_by_25_is_not_searched_for_chains():
    hint, slices = Hint(mp.Sudoku(25), seconds=600), 0
    while not hint.done:
        hint.step()
        slices += not hint.preparing
    assert hint.found.technique == "Out of logic"
    assert slices < 200
