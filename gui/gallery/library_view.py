"""The library: stored puzzles as tiles, to be searched and narrowed by type and level."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from matrixpuzzles.library import StoredPuzzle, stored_puzzles
from matrixpuzzles.logic.deduction import LEVELS
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.model.rules.rule import Argument
from matrixpuzzles.printable import as_prose
from matrixpuzzles.types.catalog import puzzle_types

from ..widgets import emphasise, label, named
from ..work.worker import Worker
from .solved_puzzles import SolvedPuzzles
from .tiles import Tile, TileView
from .type_tiles import hue_of

_OWN = "My puzzles"
_LEVELS = tuple(LEVELS)
_LARGEST_PICTURED = 500  # reading a bigger board for a thumbnail is not worth its while


class _Entry(NamedTuple):
    stored: StoredPuzzle
    tile: Tile
    words: str  # all that a search looks in


class LibraryView(QWidget):
    unwanted = Signal(object)  # a StoredPuzzle of the user's own

    def __init__(self, solved: SolvedPuzzles) -> None:
        super().__init__()
        self._solved, self._worker = solved, Worker(self)
        self._entries: list[_Entry] | None = None
        self.search = named(QLineEdit(clearButtonEnabled=True), "Search the library")
        self.search.setPlaceholderText("Search by title or rule")
        self.search.setMaximumWidth(260)
        self.type_box, self.level = named(QComboBox(), "Type"), named(QComboBox(), "Level")
        self.type_box.setMaxVisibleItems(20)
        self.type_box.addItem("All types", "")
        self.type_box.addItem(_OWN, _OWN)
        for name, kind in puzzle_types().items():
            self.type_box.addItem(kind.label, name)
        self.level.addItem("Any level", "")
        for level in _LEVELS:
            self.level.addItem(level.capitalize(), level)
        self.count, self.view = label(wrap=False), TileView("Stored puzzles")
        self.remove = QAction("&Remove from Library…", self.view, enabled=False)
        self.remove.setShortcut(QKeySequence.StandardKey.Delete)
        self.remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.view.addAction(self.remove)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._lay_out()
        self.remove.triggered.connect(self._give_up_current)
        self.view.currentRowChanged.connect(self._offer_removal)
        self.search.textChanged.connect(self._show_matches)
        self.search.returnPressed.connect(self.view.setFocus)
        self.type_box.currentIndexChanged.connect(self._show_matches)
        self.level.currentIndexChanged.connect(self._show_matches)

    def _lay_out(self) -> None:
        emphasise(self.count, 1.1)
        filters, column = QHBoxLayout(), QVBoxLayout(self)
        filters.setContentsMargins(6, 5, 21, 0)
        filters.addWidget(self.count)
        filters.addStretch(1)
        filters.addWidget(self.search, 3)
        filters.addWidget(self.type_box)
        filters.addWidget(self.level)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(filters)
        column.addWidget(self.view)

    def show_type(self, type_name: str) -> None:
        """The puzzles of one type, or with no name all of them."""
        self.view.show_tiles(())  # so that the new list starts at its top
        self.search.clear()
        self.level.setCurrentIndex(0)
        self.type_box.setCurrentIndex(self.type_box.findData(type_name))
        self.type_box.setVisible(not type_name)
        self._show_matches()

    def refresh(self) -> None:
        self._worker.call(_read_entries, self._list)

    def shutdown(self) -> None:
        self._worker.cancel()
        self.view.redraw_pictures()

    def _list(self, entries: list[_Entry]) -> None:
        self._entries = entries
        self._show_matches()

    def _show_matches(self) -> None:
        if self._entries is None:
            return
        wanted, level = self.type_box.currentData(), self.level.currentData()
        asked, solved = _searchable(self.search.text()).split(), self._solved.names
        tiles = [
            replace(tile, is_ticked=True) if stored.name in solved else tile
            for stored, tile, words in self._entries
            if wanted in ("", stored.type_name, _OWN * stored.is_own)
            and level in ("", stored.level.casefold())
            and all(each in words or (each == "solved" and stored.name in solved) for each in asked)
        ]
        self.view.show_tiles(tiles)
        self.count.setText(f"{len(tiles) or 'No'} stored puzzle{'s' * (len(tiles) != 1)}")

    @property
    def _current(self) -> StoredPuzzle | None:
        subject = self.view.current and self.view.current.subject
        return subject if isinstance(subject, StoredPuzzle) else None

    def _offer_removal(self) -> None:
        self.remove.setEnabled(bool(self._current and self._current.is_own))

    def _give_up_current(self) -> None:
        self.unwanted.emit(self._current)


def _read_entries() -> list[_Entry]:
    return [_entry(stored) for stored in sorted(stored_puzzles(), key=_order)]


def _order(stored: StoredPuzzle) -> tuple[object, ...]:
    """The user's own come first, and in each type the plain puzzles before the variants."""
    types = [*puzzle_types(), stored.type_name]
    rank = [*_LEVELS, stored.level].index(stored.level)
    place = types.index(stored.type_name)
    return not stored.is_own, place, bool(_variant(stored)), rank, stored.size, stored.title


def _variant(stored: StoredPuzzle) -> str:
    """The rules that set it apart from other puzzles of its type."""
    kind = puzzle_types().get(stored.type_name)
    usual = {name for tool in kind.clue_tools for name in tool.rules} if kind else set()
    own = (rule for rule in stored.rule_kinds if not (rule.name in usual or rule.gives_values))
    return ", ".join(rule.label for rule in own if rule.argument is not Argument.DRAWING)


def _type_label(stored: StoredPuzzle) -> str:
    kind = puzzle_types().get(stored.type_name)
    return kind.label if kind else stored.type_name or "Damaged"


def _entry(stored: StoredPuzzle) -> _Entry:
    title, level = (" ".join(as_prose(each).split()) for each in (stored.title, stored.level))
    shape = f"{stored.size}×{stored.columns}" if stored.type_name else ""
    kind, hue = _type_label(stored), hue_of(stored.type_name)
    lines = (_variant(stored) or kind, " · ".join(filter(None, [shape, level])))
    group = _OWN if stored.is_own else kind
    picture = partial(_pictured, stored)
    tile = Tile(stored, title, lines, hue, picture, group=group, name=stored.name)
    rules = (" ".join([rule.label, rule.name, *rule.aliases]) for rule in stored.rule_kinds)
    words = " ".join([title, *lines, stored.name, kind, group, *rules])
    return _Entry(stored, tile, _searchable(words))


def _searchable(text: str) -> str:
    return text.casefold().replace("×", "x")


def _pictured(stored: StoredPuzzle) -> MatrixPuzzle | None:
    return stored.open().puzzle if stored.size <= _LARGEST_PICTURED else None
