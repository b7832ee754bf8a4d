import random

import numpy as np
import pytest
from scipy.stats import spearmanr

import matrixpuzzles as mp
import shared_data
from matrixpuzzles.logic import play
from matrixpuzzles.logic.hints import Hint, Walkthrough
from matrixpuzzles.logic.review import Review
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.model.cells import EMPTY, cells_in
from matrixpuzzles.search.counting import Count
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.session.notes import Note
from matrixpuzzles.session.session import Session
from matrixpuzzles.types.number_grid import Goal
from walking import generated, hint, only_solution, ran, sound_walk, sudoku


@pytest.fixture(scope="module")
def hard():
    puzzle = generated(mp.Sudoku, 9, "hard")
    return puzzle, only_solution(puzzle)


def enter(session, cell, value):
    with session.edit("Enter") as draft:
        draft.puzzle.set(*cell, int(value))


def test_logic_finishes_the_rated_sample_and_ranks_it_alike():
    rows = [line.split() for line in shared_data.path("sudoku/rated-sample.txt").open()]
    rows = [row for row in rows if float(row[2]) < 9][::24]
    walks = [sound_walk(puzzle := sudoku(row[1]), only_solution(puzzle)) for row in rows]
    steps = [step for walk in walks for step in walk.steps]
    assert all(walk.puzzle.is_solved for walk in walks)
    assert all(step.kind is Kind.DEDUCTION and step.area and step.cells for step in steps)
    assert all(step.links for step in steps if "chain" in step.technique)
    assert spearmanr([walk.rating for walk in walks], [float(row[2]) for row in rows])[0] >= 0.9
    assert {step.technique for step in steps} >= {
        *("Hidden single", "Naked single", "Locked candidates (pointing)", "Naked pair"),
        *("Hidden pair", "X-wing", "Swordfish", "Skyscraper", "Two-string kite", "XY-wing"),
        *("XYZ-wing", "W-wing", "Unique rectangle", "Alternating chain", "Forcing chain"),
    }


@pytest.mark.parametrize("seed", range(12))
def test_with_several_solutions_every_deduction_holds_in_all_of_them(seed):
    puzzle = generated(mp.Sudoku, 6, "hard", "diagonal", seed=seed)
    puzzle.set(*random.Random(seed).choice(cells_in(puzzle.pinned)), None)
    stacks = []
    ran(Count(puzzle, on_solutions=lambda boards: stacks.append(boards.copy())))
    boards, walk = np.concatenate(stacks), ran(Walkthrough(puzzle))
    for step in (each for each in walk.steps if each.kind is Kind.DEDUCTION):
        assert all((boards[:, *cell] == value).all() for cell, value in step.place)
        assert all((boards[:, *cell] != value).all() for cell, value in step.remove)
    if len(boards) > 1:
        assert "several solutions" in walk.steps[-1].text
        assert walk.rating is None


def test_hints_taken_one_by_one_finish_the_puzzle_even_across_reloads(hard):
    session, taken = Session(hard[0]), []
    while (step := hint(session)).kind is Kind.DEDUCTION:
        assert step not in taken
        taken.append(step)
        play.apply(session, step)
        session = decode(encode(session)) if step.remove else session
    assert session.puzzle.is_solved
    assert taken == ran(Walkthrough(hard[0])).steps


def test_removals_are_not_repeated_where_there_are_several_solutions():
    square = mp.MagicSquare(3)
    square.pin(0, 0, 8)
    session = Session(square)
    play.apply(session, first := hint(session))
    assert first.remove
    assert hint(session) != first


def test_a_wrong_entry_comes_first_and_is_erased(hard):
    session, cell = Session(hard[0]), cells_in(~hard[0].pinned)[5]
    enter(session, cell, hard[1][cell] % 9 + 1)
    step = hint(session)
    assert (step.kind, [each.cell for each in step.erase]) == (Kind.MISTAKE, [cell])
    play.apply(session, step)
    assert session.puzzle == hard[0]


def test_any_solution_will_do_where_there_are_several():
    puzzle = mp.Sudoku(4)
    puzzle.set(0, 0, 3)
    assert ran(Review(puzzle)).wrong == ()
    puzzle.set(0, 1, 3)
    assert ran(Review(puzzle)).wrong in (((0, 0),), ((0, 1),))


def test_sparse_marks_are_not_candidates(hard):
    cells = cells_in(~hard[0].pinned)[:10]
    notes = {cell: Note(centre=(int(hard[1][cell]) % 9 + 1,)) for cell in cells}
    assert hint(Session(hard[0], notes)) == hint(Session(hard[0]))


