import dataclasses
import json

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPalette
from PySide6.QtTest import QTest

import matrixpuzzles as mp
from board_driver import LEFT, PLAIN, SOLVED_4, Key, Modifier, pixels, small_sudoku
from matrixpuzzles.gui.board.state import InputMode
from matrixpuzzles.gui.painting.highlight import Highlight, Tone
from matrixpuzzles.gui.painting.theme import Theme, contrast
from matrixpuzzles.gui.play.hint_drawing import drawing_of
from matrixpuzzles.gui.play.panel import PlayPanel
from matrixpuzzles.gui.printing.print_dialog import PrintDialog
from matrixpuzzles.gui.printing.sheets import sheets_of
from matrixpuzzles.logic.step import Candidate, Link, Marked, Part, Step
from matrixpuzzles.search.result import Result, Status
from matrixpuzzles.session.clock import Clock
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.session.notes import Note


@pytest.fixture
def panel(board, qtbot):
    board.open(small_sudoku((0, 0), (0, 1), (3, 3)), playing=True)
    made = PlayPanel(board.view)
    qtbot.addWidget(made)
    made.resize(350, 580)  # its room in a window of 1280×720
    made.show()
    yield made
    made.shutdown()


def double_click(board, cell):
    board.click(cell)
    QTest.mouseDClick(board.view.viewport(), LEFT, PLAIN, board.point(cell))
    return sorted(board.view.selection.cells())


def share_of(picture, colour):
    return (picture == colour.getRgb()[:3]).all(axis=-1).mean()


def test_dragging_from_an_entry_selects_even_on_the_way_back(board):
    board.open(mp.Sudoku(4), playing=True)
    board.type("1")
    board.drag((0, 0), (0, 1), (0, 2), (0, 1))
    assert board.view.selection.cells() == [(0, 0), (0, 1), (0, 2)]
    assert board.puzzle.to_rows()[0] == [1, None, None, None]


def test_a_quick_drag_selects_the_cells_that_it_skips_right_up_to_its_release(board):
    board.open(mp.Sudoku(4), playing=True)
    viewport, left = board.view.viewport(), Qt.MouseButton.LeftButton
    QTest.mousePress(viewport, left, pos=board.point((0, 0)))
    QTest.mouseMove(viewport, board.point((0, 3)))
    QTest.mouseRelease(viewport, left, pos=board.point((2, 3)))
    assert board.view.selection.cells() == [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3)]


def test_space_steps_through_the_modes_unless_it_ends_a_number(board):
    board.open(mp.Sudoku(4), playing=True)
    board.type("1 ")
    assert (board.view.input_mode, board.view.current) == (InputMode.CORNER, (0, 0))
    board.press(Key.Key_Space, Key.Key_Space, held=Modifier.ShiftModifier)
    assert board.view.input_mode is InputMode.COLOUR
    board.open(mp.MagicSquare(4), playing=True)
    board.type("1 ")
    assert (board.puzzle.get(0, 0), board.view.input_mode) == (1, InputMode.VALUE)
    board.type(" ")
    assert board.view.input_mode is InputMode.CORNER


def test_a_double_click_selects_the_same_digit_or_else_the_same_colour(board):
    session = board.open(small_sudoku((0, 0), (0, 1)), playing=True)
    assert double_click(board, (0, 2)) == [(0, 2), (1, 0), (2, 3), (3, 1)]
    with session.edit("Colour") as draft:
        draft.notes.update({(0, 0): Note(colour=2), (3, 3): Note().with_colours([1, 2])})
    assert double_click(board, (0, 0)) == [(0, 0), (3, 3)]
    assert double_click(board, (0, 1)) == [(0, 1)]


def test_colours_share_a_cell_and_only_then_need_version_2(board):
    session = board.open(mp.Sudoku(4), playing=True)
    board.view.set_input_mode(InputMode.COLOUR)
    board.type("6")
    assert json.loads(encode(session))["version"] == 1
    board.type("133")
    board.view.go_to((3, 3))
    for colour in map(Theme.of(board.view.palette()).cell_colour, (1, 6)):
        assert share_of(board.picture((0, 0)), colour) > 0.4
    again = decode(encode(session))
    again.undo()
    assert (session.notes[0, 0].colours, again.notes[0, 0].colours) == ((1, 6), (1, 3, 6))
    again.undo(), again.undo()
    assert json.loads(encode(again))["version"] == 2  # for what can be redone


@pytest.mark.parametrize("paper", ["white", "#1b1e24"])
def test_an_entry_can_be_read_on_every_colour_even_when_selected_and_lit(board, paper):
    palette = board.view.palette()
    palette.setColor(QPalette.ColorRole.Base, paper)
    palette.setColor(QPalette.ColorRole.Text, "#1c2230" if paper == "white" else "#e6e9ef")
    board.view.setPalette(palette)
    cells = [divmod(index, 3) for index in range(9)]
    with board.open(mp.Sudoku(4), playing=True).edit("Colour") as draft:
        for colour, (row, column) in enumerate(cells, 1):
            draft.puzzle.set(row, column, int(SOLVED_4[row, column]))
            draft.notes[row, column] = Note(colour=colour)
    board.view.select_all()
    board.view.set_highlight("hint", Highlight(washed=cells))
    for cell in cells:
        inside = board.picture(cell)[12:-12, 12:-12].reshape(-1, 3)
        ground, *others = (QColor(*each) for each in [inside[0], *np.unique(inside, axis=0)])
        assert max(contrast(ground, each) for each in others) > 4.4


