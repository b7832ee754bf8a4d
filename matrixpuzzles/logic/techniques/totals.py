"""Cage and line sums."""

from collections.abc import Iterable
from itertools import combinations

from ...model.cells import capitalised, in_words
from ..masks.bits import bits
from ..masks.position import Position
from ..masks.sums import Remainder, Total
from ..masks.wording import either
from ..step import Step
from ..technique import Example, Findings, technique
from .derived_totals import Derived, combined_lines, house_leftovers, line_differences

_MOST_LISTED_WAYS, _MOST_LISTED_SUMS = 4, 6
_MOST_NAMED_SLOTS, _MOST_NAMED_TERMS = 3, 9
_MISSES = {
    -1: "A low value would fall short, even with the others at their highest.",
    1: "A high value would be too much, even with the others at their lowest.",
}


@technique(
    "Last in a sum",
    1.1,
    Example("1" + "." * 15, "cage 4 r1c1 r1c2"),
    needs=lambda layout: layout.totals,
    about="All the cells of a cage, an arrow or another sum are filled but one. It holds what "
    "is left.",
    home="sudoku killer",
)
def last_in_sum(position: Position) -> Findings:
    for total in position.layout.totals:
        if len(_open_slots(position, total)) == 1:
            yield from _narrowing(position, [_stated(position, total)])


@technique(
    "Sum combinations",
    2.4,
    Example("." * 16, "cage 3 r1c1 r1c2"),
    needs=lambda layout: layout.totals,
    about="List the ways in which the candidates of a cage, an arrow or another sum can reach "
    "it: 3 in two different cells is 1+2. A candidate that is in none of them goes.",
    home="sudoku killer",
)
def sum_combinations(position: Position) -> Findings:
    unfinished = (total for total in position.layout.totals if total.mask & position.open)
    stated = (_stated(position, total) for total in unfinished)
    return _narrowing(position, stated)


@technique(
    "Innies and outies",
    3.1,
    Example("." * 16, "cage 7 r1c1 r1c2 r2c1"),
    size=2,
    needs=lambda layout: layout.totals or layout.cage_sums,
    about="A row, column or box of a 9×9 adds up to 45. Compare that with the cages inside it, "
    "or with those that cover it: the difference is the sum of the few cells that are "
    "left over, or that stick out.",
    home="sudoku killer",
)
@technique(
    "Innies and outies",
    3.8,
    Example("." * 36, "cage 15 r1c1:r1c3"),
    size=4,
    needs=lambda layout: layout.totals or layout.cage_sums,
)
def leftovers(position: Position, size: int) -> Findings:
    derived = house_leftovers(position.layout)
    small = (each for each in derived if len(each.total.weights) <= size)
    return _narrowing(position, small)


@technique(
    "Two sums compared",
    3.1,
    Example("." * 9, "sum 15 r1c1:r1c3", "sum 17 r1c1 r1c2 r2c2", type_name="custom"),
    needs=lambda layout: layout.totals,
    about="Two sums share most of their unknowns. Take one from the other, and a short sum of "
    "the rest is left.",
    home="cryptosum",
)
def compared_lines(position: Position) -> Findings:
    yield from _narrowing(position, line_differences(position))


@technique(
    "Sums combined",
    4.8,
    Example("....", "sum 9 r1c1 r1c2", "sum 10 r1c1 r2c1", "sum 11 r1c2 r2c1", type_name="custom"),
    needs=lambda layout: layout.totals,
    about="Add some sums and take others away, so that nearly all unknowns cancel out. What is "
    "left is short enough to solve.",
    home="cryptosum",
)
def many_lines(position: Position) -> Findings:
    yield from _narrowing(position, combined_lines(position))


@technique(
    "Value locked in a sum",
    3.1,
    Example("." * 36, "cage 8 r1c1:r1c3"),
    needs=lambda layout: layout.totals,
    about="Every way of reaching a sum uses a certain value: 8 in three different cells always "
    "has a 1. The value goes from each cell that sees all its places in the sum.",
    home="sudoku killer",
)
def needed_value(position: Position) -> Findings:
    """A value that is in every way of reaching a sum is locked in its cells."""
    layout, say = position.layout, position.say
    for total in layout.totals:
        inside = position.open & total.mask
        for plane in layout.value_masks if inside else ():
            places = inside & plane
            remove = places and position.excluded_by(places)
            if remove and _cannot_do_without(position, total, places):
                yield position.step(
                    f"Which values does {total.name} need?",
                    f"{capitalised(total.name)} cannot reach its sum without "
                    f"{say.values(places)}, which goes in {say.any_slot(places)}.",
                    area=total.mask,
                    pattern=places,
                    remove=remove,
                )
        yield None


