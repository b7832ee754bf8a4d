"""All that another package needs to add a puzzle type or a method. See docs/extending.md."""

from .model.cells import EMPTY
from .model.constraints.constraint import Clash
from .model.constraints.groups import Columns, Everything, Listed, Rows
from .model.constraints.primitives import Allowed, Different, Pair, Stock, Sum
from .model.constraints.relations import Relation
from .model.puzzle import MatrixPuzzle, Sizes
from .model.values import Values
from .search.contract import Method, Options, Progress, Setting

__all__ = [
    "EMPTY",
    "Allowed",
    "Clash",
    "Columns",
    "Different",
    "Everything",
    "Listed",
    "MatrixPuzzle",
    "Method",
    "Options",
    "Pair",
    "Progress",
    "Relation",
    "Rows",
    "Setting",
    "Sizes",
    "Stock",
    "Sum",
    "Values",
]
