"""What the shape of the board leaves of a path's candidates.

Nobody pencils in all of those, so a step is hard unless it lets a cell be filled at once.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import permutations
from typing import TypeAlias

from ...model.cells import capitalised
from ..masks.bits import bits, union
from ..masks.path_gaps import Gap, Route, gaps_of, own_cells
from ..masks.position import Position
from ..masks.wording import number_word
from ..step import Step
from ..technique import Findings, technique
from .steps_on_a_path import hidoku

_FEW_STEPS, _MANY_STEPS = 150, 1_500  # in listing the routes of one gap
_MOST_CASES = 8  # numbers that an outpost may take
_MOST_TOLD = 2  # numbers whose places a conclusion names

Removals: TypeAlias = Iterator[tuple[int, Callable[[], Step]]]

_technique = partial(technique, needs=lambda layout: layout.number_path)


def _passages(position: Position) -> Removals:
    """The numbers before and after a cell's need two different neighbours of it."""
    layout = position.layout
    stuck = (
        layout.number_path.in_dead_ends(position.alive) & position.open if layout.number_path else 0
    )
    for slot in layout.slots_in(stuck):
        remove = stuck & layout.slot_masks[slot]
        yield remove, partial(_passage, position, slot, remove)


def _passage(position: Position, slot: int, remove: int) -> Step:
    layout, say = position.layout, position.say
    name, cell = say.slot(slot), layout.slot_masks[slot]
    return position.narrowing(
        f"How can the path pass through {name}?",
        f"The path must enter {name} from one neighbour and leave by another. With "
        f"{say.any_value(remove)} there, the numbers before and after would want the same one.",
        area=cell,
        pattern=cell,
        remove=remove,
    )


def _bottlenecks(position: Position) -> Removals:
    for gap in gaps_of(position):
        cells = position.layout.covering(bits(gap.bottlenecks))
        if remove := position.open & cells & ~gap.nodes:
            text = f"{capitalised(gap.name)} cannot get round {position.say.any_slot(remove)}."
            yield remove, partial(_told, position, gap, text, remove)


def _routes(position: Position, most_steps: int, *, sweep: bool) -> Removals:
    """What the routes through a gap agree on. With `sweep`, they visit what no other gap can."""
    for gap in (gaps := gaps_of(position)):
        own = own_cells(gaps, gap) if sweep else 0
        kept, off = gap.sweeping(own, most_steps)
        if remove := off & position.open:
            needed = own & union(~route.cells for route in gap.routes(most_steps))
            names = position.say.slots(position.layout.covering(bits(needed)))
            lead = f"Only {gap.name} can get to {names}, so it must." if needed else ""
            yield remove, partial(_agreed, position, gap, kept, lead, remove)


def _blocked_routes(position: Position, most_steps: int) -> Removals:
    """Two gaps must keep out of each other's way, and visit what only they can get to."""
    gaps = gaps_of(position)
    for gap, other in permutations((each for each in gaps if each.routes(most_steps)), 2):
        if gap.cells & other.cells:
            kept, off, is_crowded = _beside(gap, other, own_cells(gaps, gap, other), most_steps)
            if remove := off & position.open:
                lead = f"{capitalised(gap.name)} must leave room for {other.name}"
                lead += "." if is_crowded else ", and the two must fill what no others can get to."
                reasons = other.ends(position)
                yield remove, partial(_agreed, position, gap, kept, lead, remove, reasons)


@lru_cache(maxsize=512)
def _beside(gap: Gap, other: Gap, own: int, most_steps: int) -> tuple[list[Route], int, bool]:
    """The routes that suit the other gap, what is off them, and whether the rest just block it."""
    ours, theirs = ({route.cells for route in each.routes(most_steps)} for each in (gap, other))
    failing = {a for a in ours if all(a & b or own & ~(a | b) for b in theirs)}
    kept = [route for route in gap.routes(most_steps) if route.cells not in failing]
    return kept, gap.off(kept) if failing else 0, all(a & b for a in failing for b in theirs)


def _outposts(position: Position) -> Removals:
    """Whichever number a cell takes, some others are too far from it, or lose their way."""
    layout, say, gaps = position.layout, position.say, gaps_of(position)
    for gap, slot in ((each, slot) for each in gaps for slot in bits(own_cells(gaps, each))):
        cases = position.open & layout.slot_masks[slot]
        if cases.bit_count() > _MOST_CASES or (gap, slot) in position.supports.barren:
            continue
        remove = position.open & gap.nodes
        for node in bits(cases):
            remove &= ~position.placing(1 << node).alive if remove else 0
        if not remove:
            position.supports.note_barren((gap, slot))
            continue
        text = (
            f"Only {gap.name} can get to {say.slot(slot)}, as {say.any_value(cases)}. "
            "Whichever it is, the other numbers must stay within reach of it."
        )
        yield remove, partial(_told, position, gap, text, remove, cases)


def _agreed(
    position: Position, gap: Gap, routes: list[Route], lead: str, remove: int, reasons: int = 0
) -> Step:
    count = "just one route" if len(routes) == 1 else f"{number_word(len(routes))} routes"
    text = f"{lead} That leaves it {count}" if lead else f"{capitalised(gap.name)} has {count}"
    is_by_doubling = not lead and remove & gap.nodes and len(routes) > 1
    text += " that use no cell twice" if is_by_doubling else ""
    shared = remove & ~gap.nodes if len(routes) > 1 else 0
    text += f", and each takes {position.say.slots(shared)}." if shared else "."
    return _told(position, gap, text, remove, reasons)


