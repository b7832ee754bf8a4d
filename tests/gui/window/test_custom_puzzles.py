"""The panels that know nothing of custom puzzles, on one with holes, regions and formulas."""

import threading

import numpy as np
import pytest

import matrixpuzzles as mp
from matrixpuzzles.formats.writing import FORMATS, losses
from matrixpuzzles.gui.panels import method_chooser
from matrixpuzzles.gui.work.solving import State
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.types.custom import Custom
from window_user import click_tile, until

RULES = [
    "values any 1-4",
    "regions 11x222",
    "increasing each region",
    "formula product(cells) % 3 = 0 for each row",
    "formula r1c1 + r2c1 = r2c3",
    "different each column",
]
SOLUTIONS = [[[2, 3, None], [1, 2, 3]], [[3, 4, None], [1, 3, 4]]]


def puzzle_with(*more):
    puzzle = Custom(2, 3).with_holes(np.array([[0, 0, 1], [0, 0, 0]]))
    for rule in (*RULES, *more):
        puzzle.add_rule(rule)
    return puzzle


def marks(user, layer):
    return user.window.board._highlights.get(layer, ())


def settle(user):
    until(lambda: not any(check.is_working for check in user.window.check.checks))


def test_it_is_solved_counted_and_its_candidates_and_solutions_are_shown(user):
    user.show(puzzle_with())
    setter = user.window.check
    user.window.docks.reveal(setter)
    setter.shows_values.setChecked(True)
    settle(user)
    assert setter.verdict.text() == "Exactly 2 solutions"
    possible = marks(user, "possible values")[0].candidates
    assert (possible[0, 0], possible[1, 0], (0, 2) in possible) == ([2, 3], [1], False)
    shown = []
    for _ in SOLUTIONS:
        setter.browser.forward.click()
        shown.append(user.window.board.puzzle.grid.tolist())
    assert sorted(shown) == SOLUTIONS
    assert user.solve().status == "solved"
    assert user.puzzle.grid.tolist() in SOLUTIONS
    until(lambda: user.window.status.broken.text() == "All rules hold")


def test_a_clash_names_a_rule_for_each_group_once(user):
    user.show(puzzle_with("sum 4 each row"))
    assert user.solve().status == "impossible"
    assert "sum 4 each row" in user.message
    assert list(map(str, marks(user, "conflict")[0].rules)).count("sum 4 each row") == 1


def test_a_search_shows_progress_stops_and_resumes(user):
    holes = np.zeros((12, 12), dtype=bool)
    holes[0, :2] = True
    puzzle = Custom(12, 12).with_holes(holes)
    for rule in ("sum 50 each row", "sum 51 each column", "formula a * b != 6 for each touching"):
        puzzle.add_rule(rule)
    user.show(puzzle)
    user.choose_method("evolution")
    tested = 0
    for command in ("solve", "resume"):
        user.press(command)
        user.see_progress()
        user.press("stop")
        assert user.result().tested > tested and user.window.solving.state is State.STOPPED
        tested = user.result().tested
        assert np.array_equal(user.puzzle.grid.mask, holes)


def test_a_method_that_refuses_names_the_rule_and_is_asked_on_a_worker(user, monkeypatch):
    threads, find_method = set(), method_chooser.find_method

    def watched(*arguments):
        threads.add(threading.current_thread())
        return find_method(*arguments)

    monkeypatch.setattr(method_chooser, "find_method", watched)
    user.show(mp.Sudoku(4))
    user.choose_method("backtracking")
    panel = user.window.progress
    user.window.rules.changes.add(rule := "formula r1c1 * r1c2 * r2c3 = 6")
    until(lambda: not panel.chooser.is_asking)
    assert rule in panel.refusal.text()
    assert threads and threading.main_thread() not in threads
    user.press("solve")
    until(lambda: rule in user.message)
    user.press("undo")
    until(lambda: not panel.chooser.is_asking)
    assert panel.refusal.isHidden()


@pytest.mark.usefixtures("brisk_autosave")
def test_it_is_autosaved_saved_and_kept_in_the_library_whole(user, tmp_path):
    user.show(puzzle_with())
    user.type((0, 0), "2")
    puzzle = user.puzzle
    assert user.window.windowTitle().startswith("Custom 2×3")
    until(lambda: user.window.autosave.is_up_to_date)
    assert decode(user.window.autosave.slot.path.read_bytes()).puzzle == puzzle
    user.press("save", tmp_path / "mine.json")
    user.press("store", "Mine")
    user.show(mp.Sudoku(4))
    user.press("library")
    click_tile(user.gallery.library.view, "Mine")
    assert user.gallery.library.view.current.lines[1] == "2×3"
    assert user.puzzle == puzzle == mp.load(tmp_path / "mine.json")


def test_it_is_exported_in_every_format_that_is_offered(user, tmp_path):
    user.show(puzzle_with())
    for suffix in (form.suffix for form in FORMATS if form.suits(user.puzzle)):
        (action,) = (each for each in user.window.export_menu.actions() if each.data() == suffix)
        consent = ["Export Anyway"] if losses(user.session, suffix) else []
        user.answering(action.trigger, *consent, tmp_path / "out")
        assert user.message == f"Exported as out{suffix}."
    assert mp.load(tmp_path / "out.json") == mp.load(tmp_path / "out.txt") == user.puzzle


def test_a_pasted_sudoku_is_not_taken_for_a_custom_puzzle(user):
    user.show(puzzle_with())
    user.paste("12" + "." * 79, "Open")
    assert type(user.puzzle) is mp.Sudoku


def test_help_explains_groups_and_formulas(user):
    user.press("puzzle_help")
    text = user.window.side_windows.help.page.toPlainText()
    assert all(each in text for each in ("each touching", "each 2x3", "count(1, cells) = 2"))
