"""Cheap proofs that a magic square has no solution.

Most of these rest on the order and the values alone; see `magic_bounds` for what pins can strain.
"""

from collections.abc import Iterable

import numpy as np

from ..cells import cells_at
from ..constraints.constraint import Clash
from ..line_sum_square import LineSumSquare
from ..magic_groups import SMALLEST_BORDERED, Centred
from ..rules.rule import Rule
from .magic_bounds import refute_pins


def refute(square: LineSumSquare) -> Clash | None:
    """A proof from the order and the values alone, or else from what the pins leave."""
    for proof in (
        _odd_most_perfect,
        _order_two,
        _too_few_values,
        _other_total,
        _uneven_total,
        _remainders,
        _rival_pairs,
        _broken_symmetry,
        _uneven_middle,
    ):
        if clash := proof(square):
            return clash
    return _line_beyond_the_values(square) if square.stock_sum is None else refute_pins(square)


def _rules(square: LineSumSquare, *names: str) -> tuple[Rule, ...]:
    return tuple(rule for name in names if (rule := square.rule(name)))


def _order_two(square: LineSumSquare) -> Clash | None:
    if square.size != 2 or square.may_repeat:
        return None
    reason = "In a 2×2 square r1c2 and r2c1 must be equal, since each completes a line with r1c1."
    return Clash(reason, (), _rules(square, "values", "values from"))


def _too_few_values(square: LineSumSquare) -> Clash | None:
    count = square.domain.distinct.count
    if square.stock_sum is not None or square.may_repeat or count >= square.size**2:
        return None
    reason = f"{count:,} different values are too few for {square.size**2:,} cells."
    return Clash(reason, (), _rules(square, "values from"))


def _other_total(square: LineSumSquare) -> Clash | None:
    order, total, say = square.size, square.total, square.unit.text
    if total is None or not square.rule("total"):
        return None
    rules = _rules(square, "total", "values", "values from", "values any")
    if square.stock_sum is None:
        reason = _beyond_the_values(square, total, f"of {say(total)}")
        return Clash(reason, (), rules) if reason else None
    if order * total == square.domain.total:
        return None
    reason = (
        f"{order} lines of {say(total)} add up to {say(order * total)}, "
        f"but the values add up to {say(square.domain.total)}."
    )
    return Clash(reason, (), rules)


def _line_beyond_the_values(square: LineSumSquare) -> Clash | None:
    """Where the values are open, a pinned line fixes the total, which they may not make."""
    for lines in square.lines().values():
        for line in np.flatnonzero(lines.groups.take(square.pinned).all(axis=1)).tolist():
            members = lines.groups.members(line)
            total = int(square.board.flat[members].sum())
            reason = _beyond_the_values(square, total, f"like {lines.groups.name(line)}")
            rules = _rules(square, "values from", "values any")
            return Clash(reason, cells_at(members, square.shape), rules) if reason else None
    return None


def _beyond_the_values(square: LineSumSquare, line_sum: int, which: str) -> str | None:
    order, domain, say = square.size, square.domain.distinct, square.unit.text
    total, cells = order * line_sum, order * order
    least, most, sort = cells * domain.low, cells * domain.high, "of the values"
    if not square.may_repeat:
        least, sort = _sum_of_first(domain.ranges, cells), "different values"
        most = -_sum_of_first([(-high, -low) for low, high in domain.ranges[::-1]], cells)
    if not least <= total <= most:
        bound = f"at least {say(least)}" if total < least else f"at most {say(most)}"
        lines = f"{order} lines {which} add up to {say(total)}"
        return f"{lines}, but {cells:,} {sort} add up to {bound}."
    if domain.step > 1 and (line_sum - order * domain.low) % domain.step:
        return (
            f"All values leave the same remainder when divided by {say(domain.step)}, "
            f"so no {order} of them add up to the line sum, {say(line_sum)}."
        )
    return None


def _sum_of_first(ranges: Iterable[tuple[int, int]], count: int) -> int:
    total = 0
    for low, high in ranges:
        taken = min(count, high - low + 1)
        total, count = total + taken * (2 * low + taken - 1) // 2, count - taken
    return total


def _uneven_total(square: LineSumSquare) -> Clash | None:
    order, total = square.size, square.domain.total
    if square.stock_sum is None or total % order == 0:
        return None
    reason = (
        f"The values add up to {square.unit.text(total)}, which {order} rows cannot share equally."
    )
    return Clash(reason, (), _rules(square, "values"))


