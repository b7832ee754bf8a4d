"""`library`: the stored puzzles."""

from argparse import ArgumentParser, Namespace

from ...library import stored_puzzles
from .. import arguments as options
from ..output import Exit, print_json, print_table


def add_arguments(parser: ArgumentParser) -> None:
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    keys = ("name", "type", "size", "level", "title")
    stored = sorted(stored_puzzles(), key=lambda each: (each.is_own, each.type_name))
    rows = [(each.name, each.type_name, each.size, each.level, each.title) for each in stored]
    if arguments.json:
        for row in rows:
            print_json(dict(zip(keys, row, strict=True)))
    else:
        print_table(rows)
    return Exit.DONE
