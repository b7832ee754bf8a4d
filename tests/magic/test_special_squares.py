"""Most-perfect and bordered squares, and what `describe` says of any square."""

import json

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
from magic_cases import square, values_rule
from matrixpuzzles.cli.dispatch import dispatch
from matrixpuzzles.model.properties import properties_of
from matrixpuzzles.model.turned_puzzle import turned
from matrixpuzzles.model.turns import Turn
from matrixpuzzles.search.counting import Count

DURER = [[16, 3, 2, 13], [5, 10, 11, 8], [9, 6, 7, 12], [4, 15, 14, 1]]
KHAJURAHO = [[7, 12, 1, 14], [2, 13, 8, 11], [16, 3, 10, 5], [9, 6, 15, 4]]
PFEFFERMANN = """
56 34  8 57 18 47  9 31
33 20 54 48  7 29 59 10
26 43 13 23 64 38  4 49
19  5 35 30 53 12 46 60
15 25 63  2 41 24 50 40
 6 55 17 11 36 58 32 45
61 16 42 52 27  1 39 22
44 62 28 37 14 51 21  3
"""


def solved(puzzle, method="auto", seed=1):
    result = mp.solve(puzzle, method, seed=seed, time_limit=60)
    assert result.status == "solved"
    assert checker.is_magic(result.puzzle.to_rows(), list(map(str, puzzle.rules)))
    assert (result.puzzle.board[puzzle.pinned] == puzzle.board[puzzle.pinned]).all()
    return result.puzzle


@pytest.mark.parametrize(
    ("rule", "orders"), [("most-perfect", [4, 8, 12, 36]), ("bordered", range(3, 19))]
)
def test_every_possible_order_is_built_and_described(rule, orders):
    for order in orders:
        assert rule in properties_of(solved(square(order, rule))) or order < 5


@pytest.mark.parametrize(
    "puzzle",
    [square(8, "most-perfect", "pandiagonal"), *(square(n, "bordered") for n in (5, 6, 7))],
)
def test_pins_from_a_square_that_a_search_found_are_met(puzzle):
    full = solved(puzzle, "exact") if puzzle.size < 7 else solved(puzzle, seed=5)
    spaced = square(puzzle.size, *puzzle.rules, values_rule(range(-4, 3 * puzzle.size**2 - 6, 3)))
    for count in (2, 6, 15):
        mask = np.random.default_rng(count).permutation(full.board.size) < count
        pins = spaced.with_board(3 * full.board - 7).with_pins(mask.reshape(full.shape))
        solved(pins, "construction")


def test_the_construction_refutes_just_the_pins_that_no_most_perfect_square_has():
    boards = []
    Count(square(4, "most-perfect"), on_solutions=lambda found: boards.extend(found.copy())).run()
    assert len(boards) == 384
    for value in range(2, 17):
        pinned = square(4, "most-perfect", pins=[(0, 0, 1), (1, 2, value)])
        exists = any(board[0, 0] == 1 and board[1, 2] == value for board in boards)
        assert mp.solve(pinned, "construction").status == ("solved" if exists else "impossible")


@pytest.mark.parametrize("rule", ["bordered", "most-perfect"])
def test_open_values_are_chosen_around_the_pins(rule):
    solved(square(8, rule, "values from 1-200", pins=[(0, 0, 160), (3, 3, 131)]), "construction")


def test_the_construction_refutes_just_the_corners_that_no_border_has():
    for value in (2, 3, 4, 13, 18, 19, 20, 21):
        pinned = square(5, "bordered", pins=[(0, 0, 1), (0, 4, value)])
        exists = mp.count(pinned, limit=1, workers=1).count
        assert mp.solve(pinned, "construction").status == ("solved" if exists else "impossible")


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (square(7, "most-perfect"), "even order"),
        (square(198, "most-perfect"), "a quarter"),
        (square(8, "most-perfect", "associative"), "another partner"),
        (square(8, "most-perfect", "bordered"), "another partner"),
        (square(9, "bordered", "associative"), "another partner"),
        (square(5, "bordered", "values 1-16,18-25,27"), "middle values"),
    ],
)
def test_orders_and_rules_that_allow_no_square_are_refuted_at_once(puzzle, words):
    assert words in puzzle.refutation().reason


