"""The general engine's restarts, stages and workers lose no solution, and invent none."""

import itertools
from functools import cache
from random import Random

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
from matrixpuzzles.search.contract import Options
from matrixpuzzles.solvers.general.problem import NoSolutionError
from matrixpuzzles.solvers.general.problem_builder import state
from matrixpuzzles.solvers.general.propagation import engine, searcher, store
from matrixpuzzles.solvers.general.propagation.layout import StoreLayout
from matrixpuzzles.solvers.general.propagation.pigeonhole import can_all_differ
from small_boards import custom


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    """Small puzzles then go through everything that a hard one does."""
    monkeypatch.setattr(searcher, "_FIRST_RESTART_LIMIT", 1)
    monkeypatch.setattr(searcher, "_HOUSES_RESTART_FACTOR", 1)
    monkeypatch.setattr(searcher, "_LUBY_UNIT", 1)
    monkeypatch.setattr(searcher, "_STAGES", (0, 2))
    monkeypatch.setattr(engine, "_WORK_PER_SLICE", 3_000)


def found_by_propagation(puzzle, **options):
    try:
        problem = state(puzzle)
        steps = list(engine.propagate(StoreLayout(problem), Options(**options), None, keep=True))
    except NoSolutionError:
        return []
    return sorted(board for step in steps for board in problem.boards(step.boards).tolist())


@cache
def sudokus():
    """Every 6×6 with this first row."""
    rows = list(itertools.permutations(range(1, 7)))
    beside = {a: {b for b in rows if all(map(int.__ne__, a, b))} for a in rows}

    def fillings(above, left):
        if len(above) == 6:
            yield above
        for row in left:
            if len(above) % 2 == 0 or set(row[:3]) == set(above[-1][3:]):
                yield from fillings([*above, row], left & beside[row])

    return np.array(sorted(fillings([rows[0]], beside[rows[0]])))


def random_clue(board, random):
    path = [(random.randrange(1, 6), random.randrange(6))]
    for _ in range(random.randrange(1, 7)):
        r, c = path[-1]
        near = {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & set(np.ndindex(6, 6))
        path += random.sample(sorted(near - set(path)), min(1, len(near - set(path))))
    held, cells = [board[cell] for cell in path], " ".join(f"r{r + 1}c{c + 1}" for r, c in path)
    kinds = [f"cage {sum(held)}", f"sum {sum(held)}", "renban", "arrow", "increasing"]
    holding = [kind for kind in kinds if checker.obeys(board.tolist(), f"{kind} {cells}")]
    return f"{random.choice(holding)} {cells}"


@cache
def sudoku_with_clues(seed):
    random, puzzle = Random(seed), mp.Sudoku(6)
    board = sudokus()[random.randrange(len(sudokus()))]
    for column in range(6):
        puzzle.pin(0, column, column + 1)
    boards = sudokus()
    while len(boards) > 150:
        if (clue := random_clue(board, random)) not in map(str, puzzle.rules):
            puzzle.add_rule(clue)
            name, word = clue.split()[:2]
            held = boards[:, *np.transpose(checker.cells_in(clue))].tolist()
            boards = boards[[checker.ON_CELLS[name](each, word) for each in held]]
    return puzzle, boards.tolist()


@pytest.mark.parametrize("workers", [1, 3])
def test_each_solution_is_found_once(workers):
    assert len(sudokus()) == 28_200_960 // 720
    for seed in range(12):
        puzzle, boards = sudoku_with_clues(seed)
        assert found_by_propagation(puzzle, seed=seed, workers=workers) == boards


def test_a_covering_search_shows_every_candidate():
    for seed in range(12):
        puzzle, boards = sudoku_with_clues(seed)
        found = found_by_propagation(puzzle, seed=seed, covering=True)
        assert all(each in boards for each in found)
        for cell in np.ndindex(6, 6):
            assert {np.array(b)[cell] for b in found} == {np.array(b)[cell] for b in boards}


@pytest.mark.parametrize("values", ["1-3,7,9,20", "-4..2", "0-5,60", "0-4,61", "-70,1-5"])
def test_sums_of_any_digits(values):
    digits, random = checker.numbers_in(values), Random(values)
    boards = [[list(row)] for row in itertools.product(digits, repeat=5)]
    for _ in range(6):
        a, b, c, d, e = random.sample(digits, 5)
        rules = [f"cage {a + b + c} r1c1:r1c3", f"sum {b + c + d + e} r1c2:r1c5"]
        rules.append(random.choice(["different r1c3:r1c5", "arrow r1c5 r1c1 r1c4", "odd r1c1"]))
        expected = [each for each in boards if all(checker.obeys(each, rule) for rule in rules)]
        puzzle = custom(".....", rules=[f"values any {values}", *rules])
        assert found_by_propagation(puzzle, seed=1) == sorted(expected)


def test_the_last_value_of_a_word_is_like_any_other():
    puzzle = custom("...", rules=["values any 1-64", "cage 186 r1c1:r1c3"])
    triples = itertools.permutations(range(50, 65), 3)
    assert found_by_propagation(puzzle, seed=1) == [[list(t)] for t in triples if sum(t) == 186]


def test_the_pigeonhole_test_agrees_with_trying_every_order():
    random = Random(1)
    for _ in range(300):
        sets = [random.getrandbits(5) & random.getrandbits(5) for _ in range(4)]
        orders = itertools.permutations(range(5), 4)
        fits = any(all(s >> r & 1 for s, r in zip(sets, order, strict=True)) for order in orders)
        assert can_all_differ(sets) == fits


def test_restarts_beyond_the_room_for_nogoods_find_no_solution_twice(monkeypatch):
    def nearly_full(new_store=store.new_store):
        made = new_store()
        made["nogood_start"][0] = store.NOGOOD_ENTRIES - 500
        return made

    monkeypatch.setattr(store, "new_store", nearly_full)
    found = found_by_propagation(mp.new("binary", 6), seed=1)
    assert len(found) == len(np.unique(found, axis=0)) == 11_222
    assert all(map(checker.is_binary, found[::50]))


def test_a_recycled_store_searches_as_a_new_one_does():
    def search(puzzle):
        steps = list(engine.propagate(StoreLayout(state(puzzle)), Options(seed=1), 3, keep=True))
        return [(step.tested, step.boards.tolist()) for step in steps]

    names = "killer-expert star-battle sudoku-dots kakuro-hard hidoku-easy sudoku-x-sums magic-4"
    puzzles = [mp.load(name) for name in names.split()]
    puzzles = [each.with_pins(each.pinned & np.tri(*each.shape, dtype=bool)) for each in puzzles]
    for puzzle in puzzles:
        store._recycled.clear()
        fresh = search(puzzle)
        for earlier in puzzles:
            search(earlier)
            assert store._recycled and search(puzzle) == fresh
