"""Each type's clues, typed in with the mouse and with the keys."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import matrixpuzzles as mp
from board_driver import LEFT, PLAIN, Key, Modifier
from clue_typing import EXAMPLES, essence, type_in
from matrixpuzzles.extend import ClueTool
from matrixpuzzles.gui.play.assists import peers_of
from matrixpuzzles.gui.play.tray import tray_of
from matrixpuzzles.gui.rules.panel import RulesPanel
from matrixpuzzles.gui.tools.catalog import tool_for
from matrixpuzzles.gui.tools.strip import ToolStrip
from matrixpuzzles.types.catalog import puzzle_type

WITH_TOOLS = ["calcudoku", "futoshiki", "skyscrapers", "kakuro", "suguru"]
STEPS = {(0, 1): Key.Key_Right, (0, -1): Key.Key_Left, (1, 0): Key.Key_Down, (-1, 0): Key.Key_Up}


class Hands:
    """The board's driver, with the strip of tools."""

    def __init__(self, board, qtbot):
        self.board, self.strip = board, ToolStrip(board.view)
        qtbot.addWidget(self.strip)

    def __getattr__(self, name):
        return getattr(self.board, name)

    def new(self, name, rows, columns=None):
        blank = puzzle_type(name).from_definition((rows, columns or rows), {})
        return self.open(blank.for_setting())

    def trace(self, *cells):
        assert self.view.current == cells[0]
        for (row, column), (next_row, next_column) in pairwise(cells):
            self.press(STEPS[next_row - row, next_column - column], held=Modifier.ShiftModifier)

    def click_at(self, point, button=LEFT):
        QTest.mouseClick(self.view.viewport(), button, PLAIN, point)

    def click_between(self, first, second):
        self.click_at((self.point(first) + self.point(second)) / 2)

    def press_button(self, label):
        self.strip.buttons[label].click()

    def commit(self, text):
        event = QInputMethodEvent()
        event.setCommitString(text)
        QApplication.sendEvent(self.view, event)

    @property
    def rules(self):
        return [rule.text for rule in self.puzzle.rules]

    @property
    def tool(self):
        (label,) = (name for name, button in self.strip.buttons.items() if button.isChecked())
        return label


@pytest.fixture
def hands(board, qtbot):
    return Hands(board, qtbot)


@pytest.mark.parametrize(
    ("name", "by_keys"),
    [*((name, False) for name in EXAMPLES), *((name, True) for name in WITH_TOOLS)],
)
def test_the_example_of_each_type_is_typed_in_and_undone(hands, name, by_keys):
    puzzle = mp.loads(EXAMPLES[name])
    session = hands.new(name, *puzzle.shape)
    blank = hands.puzzle
    type_in(hands, puzzle, by_keys)
    hands.view.finish_typing()
    assert essence(hands.puzzle) == essence(puzzle)
    assert not hands.messages and hands.strip.prompt
    hands.picture()
    while session.undo_label:
        session.undo()
    assert hands.puzzle == blank


def test_margins_are_reached_by_click_and_by_arrow(hands):
    hands.new("skyscrapers", 4)
    hands.click((1, 1))
    hands.type("2")
    hands.click((4, 1))
    hands.type("312")
    assert hands.rules == [
        "skyscraper 3 r4c2:r1c2",
        "skyscraper 1 r4c1:r1c1",
        "skyscraper 2 r4c1:r4c4",
    ]
    assert hands.view.describe_current() == "No clue left of row 3"
    hands.press(Key.Key_Down)
    hands.type("0")
    hands.press(Key.Key_Right)
    assert (hands.tool, hands.view.current, len(hands.rules)) == ("Givens", (2, 0), 2)
    hands.press(Key.Key_Left)
    hands.type("7")
    assert hands.messages[-1].startswith("7 cannot be (left of row 3)")
    assert hands.puzzle.pinned.sum() == 1


def test_a_margin_clue_of_two_digits_waits_for_its_end(hands):
    hands.new("skyscrapers", 12)
    hands.type("11 2\t")
    assert hands.rules == ["skyscraper 11 r1c1:r12c1", "skyscraper 2 r1c2:r12c2"]


def test_a_sign_steps_round_and_leaves_the_cells_to_the_digits(hands):
    hands.new("futoshiki", 3)
    for wanted in (["less r1c2 r2c2"], ["less r2c2 r1c2"], []):
        hands.click_between((0, 1), (1, 1))
        assert hands.rules == wanted
    hands.type("2<>v")
    assert (hands.rules, hands.puzzle.get(0, 0)) == (["less r1c2 r1c1", "less r2c1 r1c1"], 2)
    hands.type(">  <")
    assert hands.rules == ["less r2c1 r1c1"] and "right of r1c3" in hands.messages[-1]
    hands.view.hand.take_next()
    hands.type("\n 3")
    assert hands.rules[1:] == ["less r1c1 r1c2"] and hands.puzzle.pinned.sum() == 1
    assert "'3' means nothing for Signs" in hands.messages[-1]


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("6x", "product 6"),
        ("6×", "product 6"),
        ("2:", "ratio 2"),
        ("2÷", "ratio 2"),
        ("2−", "difference 2"),
        ("٦+", "sum 6"),
    ],
)
def test_every_spelling_of_an_operation(hands, typed, rule):
    hands.new("calcudoku", 4)
    hands.drag((1, 0), (0, 0))
    hands.commit(typed)
    assert hands.rules == [f"{rule} r1c1 r2c1"]


