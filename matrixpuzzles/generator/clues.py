"""Reads clues off a solution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from ..model.cells import Cell, cell_name, cells_at, cells_in
from ..model.constraints.constraint import Reading
from ..model.groups import Groups, Role
from ..model.puzzle import MatrixPuzzle
from ..model.recipe import RUNS, Cages, Clues, Lines, Variant
from ..model.rule_constraints import constraints_of
from ..model.rules.catalog import rule_kinds
from ..model.rules.rule import Rule, RuleKind
from ..model.rules.syntax import parse_rule
from ..search.job import Work
from .lines import lines
from .shapes import cages

_GROUPS_PER_SLICE = 20


def with_clues(
    solution: MatrixPuzzle, variant: Variant, level: str, rng: Random, negatives: Sequence[str] = ()
) -> Work[tuple[MatrixPuzzle, list[Rule]]]:
    """The solution with every clue that it allows, and those of them that may go again."""
    derived: dict[Rule, bool] = {}
    for clues in variant.clues:
        if isinstance(clues.groups, Lines):
            groups = yield from lines(solution, rule_kinds()[clues.kinds[0]], clues.groups, rng)
        else:
            groups = _groups(solution, clues.groups, level, rng)
        rules = yield from rules_on(solution, clues, groups, rng)
        derived |= dict.fromkeys(rules, clues.all_stay or bool({*negatives} & {*clues.negatives}))
    solution = solution.copy()
    solution.set_rules(
        [*solution.rules, *derived, *(parse_rule(each, solution) for each in negatives)]
    )
    return solution, [rule for rule, stays in derived.items() if not stays]


def _groups(
    solution: MatrixPuzzle, wanted: str | Cages, level: str, rng: Random
) -> list[list[Cell]]:
    geometry = solution.geometry
    if isinstance(wanted, Cages):
        return partition(solution, cells_in(~solution.hole_mask), wanted, level, rng)
    if wanted == RUNS:
        across, down = (_listed(geometry.runs(role)) for role in (Role.ROW, Role.COLUMN))
        return sorted(across) + sorted(down)
    return _listed(geometry.each(wanted))


def _listed(families: list[Groups]) -> list[list[Cell]]:
    return [list(cells_at(each, groups.shape)) for groups in families for each in groups.indices]


def partition(
    solution: MatrixPuzzle, cells: Sequence[Cell], wanted: Cages, level: str, rng: Random
) -> list[list[Cell]]:
    return cages(cells, wanted.sizes[level], None if wanted.may_repeat else solution.board, rng)


def rules_on(
    solution: MatrixPuzzle, clues: Clues, groups: list[list[Cell]], rng: Random
) -> Work[list[Rule]]:
    """Long groups suit fewer kinds and choose first. Each takes the kind that is rarest so far."""
    kinds = [rule_kinds()[name] for name in clues.kinds]
    used = Counter(rule.kind for rule in solution.rules)
    found: list[list[Rule]] = [[] for _ in groups]
    indices = range(len(groups)) if len(kinds) == 1 else rng.sample(range(len(groups)), len(groups))
    for count, index in enumerate(sorted(indices, key=lambda index: -len(groups[index]))):
        cells = groups[index]
        for line in (cells, cells[::-1]) if clues.both_ends else (cells,):
            # An unordered kind is one clue from either end.
            tried = [kind for kind in kinds if line is cells or kind.ordered]
            if len(tried) > 1:
                tried.sort(key=lambda kind: used[kind] + 2 * rng.random())
            as_block = isinstance(clues.groups, str)
            if rule := next(_true_rules(solution, tried, line, as_block), None):
                found[index].append(rule)
                used[rule.kind] += 1
        if count % _GROUPS_PER_SLICE == _GROUPS_PER_SLICE - 1:
            yield False
    return [rule for rules in found for rule in rules]


def _true_rules(
    solution: MatrixPuzzle, kinds: list[RuleKind], cells: list[Cell], as_block: bool
) -> Iterator[Rule]:
    held, reading = [int(solution.board[cell]) for cell in cells], Reading(solution.board)
    for kind in kinds:
        if kind.fewest_cells <= len(cells) <= (kind.most_cells or len(cells)):
            number = str(kind.measure(held, solution)) if kind.measure else ""
            names = list(map(cell_name, cells))
            if as_block and kind.most_cells != 2 and _is_straight(cells):
                names = [f"{names[0]}:{names[-1]}"]
            rule = parse_rule(" ".join([kind.name, number, *names]), solution)
            constraints = constraints_of(rule, solution.geometry, solution)
            if not any(each.errors(reading).any() for each in constraints):
                yield rule


def _is_straight(cells: list[Cell]) -> bool:
    """Whether they are a stretch of a row or a column, with no gap."""
    spans = sorted(max(axis) - min(axis) for axis in zip(*cells, strict=True))
    return len(cells) > 1 and spans == [0, len(cells) - 1]
