import errno
import json
import os
import sys
from codecs import BOM_UTF8
from functools import partial

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

import matrixpuzzles as mp
from file_cases import fpuzzles
from matrixpuzzles.formats.overwriting import is_one_session
from matrixpuzzles.formats.writing import FORMATS, write
from matrixpuzzles.gui.dialogs.questions import file_to_write
from matrixpuzzles.gui.play.game import Game
from matrixpuzzles.gui.preferences import Preferences
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.session.session import Session
from window_user import give, until


def sudoku_line(first_row):
    return first_row.ljust(81, ".")


def close(dialog):
    dialog.close()


@pytest.fixture
def saved(user, tmp_path):
    """A file that the window has saved, with one more change made since."""
    user.type((0, 0), "7")
    user.press("save", tmp_path / "work.json")
    user.type((1, 1), "8")
    return tmp_path / "work.json"


def test_a_saved_session_comes_back_with_its_history(user, saved):
    assert user.window.isWindowModified()
    user.press("save")
    assert not user.window.isWindowModified()
    before = user.puzzle
    user.show(mp.Sudoku(4))
    user.window.recent.actions()[0].trigger()
    assert user.puzzle == before
    user.press("undo")
    assert (user.puzzle.get(0, 0), user.puzzle.get(1, 1)) == (7, None)
    user.workbench.preferences.flush()
    assert Preferences().recent_files == [saved]


@pytest.mark.parametrize(("typed", "name"), [("a", "a.json"), ("round 1.5", "round 1.5.json")])
def test_a_saved_name_gets_its_suffix(user, tmp_path, typed, name):
    user.press("save", tmp_path / typed)
    assert json.loads((tmp_path / name).read_bytes())["format"] == "matrixpuzzles"


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [("x", 0, "x.csv"), ("x", 1, "x.png"), ("x.png", 0, "x.png"), ("x.1", 1, "x.1.png")],
)
def test_a_name_gets_the_chosen_suffix_unless_it_has_one_on_offer(
    user, tmp_path, typed, kind, name
):
    def choose(dialog):
        dialog.selectNameFilter(dialog.nameFilters()[kind])
        give(dialog, tmp_path / typed)

    kinds = {".csv": "Table", ".png": "Picture"}
    asking = partial(file_to_write, user.window, "Export", tmp_path / "a.csv", kinds)
    assert user.answering(asking, choose) == tmp_path / name


def test_a_file_that_only_the_added_suffix_names_is_not_replaced_unasked(user, tmp_path):
    (tmp_path / "a.json").write_text("theirs")
    user.press("save", tmp_path / "a", "Cancel")
    assert (tmp_path / "a.json").read_text() == "theirs"
    user.press("save", tmp_path / "a", "Replace")
    assert mp.load(tmp_path / "a.json") == user.puzzle


def test_closing_asks_before_losing_changes(user, saved, tmp_path):
    assert not user.answering(user.window.close, "Cancel")
    assert user.answering(user.window.close, "Save")
    assert mp.load(saved).get(1, 1) == 8


def test_cancelling_the_file_name_keeps_the_window_open(user):
    user.type((0, 0), "7")
    assert not user.answering(user.window.close, "Save", close)


def test_opening_the_same_file_after_saving_it_shows_what_was_saved(user, saved):
    user.press("open", saved, "Save")
    assert user.puzzle.get(1, 1) == 8
    user.press("save")


def test_save_never_writes_over_a_file_in_another_format(user, tmp_path):
    path = tmp_path / "paper.txt"
    path.write_text(sudoku_line("123"))
    user.press("open", path)
    user.press("save", tmp_path / "paper.json")
    assert path.read_text() == sudoku_line("123")


def pick_the_second(dialog):
    dialog.table.selectRow(1)
    dialog.accept()


