"""`methods`: the solving methods for each type, with their settings."""

from argparse import ArgumentParser, Namespace

from ...search.contract import Setting
from ...search.registry import all_methods, methods_for
from ...types.catalog import puzzle_types
from .. import arguments as options
from ..output import Exit, print_json, print_table


def add_arguments(parser: ArgumentParser) -> None:
    options.add_json(parser)


def run(arguments: Namespace) -> int:
    for name, puzzle_type in puzzle_types().items():
        methods = methods_for(puzzle_type)
        if arguments.json:
            print_json({"type": name, "methods": [method.name for method in methods]})
        else:
            print(name)
            print_table([("", method.name, method.summary) for method in methods])
    if not arguments.json:
        for name, settings in {each.name: each.settings for each in all_methods()}.items():
            if settings:
                print(f"\nSettings of {name}, with their defaults (--set NAME=VALUE)")
                print_table([("", f"{each.name}={each.default}", _help(each)) for each in settings])
    return Exit.DONE


def _help(setting: Setting) -> str:
    choices = f" One of {', '.join(setting.choices)}." * bool(setting.choices)
    return setting.help + choices + f" Only with {setting.condition}." * bool(setting.only_if)