def test_a_cage_is_replaced_retyped_and_removed(hands):
    session = hands.new("calcudoku", 4)
    hands.drag((0, 0), (0, 1))
    hands.type("7+\n")
    hands.trace((0, 2), (0, 3))
    hands.type("2/")
    hands.drag((1, 1), (0, 1), (1, 1), (1, 2), (1, 1), (2, 1))
    hands.type("24*")
    assert hands.rules == ["product 24 r1c2 r2c2 r2c3 r3c2", "ratio 2 r1c3 r1c4"]
    assert hands.remarks[-1] == "It replaces 7+ in 2 cells from r1c1."
    hands.click((1, 2))
    hands.type("2-1.5\n")
    assert "r1c2: 2- is a clue for 2 cells, not for 4" in hands.messages[0]
    assert "'1.5' is not a clue" in hands.messages[1]
    hands.press(Key.Key_F2, Key.Key_Backspace, Key.Key_Backspace)
    hands.type("9+")
    assert hands.messages[2] == "29+ cannot be (4 cells from r1c2): the group cannot come to 29."
    hands.click((2, 1))
    hands.press(Key.Key_Delete)
    hands.click_at(hands.point((0, 3)), Qt.MouseButton.RightButton)
    assert hands.rules == [] and len(session.history.past) == 6
    assert not hands.puzzle.origins.any()


RUNS = """# type: kakuro
x x x x x x x
x . . . x . .
x . . . . . .
cage 7 r2c2:r2c4
cage 9 r2c6:r2c7
cage 30 r3c2:r3c7
cage 4 r2c7:r3c7
"""


@pytest.mark.parametrize(
    ("cell", "rules", "news"),
    [
        ((2, 3), {2: "cage 30 r3c2:r3c3"}, "30 across of r3c2 to r3c7 is now that of r3c2 to r3c3"),
        ((2, 1), {2: "cage 30 r3c3:r3c7"}, "is now that of r3c3 to r3c7"),
        ((0, 6), {3: "cage 4 r1c7:r3c7"}, "4 down of r2c7 to r3c7 is now that of r1c7 to r3c7"),
        ((1, 4), {0: "cage 7 r2c2:r2c7", 1: None}, "9 across of r2c6 to r2c7 is removed"),
        ((1, 6), {1: None, 3: None}, "4 down of r2c7 to r3c7 is removed: no run is left"),
    ],
)
def test_totals_follow_their_runs_and_say_so(hands, cell, rules, news):
    session = hands.open(puzzle := mp.loads(RUNS))
    wanted = [rules.get(place, text) for place, text in enumerate(hands.rules)]
    hands.press_button("Black cells")
    hands.click(cell)
    assert hands.rules == list(filter(None, wanted))
    assert news in "".join(hands.messages + hands.remarks)
    session.undo()
    assert hands.puzzle == puzzle


def test_a_pasted_hole_moves_a_total_too(hands):
    hands.open(mp.loads(RUNS))
    hands.view.go_to((2, 5))
    QApplication.clipboard().setText("x")
    hands.view.clipboard.paste()
    assert "cage 30 r3c2:r3c5" in hands.rules and "r3c2 to r3c5" in hands.remarks[-1]


def test_totals_are_picked_by_their_half_and_never_land_in_cells(hands):
    hands.open(mp.loads(RUNS))
    assert (hands.tool, hands.view.describe_current()) == ("Totals", "No clue down, r2c2 to r3c2")
    hands.press_button("Givens")
    hands.click_at(hands.point((1, 4)) + QPoint(9, -9))
    hands.type("18\t")
    assert hands.messages == [
        "18 cannot be (across, r2c6 to r2c7): 2 different digits add up to 3 to 17."
    ]
    hands.click((2, 2))
    hands.click((2, 2))
    QApplication.clipboard().setText("1")
    hands.view.paste()
    hands.view.press_value(2)
    hands.click((2, 3))
    assert hands.rules[-1] == "cage 12 r2c3:r3c3" and not hands.puzzle.origins.any()


