"""Random actions in every mode, on every type and with every tool, while searches run.

MONKEY_LENGTH=20 makes each run twenty times as long, and gives it other dice.
"""

import os
import random
import threading
from functools import partial
from math import ceil

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QMessageBox,
    QToolButton,
)

import matrixpuzzles as mp
from clue_typing import EXAMPLES
from matrixpuzzles.gui.dialogs.type_questions import SaveTypeDialog
from matrixpuzzles.gui.modes import Mode
from matrixpuzzles.gui.work.worker import running_tasks
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.types.catalog import puzzle_types
from matrixpuzzles.types.custom import Custom
from window_user import give, pause, until

LENGTH = float(os.environ.get("MONKEY_LENGTH", "1"))
pytestmark = pytest.mark.timeout(240 * max(1, LENGTH))
ACTIONS, ACTIONS_WITH_TOOLS = round(50 * LENGTH), round(15 * LENGTH)
KEYS = [
    *(Qt.Key(Qt.Key_0 + digit) for digit in range(10)),
    *(Qt.Key_Left, Qt.Key_Right, Qt.Key_Up, Qt.Key_Down, Qt.Key_End, Qt.Key_Home, Qt.Key_A),
    *(Qt.Key_Delete, Qt.Key_Backspace, Qt.Key_Return, Qt.Key_Space, Qt.Key_Minus, Qt.Key_F2),
    *(Qt.Key_X, Qt.Key_Tab, Qt.Key_Escape, Qt.Key_Less, Qt.Key_V, Qt.Key_Asterisk, Qt.Key_Period),
]
MODIFIERS = [Qt.NoModifier] * 5 + [Qt.ShiftModifier, Qt.ControlModifier]
CLIPBOARD = ["1\t2\n3\t4", "5", "", "nonsense <b>", "1" + "." * 80, "8 . .\n. 5 .\n. . ."]
CLUES = ["7+", "24*", "2-", "3/", "16", "4 ", "<v", "0", "1", "x.x", "99 ", "-1.5", ""]
FORMULAS = [
    *("r1c1 < r2c2", "a != b for each touching", "sum(cells) > 2 for each region", "a", " + "),
    *(" = 3", "product(", ")", "r1c1 ^ 2", "d > 1 for each row", "a * b < 30"),
]


def custom_board():
    puzzle = Custom(4, 5).with_holes(np.eye(4, 5, 2, dtype=bool))
    for rule in ("regions 11x22111x2333.x33344", "different each row", "formula r1c1 * r2c1 > 4"):
        puzzle.add_rule(rule)
    return puzzle


FIRST_BOARDS = {
    "custom": custom_board,
    "magic-square": lambda: mp.MagicSquare(6),
    "sudoku": lambda: mp.Sudoku(6),
    "cryptosum": lambda: mp.Cryptosum(["AB", "CA"], [3, 4], [4, 3]),
    "number-grid": lambda: mp.NumberGrid([[1, 5, 2], [4, 1, 7], [3, 3, 9]]),
    **{name: partial(mp.loads, text) for name, text in EXAMPLES.items()},
    "kakuro": lambda: mp.new("kakuro", (5, 6)).for_setting(),
}


