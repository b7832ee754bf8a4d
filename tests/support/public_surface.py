"""What a program can see of the installed product, through its public surface alone.

Run under a release, it freezes what later ones are held to:

    python tests/support/public_surface.py tests/released/N
"""

import contextlib
import dataclasses
import enum
import inspect
import io
import json
import os
import re
import shlex
import sys
import tempfile
from importlib.metadata import distribution, entry_points
from pathlib import Path

import matrixpuzzles as mp
from matrixpuzzles import extend
from matrixpuzzles.cli.main import main

SUBCOMMANDS = [
    "solve",
    "check",
    "count",
    "hint",
    "convert",
    "generate",
    "experiment",
    "library",
    "methods",
]
OPERATORS = ("__init__", "__len__", "__iter__", "__contains__", "__getitem__")
# Of these only the type is promised: they tell of one run, or are sentences for people.
FREE = {"seconds", "tested", "seed", "method", "invalid", "mean", "ci95", "text", "look", "reason"}

SQUARE = "--type magic-square --size 3"
CORNERS = f"{SQUARE} --pin r1c1=8 --pin r1c3=6"
SMALL = "--type sudoku --size 4"
RULES = [
    *("sum 4 r1c1 r2c3", "cage 6 r1c1 r2c3 r3c3", "different r1c1 r2c3 r3c2"),
    *("increasing r1c1 r2c3 r3c2", "arrow r1c1 r2c3 r3c2", "allow 1,3-4 r1c1:r1c2"),
    *("odd r1c1", "even r1c1 r2c3", "consecutive r1c1 r1c2", "double r1c1 r1c2"),
    *("whisper r1c1 r1c2", "renban r1c1:r1c3", "palindrome r1c1 r2c2 r3c3", "diagonals"),
    *("anti-knight", "anti-king", "non-consecutive", "all-dots", "regions 1112132233244344"),
]
MAGIC_RULES = ["semi-magic", "pandiagonal", "associative", "values 2-10", "values from 1-10"]
COMMANDS = [
    f"solve {CORNERS} --json",
    f"solve {CORNERS} --method evolution --set population=8 --seed 1 --workers 1 --json",
    f"solve {SQUARE} --pin r2c2=1 --json",
    f"solve {SQUARE} --pin r9c9=1",
    f"solve {SQUARE} --method nothing",
    "solve no-such-puzzle",
    "solve sudoku-easy --time-limit 60 --json",
    *(f"solve {name} --json" for name in ("{cryptosum}", "{number-grid}")),
    f"check {CORNERS} --json",
    f"check {SQUARE} --pin r1c1=8 --pin r1c2=8",
    f"count {SMALL} --limit 5 --json",
    *(f"count {SMALL} --rule '{rule}' --json" for rule in RULES),
    *(f"count {SQUARE} --rule '{rule}' --json" for rule in MAGIC_RULES),
]
# A seed may give another valid board, so of these answers only the form is promised.
FORMS = [
    "hint sudoku-easy --json",
    "hint sudoku-easy --all --json",
    f"generate {SMALL} --level easy --symmetry none --count 1 --seed 1 --json",
    "experiment --type magic-square --sizes 4 --runs 2 --seed 1 --workers 1 --json",
]
FILES = {
    "sudoku-easy": ("json", "txt", "csv", "tsv", "xlsx", "sdm", "sdk", "ipuz", "fpuzzles"),
    "{cryptosum}": ("json", "txt", "csv"),
    "{number-grid}": ("json", "txt", "csv"),
    f"{CORNERS} --rule 'odd r2c2'": ("json", "txt", "csv", "xlsx"),
}


def run(command):
    """The exit status and the output."""
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    err = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main(shlex.split(command))
        except SystemExit as ending:
            status = ending.code
    return status, out.buffer.getvalue().decode()


def objects(command):
    return [json.loads(line) for line in run(command)[1].splitlines()]


def answer(command, *, is_form=False):
    status, out = run(command)
    lines = out.splitlines() if "--json" in command else []
    return {"status": status, "objects": [_promised(json.loads(each), is_form) for each in lines]}


def _promised(value, is_form):
    if isinstance(value, dict):
        return {key: _promised(part, is_form or key in FREE) for key, part in value.items()}
    if not is_form:
        return value
    if isinstance(value, list):
        return "list" if not value or not isinstance(value[0], dict) else _promised(value[0], True)
    return "number" if type(value) in (int, float) else type(value).__name__


