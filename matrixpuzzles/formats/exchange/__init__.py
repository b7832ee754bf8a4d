"""The formats of other Sudoku programs, read and written side by side."""
