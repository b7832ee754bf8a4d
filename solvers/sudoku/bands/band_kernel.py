"""Depth-first search for 9x9 Sudoku, with or without diagonals, on band-wise bit boards.

One 32-bit lane holds where one digit can still go in one band: ten bits a
row, nine for the columns and a guard that stops borrows from reaching the next row. All 27 lanes
are narrowed at once (see `planes`), with no branch and no table, until nothing changes.

The search's whole state is a stack of such boards, the frames, each a part of the search space
that is still to be explored.
"""

import numpy as np
from numpy.typing import NDArray

from ...bits import popcount, trailing_zeros
from ...jit.decorators import helper, kernel
from .planes import (
    LANES,
    LANES_PER_DIGIT,
    Planes,
    any_bit,
    first_digit,
    in_digits,
    load,
    next_band,
    store,
)

Frames = NDArray[np.uint32]
Digits = NDArray[np.uint8]
Bands = tuple[int, int, int]

ROW = 0b111_111_111
EACH_ROW = 1 | 1 << 10 | 1 << 20
CELLS = ROW * EACH_ROW
GUARDS = EACH_ROW << 9
ONES = 0xFFFFFFFF
BOX_STARTS = 0b001_001_001
DEPTH = 83  # Every frame but the first fixes one more cell.

_CELL = np.arange(81)
BAND_OF = _CELL // 27
BIT_OF = _CELL // 9 % 3 * 10 + _CELL % 9


