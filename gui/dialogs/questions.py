"""Short questions, and file names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QInputDialog, QMessageBox, QWidget

from ..icons import icon
from ..work.waiting import Cancelled

D = TypeVar("D", bound=QDialog)

_ICON_SIDE = 36


@contextmanager
def answered(dialog: D) -> Iterator[D]:
    """Show a dialog, and free it after its answer is read. Raises Cancelled if it is rejected."""
    try:
        if dialog.exec() == QDialog.DialogCode.Rejected:
            raise Cancelled
        yield dialog
    finally:
        dialog.deleteLater()


def ask(parent: QWidget, question: str, detail: str, *choices: str, cancel: str = "Cancel") -> str:
    """The choice that was made, of which the first is the default. Raises Cancelled."""
    box = QMessageBox(parent)
    box.setWindowTitle("Matrix Puzzles")
    box.setIconPixmap(icon("question", "accent").pixmap(_ICON_SIDE))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{question}\n\n{detail}".strip())
    buttons = [box.addButton(f"&{each}", QMessageBox.ButtonRole.AcceptRole) for each in choices]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(box.addButton(cancel, QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    for choice, button in zip(choices, buttons, strict=True):
        if box.clickedButton() is button:
            return choice
    raise Cancelled


def ask_text(parent: QWidget, title: str, prompt: str, suggestion: str = "") -> str:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setTextValue(suggestion)
    dialog.resize(380, 0)
    with answered(dialog):
        return dialog.textValue().strip()


def files_to_open(parent: QWidget, folder: Path, *, several: bool = False) -> list[Path]:
    dialog = QFileDialog(parent, "Choose Puzzles" if several else "Open a Puzzle", str(folder))
    mode = QFileDialog.FileMode
    dialog.setFileMode(mode.ExistingFiles if several else mode.ExistingFile)
    with answered(dialog):
        return [Path(name) for name in dialog.selectedFiles()]


def file_to_write(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path:
    """A path that ends in the suggestion's suffix, whatever name is typed."""
    suffix = suggestion.suffix
    dialog = QFileDialog(parent, title, str(suggestion.parent), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(suggestion.name)
    with answered(dialog):
        path = Path(dialog.selectedFiles()[0])
    if path.suffix.lower() != suffix:  # "round 1.5" has a suffix, to the dialog's mind
        path = path.with_name(path.name + suffix)
        if path.exists():
            ask(parent, f"Replace {path.name}?", "A file of that name exists.", "Replace")
    return path
