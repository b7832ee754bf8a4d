"""`convert`: write the puzzles in another format."""

from argparse import ArgumentParser, Namespace

from ..formats.found import Single
from . import arguments as options
from .each import Answerer
from .output import Exit
from .saving import Saver, saving


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser)
    options.add_output(parser, required=True)


def run(arguments: Namespace) -> int:
    with saving(arguments.output) as saver:
        assert saver
        return _Converter(arguments, saver).run()


class _Converter(Answerer):
    def __init__(self, arguments: Namespace, saver: Saver) -> None:
        super().__init__(arguments)
        self.saver = saver

    def answer(self, single: Single) -> Exit:
        self.saver.add(single.session)
        return Exit.DONE
