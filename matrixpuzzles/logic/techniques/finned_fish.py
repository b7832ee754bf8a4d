"""Fish with fins, and fish of other houses than lines.

Each is sought from a candidate that it might rule out. Were that true, the fins would be false and
one cover would be used up, and the bases would have to share one cover too few.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from operator import attrgetter

from ..masks.bits import bits, lowest, union
from ..masks.constraint_reading import DIRECTIONS, House
from ..masks.layout import Layout
from ..masks.position import Position
from ..masks.wording import number_word
from ..step import Part, Step
from ..technique import Example, Findings, Form, technique
from .fish import house_names
from .single_digit_patterns import suspected

Houses = Sequence[House]

_LATIN = attrgetter("is_latin")
_NAMES = {2: "X-wing", 3: "swordfish", 4: "jellyfish"}
_MOST_HOUSES = 48  # among more, fish of any houses are too many to look through
_FINS = (
    "Either a fin has the value, or the fish holds. So the value goes from those cells that the "
    "fish would clear and that also see every fin."
)


def _lines(layout: Layout) -> list[tuple[Houses, Houses]]:
    """The houses that may be bases, with those that may then be covers."""
    rows, columns = (layout.lines[direction] for direction in DIRECTIONS)
    return [(rows, columns), (columns, rows)]


def _lines_and_boxes(layout: Layout) -> list[tuple[Houses, Houses]]:
    boxes = [house for house in layout.full_houses if not house.direction]
    return [([*bases, *boxes], [*covers, *boxes]) for bases, covers in _lines(layout) if boxes]


def _about(fish: str) -> str:
    return f"This would be {fish}, but for some further places in one box: its fins. {_FINS}"


def _sashimi(size: int, example: Example) -> list[Form]:
    about = (
        f"A finned {_NAMES[size]} in which one line has only a single place besides the fins. The "
        f"reasoning is the same. {_FINS}"
    )
    return [Form(f"Sashimi {_NAMES[size]}", example, about)]


@technique(
    "Finned X-wing",
    4.3,
    Example("61.34.5277..6.5...35..7..8.237864..5186953742495...3685....18..9734...518.153...4"),
    _LATIN,
    about=_about("an X-wing"),
    forms=_sashimi(
        2,
        Example(
            ".745289.6..61792.42.963475.431297865.2.386149698415372963851427.4276359....9426.3"
        ),
    ),
    size=2,
)
@technique(
    "Finned swordfish",
    5.5,
    Example("3..92651..9.1.82....24...9.92.58.4638..649.52645...9....9.64..5.5.89....4.8315.29"),
    _LATIN,
    about=_about("a swordfish"),
    forms=_sashimi(
        3,
        Example(
            "85.7..124.3.81..761...2..38..3196.57.1534..696..25.341..8....123...817955.1.72.83"
        ),
    ),
    size=3,
)
@technique(
    "Finned jellyfish",
    5.8,
    Example("3.9.2.471.2.37.895..819.6325942617836...37..4.3745...6..3.4.1.8...61.3.7....83..9"),
    _LATIN,
    about=_about("a jellyfish"),
    forms=_sashimi(
        4,
        Example(
            "38.92651..9.1.82....24...9.92.58.4638..649.52645...9....9.64..5.5.89....4.8315.29"
        ),
    ),
    size=4,
)
def finned_fish(position: Position, size: int) -> Findings:
    for plane, suspects in suspected(position, surely=size > 2):
        yield from position.found_within(plane, _fish_of, suspects, _lines, size)
        yield None


@technique(
    "Franken fish",
    7.4,
    Example("3.9.2.471.2.37.895..819.6325942617836...37..4.3745...6..3.4.1.8...61.3.7....83..9"),
    lambda layout: layout.is_latin and len(layout.full_houses) <= _MOST_HOUSES,
    about="A fish may have boxes among its rows, or among its columns. So many houses have the "
    "value only in as many others, which then have it nowhere else. With fins, it goes only from "
    "the cells that see them all.",
    shapes=_lines_and_boxes,
)
@technique(
    "Mutant fish",
    7.8,
    Example("14.5...67.7.1....48..974.1278.4..12.4.16..758.2578149...42.7..1.1834.2792.7819.45"),
    lambda layout: layout.is_latin and len(layout.full_houses) <= _MOST_HOUSES,
    about="A fish may be made of any houses at all, rows and columns mixed. So many houses have "
    "the value only in as many others, which then have it nowhere else. With fins, it goes only "
    "from the cells that see them all.",
    shapes=lambda layout: [(layout.full_houses, layout.full_houses)],
)
def mixed_fish(
    position: Position, shapes: Callable[[Layout], list[tuple[Houses, Houses]]]
) -> Findings:
    for size in _NAMES:
        for plane, suspects in suspected(position, surely=size > 2):
            yield from position.found_within(plane, _fish_of, suspects, shapes, size)
            yield None


def _fish_of(
    position: Position,
    suspects: int,
    shapes: Callable[[Layout], list[tuple[Houses, Houses]]],
    size: int,
) -> Iterator[Step]:
    layout = position.layout
    places = position.open & layout.value_masks[lowest(suspects) % layout.width]
    for node in bits(suspects):
        unseen = places & ~layout.conflicts[node]
        for bases, covers in shapes(layout) if suspects >> node & 1 else ():
            free = [house for house in bases if house.mask & unseen and not house.mask >> node & 1]
            for base, cover in _crowded(unseen, free, covers, size):
                left = places & _area(base) & ~_area(cover)
                own = (house for house in covers if house.mask >> node & 1)
                last = max(own, key=lambda house: (house.mask & left).bit_count())
                if last.mask & left:
                    step = _step(position, places, base, [*cover, last], is_plain=shapes is _lines)
                    suspects &= ~layout.nodes(step.remove)
                    yield step
                    break


def _crowded(
    places: int, bases: Houses, covers: Houses, size: int
) -> Iterator[tuple[Houses, Houses]]:
    """So many bases that share none of the places, and one cover fewer that have all of theirs."""

    @cache
    def through(node: int) -> Houses:
        return [house for house in covers if house.mask >> node & 1]

    @cache
    def covering(nodes: int, most: int) -> Houses | None:
        for house in through(lowest(nodes)):
            if not (left := nodes & ~house.mask):
                return [house]
            if most > 1 and (rest := covering(left, most - 1)):
                return [house, *rest]
        return None

    def grown(base: Houses, nodes: int, start: int) -> Iterator[tuple[Houses, Houses]]:
        for index, house in enumerate(bases[start : len(bases) + len(base) + 1 - size], start):
            own = house.mask & places
            if own & nodes or not (cover := covering(own | nodes, size - 1)):
                continue
            if len(base) + 1 < size:
                yield from grown([*base, house], own | nodes, index + 1)
            elif len(cover) == size - 1 and not {*base, house} & {*cover}:
                yield [*base, house], cover

    return grown([], 0, 0) if len(bases) >= size else iter(())


def _area(houses: Houses) -> int:
    return union(house.mask for house in houses)


def _step(position: Position, places: int, base: Houses, cover: Houses, *, is_plain: bool) -> Step:
    say, body = position.say, places & _area(base)
    cover = sorted(cover, key=position.layout.full_houses.index)
    # A place in two bases could serve both, so it counts as a fin.
    fins = body & (~_area(cover) | union(a.mask & b.mask for a, b in combinations(base, 2)))
    value, count = say.values(places), number_word(len(base))
    fact = f"In {house_names(base)}, {value} fits only in {house_names(cover)}"
    taken = f"the {value} of each of those {count} {'lines' if is_plain else 'houses'}"
    text = f"{fact}. That takes {taken}."
    if fins:
        fin, none, every = (
            ("fin", "the fin is not", "the fin")
            if fins.bit_count() == 1
            else ("fins", "no fin is", "all the fins")
        )
        text = (
            f"{fact}, or in the {fin} {say.slots(fins)}. If {none} {value}, that takes "
            f"{taken}. Either way it goes from their other cells that see {every}."
        )
    is_sashimi = is_plain and any((house.mask & body & ~fins).bit_count() < 2 for house in base)
    return position.step(
        f"Look at where {value} can go in {house_names(base)}.",
        text,
        area=_area(base),
        pattern=body,
        marked=position.marking(Part.FIN, fins),
        remove=position.excluded_by(fins) & places & _area(cover) & ~body,
        name=f"Sashimi {_NAMES[len(base)]}" if is_sashimi else "",
    )
