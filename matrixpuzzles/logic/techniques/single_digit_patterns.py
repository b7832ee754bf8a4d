"""One value, with few places in each of two houses."""

from collections.abc import Iterator
from itertools import combinations, product
from operator import attrgetter

from ..masks.bits import bits, lowest, mask_of
from ..masks.constraint_reading import House
from ..masks.overlay import overlay
from ..masks.position import Position
from ..step import Step
from ..technique import Example, Findings, Form, technique

_TWO_LINKS = {"Skyscraper": 4.0, "Two-string kite": 4.1, "Turbot fish": 4.2}


@technique(
    "Turbot fish",
    4.0,
    Example("1.28.65.46.9.4521845821...3385162749916473852247958..1524.8.1.67936214858615.4.27"),
    about="A value has just two places in each of two houses, and a place of the one sees a"
    " place of the other. These cannot both have the value, so one of the two far ends "
    "does. No cell that sees both far ends can.",
    forms=[
        Form(
            "Skyscraper",
            Example(
                "1.28.65.46.9.4521845821...3385162749916473852247958..1524.8.1.67936214858615.4.27"
            ),
            "A value has just two places in each of two parallel lines, and two of them are "
            "level. These cannot both have it, so one of the other two does. No cell that sees both"
            " of those can.",
        ),
        Form(
            "Two-string kite",
            Example(
                "...2319.693678452121.95634..2.51946.46.8231...9.4678.2...6482..6823957143..1726.."
            ),
            "A value has just two places in a row and two in a column, and one of each lies "
            "in the same box. These cannot both have it, so one of the far ends does. The cell that"
            " sees both far ends cannot.",
        ),
    ],
)
def two_strong_links(position: Position) -> Findings:
    """One value, with two places in each of two houses."""
    found = sorted(_turbots(position), key=lambda each: _TWO_LINKS[each[0]])
    say = position.say
    for name, first, second, chain in found:
        ends, inner = mask_of((chain[0], chain[3])), mask_of(chain[1:3])
        value = say.values(ends)
        yield position.step(
            f"Look at where {value} can go in {first.name} and {second.name}.",
            f"{value} has two places in {first.name} and two in {second.name}. "
            f"{say.slots(inner)} cannot both be {value}, which makes {say.any_slot(ends)} "
            f"a {value}, and rules it out in any cell that sees both.",
            area=first.mask | second.mask,
            pattern=ends | inner,
            links=position.chain(chain),
            remove=position.excluded_by(ends),
            name=name,
            rating=_TWO_LINKS[name],
        )


def _turbots(position: Position) -> Iterator[tuple[str, House, House, list[int]]]:
    layout = position.layout
    for plane in layout.value_masks:
        places = position.open & plane
        pairs = [
            (house, bits(left))
            for house in layout.full_houses
            if (left := places & house.mask).bit_count() == 2
        ]
        for (first, one), (second, other) in combinations(pairs, 2):
            for (a, b), (c, d) in product((one, one[::-1]), (other, other[::-1])):
                joined = layout.conflicts[b] >> c & 1 and len({a, b, c, d}) == 4
                if joined and position.excluded_by(1 << a | 1 << d):
                    name = _shape(position, first, second, 1 << b | 1 << c)
                    yield name, first, second, [a, b, c, d]


def _shape(position: Position, first: House, second: House, inner: int) -> str:
    if not (first.direction and second.direction):
        return "Turbot fish"
    if first.direction is not second.direction:
        return "Two-string kite"
    lines = (house for house in position.layout.full_houses if house.direction)
    return "Skyscraper" if any(line.mask & inner == inner for line in lines) else "Turbot fish"


def suspected(position: Position, *, surely: bool = False) -> Iterator[tuple[int, int]]:
    """The nodes of each value for which there may be a pattern, and those that it may rule out.

    A slow search asks for `surely`, which leaves out a value with too many ways to try.
    """
    for plane in position.layout.value_masks:
        suspects, is_proved = overlay(position.layout, position.open & plane)
        if suspects and (is_proved or not surely):
            yield plane, suspects


@technique(
    "Empty rectangle",
    4.3,
    Example("....2.17.8...1...3..1.7586.1.5..739..93...6...48......5..74.9..9......2..8..967.1"),
    attrgetter("is_latin"),
    about="In a box, a value fits only in one row and one column. Another line has just two "
    "places for it, one of them in that row. Then either the box has the value in the column, or "
    "the line has it at its far end, and the cell that sees both loses it.",
)
def empty_rectangle(position: Position) -> Findings:
    for plane, suspects in suspected(position):
        yield from position.found_within(plane, _empty_rectangles, plane, suspects)


def _empty_rectangles(position: Position, plane: int, suspects: int) -> Iterator[Step]:
    layout = position.layout
    units = [(house, position.open & plane & house.mask) for house in layout.full_houses]
    pairs = [(house, left) for house, left in units if left.bit_count() == 2]
    for node, (box, inside) in product(bits(suspects), units):
        near, far = inside & layout.conflicts[node], inside & ~layout.conflicts[node]
        if box.direction or inside >> node & 1 or not (near and far):
            continue
        for line, pair in pairs:
            start = pair & position.excluded_by(far) & ~inside
            if start and (end := (pair ^ start) & layout.conflicts[node] & ~inside):
                yield _empty_rectangle(position, box, line, (end, start, far, near))


def _empty_rectangle(position: Position, box: House, line: House, groups: tuple[int, ...]) -> Step:
    say, (end, start, far, near) = position.say, groups
    value = say.values(end)
    return position.step(
        f"Look at where {value} can go in {box.name} and {line.name}.",
        f"In {line.name}, {value} is in {say.any_slot(start | end)}. If it is in "
        f"{say.slots(start)}, then {box.name} must have it in {say.any_slot(near)}. Either way "
        f"{say.any_slot(end | near)} is {value}.",
        area=box.mask | line.mask,
        pattern=end | start | far | near,
        links=position.chain([*map(lowest, groups)]),
        marked=position.marking_groups(groups),
        remove=position.excluded_by(end | near),
    )
