"""Picking a puzzle."""

import os
import sys
from itertools import groupby

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import matrixpuzzles as mp
from matrixpuzzles.formats.writing import write
from matrixpuzzles.gui.modes import Mode
from matrixpuzzles.gui.painting.thumbnail import thumbnail
from matrixpuzzles.session.session import Session
from matrixpuzzles.types.catalog import puzzle_types
from window_user import click_tile, pause, titles, until


def key(user, *keys):
    QTest.keyClick(user.window.focusWidget(), *keys)


def test_every_type_is_in_sight_with_its_own_picture_and_sentence(user):
    user.window.resize(1280, 680)
    user.press("new")
    view, kinds = user.gallery.types, puzzle_types().values()
    until(lambda: len(view.pictures) == len(kinds))
    for row, (kind, tile) in enumerate(zip(kinds, view.tiles, strict=True)):
        assert (tile.title, tile.lines, type(tile.puzzle())) == (kind.label, (kind.summary,), kind)
        assert view.viewport().rect().contains(view.visualItemRect(view.item(row)))
        assert not view.pictures[kind].isNull()


def test_each_type_starts_with_sizes_that_it_can_have(user):
    empty = user.pick("Binary puzzle").empty
    empty.size_fields.columns.stepUp()
    assert empty.size_fields.shape == (10, 12) and empty.go.isEnabled()
    empty.size_fields.rows.setValue(7)
    assert not empty.go.isEnabled() and "A line of 7 cells" in empty.remark.text()
    for name, kind in puzzle_types().items():
        user.gallery.show_type(kind)
        assert empty.go.isEnabled() and user.gallery.pane.fresh.go.isEnabled()
        assert user.gallery.pane.fresh.isVisible() == (name != "custom")
        assert empty.size_fields.rows.isEnabled() == (name != "samurai")
    user.new("Kakuro", 3, 4)
    assert user.puzzle.to_rows() == [["x"] * 4, *[["x", None, None, None]] * 2]


def test_a_size_beyond_the_types_is_refused_not_cut(user):
    empty = user.pick("Sudoku").empty
    empty.size_fields.rows.selectAll()
    QTest.keyClicks(empty.size_fields.rows, "200\r")
    assert empty.isVisible() and empty.remark.text() == "Sizes 4 to 100, not 200."


def test_a_fresh_puzzle_is_had_by_keyboard_and_can_be_stopped(user):
    user.press("new")
    for each in (Qt.Key_Right, Qt.Key_Return, Qt.Key_Return, Qt.Key_Return):
        key(user, each)
    fresh = user.gallery.pane.fresh
    assert not fresh.worker.busy and fresh.level.currentData() == "medium"
    fresh.size_fields.rows.setValue(4)
    assert fresh.level.findData("expert") < 0
    key(user, Qt.Key_Return)
    until(user.window.board.isVisible)
    assert (user.puzzle.type_name, user.puzzle.size) == ("sudoku", 4)
    assert user.puzzle.pinned.any() and user.window.modes.current is Mode.PLAY


def test_more_goes_on_from_what_was_chosen(user):
    def look(dialog):
        seen.extend([dialog.sides, dialog.variant.currentText(), dialog.level.currentText()])
        dialog.reject()

    fresh, seen = user.pick("Sudoku").fresh, []
    fresh.size_fields.rows.setValue(6)
    fresh.variant.setCurrentText("Killer")
    fresh.level.setCurrentText("Easy")
    user.answering(fresh.more.click, look)
    assert seen == [(6, 6), "killer", "easy"]


def test_a_game_waits_behind_the_gallery_and_escape_returns_to_it(user):
    user.pick("Sudoku")
    click_tile(user.gallery.library.view, "First steps")
    session, library = user.session, user.gallery.library
    assert session.clock.is_running and user.window.board.isVisible()
    user.press("new")
    assert not session.clock.is_running and not user.window.board.isVisible()
    assert user.gallery.types.current.title == "Sudoku"
    key(user, Qt.Key_Escape)
    assert user.session is session and session.clock.is_running and user.window.board.isVisible()

    for row, values in enumerate(mp.solve(user.puzzle).grid.tolist()):
        for column, value in enumerate(values):
            if user.puzzle.get(row, column) is None:
                user.type((row, column), str(value))
    user.press("library")
    until(lambda: [t.title for t in library.view.tiles if t.is_ticked] == ["First steps"])


