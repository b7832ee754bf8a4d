"""Writes a session as JSON that people can read and diff: one grid row a line."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, cast

import msgspec
import numpy as np
from msgspec.structs import replace

from ..model.cells import EMPTY, Board, Cell, Shape, cell_name, cells_at
from ..model.rules.rule import Rule
from .moves import Move
from .notes import Note
from .rule_patch import RulePatch
from .schema import (
    FORMAT,
    ORIGIN_LETTERS,
    PackedCells,
    SavedAbout,
    SavedMove,
    SavedRule,
    SavedWork,
    TurnName,
)
from .session import SearchRecord, Session
from .versions import version_needed

JSON = msgspec.json.Encoder(decimal_format="number", enc_hook=str)  # a Fraction is "2/3"

_MOST_LISTED_CELLS = 1_000
_LETTERS = np.frombuffer(ORIGIN_LETTERS.encode(), dtype=np.uint8)


def encode(session: Session, *, work: bool = True) -> bytes:
    """With `work` off, notes, history, clock and the search record are left out."""
    puzzle = session.puzzle
    is_plain = puzzle.unit.is_whole and not puzzle.has_holes
    rows = map(_values, puzzle.board) if is_plain else puzzle.to_rows()
    document = {
        "format": FORMAT,
        "version": version_needed(session, work=work),
        "type": puzzle.type_name,
        "about": {key: text for key, text in asdict(puzzle.about).items() if text},
        "definition": {key: part for key, part in puzzle.definition().items() if key != "holes"},
        "grid": [msgspec.Raw(JSON.encode(row)) for row in rows],
        "origins": [row.tobytes().decode() for row in _LETTERS[puzzle.origins]],
        "rules": [_rule(rule) for rule in puzzle.rules],
        "session": _work(session) if work else {},
    }
    return b"".join(
        [*_laid_out({key: part for key, part in document.items() if part}, b"\n"), b"\n"]
    )


def _laid_out(part: Any, newline: bytes) -> Iterator[bytes]:
    """Objects open up, and so do lists of rows; each row stays on its line."""
    inner = newline + b"  "
    if isinstance(part, dict) and part:
        for number, (key, value) in enumerate(part.items()):
            yield (b"," if number else b"{") + inner + msgspec.json.encode(key) + b": "
            yield from _laid_out(value, inner)
        yield newline + b"}"
    elif isinstance(part, list) and part and not isinstance(part[0], int | None):
        for number, row in enumerate(part):
            yield (b"," if number else b"[") + inner + msgspec.json.encode(row)
        yield newline + b"]"
    else:
        yield msgspec.json.encode(part)


def _values(values: Board) -> list[int | None]:
    """Not by numpy: a thread that lets go of the GIL for an instant in each row is never made to
    hand it over, and the window would wait for the whole board.
    """
    return [None if value == EMPTY else value for value in values.tolist()]


def _rule(rule: Rule) -> str | SavedRule:
    return rule.text if rule.enabled else SavedRule(rule.text, enabled=False)


def _patch(patch: RulePatch) -> list[str | SavedRule | tuple[int, int]]:
    return [(each.start, each.stop) if isinstance(each, range) else _rule(each) for each in patch]


def _notes(notes: Mapping[Cell, Note]) -> dict[str, Note]:
    return {cell_name(cell): notes[cell] for cell in sorted(notes)}


def _with_short_points(search: SearchRecord) -> SearchRecord:
    """A point of the curve is written without a diversity that it does not have."""
    points: list[Any] = [p[:-1] if p.diversity is None else p for p in search.curve or ()]
    return replace(search, curve=tuple(points)) if points else search


def _work(session: Session) -> dict[str, Any]:
    shape = session.puzzle.shape
    work = SavedWork(
        session.search and _with_short_points(session.search),
        session.playing,
        round(session.clock.seconds, 3),
        dict(session.preferences),
        _notes(session.notes),
        [cell_name(cell) for cell in session.changed],
        _moves(session.history.past, shape),
        _moves(session.history.future, shape),
    )
    return {key: part for key, part in msgspec.structs.asdict(work).items() if part}


def _moves(moves: tuple[Move, ...], shape: Shape) -> list[SavedMove]:
    saved = []
    for move in reversed(moves):
        shape = move.turn.shape(shape) if move.turn else shape
        saved.append(_move(move, shape))
    return saved[::-1]


def _move(move: Move, shape: Shape) -> SavedMove:
    return SavedMove(
        move.label,
        _packed(move) if move.cells.size > _MOST_LISTED_CELLS else _listed(move, shape),
        [(cell_name(cell), text) for cell, text in move.clues],
        _notes(move.notes),
        None if move.rules is None else _patch(move.rules),
        None if move.about is None else SavedAbout(**asdict(move.about)),
        None if move.changed is None else [cell_name(cell) for cell in move.changed],
        move.sets_puzzle,
        [cell_name(cell) for cell in move.holes],
        cast(TurnName, move.turn.name.lower()) if move.turn else None,
    )


def _listed(move: Move, shape: Shape) -> list[Any]:
    names = map(cell_name, cells_at(move.cells, shape))
    letters = _LETTERS[move.origins].tobytes().decode()
    return list(zip(names, _values(move.values), letters, strict=True))


def _packed(move: Move) -> PackedCells:
    gaps = np.diff(move.cells, prepend=0)
    arrays = (gaps.astype("<i8"), move.values.astype("<i8", copy=False), move.origins)
    packer = zlib.compressobj(level=1)
    parts = [packer.compress(array.data) for array in arrays]
    return PackedCells(move.cells.size, b"".join([*parts, packer.flush()]))
