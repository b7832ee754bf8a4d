"""What an experiment has found, as data and in words."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ..model.cells import in_words
from .growth import Law, Model, Prediction, fit
from .plan import Plan
from .statistics import Row

COLUMNS = ("N", "mean ± 95%", "median", "candidates", "ratio", "completed")
_TOO_LOW = "A mean marked > is too low: it leaves out runs that missed the limit."

_UNITS = (("years", 31_557_600), ("days", 86_400), ("h", 3_600), ("min", 60), ("s", 1))
_UNKNOWN = "–"


@dataclass(frozen=True)
class Series:
    """One method's rows by size, the model fitted to them, and why there are no more."""

    method: str
    rows: tuple[Row, ...]
    model: Model | None
    ending: str = ""
    warning: str = ""

    @classmethod
    def of(cls, method: str, rows: Sequence[Row], plan: Plan, ending: str) -> "Series":
        model = fit([row for row in rows if row.runs == plan.runs])
        warning = ""
        if model and rows[-1].mostly_missed and model.predict(rows[-1].size).high < plan.time_limit:
            warning = f"The model is too hopeful: size {rows[-1].size:,} was slower than it allows."
        return cls(method, tuple(rows), model, ending, warning)

    def predictions(self, sizes: Sequence[int] = ()) -> list[Prediction]:
        """For the sizes, or else for the doubling after the last that the model knows."""
        if not self.model:
            return []
        return [self.model.predict(size) for size in sizes or [2 * self.model.sizes[-1]]]

    def curve(self) -> list[Prediction]:
        """Points along the model to plot, up to one doubling further or a hundredfold the time."""
        if not self.model:
            return []
        first, last = self.model.sizes[0], self.model.sizes[-1]
        points = map(self.model.predict, np.geomspace(first, 2 * last, 40).tolist())
        return [each for each in points if each.seconds <= 100 * self.model.predict(last).seconds]

    def sentences(self, sizes: Sequence[int] = ()) -> list[str]:
        if self.model:
            used = in_words([f"{size:,}" for size in self.model.sizes], most=20)
            law = self.model.law.capitalize()
            said = [f"{law}: time ≈ {self.model}, fitted to sizes {used}."]
            if not self.model.settled:
                said.append("Growth has not settled yet, so larger sizes may change the model.")
        else:
            said = ["No model yet: it takes two sizes at which every run was completed."]
        for each in self.predictions(sizes):
            interval = f"{time_text(each.low)} to {time_text(each.high)}"
            said.append(f"Size {each.size:,} should take {time_text(each.seconds)} ({interval}).")
        return [*said, *filter(None, [self.ending, self.warning])]

    def model_as_json(self, sizes: Sequence[int] = ()) -> dict[str, Any]:
        data: dict[str, Any] = {"method": self.method, "model": None}
        if model := self.model:
            slope = "exponent" if model.law is Law.POWER else "rate"
            data["model"] = {
                "law": model.law.value,
                "formula": str(model),
                "coefficient": model.coefficient,
                slope: model.slope,
                f"{slope}_ci95": model.slope_margin,
                "sizes": model.sizes,
                "settled": model.settled,
                "predictions": [asdict(each) for each in self.predictions(sizes)],
            }
        return data | {"notes": self.sentences(sizes)}


@dataclass(frozen=True)
class Findings:
    plan: Plan
    series: tuple[Series, ...]

    @property
    def rows(self) -> list[Row]:
        return [row for series in self.series for row in series.rows]

    @property
    def footnotes(self) -> list[str]:
        return [_TOO_LOW] if any(row.too_low for row in self.rows) else []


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
