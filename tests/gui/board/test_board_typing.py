from decimal import Decimal

import pytest
from PySide6.QtGui import QAction, QInputMethodEvent
from PySide6.QtWidgets import QApplication

from board_driver import Key, Modifier, small_sudoku
from matrixpuzzles import Cryptosum, MagicSquare, NumberGrid, Sudoku
from matrixpuzzles.gui.board.state import InputMode
from matrixpuzzles.model.cells import Origin
from matrixpuzzles.session.notes import Note


def test_a_setter_types_pins_unless_told_otherwise(board):
    board.open(Sudoku(9))
    board.type("5")
    board.press(Key.Key_Right)
    board.view.set_typing_pins(False)
    board.type("3")
    assert board.puzzle.grid[0, :2].tolist() == [5, 3]
    assert [board.puzzle.origin(0, 0), board.puzzle.origin(0, 1)] == [Origin.PINNED, Origin.ENTERED]


def test_a_newspaper_grid_is_one_keystroke_a_cell(board):
    board.open(Sudoku(4))
    board.view.set_typing_ahead(True)
    board.type("1.3 0412")
    assert board.puzzle.grid[:2].tolist() == [[1, None, 3, None], [None, 4, 1, 2]]


def test_a_long_number_is_one_step_of_undo(board):
    session = board.open(MagicSquare(20))
    board.type("12 345 7")
    board.view.finish_typing()
    assert board.puzzle.grid[0, :3].tolist() == [12, 345, 7]
    assert len(session.history.past) == 3


def test_a_number_beyond_the_values_is_refused_not_misread(board, monkeypatch):
    monkeypatch.setattr("matrixpuzzles.gui.board.typing_buffer._SAME_NUMBER", 1000)
    board.open(Sudoku(25))
    board.type("30")
    assert board.messages == [
        "r1c1: 30 is not one of the values 1-25. For others, add the rule “Own values”"
    ]
    assert board.puzzle.get(0, 0) is None


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr("matrixpuzzles.gui.board.typing_buffer._SAME_NUMBER", 1000)


@pytest.mark.parametrize("word", ["2345", "2.5", "1,5", "1/2", "1e2", "-5", "1-2"])
@pytest.mark.parametrize(
    "puzzle",
    [
        Sudoku(9),
        Sudoku(16),
        Cryptosum(["AB", "BB"], [3, 4], [3, 4]),
    ],
    ids=repr,
)
def test_no_number_is_cut_or_changed_in_silence(board, quick, puzzle, word):
    if word == "-5" and puzzle.has_clues:
        word = "23"  # a symbol may begin with a sign
    board.open(puzzle.copy())
    board.type("4\n")
    board.click((0, 0))
    board.type(f"{word} ")
    assert board.puzzle.get(0, 0) == 4 and board.puzzle.definition() == puzzle.definition()
    assert word in board.messages[-1]


def test_a_slow_second_digit_replaces_the_first_and_says_so(board, monkeypatch):
    monkeypatch.setattr("matrixpuzzles.gui.board.typing_buffer._SAME_NUMBER", -1)
    board.open(Sudoku(9))
    board.type("23")
    assert board.puzzle.get(0, 0) == 3
    assert board.remarks == ["r1c1: 3 replaced 2, since 23 is not one of the values 1-9."]


def test_a_player_may_think_again_at_once(board, quick):
    board.open(Sudoku(9), playing=True)
    board.type("56")
    assert board.puzzle.get(0, 0) == 6 and board.remarks and not board.messages


def test_a_pencil_mark_does_not_join_a_pending_number(board):
    session = board.open(Sudoku(16))
    board.type("1")
    board.press(Key.Key_2, held=Modifier.ControlModifier)
    assert board.puzzle.get(0, 0) == 1 and not session.notes


