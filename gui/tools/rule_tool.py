"""What the tools share whose clues are rules on some cells: typing a number, and writing it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPointF

from matrixpuzzles import limits
from matrixpuzzles.errors import PuzzleError, quoted
from matrixpuzzles.model.cells import Cell, cell_name, cells_at
from matrixpuzzles.model.clue_tools import ClueTool
from matrixpuzzles.model.rules.catalog import rule_kinds
from matrixpuzzles.model.rules.rule import Argument, Rule, RuleKind
from matrixpuzzles.model.rules.syntax import parse_rule
from matrixpuzzles.model.units import NUMBER
from matrixpuzzles.session.moves import Draft

from ..board.hand import Deed, Keystroke, Tool
from ..board.impossible_clues import faults_of
from ..board.view import BoardView
from ..painting.layout import BoardLayout
from .keys import ERASE, Key
from .writing import replace_rules

Cells = tuple[Cell, ...]

_CLUE = re.compile(r"(-?[0-9]+)(.?)")
_FRACTIONAL_CLUE = re.compile(rf"({NUMBER})(.?)")
_LAST_CELLS = re.compile(r"(?: r[0-9]+c[0-9]+(?::r[0-9]+c[0-9]+)?)+\Z")
_BETWEEN_DIGITS = re.compile(r"(?<=[0-9])(?=[0-9])")
_TYPED = (Argument.NUMBER, Argument.VALUES)


class RuleTool(Tool, ABC):
    """A clue is typed at its `target`, and takes the place of its `rivals` as one step of undo."""

    longest: ClassVar[int] = 40  # characters that can be typed
    draws_by_click: ClassVar[bool] = True  # rather than by a drag
    covers_cells: ClassVar[bool] = True  # so that a click on a clue may be meant for its cell

    def __init__(self, view: BoardView, declared: ClueTool) -> None:
        self.view, self.declared, self.label = view, declared, declared.label
        self.kind = declared.kinds[0]
        self.takes_number = self.kind.argument in _TYPED  # or a list of them
        self.typed_kind = next((each for each in declared.kinds if each.argument in _TYPED), None)
        self.ink = ""  # the colour, where its rules are drawings
        self.text: str | None = None  # None while nothing is being typed
        self.has_spoken = False  # about the latest clue, which nothing lesser may push away
        self._kind_names = {sign: name for name, signs in declared.signs.items() for sign in signs}
        self._clues: dict[Rule, Cells] = {}
        self._clues_of: object = None
        self._is_awaiting = False  # a new clue's number, so that an empty text removes nothing

    @property
    @abstractmethod
    def target(self) -> Cells:
        """The cells that a clue would be for, if any."""

    @property
    @abstractmethod
    def place_name(self) -> str:
        """The `target` in words."""

    @abstractmethod
    def rivals(self, cells: Cells) -> list[Rule]:
        """The clues that cannot stay beside one on these cells."""

    @abstractmethod
    def go_on(self) -> None:
        """Move to the next place, after a clue that has ended by itself."""

    @property
    def clues(self) -> dict[Rule, Cells]:
        """The rules of its kinds, with their cells less the holes."""
        if self._clues_of is not (puzzle := self.view.puzzle):
            geometry, self._clues_of = puzzle.geometry, puzzle
            self._clues = {
                rule: rule.drawing.places
                if rule.drawing
                else cells_at(geometry.without_holes(rule.indices), puzzle.shape)
                for rule in puzzle.rules
                if rule.kind.name in self.declared.rules and self.can_change(rule)
            }
        return self._clues

    @property
    def is_idle(self) -> bool:
        return self.text is None

    @property
    def takes_double_click(self) -> bool:
        """If not, one on a rule of another kind opens that."""
        return self.draws_by_click

    @property
    def selected(self) -> Cells:
        """In their order and less the holes. None where they are more than a rule may cover."""
        selection = self.view.selection
        cells = selection.cells() if selection.count <= limits.RULE_CELLS else []
        return tuple(cell for cell in cells if not self.view.is_hole(cell))

    def can_change(self, rule: Rule) -> bool:
        """One that it could not have drawn is left to the list."""
        if drawing := rule.drawing:
            return len(drawing.places) == rule.indices.size and not drawing.is_between
        return not rule.each

    def clues_on(self, cell: Cell) -> list[Rule]:
        """The latest comes first."""
        return [rule for rule, own in reversed(self.clues.items()) if rule.enabled and cell in own]

    def clue_at(self, layout: BoardLayout, point: QPointF) -> Rule | None:
        """The one that is drawn there."""
        rules = self.clues_on(layout.cell_at(point)) if layout.frame.contains(point) else []
        return next(iter(rules), None)

    def open(self, rule: Rule) -> None:
        """Make a clue the target, with the tool in hand."""
        self.view.select(self.clues[rule])

    def argument_of(self, rule: Rule) -> str:
        """What stands between its name and its cells."""
        return _LAST_CELLS.sub("", rule.text).removeprefix(rule.kind.word).strip()

    def clue_text(self, rule: Rule) -> str:
        """As it is printed, and can be typed."""
        is_bare = rule.indices.size == 1 and rule.kind.name == self.declared.of_one_cell
        sign = "" if is_bare else self.declared.signs.get(rule.kind.name, "")[:1]
        if rule.kind.argument is Argument.NUMBER:
            return f"{rule.number_text}{sign}"
        return str(rule.values) if rule.values else rule.kind.label

    def put_down(self) -> None:
        self._show(None)

    # Typing

    def typing_deed(self, stroke: Keystroke) -> Deed | None:
        """For the keys that make, change and remove a clue."""
        if stroke.is_command:
            return None
        if not self.target:  # nor may these keys reach the cells
            return self.remove if stroke.key in ERASE else None
        if self.text is not None:
            deeds: dict[int, Deed] = {
                Key.Key_Escape: partial(self._show, None),
                Key.Key_Delete: partial(self._show, None),
                Key.Key_Backspace: partial(self._show, self.text[:-1]),
            }
            if stroke.key == Key.Key_Space and self.is_listing:
                return partial(self.feed, ",")
            return partial(self.feed, stroke.text) if stroke.text else deeds.get(stroke.key)
        if stroke.key in ERASE:
            return self.remove
        if not self.typed_kind:
            return None
        begins = stroke.text.isdecimal() or stroke.text in (*self._kind_names, "-")
        if begins or stroke.text.upper() in self.kind.letters:
            return partial(self.feed, stroke.text)
        return self.reopen if stroke.key == Key.Key_F2 else None

    @property
    def is_listing(self) -> bool:
        """Whether a list of values is being typed, in which Space parts them."""
        return bool(self.text) and self.kind.argument is Argument.VALUES

    def await_argument(self) -> None:
        self._show("")
        self._is_awaiting = True

    def feed(self, character: str) -> None:
        text = (self.text or "") + character
        self._show(text[: self.longest])
        is_minus = text == "-" and self.view.puzzle.domain.low < 0
        is_signed = character in self._kind_names and not is_minus
        is_whole = self.declared.is_a_count and len(self.target) < 10 and text.isdecimal()
        if text.upper() in self.kind.letters:
            self.finish()
        elif (is_signed or is_whole) and self.finish():
            self.go_on()

    def reopen(self) -> None:
        typed = (rule for rule in self.rivals(self.target) if rule.kind.argument.value)
        self._show(next(map(self.clue_text, typed), ""))

    def _show(self, text: str | None) -> None:
        self.text = text
        if text is None:
            self._is_awaiting = False
        else:
            self.view.show_legibly(self.view.nearest_cell(self.target[0]))
        self.view.viewport().update()

    def finish(self) -> bool:
        text, self.has_spoken = self.text, False
        if text is None:
            return True
        was_awaiting = self._is_awaiting
        self._show(None)
        if not self.target:
            return False
        if text and not (text == "0" and self.declared.is_a_count):
            return self.write_typed(text)
        if bare := next((k for k in self.declared.kinds if k.argument is Argument.NONE), None):
            return self.write(bare, self.target)
        if was_awaiting:
            self.view.message.emit(f"{self.label} needs a number: nothing was drawn")
        return was_awaiting or self.remove()

    def write_typed(self, text: str) -> bool:
        try:
            kind, number = self._read(text)
        except PuzzleError as error:
            self.view.message.emit(f"{self.place_name}: {error}")
            return False
        return self.write(kind, self.target, number)

    def _read(self, text: str) -> tuple[RuleKind, str]:
        assert self.typed_kind
        if self.typed_kind.argument is Argument.VALUES:
            low, high = self.view.puzzle.domain.span
            are_digits = low >= 0 and high < 10 and self.view.puzzle.unit.is_whole
            return self.typed_kind, _BETWEEN_DIGITS.sub("," * are_digits, text.strip(","))
        text = str(self.kind.letters.get(text.upper(), text))
        form = _CLUE if self.view.puzzle.unit.is_whole else _FRACTIONAL_CLUE
        match, declared, count = form.fullmatch(text), self.declared, len(self.target)
        if not match or (match[2] and match[2] not in self._kind_names):
            signs = f", and then one of {self.typed_signs}" if declared.signs else ""
            raise PuzzleError(f"{quoted(text)} is not a clue: type a whole number{signs}")
        bare = (count == 1 and declared.of_one_cell) or self.typed_kind.name
        kind = rule_kinds()[self._kind_names.get(match[2], bare)]
        if kind.most_cells and not kind.fewest_cells <= count <= kind.most_cells:
            raise PuzzleError(f"{text} is a clue for {kind.most_cells} cells, not for {count}")
        return kind, match[1]

    @property
    def typed_signs(self) -> str:
        """The first of each kind that a plain keyboard has."""
        typable = ("".join(filter(str.isascii, signs)) for signs in self.declared.signs.values())
        return " ".join(signs[0] for signs in typable if signs)

    # Writing

    def notation(self, cells: Sequence[Cell]) -> str:
        """As the CELLS of a rule."""
        return " ".join(map(cell_name, cells))

    def write(self, kind: RuleKind, cells: Cells, number: str = "") -> bool:
        """A clue that cannot be is written all the same, and named: the next ones keep step."""
        text, place = f"{kind.name} {number or self.ink} {self.notation(cells)}", self.place_name
        rivals, written = self.rivals(cells), []
        elsewhere = [rule for rule in rivals if set(self.clues[rule]) != set(cells)]
        names = self.clue_names() if elsewhere else {}

        def change(draft: Draft) -> None:
            written.append(parse_rule(text, draft.puzzle))
            replace_rules(draft.puzzle, [*rivals, *self.hidden_by(cells)], written[0])

        if not self.view.editor.edit(f"Draw {kind.label.lower()}", change):
            return False
        news = [f"It replaces {names[rule]}." for rule in elsewhere if rule in names]
        if faults := faults_of(self.view.session.puzzle, written):
            why = faults[0].text.removeprefix(f"{written[0].short_text}: ")
            fault = f"{self.clue_text(written[0])} cannot be ({place}): {why[0].lower()}{why[1:]}"
            self.view.message.emit(" ".join([fault, *news]))
        elif news:
            self.view.remark.emit(" ".join(news))
        self.has_spoken = bool(faults or news)
        return True

    def hidden_by(self, cells: Cells) -> list[Rule]:
        """Rules of other kinds that a clue on these cells would cover, and so replaces."""
        return []

    def remove(self) -> bool:
        return self.remove_from(self.target)

    def remove_from(self, cells: Cells) -> bool:
        return self._remove(self.rivals(cells) if cells else [])

    def remove_clue(self, rule: Rule, cell: Cell) -> None:
        """The one that was pointed at, in that cell."""
        self._remove([rule])

    def _remove(self, rivals: list[Rule]) -> bool:
        return not rivals or self.view.editor.edit(
            "Remove clue", lambda draft: replace_rules(draft.puzzle, rivals, None)
        )
