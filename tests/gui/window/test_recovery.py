"""Never lose work."""

import random
import subprocess
import sys
import time

import pytest

import matrixpuzzles as mp
from matrixpuzzles.gui.files.slots import abandoned_slots
from matrixpuzzles.gui.workbench import Workbench
from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.notes import Note
from window_user import User, until

# Three windows are edited and autosaved without pause, and the last is saved to a file too.
# Each round ends by printing the number that is now known to be on the disk.
VICTIM = """
import itertools, sys
from pathlib import Path
import matrixpuzzles as mp
from matrixpuzzles.gui.app import create_application
from matrixpuzzles.gui.workbench import Workbench
from matrixpuzzles.session.session import Session
from PySide6.QtCore import QEventLoop

application = create_application()
workbench = Workbench(application)
windows = [workbench.open_window() for _ in range(3)]
for window, order in zip(windows, (60, 61, 62)):
    window.hide()
    window.document.replace(Session(mp.MagicSquare(order)), safe=False)
for count in itertools.count(1):
    for window in windows:
        with window.document.session.edit("Pin") as draft:
            draft.puzzle.pin(0, 0, count)
        window.document.filed.emit()
    windows[2].saver.save_to(Path(sys.argv[1]))
    while any(window.autosave._worker.busy for window in windows):
        application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    print(count, flush=True)
"""


def autosaved(user):
    until(lambda: user.window.autosave.is_up_to_date)
    path = user.window.autosave.slot.path
    return decode(path.read_bytes()) if path.exists() else None


def relaunch(user, qapp, *answers):
    """End as a crash would, without a question, and start again."""
    user.workbench.keep_work()
    again = User(Workbench(qapp), user.answerer)
    again.answering(lambda: again.workbench.recover(again.window), *answers)
    for window in list(again.workbench.windows):
        window.closed.connect(user.workbench._forget)
        user.workbench.windows.append(window)  # so that the fixture closes it
    return again


@pytest.mark.parametrize("seed", range(6))
def test_after_a_kill_at_any_moment_each_window_is_offered_back(qapp, tmp_path, seed):
    command = [sys.executable, "-P", "-c", VICTIM, str(tmp_path / "saved.json")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as victim:
        try:
            first = victim.stdout.readline()
            assert not list(abandoned_slots()), "the work of a living window is not on offer"
            time.sleep(random.Random(seed).uniform(0, 0.15))
        finally:
            victim.kill()
        safe = int([first, *victim.stdout.read().split()][-1])
    slots = list(abandoned_slots())
    sessions = [slot.read().session for slot in slots]
    assert sorted(session.puzzle.size for session in sessions)[:2] == [60, 61]
    for session in sessions:
        assert session.puzzle.get(0, 0) in (safe, safe + 1)
        assert len(session.history.past) == session.puzzle.get(0, 0)
    assert mp.load(tmp_path / "saved.json").get(0, 0) in (safe, safe + 1)
    for slot in slots:
        slot.discard()
    assert not list(slots[0].path.parent.iterdir())


def test_a_pencil_mark_is_autosaved_and_saving_clears_the_autosave(user, tmp_path):
    with user.session.edit("Pencil mark") as draft:
        draft.notes[0, 0] = Note(corner=(3,))
    assert autosaved(user).notes == {(0, 0): Note(corner=(3,))}
    user.press("save", tmp_path / "work.json")
    assert autosaved(user) is None


def test_a_running_search_is_autosaved(user, dawdle):
    user.press("solve")
    until(user.window.autosave.slot.path.exists)
    session = autosaved(user)
    assert EMPTY not in session.puzzle.board
    assert session.search.status == "stopped"


def test_recovered_work_returns_to_its_windows_and_files(user, qapp, tmp_path):
    user.press("save", tmp_path / "é work.json")
    user.type((0, 0), "7")
    user.press("new_window")
    user.window = user.workbench.windows[1]
    user.type((1, 1), "8")
    again = relaunch(user, qapp, "Recover")
    assert "é work.json" in user.answerer.asked[-1]
    first, second = (window.document.session for window in again.workbench.windows)
    assert (first.puzzle.get(0, 0), second.puzzle.get(1, 1)) == (7, 8)
    assert not first.preferences
    assert again.window.isWindowModified()
    again.press("save")
    assert mp.load(tmp_path / "é work.json").get(0, 0) == 7


@pytest.mark.parametrize(("answer", "left"), [("Later", 1), ("Discard", 0)])
def test_work_that_is_not_recovered_goes_only_when_discarded(
    user, qapp, private_home, answer, left
):
    user.type((0, 0), "7")
    relaunch(user, qapp, answer)
    assert len(list((private_home / "autosave").glob("*.json"))) == left


def test_a_damaged_autosave_is_named_and_left_alone(user, private_home):
    damaged = private_home / "autosave" / "old.json"
    damaged.parent.mkdir(parents=True)
    damaged.write_text("{")
    user.workbench.recover(user.window)
    assert "old.json" in user.message
    assert damaged.read_text() == "{"


def test_closing_leaves_nothing_to_recover(user, private_home):
    user.type((0, 0), "7")
    assert autosaved(user)
    user.answering(user.window.close, "Don't Save")
    assert not list((private_home / "autosave").iterdir())


def test_an_autosave_that_fails_says_so(user, private_home):
    private_home.mkdir(exist_ok=True)
    (private_home / "autosave").write_text("a file, where the folder should be")
    user.type((0, 0), "7")
    until(lambda: user.message.startswith("Autosave failed"))
    assert user.puzzle.get(0, 0) == 7
