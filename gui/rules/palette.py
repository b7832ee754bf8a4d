"""The pictures from which a rule is chosen, in groups and with a search."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import RuleKind

from ..board.view import BoardView
from ..painting.theme import Theme
from ..widgets import label, named, plain_tip
from .listing import Index, Role
from .offer import found, group_of, is_a_switch, offered
from .samples import sample_icon

_KIND, _IS_ON = Role.UserRole, Role.UserRole + 1
_PICTURE = QSize(60, 30)
_SMALL = 0.8  # of the usual text
_TILE_WIDTH = 10.5  # characters, at least
_LABEL_GAP = 3  # pixels on either side, so that neighbours do not read as one


class _TilePainter(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, font, box = Theme.of(option.palette), QFont(option.font), option.rect
        kind = rule_kinds().get(index.data(_KIND))
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        font.setPointSizeF(_SMALL * font.pointSizeF())
        font.setBold(kind is None)
        painter.setFont(font)
        if kind is None:
            painter.setPen(theme.muted)
            painter.drawText(box.adjusted(4, 0, 0, -2), Qt.AlignmentFlag.AlignBottom, index.data())
        else:
            self._paint_tile(painter, option, kind, bool(index.data(_IS_ON)))
        painter.restore()

    def _paint_tile(
        self, painter: QPainter, option: QStyleOptionViewItem, kind: RuleKind, is_on: bool
    ) -> None:
        theme, box = Theme.of(option.palette), option.rect.adjusted(1, 1, -1, -1)
        has_focus = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if is_on or has_focus or option.state & QStyle.StateFlag.State_MouseOver:
            edge = QPen(theme.ink if has_focus else theme.entered)
            painter.setPen(edge if is_on or has_focus else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(theme.tint(theme.entered, 0.16) if is_on else theme.shade(0.07))
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        picture = QRect(
            box.center().x() - _PICTURE.width() // 2, box.top() + 4, *_PICTURE.toTuple()
        )
        sample_icon(kind, option.palette, _PICTURE).paint(painter, picture)
        painter.setPen(theme.ink)
        centred = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        tick = "✓ " * (is_on and is_a_switch(kind))
        words, gap = tick + kind.label, _LABEL_GAP
        if max(map(painter.fontMetrics().horizontalAdvance, words.split())) > box.width() - 2 * gap:
            gap = 0  # one word cannot be wrapped
        painter.drawText(box.adjusted(gap, _PICTURE.height() + 5, -gap, 0), centred, words)


class _Tiles(QListWidget):
    """A heading is a tile as wide as the list, which cannot be chosen."""

    pressed_on = Signal(QListWidgetItem)
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(_TilePainter(self))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setMouseTracking(True)
        self.setMinimumHeight(self._tile_height + self.fontMetrics().height() + 16)
        self.itemClicked.connect(self.pressed_on)

    @property
    def _tile_height(self) -> int:
        return _PICTURE.height() + 8 + round(2 * _SMALL * self.fontMetrics().lineSpacing())

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def all_items(self) -> list[QListWidgetItem]:
        return [self.item(row) for row in range(self.count())]

    def size_tiles(self) -> None:
        metrics, width = self.fontMetrics(), self.viewport().width() - 2
        narrowest = max(_PICTURE.width() + 6, int(_TILE_WIDTH * metrics.averageCharWidth()))
        tile = QSize(width // max(1, width // narrowest), self._tile_height)
        for item in self.all_items():
            item.setSizeHint(tile if item.data(_KIND) else QSize(width, metrics.height() + 6))
        self.verticalScrollBar().setSingleStep(metrics.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.size_tiles()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if item := self.currentItem():
                self.pressed_on.emit(item)
        elif event.text().isalnum():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)


class _SearchField(QLineEdit):
    went_down = Signal()
    escaped = Signal()

    def event(self, event: QEvent) -> bool:
        keys = {Qt.Key.Key_Down.value: self.went_down, Qt.Key.Key_Escape.value: self.escaped}
        if not (isinstance(event, QKeyEvent) and event.key() in keys):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            keys[event.key()].emit()
        event.accept()
        return True


class RulePalette(QWidget):
    chosen = Signal(object)  # a RuleKind

    def __init__(self, board: BoardView) -> None:
        super().__init__()
        self._board = board
        self.kinds: list[RuleKind] = []  # all that the puzzle is offered
        self._in_hand: RuleKind | None = None
        self.search = named(_SearchField(clearButtonEnabled=True), "Find a rule")
        self.search.setPlaceholderText("Find a rule: thermo, killer, kropki…")
        self.tiles = named(_Tiles(), "Kinds of rule")
        self.nothing = label("No rule has such a name. A formula may say it.", "muted")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.search, self.nothing, self.tiles):
            layout.addWidget(widget)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(self._choose_first)
        self.search.went_down.connect(self.tiles.setFocus)
        self.search.escaped.connect(self._leave)
        self.tiles.typed.connect(self.begin_search)
        self.tiles.pressed_on.connect(self._choose)

    @property
    def shown(self) -> dict[str, QListWidgetItem]:
        """By the names of their kinds."""
        return {item.data(_KIND): item for item in self.tiles.all_items() if item.data(_KIND)}

    def begin_search(self, text: str = "") -> None:
        self.search.setText(text)
        self.search.setFocus()

    def refresh(self, in_hand: RuleKind | None) -> None:
        is_new, self._in_hand = in_hand is not self._in_hand, in_hand
        if (kinds := offered(self._board.puzzle)) != self.kinds:
            self.kinds = kinds
            self._fill()
        self._light()
        if is_new and in_hand and (item := self.shown.get(in_hand.name)):
            self.tiles.scrollToItem(item)

    def _fill(self) -> None:
        """What a search finds is in the order of its fit, and so has no headings."""
        words, heading = self.search.text().strip(), ""
        self.tiles.clear()
        for kind in found(words, self.kinds) if words else self.kinds:
            if not words and heading != group_of(kind):
                heading = group_of(kind)
                QListWidgetItem(heading, self.tiles).setFlags(Qt.ItemFlag.NoItemFlags)
            item = QListWidgetItem(kind.label, self.tiles)
            item.setData(_KIND, kind.name)
            item.setToolTip(plain_tip(kind.help))
        self.tiles.size_tiles()
        self.tiles.setCurrentRow(0 if words else 1)
        self.tiles.scrollToTop()
        self.nothing.setVisible(not self.tiles.count())
        self._light()

    def _light(self) -> None:
        for name, item in self.shown.items():
            kind = rule_kinds()[name]
            is_on = kind is self._in_hand
            if is_a_switch(kind):
                is_on = self._board.puzzle.rule(name) is not None
                item.setData(Role.AccessibleDescriptionRole, "on" if is_on else "off")
            item.setData(_IS_ON, is_on)

    def _choose(self, item: QListWidgetItem) -> None:
        if kind := rule_kinds().get(item.data(_KIND)):
            self.chosen.emit(kind)

    def _choose_first(self) -> None:
        """The search has done its work, and the next begins afresh."""
        if self.search.text().strip() and self.tiles.count():
            kind = rule_kinds()[self.tiles.item(0).data(_KIND)]
            self.search.clear()
            self.chosen.emit(kind)
            if item := self.shown.get(kind.name):
                self.tiles.scrollToItem(item)

    def _leave(self) -> None:
        self.search.clear()
        self._board.setFocus()
