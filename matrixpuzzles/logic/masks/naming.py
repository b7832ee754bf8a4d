"""What a player calls the groups of a constraint, and the rule behind it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...model.cells import Cell, capitalised, cell_name, cells_at, in_words
from ...model.constraints.constraint import Constraint, Violation
from ...model.geometry import outside_place
from ...model.groups import Role
from ...model.puzzle import MatrixPuzzle
from ...model.rules import looks
from ...model.rules.catalog import rule_kinds
from ...model.rules.rule import Argument, Rule
from ...rules.arithmetic import product
from ..step import Step

_CAPITALISED = ("X-", "Dutch", "German")
_MOST_QUOTED = 80  # characters of a formula


class Naming:
    def __init__(self, puzzle: MatrixPuzzle) -> None:
        self._puzzle = puzzle
        self._clues: dict[str, dict[Rule, None]] = {}  # by the names that they were given

    def noted(self, name: str, rule: Rule | None) -> str:
        """The name, which from now on stands for the rule, if that lies on cells of its own."""
        if rule and rule.indices.size:
            self._clues.setdefault(name, {})[rule] = None
        return name

    def rules_in(self, *texts: str) -> tuple[Rule, ...]:
        """The clues that the texts speak of."""
        text = " ".join(texts).lower()
        found = (name for name in self._clues if name.lower() in text)
        whole = (name for name in found if re.search(rf"{re.escape(name.lower())}(?!\w)", text))
        return tuple({rule: None for name in whole for rule in self._clues[name]})

    def with_rules(self, step: Step) -> Step:
        """The step with the clues that it speaks of, unless it names its own."""
        return replace(step, rules=step.rules or self.rules_in(step.look, step.text))

    @cached_property
    def _looks(self) -> dict[Rule, looks.Look]:
        return self._puzzle.own_looks()

    def group_name(self, constraint: Constraint, group: int) -> str:
        return self.noted(self._group_name(constraint, group), constraint.rule)

    def _group_name(self, constraint: Constraint, group: int) -> str:
        name, rule = constraint.groups.name(group), constraint.rule
        if name.startswith("region "):  # its label is not on the board
            return f"the region at {cell_name(self._cells(constraint, group)[0])}"
        if rule is None or not rule.indices.size:
            return name
        if rule.formula and (line := self._whole_line(constraint, group)):
            return f"{name} of {line[0].name.lower()} {line[1] + 1}"
        drawn = self.drawn_name(rule, cells_at(constraint.groups.members(group), rule.shape))
        return drawn or f"{name} at {cell_name(self._ruled_cells(rule)[0])}"

    def drawn_name(self, rule: Rule, members: Sequence[Cell]) -> str | None:
        """Such as "the 24× cage at r1c1" or "the 15 sandwich left of row 4", if it has such a name.

        A rule that marks cells one by one is named by that among the `members`.
        """
        kind, look = rule.kind, self._looks.get(rule, rule.kind.look)
        if rule.formula or not rule.indices.size:
            return None
        cells, noun = self._ruled_cells(rule), rule_kinds().get(kind.word, kind).label
        noun = noun if noun.startswith(_CAPITALISED) else noun.lower()
        first, last = cell_name(min(cells)), cell_name(max(cells))
        match look:
            case looks.OutsideClue() if where := self._margin(cells, look.is_slanted):
                label = look.label.format(number=rule.number_text, values=rule.values)
                is_plain = rule in self._looks or self._outside_are_plain
                return f"the {label} {where}" if is_plain else f"the {label} {noun} {where}"
            case looks.Walls() | looks.Cage() if kind.noun == "the cage" or isinstance(
                look, looks.Walls
            ):
                label = look.label.format(number=rule.number_text, values=rule.values)
                return f"the {label} cage at {first}".replace("  ", " ")
            case looks.RunTotal():
                return f"the {rule.number_text} {'down' if look.is_down else 'across'} from {first}"
            case looks.Cage() if kind.takes_lists:
                return f"the {noun} at {first}"
            case looks.Line():
                return f"the {noun} {self._course(rule)}"
            case looks.Dot() if len(cells) == 2:
                return f"the {'black' if look.black else 'white'} dot between {first} and {last}"
            case looks.Sign() if len(cells) == 2:
                return f"the sign between {first} and {last}"
            case looks.Letter() if len(cells) == 2:
                return f"the {dict(look.letters)[rule.number]} between {first} and {last}"
            case looks.Corner():
                return f"the {noun} between {first} and {last}"
            case looks.Shade() if look.is_a_set:
                return f"the {noun} at {cell_name(cells[0])}"
            case looks.Shade():
                marked = [each for each in members if each in cells]
                noun = f"{noun} mark" if look.shape in ("circle", "square") else noun
                return f"the {noun} in {cell_name((marked or cells)[0])}"
        return None

    @cached_property
    def _outside_are_plain(self) -> bool:
        """Whether the clues outside are all of the kind that the type is named after."""
        kinds = {rule.kind for rule in self._puzzle.active_rules}
        outside = (kind.name for kind in kinds if isinstance(kind.look, looks.OutsideClue))
        return all(name in self._puzzle.type_name for name in outside)

    @cached_property
    def _starts(self) -> Counter[tuple[str, int]]:
        placed = (rule for rule in self._puzzle.active_rules if rule.indices.size)
        return Counter((rule.kind.word, int(rule.indices[0])) for rule in placed)

    def _course(self, line: Rule) -> str:
        """Where it starts, and where it ends if another starts there too."""
        cells = self._ruled_cells(line)
        is_shared = self._starts[line.kind.word, int(line.indices[0])] > 1
        return f"from {cell_name(cells[0])}" + f" to {cell_name(cells[-1])}" * is_shared

    def statement(self, constraint: Constraint, group: int, name: str) -> str:
        """What is demanded of the group of that name, as a sentence."""
        rule = constraint.rule
        if rule and rule.formula and rule.blocks:  # it speaks of a, b and c
            listed = cells_at(np.concatenate(rule.blocks), rule.shape)
            return (
                _quoted_demand(rule, name)[:-1] + f" for {in_words([*map(cell_name, listed)], 6)}."
            )
        if not (rule and rule.kind.demand and rule.indices.size):
            return _quoted_demand(rule, name)
        row, column = divmod(int(constraint.groups.members(group)[0]), rule.shape[1])
        values = in_words([*map(rule.unit.text, rule.values.sorted())], 9) if rule.values else ""
        low, high = map(self._puzzle.unit.text, self._puzzle.domain.span)
        demand = rule.kind.demand.format(
            number=rule.number_text,
            values=values,
            low=low,
            high=high,
            row=row + 1,
            column=column + 1,
        )
        return f"{capitalised(name)} {demand}."

    def fault(self, clash: Violation) -> str:
        """What is wrong, with the rule as a player sees it and not as it is typed."""
        if (rule := clash.rule) is None:
            return clash.text
        fault = clash.text.removeprefix(f"{rule.short_text}: ").removeprefix(f"{rule.text}: ")
        fault = re.sub(
            r"^region \w+", lambda _: f"the region at {cell_name(clash.cells[0])}", fault
        )
        name, subject = self.drawn_name(rule, clash.cells), f"{rule.kind.noun} "
        if rule.indices.size and not (name or rule.formula):
            label = (
                f"{rule.kind.label} {rule.number_text * (rule.kind.argument is Argument.NUMBER)}"
            )
            name = f"the rule “{label.strip()}”"
        elif name and fault.startswith(subject) and not fault.startswith(f"{subject}from "):
            return f"{capitalised(name)} {fault.removeprefix(subject)}"
        elif (rule.each or rule.kind.reshapes) and not rule.formula:
            return capitalised(fault)
        return f"That breaks {name or quoted_rule(rule)}: {fault}"

    def cage_sign(self, rule: Rule | None) -> str | None:
        """For the cage of an operation, its sign. That is empty where the player must find it."""
        look = self._looks.get(rule) if rule else None
        if isinstance(look, looks.Walls):
            return look.label.format(number="").strip("?")
        return "×" if rule and rule.kind is product and not rule.each else None

    def name_and_role(self, constraint: Constraint, group: int) -> tuple[str, Role | None]:
        """Cells that were listed one by one may still be a row or a column."""
        role, rule = constraint.groups.role, constraint.rule
        if rule and rule.indices.size and (line := self._whole_line(constraint, group)):
            return f"{line[0].name.lower()} {line[1] + 1}", line[0]
        return self.group_name(constraint, group), role

    def _margin(self, cells: list[Cell], is_slanted: bool) -> str | None:
        if is_slanted:
            return f"from {cell_name(cells[0])} to {cell_name(cells[-1])}"
        if (place := outside_place(cells, self._puzzle.shape)) is None:
            return None
        (row, column), (first_row, first_column) = place, cells[0]
        if row == first_row:
            return f"{'left' if column < 0 else 'right'} of row {row + 1}"
        if column == first_column:
            return f"{'above' if row < 0 else 'below'} column {column + 1}"
        return f"outside {cell_name(cells[0])}"

    def _cells(self, constraint: Constraint, group: int) -> list[Cell]:
        return sorted(set(cells_at(constraint.groups.members(group).tolist(), self._puzzle.shape)))

    def _ruled_cells(self, rule: Rule) -> list[Cell]:
        cells = cells_at(rule.indices.tolist(), self._puzzle.shape)
        return [
            cell for cell in cells if not (self._puzzle.has_holes and self._puzzle.hole_mask[cell])
        ] or [*cells]

    def _whole_line(self, constraint: Constraint, group: int) -> tuple[Role, int] | None:
        cells = self._cells(constraint, group)
        for axis, role in enumerate((Role.ROW, Role.COLUMN)):
            if len(lines := {cell[axis] for cell in cells}) == 1 < len(cells):
                line = lines.pop()
                if len(cells) == (~self._puzzle.hole_mask.take(line, axis)).sum():
                    return role, line
        return None


def quoted_rule(rule: Rule) -> str:
    """Such as "the formula “a + b <= 1”"."""
    if not rule.formula:
        return f"the rule “{rule.short_text if rule.kind.fewest_cells else rule.kind.label}”"
    is_long = len(rule.formula) > _MOST_QUOTED
    return f"the formula “{rule.formula[:_MOST_QUOTED]}{'…' * is_long}”"


def _quoted_demand(rule: Rule | None, name: str) -> str:
    if rule is None:
        return f"The puzzle's rules must hold for {name}."
    if rule.formula:
        return f"T{quoted_rule(rule)[1:]} must hold{'' if rule.indices.size else f' for {name}'}."
    demand = (rule.kind.help[:1].lower() + rule.kind.help[1:]).replace(
        "the number", rule.number_text
    )
    is_unsaid = "that many" in demand and not name.startswith(f"the {rule.number_text} ")
    return f"For {name}{f' with its {rule.number_text}' * is_unsaid}, {demand}"
