import pytest

from board_driver import Driver
from matrixpuzzles.gui.work.worker import end_all_tasks


@pytest.fixture
def board(qtbot):
    yield Driver(qtbot)
    end_all_tasks()
