"""A plain, slow checker that shares no logic with the product. It reads rules from their text."""

import itertools
import re
from decimal import Decimal
from fractions import Fraction


def numbers_in(text):
    numbers = []
    for part in text.split(","):
        low, high = re.fullmatch(r"(-?\d+)(?:(?:-|\.\.)(-?\d+))?", part).groups()
        numbers += range(int(low), int(high or low) + 1)
    return numbers


def cells_in(text):
    def run(a, b):
        return range(a - 1, b) if a <= b else range(a - 1, b - 2, -1)

    cells = []
    for r, c, last_r, last_c in re.findall(r"r(\d+)c(\d+)(?::r(\d+)c(\d+))?", text):
        cells += itertools.product(run(int(r), int(last_r or r)), run(int(c), int(last_c or c)))
    return cells


def differ(values):
    return len(set(values)) == len(values)


def pairs_apart(grid, moves):
    n = len(grid)
    for r, c, (down, right) in itertools.product(range(n), range(n), moves):
        if 0 <= r + down < n and 0 <= c + right < n:
            yield {(r, c), (r + down, c + right)}, grid[r][c], grid[r + down][c + right]


def diagonals(grid, shift=0):
    n = len(grid)
    return [
        [grid[i][(shift + i) % n] for i in range(n)],
        [grid[i][(shift - 1 - i) % n] for i in range(n)],
    ]


def obeys(grid, rule, rules=()):
    name, *words = rule.split()
    held = [] if name == "regions" else [grid[r][c] for r, c in cells_in(rule)]
    steps, flat = list(itertools.pairwise(held)), [v for row in grid for v in row]
    sideways = [(0, 1), (1, 0)]
    dots = [set(cells_in(each)) for each in rules if each.startswith(("consecutive", "double"))]
    return {
        "sum": lambda: sum(held) == int(words[0]),
        "cage": lambda: sum(held) == int(words[0]) and differ(held),
        "different": lambda: differ(held),
        "increasing": lambda: all(a < b for a, b in steps),
        "arrow": lambda: held[0] == sum(held[1:]),
        "allow": lambda: set(held) <= set(numbers_in(words[0])),
        "odd": lambda: all(v % 2 for v in held),
        "even": lambda: not any(v % 2 for v in held),
        "consecutive": lambda: abs(held[0] - held[1]) == 1,
        "double": lambda: held[0] == 2 * held[1] or held[1] == 2 * held[0],
        "whisper": lambda: all(abs(a - b) >= 5 for a, b in steps),
        "renban": lambda: sorted(held) == list(range(min(held), min(held) + len(held))),
        "palindrome": lambda: held == held[::-1],
        "diagonals": lambda: all(map(differ, diagonals(grid))),
        "all-dots": lambda: all(
            cells in dots or (abs(a - b) != 1 and a != 2 * b and b != 2 * a)
            for cells, a, b in pairs_apart(grid, sideways)
        ),
        "anti-knight": lambda: all(
            a != b for _, a, b in pairs_apart(grid, [(1, 2), (2, 1), (-1, 2), (-2, 1)])
        ),
        "anti-king": lambda: all(
            a != b for _, a, b in pairs_apart(grid, [*sideways, (1, 1), (1, -1)])
        ),
        "non-consecutive": lambda: all(abs(a - b) != 1 for _, a, b in pairs_apart(grid, sideways)),
        "regions": lambda: differ(
            list(zip(words[0].split(",") if "," in words[0] else words[0], flat, strict=True))
        ),
        "pandiagonal": lambda: all(
            sum(line) == sum(grid[0]) for k in range(len(grid)) for line in diagonals(grid, k)
        ),
        "associative": lambda: len({a + b for a, b in zip(flat, flat[::-1], strict=True)}) == 1,
        "semi-magic": lambda: True,
        "values": lambda: (
            differ(flat) and set(flat) <= set(numbers_in(words[1]))
            if words[0] == "from"
            else sorted(flat) == sorted(numbers_in(words[0]))
        ),
    }[name]()


def is_magic(grid, rules=()):
    lines = [*grid, *zip(*grid, strict=True), *([] if "semi-magic" in rules else diagonals(grid))]
    if not any(rule.startswith("values") for rule in rules):
        rules = [*rules, f"values 1-{len(grid) ** 2}"]
    return len(set(map(sum, lines))) == 1 and all(obeys(grid, rule, rules) for rule in rules)


def is_sudoku(grid, rules=(), box=None):
    n = len(grid)
    height = box[0] if box else max(h for h in range(1, n + 1) if n % h == 0 and h * h <= n)
    boxed = [(r // height, c // (n // height), grid[r][c]) for r in range(n) for c in range(n)]
    return (
        all(sorted(line) == list(range(1, n + 1)) for line in [*grid, *zip(*grid, strict=True)])
        and (differ(boxed) or any(rule.startswith("regions") for rule in rules))
        and all(obeys(grid, rule, rules) for rule in rules)
    )


def is_cryptosum(grid, symbols, row_sums, column_sums, rules=()):
    key = set(zip(itertools.chain(*symbols), itertools.chain(*grid), strict=True))
    return (
        differ([symbol for symbol, _ in key])
        and differ([digit for _, digit in key])
        and all(1 <= digit <= 9 for _, digit in key)
        and list(map(sum, grid)) == list(row_sums)
        and list(map(sum, zip(*grid, strict=True))) == list(column_sums)
        and all(obeys(grid, rule, rules) for rule in rules)
    )


def choice_totals(numbers, forced=()):
    """The total of every full choice in a number grid, where None bars a cell."""
    height, width = len(numbers), len(numbers[0])
    if height > width:
        return choice_totals(list(zip(*numbers, strict=True)), [(c, r) for r, c in forced])
    choices = (list(enumerate(each)) for each in itertools.permutations(range(width), height))
    return [
        sum(Fraction(Decimal(numbers[r][c])) for r, c in cells)
        for cells in choices
        if set(forced) <= set(cells) and all(numbers[r][c] is not None for r, c in cells)
    ]


def solves(puzzle, grid):
    """Whether a grid (an array or lists) solves a magic square, Sudoku or Cryptosum."""
    grid = grid.tolist() if hasattr(grid, "tolist") else grid
    rules, definition = [str(rule) for rule in puzzle.active_rules], puzzle.definition()
    pins = zip(*puzzle.pinned.nonzero(), strict=True)
    if any(None in row for row in grid) or any(grid[r][c] != puzzle.get(r, c) for r, c in pins):
        return False
    check = {"magic-square": is_magic, "sudoku": is_sudoku, "cryptosum": is_cryptosum}
    return check[puzzle.type_name](grid, rules=rules, **definition)
