"""A hint names the rule as a player sees it, and never writes its equation."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest

import matrixpuzzles as mp
from matrixpuzzles.logic.deduction import ladder_for
from matrixpuzzles.logic.hints import Hint
from matrixpuzzles.logic.masks.bits import bits, union
from matrixpuzzles.logic.masks.layout import Layout
from matrixpuzzles.logic.masks.naming import Naming
from matrixpuzzles.logic.masks.position import Position
from matrixpuzzles.model.rules.catalog import rule_kinds
from walking import ran

EQUATION = re.compile(r"r\d+c\d+ [-+−*×=] | = |×r\d")
AS_TYPED = re.compile(r"“[^”]*r\d+c\d+")


def boards_with(kind):
    """Small Sudokus, or else the board that the rule needs."""
    for blanks in ([mp.Sudoku(4), mp.Sudoku(6)], [mp.MagicSquare(4)], [mp.Sudoku(9)]):
        found = []
        for puzzle in blanks:
            with suppress(mp.PuzzleError):
                found.append((puzzle, puzzle.add_rule(kind.example)))
        if found:
            return found
    raise AssertionError(kind.name)


def steps_on(puzzle, rule):
    """Each easy technique's first, with the rule's first cell narrowed down and then filled."""
    layout = Layout.of(puzzle)
    empty, slot = Position.empty(layout), int(rule.indices[0]) if rule.indices.size else 0
    low, second, *others = (1 << node for node in bits(empty.open & layout.slot_masks[slot]))
    narrowed = [empty.without(union(others)), empty.without(low | second), empty.placing(second)]
    for position in (empty, *narrowed):
        for rung in ladder_for(layout):
            if rung.rating < 3.2 and (step := next(filter(None, rung.find(position)), None)):
                yield layout.names.with_rules(step)


KINDS = [kind for kind in rule_kinds().values() if kind.meaning and kind.name != "formula"]


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_no_rule_is_told_as_an_equation_or_as_it_is_typed(kind):
    steps = [(step, rule) for each, rule in boards_with(kind) for step in steps_on(each, rule)]
    for step, _ in steps:
        assert not EQUATION.search(step.text), step.text
        assert not AS_TYPED.search(step.look + step.text), step.text
    # What only keeps values out of cells, or apart, is seen at a glance and needs no step.
    if kind.fewest_cells and kind.name not in SILENT:
        assert any(rule in step.rules for step, rule in steps)


SILENT = {"different", "open-cage", "extra-region", "allow", "odd", "even"}


def first_hint(*rules):
    puzzle = mp.Sudoku(9)
    for rule in rules:
        puzzle.add_rule(rule)
    return ran(Hint(puzzle, seconds=60)).found


def test_a_thermometer_is_bounded_in_one_step():
    step = first_hint("increasing r1c1:r1c6")
    assert "thermometer from r1c1" in step.text
    assert set(step.remove) == {
        ((0, column), value)
        for column in range(6)
        for value in range(1, 10)
        if not column < value <= column + 4
    }


def test_so_is_any_line_that_ties_each_cell_to_the_next():
    step = first_hint("whisper r1c1:r1c5")
    assert step.text.startswith("Along the whisper line from r1c1, each cell and the next must")
    assert set(step.remove) == {((0, column), 5) for column in range(5)}


def test_both_cells_of_a_dot_are_narrowed_at_once():
    step = first_hint("double r2c8 r2c9")
    assert step.look == "Look at the black dot between r2c8 and r2c9."
    assert step.text.endswith("So r2c8 and r2c9 cannot be 5, 7 or 9.")


def test_a_sum_tells_which_way_a_value_misses():
    step = first_hint("cage 14 r1c1:r1c4")
    assert step.text == (
        "The 14 cage at r1c1 adds up to 14. A high value would be too much, even with the others "
        "at their lowest. So r1c1, r1c2, r1c3 and r1c4 cannot be 9."
    )


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ("cage 5 r1c1:r1c3", "The 5 cage at r1c1 has its 5 before it is full."),
        ("thermo r1c1:r1c3", "That breaks the thermometer from r1c1: r1c1 and r1c2 must increase"),
        ("odd r1c2", "That breaks the odd mark in r1c2"),
        ("sandwich 0 r1c1:r1c4", "The 0 sandwich left of row 1 "),
        ("non-consecutive", "That breaks the rule “Non-consecutive”: r1c1 and r1c2 must not"),
        ("sum 4 r1c1 r1c2", "That breaks the rule “Sum 4”: the group adds up to 5, not 4."),
    ],
)
def test_a_mistake_names_the_rule_as_it_is_seen(rule, told):
    puzzle = mp.Sudoku(4)
    puzzle.add_rule(rule)
    for column, value in enumerate((1, 2, 4) if "sandwich" in rule else (3, 2)):
        puzzle.set(0, column, value)
    assert Naming(puzzle).fault(puzzle.broken()[0]).startswith(told)


def test_a_clue_of_any_kind_is_a_mark_if_it_is_drawn_as_one():
    puzzle = mp.Sudoku(4)
    odd = puzzle.add_rule("odd r1c2")
    prime = replace(odd, kind=replace(odd.kind, name="prime", label="Prime"))
    assert Naming(puzzle).drawn_name(prime, [(0, 1)]) == "the prime mark in r1c2"


def test_a_mistake_in_a_kakuro_names_the_run():
    puzzle = mp.load("kakuro-easy")
    puzzle.set(1, 5, 6)
    assert ran(Hint(puzzle)).steps[0].text in {
        f"r2c6 is wrong. The 6 {way} from r2c6 has its 6 before it is full."
        for way in ("across", "down")
    }
