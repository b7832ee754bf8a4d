"""Finds what installed packages offer through entry points."""

import sys
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from typing import Any

from .errors import PuzzleError


@cache
def _installed() -> EntryPoints:
    return EntryPoints(entry_points())  # reading every package's metadata is slow: do it once


def load_group(group: str) -> list[Any]:
    """All that is offered under `matrixpuzzles.GROUP`. A broken plug-in is reported and skipped."""
    offered: list[Any] = []
    for point in _installed().select(group=f"matrixpuzzles.{group}"):
        try:
            found = point.load()
        except Exception as error:
            print(f"matrixpuzzles: skipped the plug-in {point.value}: {error}", file=sys.stderr)
        else:
            offered.extend(found if isinstance(found, list | tuple) else [found])
    return offered


def frontend(name: str) -> Any:
    """A function that needs Qt: `window` or `pictures`."""
    point = _installed().select(group="matrixpuzzles.frontend")[name]
    try:
        return point.load()
    except ImportError as error:
        raise PuzzleError(f"Qt cannot start: {error}. Install that system library") from error
