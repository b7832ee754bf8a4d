"""Which commands are on show, and which can be used, in each mode and state of a window."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction

from matrixpuzzles.model.rules.rule import Argument
from matrixpuzzles.types.custom import Custom

from .editing import has_a_value_per_cell
from .files.exporting import LINE, LINK
from .modes import Mode
from .rules.offer import kind_with
from .window import MainWindow
from .work.solving import State


class Availability(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        document = window.document
        for signal in (document.changed, document.filed, window.solving.state_changed):
            signal.connect(self._refresh)
        docks = window.docks
        for signal in (window.modes.changed, docks.covered):
            signal.connect(self.show_mode)
        # Queued, since Qt also hides the panel while it destroys a window that is still open.
        side_toggled = docks.side.toggleViewAction().toggled
        side_toggled.connect(self.show_mode, Qt.ConnectionType.QueuedConnection)
        self.show_mode()

    def show_mode(self) -> None:
        window = self._window
        shown = None if window.docks.is_covered else window.modes.current
        for mode, action in window.commands.modes.items():
            action.setChecked(mode is shown)
        window.menus.show_mode(shown)
        window.toolbar.show_mode(shown)
        window.status.show_mode(shown, not window.docks.side.isHidden())
        self._refresh()

    def _refresh(self) -> None:
        window, c = self._window, self._window.commands
        document, session = window.document, window.document.session
        has_board, conditions = not window.docks.is_covered, self._conditions()
        for action in (*conditions, *c.on_the_board):
            action.setEnabled(has_board and conditions.get(action, True))
        c.holes.setVisible(conditions[c.holes])  # these are in the board's context menu too
        for action in (c.pin, c.unpin, c.type_pins, c.save_result):
            action.setVisible(not session.playing)
        c.undo.setText(f"&Undo {_menu_text(session.undo_label)}".strip())
        c.redo.setText(f"&Redo {_menu_text(session.redo_label)}".strip())
        name = document.name if has_board else "Pick a Puzzle"
        window.setWindowTitle(name[:100].replace("[*]", "[*][*]") + "[*]")
        window.setWindowModified(document.is_modified)

    def _conditions(self) -> dict[QAction, bool]:
        window, c = self._window, self._window.commands
        solving, session = window.solving, window.document.session
        puzzle, is_running = session.puzzle, solving.state is State.RUNNING
        has_free_holes = puzzle.takes_holes and not puzzle.has_fixed_holes
        never_in_play = {
            c.resume: solving.can_resume,
            c.step: not is_running,
            c.nearest: not is_running and puzzle.has_values,
            c.save_result: solving.latest is not None,
            c.next_tool: len(window.board.hand.tools) > 1,
            c.holes: has_free_holes,
            c.draw: puzzle.has_values,
            c.regions: kind_with(Argument.LABELS, puzzle) is not None,
            c.formula: kind_with(Argument.FORMULA, puzzle) is not None,
            **dict.fromkeys(c.turns.values(), True),
            **dict.fromkeys((c.pin, c.unpin, c.loosen, c.type_pins, c.make_puzzle), True),
        }
        is_playing = window.modes.current is Mode.PLAY
        return {
            **{action: is_on and not is_playing for action, is_on in never_in_play.items()},
            c.undo: session.undo_label is not None or solving.is_active,
            c.redo: session.redo_label is not None,
            c.solve: not is_running,  # a player is asked first
            c.stop: solving.is_active,
            window.play.commands.play: True,
            c.save_type: isinstance(puzzle, Custom),
            c.copy_line: window.exporter.suits(LINE),
            **dict.fromkeys((c.copy_link, c.copy_pad_link), window.exporter.suits(LINK)),
            **dict.fromkeys((c.fill, c.scramble), has_a_value_per_cell(puzzle)),
        }


def _menu_text(label: str | None) -> str:
    return " ".join((label or "").split())[:40].replace("&", "&&")
