"""Writes what a command produces to its `--output` file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..search.result import Result
from ..session.session import Session
from .output import complain

if TYPE_CHECKING:
    from ..formats.writing import Writer


class Saver:
    def __init__(self, writer: "Writer") -> None:
        self.writer = writer
        self.add = writer.add
        self.add_boards = writer.add_boards

    def add_result(self, session: Session, result: Result) -> None:
        if self.writer.takes_text and result.puzzle.has_clues:  # the report says the most
            self.writer.add_text(f"{result}\n")
        else:
            session.take_result(result)
            self.writer.add_solved(session)


@contextmanager
def saving(path: Path | None) -> Iterator[Saver | None]:
    if path is None:
        yield None
        return
    from ..formats.writing import writing  # only now, which keeps start-up short

    with writing(path) as writer:
        yield Saver(writer)
    for loss in writer.losses:
        complain(loss)
    if not writer.count:
        complain(f"there was nothing to write to {path}")
