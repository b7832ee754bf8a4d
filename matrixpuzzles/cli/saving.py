"""Writes what a command produces to its `--output` file."""

from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..printable import printable_lines
from ..search.result import Result
from ..session.session import Session
from .inputs import is_the_input
from .output import Exit, complain

if TYPE_CHECKING:
    from ..formats.writing import Writer


def report_of(result: Result) -> str:
    return printable_lines(f"{result}\n")


class OutputFile:
    def __init__(self, writer: "Writer") -> None:
        self.writer = writer
        self.lacks_a_puzzle = False  # though the command has succeeded
        self.add = writer.add
        self.add_boards = writer.add_boards

    def add_result(self, session: Session, result: Result) -> None:
        if self.writer.takes_text and result.puzzle.has_clues:  # the report says the most
            self.writer.add_text(report_of(result))
        else:
            session.take_result(result)
            self.writer.add_solved(session)


def with_output(arguments: Namespace, work: Callable[[OutputFile | None], Exit]) -> Exit:
    """Do a command's work, and write its file, unless a part would take the place of a whole."""
    path = arguments.output
    if path is None:
        return work(None)
    from ..formats.writing import writing  # only now, which keeps start-up short

    is_input = is_the_input(arguments, path)
    with writing(path) as writer:
        saver = OutputFile(writer)
        status = work(saver)
        if is_input and (status is not Exit.DONE or saver.lacks_a_puzzle):
            complain(f"{path} is left as it was, since not every puzzle in it has a result")
            writer.abandon()
        for loss in writer.losses:
            complain(loss)
        if not writer.count:
            complain(f"there was nothing to write to {path}")
            if status is not Exit.DONE:
                writer.abandon()
    return status
