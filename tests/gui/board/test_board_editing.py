import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from board_driver import Key, Modifier, small_sudoku
from matrixpuzzles import Cryptosum, MagicSquare, NumberGrid, Sudoku
from matrixpuzzles.model.cells import Origin


def in_order(size):
    return MagicSquare(size).with_board(np.arange(1, size * size + 1).reshape(size, size))


def paste(board, text):
    QApplication.clipboard().setText(text)
    board.view.clipboard.paste()


def test_dragging_a_value_swaps_it(board):
    session = board.open(in_order(3))
    board.drag((0, 0), (1, 1), (2, 1))
    assert (board.puzzle.get(0, 0), board.puzzle.get(2, 1)) == (8, 1)
    session.undo()
    assert board.puzzle == in_order(3)


def test_a_pin_is_not_swapped(board):
    board.open(in_order(3))
    board.view.editor.toggle_pin()
    board.drag((1, 1), (0, 0))
    assert board.puzzle.get(0, 0) == 1
    assert board.messages == ["r1c1 is pinned: unpin it first"]


def test_swap_pin_and_unpin_by_keyboard(board):
    board.open(in_order(3))
    board.press(Key.Key_Right, held=Modifier.ShiftModifier)
    board.view.editor.swap()
    board.view.editor.toggle_pin()
    assert board.puzzle.pins_only().grid[0].tolist() == [2, 1, None]
    board.view.editor.toggle_pin()
    assert board.puzzle.entered.sum() == 2


def test_a_path_keeps_its_order_and_its_diagonals(board):
    board.open(Sudoku(9))
    board.drag((4, 4), (2, 2), (2, 4), (2, 3))
    assert board.view.selection.cells() == [(4, 4), (3, 3), (2, 2), (2, 3)]
    board.click((3, 3), held=Modifier.ControlModifier)
    board.press(Key.Key_Down, held=Modifier.ControlModifier)
    assert str(board.view.selection) == "r5c5 r3c3 r3c4 r4c4"


def test_a_block_travels_through_a_spreadsheet(board):
    board.open(in_order(4))
    board.view.editor.clear()
    board.click((1, 1), held=Modifier.ShiftModifier)
    board.view.clipboard.copy()
    assert QApplication.clipboard().text() == "\t2\n5\t6\n"
    board.click((2, 2))
    paste(board, "\t2\r\n5\t6\r\n")
    assert board.puzzle.grid[2:, 2:].tolist() == [[None, 2], [5, 6]]
    assert board.puzzle.origin(3, 3) is Origin.PINNED


@pytest.mark.parametrize(
    ("text", "reason"), [("1\t2", "outside the board"), ("9" * 13, "must lie within")]
)
def test_a_block_that_does_not_fit_changes_nothing(board, text, reason):
    board.open(in_order(3))
    board.click((2, 2))
    paste(board, text)
    assert reason in board.messages[0]
    assert board.puzzle == in_order(3)


@pytest.mark.parametrize(
    "text", ["0" * 80 + "1", "530070000\n" * 9, "8 1 6\n3 5 7\n4 9 2", "[[1,2],[3,4]]"]
)
def test_a_whole_puzzle_on_the_clipboard_is_passed_on(board, qtbot, text):
    board.open(Sudoku(9))
    with qtbot.waitSignal(board.view.puzzle_pasted) as passed:
        paste(board, text)
    assert passed.args == [text]


def test_pasting_in_play_leaves_the_givens(board):
    board.open(small_sudoku((0, 1)), playing=True)
    paste(board, "4\t2")
    assert board.puzzle.is_solved


def test_clues_are_pasted_with_their_sums(board):
    board.open(Cryptosum.blank(2))
    paste(board, "A\tB\t3\nB\tB\t4\n3\t4\t?\n")
    assert board.puzzle == Cryptosum(["AB", "BB"], [3, 4], [3, 4])
    board.open(NumberGrid.blank(2))
    paste(board, "1\tx\n-3\t4,5\n")
    assert board.puzzle == NumberGrid([[1, None], [-3, "4.5"]])


def test_the_fit_follows_the_window_and_zoom_keeps_its_point(board):
    board.open(in_order(300))
    layout = board.view.board_layout()
    assert (len(layout.rows), len(layout.columns)) == (300, 300)
    point = layout.centre((200, 100))
    for _ in range(12):
        board.view.zoom_by(1.3, point)
    assert np.abs(np.subtract(board.view.board_layout().cell_at(point), (200, 100))).max() <= 1
    board.press(Key.Key_End, held=Modifier.ControlModifier)
    assert board.view.board_layout().in_sight([(299, 299)])
    board.view.zoom_to_fit()
    assert board.view.board_layout() == layout


def test_dragging_past_the_edge_scrolls_on_by_a_cell(board):
    board.open(MagicSquare(300))
    board.view.show_legibly((0, 0))
    layout = board.view.board_layout()
    board.drag((1, 1), (layout.rows.stop + 3, 1), held=Modifier.ShiftModifier)
    assert board.view.current == (layout.rows.stop, 1)
