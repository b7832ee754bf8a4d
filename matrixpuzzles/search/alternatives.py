"""Whether a puzzle with an answer has other solutions, and whether they answer it alike."""

from ..model.puzzle import MatrixPuzzle
from .attempt import Slices
from .contract import Options, Progress
from .registry import find_engine

_ON_COMPARING = 300  # slices, once there are known to be several solutions


class Alternatives:
    """What it says is true at every moment. None is not known."""

    def __init__(self) -> None:
        self.unique: bool | None = None
        self.same: dict[str, bool | None] = {}  # for each number that is `asked`

    def look(self, puzzle: MatrixPuzzle, solution: MatrixPuzzle, options: Options) -> Slices[None]:
        puzzle, left = puzzle.pins_only(), _ON_COMPARING
        shown, settled = puzzle.asked(solution.board[None]), puzzle.settled()
        self.same = {name: name in settled or None for name in shown}
        engine = find_engine(puzzle, lambda method: method.counts)
        if engine is None:
            return
        for _ in engine.prepare():
            yield Progress(preparing=True)
        # A second solution is sought first, for which an engine has more means than for all.
        for limit in (2, None):
            for tally in engine.enumerate(puzzle, options, limit, True):
                if tally.boards is not None:
                    if (tally.boards != solution.board).any():
                        self.unique = False
                    asked = puzzle.asked(tally.boards).items()
                    self.same |= {
                        name: False for name, each in asked if (each != shown[name]).any()
                    }
                left -= self.unique is False and tally.is_work
                if self.unique is False and (None not in self.same.values() or left <= 0):
                    return
                yield Progress(preparing=tally.preparing, waiting=tally.waiting)
            if self.unique is None:
                self.unique = True
                break
        self.same = {name: same is not False for name, same in self.same.items()}
