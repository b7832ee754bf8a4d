"""Skyscraper clues."""

from collections.abc import Iterator
from functools import partial
from math import inf

from ...model.cells import capitalised, in_words
from ...model.diagram import Diagram
from ..masks.bits import lowest, mask_of, union
from ..masks.position import Position
from ..masks.sequences import DiagramRule
from ..masks.skyscraper_lines import SkyscraperLine
from ..masks.wording import either, number_word
from ..step import Step
from ..technique import Example, Findings, technique

_MOST_LISTED = 4

_View = tuple[bool, int, int | None]  # whether at least or at most; how many more; the tallest yet

_technique = partial(technique, needs=lambda layout: layout.skyscraper_lines)


def _towers(board: str, *rules: str) -> Example:
    return Example(board, *(f"skyscraper {rule}" for rule in rules), type_name="skyscrapers")


@_technique(
    "One tower or all",
    1.0,
    _towers("." * 16, "1 r1c1:r1c4", "4 r2c1:r2c4"),
    about="A clue of 1 has the tallest tower next to it. A clue that sees every tower has them "
    "in rising order.",
)
def one_or_all(position: Position) -> Findings:
    width = position.layout.width
    for line in position.layout.skyscraper_lines:
        if line.seen == 1:
            place, fact = 1 << (line.slots[0] + 1) * width - 1, "sees only the tallest tower"
        elif line.seen == width:
            place = mask_of(slot * width + rank for rank, slot in enumerate(line.slots))
            fact = "sees every tower, each taller than the last"
        else:
            continue
        if place := place & position.open:
            text = f"{capitalised(line.name)} {fact}. So {position.say.placing(place)}."
            yield position.step(_look(line), text, area=line.mask, pattern=place, place=place)


@_technique(
    "Facing clues",
    1.1,
    _towers("." * 16, "2 r1c1:r1c4", "3 r1c4:r1c1"),
    about="Two clues at the ends of a line add up to one more than its length. Then the tallest "
    "tower stands as many cells from each clue as that clue says.",
)
def facing_clues(position: Position) -> Findings:
    width = position.layout.width
    for one, other in _facing(position):
        if one.seen + other.seen != width + 1 or not 0 < one.seen <= width:
            continue
        if place := position.open & 1 << (one.slots[one.seen - 1] + 1) * width - 1:
            yield position.step(
                f"Compare {one.name} with the clue that faces it.",
                f"{capitalised(one.name)} and the {other.seen} that faces it see every tower "
                f"between them, and both see the tallest. So {position.say.placing(place)}.",
                area=one.mask,
                pattern=place,
                place=place,
            )


@_technique(
    "Place for a tall tower",
    1.6,
    _towers("." * 16, "3 r1c1:r1c4", "2 r1c4:r4c4"),
    about="A tall tower close to a high clue would hide too many others. Rule out those cells, "
    "and the tower may have one place left in its row or column.",
)
def place_for_a_tall_tower(position: Position) -> Findings:
    layout, say = position.layout, position.say
    too_near = position.open & union(line.too_tall for line in layout.skyscraper_lines)
    units = (each for each in layout.house_of if each & too_near) if too_near else ()
    for unit in sorted(units, key=lambda each: -(lowest(each) % layout.width)):
        if (place := unit & position.open & ~too_near).bit_count() != 1:
            continue
        barred, reasons, house = unit & too_near, [], layout.house_of[unit]
        for line in sorted(layout.skyscraper_lines, key=lambda e: -(e.too_tall & unit).bit_count()):
            if own := barred & line.too_tall:
                barred ^= own
                reasons.append(f"for {say.slots(own)} (by {line.name})")
        value = say.values(place)
        yield position.step(
            f"Where can {value} go in {house.name}?",
            f"{capitalised(house.name)} needs its {value}. That is too tall "
            f"{in_words(reasons, 9)}, where it would hide towers that must be seen. "
            f"So {say.placing(place)}.",
            area=house.mask,
            pattern=unit & position.open,
            place=place,
        )


