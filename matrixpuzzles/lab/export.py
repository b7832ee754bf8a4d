"""An experiment's findings as files."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path

from ..errors import PuzzleError
from ..storage import write_atomically
from .findings import COLUMNS, Findings, row_as_json, row_as_text
from .plot import as_svg
from .statistics import Row

FILE_NAMES = ("results.csv", "results.md", "plot.svg")


def as_csv(findings: Findings) -> str:
    """One line for each method and size, with times in seconds."""
    text = io.StringIO()
    writer = csv.DictWriter(text, [*(field.name for field in fields(Row)), "too_low"])
    writer.writeheader()
    writer.writerows(map(row_as_json, findings.rows))
    return text.getvalue()


def as_markdown(findings: Findings) -> str:
    blocks = ["# Doubling experiment", f"{findings.plan}."]
    for series in findings.series:
        lines: list[Sequence[str]] = [COLUMNS, ["---:"] * len(COLUMNS)]
        lines += map(row_as_text, series.rows)
        table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        blocks += [f"## {series.method}", table, " ".join(series.sentences())]
    return "\n\n".join([*blocks, *findings.footnotes]) + "\n"


_WRITERS: dict[str, Callable[[Findings], str]] = {
    ".csv": as_csv,
    ".md": as_markdown,
    ".svg": as_svg,
}


def export(findings: Findings, path: Path) -> None:
    """Write the table or the plot, as the suffix says."""
    if path.suffix.lower() not in _WRITERS:
        raise PuzzleError(f"the name must end in {', '.join(_WRITERS)}", source=str(path))
    write_atomically(path, _WRITERS[path.suffix.lower()](findings).encode())


def export_all(findings: Findings, folder: Path) -> None:
    for name in FILE_NAMES:
        export(findings, folder / name)
