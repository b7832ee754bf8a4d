import time
from itertools import count

import pytest
from PySide6.QtTest import QTest

import matrixpuzzles as mp
from matrixpuzzles.search.analysis import Prospects
from window_user import until


@pytest.fixture
def setter(user):
    user.show(mp.MagicSquare(3))
    user.window.docks.reveal(user.window.check)
    return user.window.check


def verdict(user):
    until(lambda: not user.window.check.survey.is_working)
    return user.window.check.verdict.text()


def marks(user, layer):
    return user.window.board._highlights.get(layer, ())


def test_the_verdict_follows_the_edits(user, setter):
    assert verdict(user) == "Exactly 8 solutions"
    user.type((0, 0), "8")
    assert setter.verdict.text() == "Not known yet"
    user.type((0, 1), "1")
    assert verdict(user) == "Unique"
    assert user.window.status.verdict.text() == "Check: unique"
    user.type((1, 1), "4")
    assert verdict(user) == "No solution"
    until(lambda: not any(check.is_working for check in setter.checks))
    assert "r2c2=4" in setter.explanation.text()
    assert (1, 1) in marks(user, "conflict")[0].cells
    assert user.message.startswith("No solution. ")
    user.press("undo")
    assert user.message == user.puzzle.task()
    assert not marks(user, "conflict")


def test_setter_and_player_read_the_rules_in_use(user, setter):
    with user.window.board.session.edit("Add") as draft:
        draft.puzzle.add_rule("thermo r1c1 r1c2")
    user.press("describe")
    told = "increase from the bulb"
    assert told in user.message and told in user.window.title_dialog.stated_rules.text()
    user.window.docks.reveal(user.window.play)
    until(lambda: told in user.window.play.stated_rules.text())
    user.enter("set")
    user.press("undo")
    user.enter("play")
    assert told not in user.message + user.window.play.stated_rules.text()


def test_wrong_entries_are_told_from_a_bad_puzzle(user, setter):
    user.type((0, 0), "8")
    user.press("type_pins")
    user.type((1, 1), "4")
    assert verdict(user) == "Exactly 2 solutions"
    assert "r2c2 is wrong" in setter.explanation.text()
    assert marks(user, "wrong entries")[0].cells == ((1, 1),)


def test_stepping_through_solutions_leaves_the_session_alone(user, setter):
    verdict(user)
    seen = set()
    for _ in range(9):
        setter.browser.forward.click()
        assert user.window.board.puzzle.is_solved
        seen.add(user.window.board.puzzle.board.tobytes())
    assert len(seen) == 8
    user.type((0, 0), "8")
    assert user.window.board.puzzle == user.puzzle
    assert user.puzzle.grid.count() == 1


def test_possible_values_and_redundant_clues_show_until_play_begins(user, setter):
    user.type((0, 0), "8")
    user.type((1, 1), "5")
    setter.shows_values.setChecked(True)
    setter.shows_redundant.setChecked(True)
    until(lambda: not any(check.is_working for check in setter.checks))
    assert marks(user, "possible values")[0].candidates[0, 1] == [1, 3]
    assert marks(user, "redundant clues")[0].cells == ((1, 1),)
    setter.browser.switch.click()
    user.enter("play")
    assert not marks(user, "possible values")
    assert not marks(user, "redundant clues")
    assert not user.window.board.is_previewing
    assert not user.window.status.verdict.text()


def test_forced_cells_and_counts_show_on_the_board_and_for_the_current_cell(user, setter):
    user.type((0, 0), "8")
    setter.shows_values.setChecked(True)
    until(lambda: not setter.values.check.is_working)
    (shown,) = marks(user, "possible values")
    assert (shown.forced, shown.counts[0, 1]) == ({(1, 1), (2, 2)}, {1: 1, 3: 1})
    user.window.board.go_to((0, 1))
    words = " ".join(setter.values.current.text().split())
    assert words == "In r1c2, 1 leaves 1 solution, 3 leaves 1."
    user.window.board.go_to((1, 1))
    assert setter.values.current.text() == "r2c2 must be 5."


