import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import checker
from magic_cases import block, pinned_at_random, square, top_row, values_rule
from matrixpuzzles.model.proofs.magic_proofs import refute
from matrixpuzzles.search.conflict import pinning

ORDER_THREE = np.array(list(itertools.permutations(range(9))), np.int8)


def solutions_of_order_three(values, rules):
    boards = np.array(values)[ORDER_THREE[ORDER_THREE[:, 0] < ORDER_THREE[:, 8]]].reshape(-1, 3, 3)
    boards = boards[3 * boards[:, 0].sum(axis=1) == sum(values)]
    boards = boards[(3 * boards.sum(axis=1) == sum(values)).all(axis=1)]
    boards = boards[(3 * boards.sum(axis=2) == sum(values)).all(axis=1)]
    return [each for each in np.unique(boards, axis=0) if checker.is_magic(each.tolist(), rules)]


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (square(2), "must be equal"),
        (square(4, "values from 1-15"), "too few"),
        (square(3, "values 1-8,10"), "cannot share"),
        (square(3, "values 2,3,5,7,11,13,17,19,31"), "All values but 2"),
        (square(3, "values 1,1,1,1,1,1,1,1,4"), "are equal"),
        (square(4, values_rule([*range(1, 30, 2), 35])), "same remainder"),
        (square(3, "pandiagonal"), "a third"),
        (square(2602, "pandiagonal"), "a quarter"),
        (square(10, "associative"), "a quarter"),
        (square(3, "associative", "values 1-8,12"), "pair off"),
        (square(30, "sum 5 r1c1:r1c3"), "at least 6"),
        (top_row([1, 2, 19, 9], "values from 1-99"), "at least 136"),
        (top_row([99, 98, 97, 96], "values from 1-99"), "at most 1464"),
        (block(5), "at most 49"),
        (block(7, 2, 3), "together"),
        (block(8), "diagonal together"),
        (square(4, pins=[(0, 0, 16), (0, 1, 3), (0, 2, 2), (3, 3, 13)]), "r1c4 must be 13"),
    ],
)
def test_each_proof_gives_its_reason_and_enough_pins(puzzle, words):
    clash = refute(puzzle)
    assert words in clash.reason
    assert refute(pinning(puzzle, clash.pins))


@pytest.mark.parametrize(
    "puzzle",
    [
        block(10),
        square(1),
        square(2, "values 3,3,3,3", "pandiagonal", "associative"),
        square(2, "values 1,1,2,2", "semi-magic"),
        square(6, "pandiagonal", "values 1-3,5-10,12-17,19-21,29-31,33-38,40-45,47-49"),
        top_row([22, 12, 18, 87], "values from 1-99"),
    ],
)
def test_solvable_squares_are_not_refuted(puzzle):
    assert refute(puzzle) is None


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from([-3, 0, 1, 2, 3, 5, 6, 9]), min_size=8, max_size=8),
    st.integers(-1, 2),
    st.sampled_from([[], ["semi-magic"], ["associative"], ["pandiagonal"]]),
)
def test_a_proof_from_the_values_agrees_with_brute_force(values, lift, rules):
    values = [*values, 3 * lift - sum(values) % 3]
    rules = [*rules, values_rule(values)]
    assert not (refute(square(3, *rules)) and solutions_of_order_three(values, rules))


@given(
    st.sampled_from([4, 5, 7]),
    st.floats(0, 1),
    st.sampled_from([[], ["semi-magic"], ["associative"], ["pandiagonal"], ["sum 9 r1c1 r2c3"]]),
    st.integers(0, 99),
)
def test_pins_from_a_real_square_are_never_refuted(order, share, rules, seed):
    assert refute(pinned_at_random(order, round(share * order**2), *rules, seed=seed)) is None
