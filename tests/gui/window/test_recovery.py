"""Never lose work."""

import multiprocessing
import os
import shutil
import sys
import time
from contextlib import suppress

import pytest

import matrixpuzzles as mp
from matrixpuzzles.formats.writing import write
from matrixpuzzles.gui.document import Source
from matrixpuzzles.gui.files.autosave_slots import AutosaveSlot, abandoned_slots
from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.notes import Note
from matrixpuzzles.session.session import Session
from window_user import until
from window_victim import ORDERS, work_until_killed


@pytest.fixture(scope="module")
def processes():
    """Where it can, a server that has imported the application forks each victim, to save time."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", "matrixpuzzles.gui.app"])
    return context


def autosaved(user):
    until(lambda: user.window.autosave.is_up_to_date)
    path = user.window.autosave.slot.path
    return decode(path.read_bytes()) if path.exists() else None


def relaunch(user, answer):
    """End as on a signal, which leaves all work in the autosaves, and start again."""
    workbench = user.workbench
    workbench.keep_work()
    user.answering(workbench.close_windows, *["Don't Save"] * len(workbench.windows))
    user.window = workbench.open_window()
    user.answering(lambda: workbench.recover(user.window), answer)


@pytest.mark.parametrize("moment", range(0, 64, 8))
def test_a_kill_at_any_moment_loses_nothing(processes, private_home, tmp_path, moment):
    reports, sender = processes.Pipe(duplex=False)
    path = tmp_path / "saved.json"
    victim = processes.Process(target=work_until_killed, args=(private_home, path, sender))
    victim.start()
    sender.close()
    try:
        safe = reports.recv()
        assert not list(abandoned_slots()), "the work of a living window is not on offer"
        time.sleep(moment / 1000)
    finally:
        victim.kill()
        victim.join()
    with suppress(EOFError, OSError):
        while True:
            safe = reports.recv()

    slots = list(abandoned_slots())
    sessions = {session.puzzle.size: session for session in (s.read().session for s in slots)}
    assert ORDERS[0] in sessions  # the other has no autosave while it is saved
    for session in sessions.values():
        assert session.puzzle.get(0, 0) in (safe, safe + 1)
        assert len(session.history.past) == session.puzzle.get(0, 0)
    assert mp.load(path).get(0, 0) in (safe, safe + 1)
    for slot in slots:
        slot.discard()
    assert not list((private_home / "autosave").iterdir())


@pytest.mark.usefixtures("brisk_autosave")
def test_a_pencil_mark_is_autosaved_and_saving_clears_the_autosave(user, tmp_path):
    with user.session.edit("Pencil mark") as draft:
        draft.notes[0, 0] = Note(corner=(3,))
    assert autosaved(user).notes == {(0, 0): Note(corner=(3,))}
    user.press("save", tmp_path / "work.json")
    assert autosaved(user) is None


@pytest.mark.usefixtures("brisk_autosave")
def test_a_pasted_puzzle_is_autosaved_though_closing_it_needs_no_question(user):
    user.paste("7" + "." * 80)
    assert autosaved(user).puzzle.get(0, 0) == 7
    assert user.answering(user.window.close)


@pytest.mark.usefixtures("brisk_autosave")
def test_a_running_search_is_autosaved(user, dawdle):
    user.press("solve")
    until(user.window.autosave.slot.path.exists)
    session = autosaved(user)
    assert EMPTY not in session.puzzle.board
    assert session.search.status == "stopped"


def test_recovered_work_returns_to_its_windows_and_files(user, tmp_path):
    user.press("save", tmp_path / "é work.json")
    user.type((0, 0), "7")
    user.press("new_window")
    user.window = user.workbench.windows[1]
    user.type((1, 1), "8")
    relaunch(user, "Recover")
    assert "é work.json" in user.answerer.asked[-1]
    first, second = (window.document.session for window in user.workbench.windows)
    assert (first.puzzle.get(0, 0), second.puzzle.get(1, 1)) == (7, 8)
    assert not first.preferences
    assert user.window.isWindowModified()
    user.press("save")
    assert mp.load(tmp_path / "é work.json").get(0, 0) == 7


@pytest.mark.parametrize(("answer", "left"), [("Later", 1), ("Discard", 0)])
def test_work_that_is_not_recovered_goes_only_when_discarded(user, private_home, answer, left):
    user.type((0, 0), "7")
    relaunch(user, answer)
    assert len(list((private_home / "autosave").glob("*.json"))) == left


def test_a_damaged_autosave_is_named_and_left_alone(user, private_home):
    damaged = private_home / "autosave" / "old.json"
    damaged.parent.mkdir(parents=True)
    damaged.write_text("{")
    user.workbench.recover(user.window)
    assert "old.json" in user.message
    assert damaged.read_text() == "{"


@pytest.mark.usefixtures("brisk_autosave")
def test_closing_leaves_nothing_to_recover(user, private_home):
    user.type((0, 0), "7")
    assert autosaved(user)
    user.answering(user.window.close, "Don't Save")
    assert not list((private_home / "autosave").iterdir())


@pytest.mark.usefixtures("brisk_autosave")
def test_an_autosave_that_fails_says_so(user, private_home):
    private_home.mkdir(exist_ok=True)
    (private_home / "autosave").write_text("a file, where the folder should be")
    user.type((0, 0), "7")
    until(lambda: user.message.startswith("Autosave failed"))
    assert user.puzzle.get(0, 0) == 7


@pytest.mark.usefixtures("brisk_autosave")
def test_a_deleted_autosave_folder_comes_back_locked(user, private_home):
    user.type((0, 0), "7")
    assert autosaved(user)
    shutil.rmtree(private_home / "autosave")
    until(user.window.autosave.slot.path.exists)  # with no further edit
    assert autosaved(user).puzzle.get(0, 0) == 7
    assert not list(abandoned_slots())


@pytest.mark.parametrize("ends_by_writing", [True, False])
def test_work_that_another_launch_took_is_left_to_it(ends_by_writing):
    slot = AutosaveSlot()
    slot.write(Session(mp.Sudoku(4)), None)
    lock = slot.path.with_suffix(".lock")
    lock.unlink()
    (taken,) = abandoned_slots()
    os.utime(lock, (0, 0))  # as if some time had passed
    slot.write(Session(mp.Sudoku(6)), None) if ends_by_writing else slot.discard()
    assert taken.read().session.puzzle.size == 4
    assert slot.path.exists() == ends_by_writing


@pytest.mark.parametrize("count", [1, 2])
def test_recovered_work_may_be_saved_over_its_file_but_not_over_a_collection(tmp_path, count):
    path = tmp_path / (os.fsdecode(b"caf\xe9.json") if sys.platform == "linux" else "a.json")
    write([Session(mp.Sudoku(4))] * count, path)
    slot = AutosaveSlot()
    slot.write(Session(mp.Sudoku(4)), Source.of(path, is_native=True))
    assert slot.read().source == Source.of(path, is_native=count == 1)


def test_work_left_for_the_next_launch_outlasts_a_late_emptying():
    slot = AutosaveSlot()
    slot.write(Session(mp.Sudoku(4)), None)
    slot.release()
    slot.empty()
    assert [each.path for each in abandoned_slots()] == [slot.path]
