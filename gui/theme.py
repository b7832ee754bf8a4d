"""Light and dark colours."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

RESOURCES = Path(__file__).with_name("resources")


class ColourScheme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    button: str
    hover: str
    line: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    tint: str
    good: str
    good_tint: str
    problem: str
    problem_tint: str


_LIGHT = Colours(
    window="#f4f5f7",
    base="#ffffff",
    button="#fbfbfc",
    hover="#e4e7ec",
    line="#d5d9e0",
    text="#1c2230",
    muted="#5b6475",
    disabled="#a2a9b5",
    accent="#2563d9",
    on_accent="#ffffff",
    tint="#dfe9fc",
    good="#17753a",
    good_tint="#dff3e5",
    problem="#b42323",
    problem_tint="#fce6e4",
)
_DARK = Colours(
    window="#262a32",
    base="#1b1e24",
    button="#353a45",
    hover="#383e4a",
    line="#414754",
    text="#e6e9ef",
    muted="#a3abba",
    disabled="#6b7280",
    accent="#72a5ff",
    on_accent="#10141c",
    tint="#283a5a",
    good="#6fd694",
    good_tint="#1f3d2b",
    problem="#ff9088",
    problem_tint="#4a2728",
)


def colours() -> Colours:
    """Those of the theme in use."""
    return _DARK if QApplication.palette().window().color().lightness() < 128 else _LIGHT


def apply_theme(application: QApplication, theme: ColourScheme) -> None:
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    is_dark = system_is_dark if theme is ColourScheme.SYSTEM else theme is ColourScheme.DARK
    chosen = _DARK if is_dark else _LIGHT
    template = Template((RESOURCES / "style.qss").read_text("utf-8"))
    sheet = template.substitute(asdict(chosen), resources=RESOURCES.as_posix())
    if sheet != application.styleSheet():
        application.setPalette(_palette(chosen))
        application.setStyleSheet(sheet)


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    palette = QPalette(QColor(chosen.button), QColor(chosen.window))
    for roles, colour in (
        (texts, chosen.text),
        ((role.Base, role.ToolTipBase), chosen.base),
        ((role.AlternateBase,), chosen.window),
        ((role.PlaceholderText,), chosen.muted),
        ((role.Highlight, role.Accent, role.Link, role.LinkVisited), chosen.accent),
        ((role.HighlightedText,), chosen.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (*texts, role.PlaceholderText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.disabled))
    return palette
