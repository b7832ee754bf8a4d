"""The questions about saved types: saving one, taking one in, sharing and removing."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from matrixpuzzles import saved_types
from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import in_words
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.saved_types import NameTakenError, SavedType
from matrixpuzzles.session.session import Session
from matrixpuzzles.types.custom import Custom

from ..document import as_sentence
from ..widgets import add_field, form, label
from ..work.waiting import Cancelled
from .questions import ask, ask_text, file_to_write

SHARED_SUFFIX = ".type.json"
_MOST_LISTED = 8


class SaveTypeDialog(QDialog):
    """It is accepted once the type is `saved`."""

    def __init__(self, parent: QWidget, puzzle: MatrixPuzzle) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save as a Type")
        self._puzzle = puzzle
        self.saved: SavedType | None = None
        self.name = QLineEdit(" ".join(puzzle.about.title.split()))
        self.keeps_regions = QCheckBox("Every puzzle of this type has these very &regions")
        self.kept, self.left_out, self.refusal = label(), label(), label(role="problem")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = self.buttons.addButton("Save", QDialogButtonBox.ButtonRole.AcceptRole)
        self._lay_out()
        self.go.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.name.textChanged.connect(self._check_name)
        self.keeps_regions.toggled.connect(self._describe)
        self.keeps_regions.setVisible(
            saved_types.left_out(puzzle) != saved_types.left_out(puzzle, keep_regions=False)
        )
        self._check_name()
        self._describe()

    def _lay_out(self) -> None:
        fields, layout = form(), QVBoxLayout(self)
        add_field(fields, "&Name", self.name, "New lists the type under this name.")
        layout.setContentsMargins(18, 18, 18, 14)
        layout.addLayout(fields)
        for widget in (
            *(self.refusal, self.keeps_regions),
            *(label("Kept", "heading"), self.kept, label("Left out", "heading"), self.left_out),
        ):
            layout.addWidget(widget)
        layout.addStretch()
        layout.addSpacing(8)
        layout.addWidget(self.buttons)
        self.setMinimumWidth(440)

    def accept(self) -> None:
        name, keeps = self.name.text(), self.keeps_regions.isChecked()
        try:
            try:
                self.saved = saved_types.save_type(self._puzzle, name, keep_regions=keeps)
            except NameTakenError as error:
                ask(
                    self, as_sentence(str(error)), "Puzzles that were made from it stay.", "Replace"
                )
                self.saved = saved_types.save_type(self._puzzle, name, True, keep_regions=keeps)
        except PuzzleError as error:
            self._refuse(str(error))
        except Cancelled:
            self.name.selectAll()
        else:
            super().accept()

    def _check_name(self) -> None:
        refusal = ""
        try:
            saved_types.checked_name(self.name.text())
        except PuzzleError as error:
            refusal = str(error)
        self.go.setEnabled(not refusal)
        self._refuse(refusal if self.name.text().strip() else "")

    def _refuse(self, reason: str) -> None:
        self.refusal.setText(as_sentence(reason))
        self.refusal.setVisible(bool(reason))

    def _describe(self) -> None:
        keeps = self.keeps_regions.isChecked()
        lost = saved_types.left_out(self._puzzle, keep_regions=keeps)
        has_regions = keeps and not self.keeps_regions.isHidden()
        self.kept.setText(_listed(contents(self._puzzle, has_regions)))
        self.left_out.setText(_listed(lost) or "Nothing")


def contents(puzzle: MatrixPuzzle, has_regions: bool) -> list[str]:
    """What a type keeps of a puzzle, each as a phrase."""
    holes = f", with {int(puzzle.hole_mask.sum()):,} cut out" * puzzle.has_holes
    general = (rule for rule in puzzle.active_rules if not (rule.indices.size or rule.labels))
    values, rules = [f"values any {puzzle.domain}"[:60]], []
    for rule in general:
        if rule.values and rule.kind.reshapes:
            values = [rule.short_text]
        else:
            rules.append(rule.short_text)
    board = "{}×{} cells".format(*puzzle.shape) + holes
    has_note = bool(puzzle.about.note_for_players)
    return [board, *["the regions"] * has_regions, *values, *rules, *["the note"] * has_note]


def _listed(phrases: list[str]) -> str:
    rest = [f"and {len(phrases) - _MOST_LISTED:,} more"] * (len(phrases) > _MOST_LISTED)
    return "\n".join(f"•  {each}" for each in [*phrases[:_MOST_LISTED], *rest])


def summary(template: MatrixPuzzle) -> str:
    board, *rest = contents(template, template.geometry.has_regions)
    return as_sentence(in_words([board, *rest] if template.has_holes else rest))


def is_a_new_type(session: Session, path: Path) -> bool:
    """Whether a saved file reads as a shared type that New does not have yet.

    With no numbers but painted regions it is more likely a puzzle, unless its name says otherwise.
    """
    puzzle = session.puzzle
    if not isinstance(puzzle, Custom) or not puzzle.about.title or saved_types.left_out(puzzle):
        return False
    is_worked_on = session.history.past or session.history.future or puzzle.geometry.has_regions
    if is_worked_on and not path.name.endswith(SHARED_SUFFIX):
        return False
    try:
        known = saved_types.saved_type(puzzle.about.title)
        return known is None or known.template() != puzzle
    except PuzzleError:
        return True


def take_in(parent: QWidget, path: Path, name: str) -> SavedType:
    """Add a shared type. Where its name cannot be had, ask for another, or whether to replace."""
    while True:
        try:
            name = saved_types.checked_name(name)
        except PuzzleError as error:
            ask(parent, as_sentence(str(error)), "", "Rename…")
        else:
            try:
                return saved_types.import_type(path, name)
            except NameTakenError as error:
                if ask(parent, as_sentence(str(error)), "", "Keep Both…", "Replace") == "Replace":
                    return saved_types.import_type(path, name, replace=True)
        name = ask_text(parent, "Add a Type", "Another name", name)


def share(parent: QWidget, saved: SavedType, folder: Path) -> str:
    suggestion = folder / (saved.path.stem + SHARED_SUFFIX)
    path = file_to_write(parent, "Share the Type", suggestion, {".json": "Matrix Puzzles type"})
    saved_types.export_type(saved.name, path, replace=True)
    return f"It is in {path.name}. Whoever opens that file gets the type."


def remove(parent: QWidget, saved: SavedType) -> str:
    ask(parent, f"Remove the type {saved.name}?", "Puzzles that were made from it stay.", "Remove")
    saved_types.remove_type(saved.name)
    return f"The type {saved.name} is removed."
