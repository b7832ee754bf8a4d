"""The types that have tools, through the whole window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFormLayout, QWidget

import matrixpuzzles as mp
from clue_typing import EXAMPLES, PAGE, essence
from matrixpuzzles.gui.size_fields import SizeFields
from matrixpuzzles.search.analysis import Uniqueness
from matrixpuzzles.types.catalog import puzzle_types
from window_user import until


def test_every_type_with_tools_has_a_page_with_its_example_and_limits(user):
    kinds = {name: kind for name, kind in puzzle_types().items() if kind.clue_tools}
    assert set(kinds) == set(EXAMPLES)
    for name, kind in kinds.items():
        user.show(mp.loads(EXAMPLES[name]))
        user.enter("set")
        user.window.stage.strip.help.click()
        text = user.window.side_windows.help.page.toPlainText()
        assert text.startswith(kind.label) and text.count("# type:") == 1
        assert f" to {kind.sizes.largest}" in text or kind.sizes.smallest == kind.sizes.largest
    assert PAGE.count("\n## ") == len(kinds)


def test_each_example_is_pasted_checked_and_solved(user):
    for text in EXAMPLES.values():
        user.show(mp.Sudoku(4))
        user.paste(text)
        assert essence(user.puzzle) == essence(mp.loads(text))
        until(lambda: not user.window.check.survey.is_working)
        assert user.window.check.survey.seen.standing is Uniqueness.UNIQUE
        assert user.solve().puzzle.is_solved and user.window.board.is_solved


@pytest.mark.parametrize("name", ["hidoku", "binary", "latin-square"])
def test_a_bare_grid_is_pasted_as_the_boards_type(user, name):
    puzzle = mp.loads(EXAMPLES[name])
    puzzle.set_rules([])
    user.show(mp.new(name, (6, 6)))
    user.paste(str(puzzle))
    assert essence(user.puzzle) == essence(puzzle)


def test_a_half_typed_total_is_saved_and_its_history_outlives_a_reload(user, tmp_path):
    user.new("Kakuro", 3, 5)
    blank, board = user.puzzle, user.window.board
    user.press("next_tool")
    QTest.keyClicks(board, "3 4 5 6 25 ")
    user.press("next_tool")
    user.press("next_tool")
    board.go_to((1, 4))
    QTest.keyClick(board, Qt.Key_X)
    assert "is now that of r2c2 to r2c4" in user.message
    QTest.keyClick(board, Qt.Key_Tab)
    QTest.keyClicks(board, "17")
    user.press("save", path := tmp_path / "kakuro.json")
    user.show(mp.Sudoku(4))
    user.press("open", path)
    assert [rule.text for rule in user.puzzle.rules][-2:] == [
        "cage 25 r2c2:r2c4",
        "cage 17 r3c2:r3c5",
    ]
    for _ in range(7):
        user.press("undo")
    assert user.puzzle == blank


def test_only_a_kakuros_size_comes_with_advice_on_counting(qtbot):
    qtbot.addWidget(form := QWidget())
    fields = SizeFields(QFormLayout(form))
    for kind in puzzle_types().values():
        fields.offer(kind, kind.sizes)
        assert fields.advice.isVisibleTo(form) == ("black" in fields.advice.text())
        assert fields.advice.isVisibleTo(form) == (kind.type_name == "kakuro")
