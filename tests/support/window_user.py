"""Works the real window as a person does: by its commands, its keys and its dialogs."""

import time
from collections import deque
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
)

from matrixpuzzles.session.session import Session

PATIENCE = 200  # seconds: the first use of a method compiles it


def pause(milliseconds):
    """Let the event loop run. Unlike QTest.qWait, this lets other threads run Python too."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        pause(3)


class Answerer(QObject):
    """Answers each modal dialog with the next of `answers`, and rejects one that has none.

    An answer is a button's text, a text to type, a path, or a function of the dialog.
    """

    def __init__(self):
        super().__init__()
        self.answers, self.asked, self.unexpected = deque(), [], []
        self._timer = QTimer(self, interval=3)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog) or dialog.property("answered"):
            return
        dialog.setProperty("answered", True)
        self.asked.append(
            dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle()
        )
        # From a timer of its own, so that this one goes on if the answer opens another dialog.
        QTimer.singleShot(0, dialog, lambda: self._answer(dialog))

    def _answer(self, dialog):
        try:
            self.respond(dialog)
        except BaseException:
            dialog.done(0)
            raise

    def respond(self, dialog):
        if not self.answers:
            self.unexpected.append(self.asked[-1])
            dialog.close()
        elif callable(answer := self.answers.popleft()):
            answer(dialog)
        else:
            give(dialog, answer)


def give(dialog, answer):
    if isinstance(dialog, QFileDialog):
        assert isinstance(answer, Path)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
        dialog.accept()
    elif isinstance(dialog, QInputDialog):
        dialog.setTextValue(answer)
        dialog.accept()
    else:
        next(button for button in dialog.buttons() if button.text().lstrip("&") == answer).click()


def titles(view):
    return [tile.title for tile in view.tiles]


def click_tile(view, title):
    until(lambda: title in titles(view))
    item = view.item(titles(view).index(title))
    view.scrollToItem(item)
    QTest.mouseClick(view.viewport(), Qt.LeftButton, pos=view.visualItemRect(item).center())


class User:
    def __init__(self, workbench, answerer):
        self.workbench, self.answerer = workbench, answerer
        self.window = workbench.open_window()

    @property
    def session(self):
        return self.window.document.session

    @property
    def puzzle(self):
        return self.session.puzzle

    @property
    def message(self):
        return self.window.stage.notice.text

    def answering(self, deed, *answers):
        self.answerer.answers.extend(answers)
        outcome = deed()
        assert not self.answerer.answers, "a question was never asked"
        assert not self.answerer.unexpected
        return outcome

    def press(self, command, *answers):
        action = getattr(self.window.commands, command)
        assert action.isEnabled(), f"{command} is greyed out"
        self.answering(action.trigger, *answers)

    @property
    def mode(self):
        return self.window.modes.current

    def enter(self, mode):
        self.answering(self.window.commands.modes[mode].trigger)

    def can(self, command):
        return getattr(self.window.commands, command).isEnabled()

    @property
    def gallery(self):
        return self.window.gallery.page

    def pick(self, label):
        self.press("new")
        click_tile(self.gallery.types, label)
        return self.gallery.pane

    def new(self, label, *sides, then=lambda form: None, answers=()):
        form = self.pick(label).empty
        fields = form.size_fields
        for box, side in zip((fields.rows, fields.columns), sides, strict=False):
            box.setValue(side)
        then(form)
        self.answering(form.go.click, *answers)
        assert not form.isVisible(), form.remark.text()

    def show(self, puzzle):
        self.window.document.replace(Session(puzzle))

    def type(self, cell, text):
        self.window.board.go_to(cell)
        QTest.keyClicks(self.window.board, text)
        self.window.board.finish_typing()

    def paste(self, text, *answers):
        QApplication.clipboard().setText(text)
        self.press("paste", *answers)

    def choose_method(self, name):
        self.window.progress.chooser.setCurrentText(name)
        assert self.window.progress.chooser.currentText() == name

    def solve(self):
        self.press("solve")
        return self.result()

    def result(self):
        until(lambda: not self.window.solving.is_busy)
        return self.window.solving.latest.result

    def see_progress(self):
        """Wait until a running search has shown a board."""
        until(lambda: self.window.document.held_back)
