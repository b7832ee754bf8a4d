"""`solve`, `count` and `check` for a file of many small puzzles, without an object for each.

The usual outcome is printed from arrays, exactly as the command prints it for one puzzle. Whatever
needs more words, such as a clash, is handed to the command's own `answer`, in its place.
"""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..formats.scan_results import Batch, Single
from ..model.cells import Mask
from ..model.text import aligned
from ..search.batch import Answers, BatchPreparation, batch_engine, quick_answers, without_errors
from ..search.job import checked_seed
from ..search.registry import AUTO, EXACT
from ..search.result import Status, duration_text
from ..session.session import Session
from .answerer import Answerer, Effect
from .console import PREPARING
from .output import SOLVED, UNFINISHED, Exit

_LARGEST_DIGIT = 9
_CHECKED_AT_ONCE = 1024

_Columns: TypeAlias = list[list[Any]]


@dataclass(frozen=True)
class _Lines:
    """The output for part of a batch: `form % row`, for the puzzles that are `usual`.

    The rows are made of the `arrays` only when they are printed: on a cluster, text would be three
    times as much to send.
    """

    usual: Mask
    form: bytes
    columns: Callable[..., _Columns]
    arrays: tuple[NDArray[Any], ...]
    on_printed: Callable[[slice], None] | None = None


def solve_batch(command: Answerer, batch: Batch, save: Effect | None) -> Exit:
    """`save` is delivered the template and each stack of solutions."""
    arguments = command.arguments
    if arguments.method not in (AUTO, EXACT) or arguments.settings or not _prepared(command, batch):
        return Answerer.answer_batch(command, batch)
    fixed = {
        "type": batch.template.type_name,
        "method": arguments.method,
        "seed": checked_seed(arguments.seed),
        "status": Status.SOLVED.value,
    }
    opening = msgspec.json.encode(fixed).removesuffix(b"}")

    def describe(answers: Answers) -> _Lines:
        def keep(run: slice) -> None:
            if save:
                command.deliver(save, batch.template, answers.solutions[run])

        solved, arrays = answers.counts > 0, (answers.solutions, answers.seconds)
        if arguments.json:
            form = opening + b',"grid":%b,"cost":0,"changed":[],"seconds":%b,"tested":%d'
            return _Lines(solved, form, _solutions_as_json, (*arrays, answers.tested), keep)
        form = b"%b\n\nSolved in %b by " + EXACT.encode() + b"."
        return _Lines(solved, form, _solutions_as_text, arrays, keep)

    return _search(command, batch, 1, describe)


def _solutions_as_json(
    solutions: NDArray[np.uint8], seconds: NDArray[np.float64], tested: NDArray[np.int64]
) -> _Columns:
    times = msgspec.json.encode(seconds.round(9).tolist())[1:-1].split(b",")
    return [_json_grids(solutions), times, tested.tolist()]


def _solutions_as_text(solutions: NDArray[np.uint8], seconds: NDArray[np.float64]) -> _Columns:
    return [_text_grids(solutions), _durations(seconds)]


def _as_lists(*arrays: NDArray[Any]) -> _Columns:
    return [array.tolist() for array in arrays]


def count_batch(command: Answerer, batch: Batch) -> Exit:
    if not _prepared(command, batch):
        return Answerer.answer_batch(command, batch)
    limit = command.arguments.limit or sys.maxsize - 1

    def describe(answers: Answers) -> _Lines:
        counts, complete = answers.counts.clip(max=limit), answers.counts <= limit
        if command.arguments.json:
            form, truth = b'{"count":%d,"complete":%b', np.where(complete, b"true", b"false")
            return _Lines(answers.settled, form, _as_lists, (counts, truth))
        floor, plural = np.where(complete, b"", b"At least "), np.where(counts == 1, b"", b"s")
        return _Lines(answers.settled, b"%b%d solution%b", _as_lists, (floor, counts, plural))

    # One more than the limit tells whether the limit cut the count short.
    return _search(command, batch, limit + 1, describe)


def check_batch(command: Answerer, batch: Batch) -> Exit:
    # Under added rules, a board with gaps can be broken although it has no error yet.
    if batch.template.size > _LARGEST_DIGIT or batch.template.active_rules:
        return Answerer.answer_batch(command, batch)
    return _print_parts(command, batch, _verdicts(batch, command.arguments.json))


