"""A plain, slow checker that shares no logic with the product. It reads rules from their text."""

import ast
import itertools
import math
import re
from collections import Counter, defaultdict
from decimal import Decimal
from fractions import Fraction
from functools import cache


@cache
def numbers_in(text):
    numbers = []
    for part in text.split(","):
        form = r"(primes )?(N)(?:(?:-|\.\.)(N))?(?: step (N))?".replace("N", r"-?\d+(?:[./]\d+)?")
        primes, low, high, step = re.fullmatch(form, part).groups()
        low, high, step = (
            int(n) if n.denominator == 1 else n
            for n in map(Fraction, (low, high or low, step or 1))
        )
        found = (low + k * step for k in range((high - low) // step + 1))
        numbers += [n for n in found if not primes or (n > 1 and all(n % d for d in range(2, n)))]
    return tuple(numbers)


@cache
def cells_in(text):
    def run(a, b):
        return range(a - 1, b) if a <= b else range(a - 1, b - 2, -1)

    cells = []
    for r, c, last_r, last_c in re.findall(r"r(\d+)c(\d+)(?::r(\d+)c(\d+))?", text):
        cells += itertools.product(run(int(r), int(last_r or r)), run(int(c), int(last_c or c)))
    return cells


def differ(values):
    return len(set(values)) == len(values)


def cells_of(grid):
    """In reading order. None is a hole."""
    return {(r, c): v for r, row in enumerate(grid) for c, v in enumerate(row) if v is not None}


def pairs_apart(grid, moves):
    cells = cells_of(grid)
    for (r, c), (down, right) in itertools.product(cells, moves):
        if (r + down, c + right) in cells:
            yield {(r, c), (r + down, c + right)}, grid[r][c], grid[r + down][c + right]


def diagonals(grid, shift=0):
    n = len(grid)
    return [
        [grid[i][(shift + i) % n] for i in range(n)],
        [grid[i][(shift - 1 - i) % n] for i in range(n)],
    ]


def labels_in(rules):
    (text,) = (rule.split()[1] for rule in rules if rule.startswith("regions"))
    return text.split(",") if "," in text else text


def usual_box(n):
    height = max(h for h in range(1, n + 1) if n % h == 0 and h * h <= n)
    return height, n // height


def groups_in(grid, rule, rules=(), box=None):
    """The lists of cells that a rule is about."""
    each = rule.partition("each ")[2]
    if not each:
        listing = rule.partition(" for ")[2] if rule.startswith("formula") else rule
        return [[(r, c) for r, c in cells_in(listing) if grid[r][c] is not None]]
    cells, height, width = cells_of(grid), len(grid), len(grid[0])
    if each == "diagonal":
        both = [(i, i) for i in range(width)], [(i, width - 1 - i) for i in range(width)]
        return [kept for line in both if (kept := [cell for cell in line if cell in cells])]
    if each in ("neighbours", "touching"):
        pairs, reach = itertools.combinations(cells, 2), 1 if each == "neighbours" else 1.5
        return [list(pair) for pair in pairs if math.dist(*pair) <= reach]
    if window := re.fullmatch(r"(\d+)x(\d+)", each):
        offsets = list(itertools.product(*(range(int(side)) for side in window.groups())))
        windows = ([(r + down, c + right) for down, right in offsets] for r, c in cells)
        return [each for each in windows if set(each) <= cells.keys()]
    key = {
        "row": lambda r, c: r,
        "column": lambda r, c: c,
        "box": lambda r, c: (
            r // (box or usual_box(height))[0],
            c // (box or usual_box(height))[1],
        ),
        "region": lambda r, c: labels_in(rules)[r * width + c],
    }[each]
    groups = defaultdict(list)
    for cell in cells:
        groups[key(*cell)].append(cell)
    return [group for label, group in groups.items() if label != "."]


def _flat(items):
    return [x for item in items for x in (item if isinstance(item, list) else [item])]


def _power(base, exponent):
    return base**exponent if exponent >= 0 else 1 // 0


class _AsFormula(ast.NodeTransformer):
    def visit_BoolOp(self, node):
        return ast.Call(ast.Name("bool", ast.Load()), [self.generic_visit(node)], [])

    def visit_BinOp(self, node):
        self.generic_visit(node)
        call = ast.Call(ast.Name("power", ast.Load()), [node.left, node.right], [])
        return call if isinstance(node.op, ast.Pow) else node


@cache
def _as_python(rule):
    text = re.sub(r"(?<![<>!=])=(?!=)", "==", rule.removeprefix("formula ").partition(" for ")[0])
    text = re.sub(r"r\d+c\d+(:r\d+c\d+)?", lambda m: f"{'block' if m[1] else 'at'}('{m[0]}')", text)
    return compile(
        ast.fix_missing_locations(_AsFormula().visit(ast.parse(text, mode="eval"))), "", "eval"
    )


def formula_holds(grid, rule, held):
    """By Python's own arithmetic."""

    def block(text):
        return [grid[r][c] for r, c in cells_in(text) if grid[r][c] is not None]

    names = {"block": block, "at": lambda text: block(text)[0], "power": _power, "cells": held}
    for name, function in {"min": min, "max": max, "sum": sum, "product": math.prod}.items():
        names[name] = lambda *items, function=function: function(_flat(items))
    names["count"] = lambda value, *items: _flat(items).count(value)
    try:
        return bool(eval(_as_python(rule), names | dict(zip("abcd", held, strict=False))))
    except ZeroDivisionError:
        return False


def outcomes(largest, *rest):
    quotient = Fraction(largest, math.prod(rest)) if all(rest) else None
    return largest + sum(rest), largest - sum(rest), largest * math.prod(rest), quotient


def in_turns(classes, count):
    return all(differ(classes[i : i + count]) for i in range(len(classes)))


def can_be_cut(held, total):
    ends = (end for end in range(1, len(held) + 1) if sum(held[:end]) == total)
    return any(end == len(held) or can_be_cut(held[end:], total) for end in ends)


def digits_of(grid, rules):
    listed = [rule.split()[-1] for rule in rules if rule.startswith("values")]
    return sorted(set(numbers_in(listed[0]) if listed else cells_of(grid).values()))


def areas_of(grid, rules, box):
    has_regions = any(rule.startswith("regions") for rule in rules)
    return groups_in(grid, "each region" if has_regions else "each box", rules, box)


def obeys_in_place(grid, cells, name, word, rules, box):
    """For a rule on cells that needs more than their values."""
    board, held = cells_of(grid), [grid[r][c] for r, c in cells]
    if name in ("minimum", "maximum"):
        outside = ((a, b) for a in cells for b in board if b not in cells and math.dist(a, b) == 1)
        sign = 1 if name == "maximum" else -1
        return all(sign * (board[a] - board[b]) > 0 for a, b in outside)
    if name == "indexing":
        if word == "column":
            return all(board.get((r, board[r, c] - 1)) == c + 1 for r, c in cells)
        return all(board.get((board[r, c] - 1, c)) == r + 1 for r, c in cells)
    if name == "region-sum":
        area = {cell: n for n, each in enumerate(areas_of(grid, rules, box)) for cell in each}
        return len({sum(map(board.get, run)) for _, run in itertools.groupby(cells, area.get)}) == 1
    digits = digits_of(grid, rules)
    if name == "entropic":
        return in_turns([3 * digits.index(v) // len(digits) for v in held], 3)
    crusts = [place for place, v in enumerate(held) if v in (digits[0], digits[-1])]
    is_whole = len(crusts) == 2 and held[crusts[0]] != held[crusts[1]]
    return is_whole and sum(held[crusts[0] + 1 : crusts[1]]) == int(word)


IN_PLACE = ("minimum", "maximum", "indexing", "region-sum", "entropic", "sandwich")


# For each rule on cells: from the values held, and the first word of its argument.
ON_CELLS = {
    "sum": lambda held, word: sum(held) == int(word),
    "cage": lambda held, word: (word[0] in "re" or sum(held) == int(word)) and differ(held),
    "different": lambda held, _: differ(held),
    "increasing": lambda held, _: all(a < b for a, b in itertools.pairwise(held)),
    "arrow": lambda held, _: held[0] == sum(held[1:]),
    "allow": lambda held, word: set(held) <= set(numbers_in(word)),
    "odd": lambda held, _: all(v % 2 for v in held),
    "even": lambda held, _: not any(v % 2 for v in held),
    "consecutive": lambda held, _: abs(held[0] - held[1]) == 1,
    "double": lambda held, _: held[0] == 2 * held[1] or held[1] == 2 * held[0],
    "whisper": lambda held, word: all(
        abs(a - b) >= (int(word) if word.isdigit() else 5) for a, b in itertools.pairwise(held)
    ),
    "dutch-whisper": lambda held, _: ON_CELLS["whisper"](held, "4"),
    "extra-region": lambda held, _: differ(held),
    "xv": lambda held, word: sum(held) == int(word),
    "little-killer": lambda held, word: sum(held) == int(word),
    "slow-thermo": lambda held, _: held == sorted(held),
    "nabner": lambda held, _: all(b - a > 1 for a, b in itertools.pairwise(sorted(held))),
    "between": lambda held, _: all((v - held[0]) * (v - held[-1]) < 0 for v in held[1:-1]),
    "lockout": lambda held, word: (
        abs(held[0] - held[-1]) >= int(word)
        and all((v - held[0]) * (v - held[-1]) > 0 for v in held[1:-1])
    ),
    "modular": lambda held, word: in_turns([v % int(word) for v in held], int(word)),
    "zipper": lambda held, _: (
        len(
            {
                held[i] + (held[~i] if 2 * i + 1 < len(held) else 0)
                for i in range(-(-len(held) // 2))
            }
        )
        == 1
    ),
    "double-arrow": lambda held, _: held[0] + held[-1] == sum(held[1:-1]),
    "pill": lambda held, word: (
        sum(v * 10**i for i, v in enumerate(held[: int(word)][::-1])) == sum(held[int(word) :])
    ),
    "segments": lambda held, word: can_be_cut(held, int(word)),
    "quadruple": lambda held, word: Counter(numbers_in(word)) <= Counter(held),
    "counting-circles": lambda held, _: all(held.count(v) == v for v in held),
    "x-sum": lambda held, word: 1 <= held[0] <= len(held) and sum(held[: held[0]]) == int(word),
    "numbered-room": lambda held, word: (
        1 <= held[0] <= len(held) and held[held[0] - 1] == int(word)
    ),
    "renban": lambda held, _: sorted(held) == list(range(min(held), min(held) + len(held))),
    "palindrome": lambda held, _: held == held[::-1],
    "product": lambda held, word: math.prod(held) == int(word),
    "difference": lambda held, word: abs(held[0] - held[1]) == int(word),
    "ratio": lambda held, word: held[0] == int(word) * held[1] or held[1] == int(word) * held[0],
    "result": lambda held, word: int(word) in outcomes(*sorted(held, reverse=True)),
    "less": lambda held, _: held[0] < held[1],
    "skyscraper": lambda held, word: (
        sum(all(v > before for before in held[:i]) for i, v in enumerate(held)) == int(word)
    ),
}


DOTS = ("consecutive", "double", "difference", "ratio")


def obeys(grid, rule, rules=(), box=None):
    name, *words = rule.split()
    if name in IN_PLACE:
        groups = groups_in(grid, rule, rules, box)
        return all(obeys_in_place(grid, cells, name, words[0], rules, box) for cells in groups)
    if name in ("clone", "equal-sums"):
        lists = [cells for part in rule.split("/") for cells in groups_in(grid, part, rules, box)]
        held = [tuple(grid[r][c] for r, c in cells) for cells in lists]
        return len(set(held if name == "clone" else map(sum, held))) == 1
    if name not in ON_CELLS and name != "formula":
        return obeys_on_the_board(grid, name, words, rules, box)
    groups = ([grid[r][c] for r, c in cells] for cells in groups_in(grid, rule, rules, box))
    if name == "formula":
        return all(formula_holds(grid, rule, held) for held in groups)
    return all(ON_CELLS[name](held, words[0]) for held in groups)


def obeys_on_the_board(grid, name, words, rules, box):
    flat, sideways = [v for row in grid for v in row if v is not None], [(0, 1), (1, 0)]
    dots = [each for each in rules if name.endswith("dots") and each.split()[0] in DOTS]
    dotted = [set(cells) for each in dots for cells in groups_in(grid, each, rules)]
    return {
        "diagonals": lambda: obeys(grid, "different each diagonal"),
        "all-dots": lambda: all(
            cells in dotted or (abs(a - b) != 1 and a != 2 * b and b != 2 * a)
            for cells, a, b in pairs_apart(grid, sideways)
        ),
        "all-white-dots": lambda: all(
            cells in dotted or abs(a - b) != 1 for cells, a, b in pairs_apart(grid, sideways)
        ),
        "all-black-dots": lambda: all(
            cells in dotted or (a != 2 * b and b != 2 * a)
            for cells, a, b in pairs_apart(grid, sideways)
        ),
        "all-xv": lambda: all(
            a + b not in (5, 10)
            or any(
                set(g) == cells for r in rules if r[:2] == "xv" for g in groups_in(grid, r, rules)
            )
            for cells, a, b in pairs_apart(grid, sideways)
        ),
        "diagonal": lambda: differ([v for v in diagonals(grid)[words[0] == "up"] if v is not None]),
        "disjoint-groups": lambda: differ(
            [
                (k, grid[r][c])
                for area in areas_of(grid, rules, box)
                for k, (r, c) in enumerate(area)
            ]
        ),
        "windoku": lambda: all(
            differ([grid[r + i][c + j] for i in range(side) for j in range(side)])
            for side in [math.isqrt(len(grid))]
            for r, c in itertools.product(range(1, len(grid) - side, side + 1), repeat=2)
        ),
        "draw": lambda: True,
        "anti-knight": lambda: all(
            a != b for _, a, b in pairs_apart(grid, [(1, 2), (2, 1), (-1, 2), (-2, 1)])
        ),
        "anti-king": lambda: all(
            a != b for _, a, b in pairs_apart(grid, [*sideways, (1, 1), (1, -1)])
        ),
        "non-consecutive": lambda: all(abs(a - b) != 1 for _, a, b in pairs_apart(grid, sideways)),
        "regions": lambda: differ(list(zip(labels_in([f"regions {words[0]}"]), flat, strict=True))),
        "pandiagonal": lambda: all(
            sum(line) == sum(grid[0]) for k in range(len(grid)) for line in diagonals(grid, k)
        ),
        "associative": lambda: len({a + b for a, b in zip(flat, flat[::-1], strict=True)}) == 1,
        "most-perfect": lambda: is_most_perfect(grid),
        "bordered": lambda: is_bordered(grid),
        "semi-magic": lambda: True,
        "total": lambda: sum(map(Fraction, grid[0])) == Fraction(words[0]),
        "distinct-lines": lambda: (
            differ(list(map(tuple, grid))) and differ(list(zip(*grid, strict=True)))
        ),
        "values": lambda: (
            (words[0] == "any" or differ(flat))
            and set(flat) <= set(numbers_in(" ".join(words[1:])))
            if words[0] in ("from", "any")
            else sorted(flat) == sorted(numbers_in(" ".join(words)))
        ),
    }[name]()


def is_most_perfect(grid):
    n, sums = len(grid), set()
    for r, c in itertools.product(range(n), repeat=2):
        sums.add(sum(grid[(r + i) % n][(c + j) % n] for i in (0, 1) for j in (0, 1)))
        sums.add(2 * (grid[r][c] + grid[(r + n // 2) % n][(c + n // 2) % n]))
    return n % 2 == 0 and len(sums) == 1


def is_bordered(grid):
    while len(grid) > 4:
        values, cut = sorted(itertools.chain(*grid)), 2 * len(grid) - 2
        grid = [row[1:-1] for row in grid[1:-1]]
        sums = set(map(sum, [*grid, *zip(*grid, strict=True), *diagonals(grid)]))
        if len(sums) > 1 or sorted(itertools.chain(*grid)) != values[cut:-cut]:
            return False
    return True


def is_magic(grid, rules=()):
    lines = [*grid, *zip(*grid, strict=True), *([] if "semi-magic" in rules else diagonals(grid))]
    if not any(rule.startswith("values") for rule in rules):
        rules = [*rules, f"values 1-{len(grid) ** 2}"]
    return len(set(map(sum, lines))) == 1 and all(obeys(grid, rule, rules) for rule in rules)


def is_sudoku(grid, rules=(), box=None):
    n, own = len(grid), [rule for rule in rules if rule.startswith("values")]
    digits = sorted(numbers_in(own[0].split()[1] if own else f"1-{n}"))
    height = (box or usual_box(n))[0]
    boxed = [(r // height, c // (n // height), grid[r][c]) for r in range(n) for c in range(n)]
    return (
        all(sorted(line) == digits for line in [*grid, *zip(*grid, strict=True)])
        and (differ(boxed) or any(rule.startswith("regions") for rule in rules))
        and all(obeys(grid, rule, rules, box) for rule in rules if rule not in own)
    )


def is_custom(grid, rules=(), holes=()):
    """A hole holds None."""
    if not any(rule.startswith("values") for rule in rules):
        rules = [*rules, "values any 1-9"]
    empty = {(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v is None}
    return empty == set(cells_in(" ".join(holes))) and all(
        obeys(grid, rule, rules) for rule in rules if not rule.startswith("regions")
    )


def is_latin(grid, rules=()):
    return is_sudoku(grid, rules, box=(1, len(grid)))


def lines_of(grid):
    return [*map(list, grid), *map(list, zip(*grid, strict=True))]


def is_kakuro(grid, rules=(), holes=()):
    runs = (itertools.groupby(line, lambda v: v is None) for line in lines_of(grid))
    differing = (gap or differ(list(run)) for gap, run in itertools.chain.from_iterable(runs))
    return is_custom(grid, rules, holes) and all(differing)


def is_suguru(grid, rules=(), holes=()):
    regions = [[grid[r][c] for r, c in cells] for cells in groups_in(grid, "each region", rules)]
    return all(sorted(held) == list(range(1, len(held) + 1)) for held in regions) and is_custom(
        grid, [*rules, "anti-king", "values any 1-2500"], holes
    )


def is_hidoku(grid, rules=(), holes=()):
    cells = cells_of(grid)
    path = sorted(cells, key=cells.get)
    return is_custom(grid, [*rules, f"values 1-{len(cells)}"], holes) and all(
        math.dist(*step) < 1.5 for step in itertools.pairwise(path)
    )


def is_binary(grid, rules=()):
    texts = ["".join(map(str, line)) for line in lines_of(grid)]
    return is_custom(grid, [*rules, "values any 0-1"]) and all(
        text.count("0") == text.count("1") and "000" not in text and "111" not in text
        for text in texts
    )


def is_samurai(grid, rules=()):
    corners = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
    grids = [[row[c : c + 9] for row in grid[r : r + 9]] for r, c in corners]
    return (
        len(cells_of(grid)) == 369
        and not any(None in row for each in grids for row in each)
        and all(map(is_sudoku, grids))
        and all(obeys(grid, rule, rules, (3, 3)) for rule in rules)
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
    """Whether a grid (an array or lists) solves a puzzle whose cells hold values."""
    grid = grid.tolist() if hasattr(grid, "tolist") else grid
    rules, definition = [str(rule) for rule in puzzle.active_rules], puzzle.definition()
    pins = zip(*puzzle.pinned.nonzero(), strict=True)
    if any(grid[r][c] != puzzle.get(r, c) for r, c in pins):
        return False
    if puzzle.takes_holes:
        return globals()[f"is_{puzzle.type_name}"](grid, rules, **definition)
    if any(None in row for row in grid):
        return False
    check = {"magic-square": is_magic, "sudoku": is_sudoku, "cryptosum": is_cryptosum}
    check |= dict.fromkeys(("latin-square", "calcudoku", "futoshiki", "skyscrapers"), is_latin)
    check["binary"] = is_binary
    return check[puzzle.type_name](grid, rules=rules, **definition)
