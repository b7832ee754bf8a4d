"""Solve, Set and Play: what each shows, and that a change between them loses and spoils nothing."""

import pytest
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

import matrixpuzzles as mp
from clue_typing import EXAMPLES
from matrixpuzzles.gui.modes import Mode, mode_of
from matrixpuzzles.session.session import Session
from matrixpuzzles.types.catalog import puzzle_types
from window_user import pause, until

SUDOKU = "# type: sudoku\n1 . . .\n. . 1 .\n. 3 . .\n. . . 4\n"
SPOILERS = {"Solve", "Resume", "Step", "Candidates", "Show Solutions", "Hardest Step"}


def on_show(user):
    window = user.window
    buttons = set(window.findChildren(QAbstractButton)) - {*window.toolbar.switch.buttons.values()}
    menus = [each.iconText() for each in window.menuBar().actions() if each.isVisible()]
    return menus, {each.text().replace("&", "") for each in buttons if each.isVisible()}


def press_keys(user, key, modifier, *answers):
    user.window.activateWindow()
    until(user.window.isActiveWindow)
    user.answering(lambda: QTest.keyClick(user.window.board, key, modifier), *answers)


def test_each_mode_shows_its_own_tools_and_the_board_stays_put(user):
    user.show(mp.loads(EXAMPLES["calcudoku"]))
    seen, places = {}, set()
    for key, mode in ((Qt.Key_2, "set"), (Qt.Key_3, "play"), (Qt.Key_1, "solve")):
        press_keys(user, key, Qt.AltModifier)
        pause(0)
        menus, seen[mode] = on_show(user)
        assert user.mode == mode and menus == ["File", "Edit", mode.title(), "View", "Help"]
        assert (user.window.board.hand.held is not None) == (mode == "set")
        places.add(user.window.board.geometry().getRect())
    assert len(places) == 1
    assert seen["solve"] & {"Solve", "Cages", "Hint"} == {"Solve"}
    assert seen["set"] & {"Solve", "Cages", "Hint"} == {"Cages"}
    assert "Hint" in seen["play"] and not seen["play"] & SPOILERS


def test_ctrl_l_enters_play_and_leaves_it(user):
    user.show(mp.loads(SUDOKU))
    for is_playing in (True, False):
        press_keys(user, Qt.Key_L, Qt.ControlModifier)
        assert (user.mode == "play") == is_playing


def test_a_board_lands_in_the_mode_that_suits_it():
    for name, kind in puzzle_types().items():
        is_a_puzzle = name in ("magic-square", "number-grid")
        assert mode_of(Session(kind.blank(kind.sizes.usual))) == ("solve" if is_a_puzzle else "set")
    assert {mode_of(Session(mp.loads(text))) for text in (SUDOKU, *EXAMPLES.values())} == {"solve"}


def test_the_mode_outlasts_typing_and_is_saved(user, tmp_path):
    user.show(mp.Sudoku(4))
    user.type((0, 0), "1")
    user.session.prefer("anything", True)
    assert user.mode == "set"
    user.enter("solve")
    user.enter("set")
    user.press("save", tmp_path / "a.json")
    user.show(mp.MagicSquare(3))
    assert user.mode == "solve"
    user.press("open", tmp_path / "a.json")
    assert user.mode == "set"


def test_a_puzzle_that_is_not_complete_cannot_be_played(user):
    user.show(mp.new("suguru", 4))
    user.enter("play")
    assert [mode for mode, each in user.window.commands.modes.items() if each.isChecked()] == [
        "set"
    ]
    assert "in no region" in user.message


def test_a_player_is_asked_before_solving_and_finds_the_game_as_it_was(user):
    user.show(mp.loads(SUDOKU))
    user.enter("play")
    user.type((0, 1), "3")  # which is wrong
    QTest.keyClick(user.window.board, Qt.Key_Down)
    QTest.keyClick(user.window.board, Qt.Key_2, Qt.ControlModifier)
    user.window.document.flush()
    game = user.puzzle, dict(user.session.notes), user.session.undo_label
    assert game[1] and not any(map(user.can, ("resume", "step", "nearest", "make_puzzle", "draw")))
    press_keys(user, Qt.Key_R, Qt.ControlModifier, "Cancel")
    assert user.mode == "play" and not user.window.solving.is_active

    user.press("solve", "Show the Solution")
    assert user.result().puzzle.is_solved and user.mode == "solve"
    stopped_at = user.session.clock.seconds
    pause(2)
    assert user.session.clock.seconds == stopped_at > 0
    user.enter("play")
    assert (user.puzzle, user.session.notes, user.session.undo_label) == game
    assert user.session.clock.seconds >= stopped_at
    assert not user.can("redo") and not user.message


