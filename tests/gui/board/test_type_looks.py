"""The newspaper types look as they do in print."""

import re
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPalette

import matrixpuzzles as mp
from board_driver import pixels, printed
from matrixpuzzles.gui.painting.highlight import Highlight
from matrixpuzzles.gui.painting.thumbnail import thumbnail
from matrixpuzzles.gui.printing.pictures import write_pictures
from matrixpuzzles.model.rules.catalog import rule_kinds

pytestmark = pytest.mark.usefixtures("qapp")

CAGES = [
    "product 24 r1c1 r1c2 r2c1",
    "difference 2 r1c3 r1c4",
    "ratio 3 r2c2 r3c2",
    "sum 7 r2c3 r2c4",
    "result 6 r3c3 r3c4 r4c4",
    "sum 4 r3c1",
]
TOTALS = ["cage 16 r1c1:r1c2", "cage 17 r1c1:r2c1", "sum 12 r3c2:r3c3", "cage 11 r2c3:r3c3"]


def made(type_name, rows, rules=()):
    """From rows such as "1.x", or from a side."""
    rows = ["." * rows] * rows if isinstance(rows, int) else rows
    cells = [[int(c) if c.isdigit() else None if c == "." else c for c in row] for row in rows]
    return mp.from_rows(cells, type_name, rules=list(rules))


def kakuro(*more):
    return made("kakuro", ["..x", "...", "x.."], [*TOTALS, *more])


EXAMPLES = {
    "latin-square": lambda: made("latin-square", ["1...", *["...."] * 3]),
    "calcudoku": lambda: made("calcudoku", 4, CAGES),
    "futoshiki": lambda: made("futoshiki", 4, ["less r1c1 r1c2"]),
    "skyscrapers": lambda: made("skyscrapers", 4, ["skyscraper 2 r1c1:r1c4"]),
    "kakuro": lambda: made("kakuro", ["....", "....", "....", "...x"], ["cage 10 r1c1:r1c4"]),
    "suguru": lambda: made("suguru", 4, ["regions AABBAABBCCDDCCDD"]),
    "hidoku": lambda: made("hidoku", ["12..", *["...."] * 3]),
    "binary": lambda: made("binary", ["01..", *["...."] * 3]),
    "samurai": lambda: mp.new("samurai", 21),
}


def show(board, puzzle):
    """Without the cursor, which would cover part of the drawing."""
    board.open(puzzle)
    board.view._paint = lambda canvas: board.view.painter.paint(canvas, board.view._scene())
    return board.view.board_layout()


def colour_at(board, row, column):
    """At a point that is measured in cells."""
    layout = board.view.board_layout()
    return board.picture()[int(layout.y(row)), int(layout.x(column))]


def is_dark(board, row, column):
    return colour_at(board, row, column).mean() < 110


def ink_in(board, rect):
    rect = rect.toRect()
    return board.picture()[rect.top() : rect.bottom(), rect.left() : rect.right()].mean(axis=2) < 90


def points_at(board, first, second):
    """Which of two neighbours the sign between them narrows towards."""
    ink = ink_in(board, board.view.board_layout().seam(first, second))
    slices = [np.flatnonzero(each) for each in (ink.T if first[0] == second[0] else ink)]
    widths = [np.ptp(each) for each in slices if each.size]
    half = len(widths) // 2
    return first if sum(widths[:half]) < sum(widths[-half:]) else second


def test_calcudoku_labels_its_cages_in_their_first_cells(board, written):
    layout = show(board, EXAMPLES["calcudoku"]())
    texts = {layout.cell_at(b.center()): t for t, b in written() if layout.frame.contains(b)}
    assert texts == {
        (0, 0): "24×",
        (0, 2): "2−",
        (1, 1): "3÷",
        (1, 2): "7+",
        (2, 2): "6",
        (2, 0): "4",
    }


def test_calcudoku_has_walls_just_where_cages_end_and_shades_the_rest(board):
    puzzle = EXAMPLES["calcudoku"]()
    show(board, puzzle)
    cage = {cell: rule for rule in puzzle.rules for cell in rule.cells}
    for line, at in np.ndindex(4, 3):
        assert is_dark(board, line + 0.7, at + 1) == (
            cage.get((line, at)) != cage.get((line, at + 1))
        )
        assert is_dark(board, at + 1, line + 0.7) == (
            cage.get((at, line)) != cage.get((at + 1, line))
        )
    assert colour_at(board, 3.5, 0.5).sum() < colour_at(board, 0.5, 0.5).sum()


@pytest.mark.parametrize("side", [200, 520])
def test_candidates_and_other_cages_keep_clear_of_a_label(board, written, side):
    board.view.resize(side, side)
    show(board, made("calcudoku", 4, [*CAGES, "sum 5 r1c3 r2c3"]))
    board.view.set_highlight("all", Highlight(candidates={(0, 0): [1, 2, 3, 4]}))
    texts = written()
    assert {"24×", "2−", "5+"} < set(dict(texts)) and not any("Σ" in text for text, _ in texts)
    assert not any(a.intersects(b) for (_, a), (_, b) in combinations(texts, 2))


