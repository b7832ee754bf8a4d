"""Changes to a puzzle's rules, each one step of undo."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.catalog import kind_of
from matrixpuzzles.model.rules.rule import Rule, RuleKind
from matrixpuzzles.model.rules.syntax import parse_rule
from matrixpuzzles.rules.values import total

from ..board.view import BoardView
from ..tools.writing import put_rule

RULE_PREFIX = re.compile(
    r"\Arule ((['\"]).*?\2): "
)  # how an error names the rule that does not fit


class RuleChanges(QObject):
    """A method that gives a bool tells whether the change was made."""

    refused = Signal(str)

    def __init__(self, board: BoardView, parent: QObject) -> None:
        super().__init__(parent)
        self._board = board

    def add(self, text: str, instead_of: Rule | None = None) -> bool:
        label = "Edit rule" if instead_of else "Add rule"
        news: list[str] = []

        def change(puzzle: MatrixPuzzle) -> None:
            if kind_of(text) is total:
                rule = parse_rule(text, puzzle)
                own_numbers = self._board.editor.own_numbers
                news.extend(own_numbers.admit_total(puzzle, rule.unit.number(rule.number)))
            put_rule(puzzle, text, instead_of)

        is_made = self._make(label, change)
        if is_made and news:
            self._board.remark.emit(" ".join(news))
        return is_made

    def remove(self, rules: Collection[Rule]) -> bool:
        return self._make(
            "Remove rule",
            lambda puzzle: puzzle.set_rules([each for each in puzzle.rules if each not in rules]),
            "it is not removed",
        )

    def switch(self, rule: Rule, on: bool) -> bool:
        def change(puzzle: MatrixPuzzle) -> None:
            switched = replace(rule, enabled=on)
            puzzle.set_rules([switched if each == rule else each for each in puzzle.rules])

        if on:
            return self._make("Switch rule on", change)
        return self._make("Switch rule off", change, "it stays on")

    def switch_kind(self, kind: RuleKind, on: bool) -> bool:
        """For a rule that is nothing but its name."""
        listed = [rule for rule in self._board.puzzle.rules if rule.kind is kind]
        if not on:
            return self.remove(listed)
        return self.switch(listed[0], on) if listed else self.add(kind.name)

    def _make(self, label: str, change: Callable[[MatrixPuzzle], object], kept: str = "") -> bool:
        """`kept` says what became of a rule that was to go, if another one needs it."""
        try:
            self._board.editor.attempt(label, lambda draft: change(draft.puzzle))
        except PuzzleError as error:
            prefix = RULE_PREFIX.match(error.cause) if kept else None
            needs = prefix and f"{kept}, since the rule {prefix[1]} cannot do without it"
            self.refused.emit(needs or str(error))
            return False
        return True
