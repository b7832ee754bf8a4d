"""The magic-square methods as the registry sees them. Their algorithms load only when used."""

from collections.abc import Iterator
from importlib import import_module
from typing import ClassVar, cast

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Method, Options, Progress
from matrixpuzzles.types.magic_square import MagicSquare

from ..incumbent import Incumbent
from ..jit.loading import KernelMethod, load
from .forcing import complete
from .parallel import with_helpers
from .slicing import in_slices
from .traits import (
    LARGEST_LIFTED,
    beyond_sums,
    border_rule,
    free_cells,
    hand_made_rules,
    has_room_to_trade,
    needs_annealing,
    progression,
    short_lines,
    suits_lifting,
    suits_tabu,
    symmetry_rule,
)

_BEAM_SHARE = 12
"""The other shares in `auto` are set against this one; `exact` has 1."""

_FIRST = 100_000
"""The share of a method that soon ends if it fails."""


class _MagicMethod(KernelMethod):
    """A method whose algorithm is the `steps` generator in the first of its `kernels`."""

    types = (MagicSquare.type_name,)
    improves: ClassVar[bool] = True
    is_multi_start: ClassVar[bool] = False  # its attempts fail often enough for more cores to help

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        from .start.dealing import Dealer

        square, steps = cast(MagicSquare, puzzle), import_module(self.kernels[0]).steps

        def begin(stream: int) -> tuple[Iterator[int], Incumbent]:
            incumbent = Incumbent(square.size)
            return steps(
                Dealer(square, options.seed, stream), incumbent, options.watched
            ), incumbent

        own, incumbent = begin(0)
        streams = range(1, options.workers if self.is_multi_start and not options.watched else 1)
        if helpers := [in_slices(*begin(stream), watched=False) for stream in streams]:
            own = with_helpers(own, incumbent, helpers, self.is_interpreted)
        return in_slices(own, incumbent, options.watched)


class _MethodForSums(_MagicMethod):
    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        rule = beyond_sums(cast(MagicSquare, puzzle))
        return f"it takes only sums, not {rule.short_text}" if rule else None


class Balancing(_MagicMethod):
    name = "balance"
    summary = "Trades cells between rows, then between columns. The fastest from order 8 up."
    kernels = (f"{__package__}.balance.search",)
    rarer_kernels = (f"{__package__}.anneal.annealer", f"{__package__}.balance.band")

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        rule = symmetry_rule(cast(MagicSquare, puzzle))
        return f"its trades would break the rule {rule}" if rule else None

    def share(self, puzzle: MatrixPuzzle) -> int:
        if not has_room_to_trade(cast(MagicSquare, puzzle)):
            return int(puzzle.size >= 30)
        return _BEAM_SHARE + 1 + puzzle.size**2 // 10_000  # enough for a whole attempt

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        annealer, band = self.rarer_kernels
        if needs_annealing(cast(MagicSquare, puzzle)):
            yield from load(annealer)
        if short_lines(cast(MagicSquare, puzzle)) is not None:
            yield from load(band)
        yield from super().search(puzzle, options)


class Anneal(_MagicMethod):
    name = "anneal"
    summary = "Swaps cells at random, ever less willing to make things worse. It takes any rule."
    kernels = (f"{__package__}.anneal.search",)
    is_multi_start = True
    _LARGEST_ORDER = 300

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        too_big = puzzle.size > self._LARGEST_ORDER
        return f"it takes orders up to {self._LARGEST_ORDER}" if too_big else None

    def share(self, puzzle: MatrixPuzzle) -> int:
        square = cast(MagicSquare, puzzle)
        if beyond_sums(square) or square.stock_sum is None:
            return 2 if square.size <= 5 else 4
        if symmetry_rule(square) and square.size > 8:
            return 2
        return int(square.size <= 50)  # where there is no solution, it comes nearest


