"""The last word on a single value: all the ways to place what is left of it."""

from operator import attrgetter

from ..masks.bits import union
from ..masks.position import Position
from ..technique import Example, Findings, technique
from .single_digit_patterns import suspected


@technique(
    "Pattern overlay",
    7.9,
    Example("3.9.2.471.2.37.895..819.6325942617836...37..4.3745...6..3.4.1.8...61.3.7....83..9"),
    attrgetter("is_latin"),
    about="Try all the ways to place what is left of one value, once in every house. A cell that "
    "none of them uses cannot have the value, and a cell that all of them use must.",
)
def pattern_overlay(position: Position) -> Findings:
    layout, say = position.layout, position.say
    for plane, remove in suspected(position, surely=True):
        places = position.open & plane
        left = (house.mask & places & ~remove for house in layout.full_houses)
        place, value = union(each for each in left if each.bit_count() == 1), say.values(places)
        yield position.step(
            f"Try all the ways to place every {value} that is left.",
            f"Of the ways to give each house its {value}, none uses {say.any_slot(remove)}"
            + (f", and all use {say.slots(place)}." if place else "."),
            area=places,
            pattern=places,
            place=place,
            remove=remove,
        )
