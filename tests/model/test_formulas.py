import itertools
import tracemalloc
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import checker
import matrixpuzzles as mp
from matrixpuzzles.errors import TextError
from matrixpuzzles.model.constraints.constraint import Reading
from matrixpuzzles.model.diagram import Diagram
from matrixpuzzles.model.formula import compiler
from matrixpuzzles.model.formula.parser import cells_named
from matrixpuzzles.model.values import Values
from random_formulas import SIGNS, condition
from small_boards import all_boards, as_stack, custom


def forms(puzzle):
    return [each.form.__name__ for each in puzzle.constraints() if each.rule and each.rule.formula]


@pytest.mark.parametrize("seed", range(4))
def test_formulas_mean_what_python_makes_of_them(seed, monkeypatch):
    monkeypatch.setattr(compiler, "_FEW_NODES", seed % 2 * 64)  # so that small ones are pruned too
    rng, seen = Random(seed), set()
    values = f"values any {['-2..2', '0-1,3,4', '1-4', '-3,0,2,3'][seed]}"
    boards = all_boards(custom("..", "..", rules=[values]))
    stack = as_stack(boards)
    for _ in range(100):
        text = condition(rng, ["a", "b", "cells[-1]", "r1c1", "r2c1"], ["cells", "r1c1:r2c1"])
        text = f"formula {text} for {rng.choice(['r1c1:r2c2', 'r2c2 r1c2', 'each row'])}"
        try:
            puzzle = custom("..", "..", rules=[values, text])
        except mp.PuzzleError as error:
            assert any(words in str(error) for words in ("no cell", "no use", "too large")), text
            continue
        wanted = np.array([checker.obeys(board, text) for board in boards])
        assert (puzzle.accepts(stack) == wanted).all(), text
        broken = [each.errors(Reading(stack)).any(axis=-1) for each in puzzle.constraints()]
        assert (~np.any(broken, axis=0) == wanted).all(), text
        parts = np.where(np.random.default_rng(1).random(stack.shape) < 0.6, stack, mp.EMPTY)
        assert not puzzle.stated_constraints()[-1].errors(Reading(parts[wanted])).any(), text
        seen.update(forms(puzzle))
    assert seen >= {"Allowed", "Pair", "PairTable", "Sequences"}


def test_a_linear_formula_means_the_same_in_whichever_form_solvers_get_it():
    rng, seen, values = Random(1), set(), "values any -2..1,4"
    boards = all_boards(custom("...", rules=[values]))
    for _ in range(400):
        cells = rng.sample(["r1c1", "r1c2", "r1c3"], rng.randint(1, 3))
        total = " + ".join(f"{rng.choice([1, 1, -1, -1, 2, -3])} * {cell}" for cell in cells)
        text = f"formula {total} {rng.choice(SIGNS)} {rng.randint(-14, 14)}"
        puzzle = custom("...", rules=[values, text])
        broken = [c.errors(Reading(as_stack(boards))).any(axis=-1) for c in puzzle.constraints()]
        assert np.any(broken, axis=0).tolist() == [not checker.obeys(b, text) for b in boards], text
        seen.update(forms(puzzle))
    assert seen >= {"Allowed", "Linear", "Pair", "Sum"}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("r1c1 + r1c2 + r5c5 = 12", ["Sum"]),
        ("r1c1 + r1c2 = r1c3", ["Sum"]),
        ("r1c1 + r1c2 = 2 * r3c3", ["Linear"]),
        ("r1c1 < r1c2 != r1c3", ["Pair", "Pair"]),
        ("r1c1 % 3 = 0 and r1c1 * r1c2 > 20", ["Allowed", "PairTable"]),
        ("product(cells) = 362880 for each row", ["Sequences"]),
        ("count(r1c1, r1c1:r9c9) = 9", ["Sequences"]),
        ("max(cells) - min(cells) = 5 for each 2x2", ["Sequences"]),
        ("product(r1c1:r1c5) = product(r2c1:r2c5)", ["Sequences"]),
        ("sum(r1c1:r9c9) % 7 = 0", ["Sequences"]),
    ],
)
def test_solvers_get_the_plainest_form(text, wanted):
    assert forms(custom(*["." * 9] * 9, rules=[f"formula {text}"])) == wanted


def test_what_no_diagram_holds_stays_a_formula_and_takes_little_memory():
    tracemalloc.start()
    puzzle = mp.MagicSquare(20)
    puzzle.add_rule("formula product(r1c1:r1c3) = product(r2c1:r2c3) and r3c1 < r3c2")
    wide = custom("...", rules=["values any 1-9999999", "formula r1c1 * r1c2 = r1c3"])
    found, peak = (forms(puzzle), forms(wide)), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == (["Formula", "Pair"], ["Formula"]) and peak < 200 * 2**20


