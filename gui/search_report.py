"""Tells the user how a search ended: in words, on the board, and in a file."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from matrixpuzzles.model.exact_numbers import number_text
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.printable import printable_lines
from matrixpuzzles.search.result import Result, Status, duration_text
from matrixpuzzles.session.session import Change
from matrixpuzzles.storage import numbered, user_folder, write_atomically, write_new
from matrixpuzzles.types.number_grid import NumberGrid

from .board.view import BoardView
from .document import Document, MessageTone, Source, file_stem
from .painting.highlight import Highlight, Tone
from .work.search_run import Snapshot
from .work.solving import Solving
from .work.worker import Worker

RESULT_SUFFIX = ".solution.txt"
_TONES = {
    Status.SOLVED: MessageTone.GOOD,
    Status.IMPOSSIBLE: MessageTone.PROBLEM,
    Status.STOPPED: MessageTone.INFO,
}


class SearchReporter(QObject):
    def __init__(self, document: Document, solving: Solving, board: BoardView) -> None:
        super().__init__(solving)
        self._document, self._board = document, board
        self._writer = Worker(self)
        self._conflict: object = None
        self._stored: tuple[MatrixPuzzle, Path] | None = None  # the last one without a file
        solving.previewed.connect(board.show_preview)
        solving.progressed.connect(self._mark_conflict)
        solving.ended.connect(self._announce)
        document.changed.connect(self._notice_change)

    def _announce(self, snapshot: Snapshot) -> None:
        result = snapshot.result
        self._mark_conflict(snapshot)
        text, tone = _in_words(snapshot), _TONES[result.status]
        self._document.say(text, tone)
        if result.puzzle.has_answer and snapshot.done:
            source = self._document.source
            self._writer.call(
                lambda: self._store(result, source),
                lambda path: self._document.say(f"{text} The result is stored in {path}.", tone),
                lambda error: self._document.complain(f"{text} The result is not stored: {error}"),
            )

    def _store(self, result: Result, source: Source | None) -> Path:
        """Beside the puzzle's file. A puzzle without one gets a name that no other has."""
        puzzle = result.puzzle.pins_only()
        if source:
            path = source.path.with_suffix(RESULT_SUFFIX)
        elif self._stored and self._stored[0] == puzzle and self._stored[1].exists():
            path = self._stored[1]
        else:
            names = (name + RESULT_SUFFIX for name in numbered(file_stem(puzzle)))
            path = write_new(map(user_folder("results").joinpath, names), _as_report(result))
            self._stored = puzzle, path
            return path
        write_result(result, path)
        return path

    def _mark_conflict(self, snapshot: Snapshot) -> None:
        conflict = snapshot.result.conflict
        if conflict is not None and conflict != self._conflict:
            mark = Highlight(Tone.ERROR, conflict.pins, conflict.rules)
            self._board.set_highlight("conflict", mark)
            self._conflict = conflict

    def _notice_change(self, change: Change) -> None:
        if Change.BOARD in change:
            self._writer.cancel()  # the file is still written, but the news is stale
        if Change.PUZZLE in change:
            self._conflict = None
            self._board.set_highlight("conflict")


def headline_of(result: Result) -> str:
    """The cost is left to the panel's details, since it means nothing to a newcomer."""
    is_stopped = result.status is Status.STOPPED
    return f"Stopped after {duration_text(result.seconds)}" if is_stopped else result.headline


def write_result(result: Result, path: Path) -> None:
    write_atomically(path, _as_report(result))


def _as_report(result: Result) -> bytes:
    return printable_lines(f"{result}\n").encode()


def _in_words(snapshot: Snapshot) -> str:
    result = snapshot.result
    found = _answers(result, snapshot.findings) if result.status is Status.SOLVED else ()
    return " ".join([f"{headline_of(result)}.", *found, *result.remarks()])


def _answers(result: Result, findings: Mapping[str, Any]) -> Iterator[str]:
    if result.puzzle.has_answer:
        answer = result.puzzle.answers(result.puzzle.board[None])[0]
        yield f"The answer is {answer}, after {result.invalid:,} invalid solutions."
    text_of = result.puzzle.text_of if isinstance(result.puzzle, NumberGrid) else number_text
    for goal, choice in findings.items():
        if isinstance(choice, Mapping) and isinstance(choice.get("cells"), list):
            yield f"The {goal} is {text_of(choice['total'])}."
