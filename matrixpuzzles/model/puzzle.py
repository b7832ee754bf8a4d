"""The abstract puzzle: what a type says of itself, and how its boards are judged and shown."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, ClassVar, Self, cast

import numpy as np

from ..errors import PuzzleError, require_kind
from . import html
from .cell_grid import Given
from .cells import Board, Cell, Mask, Shape, cell_name, cells_in
from .clue_tools import ClueTool
from .constraints.constraint import Clash, Reading, Violation
from .constraints.primitives import Sum, SumBalance
from .recipe import Recipe
from .ruled_grid import RuledGrid
from .text import aligned
from .turns import Turn
from .units import Exact, exact, exact_text
from .values import Values, require_cell_value

ANSWER = "answer"  # among what is `asked`
# The seed lives in the note, where every format and the released program can keep it.
SEED_NOTE = "Generated with seed {}."
_SEED_NOTE = re.compile(r"Generated with seed [0-9]+\.[ \t]*")
_TIP = re.compile(r"^Tip: *(.*)\n?", re.MULTILINE)


@dataclass(frozen=True)
class About:
    title: str = ""
    author: str = ""
    note: str = ""
    level: str = ""
    # The author's, in reading order, with None where it is not told. Files that say the same of
    # a puzzle are alike, whether or not they spell it out.
    solution: tuple[int | None, ...] = field(default=(), compare=False, repr=False)

    @property
    def texts(self) -> dict[str, str]:
        return {"title": self.title, "author": self.author, "note": self.note, "level": self.level}

    @property
    def note_for_players(self) -> str:
        """The note without the generator's seed, which is the setter's business, or its tip."""
        return _TIP.sub("", _SEED_NOTE.sub("", self.note)).strip()

    @property
    def tip(self) -> str:
        """The note's lines that begin with "Tip:", which a player sees only on asking."""
        return "\n".join(_TIP.findall(self.note))


@dataclass(frozen=True)
class Sizes:
    """The sides that a type of board may have, and the one offered first.

    >>> import matrixpuzzles as mp
    >>> mp.Sudoku.sizes
    Sizes(smallest=4, usual=9, largest=100)
    """

    smallest: int
    usual: int
    largest: int
    advice: str = field(default="", repr=False)  # on counting them, for one who types a board in


