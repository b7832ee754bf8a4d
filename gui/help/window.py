"""The Help window: its topics, and the links between their pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor
from PySide6.QtWidgets import QDialog, QGridLayout, QLineEdit, QListWidget, QMainWindow

from matrixpuzzles.logic.lessons import lessons
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.types.custom import Custom

from ..widgets import named
from . import catalogue
from .documents import TYPES_FILE, TYPES_TOPIC, document, type_pages
from .page import Page, PageView, anchor_of
from .shortcuts import shortcuts
from .technique_pages import SCHEME, lesson_page, list_page
from .topics import MANUAL, PUZZLES, SHORTCUTS, TECHNIQUES

_OWN = "Puzzles of your own"
_DOCUMENTS = {
    "Working in the window": "window.md",
    "Playing": "playing.md",
    "Setting a puzzle": "setting.md",
    _OWN: "custom-puzzles.md",
    "New puzzles": "generating.md",
    "Worksheets": "worksheets.md",
    "Search methods": "search-methods.md",
    "Special squares": "squares.md",
    "A square's numbers": "own-numbers.md",
    "Cryptosum": "cryptosum.md",
}
_APPENDICES = {
    "Reference": "reference.md",
    "Messages": "messages.md",
    "File formats": "formats.md",
    "Known limits": "limits.md",
    "Other programs": "exchange.md",
    "Python": "python.md",
    "Clusters": "cluster.md",
    "Extending": "extending.md",
}
_FILES = {MANUAL: "manual.md", PUZZLES: catalogue.FILE, TYPES_TOPIC: TYPES_FILE}
_TOPIC_OF_FILE = {file: topic for topic, file in (_FILES | _DOCUMENTS | _APPENDICES).items()}
_LIST_WIDTH = 190


class HelpWindow(QDialog):
    def __init__(self, parent: QMainWindow) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help")
        self._pages: dict[str, Callable[[], Page]] = {
            MANUAL: partial(document, _FILES[MANUAL]),
            PUZZLES: catalogue.catalogue,
            TECHNIQUES: list_page,
            SHORTCUTS: partial(shortcuts, parent),
            **{topic: partial(document, file) for topic, file in _DOCUMENTS.items()},
            **{topic: partial(_type_page, topic) for topic in type_pages()},
            **{topic: partial(document, file) for topic, file in _APPENDICES.items()},
        }
        self._is_in_lesson = False
        self.topics = named(QListWidget(), "Topics")
        self.topics.addItems(list(self._pages))
        self.topics.setSpacing(3)
        self.topics.setFixedWidth(_LIST_WIDTH)
        self.finder = named(QLineEdit(placeholderText="Find on this page"), "Find")
        self.finder.setFixedWidth(_LIST_WIDTH)
        self.page = named(PageView(), "Help text")
        layout = QGridLayout(self)
        layout.addWidget(self.topics, 0, 0)
        layout.addWidget(self.finder, 1, 0)
        layout.addWidget(self.page, 0, 1, 2, 1)
        self.resize(QSize(980, 660).boundedTo(parent.size()))
        self.topics.currentTextChanged.connect(self._display)
        self.topics.clicked.connect(self._leave_lesson)
        self.finder.returnPressed.connect(self._find_next)
        self.page.anchorClicked.connect(self._follow)

    def show_topic(self, topic: str) -> None:
        self._mark(list(self._pages).index(topic))
        self._display(topic)
        self.show()
        self.raise_()
        self.activateWindow()

    def show_type(self, puzzle: MatrixPuzzle) -> None:
        self.show_topic(_topic_of(puzzle))

    def show_technique(self, name: str) -> None:
        self.show_topic(TECHNIQUES)
        if lesson := lessons().get(name):
            self._is_in_lesson = True
            self.page.display(lesson_page(lesson))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.page.repaint_page()
        super().changeEvent(event)

    def _mark(self, row: int) -> None:
        with QSignalBlocker(self.topics):
            self.topics.setCurrentRow(row)

    def _display(self, topic: str) -> None:
        self._is_in_lesson = False
        if topic:
            self.page.display(self._pages[topic]())

    def _leave_lesson(self) -> None:
        if self._is_in_lesson:
            self._display(TECHNIQUES)

    def _find_next(self) -> None:
        if not self.page.find(self.finder.text()):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.finder.text())

    def _follow(self, link: QUrl) -> None:
        if link.scheme() == SCHEME:
            self.show_technique(link.path())
        elif link.scheme() == "https":
            QDesktopServices.openUrl(link)
        elif link.isRelative():
            if link.fileName():
                self._open(link.fileName(), link.fragment())
            self.page.scrollToAnchor(link.fragment())

    def _open(self, file: str, anchor: str) -> None:
        """A page for developers is no topic, but a link still leads to it."""
        sections = {anchor_of(each): each for each in type_pages()} if file == TYPES_FILE else {}
        if topic := sections.get(anchor) or _TOPIC_OF_FILE.get(file):
            self.show_topic(topic)
        else:
            self._mark(-1)
            self.page.display(document(file))


def _type_page(topic: str) -> Page:
    return type_pages()[topic]


def _topic_of(puzzle: MatrixPuzzle) -> str:
    """The page that says most about its type."""
    if puzzle.label in type_pages() or puzzle.label in _DOCUMENTS:
        return puzzle.label
    return _OWN if isinstance(puzzle, Custom) else PUZZLES
