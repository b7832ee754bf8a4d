"""Candidates that are ruled out by every way of filling one cell, or of placing one value."""

from itertools import product

from ...model.cells import capitalised, in_words
from ..masks.bits import bits, lowest, union
from ..masks.constraint_reading import House
from ..masks.nodes import touch
from ..masks.position import Position
from ..step import Step
from ..technique import Example, Findings, Form, technique


@technique(
    "Locked candidates",
    2.6,
    Example("2.5..3.3.2.535..26..253.5263..143652"),
    needs=lambda layout: len(layout.houses) > 1,
    about="All the places of a value in one house also lie in a second one. The second then has "
    "its value there, and nowhere else.",
    forms=[
        Form(
            "Locked candidates (pointing)",
            Example(".........123......456" + "." * 60),
            "In a box, a value can only go in one row or column. It goes from the rest of that "
            "line.",
        ),
        Form(
            "Locked candidates (claiming)",
            Example("...123456" + "." * 72),
            "In a row or column, a value can only go in one box. It leaves the rest of that box.",
        ),
    ],
)
def locked_candidates(position: Position) -> Findings:
    """Pointing comes before claiming, since boxes are listed before lines."""
    layout = position.layout
    for left, excluded, unit in position.exclusions:
        if house := layout.house_of.get(unit):
            plane = layout.value_masks[(left.bit_length() - 1) % layout.width]
            for other in layout.houses:
                if left & other.mask == left and (remove := excluded & other.mask & plane):
                    yield _locked(position, house, other, left, remove)


def _locked(position: Position, house: House, other: House, left: int, remove: int) -> Step:
    value = position.say.values(left)
    return position.step(
        f"Look at where {value} can go in {house.name}.",
        f"In {house.name}, {value} can only go in {position.say.any_slot(left)}. Each of these is "
        f"also in {other.name}, which then has its {value}.",
        area=house.mask,
        pattern=left,
        remove=remove,
        name=f"Locked candidates ({'claiming' if house.direction else 'pointing'})",
        rating=2.8 if house.direction else 2.6,
    )


@technique(
    "Common conflict",
    2.9,
    Example("12" + "." * 14, "anti-knight"),
    needs=lambda layout: len(layout.houses) > 1 or layout.ties or layout.unequal,
    about="A value has few places in a house, or a cell has few values. If a candidate would clash "
    "with every one of them, by whatever rule, it goes.",
    home="sudoku diagonal",
    forms=[
        Form(
            "Touching every place",
            Example(
                ".1.5..........1.3..32..4.", "regions 1123312233122341554455544", type_name="suguru"
            ),
            "Cells that touch must differ. A cell that touches every place that a region has for a "
            "value cannot hold that value.",
        )
    ],
)
def common_conflict(position: Position) -> Findings:
    """Locked candidates by any other rule, such as a knight's move."""
    layout, say = position.layout, position.say
    if not layout.ruled:
        return
    found = ((remove, (left, unit)) for left, remove, unit in position.exclusions)
    for remove, (left, unit) in found if layout.is_latin else position.paying_first(found):
        name, reason = "", _either_way(position, left, remove)
        if house := layout.house_of.get(unit):
            look = f"Look at where {say.values(left)} can go in {house.name}."
            fact = f"{capitalised(house.name)} has its {say.values(left)} in {say.any_slot(left)}"
            is_by_rule = not _share_houses(position, left, remove)
            if not remove & ~layout.value_masks[lowest(left) % layout.width]:
                rules = _rules_between(position, left, remove) if is_by_rule else ""
                reason = f"Each of these places sees {say.slots(remove)}{_given(rules)}."
            pairs = product(layout.cells_in(left), layout.cells_in(remove))
            if is_by_rule and not layout.ties and all(touch(*pair) for pair in pairs):
                name, reason = "Touching every place", f"Each of them touches {say.slots(remove)}."
        else:
            look = f"Look at the values that {say.slots(left)} can take."
            fact = f"{say.slots(left)} is {say.any_value(left)}"
        area = house.mask if house else unit
        yield position.step(
            look, f"{fact}. {reason}", area=area, pattern=left, remove=remove, name=name
        )


def _either_way(position: Position, left: int, remove: int) -> str:
    rules = _rules_between(position, left, remove)
    return f"Whichever it is, it clashes with {position.say.any_of(remove)}{_given(rules)}."


def _rules_between(position: Position, left: int, remove: int) -> str:
    ties = position.layout.ties_between(left, remove)
    names = [*dict.fromkeys(tie.rule for tie in ties)]
    if not (names or _share_houses(position, left, remove)):
        names = [*position.layout.unequal_by]
    return in_words(names)


def _given(rules: str) -> str:
    return f", given {rules}" if rules else ""


def _share_houses(position: Position, left: int, remove: int) -> bool:
    """Whether each cell of the one lies in some house with each cell of the other."""
    houses = position.layout.houses
    seen = (union(each.mask for each in houses if each.mask >> node & 1) for node in bits(left))
    return not any(remove & ~each for each in seen)
