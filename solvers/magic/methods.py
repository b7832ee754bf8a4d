"""The magic-square methods as the registry sees them. Their algorithms load only when used."""

from collections.abc import Iterator
from importlib import import_module
from typing import ClassVar, cast

from matrixpuzzles.model.magic_square import MagicSquare
from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import PREPARING, Options, Progress

from ..loading import KernelMethod, load
from . import team
from .reporting import Record, in_slices
from .traits import free_cells, hand_made_rules, progression, symmetry_rule


class _MagicMethod(KernelMethod):
    """A method whose algorithm is the `steps` generator in the module of its name."""

    types = (MagicSquare.type_name,)
    improves: ClassVar[bool] = True
    gambles: ClassVar[bool] = False  # its attempts fail often enough for more cores to help

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        from .dealing import Dealer

        square, steps = cast(MagicSquare, puzzle), import_module(self.kernels[0]).steps

        def member(stream: int) -> team.Member:
            record = Record(square.size)
            return steps(Dealer(square, options.seed, stream), record, options.watched), record

        leader = member(0)
        helpers = range(1, options.workers if self.gambles and not options.watched else 1)
        joint = team.lead(leader, [member(stream) for stream in helpers]) if helpers else leader[0]
        return in_slices(joint, leader[1], options.watched)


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
    gambles = True
    _LARGEST_ORDER = 300

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        too_big = puzzle.size > self._LARGEST_ORDER
        return f"it takes orders up to {self._LARGEST_ORDER}" if too_big else None

    def share(self, puzzle: MatrixPuzzle) -> int:
        return 30


class Beam(_MagicMethod):
    name = "beam"
    summary = "Fills line after line, keeping the likeliest part-filled boards. For many pins."
    kernels = (f"{__package__}.beam",)
    gambles = True
    _LARGEST_ORDER, _MOST_FREE_CELLS = 1_000, 100_000

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        square = cast(MagicSquare, puzzle)
        if square.size > self._LARGEST_ORDER or free_cells(square) > self._MOST_FREE_CELLS:
            return (
                f"it takes orders up to {self._LARGEST_ORDER:,}, "
                f"with up to {self._MOST_FREE_CELLS:,} cells that are not pinned"
            )
        others = (rule for rule in hand_made_rules(square) if rule.kind.name != "sum")
        return next((f"it takes only sums, not {rule.short_text}" for rule in others), None)

    def share(self, puzzle: MatrixPuzzle) -> int:
        return 50


class Construction(_MagicMethod):
    name = "construction"
    summary = (
        "Writes down a pandiagonal or associative square of any order, with a few pins at most."
    )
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
