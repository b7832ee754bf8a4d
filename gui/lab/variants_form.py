"""The settings of one method that an experiment compares, one variant a line."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout, QMenu, QPlainTextEdit, QPushButton, QVBoxLayout, QWidget

from matrixpuzzles.search.contract import Method, Setting, SettingValue, settings_text

from ..panels.method_settings import title_of
from ..widgets import label, named, plain_tip

_UNCHANGED = "unchanged"  # the line for the method with no settings of its own
_LINES_SHOWN = 6
_FACTOR = 4  # between the numbers that are suggested


class VariantsForm(QWidget):
    def __init__(self, method: Method) -> None:
        super().__init__()
        self._method = method
        self.vary = QPushButton("Vary")
        self.vary.setToolTip(plain_tip("List values of one setting. You can edit the lines."))
        self.vary.setMenu(menu := QMenu(self))
        for setting in method.settings:
            menu.addAction(title_of(setting)).setData(setting.name)
        menu.triggered.connect(lambda action: self._suggest(action.data()))
        self.lines = named(QPlainTextEdit(tabChangesFocus=True), "Settings to compare")
        self.lines.setPlaceholderText(
            "Press Vary, or write a line for each variant: NAME=VALUE NAME=VALUE"
        )
        tip = f"A line changes the settings below. The line “{_UNCHANGED}” takes them as they are."
        self.lines.setToolTip(plain_tip(tip))
        self.lines.setFixedHeight(_LINES_SHOWN * self.fontMetrics().lineSpacing() + 14)
        head, column = QHBoxLayout(), QVBoxLayout(self)
        head.addWidget(label("Compare settings", "heading"), 1)
        head.addWidget(self.vary)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(head)
        column.addWidget(self.lines)

    @property
    def listed(self) -> list[str]:
        """As a plan lists them; with no lines, the method alone."""
        name, lines = self._method.name, map(str.strip, self.lines.toPlainText().splitlines())
        return [name if each == _UNCHANGED else f"{name} {each}" for each in lines if each] or [
            name
        ]

    def show_variants(self, variants: Sequence[str]) -> None:
        lines = [each.partition(" ")[2] or _UNCHANGED for each in variants]
        self.lines.setPlainText("" if lines == [_UNCHANGED] else "\n".join(lines))

    def _suggest(self, name: str) -> None:
        """It replaces the lines in a way that Undo takes back."""
        settings = {each.name: each for each in self._method.settings}
        setting, needed = settings[name], {}
        if setting.only_if and setting.only_if[1] != settings[setting.only_if[0]].default:
            needed = dict([setting.only_if])
        lines = (" ".join(settings_text(needed | {name: each})) for each in _values_of(setting))
        self.lines.selectAll()
        self.lines.insertPlainText("\n".join(lines))
        self.lines.verticalScrollBar().setValue(0)


def _values_of(setting: Setting) -> Sequence[SettingValue]:
    """Every choice, or the default between a smaller and a larger number."""
    default = setting.default
    if isinstance(default, bool | str):
        return setting.choices or (True, False)
    numbers = (default / _FACTOR, default, default * _FACTOR)
    within = (min(max(each, setting.lowest), setting.highest) for each in numbers)
    return sorted({type(default)(each) for each in within})
