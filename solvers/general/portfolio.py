"""Lets the two engines take turns, and reports each solution once."""

from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from itertools import chain

from matrixpuzzles.model.values import Values
from matrixpuzzles.search.contract import Options
from matrixpuzzles.search.enumeration import each_once
from matrixpuzzles.search.slices import Contender, take_turns

from ..jit.loading import load
from .problem import Problem
from .propagation.store import TooLargeError
from .reports import EngineReport, Reports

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
) -> Reports:
    """Find each solution once, until there are no more or `limit` is reached."""
    from .propagation.engine import propagate
    from .propagation.layout import StoreLayout

    try:
        layout = StoreLayout(problem)
    except TooLargeError:
        return each_once(_by_cpsat(problem, domain, options, limit), limit)
    if limit is None or limit > _MOST_RACED or options.watched:
        return propagate(layout, options, limit, keep)
    # On boards of houses CP-SAT seldom wins, so it gets no core of its own and few turns.
    has_houses = layout.network.has_houses
    alone = replace(options, workers=1)
    propagation = propagate(layout, options if has_houses else alone, limit, True)
    cpsat = _by_cpsat(problem, domain, alone if has_houses else options, limit)
    return each_once(_race(propagation, cpsat, _LEAD_ON_HOUSES if has_houses else 1), limit)


def _by_cpsat(problem: Problem, domain: Values, options: Options, limit: int | None) -> Reports:
    try:
        for _ in load(f"{__package__}.cpsat.engine"):
            yield EngineReport(preparing=True)
    except ImportError:
        raise NeedsCpSatError from None
    from .cpsat.engine import solve

    yield from solve(problem, domain, options, limit)


def _race(propagation: Reports, cpsat: Reports, lead: int) -> Reports:
    """Propagation gets `lead` slices for each of the other's."""

    def if_installed() -> Reports:
        with suppress(NeedsCpSatError):
            yield from cpsat

    with (
        Contender(propagation, lead) as leader,
        closing(take_turns(Contender(if_installed()), leader)) as turns,
    ):
        for report in chain(leader.turn(_HEAD_START * lead), turns):
            yield report
            if report.exhausted:
                return
