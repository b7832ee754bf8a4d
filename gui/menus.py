"""Where the commands stand in the menus."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from matrixpuzzles.printable import printable

from .commands import Commands
from .modes import Mode
from .preferences import Preferences

Entries = Iterable[QAction | QMenu | None]  # None is a separator


class Menus:
    """File, Edit, the menu of the present mode, View and Help."""

    def __init__(
        self,
        bar: QMenuBar,
        c: Commands,
        *,
        recent: QMenu,
        export: QMenu,
        play: Entries,
        docks: Entries,
    ) -> None:
        def add(title: str, *groups: Entries) -> QMenu:
            made = menu(title, [entry for group in groups for entry in (None, *group)][1:], bar)
            bar.addMenu(made)
            return made

        rotations = [action for turn, action in c.turns.items() if not turn.reflects]
        reflections = [action for turn, action in c.turns.items() if turn.reflects]
        turns = menu("Rot&ate and Reflect", [*rotations, None, *reflections], bar)
        export.addSeparator()
        export.addActions([c.copy_link, c.copy_pad_link])
        add(
            "&File",
            [c.new, c.library, c.generate, c.open, recent],
            [c.save, c.save_as, c.store, c.save_type, c.save_result],
            [export, c.print, c.print_booklet, c.worksheet],
            [c.new_window, c.close, c.quit],
        )
        add(
            "&Edit",
            [c.undo, c.redo],
            [c.cut, c.copy, c.paste, c.clear, c.clear_unpinned],
            [c.copy_line, c.copy_link, c.copy_pad_link],
            [c.pin, c.unpin, c.swap, c.fill, c.scramble],
            [c.select_all, c.go_to],
            [c.type_pins, c.type_ahead],
        )
        self._of_modes = {
            Mode.SOLVE: add(
                "&Solve",
                [c.solve, c.stop, c.resume, c.step],
                [c.nearest, c.loosen],
                [c.make_puzzle],
                [c.lab],
            ),
            Mode.SET: add(
                "&Set",
                [c.next_tool, c.draw, c.holes, c.regions, c.formula],
                [turns, c.make_puzzle],
                [c.describe],
            ),
            Mode.PLAY: add("P&lay", play),
        }
        add(
            "&View",
            c.modes.values(),
            [c.zoom_in, c.zoom_out, c.fit],
            [*docks, c.next_area],
            [menu("&Theme", c.themes.actions(), bar)],
        )
        add("&Help", [c.manual, c.type_help, c.puzzle_help, c.techniques, c.shortcuts], [c.about])

    def show_mode(self, shown: Mode | None) -> None:
        """The keys of a menu that is away do nothing."""
        for mode, each in self._of_modes.items():
            each.menuAction().setVisible(mode is shown)


def menu(title: str, entries: Entries, parent: QWidget) -> QMenu:
    made = QMenu(title, parent)
    for entry in entries:
        if entry is None:
            made.addSeparator()
        elif isinstance(entry, QMenu):
            made.addMenu(entry)
        else:
            made.addAction(entry)
    return made


class RecentMenu(QMenu):
    def __init__(
        self, preferences: Preferences, open_file: Callable[[Path], object], parent: QWidget
    ) -> None:
        super().__init__("Open &Recent", parent)
        self._preferences, self._open_file = preferences, open_file
        # Queued, since the action that is about to be deleted may be the one that is running.
        preferences.recent_files_changed.connect(self._fill, Qt.ConnectionType.QueuedConnection)
        self._fill()

    def _fill(self) -> None:
        self.clear()
        paths = self._preferences.recent_files
        for path in paths:
            action = self.addAction(printable(path.name).replace("&", "&&"))
            action.setStatusTip(printable(str(path)))
            action.triggered.connect(partial(self._open, path))
        self.addSeparator()
        self.addAction("Clear the List", lambda: self._preferences.set_recent_files([]))
        self.setEnabled(bool(paths))

    def _open(self, path: Path, _checked: bool = False) -> None:
        self._open_file(path)
