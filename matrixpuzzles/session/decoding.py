"""Reads a saved file back, whole, or refuses it with the place and the cause."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial
from typing import Any, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from .. import limits
from ..errors import PuzzleError, quoted
from ..model.cells import (
    EMPTY,
    HOLE,
    Board,
    Cell,
    Indices,
    Origin,
    Shape,
    cell_name,
    indices_of,
    parse_cell,
)
from ..model.puzzle import About, MatrixPuzzle
from ..model.rules.catalog import kind_of
from ..model.rules.rule import Rule
from ..model.rules.syntax import parse_rule
from ..model.turned_puzzle import without_rules
from ..model.turns import Turn
from ..model.units import WHOLE, Unit, exact
from ..types.catalog import puzzle_type
from .clock import Clock
from .moves import Move
from .notes import Note
from .rule_patch import RulePatch, patch_between
from .schema import (
    FORMAT,
    ORIGIN_LETTERS,
    VERSION,
    PackedCells,
    SavedAbout,
    SavedFile,
    SavedMove,
    SavedRule,
    SavedWork,
    Value,
    ValueOrHole,
)
from .session import History, Session

_BYTES_PER_PACKED_CELL = 17
_MOST_RULES = 1_000_000  # runs that repeat could double the list at every step


_Frame: TypeAlias = tuple[Shape, Callable[[str | SavedRule], Rule]]


class _Header(msgspec.Struct):
    format: object = None
    version: object = None


def decode(data: bytes) -> Session:
    """Read UTF-8 JSON. The caller adds the file's name to an error."""
    try:
        _require_known(msgspec.json.decode(data, type=_Header))
        saved = msgspec.json.decode(data, type=SavedFile[msgspec.Raw])
        return _session(_puzzle(saved), saved.session or SavedWork(), saved.version)
    except (msgspec.DecodeError, UnicodeError, RecursionError, zlib.error) as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        line = data.count(b"\n", 0, int(byte[1])) + 1 if byte else None
        raise _damaged(str(error)).at(line=line) from None


def _damaged(cause: str) -> PuzzleError:
    return PuzzleError(f"the saved file is damaged: {cause}")


def _require_known(header: _Header) -> None:
    if header.format != FORMAT:
        raise PuzzleError(f'this JSON is not a saved puzzle: it lacks "format": "{FORMAT}"')
    if isinstance(header.version, int) and header.version > VERSION:
        raise PuzzleError(
            f"the file has format version {header.version}, and this program reads up to "
            f"version {VERSION}: open it with a newer Matrix Puzzles"
        )


def _puzzle(saved: SavedFile[msgspec.Raw]) -> MatrixPuzzle:
    kind = puzzle_type(saved.type)
    board, holes = _grid(saved.grid, kind, _unit(saved, kind))
    definition = saved.definition | {"holes": holes} if kind.takes_holes else saved.definition
    puzzle = kind.from_definition((len(board), len(board[0])), definition)
    if puzzle.shape != board.shape:
        raise _damaged("the grid and the definition differ in shape")
    puzzle = puzzle.with_cells(board, _origins(saved.origins, board))
    puzzle.set_rules([*map(_rule_reader(puzzle), saved.rules)], keep_counts=True)
    puzzle.about = _about(saved.about or SavedAbout())
    if len(puzzle.about.solution) not in (0, board.size):
        raise _damaged("the grid and the author's solution differ in size")
    return puzzle


def _unit(saved: SavedFile[msgspec.Raw], kind: type[MatrixPuzzle]) -> Unit:
    """That of the rule which gives the values."""
    texts = (r if isinstance(r, str) else r.text * r.enabled for r in saved.rules)
    for text in (each for each in texts if kind.takes_fractions and re.search("[./]", each)):
        if (own := kind_of(text)) and own.gives_values:
            return parse_rule(text, kind.blank(1)).unit
    return WHOLE


def _counts(unit: Unit, row: msgspec.Raw) -> list[int | None]:
    """Decimals are read from their digits, never through a float."""
    counts: list[int | None] = []
    for cell in msgspec.json.Decoder(list[Any], float_hook=Decimal).decode(row):
        count = None if (number := exact(cell)) is None else unit.count(number)
        if cell is not None and (count is None or abs(count) > limits.CELL_VALUE):
            raise msgspec.ValidationError(f"{quoted(str(cell))} is not in the step of the values")
        counts.append(count)
    return counts