def test_a_quick_answer_replaces_the_last_without_a_blank(user, setter):
    setter.values.check._grace.setInterval(10**6)
    setter.shows_values.setChecked(True)
    until(lambda: not setter.values.check.is_working)
    shown = []
    setter.values.check.changed.connect(lambda: shown.append(marks(user, "possible values")))
    user.type((0, 0), "8")
    until(lambda: not setter.values.check.is_working)
    assert [each.candidates[0, 1] for (each,) in shown] == [[1, 3]]


def test_a_slow_answer_leaves_no_old_one_on_show_and_untried_values_in_doubt(
    user, setter, monkeypatch
):
    user.type((0, 0), "8")
    setter.shows_values.setChecked(True)
    until(lambda: not setter.values.check.is_working)
    setter.values.check._grace.setInterval(1)
    monkeypatch.setattr(Prospects, "_cover", lambda _: (time.sleep(0.002) for _ in count()))
    user.press("undo")
    until(lambda: any(each.doubted[0, 1] for each in marks(user, "possible values")))
    (shown,) = marks(user, "possible values")
    assert (shown.doubted[0, 1], shown.forced) == (set(range(1, 10)), set())
    assert setter.values.current.text().startswith("Not known yet for r1c1: 1, 2, 3")


def test_counting_goes_on_to_the_end(user, setter):
    user.show(mp.Sudoku(4))
    assert verdict(user) == "At least 100 solutions"
    setter.count_on.click()
    until(lambda: not setter.count.is_working)
    assert user.window.status.verdict.text() == "Check: exactly 288 solutions"
    assert setter.count_on.isHidden()
    user.type((0, 0), "1")
    assert verdict(user) == "Exactly 72 solutions"


def test_a_stopped_count_goes_on_from_where_it_was(user, setter):
    user.show(mp.Sudoku(9))
    verdict(user)
    setter.count_on.click()
    until(lambda: setter.count.seen and setter.count.seen[0] > 100)
    setter.count_on.click()
    until(lambda: not setter.count.is_working)
    reached, counts = setter.count.seen[0], []
    assert setter.verdict.text() == f"At least {reached:,} solutions"
    setter.count.changed.connect(lambda: counts.extend((setter.count.seen or ())[:1]))
    setter.count_on.click()
    until(lambda: counts[-1] > reached)
    assert min(counts) == reached


def test_a_big_board_is_checked_only_when_asked(user, setter):
    square = mp.MagicSquare(60)
    square.pin(0, 0, 1)
    square.pin(9, 9, 1)
    user.show(square)
    assert verdict(user) == "Not known yet"
    setter.insist.click()
    assert verdict(user) == "No solution"


def test_title_author_and_note_are_saved_as_typed(user, tmp_path):
    user.press("describe")
    dialog = user.window.title_dialog
    QTest.keyClicks(dialog.title, "<b>Mine")
    QTest.keyClicks(dialog.author, "Me")
    QTest.keyClicks(dialog.note, "Start in the middle.")
    user.press("save", tmp_path / "mine.json")
    about = mp.load(tmp_path / "mine.json").about
    assert (about.title, about.author, about.note) == ("<b>Mine", "Me", "Start in the middle.")
    user.press("undo")
    assert not dialog.title.text()


def test_the_next_puzzle_is_not_spoiled(user, setter):
    setter.shows_values.setChecked(True)
    until(lambda: marks(user, "possible values"))
    user.show(mp.Sudoku(4))
    until(lambda: not any(check.is_working for check in setter.checks))
    assert not marks(user, "possible values")


def test_checks_rest_while_the_lab_takes_times(user, setter):
    user.type((0, 0), "8")
    user.window.side_windows.lab_busy_changed.emit(True)
    assert verdict(user) == "Not known yet"
    user.window.side_windows.lab_busy_changed.emit(False)
    assert verdict(user) == "Exactly 2 solutions"


def test_make_a_puzzle_is_one_step_of_undo(user):
    user.show(mp.Sudoku(4))
    empty = user.puzzle
    user.press("make_puzzle", lambda dialog: dialog.go.click())
    assert user.message.startswith("No medium puzzle was found on this board. This one is easy")
    assert user.puzzle.vacant.any() and mp.count(user.puzzle).count == 1
    user.press("undo")
    assert user.puzzle == empty
