"""What the benchmark modules share."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

T = TypeVar("T")


@dataclass
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)
    method: str = ""  # how the figures were taken, in a sentence or two

    def add(self, *cells: object) -> None:
        self.rows.append([str(cell) for cell in cells])

    def __str__(self) -> str:
        rows = [self.columns, ["---"] * len(self.columns), *self.rows]
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return "\n\n".join(filter(None, [f"### {self.title}", self.method, table]))


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """The wall-clock seconds that the work took, and its result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result
