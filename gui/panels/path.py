"""The Path panel: how logic solves the puzzle, and the board at any step of that."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from matrixpuzzles.logic.solve_path import PathFinder, SolvePath
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.session import Change

from ..board.view import BoardView
from ..document import Document, as_sentence
from ..painting.glyphs import legible
from ..painting.highlight import Highlight, Tone
from ..play.hint_drawing import drawing_of
from ..widgets import button, emphasise, label, scrolling, set_role
from ..work.checking import BackgroundCheck, Start
from ..work.solving import Solving
from .steps import Profile, StepList

_INVITATION = "Choose a step to see the board at that point. The puzzle stays as it is."
_LINES_OF_REASON = 5


class PathPanel(QWidget):
    """It works only while it is in sight, and shows nothing in play."""

    def __init__(self, document: Document, board: BoardView, solving: Solving) -> None:
        super().__init__()
        self._document, self._board, self._solving = document, board, solving
        self.check = BackgroundCheck(self._finder, lambda job: job.path, self, Start.AT_ONCE)
        self._path: SolvePath | None = None
        self._is_lab_busy = self._is_previewing = self._reveals = self._was_playing = False
        self._is_outdated = False  # for the moment between an edit and the first news of its path
        self.headline, self.summary = label(), label(role="muted")
        self.profile, self.steps, self.reason = Profile(), StepList(), label()
        self.stopper = button("Stop", "Stop or go on looking for steps", self._stop_or_go_on)
        self.hardest = button("Hardest Step", "Go to the next of the hardest", self._go_to_hardest)
        self.back = button("Back to the Puzzle", "Put the step away (Esc)", self.put_away)
        self.reveals = QCheckBox("Reveal a cell where logic runs out")
        self._lay_out()
        self.check.changed.connect(self._show_path)
        self.steps.chosen.connect(self._show_step)
        self.profile.picked.connect(self.steps.choose)
        self.reveals.toggled.connect(self._set_revealing)
        board.about_to_edit.connect(self.put_away)
        document.replaced.connect(self._begin_anew)
        document.changed.connect(self._notice_change)
        solving.state_changed.connect(self._notice_search)

    def shutdown(self) -> None:
        self.check.follow(None)

    def give_way_to_lab(self, is_busy: bool) -> None:
        self._is_lab_busy = is_busy
        self._notice_search()

    def put_away(self) -> None:
        if self.back.hasFocus():
            self._board.setFocus()
        self.steps.clearSelection()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.check.is_following:
            self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self.put_away()
        if self.check.is_working:
            self.check.follow(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.put_away()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        emphasise(self.headline, 1.3)
        self.headline.setMinimumHeight(self.stopper.sizeHint().height())
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reason.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        reason = scrolling(self.reason)  # of one height, or the list would move under the mouse
        reason.setFixedHeight(_LINES_OF_REASON * self.fontMetrics().lineSpacing() + 4)
        top, buttons = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.headline, 1)
        top.addWidget(self.stopper)
        buttons.addWidget(self.hardest)
        buttons.addWidget(self.back)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(8)
        layout.addLayout(top)
        for widget in (self.summary, self.reveals, self.profile):
            layout.addWidget(widget)
        layout.addWidget(self.steps, 1)
        layout.addWidget(reason)
        layout.addLayout(buttons)

    # Finding it

    def _finder(self, puzzle: MatrixPuzzle) -> PathFinder:
        return PathFinder(puzzle, reveal=self._reveals)

    def _follow(self) -> None:
        session = self._document.session
        self.put_away()
        self._is_outdated = True
        self.check.follow(session.puzzle if self.isVisible() and not session.playing else None)

    def _begin_anew(self) -> None:
        self.put_away()
        self.check.follow(None)
        self.reveals.setChecked(False)
        self._follow()

    def _set_revealing(self, reveals: bool) -> None:
        self._reveals = reveals  # which the worker reads, as it must not touch a widget
        self._follow()

    def _notice_change(self, change: Change) -> None:
        is_playing = self._document.session.playing
        if Change.PUZZLE in change or is_playing != self._was_playing:
            self._follow()
        elif change & (Change.BOARD | Change.NOTES):
            self.put_away()
        self._was_playing = is_playing

    def _notice_search(self) -> None:
        if self._solving.is_active:
            self.put_away()
        self.setEnabled(not self._solving.is_active)
        self.check.set_resting(self._solving.is_active or self._is_lab_busy)

    def _stop_or_go_on(self) -> None:
        self.check.stop() if self.check.is_working else self.check.insist()

    # Showing it

    def _show_path(self) -> None:
        check = self.check
        path = self._path = check.seen
        self._is_outdated = False
        headline, summary = self._verdict()
        self.headline.setText(headline)
        self.summary.setText(summary)
        self.stopper.setText("Stop" if check.is_working else "Go On" if path else "Find It")
        self.stopper.setVisible(check.is_working or check.gave_up)
        self.reveals.setVisible(check.is_following and (self._reveals or bool(path and path.gaps)))
        self.hardest.setEnabled(bool(path and path.deductions))
        self.profile.setVisible(check.is_working or bool(path and len(path.steps) > 1))
        self.steps.show_path(path)
        self._show_place()

    def _verdict(self) -> tuple[str, str]:
        check, path = self.check, self._path
        if not check.is_following:
            return "No path", "Nothing is spoiled while you play."
        if check.refusal:
            return "No path", as_sentence(check.refusal)
        if path and path.is_whole:
            return _verdict_on(path)
        if not (path or check.is_working):
            return "No path yet", "It is worked out when you ask."
        so_far = _steps(len(path.steps) if path else 0)
        return "Working it out…" if check.is_working else "Stopped", f"{so_far} so far."

    def _go_to_hardest(self) -> None:
        hardest, row = self._path.hardest if self._path else [], self.steps.row
        if hardest:
            self.steps.choose(next((i for i in hardest if row is None or i > row), hardest[0]))

    def _show_step(self) -> None:
        path, row = self._path, self.steps.row
        if path and row is not None and not self._is_outdated:
            step, candidates = path.steps[row], path.candidates_before(row)
            is_told = step.kind is Kind.DEDUCTION or self._reveals
            marks = drawing_of(step, {}) if is_told else []
            all_candidates = Highlight(Tone.QUIET, candidates=candidates)
            self._board.show_preview(path.board_before(row), all_candidates, *marks)
            self._is_previewing = True
            if is_told and (touched := (*step.place, *step.remove)):
                self._board.show_legibly(touched[0].cell)
        elif row is not None:
            self.put_away()
        elif self._is_previewing:
            self._is_previewing = False
            self._board.show_preview(None)
        self._show_place()

    def _show_place(self) -> None:
        steps, row = self._path.steps if self._path else (), self.steps.row
        self.profile.show_steps(steps, row)
        self.back.setEnabled(row is not None)
        self.reason.setText(_INVITATION * bool(steps) if row is None else legible(steps[row].text))
        set_role(self.reason, "muted" if row is None else "")


def _steps(count: int) -> str:
    return f"{count:,} step{'s' * (count != 1)}"


def _verdict_on(path: SolvePath) -> tuple[str, str]:
    """A headline, and what is behind it."""
    last, gaps = path.steps[-1], path.gaps
    if not (path.deductions or gaps):
        return last.technique, legible(last.text)
    hardest = path.steps[path.hardest[0]] if path.deductions else None
    peak = f" The hardest: {hardest.technique}." if hardest else ""
    if gaps:
        why = {
            True: "The solution is unique, but no technique known here",
            False: "There are several solutions, and no technique",
            None: "There may be several solutions. No technique known here",
        }[path.unique]
        where = f"gets past step {gaps[0]:,}" if gaps[0] else "finds a first step"
        revealed = f" Cells revealed: {len(gaps):,}." if last.kind is not Kind.REVEAL else ""
        plain = "" if path.has_candidates else " On so large a board few techniques are tried."
        return "Logic runs out", f"{why} {where}.{plain}{peak}{revealed}"
    count = _steps(len(path.deductions))
    if not path.is_solved:
        return last.technique, f"After {count}: {legible(last.text)}"
    if path.level is None:
        return "Solved by logic", f"{count}.{peak}"
    return f"{path.level.capitalize()}, rated {path.rating:.1f}", f"{count}.{peak}"
