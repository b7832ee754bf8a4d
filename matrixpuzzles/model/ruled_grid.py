"""The rules of a puzzle, and the constraints that they come to on its board."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from ..errors import PuzzleError, require_kind
from .cell_grid import CellGrid
from .cells import EMPTY, Origin, Shape, cell_name, cells_in
from .constraints.constraint import Constraint
from .constraints.formula import decomposed
from .geometry import Geometry
from .rule_constraints import constraints_of, instances_of, require_compatible
from .rules.looks import Look
from .rules.rule import Rule
from .rules.syntax import errors_in_rule, parse_rule
from .rules.visibility import looks_among
from .units import Unit, exact_text
from .values import require_cell_value


class RuledGrid(CellGrid):
    """The part of `MatrixPuzzle` that keeps its rules."""

    takes_holes: ClassVar[bool] = False
    explained_kinds: ClassVar[tuple[str, ...]] = ()  # of rule: the type's instructions cover them

    # Worked out when first needed.
    _stated_constraints: tuple[Constraint, ...] | None
    _constraints: tuple[Constraint, ...] | None
    _constraints_by_form: dict[type, Constraint] | None

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self._adopt_rules(())

    @property
    def geometry(self) -> Geometry:
        """The board's groups of cells."""
        return Geometry(self.shape, self._hole_mask, None, self._region_labels, self.takes_holes)

    @property
    def _region_labels(self) -> tuple[str, ...]:
        regions = self.rule("regions")
        return regions.labels if regions else ()

    @abstractmethod
    def own_constraints(self) -> Iterable[Constraint]:
        """What the type itself demands. This must confine every cell to the `domain`."""

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The hand-made rules, those that are switched off included."""
        return self._rules

    @property
    def active_rules(self) -> tuple[Rule, ...]:
        """The hand-made rules that are switched on."""
        return self._active_rules

    def rule(self, name: str) -> Rule | None:
        """The first active rule of a kind, such as "diagonals"."""
        return self._first_of_kind.get(name)

    def own_looks(self) -> dict[Rule, Look]:
        """The rules that are clues of the type itself, each with the look that it has in print."""
        looks = looks_among(self.active_rules) if self.explained_kinds else {}
        return {
            rule: looks[rule.kind]
            for rule in self.active_rules
            if rule.kind.name in self.explained_kinds and rule.kind.look and not rule.each
        }

    def add_rule(self, rule: str | Rule) -> Rule:
        """Add a rule in its text form, such as "sum 15 r1c1:r1c3", unless it is there already.

        >>> import matrixpuzzles as mp
        >>> print(mp.Sudoku(4).add_rule("Cage 3 R1C1, R1C2"))
        cage 3 r1c1 r1c2
        """
        require_kind(rule, str | Rule, "the text of a rule")
        text = rule if isinstance(rule, str) else rule.text
        added = replace(parse_rule(text, self), enabled=isinstance(rule, str) or rule.enabled)
        if added not in self._rules:
            self.set_rules([*self._rules, added])
        return added

    def remove_rule(self, rule: str | Rule) -> None:
        """Take a rule away, if it is there."""
        require_kind(rule, str | Rule, "the text of a rule")
        text = parse_rule(rule, self).text if isinstance(rule, str) else rule.text
        self.set_rules([kept for kept in self._rules if kept.text != text])

    def set_rules(self, rules: Sequence[Rule], *, keep_counts: bool = False) -> None:
        """Replace all rules by ones that were made for this puzzle. On an error nothing changes.

        Where they bring another `unit`, the cells keep their numbers, unless `keep_counts` is on.
        """
        require_compatible(rules)
        before, trial = set(self._rules), self.copy()
        trial._adopt_rules(rules)
        if _reshaping(self._rules) != _reshaping(rules):
            before.clear()
        # The reshaping rules come first, since the others are laid on the board that they make.
        for rule in sorted(
            (r for r in rules if r not in before), key=lambda r: not r.kind.reshapes
        ):
            trial._require_fit(rule)
        if trial.unit.parts != self.unit.parts and not keep_counts:
            self._recount(trial.unit)
        self._adopt_rules(rules)

    def _recount(self, unit: Unit) -> None:
        """A solver's value that the unit does not measure is dropped. Nobody else's is."""
        filled, counts = self._board != EMPTY, []
        for cell in cells_in(filled):
            number = self.get(*cell)
            if (count := unit.count(number)) is None and self.origin(*cell) is not Origin.PLACED:
                raise PuzzleError(
                    f"{cell_name(cell)} holds {exact_text(number)}, which lies between the values "
                    "that these rules give: clear it first"
                )
            counts.append(EMPTY if count is None else require_cell_value(count, unit))
        self.put(filled, counts, self._origins[filled])

    def _adopt_rules(self, rules: Iterable[Rule]) -> None:
        self._rules = tuple(rules)
        self._active_rules = tuple(rule for rule in self._rules if rule.enabled)
        self._first_of_kind = {rule.kind.name: rule for rule in reversed(self._active_rules)}
        self._forget_constraints()

    def _require_fit(self, rule: Rule) -> None:
        if rule.kind.validate and (rule.enabled or not self.takes_holes):
            with errors_in_rule(rule.text):
                rule.kind.validate(rule, self)
        if rule.enabled:
            with errors_in_rule(rule.text):
                rule.in_unit(self.unit)
            constraints_of(rule, self.geometry, self)

    def instances(self, rule: Rule) -> Iterator[Rule]:
        """An active rule once for each of its groups, with that group's cells and no holes."""
        return instances_of(rule, self.geometry)

    def relaxed(self, rules: Collection[Rule]) -> Self:
        """The puzzle with only these rules, which demand no more than they do here.

        It raises PuzzleError where one of them cannot do without a reshaping rule that is left out.
        """
        whole = self
        if any(rule not in rules for rule in _reshaping(self._rules)):
            whole = self.copy()
            # Plain rules are laid on the board too, since another may make exceptions for them.
            kept = (
                r for r in self.active_rules if r in rules or (r.indices.size and not r.formula)
            )
            whole.set_rules(list(kept), keep_counts=True)
            if whole.unit != self.unit:
                raise PuzzleError("the board's numbers need the rule that gives its values")
        other = self.copy()
        stated, primitives = whole.stated_constraints(), whole.constraints()
        other._adopt_rules(rule for rule in self.active_rules if rule in rules)
        other._stated_constraints = tuple(
            each for each in stated if not each.rule or each.rule in rules
        )
        other._constraints = tuple(c for c in primitives if not c.rule or c.rule in rules)
        return other

    def stated_constraints(self) -> tuple[Constraint, ...]:
        """What boards are judged by: the type's own constraints, then those of the rules."""
        if self._stated_constraints is None:
            geometry = self.geometry
            added = (c for rule in self.active_rules for c in constraints_of(rule, geometry, self))
            self._stated_constraints = (*self.own_constraints(), *added)
        return self._stated_constraints

    def constraints(self) -> tuple[Constraint, ...]:
        """The same, as methods get it: decomposed into primitives."""
        if self._constraints is None:
            self._constraints = tuple(decomposed(self.stated_constraints(), self.domain))
        return self._constraints

    def forms(self) -> Mapping[type, Constraint]:
        """What a method must support to take the puzzle, each with its first constraint."""
        if self._constraints_by_form is None:
            self._constraints_by_form = {each.form: each for each in reversed(self.constraints())}
        return self._constraints_by_form

    def _forget_constraints(self) -> None:
        self._stated_constraints = self._constraints = self._constraints_by_form = None


def _reshaping(rules: Iterable[Rule]) -> list[Rule]:
    return [rule for rule in rules if rule.kind.reshapes and rule.enabled]
