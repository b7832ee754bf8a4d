"""The form for a method's settings."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from matrixpuzzles.search.contract import Method, Setting, SettingValue

from ..widgets import ANY_NUMBER, add_field, form

Editor = QCheckBox | QComboBox | QSpinBox | QDoubleSpinBox


class MethodSettings(QWidget):
    """A form made from `Method.settings`. It remembers what was set for each method."""

    def __init__(self) -> None:
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self._method: Method | None = None
        self._chosen: dict[str, dict[str, SettingValue]] = {}
        self._form = form()
        self.setLayout(self._form)

    @property
    def values(self) -> dict[str, SettingValue]:
        """The settings that differ from their defaults, and have an effect."""
        values = self._entered()
        settings = (each for each in self._settings if each.applies(values))
        return {s.name: values[s.name] for s in settings if values[s.name] != s.default}

    @property
    def _settings(self) -> tuple[Setting, ...]:
        return self._method.settings if self._method else ()

    def show_method(
        self, method: Method | None, values: Mapping[str, SettingValue] | None = None
    ) -> None:
        if method is self._method and values is None:
            return
        if self._method:
            self._chosen[self._method.name] = self.values
        values = self._chosen.get(method.name if method else "", {}) if values is None else values
        self._method, self.editors = method, {}
        while self._form.rowCount():
            self._form.removeRow(0)
        for setting in self._settings:
            editor = _editor(setting, values.get(setting.name, setting.default))
            add_field(self._form, title_of(setting), editor, setting.help)
            self.editors[setting.name] = editor
            editor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            editor.installEventFilter(self)
            if isinstance(editor, QComboBox):
                editor.currentIndexChanged.connect(self._hide_idle_rows)
            elif isinstance(editor, QCheckBox):
                editor.toggled.connect(self._hide_idle_rows)
            else:
                editor.valueChanged.connect(self._hide_idle_rows)
        self._hide_idle_rows()
        self.setVisible(bool(self.editors))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Scrolling past a field must not change it."""
        is_idle = isinstance(watched, QWidget) and not watched.hasFocus()
        if is_passing := event.type() == QEvent.Type.Wheel and is_idle:
            event.ignore()
        return is_passing

    def _entered(self) -> dict[str, SettingValue]:
        return {name: _value(editor) for name, editor in self.editors.items()}

    def _hide_idle_rows(self) -> None:
        values = self._entered()
        for setting in self._settings:
            self._form.setRowVisible(self.editors[setting.name], setting.applies(values))


def title_of(setting: Setting) -> str:
    return setting.name.replace("_", " ").replace("-", " ").capitalize()


def _editor(setting: Setting, value: SettingValue) -> Editor:
    if setting.choices:
        choice = QComboBox()
        choice.addItems(setting.choices)
        choice.setCurrentText(str(value))
        return choice
    if isinstance(setting.default, bool):
        switch = QCheckBox()
        switch.setChecked(bool(value))
        return switch
    lowest, highest = -ANY_NUMBER if setting.lowest < 0 else 0, ANY_NUMBER
    # A saved file may hold text where a number belongs.
    value = min(max(float(setting.default) if isinstance(value, str) else value, lowest), highest)
    if isinstance(setting.default, int):
        return QSpinBox(minimum=lowest, maximum=highest, value=int(value))
    return QDoubleSpinBox(decimals=3, singleStep=0.05, minimum=lowest, maximum=highest, value=value)


def _value(editor: Editor) -> SettingValue:
    if isinstance(editor, QComboBox):
        return editor.currentText()
    return editor.isChecked() if isinstance(editor, QCheckBox) else editor.value()
