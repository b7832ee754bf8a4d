"""The toolbar: what is always needed, the switch of modes, and the tools of the present mode."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolBar, QToolButton, QWidget

from .commands import Commands
from .icons import icon_name, set_icon
from .modes import Mode
from .widgets import named

_ICON_SIZE = QSize(20, 20)
_NAMED = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
_NARROWEST_WITH_NAMES = 150  # characters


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
    """The switch keeps its place in every mode. In a narrow window the icons lose their names."""

    def __init__(self, c: Commands) -> None:
        super().__init__(movable=False)
        named(self, "Toolbar")
        self.setIconSize(_ICON_SIZE)
        self.toggleViewAction().setVisible(False)
        for action in (c.undo, c.redo):
            action.setPriority(QAction.Priority.LowPriority)  # shown without its name
        self.addActions([c.new, c.library, c.open, c.save])
        self.addSeparator()
        self.addActions([c.undo, c.redo])
        self.addSeparator()
        self.switch = ModeSwitch(c.modes)
        self.addWidget(self.switch)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(gap)
        self._tools: dict[Mode, list[QAction]] = {mode: [] for mode in Mode}

    def add_tools(
        self, mode: Mode, *tools: QAction | QWidget | None, primary: QAction | None = None
    ) -> None:
        """None is a separator. Each gets a widget, since hiding an action would empty its menu."""
        for tool in (*tools, _primary_button(primary)) if primary else tools:
            widget = _button(tool) if isinstance(tool, QAction) else tool
            if isinstance(tool, QAction) and isinstance(widget, QToolButton):
                self.toolButtonStyleChanged.connect(widget.setToolButtonStyle)
                widget.setToolButtonStyle(self.toolButtonStyle())
            self._tools[mode].append(self.addWidget(widget) if widget else self.addSeparator())

    def show_mode(self, shown: Mode | None) -> None:
        for mode, places in self._tools.items():
            for place in places:
                place.setVisible(mode is shown)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = self.width() >= _NARROWEST_WITH_NAMES * self.fontMetrics().averageCharWidth()
        self.setToolButtonStyle(_NAMED if fits else Qt.ToolButtonStyle.ToolButtonIconOnly)


def _button(action: QAction) -> QToolButton:
    made = QToolButton(toolButtonStyle=_NAMED, iconSize=_ICON_SIZE)
    made.setDefaultAction(action)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def _primary_button(action: QAction) -> QToolButton:
    """Its icon is light on the accent colour, which would not show in the menu."""
    made = QToolButton(toolButtonStyle=_NAMED, iconSize=_ICON_SIZE)
    made.setProperty("primary", True)
    made.setText(action.iconText())
    made.setToolTip(action.toolTip())
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    set_icon(made, icon_name(action), "on_accent")
    made.clicked.connect(action.trigger)
    action.enabledChanged.connect(made.setEnabled)
    return made
