"""Every declared kind of rule against the checker. A new kind is tested here by itself."""

import pickle

import numpy as np
import pytest

import matrixpuzzles as mp
from matrixpuzzles.model.constraints.constraint import Reading
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import Argument
from matrixpuzzles.model.turned_puzzle import turned
from matrixpuzzles.model.turns import Turn
from matrixpuzzles.search.counting import Count
from small_boards import examples, verdicts


@pytest.mark.parametrize("name", examples())
def test_a_rule_is_judged_decomposed_and_counted_as_by_brute_force(name):
    puzzle, (boards, wanted) = examples()[name], verdicts(name)
    assert (puzzle.accepts(boards) == wanted).all()
    broken = [each.errors(Reading(boards)).any(axis=-1) for each in puzzle.constraints()]
    assert (~np.any(broken, axis=0) == wanted).all()

    rng = np.random.default_rng(1)
    for index in rng.permutation(np.flatnonzero(~wanted))[:20]:
        assert puzzle.with_board(boards[index]).broken()
    for index in rng.permutation(np.flatnonzero(wanted))[:20]:
        part = np.where(rng.random(puzzle.shape) < 0.5, boards[index], mp.EMPTY)
        assert puzzle.with_board(boards[index]).is_solved
        assert not puzzle.with_board(part).broken()

    some = slice(None, None, len(boards) // 300 + 1)
    turn = Turn.LEFT if name.startswith("indexing row") else Turn.RIGHT
    assert (turned(puzzle, turn).accepts(turn.boards(boards[some])) == wanted[some]).all()

    count = Count(puzzle)
    count.run()
    assert (count.count, count.complete) == (wanted.sum(), True)


@pytest.mark.parametrize("kind", rule_kinds().values(), ids=rule_kinds())
def test_a_kinds_example_is_one_that_matters(kind):
    names = [name for name in examples() if name.startswith(f"{kind.name} on ")]
    puzzles = [examples()[name] for name in names]
    assert any(str(puzzle.rules[-1]) == kind.example for puzzle in puzzles)
    assert (f"{kind.name} on each" in names) == bool(kind.fewest_cells and kind.meaning)
    assert all(pickle.loads(pickle.dumps(puzzle)) == puzzle for puzzle in puzzles)

    def changes_the_solutions(name):
        puzzle, (boards, wanted) = examples()[name].copy(), verdicts(name)
        puzzle.remove_rule(puzzle.rules[-1])
        return (puzzle.accepts(boards) != wanted).any() or kind.name == "values any"

    needs_more_room = kind.name == "bordered"  # from order 5 on: see the magic squares' tests
    is_idle = kind.argument is Argument.DRAWING or needs_more_room
    assert any(map(changes_the_solutions, names)) != is_idle
