"""Turns a command's PUZZLE, pins and rules into the puzzles to work on."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from .. import library
from ..errors import PuzzleError, quoted
from ..formats.readers.request import ReadRequest
from ..formats.reading import scan
from ..formats.scan_results import Batch, Found, Single
from ..model.cells import Cell, cell_name, cells_in, parse_cell
from ..model.puzzle import MatrixPuzzle
from ..model.units import NUMBER, Exact, exact
from ..saved_types import saved_type, shape_of
from ..session.session import Session
from ..types.catalog import puzzle_types

_PIN = re.compile(rf"\s*([^=\s]+)\s*(?:=\s*({NUMBER})\s*)?")


def ask_if_missing(arguments: Namespace) -> bool:
    """Ask on the console for a file, where the command names no puzzle. True if it asked."""
    if arguments.puzzle is None and arguments.size is None and arguments.type:
        saved = None if arguments.type in puzzle_types() else saved_type(arguments.type)
        arguments.size = saved and saved.template().shape  # it has a size of its own
    if arguments.puzzle is not None or arguments.size is not None:
        return False
    print("Puzzle file: ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "surrogateescape")
    if not (answer and sys.stdin.isatty()):  # no echo has ended the line
        print(file=sys.stderr)
    if not (name := answer.strip().strip("\ufeff\"'")):
        raise PuzzleError("no puzzle was named: give a file, or --type and --size")
    with suppress(RuntimeError):  # no shell has seen this name
        name = str(Path(name).expanduser())
    arguments.puzzle = name
    return True


def is_the_input(arguments: Namespace, path: Path) -> bool:
    """Whether the command reads that file: by any name, or as its standard input."""
    name = getattr(arguments, "puzzle", None)
    if name is None:
        return False
    try:
        source = os.fstat(sys.stdin.fileno()) if name == "-" else library.locate(name).stat()
        return os.path.samestat(source, path.stat())
    except (OSError, ValueError):  # one of them is no file
        return False


def read_puzzles(arguments: Namespace) -> Iterator[Found]:
    ask_if_missing(arguments)
    for found in _scan(arguments):
        if isinstance(found, PuzzleError) or not (arguments.pin or arguments.loose):
            yield found
        else:
            try:
                for single in singles(found):
                    yield _adjusted(single, arguments)
            except PuzzleError as error:  # it would be the same for the rest of a batch
                yield error.at(line=found.line if isinstance(found, Single) else None)


def singles(found: Single | Batch) -> Iterator[Single]:
    if isinstance(found, Single):
        yield found
    else:
        for index, line in enumerate(found.lines.tolist()):
            yield Single(Session(found.puzzle(index)), line)


def _scan(arguments: Namespace) -> Iterator[Found]:
    # These make no sense for a number grid, so they settle the type of a full board.
    to_fill = arguments.to_fill or arguments.loose or any("=" in pin for pin in arguments.pin)
    name = arguments.puzzle
    options = {"type": arguments.type, "rules": arguments.rule, "to_fill": to_fill}
    if arguments.size is not None:
        return iter([Single(Session(_blank(arguments)))])
    if name == "-":
        return scan(sys.stdin.buffer, name="standard input", **options)
    return scan(library.locate(name), **options)


def _blank(arguments: Namespace) -> MatrixPuzzle:
    if arguments.puzzle is not None or arguments.type is None:
        raise PuzzleError("--size makes an empty board: give it with --type, and without a file")
    request = ReadRequest(type=arguments.type, rules=tuple(arguments.rule))
    return request.blank(shape_of(arguments.size), None)


def _adjusted(single: Single, arguments: Namespace) -> Single:
    session, warnings = single.session, list(single.warnings)
    session.playing = False
    with session.edit("Pin") as draft:
        if arguments.loose:
            draft.puzzle = draft.puzzle.loosened()
        before = draft.puzzle.copy()
        _add_pins(draft.puzzle, arguments.pin)
        for cell in cells_in(before.pinned & (before.board != draft.puzzle.board)):
            old, new = before.pin_text(cell), draft.puzzle.pin_text(cell)
            warnings.append(f"The pin {new} replaces the puzzle's own {old}.")
    return replace(single, warnings=tuple(warnings))


def _add_pins(puzzle: MatrixPuzzle, texts: list[str]) -> None:
    pinned: dict[Cell, Exact | None] = {}
    for text in texts:
        try:
            cell, value = _parse_pin(text, puzzle)
            puzzle.pin(*cell, value)
            for other in puzzle.linked(*cell).tolist():
                twin = divmod(other, puzzle.shape[1])
                if pinned.setdefault(twin, value) != value:
                    raise PuzzleError(f"{cell_name(cell)} is pinned to {pinned[twin]} already")
        except PuzzleError as error:
            raise PuzzleError(f"pin {quoted(text)}: {error.cause}") from None


def _parse_pin(text: str, puzzle: MatrixPuzzle) -> tuple[Cell, Exact | None]:
    match = _PIN.fullmatch(text)
    value = exact(match[2]) if match else None
    if not match or not (puzzle.takes_fractions or isinstance(value, int | None)):
        raise PuzzleError("write a cell and a whole number, as in r1c2=5")
    return parse_cell(match[1], puzzle.shape), value
