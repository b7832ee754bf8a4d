"""The first engine: propagation and search on bit masks, driven a slice at a time."""

import numpy as np

from matrixpuzzles.model.cells import EMPTY
from matrixpuzzles.search.contract import Options

from ...randomness import new_rng
from ..problem import Problem
from ..steps import ALL_RULED_OUT, SUMS_CLASH, Step, Steps
from .network import Network
from .search_kernel import advance
from .store import EXHAUSTED, NOBODY

_WORK_PER_SLICE = 1_500_000
_FIRST_PATIENCE = 50  # dead ends before the first restart
_KEPT_CELLS = 200_000  # of the solutions of one slice
_UNLIMITED = 2**60


def propagate(
    problem: Problem, network: Network, options: Options, limit: int | None, keep: bool
) -> Steps:
    """Find each solution once, until there are no more or `limit` is reached."""
    store, size = network.store, problem.size
    store["rng"] = new_rng(options.seed)
    store["patience"], store["blame_step"], store["best_open"] = _FIRST_PATIENCE, 1, size
    left = _UNLIMITED if limit is None else min(limit, _UNLIMITED)
    room = min(left, max(1, _KEPT_CELLS // problem.pins.size)) if keep else 0
    kept = np.empty((room, size), dtype=np.int64)
    while left:
        decisions, still_open = int(store["decisions"]), store["best_open"]
        stride = 1 if options.watched else _UNLIMITED
        outcome = advance(store, _WORK_PER_SLICE, stride, min(left, room or left), kept)
        found, exhausted = int(store["found"]), outcome == EXHAUSTED
        left -= found
        yield Step(
            found,
            kept[:found].copy() if keep else None,
            int(store["decisions"]) - decisions,
            exhausted,
            _reason(problem, network) if exhausted and not found else ALL_RULED_OUT,
            store["best"][:size].copy() if store["best_open"] < still_open else None,
            np.where(store["size"][:size] == 1, store["low"][:size], EMPTY),
        )
        if exhausted:
            return


def _reason(problem: Problem, network: Network) -> str:
    """Where no choice was made, the one dead end has a place."""
    store = network.store
    if store["decisions"]:
        return ALL_RULED_OUT
    if store["failed"] != NOBODY and (source := network.sources[int(store["failed"])]):
        return source.reason
    if store["emptied"] != NOBODY:
        return problem.no_value_for(store["emptied"])
    return SUMS_CLASH
