import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
)

import matrixpuzzles as mp
from matrixpuzzles.generator.catalog import offer_for
from matrixpuzzles.gui.dialogs.error_report import ErrorReporter
from matrixpuzzles.gui.theme import colours
from matrixpuzzles.logic.lessons import lessons
from matrixpuzzles.model.rules.catalog import rule_kinds
from window_user import until

LAUNCH = """
import sys
from PySide6.QtCore import QTimer
from matrixpuzzles.gui import app

def launch(application, file, launch=app.launch):
    workbench = launch(application, file)
    print(sorted({"numba", "ortools", "scipy", "pyqtgraph", "openpyxl"} & set(sys.modules)))
    assert "matrixpuzzles.gui.help.window" not in sys.modules
    document = workbench.windows[0].document
    document.replaced.connect(lambda session: print(session.puzzle))
    document.replaced.connect(lambda: QTimer.singleShot(0, workbench.close_windows))
    return workbench

app.launch = launch
sys.exit(app.main(sys.argv[1]))
"""


def test_the_application_starts_light_opens_its_file_and_ends_cleanly(tmp_path):
    (tmp_path / "a.txt").write_text("8 . .\n. . .\n. . .\n")
    command = [sys.executable, "-P", "-c", LAUNCH, str(tmp_path / "a.txt")]
    ended = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ended.stdout.split()[:3] == ["[]", "8", "."]
    assert "Traceback" not in ended.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_missing_display_is_named():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, "-m", "matrixpuzzles"]
    ended = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert ended.returncode == 2
    assert "no display" in ended.stderr


def test_no_two_commands_share_a_shortcut(user):
    keys = Counter(k.toString() for a in user.window.findChildren(QAction) for k in a.shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_command_is_in_a_menu_and_has_a_tip(user):
    for action in user.window.commands.findChildren(QAction):
        assert action.statusTip()
        assert any(each.inherits("QMenu") for each in action.associatedObjects()), action.text()


def test_every_control_has_a_name_for_screen_readers(user):
    window = user.window
    user.pick("Sudoku")
    kinds = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit)
    for panel in (window.stage, user.gallery, window.progress, window.check, window.path):
        for control in (each for kind in kinds for each in panel.findChildren(kind)):
            is_part = isinstance(control.parent(), kinds) or control.window() is not window
            text = control.text() if isinstance(control, QAbstractButton) else ""
            assert is_part or control.accessibleName() or text, control


def test_text_from_a_file_is_never_taken_for_html(user):
    puzzle, markup = mp.Sudoku(4), "<img src=x><b>"
    puzzle.about = replace(puzzle.about, title=markup, author=markup, note=markup, level=markup)
    user.show(puzzle)
    showing = [label for label in user.window.findChildren(QLabel) if markup in label.text()]
    assert len(showing) >= 3
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}


def test_theme_and_layout_are_remembered(user):
    _, _, dark = user.window.commands.themes.actions()
    dark.trigger()
    dark_text = colours().text
    user.window.docks.side.hide()
    user.window.close()
    window = user.workbench.open_window()
    assert window.docks.side.isHidden()
    assert window.commands.themes.checkedAction().data() == "dark"
    window.commands.themes.actions()[1].trigger()
    assert colours().text != dark_text


