"""The stored puzzles, as data files."""