def test_the_clock_waits_behind_the_question_on_quitting(user):
    def cancel(question):
        ran.append(user.session.clock.is_running)
        question.escapeButton().click()

    ran = []
    user.show(mp.loads(SUDOKU))
    user.enter("play")
    user.type((0, 1), "2")
    user.press("quit", cancel)
    assert ran == [False] and user.session.clock.is_running


def test_leaving_solve_stops_the_search_and_keeps_its_board(user, dawdle):
    user.press("solve")
    user.see_progress()
    user.enter("set")
    assert not user.window.solving.is_active and not user.puzzle.vacant.any()


def test_candidates_stay_in_set_and_play_switches_them_off(user):
    user.show(mp.loads(SUDOKU))
    check = user.window.check
    user.enter("set")
    check.shows_values.click()
    following = []
    for mode in ("set", "solve", "set", "play", "set"):
        user.enter(mode)
        following.append(check.values.check.is_following)
    assert following == [True, False, True, False, False]


@pytest.mark.parametrize("text", ["Short.", "A long message that goes on. " * 40], ids=len)
def test_a_message_does_not_move_the_board(user, text):
    pause(0)
    notice, before = user.window.stage.notice, user.window.board.geometry()
    user.window.document.complain(text)
    pause(0)
    assert user.window.board.geometry() == before
    assert notice.more.isVisible() == (notice.words.text() != text.strip()) == (len(text) > 100)
    folded = notice.words.text()
    notice.more.click()
    assert len(notice.words.text()) > len(folded) or folded == text


def test_the_board_is_the_same_size_in_each_mode(user):
    window, puzzle, frames = user.window, mp.Sudoku(4), []
    for rule in ("sandwich 0 r1c1:r1c4", "anti-knight"):  # a margin, and a caption
        puzzle.add_rule(rule)
    window.document.replace(Session(puzzle))
    for mode in (Mode.SET, Mode.SOLVE, Mode.PLAY):
        window.modes.enter(mode)
        pause(0)
        frames.append(window.board.board_layout().frame)
    assert window.modes.current is Mode.PLAY
    assert frames[0] == frames[1] == frames[2]


def test_the_status_bar_does_not_cut_a_cells_description(user):
    puzzle = mp.Sudoku(4)
    for cells in ("r1c1:r1c4", "r1c1:r4c1", "r1c4:r1c1", "r4c1:r1c1"):
        puzzle.add_rule(f"skyscraper 2 {cells}")
    user.window.document.replace(Session(puzzle))
    said = user.window.status.cell.text()
    assert said == user.window.board.describe_current() and len(said) > 80


def test_a_layout_of_the_first_release_gives_way_to_the_new_one(user):
    window, preferences = user.window, user.workbench.preferences
    window.docks.side.hide()
    for layout in (window.saveState(), QByteArray(b"damaged")):  # that release gave no version
        preferences.store("layout", layout)
        preferences.store("panel", "For setters")
        docks = user.workbench.open_window().docks
        assert docks.side.isVisible()


def test_a_button_that_comes_back_is_as_grey_as_its_command(user):
    for mode in ("set", "solve"):
        user.enter(mode)
    buttons = user.window.toolbar.findChildren(QAbstractButton)
    grey = {each.text() for each in buttons if each.isVisible() and not each.isEnabled()}
    assert grey == {"Undo", "Redo", "Resume", "Stop"}


@pytest.mark.parametrize("wiping", ["undo", "clear_unpinned", None])
def test_no_undo_or_redo_shows_a_player_the_solution(user, wiping):
    user.show(mp.loads(SUDOKU))
    user.solve()
    if wiping:
        user.press(wiping)
    user.enter("play")
    assert user.puzzle == mp.loads(SUDOKU)
    assert not (user.can("undo") or user.can("redo"))


def test_set_offers_a_number_grid_its_path_but_no_check(user):
    for puzzle in (mp.NumberGrid([[1, 2], [3, 4]]), mp.Sudoku(4)):
        user.show(puzzle)
        user.enter("set")
        tabs = user.window.set_panel.tabs
        shown = [tabs.tabText(at) for at in range(tabs.count()) if tabs.isTabVisible(at)]
        assert shown == ["Rules", *["Check"] * puzzle.has_values, "Path"]
        assert user.window.check.verdict.isVisible() == puzzle.has_values


def test_a_warning_gives_way_to_a_later_one_but_an_answer_does_not(user):
    check = user.window.check
    for reason in ("One cause.", "A plainer cause."):
        check.refuted.emit(reason)
        assert user.message == reason
    user.window.document.say("An answer.")
    check.refuted.emit("A third cause.")
    assert user.message == "An answer."


def test_links_are_found_among_the_exports(user):
    user.window.document.replace(Session(mp.Sudoku(4)))
    exports, link = user.window.export_menu, user.window.commands.copy_pad_link
    exports.aboutToShow.emit()
    assert link in exports.actions() and link.isEnabled()