def _grid(rows: list[msgspec.Raw], kind: type[MatrixPuzzle], unit: Unit) -> tuple[Board, list[str]]:
    """The board, and the names of its holes."""
    cells: Any = list[ValueOrHole] if kind.takes_holes else list[Value]
    read_row: Callable[[msgspec.Raw], list[Any]]
    read_row = msgspec.json.Decoder(cells).decode if unit.is_whole else partial(_counts, unit)
    kind.require_size(len(rows))
    width = len(msgspec.json.decode(rows[0], type=list[msgspec.Raw]))
    kind.require_size(width)
    board, holes = np.empty((len(rows), width), dtype=np.int64), []
    for number, raw in enumerate(rows):
        try:
            row = read_row(raw)
        except msgspec.DecodeError as error:
            raise _damaged(f"row {number + 1} of the grid: {error}") from None
        if len(row) != width:
            raise _damaged(f"row {number + 1} of the grid has {len(row)} cells, not {width}")
        if kind.takes_holes:
            holes += [cell_name((number, at)) for at, each in enumerate(row) if each == HOLE]
            row = [None if each == HOLE else each for each in row]
        board[number] = _values(row)
    return board, holes


def _values(values: list[int | None]) -> list[int]:
    return [EMPTY if value is None else value for value in values]


def _origins(rows: list[str] | None, board: Board) -> NDArray[np.uint8]:
    if rows is None:
        return np.where(board == EMPTY, np.uint8(Origin.NONE), np.uint8(Origin.PINNED))
    if len(rows) != len(board) or any(len(row) != board.shape[1] for row in rows):
        raise _damaged("the grid and its origins differ in shape")
    return _checked_origins(_from_letters("".join(rows)).reshape(board.shape), board)


def _from_letters(letters: str) -> NDArray[np.uint8]:
    codes = np.full(256, len(Origin), dtype=np.uint8)
    codes[list(ORIGIN_LETTERS.encode())] = range(len(Origin))
    return codes[np.frombuffer(letters.encode("ascii", "replace"), dtype=np.uint8)]


def _checked_origins(origins: NDArray[np.uint8], values: Board) -> NDArray[np.uint8]:
    if (origins >= len(Origin)).any() or (
        (origins == Origin.NONE.value) != (values == EMPTY)
    ).any():
        raise _damaged("each value needs the origin P, E or S, and each empty cell a dot")
    return origins


def _rule_reader(puzzle: MatrixPuzzle) -> Callable[[str | SavedRule], Rule]:
    """It parses a text once, however many steps of the history repeat it."""

    @cache
    def parsed(text: str, enabled: bool) -> Rule:
        return replace(parse_rule(text, puzzle), enabled=enabled)

    return lambda each: (
        parsed(each, True) if isinstance(each, str) else parsed(each.text, each.enabled)
    )


def _about(saved: SavedAbout) -> About:
    return About(**msgspec.structs.asdict(saved))


def _cells(names: Iterable[str], shape: Shape) -> tuple[Cell, ...]:
    return tuple(parse_cell(name, shape) for name in names)


def _notes(saved: Mapping[str, Note], shape: Shape) -> dict[Cell, Note]:
    return dict(zip(_cells(saved, shape), saved.values(), strict=True))


def _session(puzzle: MatrixPuzzle, work: SavedWork, version: int) -> Session:
    moves = (*work.undo, *work.redo)
    packed = sum(move.cells.count for move in moves if isinstance(move.cells, PackedCells))
    if packed > limits.HISTORY_CELLS:
        raise _damaged("its history is longer than any that this program writes")
    is_misplaced = version == 1 and any(move.turn for move in moves)
    if is_misplaced or (not puzzle.takes_holes and any(move.holes for move in moves)):
        raise _damaged("a step of its history does not fit the board")
    session = Session(puzzle, _notes(work.notes, puzzle.shape), _cells(work.changed, puzzle.shape))
    session.search, session.clock = work.search, Clock(work.clock)
    session.playing, session.preferences = work.playing, work.preferences
    session.history = History(*(_moves(each, puzzle, version) for each in (work.undo, work.redo)))
    return session


