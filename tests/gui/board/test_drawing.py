"""Each rule of the palette is drawn with the mouse, and with the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from board_driver import LEFT, PLAIN, Key, Modifier
from matrixpuzzles import MagicSquare, Sudoku
from matrixpuzzles.gui.rules.offer import found
from matrixpuzzles.gui.rules.panel import RulesPanel
from matrixpuzzles.model.clue_tools import Placement, placement_of
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import Argument
from matrixpuzzles.types.custom import Custom

RIGHT = Qt.MouseButton.RightButton
KEYS = {"→": Key.Key_Right, "←": Key.Key_Left, "↑": Key.Key_Up, "↓": Key.Key_Down}
KEYS |= {"⌫": Key.Key_Backspace, "⎋": Key.Key_Escape, "\n": Key.Key_Return}
SHIFTED = dict(zip("⇒⇐⇑⇓", KEYS.values(), strict=False))


class Setter:
    """Places are rows and columns from 0, which may lie between the cells."""

    def __init__(self, board, panel):
        self.board, self.panel, self.view = board, panel, board.view

    def choose(self, name):
        self.panel.choose(rule_kinds()[name])

    def point(self, place):
        layout, whole = self.view.board_layout(), tuple(map(round, place))
        if whole != self.view.nearest_cell(whole):
            shift = QPointF(place[1] - whole[1], place[0] - whole[0]) * layout.cell
            return (layout.clue_place(whole).center() + shift).toPoint()
        return QPointF(layout.x(place[1] + 0.5), layout.y(place[0] + 0.5)).toPoint()

    def drag(self, *places, button=LEFT):
        viewport, points = self.view.viewport(), list(map(self.point, places))
        QTest.mousePress(viewport, button, PLAIN, points[0])
        for point in points[1:]:
            QTest.mouseMove(viewport, point)
        QTest.mouseRelease(viewport, button, PLAIN, points[-1])

    def double_click(self, place):
        """As a window system sends it: QTest leaves out the first click."""
        self.drag(place)
        QTest.mouseDClick(self.view.viewport(), LEFT, PLAIN, self.point(place))
        QTest.mouseRelease(self.view.viewport(), LEFT, PLAIN, self.point(place))

    def do(self, *steps):
        """A text is typed, a place is clicked, and a list of places is dragged over."""
        for step in steps:
            if not isinstance(step, str):
                self.drag(*step) if isinstance(step, list) else self.drag(step)
                continue
            for key in step:
                held = Modifier.ShiftModifier if key in SHIFTED else PLAIN
                QTest.keyClick(self.view, (KEYS | SHIFTED).get(key, key), held)

    @property
    def rules(self):
        return [rule.text for rule in self.board.puzzle.rules]


@pytest.fixture
def setter(board, qtbot):
    qtbot.addWidget(panel := RulesPanel(board.view))
    panel.show()
    board.open(Sudoku(6))
    return Setter(board, panel)


ELBOW, ROW = [(0, 0), (0, 1), (1, 2)], [(0, 0), (0, 2)]
DRAWN = [  # a kind, by mouse, by keys from r1c1, and the rule
    ("increasing", [ELBOW], "⇒↓→ \n", "increasing r1c1 r1c2 r2c3"),
    ("arrow", [[(0, 0), (0, 3), (0, 1), (1, 1)]], "⇒⇒⇐⇓⇓⌫\n", "arrow r1c1 r1c2 r2c2"),
    ("renban", [[(0, 0), (0.65, 0.35), (1, 1)]], " ↓→ \n", "renban r1c1 r2c2"),
    (
        "whisper",
        [[(0, 0), (1, 1), (0, 1), (1, 0)]],
        " ↓→ ⇑↓← \n",
        "whisper r1c1 r2c2 r1c2 r2c1",
    ),
    ("pill", [[(0, 0), (0, 3)]], " →→→ \n", "pill 2 r1c1 r1c2 r1c3 r1c4"),
    ("pill", [[(0, 3), (0, 0)]], "→→→ ←←← \n", "pill 2 r1c3 r1c4 r1c2 r1c1"),
    ("modular", [ROW, "2\n"], "⇒⇒\n2\n", "modular 2 r1c1 r1c2 r1c3"),
    ("cage", [ROW, "12\n"], "⇒⇒12\n", "cage 12 r1c1 r1c2 r1c3"),
    ("cage", [ROW, (4, 4)], "⇒⇒\n\n", "cage r1c1 r1c2 r1c3"),
    ("allow", [ROW, "135\n"], "⇒⇒1 3 5\n", "allow 1,3,5 r1c1 r1c2 r1c3"),
    ("double", [(0.5, 0)], "⇓\n", "double r1c1 r2c1"),
    ("xv", [(0, 1.5)], "→x", "xv 10 r1c2 r1c3"),
    ("difference", [(0, 0.5), "3\n"], "3\n", "difference 3 r1c1 r1c2"),
    ("quadruple", [(1.5, 0.5), "226\n"], "↓2 2 6\n", "quadruple 2,2,6 r2c1:r3c2"),
    ("sandwich", [(-1, 1), "9\n"], "→9\n", "sandwich 9 r1c2:r6c2"),
    ("x-sum", [(6, 0), "21\n"], "↓↓↓↓↓↓↓21\n", "x-sum 21 r6c1:r1c1"),
    ("little-killer", [(-1, 1.8), "7\n"], "→→→7\n", "little-killer 7 r1c2 r2c1"),
    ("odd", [ROW], "⇒⇒ ", "odd r1c1 r1c2 r1c3"),
    ("clone", [[(0, 0), (0, 1)], (3, 3)], "⇒\n↓↓↓→→\n", "clone r1c1 r1c2 / r4c4 r4c5"),
    ("equal-sums", [[(0, 0), (0, 1)], (1, 2)], "⇒\n↓→\n", "equal-sums r1c1 r1c2 / r2c3"),
    ("draw text", [(-1, 0), 'a "b"\n'], '↑a "b"\n', r'draw text "a \"b\"" blue r0c1'),
    ("draw cage", [ROW], "⇒⇒\n", "draw cage blue r1c1 r1c2 r1c3"),
]


@pytest.mark.parametrize(("name", "mouse", "keys", "text"), DRAWN, ids=[row[0] for row in DRAWN])
def test_mouse_and_keys_draw_the_same_in_one_step(setter, board, name, mouse, keys, text):
    for steps in (mouse, [keys]):
        board.open(Sudoku(6))
        setter.choose(name)
        setter.do(*steps)
        assert setter.rules == [text]
        assert not board.puzzle.pinned.any()
        board.session.undo()
        assert (setter.rules, bool(board.session.undo_label)) == ([], False)


GESTURES = {
    Placement.LINE: ([[(0, 0), (0, 3)]], (0, 1)),
    Placement.CAGE: ([ROW], (0, 1)),
    Placement.LISTS: ([[(0, 0), (0, 1)], [(3, 3), (3, 4)]], (3, 3)),
    Placement.MARK: ([(1, 1)], (1, 1)),
    Placement.TEXT: ([(1, 1), "a\n"], (1, 1)),
    Placement.BORDER: ([(0, 0.5)], (0, 0.5)),
    Placement.CORNER: ([(0.5, 0.5)], (0.5, 0.5)),
    Placement.MARGIN: ([(2, 6)], (2, 6)),
    Placement.DIAGONAL: ([(-1, 1.8)], (-1, 2)),
}


def test_every_kind_is_drawn_from_its_declaration_and_goes_by_a_right_click(setter, board):
    kinds = [kind for kind in setter.panel.choices.kinds if kind.fewest_cells]
    assert len(kinds) > 50
    for kind in (each for each in kinds if each.argument is not Argument.FORMULA):
        steps, spot = GESTURES[placement_of(kind)]
        setter.choose(kind.name)
        is_typed = kind.argument in (Argument.NUMBER, Argument.VALUES) and not kind.letters
        setter.do(*steps, "3\n" * is_typed)
        assert [rule.kind for rule in board.puzzle.rules] == [kind]
        setter.drag(spot, button=RIGHT)
        assert setter.rules == [], kind.name
    assert not board.puzzle.pinned.any()


def test_digits_reach_the_cells_only_after_escape(setter, board):
    for name in ("increasing", "odd", "consecutive", "clone", "formula", "values"):
        setter.choose(name)
        setter.do((3, 3), "4")
    setter.choose("sandwich")
    setter.do((3, 3), "→4⎋")
    assert not board.puzzle.pinned.any()
    setter.do("⎋", (3, 3), "4")
    assert board.puzzle.get(3, 3) == 4


def test_a_clicked_line_is_lengthened_shortened_turned_and_branched(setter):
    setter.choose("arrow")
    setter.do(ROW, (0, 1), [(0, 2), (1, 3)])
    assert setter.rules == ["arrow r1c1 r1c2 r1c3 r2c4"]
    setter.do((0, 1), [(1, 3), (0, 2)], (0, 1), "r")
    assert setter.rules == ["arrow r1c3 r1c2 r1c1"]
    setter.do([(0, 1), (1, 1)], [(0, 2), (2, 2)])
    assert setter.rules[1:] == ["arrow r1c3 r1c2 r2c2", "arrow r1c3 r2c3 r3c3"]


def test_a_branch_keeps_the_whole_pill(setter):
    setter.choose("pill")
    setter.do([(0, 0), (0, 3)], (0, 2), [(0, 0), (2, 0)])
    assert setter.rules[1:] == ["pill 2 r1c1 r1c2 r2c1 r3c1"]


def test_on_a_huge_board_a_dot_is_added_on_the_selection(setter, board):
    board.open(MagicSquare(101))
    board.view.select([(0, 0), (0, 1)])
    setter.choose("double")
    setter.panel.form.add.click()
    assert setter.rules == ["double r1c1 r1c2"]


def test_a_lines_number_is_changed_by_typing_and_kept_for_the_next(setter):
    setter.choose("modular")
    setter.do(ROW, "2\n", [(2, 0), (2, 1)])
    assert setter.rules == ["modular 2 r1c1 r1c2 r1c3", "modular 2 r3c1 r3c2"]


def test_a_cage_is_given_another_total_or_shape(setter):
    setter.choose("cage")
    setter.do(ROW, "12", [(2, 0), (2, 1)], "5", (0, 1), "9\n", [(2, 0), (2, 2)], "6\n")
    assert setter.rules == ["cage 9 r1c1 r1c2 r1c3", "cage 6 r3c1 r3c2 r3c3"]


def test_marks_share_one_rule_for_each_colour(setter):
    setter.choose("counting-circles")
    setter.do((0, 0), (2, 2), (1, 1), (0, 0))
    setter.choose("draw shade")
    setter.do(ROW)
    setter.panel.form.colours.setCurrentText("red")
    setter.do((0, 1))
    shades = ["draw shade blue r1c1 r1c3", "draw shade red r1c2"]
    assert setter.rules == ["counting-circles r2c2 r3c3", *shades]


def test_a_clicked_rule_takes_more_lists(setter):
    setter.choose("equal-sums")
    setter.do([(0, 0), (0, 1)], (1, 2), (0, 0), (4, 4), "⎋", (5, 5))
    assert setter.rules == ["equal-sums r1c1 r1c2 / r2c3 / r5c5"]


def test_a_dot_replaces_another_and_an_x_turns_into_a_v(setter):
    for name, places in (("double", [(0, 0.5)]), ("consecutive", [(0, 0.5)]), ("xv", [(2, 0.5)])):
        setter.choose(name)
        setter.do(*places)
    setter.do((2, 0.5))
    assert setter.rules == ["consecutive r1c1 r1c2", "xv 5 r3c1 r3c2"]


def test_drawn_rules_are_reached_with_no_tool_in_hand(setter, board):
    for text in ("sandwich 5 r2c1:r2c6", "cage 7 r4c4 r4c5", "double r1c1 r1c2", "odd r6c6"):
        setter.panel.changes.add(text)
    setter.do((1, -1), "9\n⎋", (3, 3))
    assert setter.view.hand.held is None
    assert setter.view.describe_current().startswith("r4c4: empty. Killer cage: Enter changes it")
    QTest.mouseDClick(setter.view.viewport(), LEFT, PLAIN, setter.point((3, 3)))
    QTest.mouseRelease(setter.view.viewport(), LEFT, PLAIN, setter.point((3, 3)))
    setter.do("8\n⎋")
    setter.drag((0, 0.5), button=RIGHT)
    dict(setter.view.hand.offers((5, 5)))["Remove Odd"]()
    assert setter.rules == ["sandwich 9 r2c1:r2c6", "cage 8 r4c4 r4c5"]


def test_one_click_picks_a_line_or_cage_and_digits_still_go_into_the_cell(setter, board):
    for text in ("cage 7 r4c4 r4c5", "thermo r1c1:r1c3"):
        setter.panel.changes.add(text)
    setter.do((0, 1))
    assert [index.row() for index in setter.panel.view.selectedIndexes()] == [1]
    setter.do("3", (0, 1), "⌫")
    assert (board.puzzle.get(0, 1), len(setter.rules)) == (None, 2)
    setter.do((0, 1), "↓↑⌫", (3, 3), "\n8\n⎋")
    assert sorted(setter.rules) == ["cage 8 r4c4 r4c5", "increasing r1c1:r1c3"]
    setter.do((0, 1), "⌫")
    assert setter.rules == ["cage 8 r4c4 r4c5"]


def test_the_board_stays_put_once_its_margins_are_in_use(setter):
    setter.choose("sandwich")
    setter.view.grab()
    frames = [setter.view.board_layout().frame]
    for deed in (lambda: setter.do((1, -1), "5\n⎋"), lambda: setter.choose("increasing")):
        deed()
        frames.append(setter.view.board_layout().frame)
    assert setter.rules and frames[0] == frames[1] == frames[2]


def test_a_line_passes_over_holes(setter, board):
    board.open(Custom(3, 3).with_holes(np.diag([False, True, False])))
    setter.choose("increasing")
    setter.do([(1, 0), (1, 2)])
    assert setter.rules == ["increasing r2c1 r2c3"]


@pytest.mark.parametrize(
    ("words", "best"),
    {
        "thermo": "increasing",
        "Killer": "cage",
        "killer cages": "cage",
        "kropki": "consecutive",
        "german": "whisper",
        "antiknight": "anti-knight",
        "jigsaw": "regions",
        "palindorme": "palindrome",
        "x sum": "x-sum",
        "twice": "double",
    }.items(),
)
def test_the_search_knows_peoples_words(words, best):
    assert found(words, list(rule_kinds().values()))[0].name == best


def test_enter_in_the_search_takes_the_best_in_hand(setter):
    QTest.keyClicks(setter.panel.choices.search, "thermo")
    assert list(setter.panel.choices.shown) == ["increasing", "slow-thermo"]
    QTest.keyClick(setter.panel.choices.search, Key.Key_Return)
    setter.do(ROW)
    assert setter.rules == ["increasing r1c1 r1c2 r1c3"]


def test_a_line_is_clicked_cell_by_cell_and_a_double_click_ends_it(setter):
    setter.choose("cage")
    setter.do([(2, 3), (3, 3)], "7\n")
    setter.choose("increasing")
    setter.do((5, 5), (0, 0), (0, 1), (0, 3))  # the first is astray
    setter.double_click((2, 3))  # in the cage
    setter.do((4, 0), [(4, 1), (4, 3)])  # nor does a stray click join a drag
    setter.double_click((5, 0))
    setter.do((5, 1), (5, 2), "⎋")
    lines = ["increasing r1c1 r1c2 r1c3 r1c4 r2c4 r3c4", "increasing r5c2 r5c3 r5c4"]
    assert setter.rules == ["cage 7 r3c4 r4c4", *lines]


def test_a_double_click_ends_a_cage_of_picked_cells(setter):
    setter.choose("increasing")
    setter.do(ROW)
    setter.choose("cage")
    setter.view.select([(0, 0), (0, 1), (1, 1)])
    setter.double_click((0, 1))  # on the line
    setter.do("9\n")
    setter.choose("extra-region")
    setter.view.select([(4, 0), (5, 5)])
    setter.double_click((5, 5))
    assert setter.rules[1:] == ["cage 9 r1c1 r1c2 r2c2", "extra-region r5c1 r6c6"]
