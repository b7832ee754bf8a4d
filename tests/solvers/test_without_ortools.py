"""OR-Tools has no wheel for some systems, and only speeds up or extends `exact`."""

import subprocess
import sys

import pytest

import checker
import matrixpuzzles as mp
from magic_cases import square, top_row, values_rule
from matrixpuzzles.search.counting import Count
from matrixpuzzles.solvers.general import exact, portfolio
from matrixpuzzles.solvers.general.propagation import engine
from matrixpuzzles.solvers.jit import loading


@pytest.fixture(autouse=True)
def no_ortools(monkeypatch):
    module = "matrixpuzzles.solvers.general.cpsat.engine"
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(loading._kernels, module, raising=False)
    monkeypatch.setattr(exact, "has_cpsat", lambda: False)


def counted(puzzle, limit=None):
    job = Count(puzzle, limit=limit)
    job.run()
    return job.count, job.complete


def test_the_commands_never_ask_for_it():
    script = """
import sys
sys.modules["ortools"] = None
from matrixpuzzles.cli.main import main
commands = ["methods", "prepare", "solve killer-expert", "count magic-4", "solve magic-impossible"]
assert [main(words.split()) for words in commands] == [0, 0, 0, 0, 1]
from matrixpuzzles.solvers.general.portfolio import has_cpsat
assert not has_cpsat()
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


def test_propagation_goes_on_alone_after_its_head_start(monkeypatch):
    monkeypatch.setattr(portfolio, "_HEAD_START", 1)
    monkeypatch.setattr(engine, "_WORK_PER_SLICE", 100)
    assert counted(square(3, "semi-magic"), limit=100) == (72, True)


def test_values_far_apart_are_counted():
    values = [0, 1, 2, 10**9, 10**9 + 1, 10**9 + 2, 2 * 10**9, 2 * 10**9 + 1, 2 * 10**9 + 2]
    assert counted(square(3, values_rule(values))) == (8, True)


def test_too_many_values_are_left_to_other_methods():
    puzzle = top_row([14, 3, 19, 1987], "values from 1-3000")
    assert checker.solves(puzzle, mp.solve(puzzle, seed=1).grid)
    assert counted(puzzle, limit=2) == (2, False)
    with pytest.raises(mp.PuzzleError, match="needs the package ortools"):
        mp.solve(puzzle, "exact")


def test_a_problem_found_too_large_late_is_not_called_impossible(monkeypatch):
    monkeypatch.setattr(exact, "has_cpsat", lambda: True)
    puzzle = square(3, "values from 1-3000")
    assert mp.solve(puzzle, "exact").status == "stopped"
    with pytest.raises(mp.PuzzleError, match="needs the package ortools"):
        counted(puzzle)
