"""Cutting holes and filling them. Totals stay on the runs between the holes."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from matrixpuzzles.errors import PuzzleError
from matrixpuzzles.model.cells import Cell, Mask, cell_name, cells_at
from matrixpuzzles.model.clue_tools import Placement
from matrixpuzzles.model.geometry import Geometry
from matrixpuzzles.model.grid_puzzle import GridPuzzle
from matrixpuzzles.model.groups import Role
from matrixpuzzles.model.rules.rule import Rule
from matrixpuzzles.model.rules.syntax import parse_rule
from matrixpuzzles.session.moves import Draft


class SummedRun(NamedTuple):
    """Two or more cells between holes. Runs sort as their totals are read."""

    head: Cell  # the hole before it, or a place in the margin
    is_down: bool
    cells: tuple[Cell, ...]

    @property
    def direction(self) -> str:
        return "down" if self.is_down else "across"

    @property
    def span(self) -> str:
        return f"{cell_name(self.cells[0])} to {cell_name(self.cells[-1])}"


def runs_of(geometry: Geometry) -> list[SummedRun]:
    runs = []
    for role, is_down in ((Role.ROW, False), (Role.COLUMN, True)):
        for indices in (run for family in geometry.runs(role) for run in family.indices):
            cells = cells_at(indices, geometry.shape)
            runs.append(
                SummedRun((cells[0][0] - is_down, cells[0][1] - (not is_down)), is_down, cells)
            )
    return sorted(runs)


def set_holes(draft: Draft, holes: Mask) -> list[str]:
    """A cell's marks go with it. It tells, in sentences, of each total that moved or went."""
    puzzle = draft.puzzle
    if not (isinstance(puzzle, GridPuzzle) and puzzle.takes_holes):
        raise PuzzleError(f"a {puzzle.noun()} has no holes: make a custom puzzle for that")
    successors, news = _follow_runs(puzzle, holes)
    rules = puzzle.rules
    try:
        puzzle = puzzle.copy()
        puzzle.set_rules([rule for rule in rules if rule not in successors])
        puzzle = puzzle.with_holes(holes)
        others = iter(puzzle.rules)
        after = (successors[rule] if rule in successors else next(others) for rule in rules)
        puzzle.set_rules(list(dict.fromkeys(filter(None, after))) if successors else puzzle.rules)
    except PuzzleError as error:
        reason = str(error).replace(" is a hole", " would be a hole")
        is_hopeless = holes.all() or puzzle.has_fixed_holes
        advice = "" if is_hopeless else ". Change that rule, or switch it off, first"
        raise PuzzleError(f"the holes stay as they are: {reason}{advice}") from None
    draft.puzzle = puzzle
    draft.notes = {cell: note for cell, note in draft.notes.items() if not holes[cell]}
    return news


def _follow_runs(puzzle: GridPuzzle, holes: Mask) -> tuple[dict[Rule, Rule | None], list[str]]:
    """What becomes of the totals of the runs that change, and the same in words.

    A total goes to the first new run that has any of its cells, unless an earlier total does.
    """
    totals = _totals_by_run(puzzle)
    runs = runs_of(replace(puzzle.geometry, holes=holes)) if totals else []
    through = {(cell, run.is_down): run for run in runs for cell in run.cells}
    successors: dict[Rule, Rule | None] = {}
    taken, lost, moved = set(), [], []
    for old, rules in totals.items():
        new = next(filter(None, (through.get((cell, old.is_down)) for cell in old.cells)), None)
        for rule in rules if new != old else ():
            name = f"The total {rule.number} {old.direction} of {old.span}"
            if new is None or new in taken:
                successors[rule] = None
                why = "its run has joined another" if new else "no run is left of it"
                lost.append(f"{name} is removed: {why}.")
            else:
                text = f"{rule.kind.name} {rule.number} {new.span.replace(' to ', ':')}"
                successors[rule] = replace(parse_rule(text, puzzle), enabled=rule.enabled)
                moved.append(f"{name} is now that of {new.span}.")
        taken.add(new)
    return successors, [*lost, *moved]


def _totals_by_run(puzzle: GridPuzzle) -> dict[SummedRun, list[Rule]]:
    tools = (tool for tool in puzzle.clue_tools if tool.placement is Placement.RUN)
    names, geometry = {name for tool in tools for name in tool.rules}, puzzle.geometry
    stated = defaultdict(list)
    for rule in (each for each in puzzle.rules if each.kind.name in names):
        cells = cells_at(geometry.without_holes(rule.indices), puzzle.shape)
        stated[tuple(sorted(cells))].append(rule)
    runs = runs_of(geometry) if stated else []
    return {run: stated[run.cells] for run in runs if run.cells in stated}
