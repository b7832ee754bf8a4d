"""The one generator: give cells until logic solves it, then take clues away within the level."""

from functools import partial
from random import Random

from ..logic.deduction import LEVELS
from ..logic.lessons import lessons
from ..logic.masks.bits import union
from ..logic.masks.layout import Layout
from ..logic.masks.position import Position
from ..model.cells import EMPTY
from ..model.puzzle import MatrixPuzzle, Sizes
from ..model.recipe import Recipe, Variant
from ..model.rules.rule import Rule
from ..search.job import Work
from .clues import with_clues
from .filling import filled, layout_for, negatives_of
from .mending import mended
from .offer import Offer, Order
from .rating import deduced, exact_level, level_to_regain
from .shuffled_example import planted, starts_for
from .symmetry import SYMMETRIES, orbits_of
from .technique_need import is_steerable, require_applying
from .technique_search import Steering

_NAMES = tuple(LEVELS)
_SMALL = 6
_ROUNDS, _LEAN_ROUNDS, _FRESH_ROUNDS = 12, 60, 3  # on one full grid
_RULES_BACK = 4
_PLANTED_SHARE = 0.5  # of the tries at a technique
_ORBITS_PER_TRY = 10  # of the tries for one given, the most telling is taken
_ATTEMPTS, _MANY_ATTEMPTS = 120, 5_000  # tries at a level that may be out of reach, and at others
_FEW_ATTEMPTS = 40  # with further rules, where each try is slow


def offer_of(recipe: Recipe, puzzle_type: type[MatrixPuzzle]) -> Offer:
    sizes = puzzle_type.sizes
    smallest = max(sizes.smallest, recipe.smallest)
    largest = max(smallest, min(sizes.largest, recipe.largest))
    has_pins = not all(variant.mender for variant in recipe.variants.values())
    return Offer(
        partial(_attempt, recipe),
        Sizes(smallest, min(sizes.usual, largest), largest),
        levels=_NAMES,
        usual_level=recipe.usual_level,
        variants=tuple(recipe.variants),
        symmetries=tuple(dict.fromkeys([recipe.usual_symmetry, *SYMMETRIES])) if has_pins else (),
        fewer_levels=recipe.fewer_levels or {},
        attempt_limit=partial(_attempt_limit, recipe),
        is_square=puzzle_type.is_square,
        # Those two together go on changing the solution, with no heed of further rules.
        takes_rules=not any(each.filler and each.mender for each in recipe.variants.values()),
        extra_rules=recipe.extra_rules,
    )


def _attempt_limit(recipe: Recipe, order: Order) -> float:
    """The smallest boards have so few symmetric puzzles that a level may have none."""
    if order.rules:
        return _ATTEMPTS if order.size <= _SMALL else _FEW_ATTEMPTS
    is_cramped = order.size < _SMALL and order.symmetry != "none" and order.level != "easy"
    is_sure = recipe.fewer_levels is not None and order.shape[0] == order.shape[1]
    is_sure &= bool(recipe.variants[order.variant].clues) or not is_cramped
    return _MANY_ATTEMPTS if is_sure else _ATTEMPTS


def _attempt(recipe: Recipe, order: Order, rng: Random) -> Work[MatrixPuzzle | None]:
    variant = recipe.variants[order.variant]
    solution = yield from filled(order, variant, rng)
    if order.rules and not solution.is_solved:  # a filler may know only the type's own rules
        return None
    negatives = negatives_of(order, variant)
    solution, removable = yield from with_clues(solution, variant, order.level, rng, negatives)
    if variant.mender:
        return (yield from mended(solution, variant, order.level, rng))
    if order.technique and not variant.clues and is_steerable(order):
        return (yield from _steered(solution, variant, order, rng))
    return (yield from with_fewest_clues(solution, removable, recipe, variant, order, rng))


