"""The magic-square methods as the registry sees them. Their algorithms load only when used."""

from collections.abc import Iterator
from importlib import import_module
from typing import ClassVar, cast

from matrixpuzzles.model.magic_square import MagicSquare
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import PREPARING, Options, Progress

from ..loading import KernelMethod, load
from .reporting import Record, in_slices
from .traits import free_cells, hand_made_rules, progression, symmetry_rule


class _MagicMethod(KernelMethod):
    """A method whose algorithm is the `steps` generator in the module of its name."""

    types = (MagicSquare.type_name,)
    improves: ClassVar[bool] = True

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        from .dealing import Dealer

        dealer, record = Dealer(cast(MagicSquare, puzzle), options.seed), Record(puzzle.size)
        steps = import_module(self.kernels[0]).steps(dealer, record, options.watched)
        return in_slices(steps, record, options.watched)


class Balance(_MagicMethod):
    name = "balance"
    summary = "Trades cells between rows, then between columns. The fastest from order 7 up."
    kernels = (f"{__package__}.balance",)

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        rule = symmetry_rule(cast(MagicSquare, puzzle))
        return f"its trades would break the rule {rule}" if rule else None

    def share(self, puzzle: MatrixPuzzle) -> int:
        return 100 if puzzle.size >= 8 else 0

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        if hand_made_rules(cast(MagicSquare, puzzle)):
            yield from (PREPARING for _ in load(f"{__package__}.annealer"))
        yield from super().search(puzzle, options)


class Anneal(_MagicMethod):
    name = "anneal"
    summary = "Swaps cells at random, ever less willing to make things worse. It takes any rule."
    kernels = (f"{__package__}.anneal",)
    _LARGEST_ORDER = 300

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        too_big = puzzle.size > self._LARGEST_ORDER
        return f"it takes orders up to {self._LARGEST_ORDER}" if too_big else None

    def share(self, puzzle: MatrixPuzzle) -> int:
        return 30


class Construction(_MagicMethod):
    name = "construction"
    summary = "Writes down a pandiagonal or associative square of any order, with a few pins at most."
    kernels = (f"{__package__}.construction",)
    improves = False

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        square = cast(MagicSquare, puzzle)
        if not symmetry_rule(square) or hand_made_rules(square):
            return "it takes only pandiagonal and associative squares with no rules on cells"
        if square.size < 5 or square.size % 4 == 2:
            return f"it has no formula for order {square.size}"
        return None if progression(square) else "it needs evenly spaced values"

    def share(self, puzzle: MatrixPuzzle) -> int:
        return 100_000
