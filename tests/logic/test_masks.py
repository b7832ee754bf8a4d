"""The bit-parallel parts of the masks, against plain loops."""

from dataclasses import replace
from itertools import accumulate, combinations, product
from math import prod
from random import Random

import pytest

import matrixpuzzles as mp
from matrixpuzzles.logic.masks import sequences, sums
from matrixpuzzles.logic.masks.bits import bits, mask_of, union
from matrixpuzzles.logic.masks.layout import Layout


def layout_of(type_name, size, *rules):
    puzzle = mp.new(type_name, size)
    for rule in rules:
        puzzle.add_rule(rule)
    return Layout.of(puzzle)


def some_nodes(layout, share, rng):
    return mask_of(node for node in range(len(layout.compatible)) if rng.random() < share)


@pytest.mark.parametrize(
    "board",
    [
        ("sudoku", 6),
        ("sudoku", 7, "diagonals"),
        ("sudoku", 16),
        ("sudoku", 9, "different r2c2:r4c4", "different r2c6:r4c8"),  # they overlap the boxes
        ("sudoku", 4, "regions 1112122233343444"),
        ("magic-square", 3),
        ("custom", 2, "values any 0-100"),
    ],
    ids=str,
)
def test_families_see_what_each_unit_holds(board):
    layout, rng = layout_of(*board), Random(1)
    outcomes = set()
    for _ in range(60):
        alive = some_nodes(layout, rng.uniform(0, 4) / layout.width, rng)
        for unit in layout.units if rng.random() < 0.7 else ():
            alive |= 0 if alive & unit else 1 << rng.choice(bits(unit))
        left = [alive & unit for unit in layout.units]
        lone = [family.lone(alive) for family in layout.families]
        outcomes.add(all(left))
        assert (None not in lone) == all(left)
        assert not all(left) or union(lone) == union(e for e in left if e.bit_count() == 1)
        pairs = {family.pair(alive) for family in layout.families} - {0}
        twos = {each for each in left if each.bit_count() == 2}
        assert pairs <= twos and bool(pairs) == bool(twos)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "board",
    [
        ("sudoku", 4, "sum 3 r1c1"),
        ("sudoku", 9, "cage 17 r1c1:r2c2"),
        ("sudoku", 6, "sum 16 r1c1 r1c2 r2c4 r3c4 r4c1", "increasing r1c2 r2c4"),
        ("sudoku", 9, "arrow r3c3 r3c4 r4c5"),
        ("custom", 2, "values any -3,0,2,7", "formula 3 * r1c1 - 2 * r1c2 + r2c1 = 2"),
    ],
    ids=str,
)
def test_a_table_keeps_just_the_nodes_of_some_way(board):
    layout, rng = layout_of(*board), Random(1)
    (total,) = layout.totals
    assert total.table
    weights, outcomes = total.weights.values(), set()
    ways = [
        mask_of(way)
        for way in product(*(bits(layout.slot_masks[slot]) for slot in total.weights))
        if total.target == sum(w * layout.value_of(n) for w, n in zip(weights, way, strict=True))
        and not any(layout.conflicts[a] >> b & 1 for a, b in combinations(way, 2))
    ]
    for _ in range(100):
        alive = some_nodes(layout, rng.uniform(0.2, 1), rng) & total.mask
        kept = union(way for way in ways if way & alive == way)
        outcomes.add(bool(kept))
        assert total.unsupported(layout, alive)[0] == alive & ~kept
    assert outcomes == {True, False}


def holds_to_its_ways(layout, propagator, slots, is_met):
    rng, outcomes = Random(1), set()
    ways = [
        mask_of(way)
        for way in product(*(bits(layout.slot_masks[slot]) for slot in slots))
        if is_met([layout.value_of(node) for node in way])
        and not any(layout.conflicts[a] >> b & 1 for a, b in combinations(way, 2))
    ]
    for _ in range(60):
        alive = some_nodes(layout, rng.uniform(0.2, 1), rng) & propagator.mask
        kept = union(way for way in ways if way & alive == way)
        outcomes.add(bool(kept))
        assert propagator.unsupported(layout, alive)[0] == alive & ~kept
        assert not propagator.easily(layout, alive) & kept
    assert outcomes == {True, False}


@pytest.mark.parametrize("has_table", [True, False])
@pytest.mark.parametrize(
    ("board", "is_met"),
    [
        (("latin-square", 5, "skyscraper 3 r2c5:r2c1"), lambda v: len({*accumulate(v, max)}) == 3),
        (("sudoku", 6, "skyscraper 2 r2c2:r5c2"), lambda v: len({*accumulate(v, max)}) == 2),
        (("calcudoku", 6, "product 60 r1c1:r2c2"), lambda v: prod(v) == 60),
        (("calcudoku", 5, "sum 9 r1c1 r1c2 r2c2"), lambda v: sum(v) == 9),
    ],
    ids=lambda each: each[-1] if isinstance(each, tuple) else "",
)
def test_a_diagram_keeps_just_the_nodes_of_some_way(board, is_met, has_table, monkeypatch):
    if not has_table:
        monkeypatch.setattr(sequences, "_MOST_TABLED_NODES", 0)
    layout = layout_of(*board)
    (general_rule,) = layout.propagators
    assert (general_rule.count_ways(general_rule.mask) is not None) == has_table
    holds_to_its_ways(layout, general_rule, general_rule.slots, is_met)


@pytest.mark.parametrize(("cells", "total"), [(2, 10), (3, 22), (4, 19)])
def test_a_run_keeps_just_the_nodes_of_some_way(cells, total):
    layout = layout_of("kakuro", cells, f"cage {total} r1c2:r{cells}c2")
    (run,) = layout.runs
    holds_to_its_ways(layout, run, run.slots, lambda values: sum(values) == total)


@pytest.mark.parametrize("rule", ["sum 9 r1c1 r1c2 r2c2 r2c3 r3c3", "arrow r1c1 r2c2 r2c3 r3c3"])
def test_a_sum_without_a_table_loses_nothing_by_the_ways_that_it_remembers(rule):
    layout = layout_of("sudoku", 4, rule)
    total, rng = replace(layout.totals[0], table=None), Random(1)
    for _ in range(200):
        alive = some_nodes(layout, rng.uniform(0.3, 1), rng) & total.mask
        forgetful, exact = replace(total), layout.totals[0].unsupported(layout, alive)[0]
        ruled_out = total.unsupported(layout, alive)[0]
        assert ruled_out == forgetful.unsupported(layout, alive)[0]
        assert not ruled_out & ~exact
    assert total.known_ways


def test_a_sum_is_not_upset_by_another_hint_that_remembers_a_way_meanwhile(monkeypatch):
    layout = layout_of("magic-square", 3)
    total = replace(layout.totals[0], table=None)
    expected = total.unsupported(layout, total.mask)[0]

    def interrupted_union(ways):
        return union(total.known_ways.append(way) or way for way in ways)

    monkeypatch.setattr(sums, "union", interrupted_union)
    assert total.known_ways
    assert total.unsupported(layout, total.mask)[0] == expected
