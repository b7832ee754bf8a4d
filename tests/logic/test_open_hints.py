"""Hints on puzzles that are stated in rules alone, held to the checker."""

import re
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
import random_formulas
import small_boards
from matrixpuzzles.extend import Columns, Different, Listed, Rows, Sizes, Stock, Values
from matrixpuzzles.logic import hints, play, review
from matrixpuzzles.logic.hints import Hint, Walkthrough
from matrixpuzzles.logic.masks.backtracking import solutions
from matrixpuzzles.logic.masks.layout import Layout
from matrixpuzzles.logic.masks.position import Position
from matrixpuzzles.logic.review import Review
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.logic.technique import LADDER
from matrixpuzzles.model.cells import cells_in
from matrixpuzzles.model.constraints.constraint import Constraint
from matrixpuzzles.model.grid_puzzle import GridPuzzle
from matrixpuzzles.session.notes import Note
from matrixpuzzles.types.custom import Custom
from small_boards import custom
from walking import only_solution, outcome, ran, sound_walk


def brute_force(puzzle):
    boards = small_boards.all_boards(puzzle)
    return small_boards.as_stack(boards)[[checker.solves(puzzle, each) for each in boards]]


def hold_in_all(steps, boards):
    for step in steps:
        assert all((boards[:, *cell] == value).all() for cell, value in step.place), step.text
        assert all((boards[:, *cell] != value).all() for cell, value in step.remove), step.text


def hold_to(puzzle, boards, constraints=None):
    """The trial finds just these solutions, and no technique contradicts any of them."""
    layout = Layout.of(puzzle, constraints)
    start = Position.empty(layout, unique=len(boards) == 1).placing(layout.nodes_on(puzzle.board))
    if not puzzle.broken(1):
        found = outcome(solutions(start, 40, 10**8))
        assert len(found) == min(len(boards), 40)
        assert all((boards == layout.board(each)).all(axis=(1, 2)).any() for each in found)
    for technique in LADDER if len(boards) else ():
        hold_in_all(filter(None, technique.find(start)), boards)
    if constraints is None:
        walk = ran(Walkthrough(puzzle))
        assert walk.judgement.impossible == (not len(boards))
        hold_in_all([step for step in walk.steps if step.kind is Kind.DEDUCTION], boards)


def pin_by_pin(puzzle, boards, rng):
    """The puzzle with its solutions, and again after each of some pins from one of them."""
    yield puzzle, boards
    puzzle, chosen = puzzle.copy(), rng.choice(boards) if len(boards) else None
    for cell in rng.sample(cells_in(puzzle.unpinned), 4) if len(boards) else ():
        puzzle.pin(*cell, int(chosen[cell]))
        boards = boards[boards[:, *cell] == chosen[cell]]
        yield puzzle, boards


@pytest.mark.parametrize("name", small_boards.examples())
def test_every_declared_rule(name):
    boards, right = small_boards.verdicts(name)
    stages = pin_by_pin(small_boards.examples()[name], boards[right], Random(name))
    for puzzle, left in islice(stages, 0, None, 2):
        hold_to(puzzle, left)


@pytest.mark.parametrize("seed", range(16))
def test_random_formulas_with_a_diagram_and_without(seed):
    rng = Random(seed)
    puzzle = custom("...", ".x.", rules=[f"values any {rng.choice(['0-1', '-1..1', '0,2,3'])}"])
    named = random_formulas.condition(rng, ["r1c1", "r1c2", "r1c3", "r2c3"], ["r1c1:r2c3"])
    listed = random_formulas.condition(rng, ["a", "b", "r1c1"], ["cells"], depth=1)
    groups = rng.choice(["each row", "each touching", "r1c1 r2c3 r1c1"])
    for rule in (f"formula {named}", f"formula {listed} for {groups}", "different r1c1 r1c2"):
        try:
            puzzle.add_rule(rule)
        except mp.PuzzleError as error:
            assert re.search("too large|no use of its list|names no cell", str(error))
        for each, left in pin_by_pin(puzzle, brute_force(puzzle), rng):
            hold_to(each, left)
            hold_to(each, left, each.stated_constraints())


@pytest.mark.parametrize("seed", range(12))
def test_counts_of_two_values(seed):
    rng = Random(seed)
    low, high = rng.choice([(0, 1), (0, 1), (-2, 3)])
    puzzle = custom(*rng.choice([["..."] * 3, ["....", ".x..", "...x"]]))
    labels = [
        "x" if hole else rng.choice("AAB" if cell % 4 < 2 else "BCC")
        for cell, hole in enumerate(puzzle.hole_mask.flat)
    ]
    pairs = rng.choice(["neighbours", "neighbours", "touching"])
    for rule in (
        f"values any {low},{high}",
        f"regions {''.join(labels)}",
        f"formula a + b < {2 * high} for each {pairs}",
        *(
            f"formula sum(cells) {rng.choice(['=', '=', '=', '<=', '>='])} "
            f"{high - low} + {low} * (count({low}, cells) + count({high}, cells)) for each {group}"
            if low
            else f"formula sum(cells) {rng.choice(['=', '=', '=', '<=', '>='])} 1 for each {group}"
            for group in ("row", "region", "column")
        ),
        f"formula r1c1 + r1c3 + r3c1 {rng.choice(['<=', '>=', '='])} {2 * low + high}",
    ):
        puzzle.add_rule(rule)
    for each, left in pin_by_pin(puzzle, brute_force(puzzle), rng):
        hold_to(each, left)


