"""Hints in three stages, and the check of a player's entries."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.logic import play
from matrixpuzzles.logic.hints import HINT_SECONDS, Hint
from matrixpuzzles.logic.masks.position import Position
from matrixpuzzles.logic.play import Candidates
from matrixpuzzles.logic.review import Judgement, Review
from matrixpuzzles.logic.step import Kind, Step
from matrixpuzzles.model.cells import Cell
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.session.moves import Draft
from matrixpuzzles.session.notes import NO_NOTE, Note
from matrixpuzzles.session.session import Change

from ..board.view import BoardView
from ..painting.highlight import Highlight, Tone
from ..work.worker import Worker
from .hint_drawing import drawing_of
from .options import AUTOMATIC_MARKS, is_on

Notes = Mapping[Cell, Note]

_MS_BEFORE_READING, _SECONDS_OF_READING = 1_500, 8.0


@dataclass(frozen=True)
class Advice:
    title: str
    text: str
    tone: Tone = Tone.FOCUS
    button: str = ""
    pressed: Callable[[], object] | None = None
    think_longer: Callable[[], object] | None = None


@dataclass(frozen=True)
class _Explanation:
    """A hint's step, with what is shown of it and the pencil marks that it leaves."""

    step: Step
    candidates: Candidates
    notes_left: Notes

    @classmethod
    def of(cls, hint: Hint, puzzle: MatrixPuzzle, notes: Notes) -> "_Explanation":
        step, shown = hint.found, {}
        if step.kind is Kind.DEDUCTION:
            shown = play.candidates(puzzle, notes)
            if hint.judgement.unique and play.full_marks(puzzle, notes):  # it has trusted them
                shown = {
                    cell: tuple(value for value in values if value in notes[cell].centre)
                    for cell, values in shown.items()
                }
        return cls(step, shown, play.notes_left(step, puzzle, notes, hint.judgement.solution))