def _cannot_do_without(position: Position, total: Total, places: int) -> bool:
    if total.table:
        rest = position.alive & total.mask & ~places
        return position.supports.unsupported(total, rest) == rest
    return Remainder(position.layout, total, position.alive).ways(1, without=places) == []


def _stated(position: Position, total: Total) -> Derived:
    if total.statement:
        reason = total.statement
    elif _is_plain(total):
        reason = f"{capitalised(total.name)} adds up to {position.say.number(total.target)}."
    else:
        reason = f"For {total.name}, {_balance(position, total, total.weights, total.target)}."
    return Derived(total, reason, total.mask)


def _is_plain(total: Total) -> bool:
    return min(total.weights.values(), default=0) > 0 and not _is_formula(total)


def _is_formula(total: Total) -> bool:
    return bool(total.rule and total.rule.formula)


def _open_slots(position: Position, total: Total) -> dict[int, int]:
    options = position.options
    return {slot: weight for slot, weight in total.weights.items() if options[slot]}


def _narrowing(position: Position, sums: Iterable[Derived]) -> Findings:
    """Sums with few empty cells come first."""
    for each in sorted(sums, key=lambda each: len(_open_slots(position, each.total))):
        work = position.supports.work
        if remove := position.supports.unsupported(each.total, position.alive) & position.open:
            yield _step(position, each, remove)
        elif position.supports.work > work:
            yield None


