"""Random keys, clicks and commands end in no exception, and undo back to the first board."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from board_driver import LEFT, PLAIN, Key, Modifier
from matrixpuzzles import Cryptosum, MagicSquare, NumberGrid, Sudoku
from matrixpuzzles.gui.play.panel import PlayPanel
from matrixpuzzles.gui.rules.panel import RulesPanel
from small_boards import custom

KEYS = "Left Right Up Down Home End PageUp PageDown Delete Backspace Return Space Escape F2 0 1 2 7"
COMMANDS = "unpin toggle_pin swap clear clear_unpinned toggle_holes"


def deeds(board, rules, play, dice):
    view, viewport = board.view, board.view.viewport()

    def held():
        return dice.choice([PLAIN, PLAIN, PLAIN, Modifier.ShiftModifier, Modifier.ControlModifier])

    def point():
        return QPoint(dice.randrange(520), dice.randrange(520))

    def drag():
        button = dice.choice([LEFT, LEFT, LEFT, Qt.RightButton]) if view.hand.held else LEFT
        QTest.mousePress(viewport, button, held(), point())
        QTest.mouseMove(viewport, point())
        viewport.grab()
        QTest.mouseRelease(viewport, button, PLAIN, point())

    def choose_rule():
        if rules.choices.isVisible():
            rules.choose(dice.choice(rules.choices.kinds))
            rules.form.scope.box.setCurrentIndex(dice.choice([0, 0, 0, 1]))
            rules.form.argument.setText(str(dice.randrange(12)))
            rules.form.add.click()
            drag()

    needs_a_solver = (play.commands.hint, play.commands.check, play.commands.rewind)
    actions = [each for each in play.commands.menu() if each and each not in needs_a_solver]
    return [
        *[lambda: board.press(Key[f"Key_{dice.choice(KEYS.split())}"], held=held())] * 5,
        *[lambda: board.type(dice.choice("0123456789-.,xA?r/"))] * 4,
        lambda: QTest.mouseClick(viewport, LEFT, held(), point()),
        lambda: QTest.mouseDClick(viewport, LEFT, held(), point()),
        lambda: getattr(view.editor, dice.choice(COMMANDS.split()))(),
        lambda: dice.choice([view.clipboard.copy, view.clipboard.cut, view.paste])(),
        lambda: dice.choice([view.zoom_in, view.zoom_out, view.select_all, viewport.grab])(),
        lambda: dice.choice([board.session.undo, board.session.redo])(),
        lambda: view.set_typing_ahead(dice.random() < 0.3),
        lambda: dice.choice(actions).trigger(),
        drag,
        choose_rule,
        lambda: [deed() for _, deed in view.hand.offers(view.current)[dice.randrange(2) :][:1]],
    ]


@pytest.mark.parametrize(
    "puzzle",
    [
        Sudoku(6),
        MagicSquare(4),
        Cryptosum(["AB", "BC"], [3, 5], [3, 5]),
        NumberGrid([[1, 2, None], [4, 5, 6]]),
        custom("x..1", ".x..", "...x", rules=["values any -1..2", "sum 3 each row"]),
        custom(".x..."),
    ],
    ids=repr,
)
def test_random_work_is_safe(board, qtbot, puzzle):
    rules, play, dice = RulesPanel(board.view), PlayPanel(board.view), random.Random(1)
    for panel in (rules, play):
        qtbot.addWidget(panel)
        panel.show()
    session = board.open(puzzle)
    choices = deeds(board, rules, play, dice)
    for _ in range(120):
        dice.choice(choices)()
        QApplication.processEvents()
    board.view.finish_typing()
    play.shutdown()
    session.set_playing(False)
    while session.undo_label:
        session.undo()
    assert (session.puzzle, session.notes) == (puzzle, {})
