"""How the best cost of a search fell."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from msgspec import Meta

_MOST_POINTS = 400

Seconds = Annotated[float, Meta(ge=0, le=1e12)]
Amount = Annotated[int, Meta(ge=0)]


class Point(NamedTuple):
    """The best cost at a moment; of a population, its generation, mean cost and diversity."""

    seconds: Seconds
    cost: Amount
    generation: Amount | None = None
    mean_cost: float | None = None
    diversity: Annotated[float, Meta(ge=0, le=1)] | None = None


class Curve:
    """A point for each slice, or for each generation, thinned out evenly as the search goes on."""

    def __init__(self, earlier: Iterable[Point] = ()) -> None:
        self._kept = list(earlier)
        self._last: list[Point] = []
        self._gap = 0.0  # the seconds between two points that are kept

    def add(self, point: Point) -> None:
        if self._kept and not self._last and _is_same_generation(self._kept[-1], point):
            self._kept[-1] = point
            return
        if self._kept and point.seconds - self._kept[-1].seconds < self._gap:
            self._last = [point]
            return
        self._kept.append(point)
        self._last = []
        if len(self._kept) > _MOST_POINTS:
            points, self._kept = self._kept, []
            self._gap = 2 * (point.seconds - points[0].seconds) / _MOST_POINTS
            for each in points if self._gap > 0 else [point]:
                self.add(each)

    @property
    def points(self) -> tuple[Point, ...]:
        return (*self._kept, *self._last)


def _is_same_generation(one: Point, other: Point) -> bool:
    return one.generation is not None and one.generation == other.generation
