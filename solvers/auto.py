"""`auto`: the methods that suit the board take turns."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import cast

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.attempt import Slices
from matrixpuzzles.search.contract import Method, Options, Progress
from matrixpuzzles.search.registry import AUTO, EXACT, willing
from matrixpuzzles.search.slices import Contender, take_turns


class Auto(Method):
    name = AUTO
    summary = "Lets the methods that suit the board take turns, the exact one among them."
    supports = (object,)
    takes_holes = proves = True

    def takes(self, puzzle_type: type[MatrixPuzzle]) -> bool:
        return True

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        methods = [method for method in willing(puzzle) if method.name != AUTO]
        # `exact` always has a turn, so that what can be proved is proved in the end.
        shares = [(max(each.share(puzzle), each.name == EXACT), each) for each in methods]
        ranked = sorted((each for each in shares if each[0]), key=lambda each: -each[0])
        return in_turns(ranked or [(1, each) for each in methods], puzzle, options)


def in_turns(
    shares: list[tuple[int, Method]], puzzle: MatrixPuzzle, options: Options
) -> Iterator[Progress]:
    """Give each method its share of slices in every round. A method loads at its first turn."""
    tested = [0] * len(shares)

    def reports(index: int, method: Method) -> Slices[None]:
        with closing(cast(Slices[None], method.run(puzzle, options))) as run:
            for progress in run:
                tested[index] = max(tested[index], progress.tested)
                yield replace(progress, tested=sum(tested), method=progress.method or method.name)

    runners: list[_Runner] = []
    for index, (share, method) in enumerate(shares):
        runners.append(_Runner(reports(index, method), share, runners, options.workers == 1))
    return take_turns(*runners)


class _Runner(Contender[Progress, None]):
    """A method that may have to wait for its compiler. The `field` is all of them, best first.

    A search that must repeat does wait. Any other goes on meanwhile with the methods that need no
    compiler, and from then on no method keeps its turn while it prepares: one interpreted slice
    would hold up the compiled methods for seconds.
    """

    def __init__(
        self, slices: Slices[None], share: int, field: list["_Runner"], must_repeat: bool
    ) -> None:
        super().__init__(slices, share)
        self._field, self._ahead, self._must_repeat = field, list(field), must_repeat
        self._is_compiling = self._has_waited = False

    @property
    def _must_queue(self) -> bool:
        """One compiler at a time, so that the best method's is soon done."""
        return any(each._is_compiling and not each.has_ended for each in self._ahead)

    def turn(self, slices: float | None = None) -> Iterator[Progress]:
        return iter(()) if self._is_compiling and self._must_queue else super().turn(slices)

    def gives_way(self, report: Progress) -> bool:
        has_begun = self._is_compiling  # the first such slice only announces it
        self._is_compiling = report.compiling and not self._must_repeat
        self._has_waited |= self._is_compiling and has_begun
        starts_compiler = self._is_compiling and not (has_begun or self._must_queue)
        is_idle = report.preparing and not starts_compiler
        return is_idle and any(each._has_waited for each in self._field)


METHODS = (Auto(),)
