"""What stands beside a type's stored puzzles: its rule, and the other ways to start one."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLayout, QPushButton, QVBoxLayout, QWidget

from matrixpuzzles.saved_types import SavedType

from ..size_fields import Kind
from ..widgets import label
from .start_forms import EmptyBoardForm, FreshPuzzleForm
from .type_tiles import descriptions_of


class TypePane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.chosen: Kind | SavedType | None = None
        self.rule, self.fresh, self.empty = label(), FreshPuzzleForm(), EmptyBoardForm()
        self.share, self.remove = QPushButton("Sh&are…"), QPushButton("Re&move…")
        self.share.setToolTip("Write the type as a file, for others to open")
        own, column = QHBoxLayout(), QVBoxLayout(self)
        own.addWidget(self.share)
        own.addWidget(self.remove)
        column.setContentsMargins(5, 8, 12, 8)
        column.setSpacing(12)
        for widget in (self.rule, self.fresh, self.empty):
            column.addWidget(widget)
        column.addLayout(own)
        column.addStretch()
        for first, second in pairwise(_controls(column)):
            self.setTabOrder(first, second)

    def offer(self, chosen: Kind | SavedType) -> None:
        """Coming back to a type finds the size and level of a fresh puzzle as they were left."""
        from matrixpuzzles.generator.catalog import offer_for  # slow to load

        is_saved = isinstance(chosen, SavedType)
        if chosen != self.chosen:
            self.chosen = chosen
            if isinstance(chosen, SavedType):
                self.rule.setText("\n\n".join(descriptions_of(chosen)))
                if can_be_made := chosen.is_complete:
                    self.fresh.offer_saved(chosen)
            else:
                self.rule.setText(chosen.instructions)
                offer = offer_for(chosen)
                can_be_made = offer is not None
                if offer:
                    self.fresh.offer(chosen, offer)
            self.fresh.setVisible(can_be_made)
            self.share.setVisible(is_saved)
            self.remove.setVisible(is_saved)
        self.empty.offer(chosen)
        first = self.empty if self.fresh.isHidden() else self.fresh
        for form in (self.fresh, self.empty):
            form.go.setDefault(form is first)
        self.setFocusProxy(first.go if first.go.isEnabled() else self.remove)


def _controls(layout: QLayout) -> Iterator[QWidget]:
    """In the order in which they stand, which is not that in which they were made."""
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield widget
        elif inner := widget.layout() if widget else item.layout():
            yield from _controls(inner)
