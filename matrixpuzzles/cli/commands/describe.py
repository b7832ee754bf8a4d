"""`describe`: what a full square is."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from ... import library
from ...errors import PuzzleError
from ...formats.reading import scan
from ...formats.scan_results import Found, Single
from ...model.properties import MEANINGS, properties_of
from ...types.magic_square import MagicSquare
from ...types.number_grid import NumberGrid
from .. import arguments as options
from ..answerer import Answerer
from ..inputs import ask_if_missing
from ..output import Exit

_ZEROS = "Each 0 is read as a number, not as an empty cell."
_NONE = "This square has none of the known properties: it is not even semi-magic."


def add_arguments(parser: ArgumentParser) -> None:
    options.add_puzzle(parser, to_fill=True)
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    ask_if_missing(arguments)
    if arguments.type or arguments.size or arguments.pin:
        return _Describer(arguments).run()
    return _Describer(arguments).answer_each(_read_as_full_square(arguments))


def _read_as_full_square(arguments: Namespace) -> Iterable[Found]:
    """The type makes no difference to the answer, so any reading that fills the square will do."""
    is_piped = arguments.puzzle == "-"
    source = sys.stdin.buffer.read() if is_piped else library.locate(arguments.puzzle)
    name = "standard input" if is_piped else str(source)
    if isinstance(source, Path) and source.is_fifo():  # it can be read only once
        source = source.read_bytes()
    read = partial(scan, source, name=name, rules=arguments.rule, to_fill=True)
    for type_name in (None, NumberGrid.type_name, MagicSquare.type_name):
        with suppress(PuzzleError):
            found, *others = islice(read(type=type_name), 2)
            if others or not isinstance(found, Single):
                break
            grid = found.session.puzzle.grid
            if not np.ma.is_masked(grid):
                said = [_ZEROS] if type_name and not grid.all() else []
                return [replace(found, warnings=(*found.warnings, *said))]
    return read()


class _Describer(Answerer):
    def answer(self, single: Single) -> Exit:
        names = properties_of(single.session.puzzle)
        text = "\n".join(f"{name}: {MEANINGS[name]}" for name in names) or _NONE
        self.say(single, {"properties": names} if self.arguments.json else text)
        return Exit.DONE