@_technique(
    "Towers in view",
    2.4,
    _towers("...4" + "." * 12, "2 r1c1:r1c4", "3 r2c1:r2c4"),
    about="Count what a clue sees already, and how many towers it must still see. That limits "
    "the heights of the towers before the tallest.",
)
def towers_in_view(position: Position) -> Findings:
    found = ((position.supports.easily(line, position.alive), line) for line in _open(position))
    for remove, line in position.paying_first(found):
        if tall := remove & line.too_tall:
            text = (
                f"A tall tower close to {line.name} would leave too few taller ones behind it "
                f"for {number_word(line.seen)} to be seen."
            )
            if tall == remove or not line.is_easy(position.alive):
                yield _narrowing(position, line, text, tall)
                continue
        if remove == line.misplaced_second:
            second = position.say.values(remove)
            text = (
                f"With {second} in {position.say.slots(remove)}, {line.name} would see three "
                "towers, or just one if the tallest stood first."
            )
            yield _narrowing(position, line, text, remove)
        else:
            yield _arranged(position, line, remove)


@_technique(
    "Orders of a line",
    2.8,
    _towers("....5" + "." * 20, "4 r1c1:r1c5"),
    most_open=4,
    about="List the orders in which the remaining towers of a line can stand, so that its clue "
    "sees the right number. A candidate that is in none of them goes.",
)
@_technique("Orders of a line", 3.3, _towers("." * 25, "4 r1c1:r1c5"), most_open=5)
@_technique(
    "Orders of a long line",
    3.8,
    _towers("." * 36, "4 r1c1:r1c6"),
    most_open=inf,
    about="In a line with six or more empty cells, suppose one height in one cell. If the clue "
    "would then see too many towers or too few, however the rest stand, it goes.",
)
def orders_of_a_line(position: Position, most_open: float) -> Findings:
    lines = (each for each in _open(position) if each.open_in_front(position.alive) <= most_open)
    found = ((position.supports.unsupported(line, position.alive), line) for line in lines)
    for remove, line in position.paying_first(found):
        yield _arranged(position, line, remove)


def _open(position: Position) -> Iterator[SkyscraperLine]:
    return (line for line in position.layout.skyscraper_lines if line.mask & position.open)


def _facing(position: Position) -> Iterator[tuple[SkyscraperLine, SkyscraperLine]]:
    lines = {line.slots: line for line in _open(position)}
    ends = ((line, lines.get(slots[::-1])) for slots, line in lines.items() if slots < slots[::-1])
    return ((one, other) for one, other in ends if other)


def _arranged(position: Position, line: SkyscraperLine, remove: int) -> Step:
    layout, say, alive = position.layout, position.say, position.alive
    front = line.front(alive)
    ways = {way & layout.covering(front) for way in line.ways(layout, alive) or ()}
    name = capitalised(line.name)
    if (
        line.seen == 2
        and len(front) > 2
        and position.placed >> (front[-1] + 1) * layout.width - 1 & 1
    ):
        text = (
            f"{name} sees the {layout.values[-1]} in {say.slot(front[-1])} and just one more "
            f"tower, so {say.slot(front[0])} is taller than all those in between."
        )
    elif 0 < len(ways) <= _MOST_LISTED:
        orders = sorted(say.in_order(way, front) for way in ways)
        verb = "read" if front == line.slots else "begin"
        text = f"Seen from {line.name}, the candidates let the line {verb} only {either(orders)}."
    else:
        wrong = _miscounts(position, line, remove)
        text = f"However the rest is filled, {line.name} would see {wrong}."
    return _narrowing(position, line, text, remove)


def _miscounts(position: Position, line: SkyscraperLine, remove: int) -> str:
    layout, say, parts = position.layout, position.say, []
    for at_least, words in ((True, "too few"), (False, "too many")):
        automaton = (at_least, line.seen, None), _past_tower, _is_within
        diagram = Diagram.of_automaton(layout.puzzle.domain, len(line.slots), *automaton)
        bound = DiagramRule("", line.mask, "", line.slots, diagram, layout)
        if wrong := remove & bound.unsupported(layout, position.alive & line.mask)[0]:
            parts.append(f"{words} with {say.any_of(wrong)}")
            remove ^= wrong
    parts += [f"too few or too many with {say.any_of(remove)}"] if remove else []
    return ", and ".join(parts).replace(" with ", " towers with ", 1)


def _past_tower(view: _View, height: int) -> _View | None:
    at_least, unseen, tallest = view
    if tallest is not None and height <= tallest:
        return view
    return (at_least, max(0, unseen - 1), height) if unseen or at_least else None


def _is_within(view: _View) -> bool:
    return not (view[0] and view[1])


def _narrowing(position: Position, line: SkyscraperLine, text: str, remove: int) -> Step:
    return position.narrowing(_look(line), text, area=line.mask, pattern=line.mask, remove=remove)


def _look(line: SkyscraperLine) -> str:
    return f"Look along the line from {line.name}."