@pytest.mark.parametrize("ahead", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "A B C 6\nB B C 7\nC A A 5\n6 5 7 ?\n",
        "A B C 6 \nB B C 7 \nC A A 5 \n6 5 7 \n",
        "A  B  C   6\n B  B  C   7\n C  A  A   5\n 6  5  7   ?\n\n",
        "A\tB\tC\t6\nB\tB\tC\t7\nC\tA\tA\t5\n6\t5\t7\t?\n",
    ],
)
def test_enter_ends_a_line_of_a_cryptosum(board, text, ahead):
    board.open(Cryptosum.blank(3))
    board.view.set_typing_ahead(ahead)
    board.type(text)
    assert board.puzzle == Cryptosum(["ABC", "BBC", "CAA"], [6, 7, 5], [6, 5, 7])
    assert not board.messages


def test_a_cryptosum_takes_unknown_sums_and_its_own_values(board):
    board.open(Cryptosum([["", ""]] * 2, [None] * 2, [None] * 2, ["values any -20..20"]))
    board.type("A B ?\nB B -24\n? -24 ?\n")
    assert board.puzzle == Cryptosum(["AB", "BB"], ["?", -24], ["?", -24], ["values any -20..20"])
    board.click((1, 1))
    board.type("-12\n")
    assert board.puzzle.to_rows() == [[None, -12], [-12, -12]]
    assert not board.messages


def test_a_number_typed_for_a_symbol_is_pointed_out(board):
    remarks = []
    board.view.remark.connect(remarks.append)
    board.open(Cryptosum.blank(2))
    board.type("A 5 7\n")
    assert ["5 in r1c2" in each for each in remarks] == [True]


def test_a_line_that_was_corrected_midway_still_ends_with_enter(board):
    board.open(Cryptosum.blank(2))
    board.type("A X 3")
    board.click((0, 1))
    board.type("B")
    board.press(Key.Key_Right)
    board.type("\nB B 4\n3 4\n")
    assert board.puzzle == Cryptosum(["AB", "BB"], [3, 4], [3, 4])


