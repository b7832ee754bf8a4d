"""The peer on variants: Interactive Sudoku Solver, from a checkout of it, run under node."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from string import ascii_lowercase

import matrixpuzzles as mp
from matrixpuzzles.model.cells import Cell, cells_at, cells_in
from matrixpuzzles.model.rules.rule import Rule

from .harness import TimedCount

_DRIVER = Path(__file__).with_suffix(".mjs")
_NUMERALS = "123456789" + ascii_lowercase[:7]  # its boards end at 16×16

# Its constraint for each rule, which the rule's cells follow. `Sum` serves for a little killer
# too, since it builds the same handler for both.
_CONSTRAINTS = {
    "sum": "Sum~{number}",
    "cage": "Cage~{number}",
    "different": "AllDifferent",
    "increasing": "Thermo",
    "arrow": "Arrow",
    "whisper": "Whisper~5",
    "renban": "Renban",
    "palindrome": "Palindrome",
    "consecutive": "WhiteDot",
    "double": "BlackDot",
    "diagonals": "Diagonal~1.Diagonal~-1",
    "anti-knight": "AntiKnight",
    "anti-king": "AntiKing",
    "non-consecutive": "AntiConsecutive",
    "all-dots": "StrictKropki",
    "open-cage": "AllDifferent",
    "extra-region": "AllDifferent",
    "less": "Thermo",
    "whisper-gap": "Whisper~{number}",
    "dutch-whisper": "Whisper~4",
    "between": "Between",
    "lockout": "Lockout~{number}",
    "entropic": "Entropic",
    "modular": "Modular~{number}",
    "region-sum": "RegionSumLine",
    "zipper": "Zipper",
    "segments": "SumLine~{number}",
    "pill": "PillArrow~{number}",
    "double-arrow": "DoubleArrow",
    "little-killer": "Sum~{number}",
    "counting-circles": "CountingCircles",
    "indexing column": "Indexing~C",
    "indexing row": "Indexing~R",
    "diagonal down": "Diagonal~-1",
    "diagonal up": "Diagonal~1",
    "disjoint-groups": "DisjointSets",
    "windoku": "Windoku",
    "all-xv": "StrictXV",
}
_OUTSIDE = {"x-sum": "XSum", "numbered-room": "NumberedRoom", "skyscraper": "Skyscraper"}


class UnstatableError(Exception):
    """The peer has no such board or rule."""


class Iss:
    def __init__(self, node: "subprocess.Popen[str]") -> None:
        self._node = node

    def count(self, statement: str, limit: int, seconds: float) -> TimedCount:
        """Timed from the parsed constraints, through building the solver, to the count."""
        assert self._node.stdin and self._node.stdout
        question = {"puzzle": statement, "limit": limit, "seconds": seconds}
        print(json.dumps(question), file=self._node.stdin, flush=True)
        if not (answer := self._node.stdout.readline()):
            raise RuntimeError(f"Interactive Sudoku Solver ended on {statement}")
        return TimedCount(**json.loads(answer))


@contextmanager
def running(checkout: Path | None) -> Iterator[Iss | None]:
    """One process for all questions, so that its code stays compiled."""
    if checkout is None:
        yield None
        return
    words = ["node", str(_DRIVER), str(checkout)]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        yield Iss(node)


def statement_of(puzzle: mp.MatrixPuzzle) -> str:
    """The puzzle in the peer's text form."""
    size, values = puzzle.size, puzzle.domain.sorted().tolist()
    if not isinstance(puzzle, mp.Sudoku) or size > len(_NUMERALS):
        raise UnstatableError(f"a {puzzle.type_name} of size {size}")
    if values not in (list(range(size)), list(range(1, size + 1))):
        raise UnstatableError("its digits")
    if puzzle.box not in (None, mp.Sudoku(size).box):
        raise UnstatableError("its boxes")
    parts = [f"Shape~{size}x{size}~{values[0]}-{values[-1]}", *["NoBoxes"] * (not puzzle.box)]
    # It keeps one list of candidates a cell, so pins and rules on single cells are met here.
    allowed = {cell: {int(puzzle.board[cell])} for cell in cells_in(~puzzle.unpinned)}
    for stated in puzzle.active_rules:
        for rule in puzzle.instances(stated) if stated.each else [stated]:
            if (admitted := _admitted(rule, values)) is not None:
                allowed |= {cell: allowed.get(cell, admitted) & admitted for cell in rule.cells}
            elif rule.kind.name != "values":
                parts.append(_constraint(rule))
    parts += ["_".join([f"~{_name(c)}", *map(str, sorted(each))]) for c, each in allowed.items()]
    return "." + ".".join(parts)


def _admitted(rule: Rule, values: list[int]) -> set[int] | None:
    if rule.kind.name in ("even", "odd"):
        return {value for value in values if value % 2 == (rule.kind.name == "odd")}
    if rule.kind.name == "allow" and rule.values:
        return {value for value in values if value in rule.values}
    return None


def _constraint(rule: Rule) -> str:
    kind, cells = rule.kind.name, rule.cells
    if kind == "regions":
        numerals = dict(zip(dict.fromkeys(rule.labels), _NUMERALS, strict=False))
        return "Jigsaw~" + "".join(numerals[label] for label in rule.labels)
    if kind == "sandwich" or kind in _OUTSIDE:
        return _outside_clue(rule)
    if kind == "quadruple" and rule.values:
        return "~".join(["Quad", _name(min(cells)), *map(str, rule.values.sorted())])
    if kind == "equal-sums":
        lists = ("~".join(map(_name, cells_at(each, rule.shape))) for each in rule.lists)
        return "EqualSum~" + "~-~".join(lists)
    if kind == "xv":
        return "~".join(["X" if rule.number == 10 else "V", *map(_name, cells)])
    is_dot = kind in ("consecutive", "double")
    is_apart = is_dot and sum(abs(a - b) for a, b in zip(*cells, strict=True)) != 1
    if kind not in _CONSTRAINTS or is_apart or (kind == "cage" and not rule.number):
        raise UnstatableError(f"the rule {rule.short_text}")
    return "~".join([_CONSTRAINTS[kind].format(number=rule.number), *map(_name, cells)])


def _outside_clue(rule: Rule) -> str:
    first, last = rule.cells[0], rule.cells[-1]
    if len(rule.cells) != rule.shape[0] or (first[0] != last[0] and first[1] != last[1]):
        raise UnstatableError(f"the rule {rule.short_text}")
    line = _name(first)[:2] if first[0] == last[0] else _name(first)[2:]
    if rule.kind.name == "sandwich":
        return f"Sandwich~{rule.number}~{line}"
    clues = f"{rule.number}~" if first < last else f"~{rule.number}"
    return f"{_OUTSIDE[rule.kind.name]}~{line}~{clues}"


def _name(cell: Cell) -> str:
    return f"R{_NUMERALS[cell[0]]}C{_NUMERALS[cell[1]]}"
