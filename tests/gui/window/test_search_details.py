from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

import matrixpuzzles as mp
from window_user import until


@pytest.fixture
def details(user):
    user.show(mp.MagicSquare(8))
    user.choose_method("evolution")
    user.window.progress.seed.setText("1")
    user.window.progress.details_switch.click()
    return user.window.progress.details


def test_a_newcomer_meets_no_cost_and_no_seed(user, dawdle):
    user.press("solve")
    user.see_progress()
    user.press("stop")
    user.result()
    words = " ".join(each.text() for each in user.window.findChildren(QLabel) if each.isVisible())
    assert "Stopped after" in words and "cost" not in words.lower() and "Seed" not in words


def test_any_member_is_shown_on_the_board_and_changes_nothing(user, details):
    solution, view, board = user.solve().puzzle, details.population, user.window.board
    QTest.mouseClick(view, Qt.LeftButton, pos=view.bar_of(14).center().toPoint())
    assert board.puzzle.cost == view.costs[14] > 0 and user.puzzle == solution
    QTest.keyClick(view, Qt.Key_Right)
    assert view.caption == f"Member 16 of 16: cost {board.puzzle.cost}"
    assert details.figures["Cost"].text() == str(board.puzzle.cost)
    assert not details.grab().isNull()
    for leave in (
        lambda: QTest.keyClick(view, Qt.Key_Escape),
        lambda: user.window.progress.details_switch.click(),
    ):
        QTest.keyClick(view, Qt.Key_End)
        leave()
        assert board.puzzle == solution
    view.chosen.emit(15)
    user.type((0, 0), "1")
    assert board.puzzle == user.puzzle and not board.is_previewing


def test_a_chosen_member_is_followed_from_step_to_step(user, details):
    for _ in range(4):
        user.press("step")
        user.result()
    details.population.chosen.emit(1)
    user.press("step")
    user.result()
    assert user.window.board.puzzle.cost == details.population.costs[1]


@pytest.mark.parametrize("order", [8, 40])
def test_after_an_edit_the_cost_is_that_of_the_board(user, details, order):
    user.show(mp.MagicSquare(order))
    user.solve()
    assert details.figures["Cost"].text() == "0"
    user.window.board.go_to((1, 2))
    user.press("clear")
    assert details.figures["Cost"].text() != "0"
    until(lambda: details.figures["Cost"].text() == f"{user.puzzle.cost:,}")


def test_a_half_typed_cryptosum_has_no_cost(user, details):
    user.new("Cryptosum", 3)
    assert details.figures["Cost"].text() == "–"


def test_the_operators_are_in_sight_under_the_curve_in_a_low_window(user, details):
    user.window.resize(1280, 720)
    user.window.progress.settings_switch.click()
    user.solve()
    until(details.population.isVisible)
    QTest.qWait(0)  # for the layout
    for name in ("selection", "crossover-operator", "mutation-operator"):
        editor = user.window.progress.settings.editors[name]
        assert editor.visibleRegion().boundingRect() == editor.rect()


def test_two_evolutions_are_compared_and_the_curve_is_exported(user, details, tmp_path):
    first, editors = user.solve(), user.window.progress.settings.editors
    editors["tournament"].setValue(9)
    editors["selection"].setCurrentText("rank")
    second = user.solve()
    assert user.session.search.settings == {"selection": "rank"}
    assert details.curve.previous == first.curve != second.curve
    for name in ("curve.csv", "curve.png", "curve.svg"):
        user.answering(details.export_button.click, tmp_path / name)
    lines = (tmp_path / "curve.csv").read_text().splitlines()
    assert len(lines) == 1 + len({each.generation for each in second.curve})
    assert not QImage(tmp_path / "curve.png").allGray()
    assert ">previous run: evolution, seed 1<" in (tmp_path / "curve.svg").read_text()
    user.press("save", tmp_path / "rank.json")
    user.answering(details.export_button.click, Path("b.csv"))
    assert (tmp_path / "b.csv").exists()  # beside the puzzle
    editors["selection"].setCurrentText("roulette")
    user.press("open", tmp_path / "rank.json")
    assert user.window.progress.settings.values == {"selection": "rank"}
    assert details.curve.previous == ()
