"""The strip under the board, where messages about it appear."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel

from matrixpuzzles.model.wording import rules_in_words
from matrixpuzzles.session.session import Change

from ..document import Document, Tone
from ..icons import icon
from ..widgets import announce, icon_button, label, named, plain_tip

_ICON_COLOURS = {None: "muted", Tone.INFO: "accent", Tone.GOOD: "good", Tone.PROBLEM: "problem"}
_LONGEST = 420  # characters; the tooltip holds the rest
_LONGEST_RULES = 230  # about two lines; the Play panel has them all
_ICON_SIDE = 20


class Notice(QFrame):
    """With nothing to say it shows the puzzle's rules, so that the board never jumps."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.tone: Tone | None = None
        self._document = document
        self._icon, self._words = QLabel(), label()
        self._words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._words.setMinimumSize(120, 2 * self.fontMetrics().lineSpacing() + 2)
        self._dismiss = icon_button("close", "Dismiss the message", self.clear)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 6, 8, 6)
        layout.setSpacing(10)
        layout.addWidget(self._icon)
        layout.addWidget(self._words, 1)
        layout.addWidget(self._dismiss)
        named(self, "Messages")
        document.said.connect(self.say)
        document.changed.connect(self._notice_change)
        self._rules = self._prompt = ""
        self._notice_change(Change.ABOUT)

    @property
    def text(self) -> str:
        return self._words.text()

    def say(self, text: str, tone: Tone = Tone.INFO) -> None:
        self._display(text, tone)
        announce(self, text)

    def warn_if_idle(self, text: str) -> None:
        """For what nobody asked to know, which must not push an answer away."""
        if self.tone is None:
            self.say(text, Tone.PROBLEM)

    def set_prompt(self, text: str) -> None:
        """How to work the tool in hand, to be shown in place of the rules."""
        if text != self._prompt:
            self._prompt = text
            if self.tone is None:
                self.clear()

    def clear(self) -> None:
        self._display(self._prompt or self._rules, None)

    def redraw(self) -> None:
        drawn = icon(self.tone or Tone.INFO, _ICON_COLOURS[self.tone])
        self._icon.setPixmap(drawn.pixmap(_ICON_SIDE))

    def _notice_change(self, change: Change) -> None:
        if change & (Change.PUZZLE | Change.ABOUT):
            puzzle = self._document.session.puzzle
            self._rules = " ".join([puzzle.about.note_for_players, *rules_in_words(puzzle)])
        if change & (Change.BOARD | Change.ABOUT):
            self.clear()

    def _display(self, text: str, tone: Tone | None) -> None:
        text = " ".join(text.split())
        longest = _LONGEST if tone else _LONGEST_RULES
        is_cut = len(text) > longest
        start = text[:longest]
        self._words.setText(f"{start.rpartition(' ')[0] or start}…" if is_cut else text)
        self._words.setToolTip(plain_tip(text[: 10 * _LONGEST]) if is_cut else "")
        self._dismiss.setVisible(tone is not None)
        self.tone = tone
        self.redraw()
        if self.property("tone") != str(tone):
            self.setProperty("tone", str(tone))
            self.style().unpolish(self)
            self.style().polish(self)
