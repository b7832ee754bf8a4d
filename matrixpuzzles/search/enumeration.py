"""Lists a puzzle's solutions: by its exact method, on several cores, or with help from `auto`."""

from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from hashlib import blake2b
from itertools import count, islice, repeat
from typing import TypeAlias, TypeVar

import numpy as np

from ..errors import PuzzleError
from ..model.cells import Board, Cell, Origin, cells_in, indices_of
from ..model.constraints.constraint import Clash
from ..model.puzzle import MatrixPuzzle
from .attempt import attempt
from .contract import Method, Options, Tally
from .registry import AUTO, find_engine, find_method, require_a_method, willing
from .slices import Contender, Stepper, take_turns

TallyT = TypeVar("TallyT", bound=Tally)
Tallies: TypeAlias = Generator[Tally, None, None]

_FEW = 1_001  # solutions, which can be remembered and found one by one
_HEAD_START = 5  # slices in which most counts end, with nothing else set up
_SHARE = 3  # slices, for the engine and for its help alike
_PARTS_PER_WORKER = 8
_MOST_SPLIT_VALUES = 256
_MOST_SPLIT_CELLS = 12


def solutions(puzzle: MatrixPuzzle, limit: int | None, keep: bool, workers: int = 1) -> Tallies:
    """Find each solution under the pins once. It ends short of `limit` only if there are no more.

    With `keep`, the tallies carry the boards, checked by the model. A puzzle that cannot be counted
    is refused at once.
    """
    if not puzzle.has_values:
        raise PuzzleError(f"the solutions of a {puzzle.type_name} cannot be counted")
    if (engine := find_engine(puzzle, lambda method: method.counts)) is None:
        require_a_method(puzzle)

    def tallies() -> Tallies:
        if engine is not None and engine.counts_unaided:
            yield from _unless_refuted(puzzle, _by_engine(engine, puzzle, limit, keep, workers))
        elif puzzle.refutation():
            return
        elif engine is None:
            yield from each_once(_sampled(puzzle), limit)
        else:
            yield from _by_engine(engine, puzzle, limit, keep, workers)

    return _checked(tallies(), puzzle) if keep else tallies()


def covering_solutions(puzzle: MatrixPuzzle) -> Tallies | None:
    """Checked solutions that between them hold each value in each cell where any solution does.

    None if no engine can pick them out.
    """
    engine = find_engine(puzzle, lambda method: method.counts_unaided)
    if engine is None:
        return None
    listed = _listed(engine, puzzle, None, True, Options(covering=True))
    return _checked(_unless_refuted(puzzle, listed), puzzle)


def _by_engine(
    engine: Method, puzzle: MatrixPuzzle, limit: int | None, keep: bool, workers: int
) -> Tallies:
    if limit is not None and limit <= _FEW:
        return _with_help(engine, puzzle, limit, workers)
    return _many(engine, puzzle, limit, keep, workers)


def _unless_refuted(puzzle: MatrixPuzzle, tallies: Tallies) -> Tallies:
    """The cheap proofs cost more than an easy count, so they wait for one that finds nothing."""
    with closing(tallies):
        for tally in tallies:
            yield tally
            if not tally.preparing:
                if not tally.found and puzzle.refutation():
                    return
                break
        yield from tallies


def _checked(tallies: Tallies, puzzle: MatrixPuzzle) -> Tallies:
    with closing(tallies):
        for tally in tallies:
            if tally.found and tally.boards is not None and not puzzle.accepts(tally.boards).all():
                raise RuntimeError("a board was counted that is no solution")
            yield tally


def _listed(
    engine: Method, puzzle: MatrixPuzzle, limit: int | None, keep: bool, options: Options
) -> Tallies:
    for _ in engine.prepare():
        yield Tally(preparing=True)
    yield from engine.enumerate(puzzle, options, limit, keep)


def _sampled(puzzle: MatrixPuzzle) -> Tallies:
    """Solutions from `auto` with one seed after another. It ends only if there is none."""
    auto = find_method(AUTO, puzzle)
    for seed in count():
        with Stepper(attempt(auto, puzzle, Options(seed))) as run:
            yield from (Tally(preparing=each.preparing, waiting=each.waiting) for each in run)
        if isinstance(verdict := run.outcome, Clash):
            return
        yield Tally(1, verdict.board[None]) if verdict else Tally()


def _has_finders(puzzle: MatrixPuzzle) -> bool:
    return any(each.share(puzzle) and not each.proves for each in willing(puzzle))


