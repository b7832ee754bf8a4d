"""`each`, holes and regions."""

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles.extend import Rows, Stock, Values
from matrixpuzzles.model.constraints.constraint import Reading
from matrixpuzzles.model.geometry import GROUPS
from small_boards import custom


def cells_of_groups(puzzle, rule):
    return sorted(list(each.cells) for each in puzzle.instances(rule))


@pytest.mark.parametrize("group", [*sorted(set(GROUPS) - {"box"}), "2x2", "1x3", "3x1", "1x1"])
def test_groups_are_those_of_the_checker_wherever_the_holes_are(group):
    rng = np.random.default_rng(2)
    for _ in range(20):
        height, width = (5, 5) if group == "diagonal" else rng.integers(3, 7, 2).tolist()
        holes = rng.random((height, width)) < rng.choice([0, 0.25])
        regions = "".join(np.where(holes, "x", rng.choice(list("AB1."), holes.shape)).ravel())
        rules = [f"regions {regions}", f"sum 5 each {group}"]
        puzzle = custom(*map("".join, np.where(holes, "x", ".")), rules=rules)
        grid = np.where(holes, None, 1).tolist()
        wanted = sorted(checker.groups_in(grid, rules[1], rules))
        assert cells_of_groups(puzzle, puzzle.rules[1]) == wanted


def test_boxes_have_the_shape_that_was_asked_for():
    puzzle = mp.Sudoku(6, box=(3, 2))
    rule = puzzle.add_rule("Sum 21  EACH box")
    wanted = checker.groups_in([[1] * 6] * 6, "sum 21 each box", box=(3, 2))
    assert (str(rule), cells_of_groups(puzzle, rule)) == ("sum 21 each box", sorted(wanted))


def test_a_broken_group_is_named():
    puzzle = custom("121", "x34", rules=["different each row", "sum 10 each 2x2"])
    assert list(map(str, puzzle.broken())) == [
        "different each row: row 1 holds 1 in r1c1 and r1c3."
    ]
    puzzle.pin(0, 2, 5)
    assert list(map(str, puzzle.broken())) == [
        "sum 10 each 2x2: the 2×2 at r1c2 adds up to 14, not 10."
    ]


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        (custom("...", "..."), "different each rows", "did you mean row"),
        (custom("...", "..."), "different each", "the groups are row"),
        (custom("...", "..."), "different each box", "has no boxes"),
        (custom("...", "..."), "different each region", "needs a regions rule"),
        (custom("...", "..."), "different each diagonal", "only a square board"),
        (custom("...", "..."), "different each 3x1", "no window of 3×1 fits"),
        (custom("...", "..."), "double each row", "row 1 has 3 cells, but it takes 2"),
        (custom("...", "x.x"), "arrow each row", "row 2 has 1 cell, but it needs 2"),
        (custom("...", "x.x"), "sum 3 r1c1 r2c1", "r2c1 is a hole"),
        (custom("...", "x.x"), "values 1-6", "6 values for 4 cells"),
        (custom("...", "..."), "regions 11x222", "r1c3 is no hole"),
        (custom("...", "..."), "anti-king each row", "takes no cells"),
        (custom("...", "..."), "semi-magic", "but a magic-square can"),
        (custom(*["." * 100] * 100), "different each 50x50", "1,000,000 cells at most"),
        (custom(*["." * 100] * 100), "renban each 9x9", "1,000,000 cells at most"),
        (mp.MagicSquare(3000), "anti-knight", "1,000,000 cells at most"),
        (mp.Sudoku(4), "values 1,1,2,3", "4 different digits"),
        (mp.Sudoku(4), "values any 1-4", "cannot take this rule"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_rule_that_does_not_fit_the_board_is_refused(puzzle, text, message):
    with pytest.raises(mp.PuzzleError, match=message):
        puzzle.add_rule(text)
    assert puzzle.rules == ()


def test_regions_cannot_be_taken_from_under_a_rule():
    puzzle = custom("..", "..", rules=["regions 1122", "sum 3 each region"])
    with pytest.raises(mp.PuzzleError, match="'sum 3 each region': this board has no regions"):
        puzzle.remove_rule("regions 1122")
    assert len(puzzle.rules) == 2


def test_a_hole_never_holds_a_value():
    puzzle = custom(".x", "..", rules=["sum 3 r1c1:r2c2"])
    for edit in (lambda: puzzle.set(0, 1, 1), lambda: puzzle.swap((0, 0), (0, 1))):
        with pytest.raises(mp.PuzzleError, match="r1c2 is a hole"):
            edit()
    assert puzzle.cost == 3 + 3 and not puzzle.is_full
    full = puzzle.with_board(np.ones((2, 2), dtype=int))
    assert full.is_solved and full.is_full and full.grid.tolist() == [[1, None], [1, 1]]
    assert str(full).splitlines()[0] == "1 x"


def test_cutting_and_mending_a_hole_keeps_the_regions_true():
    puzzle = custom("12", "..", rules=["regions 1122"])
    cut = puzzle.with_holes([[False, True], [False, False]])
    assert (str(cut.rules[0]), cut.get(0, 1), cut.get(0, 0)) == ("regions 1x22", None, 1)
    assert str(cut.with_holes(puzzle.hole_mask).rules[0]) == "regions 1.22"
    assert cut != puzzle and type(cut).from_definition(cut.shape, cut.definition()).has_holes


def test_a_stock_may_be_demanded_of_each_row():
    stock = Stock(Rows((2, 3)), Values.parse("1,1,2"))
    reading = Reading(np.array([[1, 2, 1], [2, 2, 1]]))
    assert stock.errors(reading).tolist() == [0, 1]
    assert [each.cells for each in stock.violations(reading)] == [((1, 0), (1, 1))]


def test_own_digits_replace_a_sudokus():
    puzzle = mp.Sudoku(4)
    puzzle.add_rule("values 0,2,4,6")
    board = np.array([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])
    assert puzzle.with_board(2 * board - 2).is_solved and not puzzle.with_board(board).is_solved
