"""Each operator against the textbook, and the population against the model."""

from itertools import combinations, combinations_with_replacement, permutations, product
from statistics import fmean

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles.solvers.evolution.method import Evolution

CELLS = 9
SEGMENTS = list(combinations_with_replacement(range(CELLS), 2))


def born(puzzle, count, **settings):
    """The first individuals as lists, with nothing but the named operators at work."""
    plain = {"local-search": False, "crossover-rate": 0, "mutation-rate": 0, "tournament": 1}
    settings = plain | {name.replace("_", "-"): value for name, value in settings.items()}
    search, seen = mp.Search(puzzle, "evolution", seed=3, settings=settings, watched=True), {}
    while len(seen) < count and not search.done:
        search.step()
        if search.latest.current is not None:
            seen[search.latest.tested] = search.latest.current.ravel().tolist()
    search.close()
    assert len(seen) == count
    return list(seen.values())


def partially_matched(mother, father):
    for low, high in SEGMENTS:
        child = list(father)
        for place in range(low, high + 1):
            other = child.index(mother[place])
            child[place], child[other] = child[other], child[place]
        yield child


def order(mother, father):
    for low, high in SEGMENTS:
        kept, after = mother[low : high + 1], CELLS - 1 - high
        rest = [each for each in father[high + 1 :] + father[: high + 1] if each not in kept]
        yield rest[after:] + kept + rest[:after]


def cycle(mother, father):
    child, parents = [None] * CELLS, [mother, father]
    while None in child:
        place = child.index(None)
        while child[place] is None:
            child[place], place = parents[0][place], mother.index(father[place])
        parents.reverse()
    yield child


def position(mother, father):
    for keeps in product((False, True), repeat=CELLS):
        rest = (each for each in father if not keeps[mother.index(each)])
        yield [own if keep else next(rest) for own, keep in zip(mother, keeps, strict=True)]


@pytest.mark.parametrize("textbook", [partially_matched, order, cycle, position])
def test_a_crossover_makes_the_children_that_the_textbook_allows(textbook):
    name = textbook.__name__.replace("_", "-")
    seen = born(mp.MagicSquare(3), 12, population=6, crossover_rate=1, crossover_operator=name)
    parents, children = seen[:6], seen[6:]
    allowed = [child for pair in product(parents, repeat=2) for child in textbook(*pair)]
    assert all(child in allowed for child in children)
    assert any(child not in parents for child in children)


def test_uniform_crossover_takes_whole_boxes():
    seen = born(mp.Sudoku(9), 12, population=6, crossover_rate=1, crossover_operator="uniform")
    boxes = np.reshape(seen, (12, 3, 3, 3, 3)).swapaxes(2, 3).reshape(12, 9, 9)
    shared = (boxes[6:, None] == boxes[:6]).all(axis=-1)  # child, parent, box
    assert shared.any(axis=1).all() and shared.any(axis=2).sum(axis=1).max() == 2


def swap(parent):
    for low, high in combinations(range(CELLS), 2):
        child = list(parent)
        child[low], child[high] = child[high], child[low]
        yield child


def insert(parent):
    for source, target in permutations(range(CELLS), 2):
        child = list(parent)
        child.insert(target, child.pop(source))
        yield child


def inversion(parent):
    for low, high in combinations(range(CELLS), 2):
        yield parent[:low] + parent[low : high + 1][::-1] + parent[high + 1 :]


@pytest.mark.parametrize("textbook", [swap, insert, inversion])
def test_a_mutation_makes_the_change_that_the_textbook_describes(textbook):
    name = textbook.__name__
    line = born(mp.MagicSquare(3), 30, population=1, mutation_rate=1, mutation_operator=name)
    assert all(line[step + 1] in textbook(line[step]) for step in range(29))


def test_a_scramble_keeps_the_values_and_does_more_than_the_others():
    line = born(mp.MagicSquare(3), 30, population=1, mutation_rate=1, mutation_operator="scramble")
    assert all(sorted(each) == list(range(1, 10)) for each in line)
    assert any(
        line[step + 1] not in [old, *swap(old), *insert(old), *inversion(old)]
        for step, old in enumerate(line[:-1])
    )


def test_selections_press_as_hard_as_they_should():
    square = mp.MagicSquare(4)

    def parents(**settings):
        """The rank of each child's parent, from 0 for the best to 1."""
        seen = born(square, 400, population=200, **settings)
        ranked = sorted(
            seen[:200], key=lambda each: square.with_board(np.reshape(each, (4, 4))).cost
        )
        return [ranked.index(child) / 200 for child in seen[200:]]

    assert fmean(parents(tournament=4)) == pytest.approx(1 / 5, abs=0.05)
    assert fmean(parents(selection="rank")) == pytest.approx(1 / 3, abs=0.05)
    assert 1 / 3 < fmean(parents(selection="roulette")) < 0.48
    fittest = parents(selection="truncation", truncation=0.1)
    assert len(set(fittest)) == 20 and max(fittest) < 0.2


@pytest.mark.parametrize(
    ("name", "choice"), [(each.name, one) for each in Evolution.settings for one in each.choices]
)
def test_every_operator_solves_around_pins(name, choice):
    puzzle = mp.load("sudoku-easy")
    result = mp.solve(puzzle, "evolution", 1, 60, settings={name: choice})
    assert checker.solves(puzzle, result.puzzle.board)


def test_an_unknown_operator_is_refused_with_the_choices():
    with pytest.raises(mp.PuzzleError, match="selection is one of tournament, roulette"):
        mp.solve(mp.Sudoku(4), "evolution", settings={"selection": "best"})


@pytest.mark.parametrize(
    "name", ["sudoku-hard", "magic-5", "calcudoku-medium", "hidoku-easy", "kakurasu"]
)
def test_members_have_the_models_costs_and_their_true_diversity(name):
    puzzle = mp.load(name)
    search = mp.Search(puzzle, "evolution", seed=1, settings={"population": 6}, observed=True)
    search.run(stop=lambda: search.latest.generation == 2)
    population, point = search.latest.population, search.result().curve[-1]
    boards = [population.board(rank) for rank in range(6)]
    costs = [puzzle.with_board(each).cost for each in boards]
    assert population.costs.tolist() == costs == sorted(costs)
    assert point.cost <= costs[0] and point.mean_cost == pytest.approx(fmean(costs))
    if name == "magic-5":
        distances = [
            (one != other)[puzzle.unpinned].mean() for one, other in combinations(boards, 2)
        ]
        assert point.diversity == pytest.approx(fmean(distances))
    search.run(stop=lambda: search.latest.generation >= 5)
    assert np.array_equal(population.board(0), boards[0])
    search.close()


def test_observing_records_each_generation_and_changes_no_outcome():
    plain, seen = (
        mp.solve(mp.MagicSquare(12), "evolution", 1, observed=on) for on in (False, True)
    )
    assert (plain.puzzle, plain.tested, plain.curve) == (seen.puzzle, seen.tested, ())
    assert [each.generation for each in seen.curve[:8]] == list(range(8))
    assert seen.curve[-1].cost == 0 and seen.curve[-1].diversity < seen.curve[0].diversity
