"""A puzzle's steps from its pins on, with the board and the candidates before each."""

from dataclasses import dataclass

from ..model.cells import Cell
from ..model.puzzle import MatrixPuzzle
from ..search.job import Work
from .hints import Walkthrough
from .masks.layout import Layout
from .play import carry_out
from .review import is_finished
from .step import Kind, Step, remark

_SOLVED = remark("Solved", "The puzzle is solved.")
_KEPT_BOARDS = 64  # about; those between them are replayed, so that a long path takes little memory


@dataclass(frozen=True, eq=False)
class SolvePath:
    """As far as it is known. A whole one ends with a remark, or where logic runs out."""

    steps: tuple[Step, ...]
    is_whole: bool
    rating: float | None
    level: str | None
    unique: bool | None
    _boards: tuple[MatrixPuzzle, ...]  # before every so many steps
    _layout: Layout | None
    _open: tuple[int, ...]  # the candidates before each step

    @property
    def is_solved(self) -> bool:
        return self.is_whole and self.steps[-1] is _SOLVED

    @property
    def has_candidates(self) -> bool:
        """Not where the board is too large, or its cells hold no values."""
        return self._layout is not None

    @property
    def deductions(self) -> list[int]:
        """The indices of the steps that logic found."""
        return self._of_kind(Kind.DEDUCTION)

    @property
    def gaps(self) -> list[int]:
        """The indices at which logic runs out."""
        return self._of_kind(Kind.REVEAL)

    @property
    def hardest(self) -> list[int]:
        """The indices of the deductions with the highest rating."""
        ratings = {index: self.steps[index].rating for index in self.deductions}
        highest = max(ratings.values(), default=0)
        return [index for index, rating in ratings.items() if rating == highest]

    def board_before(self, index: int) -> MatrixPuzzle:
        kept, since = divmod(index, _stride(self._boards[0]))
        puzzle = self._boards[kept].copy()
        for step in self.steps[index - since : index]:
            carry_out(step, puzzle)
        return puzzle

    def candidates_before(self, index: int) -> dict[Cell, tuple[int, ...]]:
        return self._layout.values_by_cell(self._open[index]) if self._layout else {}

    def _of_kind(self, kind: Kind) -> list[int]:
        return [index for index, step in enumerate(self.steps) if step.kind is kind]


class PathFinder(Walkthrough):
    """Entries play no part. With `reveal` it goes on where logic runs out.

    >>> import matrixpuzzles as mp
    >>> finder = PathFinder(mp.Cryptosum(["AB", "BB"], row_sums=[3, 4], column_sums=[3, 4]))
    >>> finder.run()
    >>> finder.path.board_before(1).to_rows(), finder.path.steps[-1].technique
    ([[None, 2], [2, 2]], 'Solved')
    """

    def __init__(self, puzzle: MatrixPuzzle, *, reveal: bool = False) -> None:
        super().__init__(puzzle.pins_only(), reveal=reveal)
        self._boards: list[MatrixPuzzle] = []
        self._open: list[int] = []

    @property
    def path(self) -> SolvePath:
        layout = self._position.layout if self._position else None
        verdict = self.rating, self.level, self.judgement.unique
        boards, candidates = tuple(self._boards), tuple(self._open)
        return SolvePath(tuple(self.steps), self.done, *verdict, boards, layout, candidates)

    def _work(self) -> Work[None]:
        yield from super()._work()
        if len(self._open) < len(self.steps):  # it had a verdict, and no step to take
            self._record()
        elif is_finished(self.puzzle):
            yield from self._take(_SOLVED)
            self._open[-1] = 0

    def _take(self, step: Step) -> Work[None]:
        self._record()
        return super()._take(step)

    def _record(self) -> None:
        if len(self._open) % _stride(self.puzzle) == 0:
            self._boards.append(self.puzzle.copy())
        self._open.append(self._position.open if self._position else 0)


def _stride(puzzle: MatrixPuzzle) -> int:
    return 1 + puzzle.board.size // _KEPT_BOARDS
