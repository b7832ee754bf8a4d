"""Choosing a type and a size, as the base of the generator's dialog."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QVBoxLayout,
    QWidget,
)

from matrixpuzzles.model.cells import Shape
from matrixpuzzles.model.puzzle import Sizes

from ..size_fields import Kind, SizeFields
from ..widgets import add_field, form, label, set_role


class TypeAndSizeDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, kinds: Iterable[Kind]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._kinds = list(kinds)
        self.type_box = QComboBox()
        self.type_box.addItems([kind.label for kind in self._kinds])
        self.description = label(role="muted")
        self.description.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.description.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.fields = form()
        add_field(self.fields, "&Type", self.type_box)
        self._size_fields = SizeFields(self.fields)
        self.size_box, self.columns_box = self._size_fields.rows, self._size_fields.columns
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 18, 18, 14)
        layout.setSpacing(12)
        layout.addLayout(self.fields)
        layout.addWidget(self.description, 1)
        layout.addWidget(self.buttons)
        self.go.setDefault(True)  # only now does the dialog hear of it
        self.setMinimumWidth(420)
        self.type_box.currentIndexChanged.connect(self.show_kind)
        self._size_fields.changed.connect(self._show_size)

    @property
    def kind(self) -> Kind:
        return self._kinds[self.type_box.currentIndex()]

    @property
    def sizes(self) -> Sizes:
        return self.kind.sizes

    @property
    def sides(self) -> Shape:
        return self._size_fields.shape

    def showEvent(self, event: QShowEvent) -> None:
        """Tab must reach the buttons last, though a subclass adds its fields after them."""
        last: QWidget = self.type_box
        children = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        for widget in children:
            if widget is not self.type_box and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                self.setTabOrder(last, widget)
                last = widget
        super().showEvent(event)

    def say(self, text: str, *, is_problem: bool = False) -> None:
        self.description.setText(text)
        set_role(self.description, "problem" if is_problem else "muted")

    def start_with(self, kind: Kind) -> None:
        self.type_box.setCurrentText(kind.label)
        self.show_kind()

    def show_kind(self) -> None:
        self._size_fields.offer(self.kind, self.sizes)

    def allow_resizing(self, is_allowed: bool) -> None:
        self._size_fields.allow_resizing(is_allowed)

    def _show_size(self) -> None:
        problem, span = self._size_fields.problem, self._size_fields.span
        self.go.setEnabled(not problem)
        self.say(problem or f"{self.kind.instructions} {span}.", is_problem=bool(problem))
