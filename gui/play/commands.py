"""The commands of play, as actions for menus, the toolbar and the Play panel."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup

from ..board.display import SHOW_CLASHES
from ..board.state import InputMode
from ..commands import CONTROL, command
from .options import AUTOMATIC_MARKS, PEERS, SAME_VALUE


class PlayCommands:
    def __init__(self, parent: QObject) -> None:
        add = partial(command, parent)
        self.play = add("&Play", "Lock the givens, and solve it yourself", "Ctrl+L", icon="play")
        self.pause = add("Pa&use", "Stop the clock, and cover the board", "Ctrl+Shift+P")
        self.pencil = add("P&encil", "Typed numbers become pencil marks", "Ctrl+E", icon="pencil")
        self.hint = add(
            "&Hint", "Where to look, then why, then the step itself", "Ctrl+I", icon="hint"
        )
        self.check = add("Chec&k My Entries", "Mark the entries that are wrong", "Ctrl+J")
        self.rewind = add("&Back to My First Mistake", "Undo until nothing is wrong", "Ctrl+B")
        self.fill_marks = add("&Fill in Pencil Marks", "Mark the candidates in cells without marks")
        self.tidy_marks = add("&Tidy Marks", "Erase the marks that the values rule out")
        self.restart = add("&Restart", "Clear all your work, and the clock")
        self.modes = {
            InputMode.VALUE: add(
                "&Value", "Type values. Space steps through the modes", "Ctrl+Shift+V"
            ),
            InputMode.CORNER: add("C&orner", "Type corner marks, or hold Shift", "Ctrl+Shift+O"),
            InputMode.CENTRE: add(
                "&Centre", f"Type centre marks, or hold {CONTROL}", "Ctrl+Shift+E"
            ),
            InputMode.COLOUR: add(
                "Co&lour", "Type 1 to 9 to add a colour, or to take it out", "Ctrl+Shift+L"
            ),
        }
        self.options = {
            SHOW_CLASHES: add("Mark Cla&shes", "Show at once when a rule is broken"),
            SAME_VALUE: add("Highlight the Same &Digit", "Light up the current cell's value"),
            PEERS: add("Highl&ight Peers", "Shade the cells that share a line or a group"),
            AUTOMATIC_MARKS: add("&Automatic Pencil Marks", "Shown where you have made none"),
        }
        group = QActionGroup(parent)
        for action in self.modes.values():
            group.addAction(action)
        for action in (
            self.play,
            self.pause,
            self.pencil,
            *group.actions(),
            *self.options.values(),
        ):
            action.setCheckable(True)

    def menu(self) -> list[QAction | None]:
        """None stands for a separator."""
        return [
            *(self.play, self.pause, self.restart, None),
            *(self.hint, self.check, self.rewind, None),
            *(self.pencil, *self.modes.values(), self.fill_marks, self.tidy_marks, None),
            *self.options.values(),
        ]
