"""The strip under the board, where messages about it appear."""

from bisect import bisect_left

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QSizePolicy, QToolButton

from matrixpuzzles.model.wording import rules_in_words
from matrixpuzzles.session.session import Change

from ..document import Document, MessageTone
from ..icons import icon
from ..widgets import announce, icon_button, label, named, plain_tip

_ICON_COLOURS = {
    None: "muted",
    MessageTone.INFO: "accent",
    MessageTone.GOOD: "good",
    MessageTone.PROBLEM: "problem",
}
_LINES, _LINES_UNFOLDED = 2, 9
_LONGEST = 4000  # characters
_ICON_SIDE = 20


class Notice(QFrame):
    """It keeps its height until More is pressed, so that the board never moves by itself.

    With nothing to say it shows how to work the tool in hand, or else the puzzle's rules. A player
    has those beside the board.
    """

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.text = ""
        self.tone: MessageTone | None = None
        self._document = document
        self._rules = self._prompt = self._warning = ""
        self._freshness = QTimer(self, singleShot=True)  # runs until the user's action is over
        self._icon, self.words = QLabel(), label()
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.words.installEventFilter(self)
        self.more = QToolButton(autoRaise=True)
        self.more.setCheckable(True)
        self.more.toggled.connect(self._fit)
        self._dismiss = icon_button("close", "Dismiss the message", self.clear)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 6, 8, 6)
        layout.setSpacing(10)
        for widget in (self._icon, self.words, self.more, self._dismiss):
            layout.addWidget(widget, int(widget is self.words))
        named(self, "Messages")
        document.said.connect(self.say)
        document.changed.connect(self._notice_change)
        self._notice_change(Change.ABOUT)

    def say(self, text: str, tone: MessageTone = MessageTone.INFO) -> None:
        self._display(text, tone)
        self._freshness.start()
        announce(self, text)

    def warn_if_idle(self, text: str) -> None:
        """For what nobody asked to know, which must not push an answer away.

        It does replace an earlier warning: the reason for a clash changes as its marks do.
        """
        if self.tone is None or (self.text == self._warning and text != self._warning):
            self.say(text, MessageTone.PROBLEM)
            self._warning = self.text

    def set_prompt(self, text: str) -> None:
        """A new one takes the place of a message, unless the same action brought both."""
        is_new, self._prompt = text != self._prompt, text
        if is_new and (self.tone is None or (text and not self._freshness.isActive())):
            self.clear()

    def clear(self) -> None:
        self._display("" if self._document.session.playing else self._prompt or self._rules, None)

    def redraw(self) -> None:
        drawn = icon(self.tone or MessageTone.INFO, _ICON_COLOURS[self.tone])
        self._icon.setPixmap(drawn.pixmap(_ICON_SIDE))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _notice_change(self, change: Change) -> None:
        if change & (Change.PUZZLE | Change.ABOUT):
            puzzle = self._document.session.puzzle
            self._rules = " ".join([*rules_in_words(puzzle), puzzle.about.note_for_players])
        if change & (Change.BOARD | Change.ABOUT) or (Change.MODE in change and not self.tone):
            self.clear()

    def _display(self, text: str, tone: MessageTone | None) -> None:
        text = " ".join(text.split())[:_LONGEST]
        if (text, tone) == (self.text, self.tone) and self.property("tone"):
            return
        self.text, self.tone = text, tone
        self.more.setChecked(False)
        self._icon.setVisible(bool(text))
        self._dismiss.setVisible(tone is not None)
        self.redraw()
        self._fit()
        look = str(tone) if text else "silent"
        if self.property("tone") != look:
            self.setProperty("tone", look)
            self.style().unpolish(self)
            self.style().polish(self)

    def _fit(self) -> None:
        line, is_unfolded = self.fontMetrics().lineSpacing(), self.more.isChecked()
        room = (_LINES_UNFOLDED if is_unfolded else _LINES) * line + 2
        shown = self._start_within(room)
        self.words.setText(shown)
        self.words.setToolTip(plain_tip(self.text) if shown != self.text else "")
        self.words.setFixedHeight(max(_LINES * line + 2, min(room, self._height_of(shown))))
        self.more.setText("Less" if is_unfolded else "More")
        self.more.setVisible(is_unfolded or shown != self.text)

    def _start_within(self, height: int) -> str:
        text = self.text
        if self._height_of(text) <= height:
            return text
        too_long = bisect_left(
            range(len(text)), True, key=lambda end: self._height_of(f"{text[:end]}…") > height
        )
        start = text[: max(0, too_long - 1)]
        return f"{start.rpartition(' ')[0] or start}…"

    def _height_of(self, text: str) -> int:
        column = QRect(0, 0, self.words.width(), 0)
        return (
            self.words.fontMetrics().boundingRect(column, Qt.TextFlag.TextWordWrap, text).height()
        )
