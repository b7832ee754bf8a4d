"""Pictures of puzzles, and printing."""
