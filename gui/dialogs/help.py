"""Help inside the application: the manual, the rules, the techniques and the shortcuts."""

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import product

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, QUrl
from PySide6.QtGui import (
    QAction,
    QColor,
    QDesktopServices,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
    QTextTableCell,
)
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QTextBrowser,
    QWidget,
)

from matrixpuzzles.logic.lessons import Lesson, lessons
from matrixpuzzles.model.geometry import GROUPS
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.types.catalog import puzzle_types
from matrixpuzzles.types.custom import Custom

from ..commands import CONTROL, keys_of
from ..theme import colours
from ..widgets import named
from .glossary import FORMULA_EXAMPLES, FORMULA_PARTS, GROUP_MEANINGS, WINDOW
from .technique_pages import PICTURE, SCHEME, lesson_page, list_page, picture_of

MANUAL, PUZZLES, TECHNIQUES, SHORTCUTS = "Manual", "Puzzles and rules", "Techniques", "Shortcuts"
_OWN, _TYPES, _TYPES_FILE = "Puzzles of your own", "Typing in a puzzle", "puzzle-types.md"
_DOCUMENTS = {
    MANUAL: "manual.md",
    "Playing": "playing.md",
    "Setting a puzzle": "setting.md",
    _OWN: "custom-puzzles.md",
    "Cryptosum": "cryptosum.md",
    "Search methods": "search-methods.md",
    "Reference": "reference.md",
    "Messages": "messages.md",
    "File formats": "formats.md",
    "Python": "python.md",
}
_BOARD_KEYS = {
    "Arrows, Home, End, Page Up, Page Down": "Move; with Shift, select a block",
    "Digits": "Type a value, of one digit or several",
    "Delete, Backspace": "Clear the selected cells",
    f"{CONTROL} and an arrow or a click": "Add a cell to the selection",
    "Space": "Go to the next cell",
    "Space, in Play": "Write in the next mode (with Shift, the last); in a number grid, choose",
    "Enter": "After typing across, begin the next line; otherwise go down",
    "F2, or a double click": "Edit a symbol, a sum, a clue or a grid's number",
    "Shift and a digit": "Corner pencil mark",
    f"{CONTROL} and a digit": "Centre pencil mark",
    "x": "Cut holes or fill them, where the type has any",
    "Tab": "With a tool in hand, go to the next clue that is missing",
    "Shift and an arrow": "With a tool in hand, trace a line, a cage or a region",
    "Shift and an arrow, for dots": "Go to that side of the cell",
    "Space, while drawing": "Lead the line to this cell, aslant too; or mark the cell",
    "Enter, while drawing": "End a line, cage or number; put a dot; or open the rule here",
    "A double click, while drawing": "End a line of clicked cells, or a cage of selected ones",
    "Backspace, while drawing": "Take a step of the line back; or remove the rule that is here",
    "R": "Turn the line round",
    "/": "Take a little killer's other slant",
    "Esc, while drawing": "Drop what is half drawn; then put the tool down",
    "The right button": "Remove a drawn rule; with no tool in hand, a cell's menu offers that",
    "< > ^ v": "In a Futoshiki, the sign right of the cell, or below it",
    f"{CONTROL} and the wheel": "Zoom",
    "The middle button": "Drag the board around",
    f"{CONTROL}+Enter": "In the Rules tab, add the formula, or the rule for each group",
}


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget, actions: Iterable[QAction]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        texts = {name: _document(file) for name, file in _DOCUMENTS.items()}
        lines = {PUZZLES: _puzzles(), TECHNIQUES: list_page(), SHORTCUTS: _shortcuts(actions)}
        made = {topic: "\n".join(each) for topic, each in lines.items()}
        self._lesson: Lesson | None = None  # whose page is open
        self._pages = {MANUAL: texts[MANUAL], **made, **_type_pages(), **texts}
        self.topics = named(QListWidget(), "Topics")
        self.topics.addItems(list(self._pages))
        self.topics.setSpacing(3)
        self.topics.setFixedWidth(170)
        self.finder = named(QLineEdit(placeholderText="Find on this page"), "Find")
        self.finder.setFixedWidth(170)
        self.page = named(QTextBrowser(openLinks=False), "Help text")
        self.page.document().setDocumentMargin(20)
        layout = QGridLayout(self)
        layout.addWidget(self.topics, 0, 0)
        layout.addWidget(self.finder, 1, 0)
        layout.addWidget(self.page, 0, 1, 2, 1)
        self.resize(QSize(920, 620).boundedTo(parent.size()))
        self.topics.currentTextChanged.connect(self._display)
        self.topics.clicked.connect(self._leave_lesson)
        self.finder.returnPressed.connect(self._find_next)
        self.page.anchorClicked.connect(self._follow)

    def show_topic(self, topic: str) -> None:
        with QSignalBlocker(self.topics):
            self.topics.setCurrentRow(list(self._pages).index(topic))
        self._display(topic)
        self.show()
        self.raise_()
        self.activateWindow()

    def show_technique(self, name: str) -> None:
        self.show_topic(TECHNIQUES)
        if lesson := lessons().get(name):
            self._display_lesson(lesson)

    def changeEvent(self, event: QEvent) -> None:
        """A page keeps the colours that it was made with."""
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            place = self.page.verticalScrollBar().value()
            if self._lesson:
                self._display_lesson(self._lesson)
            else:
                self._display(self.topics.currentItem().text())
            self.page.verticalScrollBar().setValue(place)
        super().changeEvent(event)

    def _display(self, topic: str) -> None:
        self._lesson = None
        self._set_text(self._pages[topic])

    def _display_lesson(self, lesson: Lesson) -> None:
        self._lesson = lesson
        picture = picture_of(lesson.shown, self.palette(), self.devicePixelRatioF())
        self._set_text("\n".join(lesson_page(lesson)))  # which drops the document's pictures
        document = self.page.document()
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(PICTURE), picture)
        document.markContentsDirty(0, document.characterCount())

    def _leave_lesson(self) -> None:
        if self._lesson:
            self._display(TECHNIQUES)

    def _set_text(self, markdown: str) -> None:
        self.page.setMarkdown(markdown)
        editing = QTextCursor(self.page.document())
        editing.beginEditBlock()  # or the page is laid out anew for each cell of its tables
        _loosen(self.page.document())
        editing.endEditBlock()

    def _find_next(self) -> None:
        if not self.page.find(self.finder.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.finder.text())

    def _follow(self, link: QUrl) -> None:
        topics = {file: name for name, file in _DOCUMENTS.items()}
        if link.scheme() == SCHEME:
            self.show_technique(link.path())
        elif link.fileName() == _TYPES_FILE:
            self.show_topic(_TYPES)
        elif link.fileName() in topics:
            self.show_topic(topics[link.fileName()])
        elif link.scheme() == "https":
            QDesktopServices.openUrl(link)


