"""Each declared rule is drawn or named, on the screen and on paper."""

import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPalette

from board_driver import painted, pixels, printed
from matrixpuzzles import MagicSquare, Sudoku
from matrixpuzzles.gui.painting.highlight import Highlight, Tone
from matrixpuzzles.gui.painting.theme import Theme
from matrixpuzzles.gui.painting.thumbnail import paint_sample, thumbnail
from matrixpuzzles.model.rules import looks
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.wording import RuleWording, is_in_the_task, rules_in_words
from matrixpuzzles.types.custom import Custom
from small_boards import custom, examples

pytestmark = pytest.mark.usefixtures("qapp")

KINDS = list(rule_kinds().values())
LOOKS_ON_CELLS = [
    looks.Line(0.2, start="knob", end="arrowhead"),
    looks.Cage("{number}!"),
    looks.Walls("{number}!"),
    looks.Dot(hue=10),
    looks.Sign(),
    looks.Shade("circle"),
    looks.Footnote("{number}"),
    looks.OutsideClue(),
]


@pytest.fixture
def declare(monkeypatch):
    def add(look):
        kind = replace(rule_kinds()["sum"], name="own", label="Own", look=look)
        monkeypatch.setitem(rule_kinds(), "own", kind)

    return add


def formulas(count):
    puzzle = Custom(10, 10)
    for number in range(count):
        row, column = divmod(number % 90, 9)
        puzzle.add_rule(f"formula r{row + 1}c{column + 1} + r{row + 1}c10 != {1000 + number}")
    return puzzle


def test_every_example_shows_and_no_two_look_alike():
    pictures = {}
    for name, puzzle in examples().items():
        bare = puzzle.copy()
        bare.remove_rule(puzzle.rules[-1])
        picture = painted(puzzle).tobytes()
        assert painted(bare).tobytes() != picture, name
        # Outside clues of one kind alone are bare numbers, and only their sentence tells which.
        is_outside = isinstance(puzzle.rules[-1].kind.look, looks.OutsideClue)
        seen = picture, is_outside and rules_in_words(puzzle)[-1]
        assert pictures.setdefault(seen, name) == name


