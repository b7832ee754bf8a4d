"""So many values in as many places: subsets within a house, and fish across lines."""

from ...model.cells import in_words
from ..masks.bits import bits, mask_of, tight_sets, union
from ..masks.layout import Direction, House
from ..masks.position import Findings, Position

_SUBSETS = {2: "pair", 3: "triple", 4: "quad"}
_FISH = {2: "X-wing", 3: "Swordfish", 4: "Jellyfish"}
_COUNTS = {2: "two", 3: "three", 4: "four"}


def naked_subset(position: Position, size: int, rating: float) -> Findings:
    layout, say, options = position.layout, position.say, position.options
    for house in layout.houses:
        for slots, ranks in tight_sets({slot: options[slot] for slot in house.slots}, size):
            cells = layout.covering(slots)
            values = union(layout.value_masks[rank] for rank in bits(ranks))
            if remove := position.open & house.mask & values & ~cells:
                pattern = position.open & cells
                yield position.step(
                    f"Naked {_SUBSETS[size]}",
                    rating,
                    f"Look for {_COUNTS[size]} cells with few candidates in {house.name}.",
                    f"{say.slots(cells)} can only hold {say.values(pattern)}. They use up these "
                    f"{_COUNTS[size]} values, which leaves none for the rest of {house.name}.",
                    area=house.mask,
                    pattern=pattern,
                    remove=remove,
                )


def hidden_subset(position: Position, size: int, rating: float) -> Findings:
    layout, say = position.layout, position.say
    for house in layout.full_houses:
        inside = position.open & house.mask
        # Shifted to the first rank, the places of different values can be compared.
        places = {rank: (inside & mask) >> rank for rank, mask in enumerate(layout.value_masks)}
        for ranks, firsts in tight_sets(places, size):
            pattern = inside & union(layout.value_masks[rank] for rank in ranks)
            if remove := inside & layout.covering(layout.slots_in(firsts)) & ~pattern:
                yield position.step(
                    f"Hidden {_SUBSETS[size]}",
                    rating,
                    f"Look for {_COUNTS[size]} values with few places in {house.name}.",
                    f"In {house.name}, {say.values(pattern)} fit only in {say.slots(pattern)}. "
                    f"They fill these {_COUNTS[size]} cells, which leaves no room for others.",
                    area=house.mask,
                    pattern=pattern,
                    remove=remove,
                )


def fish(position: Position, size: int, rating: float) -> Findings:
    layout = position.layout
    if not layout.is_latin:
        return
    rows, columns = layout.lines[Direction.ROW], layout.lines[Direction.COLUMN]
    for value, plane in zip(layout.values, layout.value_masks, strict=True):
        places = position.open & plane
        for bases, covers in ((rows, columns), (columns, rows)):
            crossings = _crossings(position, places, bases, size)
            for chosen, crossed in tight_sets(crossings, size):
                base, cover = [bases[i] for i in chosen], [covers[i] for i in bits(crossed)]
                area = union(line.mask for line in base)
                if remove := places & union(line.mask for line in cover) & ~area:
                    yield position.step(
                        _FISH[size],
                        rating,
                        f"Look at where {value} can go in {_names(base)}.",
                        f"In {_names(base)}, {value} fits only in {_names(cover)}. That takes "
                        f"the {value} of each of those {_COUNTS[size]} lines.",
                        area=area,
                        pattern=places & area,
                        remove=remove,
                    )


def _crossings(position: Position, places: int, lines: list[House], most: int) -> dict[int, int]:
    """For each line with few of the places: how far along it they are, as bits."""
    return {
        index: mask_of(map(line.slots.index, position.layout.slots_in(places & line.mask)))
        for index, line in enumerate(lines)
        if 1 < (places & line.mask).bit_count() <= most
    }


def _names(lines: list[House]) -> str:
    """Such as "rows 1 and 4"."""
    kind = lines[0].name.split()[0]
    return f"{kind}s {in_words([line.name.split()[-1] for line in lines])}"
