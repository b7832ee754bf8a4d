import numpy as np
import pytest

from board_driver import SOLVED_4, Key, Modifier, painted, small_sudoku
from matrixpuzzles import Cryptosum, MagicSquare, NumberGrid, Sudoku, solve
from matrixpuzzles.gui.board.state import InputMode
from matrixpuzzles.gui.play import coach
from matrixpuzzles.gui.play.assists import peers_of
from matrixpuzzles.gui.play.options import AUTOMATIC_MARKS
from matrixpuzzles.gui.play.panel import PlayPanel
from matrixpuzzles.gui.play.tray import tray_of
from matrixpuzzles.model.cells import cells_in
from matrixpuzzles.search.result import Result, Status
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.types.number_grid import Goal
from new_types import Latin
from small_boards import custom
from walking import generated

BINARY = ["values any 0-1", "sum 1 each row", "formula a + b <= 1 for each touching"]


@pytest.fixture
def panel(board, qtbot):
    made = PlayPanel(board.view)
    qtbot.addWidget(made)
    made.show()
    board.open(small_sudoku((0, 0), (0, 1), (3, 3)))
    made.commands.play.trigger()
    yield made
    made.shutdown()


def ask(qtbot, panel, action):
    action.trigger()
    qtbot.waitUntil(lambda: not panel.card.text.text().endswith("…"))
    return panel.card.text.text()


def test_a_hint_points_then_explains_then_applies(board, panel, qtbot):
    before, plain = board.puzzle, board.picture()
    look = ask(qtbot, panel, panel.commands.hint)
    pointed = board.picture()
    panel.card.next.click()
    assert panel.card.text.text() != look
    assert (plain != pointed).any() and (pointed != board.picture()).any()
    assert board.puzzle == before
    panel.commands.hint.trigger()
    entered = board.puzzle.entered
    assert entered.sum() == 1 and board.puzzle.board[entered] == SOLVED_4[entered]
    assert not panel.card.isVisible()


def test_a_hint_is_dropped_when_the_board_changes_and_a_mistake_comes_first(board, panel, qtbot):
    ask(qtbot, panel, panel.commands.hint)
    board.type("2")
    assert not panel.card.isVisible()
    ask(qtbot, panel, panel.commands.hint)
    assert panel.card.title.text() == "Mistake"


def test_a_hint_that_runs_out_of_time_says_so_and_can_think_longer(panel, qtbot, monkeypatch):
    monkeypatch.setattr(coach, "HINT_SECONDS", 0)
    assert "No step was found in time" in ask(qtbot, panel, panel.commands.hint)
    panel.card.longer.click()
    qtbot.waitUntil(lambda: panel.card.title.text() == "Where to look")
    assert not panel.card.longer.isVisible()


def test_the_solution_is_found_before_the_first_hint(board, panel, qtbot, monkeypatch):
    monkeypatch.setattr(coach, "_MS_BEFORE_READING", 0)
    fresh = coach.Coach(board.view, panel)
    board.open(small_sudoku((0, 0), (0, 1)))
    panel.game.set_playing(True)
    qtbot.waitUntil(lambda: fresh._judgement is not None)
    assert (fresh._judgement.solution.board == SOLVED_4).all()
    assert fresh.advice is None


def test_one_puzzles_solution_is_not_held_against_the_next(board, panel, qtbot):
    ask(qtbot, panel, panel.commands.hint)
    other = Sudoku(4)
    other.set(0, 0, int(SOLVED_4[0, 0]) % 4 + 1)
    board.open(other)
    assert "several solutions" in ask(qtbot, panel, panel.commands.hint)


def test_check_and_back_to_the_first_mistake(board, panel, qtbot):
    for cell, digit in (((3, 3), "1"), ((0, 0), "2"), ((0, 1), "2")):
        board.click(cell)
        board.type(digit)
    assert "r1c1" in ask(qtbot, panel, panel.commands.check)
    ask(qtbot, panel, panel.commands.rewind)
    assert [board.puzzle.get(*cell) for cell in ((3, 3), (0, 0), (0, 1))] == [1, None, None]


