"""The first engine: propagation and search on bit masks, driven a slice at a time."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from typing import cast

import numpy as np

from matrixpuzzles.search.contract import Options

from ...jit.dispatch import Kernel
from ..reports import ALL_RULED_OUT, EngineReport, Reports
from .layout import StoreLayout
from .search_kernel import advance
from .searcher import Searcher
from .store import recycle

_WORK_PER_SLICE = 4_000_000
_KEPT_CELLS = 200_000  # of the solutions of one slice
_UNLIMITED = 2**60


def propagate(layout: StoreLayout, options: Options, limit: int | None, keep: bool) -> Reports:
    """Find each solution once, until there are no more or `limit` is reached.

    With several workers, each that has no work takes a branch from another between two slices.
    """
    left = _UNLIMITED if limit is None else min(limit, _UNLIMITED)
    room = min(left, max(1, _KEPT_CELLS // layout.network.problem.pins.size)) if keep else 0
    origin = Searcher(layout, layout.network.candidates, options.seed, room)
    if options.covering:
        origin.cover()
    workers = 1 if options.watched or options.covering else options.workers
    searchers, seeds, fewest_open = [origin], count(options.seed + 1), layout.size
    pool: ThreadPoolExecutor | None = None
    with ExitStack() as stack:
        stack.callback(recycle, origin.store)
        while left and searchers:
            tested = _advance_all(searchers, pool, 1 if options.watched else _UNLIMITED, left)
            found = min(left, sum(each.found for each in searchers))
            left -= found
            solutions = np.concatenate([each.solutions for each in searchers])[:found]
            leader = min(searchers, key=lambda each: each.fewest_open)
            fullest = leader.fullest if leader.fewest_open < fewest_open else None
            fewest_open = min(fewest_open, leader.fewest_open)
            searchers = [each for each in searchers if not each.is_exhausted]
            yield EngineReport(
                found,
                solutions if keep else None,
                tested=tested,
                exhausted=not searchers,
                reason=ALL_RULED_OUT if searchers or found else origin.reason,
                fullest=fullest,
                current=origin.current if options.watched else None,
            )
            # Interpreted kernels hold the interpreter's lock, so a second one would gain nothing.
            if 0 < len(searchers) < workers and cast(Kernel, advance).is_compiled:
                pool = pool or stack.enter_context(ThreadPoolExecutor(workers - 1))
                for each in searchers[: workers - len(searchers)]:
                    searchers += filter(None, [each.split(next(seeds))])


def _advance_all(
    searchers: list[Searcher], pool: ThreadPoolExecutor | None, decisions: int, wanted: int
) -> int:
    """The slice ends for all when it ends for one, so that no core waits. It counts decisions."""

    def advance_one(searcher: Searcher) -> int:
        made = searcher.advance(decisions, wanted)
        for each in searchers:
            each.allow(0)
        return made

    for each in searchers:
        each.allow(_WORK_PER_SLICE)
    others = [pool.submit(advance_one, each) for each in searchers[1:]] if pool else []
    return advance_one(searchers[0]) + sum(each.result() for each in others)
