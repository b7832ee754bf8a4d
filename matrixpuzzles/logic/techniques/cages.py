"""Cages that give a number by one operation."""

from collections.abc import Iterator
from functools import partial

from ...model.cells import capitalised
from ..masks.bits import bits, lowest, union
from ..masks.cages import OperationCage
from ..masks.constraint_reading import House
from ..masks.position import Position
from ..step import Step
from ..technique import Example, Findings, technique

_technique = partial(technique, needs=lambda layout: layout.cages)


def _calcudoku(board: str, *rules: str) -> Example:
    return Example(board, *rules, type_name="calcudoku")


@_technique(
    "Last in a cage",
    1.1,
    _calcudoku("2" + "." * 15, "product 6 r1c1 r1c2"),
    alone=False,
    about="A cage has one empty cell. Work its sum, difference, product or quotient backwards "
    "to find the value.",
)
@_technique(
    "Cage of one cell",
    1.1,
    _calcudoku("." * 16, "sum 3 r1c1"),
    alone=True,
    about="A cage of one cell simply holds its number.",
)
def last_in_cage(position: Position, *, alone: bool) -> Findings:
    layout, say = position.layout, position.say
    for cage in (each for each in layout.cages if (len(each.slots) == 1) == alone):
        if len(layout.slots_in(left := position.open & cage.mask)) != 1:
            continue
        place = left & ~position.supports.unsupported(cage, position.alive)
        if place.bit_count() == 1:
            text = f"{capitalised(cage.name)} is a single cell."
            if known := position.placed & cage.mask:
                way = say.combinations([known | place], cage.operation)
                text = f"{capitalised(cage.name)} has {say.held(known)}, and can only be {way}."
            text += f" So {say.placing(place)}."
            yield position.step(_look(cage), text, area=cage.mask, pattern=left, place=place)


@_technique(
    "Cage combinations",
    2.4,
    _calcudoku("." * 16, "difference 3 r1c1 r1c2"),
    is_easy=True,
    about="List the few ways of making a cage's number with its operation. A candidate that is "
    "in none of them goes.",
)
@_technique(
    "Many combinations",
    2.7,
    _calcudoku("." * 7 + "5" + "." * 28, "product 120 r1c1:r2c2"),
    is_easy=False,
    about="A larger cage can be made in many ways. Test its extreme or awkward candidates, such "
    "as a value that does not divide its product: one that is in no way goes.",
)
def cage_combinations(position: Position, *, is_easy: bool) -> Findings:
    alive, supports = position.alive, position.supports
    cages = (c for c in position.layout.cages if c.mask & position.open)
    found = ((supports.unsupported(c, alive), c) for c in cages if c.is_easy(alive) == is_easy)
    for remove, cage in position.paying_first(found):
        yield _step(position, cage, remove)


@_technique(
    "Value needed in a cage",
    2.8,
    _calcudoku("." * 6 + "1" + "." * 4 + "1" + "." * 4, "difference 1 r1c1 r1c2"),
    about="A row or column can only have some value within one cage. Then the cage must use "
    "that value, and the ways of making it that do not are ruled out.",
)
def value_needed_in_a_cage(position: Position) -> Findings:
    say = position.say
    for remove, (cage, house, places) in position.paying_first(_needed_values(position)):
        value, ways = say.values(places), cage.ways(position.layout, position.alive) or []
        listed = say.combinations([way for way in ways if way & places], cage.operation)
        text = f"{capitalised(house.name)} can only have its {value} in {cage.name}"
        yield position.narrowing(
            f"Look at where {value} can go in {house.name}.",
            f"{text}, which then is {listed}."
            if listed
            else f"{text}, which has to make room for it.",
            area=house.mask,
            pattern=cage.mask,
            remove=remove,
        )


def _needed_values(position: Position) -> Iterator[tuple[int, tuple[OperationCage, House, int]]]:
    layout, candidates = position.layout, position.open
    cage_of = {slot: cage for cage in layout.cages for slot in cage.slots}
    for unit, house in layout.house_of.items() if cage_of else ():
        places = unit & candidates
        cage = cage_of.get(lowest(places) // layout.width)
        if places and cage and not places & ~cage.mask:
            cases = (position.alive & layout.compatible[node] for node in bits(places))
            kept = union(each & ~position.supports.unsupported(cage, each) for each in cases)
            yield cage.mask & ~kept, (cage, house, places)


def _step(position: Position, cage: OperationCage, remove: int) -> Step:
    layout, say, left = position.layout, position.say, position.open & cage.mask
    ways, name = cage.ways(layout, position.alive) or [], capitalised(cage.name)
    listed, order = say.combinations(ways, cage.operation), say.arrangements(left & ~remove, remove)
    if len(layout.slots_in(left)) == 2 and (order or not listed) and len(ways) > 1:
        text = f"In {cage.name}, {say.unpartnered(left, remove)}."
    elif listed:
        bare = position.placed | layout.covering(layout.slots_in(left))
        is_bare = listed == say.combinations(cage.ways(layout, bare) or [], cage.operation)
        lead = name if is_bare else f"With the candidates that are left, {cage.name}"
        text = f"{lead} can only be {listed}{order}."
    else:
        text = f"{name} can be made in many ways, but {say.unused(remove)}."
    return position.narrowing(_look(cage), text, area=cage.mask, pattern=cage.mask, remove=remove)


def _look(cage: OperationCage) -> str:
    return f"What can {cage.name} hold?"
