"""Drives generators of slices: one to its outcome, or several in turns."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from typing import Any, Generic, Self, TypeVar


class Report:
    """What a solver yields after a slice."""

    preparing: bool
    waiting: bool

    @property
    def is_work(self) -> bool:
        """Whether it counts towards turns and budgets, which must not depend on the clock."""
        return not (self.preparing or self.waiting)


Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
ReportT = TypeVar("ReportT", bound=Report)

ONE_SLICE = 0  # as a share: a single slice, whether it is work or not


class Stepper(Generic[Item, Outcome]):
    """A generator that keeps what it returns, which a `for` loop would drop. `with` closes it.

    >>> def work():
    ...     yield "a slice"
    ...     return 42
    >>> with Stepper(work()) as steps:
    ...     list(steps), steps.outcome
    (['a slice'], 42)
    """

    outcome: Outcome  # once it has ended

    def __init__(self, slices: Generator[Item, None, Outcome]) -> None:
        self._slices, self.has_ended = slices, False

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Item:
        try:
            return next(self._slices)
        except StopIteration as end:
            if not self.has_ended:
                self.has_ended, self.outcome = True, end.value
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._slices.close()


def outcome_of(slices: Generator[Any, None, Outcome]) -> Outcome:
    """Run all the slices without a pause."""
    with Stepper(slices) as steps:
        for _ in steps:
            pass
    return steps.outcome


class Contender(Stepper[ReportT, Outcome]):
    """One of several that take turns, of `share` slices of work each.

    The end of one that `is_decisive` is the end of them all.
    """

    def __init__(
        self, slices: Generator[ReportT, None, Outcome], share: float = 1, is_decisive: bool = False
    ) -> None:
        super().__init__(slices)
        self.share, self.is_decisive = share, is_decisive

    def turn(self, slices: float | None = None) -> Iterator[ReportT]:
        """Pass on its share of slices, or as many as are asked for."""
        left = self.share if slices is None else slices
        for report in self:
            yield report
            left -= report.is_work
            if self.gives_way(report) or left <= 0:
                return

    def gives_way(self, report: ReportT) -> bool:
        """Asked after each slice: whether to end the turn early."""
        return False


def take_turns(*contenders: Contender[ReportT, Any]) -> Generator[ReportT, None, None]:
    """Round after round, until all have ended or a decisive one has. It closes them all."""
    with ExitStack() as stack:
        left = [stack.enter_context(each) for each in contenders]
        while left := [each for each in left if not each.has_ended]:
            for contender in left:
                yield from contender.turn()
                if contender.has_ended and contender.is_decisive:
                    return
