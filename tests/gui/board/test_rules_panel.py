import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from board_driver import Key, Modifier
from matrixpuzzles import MagicSquare, NumberGrid, Sudoku
from matrixpuzzles.gui.rules.offer import is_a_switch
from matrixpuzzles.gui.rules.panel import RulesPanel
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import Argument
from matrixpuzzles.types.custom import Custom


@pytest.fixture
def panel(board, qtbot):
    made = RulesPanel(board.view)
    qtbot.addWidget(made)
    made.show()
    board.open(Sudoku(4))
    return made


def choose(panel, name):
    tiles, item = panel.choices.tiles, panel.choices.shown[name]
    tiles.scrollToItem(item)
    QTest.mouseClick(tiles.viewport(), Qt.LeftButton, pos=tiles.visualItemRect(item).center())


def add(panel, name, argument):
    panel.choose(rule_kinds()[name])
    panel.form.argument.setText(argument)
    panel.form.values.start(argument)
    panel.form.add.click()


def texts(board):
    return [rule.text for rule in board.puzzle.active_rules]


def test_every_kind_is_offered_for_its_type(board, panel):
    offered = set()
    for puzzle in (Sudoku(4), MagicSquare(4), Custom(4, 4)):
        board.open(puzzle)
        names = set(panel.choices.shown)
        assert all(rule_kinds()[name].suits(puzzle) for name in names)
        offered |= names
    assert offered == set(rule_kinds())
    board.open(NumberGrid([[1]]))
    assert not panel.choices.isVisible()


def test_a_path_that_crosses_itself_still_makes_a_cage(board, panel):
    choose(panel, "cage")
    board.drag((0, 0), (0, 1), (1, 1), (1, 0), (0, 0))
    board.type("10\n")
    assert texts(board) == ["cage 10 r1c1 r1c2 r2c1 r2c2"]


def test_switch_edit_remove_and_undo(board, panel):
    panel.changes.add("sum 5 r1c1 r1c2")
    first = panel.listing.index(0)
    panel.view.setCurrentIndex(first)
    QTest.keyClick(panel.view, Key.Key_Space)
    assert (texts(board), len(board.puzzle.rules)) == ([], 1)
    panel.listing.setData(first, Qt.CheckState.Checked, Qt.ItemDataRole.CheckStateRole)
    panel.edit.click()
    panel.text.setText(panel.text.text().replace("5", "6"))
    QTest.keyClick(panel.text, Key.Key_Return)
    assert texts(board) == ["sum 6 r1c1 r1c2"]
    panel.remove.click()
    assert panel.listing.rowCount() == 0
    board.session.undo()
    assert panel.listing.index(0).data() == "sum 6 r1c1 r1c2"


def test_a_refusal_is_shown_in_the_panel_and_keeps_the_text(board, panel):
    QTest.keyClicks(panel.text, "odd r9c9")
    QTest.keyClick(panel.text, Key.Key_Return)
    assert panel.refusal.isVisible()
    assert "r9c9 is outside the 4×4 board" in panel.reason.text()
    assert (panel.text.text(), texts(board)) == ("odd r9c9", [])


def is_on(panel, name):
    return panel.choices.shown[name].data(Qt.AccessibleDescriptionRole) == "on"


def test_whole_board_rules_are_switches_that_follow_undo(board, panel):
    choose(panel, "diagonals")
    assert texts(board) == ["diagonals"] and is_on(panel, "diagonals")
    board.session.undo()
    assert not is_on(panel, "diagonals")
    board.open(MagicSquare(4))
    choose(panel, "semi-magic")
    choose(panel, "pandiagonal")
    assert "clash" in panel.reason.text() and panel.refusal.isVisible()
    assert not is_on(panel, "pandiagonal")


def switches(panel):
    return {kind.name for kind in panel.choices.kinds if is_a_switch(kind)}


def test_a_switch_of_another_type_shows_only_while_it_is_on(board, panel):
    board.open(MagicSquare(4))
    assert {"pandiagonal", "associative", "semi-magic"} <= switches(panel)
    assert not {"non-consecutive", "distinct-lines"} & switches(panel)
    assert not panel.custom_board.holes.isVisible() and not panel.save_type.isVisible()
    panel.changes.add("non-consecutive")
    assert "non-consecutive" in switches(panel)
    board.open(Custom(2, 3))
    assert {"anti-knight", "all-dots", "distinct-lines"} <= switches(panel)
    assert not {"pandiagonal", "diagonals"} & switches(panel)


def groups(panel, kind):
    panel.choose(rule_kinds()[kind])
    box = panel.form.scope.box
    return [box.itemData(row) for row in range(1, box.count())]


def test_only_groups_that_the_board_has_and_the_rule_fits_are_offered(board, panel):
    everywhere = ["neighbours", "touching", "window"]
    assert groups(panel, "sum") == ["row", "column", "diagonal", "box", *everywhere]
    assert groups(panel, "double") == everywhere
    assert groups(panel, "draw line") == []
    board.open(Custom(2, 3))
    assert groups(panel, "double") == ["column", *everywhere]
    assert groups(panel, "sum") == ["row", "column", *everywhere]
    panel.changes.add("regions 112233")
    assert "region" in groups(panel, "sum")
    board.open(Custom(1, 1))
    assert groups(panel, "different") == []


