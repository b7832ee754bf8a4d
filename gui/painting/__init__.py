"""Draws puzzles, for the window and for paper."""
