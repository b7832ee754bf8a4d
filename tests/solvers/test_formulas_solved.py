"""Random formulas on boards with pins and holes: each engine beside brute force."""

import itertools
from random import Random

import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles import limits
from matrixpuzzles.answers import Counted
from matrixpuzzles.model.constraints import formula
from matrixpuzzles.search.counting import Count
from matrixpuzzles.solvers.general.propagation import layout
from matrixpuzzles.solvers.general.propagation.store import TooLargeError
from random_formulas import SIGNS, condition
from random_puzzles import semi_magic_squares
from small_boards import all_boards, as_stack, custom

VALUES = ["any -2..1", "any 0-1", "any 0,2,3,70", "from -1..4", "-1,1,1,2,2"]


def random_case(rng):
    """A puzzle, and its solutions."""
    rules = [f"values {rng.choice(VALUES)}"]
    while len(rules) < 3:
        text = condition(rng, ["a", "b", "cells[-1]", "r1c1"], ["cells", "r1c1:r2c2"], 1)
        if rng.random() < 0.25:
            text = f"2 * a - r1c1 + {rng.randint(-3, 3)} * b {rng.choice(SIGNS)} r2c3 + 1"
        where = rng.choice(["r2c3 r1c2 r1c3", "each row", "each neighbours", "r1c1 r1c1 r2c1"])
        try:
            puzzle = custom("...", ".x.", rules=[*rules, f"formula {text} for {where}"])
        except mp.PuzzleError:
            continue
        rules = list(map(str, puzzle.rules))
        if rng.random() < 0.6:
            break
    boards = all_boards(puzzle)
    for row, column in rng.sample([(0, 0), (0, 1), (0, 2), (1, 0), (1, 2)], rng.randint(1, 3)):
        puzzle.pin(row, column, rng.choice(boards)[row][column])
        boards = [board for board in boards if board[row][column] == puzzle.get(row, column)]
    return puzzle, [board for board in boards if checker.solves(puzzle, board)]


def refuse_propagation(_problem):
    raise TooLargeError


@pytest.fixture(params=["diagrams", "steps"])
def form(request, monkeypatch):
    """`steps` is what becomes of a formula that is too large for a diagram."""
    if request.param == "steps":
        monkeypatch.setattr(formula, "compiled", lambda *_: (None, 0))
    return request.param


@pytest.mark.parametrize("engine", ["propagation", "cp-sat"])
def test_the_solutions_are_those_of_brute_force(form, engine, monkeypatch):
    if engine == "cp-sat":
        monkeypatch.setattr(layout, "StoreLayout", refuse_propagation)
    rng, possible = Random(form + engine), 0
    for _ in range(80):
        (puzzle, wanted), found = random_case(rng), []
        Count(puzzle, on_solutions=lambda boards, found=found: found.extend(boards.tolist())).run()
        assert sorted(found) == sorted(as_stack(wanted).tolist()), str(puzzle)
        possible += bool(wanted)
    assert 15 < possible < 75


def test_evolution_meets_any_formula(form):
    rng = Random(form)
    for puzzle, wanted in (random_case(rng) for _ in range(80)):
        if wanted:
            result = mp.solve(puzzle, "evolution", seed=1, time_limit=20)
            assert list(map(tuple, result.grid.tolist())) in wanted, str(puzzle)


def test_a_clash_names_an_each_rule_once_and_the_regions_that_it_rests_on():
    rules = ["regions 112233", "odd r1c3", "sum 4 each region", "formula a > 4 for r2c3"]
    result = mp.solve(custom("...", "...", rules=rules))
    assert result.status == "impossible" and result.conflict.minimal
    assert sorted(map(str, result.conflict.rules)) == sorted([rules[0], *rules[2:]])


def test_a_clash_keeps_the_values_that_it_needs():
    rules = ["values any 0-1", "formula product(cells) = 8 for each row"]
    assert list(map(str, mp.solve(custom("...", rules=rules)).conflict.rules)) == rules


def test_values_beyond_a_machine_word_of_ranks():
    puzzle = custom("...", rules=["values any 1-150", "formula a * b = c + 50 for each row"])
    count = Count(puzzle)
    count.run()
    assert count.count == sum(50 < a * b <= 200 for a in range(1, 151) for b in range(1, 151))


def test_many_costly_formulas_share_one_limit_on_their_diagrams(monkeypatch):
    monkeypatch.setattr(limits, "DIAGRAMS_WORK", 20_000)
    costly = [f"formula (a * b + c) % {modulus} < 5 for each row" for modulus in range(7, 14)]
    puzzle = custom("...", rules=["values any 1-30", *costly, "formula r1c1 % 2 = 0"])
    *_, last_costly, cheap = puzzle.constraints()
    assert isinstance(last_costly, formula.Formula) and not isinstance(cheap, formula.Formula)
    wanted = sum(
        a % 2 == 0 and all((a * b + c) % modulus < 5 for modulus in range(7, 14))
        for a, b, c in itertools.product(range(1, 31), repeat=3)
    )
    assert mp.count(puzzle).count == wanted


def test_cp_sat_gets_past_a_solution_that_it_lists_again_and_again(monkeypatch):
    monkeypatch.setattr(layout, "StoreLayout", refuse_propagation)
    square = mp.MagicSquare(3)
    square.add_rule("semi-magic")
    square.add_rule("cage 21 r3c3 r1c1 r2c2 r2c3")
    square.add_rule("formula abs(count(r3c1, r1c1:r2c2)) < product(cells) for r2c2 r2c3 r1c3")
    wanted = sum(checker.solves(square, board) for board in semi_magic_squares("1-9"))
    assert mp.count(square, time_limit=20, workers=1) == Counted(wanted, complete=True)


@pytest.mark.parametrize("values", ["3,70,71", "63-66", "-1,0,1,2,99"])
def test_high_powers_of_one_zero_and_minus_one(values, form):
    rules = [f"values any {values}", "formula ((a > b) - (a < b)) ** c = 1 for each row"]
    puzzle = custom("...", rules=rules)
    wanted = sum(checker.solves(puzzle, board) for board in all_boards(puzzle))
    assert mp.count(puzzle).count == wanted
