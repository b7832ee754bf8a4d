"""Types that people save, and empty boards of any type.

A saved type is the saved file of an empty custom puzzle, whose title is the type's name. So it
opens like any other file, and the puzzles that are made from it do not depend on it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .errors import PuzzleError, quoted, require_kind
from .model.cells import HOLE, Shape, in_words
from .model.geometry import NO_REGION
from .model.puzzle import About, MatrixPuzzle
from .model.rules.rule import Rule
from .model.rules.syntax import parse_rule, with_labels
from .printable import as_prose
from .session.decoding import decode
from .session.encoding import encode
from .session.session import Session
from .storage import is_device, make_folder, read_bytes, user_folder, write_atomically, write_if_new
from .types.catalog import puzzle_types
from .types.custom import Custom

Size: TypeAlias = int | Sequence[int] | str  # a side, rows and columns, or either as text

_SIZE = re.compile(r"\s*([+-]?[0-9]{1,30})\s*(?:[xX×]\s*([0-9]{1,9})\s*)?")
_LONGEST_NAME = 50


class NameTakenError(PuzzleError):
    """Something is there already. With `replace`, the same call would write over it."""


@dataclass(frozen=True)
class SavedType:
    """As it was when it was looked up."""

    name: str
    path: Path
    left_out: tuple[str, ...] = ()  # of the puzzle that it has just been made from
    _read: Custom | None = field(default=None, hash=False, repr=False)  # unless it is damaged
    _note: str = field(default="", repr=False)  # which puzzles ignore when they are compared

    def template(self) -> Custom:
        """The empty puzzle as it was saved. A damaged file raises PuzzleError."""
        return _custom_in(self.path) if self._read is None else self._read.copy()

    @property
    def is_complete(self) -> bool:
        """Whether its file can be read, and leaves no regions for each puzzle to paint."""
        with suppress(PuzzleError):
            return not self.template().geometry.awaits_regions
        return False

    @property
    def is_resizable(self) -> bool:
        """Whether no holes, regions or list of values fix the size. Other rules may limit it."""
        template = self.template()
        painted = any(map(_is_painted, template.rules))
        return not (template.has_holes or painted or template.rule("values"))

    def new(self, shape: Shape | None = None) -> Custom:
        board, rules = self.parts(shape)
        try:
            board.set_rules([parse_rule(self.fitted(rule, board), board) for rule in rules])
        except PuzzleError as error:
            raise self._misfit(board.shape, error.cause) from None
        return board

    def parts(self, shape: Shape | None = None) -> tuple[Custom, tuple[Rule, ...]]:
        """A board with the type's holes, and the rules that are still to be `fitted` to it."""
        template = self.template()
        board = Custom(*shape or template.shape)
        board.about = template.about
        if not template.has_holes:
            return board, template.rules
        if board.shape != template.shape:
            raise self._misfit(board.shape, f"its holes are cut for {_named(template.shape)}")
        return board.with_holes(template.hole_mask), template.rules

    @staticmethod
    def fitted(rule: Rule, board: MatrixPuzzle) -> str:
        """The text of one of the type's rules, for a board that may have another shape."""
        if not rule.labels or rule.shape == board.shape:
            return rule.text
        if _is_painted(rule):
            raise PuzzleError(f"the type's regions are drawn for {_named(rule.shape)}")
        return _unpainted(rule, board).text

    def _misfit(self, shape: Shape, cause: str) -> PuzzleError:
        return PuzzleError(f"the type {quoted(self.name)} cannot be {_named(shape)}: {cause}")


# Empty boards


def new_puzzle(type_name: str, size: Size | None = None) -> MatrixPuzzle:
    """An empty board of a built-in or saved type, in its usual size unless `size` gives one.

    >>> new_puzzle("custom", "6x8"), new_puzzle("sudoku")
    (<Custom 6×8, 0 pins, 0 rules>, <Sudoku 9×9, 0 pins, 0 rules>)
    """
    kind, shape = find_type(type_name), None if size is None else shape_of(size)
    if isinstance(kind, SavedType):
        return kind.new(shape)
    shape = shape or (kind.sizes.usual, kind.sizes.usual)
    for side in shape:
        kind.require_size(side)
    return kind.from_definition(shape, {})


def shape_of(size: Size) -> Shape:
    """
    >>> shape_of(5), shape_of("6x8"), shape_of([2, 3])
    ((5, 5), (6, 8), (2, 3))
    """
    if isinstance(size, str) and (match := _SIZE.fullmatch(size)):
        return int(match[1]), int(match[2] or match[1])
    sides: list[Any] = list(size) if isinstance(size, tuple | list) else [size, size]
    if len(sides) != 2 or not all(np.issubdtype(type(side), np.integer) for side in sides):
        cause = f"{quoted(str(size))} is not a size: give one side, or rows and columns as in 6x8"
        raise PuzzleError(cause)
    return int(sides[0]), int(sides[1])


def find_type(name: str) -> type[MatrixPuzzle] | SavedType:
    """A built-in type goes by its `type_name`. In a saved one's name only the words count."""
    if isinstance(name, str) and (found := puzzle_types().get(name) or saved_type(name)):
        return found
    known = ", ".join([*puzzle_types(), *(each.name for each in saved_types())])
    raise PuzzleError(f"there is no puzzle type {quoted(str(name))}; the types are {known}")


# The user's folder


def saved_types() -> list[SavedType]:
    """In the order of their names. A damaged one is listed too, so that it can be removed."""
    return [_listed(path) for path in sorted(user_folder("types").glob("*.json"))]


