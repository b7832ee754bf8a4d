"""`check`: which rules the board breaks."""

from argparse import ArgumentParser, Namespace

from ...formats.scan_results import Batch, Single
from .. import arguments as options
from ..answerer import Answerer
from ..batches import check_batch
from ..output import SOLVED, UNFINISHED, Exit

_MOST_SENTENCES = 20_000  # enough for every line of the largest board


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser, to_fill=True)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    return _Checker(arguments).run()


class _Checker(Answerer):
    def answer(self, single: Single) -> Exit:
        puzzle = single.session.puzzle
        puzzle.require_complete()
        broken, solved = list(map(str, puzzle.broken(_MOST_SENTENCES))), puzzle.is_solved
        if self.arguments.json:
            verdict = {"solved": solved, "grid": puzzle.to_rows(), "broken": broken}
            self.say(single, verdict | {"left_out": list(single.left_out)})
        else:
            self.say(single, "\n".join(broken) or (SOLVED if solved else UNFINISHED))
        return Exit.IMPOSSIBLE if broken else Exit.DONE

    def answer_batch(self, batch: Batch) -> Exit:
        return check_batch(self, batch)
