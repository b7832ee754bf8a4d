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
from PySide6.QtWidgets import QTextBrowser

from ..theme import colours

Picture = Callable[[QPalette, float], QImage]  # in these colours, with so many pixels to a point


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
        return picture(self.palette(), self.devicePixelRatioF()) if picture else None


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
            look.setCellPadding(5)
            look.setBottomMargin(8)
            look.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
            look.setBorder(0)
            look.setBorderCollapse(True)
            if frame.cellAt(frame.rows() - 1, 0).firstCursorPosition().charFormat().isImageFormat():
                shares = [100 // (frame.columns() - 1)] * (frame.columns() - 1)
                parts = [QTextLength(QTextLength.Type.PercentageLength, each) for each in shares]
                look.setColumnWidthConstraints([QTextLength(), *parts])
            frame.setFormat(look)
            for row, column in product(range(frame.rows()), range(frame.columns())):
                _underline(frame.cellAt(row, column))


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
