"""Turning files and pasted text into puzzles."""
