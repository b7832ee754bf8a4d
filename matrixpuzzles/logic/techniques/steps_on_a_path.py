"""The easy steps on a path. A number's candidates are the empty cells that it can get to."""

from functools import partial

from ...model.cells import in_words
from ..masks.bits import bits, lowest, union
from ..masks.path_gaps import gaps_of
from ..masks.position import Position
from ..masks.wording import number_word
from ..technique import Example, Findings, technique

_technique = partial(technique, needs=lambda layout: layout.number_path)


def hidoku(board: str) -> Example:
    return Example(board, type_name="hidoku")


@_technique(
    "Between two numbers",
    1.0,
    hidoku("16 . 11 . . . 13 . . 1 6 9 . . . ."),
    touching=2,
    about="A number must touch the one before it and the one after. If both are placed and only "
    "one free cell touches both, it goes there.",
)
@_technique(
    "Next number",
    1.2,
    hidoku(". 9 . . . 8 1 5 12 . 4 2 14 . 16 3"),
    touching=1,
    about="A placed number must touch the next one, and the one before. If only one neighbour "
    "can take that, it goes there.",
)
@_technique(
    "Within reach",
    1.8,
    hidoku(". . 10 . . 6 7 . . 1 5 . 15 16 . ."),
    touching=0,
    about="A number lies no more steps from a placed one than they differ by. If only one cell "
    "is near enough to the placed numbers on both sides, it goes there.",
)
def only_place(position: Position, touching: int) -> Findings:
    """A number with one place, and so many placed numbers that it must touch."""
    layout, say = position.layout, position.say
    numbers = (
        (g, *each) for g in gaps_of(position) for each in zip(g.ranks, g.places, strict=True)
    )
    for gap, rank, cells in numbers:
        if cells.bit_count() != 1 or not layout.number_path:
            continue
        steps = {end: abs(end % layout.width - rank) for end in bits(gap.ends(position))}
        near = sorted((end for end in steps if steps[end] == 1), key=layout.value_of)
        if len(near) != touching:
            continue
        place, value = position.open & layout.value_masks[rank], layout.values[rank]
        names = in_words([str(layout.value_of(end)) for end in near])
        demands = [f"touch {'both ' * (touching == 2)}{names}"] if near else []
        beside = ~union(~layout.number_path.neighbours[end // layout.width] for end in near)
        if not near or sum(bool(position.options[slot]) for slot in bits(beside)) > 1:
            far = sorted((layout.value_of(end), steps[end]) for end in steps if end not in near)
            spans = [f"{number_word(count)} steps of {end}" for end, count in far]
            demands += [f"be within {in_words(spans)}"] if far else []
        is_plain = _plain(position) & layout.value_masks[rank] == place
        yield position.step(
            f"Where can {value} go?",
            f"{value} must {in_words(demands) or 'go somewhere'}, and {say.slots(place)} is the "
            f"only such {'free cell' if is_plain else 'cell still open to it'}. "
            f"So {say.placing(place)}.",
            area=gap.ends(position) or place,
            pattern=gap.ends(position) | place,
            place=place,
        )


@_technique(
    "Only one number fits",
    2.2,
    hidoku("9 . 7 . 10 . . 5 . 11 . 14 . 16 . 13"),
    about="The path visits every cell. If only one number can get to a cell in time, it goes "
    "there.",
)
def only_number(position: Position) -> Findings:
    layout, say = position.layout, position.say
    for slot, options in enumerate(position.options if layout.number_path else ()):
        if options.bit_count() == 1:
            place, name = options << slot * layout.width, say.slot(slot)
            (gap,) = (each for each in gaps_of(position) if lowest(options) in each.ranks)
            is_plain = _plain(position) & layout.slot_masks[slot] == place
            yield position.step(
                f"Which numbers can get to {name}?",
                f"The path must visit {name}, and only {say.values(place)} can "
                f"{'get there' if is_plain else 'still go there'}, on {gap.name}. "
                f"So {say.placing(place)}.",
                area=place,
                pattern=place | gap.ends(position),
                place=place,
            )


@_technique(
    "Corner",
    2.4,
    hidoku(". 1 2 . 8 . . . . . 10 . . 14 13 ."),
    about="The path must both enter and leave a cell. If the cell has only two neighbours that "
    "it can use, the path runs through both, and that tells its number.",
)
def corner(position: Position) -> Findings:
    layout, say = position.layout, position.say
    found = layout.number_path.cornered(layout, position.alive) if layout.number_path else ()
    for remove, usable in position.paying_first(found):
        (slot,), known = layout.slots_in(remove), position.placed & usable
        doors, cell = (
            [layout.slot_masks[s] for s in layout.slots_in(usable)],
            layout.slot_masks[slot],
        )
        names = in_words([say.values(known & door) or say.slots(door) for door in doors])
        text = f"The path can get to {say.slot(slot)} only by {names}"
        if len(doors) == 1:
            text += ", and must end there."
        elif position.options[slot] & (1 | 1 << layout.width - 1):
            text += ". It must use both, unless it ends there."
        else:
            text += ", and needs one to come in and the other to leave."
        look = f"How can the path pass through {say.slot(slot)}?"
        yield position.narrowing(look, text, area=cell, pattern=usable | cell, remove=remove)


def _plain(position: Position) -> int:
    """The candidates that the board alone leaves."""
    return Position.empty(position.layout).placing(position.placed).open
