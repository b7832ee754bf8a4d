"""Wings: short chains through cells with few candidates."""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from ..masks.bits import bits, mask_of
from ..masks.position import Position
from ..technique import Example, Findings, technique


@technique(
    "XY-wing",
    4.2,
    Example("5.63.43.4.6..4..3.63.4.1.5..4.46.2.."),
    about="A cell with the candidates X and Y sees one cell with X and Z, and another with "
    "Y and Z. Whichever it takes, one of the other two is Z. No cell that sees both of them"
    " can be Z.",
)
def xy_wing(position: Position) -> Findings:
    say = position.say
    for pivot, chain, tips in _wings(position, 2):
        if remove := position.excluded_by(tips):
            yield position.step(
                f"Look at {say.slots(pivot)}, and at the cells with two candidates that it sees.",
                f"If {say.node(chain[2])} then {say.node(chain[0])}, and if {say.node(chain[3])} "
                f"then {say.node(chain[5])}. Either way {say.any_slot(tips)} is "
                f"{say.values(tips)}, which rules it out in any cell that sees both.",
                area=pivot,
                pattern=mask_of(chain),
                links=position.chain(chain),
                remove=remove,
            )


@technique(
    "XYZ-wing",
    4.4,
    Example("9278536..613249....8.671239.49328.6.27.496..3368715492.9658.32.85.13.9.673.96..5."),
    about="A cell with the candidates X, Y and Z sees one cell with X and Z, and another "
    "with Y and Z. One of the three is Z, so no cell that sees them all can be.",
)
def xyz_wing(position: Position) -> Findings:
    say = position.say
    for pivot, chain, tips in _wings(position, 3):
        third = pivot & ~mask_of(chain)
        if remove := position.excluded_by(tips | third):
            yield position.step(
                f"Look at {say.slots(pivot)}, and at the cells with two candidates that it sees.",
                f"{say.slots(pivot)} is {say.any_value(pivot)}. If {say.node(chain[2])} then "
                f"{say.node(chain[0])}, and if {say.node(chain[3])} then {say.node(chain[5])}. "
                f"In every case {say.any_slot(tips | third)} is {say.values(tips)}, which rules "
                "it out in any cell that sees all three.",
                area=pivot,
                pattern=mask_of(chain) | third,
                links=position.chain(chain[:3]) + position.chain(chain[:2:-1]),
                remove=remove,
            )


def _wings(position: Position, size: int) -> Iterator[tuple[int, list[int], int]]:
    """A pivot of so many candidates, two of which each force one same value in another cell."""
    layout, mate = position.layout, _mates(position)
    paired = mask_of(mate)
    for slot, options in enumerate(position.options):
        if options.bit_count() != size:
            continue
        pivot = options << slot * layout.width
        for x, y in combinations(bits(pivot), 2):
            lefts, rights = (bits(layout.conflicts[node] & paired & ~pivot) for node in (x, y))
            for left, right in product(lefts, rights):
                tips = 1 << mate[left] | 1 << mate[right]
                ranks = {node % layout.width for node in bits(tips | pivot & ~(1 << x | 1 << y))}
                if len(ranks) == 1:
                    yield pivot, [mate[left], left, x, y, right, mate[right]], tips


@technique(
    "W-wing",
    5.3,
    Example("231568479467.1.538895734126342195867758346291619...3....3.2.61..246.1..31.6.53..2"),
    needs=lambda layout: layout.full_houses,
    about="Two cells have the same two candidates, X and Y. If a house would have no place "
    "for X with both of them X, one of them is Y. No cell that sees both can be Y.",
)
def w_wing(position: Position) -> Findings:
    layout, say, mate = position.layout, position.say, _mates(position)
    width, options = layout.width, position.options
    for first, second in combinations(mate, 2):
        alike = (
            first % width == second % width and options[first // width] == options[second // width]
        )
        tips = 1 << mate[first] | 1 << mate[second]
        if not (alike and (remove := position.excluded_by(tips))):
            continue
        for house in layout.full_houses:
            left = position.open & house.mask & layout.value_masks[first % width]
            for a, b in permutations(bits(left)) if left.bit_count() == 2 else ():
                if layout.conflicts[first] >> a & layout.conflicts[second] >> b & 1:
                    chain = [mate[first], first, a, b, second, mate[second]]
                    value = say.values(left)
                    yield position.step(
                        f"Look at {say.slots(tips)}, which have the same two candidates.",
                        f"If {say.slots(tips)} were both {value}, {house.name} would have no place "
                        f"for {value}. One of them is therefore {say.values(tips)}, which rules "
                        "it out in any cell that sees both.",
                        area=tips,
                        pattern=mask_of(chain),
                        links=position.chain(chain),
                        remove=remove,
                    )


def _mates(position: Position) -> dict[int, int]:
    """For each candidate of a slot that has two, the other one."""
    mates = {}
    for slot, options in enumerate(position.options):
        if options.bit_count() == 2:
            first, second = bits(options << slot * position.layout.width)
            mates[first], mates[second] = second, first
    return mates