def test_a_dark_menu_has_an_edge_against_the_board(user):
    user.window.commands.themes.actions()[2].trigger()
    picture = user.window.export_menu.grab().toImage()
    edge = picture.pixelColor(0, picture.height() // 2)
    user.window.commands.themes.actions()[1].trigger()
    assert edge.lightness() > 70


def test_help_holds_the_documents_the_rules_and_the_shortcuts(user):
    user.press("puzzle_help")
    window = user.window.side_windows.help
    text = window.page.toPlainText()
    assert mp.Cryptosum.instructions in text
    assert all(kind.label in text for kind in rule_kinds().values())
    user.press("shortcuts")
    assert "Finish the board" in window.page.toPlainText()
    for row in range(window.topics.count()):
        window.topics.setCurrentRow(row)
        assert len(window.page.toPlainText()) > 200, window.topics.currentItem().text()
    changes = []
    window.page.document().contentsChanged.connect(lambda: changes.append(1))
    window.show_topic("Reference")
    assert 0 < len(changes) < 10  # each lays the whole page out


def test_a_block_is_selected_by_its_name(user):
    user.press("go_to", "r2c2:r3c3")
    assert user.window.board.selection.cells() == [(1, 1), (1, 2), (2, 1), (2, 2)]
    user.press("go_to", "r9c9")
    assert user.message == "r9c9 is outside the 5×5 board."


def test_an_unexpected_error_shows_a_report_and_the_session_lives_on(user):
    reporter = ErrorReporter(user.window)
    for _ in range(3):
        reporter.hook(ValueError, ValueError("never seen before"), None)
    until(lambda: reporter.dialog)
    reporter.dialog.copy.click()
    assert QApplication.clipboard().text().count("ValueError: never seen before") == 1
    reporter.dialog.close()
    user.type((0, 0), "7")
    assert user.puzzle.get(0, 0) == 7


def test_the_generator_can_be_stopped_and_repeats_by_seed(user):
    def generate(dialog):
        dialog.type_box.setCurrentText("Sudoku")
        dialog.size_box.setValue(4)
        levels = map(dialog.level.model().item, range(dialog.level.count()))
        offered = tuple(level.text() for level in levels if level.isEnabled())
        assert offered == offer_for(mp.Sudoku).levels_at(4)
        dialog.level.setCurrentText("easy")
        dialog.seed.setText("5")
        dialog.go.click()
        dialog.reject()
        assert dialog.isVisible()
        assert not dialog.worker.busy
        dialog.go.click()

    user.press("generate", generate)
    first = user.puzzle
    user.session.set_playing(True)
    user.press("generate", generate)
    assert user.window.play.commands.play.isChecked()
    assert first.shape == (4, 4)
    assert first.pinned.any()
    assert user.puzzle == first


def test_the_generator_takes_a_variant_with_further_rules(user):
    def generate(dialog):
        dialog.type_box.setCurrentText("Sudoku")
        dialog.size_box.setValue(6)
        dialog.variant.setCurrentText("thermo")
        dialog.level.setCurrentText("easy")
        dialog.extras["anti-king"].click()
        dialog.other_rules.setText("values 0-5; ")
        dialog.seed.setText("1")
        dialog.go.click()

    user.press("generate", generate)
    assert {rule.kind.name for rule in user.puzzle.rules} == {"increasing", "anti-king", "values"}
    assert user.puzzle.about.title == "Easy Anti-king Thermo Sudoku 6×6"


def test_a_technique_is_asked_for_and_then_read_about_from_its_hint(user, qtbot):
    def generate(dialog):
        dialog.type_box.setCurrentText("Sudoku")
        dialog.size_box.setValue(6)
        for passed in ("Innies and outies", "Last in a sum", "Swordfish"):
            dialog.technique.setCurrentText(passed)
        assert dialog.variant.currentText() == "classic"
        dialog.technique.setCurrentText("Innies and outies")
        assert (dialog.variant.currentText(), dialog.level.currentText()) == ("killer", "medium")
        assert not dialog.level.model().item(0).isEnabled()
        dialog.seed.setText("1")
        dialog.go.click()

    user.press("generate", generate)
    assert "Innies and outies" in [step.technique for step in mp.hints(user.puzzle).steps]
    play = user.window.play
    play.commands.hint.trigger()
    qtbot.waitUntil(lambda: play.card.title.text() == "Where to look")
    assert play.card.lesson.isHidden()
    play.card.next.click()
    play.card.lesson.click()
    assert user.window.side_windows.help.page.toPlainText().startswith(play.card.title.text())


def test_help_links_every_technique_to_its_illustrated_page(user):
    user.press("techniques")
    window = user.window.side_windows.help
    document = window.page.document()
    links = re.findall(r'href="(technique:[^"]+)"', window.page.toHtml())
    pages = {QUrl(link).path(): QUrl(link) for link in links}
    assert pages.keys() == lessons().keys()
    for lesson in {each.home: each for each in lessons().values()}.values():
        window.page.anchorClicked.emit(pages[lesson.name])
        assert lesson.about in window.page.toPlainText()
        assert document.resource(document.ResourceType.ImageResource, QUrl("example")).width() > 99
    window.page.anchorClicked.emit(QUrl("technique:"))
    assert window.page.toPlainText().startswith("Techniques")


def test_the_lab_opens_in_a_window_of_its_own(user):
    user.press("lab")
    assert user.window.side_windows.lab.isWindow()
    assert user.window.side_windows.lab.isVisible()
