"""Shares the puzzles of a file out over a cluster.

A worker runs the command's own code on its parcel, but only notes what that would print and store.
The notes are carried out here, in the order of the file.
"""

import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from ..errors import PuzzleError
from ..formats.scan_results import Batch, Found, Single
from ..search.parcels import Pace, map_lazily
from ..search.remote import checkpoint
from .answerer import Answerer, Delivery
from .console import Console
from .inputs import read_puzzles
from .output import Exit, complain

if TYPE_CHECKING:
    from ..search.cluster import Cluster

_MOST_PUZZLES = 50_000  # in a parcel
_MOST_SINGLES = 100  # these differ more in how long they take
_PARCELS_PER_THREAD = 8  # so that the others go on while one hard puzzle holds up the output


@dataclass
class _Answer:
    """For one thing that the reader found."""

    line: int | None
    status: Exit = Exit.DONE
    deliveries: list[Delivery] = field(default_factory=list)
    error: PuzzleError | None = None  # which ends the command

    def deliver(self, command: Answerer) -> Exit:
        for effect, arguments in self.deliveries:
            effect(command, *arguments)
        if self.error:
            raise self.error
        return self.status


class _WorkerConsole(Console):
    def show(self, describe: Callable[[], str], share_done: float | None = None) -> None:
        checkpoint()


def run_anywhere(command: Answerer) -> Exit:
    """Run a command that has the option `--cluster`."""
    if command.arguments.cluster is None:
        return command.run()
    from ..search.cluster import connect  # only now, since it loads Dask

    puzzles = read_puzzles(command.arguments)
    first = next(puzzles)
    with connect(command.arguments.cluster) as cluster:
        if not (isinstance(first, Single) and first.line is None):
            with closing(command.console), command.console.catching_interrupt():
                return _share_out(command, chain([first], puzzles), cluster)
    complain("a cluster shares out many puzzles, so this one is answered here")
    return command.answer_each([first])


def _share_out(command: Answerer, puzzles: Iterable[Found], cluster: "Cluster") -> Exit:
    console, pace, status, answered = command.console, Pace(1, _MOST_PUZZLES), Exit.DONE, 0
    unreadable: list[PuzzleError] = []

    def is_stopped() -> bool:
        console.show(lambda: f"{answered:,} puzzles")
        return console.interrupted

    def ahead() -> int:
        return _PARCELS_PER_THREAD * cluster.threads

    work = partial(_answer_parcel, _for_workers(command))
    parcels = _parcels(_until_error(puzzles, unreadable), pace)
    with closing(map_lazily(cluster, work, parcels, ahead, is_stopped)) as outcomes:
        for answers, count, seconds in outcomes:
            pace.note(count, seconds)
            answered += count
            if sys.stdout.isatty() or any(answer.status is Exit.BAD_INPUT for answer in answers):
                console.close()
            for answer in answers:
                status = status.combined(command.guarded(answer.line, answer.deliver, command))
    if console.interrupted:
        return status.combined(Exit.STOPPED)
    if unreadable:
        raise unreadable[0]
    return status


def _until_error(puzzles: Iterable[Found], errors: list[PuzzleError]) -> Iterator[Found]:
    """The puzzles before a fault that ends the reading still get their answers."""
    try:
        yield from puzzles
    except PuzzleError as error:
        errors.append(error)


def _parcels(puzzles: Iterable[Found], pace: Pace) -> Iterator[list[Found]]:
    parcel: list[Found] = []
    room = pace.size
    for found in puzzles:
        start = 0
        while start < _count(found):
            part = found.part(slice(start, start + room)) if isinstance(found, Batch) else found
            parcel.append(part)
            start, room = start + _count(part), room - _count(part)
            if not room or len(parcel) == _MOST_SINGLES:
                yield parcel
                parcel, room = [], pace.size
    if parcel:
        yield parcel


def _count(found: Found) -> int:
    return len(found) if isinstance(found, Batch) else 1


def _for_workers(command: Answerer) -> Answerer:
    twin = copy(command)
    twin.arguments = Namespace(**vars(command.arguments) | {"workers": 1})
    twin.console = _WorkerConsole()
    for name in command.stays_here:
        setattr(twin, name, None)
    return twin


def _answer_parcel(command: Answerer, parcel: list[Found]) -> tuple[list[_Answer], int, float]:
    start, answers = time.perf_counter(), []
    for found in parcel:
        answers.append(answer := _Answer(found.line if isinstance(found, Single) else None))
        command.postponed = answer.deliveries
        try:
            answer.status = command.dispatch(found)
        except PuzzleError as error:
            answer.error = error
            break
    return answers, sum(map(_count, parcel)), time.perf_counter() - start
