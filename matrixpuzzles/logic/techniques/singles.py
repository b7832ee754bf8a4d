"""Values that have one place, and cells that have one value."""

from collections import Counter

from ...model.cells import capitalised
from ..masks.bits import bits, lowest, mask_of, union
from ..masks.constraint_reading import House
from ..masks.nodes import touch
from ..masks.position import Position
from ..step import Step
from ..technique import Example, Findings, technique


@technique(
    "Full house",
    1.0,
    Example("423131422.141423"),
    about="A row, column or box with one empty cell lacks just one value. That value goes there.",
)
def last_cell(position: Position) -> Findings:
    for house in position.layout.exact_houses:
        if (left := position.open & house.mask).bit_count() == 1:
            slot, value = position.say.slots(left), position.say.values(left)
            yield position.step(
                f"{capitalised(house.name)} is nearly complete.",
                f"The only value missing from {house.name} is {value}, so {slot} is {value}.",
                area=house.mask,
                pattern=left,
                place=left,
            )


@technique(
    "Hidden single",
    1.2,
    Example("42313142..14..23"),
    about="Take one value, and one row, column or box that still lacks it. If all its other "
    "cells are filled, or see that value already, the value goes in the one that is left.",
)
def hidden_single(position: Position) -> Findings:
    candidates = position.open
    for unit, house in position.layout.house_of.items():
        is_path = position.layout.number_path and house.mask == position.layout.number_path.mask
        if not is_path and (unit & candidates).bit_count() == 1:
            yield _only_place(position, house, unit)


def _only_place(position: Position, house: House, unit: int) -> Step:
    layout, left = position.layout, unit & position.open
    slot, value = position.say.slots(left), position.say.values(left)
    empty = layout.covering(layout.slots_in(position.open & house.mask))
    same = position.placed & layout.value_masks[lowest(left) % layout.width]
    blockers = union(1 << node for node in bits(same) if layout.conflicts[node] & unit & empty)
    others = unit & empty & layout.allowed & ~left
    unseen = others & ~union(layout.conflicts[node] for node in bits(blockers))
    how = (
        f"touches a {value}"
        if layout.unequal and _all_touch(position, others, blockers)
        else "ruled out"
    )
    return position.step(
        f"One value has only one place left in {house.name}.",
        f"{_by_ties(position, unseen)}{capitalised(house.name)} needs its {value}, and every "
        f"other place there is taken or {how}. So {slot} is {value}.",
        area=house.mask,
        pattern=left | blockers,
        place=left,
        rating=1.5 if house.direction else 1.2,
    )


@technique(
    "Naked single",
    2.3,
    Example(".142...3..41.4.312...465.........12."),
    about="Take one cell, and strike out each value that it sees. If one value is left, it goes "
    "there.",
)
def naked_single(position: Position) -> Findings:
    layout = position.layout
    for slot, options in enumerate(position.options):
        if options.bit_count() == 1:
            left = options << slot * layout.width
            name, value = position.say.slot(slot), position.say.values(left)
            houses = [house for house in layout.houses if house.mask & left]
            yield position.step(
                f"Which values can {name} still take?",
                f"{_no_other_value(position, slot)}, so it is {value}.",
                area=union(house.mask for house in houses) | left,
                pattern=left,
                place=left,
            )


def _no_other_value(position: Position, slot: int) -> str:
    layout, say, own = position.layout, position.say, position.layout.slot_masks[slot]
    peers = position.placed & layout.peers[slot]
    unseen = (
        own & layout.allowed & ~position.open & ~union(layout.conflicts[n] for n in bits(peers))
    )
    if (
        slot in layout.unequal
        and not unseen
        and len(houses := [h for h in layout.houses if h.mask & own]) == 1
    ):
        inside = peers & houses[0].mask
        missing = (
            own
            & layout.allowed
            & ~position.open
            & ~union(layout.conflicts[n] for n in bits(inside))
        )
        if missing and _all_touch(position, missing, peers):
            rest = f", and {houses[0].name} has {say.values(inside)}" if inside else ""
            return f"{say.slot(slot)} touches {say.values(missing)}{rest}"
    return f"{_by_ties(position, unseen)}Every other value is ruled out for {say.slot(slot)}"


def _all_touch(position: Position, nodes: int, placed: int) -> bool:
    """Whether each of the nodes touches one of those placed that it conflicts with."""
    layout = position.layout
    return bool(nodes) and all(
        any(
            touch(layout.cells[node // layout.width][0], cell)
            for cell in layout.cells_in(layout.conflicts[node] & placed)
        )
        for node in bits(nodes)
    )


def _by_ties(position: Position, nodes: int) -> str:
    """Tells how a filled cell and a tie rule some of the nodes out, since no step did."""
    layout, say, losses = position.layout, position.say, Counter[tuple[int, str]]()
    for pair, ties in layout.ties.items() if nodes else ():
        both = layout.covering(pair)
        known = position.placed & both
        for tie in ties if known and nodes & both else ():
            parted = (
                node for node in bits(nodes & both) if tie.parts(layout.width, known, 1 << node)
            )
            if not (tie.is_drawn or tie.wants) or not (lost := mask_of(parted)):
                continue
            losses[known, tie.rule] |= lost
            nodes ^= lost
    return "".join(
        f"With {say.any_of(known)}, {rule} rules out {say.any_of(lost)}. "
        for (known, rule), lost in losses.items()
    )