def _with_help(engine: Method, puzzle: MatrixPuzzle, limit: int | None, workers: int) -> Tallies:
    """Where solutions abound, a method that proves nothing may still find them far sooner."""

    def turns() -> Tallies:
        listed = _listed(engine, puzzle, limit, True, Options(workers=workers))
        with Contender(listed, _SHARE, is_decisive=True) as lister:
            yield from lister.turn(_HEAD_START)
            if not lister.has_ended and _has_finders(puzzle):
                yield from take_turns(Contender(_sampled(puzzle), _SHARE, is_decisive=True), lister)
            else:
                yield from lister

    return each_once(turns(), limit)


def each_once(
    tallies: Generator[TallyT, None, None], limit: int | None
) -> Generator[TallyT, None, None]:
    """The tallies without the boards that came before, until `limit` different ones have."""
    seen: set[bytes] = set()
    with closing(tallies):
        for tally in tallies:
            if tally.boards is not None:
                new = take_unseen(tally.boards, seen, limit)
                tally = replace(tally, found=len(new), boards=tally.boards[new])
            yield tally
            if len(seen) == limit:
                return


def digest_of(board: Board) -> bytes:
    return blake2b(np.ascontiguousarray(board).data, digest_size=16).digest()


def take_unseen(boards: Board, seen: set[bytes], limit: int | None) -> list[int]:
    """Note the boards of a stack that are new, until `limit` are seen, and give their places."""
    new = []
    for index, board in enumerate(boards):
        digest = digest_of(board)
        if len(seen) != limit and digest not in seen:
            seen.add(digest)
            new.append(index)
    return new


def _many(
    engine: Method, puzzle: MatrixPuzzle, limit: int | None, keep: bool, workers: int
) -> Tallies:
    """A short trial shows whether the count is worth sharing out, or needs help to get going."""
    with closing(_listed(engine, puzzle, limit, keep, Options(workers=workers))) as whole:
        trial: list[Tally] = []
        for tally in whole:
            trial += [] if tally.preparing else [tally]
            if len(trial) > _HEAD_START:
                break
            yield Tally(preparing=tally.preparing)
        goes_on = len(trial) > _HEAD_START
        needs_help = goes_on and not any(each.found for each in trial) and _has_finders(puzzle)
        if not goes_on or ((workers == 1 or engine.counts_unaided) and not needs_help):
            yield from trial
            yield from whole
            return
    if needs_help:
        yield from _with_help(engine, puzzle, limit, workers)
    else:
        yield from _in_parallel(engine, puzzle, limit, keep, workers)


def _in_parallel(
    engine: Method, puzzle: MatrixPuzzle, limit: int | None, keep: bool, workers: int
) -> Tallies:
    """Count the parts of a split puzzle on threads, a slice of each at a time."""
    parts = yield from _split(puzzle, _PARTS_PER_WORKER * workers)
    with ThreadPoolExecutor(workers) as pool, ExitStack() as stack:
        waiting = (
            stack.enter_context(closing(_listed(engine, p, limit, keep, Options()))) for p in parts
        )
        running: list[Iterator[Tally]] = list(islice(waiting, workers))
        while running:
            slices = list(pool.map(next, running, repeat(None)))
            yield from filter(None, slices)
            running = [part for part, tally in zip(running, slices, strict=True) if tally]
            running += islice(waiting, workers - len(running))


def _split(puzzle: MatrixPuzzle, wanted: int) -> Generator[Tally, None, list[MatrixPuzzle]]:
    """Puzzles with more pins, which share out the solutions between them."""
    parts, values = [puzzle], puzzle.domain.distinct
    if values.count > _MOST_SPLIT_VALUES:
        return parts
    for cell in cells_in(puzzle.unpinned)[:_MOST_SPLIT_CELLS]:
        if len(parts) >= wanted:
            break
        coarse, parts = parts, []
        for part in coarse:
            for value in values.sorted().tolist():
                if not (finer := with_pin(part, cell, value)).refutation():
                    parts.append(finer)
                yield Tally()
    return parts


def with_pin(puzzle: MatrixPuzzle, cell: Cell, value: int) -> MatrixPuzzle:
    """The puzzle with one more pin, on that cell alone."""
    pinned = puzzle.copy()
    pinned.put(indices_of([cell], puzzle.shape), value, Origin.PINNED)
    return pinned