def _remainders(square: LineSumSquare) -> Clash | None:
    """Such as with primes: odd values cannot make every line sum, and 2 would spoil its row."""
    if square.stock_sum is None or square.domain.is_run:
        return None
    values, rules, say = square.domain.sorted(), _rules(square, "values"), square.unit.text
    steps = np.diff(values)
    if np.count_nonzero(steps == 1) > 2:  # no divisor is shared, whichever value is left out
        return None
    before = np.gcd.accumulate(np.append([0, 0], steps[:-1]))
    after = np.gcd.accumulate(np.append([0, 0], steps[:0:-1]))[::-1]
    across = np.concatenate([[0], steps[:-1] + steps[1:], [0]])
    without_each, shared = np.gcd(np.gcd(before, after), across), int(np.gcd.reduce(steps))
    for odd in np.flatnonzero(without_each != shared):
        alike = f"leave the same remainder when divided by {say(without_each[odd])}"
        reason = (
            f"All values but {say(values[odd])} {alike if without_each[odd] else 'are equal'}, "
            "so the row that holds it cannot add up like the others."
        )
        return Clash(reason, (), rules)
    if shared and (square.stock_sum - square.size * int(values[0])) % shared:
        reason = (
            f"All values leave the same remainder when divided by {say(shared)}, "
            f"so no {square.size} of them add up to the line sum, {say(square.stock_sum)}."
        )
        return Clash(reason, (), rules)
    return None


def _odd_most_perfect(square: LineSumSquare) -> Clash | None:
    rules = _rules(square, "most-perfect")
    reason = "A most-perfect square has an even order, since it pairs cells half the board apart."
    return Clash(reason, (), rules) if rules and square.size % 2 else None


def _rival_pairs(square: LineSumSquare) -> Clash | None:
    """Two rules that each give a cell another partner, with which it makes the same sum."""
    order = square.size
    pairing = ["associative", "most-perfect"] if order > 2 else []
    has_border = order >= SMALLEST_BORDERED and not square.rule("semi-magic")
    rules = _rules(square, *pairing, *["bordered"] * has_border)[:2]
    if len(rules) < 2 or square.may_repeat:
        return None
    reason = (
        f"The rules {rules[0]} and {rules[1]} each give r1c2 another partner for the same sum, "
        "so two cells would have to be equal."
    )
    return Clash(reason, (), (*rules, *_rules(square, "values", "values from")))


def _uneven_middle(square: LineSumSquare) -> Clash | None:
    rules = _rules(square, "bordered", "values")
    if len(rules) < 2 or square.domain.is_run:
        return None
    values, total = square.domain.sorted(), 0
    for part in reversed(Centred.all_in(square.size)[1:]):
        total += sum(part.own_share(values).tolist())
        if total % part.side:
            reason = (
                f"The {part.side**2:,} middle values add up to {square.unit.text(total)}, "
                f"which the {part.side} rows of an inner square cannot share equally."
            )
            return Clash(reason, (), rules)
    return None


def _broken_symmetry(square: LineSumSquare) -> Clash | None:
    """A most-perfect square is pandiagonal too."""
    rules, domain = _rules(square, "associative", "most-perfect", "pandiagonal"), square.domain
    if not rules or square.stock_sum is None or domain.low == domain.high:
        return None
    own_values, step = _rules(square, "values"), 1
    if not domain.is_run:
        values = domain.sorted()
        step = int(np.gcd.reduce(np.diff(values)))
        has_pairs = rules[0].kind.name != "pandiagonal"
        if has_pairs and (values + values[::-1] != domain.low + domain.high).any():
            reason = "The values do not pair off into equal sums, as opposite cells must."
            return Clash(reason, (), (rules[0], *own_values))
    if square.rule("pandiagonal") and square.size == 3:
        reason = "In a pandiagonal 3×3 square every cell must hold a third of the line sum."
        return Clash(reason, (), (rules[-1], *own_values))
    if square.size % 2 == 0 and (domain.total - domain.count * domain.low) // step % 4:
        name = rules[0].kind.name
        part = "the top left quarter" if name == "associative" else "odd rows and odd columns"
        reason = (
            f"In a square of even order that is {name}, the cells in {part} hold exactly "
            "a quarter of the values' total, which these values cannot make."
        )
        return Clash(reason, (), (rules[0], *own_values))
    return None