def _moves(saved: Sequence[SavedMove], puzzle: MatrixPuzzle, version: int) -> tuple[Move, ...]:
    """Each move builds on the one after it in the file, and the last on the puzzle."""
    steps = list(zip(reversed(saved), _frames(reversed(saved), puzzle), strict=True))
    patches = _patches(steps, len(puzzle.rules))
    if version == 1:
        patches = _migrated(patches, puzzle.rules)
    pairs = zip(steps, patches, strict=True)
    return tuple(_move(move, patch, shape) for (move, (shape, _)), patch in pairs)[::-1]


def _turn(move: SavedMove) -> Turn | None:
    return Turn[move.turn.upper()] if move.turn else None


def _frames(moves: Iterable[SavedMove], puzzle: MatrixPuzzle) -> Iterator[_Frame]:
    """The shape that each move speaks of, and a reader of rules for it."""
    frames = {puzzle.shape: _rule_reader(puzzle)}
    shape = puzzle.shape
    for turn in map(_turn, moves):
        shape = turn.shape(shape) if turn else shape
        if shape not in frames:
            frames[shape] = _rule_reader(without_rules(puzzle, Turn.DIAGONAL))
        yield shape, frames[shape]


def _patches(steps: Iterable[tuple[SavedMove, _Frame]], count: int) -> Iterator[RulePatch | None]:
    for move, (_, read) in steps:
        count = 0 if move.turn else count
        if move.rules is None:
            yield None
            continue
        runs = [each for each in move.rules if isinstance(each, tuple)]
        if not all(start < stop <= count for start, stop in runs):
            raise _damaged("a step of its history does not fit the rules")
        count = len(move.rules) - len(runs) + sum(stop - start for start, stop in runs)
        if runs and count > _MOST_RULES:
            raise _damaged("a step of its history does not fit the rules")
        yield tuple(range(*each) if isinstance(each, tuple) else read(each) for each in move.rules)


def _migrated(
    patches: Iterable[RulePatch | None], rules: Sequence[Rule]
) -> Iterator[RulePatch | None]:
    """Version 1 repeats every rule in each step that changes one."""
    for patch in patches:
        if patch is None:
            yield None
            continue
        before, rules = rules, [each for each in patch if isinstance(each, Rule)]
        if len(rules) < len(patch):
            raise _damaged("a step of its history does not fit the rules")
        yield patch_between(before, rules)


def _move(saved: SavedMove, rules: RulePatch | None, shape: Shape) -> Move:
    if isinstance(saved.cells, PackedCells):
        cells, values, origins = _unpacked(saved.cells, shape)
    else:
        cells = indices_of(_cells((name for name, _, _ in saved.cells), shape), shape)
        values = np.array(_values([value for _, value, _ in saved.cells]), dtype=np.int64)
        origins = _from_letters("".join(letter for _, _, letter in saved.cells))
    with_margins = (shape[0] + 1, shape[1] + 1)
    return Move(
        saved.label,
        cells,
        values,
        _checked_origins(origins, values),
        tuple((parse_cell(name, with_margins), text) for name, text in saved.clues),
        _notes(saved.notes, shape),
        rules,
        None if saved.about is None else _about(saved.about),
        None if saved.changed is None else _cells(saved.changed, shape),
        saved.sets_puzzle,
        _cells(saved.holes, shape),
        _turn(saved),
    )


def _unpacked(packed: PackedCells, shape: Shape) -> tuple[Indices, Board, NDArray[np.uint8]]:
    count, size = packed.count, shape[0] * shape[1]
    wanted, unpacker = min(count, size) * _BYTES_PER_PACKED_CELL, zlib.decompressobj()
    data = unpacker.decompress(packed.data, wanted + 1)
    if count <= size and len(data) == wanted and unpacker.eof:
        gaps, values = np.frombuffer(data, "<i8", 2 * count).astype(np.int64).reshape(2, count)
        cells = np.cumsum(gaps)
        sound = (values == EMPTY) | (np.abs(values) <= limits.CELL_VALUE)
        if (sound & (cells >= 0) & (cells < size)).all():
            return cells, values, np.frombuffer(data, np.uint8, offset=16 * count).copy()
    raise _damaged("a step of its history does not fit the board")
