"""Reads the constraints. One that has no match here is drawn where it can be, and named."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain

from ....errors import PuzzleError, quoted
from ....model.cells import Cell, cell_name, cells_at
from ....model.puzzle import MatrixPuzzle
from ....model.rules.rule import Argument
from ....model.rules.syntax import parse_rule
from ....rules.board import windows_of
from ....rules.borders import XV
from ..importing import Import
from .document import Element, FpuzzlesFile, place_of
from .drawings import Sketch
from .keys import DUTCH, STEPS, KeyForm, form_of, kinds_by_key, line_from, usual_number

_SYNONYMS = {"regionsum": "regionsumline", "germanwhispers": "whispers"}
_DIGIT_SETS: dict[str, Callable[[int], bool]] = {
    "prime": lambda digit: digit > 1 and all(digit % each for each in range(2, digit)),
    "poweroftwo": lambda digit: digit.bit_count() == 1,
}
_ARROWS = {"UL": "↖", "UR": "↗", "DL": "↙", "DR": "↘"}
_DOT = {"difference": "white outline black size 0.3", "ratio": "black size 0.3"}
_BULB = "white outline grey size"


class Constraints:
    def __init__(self, document: FpuzzlesFile, found: Import, sketch: Sketch) -> None:
        self._document, self._found, self._sketch = document, found, sketch
        self._cells, self._kinds = document.cells, kinds_by_key()
        self.unread_marks: set[str] = set()  # the keys of dots, Xs and Vs that became no rule
        lists = (key for key, kind in self._kinds.items() if form_of(kind) is not KeyForm.SWITCH)
        self.readers: dict[str, Callable[[str, list[Element]], None]] = {
            **dict.fromkeys((*lists, *_SYNONYMS), self._declared),
            # These differ from our rules in more than their names.
            **dict.fromkeys(_DOT, self._dots),
            **dict.fromkeys(_DIGIT_SETS, self._digit_sets),
            **dict.fromkeys(("rowindexer", "columnindexer"), self._marks),
            **dict.fromkeys(("whispers", "germanwhispers", "dutchwhispers"), self._whispers),
            "killercage": self._cages,
            "extraregion": self._extra_regions,
            "xv": self._xv,
            "arrow": self._arrows,
            "littlekillersum": self._little_killers,
            "clone": self._clones,
            "quadruple": self._quadruples,
            "boxindexer": self._box_indexers,
        }

    def named_cells(self) -> set[Cell]:
        parts = (
            p for k in self._document.content if k in self.readers for p in self._document.parts(k)
        )
        names = (chain([p.cell], p.cells, p.clone_cells, *p.lines) for p in parts)
        return set(filter(None, map(place_of, chain.from_iterable(names))))

    def read(self) -> None:
        for key in (each for each in self._document.content if each in self.readers):
            if parts := self._document.parts(key):
                with self._document.errors_in_key(key):
                    self.readers[key](key, parts)

    @cached_property
    def board(self) -> MatrixPuzzle:
        """With the rules that shape it, which must have been read by now."""
        return self._found.bare_board()

    def add(self, key: str, rule: str, cells: Sequence[Cell] = ()) -> bool:
        """Whether it fits the board. Some need boxes, or digits that fall into thirds."""
        if self._fits(rule, cells):
            self._found.add(rule, cells)
            return True
        self._found.lacking[f"{key} as it is used here"] += 1
        return False

    def _fits(self, rule: str, cells: Sequence[Cell]) -> bool:
        with suppress(PuzzleError):
            text = " ".join([rule, *map(cell_name, cells)])
            self.board.copy().set_rules([*self.board.rules, parse_rule(text, self.board)])
            return True
        return False

    def _declared(self, key: str, parts: list[Element]) -> None:
        kind = self._kinds[_SYNONYMS.get(key, key)]
        form = form_of(kind)
        if form is KeyForm.EACH_CELL:
            self._marks(key, parts)
            return
        for part in parts:
            rule: str | None = None if part.text else kind.word
            if kind.argument is Argument.NUMBER:
                number = part.number if part.text else usual_number(key, self._document.size)
                rule = None if number is None else f"{kind.word} {number}"
            if form is KeyForm.LINES:
                self._lines(key, rule, part)
            elif form is KeyForm.OUTSIDE:
                self._outside(key, rule, part)
            elif rule:
                if self.add(key, rule, cells := self._cells(part.cells)):
                    self._sketch.has_look_at(cells)
            elif part.text:
                self._found.lacking[f"{key} of {quoted(part.text)}"] += 1

    def _whispers(self, key: str, parts: list[Element]) -> None:
        german = usual_number("whispers", self._document.size) or 0
        has_dutch = DUTCH in str(self._document.content.get("line"))
        for part in parts:
            gap = part.number if part.text else german - (key == "dutchwhispers")
            is_dutch = gap == 4 and (key == "dutchwhispers" or has_dutch)
            rule = "whisper" if gap == 5 else "dutch-whisper" if is_dutch else f"whisper {gap}"
            self._lines(key, rule if gap else None, part)

    def _lines(self, key: str, rule: str | None, part: Element) -> None:
        for line in map(self._cells, part.lines):
            cells = list(dict.fromkeys(line)) if key in ("renban", "nabner") else line
            if len(cells) < 2:
                self._sketch.draw("circle", cells * (key == "thermometer"), "silver")
                continue
            if rule is None:
                self._found.lacking[f"{key} of {quoted(part.text)}"] += 1
            elif key == "palindrome" and len(set(line)) < len(line):
                self._add_clone(key, line[: len(line) // 2], line[::-1][: len(line) // 2])
            elif key == "regionsumline" and not self._are_in_regions(line):
                self._found.lacking[f"{key} outside the regions"] += 1
            elif self.add(key, rule, cells):
                self._sketch.has_look_on_line(cells)
                continue
            if key in ("thermometer", "palindrome", "betweenline"):  # no picture comes with these
                self._sketch.draw("line", line, "silver")

    def _are_in_regions(self, cells: list[Cell]) -> bool:
        return all(any(cell in area for area in self._areas) for cell in cells)

    @cached_property
    def _areas(self) -> list[tuple[Cell, ...]]:
        geometry = self.board.geometry
        families = geometry.areas() if geometry.box or geometry.labels else []
        return [cells_at(cells, geometry.shape) for each in families for cells in each.indices]

    def _outside(self, key: str, rule: str | None, part: Element) -> None:
        place = place_of(part.cell) or (-1, -1)
        if not (line := line_from(place, self._document.size)):
            raise PuzzleError("it needs a cell outside the grid, beside a row or column")
        if rule and self.add(key, rule, [cell for cell in line if cell not in self._found.holes]):
            self._sketch.has_look_at([place])
        elif part.text and key == "sandwichsum":  # the others come with a picture
            self._label(key, "text", [place], part.text)
        elif part.text and not rule:
            self._found.lacking[f"{key} of {quoted(part.text)}"] += 1

    def _label(self, key: str, shape: str, places: list[Cell], text: str, style: str = "") -> None:
        """Only the author's rules can tell what it means, and the sites only show it too."""
        self._sketch.draw(shape, places, style, text)
        self._found.unbound[f"{key} {quoted(text)}"] += 1

    def _cages(self, key: str, parts: list[Element]) -> None:
        for part in (each for each in parts if each.cells):
            cells = list(dict.fromkeys(self._cells(part.cells)))
            has_total = part.number or (part.number == 0 and 0 in self.board.domain)
            self.add(key, f"cage {part.number}" if has_total else "cage", cells)
            if part.text and not has_total:
                self._label(key, "cage", cells, part.text, "black outline none")

    def _extra_regions(self, key: str, parts: list[Element]) -> None:
        areas = [list(dict.fromkeys(self._cells(part.cells))) for part in parts]
        shape = self.board.shape
        windows = [list(cells_at(cells, shape)) for cells in windows_of(shape)]
        if windows[1:] and sorted(map(sorted, areas)) == windows and self._fits("windoku", ()):
            self._found.add("windoku")
            return
        for cells in areas:
            if cells[1:]:
                self.add(key, "extra-region", cells)
            else:
                self._sketch.draw("shade", cells, "silver")

    def _dots(self, key: str, parts: list[Element]) -> None:
        plain = self._kinds[key].name
        for part in parts:
            cells, is_usual = self._cells(part.cells), part.number == usual_number(key, 0)
            rule = plain if is_usual or not part.text else f"{key} {part.number}"
            if (part.text and part.number is None) or not self.add(key, rule, cells):
                self.unread_marks.add(key)
                self._label(key, "circle", cells, part.text, _DOT[key])

    def _xv(self, key: str, parts: list[Element]) -> None:
        totals = {letter: total for total, letter in XV.items()}
        for part in parts:
            cells, total = self._cells(part.cells), totals.get(part.text.upper())
            if not (total and self.add(key, f"xv {total}", cells)):
                self.unread_marks.add(key)
                if part.text:
                    self._label(key, "text", cells, part.text, "size 0.3")

    def _quadruples(self, key: str, parts: list[Element]) -> None:
        for part in parts:
            cells = self._cells(part.cells)
            texts = [str(each) for each in part.values if each not in (None, "")]
            digits = [each for each in texts if each.isdecimal()]
            is_read = bool(digits) and self.add(key, f"quadruple {','.join(digits)}", cells)
            if not texts:
                self._sketch.draw("circle", cells, f"{_BULB} 0.5")
            elif not is_read or digits != texts:
                self._label(key, "circle", cells, " ".join(texts), f"{_BULB} 0.7")

    def _arrows(self, key: str, parts: list[Element]) -> None:
        for part in (each for each in parts if each.cells):
            bulb = list(dict.fromkeys(self._cells(part.cells)))
            shafts = list(_shafts(bulb, list(map(self._cells, part.lines))))
            is_drawn = False
            for shaft in shafts:
                is_plain = len(bulb) == 1 and len(set(shaft)) == len(shaft)
                if self.add(key, "arrow" if is_plain else f"pill {len(bulb)}", bulb + shaft):
                    is_drawn = True
                else:
                    self._sketch.draw("line", bulb[-1:] + shaft, "grey size 0.05")
            if not is_drawn:
                height, width = (max(side) - min(side) + 0.8 for side in zip(*bulb, strict=True))
                size = f"{width:g}" + f"x{height:g}" * (height != width)
                self._sketch.draw("circle", bulb, f"none outline grey size {size}")

    def _little_killers(self, key: str, parts: list[Element]) -> None:
        for part in parts:
            cells = self._cells(part.cells) or list(self._ray(part))
            if part.number and self.add(key, f"little-killer {part.number}", cells):
                continue
            if place := place_of(part.cell):
                text = part.text + _ARROWS.get(part.direction, "")
                self._label(key, "text", [place], text, "size 0.35")

    def _ray(self, part: Element) -> Iterator[Cell]:
        if (cell := place_of(part.cell)) is None or part.direction not in STEPS:
            raise PuzzleError("it needs a cell outside the grid and a direction")
        down, across = STEPS[part.direction]
        while (cell := (cell[0] + down, cell[1] + across)) in self._document.squares:
            yield cell

    def _clones(self, key: str, parts: list[Element]) -> None:
        for part in parts:
            if len(part.cells) != len(part.clone_cells):
                raise PuzzleError(f"a {key} must have as many cells as its original")
            if part.cells == part.clone_cells:  # it was never dragged away, and only shades
                self._sketch.draw("shade", self._cells(part.cells), "silver")
            else:
                self._add_clone(key, self._cells(part.cells), self._cells(part.clone_cells))

    def _add_clone(self, key: str, first: list[Cell], second: list[Cell]) -> None:
        if pairs := [pair for pair in zip(first, second, strict=True) if pair[0] != pair[1]]:
            originals = " ".join(cell_name(cell) for cell, _ in pairs)
            self.add(key, f"clone {originals} /", [cell for _, cell in pairs])

    def _marked(self, parts: list[Element]) -> list[Cell]:
        names = [name for part in parts for name in part.cells or [part.cell] if name]
        return list(dict.fromkeys(self._cells(names)))

    def _marks(self, key: str, parts: list[Element]) -> None:
        if (cells := self._marked(parts)) and self.add(key, self._kinds[key].word, cells):
            self._sketch.has_look_at(cells)

    def _box_indexers(self, key: str, parts: list[Element]) -> None:
        """The cell at place i of its box holds the place of the digit i."""
        for cell in self._marked(parts):
            if area := next((each for each in self._areas if cell in each), None):
                name, own = cell_name(cell), area.index(cell) + 1
                cases = (
                    f"({name} != {place} or {cell_name(other)} = {own})"
                    for place, other in enumerate(area, 1)
                    if place != own
                )
                self.add(key, f"formula {' and '.join(cases)}")
            else:
                self._found.lacking[f"{key} outside the regions"] += 1

    def _digit_sets(self, key: str, parts: list[Element]) -> None:
        digits = filter(_DIGIT_SETS[key], self.board.domain.sorted().tolist())
        self.add(key, f"allow {','.join(map(str, digits))}", sorted(self._marked(parts)))


def _shafts(bulb: list[Cell], lines: list[list[Cell]]) -> Iterator[list[Cell]]:
    """Each is a sum of its own. One that starts on an earlier one branches off from it."""
    stems: dict[Cell, tuple[list[Cell], int]] = {}
    for line in filter(None, lines):
        stem, length = stems.get(line[0], ([], 0))
        if shaft := stem[:length] + [cell for cell in line if cell not in bulb]:
            for place, cell in enumerate(shaft):
                stems.setdefault(cell, (shaft, place))
            yield shaft
