"""The Check tab of Set: whether the puzzle works, and what each clue does."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.search.analysis import Redundancy, SolutionSurvey, SurveyFindings, Uniqueness
from matrixpuzzles.search.analysis.survey import count_in_words
from matrixpuzzles.search.counting import Count
from matrixpuzzles.search.run import Search
from matrixpuzzles.session.session import Change

from ..board.view import BoardView
from ..document import Document, as_sentence
from ..modes import Mode
from ..painting.highlight import Highlight, Tone
from ..widgets import ElidedLabel, button, emphasise, label, plain_tip, set_role
from ..work.checking import BackgroundCheck, Start
from ..work.solving import Solving
from .candidates import PossibleValues
from .solutions import SolutionBrowser

_ROLES = {Uniqueness.NONE: "problem", Uniqueness.UNIQUE: "good"}


class CheckPanel(QWidget):
    """Its checks rest while a search or the lab runs, and show nothing in play.

    The `verdict` and the switch `shows_values` stand above the tabs, to be seen while drawing.
    """

    judged = Signal(str, str)  # the verdict ("" where there is none to give), and why
    refuted = Signal(str)  # why there is no solution

    def __init__(self, document: Document, board: BoardView, solving: Solving) -> None:
        super().__init__()
        self._document, self._board, self._solving = document, board, solving
        self.survey = BackgroundCheck(SolutionSurvey, lambda job: job.findings, self)
        self.count = BackgroundCheck(Count, _look_at_count, self, Start.WHEN_ASKED)
        self.values = PossibleValues(board)
        self._clues = BackgroundCheck(Redundancy, _look_at_clues, self)
        self._clash = BackgroundCheck(_explaining, Search.result, self)
        self.classes = BackgroundCheck(partial(Count, up_to_symmetry=True), _look_at_count, self)
        self._unasked = (self.survey, self.values.check, self._clues, self._clash, self.classes)
        self.checks = (*self._unasked, self.count)
        self._was_on = self._had_entries = self._is_lab_busy = self._is_setting = False
        self.verdict, self.explanation = ElidedLabel(), label(role="muted")
        self.insist = button("Keep Looking", "Go on checking, with no time limit", self._insist)
        self.count_on = button("Count On", "Count all solutions, keeping none", self._count_on)
        self.browser = SolutionBrowser(board)
        self.counts_classes = QCheckBox("Count up to symmetry")
        self.classes_note = label(role="muted")
        self.shows_values = QCheckBox("Candidates")
        self.shows_redundant = QCheckBox("Show redundant clues")
        self.clues_note = label(role="muted")
        self._lay_out()
        for check in self._unasked:
            check.changed.connect(self._show_insist)
        self.survey.changed.connect(self._show_verdict)
        self._clash.changed.connect(self._show_clash)
        self.count.changed.connect(self._show_count)
        self._clues.changed.connect(self._show_clues)
        self.classes.changed.connect(self._show_classes)
        self.counts_classes.toggled.connect(self._follow_classes)
        self.shows_values.toggled.connect(self._follow_values)
        self.shows_redundant.toggled.connect(self._follow_clues)
        document.replaced.connect(self._clear_the_board)
        document.changed.connect(self._notice_change)
        solving.state_changed.connect(self._notice_search)
        self._notice_change(~Change(0))

    def shutdown(self) -> None:
        for check in self.checks:
            check.follow(None)

    def give_way_to_lab(self, is_busy: bool) -> None:
        self._is_lab_busy = is_busy
        self._notice_search()

    def show_mode(self, mode: Mode) -> None:
        """What it marks on the board is on show only where its switches are."""
        self._is_setting = mode is Mode.SET
        if mode is Mode.PLAY:
            self._clear_the_board()
        self._follow_values()
        self._follow_clues()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.survey.is_following:
            self._follow_verdict()
        self._show_verdict()

    def hideEvent(self, event: QHideEvent) -> None:
        self.browser.put_away()
        self._board.set_highlight("wrong entries")

    def _lay_out(self) -> None:
        emphasise(self.verdict, 1.15)
        self.shows_values.setToolTip("Show in each cell the values that some solution has there")
        self.shows_redundant.setToolTip("Pins and rules, any one of which could go")
        self.counts_classes.setToolTip("Rotations and reflections of a solution count as one")
        looking = QHBoxLayout()
        looking.addWidget(self.count_on)
        looking.addWidget(self.insist)
        looking.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(8)
        layout.addWidget(self.explanation)
        layout.addLayout(looking)
        for widget in (
            *(self.browser, self.counts_classes, self.classes_note),
            *(self.shows_redundant, self.clues_note, self.values),
        ):
            layout.addWidget(widget)
        layout.addStretch()

    @property
    def _why_off(self) -> str:
        session = self._document.session
        if session.playing:
            return "Nothing is spoiled while you play."
        return "" if session.puzzle.has_values else "This kind of puzzle has no solutions to count."

    def _subject(self, wanted: bool = True) -> MatrixPuzzle | None:
        return self._document.session.puzzle if wanted and not self._why_off else None

    def _notice_search(self) -> None:
        if self._solving.is_active:
            self.browser.put_away()
        self.browser.setEnabled(not self._solving.is_active)
        for check in self.checks:
            check.set_resting(self._solving.is_active or self._is_lab_busy)

    def _clear_the_board(self) -> None:
        """Or the next puzzle would be spoiled, by a switch that may be out of sight."""
        self.shows_values.setChecked(False)
        self.shows_redundant.setChecked(False)

    def _notice_change(self, change: Change) -> None:
        is_on, has_entries = not self._why_off, bool(self._document.session.puzzle.entered.any())
        is_another = Change.PUZZLE in change or is_on != self._was_on
        if Change.BOARD in change:
            self.browser.put_away()
        if is_another:
            self._clash.follow(None)
            self.count.follow(self._subject())
        if is_another or (Change.BOARD in change and (has_entries or self._had_entries)):
            self._follow_verdict()
        if is_another:
            self._follow_values()
            self._follow_clues()
            self._follow_classes()
        self._was_on, self._had_entries = is_on, has_entries
        self.counts_classes.setEnabled(is_on)
        self.shows_values.setEnabled(is_on)
        self.shows_redundant.setEnabled(is_on)

    def _follow_verdict(self) -> None:
        """An untouched board is left alone unless the panel is open, or each launch would work."""
        puzzle = self._document.session.puzzle
        is_touched = bool(puzzle.has_clues or puzzle.rules or puzzle.origins.any())
        self.survey.follow(self._subject(is_touched or self.isVisible()))

    def _follow_values(self) -> None:
        self.values.check.follow(self._subject(self._is_setting and self.shows_values.isChecked()))

    def _follow_clues(self) -> None:
        self._clues.follow(self._subject(self._is_setting and self.shows_redundant.isChecked()))

    def _follow_classes(self) -> None:
        self.classes.follow(self._subject(self.counts_classes.isChecked()))

    def _show_classes(self) -> None:
        count, is_complete = self.classes.seen or (0, False)
        text = "Not counted yet." if self.classes.gave_up else "Counting…"
        if count or is_complete:
            text = as_sentence(
                f"{count_in_words(count, is_complete)} up to rotation and reflection"
            )
        self.classes_note.setText(text)
        self.classes_note.setVisible(self.classes.is_following and not self.classes.refusal)

    def _insist(self) -> None:
        running = [check for check in self._unasked if check.is_insisting]
        for check in running or self._unasked:
            check.stop() if running else check.insist()

    def _show_insist(self) -> None:
        is_running = any(check.is_insisting for check in self._unasked)
        self.insist.setText("Stop Looking" if is_running else "Keep Looking")
        self.insist.setVisible(is_running or any(check.gave_up for check in self._unasked))

    def _count_on(self) -> None:
        self.count.stop() if self.count.is_working else self.count.insist()

    def _show_count(self) -> None:
        findings: SurveyFindings = self.survey.seen or SurveyFindings()
        counted, is_complete = self.count.seen or (0, False)
        verdict = findings.text if self.survey.is_following else ""
        if is_complete or counted > findings.count:
            verdict = count_in_words(counted, is_complete)
        self.verdict.setText(verdict.capitalize() or "Not checked")
        set_role(self.verdict, _ROLES.get(findings.standing, "") if verdict else "muted")
        has_more = findings.is_cut_off and self.count.gave_up
        self.count_on.setText("Stop Counting" if self.count.is_working else "Count On")
        self.count_on.setVisible(has_more or self.count.is_working)
        self.explanation.setText(self._why_off or self._explained(self.survey.seen))
        self.verdict.setToolTip(plain_tip(self.explanation.text()))
        is_unasked = self.survey.gave_up and not self.survey.seen  # too large to check by itself
        self.judged.emit("" if is_unasked else verdict, self.explanation.text())

    def _show_verdict(self) -> None:
        findings: SurveyFindings | None = self.survey.seen
        self._show_count()
        self.browser.offer(self._document.session.puzzle, findings.solutions if findings else ())
        wrong = findings.wrong_entries if findings and self.isVisible() else ()
        marks = [Highlight(Tone.ERROR, cells=wrong)] if wrong else []
        self._board.set_highlight("wrong entries", *marks)
        if findings and findings.standing is Uniqueness.NONE and not self._clash.is_following:
            self._clash.follow(self._subject())

    def _show_clash(self) -> None:
        conflict = self._clash.seen and self._clash.seen.conflict
        marks = [Highlight(Tone.ERROR, conflict.pins, conflict.rules)] if conflict else []
        self._board.set_highlight("conflict", *marks)
        if conflict:
            self._show_verdict()
            self.refuted.emit(f"No solution. {as_sentence(conflict.reason)}")

    def _explained(self, findings: SurveyFindings | None) -> str:
        if refusal := self.survey.refusal or self.count.refusal:
            return as_sentence(refusal)
        if findings and findings.entries_text:
            return findings.entries_text
        if findings and findings.standing is Uniqueness.NONE:
            remarks = self._clash.seen.remarks() if self._clash.seen else ()
            return " ".join(remarks) or "The pins and rules clash."
        return "Pins and rules are checked as you edit."

    def _show_clues(self) -> None:
        text, marks = self._clues.seen or ("", [])
        self._board.set_highlight("redundant clues", *marks)
        self.clues_note.setText(text and as_sentence(text))
        self.clues_note.setVisible(bool(text))


def _explaining(puzzle: MatrixPuzzle) -> Search:
    return Search(puzzle.pins_only(), seed=0)


def _look_at_count(job: Count) -> object:
    return job.count, job.complete


def _look_at_clues(job: Redundancy) -> object:
    rules = tuple(clue for clue in job.redundant if isinstance(clue, Rule))
    cells = tuple(clue for clue in job.redundant if not isinstance(clue, Rule))
    return job.text, [Highlight(Tone.WARNING, cells=cells, rules=rules)] if job.redundant else []
