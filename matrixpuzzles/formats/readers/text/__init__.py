"""Grids written as text: split into blocks, then cells, then read as one type of puzzle."""
