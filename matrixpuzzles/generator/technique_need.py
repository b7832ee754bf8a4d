"""Whether a puzzle needs a chosen technique.

The hints always take the easiest step. So where they use a technique, all easier ones are stuck.
"""

from enum import IntEnum

from ..errors import PuzzleError, quoted
from ..logic.deduction import LEVELS, ladder_for, level_of
from ..logic.hints import Walkthrough
from ..logic.lessons import Lesson, lessons
from ..logic.masks.layout import Layout
from ..logic.review import drive
from ..logic.step import Kind
from ..model.puzzle import MatrixPuzzle
from ..search.job import Work
from .offer import Order

# Why no order can have these.
_NOT_OFFERED = {
    "Cage of one cell": "every cage of a new puzzle has at least two cells",
    "Last in a rule": "in a new puzzle, other steps get to a clue's last cell first",
    "Mutant fish": "it is so seldom the easiest step that a search finds none",
}


class Need(IntEnum):
    NONE = 0
    USED = 1  # but a harder step is needed too
    HARDEST = 2


def need_of(puzzle: MatrixPuzzle, lesson: Lesson, order: Order) -> Work[Need]:
    """By the hints themselves, which must solve the puzzle at the ordered level."""
    yield from drive(walk := Walkthrough(puzzle))
    require_applying(lesson, walk.blank.layout if walk.blank else None, order)
    ratings = [step.rating for step in walk.steps if step.technique in lesson.step_names]
    is_solved = all(step.kind is Kind.DEDUCTION for step in walk.steps)
    if not (ratings and is_solved and (order.level not in LEVELS or walk.level == order.level)):
        return Need.NONE
    return Need.HARDEST if max(ratings) == max(step.rating for step in walk.steps) else Need.USED


def offered_lessons() -> list[Lesson]:
    return [each for each in lessons().values() if each.name not in _NOT_OFFERED]


def lessons_for(kind: type[MatrixPuzzle]) -> list[Lesson]:
    """Those to suggest: the type's own, and any of plain Sudoku that its houses allow."""
    layout = Layout.of(kind.blank(kind.sizes.usual)) if kind.is_rated else None
    layout = layout if layout and len(layout.houses) > 1 else None
    return [
        each
        for each in offered_lessons()
        if each.home_type == kind.type_name or (each.home == "sudoku" and _applies(each, layout))
    ]


def _applies(lesson: Lesson, layout: Layout | None) -> bool:
    return bool(layout and set(lesson.rungs) & set(ladder_for(layout)))


def require_offered(name: str) -> None:
    if reason := _NOT_OFFERED.get(name):
        raise PuzzleError(f"a puzzle that needs {quoted(name)} cannot be made: {reason}")


def require_applying(lesson: Lesson, layout: Layout | None, order: Order) -> None:
    if lesson.rungs and not _applies(lesson, layout):
        raise PuzzleError(
            f"no {order.sort} can need {quoted(lesson.name)}{where_needed(lesson, order)}"
        )


def where_needed(lesson: Lesson, order: Order) -> str:
    """A further clause, unless the order is for those very puzzles."""
    if lesson.home in (order.type.type_name, f"{order.type.type_name} {order.variant}"):
        return ""
    return f"; it belongs to {' '.join(reversed(lesson.home.split()))} puzzles"


def is_steerable(order: Order) -> bool:
    """A higher level than the technique's needs other techniques too, which is left to chance."""
    levels = {level_of(rung.rating) for rung in lessons()[order.technique].rungs}
    return order.level in levels
