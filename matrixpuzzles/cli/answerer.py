"""Has a command answer for each puzzle of its input."""

import sys
from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any, ClassVar, TypeAlias

from ..errors import PuzzleError
from ..formats.scan_results import Batch, Found, Single
from ..printable import printable_lines
from .console import Console
from .inputs import read_puzzles, singles
from .output import Exit, complain, json_text

Effect: TypeAlias = Callable[..., None]  # it prints or stores; its first argument is the command
Delivery: TypeAlias = tuple[Effect, tuple[Any, ...]]


class Answerer(ABC):
    """A command that says something about each puzzle."""

    stays_here: ClassVar[tuple[str, ...]] = ()  # attributes that only its effects use

    def __init__(self, arguments: Namespace) -> None:
        self.arguments = arguments
        self.console = Console()
        self.postponed: list[Delivery] | None = None  # on a worker of a cluster
        self._answered = 0

    @abstractmethod
    def answer(self, single: Single) -> Exit: ...

    def answer_batch(self, batch: Batch) -> Exit:
        """Override this where arrays can be answered faster than one puzzle at a time."""
        status = Exit.DONE
        for single in singles(batch):
            if self.console.interrupted:
                break
            status = status.combined(self.answer(single))
        return status

    def run(self) -> Exit:
        return self.answer_each(read_puzzles(self.arguments))

    def answer_each(self, puzzles: Iterable[Found]) -> Exit:
        status = Exit.DONE
        with closing(self.console):
            for found in puzzles:
                status = status.combined(self.dispatch(found))
                if self.console.interrupted:
                    is_alone = isinstance(found, Single) and found.line is None
                    return status if is_alone else status.combined(Exit.STOPPED)
        return status

    def dispatch(self, found: Found) -> Exit:
        if isinstance(found, Single):
            for warning in found.warnings:
                self.deliver(Answerer.warn, warning)
            return self.guarded(found.line, self.answer, found)
        if sys.stdout.isatty() or isinstance(found, PuzzleError):
            self.console.close()
        if isinstance(found, PuzzleError):
            self.deliver(Answerer.warn, found)
            return Exit.BAD_INPUT
        with self.console.catching_interrupt():
            status = self.answer_batch(found)
        self._answered += len(found)
        self.console.show(lambda: f"{self._answered:,} puzzles", found.share_read)
        return status

    def guarded(self, line: int | None, work: Callable[..., Exit], subject: object) -> Exit:
        """Where the puzzle on one line of a file is refused, the others may still do."""
        try:
            return work(subject)
        except PuzzleError as error:
            if line is None:
                raise
            self.deliver(Answerer.warn, error.at(line=line))
            return Exit.BAD_INPUT

    def deliver(self, effect: Effect, *arguments: object) -> None:
        """Print or store something: at once, or from a worker when its answers have come back."""
        if self.postponed is None:
            effect(self, *arguments)
        else:
            self.postponed.append((effect, arguments))

    def write(self, text: str) -> None:
        print(text)

    def warn(self, message: object) -> None:
        complain(message)

    def explain_lack(self, single: Single) -> None:
        """Where there is no solution, name a clue or pin that plainly allows none."""
        if clash := single.session.puzzle.refutation():
            place = "" if single.line is None else f"line {single.line}: "
            reason = single.session.puzzle.refuted_because(clash.reason, None)
            self.deliver(Answerer.warn, place + reason)

    def say(self, single: Single, data: dict[str, Any] | str) -> None:
        """Print a puzzle's JSON object or its text, with its line where the file holds many."""
        if isinstance(data, dict):
            text = json_text(data if single.line is None else data | {"line": single.line})
        else:
            puzzle = single.session.puzzle
            if puzzle.has_clues or puzzle.rules:  # the user's own symbols and labels
                data = printable_lines(data)
            text = data if single.line is None else f"# line {single.line}\n{data}\n"
        self.deliver(Answerer.write, text)
