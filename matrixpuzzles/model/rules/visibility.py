"""What a look makes of a rule on its board, as far as that needs no canvas."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist

from ..cells import Cell, Shape, cells_at
from ..geometry import islands, outside_place
from .looks import Cage, Corner, Dot, Letter, Line, Look, OutsideClue, Sign
from .rule import Rule, RuleKind

_MOST_IN_A_CORNER = 4  # values


def looks_among(rules: Iterable[Rule]) -> dict[RuleKind, Look]:
    """The look of each kind in this company: it has a frame or a number only to be told apart."""
    numbers: dict[RuleKind, set[int]] = defaultdict(set)
    for rule in rules:
        numbers[rule.kind].add(rule.number)
    looks = {kind: kind.look for kind in numbers if kind.look}
    straight = sum(isinstance(each, OutsideClue) and not each.is_slanted for each in looks.values())
    for kind, look in looks.items():
        if isinstance(look, OutsideClue) and straight < 2:
            looks[kind] = replace(look, frame=None)
        elif isinstance(look, Line) and look.start != "pill" and len(numbers[kind]) > 1:
            looks[kind] = replace(look, label=look.label or "{number}")
    return looks


def clue_place(look: OutsideClue, cells: Sequence[Cell], shape: Shape) -> Cell | None:
    """Where in the margins the clue stands. That of a corner cell points past the corner.

    >>> clue_place(OutsideClue(is_slanted=True), [(0, 8)], (9, 9))
    (-1, 7)
    """
    if look.is_slanted and len(cells) == 1:
        (row, column), (height, width) = cells[0], shape
        if row in (0, height - 1) and column in (0, width - 1):
            return height if row else -1, column - 1 if column else 1
    return outside_place(cells, shape)


def shows(look: Look | None, rule: Rule) -> bool:
    """Whether one who sees the look knows which cells the rule is about, and in what order."""
    if look is None or rule.each:
        return False
    match look:
        case Dot():
            return rule.indices.size == 2
        case Sign() | Letter():
            return rule.indices.size == 2 and dist(*rule.cells) == 1
        case Corner():
            are_few = rule.values is not None and rule.values.count <= _MOST_IN_A_CORNER
            return are_few and _meet_at_a_corner(rule.cells)
        case OutsideClue():
            return _is_seen_from_its_place(look, rule)
        case Line(start="pill"):
            pill = rule.cells[: rule.number]
            return all(a < b and dist(a, b) < 2 for a, b in pairwise(pill))
        case Cage() if rule.lists:
            return all(len(islands(cells_at(each, rule.shape))) == 1 for each in rule.lists)
    return True


def _meet_at_a_corner(cells: Sequence[Cell]) -> bool:
    top, left = min(cells, default=(0, 0))
    return sorted(cells) == [(top + down, left + right) for down in (0, 1) for right in (0, 1)]


def _is_seen_from_its_place(look: OutsideClue, rule: Rule) -> bool:
    cells, (height, width) = rule.cells, rule.shape
    if (place := clue_place(look, cells, rule.shape)) is None:
        return False
    down, right = cells[0][0] - place[0], cells[0][1] - place[1]
    ray = [(place[0] + down * n, place[1] + right * n) for n in range(1, len(cells) + 2)]
    row, column = ray.pop()
    goes_on = 0 <= row < height and 0 <= column < width
    return ray == list(cells) and not goes_on and bool(down and right) == look.is_slanted
