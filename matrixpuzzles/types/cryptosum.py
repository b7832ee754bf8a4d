"""Cryptosum: symbols that stand for numbers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np

from .. import limits
from ..model.cells import Board, Cell, Indices
from ..model.constraints.constraint import Clash, Constraint
from ..model.constraints.primitives import Allowed, Different, Pair, Sum, SumBalance
from ..model.constraints.relations import EQUAL
from ..model.groups import Columns, Everything, Groups, Listed, Rows
from ..model.lattice import Lattice
from ..model.puzzle import ANSWER, MatrixPuzzle, Sizes
from ..model.rules.syntax import parse_rule
from ..model.symbol_sums import DIGITS, UNKNOWN, UNSTATED, SymbolSums, Total
from ..model.text import aligned_words
from ..model.values import Values
from ..model.wording import values_in_words

__all__ = ["DIGITS", "MOST_ELIMINATED", "Cryptosum"]

MOST_ELIMINATED = 64  # symbols: with more, exact elimination takes too long
_LONGEST_VALUES = 200  # characters


class Cryptosum(SymbolSums):
    """A grid of symbols with its row and column sums, of which any may be "?".

    Each symbol is a different digit from 1 to 9, unless `values from` or `values any` gives others.
    More than nine symbols need that among the `rules`. While it is being typed in, a symbol may be
    "" and a sum None.

    >>> puzzle = Cryptosum(["AB", "BB"], row_sums=[3, 4], column_sums=[3, "?"])
    >>> puzzle.set(0, 0, 1)
    >>> puzzle.set(0, 1, 2)
    >>> puzzle.is_solved, puzzle.findings()
    (True, {'symbols': {'A': 1, 'B': 2}, 'answer': 3, 'missing': [4]})
    """

    type_name = "cryptosum"
    label = "Cryptosum"
    summary = "Find the digit behind each symbol from the sums."
    showcase = "cryptosum-classic"
    instructions = (
        "Each symbol stands for a different digit from 1 to 9. Find the digits that give every "
        "row and column its sum. The answer is the sum of the diagonal from the top left corner."
    )
    sizes = Sizes(1, 4, limits.CRYPTOSUM_SIDE)
    list_position = 70
    has_answer = True
    is_rated = False
    explained_kinds = ("values from", "values any")
    generator = "matrixpuzzles.generator.cryptosum:OFFER"
    lab_instances = "matrixpuzzles.lab.families:Cryptosums"
    play_aid = "matrixpuzzles.gui.play.symbol_key:SymbolKey"

    def task(self) -> str:
        text = self.instructions
        if self.values_rule:
            meaning = f"a different number {self._range}"
            if self.allows_repeats:
                meaning = f"a number {self._range}, and different symbols may be the same number"
            text = text.replace("a different digit from 1 to 9", meaning)
            text = text.replace("the digits", "the numbers")
        return text + " Also find each sum that is shown as ?." * bool(self.unknown_sums)

    @property
    def _range(self) -> str:
        values = self.domain
        if values.is_run:
            return f"from {values.low} to {values.high}"
        if len(str(values)) > _LONGEST_VALUES:
            return f"of those listed between {values.low} and {values.high}"
        return f"out of {values_in_words(values)}"

    # Constraints

    def _sides(self) -> dict[str, tuple[Groups, tuple[Total, ...]]]:
        return {
            "rows": (Rows(self.shape), self._row_sums),
            "columns": (Columns(self.shape), self._column_sums),
        }

    def each_line(self) -> Iterator[tuple[str, Indices, Total]]:
        """The name, the cells and the sum of each row, and then of each column."""
        for groups, sums in self._sides().values():
            for line, total in enumerate(sums):
                yield groups.name(line), groups.members(line), total

    def lines(self) -> dict[str, Sum]:
        """The lines whose sums are known."""
        sides = [side for side, (_, sums) in self._sides().items() if _known(sums)]
        return {
            side: each
            for side, each in zip(sides, self.stated_constraints(), strict=False)
            if isinstance(each, Sum)
        }

    def balances(self) -> dict[str, SumBalance]:
        """A line whose sum is unknown is never complete, nor broken."""
        spread = {}
        for side, balance in super().balances().items():
            sums = self._sides()[side][1]
            parts = {name: np.zeros(len(sums), part.dtype) for name, part in vars(balance).items()}
            for name, part in vars(balance).items():
                parts[name][_known(sums)] = part
            spread[side] = SumBalance(**parts)
        return spread

    def own_constraints(self) -> Iterable[Constraint]:
        for groups, sums in self._sides().values():
            if known := _known(sums):
                lines = groups
                if len(known) < len(sums):
                    lines = Listed(self.shape, groups.indices[known], [*map(groups.name, known)])
                totals = np.array([sums[line] for line in known], dtype=np.int64)
                yield Sum(lines, totals, self.domain.span)
        places, rule = self._places.values(), self.values_rule
        if places and not self.allows_repeats:
            yield Different(Listed(self.shape, [cells[0] for cells in places], "the key"))
        if twins := [(cells[0], other) for cells in places for other in cells[1:]]:
            yield Pair(Listed(self.shape, twins), EQUAL)
        yield Allowed(Everything(self.shape), self.domain, rule=rule)

    @property
    def symbol_indices(self) -> Indices:
        """For each cell, its symbol's place among the `symbols`."""
        indices = np.zeros(self.shape, dtype=np.int64)
        for index, cells in enumerate(self._places.values()):
            indices.flat[cells] = index
        return indices

    def equations(self) -> list[tuple[list[int], int]]:
        """The known sums and the pins: how often each of the `symbols` counts, and the total."""
        indices, size = self.symbol_indices, len(self._places)
        stated = [(cells, total) for _, cells, total in self.each_line() if isinstance(total, int)]
        pins = zip(indices[self.pinned].tolist(), self._board[self.pinned].tolist(), strict=True)
        return [
            *(([int(each == index) for each in range(size)], pin) for index, pin in set(pins)),
            *((np.bincount(indices.take(c), minlength=size).tolist(), t) for c, t in stated),
        ]

    # No solution

    def refutation(self) -> Clash | None:
        low, high = self.domain.span
        for name, cells, total in self.each_line():
            if isinstance(total, int) and not len(cells) * low <= total <= len(cells) * high:
                rules = (self.values_rule,) if self.values_rule else ()
                return Clash(f"{name.capitalize()} cannot come to {total}.", (), rules)
        return super().refutation()

    def ways_out(self) -> Iterator[Self]:
        """With larger values, with repeats, with smaller values, and with all of that."""
        (low, high), count = self.domain.span, len(self._places)
        totals = [abs(total) for _, _, total in self.each_line() if isinstance(total, int)]
        reach = max(totals, default=0) + max(self.shape) * abs(low) + abs(high) + count
        reach = min(reach, limits.CELL_VALUE)
        kind = "values any" if self.allows_repeats else "values from"
        texts = [f"{kind} {low}..{reach}", f"values any {self.domain}"]
        texts += [f"{kind} {min(low, 0)}..{reach}", f"values any {low}..{reach}"]
        for text in dict.fromkeys([*texts, f"{kind} {-reach}..{reach}"]):
            other = self.pins_only()
            kept = [rule for rule in self.active_rules if rule is not self.values_rule]
            other._adopt_rules([*kept, parse_rule(text, self)])
            yield other

    def refuted_because(self, reason: str, way_out: MatrixPuzzle | None) -> str:
        rule, different = self.values_rule, "" if self.allows_repeats else "different "
        if rule and len(rule.text) <= _LONGEST_VALUES:
            reason += f' There is no solution with "{rule.text}".'
        else:
            reason += f" There is no solution with {different}values {self._range}."
        if not isinstance(way_out, Cryptosum):
            return reason
        used = np.unique(way_out.board)
        low, high = min(self.domain.low, int(used[0])), max(self.domain.high, int(used[-1]))
        larger, smaller = high > self.domain.high, low < self.domain.low
        if larger:  # a round number, which does not give the largest value away
            high = min(high + -high % 10 ** max(1, len(str(abs(high))) - 1), limits.CELL_VALUE)
        repeats = way_out.allows_repeats and used.size < len(self._places)
        is_listed = self.domain.contains(used).all()
        what = "Larger" if larger and not smaller else "Smaller" if smaller > larger else "Other"
        if repeats and not self.allows_repeats:
            what = "Repeated" if is_listed else f"{what} and repeated"
        kind = "values any" if repeats or self.allows_repeats else "values from"
        values = self.domain if is_listed else Values.between(low, high)
        return f'{reason} {what} values would do: use the rule "{kind} {values}".'

    # What is asked

    @property
    def unknown_sums(self) -> list[Cell]:
        """Their places in the margins, rows before columns."""
        height, width = self.shape
        rows = [(row, width) for row, total in enumerate(self._row_sums) if total == UNKNOWN]
        return rows + [(height, at) for at, each in enumerate(self._column_sums) if each == UNKNOWN]

    def _asked_cells(self) -> dict[str, Indices]:
        diagonal = np.arange(min(self.shape)) * (self.shape[1] + 1)
        unknown = {name: cells for name, cells, total in self.each_line() if total == UNKNOWN}
        return {ANSWER: diagonal} | unknown

    def answers(self, boards: Board) -> Board:
        return np.asarray(np.trace(boards, axis1=-2, axis2=-1))

    def asked(self, boards: Board) -> dict[str, Board]:
        flat = boards.reshape(len(boards), self._board.size)
        return {name: flat[:, cells].sum(axis=1) for name, cells in self._asked_cells().items()}

    def settled(self) -> set[str]:
        indices, size = self.symbol_indices, len(self._places)
        lattice = Lattice.solving(size, self.equations()) if size <= MOST_ELIMINATED else None
        return {
            name
            for name, cells in self._asked_cells().items()
            if lattice and lattice.fixes(np.bincount(indices.take(cells), minlength=size).tolist())
        }

    def findings(self) -> dict[str, Any]:
        width, is_solved = self.shape[1], self.is_solved
        answer, *missing = (
            int(each[0]) if is_solved else None for each in self.asked(self._board[None]).values()
        )
        key = {name: self.get(*divmod(int(at[0]), width)) for name, at in self._places.items()}
        return {"symbols": key, "answer": answer} | ({"missing": missing} if missing else {})

    # Text

    def report(self) -> str:
        findings = self.findings()
        key = {
            symbol: f"{symbol}={UNKNOWN if value is None else value}"
            for symbol, value in findings["symbols"].items()
        }
        rows = self._rows([key.get(symbol, UNSTATED) for symbol in self._symbols])
        found = [*findings.get("missing", ()), findings["answer"]]
        for (row, column), total in zip([*self.unknown_sums, self.shape], found, strict=True):
            rows[row][column] += "" if total is None else f"={total}"
        # The report is also stored as a file, which must read back as this puzzle.
        rules = map(str, self.active_rules)
        return "\n".join([*map(" ".join, rows), *rules, "", *key.values()])

    def _grid_text(self) -> str:
        return aligned_words(self._rows([symbol or UNSTATED for symbol in self._symbols]))

    def _rows(self, words: Sequence[str]) -> list[list[str]]:
        height, width = self.shape
        rows = [
            [*words[row * width : (row + 1) * width], self.clue(row, width) or UNSTATED]
            for row in range(height)
        ]
        return [*rows, [*(self.clue(height, each) or UNSTATED for each in range(width)), UNKNOWN]]


def _known(sums: Sequence[Total]) -> list[int]:
    """The lines to judge. While a side is being typed in, none is."""
    return [] if None in sums else [line for line, total in enumerate(sums) if total != UNKNOWN]
