"""What all windows share: the theme, the preferences, warming up, and recovery."""

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from matrixpuzzles.session.session import Session

from .files.recovery import offer_recovery
from .icons import redraw_icons
from .preferences import Preferences
from .theme import apply_theme
from .window import MainWindow
from .wiring import Wiring
from .work.solving import State
from .work.warmup import WarmUp
from .work.worker import Worker

_CASCADE = QPoint(28, 28)


class Workbench(QObject):
    def __init__(self, application: QApplication) -> None:
        super().__init__()
        self.windows: list[MainWindow] = []
        self.preferences = Preferences(self)
        self._application = application
        self._warmer = Worker(self)
        self._warm_up: WarmUp | None = None
        application.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self._apply_theme()

    @property
    def is_warm(self) -> bool:
        return self._warm_up is not None and not self._warmer.busy

    def open_window(self) -> MainWindow:
        window = MainWindow(self.preferences)
        Wiring(window)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.windows:
            window.move(self.windows[-1].pos() + _CASCADE)
        self.windows.append(window)
        window.closed.connect(self._forget)
        window.commands.new_window.triggered.connect(self._open_gallery)
        window.commands.quit.triggered.connect(self.close_windows)
        window.commands.themes.triggered.connect(self._choose_theme)
        window.document.replaced.connect(self._steer_warm_up)
        window.solving.state_changed.connect(self._give_way)
        window.side_windows.lab_busy_changed.connect(self._give_way)
        window.show_theme(self.preferences.theme)
        window.show()
        return window

    def close_windows(self) -> bool:
        """It stops at the first window whose work the user wants to keep open.

        The active one goes last, so that the next launch returns to its board.
        """
        in_order = sorted(self.windows, key=lambda window: not window.isActiveWindow())
        return all(window.close() for window in reversed(in_order))

    def recover(self, window: MainWindow, *, is_free: bool = True) -> None:
        """Each piece of work gets a window: the given one first, if that is free.

        What a crash has left takes the place of the last board, which is its older state.
        """
        for slot, work in offer_recovery(window, window.document, kept_too=is_free).items():
            is_taken = window.document.has_board if work.is_kept else window.document.is_modified
            target = window if is_free and not is_taken else self.open_window()
            target.autosave.adopt(slot, work)

    def warm_up(self) -> None:
        self._warm_up = WarmUp(self.windows[0].document.session.puzzle)
        self._warmer.drive(
            self._warm_up,
            lambda job: None if job.done else job.share_done,
            update=self._show_warming,
            done=self._show_warming,
        )

    def keep_work(self) -> None:
        """For an end that allows no questions: leave all unsaved work to be recovered."""
        for window in self.windows:
            window.document.flush()
            window.last_board.remember()
            window.autosave.close(keep=True)

    def _open_gallery(self) -> None:
        self.open_window().gallery.show_types()

    def _steer_warm_up(self, session: Session) -> None:
        if self._warm_up:
            self._warm_up.puzzle = session.puzzle

    def _give_way(self) -> None:
        is_needed = any(
            window.solving.state is State.RUNNING or window.side_windows.is_lab_busy
            for window in self.windows
        )
        if self._warm_up and is_needed:
            self._warm_up.may_go_on.clear()
        elif self._warm_up:
            self._warm_up.may_go_on.set()

    def _show_warming(self, share_done: float | None) -> None:
        for window in self.windows:
            window.status.show_warming(share_done)

    def _forget(self, window: MainWindow) -> None:
        self.windows.remove(window)
        self._give_way()
        self.preferences.flush()

    def _choose_theme(self, action: QAction) -> None:
        self.preferences.store("theme", action.data())
        self._apply_theme()

    def _apply_theme(self) -> None:
        apply_theme(self._application, self.preferences.theme)
        redraw_icons()
        for window in self.windows:
            window.show_theme(self.preferences.theme)
