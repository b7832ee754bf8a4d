"""Cells of two houses that need every value they have: a subset bent around a crossing."""

from collections.abc import Iterator
from operator import attrgetter

from ..masks.almost_locked import CellSet, cell_sets, most_values
from ..masks.bits import union
from ..masks.constraint_reading import House
from ..masks.position import Position
from ..step import Part, Step
from ..technique import Example, Findings, technique

_MOST_IN_THE_CROSSING, _MOST_VALUES_OF_AN_ARM = 3, 6


@technique(
    "Sue de Coq",
    6.6,
    Example("3685...215741...6.192.6354.859..1.3.631....5.427635189946357812713286495285.1..7."),
    attrgetter("is_latin"),
    about="Take two or three cells where a line crosses a box, some more in the line, and some in "
    "the box, so that the last two lots share none of the first's values. If there are only as "
    "many values as cells, every value is used. Each goes from the rest of the house that it is "
    "confined to.",
)
def sue_de_coq(position: Position) -> Findings:
    """The fewest cells come first."""
    layout, found = position.layout, []
    most = min(most_values(layout), _MOST_VALUES_OF_AN_ARM)
    arms = {
        house: [
            each
            for each in cell_sets(layout, position.open & house.mask, most)
            if 0 < each.surplus < _MOST_IN_THE_CROSSING
        ]
        for house in layout.full_houses
    }
    order = {house: index for index, house in enumerate(arms)}
    for first, others in layout.crossings.items():
        for second in (each for each in others if order.get(each, 0) > order[first]):
            for parts in _patterns(position, first.mask & second.mask, arms[first], arms[second]):
                found.append((sum(each.size for each in parts), (first, second), parts))
        yield None
    told = 0
    for _, houses, parts in sorted(found, key=lambda each: each[0]):
        if (remove := _ruled_out(position, *parts)) & ~told:
            told |= remove
            yield _step(position, houses, parts, remove)


def _patterns(
    position: Position, crossing: int, firsts: list[CellSet], seconds: list[CellSet]
) -> Iterator[tuple[CellSet, CellSet, CellSet]]:
    """The arms must take from the core just as many values as it has to spare."""
    for core in cell_sets(position.layout, position.open & crossing, 2 * _MOST_VALUES_OF_AN_ARM):
        if not 1 < core.size <= _MOST_IN_THE_CROSSING or core.surplus < 2:
            continue
        others = _takers(core, seconds)
        for one, taken in _takers(core, firsts) if others else ():
            for other, also_taken in others:
                is_apart = not (one.ranks & other.ranks & core.ranks or one.nodes & other.nodes)
                if taken + also_taken == core.surplus and is_apart:
                    yield core, one, other


def _takers(core: CellSet, arms: list[CellSet]) -> list[tuple[CellSet, int]]:
    """Those that must hold some of the core's values, and at least how many."""
    foreign = ~core.ranks
    return [
        (arm, taken)
        for arm in arms
        if not arm.nodes & core.nodes
        and 0 < (taken := arm.size - (arm.ranks & foreign).bit_count()) < core.surplus
    ]


def _ruled_out(position: Position, core: CellSet, one: CellSet, other: CellSet) -> int:
    return union(
        position.excluded_by((core.nodes | arm.nodes) & plane) & plane
        for arm, opposite in ((one, other), (other, one))
        for rank, plane in enumerate(position.layout.value_masks)
        if (arm.ranks | core.ranks & ~opposite.ranks) >> rank & 1
    )


def _step(
    position: Position, houses: tuple[House, House], parts: tuple[CellSet, ...], remove: int
) -> Step:
    say, (core, one, other) = position.say, (each.nodes for each in parts)
    first, second = (house.name for house in houses)
    twice = union(plane & one for plane in position.layout.value_masks if plane & other)
    repeats = f"only {say.values(twice)} can come twice" if twice else "no value can come twice"
    return position.step(
        f"Look at the values of {say.slots(core)}, where {second} crosses {first}.",
        f"{say.slots(core)} can hold {say.values(core)}. In {first}, {say.slots(one)} can only "
        f"hold {say.values(one)}; in {second}, {say.slots(other)} only {say.values(other)}. In "
        f"these {sum(each.size for each in parts)} cells {repeats}, so it takes all of the values "
        "to fill them.",
        area=core,
        pattern=core | one | other,
        marked=position.marking(Part.SET, core, one, other),
        remove=remove,
    )
