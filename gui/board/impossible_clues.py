"""Clues that cannot be, whatever the cells hold."""

from collections.abc import Collection

import numpy as np

from matrixpuzzles.model.constraints.constraint import Violation
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.rule import Rule

_MOST = 200


def faults_of(puzzle: MatrixPuzzle, rules: Collection[Rule] | None = None) -> list[Violation]:
    """What is wrong with the empty board. With `rules`, only what those are to blame for."""
    empty = puzzle.with_pins(np.zeros(puzzle.shape, dtype=bool))
    if rules is None:
        return empty.broken(_MOST)
    reshaping = [rule for rule in puzzle.active_rules if rule.kind.reshapes]
    return [each for each in empty.relaxed([*reshaping, *rules]).violations() if each.rule in rules]


def new_fault(before: MatrixPuzzle, after: MatrixPuzzle) -> Violation | None:
    """One that is not merely what is left of an old one, as a long run is that was longer."""
    faults = faults_of(after)
    known = [(old.rule, set(old.cells)) for old in faults_of(before)] if faults else []
    for fault in faults if len(known) < _MOST else ():
        if not any(fault.rule == rule and cells >= set(fault.cells) for rule, cells in known):
            return fault
    return None
