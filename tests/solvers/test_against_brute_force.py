from random import Random

import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles.search.contract import Options
from matrixpuzzles.solvers.general import METHODS
from matrixpuzzles.solvers.general.propagation import layout
from matrixpuzzles.solvers.general.propagation.store import TooLargeError
from random_puzzles import MAKERS, as_rows, brute_force, random_puzzle


def assert_minimal_conflict(puzzle, boards, conflict):
    pins = list(conflict.pins)
    rules = [rule for rule in conflict.rules if not rule.kind.reshapes]
    assert conflict.minimal and conflict.reason
    assert not brute_force(puzzle, boards, pins, rules)
    for pin in pins:
        assert brute_force(puzzle, boards, [each for each in pins if each != pin], rules)
    for rule in rules:
        assert brute_force(puzzle, boards, pins, [each for each in rules if each != rule])


@pytest.mark.parametrize("maker", MAKERS)
def test_auto_is_never_wrong(maker):
    statuses = set()
    for seed in range(350):
        puzzle, boards = random_puzzle(maker, Random(seed))
        result = mp.solve(puzzle, seed=seed, time_limit=60)
        statuses.add(result.status)
        if result.status == "solved":
            assert checker.solves(puzzle, result.grid), seed
        else:
            assert result.status == "impossible", seed
            assert_minimal_conflict(puzzle, boards, result.conflict)
    assert len(statuses) == 2


def refuse(problem):
    raise TooLargeError


@pytest.mark.parametrize("maker", MAKERS)
@pytest.mark.parametrize(("engine", "puzzles"), [("propagation", 150), ("cp-sat", 40)])
def test_each_engine_lists_exactly_the_solutions(maker, engine, puzzles, monkeypatch):
    if engine == "cp-sat":
        monkeypatch.setattr(layout, "StoreLayout", refuse)
    for seed in range(puzzles):
        puzzle, boards = random_puzzle(maker, Random(-seed))
        tallies = METHODS[0].enumerate(puzzle, Options(seed), None, keep=True)
        found = [board for tally in tallies if tally.found for board in tally.boards]
        assert as_rows(found) == brute_force(puzzle, boards), seed
