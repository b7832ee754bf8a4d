"""Loads the methods' kernels before they are asked for."""

import threading
from collections.abc import Generator

from matrixpuzzles.model.puzzle import MatrixPuzzle
from matrixpuzzles.search.job import Job
from matrixpuzzles.search.registry import all_methods

_POLL_SECONDS = 0.05


class WarmUp(Job):
    """Prepares one method after another, starting with those that suit the puzzle in view."""

    def __init__(self, puzzle: MatrixPuzzle) -> None:
        super().__init__()
        self.puzzle = puzzle  # may be set while the job runs
        self.share_done = 0.0
        self.may_go_on = threading.Event()  # cleared while a search needs the processor
        self.may_go_on.set()

    def _work(self) -> Generator[bool, None, None]:
        waiting = list(all_methods())
        while waiting:
            while not self.may_go_on.wait(_POLL_SECONDS):
                yield True
            puzzle = self.puzzle
            suited = [m for m in waiting if m.takes(type(puzzle)) and not m.refusal(puzzle)]
            method = max(suited, key=lambda each: each.share(puzzle), default=waiting[0])
            waiting.remove(method)
            for _ in method.prepare():
                yield True
            self.share_done = 1 - len(waiting) / len(all_methods())
