"""A grid of tiles, each with a picture of a puzzle, a title and some lines of text."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import ceil

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.puzzle import MatrixPuzzle

from ..icons import icon
from ..painting.theme import mixed
from ..painting.thumbnail import thumbnail
from ..theme import colours
from ..widgets import plain_tip
from ..work.worker import Task, Worker
from .double_click_guard import DoubleClickGuard

Index = QModelIndex | QPersistentModelIndex

_NARROWEST, _WIDEST = 164, 380
_SMALLEST_PICTURE = 80
_GAP, _PADDING, _RADIUS, _TICK = 5, 10, 9, 20
_SCROLL_BAR = 16
_MOST_LINES = 4
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


@dataclass(frozen=True)
class Tile:
    subject: Hashable  # what choosing it gives
    title: str
    lines: tuple[str, ...]  # a single one wraps; several are cut short
    hue: float  # from 0 to 1, of the ground behind the picture
    puzzle: Callable[[], MatrixPuzzle | None]  # called on a worker, when the tile comes into sight
    is_ticked: bool = False
    group: str = ""  # the heading that it shares with its neighbours, unless all do
    name: str = ""  # for the commands, shown in its tip


class TileView(QListWidget):
    """Tiles are as large as lets all be seen. Where that would be too small, they scroll."""

    chosen = Signal(object)  # a tile's subject

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tiles: Sequence[Tile] = ()
        self.group_sizes: Counter[str] = Counter()
        self.pictures: dict[Hashable, QImage] = {}
        self.picture_side = _SMALLEST_PICTURE
        self._tried: dict[Hashable, int] = {}  # the pixels with which each was drawn, or failed
        self._being_drawn: set[tuple[Hashable, int]] = set()
        self._painter, self._guard = Worker(self), DoubleClickGuard(self)
        self.setObjectName("Tiles")
        self.setAccessibleName(name)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(30)
        self.setItemDelegate(_TileDelegate(self))
        self.itemClicked.connect(self._choose_current)

    @property
    def current(self) -> Tile | None:
        return self.tiles[self.currentRow()] if self.currentRow() >= 0 else None

    def show_tiles(self, tiles: Sequence[Tile]) -> None:
        """The current tile stays so, if it is still among them."""
        before = self.current and self.current.subject
        self.clear()
        self.tiles = tiles
        for tile in tiles:
            item, details = QListWidgetItem(tile.title, self), " · ".join(filter(None, tile.lines))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, details)
            name = f" ({tile.name})" * bool(tile.name)
            item.setToolTip(plain_tip(f"{tile.title[:200]}{name}: {details[:400]}"))
        self.group_sizes = Counter(tile.group for tile in tiles)
        self._fit()
        self.move_to(before)

    def move_to(self, subject: Hashable) -> None:
        """Make its tile the current one, or else the first."""
        rows = (row for row, tile in enumerate(self.tiles) if tile.subject == subject)
        self.setCurrentRow(next(rows, 0))

    @property
    def heading_height(self) -> int:
        return self.fontMetrics().height() + _PADDING if len(self.group_sizes) > 1 else 0

    def redraw_pictures(self) -> None:
        self._painter.cancel()
        self._tried.clear()
        self._being_drawn.clear()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # as with another theme
            self.redraw_pictures()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._draw_pictures_in_sight()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:  # Qt counts any button as a click
            self._guard.watch()
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose_current()
        else:
            super().keyPressEvent(event)

    def _choose_current(self) -> None:
        if self.current:
            self.chosen.emit(self.current.subject)

    def _fit(self) -> None:
        room = self.width() - _SCROLL_BAR
        most = max(1, room // _NARROWEST)
        fitting = [
            self._measure(room // columns, self.height() // (ceil(len(self.tiles) / columns) or 1))
            for columns in range(min(most, ceil(room / _WIDEST)) or 1, most + 1)
        ]
        largest = max(side for side, _ in fitting)
        if largest < _SMALLEST_PICTURE:
            self.picture_side, grid = self._measure(room // most)
        else:  # fewer columns fill the page better, and are worth a little of the pictures' size
            self.picture_side, grid = next(each for each in fitting if each[0] >= 0.85 * largest)
        self.setGridSize(grid)

    def _measure(self, width: int, tallest: int = 2 * _WIDEST) -> tuple[int, QSize]:
        """The side of the picture in a tile of that width, and the size of the tile."""
        metrics, inner = self.fontMetrics(), width - 2 * (_GAP + _PADDING)
        heights = (
            metrics.boundingRect(QRect(0, 0, inner, 0), _WRAPPED, tile.lines[0]).height()
            if len(tile.lines) == 1
            else len(tile.lines) * metrics.height()
            for tile in self.tiles
        )
        text = min(max(heights, default=0), _MOST_LINES * metrics.height())
        rest = self.heading_height + metrics.height() + text + 2 * _GAP + 4 * _PADDING
        side = min(inner, tallest - rest) // 4 * 4
        return side, QSize(width, side + rest)

    def _draw_pictures_in_sight(self) -> None:
        view, palette = self.viewport().rect(), QApplication.palette()
        pixels = round(self.picture_side * self.devicePixelRatioF())
        wanted = [
            tile
            for row, tile in enumerate(self.tiles)
            if self._tried.get(tile.subject) != pixels
            and self.visualItemRect(self.item(row)).intersects(view)
        ]
        orders = {(tile.subject, pixels) for tile in wanted}
        if orders <= self._being_drawn:
            return
        self._being_drawn = orders

        def draw(task: Task) -> None:
            for tile in wanted:
                if task.halt.is_set():
                    return
                picture = QImage()
                with suppress(PuzzleError):  # choosing it says what is wrong
                    if puzzle := tile.puzzle():
                        picture = thumbnail(puzzle, pixels, palette)
                task.report(partial(self._take_picture, tile.subject, pixels, picture))

        self._painter.start(draw)

    def _take_picture(self, subject: Hashable, pixels: int, picture: QImage) -> None:
        self._being_drawn.discard((subject, pixels))
        self._tried[subject], self.pictures[subject] = pixels, picture
        self.viewport().update()


class _TileDelegate(QStyledItemDelegate):
    def __init__(self, view: TileView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        tile, side = self._view.tiles[index.row()], self._view.picture_side
        card = option.rect.adjusted(_GAP, _GAP + self._view.heading_height, -_GAP, -_GAP)
        ground = QRect(card.topLeft(), QSize(card.width(), side + 2 * _PADDING))
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        _paint_card(painter, card, ground, tile.hue, option.state)
        if (picture := self._view.pictures.get(tile.subject)) is not None:
            left = ground.left() + (ground.width() - side) // 2
            painter.drawImage(QRect(left, ground.top() + _PADDING, side, side), picture)
        words = card.adjusted(_PADDING, ground.height() + _PADDING - 2, -_PADDING, -_PADDING + 2)
        _paint_words(painter, words, tile, option.font)
        if self._view.heading_height:
            self._paint_heading(painter, option, index.row())
        painter.restore()

    def _paint_heading(self, painter: QPainter, option: QStyleOptionViewItem, row: int) -> None:
        """A line runs above a group's tiles, from its name at the start of each row of them."""
        view, theme, font = self._view, colours(), QFont(option.font)
        group = view.tiles[row].group
        is_first = row == 0 or view.tiles[row - 1].group != group
        is_last = row == len(view.tiles) - 1 or view.tiles[row + 1].group != group
        strip = QRect(option.rect.topLeft(), QSize(option.rect.width(), view.heading_height))
        strip.adjust(0, _PADDING - 2, -(_GAP + _PADDING) * is_last, 0)
        if is_first or option.rect.left() < option.rect.width():
            strip.setLeft(strip.left() + _GAP + 1)
            font.setBold(is_first)
            painter.setFont(font)
            painter.setPen(QColor(theme.text if is_first else theme.muted))
            text = f"{group} · {view.group_sizes[group]}" if is_first else group
            metrics = painter.fontMetrics()
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, strip.width())
            painter.drawText(strip, Qt.AlignmentFlag.AlignVCenter, text)
            strip.setLeft(strip.left() + metrics.horizontalAdvance(text) + _PADDING)
        if strip.width() > 0:
            line = QRect(strip.left(), strip.center().y() + 1, strip.width(), 1)
            painter.fillRect(line, QColor(theme.disabled))


