"""The outcome of a search, as data, as JSON and in words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import numpy as np

from ..model import html
from ..model.cells import Cell, cell_name, in_words
from ..model.puzzle import MatrixPuzzle
from ..model.text import answer_lines
from .conflict import Conflict
from .curve import Point


class Status(StrEnum):
    """How a search ended. Each member equals its text, such as "solved"."""

    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    STOPPED = "stopped"


@dataclass(frozen=True)
class Result:
    """What `solve` found. `puzzle` holds the solution, or else the best board.

    >>> import matrixpuzzles as mp
    >>> square = mp.MagicSquare(3)
    >>> square.pin(1, 1, 1)
    >>> result = mp.solve(square, seed=1)
    >>> print(result.status, result.clashing)
    impossible ['r2c2=1']
    """

    status: Status
    puzzle: MatrixPuzzle
    method: str  # as asked for
    worked_by: str  # the method that found the board, which `auto` chooses
    seed: int
    cost: int
    seconds: float
    tested: int
    changed: tuple[Cell, ...] = ()  # the user's entries that had to give way
    entries_refuted: bool = False  # they were proved wrong, and did not merely resist
    conflict: Conflict | None = None
    unique: bool | None = None  # for types with an answer; None where it is not known
    same_answer: bool | None = None  # whether all solutions give that answer
    gave_up: bool = False  # the method ended by itself, with neither a solution nor a proof
    nearest: bool = False  # the nearest board was asked for, should there be no solution
    curve: tuple[Point, ...] = field(default=(), repr=False)  # of a search that was observed
    # For each line whose sum is missing, whether all solutions agree on it.
    same_missing: Mapping[str, bool | None] = field(default_factory=dict, hash=False)

    @property
    def grid(self) -> np.ma.MaskedArray[Any, Any]:
        """The board's numbers, masked where a cell is empty."""
        return self.puzzle.grid

    @property
    def reason(self) -> str | None:
        """Why there is no solution, where that was proved."""
        return self.conflict.reason if self.conflict else None

    @property
    def invalid(self) -> int:
        """The candidates that failed."""
        return max(0, self.tested - (self.status is Status.SOLVED))

    @property
    def clashing(self) -> list[str]:
        """The pins and rules of the conflict, as people write them."""
        if not self.conflict:
            return []
        return [*map(self.puzzle.pin_text, self.conflict.pins), *map(str, self.conflict.rules)]

    def as_json(self) -> dict[str, Any]:
        """What `solve --json` prints."""
        data: dict[str, Any] = {
            "type": self.puzzle.type_name,
            "method": self.method,
            "seed": self.seed,
            "status": self.status.value,
            "grid": self.puzzle.to_rows(),
            "cost": self.cost,
            "changed": [cell_name(cell) for cell in self.changed],
            "seconds": self.seconds,
            "tested": self.tested,
        }
        if self.conflict:
            data |= {"reason": self.reason, "conflict": self.clashing}
            data["minimal"] = self.conflict.minimal
        if self.puzzle.has_answer:
            data |= {
                "invalid": self.invalid,
                "unique": self.unique,
                "same_answer": self.same_answer,
            }
        if self.same_missing:
            data["same_missing"] = list(self.same_missing.values())
        return data | self.puzzle.findings()

    @property
    def headline(self) -> str:
        """The outcome in a few words."""
        if self.status is Status.SOLVED:
            return f"Solved in {duration_text(self.seconds)} by {self.worked_by}"
        if self.status is Status.IMPOSSIBLE:
            return "No solution"
        return f"Stopped after {duration_text(self.seconds)}, with a best cost of {self.cost:,}"

    def remarks(self) -> list[str]:
        """Sentences that tell the rest."""
        if self.gave_up:
            return [f"That is as far as {self.method} gets on this board. Try auto."]
        solved = [*self._on_entries(), *self._on_alternatives(), *self._on_missing()]
        return [*self._on_conflict(), *solved]

    def _on_conflict(self) -> list[str]:
        if not self.conflict:
            return []
        sentences, clashing = [self.conflict.reason], self.clashing
        if not all(each in self.conflict.reason for each in clashing):
            lead = "These cannot all hold" if len(clashing) > 1 else "This cannot hold"
            sentences.append(f"{lead}: {in_words(clashing, most=40)}.")
        if clashing and not self.conflict.minimal:
            sentences.append("Narrowing this down took too long, so fewer of them may clash too.")
        return sentences

    def _on_entries(self) -> list[str]:
        if not self.changed:
            return []
        why = "cannot all be right" if self.entries_refuted else "led to no solution in time"
        names = in_words([cell_name(cell) for cell in self.changed], most=20)
        if self.status is not Status.SOLVED:
            return [f"The best board differs from your entries in {names}."]
        return [f"Your entries {why}, so {names} had to change."]

    def _on_alternatives(self) -> list[str]:
        if self.unique is None:
            return []
        if self.unique:
            return ["This is the only solution."]
        answers = {
            True: ", all with the same answer",
            False: ", and their answers differ",
            None: ", and their answers may differ",
        }
        return [f"There are several solutions{answers[self.same_answer]}."]

    def _on_missing(self) -> list[str]:
        asked = self.puzzle.asked(self.puzzle.board[None]) if self.same_missing else {}
        endings = {
            True: "",
            False: " here, but not in every solution",
            None: " here, but perhaps not in every solution",
        }
        return [
            f"The missing sum of {line} is {asked[line][0]}{endings[same]}."
            for line, same in self.same_missing.items()
        ]

    def __str__(self) -> str:
        """The board, then the outcome in words."""
        lines = [self.puzzle.report(), ""]
        if self.puzzle.has_answer:
            lines.append(f"Invalid solutions tested: {self.invalid:,}")
            lines.append(f"Time: {self.seconds * 1000:.2f} ms")
        return "\n".join([*lines, f"{self.headline}.", *self.remarks()])

    def _repr_html_(self) -> str:
        lines = [*answer_lines(self.puzzle.findings()), f"{self.headline}.", *self.remarks()]
        return self.puzzle._repr_html_() + html.as_lines(lines)


def duration_text(seconds: float) -> str:
    """
    >>> duration_text(0.00042), duration_text(0.25), duration_text(12.34), duration_text(125)
    ('0.4 ms', '250 ms', '12.3 s', '2 min 5 s')
    """
    if seconds < 1:
        return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"
    if seconds < 60:
        return f"{seconds:.1f} s"
    return "{} min {} s".format(*divmod(round(seconds), 60))