def test_success_stops_the_clock_and_restart_begins_again(board, panel, qtbot):
    for cell in ((0, 0), (0, 1), (3, 3)):
        assert board.session.clock.is_running
        board.click(cell)
        panel.keypad.aid.pad.keys[SOLVED_4[cell] - 1].click()
    assert panel.game.celebration.isVisible() and not board.session.clock.is_running
    board.view.grab()
    qtbot.waitUntil(lambda: panel.card.title.text() == "Solved!")
    panel.commands.restart.trigger()
    assert not board.puzzle.entered.any() and board.session.clock.is_running
    assert not panel.game.celebration.isVisible()


def test_playing_hides_a_solution_that_solve_left(board, panel):
    session = board.open(small_sudoku((0, 0)))
    solved = session.puzzle.with_board(SOLVED_4)
    session.take_result(Result(Status.SOLVED, solved, "auto", "exact", 1, 0, 0.0, 1))
    panel.commands.play.trigger()
    assert board.puzzle.get(0, 0) is None and not panel.game.celebration.isVisible()


def test_a_pause_covers_the_board_and_is_saved_with_the_rest(board, panel):
    board.press(Key.Key_3, held=Modifier.ControlModifier)
    panel.commands.options[AUTOMATIC_MARKS].trigger()
    panel.commands.pause.trigger()
    board.view.set_session(decode(encode(board.session)))
    assert panel.game.pause_cover.isVisible() and not board.session.clock.is_running
    assert panel.commands.options[AUTOMATIC_MARKS].isChecked()
    assert board.session.notes[0, 0].centre == (3,)
    panel.commands.pause.trigger()
    assert board.session.clock.is_running and not panel.game.pause_cover.isVisible()


def test_filled_in_marks_leave_the_players_own(board, panel, qtbot):
    panel.commands.pencil.trigger()
    assert board.view.input_mode is InputMode.CORNER
    panel.commands.modes[InputMode.CENTRE].trigger()
    board.type("34")
    panel.commands.fill_marks.trigger()
    qtbot.waitUntil(lambda: len(board.session.notes) == 3)
    marks = {cell: note.centre for cell, note in board.session.notes.items()}
    assert marks == {(0, 0): (3, 4), (0, 1): (2,), (3, 3): (1,)}


def test_peers_follow_the_rules():
    puzzle = Sudoku(9)
    assert len(peers_of(puzzle, (4, 4))) == 20
    puzzle.add_rule("anti-knight")
    assert len(peers_of(puzzle, (4, 4))) == 28
    assert len(peers_of(MagicSquare(3), (0, 0))) == 6


def test_the_tray_counts_what_is_left():
    square = MagicSquare(2)
    square.add_rule("values -1,5,5,7")
    square.set(0, 0, 5)
    square.set(0, 1, 7)
    assert tray_of(square).left == {-1: 1, 5: 1, 7: 0}
    square = MagicSquare(4)
    square.add_rule("values from 1-1000000000000")
    square.set(0, 0, 2)
    assert list(tray_of(square).left)[:2] == [1, 3] and tray_of(square).more


def test_the_tray_counts_only_what_the_rules_tell():
    puzzle = custom("1x1", "1..", rules=["values any 0-1"])
    assert tray_of(puzzle).left == {0: None, 1: None}
    puzzle = custom("1..", "...", rules=["values any 0-1", "sum 1 each row"])
    assert tray_of(puzzle).left == {0: 4, 1: 1}
    assert tray_of(custom("0x", "..", rules=["values 0,0,3"])).left == {0: 1, 3: 1}


def test_where_no_cells_must_differ_peers_share_any_rule():
    rules = ["values any 0-1", "sum 1 each row", "formula a + b <= 1 for each touching"]
    puzzle = custom("..x.", "....", "....", rules=rules)
    assert peers_of(puzzle, (0, 0)) == ((0, 1), (0, 3), (1, 0), (1, 1))


