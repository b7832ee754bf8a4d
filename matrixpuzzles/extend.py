"""All that another package needs to add a rule, a type, a painter, a technique or a method.

See docs/extending.md. `PuzzlePainter`, `Canvas`, `Scene`, `Theme` and `pen` can be imported from
here too. They load Qt, so `import *` leaves them out.
"""

from importlib import import_module
from typing import Any

from .errors import PuzzleError
from .logic.technique import Example, technique
from .model.cells import EMPTY
from .model.clue_tools import ClueTool, Placement
from .model.constraints.constraint import Clash, Constraint, Reading, Violation
from .model.constraints.linear import Linear
from .model.constraints.primitives import Allowed, Different, Pair, Stock, Sum
from .model.constraints.relations import PairTable, Relation
from .model.constraints.sequences import Sequences
from .model.diagram import Diagram
from .model.grid_puzzle import GridPuzzle
from .model.groups import Columns, Everything, Groups, Listed, Rows
from .model.puzzle import MatrixPuzzle, Sizes
from .model.recipe import CAGES, Clues, Lines, Recipe, Variant
from .model.rules import looks
from .model.rules.rule import Argument, Rule, rule_kind
from .model.values import Values
from .search.contract import Method, Options, Population, Progress, Setting, Tally

__all__ = [
    "CAGES",
    "EMPTY",
    "Allowed",
    "Argument",
    "Clash",
    "ClueTool",
    "Clues",
    "Columns",
    "Constraint",
    "Diagram",
    "Different",
    "Everything",
    "Example",
    "GridPuzzle",
    "Groups",
    "Linear",
    "Lines",
    "Listed",
    "MatrixPuzzle",
    "Method",
    "Options",
    "Pair",
    "PairTable",
    "Placement",
    "Population",
    "Progress",
    "PuzzleError",
    "Reading",
    "Recipe",
    "Relation",
    "Rows",
    "Rule",
    "Sequences",
    "Setting",
    "Sizes",
    "Stock",
    "Sum",
    "Tally",
    "Values",
    "Variant",
    "Violation",
    "looks",
    "rule_kind",
    "technique",
]

_PAINTING = {
    "Canvas": "canvas",
    "pen": "canvas",
    "PuzzlePainter": "painter",
    "Scene": "scene",
    "Theme": "theme",
}


def __getattr__(name: str) -> Any:
    if name not in _PAINTING:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".gui.painting.{_PAINTING[name]}", __package__), name)