def _verdicts(batch: Batch, as_json: bool) -> Iterator[_Lines]:
    for start in range(0, len(batch), _CHECKED_AT_ONCE):
        givens = batch.givens[start : start + _CHECKED_AT_ONCE]
        sound, full = without_errors(batch.template, givens), givens.all(axis=(1, 2))
        if as_json:
            form = b'{"solved":%b,"grid":%b,"broken":[],"left_out":[]'
            yield _Lines(sound, form, _verdicts_as_json, (np.asarray(full), givens))
        else:
            verdicts = np.where(full, SOLVED.encode(), UNFINISHED.encode())
            yield _Lines(sound, b"%b", _as_lists, (verdicts,))


def _verdicts_as_json(full: Mask, givens: NDArray[np.uint8]) -> _Columns:
    grids = [grid.replace(b"0", b"null") for grid in _json_grids(givens)]
    return [np.where(full, b"true", b"false").tolist(), grids]


def _prepared(command: Answerer, batch: Batch) -> bool:
    """Load the batch engine; false if there is none, or the user would not wait."""
    engine = batch_engine(batch.template)
    if engine is None or batch.template.size > _LARGEST_DIGIT:
        return False
    job = BatchPreparation(engine, len(batch))
    while not job.done:
        job.step()
        command.console.show(lambda: PREPARING)
        if command.console.interrupted:
            return False
    if sys.stdout.isatty():
        command.console.close()
    return True


def _search(
    command: Answerer, batch: Batch, limit: int, describe: Callable[[Answers], _Lines]
) -> Exit:
    parts = quick_answers(batch.template, batch.givens, limit, command.arguments.workers)
    with closing(parts):
        return _print_parts(command, batch, map(describe, parts))


def _print_parts(command: Answerer, batch: Batch, parts: Iterator[_Lines]) -> Exit:
    status, start = Exit.DONE, 0
    for part in parts:
        lines = batch.lines[start : start + len(part.usual)]
        for run in _usual_runs(part.usual):
            if run.stop > run.start:
                arrays = [array[run] for array in part.arrays]
                command.deliver(_print_run, part.form, part.columns, arrays, lines[run])
                if part.on_printed:
                    part.on_printed(run)
            if run.stop < len(lines):
                single = Single(Session(batch.puzzle(start + run.stop)), int(lines[run.stop]))
                status = status.combined(command.answer(single))
            if command.console.interrupted:
                return status
        start += len(lines)
    return status


def _usual_runs(usual: Mask) -> Iterator[slice]:
    """Each run, which may be empty, ends at an unusual puzzle or at the end."""
    breaks = [-1, *np.flatnonzero(~usual).tolist(), len(usual)]
    return (slice(before + 1, after) for before, after in pairwise(breaks))


def _print_run(
    command: Answerer,
    form: bytes,
    columns_of: Callable[..., _Columns],
    arrays: list[NDArray[Any]],
    lines: NDArray[np.int64],
) -> None:
    """Add each puzzle's line in the file, as `Answerer.say` does."""
    if command.arguments.json:
        form, columns = form + b',"line":%d}\n', [*columns_of(*arrays), lines.tolist()]
    else:
        form, columns = b"# line %d\n" + form + b"\n\n", [lines.tolist(), *columns_of(*arrays)]
    _write(b"".join([form % row for row in zip(*columns, strict=True)]))


def _write(text: bytes) -> None:
    """Print it all. Unbuffered, as under `python -u`, `print` drops what a signal cuts off."""
    raw = getattr(sys.stdout, "buffer", None)
    if not isinstance(raw, io.RawIOBase):
        sys.stdout.write(text.decode())
        return
    left = memoryview(text.replace(b"\n", os.linesep.encode()))
    while left:
        left = left[raw.write(left) or 0 :]


def _durations(seconds: NDArray[np.float64]) -> list[bytes]:
    distinct, which = np.unique(seconds.round(4), return_inverse=True)
    texts = np.array([duration_text(each).encode() for each in distinct.tolist()])
    return list(texts[which].tolist())


def _json_grids(boards: NDArray[np.uint8]) -> list[bytes]:
    return _filled_in(msgspec.json.encode(np.zeros(boards.shape[1:], int).tolist()), boards)


def _text_grids(boards: NDArray[np.uint8]) -> list[bytes]:
    return _filled_in(aligned(np.zeros(boards.shape[1:], np.int64)).encode(), boards)


def _filled_in(zeros: bytes, boards: NDArray[np.uint8]) -> list[bytes]:
    """For each board, the text of an all-zero board with that board's digits in place."""
    characters = np.frombuffer(zeros, np.uint8)
    texts = np.tile(characters, (len(boards), 1))
    texts[:, characters == ord("0")] = boards.reshape(len(boards), -1) + ord("0")
    return list(texts.view(f"S{len(zeros)}").ravel().tolist())
