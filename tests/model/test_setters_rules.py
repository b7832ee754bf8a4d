"""The rules that setters use, on more values and lengths than their examples have."""

import itertools
import json

import numpy as np
import pytest

import checker
import matrixpuzzles as mp
import shared_data
from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.diagram import Diagram
from matrixpuzzles.model.values import Values
from random_puzzles import latin_squares
from small_boards import custom

ON_A_LINE = ["between", "lockout 0", "lockout 3", "entropic", "modular 2", "modular 3", "modular 5"]
ON_A_LINE += ["zipper", "segments 3", "sandwich 0", "sandwich 5", "x-sum 1", "x-sum 5", "nabner"]
ON_A_LINE += ["numbered-room 1", "numbered-room 2", "counting-circles", "quadruple 2,2", "pill 1"]


@pytest.mark.parametrize("values", ["1-6", "0-2", "-2..3"])
@pytest.mark.parametrize("stem", ON_A_LINE)
def test_a_line_takes_any_values(stem, values):
    for length in (2, 4, 5 if values == "0-2" else 3):
        rules = [f"values any {values}", f"{stem} r1c1:r1c{length}"]
        boards = [[row] for row in itertools.product(checker.numbers_in(values), repeat=length)]
        wanted = [checker.obeys(board, rules[1], rules) for board in boards]
        puzzle = custom("." * length, rules=rules)
        assert puzzle.accepts(np.array(boards)).tolist() == wanted
        assert mp.count(puzzle, limit=None).count == sum(wanted)


@pytest.mark.parametrize("digits", ["1-4", "0-3"])
@pytest.mark.parametrize(
    "rule",
    [
        *(f"{kind} {n} r2c4:r2c1" for kind in ("sandwich", "x-sum") for n in (0, 3, 6)),
        *(f"numbered-room {n} r4c2:r1c2" for n in (0, 1, 3)),
        *("indexing column r1c1:r4c1", "indexing row r4c2 r2c2", "x-sum 5 r1c1 r2c3 r3c2"),
        *("zipper r1c1 r2c2 r3c3 r4c3", "region-sum r1c1 r1c2 r1c3 r2c3 r2c2", "minimum r2c2"),
    ],
)
def test_what_a_latin_line_adds_loses_no_solution(rule, digits):
    puzzle, rules = (
        mp.new("latin-square" if "region" not in rule else "sudoku", 4),
        [f"values {digits}", rule],
    )
    for each in rules:
        puzzle.add_rule(each)
    boards = (np.array(latin_squares()) - 1 + int(digits[0])).tolist()
    assert mp.count(puzzle, limit=None).count == sum(checker.solves(puzzle, b) for b in boards)


def test_public_variants_have_their_published_solution():
    folder = shared_data.path("more-variants")
    for name, answer in json.loads((folder / "answers.json").read_text()).items():
        puzzle = mp.load(folder / name)
        published = np.array(list(map(int, answer["solution"]))).reshape(puzzle.shape)
        assert puzzle.accepts(published[None]).all() and checker.solves(puzzle, published), name
        assert checker.solves(puzzle, mp.solve(puzzle, seed=1).grid), name


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        ("Thermo R1C1 r1c2", "increasing r1c1 r1c2"),
        ("killer 3 r1c1 r1c2", "cage 3 r1c1 r1c2"),
        ("killer r1c1 r1c2", "cage r1c1 r1c2"),
        ("german-whisper r1c1 r1c2", "whisper r1c1 r1c2"),
        ("whisper  +4 r1c1 r1c2", "whisper 4 r1c1 r1c2"),
        ("clone r1c1:r1c2/r3c3, r3c4", "clone r1c1:r1c2 / r3c3 r3c4"),
        ('draw text Red "r1c1, each" r0c1', 'draw text "r1c1, each" red r0c1'),
        ("draw circle r1c1 r1c2 between #FF0000", "draw circle ff0000 between r1c1 r1c2"),
    ],
)
def test_peoples_own_words_are_understood(written, tidy):
    assert [mp.Sudoku(9).add_rule(text).text for text in (written, tidy)] == [tidy] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xv 7 r1c1 r1c2", "must be 5 or 10"),
        ("clone r1c1 / r2c2 r2c3", "equally long"),
        ("equal-sums r1c1 r1c2", "two or more lists"),
        ("quadruple 1-5 r1c1:r2c2", "5 values for 4 cells"),
        ("pill 2 r1c1 r1c2", "more than the 2 cells"),
        ("entropic r1c1 r1c2", "do not fall into thirds"),
        ("indexing r1c1", "indexing column or indexing row"),
        ("draw line redd r1c1 r1c2", "did you mean red"),
        ("draw shade red r6c1", "beyond the margins"),
    ],
)
def test_a_slip_is_explained(text, cause):
    with pytest.raises(mp.PuzzleError, match=cause):
        mp.Sudoku(4).add_rule(text)


def test_an_empty_sum_that_cannot_be_is_not_said_to_have_0():
    (fault,) = custom("..", rules=["little-killer 20 r1c1"]).violations()
    assert fault.text.endswith("the diagonal cannot come to 20.")


def test_a_diagram_with_too_many_states_is_given_up_at_the_first_of_them():
    tried = []

    def step(state, value):
        tried.append(value)
        return value

    with pytest.raises(PuzzleError, match="too large"):
        Diagram.of_automaton(Values.between(1, 100_000), 3, 0, step, bool)
    assert len(tried) < 100


def test_a_diagram_whose_layers_cannot_shrink_is_given_up_early_and_once():
    tried = []

    def step(total, value):
        tried.append(value)
        return total + value

    for _ in range(2):
        with pytest.raises(PuzzleError, match="too large"):
            Diagram.of_automaton(Values.between(0, 99), 1000, 0, step, bool)
    assert len(tried) == 100


def test_a_minimum_in_every_window_of_a_large_board_pairs_it_with_the_cells_around():
    (pairs,) = custom(*["." * 100] * 100, rules=["minimum each 2x2"]).stated_constraints()[-1:]
    assert pairs.groups.count == 8 * 99 * 99 - 4 * 2 * 99
    assert pairs.groups.indices[:4].tolist() == [[1, 2], [101, 102], [100, 200], [101, 201]]


@pytest.mark.parametrize("stem", ["indexing column", "counting-circles"])
def test_a_rule_of_many_large_diagrams_is_refused_before_the_first(stem, monkeypatch):
    puzzle = mp.MagicSquare(30)
    monkeypatch.delattr(Diagram, "of_automaton")
    with pytest.raises(PuzzleError, match="too large"):
        puzzle.add_rule(f"{stem} r1c1:r1c30")
