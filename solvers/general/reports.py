"""What the two engines report to the method that drives them."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

from matrixpuzzles.model.cells import Board
from matrixpuzzles.search.contract import Tally

ALL_RULED_OUT = "No board meets all the pins and rules: every possibility was ruled out."
SUMS_CLASH = "The sums that the pins and rules demand contradict each other."


@dataclass(frozen=True)
class EngineReport(Tally):
    """One slice of an engine. Its boards are the variables' values: (solution, variable)."""

    tested: int = 0  # in this slice
    exhausted: bool = False  # there are no more solutions
    reason: str = ALL_RULED_OUT  # why, if there were none at all
    fullest: Board | None = None  # the best partial board, when there is a new one
    current: Board | None = None


Reports: TypeAlias = Generator[EngineReport, None, None]
