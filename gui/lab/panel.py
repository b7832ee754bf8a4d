"""The lab: runs a doubling experiment in the background and shows it as it grows."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.lab import journal
from matrixpuzzles.lab.experiment import Experiment
from matrixpuzzles.lab.export import KINDS, export, export_all
from matrixpuzzles.lab.findings import Findings
from matrixpuzzles.lab.plan import Plan
from matrixpuzzles.search.registry import AUTO

from ..dialogs.questions import file_to_write
from ..document import as_sentence
from ..icons import set_icon
from ..widgets import button, label, plain_tip, scrolling
from ..work.waiting import Cancelled
from ..work.worker import Task, Worker
from .plan_form import PlanForm
from .results import Results

_SNAPSHOT_SECONDS = 0.4
_DRAWING_SECONDS = 0.04
_FORM_WIDTH = 330


@dataclass(frozen=True)
class _Snapshot:
    findings: Findings
    activity: str
    share_done: float

    @classmethod
    def at(cls, experiment: Experiment) -> "_Snapshot":
        return cls(experiment.findings(), experiment.activity, experiment.share_done)


def _work(
    experiment: Experiment, predict: tuple[int, ...], show: Callable[[_Snapshot], None], task: Task
) -> _Snapshot:
    """Runs on the worker's thread."""
    shown, due = None, time.monotonic() + _SNAPSHOT_SECONDS
    while not (experiment.done or task.halt.is_set()):
        experiment.step()
        if time.monotonic() > due and not task.awaits_delivery:
            snapshot = _Snapshot.at(experiment)
            task.report(partial(show, snapshot))
            if snapshot.findings != shown:
                _wait_for_drawing(task)
            shown, due = snapshot.findings, time.monotonic() + _SNAPSHOT_SECONDS
    snapshot = _Snapshot.at(experiment)
    if experiment.folder:
        export_all(snapshot.findings, experiment.folder, predict)
    return snapshot


def _wait_for_drawing(task: Task) -> None:
    """The plot holds the interpreter while it is drawn, which must not be on a run's clock."""
    task.wait_for_window()  # it has been given the findings
    task.halt.wait(_DRAWING_SECONDS)  # it has begun to paint them
    task.wait_for_window()  # and has ended