@pytest.mark.parametrize(
    ("text", "marked", "message"),
    [
        ("r1c1 / 2 = 1", "/", "write //"),
        ("r1c1 ^ 2 = 4", "^", r"write \*\*"),
        ("r1c1  =  1.5", "1.5", "not a whole number"),
        ("r1c1 + = 3", "=", "at character 16, a number or a cell is missing"),
        ("r1c1 <> 4", "<>", "write !="),
        ("r1c1 => 4", "=>", "write >="),
        ("r1c1 x r1c2 = 4", "x", r"write \* to multiply"),
        ("r1c1 = 1, r1c2 = 4", ",", "join conditions with and"),
        ("if r1c1 = 1 then r1c2 = 4", "if", "not A or B"),
        ("sum(cells) = 15 each row", "each", "for is missing"),
        ("2 r1c1 = 4", "r1c1", "an operator is missing"),
        ("(r1c1 = 3", "", r"\) is missing before the end"),
        ("r1c1 = 3)", ")", "closes nothing"),
        ("r1c1 + r1c2", "r1c1 + r1c2", "not a condition"),
        ("r1c1 = r7c1", "r7c1", "outside the 3×3 board"),
        ("r1c1:r1c3 = 6", "r1c1:r1c3", "is a list"),
        ("prodcut(r1c1:r1c3) = 6", "prodcut", "did you mean product"),
        ("a + b = 3", "a", "needs a list"),
        ("a = 1 for", "for", "cells are missing"),
        ("a = 1 for each line", "for each line", "no group 'line'"),
        ("cells[r1c1] = 1 for each row", "r1c1", "a plain number"),
        ("1 = 1", " 1 = 1", "names no cell"),
        ("r1c1 = 1 for each row", " r1c1 = 1", "no use of its list"),
        ("__import__('os')", "__import__", "is not known"),
        ("r1c1 = 9**9**9**9", "", "too large"),
        ("r1c1 = " + "9" * 5000, "9" * 5000, "too large"),
        ("(" * 99 + "r1c1" + ")" * 99, "(", "nested more than"),
        ("-" * 9999 + "r1c1 = 1", "-", "nested more than"),
    ],
    ids=lambda each: each[:20],
)
def test_a_mistake_is_shown_at_its_place(text, marked, message):
    with pytest.raises(TextError, match=message) as caught:
        mp.MagicSquare(3).add_rule(f"formula {text}")
    assert f"formula {text}"[slice(*caught.value.span)].rstrip() == marked


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("r1c1 ** r1c2 ** r1c3 = 1", "too large"),
        ("product(r1c1:r100c50) = 1", "too large"),
        ("sum(" + "r1c1:r100c100," * 9 + "1) = 1", "too large"),
        ("count(1, cells) = 2 for each 40x40", "cells at most"),
        ("r1c1 = 1" + " or r1c1 = 1" * 2000, "20,000 characters"),
        ("d = 1 for each neighbours", "has no d, since its length is 2"),
        ("cells[99] = 1 for each row", r"row 2: the list has no cells\[99\]"),
        ("r2c99 = 1", "r2c99 is a hole"),
    ],
    ids=lambda each: each[:20],
)
def test_a_formula_that_the_board_cannot_take_is_refused(text, message):
    puzzle = custom("." * 100, "." * 98 + "x.", *["." * 100] * 98)
    with pytest.raises(mp.PuzzleError, match=message):
        puzzle.add_rule(f"formula {text}")


def test_new_values_that_would_overflow_a_formula_are_refused():
    puzzle = custom("...", rules=["formula product(cells) = 8 for each row"])
    with pytest.raises(mp.PuzzleError, match=r"product.*too large"):
        puzzle.add_rule("values any 1-999999999")


PIECES = [*"abd()[],+-*%=<>:. 0129", "**", "//", " and ", " or ", " not ", " for ", "each row"]
PIECES += ["r1c1", "r2c2", "r1c1:r2c3", "cells", "sum(", "count(", "abs(", "product(", "İ", "²"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=20))
def test_any_text_is_read_or_refused(text):
    assert_read_or_refused(f"formula {text}")


def test_a_slip_anywhere_in_a_formula_is_read_or_refused():
    rng, read = Random(1), 0
    for _ in range(1000):
        text = condition(rng, ["a", "r1c2"], ["cells", "r1c1:r2c1"]) + " for each row"
        place = rng.randrange(len(text))
        slipped = text[:place] + rng.choice(["", *PIECES]) + text[place + rng.randint(0, 2) :]
        read += assert_read_or_refused(f"formula {slipped}")
    assert 50 < read < 950


def assert_read_or_refused(text):
    puzzle = custom("1.3", "x..", rules=["values any 0-3"])
    assert all(0 <= row < 2 for row, _ in cells_named(text, puzzle.shape))
    try:
        rule = puzzle.add_rule(text)
    except mp.PuzzleError as error:
        assert str(error).startswith("rule ") and len(puzzle.rules) == 1
        return False
    assert puzzle.add_rule(str(rule)) == rule and puzzle.constraints() and puzzle.cost
    return True


def test_a_formula_is_tidied_and_knows_its_cells():
    rule = mp.Sudoku(4).add_rule("Formula  A × B ≤ count(1, R4C1 r4c2)  FOR r1c2,r1c1")
    assert str(rule) == "formula a × b ≤ count(1, r4c1 r4c2) for r1c2 r1c1"
    assert rule.cells == ((0, 1), (0, 0), (3, 0), (3, 1))


def test_a_guard_spares_a_division_by_zero():
    rules = ["values any 0-4", "formula b = 0 or a // b = 2 for each row"]
    assert custom("30", rules=rules).is_solved
    rules[1] = "formula not a // b = 2 for each row"
    assert str(custom("30", rules=rules).broken()[0]).endswith("right with r1c1=3 and r1c2=0.")


def test_an_automaton_allows_just_what_it_accepts():
    def step(state, value):
        visible, highest = state
        return (visible - (value > highest), max(highest, value))

    diagram = Diagram.of_automaton(Values.between(1, 4), 4, (2, 0), step, lambda end: not end[0])
    rows = np.array(list(itertools.product(range(1, 5), repeat=4)))
    allowed = rows[[len(set(itertools.accumulate(row, max))) == 2 for row in rows]]
    assert (diagram.changes(rows) == (rows[:, None] != allowed).sum(axis=2).min(axis=1)).all()
    assert diagram.edges == Diagram.of_table(allowed).edges