@pytest.mark.parametrize("type_name", ["futoshiki", "sudoku", "custom"])
@pytest.mark.parametrize("pair", ["r1c1 r1c2", "r1c2 r1c1", "r1c1 r2c1", "r2c1 r1c1"])
def test_a_sign_points_at_the_smaller_cell(board, type_name, pair):
    puzzle = made(type_name, 4, [f"less {pair}"])
    show(board, puzzle)
    assert points_at(board, *sorted(puzzle.rules[0].cells)) == puzzle.rules[0].cells[0]


def test_futoshikis_boxes_stand_apart_and_a_clash_stays_in_them(board):
    layout = show(board, made("futoshiki", ["11..", *["...."] * 3]))
    gap, box = colour_at(board, 0.25, 1), colour_at(board, 0.25, 1.25)
    assert (gap == colour_at(board, 3.5, 3.5)).all() and box[0] > box[1] + 15
    assert layout.seam_at(QPointF(layout.x(1), layout.y(0.5))) == ((0, 0), (0, 1))
    assert layout.seam_at(layout.centre((1, 1))) is None


def test_dots_show_their_numbers_and_share_a_seam(board, written):
    rules = ["difference 7 r1c1 r1c2", "ratio 8 r1c2 r1c1", "difference 12345 r3c1 r3c2"]
    layout = show(board, made("custom", 4, rules))
    texts = dict(written())
    assert [layout.seam_at(texts[n].center()) for n in "78"] == [((0, 0), (0, 1))] * 2
    assert not texts["7"].intersects(texts["8"])
    assert [ink_in(board, texts[n].translated(-2, 0))[:, 0].all() for n in "78"] == [False, True]
    assert "Difference 12345 on r3c1 r3c2" in texts


def test_skyscrapers_keeps_its_four_margins_so_that_no_clue_moves_the_board(board, written):
    board.view.hand.set_enabled(False)  # as outside Set, where no tool asks for them
    empty, places = show(board, made("skyscrapers", 4)), [(1, -1), (1, 4), (-1, 2), (4, 2)]
    assert [empty.place_at(empty.place(each).center()) for each in places] == places
    assert all(min(empty.place(each).size().toTuple()) > empty.cell / 2 for each in places)
    lines = ["r2c1:r2c4", "r2c4:r2c1", "r1c3:r4c3", "r4c3:r1c3"]
    rules = [f"skyscraper {number} {line}" for number, line in enumerate(lines, 1)]
    assert show(board, made("skyscrapers", 4, rules)).frame == empty.frame
    numbers = sorted((t, empty.place_at(b.center())) for t, b in written() if t.isdigit())
    assert numbers == list(zip("1234", places, strict=True))


def test_a_clue_for_part_of_a_line_says_so(board, written):
    show(board, made("skyscrapers", 4, ["skyscraper 2 r1c1:r1c3"]))
    assert "Skyscraper 2 on r1c1:r1c3" in dict(written())


def test_kakuros_totals_stand_in_the_halves_before_their_runs(board, written):
    puzzle = kakuro()
    layout, texts = show(board, puzzle), dict(written())
    halves = {16: ((0, -1), False), 17: ((-1, 0), True), 12: ((2, 0), False), 11: ((0, 2), True)}
    for total, (head, is_down) in halves.items():
        middle = texts[str(total)].center()
        assert (layout.place_at(middle), layout.is_in_lower_half(head, middle)) == (head, is_down)
        assert puzzle.headed_runs()[head, is_down].total.number == total
        assert is_dark(board, head[0] + 0.1, head[1] + 0.3)
        assert not is_dark(board, head[0] + 0.5, head[1] + 0.5)
    assert is_dark(board, -0.5, -0.5) and not is_dark(board, 1.5, 1.5)
    assert board.view.painter.describe((0, 0)) == "r1c1: empty, 16 across, 17 down"


@pytest.mark.parametrize(
    ("rows", "rim"),
    [(["..", ".."], (1, 1)), (["xx", "..", ".."], (0, 1)), (["xxx", "x..", "x.."], (0, 0))],
)
def test_kakuro_has_a_black_margin_only_where_runs_start_at_the_edge(board, rows, rim):
    layout = show(board, made("kakuro", rows))
    shown = layout.frame.height() / layout.cell, layout.frame.width() / layout.cell
    assert shown == (len(rows) + rim[0], len(rows[0]) + rim[1])


def test_kakuros_margin_scrolls_with_its_runs(board, written):
    show(board, kakuro())
    board.view.zoom_to(300, QPointF())
    board.view.scroll_to((2, 2))
    layout = board.view.board_layout()
    assert not {"16", "17"} & {text for text, box in written() if layout.frame.contains(box)}
    assert layout.frame.contains(layout.rect((2, 2)))
    board.view.scroll_to((-1, 0))
    assert board.view.board_layout().frame.contains(dict(written())["17"])


def test_what_is_no_total_of_a_run_is_an_ordinary_cage(board, written, tmp_path):
    puzzle = kakuro("cage 13 r2c2 r2c3", "cage 15 r1c1:r1c2")
    layout, texts = show(board, puzzle), dict(written())
    assert [layout.place_at(texts[n].center()) for n in ("13", "15", "16")] == [
        (1, 1),
        (0, 0),
        (0, -1),
    ]
    assert "Killer cage" in printed(puzzle, tmp_path)


