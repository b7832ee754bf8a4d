"""Runs the benchmarks and prints their tables as Markdown."""

import argparse
import importlib
import inspect
import pkgutil
import shutil
import sys
from pathlib import Path

from matrixpuzzles.search.preparation import Preparation
from matrixpuzzles.search.registry import all_methods

from .pages import rewrite


def main() -> None:
    names = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = (importlib.import_module(f"benchmarks.{n}") for n in names if n != "__main__")
    runners = {m.__name__.rpartition(".")[2]: m.run for m in modules if hasattr(m, "run")}
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(runners)}; all by default")
    parser.add_argument("--quick", action="store_true", help="fewer runs and shorter limits")
    parser.add_argument("--write", action="store_true", help="put the tables into the docs too")
    parser.add_argument(
        "--iss",
        type=Path,
        metavar="PATH",
        help="a checkout of Interactive Sudoku Solver, to run under node beside the variants",
    )
    parser.add_argument(
        "--puzzles",
        type=Path,
        metavar="FOLDER",
        help="the .txt files that variants_hard takes in place of its own set",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(runners):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    if arguments.iss and not (arguments.iss / "js" / "sudoku_parser.js").is_file():
        parser.error(f"{arguments.iss} is no checkout of Interactive Sudoku Solver")
    if arguments.iss and not shutil.which("node"):
        parser.error("--iss needs node on the path")
    if arguments.puzzles and not any(arguments.puzzles.glob("*.txt")):
        parser.error(f"there are no .txt files in {arguments.puzzles}")
    Preparation(all_methods()).run()
    for name in arguments.names or runners:
        # After `quick`, a part names the options that it takes.
        options = list(inspect.signature(runners[name]).parameters)[1:]
        for table in runners[name](arguments.quick, *(vars(arguments)[each] for each in options)):
            print(table, end="\n\n", flush=True)
            if arguments.write and not rewrite(table):
                print(f"No page of the docs has the table {table.title!r}.", file=sys.stderr)


if __name__ == "__main__":
    main()