def test_every_kind_on_cells_has_a_sample_of_its_own():
    samples = []
    for kind in (kind for kind in KINDS if kind.fewest_cells):
        image = QImage(84, 44, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            paint_sample(painter, kind, QRectF(image.rect()), Theme.of(QPalette()))
        samples.append(pixels(image).tobytes())
    assert len(set(samples)) == len(samples) > 10


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_a_sheet_explains_every_kind(kind, tmp_path):
    puzzle = next(each for each in examples().values() if each.rules[-1].kind is kind)
    text = printed(puzzle, tmp_path)
    if puzzle.rules[-1].drawing:
        assert kind.help not in text
    else:
        rule = puzzle.rules[-1]
        words = f"{kind.label}: "
        if is_in_the_task(rule, puzzle):
            words = puzzle.task()
        elif rule.values and kind.reshapes:
            words = RuleWording(puzzle).of_kind(rule)
        assert (rule.formula or words) in text
        assert not re.search(r"\{[a-z]|\[an? ", text)


@pytest.mark.parametrize("look", LOOKS_ON_CELLS, ids=lambda look: type(look).__name__)
def test_a_new_kind_is_drawn_from_its_look_alone(board, declare, written, look):
    declare(look)
    puzzle = Custom(3, 2)
    board.open(puzzle)
    bare = board.picture()
    puzzle.add_rule("own 7 r2c1 r2c2")
    board.open(puzzle)
    assert (board.picture() != bare).any()
    assert not any("Own" in text for text, _ in written())


@pytest.mark.parametrize(
    "look", [None, looks.Look(), looks.OutsideClue(), looks.Dot(), looks.Sign()]
)
def test_what_its_look_cannot_show_is_named(board, declare, written, tmp_path, look):
    declare(look)
    puzzle = Sudoku(4)
    puzzle.add_rule("own 7 r2c2:r2c3 r3c3")
    board.open(puzzle)
    assert "Own 7 on r2c2:r2c3 r3c3" in dict(written())
    assert "Own 7 on r2c2:r2c3 r3c3" in printed(puzzle, tmp_path)


def test_outside_clues_take_all_four_margins_and_cover_nothing(board, declare, written):
    declare(looks.OutsideClue())
    lines = {
        (1, -1): "r2c1:r2c4",
        (1, 4): "r2c4:r2c1",
        (-1, 2): "r1c3:r4c3",
        (4, 2): "r4c3:r1c3",
        (-1, 4): "r1c4 r2c3",
    }
    square = MagicSquare(4).with_board(np.arange(1, 17).reshape(4, 4))
    for number, cells in enumerate([*lines.values(), "r2c1:r2c2"], 101):
        square.add_rule(f"own {number} {cells}")
    board.open(square)
    texts, layout = written(), board.view.board_layout()
    assert not any(a.intersects(b) for (_, a), (_, b) in combinations(texts, 2))
    assert all(board.view.viewport().rect().toRectF().contains(box) for _, box in texts)
    places = [layout.place_at(dict(texts)[str(number)].center()) for number in range(101, 107)]
    assert places == [*lines, (1, -1)]


@pytest.mark.parametrize(
    ("rule", "places"),
    [
        ("sum 17 r1c1:r1c3", [(0, 3)]),
        ("sum 17 r2c3 r2c2", [(1, 3)]),
        ("sum 17 r1c2:r3c2", [(3, 1)]),
        ("sum 17 each column", [(3, 0), (3, 1), (3, 2)]),
        ("formula product(r1c1:r1c3) = 17", [(0, 3)]),
        ("formula r1c1 = 2 or r1c2 + r1c3 = 17", []),
        ("sum 17 r1c1:r1c2", []),
        ("sum 17 each 2x2", []),
    ],
)
def test_the_total_of_a_whole_line_stands_at_its_end(board, written, rule, places):
    board.open(custom("...", "x..", "...", rules=[rule]))
    layout = board.view.board_layout()
    assert sorted(layout.place_at(b.center()) for text, b in written() if text == "17") == places


def test_a_sudokus_row_sum_stays_a_cage(board, written):
    puzzle = Sudoku(4)
    puzzle.add_rule("sum 10 r1c1:r1c4")
    board.open(puzzle)
    assert "Σ10" in dict(written())


def test_only_the_wrong_rows_total_turns_red_and_a_click_selects_its_cells(board):
    board.open(custom("12x", "99.", rules=["sum 3 each row"]))
    (red, green, _), (wrong_red, wrong_green, _) = (
        board.picture((row, 3)).min(axis=(0, 1)) for row in (0, 1)
    )
    assert wrong_red - wrong_green > red - green + 30
    board.click((0, 3))
    assert board.view.selection.cells() == [(0, 0), (0, 1)]


def test_a_rule_without_a_drawing_lights_up_its_cells(board):
    puzzle = custom("....", "x...", rules=["different each 2x2", "formula r1c1 < r2c4"])
    board.open(puzzle)
    board.view.go_to((1, 0))
    for rule, cells in zip(puzzle.rules, ([1, 2, 3, 5, 6, 7], [0, 7]), strict=True):
        board.view.set_highlight("conflict", Highlight(Tone.ERROR, rules=[rule]))
        lit = [board.redness(cell) > 0.5 for cell in np.ndindex(2, 4)]
        assert np.flatnonzero(lit).tolist() == cells


def test_a_clash_within_one_group_leaves_the_others_unlit(board):
    puzzle = custom("99", "..", rules=["sum 3 each row"])
    board.open(puzzle)
    before = board.picture((1, 2))
    board.view.set_highlight("conflict", Highlight(Tone.ERROR, [(0, 0)], puzzle.rules))
    assert board.redness((1, 1)) < 0.05 < board.redness((0, 1))
    assert (board.picture((1, 2)) == before).all()


def test_many_formulas_stay_in_the_window_and_those_that_matter_are_named(board, written):
    puzzle = formulas(60)
    board.open(puzzle)
    board.view.go_to((5, 3))
    board.view.set_highlight("chosen", Highlight(rules=puzzle.rules[-1:]))
    texts = written()
    named = [text for text, _ in texts if "!=" in text]
    assert {"r6c4 + r6c10 != 1048", "r7c6 + r7c10 != 1059"} < set(named)
    assert f"and {60 - len(named)} more" in dict(texts)
    assert all(board.view.viewport().rect().toRectF().contains(box) for _, box in texts)
    assert not any(a.intersects(b) for (_, a), (_, b) in combinations(texts, 2))


def test_a_sheet_states_values_groups_and_formulas(tmp_path):
    rules = [
        "increasing each column",
        "formula a % 2 != b for each touching",
        "formula a + 2 * b = 9 for r1c1:r1c3",
        "formula a + 2 * b = 7 for r2c1:r2c3",
    ]
    text = printed(custom("...", ".x.", rules=rules), tmp_path)
    for told in (
        "a number from 1 to 9",
        "Hatched squares stay empty",
        "in each column, from top to bottom: Each cell is greater",
        "a % 2 != b for each two cells that share an edge or a corner",
        "% is the remainder",
        "a + 2 * b = 9 for r1c1:r1c3; = 7 for r2c1:r2c3",
    ):
        assert told in text


def test_cages_in_parts_that_share_a_label_are_told_apart(tmp_path):
    puzzle = custom(*["...."] * 4)
    for cells in ("9 r1c1 r2c2", "9 r1c3 r2c4", "9 r4c1 r4c2", "7 r3c3 r4c4"):
        puzzle.add_rule(f"sum {cells}")
    text = printed(puzzle, tmp_path)
    assert "Sum 9 on r1c1 r2c2" in text and "Sum 9 on r1c3 r2c4" in text
    assert "r4c1" not in text and "r3c3" not in text


def test_a_picture_has_all_of_a_long_legend(tmp_path):
    puzzle = formulas(120)
    text = printed(puzzle, tmp_path)
    assert all(rule.formula in text for rule in puzzle.rules)


def test_in_a_clash_the_cells_that_a_rule_names_stand_out_from_its_groups(board):
    puzzle = custom("...", "...", "...")
    rules = [puzzle.add_rule(text) for text in ("different each row", "formula r2c1 = r2c2")]
    board.open(puzzle)
    board.view.set_highlight("conflict", Highlight(Tone.ERROR, rules=rules))
    named, grouped = (board.picture(cell)[6:-6, 6:-6].mean() for cell in ((1, 1), (2, 2)))
    assert named < grouped - 8


def test_a_hole_is_no_cell_and_the_border_goes_round_it(board):
    board.open(custom("x..", ".x.", "..."))
    board.view.go_to((2, 2))
    inside = [board.picture(cell)[6:-6, 6:-6] for cell in ((1, 1), (1, 2))]
    assert inside[0].std() > 3 and inside[1].std() == 0
    top_lines = [board.picture(cell)[0, 6:-6].mean() for cell in ((0, 0), (0, 1), (1, 1), (1, 2))]
    assert [line < 100 for line in top_lines] == [False, True, True, False]


def test_cells_in_no_region_and_parts_of_one_region_can_be_told(board, written):
    board.open(custom("....", "....", rules=["regions AB.ABB.."]))
    assert [text for text, _ in written() if text in ("A", "B")] == ["A", "A"]
    assert board.picture((1, 1))[9, 9].sum() < board.picture((1, 2))[9, 9].sum()


@pytest.mark.parametrize("shape", [(1, 2), (1, 100), (100, 1), (37, 100)])
def test_oblong_boards_with_holes_paint_everywhere(board, tmp_path, shape):
    holes = np.arange(shape[0] * shape[1]).reshape(shape) % 7 == 1
    puzzle = Custom(*shape).with_holes(holes)
    for rule in ("values any -1..1", "sum 0 each row", "sum 0 each column"):
        puzzle.add_rule(rule)
    board.open(puzzle)
    assert pixels(thumbnail(puzzle, 128, QPalette())).std() > 0
    assert "In each row, the cells add up to 0." in printed(puzzle, tmp_path)
    for cell in (1, 17, 320):
        board.view.zoom_to(cell, board.view.point_of_interest())
        assert board.picture().std() > 0
