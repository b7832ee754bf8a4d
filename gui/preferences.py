"""What the application remembers between launches."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from matrixpuzzles.storage import user_folder

from .theme import ColourScheme

_MOST_RECENT_FILES = 10


class Preferences(QObject):
    """Anything in the file that is not as expected counts as never stored."""

    recent_files_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        path = user_folder("settings") / "window.ini"
        self._stored = QSettings(str(path), QSettings.Format.IniFormat, self)

    def text(self, key: str) -> str:
        value = self._stored.value(key)
        return value if isinstance(value, str) else ""

    def data(self, key: str) -> QByteArray:
        value = self._stored.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def store(self, key: str, value: str | QByteArray) -> None:
        self._stored.setValue(key, value)

    def flush(self) -> None:
        self._stored.sync()

    @property
    def theme(self) -> ColourScheme:
        stored = self.text("theme")
        return next((each for each in ColourScheme if each == stored), ColourScheme.SYSTEM)

    @property
    def recent_files(self) -> list[Path]:
        keys = (f"recent/{place}" for place in range(_MOST_RECENT_FILES))
        names = (self.text(key) or os.fsdecode(bytes(self.data(key).data())) for key in keys)
        return [Path(name) for name in names if name]

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        return next((path.parent for path in self.recent_files), Path.home())

    def note_recent_file(self, path: Path) -> None:
        self.set_recent_files([path, *(other for other in self.recent_files if other != path)])

    def set_recent_files(self, paths: list[Path]) -> None:
        self._stored.remove("recent")
        for place, path in enumerate(paths[:_MOST_RECENT_FILES]):
            name = str(path)  # Qt's text cannot hold a name that is not UTF-8
            stored = name if name.isprintable() else QByteArray(os.fsencode(name))
            self.store(f"recent/{place}", stored)
        self.recent_files_changed.emit()