def test_a_double_click_on_a_type_opens_nothing_more(user):
    user.press("new")
    pause(0)
    view = user.gallery.types
    place = view.viewport().mapTo(user.window, view.visualItemRect(view.item(1)).center())
    user.pick("Sudoku")
    go = user.gallery.pane.fresh.go
    place.setY(go.mapTo(user.window, go.rect().center()).y())
    user.press("new")
    pause(0)
    QTest.mouseDClick(user.window.windowHandle(), Qt.LeftButton, pos=place)
    assert go.isVisible() and not user.gallery.pane.fresh.worker.busy


def test_what_is_pasted_is_not_read_as_the_hidden_boards_type(user):
    user.show(mp.new("latin-square", 9))
    user.press("new")
    user.paste("nonsense <b>")
    assert user.gallery.message.isVisible()
    user.paste("7" + "." * 80)
    assert user.puzzle.type_name == "sudoku" and user.window.board.isVisible()


def test_the_library_is_narrowed_by_rule_type_and_level(user):
    user.press("library")
    library, view = user.gallery.library, user.gallery.library.view
    until(lambda: view.pictures)
    assert view.tiles[-1].subject not in view.pictures  # it is out of sight
    library.search.setText("THERMO 9x9")
    assert "Heat wave" in titles(view) and all("hermo" in t.lines[0] for t in view.tiles)
    library.search.clear()
    library.type_box.setCurrentText("Kakuro")
    library.level.setCurrentText("Easy")
    assert [tile.lines for tile in view.tiles] == [("Kakuro", "7×7 · easy")]
    library.search.setText("no such thing")
    assert library.count.text() == "No stored puzzles"


def test_the_library_opens_at_its_top_with_each_group_in_one_piece(user):
    user.pick("Kakuro")
    view = user.gallery.library.view
    until(lambda: view.tiles)
    assert not view.heading_height
    user.press("library")
    groups = [name for name, _ in groupby(tile.group for tile in view.tiles)]
    assert groups == [kind.label for kind in puzzle_types().values()]
    assert view.heading_height and view.currentRow() == 0


def test_a_thumbnail_shows_its_grid_on_dark_paper(qapp):
    palette = QPalette(QColor("#353a45"), QColor("#262a32"))
    palette.setColor(QPalette.Base, QColor("#1b1e24"))
    palette.setColor(QPalette.Text, QColor("#e6e9ef"))
    picture = thumbnail(mp.Sudoku(9), 140, palette)
    inside_a_box = [picture.pixelColor(x, 10).lightness() for x in range(8, 40)]
    assert max(inside_a_box) - min(inside_a_box) >= 15 and min(inside_a_box) >= 50


def test_a_puzzle_saved_to_the_library_is_listed_opened_and_removed(user):
    user.type((0, 0), "7")
    user.solve()
    user.press("store", "Birthday <b>square")
    user.press("library")
    library = user.gallery.library
    library.search.setText("birthday <b>")
    user.answering(lambda: click_tile(library.view, "Birthday <b>square"), "Don't Save")
    assert (user.puzzle.get(0, 0), user.puzzle.get(0, 1)) == (7, None)
    assert user.window.document.source is None
    user.press("library")
    user.answering(library.remove.trigger, "Remove")
    until(lambda: not library.view.tiles)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every name is Unicode")
def test_odd_and_damaged_files_are_listed_first(user, private_home):
    folder = private_home / "library"
    folder.mkdir(parents=True)
    write([Session(mp.Sudoku(4))], folder / os.fsdecode(b"caf\xe9.json"))
    (folder / "torn.json").write_text("{")
    user.press("library")
    view = user.gallery.library.view
    click_tile(view, "torn")
    assert titles(view)[:2] == [r"caf\xe9", "torn"]
    assert "torn.json" in user.gallery.message.text() and QApplication.activeModalWidget() is None
