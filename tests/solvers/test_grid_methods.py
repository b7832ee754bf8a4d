from contextlib import closing
from fractions import Fraction
from random import Random

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

import checker
import matrixpuzzles as mp
import shared_data


def totals(result):
    return [result.as_json()[goal]["total"] for goal in ("minimum", "maximum")]


def random_grid(rng):
    height, width, barred = rng.randint(1, 5), rng.randint(1, 5), rng.choice([0, 0.2, 0.5])
    number = rng.choice(
        [
            lambda: rng.randint(-3, 3),
            lambda: 10**17 + rng.randint(0, 5),
            lambda: rng.randint(-2, 2) * 10**40 + rng.randint(0, 5),
            lambda: f"{rng.randint(-9, 9)}.{rng.randint(0, 99)}",
        ]
    )
    rows = [
        [None if rng.random() < barred else number() for _ in range(width)] for _ in range(height)
    ]
    return rows, {(rng.randrange(height), rng.randrange(width)) for _ in range(rng.randint(0, 2))}


@pytest.mark.parametrize("method", ["auto", "rotation"])
def test_against_brute_force(method):
    for seed in range(500):
        rows, forced = random_grid(Random(seed))
        grid = mp.NumberGrid(rows)
        for cell in forced:
            grid.pin(*cell)
        result, expected = mp.solve(grid, method), checker.choice_totals(rows, forced)
        if expected:
            assert list(map(Fraction, totals(result))) == [min(expected), max(expected)], seed
            continue
        assert result.status == "impossible", seed
        pins = set(result.conflict.pins)
        assert not checker.choice_totals(rows, pins), seed
        assert all(checker.choice_totals(rows, pins - {pin}) for pin in pins), seed


@pytest.mark.parametrize("shape", [(300, 300), (80, 400), (400, 80)])
def test_large_grids_agree_with_scipy(shape):
    numbers = np.random.default_rng(1).integers(-500, 500, shape)
    expected = [numbers[linear_sum_assignment(numbers, maximize=m)].sum() for m in (False, True)]
    assert totals(mp.solve(mp.NumberGrid(numbers))) == expected


def test_the_public_assignment_problem():
    grid = mp.load(shared_data.path("assignment/assign100.txt"))
    assert totals(mp.solve(grid)) == [305, 9900]


def test_rotation_tries_every_choice():
    grid = mp.NumberGrid(np.random.default_rng(2).integers(0, 100, (10, 10)))
    result = mp.solve(grid, "rotation")
    assert result.tested == 3_628_800
    assert totals(result) == totals(mp.solve(grid))


def test_rotation_stops_with_its_best_choices():
    grid = mp.NumberGrid(np.random.default_rng(3).integers(0, 100, (20, 20)))
    with closing(mp.Search(grid, "rotation")) as search:
        while not search.tested:
            search.step()
        result = search.result()
    assert result.status == "stopped"
    assert len(result.as_json()["minimum"]["cells"]) == 20


@pytest.mark.parametrize("method", ["exact", "rotation"])
def test_barred_cells_that_leave_no_choice_give_a_reason(method):
    numbers = np.ma.MaskedArray(np.ones((30, 30), dtype=int), mask=False)
    numbers[[3, 20, 29], 2:] = np.ma.masked
    reason = mp.solve(mp.NumberGrid(numbers), method).reason
    assert reason.startswith("Rows 4, 21 and 30 have only columns 1 and 2")
