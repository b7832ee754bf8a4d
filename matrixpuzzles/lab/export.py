"""An experiment's findings as files."""

import csv
import io
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

from .. import plugins
from ..storage import write_atomically
from . import curve_export
from .findings import COLUMNS, Findings, row_as_json, row_as_text
from .plot import as_svg
from .statistics import Row

FILE_NAMES = ("results.csv", "results.md", "plot.svg")
KINDS = {".csv": "Table", ".md": "Report", ".svg": "Plot", ".png": "Picture of the plot"}


def as_csv(findings: Findings) -> str:
    """One line for each method and size. `time_unit` names the unit of its times."""
    text = io.StringIO()
    first = [field.name for field in fields(Row) if field.name != "cost_left"]
    writer = csv.DictWriter(text, [*first, "too_low", "time_unit", "cost_left"])
    writer.writeheader()
    writer.writerows(row_as_json(row) | {"time_unit": "seconds"} for row in findings.rows)
    return text.getvalue()


def as_markdown(findings: Findings, predict: Sequence[int] = ()) -> str:
    blocks = ["# Doubling experiment", f"{findings.plan}."]
    for series in findings.series:
        lines: list[Sequence[str]] = [COLUMNS, ["---:"] * len(COLUMNS)]
        lines += map(row_as_text, series.rows)
        table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        blocks += [f"## {series.method}", findings.settings_text(series.method), table]
        blocks.append(" ".join(series.sentences(predict)))
    return "\n\n".join([*blocks, *findings.comparison, *findings.footnotes]) + "\n"


def require_kind(path: Path) -> str:
    """The suffix, which must be one of `KINDS`."""
    return curve_export.require_kind(path, KINDS)


def export(findings: Findings, path: Path, predict: Sequence[int] = ()) -> None:
    """Write the table, the plot, or the report with these sizes predicted, as the suffix says."""
    match require_kind(path):
        case ".csv":
            data = as_csv(findings).encode()
        case ".md":
            data = as_markdown(findings, predict).encode()
        case ".svg":
            data = as_svg(findings).encode()
        case _:
            data = plugins.frontend("raster")(as_svg(findings))
    write_atomically(path, data)


def export_all(findings: Findings, folder: Path, predict: Sequence[int] = ()) -> None:
    for name in FILE_NAMES:
        export(findings, folder / name, predict)
