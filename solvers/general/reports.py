"""What the two engines report to the method that drives them."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

from matrixpuzzles.model.cells import Board

ALL_RULED_OUT = "No board meets all the pins and rules: every possibility was ruled out."
SUMS_CLASH = "The sums that the pins and rules demand contradict each other."


@dataclass(frozen=True)
class Step:
    """One slice of an engine. Boards are given as the variables' values."""

    found: int = 0
    solutions: Board | None = None  # (solution, variable), where they were asked for
    tested: int = 0  # in this slice
    exhausted: bool = False  # there are no more solutions
    reason: str = ALL_RULED_OUT  # why, if there were none at all
    fullest: Board | None = None  # the best partial board, when there is a new one
    current: Board | None = None
    preparing: bool = False
    waiting: bool = False


Steps: TypeAlias = Generator[Step, None, None]