def test_only_the_broken_total_turns_red(board):
    puzzle = kakuro()
    puzzle.set(2, 1, 1)
    show(board, puzzle)
    assert board.redness((2, 0)) > 0.3 and board.redness((0, 2)) == 0


def test_hidoku_links_consecutive_numbers_and_rings_its_ends(board):
    show(board, made("hidoku", ["13.", "527", "..9"]))
    paper = colour_at(board, 2.5, 0.5)

    def is_linked(row, column):
        return (colour_at(board, row, column) != paper).any()

    assert is_linked(1.05, 1.05) and is_linked(1.05, 1.5)
    assert not is_linked(0.5, 1.05) and not is_linked(1.5, 2.05)
    ringed = [is_dark(board, row + 0.5, column + 0.05) for row, column in np.ndindex(3, 3)]
    assert np.flatnonzero(ringed).tolist() == [0, 8]


def test_among_many_candidates_a_hint_shows_only_its_own(board, written):
    layout, cell = show(board, made("hidoku", 10)), (4, 4)
    board.view.set_highlight(
        "hint",
        Highlight(candidates={cell: range(20, 60)}),
        Highlight(circled=[(cell, 51), (cell, 52)]),
        Highlight(crossed=[(cell, value) for value in range(20, 31)]),
    )
    texts = [(text, box) for text, box in written() if layout.rect(cell).contains(box)]
    assert set(dict(texts)) == {"51", "52", "20", "…"}
    assert not any(a.intersects(b) for (_, a), (_, b) in combinations(texts, 2))


def test_binary_tints_its_digits_apart_but_not_a_clash(board):
    show(board, made("binary", ["01.1", "....", "....", "111."]))
    zero, one, empty, other = (tuple(colour_at(board, 0.15, at + 0.15)) for at in range(4))
    assert len({zero, one, empty}) == 3 and one == other
    assert board.redness((3, 0)) > 0.8


def test_samurai_has_heavy_boxes_and_blank_gaps(board):
    layout = show(board, EXAMPLES["samurai"]())
    assert [at for at in range(22) if is_dark(board, 1.5, at)] == [0, 3, 6, 9, 12, 15, 18, 21]
    assert [at for at in range(22) if is_dark(board, 10.5, at)] == [6, 9, 12, 15]
    gap = QRectF(layout.centre((0, 9)), layout.centre((5, 11))).toRect()
    assert pixels(board.view.viewport().grab(gap).toImage()).std() == 0


@pytest.mark.parametrize("type_name", EXAMPLES)
def test_a_sheet_explains_the_type_once_and_other_rules_besides(type_name, tmp_path):
    puzzle = EXAMPLES[type_name]()
    text = printed(puzzle, tmp_path)
    assert puzzle.task() in text and "Σ" not in text and "Hatched" not in text
    assert not any(f"{kind.label}:" in text for kind in rule_kinds().values())
    puzzle.add_rule("increasing r2c1 r2c2")
    puzzle.add_rule("less r1c1 r3c3")
    text = printed(puzzle, tmp_path)
    assert "Thermometer:" in text and "Less than on r1c1 r3c3: The first cell is less" in text


@pytest.mark.parametrize("type_name", EXAMPLES)
def test_every_look_shows_on_every_type(board, type_name):
    puzzle = EXAMPLES[type_name]()
    board.view.resize(420, 420)
    show(board, puzzle)
    before = board.picture()
    for rule in (
        "cage 3 r4c1 r4c2",
        "product 4 r3c1 r4c1",
        "difference 1 r2c2 r2c3",
        "less r2c3 r3c3",
        "increasing r2c1 r2c2",
        "odd r3c2",
        "skyscraper 1 r1c2:r4c2",
    ):
        puzzle.add_rule(rule)
        show(board, puzzle)
        assert not np.array_equal(before, before := board.picture()), rule
    for cell in (3, 18, 320):
        board.view.zoom_to(cell, QPointF())
        assert board.picture().std() > 0


@pytest.mark.parametrize("paper, ink", [("white", "black"), ("#1b1e24", "#e6e9ef")])
def test_thumbnails_tell_the_types_apart(paper, ink):
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor(paper))
    palette.setColor(QPalette.ColorRole.Text, QColor(ink))
    pictures = [pixels(thumbnail(example(), 96, palette)) for example in EXAMPLES.values()]
    assert all((abs(a - b) > 30).mean() > 0.01 for a, b in combinations(pictures, 2))


@pytest.mark.parametrize(("shape", "is_turned"), [((20, 40), True), ((6, 12), False)])
def test_a_wide_board_turns_its_page(tmp_path, shape, is_turned):
    write_pictures([mp.new("kakuro", shape)], tmp_path / "a.pdf")
    box = re.search(rb"MediaBox \[0 0 ([\d.]+) ([\d.]+)", (tmp_path / "a.pdf").read_bytes())
    assert (float(box[1]) > float(box[2])) == is_turned
