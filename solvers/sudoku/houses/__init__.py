"""The engines for any size, which see a Sudoku as an exact cover of its houses."""