@dataclass(eq=False)
class Mirrored(Constraint):
    """A kind that nothing knows: its cell is less than the last cell, which it does not list."""

    def errors(self, reading):
        own, last = self.groups.take(reading.board)[..., 0], reading.board[..., -1, -1, None]
        return ((own >= last) & (last != mp.EMPTY)).astype(np.int64)

    def culprits(self, reading):
        return self.errors(reading)[:, None] > 0

    def violations(self, reading):
        return self._unmet(reading, self.errors(reading) > 0)


def made_of(*constraints, values):
    class Made(GridPuzzle):
        type_name, label, instructions, sizes = "made", "Made", "", Sizes(2, 4, 4)

        def usual_values(self):
            return Values.parse(values)

        def own_constraints(self):
            return [*constraints, *super().own_constraints()]

    return Made(constraints[0].groups.shape[0])


@pytest.mark.parametrize("seed", range(10))
def test_a_constraint_of_an_unknown_kind_is_never_passed_over(seed):
    shape, rng = (3, 3), Random(seed)
    lines = Different(Rows(shape)), Different(Columns(shape))
    puzzle = made_of(*lines, Mirrored(Listed(shape, [[1], [4]][: 1 + seed % 2])), values="1-3")
    rows = small_boards.all_boards(custom("...", rules=["values any 1-3"]))
    rows = [row for (row,) in rows if checker.differ(row)]
    boards = np.array([(a, b, c) for a in rows for b in rows for c in rows])
    boards = boards[[all(map(checker.differ, board.T.tolist())) for board in boards]]
    is_less = boards[:, : 1 + seed % 2, 1] < boards[:, 2, 2, None]
    for each, left in pin_by_pin(puzzle, boards[is_less.all(axis=1)], rng):
        hold_to(each, left)


@pytest.mark.parametrize("stock", ["1,1,2", "1,2,4", "1,1,1", "1,2", "1,2,9"])
def test_a_stock_for_each_row_and_column(stock):
    shape, listed = (3, 3), sorted(checker.numbers_in(stock))
    stocks = (Stock(lines(shape), Values.parse(stock)) for lines in (Rows, Columns))
    rows = [row for (row,) in small_boards.all_boards(custom("...", rules=["values any 1-4"]))]
    rows = [row for row in rows if sorted(row) == listed]
    boards = np.array([(a, b, c) for a in rows for b in rows for c in rows]).reshape(-1, 3, 3)
    boards = boards[[all(sorted(line) == listed for line in board.T) for board in boards]]
    for each, left in pin_by_pin(made_of(*stocks, values="1-4"), boards, Random(stock)):
        hold_to(each, left)


def test_a_rectangle_that_a_formula_decides_is_not_deadly():
    (technique,) = (each for each in LADDER if each.name == "Unique rectangle")
    puzzle = mp.Sudoku(round(len(technique.example.board) ** 0.5))
    for index, mark in enumerate(technique.example.board):
        puzzle.set(*divmod(index, puzzle.size), None if mark == "." else int(mark))
    puzzle.add_rule("formula a * b * c > 0 for each row")
    layout = Layout.of(puzzle, puzzle.stated_constraints())
    start = Position.empty(layout, unique=True).placing(layout.nodes_on(puzzle.board))
    assert not any(technique.find(start))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("star-battle", ["egion", "the formula “a + b <= 1”"]),
        ("kakurasu", ["the formula of row"]),
        ("magic-rectangle", ["adds up to 40"]),
        ("cross-products", ["product(r1c1:r1c4) = 12"]),
    ],
)
def test_stored_puzzles_of_rules_alone_are_solved_by_logic(name, words):
    puzzle = mp.load(name)
    walk = sound_walk(puzzle, only_solution(puzzle))
    assert walk.puzzle.is_solved
    assert all(any(each in step.text for step in walk.steps) for each in words)


def test_own_digits_and_rules_said_twice_change_no_step():
    plain, own = mp.load("sudoku-hard"), mp.Sudoku()
    for rule in ("values 0-8", "different each row"):
        own.add_rule(rule)
    for cell in cells_in(plain.pinned):
        own.pin(*cell, plain.get(*cell) - 1)
    walks = [ran(Walkthrough(each)).steps for each in (plain, own)]
    assert [step.technique for step in walks[0]] == [step.technique for step in walks[1]]


def test_holes_are_neither_empty_nor_marked():
    puzzle = custom("1x.", rules=["values any 1-2", "different each row"])
    notes = {(0, 1): Note(ruled_out=(1,))}
    assert play.candidates(puzzle, notes) == {(0, 2): (2,)}
    play.carry_out(ran(Hint(puzzle, notes)).found, puzzle)
    assert ran(Review(puzzle)).text == "The puzzle is solved."


def test_a_large_board_with_holes_and_groups_that_overlap(monkeypatch):
    def unaided(*_):
        yield False
        return review.Judgement()

    monkeypatch.setattr(hints, "judge", unaided)
    solution = np.tile([[1, 2], [3, 4]], (40, 40))
    puzzle = Custom(80, 80).with_holes(np.eye(80, k=20, dtype=bool))
    for rule in ("values any 1-4", "different each 2x2"):
        puzzle.add_rule(rule)
    puzzle = puzzle.with_board(solution).with_pins(~np.eye(80, k=75, dtype=bool))
    assert Layout.of(puzzle) is None
    assert sound_walk(puzzle, solution).puzzle.is_solved