def test_marks_and_colours_are_printed_only_with_the_entries(qtbot):
    notes = {(0, 0): Note().with_colours([1, 6])}
    dialog = PrintDialog(None, [mp.Sudoku(4)], notes=notes)
    qtbot.addWidget(dialog)
    assert not dialog.design().notes
    dialog.with_work.setChecked(True)
    (sheet,) = sheets_of(dialog.puzzles(), None, dialog.design(), QSizeF(300, 420))
    image = QImage(300, 420, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        sheet.paint(painter, QRectF(image.rect()), Theme.for_print())
    assert all(share_of(pixels(image), Theme.for_print().cell_colour(n)) > 0.002 for n in (1, 6))


def test_the_keypad_erases_layer_by_layer(board, panel):
    board.view.editor.enter("2", InputMode.CENTRE)
    board.type("1")
    panel.keypad.erase.click()
    assert (board.puzzle.get(0, 0), board.session.notes[0, 0].centre) == (None, (2,))
    panel.keypad.erase.click()
    assert not board.session.notes


def test_long_rules_are_whole_leave_the_keys_in_sight_and_are_not_doubled(
    board, panel, written, qtbot
):
    puzzle = mp.Sudoku(9)
    puzzle.about = dataclasses.replace(puzzle.about, note="Take care. " * 600 + "The end.")
    puzzle.add_rule("anti-knight")
    board.open(puzzle, playing=True)
    assert panel.note.text().endswith("The end.") and panel.height() == 580
    last = panel.keypad.aid.pad.keys[8]
    qtbot.waitUntil(lambda: last.visibleRegion().boundingRect() == last.rect())
    assert "Anti-knight" not in dict(written())
    assert panel.keypad.erase.height() == panel.keypad.height()
    panel.hide()
    assert "Anti-knight" in dict(written())


def test_a_tip_waits_to_be_asked_for(board, panel):
    puzzle = mp.Sudoku(4)
    puzzle.about = dataclasses.replace(puzzle.about, note="A rule.\nTip: It needs a chain.\nMore.")
    board.open(puzzle, playing=True)
    assert (panel.note.text(), panel.coach.advice) == ("A rule.\nMore.", None)
    panel.tip.click()
    assert panel.coach.advice.text == "It needs a chain."
    board.open(mp.Sudoku(4), playing=True)
    assert panel.tip.isHidden()


def test_an_edited_puzzle_has_a_new_clock_unless_the_edit_is_taken_back(board):
    session = board.open(small_sudoku((0, 0), (0, 1)), playing=True)
    assert session.clock.seconds == 0  # nobody has seen it yet
    session.clock = Clock(90)
    for takes_back, seconds in ((True, 90), (False, 0)):
        session.set_playing(False)
        board.type("1")
        if takes_back:
            session.undo()
        session.set_playing(True)
        assert session.clock.seconds == seconds


def test_a_solution_that_was_undone_cannot_be_redone_in_play(board):
    session = board.open(small_sudoku((0, 0)))
    session.take_result(
        Result(Status.SOLVED, session.puzzle.with_board(SOLVED_4), "auto", "exact", 1, 0, 0.0, 1)
    )
    session.undo()
    session.set_playing(True)
    session.redo()
    assert session.puzzle.get(0, 0) is None


def test_each_part_of_a_pattern_has_its_own_colour(board):
    board.open(mp.Sudoku(4))
    parts = [(Part.COLOUR, 0), (Part.COLOUR, 1), (Part.SET, 1), (Part.FIN, 0)]
    marked = [Marked(part, (Candidate((1, at), 2),), n) for at, (part, n) in enumerate(parts)]
    board.view.set_highlight("hint", *drawing_of(Step("", "", "", marked=tuple(marked)), {}))
    theme = Theme.of(board.view.palette())
    for at, tone in enumerate((Tone.FOCUS, Tone.WARNING, Tone.OTHER, Tone.WARNING)):
        assert share_of(board.picture((1, at)), theme.toned(tone)) > 0.1


def test_linked_sets_are_lettered_and_only_their_nodes_stand_out(board, written):
    board.open(mp.Sudoku(4))
    sets = [tuple(Candidate((0, 2 * n), value) for value in (1, 2 + n)) for n in (0, 1)]
    marked = tuple(Marked(Part.SET, each, n) for n, each in enumerate(sets))
    step = Step("", "", "", links=(Link(sets[0][0], sets[1][0], False),), marked=marked)
    drawing = drawing_of(step, {(0, 0): (1, 2), (0, 2): (1, 3)})
    board.view.set_highlight("hint", *drawing)
    assert {"A", "B"} <= dict(written()).keys()
    assert [(h.tone, *h.circled) for h in drawing if h.circled] == [
        (Tone.FOCUS, sets[0][0]),
        (Tone.OTHER, sets[1][0]),
    ]


def test_many_marks_are_written_as_ranges(board, written):
    with board.open(mp.MagicSquare(5)).edit("Hint") as draft:
        draft.notes[0, 0] = Note(centre=(*range(3, 15), 21))
    assert {"3\N{EN DASH}14", "21"} <= dict(written()).keys()
