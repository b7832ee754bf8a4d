"""The calls that scripts use."""

import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from numpy.typing import NDArray

from .answers import Candidates, Counted, Hints
from .errors import PuzzleError, require_kind
from .model.puzzle import MatrixPuzzle
from .search.contract import SettingValue
from .search.job import Job
from .search.result import Result
from .search.run import Search

AnyJob = TypeVar("AnyJob", bound=Job)


def load(source: str | os.PathLike[str], type: str | None = None) -> MatrixPuzzle:  # noqa: A002
    """Read the one puzzle in a file of any known format, or the stored puzzle of that name.

    `type` is needed only where the file leaves doubt.

    >>> import matrixpuzzles as mp
    >>> mp.load("sudoku-easy").size
    9
    """
    from .library import locate

    require_kind(source, str | os.PathLike, "the name of a file or stored puzzle")
    if isinstance(source, str) and "\n" in source and not os.path.lexists(source):
        raise PuzzleError("load takes the name of a file: read a text with loads")
    return _only_puzzle(locate(source), type, str(source))


def loads(text: str | bytes, type: str | None = None) -> MatrixPuzzle:  # noqa: A002
    r"""Read the one puzzle in a text: whatever `load` reads from a file.

    >>> import matrixpuzzles as mp
    >>> puzzle = mp.loads("1 . x\n. . 1\nvalues any 0-1\nsum 1 each row", type="custom")
    >>> mp.solve(puzzle).puzzle.to_rows()
    [[1, 0, 'x'], [0, 0, 1]]
    """
    require_kind(text, str | bytes, "the text of a puzzle")
    return _only_puzzle(text, type, None)


def _only_puzzle(
    source: Path | str | bytes, type_name: str | None, name: str | None
) -> MatrixPuzzle:
    from .formats.reading import scan
    from .formats.scan_results import Batch

    puzzles: list[MatrixPuzzle] = []
    for found in scan(source, type=type_name):
        if isinstance(found, PuzzleError):
            raise found
        if isinstance(found, Batch):
            puzzles += map(found.puzzle, range(min(len(found), 2)))
        else:
            puzzles.append(found.session.puzzle)
            for warning in found.warnings:
                warnings.warn(f"{name}: {warning}" if name else warning, stacklevel=3)
        if len(puzzles) > 1:
            raise PuzzleError("the file holds many puzzles, and load reads one", source=name)
    return puzzles[0]


def from_rows(
    rows: Sequence[Sequence[Any]] | NDArray[Any],
    type: str = "sudoku",  # noqa: A002
    *,
    rules: Sequence[str] = (),
) -> MatrixPuzzle:
    """A puzzle from lists or an array, with every value pinned.

    None, NaN and a masked cell are empty, and "x" is a hole. In a Sudoku or magic square 0 is empty
    too, unless it is one of the values. So give other values in `rules`, which are added first.
    A number grid's rows are its numbers, and a Cryptosum's are laid out as in text.

    >>> import matrixpuzzles as mp
    >>> print(mp.from_rows([[0, None, "x"]], "custom", rules=["values any 0-1"]))
    0 . x
    values any 0-1
    """
    from .formats.readers.request import ReadRequest
    from .formats.readers.rows import read_rows

    require_kind(type, str, "the name of a type")
    require_kind(rules, list | tuple, "a list of rules")
    for rule in rules:
        require_kind(rule, str, "the text of a rule")
    return read_rows(rows, ReadRequest(type=type, rules=tuple(rules)))


def new(type: str, size: int | Sequence[int] | str | None = None) -> MatrixPuzzle:  # noqa: A002
    """An empty board of a built-in or saved type. `size` is a side, or rows and columns.

    >>> import matrixpuzzles as mp
    >>> mp.new("custom", (6, 8))
    <Custom 6×8, 0 pins, 0 rules>
    """
    from .saved_types import new_puzzle

    return new_puzzle(type, size)


def generate(
    type: str,  # noqa: A002
    size: int | Sequence[int] | str | None = None,
    level: str | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    *,
    variant: str | None = None,
    symmetry: str | None = None,
    rules: str | Sequence[str] = (),
    technique: str | None = None,
) -> MatrixPuzzle:
    """A new puzzle with one solution. TimeoutError says that none was ready within `time_limit`.

    With a `technique`, such as "X-wing", the hints cannot solve it by easier ones alone.

    >>> import matrixpuzzles as mp
    >>> mp.generate("sudoku", size=6, level="easy", seed=1).about.title
    'Easy Sudoku 6×6'
    """
    from .generator.generate import Generate
    from .saved_types import SavedType, find_type, shape_of

    kind = find_type(type)
    shape = None if size is None else shape_of(size)
    if not isinstance(kind, SavedType):
        for side in shape or ():
            kind.require_size(side)
    for name in (level, variant, symmetry, technique):
        require_kind(name, str | None, "a name")
    require_kind(rules, str | list | tuple, "the texts of rules")
    texts = [rules] if isinstance(rules, str) else rules
    job = _run(Generate(kind, shape, level, variant, symmetry, seed, texts, technique), time_limit)
    if not job.done:
        raise TimeoutError(f"no puzzle was ready within {time_limit} seconds")
    return job.puzzle


