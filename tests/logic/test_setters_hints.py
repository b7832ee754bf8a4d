"""Hints on the rules that setters use: what they say, and that it holds in every solution."""

from random import Random

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
import small_boards
from matrixpuzzles.logic.hints import Hint, Walkthrough
from matrixpuzzles.logic.step import Kind
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.looks import Line, OutsideClue
from walking import ran


def first_hint(size, *rules, pins=()):
    puzzle = mp.Sudoku(size)
    added = [puzzle.add_rule(rule) for rule in rules]
    for pin in pins:
        puzzle.pin(*pin)
    return ran(Hint(puzzle, seconds=60)).found, added


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("xv 10 r1c2 r1c1", "The X between r1c1 and r1c2 adds up to 10."),
        ("sandwich 14 r3c1:r3c6", "The 14 sandwich left of row 3 has a sum of 14 between the 1"),
        ("x-sum 3 r6c2:r1c2", "The 3 X-sum below column 2 adds up as many digits"),
        ("numbered-room 3 r1c6:r1c1", "The 3 numbered room right of row 1 has its 3 in the cell"),
        ("little-killer 3 r1c2 r2c1", "The 3 little killer from r1c2 to r2c1 adds up to 3."),
        ("zipper r2c2 r2c3 r2c4", "its middle. That means r2c2 and r2c4 must add up to r2c3."),
        ("pill 2 r1c1 r1c2 r2c3 r3c4 r4c5", "r1c1 adds up to the number in its pill."),
        ("quadruple 1,2,3,4 r1c1:r2c2", "between r1c1 and r2c2 needs 1, 2, 3 and 4 around it."),
        ("maximum r2c2 r5c5", "he maximum in r2c2"),
        ("whisper 4 r1c1 r1c2", "By the whisper line from r1c1, r1c1 and r1c2 must differ by 4"),
        ("between r1c1 r1c2 r1c3", "The between line from r1c1 keeps its inner cells strictly"),
    ],
)
def test_a_hint_names_its_clue_and_carries_it(rule, words):
    step, added = first_hint(6, rule, "draw shade red r1c1")
    assert words in step.text
    assert step.rules == (added[0],)


def test_a_filled_indexer_is_an_easy_step():
    step, _ = first_hint(6, "indexing column r2c1 r5c1", pins=[(4, 0, 3)])
    assert step.text.startswith(
        "The column indexer in r5c1 tells in which column the 1 of row 5 stands. Here r5c1 is 3."
    )
    assert step.rating < 2.5


def test_of_two_rules_on_the_same_cells_the_hint_speaks_of_the_one_that_bites():
    step, _ = first_hint(6, "slow-thermo r1c2 r1c1", "all-xv", "allow 3-4 r1c2")
    assert "r1c2 must be at most r1c1" in step.text
    assert "add up to 10" not in step.text


def test_two_lines_from_one_cell_are_told_apart():
    step, added = first_hint(6, "arrow r3c3 r3c4 r3c5", "arrow r3c3 r4c3 r5c3 r6c3")
    assert "The arrow from r3c3 to r3c5" in step.text
    assert step.rules == (added[0],)


def random_clue(kind, rng):
    cells = [(rng.randrange(4), rng.randrange(4))]
    if isinstance(kind.look, OutsideClue):
        cells = [(cells[0][0], column) for column in range(4)][:: rng.choice([1, -1])]
    else:
        for _ in range(rng.randint(2, 4)):
            steps = np.add(cells[-1], [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)]).tolist()
            free = [(r, c) for r, c in steps if 0 <= r < 4 and 0 <= c < 4 and (r, c) not in cells]
            cells += rng.sample(free, bool(free))
    stem = kind.example.split(" r1c")[0]
    return " ".join([stem, *(f"r{row + 1}c{column + 1}" for row, column in cells)])


def test_random_lines_and_outside_clues_together():
    kinds = [each for each in rule_kinds().values() if isinstance(each.look, Line | OutsideClue)]
    kinds = [kind for kind in kinds if kind.meaning and kind.name not in ("entropic", "pill")]
    rng, steps = Random(1), 0
    grids = [each for each in small_boards.all_boards(mp.Sudoku(4)) if checker.is_sudoku(each, [])]
    for kind in kinds:
        puzzle, boards = mp.Sudoku(4), grids
        for each in (kind, *rng.sample(kinds, 3)):
            rule = random_clue(each, rng)
            if left := [board for board in boards if checker.is_sudoku(board, [rule])]:
                puzzle.add_rule(rule)
                boards = left
        stack = np.array(boards)
        for step in ran(Walkthrough(puzzle)).steps:
            if step.kind is Kind.DEDUCTION:
                assert all((stack[:, *cell] == value).all() for cell, value in step.place)
                assert all((stack[:, *cell] != value).all() for cell, value in step.remove)
                steps += 1
    assert steps > 100


def test_distinct_lines_are_hinted_where_cells_share_a_symbol():
    puzzle = mp.generate("cryptosum", size=4, seed=1)
    puzzle.add_rule("distinct-lines")
    assert mp.hints(puzzle).solved
