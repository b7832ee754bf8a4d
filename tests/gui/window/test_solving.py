import numpy as np
import pytest

import matrixpuzzles as mp
from file_cases import CRYPTOSUM
from matrixpuzzles.gui.work import warmup
from matrixpuzzles.gui.work.solving import State
from matrixpuzzles.gui.work.worker import running_tasks
from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.search.contract import Method
from matrixpuzzles.search.curve import Curve, Point
from window_user import pause, until


def is_magic(board):
    sums = {*board.sum(axis=0), *board.sum(axis=1), board.trace(), board[::-1].trace()}
    return len(sums) == 1 and sorted(board.ravel()) == list(range(1, board.size + 1))


def test_a_newcomer_pins_the_block_in_a_big_square_and_solves_it(user):
    user.new("Magic square", 200)
    for value in range(1, 10):
        user.type((50 + (value - 1) // 3, 70 + (value - 1) % 3), str(value))
    pinned = user.puzzle
    assert user.solve().status == "solved"
    assert is_magic(user.puzzle.board)
    assert user.puzzle.board[50:53, 70:73].ravel().tolist() == list(range(1, 10))
    assert user.message.startswith("Solved in")
    user.press("undo")
    assert user.puzzle == pinned
    assert user.can("solve")


def test_a_scrambled_full_board_is_made_magic(user):
    user.show(mp.MagicSquare(12))
    user.type((0, 0), "5")
    user.press("fill")
    assert user.puzzle.board.ravel()[:6].tolist() == [5, 1, 2, 3, 4, 6]
    user.press("scramble")
    user.solve()
    assert is_magic(user.puzzle.board)
    assert user.puzzle.get(0, 0) == 5


@pytest.mark.parametrize("puzzle", [mp.Sudoku(6), mp.NumberGrid([[1, 5], [3, 1]])], ids=repr)
def test_other_types_are_solved(user, puzzle):
    user.show(puzzle)
    assert user.solve().status == "solved"
    assert user.puzzle.is_solved


def test_both_totals_of_a_number_grid_are_told(user):
    user.show(mp.NumberGrid([[1, 5], [3, 1]]))
    user.solve()
    assert "The minimum is 2. The maximum is 8." in user.message


def test_a_note_typed_in_mid_search_survives_its_end(user, dawdle):
    user.press("solve")
    user.see_progress()
    user.window.title_dialog.note.setPlainText("Typed meanwhile")
    user.press("stop")
    user.result()
    assert user.puzzle.about.note == "Typed meanwhile"
    assert EMPTY not in user.puzzle.board


def test_a_cryptosums_result_is_stored_beside_its_file(user, tmp_path):
    (tmp_path / "letters.txt").write_text(CRYPTOSUM)
    user.press("open", tmp_path / "letters.txt")
    user.solve()
    until(lambda: "stored in" in user.message)
    assert "The answer is 21, after 131,137 invalid" in user.message
    stored = (tmp_path / "letters.solution.txt").read_text("utf-8")
    assert "18 16 22 19 ?=21" in stored
    user.press("save_result", tmp_path / "mine")
    assert (tmp_path / "mine.txt").read_text("utf-8") == stored


def test_a_half_typed_cryptosum_is_refused_with_the_place(user):
    user.new("Cryptosum", 3)
    user.press("solve")
    until(lambda: user.can("solve"))
    assert user.message == "r1c1 has no symbol yet."


def test_a_clash_is_named_and_marked_and_the_nearest_board_can_be_had(user):
    user.show(mp.MagicSquare(4))
    for cell, text in {(0, 0): "1", (0, 1): "2", (0, 2): "3", (3, 3): "9"}.items():
        user.type(cell, text)
    assert user.solve().status == "impossible"
    assert "r1c1=1" in user.message
    (mark,) = user.window.board._highlights["conflict"]
    assert (0, 0) in mark.cells
    assert (3, 3) not in mark.cells
    user.press("nearest")
    until(lambda: EMPTY not in user.window.board.puzzle.board)
    user.press("stop")
    assert user.result().status == "impossible"
    assert EMPTY not in user.puzzle.board
    user.type((0, 0), "16")
    assert not user.window.board._highlights["conflict"]


def test_stop_leaves_the_best_board_and_resume_goes_on_with_the_same_search(user, dawdle):
    user.press("solve")
    user.see_progress()
    assert (user.puzzle.board == EMPTY).all()
    assert EMPTY not in user.window.board.puzzle.board
    user.press("stop")
    first = user.result()
    assert first.status == user.session.search.status == "stopped"
    assert EMPTY not in user.puzzle.board
    user.press("resume")
    assert not user.message.startswith("Stopped")
    user.see_progress()
    user.press("stop")
    assert user.result().tested > first.tested
    assert len(dawdle.starts) == 1


def test_stop_answers_while_a_slice_will_not_end(user, dawdle):
    user.press("solve")
    user.see_progress()
    dawdle.may_go_on.clear()
    until(lambda: dawdle.is_held)
    user.press("stop")
    assert user.window.status.search.text().startswith("Stopped")
    user.press("resume")
    dawdle.may_go_on.set()
    user.press("stop")
    assert user.result().status == "stopped"
    assert len(dawdle.starts) == 1


def test_an_edit_in_mid_search_lands_on_the_board_in_view_and_resume_starts_there(user, dawdle):
    user.press("solve")
    user.see_progress()
    user.type((0, 0), "25")
    edited = user.puzzle
    assert edited.board[0].tolist() == [25, 2, 3, 4, 5]
    until(lambda: dawdle.closed)
    assert user.puzzle == edited
    user.press("resume")
    until(lambda: len(dawdle.starts) == 2)
    assert dawdle.starts[1][0] == edited


def test_a_late_result_never_lands_on_a_newer_board(user, dawdle):
    user.press("solve")
    user.see_progress()
    dawdle.may_go_on.clear()
    user.new("Magic square", 5, answers=["Don't Save"])
    dawdle.may_go_on.set()
    until(lambda: dawdle.closed)
    pause(20)
    assert user.puzzle == user.window.board.puzzle == mp.MagicSquare(5)
    assert not user.can("resume")


def test_a_search_saved_while_it_runs_resumes_after_a_reload(user, dawdle, tmp_path):
    user.window.progress.settings.editors["herd_size"].setValue(12)
    user.window.progress.seed.setText("77")
    user.press("solve")
    user.see_progress()
    user.press("save", tmp_path / "running.json")
    assert user.window.solving.state is State.RUNNING
    user.show(mp.Sudoku(4))
    user.press("open", tmp_path / "running.json")
    assert (user.session.search.method, user.session.search.seed) == ("dawdle", 77)
    user.press("resume")
    until(lambda: len(dawdle.starts) == 2)
    puzzle, options = dawdle.starts[1]
    assert EMPTY not in puzzle.board
    assert options.settings == {"herd_size": 12}


def test_a_compile_shows_as_progress_and_the_window_closes_in_the_midst_of_it(user, dawdle):
    dawdle.loaded.clear()
    user.press("solve")
    until(lambda: "Getting the method ready" in user.window.status.search.text())
    assert user.answering(user.window.close)
    until(lambda: not running_tasks())


def test_during_a_search_the_bar_shows_how_far_its_compiler_has_come(user, dawdle, monkeypatch):
    monkeypatch.setattr("matrixpuzzles.gui.panels.status.shares_done", lambda: [0.4])
    dawdle.loaded.clear()
    user.press("solve")
    bar = user.window.status._bar
    assert (bar.value(), bar.maximum()) == (40, 100)


def test_a_fault_in_a_method_is_reported_and_leaves_its_best_board(user, dawdle, qtbot):
    user.press("solve")
    user.see_progress()
    with qtbot.captureExceptions() as faults:
        dawdle.is_faulty = True
        until(lambda: user.can("solve"))
    assert [kind for kind, _, _ in faults] == [AssertionError]
    assert EMPTY not in user.puzzle.board


def test_step_advances_one_slice_and_the_curve_shows_generations(user, dawdle):
    for count in (1, 2, 3):
        user.press("step")
        assert user.result().tested == count
    curve = user.window.progress.details.curve.lines
    assert curve.by_generation
    assert [generation for generation, _ in curve.mean] == [1, 2, 3]
    assert all(mean > best for mean, best in zip(curve.mean, curve.best, strict=True))
    assert not user.window.progress.details.curve.grab().isNull()
    assert dawdle.starts[0][1].watched
    user.press("stop")
    assert len(user.session.history.past) == 1


def test_a_watched_search_rests_between_slices_and_still_stops(user, dawdle):
    user.window.progress.speed.setCurrentIndex(1)
    user.window.solving.set_pause(3600)
    user.press("solve")
    user.see_progress()
    user.press("stop")
    assert user.result().tested == 1
    assert dawdle.starts[0][1].watched


def test_warming_up_prepares_the_methods_for_the_puzzle_in_view_first(monkeypatch):
    prepared = []

    class Slow(Method):
        def __init__(self, type_name):
            self.types = (type_name,)

        def prepare(self):
            prepared.append(self.types[0])
            yield

        search = None

    methods = [Slow(name) for name in ("magic-square", "cryptosum", "sudoku")]
    monkeypatch.setattr(warmup, "all_methods", lambda: methods)
    job = warmup.WarmUp(mp.Sudoku(4))
    job.step()
    job.may_go_on.clear()
    job.step()
    assert prepared == ["sudoku"]
    job.may_go_on.set()
    job.run()
    assert (len(prepared), job.share_done) == (3, 1)


def test_a_long_curve_is_thinned_and_keeps_both_ends():
    curve = Curve()
    for step in range(10_000):
        curve.add(Point(step, 10_000 - step, None, None))
    seconds = [point.seconds for point in curve.points]
    assert (seconds[0], seconds[-1]) == (0, 9_999)
    assert len(seconds) < 500
    assert np.diff(seconds).max() < 100


@pytest.mark.parametrize("between", [(), ("undo", "redo")], ids=["at once", "after redo"])
def test_solving_again_is_a_real_search_from_the_users_own_values(user, dawdle, between):
    user.show(mp.MagicSquare(3))
    user.type((0, 0), "8")
    assert user.solve().puzzle.is_solved
    for command in between:
        user.press(command)
    user.choose_method("dawdle")
    user.press("solve")
    user.see_progress()
    assert dawdle.starts[-1][0].grid.count() == 1


@pytest.mark.parametrize("interruption", ["edit", "reload"])
def test_resume_carries_on_the_clock_the_count_and_the_curve(user, dawdle, tmp_path, interruption):
    user.press("solve")
    user.see_progress()
    user.press("stop")
    first, drawn = user.result(), user.window.progress.details.curve.lines.best
    if interruption == "edit":
        user.type((0, 0), "25")
    else:
        user.press("save", tmp_path / "stopped.json")
        user.show(mp.Sudoku(4))
        user.press("open", tmp_path / "stopped.json")
    assert user.window.progress.details.curve.lines.best == drawn != []
    board = user.puzzle
    user.press("step")
    second = user.result()
    assert dawdle.starts[1][0] == board
    assert second.tested == first.tested + 1
    assert second.seconds > first.seconds
    assert second.curve[:-1] == first.curve
    assert second.curve[-1].generation == first.curve[-1].generation + 1
    assert second.cost <= board.cost
    user.press("stop")
    user.press("solve")
    user.see_progress()
    assert user.window.solving.latest.result.curve[0].generation == 1


def test_the_search_for_the_nearest_board_resumes_after_a_reload(user, tmp_path):
    user.show(mp.MagicSquare(3))
    user.type((1, 1), "1")
    user.solve()
    user.press("nearest")
    until(lambda: EMPTY not in user.window.board.puzzle.board)
    user.press("stop")
    first = user.result()
    user.press("save", tmp_path / "nearest.json")
    user.show(mp.Sudoku(4))
    user.press("open", tmp_path / "nearest.json")
    user.press("resume")
    until(lambda: "nearest" in user.window.status.search.text())
    user.press("stop")
    assert user.result().cost <= first.cost
    assert user.result().seconds > first.seconds
