import numpy as np
import pytest

import matrixpuzzles as mp
import shared_data


def test_published_solutions_meet_their_rules():
    for line in shared_data.path("variants/solutions.txt").read_text().splitlines():
        name, digits = line.split()
        size = int(len(digits) ** 0.5)
        puzzle, board = mp.Sudoku(size), np.array(list(map(int, digits))).reshape(size, size)
        for rule in shared_data.path(f"variants/{name}.rules").read_text().splitlines():
            puzzle.add_rule(rule)
        assert puzzle.with_board(board).is_solved
        assert not puzzle.with_board(np.roll(board, 3, axis=0)).is_solved


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        (mp.Sudoku(4), "cgae 3 r1c1", "did you mean cage"),
        (mp.Custom(4), "r1c1 < r1c2", "put the word formula before it"),
        (mp.Custom(4), "a < b for each neighbours", "put the word formula before it"),
        (mp.Custom(4), "formla r1c1 < r1c2", "did you mean formula"),
        (mp.Custom(4), "all different each row", "did you mean different"),
        (mp.Custom(4), "jump r1c1 r1c2", "the rules are (?!.*pandiagonal)sum"),
        (mp.Custom(4), "different every row", "such as r1c1:r1c4 or each row"),
        (mp.Custom(4), "different each row and column", "one rule for each"),
        (mp.Sudoku(4), "", "no such rule"),
        (mp.Sudoku(4), "sum r1c1", "write it as: sum 15 CELLS"),
        (mp.Sudoku(4), "sum 3", "needs 1 or more cells"),
        (mp.Sudoku(4), "sum 3 r1c1 r5c1", "r5c1 is outside the 4×4 board"),
        (mp.Sudoku(4), "sum 3 r1c1 a1", "'a1' is not a cell"),
        (mp.Sudoku(4), "odd r1c1 r1c1", "r1c1 is listed twice"),
        (mp.Sudoku(4), "double r1c1:r1c3", "2 cells at most"),
        (mp.Sudoku(4), "anti-king r1c1", "takes no cells"),
        (mp.Sudoku(4), "allow 4-2 r1c1", "runs backwards"),
        (mp.Sudoku(4), "regions 1122", "each of 16 cells"),
        (mp.Sudoku(4), "regions 1112112233443344", "region '1' has 5 cells"),
        (mp.Sudoku(4), "pandiagonal", "but a magic-square can"),
        (mp.MagicSquare(3), "values 1-8", "8 values for 9 cells"),
        (mp.MagicSquare(3), "values 1-99999999999", "values for 9 cells"),
        (mp.NumberGrid([[1]]), "odd r1c1", "number-grid cannot take"),
    ],
)
def test_a_senseless_rule_is_refused(puzzle, text, message):
    with pytest.raises(mp.PuzzleError, match=message):
        puzzle.add_rule(text)
    assert puzzle.rules == ()


def test_rules_that_exclude_each_other_are_both_named():
    square = mp.MagicSquare(3)
    square.add_rule("values 2-10")
    with pytest.raises(mp.PuzzleError, match="'values 2-10' and 'values from 1-99' clash"):
        square.add_rule("values from 1-99")


def test_a_rule_is_tidied():
    square = mp.MagicSquare(3)
    assert str(square.add_rule("  ALLOW 1, 3 ,5..7  R1C1,r2c2 ")) == "allow 1,3,5-7 r1c1 r2c2"
    assert square.add_rule("values -4..4").values.total == 0


def test_own_values_may_repeat_and_include_zero():
    square = mp.MagicSquare(3)
    square.add_rule("values 0,0,0,1,1,1,2,2,2")
    assert square.with_board(np.array([[1, 0, 2], [2, 1, 0], [0, 2, 1]])).is_solved
    assert not square.with_board(np.ones((3, 3), dtype=int)).is_solved
