"""For every name that a step can carry: what it is about, and a position that shows it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property, partial
from typing import NamedTuple

from ..errors import PuzzleError, quoted
from ..model.cells import Cell
from ..model.puzzle import MatrixPuzzle
from ..types.cryptosum import Cryptosum
from ..types.number_grid import NumberGrid
from .deduction import level_of
from .masks.wording import either
from .solve_path import PathFinder
from .step import Step
from .technique import LADDER, Example, Form, Technique

_MOST_SUGGESTED = 5


class Demonstration(NamedTuple):
    puzzle: MatrixPuzzle
    candidates: dict[Cell, tuple[int, ...]]
    step: Step


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    rating: float
    about: str
    home: str  # the type, and any variant, whose puzzles need it
    demonstrate: Callable[[], Demonstration]
    rungs: tuple[Technique, ...] = ()  # those that find its steps, easiest first
    rules: tuple[str, ...] = ()  # without which the puzzles of its home never need it

    @property
    def level(self) -> str:
        return level_of(self.rating)

    @property
    def home_type(self) -> str:
        return self.home.partition(" ")[0]

    @property
    def home_variant(self) -> str:
        return self.home.partition(" ")[2]

    @cached_property
    def shown(self) -> Demonstration:
        return self.demonstrate()

    @cached_property
    def step_names(self) -> frozenset[str]:
        """Its own, unless all its steps go by the names of its forms."""
        if self.shown.step.technique == self.name:
            return frozenset([self.name])
        return frozenset(form.name for rung in self.rungs for form in rung.forms)


@cache
def lessons() -> dict[str, Lesson]:
    """By name, easiest first."""
    found: dict[str, Lesson] = {}
    for lesson in (*_on_the_ladder(), *_off_the_ladder()):
        found.setdefault(lesson.name, lesson)
    return dict(sorted(found.items(), key=lambda item: item[1].rating))


def lesson_named(text: str) -> Lesson:
    """Case, spaces and punctuation do not matter.

    >>> lesson_named("x wing").name
    'X-wing'
    """
    known = {_plain(name): lesson for name, lesson in lessons().items()}
    # "Locked candidates (pointing)" is also just "pointing".
    short = {_plain(each.name.partition("(")[2]): each for each in known.values()}
    if (key := _plain(text)) and (lesson := known.get(key) or short.get(key)):
        return lesson
    if lesson := known.get(key.removesuffix("s")):
        return lesson
    near = [*get_close_matches(key, known), *(each for each in known if key and key in each)]
    names = [quoted(known[each].name) for each in dict.fromkeys(near)][:_MOST_SUGGESTED]
    advice = f"did you mean {either(names)}?" if names else "`generate --help` lists them"
    raise PuzzleError(f"there is no technique {quoted(text)}; {advice}")


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _on_the_ladder() -> Iterator[Lesson]:
    named: list[tuple[Technique | Form, Technique]] = []
    for rung in LADDER:
        named += [(rung, rung), *((form, rung) for form in rung.forms)]
    for each, rung in named:
        rungs = tuple(dict.fromkeys(found for other, found in named if other.name == each.name))
        show = partial(_in_example, rung, each.name, each.example)
        home = rung.home if each.example.type_name == rung.example.type_name else ""
        home = home or each.example.type_name
        yield Lesson(each.name, rung.rating, each.about, home, show, rungs)


def _in_example(rung: Technique, name: str, example: Example) -> Demonstration:
    position = example.position()
    steps = [rung.signed(step) for step in rung.find(position) if step]
    if not steps:
        raise PuzzleError(f"the technique {quoted(name)} finds nothing in its example")
    step = next((each for each in steps if each.technique == name), steps[0])
    layout = position.layout
    return Demonstration(
        layout.puzzle, layout.values_by_cell(position.open), layout.names.with_rules(step)
    )


def _off_the_ladder() -> Iterator[Lesson]:
    """The steps of puzzles that have no candidates to strike out, or too many."""

    def lesson(name: str, rating: float, puzzle: MatrixPuzzle, about: str) -> Lesson:
        show, rules = partial(_on_path, puzzle, name), tuple(rule.text for rule in puzzle.rules)
        return Lesson(name, rating, about, puzzle.type_name, show, rules=rules)

    yield lesson(
        "Best of each line",
        1.0,
        NumberGrid([[1, 5, 9], [8, 2, 6], [7, 9, 3]]),
        "Find the best free number of each open row. If these all lie in different columns, no "
        "choice can beat them.",
    )
    yield lesson(
        "Last choice",
        1.0,
        NumberGrid([[1, 5, 9], [8, 2, 6], [7, 9, 3]]),
        "One row is left without a chosen number. Take its best number in a column that is free.",
    )
    yield lesson(
        "Handicaps",
        3.0,
        NumberGrid([[1, 2, 9], [1, 6, 7], [5, 8, 3]]),
        "Several rows want the same column. Adding one amount to a whole column changes every "
        "choice alike, so do that until each row has its best number in a column of its own.",
    )
    wide = Cryptosum(["AAB", "ABB", "CCA"], row_sums=[19, 17, 25], column_sums=[23, 21, 17])
    wide.add_rule("values from 1-20")
    yield lesson(
        "Elimination",
        1.7,
        wide,
        "Add some lines and take others away, so that every symbol but one cancels out. What is "
        "left tells its value.",
    )


def _on_path(puzzle: MatrixPuzzle, name: str) -> Demonstration:
    finder = PathFinder(puzzle)
    finder.run()
    index = [step.technique for step in finder.steps].index(name)
    return Demonstration(finder.path.board_before(index), {}, finder.steps[index])
