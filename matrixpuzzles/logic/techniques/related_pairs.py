"""Two cells that a rule ties together, and lines of such pairs."""

from ...model.cells import capitalised, in_words
from ...model.constraints.relations import AT_MOST, LESS
from ..masks.pair_rules import Tie
from ..masks.position import Position
from ..step import Step
from ..technique import Example, Findings, technique

_MOST_LISTED = 6  # values
_COMPARISONS = {LESS.wanted: "be less than", AT_MOST.wanted: "be at most"}


@technique(
    "Related pair",
    2.4,
    Example("." * 36, "double r1c1 r1c2"),
    about="A dot, a line or another rule ties two cells together. A candidate of one goes if the "
    "other has no partner for it: no 5 on a black dot. Along a line, carry that from cell to cell.",
    home="sudoku kropki",
)
def related_pair(position: Position) -> Findings:
    layout, say = position.layout, position.say
    for count, pair in enumerate(layout.ties):
        if count % 500 == 499:
            yield None
        both = layout.covering(pair)
        for slot in sorted(pair):
            left = position.open & layout.slot_masks[slot]
            if left and (remove := position.excluded_by(left) & both):
                ties = layout.ties_between(left, remove) or layout.ties[pair]
                drawn = [*dict.fromkeys(tie.rule for tie in ties if tie.is_drawn)]
                # What the other cell cannot partner whatever it holds is seen in the same glance.
                remove |= (
                    position.excluded_by(layout.allowed & both & ~layout.slot_masks[slot]) & left
                )
                yield _along_a_line(position, ties) or position.narrowing(
                    f"Look at {in_words(drawn) or say.slots(both)}.",
                    _tied(position, ties, both, left),
                    area=both,
                    pattern=left,
                    remove=remove,
                )
                break


def _along_a_line(position: Position, ties: list[Tie]) -> Step | None:
    """Where one rule ties each cell of a line to the next, and more than two cells narrow."""
    layout, first = position.layout, ties[0]
    if len(ties) > 1 or not (first.is_drawn and first.wants):
        return None
    line = [tie for each in layout.ties.values() for tie in each if tie.rule == first.rule]
    starts, ends = ({tie.slots[end] for tie in line} for end in (0, 1))
    is_line = len(starts) == len(ends) == len(line) and len(starts - ends) <= 1
    if not is_line or any(tie.wants != first.wants for tie in line):
        return None
    left, before, area = position.open, 0, layout.covering(starts | ends)
    while left != before:
        before = left
        for one, other in (slots for tie in line for slots in (tie.slots, tie.slots[::-1])):
            if own := left & layout.slot_masks[one]:
                left &= ~(position.excluded_by(own) & layout.slot_masks[other])
    remove = position.open & ~left
    if len(layout.slots_in(remove)) <= 2:
        return None
    demand = f"each cell and the next must {first.wants}"
    if first.wants in _COMPARISONS:
        demand = f"each cell must {_COMPARISONS[first.wants]} the next"
    text = f"Along {first.rule}, {demand}."
    if area & layout.allowed & ~position.alive:
        text += " Follow their candidates from cell to cell, both ways."
    return position.narrowing(
        f"Look at {first.rule}.", text, area=area, pattern=area, remove=remove
    )


def _tied(position: Position, ties: list[Tie], both: int, left: int) -> str:
    say, width = position.say, position.layout.width
    known = f"{say.slots(left)} can only be {say.any_value(left)}"
    if all(tie.wants for tie in ties):
        demands = capitalised("; ".join(dict.fromkeys(_demand(position, tie) for tie in ties)))
        return f"{demands}." if left.bit_count() == width else f"{demands}, and {known}."
    if left.bit_count() > _MOST_LISTED:
        known = f"some candidates go with no value of {say.slots(left)}"
    rules = [*dict.fromkeys(tie.rule for tie in ties)]
    verb = "ties" if len(rules) == 1 else "tie"
    return f"{capitalised(in_words(rules))} {verb} {say.slots(both)} together, and {known}."


def _demand(position: Position, tie: Tie) -> str:
    first, second = map(position.say.slot, tie.slots)
    if tie.wants in _COMPARISONS:
        return f"by {tie.rule}, {first} must {_COMPARISONS[tie.wants]} {second}"
    cells = "they" if tie.is_drawn and " between " in tie.rule else f"{first} and {second}"
    return f"by {tie.rule}, {cells} must {tie.wants}"