def topic_of(puzzle: MatrixPuzzle) -> str:
    """The page that says most about its type."""
    if puzzle.label in _type_pages():
        return puzzle.label
    return _OWN if isinstance(puzzle, Custom) else PUZZLES


def _type_pages() -> dict[str, str]:
    """What all types share, and then the section that is headed by each type's label."""
    shared, *sections = re.split(r"^(?=## )", _document(_TYPES_FILE), flags=re.MULTILINE)
    more = f"\n[{_TYPES}]({_TYPES_FILE}) has the keys that all types share."
    return {_TYPES: shared, **{each[3:].partition("\n")[0]: each + more for each in sections}}


def _document(name: str) -> str:
    try:
        text = files("matrixpuzzles.docs").joinpath(name).read_text("utf-8")
    except OSError as error:
        return f"This page is missing from the installation: {error.strerror}."
    return re.sub(r"!\[.*?\]\(.*?\)", "", text)  # pictures of the window are no help inside it


def _puzzles() -> Iterator[str]:
    for kind in puzzle_types().values():
        yield f"## {kind.label}\n\n{kind.instructions}\n"
    yield "## Rules that you can add\n\nIn Set, choose a picture and draw it.\n"
    yield "| Rule | Meaning | As text |\n|---|---|---|"
    for rule in rule_kinds().values():
        yield f"| {rule.label} | {rule.help} | `{rule.usage}` |"
    yield "\n## Groups\n\nIn place of CELLS, `each` states a rule once for every such group.\n"
    yield "| As text | One group is |\n|---|---|"
    for group in (*GROUPS, WINDOW):
        yield f"| `each {'2x3' if group == WINDOW else group}` | {GROUP_MEANINGS[group]} |"
    yield "\n## Formulas\n\nWhile you write one, click or drag on the board to name cells.\n"
    yield "| Write | For |\n|---|---|"
    yield from (f"| `{part}` | {meaning} |" for part, meaning in FORMULA_PARTS.items())
    yield "\n| Example | Meaning |\n|---|---|"
    yield from (f"| `{text}` | {meaning} |" for text, meaning in FORMULA_EXAMPLES.items())


def _shortcuts(actions: Iterable[QAction]) -> Iterator[str]:
    yield "## On the board\n\n| Keys | What they do |\n|---|---|"
    yield from (f"| {keys} | {effect} |" for keys, effect in _BOARD_KEYS.items())
    yield "\n## Commands\n\n| Keys | Command | What it does |\n|---|---|---|"
    for action in actions:
        if keys := keys_of(action):
            yield f"| {keys} | {action.iconText()} | {action.statusTip()} |"


def _loosen(document: QTextDocument) -> None:
    """Qt sets Markdown tight: give headings room, and tables padding and light lines."""
    block = document.begin()
    while block.isValid():
        spacing = block.blockFormat()
        if spacing.headingLevel():
            spacing.setTopMargin(16)
            spacing.setBottomMargin(6)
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
            frame.setFormat(look)
            for row, column in product(range(frame.rows()), range(frame.columns())):
                _underline(frame.cellAt(row, column))


def _underline(cell: QTextTableCell) -> None:
    look = cell.format().toTableCellFormat()
    look.setBottomBorder(1)
    look.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBottomBorderBrush(QColor(colours().line))
    cell.setFormat(look)
