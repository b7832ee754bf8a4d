"""What an experiment has found, as data and in words."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..model.cells import in_words
from ..search.contract import settings_text
from .growth import Law, Model, Prediction, fit
from .plan import Plan
from .statistics import Row

COLUMNS = ("N", "mean ± 95%", "median", "candidates", "ratio", "completed")
_TOO_LOW = "A mean marked > is too low: it leaves out runs that missed the limit."

_UNITS = (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60), ("s", 1))
_UNKNOWN = "–"
_FAR = 8  # times the largest size measured


@dataclass(frozen=True)
class Series:
    """One method's rows by size, the model fitted to them, and why there are no more."""

    method: str
    rows: tuple[Row, ...]
    model: Model | None
    ending: str = ""
    warning: str = ""
    has_one_size: bool = False  # the type has no other
    larger_sizes: tuple[int, ...] = ()  # worth running, since those of the plan show no growth

    @classmethod
    def of(cls, method: str, rows: Sequence[Row], plan: Plan, ending: str) -> "Series":
        whole = [row for row in rows if row.runs == plan.runs]
        model, warning = fit(whole), ""
        if model and rows[-1].mostly_missed and model.predict(rows[-1].size).high < plan.time_limit:
            warning = f"The model is too hopeful: size {rows[-1].size:,} was slower than it allows."
        is_through = whole and whole[-1].size == max(plan.each_size()) and not ending
        larger = plan.sizes_beyond() if is_through and not (model and model.growth) else ()
        sizes = plan.family.type.sizes
        has_one_size = sizes.smallest == sizes.largest
        return cls(method, tuple(rows), model, ending, warning, has_one_size, larger)

    def predictions(self, sizes: Sequence[int] = ()) -> list[Prediction]:
        """For the sizes, or else for the doubling after the last that the model knows."""
        if not self.model:
            return []
        return [self.model.predict(size) for size in sizes or [2 * self.model.sizes[-1]]]

    def curve(self) -> list[Prediction]:
        """Points along the model to plot, up to one doubling further or a hundredfold the time."""
        if not (self.model and self.model.growth):
            return []
        first, last = self.model.sizes[0], self.model.sizes[-1]
        points = map(self.model.predict, np.geomspace(first, 2 * last, 40).tolist())
        return [each for each in points if each.seconds <= 100 * self.model.predict(last).seconds]

    def sentences(self, sizes: Sequence[int] = ()) -> list[str]:
        said = ["No model yet: it takes two sizes at which every run was completed."]
        if self.has_one_size:
            said = ["The board has one size, so there is no model: try other shares of pins."]
        elif self.model:
            said = [_model_in_words(self.model)]
            said += [_prediction_in_words(each, self.model) for each in self.predictions(sizes)]
        if self.larger_sizes:
            said.append(f"Run larger sizes, such as {_listed(self.larger_sizes)}.")
        return [*said, *filter(None, [self.ending, self.warning])]

    def model_as_json(self, sizes: Sequence[int] = ()) -> dict[str, Any]:
        data: dict[str, Any] = {"method": self.method, "model": None}
        if model := self.model:
            slope = "exponent" if model.law is Law.POWER else "rate"
            data["model"] = {
                "law": model.law.value,
                "formula": str(model),
                "fixed_cost": model.fixed_cost,
                "shows_growth": model.growth is not None,
                "coefficient": model.coefficient,
                slope: model.slope,
                f"{slope}_ci95": model.slope_margin,
                "sizes": model.sizes,
                "settled": model.settled,
                "predictions": [asdict(each) for each in self.predictions(sizes)],
            }
        return data | {"notes": self.sentences(sizes), "larger_sizes": self.larger_sizes}


def _model_in_words(model: Model) -> str:
    fitted = f"fitted to sizes {_listed(model.sizes)}"
    if model.growth is None:
        cost = time_text(model.fixed_cost)
        return f"The sizes show no growth yet beyond a fixed cost of about {cost}, {fitted}."
    said = f"{model.law.capitalize()}: time ≈ {model}, {fitted}."
    if not model.settled:
        said += " Growth has not settled yet, so larger sizes may change the model."
    return said


