"""The toolbar: what is always needed, the switch of modes, and the tools of the present mode."""

from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolBar, QToolButton, QWidget

from .commands import Commands
from .icons import icon_name, set_icon
from .modes import Mode
from .widgets import named

_ICON_SIZE = QSize(20, 20)
_NAMED = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
_BARE = Qt.ToolButtonStyle.ToolButtonIconOnly
_EDGES, _SPACING = 20, 2  # pixels, as in the style sheet


class _Place(NamedTuple):
    mode: Mode | None  # None for all of them
    holder: QAction  # by which Qt shows and hides it
    command: QAction | None


class ModeSwitch(QFrame):
    def __init__(self, actions: dict[Mode, QAction]) -> None:
        super().__init__()
        named(self, "Modes")
        self.buttons = {mode: _button(action) for mode, action in actions.items()}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 2, 2, 2)
        layout.setSpacing(2)
        for mode, button in self.buttons.items():
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
            button.setAccessibleName(f"{mode.title()} mode")
            layout.addWidget(button)


class ToolBar(QToolBar):
    """The switch keeps its place in every mode, and a mode's main button stands at the far end.

    In a narrow window the icons lose their names, and then the lesser ones go.
    """

    def __init__(self, c: Commands, parent: QWidget) -> None:
        super().__init__(parent, movable=False)
        named(self, "Toolbar")
        self.toggleViewAction().setVisible(False)
        self._lesser = {c.library, c.open, c.save, c.pin, c.lab}
        self._places: list[_Place] = []
        self._mode: Mode | None = None
        self._left_out: set[QAction] = set()
        self._fitted_to: list[int] = []  # the widths that may change
        for action in (c.undo, c.redo):
            action.setPriority(QAction.Priority.LowPriority)  # shown without its name
        self.switch, gap = ModeSwitch(c.modes), QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        always = (c.new, c.library, c.open, c.save, None, c.undo, c.redo, None, self.switch, gap)
        self.add_tools(None, *always)

    def add_tools(
        self, mode: Mode | None, *tools: QAction | QWidget | None, primary: QAction | None = None
    ) -> None:
        """None is a separator. Each gets a widget, since hiding an action would empty its menu."""
        for tool in tools:
            if isinstance(tool, QAction):
                self._places.append(_Place(mode, self._hold(_button(tool), tool), tool))
            else:
                holder = self.addWidget(tool) if tool else self.addSeparator()
                self._places.append(_Place(mode, holder, None))
        if primary:
            self._places.append(_Place(mode, self._hold(_primary_button(primary), primary), None))

    def _hold(self, button: QToolButton, command: QAction) -> QAction:
        """Whenever Qt shows a widget again, it enables it as the holder is."""
        holder = self.addWidget(button)
        holder.setEnabled(command.isEnabled())
        command.enabledChanged.connect(holder.setEnabled)
        return holder

    def show_mode(self, shown: Mode | None) -> None:
        self._mode = shown
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        widths = [self.width(), *(self._width(each) for each in self._places if not each.command)]
        if widths != self._fitted_to:
            self._fitted_to = widths
            self._shorten()
        for mode, holder, command in self._places:
            holder.setVisible(command not in self._left_out and mode in (None, self._mode))

    def _shorten(self) -> None:
        for style, left_out in ((_NAMED, set()), (_BARE, set()), (_BARE, self._lesser)):
            self._left_out, widths = left_out, dict.fromkeys((None, *Mode), 0)
            for place in self._places:
                if place.command in left_out:
                    continue
                if place.command and isinstance(button := self._widget(place), QToolButton):
                    button.setToolButtonStyle(style)
                widths[place.mode] += self._width(place)
            if _EDGES + widths.pop(None) + max(widths.values()) <= self.width():
                return

    def _widget(self, place: _Place) -> QWidget:
        return self.widgetForAction(place.holder)

    def _width(self, place: _Place) -> int:
        return max(0, self._widget(place).sizeHint().width()) + _SPACING


def _blank_button() -> QToolButton:
    made = QToolButton(toolButtonStyle=_NAMED)
    made.setIconSize(_ICON_SIZE)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def _button(action: QAction) -> QToolButton:
    made = _blank_button()
    made.setDefaultAction(action)
    return made


def _primary_button(action: QAction) -> QToolButton:
    """Its icon is light on the accent colour, which would not show in the menu."""
    made = _blank_button()
    made.setProperty("primary", True)
    made.setText(action.iconText())
    made.setToolTip(action.toolTip())
    set_icon(made, icon_name(action), "on_accent")
    made.clicked.connect(action.trigger)
    return made
