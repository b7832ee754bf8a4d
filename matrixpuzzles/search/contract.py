"""What a solving method promises. Every front end drives methods through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..errors import PuzzleError, quoted
from ..model.cells import Board
from ..model.constraints.constraint import Clash
from ..model.constraints.primitives import Allowed, Different, Pair, Stock, Sum
from ..model.puzzle import MatrixPuzzle
from .slices import Report

SettingValue: TypeAlias = bool | int | float | str

PLAIN_FORMS = (Sum, Different, Allowed, Pair, Stock)


@dataclass(frozen=True)
class Setting:
    """A knob of a method. Its type is that of its default; a text is one of its `choices`.

    >>> Setting("tries", "Boards tried in one slice.", 20, lowest=1, highest=99).checked("50")
    50
    """

    name: str
    help: str
    default: SettingValue
    lowest: float = 0
    highest: float = 1
    choices: tuple[str, ...] = ()
    only_if: tuple[str, SettingValue] | None = None  # it matters while that setting has that value

    def checked(self, value: SettingValue) -> SettingValue:
        """The value, or its text, as the right type."""
        text = str(value).strip().lower()
        if isinstance(self.default, bool):
            if text not in ("on", "off", "true", "false", "yes", "no", "1", "0"):
                raise PuzzleError(f"the setting {self.name} is on or off, not {quoted(text)}")
            return text in ("on", "true", "yes", "1")
        if isinstance(self.default, str):
            if text not in (known := {each.lower(): each for each in self.choices}):
                wanted = f"one of {', '.join(self.choices)}"
                raise PuzzleError(f"the setting {self.name} is {wanted}, not {quoted(text)}")
            return known[text]
        try:
            number = type(self.default)(text)
        except ValueError:
            number = float("nan")
        if not self.lowest <= number <= self.highest:
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            wanted = f"{kind} from {self.lowest:g} to {self.highest:g}"
            raise PuzzleError(f"the setting {self.name} is {wanted}, not {quoted(text)}")
        return number

    @property
    def condition(self) -> str:
        """`only_if`, as `--set` takes it."""
        return settings_text(dict([self.only_if]))[0] if self.only_if else ""

    def applies(self, values: Mapping[str, SettingValue]) -> bool:
        """Whether it has any effect, given the values of all its method's settings."""
        return self.only_if is None or values[self.only_if[0]] == self.only_if[1]


def settings_text(settings: Mapping[str, SettingValue]) -> list[str]:
    """Each as `--set` takes it."""
    return [
        f"{name}={('on' if value else 'off') if isinstance(value, bool) else value}"
        for name, value in settings.items()
    ]


@dataclass(frozen=True)
class Options:
    """What the user chose for one search.

    >>> Options(settings={"tries": 5}).value(Setting("tries", "Boards in a slice.", 20))
    5
    """

    seed: int = 0
    workers: int = 1
    settings: Mapping[str, SettingValue] = field(default_factory=dict)
    # Someone is watching: cut the work into slices so small that each shows a visible step.
    watched: bool = False
    # An enumeration may leave out a solution whose every value has been seen in its place.
    covering: bool = False
    # Someone draws the search at full speed: report the population, and the first generations
    # one by one.
    observed: bool = False

    def value(self, setting: Setting) -> Any:
        """The user's value for a setting, or its default; either way of the default's type."""
        return self.settings.get(setting.name, setting.default)


@dataclass(frozen=True, eq=False)
class Population:
    """The boards that a method holds at one moment, best first. It never changes afterwards."""

    costs: NDArray[np.int64]
    board: Callable[[int], Board]  # makes that of a member, by its place among the costs
    diversity: float  # the share of the free cells in which two members differ, on average


@dataclass(frozen=True)
class Progress(Report):
    """What a search yields after each slice of about 10 ms of work.

    `board` is the method's best so far, with the pins in place. It may be a live buffer: drivers
    copy it when they need to, so it must change only while the method runs, and never for the
    worse. `cost` estimates `MatrixPuzzle.cost` for it. 0 claims a solution, which the model checks.
    """

    board: Board | None = None
    cost: int | None = None
    tested: int = 0  # candidates tried since the search began
    clash: Clash | None = None  # a proof that there is no solution
    current: Board | None = None  # the board being worked on, for those who watch
    generation: int | None = None  # of a population
    mean_cost: float | None = None  # of a population
    method: str | None = None  # who is at work, where a method hands over to others
    preparing: bool = False  # loading or compiling, which does not count as searching
    waiting: bool = False  # for a library call that earlier slices paid for
    compiling: bool = False  # it is preparing, and that will take seconds
    population: Population | None = None  # only for a search that is watched or observed