class Beam(_MethodForSums):
    name = "beam"
    summary = "Fills line after line, keeping the likeliest part-filled boards. For many pins."
    kernels = (f"{__package__}.beam.search",)
    is_multi_start = True
    _LARGEST_ORDER, _MOST_FREE_CELLS = 1_000, 100_000

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        square = cast(MagicSquare, puzzle)
        if square.size > self._LARGEST_ORDER or free_cells(square) > self._MOST_FREE_CELLS:
            return (
                f"it takes orders up to {self._LARGEST_ORDER:,}, "
                f"with up to {self._MOST_FREE_CELLS:,} cells that are not pinned"
            )
        return super().refusal(puzzle)

    def share(self, puzzle: MatrixPuzzle) -> int:
        square = cast(MagicSquare, puzzle)
        if square.stock_sum is None:  # it can only guess which values to use
            return 1
        suits_exact = free_cells(square) <= max(3 * square.size, 32)
        return 4 if suits_exact or suits_lifting(square) else _BEAM_SHARE


class Lifting(_MethodForSums):
    name = "lifting"
    summary = "Finds the last bit of every cell, then the next. For small pandiagonal squares."
    kernels = (f"{__package__}.lifting.search",)
    improves = False
    is_multi_start = True

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        square = cast(MagicSquare, puzzle)
        if square.size > LARGEST_LIFTED or square.stock_sum is None:
            return f"it takes orders up to {LARGEST_LIFTED}, with every value known"
        return super().refusal(puzzle)

    def share(self, puzzle: MatrixPuzzle) -> int:
        return 40 if suits_lifting(cast(MagicSquare, puzzle)) else 0


class Construction(Method):
    name = "construction"
    summary = "Writes down a pandiagonal, associative, most-perfect or bordered square."
    types = (MagicSquare.type_name,)
    supports = (object,)  # it goes by the rules, whatever their constraints

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        square = cast(MagicSquare, puzzle)
        if not symmetry_rule(square) or hand_made_rules(square):
            return (
                "it takes only pandiagonal, associative, most-perfect and bordered squares "
                "with no rules on cells"
            )
        if square.rule("most-perfect"):
            has_formula, rivals = square.size % 4 == 0, ["associative"]
        else:
            has_formula, rivals = square.size >= 5 and square.size % 4 != 2, []
        if border_rule(square):
            has_formula, rivals = True, ["associative", "pandiagonal", "most-perfect"]
        if not has_formula:
            return f"it has no formula for order {square.size}"
        if any(map(square.rule, rivals)):
            return "it has no formula for these rules together"
        return None if progression(square) else "it needs evenly spaced values"

    def share(self, puzzle: MatrixPuzzle) -> int:
        return _FIRST

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        from .construction import steps

        incumbent = Incumbent(puzzle.size)
        building = steps(cast(MagicSquare, puzzle), incumbent, options.seed)
        return in_slices(building, incumbent, options.watched)


class Tabu(_MethodForSums):
    name = "tabu"
    summary = "Makes the best swap again and again, for a short while. For small, open boards."
    kernels = (f"{__package__}.tabu",)
    improves = False
    _LARGEST_ORDER, _WIDEST_SPAN = 12, 2**20  # so that squared errors stay within 64 bits

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        square = cast(MagicSquare, puzzle)
        if square.size > self._LARGEST_ORDER or square.stock_sum is None:
            return f"it takes orders up to {self._LARGEST_ORDER}, with every value known"
        if square.domain.high - square.domain.low > self._WIDEST_SPAN:
            return "its values are too far apart"
        return super().refusal(puzzle)

    def share(self, puzzle: MatrixPuzzle) -> int:
        return _FIRST if suits_tabu(cast(MagicSquare, puzzle)) else 0


class Forcing(Method):
    name = "forcing"
    summary = "Fills the last cell of each line, with a few guesses. For nearly full boards."
    types = (MagicSquare.type_name,)
    _LARGEST_ORDER = 12

    def refusal(self, puzzle: MatrixPuzzle) -> str | None:
        square = cast(MagicSquare, puzzle)
        if square.size > self._LARGEST_ORDER or square.stock_sum is None:
            return f"it takes orders up to {self._LARGEST_ORDER}, with every value known"
        rule = symmetry_rule(square) or hand_made_rules(square)
        return "it takes no sums but those of rows, columns and the two diagonals" if rule else None

    def share(self, puzzle: MatrixPuzzle) -> int:
        return _FIRST if free_cells(cast(MagicSquare, puzzle)) <= 2 * puzzle.size + 8 else 0

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        yield complete(cast(MagicSquare, puzzle))
