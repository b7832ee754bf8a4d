"""Games in progress, as Simple Sudoku and SadMan save them, and lines of HoDoKu and others."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby, islice

import numpy as np

from ...errors import PuzzleError, quoted
from ...model.cells import Board, Cell, Origin, cell_name, cells_in
from ...session.notes import Note
from ...session.session import Session
from ...types.sudoku import Sudoku
from ..readers.request import ReadRequest
from ..readers.source import TextLine
from ..readers.text.guess import SUDOKU, could_be_sudoku
from ..readers.text.puzzle import read_text
from ..readers.text.sudoku import Digits
from ..scan_results import Single

Found = Iterator[Single | PuzzleError]
Reader = Callable[[Iterable[TextLine], ReadRequest], Found]

_SECTION = re.compile(r"\s*\[(\w[\w ]{0,30})\]\s*")
_FRAME = re.compile(r"\s*\*-{9,}\*\s*")
_MOVE = re.compile(r"\s*(?:I([0-7][0-9]|80)([1-9])|E([0-7][0-9]|80)0*([1-9]))\s*")
_HODOKU = re.compile(r":[\w-]{4,8}:\w*:((?:\+?[1-9]|[.0]){81}):((?:[1-9]{3} ?)*)(?::.*)?")
_CANDIDATES = re.compile(r"((?:[.01][.02][.03][.04][.05][.06][.07][.08][.09]){81})(?:\W.*)?")
_SMALL = re.compile(r"(?<![\w.])(?:[.0-4]{16}|[.0-6]{36})(?![\w.])")
_LONG_RUN = re.compile(r"[-+.0-9]{15}")
_MOST_TITLES = 3
_SAMPLE = 200  # lines


def reader_for(head: bytes) -> Reader | None:
    texts = (raw[:2000].decode(errors="replace").strip() for raw in io.BytesIO(head))
    lines = list(islice(filter(_says_something, texts), _SAMPLE))
    if not lines:
        return None
    if lines[0].lower() == "[puzzle]" and len(set(filter(_SECTION.fullmatch, lines))) > 1:
        return _read_sections
    frames = sum(map(bool, map(_FRAME.fullmatch, lines)))
    is_saved = len(lines) > 9 and _MOVE.fullmatch(lines[-1]) and "|" in lines[1]
    if is_saved or (frames in (4, 6) and len(lines) == frames // 2 * 13):
        return _read_simple_sudoku
    titles = [text for text in lines[:_MOST_TITLES] if not _LONG_RUN.search(text)]
    if not (lines := lines[len(titles) :]):
        return None
    if any(_HODOKU.fullmatch(text) or _CANDIDATES.fullmatch(text) for text in lines[:2]):
        return _read_lines
    return _read_lines if _are_small_puzzles(lines) else None


def _says_something(text: str) -> bool:
    return bool(text.strip(",; \t")) and not text.lstrip().startswith(("#", "```"))


def as_single(
    digits: Digits, request: ReadRequest, line: int, rules: Sequence[TextLine] = ()
) -> Single:
    givens = digits.givens
    puzzle = request.ruled(Sudoku(len(givens)), rules)
    puzzle.put(givens > 0, givens[givens > 0], Origin.PINNED)
    return _with_progress(Single(Session(puzzle), line), digits.entries, digits.candidates)


def _with_progress(
    single: Single, entries: dict[Cell, int], candidates: dict[Cell, tuple[int, ...]]
) -> Single:
    puzzle = single.session.puzzle.copy()
    for cell, value in entries.items():
        if not puzzle.pinned[cell]:
            puzzle.set(*cell, value)
    notes = {c: Note(centre=marks) for c, marks in candidates.items() if puzzle.get(*c) is None}
    return replace(single, session=Session(puzzle, notes))


def _board(single: Single) -> Board:
    return np.asarray(single.session.puzzle.grid.filled(0))


def _grid(lines: Sequence[TextLine], request: ReadRequest) -> Single:
    found = next(read_text(lines, replace(request, type=SUDOKU)))
    if isinstance(found, PuzzleError):
        raise found
    return found


def _continues(later: Single, start: Single) -> bool:
    givens, board = _board(start), _board(later)
    return givens.shape == board.shape and bool((board == givens)[givens > 0].all())


def _entries(state: Single) -> dict[Cell, int]:
    board = _board(state)
    return {cell: int(board[cell]) for cell in cells_in(board > 0)}


def _read_sections(lines: Iterable[TextLine], request: ReadRequest) -> Found:
    """SadMan's [Puzzle] holds the givens, and its [State] the entries too."""
    sections: dict[str, list[TextLine]] = {"puzzle": []}
    name = "puzzle"
    for line in lines:
        if section := _SECTION.fullmatch(line.text):
            name = section[1].lower()
        else:
            sections.setdefault(name, []).append(line)
    game = _grid(sections.pop("puzzle"), request)
    if state_lines := sections.pop("state", None):
        if not _continues(state := _grid(state_lines, request), game):
            raise state_lines[0].error("this state lacks some of the puzzle's givens")
        game = _with_progress(game, _entries(state), {})
    warnings: list[str] = []
    for name in sections:
        warnings.append(f"The section {quoted(name)} was left out.")
    yield replace(game, warnings=(*game.warnings, *warnings), left_out=(*game.left_out, *warnings))


