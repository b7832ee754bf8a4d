"""What every constraint can say about a board."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..cells import EMPTY, Board, Cell, Indices, Mask, cell_name, cells_at, in_words
from .groups import Groups

if TYPE_CHECKING:
    from ...rules.rule import Rule


class Reading:
    """A board, or a stack of boards, with the arrays that all constraints need worked out once."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.filled: Mask = board != EMPTY
        self.is_full = bool(self.filled.all())

    @cached_property
    def numbers(self) -> Board:
        """The board with 0 in its empty cells."""
        return self.board if self.is_full else np.where(self.filled, self.board, 0)


@dataclass(frozen=True)
class Violation:
    """One way in which a board is wrong. `rule` is None for the puzzle type's own rules."""

    text: str
    cells: tuple[Cell, ...]
    rule: Rule | None = None

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Clash:
    """A proof that there is no solution: the reason, and the pins and rules it rests on.

    `None` means that the proof cannot tell which of them it used.

    >>> import matrixpuzzles as mp
    >>> mp.MagicSquare(2).refutation().pins
    ()
    """

    reason: str
    pins: tuple[Cell, ...] | None = None
    rules: tuple[Rule, ...] | None = None


@dataclass(eq=False)
class Constraint(ABC):
    """A demand on each of a family of groups. An empty cell alone never breaks it."""

    groups: Groups
    rule: Rule | None = field(default=None, kw_only=True)

    @abstractmethod
    def errors(self, reading: Reading) -> Board:
        """How far each group is from right (..., group). On a full board 0 means right."""

    @abstractmethod
    def culprits(self, reading: Reading) -> Mask:
        """The cells (group, member) that break the constraint, however the rest is filled."""

    @abstractmethod
    def violations(self, reading: Reading) -> Iterator[Violation]:
        """What is wrong already, in sentences."""

    def mark(self, reading: Reading, mask: Mask) -> None:
        """Set the culprits in a board's mask."""
        self.groups.mark(mask, self.culprits(reading))

    def _violation(self, text: str, indices: Indices) -> Violation:
        sentence = f"{self.rule.short_text}: {text}" if self.rule else text[0].upper() + text[1:]
        return Violation(sentence + ".", cells_at(indices, self.groups.shape), self.rule)

    def _named(self, indices: Indices) -> str:
        return in_words([cell_name(cell) for cell in cells_at(indices, self.groups.shape)])