def _steered(
    solution: MatrixPuzzle, variant: Variant, order: Order, rng: Random
) -> Work[MatrixPuzzle | None]:
    """With givens that lead to the ordered technique: from a start, its example, or by chance."""
    layout, lesson = layout_for(solution), lessons()[order.technique]
    require_applying(lesson, layout, order)
    example = None
    if starts := starts_for(order):
        example = yield from planted(rng.choice(starts).puzzle(), layout, rng)
    elif rng.random() < _PLANTED_SHARE:
        example = yield from planted(lesson.shown.puzzle, layout, rng)
    shown, true = example or (0, layout.nodes_on(solution.board))
    start, orbits = _start_and_orbits(layout, true, variant, order, rng)
    cells = [layout.covering(layout.slots_in(orbit)) for orbit in orbits]
    steering = Steering(start, true, cells, lesson, order.level, rng)
    if shown and starts:
        givens: int | None = yield from steering.varied(shown)
    elif shown:
        givens = yield from steering.from_example(shown)
    else:
        givens = yield from steering.from_afar((yield from _enough_givens(start, orbits)))
    if givens is None:
        return None
    solution = solution.with_board(layout.board(steering.true))
    return solution.with_pins(layout.board(givens | start.placed) != EMPTY)


def _start_and_orbits(
    layout: Layout, true: int, variant: Variant, order: Order, rng: Random
) -> tuple[Position, list[int]]:
    """The position with the cells that are always given, and the others in a random order."""
    orbits = [true & cells for cells in orbits_of(layout, order.symmetry)]
    rng.shuffle(orbits)
    ends = layout.value_masks[0] | layout.value_masks[-1] if variant.pins_ends else 0
    fixed = union(orbit for orbit in orbits if orbit & ends)
    return Position.empty(layout).placing(fixed), [orbit for orbit in orbits if not orbit & fixed]


def with_fewest_clues(
    solution: MatrixPuzzle,
    removable: list[Rule],
    recipe: Recipe,
    variant: Variant,
    order: Order,
    rng: Random,
) -> Work[MatrixPuzzle | None]:
    """The pins, and those of the removable rules, that make a puzzle of just the ordered level."""
    layout = layout_for(solution)
    start, orbits = _start_and_orbits(layout, layout.nodes_on(solution.board), variant, order, rng)
    empty, fixed = Position.empty(layout), start.placed
    is_stricter = any(
        rule.text in order.rules and not rule.kind.reshapes for rule in solution.rules
    )
    if variant.clues or is_stricter:
        givens: int | None = yield from _fewest_givens(start, orbits, order.level)
    elif recipe.easy_share:
        givens = yield from _generous_givens(start, orbits, order, recipe.easy_share, rng)
    else:
        givens = yield from _needed_givens(start, orbits, order, rng)
    if givens is None:
        return None
    givens |= fixed
    if removable:
        fewer = yield from _with_fewer_rules(solution, removable, givens, order.level, rng)
        if not fewer:
            return None
        solution, empty = fewer, Position.empty(layout_for(fewer))
    level = yield from exact_level(empty.placing(givens), order.level)
    return solution.with_pins(layout.board(givens) != EMPTY) if level == order.level else None


def _generous_givens(
    empty: Position, orbits: list[int], order: Order, easy_share: float, rng: Random
) -> Work[int | None]:
    """`orbits` are the solution's nodes, in the sets that the symmetry keeps together."""
    givens = yield from _enough_givens(empty, orbits)
    if order.level == "easy":
        for orbit in orbits:
            givens |= orbit if givens.bit_count() < easy_share * len(empty.layout.cells) else 0
        return givens
    # Small boards are so seldom hard that even too hard a one is a find.
    highest = "expert" if _is_small(empty.layout) else order.level
    best, best_level = givens, "easy"
    for _ in range(_ROUNDS):
        givens, level = yield from _thinned(empty, givens, orbits, highest, until=order.level)
        if level == order.level:
            return givens
        if _NAMES.index(level) >= _NAMES.index(best_level):
            best, best_level = givens, level
        givens = yield from _next_start(empty, best, orbits, rng)
    return None


def _needed_givens(
    empty: Position, orbits: list[int], order: Order, rng: Random
) -> Work[int | None]:
    """With none that the level can spare. Harder puzzles are looked for near the leanest."""
    givens = best = yield from _enough_givens(empty, orbits)
    for _ in range(_LEAN_ROUNDS if _is_small(empty.layout) else _FRESH_ROUNDS):
        givens, level = yield from _thinned(empty, givens, orbits, order.level)
        if level == order.level:
            return givens
        best = min(givens, best, key=int.bit_count)
        givens = yield from _next_start(empty, best, orbits, rng)
    return None


