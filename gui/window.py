"""The main window: its parts, which `Wiring` connects, and what the desktop asks of it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.session.session import Session
from matrixpuzzles.types.catalog import puzzle_types

from .board.view import BoardView
from .commands import Commands
from .dialogs.title import TitleDialog
from .document import Document
from .files.autosave import Autosave
from .files.exporting import Exporter
from .files.last_board import LastBoard
from .files.opening import Opener
from .files.saving import Saver
from .gallery.gallery import Gallery
from .gallery.page import GalleryPage
from .gallery.solved_puzzles import SolvedPuzzles
from .menus import Menus, RecentMenu
from .modes import Mode, Modes
from .panels.check import CheckPanel
from .panels.docks import Docks
from .panels.path import PathPanel
from .panels.set import SetPanel
from .panels.solve import SolvePanel
from .panels.stage import Stage
from .panels.status import StatusBar
from .play.panel import PlayPanel
from .preferences import Preferences
from .rules.panel import RulesPanel
from .search_report import SearchReporter
from .side_windows import SideWindows
from .theme import ColourScheme
from .toolbar import ToolBar
from .work.solving import Solving
from .work.waiting import Cancelled


class MainWindow(QMainWindow):
    closed = Signal(object)  # this window

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.commands = Commands(self)
        self.document = Document(_first_session(), self)
        self.board = BoardView(self.document.session, self)
        self.document.replaced.connect(self.board.set_session)
        self._make_controllers()
        self._make_panels()
        self._make_bars()
        self.side_windows = SideWindows(self)
        self.setAcceptDrops(True)
        self.docks.restore(preferences)
        self.board.setFocus()

    def run(self, command: Callable[[], object]) -> bool:
        """Carry out a command of the user's, and tell whether it went through."""
        try:
            self.document.flush()
            command()
        except Cancelled:
            return False
        except PuzzleError as error:
            self.document.complain(error)
            return False
        return True

    def show_theme(self, theme: ColourScheme) -> None:
        for action in self.commands.themes.actions():
            action.setChecked(action.data() == theme)
        self.stage.notice.redraw()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.run(partial(self.last_board.leave, self)))
        if event.isAccepted():
            self.solving.drop()
            self.autosave.close()
            panels = (self.check, self.path, self.play, self.progress.chooser)
            for part in (*panels, self.board, self.side_windows):
                part.shutdown()
            self.docks.remember(self.preferences)
            self.closed.emit(self)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        # Later, so that the program it was dragged from does not hang on our questions.
        command = self.opener.command_for(event.mimeData())
        QTimer.singleShot(0, self, lambda: self.run(command))
        event.acceptProposedAction()

    def _make_controllers(self) -> None:
        document, preferences = self.document, self.preferences
        self.solving = Solving(document, self)
        self.reporter = SearchReporter(document, self.solving, self.board)
        self.autosave = Autosave(document, self)
        self.saver = Saver(self, document, preferences)
        self.opener = Opener(self, document, preferences, self.saver)
        self.last_board = LastBoard(document, preferences, self.opener, self.saver, self.autosave)
        self.solved = SolvedPuzzles(document, preferences)
        self.exporter = Exporter(self, document, preferences, self.solving)

    def _make_panels(self) -> None:
        document, board, commands = self.document, self.board, self.commands
        self.stage = Stage(document, board, [commands.zoom_out, commands.zoom_in, commands.fit])
        self.progress = SolvePanel(document, self.solving, commands, self.preferences)
        self.rules, self.play = RulesPanel(board), PlayPanel(board)
        self.check = CheckPanel(document, board, self.solving)
        self.path = PathPanel(document, board, self.solving)
        self.modes = Modes(document, self.play.game.set_playing)
        self.set_panel = SetPanel(self.modes, self.check)
        self.title_dialog = TitleDialog(document, self)
        panels = {Mode.SOLVE: self.progress, Mode.SET: self.set_panel, Mode.PLAY: self.play}
        self.docks = Docks(self, self.modes, self.stage, panels)
        self.set_panel.fill_tabs(self.rules, self.path)
        self.gallery = Gallery(self.docks, self.play.game, self._make_gallery_page)

    def _make_gallery_page(self) -> GalleryPage:
        parts = (self.document, self.preferences, self.opener, self.saver, self.solved)
        page = GalleryPage(*parts, self.run)
        page.wants_worksheet.connect(self.commands.worksheet.trigger)
        return page

    def _make_bars(self) -> None:
        self.recent = RecentMenu(
            self.preferences, lambda path: self.run(partial(self.opener.open_file, path)), self
        )
        self.export_menu = self.exporter.menu(self.run)
        self.menus = Menus(
            self.menuBar(),
            self.commands,
            recent=self.recent,
            export=self.export_menu,
            play=self.play.commands.menu(),
            docks=self.docks.switches,
        )
        c = self.commands
        self.toolbar = ToolBar(c, self)
        self.toolbar.add_tools(Mode.SOLVE, c.pin, c.lab, None, self.progress.chooser, c.resume)
        self.toolbar.add_tools(Mode.SOLVE, c.stop, primary=c.solve)
        self.toolbar.add_tools(Mode.SET, self.stage.strip, None, c.describe)
        self.toolbar.add_tools(Mode.PLAY, primary=self.play.commands.hint)
        self.addToolBar(self.toolbar)
        self.status = StatusBar(self.board, self.solving)
        self.setStatusBar(self.status)
        self.docks.covered.connect(self.toolbar.setHidden)
        self.docks.covered.connect(self.status.setHidden)


def _first_session() -> Session:
    kind = next(iter(puzzle_types().values()))
    return Session(kind.blank(kind.sizes.usual))