def test_a_rule_for_each_group_is_one_entry_that_lights_its_cells(board, panel):
    board.open(Custom(3, 4))
    choose(panel, "sum")
    panel.form.scope.choose("window")
    panel.form.scope.columns.setValue(3)
    add(panel, "sum", "30")
    assert (texts(board), panel.listing.rowCount()) == (["sum 30 each 2x3"], 1)
    unlit = board.picture((2, 3))
    panel.view.setCurrentIndex(panel.listing.index(0))
    assert (board.picture((2, 3)) != unlit).mean() > 0.3


def test_a_path_passes_over_holes(board, panel):
    board.open(Custom(2, 3))
    board.click((0, 1))
    panel.custom_board.holes.click()
    assert board.puzzle.hole_mask.tolist() == [[False, True, False], [False] * 3]
    assert panel.custom_board.holes.text() == "Fill Holes"
    choose(panel, "different")
    board.drag((0, 0), (0, 1), (0, 2))
    assert texts(board) == ["different r1c1 r1c3"]


def test_new_values_replace_the_old_in_one_step(board, panel):
    add(panel, "values", "0-3")
    assert str(board.puzzle.domain) == "0-3"
    board.open(Custom(2, 2))
    panel.custom_board.values.click()
    assert panel.form.kind.name == "values any"
    add(panel, "values any", "0-1")
    add(panel, "values from", "1-6")
    panel.changes.add("values 1,1,2,2")
    assert [rule.text for rule in board.puzzle.rules] == ["values 1,1,2,2"]
    add(panel, "values", "1-3")
    assert "3 values for 4 cells" in panel.reason.text()
    assert panel.form.values.text == "1..3 step 1"
    board.session.undo()
    assert texts(board) == ["values from 1-6"]


def test_regions_that_a_rule_needs_are_neither_switched_off_nor_removed(board, panel):
    board.open(Custom(2, 2))
    for text in (rules := ["regions 1122", "different each region"]):
        panel.changes.add(text)
    panel.view.setCurrentIndex(panel.listing.index(0))
    for deed in (lambda: QTest.keyClick(panel.view, Key.Key_Space), panel.remove.click):
        panel.refusal.hide()
        deed()
        assert panel.refusal.isVisible() and "different each region" in panel.reason.text()
        assert texts(board) == rules


def erase(board, *cells):
    viewport, right = board.view.viewport(), Qt.MouseButton.RightButton
    QTest.mousePress(viewport, right, pos=board.point(cells[0]))
    QTest.mouseMove(viewport, board.point(cells[-1]))
    QTest.mouseRelease(viewport, right, pos=board.point(cells[-1]))


def test_a_sudokus_regions_start_from_its_boxes_and_count_once_they_are_even(board, panel):
    choose(panel, "regions")
    board.drag((0, 1), (0, 2))
    assert texts(board) == []
    assert "region 1 has 5 and region 2 has 3" in panel.sketch.status.text()
    panel.begin_rule(Argument.FORMULA)
    assert panel.sketch.done.text() == "Discard" and "finish the regions" in board.messages[-1]
    board.drag((1, 2), (1, 1))
    panel.sketch.done.click()
    assert (texts(board), panel.sketch) == (["regions 1112122233443344"], None)


def test_regions_of_any_size_are_painted_around_holes_stroke_by_stroke(board, panel):
    board.open(Custom(3, 3).with_holes(np.diag([False, True, False])))
    panel.custom_board.regions.click()
    board.drag((0, 0), (0, 2))
    board.drag((1, 0), (1, 2))
    board.drag((1, 0), (2, 0))
    assert texts(board) == ["regions 1112x22.."]
    assert panel.sketch.status.text() == "2 regions, and 2 cells in none."
    board.session.undo()
    board.click((2, 2))
    assert texts(board) == ["regions 1112x2..3"]
    erase(board, (0, 0), (0, 2))
    board.view.select([(2, 2), (0, 0)])
    panel.sketch.join.click()
    assert texts(board) == ["regions 3..2x2..3"]
    board.view.go_to((0, 0))
    board.click((1, 2), Modifier.ShiftModifier)
    panel.sketch.erase.click()
    board.view.select([(0, 1)])
    panel.sketch.new.click()
    assert texts(board) == ["regions .1..x...3"]
    erase(board, (0, 1))
    erase(board, (2, 2))
    assert texts(board) == []


def test_a_stroke_that_a_rule_refuses_waits_for_the_next(board, panel):
    board.open(Custom(1, 4))
    for text in ("regions 11..", "formula a < b for each region"):
        panel.changes.add(text)
    panel.custom_board.regions.click()
    board.click((0, 2))
    assert "region 2: the list has no b" in panel.sketch.status.text()
    board.drag((0, 2), (0, 3))
    assert texts(board)[0] == "regions 1122"


def test_many_regions_keep_their_numbers(board, panel):
    board.open(Custom(1, 12))
    panel.custom_board.regions.click()
    for column in range(12):
        board.click((0, column))
    assert board.puzzle.rule("regions").labels == tuple(map(str, range(1, 13)))


def test_rules_are_locked_in_play(board, panel):
    panel.changes.add("odd r1c1")
    panel.view.setCurrentIndex(panel.listing.index(0))
    board.session.set_playing(True)
    QTest.keyClick(panel.view, Key.Key_Space)
    panel.remove.click()
    assert texts(board) == ["odd r1c1"]


def test_the_text_field_shows_how_the_chosen_kind_is_written(board, panel):
    for name in ("increasing", "double"):
        choose(panel, name)
        assert panel.changes.add(panel.text.placeholderText().split(": ")[1])
    assert texts(board) == ["increasing r1c1 r1c2 r2c3", "double r1c1 r1c2"]
