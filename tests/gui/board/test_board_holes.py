"""Working on boards that are oblong, have holes, or hold other values."""

from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from board_driver import Key, Modifier
from matrixpuzzles import MagicSquare, Sudoku
from matrixpuzzles.gui.editing import Editing, has_a_value_per_cell
from matrixpuzzles.session.notes import Note
from small_boards import custom


def rows_of(puzzle):
    marks = np.where(puzzle.hole_mask, "x", np.where(puzzle.vacant, ".", puzzle.board.astype(str)))
    return ["".join(row) for row in marks]


def paste(board, text):
    QApplication.clipboard().setText(text)
    board.view.clipboard.paste()


def test_holes_are_cut_and_filled_in_one_step_each(board):
    session = board.open(custom("1x.", "..."))
    board.view.go_to((0, 2))
    board.press(Key.Key_4, held=Modifier.ControlModifier)
    board.view.select_block((0, 0), (0, 2))
    board.type("x")
    assert (rows_of(board.puzzle), session.notes) == (["xxx", "..."], {})
    board.view.editor.toggle_holes()
    assert rows_of(board.puzzle) == ["...", "..."]
    session.undo()
    session.undo()
    assert (rows_of(board.puzzle), session.notes) == (["1x.", "..."], {(0, 2): Note(centre=(4,))})


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (custom("..", rules=["odd r1c1"]), "rule 'odd r1c1': r1c1 would be a hole"),
        (custom("..", rules=["values 1,2"]), "it lists 2 values for 1 cell"),
        (custom(".x"), "at least one cell"),
        (Sudoku(4), "has no holes"),
    ],
)
def test_a_refused_hole_says_why(board, puzzle, reason):
    board.open(puzzle)
    board.view.editor.toggle_holes()
    assert reason in board.messages[0] and board.puzzle == puzzle


@pytest.mark.parametrize(
    ("ahead", "text"), [(False, "x 1 x\n2 0 3\nX . 4\n"), (True, "x1x\n203\nx.4")]
)
def test_a_board_is_typed_like_its_file(board, ahead, text):
    board.open(custom("...", "...", "...", rules=["values any 0-4"]))
    board.view.set_typing_ahead(ahead)
    board.type(text)
    assert (rows_of(board.puzzle), board.messages) == (["x1x", "203", "x.4"], [])


@pytest.mark.parametrize(("ahead", "text"), [(False, "1\n2 3\n4 5\n6\n"), (True, "1\n23\n45\n6")])
def test_typing_skips_holes(board, ahead, text):
    board.open(custom("x.x", ".x.", "xxx", "x.."))
    board.view.set_typing_ahead(ahead)
    board.type(text)
    assert rows_of(board.puzzle) == ["x1x", "2x3", "xxx", "x45"]
    assert board.messages[0].startswith("the board ends before '6'")


def test_enter_goes_down_a_column_over_its_holes(board):
    board.open(custom("..", "x.", ".."))
    board.type("1\n2\n")
    assert rows_of(board.puzzle) == ["1.", "x.", "2."]


def test_a_setter_reaches_a_hole_but_cannot_write_in_it(board):
    board.open(custom(".x."))
    board.press(Key.Key_Right)
    board.type("5")
    assert board.view.accessibleName() == "Board, r1c2: hole"
    assert board.messages == ["r1c2 is a hole: type x to fill it in"]


def test_a_player_never_rests_on_a_hole(board):
    session = board.open(custom("x.x.x", "xxxx."))
    board.click((0, 0))
    session.set_playing(True)
    visited = [board.view.current]
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Down, Key.Key_Home, Key.Key_End):
        board.press(key)
        visited.append(board.view.current)
    assert visited == [(0, 1), (0, 3), (0, 3), (0, 3), (0, 1), (0, 3)]
    board.click((1, 0))
    board.type("x")
    assert (board.view.current, session.undo_label) == ((0, 3), None)


def test_a_path_passes_over_holes(board):
    board.open(custom(".x.x."))
    board.drag((0, 0), (0, 2))
    board.press(Key.Key_Right, held=Modifier.ControlModifier)
    assert str(board.view.selection) == "r1c1 r1c3 r1c5"


def test_marks_and_swaps_leave_holes_out(board):
    session = board.open(custom(".x.", rules=["values any 0-1"]), playing=True)
    board.view.select_all()
    board.press(Key.Key_0, held=Modifier.ControlModifier)
    assert session.notes == dict.fromkeys([(0, 0), (0, 2)], Note(centre=(0,)))
    board.click((0, 0))
    board.type("0")
    board.view.select_all()
    board.view.editor.swap()
    assert rows_of(board.puzzle) == [".x0"]


def test_holes_travel_with_a_block(board):
    session = board.open(custom("1x.x", "..x."))
    board.view.select_block((0, 0), (0, 3))
    board.view.clipboard.copy()
    assert QApplication.clipboard().text() == "1\tx\t\tx\n"
    board.click((1, 0))
    board.view.clipboard.paste()
    assert rows_of(board.puzzle) == ["1x.x", "1xxx"]
    paste(board, "2\t3")
    assert rows_of(board.puzzle) == ["1x.x", "23xx"]
    session.undo()
    session.undo()
    assert rows_of(board.puzzle) == ["1x.x", "..x."]


def test_a_players_block_changes_no_hole(board):
    board.open(custom(".x.."), playing=True)
    paste(board, "x\t2\t3")
    assert rows_of(board.puzzle) == [".x3."]


def test_fill_and_scramble_keep_to_the_cells(board):
    session = board.open(custom("x.3", "..x", rules=["values 0-3"]))
    editing = Editing(SimpleNamespace(session=session), SimpleNamespace(settle=lambda: None))
    editing.fill()
    assert rows_of(board.puzzle) == ["x03", "12x"]
    editing.scramble()
    assert sorted(board.puzzle.grid.compressed()) == [0, 1, 2, 3] and board.view.is_solved


def test_only_a_stock_of_values_can_be_dealt_out():
    puzzles = [MagicSquare(3), custom("..x", rules=["values 5,5"]), custom("...", "...", "...")]
    assert [has_a_value_per_cell(puzzle) for puzzle in puzzles] == [True, True, False]


def test_a_screen_reader_hears_the_region_and_the_margins(board):
    board.open(custom("..", "..", rules=["regions AA..", "sum 3 each row"]))
    assert board.view.describe_current() == "r1c1: empty, region A, sum 3 on the right"
