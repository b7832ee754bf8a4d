"""A launch returns to the last board, or else shows the gallery."""

from pathlib import Path

import pytest

import matrixpuzzles as mp
from matrixpuzzles.gui.app import begin_with
from matrixpuzzles.gui.modes import Mode
from window_user import until


def relaunch(user, *answers, file=None):
    user.answering(user.workbench.close_windows, *answers)
    user.window = user.workbench.open_window()
    user.answering(begin_with(user.workbench, user.window, file))


def shows_gallery(user):
    return user.window.docks.is_covered


@pytest.fixture
def saved(user, tmp_path):
    user.show(mp.Sudoku(4))
    user.type((0, 0), "3")
    user.press("save", tmp_path / "work.json")
    return tmp_path / "work.json"


def test_without_a_board_to_return_to_it_is_the_gallery(user):
    relaunch(user)
    assert shows_gallery(user) and user.gallery.to_board.isHidden()
    relaunch(user, file="no-such-file.txt")
    assert shows_gallery(user) and "no-such-file" in user.gallery.message.text()


def test_a_board_returns_with_its_mode_and_file_but_not_with_discarded_changes(user, saved):
    user.window.modes.enter(Mode.PLAY)
    relaunch(user)
    assert user.window.modes.current is Mode.PLAY and not shows_gallery(user)
    assert user.window.document.source.path == saved and not user.window.isWindowModified()
    user.type((1, 1), "2")
    relaunch(user, "Don't Save")
    assert user.window.document.source.path == saved
    assert (user.puzzle.get(0, 0), user.puzzle.get(1, 1)) == (3, None)


def test_a_stored_puzzle_returns_without_the_moves_that_were_given_up(user):
    user.window.opener.open_named("sudoku-4")
    user.window.modes.enter(Mode.PLAY)
    rows = user.puzzle.to_rows()
    user.type((0, rows[0].index(None)), "1")
    relaunch(user, "Don't Save")
    assert user.puzzle.to_rows() == rows and user.window.modes.current is Mode.PLAY


@pytest.mark.usefixtures("brisk_autosave")
def test_the_board_is_remembered_before_a_crash_could_come(user, saved, private_home):
    until((private_home / "settings" / "last-board.json").exists)
    other = user.workbench.open_window()
    other.last_board.restore()
    assert other.document.session.puzzle.size == 4


def test_a_file_that_was_changed_is_read_again(user, saved):
    mp.save(mp.Sudoku(6), saved)
    relaunch(user)
    assert user.puzzle.size == 6 and user.window.document.source.path == saved


@pytest.mark.parametrize("mishap", [Path.unlink, lambda path: path.write_text('{"torn')])
def test_the_board_outlives_its_file_and_counts_as_unsaved(user, saved, mishap):
    mishap(saved)
    relaunch(user)
    assert user.puzzle.get(0, 0) == 3 and "work.json" in user.message
    assert user.window.document.source is None and user.window.isWindowModified()


def test_kept_work_returns_at_once_and_unasked(user):
    user.type((0, 0), "7")
    user.answering(user.window.close, "Keep for Next Time")
    user.window = user.workbench.open_window()
    begin_with(user.workbench, user.window, None)
    assert user.puzzle.get(0, 0) == 7 and user.window.isWindowModified() and user.can("undo")
    relaunch(user, "Don't Save")
    assert shows_gallery(user)


def test_kept_work_waits_for_a_plain_launch_and_displaces_no_later_board(user):
    user.type((0, 0), "7")
    relaunch(user, "Keep for Next Time", file="sudoku-4")
    assert user.puzzle.size == 4 and len(user.workbench.windows) == 1
    relaunch(user)
    later, kept = (window.document.session.puzzle for window in user.workbench.windows)
    assert later.size == 4 and kept.get(0, 0) == 7


def test_work_that_cannot_be_kept_keeps_its_window_open(user, private_home):
    private_home.mkdir(exist_ok=True)
    (private_home / "autosave").write_text("a file, where the folder should be")
    user.type((0, 0), "7")
    assert not user.answering(user.window.close, "Keep for Next Time")


def test_a_huge_board_is_remembered_only_by_its_file(user, private_home, tmp_path):
    user.show(mp.MagicSquare(201))
    user.press("save", tmp_path / "huge.json")
    relaunch(user)
    assert user.puzzle.size == 201 and not (private_home / "settings/last-board.json").exists()


def test_a_damaged_memory_is_named(user, saved, private_home):
    user.window.close()
    (private_home / "settings" / "last-board.json").write_text("{")
    relaunch(user)
    assert shows_gallery(user) and "could not be brought back" in user.gallery.message.text()
