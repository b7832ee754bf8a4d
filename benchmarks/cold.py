"""The first answer: whole processes with nothing compiled, and the compiles themselves."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from matrixpuzzles.search.registry import all_methods
from matrixpuzzles.solvers.jit.loading import KernelMethod  # type: ignore[import-not-found]

from .harness import Table, timed

# Unlike the installed command, this leaves no compiler behind to disturb the next run.
_COMMAND = "import sys; from matrixpuzzles.cli.main import main; sys.exit(main(sys.argv[1:]))"
_WINDOW = ["-m", f"{__package__}.probes.first_answer"]
_BIRTHDAY = "22 12 18 87\n" + ". . . .\n" * 3 + "values from 1-99\n"


def run(quick: bool) -> Iterator[Table]:
    with TemporaryDirectory() as folder:
        yield _first_answers(Path(folder), runs=1 if quick else 3)
    yield _compiles()


def _first_answers(folder: Path, runs: int) -> Table:
    table = Table(
        "With nothing compiled",
        ["case", "cold process", "warm process", "cold window", "target"],
        method=f"An empty kernel cache for each run; median of {runs} seeds. In the window, from "
        "pressing Solve as soon as it opens, while its own compiler is at work.",
    )
    (folder / "birthday.txt").write_text(_BIRTHDAY)
    for order in range(3, 21):
        (folder / f"{order}.txt").write_text("# type: magic-square\n" + f"{'. ' * order}\n" * order)
    cases = {
        "the classic Cryptosum": ["cryptosum-classic"],
        "an expert Sudoku": ["sudoku-expert"],
        "an easy killer": ["killer-easy"],
        "an expert killer": ["killer-expert"],
        "a 16×16 Sudoku": ["sudoku-16"],
        "slowest empty magic square, orders 3-20": [str(folder / f"{n}.txt") for n in range(3, 21)],
        "order 20, block": ["magic-block-20"],
        "a birthday square": [str(folder / "birthday.txt")],
        "order 200, block": ["magic-block-200"],
    }
    for title, puzzles in cases.items():
        cold, slowest = max((_solving(puzzle, runs, cold=True), puzzle) for puzzle in puzzles)
        window = median(float(_python([*_WINDOW, slowest], cold=True)) for _ in range(runs))
        times = (cold, _solving(slowest, runs, cold=False), window)
        table.add(title, *(f"{each:.2f} s" for each in times), "5 s" if "200" in title else "2 s")
    counts = (_command(["count", str(folder / "3.txt")], cold) for cold in (True, False))
    table.add("counting the 3×3 squares", *(f"{each:.2f} s" for each in counts), "–", "2 s")
    return table


def _compiles() -> Table:
    table = Table("Compiling", ["kernels", "seconds"], method="Each alone, into an empty cache.")
    methods = [method for method in all_methods() if isinstance(method, KernelMethod)]
    for module in dict.fromkeys(name for m in methods for name in m.kernels + m.rarer_kernels):
        script = f"from {KernelMethod.__module__} import load; list(load({module!r}, True))"
        seconds, _ = timed(partial(_python, ["-c", script], cold=True))
        table.add(f"`{module.removeprefix('matrixpuzzles.solvers.')}`", f"{seconds:.1f}")
    table.add("all, by `prepare`", f"{_command(['prepare'], cold=True):.1f}")
    return table


def _solving(puzzle: str, runs: int, cold: bool) -> float:
    return median(_command(["solve", puzzle, "--seed", str(seed)], cold) for seed in range(runs))


def _command(words: list[str], cold: bool) -> float:
    return timed(lambda: _python(["-c", _COMMAND, *words], cold))[0]


def _python(words: list[str], cold: bool) -> bytes:
    with TemporaryDirectory() as folder:
        settings = {"MATRIXPUZZLES_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
        settings |= {"NUMBA_CACHE_DIR": folder} if cold else {}
        return subprocess.check_output([sys.executable, *words], env=os.environ | settings)