def test_a_run_of_ten_is_named(hands):
    hands.new("kakuro", 3, 12)
    hands.drag((1, 11), (2, 11))
    assert not hands.messages  # they were longer before
    assert hands.redness((1, 4)) < 0.05
    hands.type("\t")
    assert hands.redness((1, 4)) > 0.5
    assert "r2c2:r2c11 has 10 cells" in hands.messages[-1]
    hands.press_button("Black cells")
    hands.click((2, 5))
    hands.click((2, 5))
    assert "r3c2:r3c11 has 10 cells" in hands.messages[-1]


def test_regions_take_no_digits_until_they_are_done(hands):
    hands.new("suguru", 2, 3)
    hands.drag((0, 0), (0, 2))
    hands.type("3")
    assert not hands.puzzle.origins.any() and "choose Givens" in hands.messages[-1]
    hands.drag((1, 0), (1, 2))
    hands.type("3")
    assert (hands.tool, hands.puzzle.get(0, 0), hands.rules) == ("Givens", 3, ["regions 111222"])


def test_a_click_steps_a_binary_cell_but_no_given_in_play(hands):
    session = hands.new("binary", 4)
    for value in (0, 1, None, 0):
        hands.click((1, 1))
        assert hands.puzzle.get(1, 1) == value
    session.set_playing(True)
    hands.click((1, 1))
    hands.click((0, 0))
    QTest.mouseDClick(hands.view.viewport(), LEFT, PLAIN, hands.point((0, 0)))
    QTest.mouseRelease(hands.view.viewport(), LEFT, PLAIN, hands.point((0, 0)))
    hands.drag((2, 0), (2, 3))
    assert hands.puzzle.grid.compressed().tolist() == [1, 0] and not hands.messages


def test_a_samurais_gaps_are_neither_entered_nor_changed(hands):
    session = hands.new("samurai", 21)
    hands.click((0, 8))
    hands.click((0, 10))
    hands.press(Key.Key_Right)
    hands.type("x")
    assert hands.view.current == (0, 12) and not session.history.past
    assert hands.messages[-1].endswith("r1c13 is in a grid: a Samurai's holes are fixed")


@pytest.mark.parametrize("name", WITH_TOOLS)
def test_play_has_marks_and_no_tools(hands, name):
    session = hands.open(puzzle := mp.loads(EXAMPLES[name]).with_pins(False))
    hands.view.hand.take(next(filter(None, reversed(hands.view.hand.tools))))
    session.set_playing(True)
    assert hands.view.selection.count == 1 and not hands.strip.prompt
    hands.click((-1, 0))
    hands.click_between((1, 1), (1, 2))
    hands.click((1, 1))
    hands.type("<\t2")
    hands.click((1, 2))
    hands.send(Key.Key_Exclam, "!", Modifier.ShiftModifier, position=1)
    assert (hands.puzzle.rules, hands.puzzle.get(1, 1)) == (puzzle.rules, 2)
    assert session.notes[1, 2].corner == (1,)


def test_keypads_and_peers_suit_the_type():
    hidoku, binary = mp.new("hidoku", (15, 15)), mp.loads(EXAMPLES["binary"])
    hidoku.pin(0, 0, 2)
    assert list(tray_of(hidoku).left) == [1, *range(3, 226)]
    assert tray_of(binary).left == {0: 5, 1: 5}
    assert peers_of(hidoku, (0, 0)) == ((0, 1), (1, 0), (1, 1))
    assert all(0 in cell for cell in peers_of(binary, (0, 0)))


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("calcudoku", "2÷ in 2 cells from r1c1"),
        ("futoshiki", "r1c1 < r1c2"),
        ("skyscrapers", "3 above column 1"),
        ("kakuro", "3 down, r2c2 to r3c2"),
        ("suguru", "2 regions"),
    ],
)
def test_the_rules_panel_lists_clues_in_the_types_words(hands, qtbot, name, first):
    qtbot.addWidget(panel := RulesPanel(hands.view))
    hands.open(puzzle := mp.loads(EXAMPLES[name]))
    assert (panel.listing.index(0).data(), set(panel.listing.rules)) == (first, set(puzzle.rules))


def test_any_rule_has_a_tool_on_any_board(hands):
    def take(name):
        hands.view.hand.take(tool_for(hands.view, ClueTool(name, (name,))))

    hands.open(mp.Sudoku(6))
    take("increasing")
    hands.drag((1, 2), (1, 1), (0, 0))
    take("cage")
    hands.drag((4, 4), (5, 4))
    hands.type("10\n")
    take("double")
    hands.click_between((3, 0), (3, 1))
    take("difference")
    hands.click_between((2, 5), (3, 5))
    hands.type("4\n")
    take("skyscraper")
    hands.click((-1, 2))
    hands.type("3\n")
    assert not (hands.messages or hands.puzzle.origins.any())
    assert hands.rules == [
        *("increasing r2c3 r2c2 r1c1", "cage 10 r5c5 r6c5", "double r4c1 r4c2"),
        *("difference 4 r3c6 r4c6", "skyscraper 3 r1c3:r6c3"),
    ]