def saved_type(name: str) -> SavedType | None:
    paths = user_folder("types").glob("*.json")
    return next((_listed(path) for path in paths if _key(path.stem) == _key(name)), None)


def save_type(
    puzzle: MatrixPuzzle, name: str, replace: bool = False, *, keep_regions: bool = True
) -> SavedType:
    """Keep a custom puzzle's shape, holes, values and general rules under a name.

    Regions stay only where a general rule needs them. Without `keep_regions` they stay unpainted,
    for a type whose puzzles each have their own.
    """
    name = checked_name(name)
    rules = _general_rules(puzzle, keep_regions)
    template = Custom(*puzzle.shape).with_holes(puzzle.hole_mask, rules)
    template.about = About(title=name, note=puzzle.about.note)
    taken = saved_type(name)
    if taken and not replace:
        raise NameTakenError(f"there is a saved type {quoted(taken.name)} already")
    path = taken.path if taken else make_folder(user_folder("types")) / f"{_stem(name)}.json"
    _write(path, encode(Session(template), work=False), replace)
    return SavedType(name, path, tuple(left_out(puzzle, keep_regions=keep_regions)))


def left_out(puzzle: MatrixPuzzle, *, keep_regions: bool = True) -> list[str]:
    """What a type would not keep of the puzzle, each as a phrase.

    >>> puzzle = Custom(2, 2)
    >>> puzzle.pin(0, 0, 1)
    >>> for rule in ("different each row", "odd r2c2"):
    ...     _ = puzzle.add_rule(rule)
    >>> left_out(puzzle)
    ['the numbers in the cells', 'the rule odd r2c2']
    """
    kept = set(_general_rules(puzzle, keep_regions))
    lost = [rule for rule in puzzle.rules if rule not in kept]
    parts = ["the numbers in the cells"] if puzzle.origins.any() else []
    if any(rule.labels for rule in lost):
        parts.append("the regions")
    if texts := [r.short_text + " (off)" * (not r.enabled) for r in lost if not r.labels]:
        parts.append(f"the {'rules' if texts[1:] else 'rule'} {in_words(texts, most=3)}")
    return parts


def checked_name(name: str) -> str:
    """The name as it would be saved, or PuzzleError if no type may have it."""
    require_kind(name, str, "a name")
    name = " ".join(as_prose(name).split())
    if not _key(name) or len(name) > _LONGEST_NAME:
        raise PuzzleError(f"a type's name needs a letter or digit, and {_LONGEST_NAME} at most")
    for kind in puzzle_types().values():
        if _key(name) in (_key(kind.type_name), _key(kind.label)):
            raise PuzzleError(f"{quoted(name)} is a built-in type: choose another name")
    return name


def remove_type(name: str) -> None:
    path = _required(name).path
    try:
        path.unlink()
    except OSError as error:
        raise PuzzleError(f"cannot remove the file: {error.strerror}", source=str(path)) from None


def export_type(name: str, path: Path, replace: bool = False) -> None:
    """Write a saved type as a file to share."""
    _write(path, encode(Session(_required(name).template()), work=False), replace)


def import_type(path: Path, name: str | None = None, replace: bool = False) -> SavedType:
    """Save the type of a shared file, or of any saved custom puzzle, by default under its title."""
    puzzle = _custom_in(path)
    return save_type(puzzle, name or puzzle.about.title or path.stem, replace)


def _required(name: str) -> SavedType:
    require_kind(name, str, "a name")
    if found := saved_type(name):
        return found
    raise PuzzleError(f"there is no saved type {quoted(name)}")


def _listed(path: Path) -> SavedType:
    try:
        template = _custom_in(path)
    except PuzzleError:
        return SavedType(as_prose(path.stem), path)
    title = as_prose(template.about.title)
    # A file that was copied into the folder may have another name than its title.
    name = title if _key(title) == _key(path.stem) else as_prose(path.stem)
    return SavedType(name, path, _read=template, _note=template.about.note)


def _custom_in(path: Path) -> Custom:
    try:
        return _required_custom(decode(read_bytes(path)).puzzle)
    except PuzzleError as error:
        raise error.at(source=str(path)) from None


def _required_custom(puzzle: MatrixPuzzle) -> Custom:
    require_kind(puzzle, MatrixPuzzle, "a puzzle")
    if not isinstance(puzzle, Custom):
        raise PuzzleError(f"only a custom puzzle can be a saved type, not a {puzzle.type_name}")
    return puzzle


def _write(path: Path, data: bytes, replace: bool) -> None:
    if replace:
        write_atomically(path, data)
    elif not write_if_new(path, data):
        raise NameTakenError("there is such a file already", source=str(path))


def _key(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def _stem(name: str) -> str:
    return _key(name) + "_" * is_device(_key(name))


def _general_rules(puzzle: MatrixPuzzle, keep_regions: bool) -> list[Rule]:
    rules = [rule for rule in _required_custom(puzzle).active_rules if not rule.indices.size]
    without_regions = [rule for rule in rules if not rule.labels]
    try:
        puzzle.copy().set_rules(without_regions)
    except PuzzleError:
        return [r if keep_regions or not r.labels else _unpainted(r, puzzle) for r in rules]
    return without_regions


def _is_painted(rule: Rule) -> bool:
    return bool(set(rule.labels) - {HOLE, NO_REGION})


def _unpainted(regions: Rule, board: MatrixPuzzle) -> Rule:
    return with_labels(regions, [HOLE if hole else NO_REGION for hole in board.hole_mask.flat])


def _named(shape: Shape) -> str:
    return f"{shape[0]}×{shape[1]}"
