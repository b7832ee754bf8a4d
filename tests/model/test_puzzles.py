import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import checker
import matrixpuzzles as mp
from matrixpuzzles.model.cells import Origin

LO_SHU = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]


def filled(puzzle, rows):
    return puzzle.with_board(np.array(rows))


def test_values_remember_where_they_came_from():
    square = filled(mp.MagicSquare(3), LO_SHU)
    square.pin(0, 0)
    square.set(1, 1, 5)
    square.set(2, 2, None)
    origins = [square.origin(i, i) for i in range(3)]
    assert origins == [Origin.PINNED, Origin.ENTERED, Origin.NONE]
    assert square.origin(0, 1) is Origin.PLACED
    square.unpin(0, 0)
    assert (square.get(0, 0), square.origin(0, 0)) == (8, Origin.ENTERED)


def test_swap_moves_values_and_gaps_but_not_pins():
    square = mp.MagicSquare(3)
    square.set(0, 0, 4)
    square.pin(1, 1, 5)
    square.swap((0, 0), (2, 2))
    assert str(square) == ". . .\n. 5 .\n. . 4"
    with pytest.raises(mp.PuzzleError, match="r2c2 is pinned"):
        square.swap((1, 1), (0, 0))


def test_nothing_handed_out_can_change_the_puzzle():
    square = filled(mp.MagicSquare(3), LO_SHU)
    snapshot, twin = square.board, square.copy()
    square.grid[0, 0] = 1
    twin.set(0, 1, 2)
    assert square.is_solved
    square.set(0, 0, 3)
    assert (snapshot[0, 0], twin.get(0, 0)) == (8, 8)
    with pytest.raises(ValueError, match="read-only"):
        square.board[0, 0] = 1


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: mp.MagicSquare(0), "sizes are 1 to 5,200"),
        (lambda: mp.MagicSquare(10**9), "sizes are 1 to 5,200"),
        (lambda: mp.MagicSquare("3"), "sizes are 1 to 5,200"),
        (lambda: mp.Sudoku(101), "sizes are 4 to 100"),
        (lambda: mp.Sudoku(6, box=(2, 2)), "do not fit"),
        (lambda: mp.MagicSquare(3).set(3, 0, 1), "r4c1 is outside the 3×3 board"),
        (lambda: mp.MagicSquare(3).get(-1, 0), "outside"),
        (lambda: mp.MagicSquare(3).pin(0, 0, 10), "r1c1: 10 is not one of the values 1-9"),
        (lambda: mp.MagicSquare(3).pin(0, 0), "no value to pin"),
        (lambda: mp.Sudoku(4).set(0, 0, 1.5), "not a whole number"),
        (lambda: mp.Cryptosum(["ABCDE", "FGHIJ"], [1, 2], [1] * 5), "'J' is a tenth symbol"),
        (lambda: mp.Cryptosum(["AB"], [1, 2], [1, 2]), "one sum for each"),
        (lambda: mp.NumberGrid([[1, 2], [3]]), "equally long"),
        (lambda: mp.NumberGrid([[1, float("nan")]]), "r1c2: 'nan' is not a number"),
        (lambda: mp.NumberGrid([["1e999999"]]), "digits at most"),
        (lambda: mp.NumberGrid([]), "sizes are"),
    ],
)
def test_bad_input_is_named(action, message):
    with pytest.raises(mp.PuzzleError, match=message):
        action()


def test_boards_of_one_puzzle_compare():
    right = filled(mp.MagicSquare(3), LO_SHU)
    near = right.copy()
    near.swap((0, 1), (2, 2))
    assert right.is_better_than(near)
    assert mp.MagicSquare(3).is_worse_than(near)
    assert not near.is_better_than(near)
    with pytest.raises(mp.PuzzleError, match="one puzzle"):
        right.is_better_than(mp.MagicSquare(4))


def test_a_clash_marks_both_cells():
    sudoku = mp.Sudoku(6)
    sudoku.pin(0, 0, 3)
    sudoku.set(1, 2, 3)
    sudoku.set(2, 1, 3)
    assert np.argwhere(sudoku.clashes()).tolist() == [[0, 0], [1, 2]]
    assert list(map(str, sudoku.broken())) == ["Box 1 holds 3 in r1c1 and r2c3."]


def test_a_wrong_line_shows_on_the_edge_only():
    square = filled(mp.MagicSquare(3), np.arange(1, 10).reshape(3, 3))
    assert not square.clashes().any()
    assert str(square.broken()[0]) == "Row 1 adds up to 6, not 15."


@given(st.permutations(range(1, 10)) | st.lists(st.integers(0, 10), min_size=9, max_size=9))
def test_a_square_is_solved_exactly_when_it_is_magic(values):
    for rows in (np.reshape(values, (3, 3)).tolist(), LO_SHU):
        square = filled(mp.MagicSquare(3), rows)
        assert square.is_solved == checker.is_magic(rows) == (not square.broken())
        assert mp.MagicSquare(3).accepts(np.array([rows]))[0] == square.is_solved


def test_a_cryptosum_symbol_has_one_value_everywhere():
    puzzle = mp.Cryptosum([["🍎", "B"], ["B", "B"]], [3, 4], [3, 4])
    puzzle.set(1, 1, 2)
    assert puzzle.grid.tolist() == [[None, 2], [2, 2]]
    puzzle.set_clue(0, 0, "B")
    assert puzzle.get(0, 0) == 2


def test_a_half_typed_cryptosum_is_not_solved_or_searched():
    puzzle = mp.Cryptosum.blank(1)
    puzzle.set_clue(0, 0, "A")
    puzzle.set(0, 0, 1)
    assert not puzzle.is_solved
    with pytest.raises(mp.PuzzleError, match="row 1 has no sum yet"):
        mp.solve(puzzle)


def test_puzzles_travel_between_processes():
    sudoku = mp.Sudoku(6)
    sudoku.add_rule("increasing r1c1:r1c3")
    sudoku.constraints()
    assert pickle.loads(pickle.dumps(sudoku)) == sudoku


@pytest.mark.parametrize(
    "call",
    [
        lambda: mp.load(3),
        lambda: mp.load("sudoku-easy", type=["sudoku"]),
        lambda: mp.MagicSquare(True),
        lambda: mp.Sudoku(9, box=3),
        lambda: mp.Sudoku(4).add_rule(5),
        lambda: mp.Sudoku(4).remove_rule(None),
        lambda: mp.Sudoku(4).swap(1, 2),
        lambda: mp.Sudoku(4).broken("all"),
        lambda: mp.Sudoku(4).is_better_than(3),
        lambda: mp.Sudoku(4).is_worse_than(3),
        lambda: mp.Cryptosum(3, 3, 3),
        lambda: mp.Cryptosum([1], [1], [1]),
        lambda: mp.Cryptosum.blank(2).set_clue(0, 2, 7),
        lambda: mp.NumberGrid([[1]], row_labels=1),
        lambda: mp.NumberGrid([[1]]).set_clue(0, 0, 7),
    ],
)
def test_an_argument_of_the_wrong_kind_is_bad_input(call):
    with pytest.raises(mp.PuzzleError):
        call()
