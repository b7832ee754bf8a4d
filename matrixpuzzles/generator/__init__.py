"""Makes new puzzles that have exactly one solution."""