def _step(position: Position, derived: Derived, remove: int) -> Step:
    layout, say, total = position.layout, position.say, derived.total
    weights, left = _open_slots(position, total), position.open & total.mask
    placed = bits(position.placed & total.mask)
    need = total.target - sum(total.weights[n // layout.width] * layout.value_of(n) for n in placed)
    text, balance = derived.reason, _balance(position, total, weights, need)
    if _is_formula(total) and placed:  # to say it twice would be long
        text = f"With what is placed, {total.name} leaves {balance}."
    elif placed:
        text += f" With what is placed, {balance}."
    elif balance not in text and not _goes_without_saying(position, derived):
        text += f" That means {balance}."
    look, area = f"Look at {total.subject}.", derived.area
    if len(weights) == 1 and (place := left & ~remove):
        if abs(*weights.values()) != 1:
            text += f" So {say.slots(left)} is {say.values(place)}."
        return position.step(look, text, area=area, pattern=left, place=place)
    text += (
        f" {_ways_in_words(position, total, weights) or _misfits(position, weights, need, remove)}"
    )
    return position.narrowing(look, text, area=area, pattern=left, remove=remove)


def _goes_without_saying(position: Position, derived: Derived) -> bool:
    """Whether the reason has told, or the clue shows, what its cells add up to."""
    total = derived.total
    if total.statement:
        return max(map(abs, total.weights.values())) > 1
    is_stated = total in position.layout.totals
    return is_stated and not position.layout.puzzle.has_clues and len(total.weights) > 1


def _misfits(position: Position, weights: dict[int, int], need: int, remove: int) -> str:
    """Why some candidates are in none of the ways, where those are too many to list."""
    layout, say = position.layout, position.say
    left = position.open & layout.covering(weights)
    if set(weights.values()) == {1}:
        misses = {_miss(position, left, need, node) for node in bits(remove)}
        if misses <= _MISSES.keys():
            return " ".join(_MISSES[miss] for miss in sorted(misses))
    if len(weights) == 2:
        return f"{say.unpartnered(left, remove)}.".replace("the other", "The other")
    if len(layout.slots_in(remove)) <= _MOST_NAMED_SLOTS:
        return f"With {say.any_of(remove)}, the others cannot make up the rest."
    return "Try each candidate: with some, the others cannot make up the rest."


def _miss(position: Position, left: int, need: int, node: int) -> int:
    """1 if the sum is too large with the node whatever the others are, -1 if too small, else 0."""
    layout = position.layout
    slots = [slot for slot in layout.slots_in(left) if slot != node // layout.width]
    others = [left & layout.slot_masks[slot] & layout.compatible[node] for slot in slots]
    if not all(others):
        return 0
    ranges = [[*map(layout.value_of, bits(each))] for each in others]
    least, most = sum(map(min, ranges)), sum(map(max, ranges))
    if all(layout.peers[one] & layout.slot_masks[other] for one, other in combinations(slots, 2)):
        values = sorted({value for each in ranges for value in each})
        least, most = (
            max(least, sum(values[: len(slots)])),
            min(most, sum(values[::-1][: len(slots)])),
        )
    rest = need - layout.value_of(node)
    return (least > rest) - (most < rest)


def _ways_in_words(position: Position, total: Total, weights: dict[int, int]) -> str:
    layout, most = position.layout, 200
    ways = Remainder(layout, total, position.alive).ways(most) or []
    values = [[layout.value_of(node) for node in bits(way)] for way in ways]
    say = position.say.number
    is_choice = layout.values == [0, 1] and min(weights.values()) > 0
    if is_choice:  # which of the weights to take
        taken = (layout.slots_in(way & layout.value_masks[1]) for way in ways)
        values = [[weights[slot] for slot in slots] or [0] for slots in taken]
    is_sum = is_choice or set(weights.values()) == {1}
    if is_sum:
        listed = ["+".join(map(say, each)) for each in sorted({(*sorted(v),) for v in values})]
        lead = "With their candidates, that can only be"
    else:
        listed = [f"({', '.join(map(say, each))})" for each in sorted(values)]
        lead = f"The only values of {position.say.slots(layout.covering(weights))} that fit are"
    if not 0 < len(listed) <= _MOST_LISTED_WAYS or len(ways) >= most:
        if is_choice:
            return "All the ways of reaching that agree on some cells."
        is_two_sided = min(weights.values()) < 0 < max(weights.values())
        if (
            is_two_sided
            and 0 < len(ways) < most
            and (sums := _common_sums(position, weights, ways))
        ):
            return sums
        return ""
    return f"{lead} {either(listed) if is_sum else in_words(listed)}."


def _common_sums(position: Position, weights: dict[int, int], ways: list[int]) -> str:
    """What the two sides of an equation can come to."""
    layout, sign = position.layout, _left_sign(weights)
    left = layout.covering(slot for slot, weight in weights.items() if weight * sign > 0)
    amounts = (
        [sign * weights[n // layout.width] * layout.value_of(n) for n in bits(way & left)]
        for way in ways
    )
    sums = sorted(set(map(sum, amounts)))
    is_run = len(sums) > 2 and sums[-1] - sums[0] == len(sums) - 1
    if not is_run and len(sums) > _MOST_LISTED_SUMS:
        return ""
    said = [*map(position.say.number, sums)]
    named = f"{said[0]} to {said[-1]}" if is_run else either(said)
    return f"With their candidates, that sum can only be {named}."


def _left_sign(weights: dict[int, int]) -> int:
    """That of the terms to write first: the more numerous ones."""
    return 1 if 2 * sum(weight > 0 for weight in weights.values()) >= len(weights) else -1


def _balance(position: Position, total: Total, weights: dict[int, int], target: int) -> str:
    """An equation only where the puzzle is written in them: by a formula, or with symbols."""
    if _is_formula(total) or position.layout.puzzle.has_clues:
        return _equation(position, weights, target)
    sign, say = _left_sign(weights), position.say
    left, right = (
        [
            {1: "", 2: "twice "}.get(abs(weight), f"{abs(weight)} times ") + say.slot(slot)
            for slot, weight in sorted(weights.items())
            if weight * side > 0
        ]
        for side in (sign, -sign)
    )
    rest, goal = target * sign, " plus ".join(right)
    if goal and rest:
        goal = f"{say.number(abs(rest))} {'more' if rest > 0 else 'less'} than {goal}"
    verb = "must add up to" if len(left) > 1 else "must be"
    return f"{in_words(left, _MOST_NAMED_TERMS)} {verb} {goal or say.number(rest)}"


def _equation(position: Position, weights: dict[int, int], target: int) -> str:
    """Such as "A + 2×B = C + 7"."""
    sign, terms = _left_sign(weights), sorted(weights.items())
    if target == 0 or min(weights.values(), default=0) < 0:  # a number is read from its tens
        terms.sort(key=lambda term: -abs(term[1]))
    left, right = (
        " + ".join(
            f"{abs(weight)}×" * (abs(weight) > 1) + position.say.slot(slot)
            for slot, weight in terms
            if weight * side > 0
        )
        for side in (sign, -sign)
    )
    rest, say = target * sign, position.say.number
    if not right:
        return f"{left} = {say(rest)}"
    return f"{left} = {right}" + f" {'+' if rest > 0 else '−'} {say(abs(rest))}" * bool(rest)