def test_full_marks_without_the_right_value_are_a_mistake(hard):
    marks = play.candidates(hard[0], {})
    cell = max(marks, key=lambda each: len(marks[each]))
    notes = {each: Note(centre=values) for each, values in marks.items()}
    notes[cell] = Note(centre=tuple(value for value in marks[cell] if value != hard[1][cell]))
    session = Session(hard[0], notes)
    step = hint(session)
    assert step.kind is Kind.MISTAKE
    play.apply(session, step)
    assert session.notes[cell].centre == marks[cell]


def test_back_to_the_first_mistake_keeps_what_came_before(hard):
    session, (first, second, third) = Session(hard[0]), cells_in(~hard[0].pinned)[:3]
    enter(session, first, hard[1][first])
    enter(session, second, hard[1][second] % 9 + 1)
    enter(session, third, hard[1][third])
    play.back_to_first_mistake(session, ran(Review(session.puzzle)))
    assert cells_in(session.puzzle.entered) == (first,)


def test_a_mistake_older_than_the_history_is_erased(hard):
    puzzle, cell = hard[0].copy(), cells_in(~hard[0].pinned)[0]
    puzzle.set(*cell, int(hard[1][cell]) % 9 + 1)
    session = Session(puzzle)
    play.back_to_first_mistake(session, ran(Review(puzzle)))
    assert session.puzzle == hard[0]


def test_an_impossible_puzzle_is_not_blamed_on_the_player():
    puzzle = sudoku("12.." + "..3." + "..4." + "....")
    puzzle.set(3, 3, 1)
    step = hint(Session(puzzle))
    assert (step.kind, step.erase) == (Kind.REMARK, ())
    assert "no solution" in step.text


def test_an_offer_to_reveal_gives_nothing_away_until_it_is_taken():
    session = Session(mp.Sudoku(4))
    step = hint(session)
    assert step.kind is Kind.REVEAL
    assert not any(character.isdigit() for character in step.text + step.look)
    play.apply(session, step)
    assert session.puzzle.entered.sum() == 1


@pytest.mark.parametrize("empty", [mp.MagicSquare(20), mp.Sudoku(36)], ids=repr)
def test_large_boards_get_plain_steps(empty):
    solution = mp.solve(empty, seed=1).puzzle
    walk = sound_walk(solution.with_pins(~np.eye(empty.size, dtype=bool)), solution.board)
    assert walk.puzzle.is_solved


def test_repeated_values_in_a_magic_square():
    square = mp.MagicSquare(3)
    square.add_rule("values 1,1,1,2,2,2,3,3,3")
    walk = ran(Walkthrough(square, reveal=True))
    assert walk.puzzle.is_solved


@pytest.mark.parametrize("shape", [(4, 4), (3, 5), (5, 3)])
def test_number_grid_hints_reach_both_best_choices(shape):
    numbers = np.random.default_rng(sum(shape)).integers(-5, 20, shape)
    walk = ran(Walkthrough(mp.NumberGrid(numbers)))
    assert walk.puzzle.is_solved
    assert all(step.kind is Kind.DEDUCTION for step in walk.steps)


@pytest.mark.parametrize("column", [0, 1, 2])
def test_in_a_number_grid_any_tied_choice_is_right(column):
    grid = mp.NumberGrid([[1, 1, 9], [1, 1, 9], [9, 9, 1]])
    grid.set(0, column, Goal.MINIMUM)
    assert ran(Review(grid)).wrong == (((0, 2),) if column == 2 else ())


def test_automatic_candidates_obey_every_rule():
    puzzle = mp.Sudoku(4)
    puzzle.add_rule("increasing r1c1 r1c2")
    puzzle.pin(0, 0, 2)
    marks = play.candidates(puzzle, {(1, 0): Note(centre=(1, 3), ruled_out=(4,))})
    assert (marks[0, 1], marks[1, 0]) == ((3, 4), (1, 3))
    assert set(marks) == set(cells_in(puzzle.board == EMPTY))


def test_one_of_several_solutions_serves_later_hints_until_an_entry_leaves_it():
    puzzle = mp.Sudoku(4)
    earlier = ran(Hint(puzzle, seconds=60)).judgement
    assert earlier.unique is False
    value = int(earlier.solution.board[0, 0])
    puzzle.set(0, 0, value)
    assert ran(Hint(puzzle, seconds=60, earlier=earlier)).judgement.solution is earlier.solution
    puzzle.set(0, 0, value % 4 + 1)
    later = ran(Hint(puzzle, seconds=60, earlier=earlier)).judgement
    assert not later.wrong
    assert later.solution.board[0, 0] == value % 4 + 1