@pytest.mark.parametrize("puzzle", [MagicSquare(3), NumberGrid.blank(3)], ids=repr)
def test_enter_ends_a_line_of_numbers_and_none_runs_over_the_last(board, puzzle):
    board.open(puzzle)
    board.type("8 1 6\n3 5 7\n4 9 2\n1\n")
    assert board.puzzle.grid.tolist() == [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
    assert board.messages[0].startswith("the board ends before '1'")
    board.click((2, 2))
    board.type("1\n")
    assert board.puzzle.grid[2, 2] == 1


def test_enter_goes_down_a_column_and_back_to_where_a_block_began(board):
    board.open(MagicSquare(4))
    board.click((0, 1))
    board.type("1\n2\n3 4\n5 6\n")
    assert board.puzzle.grid[:, 1:3].tolist() == [[1, None], [2, None], [3, 4], [5, 6]]


def test_enter_after_a_newspaper_line_skips_no_row(board):
    board.open(Sudoku(4))
    board.view.set_typing_ahead(True)
    board.type("1.3.\n.4.2\n")
    assert board.puzzle.grid[:2].tolist() == [[1, None, 3, None], [None, 4, None, 2]]


def test_negative_numbers_and_zero(board):
    square = MagicSquare(3)
    square.add_rule("values -4..4")
    board.open(square)
    board.type("-3 0 4 ")
    assert board.puzzle.grid[0].tolist() == [-3, 0, 4]


def test_backspace_and_escape_while_typing(board):
    board.open(MagicSquare(100))
    board.type("123")
    board.press(Key.Key_Backspace, Key.Key_Return)
    board.type("77")
    board.press(Key.Key_Escape, Key.Key_Down)
    assert board.puzzle.grid[:2, 0].tolist() == [12, None]


def test_typing_into_a_heat_map_zooms_in(board):
    board.open(MagicSquare(200))
    board.view.go_to((150, 120))
    assert not board.view.is_legible
    board.type("1")
    assert board.view.is_legible
    assert board.view.board_layout().in_sight([(150, 120)])


@pytest.mark.parametrize(
    ("key", "text", "held", "position"),
    [
        (Key.Key_2, "2", Modifier.KeypadModifier, 0),
        (Key.Key_2, "2", Modifier.ShiftModifier, 2),  # French, with Shift
        (Key.Key_Eacute, "é", Modifier.NoModifier, 2),  # and without
        (0, "٢", Modifier.NoModifier, 0),  # Arabic
        (0, "２", Modifier.NoModifier, 0),  # full width
    ],
)
def test_a_digit_on_any_layout(board, key, text, held, position):
    board.open(Sudoku(9))
    board.send(key, text, held, position)
    assert board.puzzle.get(0, 0) == 2


def test_pencil_marks_by_modifier_and_by_mode(board):
    session = board.open(Sudoku(9), playing=True)
    board.send(Key.Key_QuoteDbl, '"', Modifier.ShiftModifier, 2)  # German
    board.press(Key.Key_7, held=Modifier.ControlModifier)
    board.view.set_input_mode(InputMode.CENTRE)
    board.type("353")
    board.view.set_input_mode(InputMode.COLOUR)
    board.type("4")
    assert session.notes == {(0, 0): Note(corner=(2,), centre=(5, 7), colour=4)}


def test_delete_takes_one_layer_at_a_time(board):
    session = board.open(Sudoku(9), playing=True)
    board.press(Key.Key_7, held=Modifier.ControlModifier)
    board.type("1")
    board.press(Key.Key_Delete)
    assert (board.puzzle.get(0, 0), session.notes[0, 0].centre) == (None, (7,))
    board.press(Key.Key_Delete)
    assert not session.notes


def test_givens_are_locked_in_play(board):
    board.open(small_sudoku((3, 3)), playing=True)
    board.type("2")
    board.press(Key.Key_Delete)
    assert board.puzzle.get(0, 0) == 1
    assert board.messages == ["r1c1 is a given, and is locked"] * 2


def test_a_cryptosum_is_typed_like_its_file(board):
    board.open(Cryptosum.blank(2))
    board.type("A cat 3 cat ")
    event = QInputMethodEvent()
    event.setCommitString("🍎")
    QApplication.sendEvent(board.view, event)
    board.type(" 7 3 7 ")
    assert board.puzzle == Cryptosum([["A", "cat"], ["cat", "🍎"]], [3, 7], [3, 7])
    board.click((0, 1))
    board.type("2")
    assert board.puzzle.grid.tolist() == [[None, 2], [2, None]]


def test_symbols_win_over_shortcuts_only_where_they_can_be_typed(board, qtbot):
    fired, action = [], QAction("Probe", board.view)
    action.setShortcut("P")
    action.triggered.connect(lambda: fired.append(board.puzzle.type_name))
    board.view.addAction(action)
    board.view.activateWindow()
    qtbot.waitUntil(board.view.isActiveWindow)
    for puzzle in (Cryptosum.blank(2), Sudoku(4)):
        board.open(puzzle)
        board.type("p")
    assert fired == ["sudoku"]


def test_a_number_grid_takes_decimals_and_bars(board):
    board.open(NumberGrid.blank(2))
    board.type("-1,5 x 100000000000000001 oops ")
    assert board.puzzle.grid.tolist() == [[Decimal("-1.5"), None], [10**17 + 1, 0]]
    assert "'oops' is not a number" in board.messages[0]
    assert board.view.current == (1, 1)


def test_a_screen_reader_gets_the_current_cell(board):
    board.open(Sudoku(9))
    board.type("5")
    board.press(Key.Key_Down)
    board.type("5")
    assert board.view.accessibleName() == "Board, r2c1: 5, pinned, clashes"


def test_an_edit_is_announced_in_time_to_adopt_a_search(board):
    session = board.open(MagicSquare(3))

    def adopt():
        with session.edit("Solve") as draft:
            draft.puzzle.set(2, 2, 9, Origin.PLACED)

    board.view.about_to_edit.connect(adopt)
    board.type("1")
    assert (board.puzzle.get(0, 0), board.puzzle.get(2, 2)) == (1, 9)


def test_a_player_may_type_a_given_again(board):
    session = board.open(small_sudoku((3, 3)), playing=True)
    board.type("1")
    assert board.messages == [] and session.undo_label is None


def test_advancing_ends_when_the_game_begins(board):
    board.view.set_typing_ahead(True)
    board.open(small_sudoku((0, 0)), playing=True)
    board.type("1")
    assert board.view.current == (0, 0)
