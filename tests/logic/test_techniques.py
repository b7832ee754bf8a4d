"""Every declared technique, on its own example."""

from dataclasses import replace

import pytest

from matrixpuzzles.logic.deduction import level_of
from matrixpuzzles.logic.masks.layout import Layout
from matrixpuzzles.logic.masks.position import Position
from matrixpuzzles.logic.technique import LADDER
from matrixpuzzles.search.analysis import TrueCandidates
from walking import ran


@pytest.mark.parametrize(
    ("technique", "form"),
    [
        pytest.param(each, form, id=f"{form.name} {each.rating}")
        for each in LADDER
        for form in (each, *each.forms)
    ],
)
def test_it_finds_true_steps_in_its_example(technique, form):
    puzzle = form.example.puzzle()
    possible = ran(TrueCandidates(puzzle.pins_only(), exhaustive=True)).possible
    assert all(possible.values())
    layout, is_unique = Layout.of(puzzle), all(len(each) == 1 for each in possible.values())
    position = Position.empty(layout, unique=is_unique).placing(layout.nodes_on(puzzle.board))
    position = replace(position, givens=layout.nodes_on(puzzle.pins_only().board))
    assert technique.needs is None or technique.needs(layout)
    steps = [technique.signed(step) for step in technique.find(position) if step]
    assert steps
    assert form is technique or form.name in {step.technique for step in steps}
    for step in steps:
        assert step.place or step.remove
        assert all(possible[cell] == {value} for cell, value in step.place), step.text
        assert all(value not in possible[cell] for cell, value in step.remove), step.text
        assert step.technique and step.area and step.look[-1] in ".?" and step.text[-1] == "."
        assert level_of(step.rating) == level_of(technique.rating)
