"""Puzzles: values, and the constraints that they must meet."""