def flags(subcommand):
    usage = run(f"{subcommand} --help")[1].partition("\n\n")[0]
    return dict.fromkeys(re.findall(r"--[a-z-]+", usage), True)


def names():
    """Each public name and member, with its parameters where it can be called."""
    found = {}
    for module in (mp, extend):
        for name in module.__all__:
            path, thing = f"{module.__name__}.{name}", getattr(module, name)
            found[path] = _parameters(thing) if inspect.isfunction(thing) else None
            if inspect.isclass(thing):
                found |= {f"{path}.{member}": each for member, each in _members(thing)}
    return found


def _members(class_):
    ours = [base for base in class_.__mro__ if base.__module__.startswith("matrixpuzzles")]
    if issubclass(class_, enum.Enum):
        yield from ((f"{each.name}={each.value}", None) for each in class_)
    if dataclasses.is_dataclass(class_):
        yield from ((field.name, None) for field in dataclasses.fields(class_))
    for name in sorted({name for base in ours for name in vars(base)}):
        if name in OPERATORS or not name.startswith("_"):
            member = getattr(class_, name)
            is_ours = inspect.isfunction(member) or inspect.ismethod(member)
            yield name, _parameters(member) if is_ours else None


def _parameters(function):
    """As in a `def`: name, name=default, *rest, and a leading * for each keyword-only one."""
    marks = {"VAR_POSITIONAL": "**", "VAR_KEYWORD": "***", "KEYWORD_ONLY": "*"}
    return [
        marks.get(each.kind.name, "")
        + each.name
        + ("" if each.default is each.empty else "=" + re.sub(" at 0x.*", "", repr(each.default)))
        for each in inspect.signature(function).parameters.values()
    ]


def methods():
    """By the type of puzzle, each with the names of its settings."""
    settings = {}
    for point in entry_points(group="matrixpuzzles.methods"):
        for method in point.load():
            settings.setdefault(method.name, {}).update({s.name: True for s in method.settings})
    return {
        each["type"]: {name: settings[name] for name in each["methods"]}
        for each in objects("methods --json")
    }


def entry_point_names():
    points = distribution("matrixpuzzles").entry_points
    return {f"{each.group}:{each.name}": True for each in points}


def puzzle_in(source):
    puzzle = mp.load(source)
    return {
        "type": puzzle.type_name,
        "board": " ".join(map(str, puzzle.board.ravel())).replace(str(mp.EMPTY), "."),
        "pins": "".join(".P"[int(each)] for each in puzzle.pinned.ravel()),
        "rules": "; ".join(map(str, puzzle.rules)),
        "definition": json.dumps(puzzle.definition(), ensure_ascii=False, sort_keys=True),
    }


def freeze(folder):
    stored = objects("library --json")
    first = {f"{{{each['type']}}}": each["name"] for each in reversed(stored)}

    def named(command):
        return re.sub(r"{.*?}", lambda match: first[match[0]], command)

    files = folder / "files"
    files.mkdir(parents=True, exist_ok=True)
    for source, suffixes in FILES.items():
        stem = re.search(r"[a-z][a-z-]+", source.removeprefix("--type"))[0]
        for suffix in suffixes:
            assert run(f"convert {named(source)} --output {files / stem}.{suffix}")[0] == 0
    promises = {
        "names": names(),
        "flags": {each: flags(each) for each in SUBCOMMANDS},
        "methods": methods(),
        "entry_points": entry_point_names(),
        "answers": {each: answer(each) for each in map(named, COMMANDS)},
        "forms": {each: answer(each, is_form=True) for each in FORMS},
        "stored": {each["name"]: puzzle_in(each["name"]) for each in stored},
        "files": {path.name: puzzle_in(path) for path in sorted(files.iterdir())},
    }
    sections = (
        f'"{title}": {{\n'
        + ",\n".join(
            json.dumps({key: part}, ensure_ascii=False)[1:-1] for key, part in facts.items()
        )
        + "\n}"
        for title, facts in promises.items()
    )
    (folder / "promises.json").write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MATRIXPUZZLES_HOME"] = home
        freeze(Path(sys.argv[1]))
