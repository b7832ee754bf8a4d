"""A clause-learning search as Python drives it."""

import numpy as np

from matrixpuzzles.model.cells import Board

from ...randomness import Rng
from .cover import Cover, Ints, build_cover
from .learning_kernel import advance
from .learning_state import TRUE, new_learner
from .problem import HouseProblem

SLICE_WORK = 1_500_000


class ClauseLearning:
    """One search of one problem. Solutions are rows of placements."""

    def __init__(self, problem: HouseProblem, cover: Cover, rng: Rng) -> None:
        self.problem = problem
        self.cover = cover
        self._learner = new_learner(cover, rng)
        self._counters = self._learner.counters[0]

    @classmethod
    def begin(cls, problem: HouseProblem, rng: Rng) -> "ClauseLearning | None":
        """Set up a search; None if the givens clash."""
        cover = build_cover(problem)
        return None if cover is None else cls(problem, cover, rng)

    @property
    def is_exhausted(self) -> bool:
        return bool(self._counters["exhausted"])

    @property
    def tested(self) -> int:
        """The givens' own consequences, then one board for each decision and each retreat."""
        return 1 + int(self._counters["decisions"] + self._counters["conflicts"])

    def advance(self, wanted: int, room: int, work: int) -> tuple[int, Ints]:
        """Look for so many more solutions. Returns how many came, and the first `room` of them."""
        solutions = np.empty((room, self.problem.empty_cells), np.int32)
        found = advance(self._learner, work, wanted, solutions)
        return found, solutions[:found]

    def placed(self) -> Ints:
        """What is on the board at present. It holds no conflict."""
        return np.asarray(self.cover.placements[self._learner.values[::2] == TRUE])

    def proved(self) -> HouseProblem:
        """The problem with all that holds without a decision. Only before the first solution."""
        has_decided = self._counters["level"] > 0
        length = self._learner.levels["start"][1] if has_decided else self._counters["assigned"]
        if not length:
            return self.problem
        literals = self._learner.trail[:length]
        placements, barred = self.cover.placements[literals >> 1], literals & 1 == 1
        return self.problem.narrowed(placements[~barred], placements[barred])

    def aim_at(self, solution: Board) -> None:
        """Make decisions follow a solution wherever they can."""
        cells, digits = np.divmod(self.cover.placements, len(solution))
        self._learner.options["phase"] = solution.ravel()[cells] == digits + 1
