"""Turning puzzles into files."""