class Monkey:
    def __init__(self, user, seed, folder):
        self.window, self.folder = user.window, folder
        self.dice = random.Random(f"{seed} {LENGTH}")
        self.held = set()  # the tools that the tour took in hand
        self.most_steps = 0  # of undo, which shows that the actions reach the board
        c, play = self.window.commands, self.window.play.commands
        # These leave the window, or take long and have tests of their own.
        spared = {c.close, c.quit, c.new_window, c.lab, c.print, c.print_booklet, c.generate}
        spared |= {c.worksheet, c.make_puzzle}
        spared |= {*c.themes.actions(), c.manual, c.type_help, c.puzzle_help, c.shortcuts}
        self.commands = [each for each in c.findChildren(QAction) if each not in spared]
        self.commands += [*filter(None, play.menu()), *[c.solve, c.stop, c.resume, c.undo] * 4]
        user.answerer.respond = self.respond

    def act(self):
        self.pick() if self.window.docks.is_covered else self.act_on_the_board()
        self.check_the_mode()

    def act_on_the_board(self):
        deeds = (self.press, self.key, self.click, self.control, self.copy_something, self.rest)
        setting = (self.rule_control, self.write_formula, self.paint_regions, self.use_own_tool)
        puzzle = self.window.board.puzzle
        keenness, with_tools = 8 if puzzle.takes_holes else 1, 50 if puzzle.clue_tools else 0
        weights = (30, 30, 12, 12, 2, 14, 3 * keenness, keenness, keenness / 2, with_tools, 8)
        self.dice.choices((*deeds, *setting, self.switch_mode), weights)[0]()

    def pick(self):
        page = self.window.gallery.page
        view = page.types if page.types.isVisible() else page.library.view
        view.setCurrentRow(self.dice.randrange(view.count() or 1))
        choose = partial(QTest.keyClick, view, Qt.Key_Return)
        deeds = [self.press, self.rest, page.to_board.click, *[choose] * 2 * view.isVisible()]
        self.dice.choice([*deeds, *[partial(self.work, page.pane.empty.go)] * 2])()

    def check_the_mode(self):
        window, mode = self.window, self.window.modes.current
        self.most_steps = max(self.most_steps, len(window.document.session.history.past))
        assert window.document.session.playing == (mode is Mode.PLAY)
        assert mode is Mode.SET or not (window.board.hand.held or window.check.values.check.seen)
        assert mode is Mode.SOLVE or not window.solving.is_active
        assert mode is not Mode.PLAY or not window.board.is_previewing
        window.toolbar.layout().activate()
        for button in window.toolbar.findChildren(QToolButton):
            if button.isVisible() and (command := button.defaultAction()):
                assert button.isEnabled() == command.isEnabled(), command.text()
        lit = [each for each, button in window.toolbar.switch.buttons.items() if button.isChecked()]
        assert lit == ([] if window.docks.is_covered else [mode])

    def switch_mode(self, mode=None):
        self.window.toolbar.switch.buttons[mode or self.dice.choice(list(Mode))].click()
        self.window.toolbar.layout().activate()  # which shows the mode's tools

    def use_own_tool(self):
        if self.dice.random() < 0.3:
            self.switch_mode(Mode.SET)
            self.work(self.dice.choice(list(self.window.stage.strip.buttons.values())))
        self.draw()

    def draw(self):
        self.click()
        QTest.keyClicks(self.window.board, self.dice.choice(CLUES))
        self.window.board.viewport().grab() if self.dice.random() < 0.2 else self.key()

    def tour(self):
        """Every mode, and in each whatever would be a use of the type's own tools."""
        for mode in self.dice.sample(list(Mode), len(Mode)):
            self.switch_mode(mode)
            for button in list(self.window.stage.strip.buttons.values()) or [None]:
                button and self.work(button)
                self.held.add(self.window.board.hand.held)
                self.draw()
                self.check_the_mode()

    def press(self):
        self.dice.choice(self.commands).trigger()

    def key(self):
        QTest.keyClick(self.window.board, self.dice.choice(KEYS), self.dice.choice(MODIFIERS))

    def click(self):
        view, modifier = self.window.board.viewport(), self.dice.choice(MODIFIERS)
        start, end = (QPoint(*map(self.dice.randrange, view.size().toTuple())) for _ in range(2))
        erases = self.window.board.hand.held and self.dice.random() < 0.3
        button = Qt.RightButton if erases else Qt.LeftButton
        if self.dice.random() < 0.3:  # single clicks on cells nearby, and then a double one
            step = round(self.window.board.board_layout().cell)
            for count in range(self.dice.randint(1, 3)):
                QTest.mouseClick(view, button, modifier, end := start + QPoint(count * step, 0))
            QTest.mouseDClick(view, button, modifier, end)
        else:
            QTest.mousePress(view, button, modifier, start)
            QTest.mouseMove(view, end)
        QTest.mouseRelease(view, button, modifier, end)
        if menu := QApplication.activePopupWidget():
            menu.close()

    def rule_control(self):
        rules, form = self.window.rules, self.window.rules.form
        self.window.docks.reveal(rules)
        rules.view.setCurrentIndex(rules.listing.index(self.dice.randrange(4)))
        if rules.choices.isVisible():
            rules.choices.search.setText(self.dice.choice(["", "", "dot", "sum", "?"]))
            rules.choose(self.dice.choice(rules.choices.kinds))
            self.click()
        form.argument.setText(self.dice.choice(["7", "0-3", "1-17", "x"]))
        buttons = [each for each in rules.findChildren(QAbstractButton) if each.isVisible()]
        self.work(
            self.dice.choice([*buttons, *[form.add] * 3, *[form.scope.box, form.colours] * 2])
        )

    def paint_regions(self):
        self.switch_mode(Mode.SET)
        self.window.commands.regions.trigger()
        for _ in range(3):
            self.click()
        if self.window.rules.sketch and self.dice.random() < 0.7:
            self.window.rules.sketch.done.click()

    def write_formula(self):
        self.window.commands.formula.trigger()
        field = self.window.rules.form.formula.field
        if field.isVisible():
            if self.dice.random() < 0.6:
                field.clear()
            QTest.keyClicks(field, self.dice.choice(FORMULAS))
            self.dice.choice([self.click, lambda: QTest.keyClick(field, Qt.Key_Return)])()
            self.rest()

    def control(self):
        tabs, page = self.window.set_panel.tabs, self.window.docks.panels.currentWidget()
        if tabs.isVisible():
            tabs.setCurrentIndex(self.dice.randrange(tabs.count()))
        controls = [*page.findChildren(QAbstractButton), *page.findChildren(QComboBox)]
        controls = [each for each in controls if each.isVisible()]
        self.work(self.dice.choice([*controls, *[self.window.progress.chooser] * 3]))

    def work(self, control):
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
        elif isinstance(dialog, SaveTypeDialog):
            dialog.name.setText(self.dice.choice(["Mine", "Yours", "Sudoku"]))
            dialog.go.click()
            dialog.close()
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


