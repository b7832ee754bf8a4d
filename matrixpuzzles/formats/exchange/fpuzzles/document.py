"""An f-puzzles file as typed data, with its metadata gathered from wherever it may stand."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from ....errors import PuzzleError
from ....model.cells import Cell, parse_cell
from ..importing import decoded, require_square

_IN_A_CAGE = re.compile(r"([^:\s]+):(\s*)(.+)", re.DOTALL)
_INVISIBLE = re.compile(r"#(?:[0-9a-f]{3}0|[0-9a-f]{6}00)", re.IGNORECASE)
_PLACE = re.compile(r"R([0-9]{1,3})C([0-9]{1,3})", re.IGNORECASE)
_AS_METADATA = {"title": "title", "author": "author", "ruleset": "rules", "solution": "solution"}
_FOG_CAGES = ("FOW", "FOGLIGHT")


class Square(msgspec.Struct, rename="camel"):
    """A cell of the grid."""

    value: int | str | None = None
    given: bool | None = False
    region: int | msgspec.UnsetType | None = msgspec.UNSET
    center_pencil_marks: list[int | str] | None = None
    corner_pencil_marks: list[int | str] | None = None
    given_pencil_marks: list[int] | None = None
    c: object = None  # its colour
    c_array: list[object] | None = None  # its colours
    highlight: object = None  # the player's colour


class Element(msgspec.Struct, rename="camel"):
    """One constraint or drawing of any kind."""

    cell: str = ""
    cells: list[str] = []
    clone_cells: list[str] = []
    lines: list[list[str]] = []
    value: str | int | float | None = None
    values: list[int | str | None] = []
    direction: str = ""
    base_c: object = None
    outline_c: object = None
    font_c: object = None
    width: float | None = None
    height: float | None = None
    size: float | None = None
    angle: float | None = None

    @property
    def text(self) -> str:
        return "" if self.value is None else str(self.value).strip()

    @property
    def number(self) -> int | None:
        return int(self.text) if re.fullmatch(r"[0-9]{1,9}", self.text) else None


class _Board(msgspec.Struct):
    size: int
    grid: list[list[Square]]


def place_of(name: str) -> Cell | None:
    """A cell, or a place in the margins."""
    match = _PLACE.fullmatch(name)
    return (int(match[1]) - 1, int(match[2]) - 1) if match else None


class FpuzzlesFile:
    def __init__(self, data: bytes) -> None:
        board = decoded(data, _Board, "f-puzzles")
        if require_square(board.grid) != board.size:
            raise PuzzleError(f"the grid has {len(board.grid)} rows, but the size is {board.size}")
        self.size = board.size
        self.squares = {
            (row, column): square
            for row, squares in enumerate(board.grid)
            for column, square in enumerate(squares)
        }
        self.content = decoded(data, dict[str, Any], "f-puzzles")  # all but the grid and metadata
        self.metadata: dict[str, list[Any]] = defaultdict(list)
        self._gather_metadata()

    def _gather_metadata(self) -> None:
        content = self.content
        del content["size"], content["grid"]
        for key, name in _AS_METADATA.items():
            self._note(name, content.pop(key, None))
        if isinstance(content.get("metadata"), dict):
            for name, value in content.pop("metadata").items():
                self._note(name, value)
        for key in ("cage", "killercage"):
            if isinstance(content.get(key), list):
                content[key] = [cage for cage in content[key] if not self._takes_in(cage)]

    def _note(self, name: str, value: object) -> None:
        if value:
            self.metadata[name.lower()].append(value)

    def _takes_in(self, cage: object) -> bool:
        """SudokuPad has cages that are only there to say `name: value`, or to light the fog."""
        if not isinstance(cage, dict):
            return False
        if (text := str(cage.get("value"))) in _FOG_CAGES:
            self._note("foglight", True)
            return True
        if not (said := _IN_A_CAGE.fullmatch(text)):
            return False
        is_hidden = not cage.get("cells") or all(
            _INVISIBLE.fullmatch(str(cage.get(key))) for key in ("fontC", "outlineC")
        )
        is_metadata = is_hidden or bool(re.match(r"[a-z]+: ", text))
        if is_metadata:
            self._note(said[1], said[3])
        return is_metadata

    def parts(self, key: str) -> list[Element]:
        with self.errors_in_key(key):
            return msgspec.convert(self.content.get(key) or [], list[Element], strict=False)

    @contextmanager
    def errors_in_key(self, key: str) -> Iterator[None]:
        try:
            yield
        except (msgspec.ValidationError, PuzzleError) as error:
            raise PuzzleError(f"the f-puzzles {key} is damaged: {error}") from None

    def cells(self, names: list[str]) -> list[Cell]:
        return [parse_cell(name, (self.size, self.size)) for name in names]
