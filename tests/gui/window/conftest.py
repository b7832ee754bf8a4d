import gc
import threading
import time

import numpy as np
import pytest
from PySide6.QtCore import QSettings

from matrixpuzzles.gui.files import autosave, last_board
from matrixpuzzles.gui.work.worker import end_all_tasks
from matrixpuzzles.gui.workbench import Workbench
from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.search import registry
from matrixpuzzles.search.contract import Method, Progress, Setting
from thread_watch import ThreadWatch
from window_user import Answerer, User, pause


@pytest.fixture
def brisk_autosave(monkeypatch):
    """For a test that only waits for the timers."""
    monkeypatch.setattr(autosave, "_AFTER_CHANGE_MILLISECONDS", 50)
    monkeypatch.setattr(autosave, "_TICK_MILLISECONDS", 200)
    monkeypatch.setattr(last_board, "_AFTER_CHANGE_MILLISECONDS", 50)


@pytest.fixture
def user(qapp, qtbot, tmp_path, monkeypatch):
    """A person at a fresh window. As in the application, only this thread collects garbage."""
    gc.disable()
    watch = ThreadWatch(monkeypatch.setattr)
    QSettings.setPath(QSettings.NativeFormat, QSettings.UserScope, str(tmp_path))  # Qt's own
    answerer, workbench = Answerer(), Workbench(qapp)
    yield User(workbench, answerer)
    watch.look_around()
    answerer.answers.extend("Don't Save" for _ in workbench.windows)
    assert workbench.close_windows()
    end_all_tasks()
    answerer.deleteLater()
    pause(0)
    gc.collect(1)
    gc.enable()
    assert not watch.strays, "something that Qt holds died on a worker"


class Dawdle(Method):
    """Fills a magic square in order, which solves nothing, and claims to get nearer for ever."""

    name = "dawdle"
    summary = "Never ends."
    types = ("magic-square",)
    settings = (Setting("herd_size", "How many.", 7, 1, 50), Setting("lazy", "Whether.", True))

    def __init__(self):
        self.loaded, self.may_go_on = threading.Event(), threading.Event()
        self.loaded.set()
        self.may_go_on.set()
        self.is_held = self.is_faulty = False
        self.starts, self.closed = [], 0

    def prepare(self):
        while not self.loaded.wait(0.005):
            yield

    def search(self, puzzle, options):
        self.starts.append((puzzle, options))
        in_order = np.arange(1, puzzle.board.size + 1).reshape(puzzle.shape)
        board = np.where(puzzle.board == EMPTY, in_order, puzzle.board)
        try:
            for tested in range(1, 10**6):
                time.sleep(0.001)
                self.is_held = not self.may_go_on.is_set()
                self.may_go_on.wait()
                assert not self.is_faulty
                cost = 10**6 - tested
                yield Progress(board, cost, tested, generation=tested, mean_cost=2.0 * cost)
        finally:
            self.closed += 1


@pytest.fixture
def dawdle(monkeypatch, user):
    """An endless method, chosen in the window, whose pace the test controls."""
    method, methods = Dawdle(), registry.all_methods()
    monkeypatch.setattr(registry, "all_methods", lambda: (*methods, method))
    registry._engines.cache_clear()
    user.show(user.puzzle)
    user.choose_method("dawdle")
    yield method
    method.may_go_on.set()
    registry._engines.cache_clear()
