import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

import matrixpuzzles as mp
from matrixpuzzles.gui.rules import formula
from matrixpuzzles.gui.rules.explanations import FORMULA_EXAMPLES, FORMULA_PARTS, GROUP_MEANINGS
from matrixpuzzles.gui.rules.proofreading import proofread
from matrixpuzzles.model.formula.parser import FUNCTIONS
from matrixpuzzles.model.geometry import GROUPS
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.types.custom import Custom
from window_user import pause, until


def holed():
    holes = np.zeros((4, 4), dtype=bool)
    holes[3, 3] = True
    return Custom(4, 4).with_holes(holes)


def complaint(text, cursor=None):
    """The text that is marked and the cause, or None where the editor would keep calm."""
    proof = proofread(text, rule_kinds()["formula"], holed(), None)
    is_calm = proof.lacks_more or proof.is_half_typed(len(text) if cursor is None else cursor)
    marked = proof.span and text[slice(*proof.span)]
    return (marked, proof.cause) if proof.cause and not is_calm else None


@pytest.mark.parametrize(
    "text",
    [
        *FORMULA_EXAMPLES,
        "sum(r1c1:r1c4, 3) // 2 != max(r2c1 r2c2) and not r3c3 >= 2",
        "cells[-1] % 2 == cells[0] for each 2x2",
        "-2 ** r1c1 < 12 or 3 = r2c2",
    ],
)
def test_no_beginning_of_a_right_formula_is_scolded(text):
    assert [text[:end] for end in range(1, len(text) + 1) if complaint(text[:end])] == []


def test_nor_is_one_that_is_typed_before_its_clause():
    text = "sum(cells) + a <= 20"
    scolded = (end for end in range(len(text) + 1) if complaint(f"{text[:end]} for each row", end))
    assert list(scolded) == []


@pytest.mark.parametrize(
    ("text", "marked", "cause"),
    [
        ("r1c1 + * 2", "*", "a number or a cell is missing before '*'"),
        ("r1c1 = r9c9", "r9c9", "r9c9 is outside the 4×4 board"),
        ("r9c9", "r9c9", "r9c9 is outside the 4×4 board"),
        ("r1c1 ^", "^", "'^' has no meaning in a formula; write **"),
        ("r1c1 / 2", "/", "'/' has no meaning in a formula; write //"),
        ("summ(cells", "summ", "'summ' is not known; did you mean sum?"),
        ("a + ) ", ")", "a number or a cell is missing before ')'"),
        ("r1c1 r1c2", "r1c2", "'r1c2' cannot stand here: an operator is missing"),
        ("r1c1 < R4C4", "R4C4", "r4c4 is a hole"),
        ("d > 1 for each row", None, "row 4: the list has no d, since its length is 3"),
        ("a > 1 for each box", None, "this board has no boxes"),
        ("a > 1 for r1c1 r9c9", "for r1c1 r9c9", "r9c9 is outside the 4×4 board"),
    ],
)
def test_a_mistake_is_marked_at_its_place(text, marked, cause):
    assert complaint(text) == (marked, cause)


def test_the_help_covers_the_language():
    assert set(GROUPS) < set(GROUP_MEANINGS)
    assert all(name in " ".join(FORMULA_PARTS) for name in FUNCTIONS)
    for text in FORMULA_EXAMPLES:
        assert holed().add_rule(f"formula {text}").text == f"formula {text}"


class Writer:
    def __init__(self, user):
        self.user, self.panel = user, user.window.rules
        self.editor, self.scope = self.panel.form.formula, self.panel.form.scope

    def type(self, text):
        for character in text:
            QTest.keyClick(
                self.user.window.focusWidget(), {"\n": Qt.Key_Return}.get(character, character)
            )
        until(lambda: not self.editor.is_checking)

    def point(self, *cells):
        board = self.user.window.board
        first, *_, last = (board.board_layout().centre(cell).toPoint() for cell in cells * 2)
        QTest.mousePress(board.viewport(), Qt.LeftButton, pos=first)
        QTest.mouseMove(board.viewport(), last)
        QTest.mouseRelease(board.viewport(), Qt.LeftButton, pos=last)
        pause(0)

    @property
    def marked(self):
        marks = self.editor.field.extraSelections()
        return [each.cursor.selectedText() for each in marks]

    @property
    def rules(self):
        return [rule.text for rule in self.user.puzzle.rules]