def _for_every_digit(*cell_sets: NDArray[np.bool_]) -> Frames:
    """Make a frame of each set of cells."""
    frames = np.zeros((len(cell_sets), LANES // LANES_PER_DIGIT, LANES_PER_DIGIT), np.uint32)
    frames[:, :9, :3] = (np.array(cell_sets) << BIT_OF).reshape(-1, 1, 3, 27).sum(axis=-1)
    return frames.reshape(-1, LANES)


def _peers() -> NDArray[np.uint32]:
    """For a band and a bit, the cells in each band that share a house with that cell."""
    row, column = _CELL // 9, _CELL % 9
    box = BAND_OF * 3 + column // 3
    sees = (row == row[:, None]) | (column == column[:, None]) | (box == box[:, None])
    peers = np.zeros((3, 32, 3), np.uint32)
    peers[BAND_OF, BIT_OF] = (sees << BIT_OF).reshape(81, 3, 27).sum(axis=2)
    return peers


PEERS = _peers()
OPEN_BOARD = _for_every_digit(_CELL >= 0)
DIAGONALS = _for_every_digit(_CELL // 9 == _CELL % 9, _CELL // 9 == 8 - _CELL % 9)


def new_frames() -> Frames:
    """Make room for the deepest search."""
    return np.empty((DEPTH, LANES), np.uint32)


def candidates(frame: Frames) -> NDArray[np.bool_]:
    """Unpack a frame into a flag for each cell and digit."""
    lanes = frame.reshape(-1, LANES_PER_DIGIT)[:9].T
    return np.asarray(lanes[BAND_OF] >> BIT_OF[:, None] & 1, dtype=bool)


@helper
def _next_row(lanes: Planes) -> Planes:
    return lanes >> 10 | lanes << 20


@helper
def _whole_rows(guards: Planes) -> Planes:
    """Spread each guard bit over its row."""
    return guards - (guards >> 9)


@helper
def _lock_in_bands(board: Planes) -> Planes:
    """A digit pairs a band's rows with its boxes: drop the triads that are in no such pairing."""
    triads = (board | board >> 1 | board >> 2) & BOX_STARTS * EACH_ROW
    # Bits that these shifts push astray never land on the start of a box.
    second, third = triads >> 3 | triads << 6, triads >> 6 | triads << 3
    paired = triads & _next_row(second & _next_row(third) | third & _next_row(second))
    return board & (paired << 3) - paired


@helper
def _lock_in_stacks(board: Planes) -> Planes:
    """The same for the columns and boxes of each stack."""
    columns = board | board >> 10 | board >> 20
    second = columns >> 1 & BOX_STARTS * 0b011 | columns << 2 & BOX_STARTS * 0b100
    third = columns >> 2 & BOX_STARTS * 0b001 | columns << 1 & BOX_STARTS * 0b110
    paired = next_band(second & next_band(third) | third & next_band(second))
    return board & paired * EACH_ROW


@helper
def _place(board: Planes, singles: Planes) -> Planes:
    """Clear the digit of each single from the rest of its row.

    Of two singles in a row only the first keeps it, which shows the contradiction.
    """
    borrowed = (singles | GUARDS) - EACH_ROW ^ ONES
    return board & _whole_rows(borrowed & GUARDS) | singles & borrowed


@helper
def _alone_in_row(board: Planes) -> Planes:
    """Find the candidates that are their digit's only place in a row."""
    all_but_first = board & board - EACH_ROW
    return board & (_whole_rows(all_but_first + CELLS & GUARDS) ^ ONES)


@helper
def _in_any_band(lanes: Planes) -> Planes:
    return lanes | next_band(lanes | next_band(lanes))


@helper
def _where_zero(lanes: Planes) -> Planes:
    """Give all cells in the lanes that are zero, and none in the others."""
    return (lanes - 1 >> 31) * CELLS


@helper
def _narrow_diagonal(board: Planes, placed: Planes, diagonal: Planes) -> Planes:
    """Place a diagonal's hidden singles, and clear its placed digits from the rest of it.

    Its nine cells lie in different columns, so one lane can hold all three bands of it.
    """
    places, taken = _in_any_band(board & diagonal), _in_any_band(placed & diagonal)
    first_taken = taken & (taken - 1 ^ ONES)
    board = board & (diagonal ^ ONES | first_taken | _where_zero(taken))
    return _place(board, board & diagonal & _where_zero(places & places - 1))


@helper
def _propagate(frames: Frames, top: int, diagonals: bool) -> bool:
    """Narrow a frame by singles and locked candidates; false on a contradiction.

    Locking turns a hidden single of a box or column into one of its row, and clears a placed digit
    from its box and column, so rows are all that the singles need to look at. At the end every
    digit must still have a place in every row.
    """
    board = load(frames, top)
    undecided = in_digits(board, 2)
    while True:
        before, naked_singles = board, board & (undecided ^ ONES)
        board = _lock_in_stacks(_lock_in_bands(_place(board, naked_singles)))
        placed = _alone_in_row(board)
        taken = in_digits(placed, 1)
        board = board & (taken ^ ONES) | placed
        for which in range(2 * diagonals):
            board = _narrow_diagonal(board, placed, load(DIAGONALS, which))
        undecided = in_digits(board, 2)
        uncovered = first_digit(in_digits(board, 1) ^ CELLS | undecided & taken)
        if uncovered[0] | uncovered[1] | uncovered[2]:
            return False
        if not any_bit(board ^ before):
            store(frames, top, board)
            return not any_bit((board + CELLS ^ load(OPEN_BOARD, 0) + CELLS) & GUARDS)


@helper
def _busiest_cell(choices: Bands, undecided: Bands) -> tuple[int, int]:
    """Pick the band and bit, among the choices, that sees the most undecided cells."""
    best = 0
    for band in range(3):
        left = choices[band]
        while left:
            bit = trailing_zeros(left)
            left &= left - 1
            score = 0
            for other in range(3):
                score += popcount(PEERS[band, bit, other] & undecided[other])
            best = max(best, score << 7 | band << 5 | bit)
    return best >> 5 & 3, best & 31


@helper
def _branch(frames: Frames, top: int) -> bool:
    """Split a frame on one candidate, with the guess on top; false if it is a solution."""
    board = load(frames, top)
    undecided = in_digits(board, 2)
    if not any_bit(undecided):
        return False
    choices = undecided ^ in_digits(board, 3)
    if not any_bit(choices):
        choices = undecided ^ in_digits(board, 4)
    if not any_bit(choices):
        choices = undecided
    band, bit = _busiest_cell(first_digit(choices), first_digit(undecided))
    digits = 0
    for digit in range(9):
        digits |= (frames[top, LANES_PER_DIGIT * digit + band] >> bit & 1) << digit
    lane = LANES_PER_DIGIT * trailing_zeros(digits) + band
    store(frames, top + 1, board)
    frames[top, lane] ^= 1 << bit
    frames[top + 1, lane] &= ~(ROW << bit // 10 * 10) | 1 << bit
    return True


@helper
def _write_solution(frames: Frames, top: int, digits: Digits) -> None:
    for digit in range(9):
        for band in range(3):
            places = frames[top, LANES_PER_DIGIT * digit + band]
            for row in range(3):
                digits[band * 27 + row * 9 + trailing_zeros(places >> 10 * row)] = digit + 1


@kernel("void(uint32[:, ::1], uint8[::1])", interpretable=True)
def start(frames: Frames, givens: Digits) -> None:
    """Make the first frame from 81 digits, 0 for an empty cell."""
    store(frames, 0, load(OPEN_BOARD, 0) & 0)
    for cell in range(81):
        if givens[cell]:
            frames[0, LANES_PER_DIGIT * (givens[cell] - 1) + BAND_OF[cell]] |= 1 << BIT_OF[cell]
    given = load(frames, 0)
    store(frames, 0, load(OPEN_BOARD, 0) & (in_digits(given, 1) ^ ONES) | given)


@kernel(
    "UniTuple(int64, 3)(uint32[:, ::1], bool_, int64, int64, int64, uint8[:, ::1])",
    interpretable=True,
)
def explore(
    frames: Frames, diagonals: bool, depth: int, budget: int, wanted: int, solutions: Digits
) -> Bands:
    """Search the first `depth` frames for `wanted` solutions, visiting at most `budget` boards.

    The first solutions are written, as many as there is room for. Returns the new depth (0 when
    nothing is left), the solutions found and the boards visited.
    """
    found = visited = 0
    while depth and found < wanted and visited < budget:
        visited += 1
        if not _propagate(frames, depth - 1, diagonals):
            depth -= 1
        elif _branch(frames, depth - 1):
            depth += 1
        else:
            depth -= 1
            if found < len(solutions):
                _write_solution(frames, depth, solutions[found])
            found += 1
    return depth, found, visited


@kernel(
    "void(uint32[:, ::1], bool_, uint8[:, ::1], int64, int64, int64, uint8[:, ::1], int64[:, ::1])",
    interpretable=True,
)
def explore_each(
    frames: Frames,
    diagonals: bool,
    puzzles: Digits,
    budget: int,
    total_budget: int,
    wanted: int,
    solutions: Digits,
    outcomes: NDArray[np.int64],
) -> None:
    """Run `explore` on each puzzle; a column of `outcomes` gets what it returns."""
    for index in range(len(puzzles)):
        start(frames, puzzles[index])
        depth, found, visited = explore(
            frames, diagonals, 1, min(budget, total_budget), wanted, solutions[index : index + 1]
        )
        outcomes[0, index], outcomes[1, index], outcomes[2, index] = depth, found, visited
        total_budget -= visited