class Coach(QObject):
    """Whatever it has to say is dropped as soon as the board changes."""

    advised = Signal()

    def __init__(self, board: BoardView, parent: QObject) -> None:
        super().__init__(parent)
        self._board, self._worker = board, Worker(self)
        self._next_stage: Callable[[], object] | None = None
        self._judgement: Judgement | None = None  # it spares later hints the search
        self._blank: Position | None = None  # and this, reading the rules
        self._reader = Worker(self)  # it finds both while the player is still looking
        self._reading_timer = QTimer(self, singleShot=True, interval=_MS_BEFORE_READING)
        self._reading_timer.timeout.connect(self._read_ahead)
        self._has_automatic_marks = is_on(board.session, AUTOMATIC_MARKS)
        self.advice: Advice | None = None
        board.session_changed.connect(self._on_change)

    def dismiss(self) -> None:
        self._worker.cancel()
        self.say(None)

    def say(self, advice: Advice | None, *drawing: Highlight) -> None:
        self.advice, self._next_stage = advice, None
        self._board.set_highlight("advice", *drawing)
        self.advised.emit()

    def _on_change(self, change: Change) -> None:
        if Change.PUZZLE in change:
            self._judgement = self._blank = None
        if change & (Change.PUZZLE | Change.MODE):
            self._reader.cancel()
            self._reading_timer.start()
        had_marks = self._has_automatic_marks
        self._has_automatic_marks = is_on(self._board.session, AUTOMATIC_MARKS)
        is_stale = change & (Change.BOARD | Change.NOTES) or had_marks != self._has_automatic_marks
        if is_stale and (self.advice or self._worker.busy):
            self.dismiss()

    def _read_ahead(self) -> None:
        session = self._board.session
        if not session.playing or self._blank or self._worker.busy:
            return
        with suppress(PuzzleError):  # it is for a hint that is asked for to say what is missing
            job = Hint(session.puzzle.pins_only(), seconds=_SECONDS_OF_READING)
            self._reader.drive(job, lambda job: job, done=self._keep, refused=lambda _: None)

    def _keep(self, hint: Hint) -> None:
        self._remember(hint.judgement)
        self._blank = hint.blank

    def _remember(self, judgement: Judgement) -> None:
        if judgement.solution and judgement.unique is not None:
            self._judgement = judgement

    def _refuse(self, error: PuzzleError) -> None:
        self.dismiss()
        self._board.message.emit(str(error))

    # Hints

    def hint(self) -> None:
        """Go on to the next stage: where to look, then why, then the step itself."""
        self._board.prepare_edit()
        if self._next_stage:
            self._next_stage()
            return
        self._think(HINT_SECONDS)

    def _think(self, seconds: float) -> None:
        """A hint starts from what the player sees, automatic marks and all."""
        puzzle, notes = self._board.session.puzzle, self._board.session.notes
        self._reader.cancel()
        self.say(Advice("Hint", "Thinking…"))
        if self._has_automatic_marks:
            seen = partial(play.with_automatic_marks, puzzle, notes)
            self._worker.call(seen, partial(self._seek, seconds, puzzle), self._refuse)
        else:
            self._seek(seconds, puzzle, notes)

    def _seek(self, seconds: float, puzzle: MatrixPuzzle, notes: Notes) -> None:
        try:
            job = Hint(puzzle, notes, seconds=seconds, earlier=self._judgement, blank=self._blank)
        except PuzzleError as error:
            self._refuse(error)
            return
        explanation = partial(_Explanation.of, puzzle=puzzle, notes=notes)
        self._worker.drive(job, explanation, done=partial(self._point, job), refused=self._refuse)

    def _stage(self, advice: Advice, following: Callable[[], object], *drawing: Highlight) -> None:
        self.say(advice, *drawing)
        self._next_stage = following

    def _point(self, hint: Hint, explanation: _Explanation) -> None:
        step = explanation.step
        self._keep(hint)
        longer = partial(self._think, inf) if hint.wants_more_time else None
        if step.kind is Kind.REMARK:
            self.say(Advice(step.technique, step.text, think_longer=longer))
        elif step.kind is Kind.REVEAL:
            advice = Advice(
                step.technique, step.text, Tone.FOCUS, "Reveal a cell", self.hint, longer
            )
            self._stage(advice, partial(self._apply, explanation))
        else:
            mistake = step.kind is Kind.MISTAKE
            title, tone = (step.technique, Tone.ERROR) if mistake else ("Where to look", Tone.FOCUS)
            self._bring_into_sight(step.area)
            self._stage(
                Advice(title, step.look, tone, "Show me" if mistake else "Why?", self.hint),
                partial(self._explain, explanation),
                Highlight(Tone.WARNING, washed=step.area),
            )

    def _explain(self, explanation: _Explanation) -> None:
        step = explanation.step
        mistake = step.kind is Kind.MISTAKE
        tone, button = (Tone.ERROR, "Put it right") if mistake else (Tone.FOCUS, "Apply")
        self._bring_into_sight(cell for cell, _ in (*step.place, *step.remove, *step.erase))
        self._stage(
            Advice(step.technique, step.text, tone, button, self.hint),
            partial(self._apply, explanation),
            *drawing_of(step, explanation.candidates),
        )

    def _apply(self, explanation: _Explanation) -> None:
        step = explanation.step
        play.apply(self._board.session, step, explanation.notes_left)
        self.dismiss()
        if step.place:
            self._board.go_to(step.place[0].cell)

    def _bring_into_sight(self, cells: Iterable[Cell]) -> None:
        if first := next(iter(cells), None):
            self._board.show_legibly(first)

    # Mistakes

    def check(self) -> None:
        self._review(self._report)

    def rewind(self) -> None:
        self._review(self._go_back)

    def _review(self, then: Callable[[Review, str], object]) -> None:
        self._board.prepare_edit()
        try:
            job = Review(self._board.session.puzzle)
        except PuzzleError as error:
            self._refuse(error)
            return
        self.say(Advice("Your entries", "Checking…"))
        self._worker.drive(
            job, lambda done: done.text, done=partial(then, job), refused=self._refuse
        )

    def _report(self, review: Review, text: str) -> None:
        self._remember(review.judgement)
        if review.wrong:
            back = partial(self._go_back, review, text)
            advice = Advice("Your entries", text, Tone.ERROR, "Back to my first mistake", back)
            self.say(advice, Highlight(Tone.ERROR, cells=review.wrong))
        else:
            self.say(
                Advice("Your entries", text, Tone.GOOD if review.judgement.solution else Tone.FOCUS)
            )

    def _go_back(self, review: Review, text: str) -> None:
        if review.wrong:
            play.back_to_first_mistake(self._board.session, review)
            self.say(Advice("Your entries", "You are back before your first mistake.", Tone.GOOD))
        else:
            self._report(review, text)

    # Pencil marks

    def fill_marks(self) -> None:
        self._board.prepare_edit()
        puzzle, notes = self._board.session.puzzle, self._board.session.notes
        self.say(None)
        self._worker.call(
            lambda: play.automatic_marks(puzzle, notes), self._write_marks, self._refuse
        )

    def _write_marks(self, candidates: Candidates) -> None:
        def write(draft: Draft) -> None:
            if not candidates:
                raise PuzzleError("this board is full, or too large for automatic pencil marks")
            for cell, values in candidates.items():
                note = draft.notes.get(cell, NO_NOTE)
                draft.notes[cell] = replace(note, centre=note.centre or values)

        self._board.editor.edit("Fill in pencil marks", write)
