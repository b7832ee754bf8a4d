"""Typing a magic square's own numbers, and the form for its values."""

from fractions import Fraction

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

import matrixpuzzles as mp
from board_driver import Key
from matrixpuzzles.gui.rules.panel import RulesPanel
from matrixpuzzles.gui.values_form import PRIMES
from matrixpuzzles.model.rules.catalog import rule_kinds


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("matrixpuzzles.gui.board.typing_buffer._SAME_NUMBER", 1000)


def type_into(board, words):
    for cell, word in zip([(0, 0), (1, 1), (2, 1), (2, 2)], words.split(), strict=False):
        board.click(cell)
        board.type(word + "\n")


def rules(board):
    return [rule.text for rule in board.puzzle.rules]


@pytest.mark.parametrize(
    ("words", "rule", "shown"),
    [
        ("23 20 32 17", "values from 2..89 step 3", "8"),
        ("0.8 .5 0,9 0.2", "values from 0.1..3 step 0.1", "0.1"),
        ("2/3 5/12 3/4 1/6", "values from 1/12..5/2 step 1/12", "1/12"),
    ],
)
def test_typed_numbers_bring_their_values(board, words, rule, shown):
    board.open(mp.MagicSquare(3))
    type_into(board, words)
    assert (rules(board), board.messages) == ([rule], [])
    assert board.remarks[-1].endswith(rule)
    assert mp.solve(board.puzzle).puzzle.report().split()[1] == shown
    for _ in range(4):
        board.session.undo()
    assert board.puzzle == mp.MagicSquare(3)


@pytest.mark.parametrize("order", [3, 20])
@pytest.mark.parametrize("word", ["2345", "2.5", "1/2", "-5", "0.25", "1e2", "1-2", "1,234"])
def test_a_number_is_taken_whole_or_refused(board, order, word):
    board.open(mp.MagicSquare(order))
    board.type(word + "\n")
    is_refused = word in ("1e2", "1-2", "1,234")
    assert str(board.puzzle.get(0, 0)) == ("None" if is_refused else word)
    assert bool(board.messages) == is_refused


def test_a_rule_of_the_setters_own_stays_and_a_player_changes_none(board):
    board.open(mp.from_rows([[None] * 3] * 3, "magic-square", rules=["values from 1-20"]))
    type_into(board, "23 2.5")
    assert rules(board) == ["values from 1-20"]
    assert "2.5 is not one of the values" in board.messages[-1]
    board.open(mp.MagicSquare(4), playing=True)
    type_into(board, "23")
    assert (rules(board), board.puzzle.get(0, 0)) == ([], None)


def test_fractions_are_pasted_copied_and_summed_as_written(board, written):
    board.open(mp.MagicSquare(3))
    QGuiApplication.clipboard().setText("2/3\t1/12\t1/2")
    board.view.clipboard.paste()
    assert board.puzzle.get(0, 1) == Fraction(1, 12)
    board.view.clipboard.copy()
    assert QGuiApplication.clipboard().text() == "2/3\t1/12\t1/2\n"
    assert "5/4" in dict(written())


def test_the_form_makes_and_changes_the_values(board, qtbot):
    board.open(mp.MagicSquare(3))
    qtbot.addWidget(panel := RulesPanel(board.view))
    panel.show()
    form = panel.form.values
    panel.choose(rule_kinds()["values"])
    for field, text in ((form.low, "5"), (form.high, "29"), (form.step, "3")):
        QTest.keyClicks(field, text)
    assert form.preview.text() == "9 values: 5, 8, 11, 14, … 29"
    QTest.keyClick(form.step, Key.Key_Return)
    assert rules(board) == ["values 5..29 step 3"]
    panel.view.setCurrentIndex(panel.listing.index(0))
    panel.edit.click()
    assert (form.low.text(), form.high.text(), form.step.text()) == ("5", "29", "3")
    form.shape.setCurrentText(PRIMES)
    form.high.setText("31")
    panel.form.add.click()
    assert rules(board) == ["values primes 5..31"]


def test_another_total_brings_values_too(board, qtbot):
    board.open(mp.MagicSquare(3))
    qtbot.addWidget(panel := RulesPanel(board.view))
    assert panel.changes.add("total 1.5")
    assert mp.solve(board.puzzle).puzzle.get(1, 1) == Fraction(1, 2)
