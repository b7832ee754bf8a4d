"""A search's curve as SVG. The Solve panel and the exported picture are this one drawing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from math import floor, log1p, log10

from ..search.curve import Point
from ..search.result import duration_text

Line = list[tuple[float, float]]

_MOST_GRID_LINES = 4
_MOST_DOTS = 30
_DIVERSITY_SHARE = 0.3  # of the height of both plots
_LETTER = 0.6  # the width of one, in heights


@dataclass(frozen=True)
class Style:
    """The default is that of a picture for paper."""

    width: int = 760
    height: int = 500
    font: str = "sans-serif"
    font_size: float = 13
    ground: str = "white"
    grid: str = "#e1e4ea"
    text: str = "#5b6475"
    best: str = "#2563d9"
    diversity: str = "#17753a"
    previous: str = "#e0701a"


@dataclass(frozen=True)
class CurveSeries:
    """A curve by generation where it has those, and else by seconds."""

    by_generation: bool
    best: Line
    mean: Line
    diversity: Line

    @classmethod
    def of(cls, points: Sequence[Point]) -> "CurveSeries":
        by_generation = bool(points) and all(each.generation is not None for each in points)
        placed = [
            ((each.generation or 0) if by_generation else each.seconds, each) for each in points
        ]
        return cls(
            by_generation,
            [(x, each.cost) for x, each in placed],
            [(x, each.mean_cost) for x, each in placed if each.mean_cost is not None],
            [(x, each.diversity) for x, each in placed if each.diversity is not None],
        )


def curve_as_svg(
    lines: CurveSeries, style: Style, previous: CurveSeries, caption: Sequence[str] = ()
) -> str:
    """Cost is on a logarithmic scale that reaches 0. A `previous` run is drawn behind."""
    if previous.by_generation != lines.by_generation:
        previous = CurveSeries.of(())
    plot = _Plot(lines, previous, style, len(caption))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{style.width}" height="{style.height}" '
        f'viewBox="0 0 {style.width} {style.height}" font-family="{escape(style.font)}" '
        f'font-size="{style.font_size:g}">',
        f'<rect width="{style.width}" height="{style.height}" fill="{style.ground}"/>',
        *plot.caption(caption),
        *plot.costs(),
        *(plot.diversity() if lines.diversity else ()),
        *plot.axis(),
    ]
    return "\n".join([*parts, "</svg>\n"])


class _Plot:
    def __init__(
        self, lines: CurveSeries, previous: CurveSeries, style: Style, caption_lines: int
    ) -> None:
        self._lines, self._previous, self._style = lines, previous, style
        self._row = row = 1.4 * style.font_size
        drawn = lines.best + lines.mean + previous.best
        self._end = max((x for x, _ in drawn), default=0) or 1
        self._highest = max([1, *(cost for _, cost in drawn)])
        widest = max(len("100%") + 0.5, *(len(_short(each)) for each in _levels(self._highest)))
        self._left, self._right = self._width(widest) + row, style.width - row
        self._top, self._bottom = (caption_lines + 1.7) * row, style.height - 1.5 * row
        self._diversity_top = self._cost_bottom = self._bottom
        if lines.diversity:
            self._diversity_top -= _DIVERSITY_SHARE * (self._bottom - self._top - 1.7 * row)
            self._cost_bottom = self._diversity_top - 1.7 * row

    def caption(self, lines: Sequence[str]) -> Iterator[str]:
        for index, line in enumerate(lines):
            yield self._text(self._style.width / 2, (index + 1.1) * self._row, line, "middle")

    def costs(self) -> Iterator[str]:
        style = self._style

        def y(cost: float) -> float:
            rise = log1p(max(cost, 0)) / log1p(self._highest)
            return self._cost_bottom - rise * (self._cost_bottom - self._top)

        for level in _levels(self._highest):
            yield from self._grid_line(y(level), _short(level))
        keys = [
            ("best cost", self._lines.best, f'stroke="{style.best}" stroke-width="2"'),
            ("mean", self._lines.mean, f'stroke="{style.text}" stroke-dasharray="4 3"'),
            ("previous run", self._previous.best, f'stroke="{style.previous}"'),
        ]
        keys = [each for each in keys if each[1]]
        for _, line, pen in reversed(keys):
            yield self._polyline([(x, y(cost)) for x, cost in line], pen)
        best = self._lines.best
        for x, cost in best if len(best) <= _MOST_DOTS else best[-1:]:
            yield f'<circle cx="{self._x(x):.1f}" cy="{y(cost):.1f}" r="2.2" fill="{style.best}"/>'
        yield from self._legend(self._top, [(name, pen) for name, _, pen in keys])

    def diversity(self) -> Iterator[str]:
        top, height = self._diversity_top, self._bottom - self._diversity_top
        pen = f'stroke="{self._style.diversity}" stroke-width="1.6"'
        yield from self._grid_line(top, "100%")
        yield from self._grid_line(self._bottom, "0")
        for line, its_pen in (
            (self._previous.diversity, f'stroke="{self._style.previous}"'),
            (self._lines.diversity, pen),
        ):
            yield self._polyline([(x, self._bottom - share * height) for x, share in line], its_pen)
        yield from self._legend(top, [(f"diversity: {self._lines.diversity[-1][1]:.0%}", pen)])

    def axis(self) -> Iterator[str]:
        y, by_generation = self._bottom + self._row, self._lines.by_generation
        end = f"generation {self._end:,.0f}" if by_generation else duration_text(self._end)
        yield self._text(self._right, y, end, "end")
        room = (self._right - self._left) / self._width(len(end))
        step = _round_step(self._end / max(1, room), whole=by_generation)
        for x in (count * step for count in range(int(self._end / step) + 1)):
            text = f"{x:,.0f}" if by_generation or not x else duration_text(x)
            if self._x(x) + self._width(len(text) / 2 + len(end) + 1) < self._right:
                yield self._text(self._x(x), y, text, "middle")
                yield f'<path d="M{self._x(x):.1f},{self._bottom}v3" stroke="{self._style.text}"/>'

    def _legend(self, above: float, keys: list[tuple[str, str]]) -> Iterator[str]:
        x, y = self._left, above - 0.5 * self._row
        for name, pen in keys:
            yield f'<path d="M{x:.1f},{y - self._style.font_size / 3:.1f}h12" {pen}/>'
            yield self._text(x + 16, y, name, "start")
            x += self._width(len(name)) + 28

    def _grid_line(self, y: float, text: str) -> Iterator[str]:
        yield f'<path d="M{self._left:.1f},{y:.1f}H{self._right}" stroke="{self._style.grid}"/>'
        yield self._text(self._left - 6, y + self._style.font_size / 3, text, "end")

    def _polyline(self, line: Line, pen: str) -> str:
        points = " ".join(f"{self._x(x):.1f},{y:.1f}" for x, y in line)
        drawing = f'<polyline points="{points}" fill="none" stroke-linejoin="round" {pen}/>'
        return drawing if line else ""

    def _text(self, x: float, y: float, text: str, anchor: str) -> str:
        place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
        return f'<text {place} fill="{self._style.text}">{escape(text)}</text>'

    def _x(self, x: float) -> float:
        return self._left + (self._right - self._left) * x / self._end

    def _width(self, letters: float) -> float:
        return letters * _LETTER * self._style.font_size


def _levels(top: float) -> list[int]:
    """0, and powers of ten up to `top` that are far enough apart to be read."""
    digits = len(str(int(top)))
    stride = -(-digits // _MOST_GRID_LINES)
    return [0, *(10**power for power in range(digits - 1, -(digits <= 2), -stride))]


def _round_step(least: float, *, whole: bool) -> float:
    """
    >>> _round_step(130, whole=True), _round_step(0.3, whole=True), _round_step(0.3, whole=False)
    (200.0, 1.0, 0.5)
    """
    decade = 10.0 ** floor(log10(least := max(least, 1 if whole else 1e-4)))
    return next(each * decade for each in (1, 2, 5, 10) if each * decade >= least)


def _short(level: int) -> str:
    return f"{level:,}" if level < 10**5 else f"1e{len(str(level)) - 1}"
