"""`count`: how many solutions there are."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import asdict
from functools import partial

from ...answers import Counted
from ...formats.scan_results import Batch, Single
from ...model.cells import Board
from ...model.puzzle import MatrixPuzzle
from ...search.counting import Count
from .. import arguments as options
from ..answerer import Answerer
from ..batches import count_batch
from ..cluster import run_anywhere
from ..inputs import ask_if_missing
from ..output import Exit
from ..saving import OutputFile, with_output


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser, to_fill=True)
    parser.add_argument("--limit", type=options.positive, metavar="N", help="stop at this many")
    parser.add_argument(
        "--up-to-symmetry",
        action="store_true",
        help="count as one the rotations and reflections of a solution",
    )
    options.add_workers_or_cluster(parser)
    options.add_time_limit(parser)
    options.add_output(parser)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    ask_if_missing(arguments)
    return with_output(arguments, lambda saver: run_anywhere(_SolutionCounter(arguments, saver)))


class _SolutionCounter(Answerer):
    stays_here = ("saver",)

    def __init__(self, arguments: Namespace, saver: OutputFile | None) -> None:
        super().__init__(arguments)
        self.saver, self._keeps = saver, saver is not None

    def answer(self, single: Single) -> Exit:
        arguments, puzzle = self.arguments, single.session.puzzle.pins_only()
        keep = partial(self._on_solutions, puzzle) if self._keeps else None
        job = Count(
            puzzle,
            limit=arguments.limit,
            workers=arguments.workers,
            on_solutions=keep,
            up_to_symmetry=arguments.up_to_symmetry,
        )
        with closing(job):
            self.console.drive(job, arguments.time_limit, lambda: f"{job.count:,} so far")
        if not job.count:
            self.deliver(_SolutionCounter._note_lack)
        if job.complete and not job.count:
            self.explain_lack(single)
        counted = Counted(job.count, job.complete)
        self.say(single, asdict(counted) if arguments.json else str(counted))
        return Exit.DONE if job.done or job.count == arguments.limit else Exit.STOPPED

    def answer_batch(self, batch: Batch) -> Exit:
        needs_boards = self._keeps or self.arguments.up_to_symmetry
        return super().answer_batch(batch) if needs_boards else count_batch(self, batch)

    def _on_solutions(self, puzzle: MatrixPuzzle, boards: Board) -> None:
        self.deliver(_SolutionCounter._keep, puzzle, boards.copy())  # they may be a live buffer

    def _keep(self, puzzle: MatrixPuzzle, boards: Board) -> None:
        if self.saver:
            self.saver.add_boards(puzzle, boards)

    def _note_lack(self) -> None:
        if self.saver:
            self.saver.lacks_a_puzzle = True
