"""A search's curve as a file: a table or a picture."""

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import wrap

from .. import plugins
from ..errors import PuzzleError
from ..search.contract import SettingValue, settings_text
from ..search.curve import Point
from ..storage import write_atomically
from .curve_plot import CurveSeries, Style, curve_as_svg

KINDS = {".csv": "Table", ".png": "Picture", ".svg": "Drawing"}
_CAPTION_LETTERS = 95


def require_kind(path: Path, kinds: Mapping[str, str] = KINDS) -> str:
    """The suffix, which must be one of `kinds`."""
    if path.suffix.lower() not in kinds:
        raise PuzzleError(f"the name must end in {', '.join(kinds)}", source=str(path))
    return path.suffix.lower()


def caption_of(method: str, settings: Mapping[str, SettingValue], seed: int) -> str:
    """What it takes to repeat the run."""
    return ", ".join([method, *settings_text(settings), f"seed {seed}"])


def export_curve(
    points: Sequence[Point],
    path: Path,
    caption: str,
    previous: Sequence[Point] = (),
    previous_caption: str = "",
) -> None:
    """Write a table or a picture, as the suffix says. The picture has the `previous` run too."""
    if (suffix := require_kind(path)) == ".csv":
        data = _as_csv(points).encode()
    else:
        heading = wrap(caption, _CAPTION_LETTERS)
        series, behind = CurveSeries.of(points), CurveSeries.of(previous)
        if previous and behind.by_generation == series.by_generation:
            heading += wrap(f"previous run: {previous_caption}", _CAPTION_LETTERS)
        svg = curve_as_svg(series, Style(), behind, heading)
        data = svg.encode() if suffix == ".svg" else plugins.frontend("raster")(svg)
    write_atomically(path, data)


def _as_csv(points: Sequence[Point]) -> str:
    text = io.StringIO()
    rows = (
        [round(value, 6) if isinstance(value, float) else value for value in point]
        for point in points
    )
    csv.writer(text).writerows([Point._fields, *rows])
    return text.getvalue()