def _is_small(layout: Layout) -> bool:
    return max(*layout.puzzle.shape, layout.width) <= _SMALL


def _next_start(empty: Position, best: int, orbits: list[int], rng: Random) -> Work[int]:
    rng.shuffle(orbits)
    if _is_small(empty.layout):  # hard ones are rare here, and lie near each other
        return best | union([orbit for orbit in orbits if not orbit & best][-2:])
    return (yield from _enough_givens(empty, orbits))


def _thinned(
    empty: Position, givens: int, orbits: list[int], highest: str, until: str = ""
) -> Work[tuple[int, str]]:
    """Take away all the givens that the highest level can spare, or `until` a level is reached."""
    true = union(orbits) | empty.placed
    level = (yield from exact_level(empty.placing(givens), highest)) or highest
    for orbit in [each for each in orbits if each & givens]:
        if level == until:
            break
        fewer = empty.placing(givens ^ orbit)
        if needed := (yield from level_to_regain(fewer, orbit, true, highest)):
            givens, level = givens ^ orbit, max(level, needed, key=_NAMES.index)
    return givens, level


def _fewest_givens(position: Position, orbits: list[int], level: str) -> Work[int]:
    """Where logic is stuck, give a telling cell. Then take back what the level can spare."""
    stuck_at, true, kept = {}, union(orbits) | position.placed, 0
    tries = max(2, len(orbits) // _ORBITS_PER_TRY)
    position, _ = yield from deduced(position, level)
    while position.open:
        outcomes = {}
        for orbit in [each for each in orbits if each & position.open][:tries]:
            outcomes[orbit], _ = yield from deduced(position.placing(orbit), "easy")
        orbit = min(outcomes, key=lambda each: outcomes[each].open.bit_count())
        stuck_at[orbit] = position
        position, _ = yield from deduced(outcomes[orbit], level)
    # The last goes first, so that what was deduced before each one still holds.
    for orbit, before in reversed(stuck_at.items()):
        is_spare = yield from level_to_regain(before.placing(kept), orbit, true, level)
        kept |= 0 if is_spare else orbit
    return kept


def _with_fewer_rules(
    solution: MatrixPuzzle, removable: list[Rule], givens: int, level: str, rng: Random
) -> Work[MatrixPuzzle | None]:
    """Take away all the rules that the level can spare, at first several at once.

    If what is left is too easy, a few come back, so that others can go.
    """

    def needed(puzzle: MatrixPuzzle) -> Work[str | None]:
        layout = layout_for(puzzle)
        true = layout.nodes_on(puzzle.board)
        return level_to_regain(Position.empty(layout).placing(givens), true, true, level)

    kept, reached = set(solution.rules), None
    untried, at_once = rng.sample(removable, len(removable)), max(1, len(removable) // 4)
    for _ in range(_ROUNDS):
        while untried:
            fewer = kept.difference(untried[:at_once])
            if found := (yield from needed(solution.relaxed(fewer))):
                kept, reached = fewer, found
            if found or at_once == 1:
                untried = untried[at_once:]
            at_once = at_once if found else (at_once + 1) // 2
        if reached in (level, None):
            break
        shuffled = rng.sample(removable, len(removable))
        back = [rule for rule in shuffled if rule not in kept][:_RULES_BACK]
        untried, at_once = [rule for rule in shuffled if rule in kept] + back, 1
        kept.update(back)
    else:
        return None
    solution = solution.copy()
    solution.set_rules([rule for rule in solution.rules if rule in kept])
    # Stated anew, since the absence of a clue can be a rule too.
    return solution if solution.is_solved and (yield from needed(solution)) else None


def _enough_givens(position: Position, orbits: list[int]) -> Work[int]:
    """Give a cell whenever the easy techniques are stuck."""
    givens = 0
    for orbit in orbits:
        if orbit & position.open:
            givens |= orbit
            position, _ = yield from deduced(position.placing(orbit), "easy")
    return givens
