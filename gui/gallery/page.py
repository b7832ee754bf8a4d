"""The gallery's page: all types, or one type with its stored puzzles, or the whole library."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QVBoxLayout

from matrixpuzzles.library import StoredPuzzle
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.saved_types import SavedType

from ..dialogs import type_questions
from ..document import Document, MessageTone
from ..files.opening import Opener
from ..files.saving import Saver
from ..icons import set_icon
from ..preferences import Preferences
from ..size_fields import Kind
from ..widgets import ElidedLabel, announce, button, emphasise, label, scrolling, set_role
from .library_view import LibraryView
from .solved_puzzles import SolvedPuzzles
from .tiles import TileView
from .type_pane import TypePane
from .type_tiles import type_of, type_tiles

Run = Callable[[Callable[[], object]], bool]

_PANE_WIDTH = 30  # lines of text


class GalleryPage(QFrame):
    dismissed = Signal()
    wants_worksheet = Signal()

    def __init__(
        self,
        document: Document,
        preferences: Preferences,
        opener: Opener,
        saver: Saver,
        solved: SolvedPuzzles,
        run: Run,
    ) -> None:
        super().__init__()
        self._document, self._preferences, self._solved = document, preferences, solved
        self._opener, self._saver, self._run = opener, saver, run
        self.title, self.message = ElidedLabel(), label()
        self.types, self.library = TileView("Types of puzzle"), LibraryView(solved)
        self.to_types = button("All Types", "Go back to the types (Alt+Left)", self.show_types)
        self.to_library = button("Library", "Search all stored puzzles", self.show_library)
        self.open = button("Open…", "Open a puzzle file in any format", partial(run, opener.open))
        self.paste_button = button(
            "Paste", "Open the puzzle or link that you have copied", self.paste
        )
        self.worksheet = button(
            "Worksheet…", "Print pages of new puzzles, with answer keys", self.wants_worksheet.emit
        )
        self.to_board = button("Back to Board", "Go back to the board (Esc)", self.dismissed.emit)
        self._is_browsing = False  # whether a page has been shown since the board was
        self._pane_area = scrolling(QFrame())
        self._lay_out()
        self.to_types.setShortcut(QKeySequence.StandardKey.Back)
        self.types.chosen.connect(self.show_type)
        self.library.view.chosen.connect(self._open_stored)
        self.library.unwanted.connect(self._remove_stored)
        saver.library_changed.connect(self.library.refresh)
        document.said.connect(self._say)

    def _lay_out(self) -> None:
        emphasise(self.title, 1.6)
        for target, name in (
            *((self.to_types, "previous"), (self.to_library, "library"), (self.open, "open")),
            *((self.paste_button, "paste"), (self.worksheet, "print"), (self.to_board, "close")),
        ):
            set_icon(target, name)
        header, body, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        header.setContentsMargins(5, 0, 21, 0)
        header.addWidget(self.to_types)
        header.addWidget(self.title, 1)
        for each in (self.to_library, self.open, self.paste_button, self.worksheet, self.to_board):
            header.addWidget(each)
        self.title.setContentsMargins(2, 0, 0, 0)
        self.message.setContentsMargins(6, 0, 21, 0)
        self._pane_area.setFixedWidth(_PANE_WIDTH * self.fontMetrics().height())
        body.addWidget(self.types)
        body.addWidget(self._pane_area)
        body.addWidget(self.library, 1)
        body.setAlignment(Qt.AlignmentFlag.AlignLeft)  # a saved type's pane stands alone
        column.setContentsMargins(20, 14, 4, 8)
        column.setSpacing(8)
        column.addLayout(header)
        column.addWidget(self.message)
        column.addLayout(body, 1)

    @cached_property
    def pane(self) -> TypePane:
        """Made when a type is first chosen, so that the types appear sooner."""
        pane = TypePane()
        self._pane_area.setWidget(pane)
        self._pane_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        pane.empty.made.connect(self._start_empty)
        pane.fresh.made.connect(self._start_fresh)
        pane.fresh.more.clicked.connect(self._generate)
        pane.share.clicked.connect(self._share_type)
        pane.remove.clicked.connect(self._remove_type)
        return pane

    def show_types(self) -> None:
        """Coming from a board, the focus is on that board's type."""
        is_from_board = self._document.has_board and not self._is_browsing
        self._turn_to("Pick a puzzle", types=True)
        self._list_types()
        if is_from_board:
            self.types.move_to(type_of(self._document.session.puzzle))
        self.types.setFocus()

    def show_type(self, chosen: Kind | SavedType) -> None:
        self.pane.offer(chosen)
        if isinstance(chosen, SavedType):
            self._turn_to(chosen.name, pane=True)
        else:
            self.library.show_type(chosen.type_name)
            self._turn_to(chosen.label, pane=True, library=True)
        self.pane.setFocus()

    def show_library(self) -> None:
        if self.library.type_box.isHidden():  # otherwise the last search stays
            self.library.show_type("")
        self._turn_to("Library", library=True)
        self.library.search.setFocus()
        self.library.search.selectAll()

    def paste(self) -> None:
        self._run(partial(self._opener.open_text, QApplication.clipboard().text(), anew=True))

    def shutdown(self) -> None:
        self._is_browsing = False
        self._stop_generating()
        self.types.redraw_pictures()
        self.library.shutdown()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # as it is when the window is minimised
            self.shutdown()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit() if self._document.has_board else self.show_types()
        elif event.matches(QKeySequence.StandardKey.Find):
            self.library.search.setFocus() if self.library.isVisible() else self.show_library()
        elif event.key() == Qt.Key.Key_Down and self.library.search.hasFocus():
            self.library.view.setFocus()
        else:
            super().keyPressEvent(event)

    def _turn_to(
        self, title: str, *, types: bool = False, pane: bool = False, library: bool = False
    ) -> None:
        self._stop_generating()
        self._is_browsing = True
        self.title.setText(title)
        self.message.hide()
        self.types.setVisible(types)
        self.worksheet.setVisible(types)
        self.to_board.setVisible(self._document.has_board)
        self.to_types.setVisible(not types)
        self.to_library.setVisible(pane or not library)
        self._pane_area.setVisible(pane)
        self.library.setVisible(library)
        if library:
            self.library.refresh()

    def _list_types(self) -> None:
        self.types.show_tiles(type_tiles())

    def _stop_generating(self) -> None:
        if "pane" in vars(self):
            self.pane.fresh.worker.cancel()

    def _say(self, text: str, tone: MessageTone) -> None:
        if self.isVisible():
            self.message.setText(" ".join(text.split())[:600])
            set_role(self.message, "problem" if tone is MessageTone.PROBLEM else "")
            self.message.show()
            announce(self.message, text)
            self._list_types()  # the news may be of a type that was added

    def _start_empty(self, puzzle: MatrixPuzzle) -> None:
        is_saved = isinstance(self.pane.chosen, SavedType)
        self._run(partial(self._opener.start_empty, puzzle, is_of_saved_type=is_saved))

    def _start_fresh(self, puzzle: MatrixPuzzle) -> None:
        from ..dialogs.make_puzzle import shortfall  # slow to load

        wanted = self.pane.fresh.choices.level
        is_shown = self._run(partial(self._opener.start_fresh, puzzle))
        if is_shown and wanted and puzzle.about.level != wanted:
            self._document.say(shortfall(puzzle, wanted))

    def _generate(self) -> None:
        self._stop_generating()
        self._run(partial(self._opener.generate, self.pane.fresh.choices))

    def _open_stored(self, stored: StoredPuzzle) -> None:
        self._run(partial(self._opener.open_stored, stored.path, to_play=bool(stored.level)))

    def _remove_stored(self, stored: StoredPuzzle) -> None:
        if self._run(partial(self._saver.remove_from_library, stored)):
            self._solved.forget(stored.name)
            self.library.view.redraw_pictures()

    def _share_type(self) -> None:
        saved, folder = self.pane.chosen, self._preferences.folder
        assert isinstance(saved, SavedType)
        self._run(
            lambda: self._document.say(type_questions.share(self, saved, folder), MessageTone.GOOD)
        )

    def _remove_type(self) -> None:
        saved = self.pane.chosen
        assert isinstance(saved, SavedType)

        def remove() -> None:
            news = type_questions.remove(self, saved)
            self.show_types()
            self._document.say(news, MessageTone.GOOD)

        self._run(remove)
