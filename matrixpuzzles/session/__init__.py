"""A puzzle plus the work on it: marks, history, clock and saved files."""