def solve(
    puzzle: MatrixPuzzle,
    method: str = "auto",
    seed: int | None = None,
    time_limit: float | None = None,
    *,
    workers: int | None = None,
    nearest: bool = False,
    settings: Mapping[str, SettingValue] | None = None,
    observed: bool = False,
) -> Result:
    """Search until the puzzle is solved, is proved impossible, or `time_limit` seconds have passed.

    The puzzle is left unchanged. With `nearest`, an impossible board is improved until the limit.
    If the search is `observed`, the result has its `curve`.

    >>> import matrixpuzzles as mp
    >>> square = mp.MagicSquare(20)
    >>> square.pin(0, 0, 1)
    >>> result = mp.solve(square, seed=1, time_limit=10)
    >>> result.status == "solved", int(result.grid[0].sum())
    (True, 4010)
    """
    search = Search(
        puzzle,
        method,
        seed=seed,
        workers=workers,
        settings=settings,
        nearest=nearest,
        observed=observed,
    )
    with closing(search):
        search.run(time_limit)
        return search.result()


def count(
    puzzle: MatrixPuzzle,
    limit: int | None = None,
    time_limit: float | None = None,
    *,
    workers: int | None = None,
    up_to_symmetry: bool = False,
) -> Counted:
    """Count the solutions under the pins and rules, up to `limit`. Entries are ignored.

    With `up_to_symmetry`, those that are rotations or reflections of each other count as one.

    >>> import matrixpuzzles as mp
    >>> mp.count(mp.MagicSquare(3)), mp.count(mp.MagicSquare(3), limit=2)
    (Counted(count=8, complete=True), Counted(count=2, complete=False))
    """
    from .search.counting import Count

    require_kind(puzzle, MatrixPuzzle, "a puzzle")
    job = Count(puzzle, limit=limit, workers=workers, up_to_symmetry=up_to_symmetry)
    _run(job, time_limit)
    return Counted(job.count, job.complete)


def candidates(puzzle: MatrixPuzzle, time_limit: float | None = None) -> Candidates:
    """The values that each cell takes in some solution. Entries are ignored.

    >>> import matrixpuzzles as mp
    >>> found = mp.candidates(mp.from_rows([[2, 0, 0], [0, 0, 0], [0, 0, 0]], "magic-square"))
    >>> found.candidates[0], found.complete
    ([[2], [7, 9], [4, 6]], True)
    """
    from .search.analysis.candidates import TrueCandidates

    require_kind(puzzle, MatrixPuzzle, "a puzzle")
    return Candidates.of(_run(TrueCandidates(puzzle, exhaustive=True), time_limit))


def hints(puzzle: MatrixPuzzle, time_limit: float | None = None) -> Hints:
    """Every logical step from the board as it stands, the easiest first, and a rating.

    >>> import matrixpuzzles as mp
    >>> found = mp.hints(mp.load("sudoku-easy"))
    >>> found.solved, found.level
    (True, 'easy')
    """
    from .logic.hints import Walkthrough

    require_kind(puzzle, MatrixPuzzle, "a puzzle")
    job = _run(Walkthrough(puzzle), time_limit)
    solved = job.puzzle.is_solved
    steps = tuple(step.for_people(puzzle.unit) for step in job.steps)
    return Hints(steps, job.level, job.rating, solved, job.done, job.puzzle)


def _run(job: AnyJob, time_limit: float | None) -> AnyJob:
    with closing(job):
        job.run(time_limit)
    return job


def save(
    puzzle: MatrixPuzzle | Result | Sequence[MatrixPuzzle | Result], path: str | os.PathLike[str]
) -> None:
    """Write a puzzle, a result or a list of them, in the format that the suffix names.

    It replaces any file of that name, and warns of whatever the format drops.

    >>> import matrixpuzzles as mp, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     mp.save(mp.Sudoku(4), path := pathlib.Path(folder, "empty.sdm"))
    ...     mp.load(path) == mp.Sudoku(4)
    True
    """
    from .formats.writing import writing
    from .session.session import Session

    items: list[Any] = list(puzzle) if isinstance(puzzle, list | tuple) and puzzle else [puzzle]
    require_kind(path, str | os.PathLike, "the name of a file")
    with writing(Path(path)) as writer:
        for item in items:
            require_kind(item, MatrixPuzzle | Result, "a puzzle or a result")
            is_result = isinstance(item, Result)
            add = writer.add_solved if is_result and item.status == "solved" else writer.add
            add(Session(item.puzzle if is_result else item))
    for loss in writer.losses:
        warnings.warn(f"{path}: {loss}", stacklevel=2)
