"""Rotating and reflecting puzzles, and counting up to that."""

import numpy as np
import pytest

import matrixpuzzles as mp
from magic_cases import square
from matrixpuzzles.model.puzzle import About
from matrixpuzzles.model.turned_puzzle import turned
from matrixpuzzles.model.turns import Turn
from matrixpuzzles.search import symmetry
from matrixpuzzles.search.counting import Count
from matrixpuzzles.session.decoding import decode
from matrixpuzzles.session.encoding import encode
from matrixpuzzles.session.notes import Note
from matrixpuzzles.session.session import Session
from small_boards import custom


def test_the_turns_are_those_of_numpy():
    board = np.arange(6).reshape(2, 3)
    rotations = [np.rot90(board, times) for times in (-1, 1, 2)]
    wanted = [*rotations, np.fliplr(board), np.flipud(board), board.T, np.rot90(board, 2).T]
    for turn, image in zip(Turn, wanted, strict=True):
        assert np.array_equal(turn.boards(board), image)
        assert np.array_equal(turn.inverse.boards(image), board)
        assert all(image[turn.cell(cell, (2, 3))] == board[cell] for cell in np.ndindex(2, 3))


@pytest.mark.parametrize(
    ("rule", "wanted"),
    [
        ("increasing r1c1:r2c2", ["increasing r1c2:r2c2 r1c1:r2c1"]),
        ("sum 9 each 1x2", ["sum 9 each 2x1"]),
        ("increasing each row", ["increasing each column"]),
        ("less each 2x1", ["less r1c2 r1c1", "less r2c2 r2c1", "less r3c2 r3c1"]),
        ("formula a + b > 2 for each touching", ["formula a + b > 2 for each touching"]),
        ("formula sum(r1c1:r2c2) > r2c3", ["formula sum(r1c2:r2c1) > r3c1"]),
        ('draw text "r1c1" r0c1', ['draw text "r1c1" r1c3']),
        ("draw square size 1x2 r1c1", ["draw square size 2x1 r1c2"]),
        ("regions aabccb", ["regions cacabb"]),
    ],
)
def test_rules_are_rewritten(rule, wanted):
    other = turned(custom("...", "...", rules=[rule]), Turn.RIGHT)
    assert list(map(str, other.rules)) == wanted


@pytest.mark.parametrize(
    "rules", [["indexing column r1c1"], ["regions 1112122233343444", "disjoint-groups"]]
)
def test_a_rule_that_knows_left_from_right_is_named(rules):
    sudoku = mp.Sudoku(4)
    for rule in rules:
        sudoku.add_rule(rule)
    with pytest.raises(mp.PuzzleError, match=f"{rules[-1]}.*turned board"):
        turned(sudoku, Turn.LEFT_RIGHT)


@pytest.mark.parametrize(
    "puzzle",
    [
        custom("1.x", "...", rules=["less r1c2 r2c3", "regions aaxbbb"]),
        mp.Sudoku(6),
        mp.Cryptosum(["ABA", "BBC"], [4, 7], [3, 4, 4]),
        mp.NumberGrid([[1, "2.5", None], [4, 5, 6]], row_labels=["Ann", "Bob"]),
        mp.new("samurai", 21),
    ],
    ids=lambda puzzle: puzzle.type_name,
)
def test_a_turn_is_one_step_of_undo_and_is_saved(puzzle):
    session = Session(puzzle)
    with session.edit("Note") as draft:
        draft.notes[1, 2] = Note(centre=(1,))
        draft.puzzle.about = About(solution=(1, *[None] * (puzzle.board.size - 1)))
    states = [(puzzle, {}), (session.puzzle, session.notes)]
    for turn in (Turn.RIGHT, Turn.TOP_BOTTOM):
        with session.edit("Turn") as draft:
            draft.take_turn(turn)
        states.append((session.puzzle, session.notes))
    assert list(session.notes) == [Turn.OTHER_DIAGONAL.cell((1, 2), puzzle.shape)]
    assert session.puzzle.about.solution[-1] == 1
    for steps, deed in ((states[-2::-1], Session.undo), (states[1:], Session.redo)):
        for state in steps:
            session = decode(encode(session))
            deed(session)
            assert (session.puzzle, session.notes) == state


@pytest.mark.parametrize(
    ("rules", "wanted"),
    [([], 880), (["pandiagonal"], 48), (["associative"], 48), (["most-perfect"], 48)],
)
def test_the_known_counts_of_order_four(rules, wanted):
    assert mp.count(square(4, *rules), workers=1, up_to_symmetry=True).count == wanted


@pytest.mark.parametrize("remembered", [0, 5, 10**5])
@pytest.mark.parametrize(
    "puzzle",
    [
        custom("...", "...", "...", rules=["values any 0-1"]),
        custom("1..", "...", "...", rules=["values any 0-1", "less r2c1 r2c2"]),
        custom("..x", "...", rules=["values any 1-3"]),
        custom("....", "....", rules=["values any 0-1"]),
    ],
)
def test_solutions_that_turn_into_each_other_count_once(puzzle, remembered, monkeypatch):
    monkeypatch.setattr(symmetry, "_MOST_REMEMBERED", remembered)
    boards = []
    Count(puzzle, on_solutions=lambda found: boards.extend(found.copy())).run()
    images = [[np.rot90(side, k) for side in (each, each.T) for k in range(4)] for each in boards]
    wanted = len({str(min(image.tolist() for image in each)) for each in images})
    for limit in (None, wanted, wanted - 1):
        counted = mp.count(puzzle, limit, workers=1, up_to_symmetry=True)
        assert (counted.count, counted.complete) == (limit or wanted, limit != wanted - 1)