@pytest.mark.parametrize("first", [3, 200], ids=["small", "over 64 KB"])
def test_one_puzzle_never_replaces_its_collection(user, tmp_path, first):
    def take_the_suggestion(dialog):
        dialog.accept()

    path = tmp_path / "many.json"
    write([Session(mp.MagicSquare(size)) for size in (first, 4, 5)], path)
    before = path.read_bytes()
    user.press("open", path, pick_the_second)
    user.type((0, 0), "7")
    user.press("save", path, "Yes")
    assert "holds other puzzles" in user.message
    user.press("save", take_the_suggestion)
    assert mp.load(tmp_path / "many-2.json").get(0, 0) == 7
    assert path.read_bytes() == before


def test_an_export_never_replaces_its_collection(user, tmp_path):
    path, lines = tmp_path / "many.sdm", f"{sudoku_line('1')}\n{sudoku_line('2')}\n"
    path.write_text(lines)
    user.press("open", path, pick_the_second)
    (action,) = (each for each in user.window.export_menu.actions() if each.data() == ".sdm")
    user.answering(action.trigger, path, "Yes")
    assert path.read_text() == lines


@pytest.mark.parametrize(
    ("before", "after", "is_alone"),
    [(b"", b"\n", True), (BOM_UTF8, b"", True), (b"// mine\n", b"", False), (b"", b"\n{", False)],
)
def test_save_writes_only_over_a_file_that_holds_nothing_else(tmp_path, before, after, is_alone):
    (tmp_path / "a.json").write_bytes(before + encode(Session(mp.Sudoku(4))) + after)
    assert is_one_session(tmp_path / "a.json") == is_alone


def test_each_typed_cryptosum_has_a_result_file_of_its_own(user, private_home):
    for sums in ([3, 4], [17, 18], [17, 18]):
        user.show(mp.Cryptosum([["A", "B"], ["B", "B"]], sums, sums))
        user.solve()
        until(lambda: "stored in" in user.message)
    stored = {path.name: path.read_text("utf-8") for path in (private_home / "results").iterdir()}
    assert len(stored) == 2
    assert "A=1" in stored["cryptosum-2x2.solution.txt"]
    assert "A=8" in stored["cryptosum-2x2-2.solution.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every name is Unicode")
def test_a_file_whose_name_is_not_utf8_is_saved_and_remembered(user, private_home):
    path = private_home / "library" / os.fsdecode(b"caf\xe9.json")
    path.parent.mkdir(parents=True)
    write([Session(mp.Sudoku(4))], path)
    user.paste(path.as_uri())
    assert user.window.windowTitle().startswith(r"caf\xe9.json")
    user.type((0, 0), "3")
    user.press("save")
    assert mp.load(path).get(0, 0) == 3
    user.workbench.preferences.flush()
    assert Preferences().recent_files == [path]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES, errno.EROFS])
def test_a_failed_save_keeps_the_old_file_and_the_board(user, saved, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    old = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    assert not user.answering(user.window.close, "Save")
    assert os.strerror(code) in user.message
    assert saved.read_bytes() == old
    assert user.puzzle.get(1, 1) == 8
    assert user.window.isWindowModified()


def test_a_file_changed_by_another_program_is_not_overwritten_unasked(user, saved, tmp_path):
    saved.write_text("theirs")
    user.press("save", "Cancel")
    user.press("save", "Save As…", tmp_path / "mine.json")
    assert saved.read_text() == "theirs"
    (tmp_path / "mine.json").write_text("theirs again")
    user.press("save", "Overwrite")
    assert mp.load(tmp_path / "mine.json").get(1, 1) == 8


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"format": "matrixpuzzles", "version": 99}', "version 99"), ('{"format": "ma', "line 1")],
)
def test_a_bad_file_is_refused_by_name_and_costs_nothing(user, tmp_path, content, cause):
    user.type((0, 0), "7")
    (tmp_path / "bad.json").write_text(content)
    user.press("open", tmp_path / "bad.json")
    assert user.message.startswith("bad.json")
    assert cause in user.message or "JSON" in user.message
    assert (tmp_path / "bad.json").read_text() == content
    assert user.puzzle.get(0, 0) == 7


def test_the_usual_81_characters_can_be_pasted_and_copied(user):
    user.paste(sudoku_line("4.6"))
    assert (user.puzzle.type_name, user.puzzle.get(0, 2)) == ("sudoku", 6)
    QApplication.clipboard().clear()
    user.press("copy_line")
    assert QApplication.clipboard().text().strip() == sudoku_line("4.6")


