"""The five games of Simon Tatham's collection that are puzzles of ours, and their IDs' two halves.

An ID is `parameters:description`. It does not name its game.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...errors import PuzzleError, quoted
from ...model.cells import Board, Cell, Origin, cell_name, cells_in
from ...model.puzzle import About, MatrixPuzzle
from ...types.binary import Binary
from ...types.calcudoku import Calcudoku
from ...types.futoshiki import Futoshiki
from ...types.latin_square import LatinSquare
from ...types.skyscrapers import Skyscrapers
from ...types.sudoku import Sudoku
from .importing import SIDES, Import, box_numbers

_SIZE = "([0-9]{1,4})"
_NUMBER = "[0-9]{1,18}+"
_KEEN_RULES = {"a": "sum", "m": "product", "s": "difference", "d": "ratio"}
_UNEQUAL_SIDES = dict(zip("URDL", SIDES, strict=True))
_UNRULY_LONGEST_GAP = 25


@dataclass(frozen=True)
class TathamGame:
    name: str
    parameters: str  # a pattern; what only steers the game's generator is passed over
    hallmark: str  # a pattern for the start of its descriptions, by which a damaged one is known
    decode: Callable[[re.Match[str], str], Import]

    def resembles(self, parameters: str, description: str) -> bool:
        return all(
            (re.fullmatch(self.parameters, parameters), re.match(self.hallmark, description))
        )

    def read(self, parameters: str, description: str) -> Import:
        match = re.fullmatch(self.parameters, parameters)
        if match is None:
            raise PuzzleError(f"{quoted(parameters)} is not a size and mode of this game")
        return self.decode(match, description)


def _keen(parameters: re.Match[str], description: str) -> Import:
    found = _empty(Calcudoku, int(parameters[1]))
    walls, clue_text = _parts(description, 2)
    cages = _areas(walls, found.size, wall_less="y")
    clues = _tokens(f"([amsd])({_NUMBER})", clue_text)
    _require_count("clues", len(clues), int(cages.max()) + 1)
    for number, (operation, result) in enumerate(clues):
        found.add(f"{_KEEN_RULES[operation]} {result}", cells_in(cages == number))
    return found


def _towers(parameters: re.Match[str], description: str) -> Import:
    found = _empty(Skyscrapers, size := int(parameters[1]))
    clue_text, has_givens, givens = description.partition(",")
    clues = _tokens(f"({_NUMBER}|)(/)", clue_text + "/")
    _require_count("clues", len(clues), 4 * size)
    columns = [((0, n), (size - 1, n)) for n in range(size)]
    rows = [((n, 0), (n, size - 1)) for n in range(size)]
    # From the top, the bottom, the left and the right.
    sights = [ends[::way] for lines in (columns, rows) for way in (1, -1) for ends in lines]
    for (clue, _), ends in zip(clues, sights, strict=True):
        if clue:
            found.add(f"skyscraper {clue} {':'.join(map(cell_name, ends))}")
    if has_givens:
        _pin(found, _numbers(givens, size))
    return found


def _unequal(parameters: re.Match[str], description: str) -> Import:
    """A cell lists the sides on which it is the greater, or in Adjacent mode has a bar."""
    size, is_adjacent = int(parameters[1]), bool(parameters[2])
    found = _empty(Futoshiki, size)
    listed = _tokens(f"([a-z]*+)({_NUMBER})([URDL]*+),", description.removesuffix(",") + ",")
    ends = np.cumsum([sum(map(_length, skipped)) + 1 for skipped, _, _ in listed]).tolist()
    _require_count("cells", ends[-1], size * size)
    cells = {divmod(end - 1, size): each for end, each in zip(ends, listed, strict=True)}
    _pin(found, {cell: int(value) for cell, (_, value, _) in cells.items() if int(value)})
    marked = [
        (cell, found.beside(cell, _UNEQUAL_SIDES[side]))
        for cell, (_, _, sides) in cells.items()
        for side in sides
    ]
    for cell, other in marked:
        if is_adjacent:
            found.add("consecutive", sorted((cell, other)))
        else:
            found.add("less", (other, cell))
    if is_adjacent:
        found.kind = LatinSquare
        found.add("all-white-dots")
    return found


def _unruly(parameters: re.Match[str], description: str) -> Import:
    """A letter is a gap and then a given: a small one white, our 0, and a capital black, our 1."""
    width, height = int(parameters[1]), int(parameters[2] or parameters[1])
    found, place = _empty(Binary, height, width), 0
    for (letter,) in _tokens("([A-Za-z])", description):
        if letter in "zZ":
            place += _UNRULY_LONGEST_GAP
            continue
        place += _length(letter.lower())
        if place <= height * width:  # the last letter only ends the last gap
            _pin(found, {divmod(place - 1, width): int(letter.isupper())})
    _require_count("cells", place - 1, height * width)
    if parameters[3]:
        found.add("distinct-lines")
    return found


def _solo(parameters: re.Match[str], description: str) -> Import:
    """The size is that of a box, its rows first. A jigsaw may state its side alone."""
    rows, columns, modes = int(parameters[1]), parameters[2], parameters[3]
    width = int(columns) if columns else 1 if "j" in modes else rows
    found = _empty(Sudoku, size := rows * width)
    is_jigsaw, is_killer = "j" in modes or width == 1, "k" in modes
    givens, *rest = _parts(description, 1 + is_jigsaw + 2 * is_killer)
    _pin(found, _numbers(givens, size))
    found.regions = (
        _areas(rest[0], size, wall_less="z") if is_jigsaw else box_numbers(size, (rows, width))
    )
    if "x" in modes:
        found.add("diagonals")
    if is_killer:
        _add_killer_cages(found, _areas(rest[-2], size, wall_less="z"), _numbers(rest[-1], size))
    return found


def _add_killer_cages(found: Import, cages: Board, totals: dict[Cell, int]) -> None:
    for number in range(int(cages.max()) + 1):
        cells = list(cells_in(cages == number))
        own = [totals[cell] for cell in cells if cell in totals]
        _require_count(f"totals in the cage at {cell_name(cells[0])}", len(own), 1)
        found.add(f"cage {own[0]}", cells)


GAMES = (
    TathamGame("Keen", f"{_SIZE}(?:d[enhxu])?m?", "[_a-z][_a-z0-9]*+,[amsd]", _keen),
    TathamGame("Towers", f"{_SIZE}(?:d[ehxu])?", "[0-9]*+/", _towers),
    TathamGame("Unequal", f"{_SIZE}(a?)(?:d[tekxr])?", "[0-9]++[URDL]*+,", _unequal),
    TathamGame("Unruly", f"{_SIZE}(?:x{_SIZE})?(u?)(?:d[ten])?", "[a-z]*+[A-Z]", _unruly),
    TathamGame(
        "Solo",
        f"{_SIZE}(?:x{_SIZE})?((?:[jxka]|(?:r|md?)[248]|d[tbiaeu])*+)",
        "[_a-z0-9]++(?:$|,[_a-z]++(?:$|,))",
        _solo,
    ),
)


# What the descriptions have in common


def _empty(kind: type[MatrixPuzzle], size: int, width: int | None = None) -> Import:
    for side in (size, size if width is None else width):
        kind.require_size(side)
    return Import(size, About(), kind=kind, width=width)


def _pin(found: Import, givens: dict[Cell, int]) -> None:
    found.values |= {cell: (value, Origin.PINNED) for cell, value in givens.items()}


def _require_count(what: str, count: int, needed: int) -> None:
    if count != needed:
        raise PuzzleError(f"the number of {what} is {count:,}, and should be {needed:,}")


def _parts(description: str, count: int) -> list[str]:
    parts = description.split(",")
    _require_count("parts between commas", len(parts), count)
    return parts


def _tokens(pattern: str, text: str) -> list[tuple[str, ...]]:
    """The groups of each match, where the text is nothing but matches."""
    token, tokens, place = re.compile(pattern), [], 0
    while place < len(text):
        if not (match := token.match(text, place)):
            raise PuzzleError(f"it makes no sense from {quoted(text[place:], 12)} on")
        tokens.append(match.groups())
        place = match.end()
    return tokens


def _length(letter: str) -> int:
    return 0 if letter == "_" else ord(letter) - ord("a") + 1


def _numbers(text: str, size: int) -> dict[Cell, int]:
    """A grid in reading order, where a letter is a run of empty cells.

    >>> _numbers("b1_2", 2)
    {(1, 0): 1, (1, 1): 2}
    """
    numbers, place = {}, 0
    for gap, number in _tokens(f"([_a-z])|({_NUMBER})", text):
        if number:
            numbers[divmod(place, size)] = int(number)
        place += 1 if number else _length(gap)
    _require_count("cells", place, size * size)
    return numbers


def _areas(text: str, size: int, *, wall_less: str) -> Board:
    """Each cell's cage or region, numbered in reading order.

    The borders between cells are listed along each row, and then down each column. A letter is so
    many open borders and then a wall, and a number after it repeats it. The games differ in the
    letter that no wall follows. One more wall ends the list.

    >>> _areas("a_3", 2, wall_less="z").tolist()
    [[0, 0], [1, 2]]
    """
    areas = np.arange(size * size).reshape(size, size)
    borders = [pair for line in (*areas.tolist(), *areas.T.tolist()) for pair in pairwise(line)]
    runs = [
        ([True] * _length(letter) + [False] * (letter != wall_less), int(times or 1))
        for letter, times in _tokens(f"([_a-z])({_NUMBER})?", text)
    ]
    _require_count("borders", sum(len(run) * times for run, times in runs) - 1, len(borders))
    are_open = (is_open for run, times in runs for is_open in run * times)
    for pair, is_open in zip(borders, are_open, strict=False):
        if is_open:
            first, second = sorted(areas.flat[list(pair)])
            areas[areas == second] = first
    return np.unique(areas, return_inverse=True)[1].reshape(size, size)
