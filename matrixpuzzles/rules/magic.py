"""Rules for squares whose lines have one sum."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..model.constraints.constraint import Constraint
from ..model.constraints.formula import Formula
from ..model.constraints.linear import Linear
from ..model.constraints.primitives import Allowed, Sum
from ..model.geometry import require_few
from ..model.groups import Groups, Listed, broken_diagonals
from ..model.line_sum_square import LineSumSquare
from ..model.magic_groups import SMALLEST_BORDERED, Centred, half_way_pairs, wrapped_windows
from ..model.rules.rule import Rule, RuleKind, rule_kind
from ..model.values import Values

_LINE, _PAIR = "the inner line {first}:{last}", "the pair {first}, {last}"


def _has_a_line_sum(puzzle: object) -> bool:
    return isinstance(puzzle, LineSumSquare)


@rule_kind(
    "pandiagonal",
    "Pandiagonal",
    "The broken diagonals add up to the line sum too.",
    example="pandiagonal",
    scales=True,
    needs=_has_a_line_sum,
    implies="magic-square",
)
def pandiagonal(rule: Rule, groups: Groups, square: LineSumSquare) -> Iterator[Constraint]:
    yield square.line_constraint(broken_diagonals(square.size))


@rule_kind(
    "associative",
    "Associative",
    "Cells opposite each other through the centre add up alike.",
    example="associative",
    scales=True,
    needs=_has_a_line_sum,
    implies="magic-square",
)
def associative(rule: Rule, groups: Groups, square: LineSumSquare) -> Iterator[Constraint]:
    count, domain = square.size**2, square.domain
    cells = np.arange((count + 1) // 2)  # the centre of an odd order pairs with itself
    pairs = Listed(rule.shape, np.stack([cells, count - 1 - cells], axis=1), "opposite pair {}")
    if square.stock_sum is None:
        yield Sum(pairs, 0, domain.span, plus=pairs.members(0))
    else:
        yield Sum(pairs, 2 * domain.total // count, domain.span)


@rule_kind(
    "most-perfect",
    "Most-perfect",
    "Every 2×2 block has one sum, and cells half the board apart on a diagonal have half of it.",
    example="most-perfect",
    sentence="Every 2×2 block has the same sum, also where it wraps around the edges. Two cells "
    "that lie half the board apart along a diagonal add up to half of that.",
    scales=True,
    needs=_has_a_line_sum,
    implies="magic-square",
)
def most_perfect(rule: Rule, groups: Groups, square: LineSumSquare) -> Iterator[Constraint]:
    order, span, line_sum = square.size, square.domain.span, square.total
    if order % 2:
        centre = Listed(rule.shape, [order * order // 2], "a square of odd order")
        never = np.zeros(1, dtype=np.int64), 1, 1
        yield Linear(centre, *never, span, fault="has no cells half the board apart")
        return
    windows, pairs = wrapped_windows(order), half_way_pairs(order)
    if line_sum is None:
        yield Sum(pairs, 0, span, plus=pairs.members(0))
        yield Sum(windows, 0, span, plus=pairs.indices[:2].ravel())
    else:
        yield Sum(pairs, 2 * line_sum // order, span)
        yield Sum(windows, 2 * (2 * line_sum // order), span)


@rule_kind(
    "bordered",
    "Bordered",
    "Each centred inner square, down to order 3 or 4, is magic and holds the middle values.",
    example="bordered",
    sentence="Take away the border, again and again down to 3×3 or 4×4: each square that is left "
    "is magic too, and holds the middle numbers.",
    keywords="concentric",
    scales=True,
    needs=_has_a_line_sum,
    implies="magic-square",
)
def bordered(rule: Rule, groups: Groups, square: LineSumSquare) -> Iterator[Constraint]:
    """A line across a border is its two ends and an inner line, so no cell is summed often."""
    if square.size < SMALLEST_BORDERED:
        return
    if square.stock_sum is None:
        yield from _borders_of_open_values(square)
        return
    values, span = square.domain.sorted(), square.domain.span
    total = inner_sum = 0
    for part in reversed(Centred.all_in(square.size)):
        own = part.own_share(values)
        total += sum(own.tolist())
        line_sum = total // part.side  # if that is not exact, no board meets it
        if part.has_border:
            yield Sum(_facing(part, square), line_sum - inner_sum, span)
        if part.side < square.size:
            yield Sum(Listed(rule.shape, part.own_lines, _LINE), line_sum, span)
        yield Allowed(Listed(rule.shape, part.own_cells), Values.of(own))
        inner_sum = line_sum


def _facing(part: Centred, square: LineSumSquare) -> Listed:
    lacks_diagonals = part.side == square.size and square.rule("semi-magic")
    return Listed(square.shape, part.facing_pairs[2 if lacks_diagonals else 0 :], _PAIR)


def _borders_of_open_values(square: LineSumSquare) -> Iterator[Constraint]:
    """The middle values are then those between the two cells of each facing pair."""
    shape, span = square.shape, square.domain.span
    require_few(4 * square.size**3)
    for part in Centred.all_in(square.size)[:-1]:
        pairs, inner = _facing(part, square), part.inner
        yield Sum(pairs, 0, span, plus=pairs.members(0))
        crossing = inner.sides[0] + square.size  # the second row of the inner square
        yield Sum(Listed(shape, inner.own_lines, _LINE), 0, span, plus=crossing)
        ends, cells = part.facing_pairs, inner.own_cells
        triples = np.column_stack([np.repeat(ends, cells.size, axis=0), np.tile(cells, len(ends))])
        between = Listed(shape, triples, "{last}")
        nested = Formula.parse("min(a, b) <= c <= max(a, b)", between, square)
        yield replace(nested, fault="does not hold one of the middle values")


semi_magic = RuleKind(
    "semi-magic",
    "Semi-magic",
    "The diagonals may add up to anything.",
    example="semi-magic",
    scales=True,
    implies="magic-square",
    reshapes=True,
    excludes=("pandiagonal",),
)
