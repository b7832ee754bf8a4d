"""`generate`: new puzzles with exactly one solution."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial

import msgspec

from ...errors import PuzzleError
from ...formats.writing import as_text
from ...generator.catalog import offer_for
from ...generator.generate import Generate, required_offer
from ...generator.technique_need import offered_lessons
from ...generator.worksheet import Made, Section, Worksheet
from ...model.puzzle import MatrixPuzzle
from ...saved_types import find_type, saved_type, shape_of
from ...search.job import Job
from ...session.encoding import encode
from ...session.session import Session
from ...types.catalog import puzzle_types
from .. import arguments as options
from .. import booklets
from ..console import Console
from ..output import Exit, complain, print_json
from ..saving import OutputFile, with_output

_LISTS = ("type", "size", "level", "variant")


def add_arguments(parser: ArgumentParser) -> None:
    offers = [offer for offer in map(offer_for, puzzle_types().values()) if offer]
    parser.epilog = (
        "--type, --size, --level and --variant may be lists, such as easy,hard. Their first items "
        "make one sort of puzzle, their second items the next, and a single item serves all."
    )
    parser.add_argument(
        "--type",
        type=_types,
        required=True,
        metavar="TYPE",
        help=f"{', '.join(name for name, kind in puzzle_types().items() if offer_for(kind))}, "
        "or a saved type",
    )
    parser.add_argument("--size", type=_items, metavar="N", help="the side, or as in 6x8")
    for flag, names in {
        "--level": [name for offer in offers for name in offer.levels],
        "--variant": [name for offer in offers for name in offer.variants],
    }.items():
        known = list(dict.fromkeys(names))
        parser.add_argument(flag, type=partial(_names, known), metavar=f"{{{','.join(known)}}}")
    parser.add_argument(
        "--symmetry",
        nargs="?",
        const="rotational",
        choices=list(dict.fromkeys(name for offer in offers for name in offer.symmetries)),
        help="of the cells that are given",
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="TEXT",
        help="add a rule without cells, such as anti-knight; repeatable",
    )
    techniques = ", ".join(each.name for each in offered_lessons())
    parser.add_argument(
        "--technique",
        metavar="NAME",
        help=f"one that the puzzle must need: {techniques.replace('%', '%%')}",
    )
    parser.add_argument(
        "--count", type=options.positive, default=1, metavar="K", help="how many of each sort"
    )
    options.add_seed(parser)
    options.add_time_limit(parser)
    options.add_output(parser)
    options.add_json(parser)
    booklets.add_arguments(parser)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.lower().split(",")]


def _types(text: str) -> list[str]:
    try:
        return [options.any_type(name) for name in _items(text)]
    except ArgumentTypeError:
        if saved_type(text):  # whose name has a comma
            return [text]
        raise


def _names(known: list[str], text: str) -> list[str]:
    for name in _items(text):
        if name not in known:
            raise ArgumentTypeError(f"invalid choice: {name!r} (choose from {', '.join(known)})")
    return _items(text)


def run(arguments: Namespace) -> int:
    booklets.require_fit(arguments)
    return with_output(arguments, partial(_generate, arguments))


def _parts(arguments: Namespace) -> Iterator[Section]:
    lists = {name: getattr(arguments, name) or [None] for name in _LISTS}
    longest = max(map(len, lists.values()))
    for name, items in lists.items():
        if len(items) not in (1, longest):
            raise PuzzleError(f"--{name} lists {len(items)} items: give one, or {longest}")
    stretched = (items * (longest // len(items)) for items in lists.values())
    for name, size, level, variant in zip(*stretched, strict=True):
        kind, shape = find_type(name), None if size is None else shape_of(size)
        if level and not required_offer(kind, shape).levels:
            complain(f"a {name} has no levels, so --level is ignored")
            level = None
        wishes = arguments.symmetry, None, arguments.rule, arguments.technique
        yield Section(Generate(kind, shape, level, variant, *wishes).order, arguments.count)


def _generate(arguments: Namespace, saver: OutputFile | None) -> Exit:
    console, solutions = Console(), list[MatrixPuzzle]()
    sheet = Worksheet(
        list(_parts(arguments)),
        arguments.seed,
        with_solutions=arguments.solutions,
        may_repeat=not booklets.is_picture(arguments),
    )
    if saver:  # the solutions are read when the file is finished
        saver.writer.picture_options = booklets.picture_options(arguments, solutions)
    with console.catching_interrupt(), closing(sheet):
        for place in range(sheet.total):
            console.drive(_Next(sheet), arguments.time_limit, lambda: f"Puzzle {sheet.count + 1}")
            if not sheet.made:
                complain(f"stopped after {place:,} of {sheet.total:,} puzzles")
                return Exit.STOPPED
            made = sheet.made.pop()
            solutions += filter(None, [made.solution])
            if saver:
                saver.add(Session(made.puzzle))
            if arguments.json:
                _print_json(made)
            elif not saver:
                text = as_text(made.puzzle, state_type=sheet.total > 1)
                print("\n" * bool(place) + text, end="", flush=True)
    if sheet.has_repeats:
        complain("too few different puzzles were found, so some come again")
    return Exit.DONE


class _Next(Job):
    """The work for one more puzzle, since the time limit is for each."""

    def __init__(self, sheet: Worksheet) -> None:
        super().__init__()
        self._sheet = sheet

    def _work(self) -> Generator[bool, None, None]:
        while not self._sheet.made:
            self._sheet.step()
            yield self._sheet.preparing


def _print_json(made: Made) -> None:
    puzzle = made.puzzle
    print_json(
        {
            "type": puzzle.type_name,
            "grid": puzzle.to_rows(),
            "level": puzzle.about.level or None,
            "seed": made.seed,
            "puzzle": msgspec.json.decode(encode(Session(puzzle), work=False)),
        }
    )
