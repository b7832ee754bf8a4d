"""A page of Help, and the widget that shows one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import product

from PySide6.QtCore import QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPalette,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
    QTextTableCell,
)
from PySide6.QtWidgets import QApplication, QTextBrowser

from ..theme import colours

Picture = Callable[[QPalette, float], QImage]  # in these colours, with so many pixels to a point
_CELL_PADDING = 5


@dataclass(frozen=True)
class Page:
    markdown: str
    pictures: Mapping[str, Picture] = field(default_factory=dict)  # by their addresses in it


def escaped(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]&#|~])", r"\\\1", text)


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link serves there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self._page = Page("")
        self.document().setDocumentMargin(20)

    def display(self, page: Page) -> None:
        self._page = page
        self.setMarkdown(page.markdown)
        editing = QTextCursor(self.document())
        editing.beginEditBlock()  # or the page is laid out anew for each cell of its tables
        _loosen(self.document())
        editing.endEditBlock()

    def repaint_page(self) -> None:
        """A page keeps the colours that it was made with."""
        place = self.verticalScrollBar().value()
        self.display(self._page)
        self.document().size()  # lays all of it out, so that the scroll bar reaches the place
        self.verticalScrollBar().setValue(place)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage | None:
        picture = self._page.pictures.get(QUrl(name).path())
        palette = QApplication.palette()  # the widget's own learns of a new theme too late
        return picture(palette, self.devicePixelRatioF()) if picture else None


def _loosen(document: QTextDocument) -> None:
    """Qt sets Markdown tight: give headings room, and tables padding and light lines."""
    block = document.begin()
    while block.isValid():
        spacing = block.blockFormat()
        if spacing.headingLevel():
            spacing.setTopMargin(16)
            spacing.setBottomMargin(6)
            _anchor(block)
        spacing.setNonBreakableLines(False)
        QTextCursor(block).setBlockFormat(spacing)
        block = block.next()
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            look = frame.format()
            look.setTopMargin(8)
            look.setCellPadding(_CELL_PADDING)
            look.setBottomMargin(8)
            look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
            look.setBorder(0)
            look.setBorderCollapse(True)
            look.setColumnWidthConstraints(_widths(frame))
            frame.setFormat(look)
            for row, column in product(range(frame.rows()), range(frame.columns())):
                _underline(frame.cellAt(row, column))


def _widths(table: QTextTable) -> list[QTextLength]:
    """Beside a column of pictures, the others share the room equally."""
    first = table.cellAt(table.rows() - 1, 0).firstCursorPosition().charFormat()
    if not first.isImageFormat() or table.columns() == 1:
        return []
    kind, address = QTextDocument.ResourceType.ImageResource, QUrl(first.toImageFormat().name())
    picture = QImage(table.document().resource(kind, address) or QImage())
    width = picture.deviceIndependentSize().width() + 4 * _CELL_PADDING
    others = table.columns() - 1
    share = QTextLength(QTextLength.Type.PercentageLength, 100 / others)
    return [QTextLength(QTextLength.Type.FixedLength, width), *[share] * others]


def _anchor(heading: QTextBlock) -> None:
    cursor, mark = QTextCursor(heading), QTextCharFormat()
    cursor.movePosition(QTextCursor.MoveOperation.NextCharacter, QTextCursor.MoveMode.KeepAnchor)
    mark.setAnchor(True)
    mark.setAnchorNames([anchor_of(heading.text())])
    cursor.mergeCharFormat(mark)


def _underline(cell: QTextTableCell) -> None:
    look = cell.format().toTableCellFormat()
    look.setBottomBorder(1)
    look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBottomBorderBrush(QColor(colours().line))
    cell.setFormat(look)
