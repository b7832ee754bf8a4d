"""The dialog that makes a worksheet. Its preview shows the very puzzles that will be printed."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.generator.offer import Order
from matrixpuzzles.generator.worksheet import Made, Worksheet
from matrixpuzzles.search.job import checked_seed

from ..widgets import SeedField, add_field, button, named, scrolling
from ..work.worker import Worker
from .pages_dialog import PagesDialog, Puzzles
from .worksheet_parts import Kind, PartsTable

_QUIET_MILLISECONDS = 400  # after a change, before the puzzles are made


class WorksheetDialog(PagesDialog):
    stem = "worksheet"

    def __init__(self, parent: QWidget | None, kind: Kind, folder: Path | None = None) -> None:
        super().__init__(parent, "Make a Worksheet", folder)
        self.made: list[Made] = []
        self._store: dict[tuple[Order, int], Made] = {}
        self.worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self.table, self.seed = PartsTable(kind), SeedField()
        self.add = button("&Add a Row", "Another type, size or level", self.table.add_row)
        self.renew = button("Ne&w Puzzles", "Others of the same sorts", self._renew)
        self.stop = button("S&top", "", self._stop)
        self.bar = named(QProgressBar(textVisible=False), "Generating")
        self._lay_out_orders()
        self.per_page.setValue(6)
        self.with_solutions.setChecked(True)
        self._timer.timeout.connect(self._generate)
        self.table.changed.connect(self._await_quiet)
        self.seed.textEdited.connect(self._await_quiet)
        self.worker.busy_changed.connect(self._show_busy)
        self.finished.connect(self._end_work)
        self.open_wide()
        self._renew()

    def _lay_out_orders(self) -> None:
        orders, actions, progress = QWidget(), QHBoxLayout(), QHBoxLayout()
        for each in (self.add, self.renew):
            each.setAutoDefault(False)
            actions.addWidget(each)
        actions.addStretch()
        column = QVBoxLayout(orders)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.table)
        column.addLayout(actions)
        column.addStretch()
        area = scrolling(orders)
        area.setMinimumWidth(
            orders.sizeHint().width() + area.verticalScrollBar().sizeHint().width()
        )
        self.side.insertWidget(0, area, 1)
        add_field(self.fields, "S&eed", self.seed, "The same seed and rows give the same sheet.")
        self.bar.setFixedHeight(8)
        policy = self.stop.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the fields would move from under the pointer
        self.stop.setSizePolicy(policy)
        progress.addWidget(self.bar, 1)
        progress.addWidget(self.stop)
        self.side.insertLayout(self.side.indexOf(self.status), progress)
        self.status.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        first = self.table.rows[0]
        chain = [*first.fields, first.remove, self.add, self.renew, self.heading, self.per_page]
        chain += [self.paper, self.with_solutions, self.asks_name, self.seed, self.stop]
        for before, after in zip(chain, [*chain[1:], self.buttons], strict=True):
            self.setTabOrder(before, after)
        first.type_box.setFocus()

    def puzzles(self) -> Puzzles:
        return [each.puzzle for each in self.made]

    def solutions(self, *, for_preview: bool) -> Puzzles:
        return [each.solution for each in self.made if each.solution]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if event.spontaneous():
            return
        for row in self.table.rows:
            row.list_types(row.kind)
        if not (self.made or self.worker.busy):
            self._generate()  # it was closed before the puzzles were made, or a type has changed

    def reject(self) -> None:
        if self.worker.busy and not self.buttons.underMouse():
            self._stop()
        else:
            super().reject()

    def _renew(self) -> None:
        self.seed.setText(str(checked_seed(None)))
        self._store = {}
        self._generate()

    def _await_quiet(self) -> None:
        self._forget()
        self.say("")
        self._timer.start()

    def _forget(self) -> None:
        self._end_work()
        self.made = []
        self.refresh()

    def _end_work(self) -> None:
        self._timer.stop()
        self.worker.cancel()

    def _generate(self) -> None:
        self._forget()
        try:
            parts = self.table.parts()
            job = Worksheet(parts, self.seed.value, with_solutions=True, store=self._store)
        except PuzzleError as error:
            self._show_busy(False)
            self.refuse(error)
            return
        self.seed.setText(str(job.seed))
        self._show_work(job)
        self.worker.drive(
            job, lambda job: job, update=self._show_work, done=self._take, refused=self.refuse
        )

    def _stop(self) -> None:
        self._end_work()
        self.say("Stopped. Change a row, or press New Puzzles.")

    def _show_busy(self, busy: bool) -> None:
        self.bar.setVisible(busy)
        self.stop.setVisible(busy)

    def _show_work(self, job: Worksheet) -> None:
        self.bar.setMaximum(job.total)
        self.bar.setValue(job.count)
        preparing = "Getting the solver ready. The first time, this can take some seconds…"
        making = f"Making puzzle {min(job.count + 1, job.total):,} of {job.total:,}…"
        self.say(preparing if job.preparing else making)

    def _take(self, job: Worksheet) -> None:
        self.made = job.made
        self.refresh()
