"""Long lists of 9×9 Sudokus, one a line, read with numpy a chunk at a time."""

import io
import re
from collections.abc import Iterator
from itertools import dropwhile, islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ...errors import PuzzleError, quoted
from ...types.sudoku import Sudoku
from ..scan_results import Batch
from .request import ReadRequest
from .source import InputStream
from .text import words
from .text.sudoku import BLANKS, line_cells

_CELLS = 81
_LETTER, _SEPARATOR, _HASH, _NEWLINE = 10, 11, 12, 13  # codes; those below are digits
_WORD = re.compile(r"[\w.*?-]+")
_NOT_A_CELL = re.compile(r"[^0-9.*_?xX-]")
_OWN_HEADER = re.compile(rb"# (?:title|box):")
_SAMPLE = 200  # lines


def _code(character: str) -> int:
    if character in "123456789":
        return int(character)
    if character.upper() in BLANKS:
        return 0
    if character.isalpha() and character.isascii():
        return _LETTER
    return {"#": _HASH, "\n": _NEWLINE}.get(character, _SEPARATOR)


_CODES = bytes(_code(chr(byte)) for byte in range(256))


def is_listing(head: bytes) -> bool:
    """Whether the text is several puzzles on a line each, with no rules or titles of their own."""
    texts = (raw[:4000].decode(errors="replace").strip() for raw in io.BytesIO(head))
    lines = list(islice((text for text in texts if not _is_silent(text)), _SAMPLE))
    lengths = [len(run[0]) for run in map(line_cells, lines) if run]
    if set(lengths) != {_CELLS}:
        return False
    below_titles = dropwhile(lambda text: not line_cells(text), lines)
    has_rules = any(map(words.is_rule, lines)) or any(map(words.is_newer_rule, below_titles))
    has_extras = has_rules or _OWN_HEADER.search(head)
    has_grid = sum(len(text) == 9 or len(words.first_words(text)) >= 9 for text in lines) >= 9
    attempts = sum(map(_is_attempt, lines))
    return not has_extras and attempts > 1 and (not has_grid or len(lengths) > len(lines) / 2)


def _is_silent(text: str) -> bool:
    return not text.strip(",; \t\ufeff") or text.startswith(("#", "//")) or words.is_ruler(text)


def _longest_word(text: str) -> re.Match[str] | None:
    return max(_WORD.finditer(text.partition("#")[0]), key=lambda word: len(word[0]), default=None)


def _is_attempt(text: str) -> bool:
    word = _longest_word(text)
    return word is not None and (len(word[0]) > _CELLS / 2 or words.is_run(text))


def read_listing(source: InputStream, request: ReadRequest) -> Iterator[Batch | PuzzleError]:
    template = request.ruled(Sudoku(9))
    has_begun = False  # words above the first puzzle are its title or the names of columns
    for first, chunk in source.chunks():
        givens, lines, ends = _puzzles(chunk)
        others = np.ones(len(ends), dtype=bool)
        others[lines] = False
        done = 0
        for index in np.flatnonzero(others).tolist():
            raw = chunk[ends[index - 1] + 1 if index else 0 : ends[index]]
            text, upto = raw[:4000].decode(errors="replace"), int(np.searchsorted(lines, index))
            if _is_silent(text.strip()) or not (has_begun or upto or _is_attempt(text)):
                continue
            if upto > done:
                yield Batch(template, givens[done:upto], lines[done:upto] + first)
            done = upto
            yield _fault(text).at(line=first + index)
        if len(lines) > done:
            yield Batch(template, givens[done:], lines[done:] + first, source.share_read)
        has_begun = has_begun or len(lines) > 0


def _puzzles(chunk: bytes) -> tuple[NDArray[np.uint8], NDArray[np.int64], NDArray[np.int64]]:
    """The puzzles, the lines that they are on, and where each line of the chunk ends."""
    codes = np.frombuffer(chunk.translate(_CODES), dtype=np.uint8)
    breaks = np.flatnonzero(codes >= _SEPARATOR)
    ends, hashes = breaks[codes[breaks] == _NEWLINE], breaks[codes[breaks] == _HASH]
    starts = breaks[np.diff(breaks, prepend=-1) == _CELLS + 1] - _CELLS
    if not len(starts):
        return np.empty((0, 9, 9), dtype=np.uint8), starts, ends
    lines = np.searchsorted(ends, starts)
    comment_starts = ends.copy()
    np.minimum.at(comment_starts, np.searchsorted(ends, hashes), hashes)
    runs = sliding_window_view(codes, _CELLS)[starts]
    keep = starts < comment_starts[lines]
    if b"-" * 27 in chunk:  # a drawn line is no empty puzzle
        keep &= [chunk[at : at + _CELLS].strip(b"-*") != b"" for at in starts.tolist()]
    if (lines[1:] == lines[:-1]).any():
        keep &= _is_the_puzzle(lines, keep & (runs.min(axis=1) == 0), len(ends))
    if runs.max() >= _LETTER:
        keep &= runs.max(axis=1) < _LETTER
    return runs[keep].reshape(-1, 9, 9), lines[keep], ends


def _is_the_puzzle(
    lines: NDArray[np.int64], is_open: NDArray[np.bool_], count: int
) -> NDArray[np.bool_]:
    """Of the runs on a line it is the only one with empty cells, or else the first."""
    open_runs = np.bincount(lines[is_open], minlength=count)[lines]
    is_first = np.diff(lines, prepend=-1) > 0
    return np.where(open_runs == 0, is_first, is_open & (open_runs == 1))


def _fault(text: str) -> PuzzleError:
    word = _longest_word(text)
    if word is None or len(word[0]) < 9:
        return PuzzleError(f"{quoted(text.strip())} is not a puzzle of {_CELLS} cells")
    word = next((each for each in _WORD.finditer(text) if len(each[0]) > _CELLS / 2), word)
    if stray := _NOT_A_CELL.search(word[0]):
        cause = f"{quoted(stray[0])} is not a digit from 1 to 9, or . for none"
        return PuzzleError(cause, column=word.start() + stray.start() + 1)
    if len(word[0]) == _CELLS:
        return PuzzleError("this line holds more than one puzzle")
    column = word.start() + min(len(word[0]), _CELLS) + 1
    return PuzzleError(f"this line has {len(word[0])} cells in a row, not {_CELLS}", column=column)
