"""Candidates that are ruled out by every way of filling one cell, or of placing one value."""

from ..masks.layout import House
from ..masks.position import Findings, Position
from ..masks.wording import capitalised
from ..step import Step


def related_pair(position: Position) -> Findings:
    """Thermometers, dots and lines."""
    layout, say = position.layout, position.say
    for pair, demand in layout.demands.items():
        both = layout.covering(pair)
        for slot in sorted(pair):
            left = position.open & layout.slot_masks[slot]
            if left and (remove := position.excluded_by(left) & both):
                yield position.step(
                    "Related pair",
                    2.4,
                    f"Look at the rule that ties {say.slots(both)} together.",
                    f"A rule makes {say.slots(both)} {demand}, and {say.slot(slot)} can only be "
                    f"{say.any_value(left)}.",
                    area=both,
                    pattern=left,
                    remove=remove,
                )


def locked_candidates(position: Position) -> Findings:
    """Pointing comes before claiming, since boxes are listed before lines."""
    layout = position.layout
    for unit, house in layout.house_of.items():
        left = unit & position.open
        if left and (excluded := position.excluded_by(left)):
            for other in layout.houses:
                if left & other.mask == left and excluded & other.mask:
                    plane = layout.value_masks[(left.bit_length() - 1) % layout.width]
                    if remove := excluded & other.mask & plane:
                        yield _locked(position, house, other, left, remove)


def _locked(position: Position, house: House, other: House, left: int, remove: int) -> Step:
    value = position.say.values(left)
    return position.step(
        f"Locked candidates ({'claiming' if house.direction else 'pointing'})",
        2.8 if house.direction else 2.6,
        f"Look at where {value} can go in {house.name}.",
        f"In {house.name}, {value} can only go in {position.say.any_slot(left)}. Each of these is "
        f"also in {other.name}, which then has its {value}.",
        area=house.mask,
        pattern=left,
        remove=remove,
    )


def common_conflict(position: Position) -> Findings:
    """Locked candidates by any other rule, such as a knight's move."""
    layout, say = position.layout, position.say
    if not layout.ruled:
        return
    for unit in position.open_units:
        left = unit & position.open
        if left and (remove := position.excluded_by(left)):
            if house := layout.house_of.get(unit):
                look = f"Look at where {say.values(left)} can go in {house.name}."
                fact = (
                    f"{capitalised(house.name)} has its {say.values(left)} in {say.any_slot(left)}"
                )
            else:
                look = f"Look at the values that {say.slots(left)} can take."
                fact = f"{say.slots(left)} is {say.any_value(left)}"
            yield position.step(
                "Common conflict",
                2.9,
                look,
                f"{fact}. Whichever it is, the rules forbid the same thing.",
                area=house.mask if house else unit,
                pattern=left,
                remove=remove,
            )
