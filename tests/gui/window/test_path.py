import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QStyleOptionViewItem

import matrixpuzzles as mp
from matrixpuzzles.gui.play.hint_drawing import drawing_of
from window_user import until


def opened(user, puzzle):
    user.show(puzzle)
    user.window.docks.reveal(user.window.path)
    return settled(user.window.path)


def settled(panel):
    until(lambda: not panel.check.is_working)
    return panel


@pytest.fixture
def panel(user):
    return opened(user, mp.load("sudoku-hard"))


def click(panel, row):
    place = panel.steps.visualRect(panel.steps.model().index(row, 1)).center()
    QTest.mouseClick(panel.steps.viewport(), Qt.LeftButton, pos=place)


def test_steps_are_previews_that_leave_the_puzzle_and_its_history_alone(user, panel):
    board, before, path = user.window.board, user.puzzle.copy(), panel.check.seen
    assert panel.headline.text() == f"Hard, rated {mp.hints(before).rating:.1f}"
    click(panel, 2)
    QTest.keyClick(panel.steps, Qt.Key_Down)
    assert (board.puzzle, panel.reason.text()) == (path.board_before(3), path.steps[3].text)
    drawn = board._scene().highlights
    assert drawn[0].candidates == path.candidates_before(3)
    assert any(each.circled == path.steps[3].place for each in drawn)
    QTest.keyClick(panel.steps, Qt.Key_End)
    assert board.puzzle.is_solved and not board.is_solved
    QTest.keyClick(panel.steps, Qt.Key_Escape)
    assert (board.puzzle, user.puzzle, user.session.undo_label) == (before, before, None)
    panel.hardest.click()
    assert path.steps[panel.steps.row].rating == path.rating
    QTest.mouseClick(panel.profile, Qt.LeftButton, pos=QPoint(0, 5))
    assert panel.steps.row == 0
    user.window.docks.reveal(user.window.rules)
    assert not board.is_previewing


def test_a_name_that_is_a_little_too_long_is_not_cut(panel):
    steps, names = panel.steps, [step.technique for step in panel.check.seen.steps]
    for name in ("Locked candidates (pointing)", "Skyscraper"):  # the hardest is bold
        index, option = steps.model().index(names.index(name), 1), QStyleOptionViewItem()
        option.font = steps.font()
        steps.itemDelegateForIndex(index).initStyleOption(option, index)
        room = QFontMetrics(option.font).horizontalAdvance(name) - 1
        option.font, option.rect = steps.font(), QRect(0, 0, room + 10, 20)
        steps.itemDelegateForIndex(index).initStyleOption(option, index)
        assert QFontMetrics(option.font).horizontalAdvance(name) <= room


def test_a_step_lights_up_the_clue_that_it_speaks_of(user):
    panel = opened(user, mp.load("calcudoku-easy"))
    panel.steps.choose(0)
    (lit,) = [rule for each in user.window.board._scene().highlights for rule in each.rules]
    assert lit in user.puzzle.rules
    assert set(lit.cells) == set(panel.check.seen.steps[0].area)


def test_it_follows_edits_and_says_where_logic_runs_out(user):
    panel = opened(user, mp.MagicSquare(3))
    assert panel.headline.text() == "Logic runs out"
    assert "several solutions" in panel.summary.text()
    last = len(panel.check.seen.steps) - 1
    panel.steps.choose(last)
    assert not any(each.circled for each in user.window.board._scene().highlights)
    panel.reveals.click()
    assert settled(panel).check.seen.is_solved
    click(panel, 1)
    user.type((0, 0), "8")
    user.type((0, 1), "1")
    click(panel, 1)  # of the path before the edits
    assert user.puzzle.grid.count() == 2 and not user.window.board.is_previewing
    assert settled(panel).headline.text() == "Solved by logic"
    user.type((1, 1), "4")
    assert settled(panel).headline.text() == "No solution"


def test_it_can_be_stopped_and_goes_on_when_asked(user):
    user.show(mp.NumberGrid([[1, 5], [4, 2]]))
    user.window.docks.reveal(user.window.path)
    panel = user.window.path
    panel.stopper.click()
    assert (panel.check.is_working, panel.headline.text()) == (False, "No path yet")
    panel.stopper.click()
    assert settled(panel).headline.text() == "Solved by logic"


def test_play_is_not_spoiled(user, panel):
    click(panel, 5)
    user.enter("play")
    user.enter("set")
    assert (settled(panel).steps.model().rowCount(), user.window.board.is_previewing) == (0, False)


def test_a_step_on_a_whole_row_does_not_circle_every_candidate():
    puzzle = mp.Sudoku(9)
    puzzle.add_rule("sandwich 35 r1c1:r1c9")
    step = mp.hints(puzzle, time_limit=1).steps[0]
    marks = drawing_of(step, {})
    assert any(each.crossed for each in marks) and not any(each.circled for each in marks)
