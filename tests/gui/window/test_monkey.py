"""Thousands of random actions, with searches running."""

import random
import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog, QMessageBox

import matrixpuzzles as mp
from matrixpuzzles.gui.dialogs.new_puzzle import TypeAndSizeDialog
from matrixpuzzles.gui.work.worker import running_tasks
from window_user import give, pause, until

ACTIONS = 600
KEYS = [
    *(Qt.Key(Qt.Key_0 + digit) for digit in range(10)),
    *(Qt.Key_Left, Qt.Key_Right, Qt.Key_Up, Qt.Key_Down, Qt.Key_End, Qt.Key_Home, Qt.Key_A),
    *(Qt.Key_Delete, Qt.Key_Backspace, Qt.Key_Return, Qt.Key_Space, Qt.Key_Minus, Qt.Key_F2),
]
MODIFIERS = [Qt.NoModifier] * 5 + [Qt.ShiftModifier, Qt.ControlModifier]
CLIPBOARD = ["1\t2\n3\t4", "5", "", "nonsense <b>", "1" + "." * 80, "8 . .\n. 5 .\n. . ."]
FIRST_BOARDS = {
    "magic": lambda: mp.MagicSquare(6),
    "sudoku": lambda: mp.Sudoku(6),
    "cryptosum": lambda: mp.Cryptosum(["AB", "CA"], [3, 4], [4, 3]),
    "grid": lambda: mp.NumberGrid([[1, 5, 2], [4, 1, 7], [3, 3, 9]]),
}


class Monkey:
    def __init__(self, user, seed, folder):
        self.window, self.dice, self.folder = user.window, random.Random(seed), folder
        c, play = self.window.commands, self.window.play.commands
        # These leave the window, or take long and have tests of their own.
        spared = {c.close, c.quit, c.new_window, c.lab, c.print, c.print_booklet, c.generate}
        spared |= {*c.themes.actions(), c.manual, c.puzzle_help, c.shortcuts}
        self.commands = [each for each in c.findChildren(QAction) if each not in spared]
        self.commands += [*filter(None, play.menu()), *[c.solve, c.stop, c.resume, c.undo] * 4]
        user.answerer.respond = self.respond

    def act(self):
        deeds = (self.press, self.key, self.click, self.control, self.copy_something, self.rest)
        self.dice.choices(deeds, weights=(30, 30, 12, 12, 2, 14))[0]()

    def press(self):
        self.dice.choice(self.commands).trigger()

    def key(self):
        QTest.keyClick(self.window.board, self.dice.choice(KEYS), self.dice.choice(MODIFIERS))

    def click(self):
        view, modifier = self.window.board.viewport(), self.dice.choice(MODIFIERS)
        start, end = (QPoint(*map(self.dice.randrange, view.size().toTuple())) for _ in range(2))
        QTest.mousePress(view, Qt.LeftButton, modifier, start)
        QTest.mouseMove(view, end)
        QTest.mouseRelease(view, Qt.LeftButton, modifier, end)

    def control(self):
        tabs = self.window.docks.tabs
        tabs.setCurrentIndex(self.dice.randrange(tabs.count()))
        page = tabs.currentWidget()
        controls = [*page.findChildren(QAbstractButton), *page.findChildren(QComboBox)]
        control = self.dice.choice([*controls, *[self.window.progress.chooser] * 3])
        if isinstance(control, QComboBox):
            control.setCurrentIndex(self.dice.randrange(max(1, control.count())))
        elif control.isVisible() and not getattr(control, "menu", lambda: None)():
            control.click()

    def copy_something(self):
        QApplication.clipboard().setText(self.dice.choice(CLIPBOARD))

    def rest(self):
        pause(self.dice.choice((0, 0, 1, 5, 40)))

    def respond(self, dialog):
        if isinstance(dialog, QMessageBox):
            self.dice.choice(dialog.buttons()).click()
        elif isinstance(dialog, TypeAndSizeDialog):
            dialog.type_box.setCurrentIndex(self.dice.randrange(dialog.type_box.count()))
            dialog.accept()
        elif isinstance(dialog, QFileDialog):
            is_saving = dialog.acceptMode() is QFileDialog.AcceptMode.AcceptSave
            saved = sorted(self.folder.glob("*.json"))
            if is_saving or saved:
                fresh = self.folder / str(self.dice.getrandbits(64))
                give(dialog, fresh if is_saving else self.dice.choice(saved))
            else:
                dialog.close()
        else:
            dialog.close()


@pytest.mark.parametrize("name", FIRST_BOARDS)
def test_random_actions_break_nothing_and_undo_leads_back(user, tmp_path, name):
    threads, first_board = set(threading.enumerate()), FIRST_BOARDS[name]()
    user.show(first_board)
    first_session = user.session
    monkey = Monkey(user, name, tmp_path)
    # For the first part the monkey keeps to this session, so that its history grows long.
    leaving = {user.window.commands.new, user.window.commands.open, user.window.commands.paste}
    everything, monkey.commands = monkey.commands, [c for c in monkey.commands if c not in leaving]
    for count in range(ACTIONS):
        monkey.commands = everything if count > 0.7 * ACTIONS else monkey.commands
        monkey.act()

    user.window.document.flush()
    user.window.document.replace(first_session)
    first_session.set_playing(False)
    assert len(first_session.history.past) > 10
    while user.can("undo"):
        user.press("undo")
    assert user.puzzle == user.window.board.puzzle == first_board
    assert not first_session.notes

    del user.answerer.respond
    assert user.answering(user.window.close, "Don't Save")
    until(lambda: not running_tasks())
    leaked = set(threading.enumerate()) - threads
    assert not [thread for thread in leaked if not isinstance(thread, threading._DummyThread)]