class LabPanel(QWidget):
    busy_changed = Signal(bool)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.export_folder = Path.home()
        self.form, self.results = PlanForm(), Results()
        self.start_button = button("&Start", "Begin a new experiment.", self.start)
        self.stop_button = button("S&top", "Pause. Finished runs are kept on disk.", self.stop)
        self.resume_button = button("&Resume", "Carry on, with any sizes added.", self.resume)
        self.open_button = button("&Open…", "Carry on an earlier experiment.", self._ask_to_open)
        self.export_button = button(
            "&Export…", "Save the table, a report, or the plot.", self._ask_to_export
        )
        self.results.larger_button.clicked.connect(self.run_larger_sizes)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Runs of this size")
        self.status = label(role="muted")
        self._experiment: Experiment | None = None
        self._worker = Worker(self)
        self._worker.busy_changed.connect(self._enable)
        self._worker.busy_changed.connect(self.busy_changed)
        self._lay_out()
        self._enable(False)

    def _lay_out(self) -> None:
        bar, body, fields = QHBoxLayout(), QHBoxLayout(), scrolling(self.form)
        running = (self.start_button, self.stop_button, self.resume_button)
        for each, icon in zip(running, ("solve", "stop", "resume"), strict=True):
            set_icon(each, icon)
            bar.addWidget(each)
        self.progress.setFixedSize(120, 8)
        bar.addSpacing(8)
        bar.addWidget(self.progress)
        bar.addWidget(self.status, 1)
        bar.addWidget(self.open_button)
        bar.addWidget(self.export_button)
        fields.setFixedWidth(_FORM_WIDTH)
        body.addWidget(fields)
        body.addWidget(self.results, 1)
        column = QVBoxLayout(self)
        column.addLayout(body, 1)
        column.addLayout(bar)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def choose_type(self, type_name: str, method: str = AUTO) -> None:
        """Suggest a puzzle type and a method, unless an experiment is on show."""
        if self._experiment is None:
            self.form.choose_type(type_name)
            self.form.choose_method(method)

    def start(self) -> None:
        self._begin(self.form.plan, None)

    def stop(self) -> None:
        self._worker.stop()

    def resume(self) -> None:
        """Carry on in mid-run, or with the methods, sizes and runs that the form now asks for."""
        if self._experiment is None or self.busy:
            return
        running, asked = self._experiment.plan, self.form.plan
        if asked.type != running.type:
            asked = running
        plan = replace(running, methods=asked.methods, sizes=asked.sizes, runs=asked.runs)
        if plan == running and not self._experiment.done:
            self._drive(self._experiment)
        else:
            self._begin(plan, self._experiment.folder)

    def run_larger_sizes(self) -> None:
        """Extend the experiment on show, whatever the form has been changed to since."""
        if self._experiment and (findings := self.results.findings) and not self.busy:
            plan = replace(findings.plan, sizes=findings.extended_sizes)
            self.form.show_sizes(plan.sizes)
            self._begin(plan, self._experiment.folder)

    def open_folder(self, folder: Path) -> None:
        """Show the experiment that a folder holds, and make the runs that it still lacks."""
        try:
            plan = journal.stored_plan(folder)
            if plan is None:
                raise PuzzleError("this folder holds no experiment", source=str(folder))
            self.form.show_plan(plan.checked())
        except PuzzleError as error:
            self._refuse(error)
        else:
            self._begin(plan, folder)

    def export_to(self, path: Path) -> None:
        if self.results.findings is None:
            return
        try:
            export(self.results.findings, path, self.results.sizes_to_predict)
        except PuzzleError as error:
            self._refuse(error)
        else:
            self.status.setText(f"Saved {path.name}.")

    def _begin(self, plan: Plan, folder: Path | None) -> None:
        try:
            plan = plan.checked()
            experiment = Experiment(plan, folder or journal.fresh_folder(plan))
        except PuzzleError as error:
            self._refuse(error)
        else:
            self._experiment = experiment
            self._drive(experiment)

    def _drive(self, experiment: Experiment) -> None:
        self.status.setText("Starting…")
        self.status.setToolTip(plain_tip(f"Kept in {experiment.folder}"))
        work = partial(_work, experiment, self.results.sizes_to_predict, self._show)
        self._worker.start(work, self._show_end, self._refuse)

    def _show(self, snapshot: _Snapshot) -> None:
        self.results.show_findings(snapshot.findings)
        self.status.setText(snapshot.activity)
        self.progress.setValue(round(100 * snapshot.share_done))
        self.export_button.setEnabled(True)

    def _show_end(self, snapshot: _Snapshot) -> None:
        self._show(snapshot)
        ending = "Finished" if self._experiment and self._experiment.done else "Stopped"
        self.status.setText(f"{ending}: {snapshot.findings.plan}.")

    def _refuse(self, error: PuzzleError) -> None:
        self.status.setText(as_sentence(str(error)))

    def _enable(self, busy: bool) -> None:
        for each in (self.form, self.start_button, self.open_button, self.results.larger_button):
            each.setEnabled(not busy)
        self.stop_button.setEnabled(busy)
        self.progress.setVisible(busy)
        self.resume_button.setEnabled(not busy and self._experiment is not None)
        self.export_button.setEnabled(self.results.findings is not None)

    def _ask_to_open(self) -> None:
        start = str(journal.experiments_folder())
        if folder := QFileDialog.getExistingDirectory(self, "Open an experiment", start):
            self.open_folder(Path(folder))

    def _ask_to_export(self) -> None:
        with suppress(Cancelled):
            self.export_to(file_to_write(self, "Export", self.export_folder / "experiment", KINDS))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.stop()  # nothing goes on for hours out of sight
        super().closeEvent(event)