@pytest.fixture(autouse=True)
def _monkey_answers_no_more(user):
    """Or it might refuse to close the window."""
    yield
    vars(user.answerer).pop("respond", None)


def undo_everything(user, session, first_board):
    user.window.document.flush()
    user.window.document.replace(session)
    user.enter(Mode.SET)
    while user.can("undo"):
        user.press("undo")
    assert user.puzzle == user.window.board.puzzle == first_board
    assert not session.notes


def test_every_rule_of_the_palette_is_drawn_at_random(user, tmp_path):
    monkey, untried = Monkey(user, "palette", tmp_path), set(rule_kinds().values())
    rules = user.window.rules
    for first_board in (mp.Sudoku(9), mp.MagicSquare(4), custom_board()):
        user.show(first_board)
        session = user.session
        for kind in [kind for kind in rules.choices.kinds if kind in untried]:
            untried.remove(kind)
            monkey.switch_mode(Mode.SET)
            rules.choose(kind)
            for _ in range(ceil(LENGTH / 2)):
                monkey.draw()
            if monkey.dice.random() < 0.2:  # with a clue half made
                monkey.switch_mode()
            monkey.check_the_mode()
            if rules.sketch:
                rules.sketch.done.click()
        undo_everything(user, session, first_board)
    assert not untried and monkey.most_steps > 10


@pytest.mark.parametrize("name", puzzle_types())
def test_random_actions_break_nothing_and_undo_leads_back(user, tmp_path, name):
    threads, first_board = set(threading.enumerate()), FIRST_BOARDS[name]()
    user.show(first_board)
    first_session = user.session
    monkey = Monkey(user, name, tmp_path)
    # For the first part the monkey keeps to this session, so that its history grows long.
    c = user.window.commands
    leaving = [c.new, c.open, c.paste, c.library]
    everything = monkey.commands + 3 * leaving
    monkey.commands = [each for each in monkey.commands if each not in leaving]
    actions = ACTIONS_WITH_TOOLS if first_board.clue_tools else ACTIONS
    tools = set(user.window.board.hand.tools)
    monkey.tour()
    assert tools <= monkey.held
    for _ in range(10 * actions):  # a short run could pass without one edit, by mere luck
        if not monkey.most_steps:
            monkey.act()
    for count in range(actions):
        monkey.commands = everything if count > 0.7 * actions else monkey.commands
        monkey.act()

    assert monkey.most_steps > actions // 100
    undo_everything(user, first_session, first_board)

    del user.answerer.respond
    user.answerer.answers.append("Don't Save")  # unless the monkey has just saved
    assert user.window.close()
    until(lambda: not running_tasks())
    lasting = {each for each in threading.enumerate() if each.name.startswith("last board")}
    leaked = set(threading.enumerate()) - threads - lasting
    assert not [thread for thread in leaked if not isinstance(thread, threading._DummyThread)]
