"""Patterns that would give a puzzle two solutions. They hold only where it has one."""

from collections.abc import Iterator
from operator import attrgetter

from ..masks.bits import bits, ranks_in, tight_sets, union
from ..masks.constraint_reading import House
from ..masks.position import Position
from ..masks.rectangles import (
    Rectangle,
    entered_rectangles,
    may_rely_on_uniqueness,
    open_rectangles,
)
from ..step import Part, Step
from ..technique import Example, Findings, technique

_LATIN = attrgetter("is_latin")
_EXTRAS = -1  # stands for a slot, in a subset that has the extras for one of its cells
_SUBSET_SIZES = (2, 3, 4, 5)
_WHY = (
    "Four cells in two rows, two columns and two boxes cannot hold just two values, or these could "
    "be swapped for a second solution."
)


@technique(
    "Unique rectangle",
    4.5,
    Example("361...84...8.3.65.5..846137..736.9.4614..83.5.....4..61.64.2..3...5.3.6....67...."),
    _LATIN,
    about=f"{_WHY} If three of them have only those two candidates, the fourth must take another.",
)
def one_way_out(position: Position) -> Findings:
    for rectangle in open_rectangles(position):
        yield from _lone_roof(position, rectangle)


def _lone_roof(position: Position, rectangle: Rectangle) -> Iterator[Step]:
    if len(roofs := rectangle.roofs) == 1:
        reason = f"Only {position.say.slots(roofs[0])} can take something else."
        yield _step(position, rectangle, reason, rectangle.pattern & roofs[0])


@technique(
    "Unique rectangle type 2",
    4.6,
    Example("85.7..124.3.81..761...2..38..3196.57.1534..696..25.341..8....123...817955.1.72.83"),
    _LATIN,
    about=f"{_WHY} If the only other candidate is one same value, one of the corners that have it "
    "takes it, and no cell that sees them all can. With opposite corners this is also known as "
    "type 5.",
)
def one_extra_value(position: Position) -> Findings:
    for rectangle in open_rectangles(position):
        yield from _lone_extra(position, rectangle)


def _lone_extra(position: Position, rectangle: Rectangle) -> Iterator[Step]:
    say, extras = position.say, rectangle.extras
    is_one_value = extras.bit_count() > 1 and _ranks(position, extras).bit_count() == 1
    if is_one_value and (remove := position.excluded_by(extras)):
        reason = f"That makes {say.any_slot(extras)} a {say.values(extras)}."
        yield _step(position, rectangle, reason, remove)


@technique(
    "Unique rectangle type 4",
    4.6,
    Example("71.64...36..1...8.5..9...1625146.83.8973516244368....11645..372382716945975234168"),
    _LATIN,
    about=f"{_WHY} Say that two corners have only those values, and that a house must put one of "
    "them in the other two corners. These two then lose the second value.",
)
def locked_in_the_roofs(position: Position) -> Findings:
    say = position.say
    for rectangle, roof, house in _roofs_in_a_house(position):
        for plane in rectangle.planes:
            remove = rectangle.pattern & roof & ~plane
            if remove and _is_confined(position, house, roof & plane):
                reason = (
                    f"In {house.name}, {say.values(roof & plane)} must go in "
                    f"{say.any_slot(roof)}, so the other one has to avoid both values."
                )
                yield _step(position, rectangle, reason, remove)


@technique(
    "Unique rectangle type 3",
    4.7,
    Example("71.64...36..1...8.5..9...1625146.83.8973516244368....11645..372382716945975234168"),
    _LATIN,
    about=f"{_WHY} If two corners side by side have further candidates, one of these is true, so "
    "that they count as one cell. It can make a naked pair, triple or quad with other cells of a "
    "house that has both corners.",
)
def extras_in_a_subset(position: Position) -> Findings:
    layout, say = position.layout, position.say
    for rectangle, roof, house in _roofs_in_a_house(position):
        others = layout.slots_in(position.open & house.mask & ~roof)
        cells = {_EXTRAS: _ranks(position, rectangle.extras)}
        cells |= {slot: position.options[slot] for slot in others}
        for size in _SUBSET_SIZES[: max(0, len(others) - 1)]:
            for (first, *slots), ranks in tight_sets(cells, size):
                if first != _EXTRAS:
                    break
                partners = position.open & layout.covering(slots)
                subset, planes = partners | rectangle.extras, layout.value_masks
                locked = (planes[rank] for rank in ranks_in(ranks))
                if remove := union(position.excluded_by(subset & each) & each for each in locked):
                    reason = (
                        f"Hence {say.any_slot(roof)} is {say.any_value(rectangle.extras)}, and "
                        f"with {say.slots(partners)} uses up {say.values(subset)} in {house.name}."
                    )
                    yield _step(position, rectangle, reason, remove, partners=partners)


@technique(
    "Unique rectangle type 6",
    4.7,
    Example("87.436.9.96.81.347134..76..5216.387.648.7..3.7931.8.62.17...9.6.56...71..89761..3"),
    _LATIN,
    about=f"{_WHY} Say that two opposite corners have only those values, and that one of them has "
    "no place outside the rectangle in both its rows, or in both its columns. The other two "
    "corners then lose that value.",
)
def x_wing_in_a_rectangle(position: Position) -> Findings:
    say = position.say
    for rectangle in open_rectangles(position):
        if len(rectangle.roofs) != 2 or not rectangle.has_opposite_roofs:
            continue
        (a, b, c, d), roof = rectangle.corners, union(rectangle.roofs)
        for plane in rectangle.planes:
            for sides in ((a | b, c | d), (a | d, b | c)):
                first, second = (_confining(position, side & plane) for side in sides)
                if first and second and (remove := rectangle.pattern & roof & plane):
                    value = say.values(remove)
                    reason = (
                        f"In {first.name} and {second.name}, {value} fits only in the rectangle. "
                        f"A {value} in {say.any_slot(roof)} would bring that very pattern about."
                    )
                    yield _step(position, rectangle, reason, remove)
                    break