def test_a_link_carries_a_puzzle_and_its_rules(user):
    killer = mp.Sudoku(9)
    killer.pin(4, 4, 5)
    killer.add_rule("cage 10 r1c1 r1c2")
    user.show(killer)
    user.press("copy_link")
    user.show(mp.MagicSquare(3))
    user.press("paste")
    assert user.puzzle == killer


@pytest.mark.parametrize("kind", [mp.MagicSquare, mp.NumberGrid])
def test_the_type_is_asked_for_where_it_is_in_doubt(user, tmp_path, kind):
    (tmp_path / "nine.txt").write_text("1 2 3\n4 5 6\n7 8 9\n")
    user.press("open", tmp_path / "nine.txt", kind.label)
    assert type(user.puzzle) is kind
    assert user.puzzle.size == 3


@pytest.mark.parametrize("kind", [mp.MagicSquare, mp.NumberGrid])
def test_the_window_asks_where_a_command_would_only_name_the_other_type(user, tmp_path, kind):
    (tmp_path / "dashes.txt").write_text("- 3 7\n4 - 9\n8 2 -\n")
    user.press("open", tmp_path / "dashes.txt", kind.label)
    assert type(user.puzzle) is kind
    user.paste("- 2 7\n4 - 9\n8 3 -\n")  # the board's own type settles it
    assert (type(user.puzzle), user.puzzle.grid[0, 1]) == (kind, 2)
    assert "--type" not in user.message


def test_a_dropped_file_of_many_puzzles_opens_as_a_list(user, tmp_path):
    def pick_the_last(dialog):
        assert dialog.table.model().rowCount() == 4
        dialog.table.selectRow(2)
        assert dialog.picked.line == 3
        dialog.table.selectRow(3)
        dialog.accept()

    lines = [sudoku_line("1"), sudoku_line("2"), sudoku_line("3")[:-1], sudoku_line("4")]
    (tmp_path / "many.sdm").write_text("\n".join(lines))
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(tmp_path / "many.sdm")])
    user.answerer.answers.append(pick_the_last)
    event = QDropEvent(QPointF(), Qt.CopyAction, dropped, Qt.LeftButton, Qt.NoModifier)
    user.window.dropEvent(event)
    until(lambda: user.puzzle.get(0, 0) == 4)


def test_every_format_is_in_the_export_menu(user, tmp_path):
    user.paste(sudoku_line("4.6"))
    for form in FORMATS:
        (action,) = (a for a in user.window.export_menu.actions() if a.data() == form.suffix)
        user.answering(action.trigger, tmp_path / "out")
        assert (tmp_path / f"out{form.suffix}").stat().st_size > 80


def test_an_export_says_what_it_would_drop(user):
    user.show(mp.Sudoku(9, diagonals=True))
    user.press("copy_line", "Cancel")
    assert "diagonals" in user.answerer.asked[-1]


def test_a_game_in_progress_opens_on_the_play_tab(user):
    session = Session(mp.Sudoku(4))
    session.set_playing(True)
    user.window.document.replace(session)
    assert user.window.play.isVisible()


def test_a_published_puzzle_says_what_is_left_out_and_is_won_by_its_own_solution(user):
    solution = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]
    cells = [{"value": value, "given": place > 1} for place, value in enumerate(solution)]
    cage = {"cells": ["R1C1", "R1C2"], "value": "4"}
    user.paste(fpuzzles(4, cells, killercage=[cage], fogofwar=["R1C1"]))
    assert "the fog" in user.message and "solution breaks the rules" in user.message
    assert user.puzzle.get(0, 0) is None
    user.press("copy_pad_link")
    assert QApplication.clipboard().text().startswith("https://sudokupad.app/fpuzzles")
    assert "carries the solution" in user.message
    game = user.window.findChild(Game)
    game.set_playing(True)
    assert not user.window.commands.undo.isEnabled()
    user.type((0, 0), "1")
    assert not game.is_won
    user.type((0, 1), "2")
    assert game.is_won
