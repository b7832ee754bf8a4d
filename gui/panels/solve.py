"""The Solve panel: how the search is going in words, with its details and settings on demand."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from matrixpuzzles.search.registry import AUTO
from matrixpuzzles.search.result import Status
from matrixpuzzles.session.session import Session

from ..commands import Commands
from ..document import Document
from ..preferences import Preferences
from ..widgets import SeedField, add_field, button, emphasise, form, label, named, set_role
from ..work.search_run import Request
from ..work.solving import Solving, State
from .disclosure import Disclosure
from .method_chooser import MethodChooser
from .method_settings import MethodSettings
from .search_details import SearchDetails
from .status import member_in_words, search_in_words

_PAUSES = {  # seconds between the steps of a search
    "Off: full speed": 0.0,
    "Fast: 100 steps a second": 0.01,
    "Steady: 10 steps a second": 0.1,
    "Slow: 2 steps a second": 0.5,
}


class SolvePanel(QWidget):
    def __init__(
        self, document: Document, solving: Solving, commands: Commands, preferences: Preferences
    ) -> None:
        super().__init__()
        self._document, self._solving = document, solving
        self.chooser = MethodChooser(document)  # it stands on the toolbar
        self.headline, self.remarks = label(), label()
        self.refusal, self._summary = label(role="problem"), label(role="muted")
        self.speed, self.seed, self.settings = QComboBox(), SeedField(), MethodSettings()
        self.details, self._options = SearchDetails(document, solving, preferences), QWidget()
        self.details_switch = Disclosure("Details", self.details, preferences, "search_details")
        self.settings_switch = Disclosure("Settings", self._options, preferences, "search_settings")
        nearest = commands.nearest
        self._nearest = button("Find the Nearest Board", nearest.statusTip(), nearest.trigger)
        self._lay_out(commands.step)
        self.speed.currentIndexChanged.connect(self._set_speed)
        self.chooser.currentIndexChanged.connect(self._show_method)
        self.chooser.judged.connect(self._show_method)
        document.replaced.connect(self._restore_settings)
        solving.state_changed.connect(self._show_search)
        solving.progressed.connect(self._show_search)
        self._show_method()
        self._show_search()

    def request(self, *, nearest: bool = False) -> Request:
        method, is_watched = self.chooser.currentText() or AUTO, self.speed.currentIndex() > 0
        return Request(method, self.seed.value, self.settings.values, nearest, is_watched)

    def _lay_out(self, step: QAction) -> None:
        emphasise(self.headline, 1.1)
        self.remarks.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 8)
        for widget in (self.headline, self.remarks, self.refusal, self._nearest):
            layout.addWidget(widget)
        layout.addWidget(label("Watch it work", "heading"))
        layout.addLayout(self._watch_row(step))
        layout.addLayout(self._details_row())
        layout.addWidget(self.details, 100)
        layout.addWidget(self.settings_switch)
        layout.addWidget(self._options)
        layout.addStretch(1)
        options, seed = QVBoxLayout(self._options), form()
        add_field(seed, "Seed", self.seed, "The same seed repeats a search, on one core.")
        options.setContentsMargins(0, 0, 0, 0)
        options.addWidget(self.settings)
        options.addLayout(seed)
        options.addWidget(self._summary)
        self.details_switch.show_content()
        self.settings_switch.show_content()
        self.details.export_button.setVisible(self.details_switch.isChecked())

    def _watch_row(self, step: QAction) -> QHBoxLayout:
        self.speed.addItems(list(_PAUSES))
        self.speed.setAccessibleName("Watch speed")
        self.speed.setToolTip("Slow the search down, to see each step on the board")
        stepper = named(QToolButton(), "Step")
        stepper.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        stepper.setMinimumHeight(self.speed.sizeHint().height())
        stepper.setDefaultAction(step)
        row = QHBoxLayout()
        row.addWidget(self.speed, 1)
        row.addWidget(stepper)
        return row

    def _details_row(self) -> QHBoxLayout:
        row, export = QHBoxLayout(), self.details.export_button
        row.addWidget(self.details_switch, 1)
        row.addWidget(export)
        self.details_switch.setMinimumHeight(export.sizeHint().height())  # or it would jump
        self.details_switch.toggled.connect(export.setVisible)
        return row

    def _set_speed(self) -> None:
        self._solving.set_pause(_PAUSES[self.speed.currentText()])

    def _show_method(self) -> None:
        method = self.chooser.method
        self.settings_switch.setText(f"Settings of {self.chooser.currentText()}")
        self._summary.setText(method.summary if method else "")
        self.refusal.setText(self.chooser.refusal)
        self.refusal.setVisible(bool(self.chooser.refusal))
        self.settings.show_method(method)

    def _restore_settings(self, session: Session) -> None:
        if session.search:
            self.settings.show_method(self.chooser.method, session.search.settings)

    def _show_search(self) -> None:
        snapshot, is_running = self._solving.latest, self._solving.state is State.RUNNING
        result = snapshot.result if snapshot else None
        if known := result or self._document.session.search:
            self.seed.setPlaceholderText(f"new each time (last: {known.seed})")
        self.headline.setText(search_in_words(self._solving) or "Ready")
        remarks = result.remarks() if result and self._solving.member is None else []
        self.remarks.setText(" ".join(remarks) or self._advice())
        set_role(self.remarks, "" if remarks else "muted")
        self.remarks.setVisible(bool(self.remarks.text()))
        is_impossible = result and result.status is Status.IMPOSSIBLE and result.puzzle.has_values
        self._nearest.setVisible(bool(is_impossible) and not is_running)

    def _advice(self) -> str:
        solving = self._solving
        if solving.member is not None:
            return member_in_words(solving)
        if solving.state is State.RUNNING:
            return "Stop keeps the best board so far."
        if solving.state is State.STEPPING:
            return "Step goes on; Resume runs to the end."
        if solving.can_resume:
            return "Resume carries on from this board."
        if solving.latest:
            return "The board meets every rule." if solving.latest.result.cost == 0 else ""
        return "Solve fills in the board around your pins."
