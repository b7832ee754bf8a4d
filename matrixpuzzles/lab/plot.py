"""The log-log plot as SVG, drawn without any display."""

from collections.abc import Iterable, Iterator
from html import escape
from math import ceil, floor, log10

from .findings import Findings, Series

# Told apart by colour-blind readers too, on white and on dark grey. Each has its own marker.
COLOURS = ("#2f7fe0", "#e0701a", "#129a74", "#c95fa5", "#8d78e0", "#a08a14", "#d94848")
_MARKERS = (
    "M-4.5,0a4.5,4.5 0 1 0 9,0a4.5,4.5 0 1 0-9,0",
    "M-4-4h8v8h-8z",
    "M0-5.5l5,9h-10z",
    "M0-5.5l5,5.5-5,5.5-5-5.5z",
    "M0,5.5l5-9h-10z",
)
_DODGE, _DODGE_ALONE = 0.06, 0.4  # of the width, for the variants at a size; at the only one
_LEGEND_ROW = 20
_WIDTH, _HEIGHT = 760, 500
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 730, 48, 420
_INK, _GRID = "#1c2230", "#e1e4ea"
KEY = "Bars: 95% interval. Hollow: too low, some runs unfinished. Dashed: the fitted model."


def decade_text(power: int) -> str:
    """Ten to a power, as a time.

    >>> decade_text(-4), decade_text(2)
    ('0.1 ms', '100 s')
    """
    return f"{10.0 ** (power + 3):g} ms" if power < 0 else f"{10.0**power:g} s"


def error_bar(mean: float, ci95: float | None) -> tuple[float, float]:
    """The interval's ends. One that reaches 0 is cut short, as a logarithmic axis has no 0."""
    return max(mean - (ci95 or 0), mean / 10), mean + (ci95 or 0)


class Frame:
    """What the axes must span, in powers of ten."""

    def __init__(self, findings: Findings) -> None:
        curves = [point for series in findings.series for point in series.curve()]
        bars = [error_bar(row.mean, row.ci95) for row in findings.rows if row.mean]
        times = [end for bar in bars for end in bar] + [each.seconds for each in curves] or [1.0]
        self.sizes = sorted({row.size for row in findings.rows})
        sizes = [*self.sizes, *(each.size for each in curves)] or [1]
        self.across = log10(min(sizes)) - 0.08, log10(max(sizes)) + 0.08
        spread = _DODGE if len(set(sizes)) > 1 else _DODGE_ALONE
        self._step = spread * (self.across[1] - self.across[0]) / len(findings.series)
        self._dodged = len(findings.series) if findings.plan.compares_settings else 0
        self.decades = range(floor(log10(min(times))), ceil(log10(max(times)) + 0.01) + 1)

    def dodge(self, index: int) -> float:
        """The factor on a series' sizes that sets variants side by side, whose times are close."""
        return 10 ** (self._step * (index - (self._dodged - 1) / 2)) if self._dodged else 1


class _Axes(Frame):
    def x(self, size: float) -> float:
        share = (log10(size) - self.across[0]) / (self.across[1] - self.across[0])
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    def y(self, seconds: float) -> float:
        share = (log10(seconds) - self.decades[0]) / (len(self.decades) - 1)
        return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)

    def points(self, points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{self.x(size)},{self.y(seconds)}" for size, seconds in points)


def as_svg(findings: Findings) -> str:
    axes, middle = _Axes(findings), (_LEFT + _RIGHT) / 2
    # The names of variants are long, so they stand below the plot.
    is_below = findings.plan.compares_settings
    height = _HEIGHT + _LEGEND_ROW * len(findings.series) * is_below
    legend = _HEIGHT + 4 if is_below else _TOP + 18
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
        f'viewBox="0 0 {_WIDTH} {height}" font-family="sans-serif" font-size="13">',
        f'<rect width="{_WIDTH}" height="{height}" fill="white"/>',
        _text(_WIDTH / 2, 26, str(findings.plan)),
        _text(middle, _BOTTOM + 42, "mean time by size N, both on logarithmic scales"),
        _text(middle, _BOTTOM + 64, KEY),
        *_grid(axes),
    ]
    for index, series in enumerate(findings.series):
        parts += _series(series, index, axes, legend + _LEGEND_ROW * index)
    return "\n".join([*parts, "</svg>\n"])


def _grid(axes: _Axes) -> Iterator[str]:
    for power in axes.decades:
        y = axes.y(10.0**power)
        yield f'<path d="M{_LEFT},{y}H{_RIGHT}" stroke="{_GRID}"/>'
        yield _text(_LEFT - 8, y + 4, decade_text(power), "end")
    for size in axes.sizes:
        yield f'<path d="M{axes.x(size)},{_TOP}V{_BOTTOM}" stroke="{_GRID}"/>'
        yield _text(axes.x(size), _BOTTOM + 20, f"{size:,}")


def _series(series: Series, index: int, axes: _Axes, legend: float) -> Iterator[str]:
    colour, marker = COLOURS[index % len(COLOURS)], _MARKERS[index % len(_MARKERS)]

    def mark(x: float, y: float, fill: str) -> str:
        return f'<path transform="translate({x},{y})" d="{marker}" fill="{fill}"/>'

    yield f'<g stroke="{colour}" stroke-width="1.5" fill="none">'
    fitted = axes.points((each.size, each.seconds) for each in series.curve())
    dodge = axes.dodge(index)
    measured = axes.points((row.size * dodge, row.mean) for row in series.rows if row.mean)
    yield f'<polyline points="{fitted}" stroke-dasharray="6 4"/>'
    yield f'<polyline points="{measured}" stroke-opacity="0.4"/>'
    for row in series.rows:
        if row.mean:
            x = axes.x(row.size * dodge)
            low, high = map(axes.y, error_bar(row.mean, row.ci95))
            yield f'<path d="M{x - 4},{low}h8m-4,0V{high}m-4,0h8"/>'
            yield mark(x, axes.y(row.mean), "white" if row.too_low else colour)
    yield mark(_LEFT + 18, legend, colour)
    yield "</g>"
    name = series.method
    if series.model:
        name += f": {series.model if series.model.growth else 'no growth yet'}"
    yield _text(_LEFT + 32, legend + 4, name, "start")


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{_INK}">{escape(text)}</text>'