def _paint_card(
    painter: QPainter, card: QRect, ground: QRect, hue: float, state: QStyle.StateFlag
) -> None:
    theme = colours()
    base = QColor(theme.base)
    is_dark = base.lightness() < 128
    tint = QColor.fromHslF(hue, 0.32, 0.72) if is_dark else QColor.fromHslF(hue, 0.55, 0.58)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(base)
    painter.drawRoundedRect(card, _RADIUS, _RADIUS)
    painter.save()
    painter.setClipRect(ground, Qt.ClipOperation.IntersectClip)
    painter.setBrush(mixed(base, tint, 0.34 if is_dark else 0.22))
    painter.drawRoundedRect(card, _RADIUS, _RADIUS)
    painter.restore()
    has_focus = QStyle.StateFlag.State_HasFocus in state
    is_lit = has_focus or QStyle.StateFlag.State_MouseOver in state
    painter.setPen(QPen(QColor(theme.accent if is_lit else theme.line), 2 if has_focus else 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(card.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), _RADIUS, _RADIUS)


def _paint_words(painter: QPainter, area: QRect, tile: Tile, font: QFont) -> None:
    theme, line, bold = colours(), QFontMetrics(font).height(), QFont(font)
    bold.setWeight(QFont.Weight.DemiBold)

    def write(text: str, top: int) -> None:
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area.adjusted(0, top, 0, 0), Qt.AlignmentFlag.AlignTop, shown)

    painter.setFont(bold)
    painter.setPen(QColor(theme.text))
    write(tile.title, 0)
    painter.setFont(font)
    painter.setPen(QColor(theme.muted))
    if len(tile.lines) == 1:
        below = area.adjusted(0, line + 3, 0, 0)
        below.setHeight(below.height() // line * line)
        painter.drawText(below, _WRAPPED, tile.lines[0])
    else:
        for place, text in enumerate(tile.lines, 1):
            write(text, place * line + 3)
    if tile.is_ticked:
        corner = QRect(area.right() - _TICK + 4, area.bottom() - _TICK + 3, _TICK, _TICK)
        icon("good", "good").paint(painter, corner)
