"""The card on which hints and verdicts appear."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout

from matrixpuzzles.logic.lessons import lessons

from ..painting.glyphs import legible
from ..widgets import Card, announce, button, emphasise, icon_button, label
from .coach import Coach


class AdviceCard(Card):
    wants_lesson = Signal(str)  # on the technique of this name

    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self._coach = coach
        self.title, self.text = label(), label()
        self.next = button("", "", self._press)
        self.longer = button("Think longer", "Look for a step for as long as it takes", self._think)
        self.lesson = icon_button("question", "Read about this technique", self._ask_for_lesson)
        emphasise(self.title, 1.05)
        for each in (self.next, self.longer, self.lesson):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = QGridLayout(self)
        layout.setContentsMargins(12, 6, 8, 10)
        layout.addWidget(self.title, 0, 0)
        layout.addWidget(self.lesson, 0, 1)
        layout.addWidget(icon_button("close", "Dismiss", coach.dismiss), 0, 2)
        layout.addWidget(self.text, 1, 0, 1, 3)
        layout.addWidget(self.next, 2, 0, 1, 3)
        layout.addWidget(self.longer, 3, 0, 1, 3)
        layout.setColumnStretch(0, 1)
        layout.setRowStretch(1, 1)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setAccessibleName("Hint")
        coach.advised.connect(self._show)
        self.hide()

    def _press(self) -> None:
        if self._coach.advice and self._coach.advice.pressed:
            self._coach.advice.pressed()

    def _think(self) -> None:
        if self._coach.advice and self._coach.advice.think_longer:
            self._coach.advice.think_longer()

    def _ask_for_lesson(self) -> None:
        self.wants_lesson.emit(self.title.text())

    def _show(self) -> None:
        advice = self._coach.advice
        self.setVisible(advice is not None)
        if advice:
            self.title.setText(advice.title)
            self.text.setText(legible(advice.text))
            self.next.setText(advice.button)
            self.next.setVisible(bool(advice.button))
            self.longer.setVisible(advice.think_longer is not None)
            self.lesson.setVisible(advice.title in lessons())
            self.tone = advice.tone
            self.update()
            announce(self, f"{advice.title}. {advice.text}")