@pytest.fixture
def writer(user):
    user.show(holed())
    user.window.activateWindow()
    until(user.window.isActiveWindow)
    user.press("formula")
    return Writer(user)


def test_a_mistake_shows_while_typing_and_an_unfinished_text_only_on_enter(writer):
    writer.type("r1c1 +")
    assert (writer.marked, writer.editor.verdict.property("role")) == ([], "muted")
    writer.type("\n")
    assert (writer.marked, writer.rules) == (["+"], [])
    assert writer.editor.verdict.text() == "A number or a cell is missing before the end."
    writer.editor.field.setPlainText("𝑥 + r1c1 = 𝑦")
    writer.type("")
    assert writer.marked == ["𝑥"]


def test_cells_are_named_from_the_board_and_light_up(writer, user):
    board = user.window.board

    def picture():
        return board.viewport().grab(board.board_layout().rect((1, 2)).toRect()).toImage()

    unlit = picture()
    writer.point((2, 2))
    writer.point((0, 0))
    writer.type(" = sum(")
    writer.point((1, 0), (1, 2))
    writer.point((2, 1))
    writer.type(") - 1")
    assert writer.editor.text == "r1c1 = sum(r2c1:r2c3 r3c2) - 1"
    assert picture() != unlit
    writer.point((3, 0))  # no cell can follow a number, so this is an ordinary click
    assert (board.current, board.hasFocus()) == ((3, 0), True)
    writer.panel.form.add.click()
    until(lambda: writer.rules)
    assert writer.rules == ["formula r1c1 = sum(r2c1:r2c3 r3c2) - 1"]
    assert writer.editor.text == ""


def test_the_choice_of_groups_and_the_clause_follow_each_other(writer):
    writer.scope.choose("row")
    writer.type("a < b")
    assert writer.editor.text == "a < b for each row"
    assert writer.editor.verdict.text().startswith("It is stated 4 times")
    writer.scope.choose("window")
    assert writer.editor.text == "a < b for each 2x2"
    writer.editor.field.setPlainText("a < b for each 1x3")
    assert (writer.scope.choice, writer.scope.text) == ("window", "each 1x3")
    writer.user.window.board.select_block((0, 0), (0, 1))
    writer.scope.choose("selected")
    writer.type("\n")
    assert writer.rules == ["formula a < b for r1c1:r1c2"]


def test_an_existing_formula_is_edited_in_place(writer, user):
    for text in ("formula r1c1 < 5", "odd r1c1"):
        writer.panel.changes.add(text)
    writer.panel.view.setCurrentIndex(writer.panel.listing.index(0))
    writer.panel.edit.click()
    writer.type("0")
    QTest.keyClick(writer.editor.field, Qt.Key_Escape)
    assert (writer.editor.text, writer.rules[0]) == ("", "formula r1c1 < 5")
    writer.panel.edit.click()
    writer.type(" - r1c2\n")
    assert writer.rules == ["formula r1c1 < 5 - r1c2", "odd r1c1"]


def test_a_formula_typed_as_text_moves_to_the_editor_and_back(writer, user, qtbot):
    user.show(mp.Sudoku(4))
    writer.panel.text.setFocus()
    writer.type("formula r1c1 > r1c2\n")
    clearer = writer.panel.text.findChild(QToolButton)
    qtbot.waitUntil(clearer.isHidden)
    writer.type("odd r1c1\n")
    assert writer.rules == ["formula r1c1 > r1c2", "odd r1c1"]


def test_a_slow_check_holds_nothing_up_and_is_dropped_when_stale(writer, monkeypatch):
    began, may_end = threading.Event(), threading.Event()

    def slowly(text, *rest):
        if text == "^":
            began.set()
            may_end.wait()
        return proofread(text, *rest)

    monkeypatch.setattr(formula, "proofread", slowly)
    writer.editor.field.setPlainText("^")
    until(began.is_set)
    writer.editor.field.clear()
    writer.type("r1c1 = 1")
    may_end.set()
    pause(20)
    assert (writer.marked, writer.editor.verdict.text()) == ([], "Enter adds it.")
