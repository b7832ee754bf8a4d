"""Magic squares to test with."""

import numpy as np

import matrixpuzzles as mp
from matrixpuzzles.model.cells import Origin


def square(order, *rules, pins=()):
    puzzle = mp.MagicSquare(order)
    for rule in rules:
        puzzle.add_rule(rule)
    for row, column, value in pins:
        puzzle.pin(row, column, int(value))
    return puzzle


def block(order, top=0, left=0):
    return square(order, pins=[(top + i // 3, left + i % 3, i + 1) for i in range(9)])


def top_row(values, *rules):
    return square(len(values), *rules, pins=[(0, i, value) for i, value in enumerate(values)])


def values_rule(values):
    return "values " + ",".join(map(str, values))


def filled(order, values, origin=Origin.PLACED):
    puzzle = mp.MagicSquare(order)
    puzzle.put(np.arange(order * order), np.ravel(values), origin)
    return puzzle


def pinned_where(mask, *rules, seed=1):
    """The cells under a mask, pinned as in some solution."""
    solved = mp.solve(square(len(mask), *rules), seed=1000 + seed, time_limit=60)
    assert solved.status == "solved"
    return solved.puzzle.with_pins(np.asarray(mask))


def pinned_at_random(order, count, *rules, seed=1):
    mask = np.random.default_rng(seed).permutation(order * order) < count
    return pinned_where(mask.reshape(order, order), *rules, seed=seed)


def after_slices(puzzle, method, slices, **options):
    """The result after a fixed amount of work, whatever the machine's speed."""
    search = mp.Search(puzzle, method, **{"seed": 1, **options})
    while slices and not search.done:
        search.step()
        slices -= not search.preparing
    result = search.result()
    search.close()
    return result
