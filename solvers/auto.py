"""`auto`: the methods that suit the board take turns."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import cast

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.contract import Method, Options, Progress
from matrixpuzzles.search.registry import AUTO, EXACT, willing


@dataclass
class _Runner:
    name: str
    share: int
    slices: Generator[Progress, None, None]
    tested: int = 0


class Auto(Method):
    name = AUTO
    summary = "Lets the methods that suit the board take turns, the exact one among them."
    proves = True

    def takes(self, puzzle_type: type[MatrixPuzzle]) -> bool:
        return True

    def search(self, puzzle: MatrixPuzzle, options: Options) -> Iterator[Progress]:
        methods = [method for method in willing(puzzle) if method.name != AUTO]
        # `exact` always has a turn, so that what can be proved is proved in the end.
        shares = [(max(each.share(puzzle), each.name == EXACT), each) for each in methods]
        ranked = sorted((each for each in shares if each[0]), key=lambda each: -each[0])
        yield from take_turns(ranked, puzzle, options)


def take_turns(
    shares: list[tuple[int, Method]], puzzle: MatrixPuzzle, options: Options
) -> Iterator[Progress]:
    """Give each method its share of slices in every round. A method loads at its first turn."""
    with ExitStack() as stack:
        runners = []
        for share, method in shares:
            slices = cast(Generator[Progress, None, None], method.run(puzzle, options))
            runners.append(_Runner(method.name, share, stack.enter_context(closing(slices))))
        active = list(runners)
        while active:
            for runner in list(active):
                left = runner.share
                for progress in runner.slices:
                    runner.tested = max(runner.tested, progress.tested)
                    tested = sum(each.tested for each in runners)
                    yield replace(progress, tested=tested, method=progress.method or runner.name)
                    left -= progress.is_work
                    if not left:
                        break
                else:
                    active.remove(runner)


METHODS = (Auto(),)