PREPARING = Progress(preparing=True)


@dataclass(frozen=True)
class Tally(Report):
    """What an enumeration yields after each slice: the solutions that are new in it."""

    found: int = 0
    boards: Board | None = None  # (solution, row, column), when they were asked for
    preparing: bool = False
    waiting: bool = False


@dataclass(frozen=True)
class BatchAnswers:
    """For each puzzle of a batch: its solutions counted up to the limit, and the first of them."""

    counts: NDArray[np.int64]  # -1 where the method gave up, and an ordinary search must decide
    solutions: NDArray[np.uint8]
    tested: NDArray[np.int64]


class Method(ABC):
    """A way to solve puzzles. Offer an instance under the entry point `matrixpuzzles.methods`.

    Methods may share a name: the one of highest `priority` that does not refuse a puzzle takes it.
    An instance keeps no state; each search lives in its generator.
    For a whole example, see docs/extending.md.
    """

    name: ClassVar[str]
    summary: ClassVar[str]
    types: ClassVar[tuple[str, ...] | None] = None  # None: any type whose cells hold values
    # The forms of constraint that it heeds. It is never given a puzzle that has another. One that
    # only asks the puzzle for its cost may say `(object,)`.
    supports: ClassVar[tuple[type, ...]] = PLAIN_FORMS
    takes_holes: ClassVar[bool] = False
    priority: ClassVar[int] = 0
    settings: ClassVar[tuple[Setting, ...]] = ()
    proves: ClassVar[bool] = False  # given time, it ends with a solution or with a clash
    improves: ClassVar[bool] = False  # it betters a full board even where no solution exists
    counts: ClassVar[bool] = False  # it offers `enumerate`
    # Its `enumerate` needs no help: it heeds `Options.workers` and `Options.covering`, and copes
    # with pins that clash.
    counts_unaided: ClassVar[bool] = False
    batches: ClassVar[bool] = False  # it offers `solve_batch`

    def takes(self, puzzle_type: type[MatrixPuzzle]) -> bool:
        """Whether it is offered for puzzles of the type."""
        return puzzle_type.has_values if self.types is None else puzzle_type.type_name in self.types

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        """Why the method cannot take this puzzle of its type, if it cannot. It must be cheap."""
        return None

    def share(self, puzzle: MatrixPuzzle) -> int:
        """The slices that `auto` gives it in each round; 0 for none. The largest share starts."""
        return 0

    def prepare(self) -> Iterator[None]:
        """Load or compile what the method needs to start, yielding meanwhile. Cheap once done."""
        return iter(())

    def compile(self) -> Iterator[None]:
        """Like `prepare`, but also what only makes the method faster, or only some boards need."""
        return self.prepare()

    def stays_compiled(self) -> bool:
        """After `compile`: whether the next process will find its work done."""
        return True

    @abstractmethod
    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        """Search in slices, until a solution or a clash has been yielded or nothing is left to try.

        Only pins bind. Other values on the board are a starting point that may be ignored. Slices
        are measured in work, not time, so that a seed repeats its result. Nothing may go on
        using the processor for long while the generator is paused, or after it is closed.
        """

    def enumerate(
        self, puzzle: MatrixPuzzle, options: Options, limit: int | None, keep: bool
    ) -> Iterator[Tally]:
        """Find each solution once, in slices, and end when there are no more or `limit` is reached.

        With `keep`, the tallies carry the boards.
        """
        raise NotImplementedError

    def solve_batch(
        self, template: MatrixPuzzle, givens: NDArray[np.uint8], limit: int
    ) -> BatchAnswers:
        """Answer puzzles (puzzle, row, column) that differ only in their pins; 0 is empty."""
        raise NotImplementedError

    def run(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        """Prepare, then search."""
        for _ in self.prepare():
            yield PREPARING
        yield from self.search(puzzle, options)