@technique(
    "Hidden rectangle",
    4.8,
    Example("...9..38.7.9..3.4...3.6..593764158925..392.6.9246..135.32..691.1..239.7.697841523"),
    _LATIN,
    about=f"{_WHY} Say that one corner has only those values. If one of them has no place outside "
    "the rectangle in the row and in the column of the opposite corner, that corner loses the "
    "other value.",
)
def hidden_rectangle(position: Position) -> Findings:
    say = position.say
    for rectangle in open_rectangles(position):
        for turn in range(4):
            floor, left, far, right = rectangle.corners[turn:] + rectangle.corners[:turn]
            for plane in rectangle.planes:
                remove = rectangle.pattern & far & ~plane
                if floor & rectangle.extras or not remove:
                    continue
                first = _confining(position, (far | left) & plane)
                if first and (second := _confining(position, (far | right) & plane)):
                    value, other = say.values(far & plane), say.values(remove)
                    reason = (
                        f"In {first.name} and {second.name}, {value} fits only in the rectangle. "
                        f"If {say.slots(far)} were {other}, {say.slots(left | right)} would be "
                        f"{value}, and {say.slots(floor)} would be {other}."
                    )
                    yield _step(position, rectangle, reason, remove)


@technique(
    "Avoidable rectangle",
    4.8,
    Example(
        "38.92651.59.17823...2453.9.92.58.4638..649.52645.3.9....9.64..5.5.89..4.4.8315.29",
        entries="r2c1 r2c5 r3c5",
    ),
    _LATIN,
    about=f"{_WHY} That goes for cells that you have filled too, as long as none of the four is a "
    "given. The corners that are still empty must not complete the pattern.",
)
def avoidable_rectangle(position: Position) -> Findings:
    for rectangle in entered_rectangles(position):
        yield from _lone_roof(position, rectangle)
        yield from _lone_extra(position, rectangle)


def _ranks(position: Position, nodes: int) -> int:
    return union(1 << node % position.layout.width for node in bits(nodes))


def _roofs_in_a_house(position: Position) -> Iterator[tuple[Rectangle, int, House]]:
    for rectangle in open_rectangles(position):
        if len(rectangle.roofs) == 2:
            roof = union(rectangle.roofs)
            for house in position.layout.full_houses:
                if house.mask & roof == roof:
                    yield rectangle, roof, house


def _is_confined(position: Position, house: House, nodes: int) -> bool:
    """Whether the house must have their value in one of the nodes."""
    plane = position.layout.value_masks[(nodes.bit_length() - 1) % position.layout.width]
    return not position.alive & house.mask & plane & ~nodes


def _confining(position: Position, nodes: int) -> House | None:
    """A line, if one will do."""
    around = (house for house in position.layout.full_houses[::-1] if house.mask & nodes == nodes)
    return next((house for house in around if _is_confined(position, house, nodes)), None)


def _step(
    position: Position, rectangle: Rectangle, reason: str, remove: int, *, partners: int = 0
) -> Step:
    say, corners = position.say, position.say.slots(rectangle.area)
    aside = ", none of which is a given," if rectangle.pattern & position.placed else ""
    return position.step(
        f"Look at the rectangle {corners}.",
        f"If {corners}{aside} held only {say.values(rectangle.pattern)}, these could be swapped "
        f"for a second solution, and this puzzle has just one. {reason}",
        area=rectangle.area,
        pattern=rectangle.pattern | rectangle.extras | partners,
        marked=position.marking(Part.FIN, rectangle.extras & ~remove)
        + position.marking(Part.SET, partners),
        remove=remove,
    )


@technique(
    "Bivalue universal grave",
    5.6,
    Example("63.4..1.43.6.615..2..6..516243...165"),
    about="If every empty cell had two candidates, and every value two places in each house, the "
    "puzzle would have two solutions or none. So where a single candidate is all that keeps the "
    "board from that state, it is true.",
)
def bivalue_grave(position: Position) -> Findings:
    """Where every unit has two candidates, the other half of any solution is a solution too."""
    if not may_rely_on_uniqueness(position) or position.open & position.layout.ruled:
        return
    crowded = [slot for slot, each in enumerate(position.options) if each.bit_count() > 2]
    if len(crowded) != 1:
        return
    cell, say = position.layout.slot_masks[crowded[0]], position.say
    for node in bits(position.open & cell):
        rest = position.open & ~(1 << node)
        if all((unit & rest).bit_count() == 2 for unit in position.open_units):
            yield position.step(
                f"Every empty cell but {say.slots(cell)} has two candidates.",
                f"Without {say.node(node)}, every cell would have two values and every value two "
                "places in each house. Such a grid has no solution or two, and this puzzle has "
                f"one. So {say.slots(cell)} is {say.values(1 << node)}.",
                area=cell,
                pattern=position.open,
                marked=position.marking(Part.FIN, 1 << node),
                place=1 << node,
            )
