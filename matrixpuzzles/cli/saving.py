"""Writes what a command produces to its `--output` file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from ..errors import PuzzleError
from ..formats.writing import as_text, boards_as_text, write
from ..model.cells import Board
from ..model.puzzle import MatrixPuzzle
from ..search.result import Result
from ..session.session import Session
from ..storage import replacing
from .output import complain

_MOST_HELD = 100_000


class Saver:
    """Plain text is streamed. Any other format is held, and written at the end."""

    def __init__(self, path: Path, stream: BinaryIO | None) -> None:
        self._path, self._stream = path, stream
        self._held: list[Session] = []

    def add(self, session: Session) -> None:
        if self._stream:
            self._write(as_text(session.puzzle, state_type=True))
        elif len(self._held) < _MOST_HELD:
            self._held.append(session)
        else:
            cause = f"this format takes {_MOST_HELD:,} puzzles at most: write more to a .txt file"
            raise PuzzleError(cause, source=str(self._path))

    def add_result(self, session: Session, result: Result) -> None:
        if self._stream and result.puzzle.has_clues:  # the plain grid would not show the solution
            self._write(f"{result}\n")
        else:
            session.take_result(result)
            self.add(session)

    def add_boards(self, puzzle: MatrixPuzzle, boards: Board) -> None:
        if self._stream:
            self._write(boards_as_text(puzzle, boards, first=not self._stream.tell()))
        else:
            for board in boards:
                self.add(Session(puzzle.with_board(board)))

    def _write(self, text: str) -> None:
        assert self._stream
        self._stream.write(b"\n" * bool(self._stream.tell()) + text.rstrip("\n").encode() + b"\n")

    def finish(self) -> None:
        if self._held:
            for loss in write(self._held, self._path):
                complain(loss)
        elif not self._stream:
            complain(f"there is nothing to write to {self._path}")


@contextmanager
def saving(path: Path | None) -> Iterator[Saver | None]:
    if path is None:
        yield None
        return
    with ExitStack() as stack:
        stream = stack.enter_context(replacing(path)) if path.suffix.lower() == ".txt" else None
        saver = Saver(path, stream)
        yield saver
        saver.finish()