@pytest.mark.parametrize(
    "make",
    [lambda: generated(Latin, 4), lambda: custom("1.x", "...", rules=BINARY)],
    ids=["a new type", "zeros and a hole"],
)
def test_it_is_played_to_the_end_with_hints_and_the_keypad(board, panel, qtbot, make):
    board.open(puzzle := make())
    panel.commands.play.trigger()
    solution = solve(puzzle).puzzle.board
    ask(qtbot, panel, panel.commands.hint)
    panel.card.next.click()
    panel.card.next.click()
    assert board.puzzle.entered.any()
    for cell in cells_in(board.puzzle.vacant):
        board.view.go_to(cell)
        next(key for key in panel.keypad.aid.pad.keys if key.value == solution[cell]).click()
    qtbot.waitUntil(lambda: panel.card.title.text() == "Solved!")
    assert panel.card.next.isVisible() == isinstance(puzzle, Latin)


def test_the_key_fills_all_cells_of_a_symbol(board, panel, qtbot):
    board.open(Cryptosum(["AB", "BB"], [3, 4], [3, 4]), playing=True)
    qtbot.keyClicks(panel.keypad.aid.rows[1][1], "2")
    assert board.puzzle.grid.tolist() == [[None, 2], [2, 2]]
    board.session.undo()
    assert panel.keypad.aid.rows[1][1].currentText() == "?"


def test_the_key_takes_typed_values_of_a_wide_range(board, panel, qtbot):
    board.open(Cryptosum(["AB", "BB"], [3, "?"], [3, 4], ["values any -999..999"]), playing=True)
    box = panel.keypad.aid.rows[1][1]
    for word in ("-120", "many"):
        box.lineEdit().selectAll()
        qtbot.keyClicks(box, word)
        qtbot.keyClick(box, Key.Key_Return)
        assert (board.puzzle.to_rows(), box.currentText()) == ([[None, -120], [-120, -120]], "-120")


def test_symbols_that_no_font_has_can_be_told_apart(board, panel):
    lacking = ["\U000e1000", "\U000e1001", "\U000e1002"]  # Unicode has not assigned them
    pictures = {
        painted(Cryptosum([lacking[:2], [s, s]], [3, 4], [3, 4])).tobytes() for s in lacking
    }
    assert len(pictures) == 3
    board.open(Cryptosum([lacking], [6], [1, 2, 3]), playing=True)
    names = {name.text() for name, _ in panel.keypad.aid.rows}
    assert len(names) == 3
    assert all(map(str.isascii, names))


def test_a_grid_tells_of_a_better_choice_but_not_its_total(board, panel, qtbot):
    board.open(NumberGrid([[1, 5], [4, 2]]), playing=True)
    board.click((0, 1))
    board.view.go_to((1, 0))
    board.press(Key.Key_Space)
    standing = panel.keypad.aid.standings[Goal.MINIMUM]
    qtbot.waitUntil(lambda: "total 9: there is a better choice" in standing.text(), timeout=60_000)
    panel.keypad.aid.goals[Goal.MAXIMUM].click()
    board.click((0, 1))
    assert np.argwhere(board.puzzle.chosen(Goal.MAXIMUM)).tolist() == [[0, 1]]


def test_the_keys_stay_put_when_a_hint_appears(panel, qtbot):
    panel.resize(330, 700)
    panel.layout().activate()
    before = panel.keypad.pos()
    ask(qtbot, panel, panel.commands.hint)
    panel.layout().activate()
    assert panel.keypad.pos() == before


def test_a_hint_ends_with_the_game(board, panel, qtbot):
    ask(qtbot, panel, panel.commands.hint)
    panel.commands.play.trigger()
    assert panel.coach.advice is None


def test_tidying_erases_only_the_marks_that_are_ruled_out(board, panel, qtbot):
    for mark in "13":
        board.view.editor.enter(mark, InputMode.CORNER)
    panel.commands.tidy_marks.trigger()
    qtbot.waitUntil(lambda: board.session.notes[0, 0].corner == (1,))
    board.session.undo()
    assert board.session.notes[0, 0].corner == (1, 3)


def test_the_same_digit_stands_out_among_pencil_marks(board, panel):
    board.view.editor.enter("1", InputMode.CENTRE)
    pictures = []
    for cell in ((2, 2), (2, 3), (1, 2)):  # a 4, a 3 and a 1, and none a peer of the marked cell
        board.click(cell)
        pictures.append(board.picture((0, 0)))
    assert (pictures[0] == pictures[1]).all() and (pictures[0] != pictures[2]).any()
