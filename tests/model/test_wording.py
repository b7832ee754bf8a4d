"""A puzzle states the rules that it uses, and what it says is true of that puzzle."""

import re

import pytest

import matrixpuzzles as mp
from matrixpuzzles.model.wording import RuleWording, rules_in_words
from small_boards import examples


def words(puzzle, *rules):
    for rule in rules:
        puzzle.add_rule(rule)
    return rules_in_words(puzzle)


def test_every_rule_but_a_drawing_adds_a_finished_sentence():
    for name, puzzle in examples().items():
        bare, said = puzzle.copy(), rules_in_words(puzzle)
        bare.remove_rule(puzzle.rules[-1])
        assert (said == rules_in_words(bare)) == name.startswith("draw"), name
        assert not re.search(r"[{}]|\[an? ", " ".join(said)), name


def test_a_kind_is_stated_once_and_only_while_it_is_used():
    assert words(mp.Sudoku(6), "thermo r1c1 r1c2", "thermo r2c1 r2c2", "xv 5 r3c1 r3c2") == [
        "Fill the grid so that every row, every column and every box holds each of 1 to 6 once.",
        "Digits along a grey thermometer increase from the bulb.",
        "Digits joined by V add up to 5.",
    ]


@pytest.mark.parametrize(
    ("size", "rules", "told"),
    [
        (5, [], "every row and every column holds each of 1 to 5"),
        (4, ["regions 1112122233343444", "region-sum r1c1:r1c4"], "borders of the regions"),
        (4, ["values 0-3", "sandwich 1 r1c1:r1c4"], "between the 0 and the 3"),
        (6, ["entropic r1c1:r1c3"], "(1-2), a middle one (3-4) and a high one (5-6)"),
        (6, ["lockout 3 r1c1:r1c3"], "a line differ by 3 or more"),
        (6, ["lockout 3 r1c1:r1c3", "lockout 2 r2c1:r2c3"], "a line marked 2 differ by 2"),
        (6, ["whisper r1c1 r1c2", "whisper 2 r2c1 r2c2"], "without a number differ by 5"),
        (4, ["x-sum 3 r1c1:r1c4"], "A number outside the grid is the sum of the first"),
        (4, ["x-sum 3 r1c1:r1c4", "sandwich 0 r2c1:r2c4"], "A number in a circle outside"),
        (4, ["x-sum 3 r1c1:r1c3"], "X-sum 3 on r1c1:r1c3: With x in the first cell"),
        (4, ["equal-sums r1c1 r2c2 / r3c3"], "Equal sums on r1c1 r2c2 / r3c3: "),
        (4, ["sum 10 each 2x2"], "In each 2×2 block, the cells add up to 10."),
        (4, ["formula a + b < 8 for r1c1 r2c2"], "In a formula, a and b are the first two"),
        (4, ["formula a + b < c for r1c1:r1c3"], "In a formula, a, b, c and d are the first four"),
        (4, ["formula r1c1 % 2 = r2c2"], "remainder of a division. r1c1 % 2 = r2c2"),
    ],
)
def test_sentences_fit_the_board_and_its_other_rules(size, rules, told):
    assert told in " ".join(words(mp.Sudoku(size), *rules))


def test_a_rule_that_the_reader_cannot_see_gets_its_cells():
    puzzle = mp.Sudoku(4)
    rule = puzzle.add_rule("nabner r1c1 r2c2")
    assert rules_in_words(puzzle, unseen=[rule])[1].startswith("Nabner line on r1c1 r2c2: ")
    assert "on a yellow line" in RuleWording(puzzle).of_kind(rule)
    assert "on such a line" in RuleWording(puzzle, in_colour=False).of_kind(rule)


@pytest.mark.parametrize("values", ["10..1000 step 10", "primes 2..200", "2..8 step 2"])
def test_a_cryptosums_values_are_worded_for_a_pupil(values):
    puzzle = mp.Cryptosum(["AB", "BB"], [1, 2], [1, 2], rules=[f"values from {values}"])
    said = " ".join(rules_in_words(puzzle))
    assert ".." not in said
    assert str(puzzle.domain.high) in said or "the primes from 2 to" in said