def _told(position: Position, gap: Gap, text: str, remove: int, reasons: int = 0) -> Step:
    """The conclusion goes by number, where that of other puzzles goes by cell."""
    layout, say = position.layout, position.say
    left = [position.open & layout.value_masks[rank] & ~remove for rank in gap.ranks]
    place = union(each for each in left if each.bit_count() == 1)
    remove &= ~union(layout.conflicts[node] for node in bits(place))
    outcomes = [say.placing(place)] if place else []
    if reserved := remove & ~gap.nodes:
        outcomes.append(f"no other number can go in {say.any_slot(reserved)}")
    losses = [
        (each, remove & layout.value_masks[r]) for each, r in zip(left, gap.ranks, strict=True)
    ]
    losses = sorted((each for each in losses if each[1]), key=lambda each: each[0].bit_count())
    for kept, lost in losses[:_MOST_TOLD]:
        is_few = kept.bit_count() <= lost.bit_count()
        verb, cells = ("can only", kept) if is_few else ("cannot", lost)
        outcomes.append(f"{say.values(kept)} {verb} go in {say.any_slot(cells)}")
    if more := [lost for _, lost in losses[_MOST_TOLD:]]:
        named = say.values(union(more)) if len(more) <= _MOST_TOLD else "other numbers on the way"
        outcomes.append(f"there are fewer places for {named}")
    return position.step(
        f"Trace {gap.name}.",
        f"{text} So {'; '.join(outcomes)}.",
        area=gap.ends(position) | position.open & gap.nodes,
        pattern=gap.ends(position)
        | reasons
        | place
        | position.open & gap.nodes & layout.covering(layout.slots_in(reserved)),
        place=place,
        untold=remove,
    )


_SHORT = partial(_routes, most_steps=_FEW_STEPS, sweep=False)
_SWEEPING = partial(_routes, most_steps=_FEW_STEPS, sweep=True)
_LONG = partial(_routes, most_steps=_MANY_STEPS, sweep=True)
_BLOCKED = partial(_blocked_routes, most_steps=_FEW_STEPS)
_LONG_BLOCKED = partial(_blocked_routes, most_steps=_MANY_STEPS)


@_technique(
    "Way in and out",
    2.6,
    hidoku(". 1 2 . 8 . . . . . 10 . . 14 13 ."),
    removals=_passages,
    about="The path enters a cell from one neighbour and leaves by another. A number cannot go "
    "in a cell if the numbers before and after it would need the same neighbour.",
)
@_technique(
    "Routes",
    2.7,
    hidoku(". . . . . 15 . 12 8 5 . . . . . ."),
    removals=_SHORT,
    about="List the routes that the path can take from one placed number to the next. A number "
    "can only go where some route puts it, and a cell that all routes take is kept for "
    "them.",
)
@_technique(
    "Bottleneck",
    2.9,
    hidoku("3 . . . 2 4 . . . . . . 13 15 . ."),
    removals=_bottlenecks,
    about="Every way from one placed number to the next leads through the same cell. No number "
    "from another stretch of the path can go there.",
)
@_technique(
    "Cells left behind",
    3.1,
    hidoku(". . 10 . 12 . 8 . . . . 6 1 . 4 ."),
    removals=_SWEEPING,
    about="The path visits every cell. If only one stretch of it can get to a cell, it must go "
    "there, and its other routes are ruled out.",
)
@_technique(
    "Blocked route",
    3.8,
    hidoku(". . . 12 . 2 . 11 6 . 3 10 5 . . ."),
    removals=_BLOCKED,
    about="Two stretches of the path compete for the same cells. A route of one is ruled out if "
    "it leaves the other no way through, or leaves a cell that neither can fill.",
)
@_technique(
    "Long routes",
    4.0,
    hidoku("11 . . . . . . . . . . 3 6 . 1 ."),
    removals=_LONG,
    about="A long stretch of the path must collect the cells that no other can get to. List the "
    "routes that do, and keep what they agree on.",
)
@_technique(
    "Outpost",
    4.2,
    hidoku(". . . 6 . 12 5 7 2 . . 16 . . . ."),
    removals=_outposts,
    about="A remote cell can take only a few numbers, all from one stretch of the path. "
    "Whichever it takes, the numbers next to it must stay within reach.",
)
def filling_a_cell(position: Position, removals: Callable[[Position], Removals]) -> Findings:
    for remove, step in removals(position):
        yield step() if position.leaves_a_single(remove) else None


@_technique(
    "Bottleneck", 4.7, hidoku("16 14 13 12 15 . . . . 3 7 10 . 6 . ."), removals=_bottlenecks
)
@_technique("Routes", 4.8, hidoku(". 11 . 13 8 . . 14 7 . . 15 . . . ."), removals=_LONG)
@_technique(
    "Blocked route", 4.9, hidoku("8 . 6 . 9 . . . 11 . . 16 . . . ."), removals=_LONG_BLOCKED
)
@_technique("Outpost", 5.1, hidoku(". . . . . 1 4 . 8 . . . . . . ."), removals=_outposts)
@_technique("Way in and out", 5.3, hidoku(". . . 16 . . . . 6 . . . . 9 . ."), removals=_passages)
def narrowing_the_way(position: Position, removals: Callable[[Position], Removals]) -> Findings:
    yield from (step() for _, step in position.paying_first(removals(position)))
