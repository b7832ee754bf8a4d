"""What the benchmark modules share."""

import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

# A process of its own asks for its child's peak, since a process knows only the peak of them all.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak / (1e6 if sys.platform == "darwin" else 1e3))
"""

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


class TimedCount(NamedTuple):
    found: int | None  # solutions; None where the time ran out
    seconds: float

    def in_words(self, time_limit: float) -> str:
        return f"over {time_limit:.0f}" if self.found is None else f"{self.seconds:.3f}"


def timed(work: Callable[[], T]) -> tuple[float, T]:
    """The wall-clock seconds that the work took, and its result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def run_for_memory(words: list[str]) -> str:
    """Run a command, and give the peak of its resident memory in words."""
    if sys.platform == "win32":
        subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
        return "–"
    megabytes = subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, *words])
    return f"{float(megabytes):.0f} MB"
