"""`convert`: write the puzzles in another format."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

from ...formats.scan_results import Single
from ...model.puzzle import MatrixPuzzle
from ...search.registry import AUTO
from ...search.run import Search
from .. import arguments as options
from .. import booklets
from ..answerer import Answerer
from ..inputs import ask_if_missing
from ..output import Exit, complain
from ..saving import OutputFile, with_output


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser)
    options.add_output(parser, required=True)
    booklets.add_arguments(parser)
    options.add_time_limit(parser)


def run(arguments: Namespace) -> int:
    booklets.require_fit(arguments)
    ask_if_missing(arguments)
    return with_output(arguments, partial(_convert, arguments))


def _convert(arguments: Namespace, saver: OutputFile | None) -> Exit:
    assert saver
    converter = _Converter(arguments, saver)
    status = converter.run()
    if converter.console.interrupted:  # a part must not replace the old file
        raise KeyboardInterrupt
    saver.writer.picture_options = booklets.picture_options(arguments, converter.solutions)
    return status


class _Converter(Answerer):
    def __init__(self, arguments: Namespace, saver: OutputFile) -> None:
        super().__init__(arguments)
        self.saver = saver
        self.solutions: list[MatrixPuzzle] = []

    def answer(self, single: Single) -> Exit:
        self.saver.add(single.session)
        return self._solve(single.session.puzzle) if self.arguments.solutions else Exit.DONE

    def _solve(self, puzzle: MatrixPuzzle) -> Exit:
        """A board that is not solved must not pass for a solution, so it keeps only its pins."""
        with closing(Search(puzzle.pins_only(), AUTO)) as search:
            self.console.drive(search, self.arguments.time_limit, lambda: search.activity)
            result = search.result()
        status = Exit.of(result.status)
        self.solutions.append(result.puzzle if status is Exit.DONE else puzzle.pins_only())
        if status is not Exit.DONE:
            complain(
                f"puzzle {len(self.solutions)} has no solution to print: {result.status.value}"
            )
        return status
