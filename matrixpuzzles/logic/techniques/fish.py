"""Fish: so many lines that have a value only in as many lines across them."""

from collections.abc import Iterator, Sequence

from ..masks.bits import are_apart, bits, mask_of, tight_sets, union
from ..masks.constraint_reading import DIRECTIONS, House
from ..masks.position import Position
from ..masks.wording import number_word, together
from ..step import Step
from ..technique import Example, Findings, technique


@technique(
    "X-wing",
    3.7,
    Example("..3694512219.3...4564.129...25.684916.124985.94815...6152976348..642.17.4.7.81..."),
    about="If in two rows a value fits only in the same two columns, those rows supply it "
    "to both columns. It goes from the rest of the columns. The same holds with rows and"
    " columns exchanged.",
    size=2,
)
@technique(
    "Swordfish",
    3.9,
    Example("731.2.49...59..3..6......52.1628...55...1.....7.....6..478625.9.6....82.85219.6.4"),
    about="If in three rows a value fits only in the same three columns, those rows supply "
    "it to all three columns. It goes from the rest of the columns. The same holds with "
    "rows and columns exchanged.",
    size=3,
)
@technique(
    "Jellyfish",
    5.2,
    Example("....2.567...3..9422.9.4.183.1....27.5..21.89..2...4351..31..62..7..324181.248673."),
    about="If in four rows a value fits only in the same four columns, those rows supply it"
    " to all four columns. It goes from the rest of the columns. The same holds with rows "
    "and columns exchanged.",
    size=4,
)
def fish(position: Position, size: int) -> Findings:
    layout = position.layout
    for rank, plane in enumerate(layout.value_masks if layout.is_latin else ()):
        yield from position.found_within(plane, _fish_of, rank, size)


def _fish_of(position: Position, rank: int, size: int) -> Iterator[Step]:
    layout = position.layout
    value, plane = position.say.values(1 << rank), layout.value_masks[rank]
    places = position.open & plane
    for along, across in (DIRECTIONS, DIRECTIONS[::-1]):
        bases, covers = layout.lines[along], layout.lines[across]
        crossings = _crossings(position, places, bases, layout.line_through[across], size)
        for chosen, crossed in tight_sets(crossings, size):
            base, cover = [bases[i] for i in chosen], [covers[i] for i in bits(crossed)]
            area = union(line.mask for line in base)
            remove = places & union(line.mask for line in cover) & ~area
            if remove and are_apart([places & line.mask for line in base]):
                yield position.step(
                    f"Look at where {value} can go in {house_names(base)}.",
                    f"In {house_names(base)}, {value} fits only in {house_names(cover)}. That "
                    f"takes the {value} of each of those {number_word(size)} lines.",
                    area=area,
                    pattern=places & area,
                    remove=remove,
                )


def _crossings(
    position: Position, places: int, lines: list[House], across: dict[int, int], most: int
) -> dict[int, int]:
    """For each line with few of the places, all of them in lines across it: those, as bits."""
    few = {
        index: position.layout.slots_in(places & line.mask)
        for index, line in enumerate(lines)
        if 1 < (places & line.mask).bit_count() <= most
    }
    return {
        index: mask_of(across[slot] for slot in slots)
        for index, slots in few.items()
        if all(slot in across for slot in slots)
    }


def house_names(houses: Sequence[House]) -> str:
    return together([house.name for house in houses])
