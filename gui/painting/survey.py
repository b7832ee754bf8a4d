"""What is right and wrong on a board. On a big one this is too slow to work out while painting."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import Indices, Mask
from matrixpuzzles.model.constraints.constraint import Reading
from matrixpuzzles.model.constraints.primitives import SumBalance
from matrixpuzzles.model.line_sum_square import LineSumSquare
from matrixpuzzles.model.properties import properties_of
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.rule import Rule

MOST_BROKEN = 100
_MOST_SENTENCES = 3
_MOST_SPOTS = 12_000
_ORDERS_WORTH_A_LOOK = range(3, 65)


def _no_cells() -> Indices:
    return np.empty(0, dtype=np.int64)


@dataclass(frozen=True)
class Spots:
    """Cells that are few enough to point out one by one, where a heat map would lose them."""

    pinned: Indices = field(default_factory=_no_cells)
    filled: Indices = field(default_factory=_no_cells)
    clashing: Indices = field(default_factory=_no_cells)


@dataclass(frozen=True)
class BoardSurvey:
    """The default one knows nothing, and so marks nothing."""

    lines: Mapping[str, SumBalance] = field(default_factory=dict)
    clashes: Mask | None = None
    broken_rules: frozenset[Rule] = frozenset()
    broken: int = 0  # counted up to MOST_BROKEN
    sentences: tuple[str, ...] = ()
    solved: bool = False
    findings: Mapping[str, Any] = field(default_factory=dict)
    spots: Spots = field(default_factory=Spots)
    knows_targets: bool = True  # False while the line that sets the others' sum has gaps
    culprits: Mapping[Rule, Mask] = field(default_factory=dict)  # of the broken rules with `each`
    properties: tuple[str, ...] = ()  # of a full square

    def is_at_fault(self, rule: Rule) -> bool:
        """Whether a rule is broken. Given with the cells of one of its groups, whether that is."""
        if rule.indices.size and rule in self.culprits:
            return bool(self.culprits[rule].flat[rule.indices].any())
        return rule in self.broken_rules

    @classmethod
    def of(cls, puzzle: MatrixPuzzle) -> "BoardSurvey":
        reading, sums = Reading(puzzle.board), puzzle.lines()
        lines = puzzle.balances()
        clashes = puzzle.clashes()
        has_clashes = clashes.any()
        if has_clashes:
            broken = sum(1 for _ in islice(puzzle.violations(), MOST_BROKEN))
        else:
            broken = min(MOST_BROKEN, sum(int(line.broken.sum()) for line in lines.values()))
        rules: set[Rule] = set()
        culprits: dict[Rule, Mask] = defaultdict(lambda: np.zeros(puzzle.shape, dtype=bool))
        for constraint in puzzle.stated_constraints() if has_clashes else ():
            if (rule := constraint.rule) and (hits := constraint.culprits(reading)).any():
                rules.add(rule)
                if rule.each:
                    constraint.groups.mark(culprits[rule], hits)
        could_be_solved = not broken and (not puzzle.has_values or puzzle.is_full)
        return cls(
            lines,
            clashes,
            frozenset(rules),
            broken,
            tuple(map(str, puzzle.broken(min(broken, _MOST_SENTENCES)))),
            could_be_solved and puzzle.is_solved,
            puzzle.findings(),
            Spots(_if_few(puzzle.pinned), _if_few(reading.filled), _if_few(clashes)),
            all(
                line.plus is None or reading.filled.take(line.plus).all() for line in sums.values()
            ),
            dict(culprits),
            _properties(puzzle),
        )


def _properties(puzzle: MatrixPuzzle) -> tuple[str, ...]:
    """Of a magic square always; of a table or another board only where they are news."""
    is_asked = isinstance(puzzle, LineSumSquare)
    if not is_asked and (puzzle.is_latin or puzzle.size not in _ORDERS_WORTH_A_LOOK):
        return ()
    if puzzle.shape[0] != puzzle.shape[1] or (puzzle.has_values and not puzzle.is_full):
        return ()
    try:
        names = properties_of(puzzle)
    except PuzzleError:  # it has holes or barred cells
        return ()
    is_news = not is_asked and {"magic", "multiplicative"} & set(names) and puzzle.grid.any()
    return tuple(names) if is_asked or is_news else ()


def _if_few(mask: Mask) -> Indices:
    return np.flatnonzero(mask) if np.count_nonzero(mask) <= _MOST_SPOTS else _no_cells()
