"""A small backtracking search. For everyday puzzles it ends before a solver could even load."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from random import Random

from ...search.job import Work
from .bits import bits
from .layout import Layout
from .position import Position
from .propagator import Propagator, Supports

_SLICE = 10_000  # units of effort, which are about a microsecond each


def solutions(
    position: Position, wanted: int, effort: int, rng: Random | None = None, like: int = 0
) -> Work[list[int] | None]:
    """Up to `wanted` solutions, as masks, or None if the effort did not suffice to tell.

    The nodes that are placed must not conflict. Those of `like` are tried first.
    """
    layout, supports = position.layout, position.supports
    found: list[int] = []
    stack = [(position.alive, position.placed)]
    start, pause_at = supports.work, supports.work + _SLICE
    while stack and len(found) < wanted:
        alive, placed = yield from settled(layout, supports, layout.narrowers, *stack.pop())
        if alive != placed:
            nodes = bits(_tightest(layout, supports, alive))
            if rng:
                rng.shuffle(nodes)
            nodes.sort(key=lambda node: like >> node & 1)
            stack += [(alive & layout.compatible[node], placed | 1 << node) for node in nodes]
        elif alive and layout.is_exact:
            found.append(alive)
        elif alive:
            supports.work += 200
            found += [alive] if layout.puzzle.with_board(layout.board(alive)).is_solved else []
        if supports.work - start > effort and stack and len(found) < wanted:
            return None
        if supports.work > pause_at:
            pause_at = supports.work + _SLICE
            yield False
    return found


def after_easy_steps(position: Position) -> Work[Position]:
    """After the easy steps that need no words: all of them, if the layout `eases_fully`."""
    layout, known = position.layout, (position.alive, position.placed)
    alive, placed = yield from settled(
        layout, position.supports, layout.narrowers, *known, easily=True
    )
    return replace(position, alive=alive, placed=placed)


def settled(
    layout: Layout,
    supports: Supports,
    propagators: Sequence[Propagator],
    alive: int,
    placed: int,
    *,
    easily: bool = False,
) -> Work[tuple[int, int]]:
    """What is alive and placed after singles, quotas and these propagators. Zeros if they clash."""
    pause_at, unsupported = (
        supports.work + _SLICE,
        supports.easily if easily else supports.unsupported,
    )
    seen = -1  # what was alive when the last round began
    while True:
        alive, placed = _singles(layout, supports, alive, placed)
        before, changed = alive, -1 if seen < 0 else alive ^ seen
        for propagator in propagators if alive else ():
            if not changed & propagator.mask:
                continue
            if ruled_out := unsupported(propagator, alive):
                alive, changed = alive ^ ruled_out & alive, changed | ruled_out
                if not alive & propagator.mask:
                    return 0, 0
            if supports.work > pause_at:
                pause_at = supports.work + _SLICE
                yield False
        seen = before
        for mask, most in layout.quotas:
            if (placed & mask).bit_count() > most:
                return 0, 0
            if (placed & mask).bit_count() == most:
                alive &= placed | ~mask
        if alive == before:
            return alive, placed


def _singles(layout: Layout, supports: Supports, alive: int, placed: int) -> tuple[int, int]:
    """Place each node that is alone in a unit, until no family has any more."""
    compatible, families, quiet = layout.compatible, layout.families, 0
    for family in cycle(families):
        supports.work += _work(layout, family.length)
        if (lone := family.lone(alive)) is None:
            return 0, 0
        before = alive
        if lone := lone ^ lone & placed:
            placed |= lone
            for node in bits(lone):
                alive &= compatible[node]
        quiet = quiet + 1 if alive == before else 0
        if quiet == len(families):
            break
    return alive, placed


def _tightest(layout: Layout, supports: Supports, alive: int) -> int:
    """What is left of an open unit with the fewest nodes."""
    for family in layout.families:
        supports.work += _work(layout, 4 * family.length)
        if pair := family.pair(alive):
            return pair
    supports.work += _work(layout, len(layout.units))
    left = (alive & unit for unit in layout.units)
    return min((each for each in left if each.bit_count() > 1), key=int.bit_count)


def _work(layout: Layout, units: int) -> int:
    return 3 + units * (1 + layout.count // 1_000) // 6
