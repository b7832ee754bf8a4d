"""What the Sudoku methods say when they have proved that there is no solution."""

from matrixpuzzles.model.constraints.constraint import Clash

NO_WAY = Clash("Every way to fill the empty cells breaks a rule.")
