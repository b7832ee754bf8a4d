"""So many values in as many cells that must differ."""

from collections.abc import Iterator

from ...model.cells import capitalised
from ..masks.bits import bits, tight_sets, union
from ..masks.constraint_reading import House
from ..masks.position import Position
from ..masks.wording import number_word, within
from ..step import Step
from ..technique import Example, Findings, technique


@technique(
    "Naked pair",
    3.0,
    Example("649587312523164978781239465.38..654..57....36164.53.294.5692.83392...65.8.63.5294"),
    about="If two cells of a house have only two candidates between them, they use those "
    "values up. The values go from the rest of the house.",
    size=2,
)
@technique(
    "Naked triple",
    3.4,
    Example("731.2.49...59..3..6......52.1628...55...1.....7.....6..478625.9.6....82.85219.6.4"),
    about="If three cells of a house have only three candidates between them, they use "
    "those values up. No cell need have them all. The values go from the rest of the house.",
    size=3,
)
@technique(
    "Naked quad",
    5.0,
    Example(".3..79..5.5..38.9..19652.4.562.91..4941.635.2.8.245916.2598746..74.26..969..14..."),
    about="If four cells of a house have only four candidates between them, they use those "
    "values up. No cell need have them all. The values go from the rest of the house.",
    size=4,
)
def naked_subset(position: Position, size: int) -> Findings:
    for house in position.layout.houses:
        if len(house.slots) > size:
            yield from position.found_within(house.mask, _naked_in, house, size)


def _naked_in(position: Position, house: House, size: int) -> Iterator[Step]:
    layout, say, options = position.layout, position.say, position.options
    for slots, ranks in tight_sets({slot: options[slot] for slot in house.slots}, size):
        cells = layout.covering(slots)
        values = union(layout.value_masks[rank] for rank in bits(ranks))
        if remove := position.open & house.mask & values & ~cells:
            pattern = position.open & cells
            yield position.step(
                f"Look for {number_word(size)} cells with few candidates {within(house.name)}.",
                f"{say.slots(cells)} can only hold {say.values(pattern)}. They use up these "
                f"{number_word(size)} values, which leaves none for the rest of {house.name}.",
                area=house.mask,
                pattern=pattern,
                remove=remove,
            )


@technique(
    "Hidden pair",
    3.2,
    Example(".3..79..5.5..38.9..19652.4.562.91..4941.635.2.8.245916.2598746..74.26..969..14..."),
    about="If two values fit only in the same two cells of a house, they fill those cells. "
    "Every other candidate goes from them.",
    size=2,
)
@technique(
    "Hidden triple",
    3.6,
    Example("..3694512219.3...4564.129...25.684916.124985.94815....152976348..642.17.4.7.81..."),
    about="If three values fit only in the same three cells of a house, they fill those "
    "cells. Every other candidate goes from them.",
    size=3,
)
@technique(
    "Hidden quad",
    5.4,
    Example("731.2.49...59..3..6......52.1628...55...1.....7.....6..478625.9.6....82.85219.6.4"),
    about="If four values fit only in the same four cells of a house, they fill those "
    "cells. Every other candidate goes from them.",
    size=4,
)
def hidden_subset(position: Position, size: int) -> Findings:
    for house in position.layout.exact_houses:
        yield from position.found_within(house.mask, _hidden_in, house, size)


def _hidden_in(position: Position, house: House, size: int) -> Iterator[Step]:
    layout, say = position.layout, position.say
    inside = position.open & house.mask
    # Shifted to the first rank, the places of different values can be compared.
    places = {rank: (inside & mask) >> rank for rank, mask in enumerate(layout.value_masks)}
    for ranks, firsts in tight_sets(places, size):
        pattern = inside & union(layout.value_masks[rank] for rank in ranks)
        if remove := inside & layout.covering(layout.slots_in(firsts)) & ~pattern:
            yield position.step(
                f"Look for {number_word(size)} values with few places {within(house.name)}.",
                f"{capitalised(within(house.name))}, {say.values(pattern)} fit only in "
                f"{say.slots(pattern)}. They fill these {number_word(size)} cells, which leaves "
                "no room for others.",
                area=house.mask,
                pattern=pattern,
                remove=remove,
            )


@technique(
    "Touching pair",
    3.0,
    Example("1....2..1....421", "regions AAABAABBCCBBCCCD", type_name="suguru"),
    about="Cells that touch must differ even where they share no region. If two such cells "
    "have only two candidates between them, they use those values up. Each goes from any "
    "cell that sees all its places.",
    size=2,
)
@technique(
    "Touching triple",
    3.8,
    Example("14...5......1..1", "regions AAABAABBCCBBCCCD", type_name="suguru"),
    about="Cells that touch must differ even where they share no region. If three such "
    "cells have only three candidates between them, they use those values up. Each goes "
    "from any cell that sees all its places.",
    size=3,
)
def subset_across_houses(position: Position, size: int) -> Findings:
    """Cells that must differ without sharing a house. On a Latin board that is left to chains."""
    layout, say, options = position.layout, position.say, position.options
    for first in sorted(layout.unequal) if not layout.is_latin else ():
        if not 1 < options[first].bit_count() <= size:
            continue
        around = layout.slots_in(layout.peers[first] & position.open)
        for slots, ranks in tight_sets({s: options[s] for s in (first, *around)}, size):
            if slots[0] != first:
                break
            cells = layout.covering(slots)
            if any(cells & ~(layout.peers[s] | layout.slot_masks[s]) for s in slots):
                continue
            pattern, planes = position.open & cells, (layout.value_masks[r] for r in bits(ranks))
            if remove := union(position.excluded_by(pattern & plane) & plane for plane in planes):
                yield position.step(
                    f"Look for {number_word(size)} cells alike around {say.slot(first)}.",
                    f"{say.slots(cells)} must differ, and can only hold {say.values(pattern)}. "
                    f"They use up these {number_word(size)} values.",
                    area=cells,
                    pattern=pattern,
                    remove=remove,
                )
