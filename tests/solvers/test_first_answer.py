"""Everyday puzzles are answered with nothing compiled, and just as they are afterwards."""

import json
import os
import subprocess
import sys
import threading
from itertools import count

import pytest

from magic_cases import square
from matrixpuzzles.cli.main import main
from matrixpuzzles.search.contract import PREPARING, Method, Options, Progress
from matrixpuzzles.search.preparation import Preparation
from matrixpuzzles.search.registry import all_methods
from matrixpuzzles.solvers.auto import in_turns
from matrixpuzzles.solvers.jit.pausing import SliceThread, pause_point

EVERYDAY = """
import json, matrixpuzzles as mp
from matrixpuzzles.generator.generate import Generate
from matrixpuzzles.search import background
from matrixpuzzles.search.batch import solve_many
from matrixpuzzles.search.counting import Count
from matrixpuzzles.solvers.jit import loading

loading._INTERPRETING_SECONDS = float("inf")  # however slow the machine
background.ChildProcess = None  # so that to need a compiler is to fail
names = "cryptosum-classic sudoku-expert sudoku-6 killer-easy magic-birthday magic-block-20"
puzzles = [*map(mp.load, names.split()), *map(mp.MagicSquare, range(3, 21)), mp.Sudoku(9)]
for values in ("1-99", "1-999"):
    puzzles.append(birthday := mp.MagicSquare(4))
    birthday.add_rule(f"values from {values}")
    for column, value in enumerate((22, 12, 18, 87)):
        birthday.pin(0, column, value)
answers = [mp.solve(puzzle, seed=5).as_json() | {"seconds": 0} for puzzle in puzzles]
(counted := Count(mp.MagicSquare(3))).run()
(made := Generate(mp.MagicSquare, size=5, seed=5)).run()
batch = solve_many([mp.load("sudoku-hard").grid.filled(0)] * 3).solutions.tolist()
print(json.dumps([answers, counted.count, made.puzzle.grid.tolist(), batch]))
"""


def test_cold_and_warm_give_the_same_answers(tmp_path):
    Preparation(all_methods()).run()
    cold, warm = (
        json.loads(subprocess.check_output([sys.executable, "-c", EVERYDAY], env=os.environ | more))
        for more in ({"NUMBA_CACHE_DIR": str(tmp_path)}, {})
    )
    assert cold == warm
    assert {answer["status"] for answer in cold[0]} == {"solved"}
    assert (cold[0][0]["unique"], cold[1]) == (True, 8)
    assert not list(tmp_path.rglob("*.nbc"))


def test_prepare_leaves_nothing_to_compile(capsys):
    from matrixpuzzles.solvers.jit import dispatch

    assert main(["prepare", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["complete"]
    assert all(kernel.is_compiled for kernel in dispatch._defined)


def test_a_long_slice_rests_when_nobody_waits_and_ends_when_closed():
    ended, laps = threading.Event(), count()

    def endless():
        try:
            while True:
                pause_point()
                next(laps)
            yield
        finally:
            ended.set()

    relay = SliceThread(endless())
    assert relay.advance("idle") == "idle"
    before = next(laps)
    assert not ended.wait(0.05)
    assert next(laps) <= before + 2
    relay.close()
    assert ended.wait(60)


class Compiling(Method):
    def __init__(self, name):
        self.name, self.slices = name, 0

    def search(self, puzzle, options):
        for self.slices in range(1, 20):
            yield Progress(preparing=True, compiling=True)


class Ready(Method):
    name = "ready"

    def search(self, puzzle, options):
        yield from [PREPARING, Progress(), Progress(), Progress(cost=0)]


@pytest.mark.parametrize(("workers", "slices"), [(1, (19, 19)), (2, (5, 1))])
def test_auto_waits_for_compilers_only_where_it_must_repeat(workers, slices):
    first, second = Compiling("first"), Compiling("second")
    turns = in_turns([(1, first), (1, second), (1, Ready())], square(4), Options(0, workers))
    next(progress for progress in turns if progress.cost == 0)
    assert (first.slices, second.slices) == slices


def test_after_a_compile_an_interpreted_slice_does_not_hold_the_compiled_method_up():
    class Compiled(Ready):
        def search(self, puzzle, options):
            yield from [Progress(preparing=True, compiling=True)] * 2
            yield from [Progress()] * 5
            yield Progress(cost=0)

    class Interpreted(Ready):
        def search(self, puzzle, options):
            yield from [PREPARING] * 1000

    turns = in_turns([(1, Compiled()), (1, Interpreted())], square(4), Options(0, 2))
    assert [progress.cost for progress in turns].index(0) < 20