@pytest.mark.parametrize("values", [[], ["values from 1-30"]])
@pytest.mark.parametrize(("order", "rule"), [(5, "bordered"), (4, "most-perfect")])
def test_boards_are_judged_as_by_the_checker(order, rule, values):
    puzzle, good = square(order, rule, *values), solved(square(order, rule)).board
    others = [solved(square(order), seed=seed).board for seed in range(4)]
    boards = [good, good.T, good + 2, *others]
    wanted = [checker.is_magic(board.tolist(), [rule, *values]) for board in boards]
    assert puzzle.accepts(np.array(boards)).tolist() == wanted
    assert set(wanted) == {True, False}


def test_a_concentric_square_without_the_middle_values_is_not_bordered():
    rows = [
        [2, 23, 25, 7, 8],
        [4, 16, 9, 14, 22],
        [21, 11, 13, 15, 5],
        [20, 12, 17, 10, 6],
        [18, 3, 1, 19, 24],
    ]
    board = np.array(rows) - 13
    assert "bordered" in properties_of(mp.NumberGrid(board))
    board[1:-1, 1:-1] *= 13
    assert "magic" in properties_of(mp.NumberGrid(board))
    assert "bordered" not in properties_of(mp.NumberGrid(board))
    for rule in ("values from -60..60", values_rule(board.ravel())):
        assert square(5, rule).with_board(board).is_solved
        assert not square(5, rule, "bordered").with_board(board).is_solved


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        (DURER, "semi-magic magic normal associative"),
        (KHAJURAHO, "semi-magic magic normal pandiagonal compact most-perfect"),
        (np.array(DURER, dtype=object) * 10**17 + 1, "semi-magic magic associative"),
        ([[f"{each / 10}" for each in row] for row in DURER], "semi-magic magic associative"),
        ([[12, 1, 18], [9, 6, 4], [2, 36, 3]], "multiplicative heterosquare"),
        ([[1, 2, 3], [2, 3, 1], [3, 1, 2]], "semi-magic latin"),
        ([[1, 2, 3], [8, 9, 4], [7, 6, 5]], "normal heterosquare"),
        ([[2**32, 2**32], [2**32, 2**33]], ""),  # its products agree in 64 bits
    ],
)
def test_properties_are_exact_for_any_numbers(rows, wanted):
    assert properties_of(mp.NumberGrid(np.array(rows, dtype=object).tolist())) == wanted.split()


@pytest.mark.parametrize(("order", "rule"), [(4, "most-perfect"), (5, "bordered")])
def test_fractions_are_solved_described_and_turned(order, rule):
    puzzle = square(order, f"values 1/3..{order**2}/3 step 1/3", rule, pins=[(0, 1, 1)])
    found = mp.solve(puzzle, seed=1).puzzle
    assert checker.is_magic([[int(3 * each) for each in row] for row in found.to_rows()], [rule])
    assert rule in properties_of(found)
    assert "normal" not in properties_of(found)
    assert turned(found, Turn.HALF).to_rows() == [row[::-1] for row in found.to_rows()[::-1]]


def test_a_bimagic_square_is_known():
    names = properties_of(mp.loads(PFEFFERMANN))
    assert "bimagic" in names
    assert "trimagic" not in names


def test_describe_lists_the_properties_of_a_full_square_only(tmp_path, capsys):
    path = tmp_path / "square.txt"
    path.write_text("12 1 18\n9 6 4\n2 36 3\n")
    assert dispatch(["describe", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"properties": ["multiplicative", "heterosquare"]}
    for text in ("3 8 1\n2 4 6\n7 0 5", "2/3 7/3 2\n3 5/3 1/3\n4/3 1 8/3", "5"):
        path.write_text(text)
        assert dispatch(["describe", str(path), "--json"]) == 0
        assert "associative" in json.loads(capsys.readouterr().out)["properties"]
    assert dispatch(["describe", "--type=magic-square", "--size=3"]) == 2
    assert "r1c1 holds no number" in capsys.readouterr().err
