"""A type of a few lines gets a generator, hints, play and experiments from its rules alone."""

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles.extend import CAGES, Clues, GridPuzzle, Recipe, Sizes, Variant
from matrixpuzzles.generator.catalog import offer_for
from matrixpuzzles.generator.generate import Generate
from matrixpuzzles.lab.experiment import Experiment
from matrixpuzzles.lab.instances import Pins, family_of
from matrixpuzzles.lab.plan import Plan
from matrixpuzzles.logic.hints import Walkthrough
from matrixpuzzles.search.counting import Count
from matrixpuzzles.types.catalog import puzzle_types
from matrixpuzzles.types.custom import Custom
from new_types import Latin
from walking import generated, ran, sound_walk


class Clued(Latin):
    generator = Recipe(
        {
            "less": Variant(clues=(Clues(("increasing",), "neighbours"),)),
            "dots": Variant(clues=(Clues(("consecutive", "double"), "neighbours"),)),
            "sums": Variant(clues=(Clues(("sum",), CAGES, all_stay=True),)),
        }
    )


def only_solution(puzzle):
    stacks = []
    assert ran(Count(puzzle, limit=2, on_solutions=lambda s: stacks.append(s.copy()))).count == 1
    rules = [f"values any 1-{puzzle.size}", *puzzle.own_rules, *map(str, puzzle.rules)]
    assert checker.is_custom(stacks[0][0].tolist(), rules)
    return stacks[0][0]


@pytest.mark.parametrize(
    ("kind", "size", "level", "variant"),
    [
        *[(Latin, 5, None, None), (Latin, 7, "medium", None), (Latin, 6, "hard", None)],
        *[(Clued, 5, "easy", "less"), (Clued, 5, "hard", "less"), (Clued, 5, "easy", "dots")],
        (Clued, 5, "medium", "sums"),
    ],
)
def test_it_has_one_solution_and_the_level_that_the_hints_find(kind, size, level, variant):
    puzzle = generated(kind, size, level, variant)
    walk = sound_walk(puzzle, only_solution(puzzle))
    assert type(puzzle) is kind and walk.puzzle.is_solved
    assert walk.level == puzzle.about.level == (level or "easy")
    assert bool(puzzle.rules) == (kind is Clued)


def test_no_rule_is_left_that_its_level_could_spare():
    puzzle = generated(Clued, 4, "easy")
    assert puzzle.rules
    for rule in puzzle.rules:
        fewer = puzzle.copy()
        fewer.remove_rule(rule)
        assert ran(Walkthrough(fewer)).level != "easy"


def test_a_level_that_never_comes_up_ends_the_search():
    with pytest.raises(mp.PuzzleError, match="no expert 3×3 puzzle was found"):
        generated(Latin, 3, "expert")


def test_a_size_without_a_solution_is_refused():
    class Cramped(GridPuzzle):
        type_name, label, instructions, sizes = "cramped", "Cramped", "", Sizes(2, 3, 4)
        own_rules = ("different each 2x2",)

    with pytest.raises(mp.PuzzleError, match="an empty cramped of size 3 has no solution"):
        generated(Cramped)


@pytest.mark.parametrize("kind", [Latin, Clued])
def test_an_experiment_runs_on_it(kind, monkeypatch):
    monkeypatch.setitem(puzzle_types(), kind.type_name, kind)
    rows = ran(Experiment(Plan(kind.type_name, sizes=(4, 6), runs=2))).findings().series[0].rows
    assert [(row.size, row.completed) for row in rows] == [(4, 2), (6, 2)]
    instance = family_of(kind).instance(4, Pins.SHARE, 0.5, np.random.default_rng(1))
    assert (instance.pinned.sum(), len(instance.rules)) == (8, 24 if kind is Clued else 0)


def test_a_custom_puzzle_has_neither_a_generator_nor_experiments():
    assert offer_for(Custom) is None
    with pytest.raises(mp.PuzzleError, match="there is no generator for custom"):
        Generate(Custom)
    with pytest.raises(mp.PuzzleError, match="there are no experiments on custom"):
        Experiment(Plan("custom"))