def _read_simple_sudoku(lines: Iterable[TextLine], request: ReadRequest) -> Found:
    """The givens; then the moves, or else the grid as it stands and its candidates."""
    lines = list(lines)
    moves = [move for line in lines if (move := _MOVE.fullmatch(line.text))]
    drawn = [line for line in lines if not _MOVE.fullmatch(line.text)]
    parts = [list(own) for _, own in groupby(drawn, lambda x: not _FRAME.fullmatch(x.text))]
    rows = [own for own in parts if sum("|" in line.text for line in own) >= 9]
    if not rows:
        yield from read_text(drawn, request)
        return
    game, *later = (_grid(own, request) for own in rows)
    if not all(_continues(each, game) for each in later) or _board(game).shape != (9, 9):
        yield from (game, *later)
        return
    entries = _entries(later[0]) if later and not later[0].session.notes else {}
    entries |= {divmod(int(move[1]), 9): int(move[2]) for move in moves if move[1]}
    game = _with_progress(game, entries, {})
    struck = [(divmod(int(move[3]), 9), int(move[4])) for move in moves if move[3]]
    marks = _left_after(struck, _board(game))
    if later and (notes := later[-1].session.notes):
        marks = {cell: (value,) for cell, value in _entries(later[-1]).items()}
        marks |= {cell: note.centre for cell, note in notes.items()}
    yield _with_progress(game, {}, marks)


def _left_after(struck: Sequence[tuple[Cell, int]], board: Board) -> dict[Cell, tuple[int, ...]]:
    """The candidates of the cells in which some were struck out."""
    left: dict[Cell, set[int]] = {}
    for (row, column), digit in struck:
        box = board[row // 3 * 3 :, column // 3 * 3 :][:3, :3]
        seen = {*board[row].tolist(), *board[:, column].tolist(), *box.ravel().tolist()}
        left.setdefault((row, column), set(range(1, 10)) - seen).discard(digit)
    return {cell: tuple(sorted(digits)) for cell, digits in left.items()}


def _read_lines(lines: Iterable[TextLine], request: ReadRequest) -> Found:
    filled = (line for line in lines if _says_something(line.text))
    for line in dropwhile(lambda line: not _LONG_RUN.search(line.text), filled):  # past the titles
        text = line.text.strip()
        if hodoku := _HODOKU.fullmatch(text):
            yield as_single(_hodoku(hodoku), request, line.number)
        elif candidates := _CANDIDATES.fullmatch(text):
            yield _from_candidates(candidates[1], line, request)
        elif (givens := _small_puzzle(text)) is not None:
            yield as_single(Digits(givens), request, line.number)
        else:
            yield line.error(f"{quoted(text)} is not a Sudoku like those on the other lines")


def _hodoku(line: re.Match[str]) -> Digits:
    """A plus marks an entry. Then come the candidates struck out, as digit, row and column."""
    cells = re.findall(r"\+?.", line[1].replace(".", "0"))
    board = np.array(list(map(int, cells))).reshape(9, 9)
    entered = np.array([cell[0] == "+" for cell in cells]).reshape(9, 9)
    struck = [
        ((int(r) - 1, int(c) - 1), int(d)) for d, r, c in re.findall(r"(\d)(\d)(\d)", line[2])
    ]
    entries = {cell: int(board[cell]) for cell in cells_in(entered)}
    return Digits(board * ~entered, (), entries, _left_after(struck, board))


def _from_candidates(text: str, line: TextLine, request: ReadRequest) -> Single | PuzzleError:
    """Nine characters a cell. They may be all that the puzzle tells, so they bind."""
    givens, rules = np.zeros((9, 9), dtype=np.int64), []
    for index in range(81):
        cell, digits = divmod(index, 9), re.findall("[1-9]", text[9 * index : 9 * index + 9])
        if not digits:
            return line.error(f"{cell_name(cell)} has no candidate left", 9 * index + 1)
        if len(digits) == 1:
            givens[cell] = int(digits[0])
        elif len(digits) < 9:
            rules.append(line._replace(text=f"allow {','.join(digits)} {cell_name(cell)}"))
    return as_single(Digits(givens), request, line.number, rules)


def _small_puzzle(text: str) -> Board | None:
    """A 4×4 or 6×6 on one line, perhaps beside its solution."""
    runs = [run.replace(".", "0") for run in _SMALL.findall(text)]
    open_runs = [run for run in runs if "0" in run]
    if len(open_runs) != 1:
        return None
    side = 4 if len(open_runs[0]) == 16 else 6
    return np.array(list(map(int, open_runs[0]))).reshape(side, side)


def _are_small_puzzles(lines: list[str]) -> bool:
    """Rather than long numbers, or the rows of a 16×16 Sudoku, in which no digit repeats."""
    boards = [board for board in map(_small_puzzle, lines) if board is not None]
    if len(boards) < max(1, len(lines) - 1) or _small_puzzle(lines[-1]) is None:
        return False
    if len(boards) == 1 and len(_SMALL.findall(lines[-1])) == 1:
        return False  # the text reader takes it, with its title
    givens = [board[board > 0] for board in boards if could_be_sudoku(board)]
    are_varied = sum(np.unique(own).size > 1 for own in givens) > len(boards) / 2
    return are_varied and (len(boards) != 16 or any(np.unique(g).size < g.size for g in givens))
