import threading

import numpy as np
import pytest
from PySide6.QtGui import QColor, QPalette

from board_driver import pixels
from matrixpuzzles import Cryptosum, MagicSquare, NumberGrid, Sudoku
from matrixpuzzles.gui.board.display import SHOW_CLASHES
from matrixpuzzles.gui.painting import catalog
from matrixpuzzles.gui.painting.canvas import Canvas
from matrixpuzzles.gui.painting.highlight import Highlight, Tone
from matrixpuzzles.gui.painting.painter import PuzzlePainter
from matrixpuzzles.gui.painting.survey import BoardSurvey
from matrixpuzzles.gui.painting.thumbnail import thumbnail
from matrixpuzzles.model.cells import Origin
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.types.number_grid import Goal


def odd_magic(size):
    row, column = np.indices((size, size)) + 1
    board = size * ((row + column - 1 + size // 2) % size) + (row + 2 * column - 2) % size + 1
    return MagicSquare(size).with_board(board)


def test_both_cells_of_a_clash_are_marked_unless_a_player_declines(board):
    puzzle = Sudoku(9)
    puzzle.pin(1, 1, 5)
    puzzle.set(1, 7, 5)
    session = board.open(puzzle, playing=True)
    assert [board.redness((1, column)) > 0.5 for column in (1, 4, 7)] == [True, False, True]
    session.prefer(SHOW_CLASHES, False)
    assert board.redness((1, 7)) < 0.05


def test_a_broken_rule_lights_up(board):
    puzzle = Sudoku(9)
    puzzle.add_rule("increasing r2c2:r2c5")
    puzzle.set(1, 1, 5)
    board.open(puzzle)
    assert board.redness((1, 4)) == 0
    board.click((1, 2))
    board.type("4")
    assert board.redness((1, 4)) > 0.1


def test_origins_differ_in_weight(board):
    inked = []
    for origin in (Origin.PINNED, Origin.ENTERED):
        puzzle = Sudoku(4)
        puzzle.set(1, 1, 3, origin)
        board.open(puzzle)
        inked.append((board.picture((1, 1))[8:-8, 8:-8].min(axis=-1) < 128).sum())
    assert inked[0] > 1.3 * inked[1] > 0


def test_line_sums_turn_red_where_they_are_off(board):
    board.open(odd_magic(3))
    board.drag((0, 0), (1, 0))
    assert [board.redness((row, 3)) > 0.1 for row in range(3)] == [True, True, False]


def test_a_big_board_is_surveyed_off_the_gui_thread_and_shows_wrong_lines(
    board, qtbot, monkeypatch
):
    threads, survey_of = [], BoardSurvey.of
    monkeypatch.setattr(
        BoardSurvey, "of", lambda p: threads.append(threading.get_ident()) or survey_of(p)
    )
    board.open(odd_magic(601))
    qtbot.waitUntil(lambda: board.view.is_solved)
    board.view.editor.swap_cells((100, 5), (400, 5))
    assert not board.view.survey.solved
    qtbot.waitUntil(lambda: board.view.survey.broken == 2)
    assert threading.get_ident() not in threads
    red, _, blue = np.moveaxis(board.picture(), -1, 0)
    wrong = np.flatnonzero((red > blue + 30).mean(axis=1) > 0.5)
    layout = board.view.board_layout()
    assert {round((y - layout.y(0)) / layout.cell / 100) for y in wrong} == {1, 4}


def test_a_preview_is_shown_and_never_enters_the_session(board):
    board.open(MagicSquare(3))
    before = board.picture()
    board.view.show_preview(odd_magic(3))
    assert (board.picture() != before).any()
    assert (board.puzzle.get(0, 0), board.view.is_solved) == (None, False)
    board.view.show_preview(None)
    assert (board.picture() == before).all()


def test_highlights_and_overruled_entries_are_marked(board):
    session = board.open(Sudoku(4))
    board.view.set_highlight("conflict", Highlight(Tone.ERROR, cells=[(2, 2)]))
    with session.edit("Solve") as draft:
        draft.changed = ((1, 1),)
    assert min(board.redness((2, 2)), board.redness((1, 1))) > 0.05
    board.view.set_highlight("conflict")
    assert board.redness((2, 2)) == 0


def test_the_two_choices_of_a_grid_look_different(board):
    pictures = set()
    for goal in (None, *Goal):
        grid = NumberGrid([[1, 2], [3, 4]], row_labels=["Ann", "Bob"])
        grid.set(1, 1, goal, Origin.PLACED)
        board.open(grid)
        pictures.add(board.picture((1, 1)).tobytes())
    assert len(pictures) == 4


def test_dark_comes_from_the_palette(board):
    palette = QPalette(QColor("#303030"))
    palette.setColor(QPalette.ColorRole.Base, QColor("#101010"))
    board.view.setPalette(palette)
    board.open(odd_magic(3))
    assert board.picture((1, 1)).mean() < 60 < board.picture((1, 1)).max()


@pytest.mark.parametrize(
    "puzzle",
    [
        MagicSquare(1),
        odd_magic(201),
        Sudoku(100),
        Cryptosum.blank(100),
        NumberGrid([[10**900, "-0.001", None]] * 2),
        NumberGrid(np.arange(3000).reshape(1, -1) + 10**17),
    ],
    ids=repr,
)
def test_extreme_boards_paint_at_every_zoom(board, puzzle):
    board.open(puzzle)
    assert len(np.unique(pixels(thumbnail(puzzle, 48, QPalette())))) > 1
    for cell in (0.1, 6, 40, 320):
        board.view.zoom_to(cell, board.view.point_of_interest())
        assert board.picture().std() > 0


def test_an_outside_type_gets_its_own_painter_or_the_default(monkeypatch):
    class Latin(Sudoku):
        type_name = "latin"

    class LatinPainter(PuzzlePainter):
        type_name = "latin"

    assert type(catalog.painter_for(Latin(4))) is PuzzlePainter
    monkeypatch.setattr(catalog.plugins, "load_group", {"painters": [LatinPainter]}.get)
    monkeypatch.setattr(catalog, "_painters", catalog._painters.__wrapped__)
    assert type(catalog.painter_for(Latin(4))) is LatinPainter


def test_an_outside_painter_changes_just_the_part_that_it_overrides(board, monkeypatch):
    class Divided(PuzzlePainter):
        def paint_dividers(self, canvas):
            canvas.ruled_line((0, 1), (self.puzzle.size, 1), canvas.theme.border, heavy=True)

    monkeypatch.setitem(catalog._painters(), "sudoku", Divided)
    board.open(Sudoku(4))
    assert [board.picture((2, column))[9, 0].max() < 100 for column in (1, 2)] == [True, False]


def test_the_board_never_waits_for_a_formula_to_be_compiled(board, monkeypatch):
    monkeypatch.setattr(MatrixPuzzle, "constraints", None)
    puzzle = Sudoku(4)
    puzzle.add_rule("formula a * b != 6 for each 1x2")
    board.open(puzzle)
    board.type("2 3")
    assert board.redness((0, 0)) > 0.5


def test_a_cage_and_a_selection_may_be_out_of_sight(board):
    square = MagicSquare(60)
    square.add_rule("cage 10 r60c59:r60c60")
    board.open(square)
    board.view.select([(59, 58), (59, 59)])
    board.view.show_legibly((0, 0))
    assert board.picture().std() > 0


def test_small_entries_differ_from_the_solvers_values_by_more_than_colour(board):
    inked = []
    for origin in (Origin.ENTERED, Origin.PLACED):
        puzzle = MagicSquare(20)
        puzzle.put(np.array([105, 0]), 1, [origin, Origin.PLACED])
        board.open(puzzle)
        inked.append((board.picture((5, 5))[2:-2, 2:-2].min(axis=2) < 160).sum(axis=1).max())
    assert inked[0] > inked[1] + 3


def test_a_clash_keeps_its_colour_under_a_highlight(board):
    puzzle = Sudoku(4)
    puzzle.pin(1, 1, 3)
    puzzle.pin(1, 3, 3)
    board.open(puzzle)
    plain = board.picture((1, 1))
    board.view.set_highlight("same digit", Highlight(washed=[(1, 1)]))
    assert (board.picture((1, 1)) == plain).all()


def test_candidates_of_two_digits_do_not_run_together(board):
    board.open(MagicSquare(4))
    board.view.set_highlight("values", Highlight(candidates={(1, 1): [13, 14, 15, 16]}))
    inked = np.flatnonzero((board.picture((1, 1))[4:-4, 4:-4].min(axis=2) < 200).any(axis=0))
    assert (np.diff(inked) > 5).sum() == 3


def test_the_cells_of_a_rule_in_a_clash_light_up(board):
    puzzle = Sudoku(9)
    puzzle.add_rule("cage 3 r2c2:r2c4")
    board.open(puzzle)
    board.view.set_highlight("conflict", Highlight(Tone.ERROR, rules=puzzle.rules))
    assert board.redness((1, 2)) > 0.8 and board.redness((1, 5)) == 0


def test_every_part_of_a_scattered_sum_is_labelled_and_labels_do_not_cover_each_other(
    board, monkeypatch
):
    written = []
    monkeypatch.setattr(
        Canvas, "text", lambda _, box, text, *rest, **named: written.append((text, box))
    )
    puzzle = MagicSquare(4)
    puzzle.add_rule("sum 34 r1c1 r1c4 r4c1 r4c4")
    puzzle.add_rule("sum 20 r1c1 r1c2 r2c2 r2c3 r1c4 r2c4")
    board.open(puzzle)
    written.clear()
    board.picture()
    labels = [(text, box) for text, box in written if "Σ" in text]
    assert [text for text, _ in labels] == ["Σ34", "(Σ34)", "(Σ34)", "(Σ34)", "Σ20"]
    assert not labels[0][1].intersects(labels[4][1])


def test_a_line_is_not_measured_against_a_first_row_that_has_gaps(board, monkeypatch):
    written = []
    monkeypatch.setattr(Canvas, "text", lambda _, rect, text, *rest, **more: written.append(text))
    puzzle = MagicSquare(4)
    puzzle.add_rule("values from 1-99")
    puzzle.pin(0, 1, 12)
    board.open(puzzle)
    written.clear()
    board.picture()
    assert written.count("12") == 2 and "full" not in written
