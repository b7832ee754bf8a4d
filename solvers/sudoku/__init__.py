"""Methods for Sudoku whose rules are only houses of different digits."""

from .backtracking import Backtracking
from .exact import BandExact, HouseExact

METHODS = (BandExact(), HouseExact(), Backtracking())
