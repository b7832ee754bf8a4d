"""Lets the two engines take turns, and reports each solution once."""

from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from itertools import islice

from matrixpuzzles.model.values import Values
from matrixpuzzles.search.contract import Options
from matrixpuzzles.search.enumeration import take_unseen

from ..jit.loading import load
from .problem import Problem
from .propagation.store import TooLargeError
from .reports import Step, Steps

_HEAD_START = 100  # slices for propagation before CP-SAT is even loaded
_LEAD_ON_HOUSES = 6
_MOST_RACED = 1_000  # solutions; propagation lists them far faster

NEEDS_CPSAT = "a complete search of so many cells, values or rules needs the package ortools"


class NeedsCpSatError(Exception):
    """The problem is too large for propagation, and OR-Tools is not there."""


@cache
def has_cpsat() -> bool:
    """OR-Tools has no wheel for some systems."""
    with suppress(ImportError):
        return find_spec("ortools") is not None
    return False


def explore(
    problem: Problem,
    domain: Values,
    options: Options,
    limit: int | None,
    keep: bool,
) -> Steps:
    """Find each solution once, until there are no more or `limit` is reached."""
    from .propagation.engine import propagate
    from .propagation.layout import Layout

    try:
        layout = Layout(problem)
    except TooLargeError:
        return _each_once(_learn(problem, domain, options, limit), limit)
    if limit is None or limit > _MOST_RACED or options.watched:
        return propagate(layout, options, limit, keep)
    # On boards of houses CP-SAT seldom wins, so it gets no core of its own and few turns.
    has_houses = layout.network.has_houses
    alone = replace(options, workers=1)
    propagation = propagate(layout, options if has_houses else alone, limit, True)
    learning = _learn(problem, domain, alone if has_houses else options, limit)
    return _each_once(_race(propagation, learning, _LEAD_ON_HOUSES if has_houses else 1), limit)


def _learn(problem: Problem, domain: Values, options: Options, limit: int | None) -> Steps:
    try:
        for _ in load(f"{__package__}.cpsat.engine"):
            yield Step(preparing=True)
    except ImportError:
        raise NeedsCpSatError from None
    from .cpsat.engine import learn

    yield from learn(problem, domain, options, limit)


def _race(propagation: Steps, learning: Steps, lead: int) -> Steps:
    """Propagation gets `lead` slices for each of the other's."""
    with closing(propagation), closing(learning):
        yield from islice(propagation, _HEAD_START * lead)
        with suppress(NeedsCpSatError):
            for step in learning:
                yield step
                if not (step.preparing or step.waiting):
                    yield from islice(propagation, lead)
        yield from propagation


def _each_once(steps: Steps, limit: int | None) -> Steps:
    seen: set[bytes] = set()
    with closing(steps):
        for step in steps:
            if step.solutions is not None:
                new = take_unseen(step.solutions, seen, limit)
                step = replace(step, found=len(new), solutions=step.solutions[new])
            yield step
            if step.exhausted or len(seen) == limit:
                return
