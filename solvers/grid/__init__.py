"""Methods for number grids."""

from .assignment import Assignment
from .rotation import Rotation

METHODS = (Assignment(), Rotation())
