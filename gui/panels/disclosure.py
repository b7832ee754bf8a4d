"""A heading that shows or hides what stands under it, and remembers which."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from ..icons import set_icon
from ..preferences import Preferences


class Disclosure(QPushButton):
    def __init__(self, text: str, content: QWidget, preferences: Preferences, key: str) -> None:
        super().__init__(text)
        self._content = content
        self.setObjectName("Disclosure")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setChecked(preferences.text(key) == str(True))
        self.toggled.connect(self.show_content)
        self.toggled.connect(lambda is_open: preferences.store(key, str(is_open)))

    def show_content(self) -> None:
        """Call it once the content has its parent, or that would open as a window."""
        set_icon(self, "expanded" if self.isChecked() else "next")
        self._content.setVisible(self.isChecked())
