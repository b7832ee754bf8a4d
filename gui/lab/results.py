"""What an experiment has found: the plot, the table, and the models in words."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QSpinBox,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from matrixpuzzles.lab.findings import Findings
from matrixpuzzles.lab.plot import KEY

from ..widgets import ElidedLabel, add_field, button, form, label, plain_tip
from .growth_chart import GrowthChart
from .times_table import TimesTable

_INVITATION = (
    "How does the time grow when the board doubles?\n\n"
    "Choose a puzzle and the methods or settings to compare, then press Start."
)
_SHARES = (43, 36, 21)  # of the height, in percent: the plot, the table and the words


class Results(QSplitter):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.findings: Findings | None = None
        self.chart: GrowthChart | None = None
        self.table = TimesTable()
        self.larger_button = QPushButton("Run Lar&ger Sizes")
        self.larger_button.hide()
        self.copy_button = button("&Copy Table", "For a spreadsheet.", self.table.copy)
        self.copy_button.setEnabled(False)
        self.words = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.words.setAccessibleName("Models")
        self.predict = QSpinBox(maximum=10**9)
        self.predict.setSpecialValueText("the next doubling")
        self.predict.valueChanged.connect(self._show_words)
        self._stage = QStackedWidget()
        invitation = label(_INVITATION, "muted")
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stage.addWidget(invitation)
        self.addWidget(self._stage)
        self._figures = self._table_with_controls()
        for each in (self._figures, self.words):
            self.addWidget(each)
            each.hide()
        self.setChildrenCollapsible(False)

    @property
    def sizes_to_predict(self) -> tuple[int, ...]:
        return (self.predict.value(),) if self.predict.value() else ()

    def _table_with_controls(self) -> QWidget:
        part, key, asking, line = QWidget(), ElidedLabel("muted"), form(), QHBoxLayout()
        key.setText(KEY)
        add_field(asking, "Pred&ict size", self.predict, "Any size, for the fitted models.")
        line.addLayout(asking)
        line.addWidget(self.larger_button)
        line.addStretch()
        line.addWidget(self.copy_button)
        column = QVBoxLayout(part)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(key)
        column.addWidget(self.table, 1)
        column.addLayout(line)
        return part

    def show_findings(self, findings: Findings) -> None:
        if findings == self.findings:
            return
        self.findings = findings
        self.table.show_rows(findings)
        self.copy_button.setEnabled(True)
        self.larger_button.setVisible(bool(findings.extended_sizes))
        sizes = ", ".join(map(str, findings.extended_sizes))
        self.larger_button.setToolTip(plain_tip(f"Carry on, with the sizes {sizes}."))
        self._show_words()
        if self.chart is None:
            self.chart = GrowthChart()
            self._stage.setCurrentIndex(self._stage.addWidget(self.chart))
            self._figures.show()
            self.words.show()
            self.setSizes([share * self.height() // 100 for share in _SHARES])
        self.chart.show_findings(findings)

    def _show_words(self) -> None:
        if not self.findings:
            return
        sizes = self.sizes_to_predict
        name = self.findings.label
        lines = [f"{name(s.method)} – {' '.join(s.sentences(sizes))}" for s in self.findings.series]
        text = "\n".join([*self.findings.comparison, *lines, *self.findings.footnotes])
        if text != self.words.toPlainText():
            self.words.setPlainText(text)
