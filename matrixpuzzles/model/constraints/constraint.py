"""What every constraint can say about a board."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..cells import EMPTY, Board, Cell, Indices, Mask, capitalised, cell_name, cells_at, in_words
from ..groups import Groups
from ..rules.rule import Rule
from ..units import WHOLE, Unit
from ..values import Values


class Reading:
    """A board, or a stack of boards, with the arrays that all constraints need worked out once."""

    def __init__(self, board: Board, unit: Unit = WHOLE) -> None:
        self.board = board
        self.say = unit.text  # a value or a sum, for people
        self.filled: Mask = board != EMPTY
        self.is_full = bool(self.filled.all())

    @cached_property
    def numbers(self) -> Board:
        """The board with 0 in its empty cells."""
        return self.board if self.is_full else np.where(self.filled, self.board, 0)

    def ranges(self, groups: Groups, span: tuple[int, int]) -> tuple[Board, Board]:
        """The least and the most that each cell (..., group, member) may come to hold.

        A value outside the span counts as empty: it is wrong anyway, and might overflow.
        """
        held = groups.take(self.board)
        is_known = (held >= span[0]) & (held <= span[1])
        return np.where(is_known, held, span[0]), np.where(is_known, held, span[1])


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
    # What is wrong with a group that does not meet it, after its name: "holds three alike".
    fault: str = field(default="", kw_only=True)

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

    def decompose(self, domain: Values) -> Iterator["Constraint"]:
        """Plainer constraints that together say the same of these values, or else just itself."""
        yield self

    def primitives(self, domain: Values) -> Iterator["Constraint"]:
        """What is left once nothing decomposes further."""
        for part in self.decompose(domain):
            yield from [self] if part is self else replace(part, rule=self.rule).primitives(domain)

    @property
    def form(self) -> type:
        """What a method must support in order to take it."""
        return type(self)

    @property
    def source(self) -> str:
        """Its rule in short, or else its own name."""
        return self.rule.short_text if self.rule else type(self).__name__

    def _whole_groups(self, broken: Mask) -> Mask:
        return np.broadcast_to(broken[:, None], (broken.size, self.groups.length))

    def _unmet(self, reading: Reading, broken: Mask) -> Iterator[Violation]:
        """For a constraint that has nothing to say but that these groups do not meet it."""
        for group in np.flatnonzero(broken).tolist():
            cells = np.array(list(dict.fromkeys(self.groups.members(group).tolist())))
            filled = cells[reading.filled.flat[cells]]
            names = map(cell_name, cells_at(filled, self.groups.shape))
            values = map(reading.say, reading.board.flat[filled].tolist())
            held = in_words([*map("{}={}".format, names, values)])
            is_one_of_many = not self.rule or self.rule.each
            subject = f"{self.groups.name(group)} cannot be right" if is_one_of_many else "it fails"
            text = f"{subject} with {held or 'any values'}"
            yield self._violation(
                f"{self.groups.name(group)} {self.fault}" if self.fault else text, cells
            )

    def _violation(self, text: str, indices: Indices) -> Violation:
        sentence = f"{self.rule.short_text}: {text}" if self.rule else capitalised(text)
        return Violation(sentence + ".", cells_at(indices, self.groups.shape), self.rule)

    def _named(self, indices: Indices) -> str:
        return in_words([cell_name(cell) for cell in cells_at(indices, self.groups.shape)])