class MatrixPuzzle(RuledGrid):
    """A board and its rules. Rows and columns count from 0.

    A subclass names itself in the class attributes, and states its `domain` and `own_constraints`.

    >>> import matrixpuzzles as mp
    >>> square = mp.MagicSquare(3)
    >>> square.pin(0, 0, 8)
    >>> square.set(0, 1, 8)
    >>> [str(violation) for violation in square.broken()]
    ['Row 1 has 16 and cannot come to 15.', '8 is used too often, in r1c1 and r1c2.']
    """

    label: ClassVar[str]
    common_noun: ClassVar[str] = ""  # for mid-sentence, unless the label is a name; not inherited
    instructions: ClassVar[str]
    # For the gallery, and not inherited: one short sentence, and the puzzle to picture, as the name
    # of a stored one or as plain text. Without them it shows the `instructions` and an empty board.
    summary: ClassVar[str] = ""
    showcase: ClassVar[str] = ""
    sizes: ClassVar[Sizes]
    has_values: ClassVar[bool] = True  # False where cells are chosen rather than filled
    has_clues: ClassVar[bool] = False  # whether `clue` and `set_clue` edit the puzzle itself
    needs_clues: ClassVar[bool] = True  # False where the empty board is a puzzle already
    has_answer: ClassVar[bool] = False  # whether `answers` boils a solution down to a number
    # The ways in which its puzzles are typed in, in the order in which they are needed.
    clue_tools: ClassVar[tuple[ClueTool, ...]] = ()
    fills_by_click: ClassVar[bool] = False  # whether a click steps a cell through the values
    has_fixed_holes: ClassVar[bool] = False  # whether every board of the type has the same ones
    is_square: ClassVar[bool] = True  # whether every board of the type is
    is_latin: ClassVar[bool] = False  # whether each row and column holds every value once
    reshaped_by: ClassVar[tuple[str, ...]] = ()  # the reshaping kinds of rule that it heeds
    list_position: ClassVar[int] = 100  # among the types, wherever they are listed
    is_rated: ClassVar[bool] = True  # whether its hardest hint tells how hard a puzzle is
    # These have defaults that work from the rules. A text names one of the type's own making, as
    # "module:name", which is loaded when it is needed. With None the type has none.
    generator: ClassVar[Recipe | str | None] = Recipe()  # or an `Offer`
    lab_instances: ClassVar[str | None] = ""  # a `Family`
    play_aid: ClassVar[str] = ""  # a widget in place of the keypad

    def __init__(self, shape: Shape) -> None:
        for side in shape:
            self.require_size(side)
        super().__init__(shape)
        self.about = About()

    @property
    def awaits_clues(self) -> bool:
        """Whether it is a board to type a puzzle into, rather than a puzzle."""
        try:
            self.require_complete()
        except PuzzleError:
            return True
        if self.has_clues or not self.needs_clues:
            return False
        return not (any(rule.indices.size for rule in self.rules) or self.origins.any())

    def task(self) -> str:
        """The type's `instructions`, made true of this very puzzle."""
        return self.instructions

    @classmethod
    def noun(cls) -> str:
        """The type's name within a sentence."""
        return str(vars(cls).get("common_noun") or cls.label)

    @classmethod
    def require_size(cls, size: int) -> None:
        """Raise PuzzleError unless the type has boards with such a side."""
        smallest, largest = cls.sizes.smallest, cls.sizes.largest
        is_whole = isinstance(size, int | np.integer) and not isinstance(size, bool)
        if not is_whole or not smallest <= size <= largest:
            raise PuzzleError(f"{cls.label} sizes are {smallest} to {largest:,}, not {size!r}")

    @classmethod
    def blank(cls, size: int) -> Self:
        """An empty square board."""
        return cls.from_definition((size, size), {})

    @classmethod
    def from_definition(cls, shape: Shape, definition: Mapping[str, Any]) -> Self:
        """The empty puzzle that `definition()` describes."""
        if shape[0] != shape[1]:
            raise PuzzleError(f"the board must be square, not {shape[0]}×{shape[1]}")
        return cls(shape[0])  # type: ignore[arg-type]  # square types are built from their size

    def definition(self) -> dict[str, Any]:
        """As JSON data, what sets the puzzle apart beyond its shape, values and rules."""
        return {}

    def turned_definition(self, turn: Turn) -> dict[str, Any]:
        """The `definition` of the puzzle when it is rotated or reflected."""
        definition = self.definition()
        if definition.keys() - {"holes"}:
            raise PuzzleError(f"a {self.type_name} cannot be rotated or reflected")
        holes = cells_in(turn.boards(self.hole_mask)) if definition else ()
        return {"holes": list(map(cell_name, holes))} if holes else {}

    def require_value(self, cell: Cell, value: Given) -> int:
        """Refuse what the type never holds. A value that a rule forbids is a clash instead."""
        given: Exact | None
        try:
            given = operator.index(cast(int, value))
        except TypeError:
            given = exact(value) if self.takes_fractions else None
        if given is None:
            if self.takes_fractions:
                raise PuzzleError(f"{cell_name(cell)}: {value!r} is not a number")
            raise PuzzleError(f"{cell_name(cell)}: {value!r} is not a whole number")
        number = self.unit.count(given)
        ruled = any(rule.values and rule.kind.reshapes for rule in self.active_rules)
        if number is None or (not ruled and number not in self._ever_held):
            raise PuzzleError(
                f"{cell_name(cell)}: {exact_text(given)} is not one of the values {self.domain}"
            )
        return require_cell_value(number, self.unit)

    @property
    def _ever_held(self) -> Values:
        """More than the `domain`, where holes or regions may make that shrink under a value."""
        return self.domain

    def clue(self, row: int, column: int) -> str | None:
        """The text that defines the puzzle at a place, or None where there is none to edit.

        The places one past the last row and column are the board's margins.
        """
        return None

    def set_clue(self, row: int, column: int, text: str) -> None:
        """Change what `clue` gives."""
        raise PuzzleError(f"{cell_name((row, column))} holds no clue to edit")

    def doubts(self) -> list[str]:
        """Sentences on clues that are allowed, but are more likely slips."""
        return []

    def lines(self) -> dict[str, Sum]:
        """The sums that belong on the board's edges: "rows", "columns" and "diagonals"."""
        return {}

    def balances(self) -> dict[str, SumBalance]:
        """How the `lines` stand, with an entry for every line of a side."""
        reading = Reading(self.board)
        return {name: line.balance(reading) for name, line in self.lines().items()}

    # Judging

    def require_complete(self) -> None:  # most types are never half typed in
        """Raise PuzzleError if the puzzle is not yet stated well enough to be solved."""

    @property
    def cost(self) -> int:
        """How far the board is from a solution: 0 when solved. Comparable within one puzzle."""
        reading = Reading(self._board)
        errors = (sum(each.errors(reading).tolist()) for each in self.stated_constraints())
        return self.playable_count - int(np.count_nonzero(reading.filled)) + sum(errors)

    @property
    def is_solved(self) -> bool:
        """Whether the board is full and meets every rule."""
        return self.cost == 0

    def accepts(self, boards: Board) -> Mask:
        """Which of a stack of boards (board, row, column) solve this puzzle, pins and all."""
        reading, pinned = Reading(boards), self.pinned
        verdict = (reading.filled != self.hole_mask).all(axis=(1, 2))
        verdict &= (boards[:, pinned] == self._board[pinned]).all(axis=1)
        for constraint in self.stated_constraints():
            verdict &= ~constraint.errors(reading).any(axis=-1)
        return np.asarray(verdict)

    def violations(self) -> Iterator[Violation]:
        """As `broken`, one at a time."""
        reading = Reading(self.board, self.unit)
        yield from self._foreseen()
        for constraint in self.stated_constraints():
            yield from constraint.violations(reading)

    def _foreseen(self) -> Iterator[Violation]:
        """What no solution can have, though no one constraint is broken by it yet."""
        return iter(())

    def broken(self, limit: int | None = None) -> list[Violation]:
        """The ways in which the board is wrong already. Empty cells break nothing."""
        require_kind(limit, int | np.integer | None, "a number")
        return list(islice(self.violations(), limit))

    def clashes(self) -> Mask:
        """The cells to mark as wrong. A wrong line is left out: it shows on the board's edge."""
        reading, on_edges = Reading(self._board), [line.groups for line in self.lines().values()]
        mask = np.zeros(self.shape, dtype=bool)
        for constraint in self.stated_constraints():
            if constraint.groups not in on_edges:
                constraint.mark(reading, mask)
        for violation in self._foreseen():
            mask[*np.transpose(violation.cells)] = True
        return mask

    def refutation(self) -> Clash | None:
        """A cheap proof that the pins and rules allow no solution, if there is one."""
        pinned = self.pinned
        for violation in self.with_pins(pinned).violations():
            pins = tuple(cell for cell in violation.cells if pinned[cell])
            reshaping = [rule for rule in self.active_rules if rule.kind.reshapes]
            rules = dict.fromkeys([*filter(None, [violation.rule]), *reshaping])
            return Clash(violation.text, pins, tuple(rules))
        return None

    def ways_out(self) -> Iterator[Self]:
        """Should there be no solution: what the setter may have meant, the likeliest first."""
        return iter(())

    def refuted_because(self, reason: str, way_out: MatrixPuzzle | None) -> str:
        """Why there is no solution, given a proof's reason and one of the `ways_out`, solved."""
        return reason

    def is_better_than(self, other: MatrixPuzzle) -> bool:
        """Whether this board is nearer to a solution than another board of the same puzzle.

        >>> import matrixpuzzles as mp
        >>> empty = mp.MagicSquare(3)
        >>> mp.solve(empty).puzzle.is_better_than(empty)
        True
        """
        require_kind(other, MatrixPuzzle, "a puzzle")
        if self._identity() != other._identity():
            raise PuzzleError("only two boards of one puzzle can be compared")
        return self.cost < other.cost

    def is_worse_than(self, other: MatrixPuzzle) -> bool:
        """Whether another board of the same puzzle is nearer to a solution."""
        require_kind(other, MatrixPuzzle, "a puzzle")
        return other.is_better_than(self)

    def answers(self, boards: Board) -> Board:
        """With `has_answer`: the number asked for, for each of a stack of solutions."""
        raise NotImplementedError

    def asked(self, boards: Board) -> dict[str, Board]:
        """The `answers` under the name ANSWER, then each missing sum under that of its line."""
        return {ANSWER: self.answers(boards)}

    def settled(self) -> set[str]:
        """Those of the `asked` that are known without a search to be the same in all solutions."""
        return set()

    # Text

    def findings(self) -> dict[str, Any]:
        """As JSON data, what the board says beyond its grid."""
        return {}

    def report(self) -> str:
        """The board as the outcome of a search."""
        return self._grid_text()

    def _grid_text(self) -> str:
        return aligned(self._board, self._hole_mask, self.unit)

    def __str__(self) -> str:
        """The puzzle as plain text: the grid, then the active rules."""
        return "\n".join([self._grid_text(), *map(str, self.active_rules)])

    def __repr__(self) -> str:
        pins, (height, width) = np.count_nonzero(self.pinned), self.shape
        return f"<{type(self).__name__} {height}×{width}, {pins} pins, {len(self._rules)} rules>"

    def _repr_html_(self) -> str:
        has_margins = self.clue(0, self.shape[1]) is not None
        table = html.as_table(self, self._cell_text, has_margins)
        return html.as_lines([self.about.title]) + table + html.rules_below(self)

    def _cell_text(self, cell: Cell) -> str:
        """The clue and the value that a cell or a place in the margins shows."""
        held = self.held(cell) if cell[0] < self.shape[0] and cell[1] < self.shape[1] else None
        parts = (self.clue(*cell), "" if held is None else self.unit.text(held))
        return "=".join(filter(None, parts))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, MatrixPuzzle)
            and (self._identity(), self._rules) == (other._identity(), other._rules)
            and np.array_equal(self._board, other._board)
            and np.array_equal(self._origins, other._origins)
        )

    def _identity(self) -> object:
        return self.type_name, self.shape, frozenset(self.active_rules), self.definition()
