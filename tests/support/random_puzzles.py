"""Small random puzzles with random pins and rules, and all their solutions by brute force."""

import itertools
from functools import cache

import checker
import matrixpuzzles as mp

VALUE_LISTS = ["2-10", "-4..4", "1,1,1,2,2,2,3,3,3", "5,17,29,47,59,71,89,101,113", "1-8,10"]
BOARD_RULES = {
    "sudoku": ["diagonals", "anti-knight", "anti-king", "non-consecutive", "all-dots"],
    "magic-square": ["associative", "pandiagonal"],
    "cryptosum": [],
}
CELL_RULES = ["sum", "cage", "different", "increasing", "arrow", "allow", "odd", "even"]
CELL_RULES += ["consecutive", "double", "whisper", "renban", "palindrome"]
REGIONS = "regions 1112122233343444"


@cache
def latin_squares():
    rows, squares = list(itertools.permutations(range(1, 5))), [[]]
    for _ in range(4):
        squares = [
            [*square, row]
            for square in squares
            for row in rows
            if all(a != b for above in square for a, b in zip(above, row, strict=True))
        ]
    return squares


@cache
def semi_magic_squares(values):
    """Of order 3, where the top left 2×2 cells and the line sum decide the rest."""
    numbers, squares = sorted(checker.numbers_in(values)), []
    line = sum(numbers) // 3
    for a, b, c, d in sorted(set(itertools.permutations(numbers, 4))):
        rows = [(a, b, line - a - b), (c, d, line - c - d)]
        rows.append(tuple(line - x - y for x, y in zip(*rows, strict=True)))
        if sorted(itertools.chain(*rows)) == numbers:
            squares.append(rows)
    return squares


def random_sudoku(rng):
    puzzle = mp.Sudoku(4)
    if rng.random() < 0.2:
        puzzle.add_rule(REGIONS)
    return puzzle, latin_squares()


def random_magic_square(rng):
    puzzle, values = mp.MagicSquare(3), "1-9"
    if rng.random() < 0.5:
        values = rng.choice(VALUE_LISTS)
        puzzle.add_rule(f"values {values}")
    if rng.random() < 0.5:
        puzzle.add_rule("semi-magic")
    return puzzle, semi_magic_squares(values)


def random_cryptosum(rng):
    height, width = rng.randint(1, 3), rng.randint(2, 3)
    symbols = [[rng.choice("ABC") for _ in range(width)] for _ in range(height)]
    used = sorted(set(itertools.chain(*symbols)))
    keys = (
        dict(zip(used, each, strict=True))
        for each in itertools.permutations(range(1, 10), len(used))
    )
    boards = [[tuple(key[symbol] for symbol in row) for row in symbols] for key in keys]
    board = rng.choice(boards)
    row_sums, column_sums = list(map(sum, board)), list(map(sum, zip(*board, strict=True)))
    column_sums[0] += rng.random() < 0.1
    fitting = [each for each in boards if list(map(sum, each)) == row_sums]
    return mp.Cryptosum(symbols, row_sums, column_sums), fitting


MAKERS = [random_sudoku, random_magic_square, random_cryptosum]


def random_rule(kind, board, rng):
    """A rule on cells, whose number is right for the board."""
    cells = list(itertools.product(range(len(board)), range(len(board[0]))))
    count = 2 if kind in ("consecutive", "double") else rng.randint(2, min(4, len(cells)))
    chosen = rng.sample(cells, count)
    held = [board[row][column] for row, column in chosen]
    argument = {"sum": sum(held), "cage": sum(held), "allow": ",".join(map(str, {*held, 3}))}
    names = " ".join(f"r{row + 1}c{column + 1}" for row, column in chosen)
    return f"{kind} {argument.get(kind, '')} {names}"


def rule_met_by(kind, board, rng, tries=30):
    """A rule that the board meets, if one turns up."""
    for _ in range(tries):
        if checker.obeys(board, rule := random_rule(kind, board, rng)):
            break
    return rule


def random_puzzle(maker, rng):
    """A puzzle, and boards that include its solutions, whatever pins and rules are dropped."""
    puzzle, boards = maker(rng)
    height, width = puzzle.shape
    board = rng.choice(boards or [[(1,) * width] * height])
    board_rules = ["associative"] if puzzle.rule("semi-magic") else BOARD_RULES[puzzle.type_name]
    for _ in range(rng.randint(0, 3)):
        if board_rules and rng.random() < 0.15:
            puzzle.add_rule(rng.choice(board_rules))
        else:
            puzzle.add_rule(rule_met_by(rng.choice(CELL_RULES), board, rng, rng.choice([1, 30])))
    for _ in range(rng.randint(0, 4)):
        row, column = rng.randrange(height), rng.randrange(width)
        source = board if rng.random() < 0.8 or not boards else rng.choice(boards)
        puzzle.pin(row, column, source[row][column])
    return puzzle, boards


def brute_force(puzzle, boards, pins=None, rules=None):
    """The boards that solve the puzzle, or the puzzle with only some of its pins and rules."""
    pins = list(zip(*puzzle.pinned.nonzero(), strict=True)) if pins is None else pins
    for row, column in pins:
        value = puzzle.get(row, column)
        boards = [board for board in boards if board[row][column] == value]
    every = [str(rule) for rule in puzzle.active_rules]
    for rule in every if rules is None else map(str, rules):
        boards = [board for board in boards if checker.obeys(board, rule, every)]
    check = {"magic-square": checker.is_magic, "sudoku": checker.is_sudoku}
    shaping = [str(rule) for rule in puzzle.active_rules if rule.kind.reshapes]
    is_own = check.get(puzzle.type_name, checker.is_cryptosum)
    return sorted(board for board in boards if is_own(board, rules=shaping, **puzzle.definition()))


def as_rows(boards):
    return sorted([tuple(row) for row in board.tolist()] for board in boards)
