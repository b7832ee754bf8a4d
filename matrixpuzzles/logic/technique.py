"""A technique is one declaration, from which the ladder, a test and a page of Help are made."""

from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import isqrt
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from ..model.cells import cell_name
from ..model.grid_puzzle import GridPuzzle
from ..model.puzzle import MatrixPuzzle
from ..types.catalog import puzzle_type
from .masks.layout import Layout
from .masks.position import Position
from .step import Step

# What a technique yields: the steps that it finds, and None now and then while it is busy.
Findings: TypeAlias = Iterator[Step | None]
F = TypeVar("F", bound=Callable[..., Findings])


class Example:
    """A position: a square board in reading order, and its rules.

    A dot is an empty cell and x a hole. Spaces part the cells where a number has two digits.
    The numbers are givens, but for those in the cells of `entries`, such as "r1c1 r1c2".
    """

    def __init__(
        self, board: str, *rules: str, type_name: str = "sudoku", entries: str = ""
    ) -> None:
        self.board, self.rules, self.type_name = board, rules, type_name
        self.entries = entries.split()

    def puzzle(self) -> MatrixPuzzle:
        marks = self.board.split() if " " in self.board else list(self.board)
        puzzle = puzzle_type(self.type_name).blank(isqrt(len(marks)))
        if "x" in marks and isinstance(puzzle, GridPuzzle):
            puzzle = puzzle.with_holes(np.reshape(marks, puzzle.shape) == "x")
        for rule in self.rules:
            puzzle.add_rule(rule)
        for index, mark in enumerate(marks):
            if mark.isdigit():
                cell = divmod(index, puzzle.size)
                (puzzle.set if cell_name(cell) in self.entries else puzzle.pin)(*cell, int(mark))
        return puzzle

    def position(self) -> Position:
        """It takes on trust that the example has one solution, where a technique needs that."""
        puzzle = self.puzzle()
        layout = Layout.of(puzzle)
        assert layout
        givens = layout.nodes_on(puzzle.pins_only().board)
        empty = replace(Position.empty(layout, unique=True), givens=givens)
        return empty.placing(layout.nodes_on(puzzle.board))


class Form(NamedTuple):
    """A name that some of a technique's steps carry, such as Skyscraper. It has its own page."""

    name: str
    example: Example  # in which the technique finds a step of this name
    about: str


@dataclass(frozen=True, eq=False)
class Technique:
    name: str
    rating: float  # its place on the ladder. All its steps must lie within one level
    example: Example  # in which it finds a step, from the candidates that the board leaves
    find: "partial[Findings]"
    needs: Callable[[Layout], object] | None  # without which it could find nothing
    about: str  # two or three sentences for a player: what to look for, and why it holds
    forms: tuple[Form, ...]
    home: str  # the type, and any variant, whose puzzles need it; by default the example's type

    def signed(self, step: Step) -> Step:
        """The step with this name and rating, unless it has its own."""
        return replace(
            step, technique=step.technique or self.name, rating=step.rating or self.rating
        )


LADDER: list[Technique] = []  # easiest first


def technique(
    name: str,
    rating: float,
    example: Example,
    needs: Callable[[Layout], object] | None = None,
    *,
    about: str = "",
    forms: Sequence[Form] = (),
    home: str = "",
    **arguments: Any,
) -> Callable[[F], F]:
    """Declare a function of a `Position`, and of any further `arguments`, as a technique.

    Any module in `techniques` will do. One function may be declared several times. The ladder
    of a puzzle leaves it out unless its layout has what it `needs`. Declarations of one name share
    a page, which is that of the easiest.
    """

    def declare(find: F) -> F:
        bound = partial(find, **arguments)
        told = about, tuple(forms), home or example.type_name
        insort(LADDER, Technique(name, rating, example, bound, needs, *told), key=_rung)
        return find

    return declare


def _rung(each: Technique) -> tuple[float, str]:
    """Ties go by the module, and then by the order of declaration: never by that of imports."""
    return each.rating, each.find.func.__module__
