"""Fish, colouring, rectangles, sets and chains, on other boards than their examples."""

from dataclasses import replace
from importlib import import_module
from random import Random

import pytest

import matrixpuzzles as mp
import shared_data
from matrixpuzzles.logic.deduction import LADDER, LEVELS
from matrixpuzzles.logic.masks.bits import bits, mask_of
from matrixpuzzles.logic.masks.layout import Layout
from matrixpuzzles.logic.masks.position import Position
from matrixpuzzles.logic.step import Part
from walking import only_solution, sudoku

PATTERNS = [each for each in LADDER if LEVELS["medium"] <= each.rating < 8]
BOARDS = [
    ("sudoku", 9, "classic"),
    ("sudoku", 6, "classic"),
    ("sudoku", 8, "diagonal"),
    ("sudoku", 7, "jigsaw"),
    ("sudoku", 6, "killer"),
    ("sudoku", 6, "kropki"),
    ("latin-square", 6, None),
    ("futoshiki", 5, None),
]


def positions(puzzle, solution, rng):
    """As a player might leave them, with ever more entries and ever fewer false candidates."""
    layout = Layout.of(puzzle)
    givens, true = layout.nodes_on(puzzle.board), layout.nodes_on(solution)
    position = replace(Position.empty(layout, unique=True), givens=givens).placing(givens)
    while (false := bits(position.open & ~true))[10:]:
        position = position.without(mask_of(rng.sample(false, len(false) // 3)))
        position = position.placing(1 << rng.choice(bits(position.open & true)))
        yield position


def steps_in(position):
    usable = (each for each in PATTERNS if not each.needs or each.needs(position.layout))
    return [each.signed(step) for each in usable for step in each.find(position) if step]


def hold_to(solution, position, step):
    assert step.place or step.remove, step.text
    assert all(solution[cell] == value for cell, value in step.place), step.text
    assert all(solution[cell] != value for cell, value in step.remove), step.text
    assert not position.layout.nodes(step.remove) & ~position.open, step.text
    for mark in step.marked:
        assert not position.layout.nodes(mark.candidates) & ~position.open, step.text
        if mark.part is Part.COLOUR:
            assert len({solution[cell] == value for cell, value in mark.candidates}) == 1


@pytest.mark.parametrize(("name", "size", "variant"), BOARDS)
def test_no_pattern_rules_out_a_value_of_the_solution(name, size, variant):
    puzzle = mp.generate(name, size, "medium", seed=1, variant=variant)
    solution, found = only_solution(puzzle), set()
    for position in positions(puzzle, solution, Random(1)):
        for step in steps_in(position):
            hold_to(solution, position, step)
            found.add(step.technique)
    assert len(found) >= 5


def _rectangle_steps(example, *rules, unique=True, entries=()):
    puzzle = sudoku(example.board)
    for rule in rules:
        puzzle.add_rule(rule)
    layout = Layout.of(puzzle)
    placed = layout.nodes_on(puzzle.board)
    givens = placed & ~layout.covering(layout.slot_of[cell] for cell in entries)
    position = replace(Position.empty(layout, unique=unique), givens=givens).placing(placed)
    return [step for step in steps_in(position) if "second solution" in step.text]


@pytest.mark.parametrize(
    "technique",
    [each for each in LADDER if each.name.startswith(("Unique rectangle", "Hidden rectangle"))],
    ids=lambda each: each.name,
)
def test_a_rectangle_needs_one_solution_and_corners_that_no_rule_bears_on(technique):
    example = technique.example
    step = next(each for each in _rectangle_steps(example) if each.technique == technique.name)
    assert not _rectangle_steps(example, unique=False)
    row, column = step.area[0]
    ruled = _rectangle_steps(example, f"formula r{row + 1}c{column + 1} > 0")
    assert all((row, column) not in each.area for each in ruled)


def test_an_avoidable_rectangle_has_no_given_corner():
    (example,) = (each.example for each in LADDER if each.name == "Avoidable rectangle")
    entries = [(int(name[1]) - 1, int(name[3]) - 1) for name in example.entries]

    def names(entries):
        return {step.technique for step in _rectangle_steps(example, entries=entries)}

    assert "Avoidable rectangle" in names(entries) - names(entries[1:])


def test_the_published_cases_are_met(monkeypatch, pytestconfig):
    monkeypatch.syspath_prepend(pytestconfig.rootpath)
    cases = import_module("benchmarks.technique_cases").cases
    text = shared_data.path("sudoku/technique-cases.txt").read_text(encoding="utf-8")
    met = [case.is_met(with_easier=False) for case in [*cases(text)][::5]]
    assert sum(met) >= 0.95 * len(met) > 100
