"""Line icons in the theme's colours, and the application's own icon."""

import json
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication

from .theme import RESOURCES, colours

_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{}" stroke="{}" '
    'fill="none" stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)
_SIDES = (16, 20, 32, 40, 60)  # menus and the toolbar, at the usual scales
_RECIPE = "iconRecipe"


def icon(name: str, colour: str = "text") -> QIcon:
    """`colour` names one of the theme's colours."""
    return _drawn(name, getattr(colours(), colour), colours().disabled)


def set_icon(target: QAction | QAbstractButton, name: str, colour: str = "text") -> None:
    """Give an icon that `redraw_icons` keeps in step with the theme."""
    target.setProperty(_RECIPE, [name, colour])
    target.setIcon(icon(name, colour))


def icon_name(action: QAction) -> str:
    """That which `set_icon` was given."""
    return str(action.property(_RECIPE)[0])


def redraw_icons() -> None:
    for window in QApplication.topLevelWidgets():
        targets: list[QAction | QAbstractButton] = [*window.findChildren(QAction)]
        for target in [*targets, *window.findChildren(QAbstractButton)]:
            if recipe := target.property(_RECIPE):
                target.setIcon(icon(*recipe))


def application_icon() -> QIcon:
    return QIcon(str(RESOURCES / "application.svg"))


@cache
def _outlines() -> dict[str, str]:
    return dict(json.loads((RESOURCES / "icons.json").read_bytes()))


@cache
def _drawn(name: str, colour: str, disabled_colour: str) -> QIcon:
    drawn = QIcon()
    for mode, stroke in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled_colour)):
        renderer = QSvgRenderer(_SVG.format(_outlines()[name], stroke).encode())
        for side in _SIDES:
            pixmap = QPixmap(side, side)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                renderer.render(painter)
            drawn.addPixmap(pixmap, mode)
    return drawn
