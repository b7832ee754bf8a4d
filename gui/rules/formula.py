"""The formula editor. It proofreads as one types, and takes the names of cells from the board."""

import re
from contextlib import suppress
from html import escape

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QShowEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QTextEdit, QWhatsThis, QWidget

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.geometry import group_name
from matrixpuzzles.model.rules.rule import Rule, RuleKind

from ..board.selection import Block
from ..board.view import BoardView
from ..document import as_sentence
from ..painting.highlight import Highlight
from ..painting.theme import Theme, faded
from ..widgets import announce, icon_button, label, named, set_role
from ..work.worker import Worker
from .explanations import FORMULA_EXAMPLES, FORMULA_PARTS
from .proofreading import CLAUSE, Proof, proofread
from .scope import NAMED, SELECTED, Scope

_QUIET_MILLISECONDS = 120
_LINES = 2
_TIP = "As you type, click or drag on the board to name cells."
_AWAITS_OPERAND = re.compile(r"(?:\A|[-+*/%=<>(,×·−≠≤≥]|\b(?:and|or|not|for))\Z", re.IGNORECASE)


class FormulaField(QPlainTextEdit):
    """One line of text that wraps. Its places are Python's, where Qt counts in UTF-16."""

    entered = Signal()
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 14)
        self.lost_focus_to_click = False  # true while that click is on its way

    @property
    def place(self) -> int:
        """Of the cursor, or of the start of what is selected."""
        units = self.toPlainText().encode("utf-16-le", "surrogatepass")
        return len(units[: 2 * self.textCursor().selectionStart()].decode("utf-16-le", "ignore"))

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        cursor, text = self.textCursor(), self.toPlainText()
        for place, mode in zip((start, end), QTextCursor.MoveMode, strict=True):
            cursor.setPosition(len(text[:place].encode("utf-16-le", "surrogatepass")) // 2, mode)
        return cursor

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.lost_focus_to_click = event.reason() is Qt.FocusReason.MouseFocusReason
        QTimer.singleShot(0, self, self._forget_click)

    def _forget_click(self) -> None:
        self.lost_focus_to_click = False


class FormulaEditor(QWidget):
    """The text is the truth: the scope writes its `for` clause, and mirrors one that is typed."""

    approved = Signal()  # Enter was pressed, and the text is right

    def __init__(self, board: BoardView, scope: Scope) -> None:
        super().__init__()
        self._board, self._scope = board, scope
        self._kind: RuleKind | None = None
        self.edited: Rule | None = None
        self._proof, self._is_submitted, self._is_insisting = Proof(), False, False
        self._pointed: tuple[str, int, int] | None = None  # the text, and its last name's span
        self.field = named(FormulaField(), "Formula")
        self.verdict = label(role="muted")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verdict.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.asker = icon_button("question", "How formulas are written", self._explain)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.field, 0, 0, 1, 2)
        layout.addWidget(self.verdict, 1, 0)
        layout.addWidget(self.asker, 1, 1, Qt.AlignmentFlag.AlignTop)
        self._worker = Worker(self)
        self._block = Block((0, 0), (0, 0))  # of the latest drag
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._timer.timeout.connect(self._check)
        self.field.textChanged.connect(self._on_text)
        self.field.cursorPositionChanged.connect(self._show_proof)
        self.field.entered.connect(self.submit)
        scope.chosen.connect(self._write_clause)

    @property
    def text(self) -> str:
        return self.field.toPlainText()

    @property
    def is_in_use(self) -> bool:
        return self._kind is not None

    @property
    def is_checking(self) -> bool:
        return self._timer.isActive() or self._worker.busy

    def begin(self, kind: RuleKind | None, text: str = "", edited: Rule | None = None) -> None:
        """With no kind, the editor rests."""
        self._kind, self.edited = kind, edited
        self.field.setPlaceholderText(kind.argument.value if kind else "")
        self.field.setPlainText(text)
        self.field.moveCursor(QTextCursor.MoveOperation.End)
        self.setVisible(kind is not None)

    def submit(self) -> None:
        """Even an unfinished text is now told what it lacks."""
        self._is_submitted = self._is_insisting = bool(self.text.strip())
        self.field.setFocus()
        self._check()

    def recheck(self) -> None:
        self._worker.cancel()
        if self._kind and self.text.strip():
            self._timer.start()
        else:
            self._timer.stop()
            self._take(Proof(self.text))

    def showEvent(self, event: QShowEvent) -> None:
        self._light()

    def hideEvent(self, event: QHideEvent) -> None:
        self._board.set_highlight("formula")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._show_proof()

    def _explain(self) -> None:
        self.field.setFocus()
        QWhatsThis.showText(
            self.mapToGlobal(QPoint(self.width() // 2, self.height())), _primer(), self
        )

    # Proofreading

    def _on_text(self) -> None:
        self._is_submitted = self._is_insisting = False
        if self._kind:
            self._mirror_clause()
        self.recheck()

    def _check(self) -> None:
        self._timer.stop()
        text, kind, puzzle, edited = self.text, self._kind, self._board.session.puzzle, self.edited
        if kind and text.strip():
            self._worker.call(lambda: proofread(text, kind, puzzle, edited), self._take)

    def _take(self, proof: Proof) -> None:
        self._proof, is_submitted, self._is_submitted = proof, self._is_submitted, False
        self._show_proof()
        self._light()
        if is_submitted and proof.cause:
            announce(self, proof.cause)
        elif is_submitted:
            self.approved.emit()

    def _light(self) -> None:
        marks = [Highlight(cells=self._proof.cells)] if self.isVisible() else []
        self._board.set_highlight("formula", *marks)

    def _show_proof(self) -> None:
        proof = self._proof
        if proof.text != self.text:
            return
        is_half_typed = not self._is_insisting and proof.is_half_typed(self.field.place)
        is_unfinished = is_half_typed or (proof.lacks_more and not self._is_insisting)
        is_wrong = bool(proof.cause) and not is_unfinished
        if is_half_typed or not proof.text.strip():
            self.verdict.setText(_TIP)
        elif proof.cause:
            self.verdict.setText(as_sentence(proof.cause))
        else:
            groups = f"It is stated {proof.groups:,} times. " if proof.groups > 1 else ""
            self.verdict.setText(f"{groups}Enter {'changes' if self.edited else 'adds'} it.")
        set_role(self.verdict, "problem" if is_wrong else "muted")
        self.field.setExtraSelections([self._mark(*proof.span)] if is_wrong and proof.span else [])

    def _mark(self, start: int, end: int) -> QTextEdit.ExtraSelection:
        """What is missing has no width, so the sign before it is marked."""
        if start == end:
            end = len(self.text[:end].rstrip())
            start = max(0, end - 1)
        look, mark = QTextCharFormat(), QTextEdit.ExtraSelection()
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        look.setUnderlineColor(bad := Theme.of(self.palette()).bad)
        look.setBackground(faded(bad, 0.2))
        mark.cursor, mark.format = self.field.cursor_over(start, end), look
        return mark

    # The clause

    def _mirror_clause(self) -> None:
        clause = CLAUSE.search(self.text)
        first, *rest = self.text[clause.end() :].lower().split() or [""] if clause else [""]
        if first != "each":
            self._scope.mirror(SELECTED if first.startswith("r") else NAMED)
            return
        with suppress(PuzzleError):
            self._scope.mirror(group_name(" ".join(rest)))

    def _write_clause(self) -> None:
        if not self._kind:
            return
        text, cells = self.text, self._scope.text
        clause = CLAUSE.search(text)
        end = len(text[: clause.start() if clause else None].rstrip())
        place = min(self.field.place, end)
        self.field.cursor_over(end, len(text)).insertText(cells and f" for {cells}")
        self.field.setTextCursor(self.field.cursor_over(place, place))

    # Cells from the board

    def point_at(self, press: QMouseEvent) -> bool:
        """Whether it takes a click on the board."""
        layout = self._board.board_layout()
        if not (self._kind and layout.frame.contains(press.position()) and self._wants(press)):
            return False
        cell = layout.cell_at(press.position())
        self._name_cells(Block(cell, cell))
        return True

    def point_to(self, cell: Cell) -> None:
        if cell != self._block.end:
            self._name_cells(Block(self._block.start, cell))

    def _wants(self, press: QMouseEvent) -> bool:
        """As in a spreadsheet: a click names cells where the formula can take some."""
        is_typing = self.field.hasFocus() or self.field.lost_focus_to_click
        if not (is_typing and press.button() is Qt.MouseButton.LeftButton):
            return False
        before = self.text[: self.field.place].rstrip()
        clause = CLAUSE.search(before)
        is_in_list = before.count("(") > before.count(")") or (
            clause is not None and "each" not in before[clause.end() :].lower()
        )
        if is_in_list and re.search(r"r[0-9]+c[0-9]+\Z", before, re.IGNORECASE):
            self._pointed = None
        elif not (self._pointed and self._pointed[::2] == (self.text, self.field.place)):
            self._pointed = None
            return bool(_AWAITS_OPERAND.search(before[-4:]))
        return True

    def _name_cells(self, block: Block) -> None:
        """A drag, or another click, replaces the name that was put in last."""
        self._block, name, field = block, str(block), self.field
        if self._pointed and self._pointed[0] == self.text:
            start = self._pointed[1]
            field.setTextCursor(field.cursor_over(*self._pointed[1:]))
        else:
            if self.text[: field.place][-1:] not in ("", " ", "("):
                field.insertPlainText(" ")
            start = field.place
        field.insertPlainText(name)
        self._pointed = self.text, start, field.place
        field.setFocus()


def _primer() -> str:
    rows = (
        f"<tr><td style='padding-right: 16px'><b>{escape(part)}</b></td><td>{meaning}</td></tr>"
        for part, meaning in FORMULA_PARTS.items()
    )
    examples = "<br>".join(map(escape, FORMULA_EXAMPLES))
    return f"<div style='white-space: pre'><table>{''.join(rows)}</table><hr>{examples}</div>"