def _prediction_in_words(prediction: Prediction, model: Model) -> str:
    size, time, last = prediction.size, time_text(prediction.seconds), model.sizes[-1]
    if model.growth is None:
        reason = "to start and to write the board"
        return f"Size {size:,} should take at least {time}, {reason}, and maybe far more."
    interval = f"{time_text(prediction.low)} to {time_text(prediction.high)}"
    said = f"Size {size:,} should take {time} ({interval})"
    if size > 2 * last and round(model.growth.shortfall, 2):
        said += f", if from {2 * last:,} on it grows as N², like the board"
    if size > _FAR * last:
        said += ". That is far beyond the sizes measured, where a method may work differently"
    return f"{said}."


def _listed(sizes: Sequence[int]) -> str:
    return in_words([f"{size:,}" for size in sizes], most=20)


@dataclass(frozen=True)
class Findings:
    plan: Plan
    series: tuple[Series, ...]

    @property
    def rows(self) -> list[Row]:
        return [row for series in self.series for row in series.rows]

    @property
    def extended_sizes(self) -> tuple[int, ...]:
        """The plan's sizes and larger ones, where a method needs those to show growth."""
        larger = max(series.larger_sizes for series in self.series)
        return larger and (*self.plan.each_size(), *larger)

    def settings_text(self, method: str) -> str:
        """As `--set` takes them, with those that were left at their defaults."""
        return f"Settings: {', '.join(settings_text(self.plan.all_settings_of(method))) or 'none'}."

    def label(self, method: str) -> str:
        """Where all are variants of one method, only what tells them apart."""
        name, _, own = method.partition(" ")
        is_shared = all(each.partition(" ")[0] == name for each in self.plan.methods)
        return own if own and is_shared else method

    @property
    def comparison(self) -> list[str]:
        """Settings side by side, best first, at the largest size that all of them have run."""
        whole = [{r.size: r for r in s.rows if r.runs == self.plan.runs} for s in self.series]
        sizes = set.intersection(*map(set, whole))
        if not (self.plan.compares_settings and sizes and len(whole) > 1):
            return []
        first, *others = sorted((each[max(sizes)] for each in whole), key=_standing)
        lines = [f"{self.label(row.method)}: {_outcome(row, first)}." for row in (first, *others)]
        return [f"At size {first.size:,}, best first:", *lines]

    @property
    def footnotes(self) -> list[str]:
        return [_TOO_LOW] if any(row.too_low for row in self.rows) else []


def _standing(row: Row) -> tuple[int, float]:
    return -row.completed, row.mean or row.cost_left or 0


def _outcome(row: Row, best: Row) -> str:
    if row.completed < row.runs or not (row.mean and best.mean):
        left = (
            "" if row.cost_left is None else f", unfinished at a mean cost of {row.cost_left:,.1f}"
        )
        return f"{row.completed} of {row.runs} completed{left}"
    time = time_text(row.mean, row.ci95)
    if row is best:
        return time
    is_clear = row.ci95 and best.ci95 and row.mean - row.ci95 > best.mean + best.ci95
    doubt = "" if is_clear else ", which may be chance"
    return f"{time}, {row.mean / best.mean:,.2f} times as long{doubt}"


def row_as_json(row: Row) -> dict[str, Any]:
    return asdict(row) | {"too_low": row.too_low}


def row_as_text(row: Row) -> list[str]:
    """The cells under `COLUMNS`."""
    mean = _UNKNOWN if row.mean is None else time_text(row.mean, row.ci95)
    return [
        f"{row.size:,}",
        f"> {mean}" if row.too_low else mean,
        _UNKNOWN if row.median is None else time_text(row.median),
        _UNKNOWN if row.tested is None else f"{row.tested:,.0f}",
        _UNKNOWN if row.ratio is None else f"{'> ' * row.too_low}{row.ratio:,.2f}",
        f"{row.completed} of {row.runs}",
    ]


def time_text(seconds: float, margin: float | None = None) -> str:
    """Three digits, in the unit that suits them.

    >>> time_text(0.0012345, 0.0002), time_text(100), time_text(7200), time_text(1e20)
    ('1.23 ± 0.20 ms', '100 s', '2.00 h', '3.2e+12 years')
    """
    fitting = (each for each in _UNITS if seconds >= each[1] * (1 if each[0] == "s" else 2))
    unit, length = next(fitting, ("ms", 0.001))
    number = seconds / length
    if number >= 1e6:
        return f"{number:.1e} {unit}"
    decimals = sum(number < bound for bound in (100, 10, 1))
    spread = "" if margin is None else f" ± {margin / length:,.{decimals}f}"
    return f"{number:,.{decimals}f}{spread} {unit}"
