"""The Play panel's keypad: the type's aid or the colours, and a key that erases."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from matrixpuzzles.session.session import Change

from ..board.state import InputMode
from ..board.view import BoardView
from ..widgets import scrolling
from .aids import aid_for
from .keys import ColourKeys, EraseKey
from .tray import ValueTray

_LARGEST_SHARE = 0.45  # of the panel's height; more keys scroll, and leave room for the rules


class Keypad(QWidget):
    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board, self._room, self._keys = board, 0, QWidget()
        self.aid, self.colours, self.erase = aid_for(board), ColourKeys(board), EraseKey(board)
        self._column, row = QVBoxLayout(self._keys), QHBoxLayout(self)
        for layout in (self._column, row):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(4)
        self._tray = ValueTray(board)  # for pencil marks, where the type's own aid has none
        for keys in (self.aid, self._tray, self.colours):
            self._column.addWidget(keys)
        area = scrolling(self._keys)
        area.setMinimumHeight(1)  # or it would be taller than one row of keys
        row.addWidget(area, 1)
        row.addWidget(self.erase)
        self._keys.installEventFilter(self)
        self.erase.clicked.connect(self._erase)
        board.session_replaced.connect(self._replace_aid)
        board.session_changed.connect(self._on_change)
        board.mode_changed.connect(self._show_mode)
        self._show_mode()

    def fit_within(self, panel_height: int) -> None:
        self._room = round(_LARGEST_SHARE * panel_height)
        self._fit()

    def _fit(self) -> None:
        keys = self._keys
        wanted = keys.heightForWidth(keys.width()) if keys.hasHeightForWidth() else -1
        self.setFixedHeight(min(self._room, wanted if wanted >= 0 else keys.sizeHint().height()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        elif event.type() == QEvent.Type.Resize:
            # Later: the row is being laid out, and would give the erasing key the old height.
            QTimer.singleShot(0, self, self._fit)
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        for aid in (self.aid, self._tray):
            if aid.isVisible():
                aid.refresh()

    def _erase(self) -> None:
        self._board.buffer.cancel()
        self._board.editor.clear()

    def _on_change(self, change: Change) -> None:
        if change & (Change.BOARD | Change.MODE):
            self._refresh()

    def _replace_aid(self) -> None:
        old, self.aid = self.aid, aid_for(self._board)
        self._column.replaceWidget(old, self.aid)
        old.hide()
        old.deleteLater()
        self._show_mode()

    def _show_mode(self) -> None:
        mode = self._board.input_mode
        shown: QWidget = self.aid
        if mode is InputMode.COLOUR:
            shown = self.colours
        elif mode is not InputMode.VALUE and self._board.puzzle.play_aid:
            shown = self._tray
        for keys in (self.aid, self._tray, self.colours):
            keys.setVisible(keys is shown)
        self._refresh()
