"""So many of one value in a group, such as two stars in each row that do not touch."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from ...model.cells import capitalised
from ..masks.bits import are_apart, lowest, union
from ..masks.constraint_reading import DIRECTIONS
from ..masks.counts import MOST_CROWDED, OpenCount, ValueCount
from ..masks.position import Position
from ..masks.wording import number_word, together
from ..step import Step
from ..technique import Example, Findings, technique

_MOST_LINES = 10  # side by side

_technique = partial(technique, needs=lambda layout: layout.counts)


def _stars(board: str, regions: str) -> Example:
    """One star in each row, column and region, no two of which touch."""
    counts = (f"sum 1 each {group}" for group in ("row", "column", "region"))
    rules = "values any 0-1", f"regions {regions}", "formula a + b <= 1 for each touching"
    return Example(board, *rules, *counts, type_name="custom")


@_technique(
    "Count complete",
    1.1,
    Example("1.1......", "values any 0-1", "sum 2 each row", type_name="custom"),
    about="A group of cells holds a value a fixed number of times. If it has them all, the "
    "value goes from its other cells. If it has just enough places left, the value fills "
    "them.",
)
def count_complete(position: Position) -> Findings:
    for count, tally in _open_counts(position):
        if remove := tally.outright():
            is_reached = not tally.room
            verb = "needs" if count.low == count.high else "takes at most"
            text = (
                f"{capitalised(count.name)} {verb} {_amount(position, count, count.high)}"
                + (", and has that already." if count.high else ".")
                if is_reached
                else f"{_need(position, count, tally)}, and has just that many places left."
            )
            yield _step(position, count, text, remove, tally.held)
        yield None


@_technique(
    "Room for a count",
    2.4,
    Example(
        "." * 9,
        "values any 0-1",
        "sum 2 r1c1:r1c3",
        "formula a + b <= 1 for each touching",
        type_name="custom",
    ),
    about="A group needs a value several times, and these must keep apart. Try the ways of "
    "fitting them in: some cells are always used, and some never.",
)
def room_for_a_count(position: Position) -> Findings:
    for count, tally in _open_counts(position):
        if remove := position.supports.unsupported(count, position.alive) & position.open:
            text = f"{_need(position, count, tally)}. {_no_clash(position, tally)}"
            yield _step(position, count, text, remove, tally.free)
        yield None


@_technique(
    "Crowding out",
    2.9,
    _stars("00100.000.0.00.0.0.0..0.0", "CCABBCCCBBECCDBECCDBEEEDD"),
    about="A value just outside a group may rule out several places inside it. If too few would "
    "be left for what the group needs, the value cannot go there.",
)
def crowding_out(position: Position) -> Findings:
    """A candidate outside a group that would leave too little room inside it."""
    for count, tally in _open_counts(position):
        if remove := tally.crowding() & position.open:
            text = f"{_need(position, count, tally)}, among {position.say.slots(tally.free)}."
            text += f" {_no_room(position, remove)}"
            yield _step(position, count, text, remove, tally.free)
        yield None


@_technique(
    "Line and regions",
    3.1,
    _stars("..00000010..00000.0..0.0.", "AAABEACBBECCDDEDDDEEDDEEE"),
    most=1,
    about="Compare a line with the regions that lie inside it or cover it. What these must put "
    "into the line, or have to spare, is not left for the other cells.",
)
@_technique(
    "Lines and regions",
    3.8,
    _stars(".0....00.00.0..0.00.0...0", "ACCBBACCBDCCDDDECEEDEEEED"),
    most=3,
    about="Count what two or three neighbouring lines need, and what the regions inside them or "
    "covering them give. The difference belongs to the cells that are left over.",
)
@_technique(
    "Many lines and regions",
    4.8,
    _stars(".0....00.00.0..0.00.0...0", "ACCBBACCBDCCDDDECEEDEEEED"),
    most=_MOST_LINES,
    about="Count what a wide band of lines needs, and what the regions inside it or covering it "
    "give. The difference belongs to the cells that are left over.",
)
def lines_and_regions(position: Position, most: int) -> Findings:
    """What the regions inside some lines leave over, or those that cover them have to spare."""
    tallies = {each: tally for each, tally in _open_counts(position) if each.low == each.high}
    regions = [each for each in tallies if each.role not in DIRECTIONS]
    for lines in _runs(position, most) if regions else ():
        fitting = {each: tallies[each] for each in regions if each.rank == lines[0].rank}
        for left_over, reason in _left_over(position, lines, fitting):
            yield _derived(position, left_over, reason, union(line.mask for line in lines))
        yield None


@_technique(
    "Two lines together",
    4.0,
    _stars("1000000100000010.0000.0.0", "AAAAADDBBBDDBECDDEEEDDDEE"),
    about="Take two neighbouring lines as one strip. Its values must keep apart across both "
    "lines, which leaves fewer ways than either line has alone.",
)
def two_lines_together(position: Position) -> Findings:
    for lines in (run for run in _runs(position, 2) if len(run) == 2):
        both = _merged(lines)
        reason = (
            f"{_need(position, both, OpenCount(position.layout, both, position.alive), 'need')}."
        )
        yield _derived(position, both, reason, both.mask)


def _open_counts(position: Position) -> Iterator[tuple[ValueCount, OpenCount]]:
    for count in position.layout.counts:
        if count.mask & position.open:
            tally = OpenCount(position.layout, count, position.alive)
            if tally.free and not tally.is_hopeless:
                yield count, tally


def _runs(position: Position, most: int) -> Iterator[list[ValueCount]]:
    """Up to so many lines side by side, which count the same value. Short runs come first."""
    families: dict[object, list[ValueCount]] = {}
    for count in sorted(position.layout.counts, key=lambda count: lowest(count.mask)):
        if count.role in DIRECTIONS and count.low == count.high:
            families.setdefault((count.role, count.rank), []).append(count)
    for length in range(1, most + 1):
        for lines in families.values():
            for first in range(len(lines) - length + 1):
                run = lines[first : first + length]
                if run[0].mask & position.open and run[-1].mask & position.open:
                    yield from [run] if are_apart([line.mask for line in run]) else ()


def _merged(lines: list[ValueCount]) -> ValueCount:
    name, total = together([line.name for line in lines]), sum(line.low for line in lines)
    return ValueCount(name, union(line.mask for line in lines), lines[0].rank, total, total)


def _left_over(
    position: Position, lines: list[ValueCount], regions: dict[ValueCount, OpenCount]
) -> Iterator[tuple[ValueCount, str]]:
    layout, whole = position.layout, _merged(lines)
    own = OpenCount(layout, whole, position.alive)
    lead = _need(position, whole, own, "needs" if len(lines) == 1 else "need")
    inside = [each for each, tally in regions.items() if not tally.free & ~own.free]
    touching = [each for each, tally in regions.items() if tally.free & own.free]
    for used in (inside, touching):
        places = [regions[each].free for each in used]
        taken, names = (
            sum(regions[each].need for each in used),
            together(sorted(c.name for c in used)),
        )
        if not (used and are_apart(places)):
            continue
        if used is inside:
            rest, need, where = own.free & ~union(places), own.need - taken, "the other cells there"
            how = f"{capitalised(names)} must put {number_word(taken)} there"
        elif not own.free & ~union(places):
            rest, need, where = union(places) & ~own.free, taken - own.need, "their other cells"
            where = where if len(used) > 1 else "its other cells"
            how = f"Every place there is in {names}, with {number_word(taken)} to give"
        else:
            continue
        if rest and need >= 0:
            mask = layout.covering(layout.slots_in(rest))
            reason = f"{lead}. {how}, which leaves {number_word(need) if need else 'none'}"
            yield replace(whole, mask=mask, low=need, high=need), f"{reason} for {where}."


def _derived(position: Position, count: ValueCount, reason: str, area: int) -> Step | None:
    """The step that follows from a count that no rule states, if any does."""
    tally = OpenCount(position.layout, count, position.alive)
    if tally.is_hopeless or (tally.room and tally.free.bit_count() > MOST_CROWDED):
        return None
    if remove := tally.outright():
        text = reason
    elif remove := tally.unsupported() & position.open:
        text = f"{reason} {_no_clash(position, tally)}"
    elif remove := tally.crowding() & position.open:
        text = f"{reason} {_no_room(position, remove)}"
    else:
        return None
    return _step(position, replace(count, mask=area), text, remove, tally.free)


def _step(position: Position, count: ValueCount, text: str, remove: int, pattern: int) -> Step:
    look = f"Count the {position.say.values(1 << count.rank)}s in {count.name}."
    return position.step(look, text, area=count.mask, pattern=pattern or remove, remove=remove)


def _amount(position: Position, count: ValueCount, number: int, more: str = "") -> str:
    """Such as "two more 1s"."""
    return (
        f"{number_word(number)} {more}{position.say.values(1 << count.rank)}{'s' * (number != 1)}"
    )


def _need(position: Position, count: ValueCount, tally: OpenCount, verb: str = "needs") -> str:
    amount = _amount(position, count, tally.need, "more " if tally.held and tally.need else "")
    return f"{capitalised(count.name)} {verb} {'at least ' * (count.low < count.high)}{amount}"


def _no_clash(position: Position, tally: OpenCount) -> str:
    ties = position.layout.ties
    pairs = map(frozenset, combinations(position.layout.slots_in(tally.free), 2))
    rule = next((ties[pair][0].rule for pair in pairs if pair in ties), "a rule")
    return f"They must fit in together without breaking {rule}."


def _no_room(position: Position, remove: int) -> str:
    say = position.say
    return f"A {say.any_value(remove)} in {say.any_slot(remove)} would leave too little room."
