"""Gathers a search's many small steps into slices."""

from collections.abc import Iterator

from matrixpuzzles.search.contract import Progress

from ..incumbent import Incumbent

SLICE = 10_000_000
"""The work in a slice. Steps count their work in nanoseconds of a typical machine."""

_STEP_OVERHEAD = 20_000


def in_slices(steps: Iterator[int], incumbent: Incumbent, watched: bool) -> Iterator[Progress]:
    """Run steps, each of which yields the work it did, until the incumbent holds a solution."""
    work = 0
    for done in steps:
        work += done + _STEP_OVERHEAD
        if incumbent.cost == 0:
            break
        if work >= SLICE or watched:
            work = 0
            yield incumbent.progress()
    yield incumbent.progress()
