"""The list of a puzzle's rules, in which each can be switched off."""

from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSize,
    Qt,
)

from matrixpuzzles.model.rules.rule import Rule

from ..board.view import BoardView
from ..painting.theme import Theme
from ..widgets import plain_tip
from .changes import RuleChanges
from .samples import SAMPLE_SIZE, sample_icon

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_LONGEST_TIP = 500


class RuleListing(QAbstractListModel):
    def __init__(self, board: BoardView, changes: RuleChanges, parent: QObject) -> None:
        super().__init__(parent)
        self._board, self._changes = board, changes
        self.rules: tuple[Rule, ...] = ()
        self._clue_names: dict[Rule, str] = {}

    def refresh(self) -> None:
        """Rows stay selected unless their number changes. The type's own clues come last."""
        self._clue_names = clues = self._board.hand.clue_names()
        rules = (*(rule for rule in self._board.puzzle.rules if rule not in clues), *clues)
        if len(rules) != len(self.rules):
            self.beginResetModel()
            self.rules = rules
            self.endResetModel()
        elif rules:
            self.rules = rules
            self.dataChanged.emit(self.index(0), self.index(len(rules) - 1))

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.rules)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        rule, palette = self.rules[index.row()], self._board.palette()
        broken = self._board.shows_clashes and rule in self._board.survey.broken_rules
        match role:
            case Role.DisplayRole:
                name = self._clue_names.get(rule, rule.short_text)
                return f"Broken: {name}" if broken else name
            case Role.ToolTipRole:
                whole = "" if rule.labels else plain_tip(rule.text[:_LONGEST_TIP])
                return whole + plain_tip(f"{rule.kind.label}. {rule.kind.help}")
            case Role.SizeHintRole:  # with an icon or without
                return QSize(0, max(SAMPLE_SIZE.height(), self._board.fontMetrics().height()) + 2)
            case Role.CheckStateRole:
                return Qt.CheckState.Checked if rule.enabled else Qt.CheckState.Unchecked
            case Role.ForegroundRole if broken or not rule.enabled:
                return Theme.of(palette).bad if broken else Theme.of(palette).muted
            case Role.DecorationRole if rule not in self._clue_names:  # which the type draws
                return sample_icon(rule.kind, palette)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        on = Qt.CheckState(value) is Qt.CheckState.Checked
        return role == Role.CheckStateRole and self._changes.switch(self.rules[index.row()], on)
