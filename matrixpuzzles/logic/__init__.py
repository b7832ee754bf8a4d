"""Hints and ratings."""
