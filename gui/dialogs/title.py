"""The puzzle's title, author and note."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QWidget

from matrixpuzzles.session.session import Change

from ..document import Document
from ..stated_rules import StatedRules
from ..widgets import add_field, form

_QUIET_MILLISECONDS = 800  # a burst of typing is one step of undo
_ABOUT_THE_NOTE = (
    "Players see it beside the board, and in print. A line that begins with “Tip:” is shown only "
    "to one who asks for it."
)


class TitleDialog(QDialog):
    """It stays open beside the board, and what is typed counts at once."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Title and Note")
        self._document = document
        self.title, self.author = QLineEdit(), QLineEdit()
        self.note = QPlainTextEdit(tabChangesFocus=True)
        self.note.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 12)
        self.stated_rules = StatedRules()
        layout = form()
        add_field(layout, "Title", self.title)
        add_field(layout, "Author", self.author)
        add_field(layout, "Note", self.note, _ABOUT_THE_NOTE)
        add_field(layout, "Rules", self.stated_rules, "Players read this after the note.")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        layout.addRow(buttons)
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        self.setMinimumWidth(60 * self.fontMetrics().averageCharWidth())
        self.finished.connect(self._flush)
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._timer.timeout.connect(self._write)
        for field in (self.title, self.author):
            field.textEdited.connect(self._await_quiet)
            field.editingFinished.connect(self._flush)
        self.note.textChanged.connect(self._await_quiet)
        document.flushing.connect(self._flush)
        document.changed.connect(self._notice_change)
        self._notice_change(Change.ABOUT | Change.PUZZLE)

    def begin(self) -> None:
        self.show()
        self.activateWindow()
        self.title.setFocus()

    def _await_quiet(self) -> None:
        self._timer.start()

    def _flush(self) -> None:
        if self._timer.isActive():
            self._write()

    def _write(self) -> None:
        self._timer.stop()
        title, author, note = self.title.text(), self.author.text(), self.note.toPlainText()
        with self._document.session.edit("Describe") as draft:
            draft.puzzle.about = replace(draft.puzzle.about, title=title, author=author, note=note)

    def _notice_change(self, change: Change) -> None:
        if Change.PUZZLE in change:
            self.stated_rules.state(self._document.session.puzzle)
        if Change.ABOUT in change:
            about = self._document.session.puzzle.about
            for field, text in ((self.title, about.title), (self.author, about.author)):
                if field.text() != text:
                    field.setText(text)
                    field.setCursorPosition(0)
            if self.note.toPlainText() != about.note:
                self.note.setPlainText(about.note)
            self._timer.stop()
