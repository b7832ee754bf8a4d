"""Magic squares."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Self

import numpy as np

from .. import limits
from ..errors import PuzzleError
from ..model.assumed_values import fitting_rule
from ..model.constraints.constraint import Clash
from ..model.line_sum_square import LineSumSquare
from ..model.proofs.magic_proofs import refute
from ..model.puzzle import MatrixPuzzle, Sizes
from ..model.rules.syntax import parse_rule

_LARGEST_RETRIED = 12  # order


class MagicSquare(LineSumSquare):
    """The numbers 1 to n², placed so that rows, columns and both diagonals add up alike.

    >>> MagicSquare(4).line_sum
    34
    """

    type_name = "magic-square"
    label = "Magic square"
    common_noun = "magic square"
    summary = "Rows, columns and diagonals all add up alike."
    showcase = "magic-4"
    instructions = (
        "Place the numbers (1 to n², unless a rule gives others) so that every row, every column "
        "and both long diagonals add up to the same sum."
    )
    sizes = Sizes(1, 5, limits.MAGIC_ORDER)
    list_position = 10
    is_rated = False
    needs_clues = False
    explained_kinds = ("total", "semi-magic")
    generator = "matrixpuzzles.generator.magic_square:OFFER"
    lab_instances = "matrixpuzzles.lab.families:MagicSquares"

    def task(self) -> str:
        numbers = "the numbers" if self.values_rule else f"the numbers 1 to {self.size**2:,}"
        lines = ", every column and both long diagonals"
        lines = " and every column" if self.rule("semi-magic") else lines
        total = "the same sum" if self.total is None else self.unit.text(self.total)
        return f"Place {numbers} so that every row{lines} add up to {total}."

    def refutation(self) -> Clash | None:
        return refute(self) or (super().refutation() if self._pins_may_break_a_rule() else None)

    def ways_out(self) -> Iterator[Self]:
        """With the values that the pins and the total call for, with repeats, or with more."""
        rule, texts = self.values_rule, []
        is_open = rule is not None and self.stock_sum is None
        if self.size > _LARGEST_RETRIED or not (is_open or (self.rule("total") and not rule)):
            return
        with suppress(PuzzleError):
            texts.append(fitting_rule(self, self._board, self.pinned, self.unit))
        if rule and not self.may_repeat:
            texts.insert(0 if self._pins_repeat else 1, f"values any {self.domain}")
        if rule:
            (low, high), say = self.domain.span, self.unit.text
            texts.append(
                f"{rule.kind.name} {say(2 * low - high)}..{say(2 * high - low)} step {say(1)}"
            )
        for text in (each for each in texts if each and not (rule and each == rule.text)):
            other = self.pins_only()
            try:
                other.set_rules(
                    [*(r for r in self.active_rules if r != rule), parse_rule(text, self)]
                )
            except PuzzleError:
                continue
            yield other

    def refuted_because(self, reason: str, way_out: MatrixPuzzle | None) -> str:
        rule = self.values_rule
        if rule and self.stock_sum is None and rule.short_text not in reason:
            reason += f" The square has the rule {rule.short_text}."
        if isinstance(way_out, MagicSquare) and way_out.values_rule:
            return f'{reason} The rule "{way_out.values_rule.short_text}" would allow a solution.'
        if self.rule("values from") and self._pins_repeat:
            return f'{reason} To let numbers repeat, use "values any" in its place.'
        return reason

    @property
    def _pins_repeat(self) -> bool:
        pins = self._board[self.pinned]
        return np.unique(pins).size < pins.size

    def _pins_may_break_a_rule(self) -> bool:
        """A shortcut for huge boards: a line that is less than half pinned can reach its sum."""
        pins = self._board[self.pinned]
        if self.active_rules or 2 * pins.size >= self.size:
            return True
        return self._pins_repeat or not self.domain.contains(pins).all()
