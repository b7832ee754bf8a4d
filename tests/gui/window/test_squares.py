"""A square's properties, turning the board, and counting up to symmetry."""

import matrixpuzzles as mp
from matrixpuzzles.gui.painting import glyphs
from matrixpuzzles.model.turns import Turn
from window_user import until


def test_the_properties_follow_the_board(user):
    user.show(mp.from_rows([[2, 7, 6], [9, 5, 1], [4, 3, 8]], "magic-square"))
    shown = user.window.statusBar().properties
    assert shown.text() == "Semi-magic, magic, normal, associative"
    with user.session.edit("Clear") as draft:
        draft.puzzle.set(0, 0, None)
    assert shown.text() == ""


def test_an_oblong_board_rotates_and_comes_back(user):
    puzzle = mp.loads("1 . x\n. . .\nless r1c2 r2c3", "custom")
    user.show(puzzle)
    user.type((1, 2), "4")
    user.window.board.finish_typing()
    before = user.puzzle
    user.window.commands.turns[Turn.RIGHT].trigger()
    assert user.puzzle.to_rows() == [[None, 1], [None, None], [4, "x"]]
    assert str(user.puzzle.rules[0]) == "less r2c2 r3c1"
    user.window.grab()
    user.press("undo")
    assert user.puzzle == before
    user.window.grab()


def test_a_rule_that_cannot_turn_is_named(user):
    sudoku = mp.Sudoku(4)
    sudoku.add_rule("indexing column r1c1")
    user.show(sudoku)
    user.window.commands.turns[Turn.HALF].trigger()
    assert "indexing column" in user.message
    assert user.puzzle == sudoku


def test_the_setter_counts_up_to_symmetry(user):
    user.show(mp.new("latin-square", 3))
    setter = user.window.check
    setter.counts_classes.setChecked(True)
    until(lambda: setter.classes.seen == (3, True))
    assert setter.classes_note.text() == "Exactly 3 solutions up to rotation and reflection."


def test_assumed_values_are_news_and_no_fault(user):
    user.show(mp.MagicSquare(3))
    user.paste("23\t\t\n\t20\t\n\t32\t17\n")
    assert "values from 2..89 step 3" in user.message
    assert user.window.stage.notice.tone == "info"


def test_stand_ins_are_named_after_the_animal(qapp, monkeypatch):
    monkeypatch.setattr(glyphs, "can_draw", str.isascii)
    assert glyphs.monograms("🦊🐶🍎") == {"🦊": "Fo", "🐶": "Do", "🍎": "Ap"}
