import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from matrixpuzzles.gui.lab.panel import LabPanel
from window_user import Answerer, until


@pytest.fixture
def panel(qtbot):
    made = LabPanel()
    qtbot.addWidget(made)
    made.show()
    made.choose_type("number-grid")
    made.form.runs.setValue(3)
    yield made
    made.stop()
    settle(qtbot, made)


def settle(qtbot, panel):
    qtbot.waitUntil(lambda: not panel.busy, timeout=120_000)


def column(panel, index):
    table = panel.results.table
    return [table.item(row, index).text() for row in range(table.rowCount())]


def test_an_experiment_is_shown_extended_exported_and_opened_again(
    qtbot, panel, tmp_path, private_home
):
    panel.form.methods["rotation"].setChecked(True)
    panel.form.sizes.setText("3, 6")
    panel.start_button.click()
    assert not panel.form.isEnabled()
    settle(qtbot, panel)
    assert column(panel, 0) == ["auto", "rotation"] * 2 and set(column(panel, 6)) == {"3 of 3"}
    panel.results.predict.setValue(1000)
    assert "Size 1,000 should take" in panel.results.words.toPlainText()

    means = column(panel, 2)
    panel.form.sizes.setText("3, 6, 7")
    panel.resume_button.click()
    settle(qtbot, panel)
    assert column(panel, 2)[:4] == means and column(panel, 1)[4:] == ["7", "7"]
    panel.export_to(tmp_path / "table.csv")
    assert len((tmp_path / "table.csv").read_text().splitlines()) == 7

    other = LabPanel()
    qtbot.addWidget(other)
    other.open_folder(next((private_home / "experiments").iterdir()))
    settle(qtbot, other)
    assert other.results.findings == panel.results.findings
    assert other.form.plan == panel.results.findings.plan


def test_stop_answers_in_mid_run_and_resume_carries_on(qtbot, panel):
    panel.form.methods["auto"].setChecked(False)
    panel.form.methods["rotation"].setChecked(True)
    panel.form.sizes.setText("4, 16")
    panel.start()
    qtbot.waitUntil(lambda: "size 16" in panel.status.text(), timeout=120_000)
    panel.stop_button.click()
    settle(qtbot, panel)
    assert panel.status.text().startswith("Stopped") and column(panel, 1) == ["4"]
    panel.resume_button.click()
    assert panel.busy


def test_a_bad_plan_or_folder_is_explained(panel, tmp_path):
    panel.form.sizes.setText("999999")
    panel.start()
    assert "sizes are 1 to" in panel.status.text() and not panel.busy
    (tmp_path / "plan.json").write_text("[")
    panel.open_folder(tmp_path)
    assert "not the plan of an experiment" in panel.status.text()


def test_the_form_follows_the_type_and_passes_on_settings(panel):
    panel.choose_type("sudoku")
    panel.form.methods["evolution"].setChecked(True)
    panel.form.settings["evolution"].editors["crossover"].setChecked(False)
    plan = panel.form.plan.checked()
    assert (plan.share, plan.settings_of("evolution")) == (0.7, {"crossover": False})
    assert panel.minimumSizeHint().width() <= 1280 and panel.minimumSizeHint().height() <= 680


@pytest.fixture
def finished(panel):
    panel.form.sizes.setText("3")
    panel.start_button.click()
    until(lambda: not panel.busy)
    return panel


def test_larger_sizes_are_offered_and_run(finished):
    means = column(finished, 2)
    finished.form.runs.setValue(9)
    assert finished.results.larger_button.isVisible()
    finished.results.larger_button.click()
    until(lambda: not finished.busy)
    assert column(finished, 1) == ["3", "6", "12", "24"] and column(finished, 2)[:1] == means
    finished.results.predict.setValue(777)
    finished.export_to(report := finished._experiment.folder / "mine.md")
    assert "Size 777 should take" in report.read_text("utf-8")


def test_the_table_copies_whole(qtbot, finished):
    finished.results.table.setCurrentCell(0, 1)
    qtbot.keyClick(finished.results.table, Qt.Key_C, Qt.ControlModifier)
    head, line = (each.split("\t") for each in QApplication.clipboard().text().splitlines())
    assert head[:2] == ["method", "N"] and line == [column(finished, i)[0] for i in range(7)]


def test_export_writes_a_picture_and_asks_before_it_replaces_a_file(finished, tmp_path):
    answerer, own = Answerer(), tmp_path / "mine.csv"

    def export(*answers):
        answerer.answers.extend(answers)
        finished.export_button.click()
        assert not answerer.answers and not answerer.unexpected

    own.write_text("mine")
    export(tmp_path / "mine", "Cancel")
    assert own.read_text() == "mine"
    export(tmp_path / "mine", "Replace")
    assert own.read_text().startswith("method,")
    export(tmp_path / "x.png")
    picture = QImage(tmp_path / "x.png")
    assert picture.width() > 1000 and not picture.allGray()
    answerer.deleteLater()


def test_a_number_beyond_a_fields_limit_is_refused_not_cut(qtbot, panel, private_home):
    panel.form.runs.selectAll()
    qtbot.keyClicks(panel.form.runs, "2000000")
    panel.start()
    assert "not 2000000" in panel.status.text() and not (private_home / "experiments").exists()


def test_a_setting_beyond_its_limit_is_refused_not_cut(qtbot, panel):
    panel.choose_type("sudoku")
    panel.form.methods["evolution"].setChecked(True)
    field = panel.form.settings["evolution"].editors["population"]
    field.selectAll()
    qtbot.keyClicks(field, "99999999")
    panel.start()
    assert "setting population" in panel.status.text() and not panel.busy


def test_the_size_axis_claims_no_scale(qtbot, panel):
    panel.form.sizes.setText("3")
    panel.start_button.click()
    settle(qtbot, panel)
    assert panel.results.table.isVisible() and panel.results.words.isVisible()
    assert "x0" not in panel.results.chart._view.getAxis("bottom").labelString()


def test_it_opens_on_the_method_in_use_and_with_no_empty_table(panel):
    panel.choose_type("sudoku", "evolution")
    panel.choose_type("sudoku", "exact")
    assert panel.form.plan.methods == ("evolution",) and not panel.results.table.isVisible()


def test_a_type_without_experiments_is_not_offered(panel):
    panel.choose_type("sudoku")
    panel.choose_type("custom")
    assert (panel.form.plan.type, panel.form.type.findData("custom")) == ("sudoku", -1)


def test_settings_of_one_method_stand_side_by_side(qtbot, panel, private_home):
    panel.choose_type("sudoku")
    panel.form.methods["auto"].setChecked(False)
    panel.form.methods["evolution"].setChecked(True)
    variants = panel.form.variants["evolution"]
    next(each for each in variants.vary.menu().actions() if each.text() == "Truncation").trigger()
    variants.lines.appendPlainText("unchanged")
    panel.form.sizes.setText("4")
    panel.start()
    settle(qtbot, panel)
    shares = [f"selection=truncation truncation={each}" for each in (0.0625, 0.25, 1.0)]
    assert column(panel, 0) == [*shares, "evolution"]
    assert panel.results.words.toPlainText().startswith("At size 4, best first:")
    variants.lines.clear()
    panel.open_folder(next((private_home / "experiments").iterdir()))
    assert panel.form.plan == panel.results.findings.plan
