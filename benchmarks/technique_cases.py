"""The Sudoku techniques on the positions of HoDoKu's regression library."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import matrixpuzzles as mp
from matrixpuzzles.logic.deduction import ladder_for
from matrixpuzzles.logic.masks.bits import mask_of
from matrixpuzzles.logic.masks.layout import Layout
from matrixpuzzles.logic.masks.position import Position
from matrixpuzzles.logic.technique import Technique

from .harness import DATA, Table

# How the library's codes begin, the family, and the modules that declare it.
_FAMILIES = {
    "00": ("singles", "singles"),
    "010": ("locked candidates", "intersections"),
    "011": ("subsets", "subsets"),  # locked pairs and triples
    "02": ("subsets", "subsets"),
    "03": ("fish", "fish finned_fish"),
    "04": ("single-digit patterns", "single_digit_patterns"),
    "05": ("colouring", "colouring"),
    "06": ("uniqueness", "uniqueness"),
    "07": ("chains", "chains"),
    "08": ("wings", "wings"),
    "09": ("almost locked sets", "almost_locked"),
    "11": ("Sue de Coq", "sue_de_coq"),
    "12": ("templates", "pattern_overlay"),
}
_GRAVE = "0610"


class Case(NamedTuple):
    code: str
    position: Position
    remove: int
    place: int

    @property
    def family(self) -> tuple[str, str]:
        return next(each for start, each in _FAMILIES.items() if self.code.startswith(start))

    def is_met(self, *, with_easier: bool) -> bool:
        """Whether steps found in this very position make all the listed changes between them."""
        modules, ladder = self.family[1].split(), ladder_for(self.position.layout)
        own = [each for each in ladder if _module(each) in modules]
        if self.code.endswith("-x"):
            named = [each for each in own if self.code.startswith(_GRAVE) == ("grave" in each.name)]
            return not any(any(each.find(self.position)) for each in named)
        easier = [each for each in ladder if with_easier and each.rating < own[0].rating]
        layout, remove, place = self.position.layout, self.remove, self.place
        for technique in own + easier:
            for step in filter(None, technique.find(self.position)):
                placed = layout.nodes(step.place)
                filled = layout.covering(layout.slots_in(placed))
                remove &= ~(layout.nodes(step.remove) | filled & ~placed)
                place &= ~placed
                if not remove | place:
                    return True
        return False


def _module(technique: Technique) -> str:
    return technique.find.func.__module__.rpartition(".")[2]


@cache
def _layout() -> Layout:
    layout = Layout.of(mp.Sudoku(9))
    assert layout
    return layout


def _nodes(listed: str) -> int:
    """Of such as "436 512": the digit, the row and the column."""
    numbers = ([int(digit) - 1 for digit in each] for each in listed.split())
    return mask_of(81 * row + 9 * column + rank for rank, row, column in numbers)


def cases(text: str) -> Iterator[Case]:
    for line in re.findall(r"^:.*", text, re.MULTILINE):
        _, code, _, grid, deleted, remove, place, *_ = line.split(":")
        marks = enumerate(re.findall(r"\+?[.0-9]", grid))
        nodes = {9 * cell + int(mark) - 1: mark for cell, mark in marks if mark[-1] not in ".0"}
        position = Position.empty(_layout(), unique=True).placing(mask_of(nodes))
        givens = mask_of(node for node, mark in nodes.items() if "+" not in mark)
        position = replace(position.without(_nodes(deleted)), givens=givens)
        yield Case(code, position, _nodes(remove), _nodes(place))


def run(quick: bool) -> Iterator[Table]:
    path = DATA / "sudoku" / "technique-cases.txt"
    if not path.exists():
        return
    every = [*cases(path.read_text(encoding="utf-8"))][:: 5 if quick else 1]
    method = (
        "A case is met if steps found in that very position make all its listed changes, or if "
        "none is found where none must be. Easier means rated below the whole family."
    )
    columns = ["family", "cases", "met by the family", "or by easier ones", "share"]
    table = Table("Techniques on HoDoKu's cases", columns, method=method)
    alone = [case.is_met(with_easier=False) for case in every]
    met = [done or case.is_met(with_easier=True) for done, case in zip(alone, every, strict=True)]
    for name in [*dict.fromkeys(case.family[0] for case in every), "all"]:
        own = [index for index, case in enumerate(every) if name in (case.family[0], "all")]
        count = sum(met[index] for index in own)
        table.add(name, len(own), sum(alone[i] for i in own), count, f"{count / len(own):.1%}")
    yield table
